//! Where to guess: in cells that have few values left, and have often led to dead ends.

use super::cells::Cell;
use crate::puzzle::Values;

/// After this many dead ends, earlier ones count half.
const HALF_LIFE: u64 = 1 << 14;

#[derive(Clone, Debug)]
pub(super) struct Blame {
    scores: Vec<u32>,
    dead_ends: u64,
}

impl Blame {
    pub fn new(cells: usize) -> Self {
        Self {
            scores: vec![1; cells],
            dead_ends: 0,
        }
    }

    /// Notes that a guess in this cell has led to a dead end.
    pub fn add(&mut self, cell: Cell) {
        self.scores[usize::from(cell)] += 1;
        self.dead_ends += 1;
        if self.dead_ends.is_multiple_of(HALF_LIFE) {
            self.scores
                .iter_mut()
                .for_each(|score| *score = score.div_ceil(2));
        }
    }

    /// The open cell with the most blame for each of its values.
    pub fn choose(&self, cells: &[Values]) -> Option<Cell> {
        let (mut best, mut most, mut fewest) = (None, 0, 1);
        for (cell, (values, &score)) in (0..).zip(cells.iter().zip(&self.scores)) {
            if values.has_several() && score * fewest > most * values.len() as u32 {
                (best, most, fewest) = (Some(cell), score, values.len() as u32);
            }
        }
        best
    }
}
