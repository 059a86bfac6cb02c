//! Where text comes from: files, directory trees, standard input and puzzles typed in place.

mod blocks;
mod error;
mod feed;
mod walk;

use std::ffi::OsString;
use std::fs::File;
use std::io::{self, Cursor};
use std::path::{Path, PathBuf};

use same_file::Handle;

use super::messages::path_name;
use crate::grid::Puzzle;
use crate::read;
pub(super) use blocks::{Blocks, Buffer, Cut, Demand};
use error::Result;
pub(super) use error::SourceError;
pub(super) use feed::Meter;
use feed::{Feed, Metered};
use walk::{Obstacle, walk};

const LINK_STARTS: [&str; 3] = ["http://", "https://", "www."];

#[derive(Default)]
pub enum Source {
    #[default]
    Stdin,
    /// A puzzle typed as the arguments from this position on, counting from 1.
    Argument(usize, String),
    /// A file that was named outright.
    Named(PathBuf),
    /// An entry found this many levels down in a directory.
    Met(PathBuf, usize, Option<Obstacle>),
}

impl Source {
    /// The sources that the arguments stand for. A walk leaves out the directory `skip`.
    pub fn list(arguments: &[OsString], skip: Option<&Path>) -> Vec<Self> {
        let (mut sources, mut index) = (Vec::new(), 0);
        while let Some(argument) = arguments.get(index) {
            let (path, mut used) = (Path::new(argument), 1);
            if argument == "-" {
                sources.push(Self::Stdin);
            } else if path.is_dir() {
                sources.extend(walk(path, skip));
            } else if let Some((text, count)) = typed_puzzle(&arguments[index..]) {
                sources.push(Self::Argument(index + 1, text));
                used = count;
            } else {
                sources.push(Self::Named(path.into()));
            }
            index += used;
        }
        sources
    }

    /// Its name in messages and results.
    pub fn name(&self) -> String {
        match self {
            Self::Stdin => "<stdin>".into(),
            Self::Argument(position, _) => format!("<argument {position}>"),
            Self::Named(path) | Self::Met(path, ..) => path_name(path),
        }
    }

    /// Whether it is an argument that has rules, but neither cells nor a size.
    pub fn is_only_rules(&self) -> bool {
        let is_blank = |puzzle: Puzzle| puzzle.clues().count() == 0;
        matches!(self, Self::Argument(_, text)
            if text.starts_with('@') && !text.contains("@size") && text.parse().is_ok_and(is_blank))
    }

    pub fn is_stdin(&self) -> bool {
        matches!(self, Self::Stdin)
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

    /// The source's path below the directory that was named, or else its bare name.
    pub fn relative_path(&self) -> Option<PathBuf> {
        let depth = match *self {
            Self::Met(_, depth, _) => depth,
            _ => 1,
        };
        let parts = self.path()?.iter();
        let above = parts.clone().count().saturating_sub(depth);
        Some(parts.skip(above).collect())
    }

    /// Whether the user asked for this very source, so that it must hold a puzzle.
    pub fn is_required(&self) -> bool {
        !matches!(self, Self::Met(_, 1.., _))
    }

    /// Opens the source. Fails if it is the same file as `output`.
    pub fn open(&self, output: Option<&Handle>, meter: &Meter) -> Result<Blocks> {
        self.feed(output, meter).map(Blocks::new)
    }

    fn feed(&self, output: Option<&Handle>, meter: &Meter) -> Result<Feed> {
        let path = match self {
            Self::Stdin if output.is_some() && Handle::stdin().ok().as_ref() == output => {
                return Err(SourceError::OwnOutput);
            }
            Self::Stdin => return Ok(Feed::of_stream(io::stdin())?),
            Self::Argument(_, text) => return Ok(Feed::direct(Cursor::new(text.clone()))),
            &Self::Met(.., Some(obstacle)) => return Err(obstacle.into()),
            Self::Named(path) | Self::Met(path, ..) => path,
        };
        let is_link = |start| path.to_str().is_some_and(|name| name.starts_with(start));
        let file = match File::open(path) {
            Err(_) if LINK_STARTS.into_iter().any(is_link) => return Err(SourceError::EmptyLink),
            file => file?,
        };
        if let Some(output) = output
            && Handle::from_file(file.try_clone()?)? == *output
        {
            return Err(SourceError::OwnOutput);
        }
        if matches!(self, Self::Met(..)) || file.metadata()?.is_file() {
            return Ok(Feed::direct(Metered(file, meter.clone())));
        }
        Ok(Feed::of_stream(file)?)
    }
}

/// The puzzle at the start of `arguments`, and how many arguments it takes: one, or one for each row.
///
/// A mistyped path should be reported as a missing file, and a mistyped puzzle as a faulty puzzle.
fn typed_puzzle(arguments: &[OsString]) -> Option<(String, usize)> {
    let is_no_file = |&text: &&str| text != "-" && Path::new(text).metadata().is_err();
    let texts = arguments
        .iter()
        .map_while(|own| own.to_str().filter(is_no_file));
    let rows = texts.clone().take_while(|text| read::is_row(text)).count();
    let typed = Vec::from_iter(texts.take(rows.max(1)));
    Some((typed.join("\n"), typed.len())).filter(|(text, _)| read::looks_like_puzzle(text))
}
