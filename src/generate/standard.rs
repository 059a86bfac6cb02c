//! Standard puzzles, made side by side in the engine.

use std::iter::{once, zip};
use std::ops::Range;

use super::Recipe;
use super::recipe::{Attempt, rate};
use crate::grid::{BitSet, Board, Cell, CellSet, Digit, Random, Unit};
use crate::solve::{Engine, Outcome};

/// A puzzle that is losing its clues.
struct Draft {
    puzzle: Board,
    /// The orbits, in the order in which they are to go.
    order: Vec<u8>,
    /// How many of them have had their turn, up to the last that went.
    done: usize,
    /// How many more clues it may lose.
    spare: usize,
}

impl Recipe {
    /// Makes these attempts side by side.
    pub(super) fn attempt_standard(&self, engine: Engine, batch: Range<u64>) -> Vec<Attempt> {
        let mut randoms = Vec::from_iter(batch.map(|attempt| Random::new(self.seed, attempt)));
        let solutions = grids(engine, &mut randoms);
        let cells = |orbit: Vec<usize>| CellSet::from_iter(orbit.into_iter().map(Cell::from_index));
        let orbits = Vec::from_iter(self.symmetry.orbits(9).map(cells));
        let draft = |(&puzzle, random): (&Board, &mut Random)| Draft {
            puzzle,
            order: random.shuffled((0..orbits.len() as u8).collect()),
            done: 0,
            spare: Cell::COUNT.saturating_sub(self.floor(random)),
        };
        let mut drafts = Vec::from_iter(zip(&solutions, &mut randoms).map(draft));
        // A clue that is needed stays needed as others go, so one pass is enough. The first `many` orbits are
        // tried together: if they can all go, as is usual, each could have gone in its turn.
        let many = 2 * orbits.len() / 5;
        let mut thinner = Vec::new();
        for turns in once(0..many).chain((0..orbits.len()).map(|turn| turn..turn + 1)) {
            let mut tried = Vec::with_capacity(drafts.len());
            thinner.clear();
            for draft in drafts.iter_mut().filter(|draft| draft.done <= turns.start) {
                let own = draft.order[turns.clone()].iter();
                let cells = CellSet::from_iter(own.map(|&orbit| orbits[usize::from(orbit)]));
                let cost = if self.clues.is_some() { cells.len() } else { 0 };
                if let Some(left) = draft.spare.checked_sub(cost) {
                    thinner.push(draft.puzzle.without(cells));
                    tried.push((draft, left));
                }
            }
            for (((draft, left), puzzle), outcome) in
                zip(tried, &thinner).zip(&engine.classify(&thinner))
            {
                if matches!(outcome, Outcome::Unique(_)) {
                    (draft.puzzle, draft.spare, draft.done) = (*puzzle, left, turns.end);
                }
            }
        }
        zip(drafts, solutions)
            .map(|(draft, solution)| self.judge(draft.puzzle.into(), solution.into(), rate))
            .collect()
    }
}

/// A full grid for each of `randoms`. The diagonal boxes are filled at random, which always leaves a solution.
/// The smallest solution is then relabelled, so that no cell favours small digits.
fn grids(engine: Engine, randoms: &mut [Random]) -> Vec<Board> {
    let digits: [Digit; 9] = std::array::from_fn(Digit::from_index);
    let mut starts = vec![Board::EMPTY; randoms.len()];
    for (start, random) in zip(&mut starts, &mut *randoms) {
        for square in [0, 4, 8].map(Unit::nth_box) {
            for (&cell, digit) in zip(square.cells(), random.shuffled(digits)) {
                start.set(cell, Some(digit));
            }
        }
    }
    let relabel = |(grid, random): (Board, &mut Random)| {
        let labels = random.shuffled(digits);
        Board::from_fn(|cell| grid.get(cell).map(|digit| labels[digit.index()]))
    };
    let smallest = engine.smallest(&starts).into_iter().flatten();
    smallest.zip(randoms).map(relabel).collect()
}
