//! Recipes for every kind of puzzle, and the puzzles and errors that they give.

use std::ops::{Range, RangeInclusive};

use super::attempts::{EFFORT, Misses, batches};
use super::clues::can_have_clues;
use crate::grid::board::{Board, Symmetry};
use crate::grid::{Grid, Rule, Shape};
use crate::solve::Engine;
use crate::techniques::{Difficulty, Rating, Technique};

/// What to generate.
#[derive(Clone, Debug, PartialEq, Eq)]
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
    pub(crate) shape: Shape,
    /// Only rules about the whole grid.
    pub(crate) rules: Vec<Rule>,
    pub(crate) is_jigsaw: bool,
    pub(crate) is_killer: bool,
}

/// Standard puzzles with no clue to spare, from the seed 0.
impl Default for Recipe {
    fn default() -> Self {
        Self {
            seed: 0,
            symmetry: Symmetry::None,
            ratings: None,
            clues: None,
            shape: Shape::STANDARD,
            rules: Vec::new(),
            is_jigsaw: false,
            is_killer: false,
        }
    }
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

/// The puzzles of a recipe. The iterator ends only after an error: the ratings or the number of clues are
/// impossible, or 100,000 attempts in a row have missed them.
///
/// ```
/// use ninefold::{Band, Recipe, Symmetry};
///
/// let recipe = Recipe::default()
///     .with_seed(7)
///     .with_symmetry(Symmetry::Rotate180)
///     .with_ratings(Band::Medium.ratings());
///
/// let made = ninefold::generate(&recipe).next().unwrap()?;
/// assert_eq!(ninefold::solve(&made.puzzle), Some(made.solution));
/// assert_eq!(made.difficulty.unwrap().rating.band(), Band::Medium);
/// # Ok::<(), ninefold::GenerateError>(())
/// ```
pub fn generate(recipe: &Recipe) -> impl Iterator<Item = Result<Generated, GenerateError>> + use<> {
    let (recipe, mut misses, refusal) =
        (recipe.clone(), Misses::up_to(EFFORT), recipe.check().err());
    let batches = batches().take_while(move |_| refusal.is_none());
    let attempts = batches.flat_map(move |batch| recipe.attempt_standard(Engine::fastest(), batch));
    let made = attempts
        .take_while(move |attempt| misses.record(attempt.is_some()))
        .flatten();
    made.map(Ok)
        .chain([Err(refusal.unwrap_or(GenerateError::TooRare))])
}

/// Why a [`Recipe`] gives no more puzzles.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum GenerateError {
    /// No puzzle that the recipe could make has a rating in its range.
    #[error(
        "no minimal puzzle has such a rating: the scale goes 1.2, 1.5, 1.7, 2.0, 2.3, 2.5, 2.6, then by 0.2 to 4.4, then by 0.1 to 10.9, with a few gaps"
    )]
    NoSuchRating,
    /// No puzzle of this kind has so few clues, or so many.
    #[error(
        "such a puzzle needs at least {fewest} clues to have one solution, and has at most {most}"
    )]
    NoSuchClues {
        /// The fewest clues that such a puzzle can have.
        fewest: usize,
        /// The most clues that such a puzzle can have.
        most: usize,
    },
    /// No pattern with the recipe's symmetry has that number of clues.
    #[error(
        "with this symmetry the clues come in groups, which cannot make that number; try one more or fewer"
    )]
    NoSuchPattern,
    /// 100,000 attempts in a row have missed. There may be such puzzles all the same.
    #[error("gave up after {EFFORT} attempts in a row missed what was asked for")]
    TooRare,
}

impl Recipe {
    /// Sets the [`seed`](Self::seed).
    #[must_use]
    pub fn with_seed(self, seed: u64) -> Self {
        Self { seed, ..self }
    }

    /// Sets the [`symmetry`](Self::symmetry).
    #[must_use]
    pub fn with_symmetry(self, symmetry: Symmetry) -> Self {
        Self { symmetry, ..self }
    }

