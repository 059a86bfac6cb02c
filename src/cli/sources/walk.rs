//! The files below a directory.

use std::path::{Path, is_separator};

use walkdir::{DirEntry, WalkDir};

use super::Source;

/// Why an entry that a walk meets is not opened.
#[derive(Clone, Copy, Debug, thiserror::Error)]
pub enum Obstacle {
    #[error("not a regular file")]
    Special,
    #[error("a link to nothing")]
    DanglingLink,
    #[error("a link to a directory that holds it")]
    LinkLoop,
    #[error("no puzzle found")]
    EmptyDirectory,
}

/// Everything below `root` that is not hidden or in `skip`, in natural order.
pub(super) fn walk(root: &Path, skip: Option<&Path>) -> Vec<Source> {
    let is_wanted = |entry: &DirEntry| {
        let is_entry = |skip| same_file::is_same_file(entry.path(), skip).unwrap_or(false);
        let is_skipped = || entry.file_type().is_dir() && skip.is_some_and(is_entry);
        entry.depth() == 0 || !(is_hidden(entry.path()) || is_skipped())
    };
    let entries = WalkDir::new(root).follow_links(true).into_iter();
    let entries = entries.filter_entry(is_wanted);
    let met = entries.filter_map(|entry| match entry {
        Ok(entry) if entry.file_type().is_dir() => None,
        Ok(entry) => {
            let obstacle = (!entry.file_type().is_file()).then_some(Obstacle::Special);
            Some(Source::Met(entry.path().into(), entry.depth(), obstacle))
        }
        Err(error) => {
            let (path, depth) = (error.path().unwrap_or(root), error.depth());
            let dangles = path.is_symlink() && path.try_exists().is_ok_and(|exists| !exists);
            // If anything else is amiss, opening the entry will say what.
            let obstacle = error.loop_ancestor().map(|_| Obstacle::LinkLoop);
            let obstacle = obstacle.or(dangles.then_some(Obstacle::DanglingLink));
            (depth == 0 || !is_hidden(path)).then(|| Source::Met(path.into(), depth, obstacle))
        }
    });
    let mut met = Vec::from_iter(met);
    met.sort_by_cached_key(|source| source.path().map(natural_key));
    if met.is_empty() {
        met.push(Source::Met(root.into(), 0, Some(Obstacle::EmptyDirectory)));
    }
    met
}

fn is_hidden(path: &Path) -> bool {
    let name = path.file_name().unwrap_or_default();
    name.as_encoded_bytes().starts_with(b".")
}

/// A sort key that orders numbers by value, and keeps a directory's files together.
fn natural_key(path: &Path) -> Vec<u8> {
    let name = path.as_os_str().as_encoded_bytes();
    let mut key = Vec::with_capacity(2 * name.len() + 8);
    for piece in name.chunk_by(|a, b| a.is_ascii_digit() && b.is_ascii_digit()) {
        if piece[0].is_ascii_digit() {
            let digits = &piece[piece.iter().take_while(|&&digit| digit == b'0').count()..];
            key.extend([b'0', digits.len() as u8].iter().chain(digits));
        } else if is_separator(piece[0].into()) {
            key.push(1);
        } else {
            key.push(piece[0]);
        }
    }
    key.push(0);
    key.extend(name);
    key
}
