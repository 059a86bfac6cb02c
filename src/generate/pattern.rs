//! Puzzles whose clues stand in given places.
//!
//! An attempt takes the clues from a random grid, and then changes one at a time: always to the puzzle with fewest solutions
//! that it has not been to, and among proper ones to the hardest that is not too hard.

use std::collections::HashSet;
use std::iter::zip;

use super::Recipe;
use super::recipe::{Attempt, rate};
use crate::grid::{Grid, Puzzle, Values};
use crate::solve::general::Solutions;
use crate::solve::{Deadline, Engine, Propagation, general};

/// A count that takes longer than this is taken to be large.
const COUNT_LIMIT: Deadline = Deadline::after_steps(2_000);
/// The changes that an attempt makes.
const STEPS: usize = 100;

impl Recipe {
    pub(super) fn attempt_pattern(&self, engine: Engine, attempt: u64) -> Attempt {
        let (random, pattern) = (&mut self.random(attempt), self.pattern.as_ref()?);
        let (grid, _) = self.full_grid(random)?;
        let mut puzzle = grid.clone();
        for place in self.shape.places().filter(|place| !pattern.contains(place)) {
            puzzle.allow(place, grid.values());
        }
        let (mut choices, mut visited) = (vec![puzzle], HashSet::new());
        for _ in 0..STEPS {
            let (solutions, mut best) = with_fewest_solutions(engine, random.shuffled(choices))?;
            let mut ratings = vec![None; best.len()];
            for (puzzle, rating) in zip(&best, &mut ratings).filter(|_| solutions == 1) {
                let solution = Solutions::new(puzzle, Deadline::NEVER).next()?.ok()?;
                let noting = |grid: &Grid, ceiling| {
                    rate(grid, ceiling).inspect(|rated| *rating = Some(rated.rating))
                };
                if let Some(made) = self.judge(puzzle.clone().into(), solution.into(), noting) {
                    return Some(made);
                }
            }
            let puzzle = best.swap_remove((0..ratings.len()).max_by_key(|&index| ratings[index])?);
            visited.insert(puzzle.givens().to_vec());
            choices = Vec::new();
            for &place in pattern {
                for value in grid.values().iter() {
                    let mut other = puzzle.clone();
                    other.allow(place, Values::of(value));
                    choices.extend((!visited.contains(other.givens())).then_some(other));
                }
            }
        }
        None
    }
}

/// The fewest solutions that any of the puzzles has, none apart, and the puzzles that have so many. The limit of the
/// count rises by stages, so that none is counted far past the least. Past the last stage, pencil marks stand in for it.
fn with_fewest_solutions(engine: Engine, mut puzzles: Vec<Puzzle>) -> Option<(u64, Vec<Puzzle>)> {
    for limit in [2, 8, 32, 128, 512] {
        let count = |puzzle| Solutions::new(puzzle, COUNT_LIMIT).count_to(limit);
        let boards = puzzles.iter().map(|puzzle| Some(puzzle.as_standard()?.0));
        let counts = match boards.collect::<Option<Vec<_>>>() {
            Some(boards) => engine.count(&boards, limit),
            None => Vec::from_iter(puzzles.iter().map(|puzzle| count(puzzle).unwrap_or(limit))),
        };
        let fewest = *counts.iter().filter(|&&count| count > 0).min()?;
        let mut counts = counts.into_iter();
        puzzles.retain(|_| counts.next() == Some(fewest));
        if fewest < limit {
            return Some((fewest, puzzles));
        }
    }
    let marks = |puzzle: &Puzzle| match general::candidates(puzzle, Some(Propagation::Hidden)) {
        Some(left) => left.cells().into_iter().map(Values::len).sum(),
        None => usize::MAX,
    };
    Some((u64::MAX, vec![puzzles.into_iter().min_by_key(marks)?]))
}