    /// Sets the range of [`ratings`](Self::ratings).
    #[must_use]
    pub fn with_ratings(self, ratings: RangeInclusive<Rating>) -> Self {
        Self {
            ratings: Some(ratings),
            ..self
        }
    }

    /// Sets the range of [`clues`](Self::clues).
    #[must_use]
    pub fn with_clues(self, clues: RangeInclusive<usize>) -> Self {
        Self {
            clues: Some(clues),
            ..self
        }
    }

    /// Fails if no puzzle can have the ratings or the number of clues asked for.
    pub(crate) fn check(&self) -> Result<(), GenerateError> {
        let may_rate = |rating| {
            Technique::is_possible_rating(rating)
                || self.clues.is_some() && rating == Technique::LastCell.base()
        };
        let mut ratings = (0..=u8::MAX)
            .map(Rating::from_tenths)
            .filter(|&rating| may_rate(rating));
        let fewest = self.fewest_clues();
        let has_clues = |symmetry| {
            self.clues
                .as_ref()
                .is_none_or(|wanted| can_have_clues(wanted, fewest, self.shape, symmetry))
        };
        match &self.ratings {
            _ if !has_clues(Symmetry::None) => Err(GenerateError::NoSuchClues {
                fewest,
                most: self.shape.cells() - 1,
            }),
            _ if !has_clues(self.symmetry) => Err(GenerateError::NoSuchPattern),
            Some(wanted) if !ratings.any(|rating| wanted.contains(&rating)) => {
                Err(GenerateError::NoSuchRating)
            }
            _ => Ok(()),
        }
    }

    pub(crate) fn is_standard(&self) -> bool {
        self.shape == Shape::STANDARD && self.rules.is_empty() && !self.is_jigsaw && !self.is_killer
    }

    /// Whether singles must solve the puzzle, which is the only difficulty on offer for non-standard puzzles.
    pub(crate) fn needs_only_singles(&self) -> bool {
        self.ratings.is_some() && !self.is_standard()
    }

    /// A lower bound on the clues. Plain 4×4, 6×6 and 9×9 have proven minima. Others but killers need `side - 1`,
    /// or two values that no clue has could be swapped.
    fn fewest_clues(&self) -> usize {
        match (
            self.shape.side(),
            self.rules.is_empty() && !self.is_jigsaw && !self.shape.has_several_grids(),
        ) {
            _ if self.is_killer => 0,
            (4, true) => 4,
            (6, true) => 8,
            (9, true) => Board::FEWEST_CLUES,
            (side, _) => side - 1,
        }
    }

    /// Whether every attempt gives a puzzle.
    pub(crate) fn always_hits(&self) -> bool {
        self.is_standard() && self.ratings.is_none() && self.clues.is_none()
    }

    /// How many attempts in a row may miss: some seconds' worth.
    pub(crate) fn effort(&self) -> u64 {
        match self.is_standard() {
            true => EFFORT,
            false => ((1 << 22) / self.shape.cells().pow(2) as u64).min(10_000),
        }
    }

    /// The attempts, in the groups that a thread takes.
    pub(crate) fn batches(&self) -> Box<dyn Iterator<Item = Range<u64>> + Send> {
        match self.is_standard() {
            true => Box::new(batches()),
            false => Box::new((0..).map(|attempt| attempt..attempt + 1)),
        }
    }

    /// Each attempt gives its puzzle, unless that misses the targets.
    pub(crate) fn attempt(
        &self,
        engine: Engine,
        attempts: Range<u64>,
    ) -> Vec<Option<Generated<Grid>>> {
        match self.is_standard() {
            true => self
                .attempt_standard(engine, attempts)
                .into_iter()
                .map(as_grids)
                .collect(),
            false => attempts
                .map(|attempt| as_grids(self.attempt_general(engine, attempt)))
                .collect(),
        }
    }
}

fn as_grids(made: Option<Generated<impl Into<Grid>>>) -> Option<Generated<Grid>> {
    made.map(|made| Generated {
        puzzle: made.puzzle.into(),
        solution: made.solution.into(),
        difficulty: made.difficulty,
    })
}
