//! One step after another, on either ladder.

use std::cmp::Reverse;

use super::forcing::nested::Effort;
use super::inference::Candidate;
use super::position::Position;
use super::rating::{NO_CEILING, Rating};
use super::step::{Reason, Step};
use super::technique::Technique;
use super::{ladder, loops, players};
use crate::grid::board::Board;

#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Ladder {
    Players,
    /// Sudoku Explainer's ladder, which alone decides ratings.
    Explainer,
}

/// The steps that the rating took together, and the position in which it found them.
pub(super) struct Round {
    pub position: Position,
    pub steps: Vec<Step>,
}

impl Ladder {
    /// The steps that a person would take, until the grid is full. If the ladder has no step in the
    /// position of one of the `rounds`, that round's nested chains are reused, to save searching for
    /// them again.
    pub(super) fn steps(
        self,
        mut position: Position,
        solution: &Board,
        effort: Option<Effort>,
        rounds: &[Round],
    ) -> impl Iterator<Item = Step> {
        let mut known: &[Step] = &[];
        std::iter::from_fn(move || {
            let next_known = |known: &mut &[Step]| {
                std::iter::from_fn(|| known.split_off_first())
                    .find_map(|step| what_is_left(step, &position))
            };
            let step = next_known(&mut known)
                .or_else(|| self.simplest(&position))
                .or_else(|| {
                    known = &rounds
                        .iter()
                        .find(|round| round.position == position)?
                        .steps;
                    next_known(&mut known)
                })
                .or_else(|| nested_or_trial(&position, solution, effort));
            step.inspect(|step| position.apply(step))
        })
    }

    fn simplest(self, position: &Position) -> Option<Step> {
        if position.empty().is_empty() {
            return None;
        }
        let best = match self {
            Self::Players => players::simplest(position),
            Self::Explainer => {
                let steps = ladder::next(
                    position,
                    Rating::default(),
                    Rating::default()..=NO_CEILING,
                    None,
                )
                .into_iter()
                .flatten();
                steps.min_by_key(|step| {
                    (
                        step.technique as usize,
                        step.placement.is_none(),
                        step.length(),
                        Reverse(step.eliminations.len()),
                    )
                })
            }
        };
        best.map(|step| loops::with_all_eliminations(position, step))
    }

    pub fn hardest(self, steps: &[Step]) -> Option<Technique> {
        let height = |step: &&Step| match self {
            Self::Players => (players::height(step.technique), step.technique.base()),
            Self::Explainer => (0, step.rating),
        };
        steps.iter().max_by_key(height).map(Step::technique)
    }
}

/// A nested chain or else a trial, for a position in which the ladders have no step. `None` if the grid is full.
fn nested_or_trial(position: &Position, solution: &Board, effort: Option<Effort>) -> Option<Step> {
    let cell = position
        .empty()
        .iter()
        .min_by_key(|&cell| position.marks(cell).len())?;
    let trial = Step::new(
        Technique::Trial,
        cell.into(),
        position.marks(cell),
        Reason::Trial,
    );
    let nested = ladder::beyond(position, Rating::default(), effort)
        .into_iter()
        .flatten()
        .next();
    nested.or(Some(trial.placing(cell, solution.get(cell)?)))
}

/// The part of a step that other steps of its round have not already done.
pub(super) fn what_is_left(step: &Step, position: &Position) -> Option<Step> {
    let is_open = |candidate: &Candidate| position.marks(candidate.cell).contains(candidate.digit);
    let step = step
        .clone()
        .removing(step.eliminations.iter().copied().filter(is_open).collect());
    (step.placement.iter().any(is_open) || !step.eliminations.is_empty())
        .then(|| loops::with_all_eliminations(position, step))
}
