//! A jigsaw in one word: its cells, and then the label of each one's region.

use std::collections::HashSet;

use crate::grid::{Puzzle, Regions, Shape};
use crate::read::notation::Setting;
use crate::read::notation::line::{self, LINE};

pub(super) fn read(word: &str) -> Option<Result<Puzzle, String>> {
    // The word of a smaller grid would be too like a hash.
    let side = (9..=*Shape::SIDES.end()).find(|side| 2 * side * side == word.len())?;
    let (cells, labels) = word.split_at_checked(side * side)?;
    let regions = regions(labels.as_bytes(), side)?;
    let puzzle = line::read(
        cells,
        Setting {
            is_due: true,
            ..LINE
        },
    )
    .ok()?;
    Some(regions.map(|regions| puzzle.with_regions(regions)))
}

/// Reads labels as regions if many neighbours are equal, which is not so in a solution or a puzzle.
fn regions(labels: &[u8], side: usize) -> Option<Result<Regions, String>> {
    let joined = |distance: usize| {
        labels
            .iter()
            .zip(&labels[distance..])
            .filter(|(a, b)| a == b)
            .count()
    };
    let is_like = joined(1) + joined(side) >= labels.len() / 2
        && labels.iter().all(u8::is_ascii_alphanumeric)
        && labels.iter().filter(|&&label| label == b'0').count() <= 2 * side
        && HashSet::<&u8>::from_iter(labels).len() >= side - 1;
    is_like.then(|| {
        Regions::of_labels(&Vec::from_iter(
            labels.iter().map(|&label| Some(char::from(label))),
        ))
    })
}
