//! Standard puzzles, made side by side in the engine.

use std::ops::{Range, RangeInclusive};

use super::attempts::{EFFORT, Misses, batches};
use super::clues::{can_have_clues, floor};
use crate::board::{Board, Cell, CellSet, Digit, Symmetry, Unit};
use crate::engine::{Engine, Outcome};
use crate::logic::{self, Difficulty, Position, Rating, Technique};
use crate::random::Random;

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
    /// How many clues to leave, if not as few as can be.
    pub clues: Option<RangeInclusive<usize>>,
}

/// A puzzle with exactly one solution. Unless its recipe asked for a number of clues, no symmetric
/// group of them can be removed.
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

/// The puzzles of a recipe. They end only if its ratings or clues cannot be had, or if 100,000 attempts in
/// a row miss them.
///
/// ```
/// use ninefold::{Band, Recipe, Symmetry};
///
/// let recipe = Recipe::default()
///     .with_seed(7)
///     .with_symmetry(Symmetry::Rotate180)
///     .with_ratings(Band::Medium.ratings());
///
/// let made = ninefold::generate(&recipe).next().unwrap();
/// assert_eq!(ninefold::solve(&made.puzzle), Some(made.solution));
/// assert_eq!(made.difficulty.unwrap().rating.band(), Band::Medium);
/// ```
pub fn generate(recipe: &Recipe) -> impl Iterator<Item = Generated> + use<> {
    try_generate(recipe).map_while(Result::ok)
}

/// Why a [`Recipe`] gives no more puzzles.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum GenerateError {
    /// No puzzle that it could make has one of its ratings.
    #[error(
        "no minimal puzzle has such a rating: the scale goes 1.2, 1.5, 1.7, 2.0, 2.3, 2.5, 2.6, then by 0.2 to 4.4, then by 0.1 to 10.9, with a few gaps"
    )]
    NoSuchRating,
    /// No puzzle with its symmetry has so many clues.
    #[error("no puzzle with this symmetry has such a number of clues")]
    NoSuchClues,
    /// 100,000 attempts in a row have missed. There may be such puzzles all the same.
    #[error("gave up after {EFFORT} attempts in a row missed what was asked for")]
    TooRare,
}

/// [`generate`](crate::generate()), but if the puzzles end, the last item says why.
///
/// ```
/// use ninefold::{GenerateError, Recipe};
///
/// let recipe = Recipe::default().with_clues(10..=16);
/// assert_eq!(ninefold::try_generate(&recipe).next(), Some(Err(GenerateError::NoSuchClues)));
/// ```
pub fn try_generate(
    recipe: &Recipe,
) -> impl Iterator<Item = Result<Generated, GenerateError>> + use<> {
    let (recipe, mut misses, refusal) =
        (recipe.clone(), Misses::up_to(EFFORT), recipe.check().err());
    let batches = batches().take_while(move |_| refusal.is_none());
    let attempts = batches.flat_map(move |batch| recipe.attempt(Engine::fastest(), batch));
    let made = attempts
        .take_while(move |attempt| misses.bear(attempt.is_some()))
        .flatten();
    made.map(Ok)
        .chain([Err(refusal.unwrap_or(GenerateError::TooRare))])
}

impl Recipe {
    /// The same, with this [`seed`](Self::seed).
    #[must_use]
    pub fn with_seed(self, seed: u64) -> Self {
        Self { seed, ..self }
    }

    /// The same, with this [`symmetry`](Self::symmetry).
    #[must_use]
    pub fn with_symmetry(self, symmetry: Symmetry) -> Self {
        Self { symmetry, ..self }
    }

    /// The same, with this [`ratings`](Self::ratings).
    #[must_use]
    pub fn with_ratings(self, ratings: RangeInclusive<Rating>) -> Self {
        Self {
            ratings: Some(ratings),
            ..self
        }
    }

    /// The same, with this [`clues`](Self::clues).
    #[must_use]
    pub fn with_clues(self, clues: RangeInclusive<usize>) -> Self {
        Self {
            clues: Some(clues),
            ..self
        }
    }

    /// Refuses what cannot be met.
    pub(crate) fn check(&self) -> Result<(), GenerateError> {
        let may_rate = |rating| {
            Technique::any_rates(rating)
                || self.clues.is_some() && rating == Technique::LastCell.base()
        };
        let mut ratings = (0..=u8::MAX)
            .map(Rating::from_tenths)
            .filter(|&rating| may_rate(rating));
        let has_clues = |wanted| can_have_clues(wanted, Board::FEWEST_CLUES, 9, self.symmetry);
        match &self.ratings {
            _ if !self.clues.as_ref().is_none_or(has_clues) => Err(GenerateError::NoSuchClues),
            Some(wanted) if !ratings.any(|rating| wanted.contains(&rating)) => {
                Err(GenerateError::NoSuchRating)
            }
            _ => Ok(()),
        }
    }

    /// Makes these attempts side by side. Each gives its puzzle, unless that misses the targets.
    pub(crate) fn attempt(&self, engine: Engine, attempts: Range<u64>) -> Vec<Option<Generated>> {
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

        // How many more clues each may lose.
        let spare =
            |random| Cell::COUNT.saturating_sub(floor(self.clues.as_ref(), Cell::COUNT, random));
        let mut spare = Vec::from_iter(randoms.iter_mut().map(spare));
        // A clue that cannot go now cannot go later, when there are fewer, so one pass is enough. And if
        // the first many can go together, as they mostly can, each could have gone in its turn.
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
            .map(|(puzzle, solution)| self.judge(puzzle, solution))
            .collect()
    }

    fn judge(&self, puzzle: Board, solution: Board) -> Option<Generated> {
        if self
            .clues
            .as_ref()
            .is_some_and(|wanted| puzzle.is_full() || !wanted.contains(&puzzle.filled().len()))
        {
            return None;
        }
        let difficulty = match &self.ratings {
            Some(wanted) => {
                let rated =
                    logic::rate(&Position::new(&puzzle, None), *wanted.end(), None)?.difficulty;
                Some((rated.rating >= *wanted.start()).then_some(rated)?)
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
