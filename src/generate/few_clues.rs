//! Standard puzzles with fewer clues than chance gives, found by walking from neighbour to neighbour.
//!
//! A neighbour has one clue taken out and one put in. Now and then one has a clue to spare, so the walk always goes on
//! from the newest of the puzzles with fewest clues.

use std::cmp::Reverse;
use std::collections::{BinaryHeap, HashSet};
use std::iter::zip;

use super::Recipe;
use super::recipe::{Attempt, rate};
use crate::analyze::spare_clues;
use crate::grid::{BitSet, Board, Cell, Digit, DigitSet, Minlex};
use crate::solve::{Engine, Outcome, Propagation};

/// With more clues than this, plain attempts succeed.
pub(super) const MOST_CLUES: usize = 19;
/// The random minimal puzzles that a walk starts from.
const STARTS: u64 = 256;
/// The puzzles whose neighbours are sought together, to fill the engine's lanes.
const ABREAST: usize = 4;
/// The clues that are tried at a time in each draft.
const PROBES: usize = 16;
/// The steps of a walk: about twice as many as lead to 17 clues.
const STEPS: usize = 300;

/// Hears how many new puzzles a step has met, and the fewest clues among them. It returns false to end the walk.
pub(crate) type OnStep<'a> = &'a dyn Fn(usize, usize) -> bool;

impl Recipe {
    pub(super) fn attempt_walk(&self, engine: Engine, attempt: u64, on_step: OnStep) -> Attempt {
        let any = Self::default().with_seed(self.random(attempt).below(usize::MAX) as u64);
        let starts = any.attempt_standard(engine, 0..STARTS).into_iter();
        let mut met = Vec::from_iter(starts.filter_map(|made| made?.puzzle.board().copied()));
        let (mut seen, mut minlex, mut waiting) =
            (HashSet::new(), Minlex::default(), BinaryHeap::new());
        let wanted = self.clues.as_ref()?;
        for step in 0..STEPS {
            while !met.is_empty() {
                met.retain(|puzzle| seen.insert(minlex.of(puzzle)));
                let counts = met.iter().map(|puzzle| puzzle.filled().len());
                on_step(met.len(), counts.min().unwrap_or(Cell::COUNT)).then_some(())?;
                let mut thinner = Vec::new();
                for (&puzzle, spare) in zip(&met, spare_clues(engine, &met)) {
                    let clues = puzzle.filled().len();
                    if wanted.contains(&clues) {
                        let solution = engine.classify([&puzzle])[0].solution()?;
                        if let Some(made) = self.judge(puzzle.into(), solution.into(), rate) {
                            return Some(made);
                        }
                    }
                    if spare.is_empty() || clues <= *wanted.start() {
                        waiting.push((Reverse(clues), step, puzzle));
                    } else {
                        thinner.extend(spare.iter().map(|cell| puzzle.with(cell, None)));
                    }
                }
                met = thinner;
            }
            let next = std::iter::from_fn(|| waiting.pop()).take(ABREAST);
            met = neighbours(engine, next.map(|(.., puzzle)| puzzle));
        }
        None
    }
}

/// A puzzle less one clue, and what is known of the clues that might make it proper again.
struct Draft {
    board: Board,
    untried: Vec<(Cell, Digit)>,
    solutions: Vec<Board>,
    /// For each cell, the digits that one of the solutions has there, and those that several have.
    once: [DigitSet; Cell::COUNT],
    twice: [DigitSet; Cell::COUNT],
}

impl Draft {
    fn new(board: Board) -> Option<Self> {
        let marks = Propagation::Naked.candidates(&board)?;
        let in_cell = |cell: Cell| marks[cell].iter().map(move |digit| (cell, digit));
        let none = [DigitSet::default(); Cell::COUNT];
        Some(Self {
            board,
            untried: marks.open_cells().flat_map(in_cell).collect(),
            solutions: Vec::new(),
            once: none,
            twice: none,
        })
    }

    fn record(&mut self, solution: Board) {
        if !self.solutions.contains(&solution) {
            self.solutions.push(solution);
            let cells = zip(&mut self.once, &mut self.twice);
            for ((once, twice), &number) in cells.zip(solution.numbers()) {
                let digit = DigitSet::from_bits(1 << (number - 1));
                (*once, *twice) = (*once | digit, *twice | *once & digit);
            }
        }
    }
}

/// The neighbours that have one solution. A clue that two known solutions share cannot give one, so the clues are tried
/// a few at a time, and each solution that this finds spares the trying of others.
fn neighbours(engine: Engine, puzzles: impl Iterator<Item = Board>) -> Vec<Board> {
    let (mut drafts, mut proper) = (Vec::new(), Vec::new());
    for puzzle in puzzles {
        let without = |cell| Draft::new(puzzle.with(cell, None));
        drafts.extend(puzzle.filled().iter().filter_map(without));
    }
    while !drafts.is_empty() {
        let (mut owners, mut tried) = (Vec::new(), Vec::new());
        for (index, draft) in drafts.iter_mut().enumerate() {
            let kept = draft.untried.len().saturating_sub(PROBES);
            for (cell, digit) in draft.untried.drain(kept..) {
                owners.push(index);
                tried.push(draft.board.with(cell, Some(digit)));
            }
        }
        for ((owner, puzzle), outcome) in zip(owners, &tried).zip(engine.classify(&tried)) {
            proper.extend(matches!(outcome, Outcome::Unique(_)).then_some(*puzzle));
            if let Some(solution) = outcome.solution() {
                drafts[owner].record(solution);
            }
        }
        drafts.retain_mut(|Draft { untried, twice, .. }| {
            untried.retain(|&(cell, digit)| !twice[cell.index()].contains(digit));
            !untried.is_empty()
        });
    }
    // Which solutions the engine met decides the order of trying, which must not show.
    proper.sort();
    proper
}
