//! A jigsaw's 162 characters: its cells, and then the label of each one's region.

use std::collections::HashSet;

use crate::grid::board::{Board, Cell};
use crate::grid::{Puzzle, Regions};

const LENGTH: usize = 2 * Cell::COUNT;

pub(super) fn read(word: &str) -> Option<Result<Puzzle, String>> {
    let (cells, labels) = word
        .as_bytes()
        .split_at_checked(Cell::COUNT)
        .filter(|_| word.len() == LENGTH)?;
    let board = Board::from_ascii(cells)?;
    Some(regions(labels)?.map(|regions| Puzzle::from(board).with_regions(regions)))
}

/// Reads labels as regions if many neighbours are equal, which is not so in a solution or a puzzle.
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
