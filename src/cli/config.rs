//! The settings that the shared arguments give, once they are checked.

use std::ffi::OsString;
use std::io::{self, IsTerminal};
use std::num::NonZeroUsize;
use std::path::{Path, PathBuf};
use std::time::Duration;

use anyhow::{Result, ensure};

use crate::read;
use crate::solve::Engine;
use crate::write::{Blank, BookOptions, Column, Format, Paint, Printer, Selection};

/// More threads than any machine has cores would only cost memory.
const MOST_THREADS: usize = 1024;

/// The settings of a command that reads records.
#[derive(Clone)]
pub(super) struct Config {
    pub inputs: Vec<OsString>,
    pub reading: read::Options,
    pub ignores_unread: bool,
    pub engine: Engine,
    /// The time limit for each puzzle.
    pub timeout: Option<Duration>,
    pub output: Output,
    pub out_dir: Option<PathBuf>,
    pub with_source: bool,
    /// `Some` if the input's own columns are wanted: the fields to write, or an empty list for all.
    pub fields: Option<Vec<String>>,
}

/// How results are shown, and where.
#[derive(Clone)]
pub(super) struct Output {
    /// The format given by `--format`, or else by the output file's extension.
    pub format: Option<Format>,
    pub is_format_from_extension: bool,
    /// `None` for standard output.
    pub file: Option<PathBuf>,
    pub jobs: Option<NonZeroUsize>,
    /// Set for the formats that are pictures.
    pub book: Option<BookOptions>,
    pub blank: Blank,
}

impl Output {
    /// Counting the cores takes a few system calls, so a short run does not ask.
    pub fn threads(&self) -> usize {
        let cores = || std::thread::available_parallelism().ok();
        let threads = self.jobs.or_else(cores).map_or(1, NonZeroUsize::get);
        threads.min(MOST_THREADS)
    }

    /// `to_files` says that results go to files even without `-o`.
    pub fn printer(&self, columns: &[Column], to_files: bool) -> Printer {
        let on_stdout = !to_files && self.file.is_none();
        let on_terminal = on_stdout && io::stdout().is_terminal();
        // A pipe gets colour only from CLICOLOR_FORCE, and only in drawings.
        let may_paint = on_terminal || on_stdout && self.format == Some(Format::Grid);
        let has_colour = may_paint
            && anstream::AutoStream::choice(&io::stdout()) != anstream::ColorChoice::Never;
        let size = on_terminal.then(terminal_size::terminal_size).flatten();
        Printer {
            format: self.format.or((!on_terminal).then_some(Format::Line)),
            columns: Some(Selection::with_kept(&[], &[], columns, &[])),
            blank: self.blank,
            with_source: false,
            in_paragraphs: false,
            paint: match (has_colour, on_terminal) {
                (true, _) => Paint::Colour,
                (false, true) => Paint::Brackets,
                (false, false) => Paint::Plain,
            },
            width: size.map_or(usize::MAX, |(width, _)| width.0.into()),
            book_options: self.book.clone(),
        }
    }

    pub fn require_pictures(&self, is_given: bool, option: &str) -> Result<()> {
        let is_allowed = !is_given || self.book.is_some();
        ensure!(is_allowed, "{option} goes with --format pdf, html or svg");
        Ok(())
    }
}

/// The kind of file that an extension implies, named as for `--format`. `None` for others, such as `.txt`.
pub(super) fn kind_of_file(path: &Path) -> Option<&'static str> {
    const KINDS: &str =
        "csv json html svg pdf png jpg jpeg docx odt xlsx ods parquet gz xz zst zip";
    match &*path.extension()?.to_str()?.to_ascii_lowercase() {
        "htm" => Some("html"),
        "jsonl" | "ndjson" => Some("json"),
        extension => KINDS.split(' ').find(|&kind| kind == extension),
    }
}
