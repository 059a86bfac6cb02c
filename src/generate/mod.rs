//! New puzzles: a random grid, less every clue that it can spare.
//!
//! A seed names an endless sequence of *attempts*, each made without regard to any other. The puzzles
//! are those attempts that have the wanted rating, so no grouping of the work can change them.

use std::ops::{Range, RangeInclusive};

use crate::board::{Board, CellSet, Digit, Symmetry, Unit};
use crate::engine::{Engine, Outcome};
use crate::logic::{self, Difficulty, Position, Rating, Technique};
use crate::random::Random;

/// How many attempts in a row may miss the wanted ratings before generation gives up.
pub(crate) const EFFORT: u64 = 100_000;

/// What to generate.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Recipe {
    /// The same recipe always gives the same puzzles.
    pub seed: u64,
    /// The symmetry of the pattern of clues.
    pub symmetry: Symmetry,
    /// The ratings to keep, if not all.
    pub ratings: Option<RangeInclusive<Rating>>,
}

/// A puzzle with exactly one solution, from which no symmetric group of clues can be removed.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Generated {
    /// The puzzle.
    pub puzzle: Board,
    /// Its solution.
    pub solution: Board,
    /// How hard it is, if the recipe asked for ratings.
    pub difficulty: Option<Difficulty>,
}

/// The puzzles of a recipe. They end only if its ratings cannot be had, or if 100,000 attempts in
/// a row miss them.
///
/// ```
/// use ninefold::{Band, Recipe, Symmetry};
///
/// let mut recipe = Recipe::default();
/// recipe.seed = 7;
/// recipe.symmetry = Symmetry::Rotate180;
/// recipe.ratings = Some(Band::Medium.ratings());
///
/// let made = ninefold::generate(&recipe).next().unwrap();
/// assert_eq!(ninefold::solve(&made.puzzle), Some(made.solution));
/// assert_eq!(made.difficulty.unwrap().rating.band(), Band::Medium);
/// ```
pub fn generate(recipe: &Recipe) -> impl Iterator<Item = Generated> + use<> {
    let (recipe, mut misses) = (recipe.clone(), Misses::default());
    let batches = batches().take(if recipe.is_possible() { usize::MAX } else { 0 });
    let attempts = batches.flat_map(move |batch| recipe.attempt(Engine::fastest(), batch));
    attempts
        .take_while(move |attempt| misses.bear(attempt.is_some()))
        .flatten()
}

/// The attempts in groups, small at first for a quick answer, then large enough to fill the lanes.
pub(crate) fn batches() -> impl Iterator<Item = Range<u64>> {
    std::iter::successors(Some(0..16), |last: &Range<u64>| {
        Some(last.end..last.end + last.end.min(2048))
    })
}

/// The attempts that have missed since the last that hit.
#[derive(Default)]
pub(crate) struct Misses(u64);

impl Misses {
    /// Counts an attempt. False once it is time to give up.
    pub fn bear(&mut self, hit: bool) -> bool {
        self.0 = if hit { 0 } else { self.0 + 1 };
        self.0 < EFFORT
    }
}

impl Recipe {
    /// Whether a minimal puzzle could have one of the wanted ratings.
    pub(crate) fn is_possible(&self) -> bool {
        let mut possible = (0..=u8::MAX)
            .map(Rating::from_tenths)
            .filter(|&rating| Technique::any_rates(rating));
        self.ratings
            .as_ref()
            .is_none_or(|wanted| possible.any(|rating| wanted.contains(&rating)))
    }

    /// Makes these attempts side by side. Each gives its puzzle, unless that misses the ratings.
    pub(crate) fn attempt(&self, engine: Engine, attempts: Range<u64>) -> Vec<Option<Generated>> {
        let mut randoms: Vec<Random> = attempts
            .map(|attempt| Random::new(self.seed, attempt))
            .collect();
        let solutions = grids(engine, &mut randoms);
        let orbits: Vec<CellSet> = self.symmetry.orbits().collect();
        let orders: Vec<Vec<u8>> = randoms
            .iter_mut()
            .map(|random| random.shuffled((0..orbits.len() as u8).collect()))
            .collect();

        // A clue that cannot go now cannot go later, when there are fewer, so one pass is enough.
        let mut puzzles = solutions.clone();
        for turn in 0..orbits.len() {
            let thin = |(puzzle, order): (&Board, &Vec<u8>)| {
                puzzle.without(orbits[usize::from(order[turn])])
            };
            let thinner: Vec<Board> = puzzles.iter().zip(&orders).map(thin).collect();
            for ((puzzle, thinner), outcome) in puzzles
                .iter_mut()
                .zip(&thinner)
                .zip(engine.classify(&thinner))
            {
                if matches!(outcome, Outcome::Unique(_)) {
                    *puzzle = *thinner;
                }
            }
        }
        puzzles
            .into_iter()
            .zip(solutions)
            .map(|(puzzle, solution)| self.judge(puzzle, solution))
            .collect()
    }

    fn judge(&self, puzzle: Board, solution: Board) -> Option<Generated> {
        let difficulty = match &self.ratings {
            Some(wanted) => Some(
                logic::rate(&Position::new(&puzzle, None), *wanted.end(), None)
                    .map(|ratings| ratings.difficulty)
                    .filter(|d| d.rating >= *wanted.start())?,
            ),
            None => None,
        };
        Some(Generated {
            puzzle,
            solution,
            difficulty,
        })
    }
}

/// A full grid for each: the diagonal boxes at random, which can always be completed, and the smallest
/// completion, relabelled so that small digits are no likelier in one place than in another.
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
