//! Where to guess: in cells that have few values left, and have often had a part in dead ends.

use super::{Cell, Network, Propagator};
use crate::grid::Values;

/// The blame, in dead ends, that each rule shares among its cells at the start.
const FIRST_BLAME: f32 = 60.0;
/// The share of a dead end's blame for each cell that was fixed on the way to it.
const SHARE_OF_FIXED: f32 = 0.1;
/// Each dead end weighs this much more than the last, so that the weight doubles in 8,000.
const GROWTH: f32 = 1.000_087;
/// Past this, all blame is scaled down.
const MOST_WEIGHT: f32 = 1e20;

#[derive(Clone, Debug)]
pub(super) struct Blame {
    scores: Vec<f32>,
    /// The weight of the next dead end.
    weight: f32,
}

impl Blame {
    /// At the start, cells in many short rules have the most blame.
    pub fn new(network: &Network) -> Self {
        let mut scores = vec![1.0; network.cells.len()];
        for propagator in &network.propagators {
            let share = match propagator {
                Propagator::House(_) => 0.0,
                Propagator::Arcs(_, arcs) => arcs.len() as f32 / 4.0,
                other => 1.0 / other.scope().len() as f32,
            };
            for &cell in propagator.scope() {
                scores[usize::from(cell)] += FIRST_BLAME * share;
            }
        }
        Self {
            scores,
            weight: 1.0,
        }
    }

    /// Records a dead end: a guess in `cell` narrowed `before` to `after`, and the constraint on `scope` failed.
    pub fn add(&mut self, cell: Cell, scope: &[Cell], before: &[Values], after: &[Values]) {
        self.scores[usize::from(cell)] += self.weight;
        let is_open = |&cell: &usize| before.get(cell).is_some_and(|values| values.has_several());
        let open = scope.iter().map(|&cell| usize::from(cell)).filter(is_open);
        let share = self.weight / open.clone().count() as f32;
        open.for_each(|cell| self.scores[cell] += share);
        let share = self.weight * SHARE_OF_FIXED;
        for ((score, before), after) in self.scores.iter_mut().zip(before).zip(after) {
            let is_newly_fixed = before != after && !after.has_several();
            *score += if is_newly_fixed { share } else { 0.0 };
        }
        self.weight *= GROWTH;
        if self.weight > MOST_WEIGHT {
            for score in self.scores.iter_mut().chain([&mut self.weight]) {
                *score = (*score / MOST_WEIGHT).max(1.0 / MOST_WEIGHT);
            }
        }
    }

    /// The open cell with the most blame per value left.
    #[inline(always)]
    pub fn choose(&self, cells: &[Values]) -> Option<Cell> {
        // Positive floats sort as their bits do, so the cell's number can go in the lowest ten bits.
        let merit = |(cell, (values, score)): (usize, (&Values, &f32))| {
            let merit = (score / values.len() as f32).to_bits() | 1023;
            let merit = merit as i32 - cell as i32;
            if values.has_several() { merit } else { -1 }
        };
        let merits = cells.iter().zip(&self.scores).enumerate().map(merit);
        let best = merits.fold(-1, i32::max);
        (best >= 0).then_some((!best & 1023) as Cell)
    }
}
