//! How attempts are made and grouped, and when they are given up.

use std::collections::HashSet;
use std::hash::{BuildHasher, RandomState};
use std::ops::Range;

use super::few_clues::{MOST_CLUES, OnStep};
use super::recipe::Attempt;
use super::{GenerateError, Generated, Recipe};
use crate::grid::Symmetry;
use crate::solve::Engine;

/// The puzzles of a recipe. The iterator ends only after an error: the ratings or the number of clues are
/// impossible, or many attempts in a row have missed them.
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
    let (recipe, mut tally, refusal) = (recipe.clone(), Tally::new(recipe), recipe.check().err());
    let batches = recipe.batches().take_while(move |_| refusal.is_none());
    let attempts =
        batches.flat_map(move |batch| recipe.attempt(Engine::fastest(), batch, &|_, _| true));
    let made =
        attempts.map_while(move |attempt| (!tally.has_given_up()).then(|| tally.take(attempt)));
    let standard = |made: Attempt| {
        let made = made?;
        Some(Ok(Generated {
            puzzle: *made.puzzle.board()?,
            solution: *made.solution.board()?,
            difficulty: made.difficulty,
        }))
    };
    let error = refusal.unwrap_or(GenerateError::TooRare);
    made.filter_map(standard).chain([Err(error)])
}

type Batch = Range<u64>;

#[derive(PartialEq)]
enum Method {
    Standard,
    General,
    FewClues,
    Pattern,
}

impl Recipe {
    fn method(&self) -> Method {
        let has_few = matches!(&self.clues, Some(wanted) if *wanted.end() <= MOST_CLUES);
        match self.is_standard() {
            _ if self.pattern.is_some() => Method::Pattern,
            true if has_few && self.symmetry == Symmetry::None => Method::FewClues,
            true => Method::Standard,
            false => Method::General,
        }
    }

    /// Whether every attempt gives a new puzzle.
    pub(crate) fn always_hits(&self) -> bool {
        self.method() == Method::Standard && self.ratings.is_none() && self.clues.is_none()
    }

    /// The attempts, in the groups that a thread takes: small at first for a quick answer, then large enough to
    /// fill the engine's lanes or to repay the taking.
    pub(crate) fn batches(&self) -> impl Iterator<Item = Batch> + use<> {
        let (first, most) = match self.method() {
            Method::Standard => (16, 4096),
            Method::General if self.shape.side() <= 6 => (1, 16),
            _ => (1, 1),
        };
        let next = move |last: &Batch| Some(last.end..last.end + last.end.min(most));
        std::iter::successors(Some(0..first), next)
    }

    pub(crate) fn attempt(&self, engine: Engine, batch: Batch, on_step: OnStep) -> Vec<Attempt> {
        let attempt: &dyn Fn(u64) -> Attempt = match self.method() {
            Method::Standard => return self.attempt_standard(engine, batch),
            Method::General => &|number| self.attempt_general(engine, number),
            Method::FewClues => &|number| self.attempt_walk(engine, number, on_step),
            Method::Pattern => &|number| self.attempt_pattern(engine, number),
        };
        batch.map(attempt).collect()
    }
}

/// The attempts of a run so far.
pub(crate) struct Tally {
    /// The hashes of its puzzles, unless there are too many for one ever to come twice.
    seen: Option<(RandomState, HashSet<u64>)>,
    misses: u64,
    /// How many attempts in a row may miss: some seconds' worth, or many times what 17 clues take.
    pub patience: u64,
}

impl Tally {
    pub fn new(recipe: &Recipe) -> Self {
        Self {
            seen: (recipe.method() != Method::Standard).then(Default::default),
            misses: 0,
            patience: match recipe.method() {
                Method::Standard => 100_000,
                Method::General => ((1 << 26) / recipe.shape.cells().pow(2) as u64).min(50_000),
                Method::FewClues | Method::Pattern => 100,
            },
        }
    }

    /// Counts an attempt, and returns its puzzle if that is new.
    pub fn take(&mut self, attempt: Attempt) -> Attempt {
        let new = attempt.filter(|made| match &mut self.seen {
            Some((key, seen)) => seen.insert(key.hash_one(&made.puzzle)),
            None => true,
        });
        self.misses = if new.is_some() { 0 } else { self.misses + 1 };
        new
    }

    pub fn has_given_up(&self) -> bool {
        self.misses >= self.patience
    }
}
