//! Where results go: standard output, one file, or a tree of files.

mod replace;
mod tree;

use std::collections::HashMap;
use std::fs;
use std::io::{self, IsTerminal, Write};
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, bail};
use same_file::Handle;

use super::messages::path_name;
use super::sources::Source;
use crate::write::{Book, BookOptions, Printer};
use replace::Replacement;
pub(super) use tree::Tree;

pub(super) struct Destination {
    /// `None` for standard output, and for a tree while none of its files is open.
    file: Option<(PathBuf, Replacement)>,
    tree: Option<Tree>,
    head: Vec<u8>,
    book_options: Option<BookOptions>,
    /// Lays out the pictures of the output that is being written.
    book: Option<Book>,
}

/// Fails if writing to any of `targets` would destroy one of `sources`.
pub(super) fn refuse_overwriting<'a>(
    targets: impl Iterator<Item = &'a Path>,
    sources: impl Iterator<Item = &'a Source>,
) -> Result<()> {
    let existing: HashMap<PathBuf, &Path> = targets
        .filter(|target| target.is_file())
        .filter_map(|target| Some((target.canonicalize().ok()?, target)))
        .collect();
    let is_stdin = |target: &Path| is_same(Handle::from_path(target), Handle::stdin());
    for source in sources.take_while(|_| !existing.is_empty()) {
        let target = match source.path() {
            Some(path) => path.canonicalize().ok().and_then(|own| existing.get(&own)),
            None if source.is_stdin() => existing.values().find(|target| is_stdin(target)),
            None => None,
        };
        if let Some(name) = target.map(|target| path_name(target)) {
            bail!("{name} is an input, and will not be overwritten; remove it, or write elsewhere");
        }
    }
    Ok(())
}

/// Fails if a mistyped name among the `sources` would replace a file's old results with only some of the new.
pub(super) fn refuse_missing_inputs(target: Option<&Path>, sources: &[Source]) -> Result<()> {
    if let Some(target) = target.filter(|target| target.is_file()).map(path_name) {
        for source in sources {
            if let Source::Named(path) = source {
                let context = || format!("{target} is left as it was: {}", source.name());
                path.metadata().with_context(context)?;
            }
        }
    }
    Ok(())
}

impl Destination {
    pub fn new(file: Option<&Path>, tree: Option<Tree>, printer: &Printer) -> Result<Self> {
        let mut destination = Self {
            file: None,
            tree,
            head: printer.header(printer.columns.as_ref()),
            book_options: printer.book_options.clone(),
            book: None,
        };
        match (file, &destination.tree) {
            (Some(path), _) => destination.open(path.into())?,
            (None, Some(tree)) => fs::create_dir_all(&tree.directory)
                .with_context(|| cannot_write(&tree.directory))?,
            (None, None) => destination.begin()?,
        }
        Ok(destination)
    }

    fn open(&mut self, path: PathBuf) -> Result<()> {
        let file = Replacement::begin(&path).with_context(|| cannot_write(&path))?;
        self.file = Some((path, file));
        self.begin()
    }

    fn begin(&mut self) -> Result<()> {
        self.book = self.book_options.as_ref().map(Book::new);
        self.write(&self.head.clone())
    }

    fn is_stdout(&self) -> bool {
        self.file.is_none() && self.tree.is_none()
    }

    pub fn is_terminal(&self) -> bool {
        self.is_stdout() && io::stdout().is_terminal()
    }

    pub fn is_stderr(&self) -> bool {
        self.is_stdout() && is_same(Handle::stdout(), Handle::stderr())
    }

    /// With `--out-dir`, finishes the current file and opens the result file for `source`.
    pub fn turn_to(&mut self, source: &Source) -> Result<()> {
        let Some(tree) = &self.tree else {
            return Ok(());
        };
        let target = tree.target(source)?;
        self.finish_file()?;
        let directory = target.parent().unwrap_or(&target);
        fs::create_dir_all(directory).with_context(|| cannot_write(&target))?;
        self.open(target)
    }

    pub fn write(&mut self, bytes: &[u8]) -> Result<()> {
        let mut book = self.book.take();
        let written = self.with_writer(|mut out| match &mut book {
            Some(book) => book.take(bytes, &mut out),
            None => out.write_all(bytes),
        });
        self.book = book;
        written
    }

    fn with_writer(&mut self, write: impl FnOnce(&mut dyn Write) -> io::Result<()>) -> Result<()> {
        match &mut self.file {
            Some((path, file)) => write(&mut file.file).with_context(|| cannot_write(path)),
            None if self.tree.is_some() => Ok(()),
            None => write(&mut io::stdout())
                .and_then(|()| io::stdout().flush())
                .context("cannot write the results"),
        }
    }

    /// Puts the last file in place.
    pub fn finish(&mut self) -> Result<()> {
        self.finish_file()?;
        if let Some(tree) = &self.tree {
            replace::sync_all_under(&tree.directory);
        }
        Ok(())
    }

    /// Completes the file being written, and puts it in place.
    fn finish_file(&mut self) -> Result<()> {
        if let Some(book) = self.book.take() {
            self.with_writer(|mut out| book.finish(&mut out))?;
        }
        match self.file.take() {
            Some((path, file)) if self.tree.is_some() => {
                file.commit_quickly().context(cannot_write(&path))
            }
            Some((path, file)) => file.commit().context(cannot_write(&path)),
            None => Ok(()),
        }
    }
}

pub(super) fn is_same(a: io::Result<Handle>, b: io::Result<Handle>) -> bool {
    a.is_ok_and(|a| b.is_ok_and(|b| a == b))
}

fn cannot_write(path: &Path) -> String {
    format!("cannot write {}", path_name(path))
}
