//! Arguments to sources: files, directory trees, standard input and puzzles typed in place.

use std::ffi::OsStr;
use std::fs::File;
use std::io::{self, Cursor, Read};
use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::sync::atomic::{AtomicU64, Ordering};

use same_file::Handle;
use walkdir::{DirEntry, WalkDir};

use super::fault::Trouble;
use super::lines::Feed;
use super::names::Options;
use super::reader::grid_in;
use super::symbol::is_cell;

#[derive(Debug)]
pub(crate) enum Source {
    Stdin,
    /// A puzzle typed as the argument in this position, counting from 1.
    Argument(usize, String),
    /// A file that was named outright.
    Named(PathBuf),
    /// Something met this many levels down in a directory.
    Met(PathBuf, usize, Entry),
}

#[derive(Debug)]
pub(crate) enum Entry {
    File,
    Special,
    LinkLoop,
    /// Opening it will tell why.
    Inaccessible,
    /// The directory itself, which has no entries to read.
    Nothing,
}

impl Source {
    /// The sources that one argument stands for. A walk leaves out the directory `skip`.
    pub fn list(argument: &OsStr, position: usize, skip: Option<&Path>) -> Vec<Self> {
        let path = Path::new(argument);
        match path.metadata() {
            _ if argument == "-" => vec![Self::Stdin],
            Ok(metadata) if metadata.is_dir() => walk(path, skip),
            Err(_) => match argument.to_str().filter(|text| looks_like_puzzle(text)) {
                Some(text) => vec![Self::Argument(position, text.to_owned())],
                None => vec![Self::Named(path.into())],
            },
            Ok(_) => vec![Self::Named(path.into())],
        }
    }

    pub fn path(&self) -> Option<&Path> {
        match self {
            Self::Named(path) | Self::Met(path, ..) => Some(path),
            Self::Stdin | Self::Argument(..) => None,
        }
    }

    /// The bytes in all the sources, if each is a regular file.
    pub fn length_of(sources: &[Self]) -> Option<u64> {
        let length = |source: &Self| {
            let file = source.path()?.metadata().ok()?;
            file.is_file().then_some(file.len())
        };
        sources.iter().map(length).sum()
    }

    /// Its path below the directory that was named, or else its bare name.
    pub fn relative_path(&self) -> Option<PathBuf> {
        let depth = if let Self::Met(_, depth, _) = self {
            *depth
        } else {
            1
        };
        let parts = self.path()?.iter();
        Some(
            parts
                .clone()
                .skip(parts.count().saturating_sub(depth))
                .collect(),
        )
    }

    /// Whether the user asked for this very source, so that it must hold a puzzle.
    pub fn is_required(&self) -> bool {
        !matches!(self, Self::Met(_, 1.., _))
    }

    /// Starts to read it, unless it is the file `output`.
    pub(super) fn open(&self, output: Option<&Handle>, meter: &Meter) -> Result<Feed, Trouble> {
        let path = match self {
            Self::Stdin if output.is_some() && Handle::stdin().ok().as_ref() == output => {
                return Err(Trouble::OwnOutput);
            }
            Self::Stdin => return Ok(Feed::relayed(io::stdin())?),
            Self::Argument(_, text) => return Ok(Feed::direct(Cursor::new(text.clone()))?),
            Self::Met(.., Entry::Special) => return Err(Trouble::Special),
            Self::Met(.., Entry::LinkLoop) => return Err(Trouble::LinkLoop),
            Self::Met(.., Entry::Nothing) => return Err(Trouble::NoPuzzle),
            Self::Named(path) | Self::Met(path, ..) => path,
        };
        let file = File::open(path)?;
        if let Some(output) = output
            && Handle::from_file(file.try_clone()?)? == *output
        {
            return Err(Trouble::OwnOutput);
        }
        let is_regular = matches!(self, Self::Met(..)) || file.metadata()?.is_file();
        Ok(if is_regular {
            Feed::direct(Metered(file, meter.clone()))?
        } else {
            Feed::relayed(file)?
        })
    }
}

/// Counts the bytes read from files, as they are on disk.
pub(super) type Meter = Arc<AtomicU64>;

struct Metered(File, Meter);

impl Read for Metered {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        let length = self.0.read(buffer)?;
        self.1.fetch_add(length as u64, Ordering::Relaxed);
        Ok(length)
    }
}

/// A path that is mistyped should be called a missing file, and a puzzle that is mistyped a puzzle.
fn looks_like_puzzle(text: &str) -> bool {
    text.len() >= 16 && text.chars().all(is_cell) || grid_in(text, &Options::default()).is_some()
}

/// Everything below `root` that is not hidden, in natural order.
fn walk(root: &Path, skip: Option<&Path>) -> Vec<Source> {
    let is_skipped = |entry: &DirEntry| {
        is_hidden(entry.path())
            || entry.file_type().is_dir()
                && skip.is_some_and(|skip| {
                    same_file::is_same_file(entry.path(), skip).unwrap_or(false)
                })
    };
    let entries = WalkDir::new(root).follow_links(true).into_iter();
    let met = entries
        .filter_entry(|entry| entry.depth() == 0 || !is_skipped(entry))
        .filter_map(|entry| match entry {
            Ok(entry) if entry.file_type().is_dir() => None,
            Ok(entry) => {
                let (depth, kind) = (
                    entry.depth(),
                    if entry.file_type().is_file() {
                        Entry::File
                    } else {
                        Entry::Special
                    },
                );
                Some((entry.into_path(), depth, kind))
            }
            Err(error) => {
                let path = error.path().unwrap_or(root);
                let kind = if error.loop_ancestor().is_some() {
                    Entry::LinkLoop
                } else {
                    Entry::Inaccessible
                };
                (error.depth() == 0 || !is_hidden(path))
                    .then(|| (path.to_owned(), error.depth(), kind))
            }
        });
    let mut met: Vec<_> = met.collect();
    met.sort_by_cached_key(|(path, ..)| natural_key(path));
    if met.is_empty() {
        met.push((root.to_owned(), 0, Entry::Nothing));
    }
    met.into_iter()
        .map(|(path, depth, kind)| Source::Met(path, depth, kind))
        .collect()
}

fn is_hidden(path: &Path) -> bool {
    path.file_name()
        .is_some_and(|name| name.as_encoded_bytes().starts_with(b"."))
}

/// Bytes that sort as people count: a number by its length first, and a directory's files together.
fn natural_key(path: &Path) -> Vec<u8> {
    let name = path.as_os_str().as_encoded_bytes();
    let mut key = Vec::with_capacity(2 * name.len() + 8);
    for piece in name.chunk_by(|a, b| a.is_ascii_digit() && b.is_ascii_digit()) {
        if piece[0].is_ascii_digit() {
            let digits = &piece[piece.iter().take_while(|&&digit| digit == b'0').count()..];
            key.extend([b'0', digits.len() as u8].iter().chain(digits));
        } else {
            key.push(if std::path::is_separator(piece[0].into()) {
                1
            } else {
                piece[0]
            });
        }
    }
    key.push(0);
    key.extend(name);
    key
}
