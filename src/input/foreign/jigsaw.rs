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
    // Regions hang together, which the digits of a solution or of another puzzle do not.
    let joined = labels.windows(2).filter(|pair| pair[0] == pair[1]).count()
        + labels.windows(10).filter(|run| run[0] == run[9]).count();
    let is_like = joined >= Cell::COUNT / 2
        && labels.iter().all(u8::is_ascii_alphanumeric)
        && HashSet::<&u8>::from_iter(labels).len() >= 8;
    let is_sparse = || labels.iter().filter(|&&label| label == b'0').count() > 2 * 9;
    let regions = Regions::of_labels(&Vec::from_iter(
        labels.iter().map(|&label| Some(char::from(label))),
    ));
    (is_like && !is_sparse())
        .then(|| regions.map(|regions| Puzzle::from(board).with_regions(regions)))
}
