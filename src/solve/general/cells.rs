//! Cells by their numbers in reading order, and sets of them.

use crate::grid::{Bits, Shape};

pub(super) type Cell = u16;
pub(super) type Cells<const WORDS: usize> = Bits<Cell, u64, WORDS>;

/// Enough for 9×9, and for the largest board.
pub(super) const FEW_WORDS: usize = 2;
pub(super) const MOST_WORDS: usize = Shape::MOST_CELLS / 64;
