//! A jigsaw in one word: its cells, and then the label of each one's region.

use std::collections::HashSet;

use crate::grid::{Puzzle, Regions, Shape};
use crate::read::notation::{Terms, line};

pub(super) fn read(word: &str) -> Option<Result<Puzzle, String>> {
    // The word of a smaller grid would be too like a hash.
    let side = (9..=*Shape::SIDES.end()).find(|side| 2 * side * side == word.len())?;
    let (cells, labels) = word.split_at_checked(side * side)?;
    are_regions(labels.as_bytes(), side).then_some(())?;
    let puzzle = line::read_due(cells, Terms::default()).ok()?;
    let regions = Regions::of_labels(&Vec::from_iter(labels.chars().map(Some)));
    Some(regions.map(|regions| puzzle.with_regions(regions)))
}

/// Labels are regions if many neighbours are equal, which is not so in a solution or a puzzle.
fn are_regions(labels: &[u8], side: usize) -> bool {
    let pairs = |distance: usize| labels.iter().zip(&labels[distance..]);
    pairs(1).chain(pairs(side)).filter(|(a, b)| a == b).count() >= labels.len() / 2
        && labels.iter().all(u8::is_ascii_alphanumeric)
        && labels.iter().filter(|&&label| label == b'0').count() <= 2 * side
        && HashSet::<&u8>::from_iter(labels).len() >= side - 1
}
