//! Standard puzzles, made side by side in the engine.

use std::ops::{Range, RangeInclusive};

use super::clues::{floor, possible_clues};
use crate::board::{Board, Cell, CellSet, Digit, Symmetry, Unit};
use crate::engine::{Engine, Outcome};
use crate::logic::{self, Difficulty, Position, Rating, Technique};
use crate::random::Random;

/// How many attempts in a row may miss the targets before generation gives up.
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
    let (recipe, mut misses) = (recipe.clone(), Misses::up_to(EFFORT));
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
pub(crate) struct Misses {
    count: u64,
    pub most: u64,
}

impl Misses {
    pub fn up_to(most: u64) -> Self {
        Self { count: 0, most }
    }

    /// Counts an attempt. False once it is time to give up.
    pub fn bear(&mut self, hit: bool) -> bool {
        self.count = if hit { 0 } else { self.count + 1 };
        self.count < self.most
    }
}

impl Recipe {
    pub(crate) fn is_possible(&self) -> bool {
        let may_rate = |rating| {
            Technique::any_rates(rating)
                || self.clues.is_some() && rating == Technique::LastCell.base()
        };
        let mut ratings = (0..=u8::MAX)
            .map(Rating::from_tenths)
            .filter(|&rating| may_rate(rating));
        let has_clues = |wanted| {
            possible_clues(wanted, Board::FEWEST_CLUES, 9, self.symmetry)
                .next()
                .is_some()
        };
        self.clues.as_ref().is_none_or(has_clues)
            && self
                .ratings
                .as_ref()
                .is_none_or(|wanted| ratings.any(|rating| wanted.contains(&rating)))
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

        let thinning = |((&puzzle, order), random): ((&Board, Vec<u8>), &mut Random)| Thinning {
            puzzle,
            waiting: order
                .iter()
                .rev()
                .map(|&orbit| orbits[usize::from(orbit)])
                .collect(),
            spare: Cell::COUNT.saturating_sub(floor(self.clues.as_ref(), Cell::COUNT, random)),
            stride: 2 * orbits.len() / 5,
        };
        let mut thinnings =
            Vec::from_iter(solutions.iter().zip(orders).zip(&mut randoms).map(thinning));
        loop {
            let trials = thinnings
                .iter_mut()
                .filter_map(|thinning| Some((thinning.trial()?, thinning)));
            let trials = Vec::from_iter(trials);
            if trials.is_empty() {
                break;
            }
            let outcomes = engine.classify(trials.iter().map(|(trial, _)| trial));
            for ((trial, thinning), outcome) in trials.into_iter().zip(outcomes) {
                thinning.settle(matches!(outcome, Outcome::Unique(_)).then_some(trial));
            }
        }
        thinnings
            .iter()
            .zip(solutions)
            .map(|(thinning, solution)| self.judge(thinning.puzzle, solution))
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

/// A puzzle that is losing its clues. One that cannot go now cannot go later, when there are fewer, so
/// one pass is enough. And if several can go together, each could have gone in its turn.
struct Thinning {
    puzzle: Board,
    /// The groups of clues that are yet to be tried, the next last.
    waiting: Vec<CellSet>,
    /// How many more clues it may lose.
    spare: usize,
    /// How many groups are tried together.
    stride: usize,
}

impl Thinning {
    fn trial(&mut self) -> Option<Board> {
        loop {
            let groups = self.waiting.rchunks(self.stride).next()?;
            let cells = CellSet::from_iter(groups.iter().copied());
            if cells.len() <= self.spare {
                return Some(self.puzzle.without(cells));
            }
            self.settle(None);
        }
    }

    /// Takes the trial, if that has one solution.
    fn settle(&mut self, thinner: Option<Board>) {
        if thinner.is_some() || self.stride == 1 {
            let tried = self
                .waiting
                .drain(self.waiting.len().saturating_sub(self.stride)..);
            self.spare -= thinner.map_or(0, |_| CellSet::from_iter(tried).len());
        }
        self.puzzle = thinner.unwrap_or(self.puzzle);
        self.stride = self.stride.div_ceil(if self.stride > 8 { 4 } else { 2 });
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
