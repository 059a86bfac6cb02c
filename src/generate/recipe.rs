//! What to generate, for every kind of puzzle, and whether a puzzle is that.

use std::ops::RangeInclusive;

use crate::grid::{Board, Grid, Place, Random, Rule, Shape, Symmetry};
use crate::techniques::{Difficulty, Rating, Start};

/// What to generate. The default is standard puzzles with no clue to spare, from the seed 0.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
#[must_use]
pub struct Recipe {
    /// The same recipe always gives the same puzzles.
    pub seed: u64,
    /// The symmetry of the pattern of clues.
    pub symmetry: Symmetry,
    /// The ratings to keep, if not all.
    pub ratings: Option<RangeInclusive<Rating>>,
    /// How many clues to leave, if not as few as can be.
    pub clues: Option<RangeInclusive<usize>>,
    pub(crate) shape: Shape,
    /// Only rules about the whole grid.
    pub(crate) rules: Vec<Rule>,
    pub(crate) is_jigsaw: bool,
    pub(crate) is_killer: bool,
    /// The places of the clues, if they are prescribed.
    pub(crate) pattern: Option<Vec<Place>>,
}

/// A puzzle with exactly one solution. Unless its recipe asked for a number of clues, no symmetric
/// group of them can be removed.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Generated<G = Board> {
    /// The puzzle.
    pub puzzle: G,
    /// Its solution.
    pub solution: G,
    /// How hard it is, if the recipe asked for ratings.
    pub difficulty: Option<Difficulty>,
}

/// An attempt's puzzle, unless that misses the targets.
pub(crate) type Attempt = Option<Generated<Grid>>;

impl Recipe {
    /// Sets the [`seed`](Self::seed).
    pub fn with_seed(self, seed: u64) -> Self {
        Self { seed, ..self }
    }

    /// Sets the [`symmetry`](Self::symmetry).
    pub fn with_symmetry(self, symmetry: Symmetry) -> Self {
        Self { symmetry, ..self }
    }

    /// Sets the range of [`ratings`](Self::ratings).
    pub fn with_ratings(self, ratings: RangeInclusive<Rating>) -> Self {
        let ratings = Some(ratings);
        Self { ratings, ..self }
    }

    /// Sets the range of [`clues`](Self::clues).
    pub fn with_clues(self, clues: RangeInclusive<usize>) -> Self {
        let clues = Some(clues);
        Self { clues, ..self }
    }

    pub(crate) fn is_standard(&self) -> bool {
        self.shape == Shape::STANDARD && self.is_plain()
    }

    /// Whether it has one grid, with no rules but its rows, columns and boxes.
    pub(super) fn is_plain(&self) -> bool {
        let is_classic = self.rules.is_empty() && !self.is_jigsaw && !self.is_killer;
        is_classic && !self.shape.has_several_grids()
    }

    /// The highest rating that is wanted, if there is a limit.
    pub(super) fn ceiling(&self) -> Option<Rating> {
        self.ratings.as_ref().map(|wanted| *wanted.end())
    }

    /// Each range of ratings has attempts of its own, so that the bands of one seed share no solution.
    pub(super) fn random(&self, attempt: u64) -> Random {
        let range = self.ceiling().map_or(0, Rating::tenths);
        Random::new(self.seed, attempt ^ u64::from(range) << 48)
    }

    /// The number of clues at which an attempt stops: any of those wanted, or the least if there is no most.
    pub(super) fn floor(&self, random: &mut Random) -> usize {
        let cells = self.shape.cells();
        match self.clues.clone().map(RangeInclusive::into_inner) {
            Some((least, most)) if least < most && most <= cells => {
                least + random.below(most.min(cells - 1) - least + 1)
            }
            wanted => wanted.map_or(0, |(least, _)| least),
        }
    }

    /// The puzzle as a result, if it meets the targets. `rate` is given the ceiling.
    pub(super) fn judge(
        &self,
        puzzle: Grid,
        solution: Grid,
        rate: impl FnOnce(&Grid, Rating) -> Option<Difficulty>,
    ) -> Attempt {
        let misses = |wanted: &RangeInclusive<usize>| !wanted.contains(&puzzle.clues());
        if self.clues.as_ref().is_some_and(misses) || puzzle.is_full() {
            return None;
        }
        let difficulty = match &self.ratings {
            Some(wanted) => {
                Some(rate(&puzzle, *wanted.end()).filter(|rated| rated.rating >= *wanted.start())?)
            }
            None => None,
        };
        Some(Generated {
            puzzle,
            solution,
            difficulty,
        })
    }
}

/// How hard a puzzle with one solution is, unless that is above `ceiling`.
pub(super) fn rate(puzzle: &Grid, ceiling: Rating) -> Option<Difficulty> {
    Some(Start::of(puzzle).rate(ceiling, None).ok()??.difficulty)
}
