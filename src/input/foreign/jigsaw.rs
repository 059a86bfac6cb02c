//! A jigsaw's 162 characters: its cells, and then the label of each one's region.

use std::collections::HashSet;

use crate::board::{Board, Cell};
use crate::puzzle::{Puzzle, Regions};

pub(super) const LENGTH: usize = 2 * Cell::COUNT;

pub(super) fn read(word: &str) -> Option<Result<Puzzle, String>> {
    let (cells, labels) = word
        .as_bytes()
        .split_at_checked(Cell::COUNT)
        .filter(|_| word.len() == LENGTH)?;
    let board = Board::from_ascii(cells)?;
    Some(regions(labels)?.map(|regions| Puzzle::from(board).with_regions(regions)))
}

/// Why a text that ends in sound labels is no jigsaw. They must not pass for a grid.
pub(super) fn damage(text: &str) -> Option<String> {
    let (cells, labels) = text
        .trim()
        .as_bytes()
        .split_last_chunk::<{ Cell::COUNT }>()?;
    // After a whole puzzle and a separator, they are its answer, however wrong.
    let is_answer = matches!(cells, [cells @ .., b' ' | b'\t' | b',' | b';' | b':'] if cells.last_chunk::<{ Cell::COUNT }>().is_some_and(|cells| Board::from_ascii(cells).is_some()));
    let is_near = cells.len().abs_diff(Cell::COUNT) < 9 && !is_answer;
    (is_near && regions(labels)?.is_ok())
        .then(|| "found a jigsaw's 81 labels, expected just 81 cells before them".into())
}

/// Regions hang together, which the digits of a solution or of another puzzle do not.
fn regions(labels: &[u8]) -> Option<Result<Regions, String>> {
    let joined = |distance: usize| {
        labels
            .iter()
            .zip(&labels[distance..])
            .filter(|(a, b)| a == b)
            .count()
    };
    let is_like = joined(1) + joined(9) >= Cell::COUNT / 2
        && labels.iter().all(u8::is_ascii_alphanumeric)
        && labels.iter().filter(|&&label| label == b'0').count() <= 2 * 9
        && HashSet::<&u8>::from_iter(labels).len() >= 8;
    is_like.then(|| {
        Regions::of_labels(&Vec::from_iter(
            labels.iter().map(|&label| Some(char::from(label))),
        ))
    })
}
