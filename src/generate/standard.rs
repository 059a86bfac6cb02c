//! Standard puzzles, made side by side in the engine.

use std::ops::Range;

use super::recipe::{Generated, Recipe, rate};
use crate::grid::Grid;
use crate::grid::board::{Board, Cell, CellSet, Digit, Unit};
use crate::grid::random::Random;
use crate::solve::{Engine, Outcome};

impl Recipe {
    /// Makes these attempts side by side. Each gives its puzzle, unless that misses the targets.
    pub(super) fn attempt_standard(
        &self,
        engine: Engine,
        attempts: Range<u64>,
    ) -> Vec<Option<Generated<Grid>>> {
        let mut randoms: Vec<Random> = attempts
            .map(|attempt| Random::new(self.seed, attempt))
            .collect();
        let solutions = grids(engine, &mut randoms);
        let orbits: Vec<CellSet> = self
            .symmetry
            .orbits(9)
            .map(|orbit| orbit.into_iter().map(Cell::from_index).collect())
            .collect();
        let orders: Vec<Vec<u8>> = randoms
            .iter_mut()
            .map(|random| random.shuffled((0..orbits.len() as u8).collect()))
            .collect();

        // How many more clues each puzzle may lose.
        let spare = |random| Cell::COUNT.saturating_sub(self.floor(random));
        let mut spare = Vec::from_iter(randoms.iter_mut().map(spare));
        // A clue that is needed stays needed as others go, so one pass is enough. The first `many` orbits are
        // tried together: if they can all go, as is usual, each could have gone in its turn.
        let (many, mut puzzles, mut done) = (
            2 * orbits.len() / 5,
            solutions.clone(),
            vec![0; solutions.len()],
        );
        let (mut tried, mut thinner) = (Vec::new(), Vec::new());
        for turns in std::iter::once(0..many).chain((0..orbits.len()).map(|turn| turn..turn + 1)) {
            for index in (0..puzzles.len()).filter(|&index| done[index] <= turns.start) {
                let cells = CellSet::from_iter(
                    orders[index][turns.clone()]
                        .iter()
                        .map(|&orbit| orbits[usize::from(orbit)]),
                );
                if let Some(left) =
                    spare[index].checked_sub(if self.clues.is_some() { cells.len() } else { 0 })
                {
                    tried.push((index, left));
                    thinner.push(puzzles[index].without(cells));
                }
            }
            for ((&(index, left), thinner), outcome) in
                tried.iter().zip(&thinner).zip(&engine.classify(&thinner))
            {
                if matches!(outcome, Outcome::Unique(_)) {
                    (puzzles[index], spare[index], done[index]) = (*thinner, left, turns.end);
                }
            }
            tried.clear();
            thinner.clear();
        }
        puzzles
            .into_iter()
            .zip(solutions)
            .map(|(puzzle, solution)| self.judge(puzzle.into(), solution.into(), rate))
            .collect()
    }
}

/// A full grid for each of `randoms`. The diagonal boxes are filled at random, which always leaves a solution.
/// The smallest solution is then relabelled, so that no cell favours small digits.
fn grids(engine: Engine, randoms: &mut [Random]) -> Vec<Board> {
    let digits: [Digit; 9] = std::array::from_fn(Digit::from_index);
    let start = |random: &mut Random| {
        let clues = [0, 4, 8].into_iter().flat_map(|index| {
            Unit::nth_box(index)
                .cells()
                .iter()
                .zip(random.shuffled(digits))
        });
        clues.fold(Board::EMPTY, |board, (&cell, digit)| {
            board.with(cell, Some(digit))
        })
    };
    let starts: Vec<Board> = randoms.iter_mut().map(start).collect();
    let relabel = |(grid, random): (Board, &mut Random)| {
        let labels = random.shuffled(digits);
        Board::from_fn(|cell| grid.get(cell).map(|digit| labels[digit.index()]))
    };
    engine
        .smallest(&starts)
        .into_iter()
        .flatten()
        .zip(randoms)
        .map(relabel)
        .collect()
}
