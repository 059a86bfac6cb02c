//! The files below a directory.

use std::path::{Path, PathBuf};

use walkdir::{DirEntry, WalkDir};

/// What a walk meets.
#[derive(Debug)]
pub(in crate::cli) enum FileKind {
    File,
    Special,
    LinkLoop,
    DanglingLink,
    /// An entry that the walk could not read. Opening it will give the reason.
    Inaccessible,
    /// The directory itself, which has no entries to read.
    Nothing,
}

/// Everything below `root` that is not hidden, in natural order, each with its depth.
pub(super) fn walk(root: &Path, skip: Option<&Path>) -> Vec<(PathBuf, usize, FileKind)> {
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
                        FileKind::File
                    } else {
                        FileKind::Special
                    },
                );
                Some((entry.into_path(), depth, kind))
            }
            Err(error) => {
                let path = error.path().unwrap_or(root);
                let kind = if error.loop_ancestor().is_some() {
                    FileKind::LinkLoop
                } else if path.is_symlink() && path.try_exists().is_ok_and(|exists| !exists) {
                    FileKind::DanglingLink
                } else {
                    FileKind::Inaccessible
                };
                (error.depth() == 0 || !is_hidden(path))
                    .then(|| (path.to_owned(), error.depth(), kind))
            }
        });
    let mut met: Vec<_> = met.collect();
    met.sort_by_cached_key(|(path, ..)| natural_key(path));
    if met.is_empty() {
        met.push((root.to_owned(), 0, FileKind::Nothing));
    }
    met
}

fn is_hidden(path: &Path) -> bool {
    path.file_name()
        .is_some_and(|name| name.as_encoded_bytes().starts_with(b"."))
}

/// A sort key that orders numbers by value, and keeps a directory's files together.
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
