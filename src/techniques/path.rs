//! One step after another, on either ladder.

use std::cmp::Reverse;

use super::{CellSet, Deduction, Effort, Finds, Geometry, NO_CEILING, Position, Rating, Reason};
use super::{Steps, Technique, ladder, loops, players};
use crate::grid::Value;

#[derive(Clone, Copy, PartialEq, Eq)]
#[cfg_attr(feature = "cli", derive(clap::ValueEnum))]
pub(crate) enum Ladder {
    Players,
    /// Sudoku Explainer's ladder, which alone decides ratings.
    Explainer,
}

/// The steps that the rating took together, and the position in which it found them.
pub(super) struct Round<G: Geometry> {
    pub position: Position<G>,
    pub steps: Steps<G>,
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
        let mut known = [].iter();
        std::iter::from_fn(move || {
            if position.empty().is_empty() {
                return None;
            }
            let left = |step| what_is_left(step, &position);
            let mut step = known.find_map(left).or_else(|| self.simplest(&position));
            if step.is_none()
                && let Some(round) = rounds.iter().find(|round| round.position == position)
            {
                known = round.steps.iter();
                step = known.find_map(left);
            }
            let nested = |effort| G::beyond(&position, Rating::ZERO, effort).ok();
            step.or_else(|| effort.and_then(nested)?.into_iter().next())
                .or_else(|| trial(&position, solution))
                .inspect(|step| position.apply(step))
        })
    }

    fn simplest<G: Geometry>(self, position: &Position<G>) -> Option<Deduction<G::Cells>> {
        let best = match self {
            Self::Players => players::simplest(position)?,
            Self::Explainer => {
                let wanted = Finds::easiest(Rating::ZERO, false);
                let steps = ladder::next(position, Rating::ZERO..=NO_CEILING, &wanted)?;
                steps.into_iter().min_by_key(|step| {
                    let kind = (step.technique as usize, step.placement.is_none());
                    (kind, step.length(), Reverse(step.eliminations.len()))
                })?
            }
        };
        Some(loops::with_all_eliminations(position, best))
    }

    /// A key that grows with how hard a step is.
    pub(super) fn height<S>(self, step: &Deduction<S>) -> (usize, Rating) {
        match self {
            Self::Players => (players::height(step.technique), step.technique.base()),
            Self::Explainer => (0, step.rating),
        }
    }
}

/// The last resort: the solution's digit in a cell with the fewest candidates.
fn trial<G: Geometry>(position: &Position<G>, solution: &[Value]) -> Option<Deduction<G::Cells>> {
    let empty = position.empty().iter();
    let cell = empty.min_by_key(|&cell| position.marks(cell).len())?;
    let marks = position.marks(cell);
    let step = Deduction::new(Technique::Trial, cell.into(), marks, Reason::Trial);
    Some(step.placing(cell, solution[cell.index()]))
}

/// The part of a step that other steps of its round have not already done.
pub(super) fn what_is_left<G: Geometry>(
    step: &Deduction<G::Cells>,
    position: &Position<G>,
) -> Option<Deduction<G::Cells>> {
    let mut step = step.clone();
    step.eliminations.retain(|&victim| position.has(victim));
    (step.placement.is_some_and(|own| position.has(own)) || !step.eliminations.is_empty())
        .then(|| loops::with_all_eliminations(position, step))
}
