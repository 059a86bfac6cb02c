//! One step after another, on either ladder.

use std::cmp::Reverse;

use super::cell_set::CellSet;
use super::deduction::{Deduction, Reason};
use super::explainer::Effort;
use super::geometry::Geometry;
use super::inference::Candidate;
use super::position::Position;
use super::rating::{NO_CEILING, Rating};
use super::technique::Technique;
use super::{ladder, loops, players};
use crate::grid::Value;

#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Ladder {
    Players,
    /// Sudoku Explainer's ladder, which alone decides ratings.
    Explainer,
}

/// The steps that the rating took together, and the position in which it found them.
pub(super) struct Round<G: Geometry> {
    pub position: Position<G>,
    pub steps: Vec<Deduction<G::Cells>>,
}

impl Ladder {
    /// The steps that a person would take, until the grid is full. If the ladder has no step in the
    /// position of one of the `rounds`, that round's nested chains are reused, to save searching for
    /// them again.
    pub(super) fn steps<G: Geometry>(
        self,
        mut position: Position<G>,
        solution: &[Value],
        effort: Option<Effort>,
        rounds: &[Round<G>],
    ) -> impl Iterator<Item = Deduction<G::Cells>> {
        let mut known: &[Deduction<G::Cells>] = &[];
        std::iter::from_fn(move || {
            let next_known = |known: &mut &[Deduction<G::Cells>]| {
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

    fn simplest<G: Geometry>(self, position: &Position<G>) -> Option<Deduction<G::Cells>> {
        if position.empty().is_empty() {
            return None;
        }
        let best = match self {
            Self::Players => players::simplest(position),
            Self::Explainer => {
                let steps = ladder::next(
                    position,
                    (Rating::default(), false),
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

    /// A key that grows with how hard a step is.
    pub(super) fn height<S>(self, step: &Deduction<S>) -> (usize, Rating) {
        match self {
            Self::Players => (players::height(step.technique), step.technique.base()),
            Self::Explainer => (0, step.rating),
        }
    }
}

/// A nested chain or else a trial, for a position in which the ladders have no step. `None` if the grid is full.
fn nested_or_trial<G: Geometry>(
    position: &Position<G>,
    solution: &[Value],
    effort: Option<Effort>,
) -> Option<Deduction<G::Cells>> {
    let cell = position
        .empty()
        .iter()
        .min_by_key(|&cell| position.marks(cell).len())?;
    let trial = Deduction::new(
        Technique::Trial,
        cell.into(),
        position.marks(cell),
        Reason::Trial,
    );
    let nested = effort.and_then(|effort| G::beyond(position, Rating::default(), effort).ok());
    nested
        .into_iter()
        .flatten()
        .next()
        .or(Some(trial.placing(cell, solution[cell.index()])))
}

/// The part of a step that other steps of its round have not already done.
pub(super) fn what_is_left<G: Geometry>(
    step: &Deduction<G::Cells>,
    position: &Position<G>,
) -> Option<Deduction<G::Cells>> {
    let is_open = |candidate: &Candidate| position.has(*candidate);
    let step = step
        .clone()
        .removing(step.eliminations.iter().copied().filter(is_open).collect());
    (step.placement.iter().any(is_open) || !step.eliminations.is_empty())
        .then(|| loops::with_all_eliminations(position, step))
}
