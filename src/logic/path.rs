//! One step after another, on either ladder.

use std::cmp::Reverse;

use super::forcing::nested::Effort;
use super::position::Position;
use super::rating::{NO_CEILING, Rating};
use super::step::{Reason, Step};
use super::technique::Technique;
use super::{ladder, loops, players};
use crate::board::Board;

#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Ladder {
    Players,
    /// It alone decides ratings.
    Explainer,
}

impl Ladder {
    /// The steps that a person would take, until the grid is full.
    pub(super) fn steps(
        self,
        mut position: Position,
        solution: &Board,
        effort: Option<Effort>,
    ) -> impl Iterator<Item = Step> {
        std::iter::from_fn(move || {
            self.next_step(&position, solution, effort)
                .inspect(|step| position.apply(step))
        })
    }

    fn next_step(
        self,
        position: &Position,
        solution: &Board,
        effort: Option<Effort>,
    ) -> Option<Step> {
        let cell = position
            .empty()
            .iter()
            .min_by_key(|&cell| position.marks(cell).len())?;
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
        let trial = Step::new(
            Technique::Trial,
            cell.into(),
            position.marks(cell),
            Reason::Trial,
        );
        best.map(|step| loops::whole(position, step))
            .or_else(|| {
                ladder::beyond(position, Rating::default(), effort)
                    .ok()?
                    .into_iter()
                    .next()
            })
            .or(Some(trial.placing(cell, solution.get(cell)?)))
    }

    #[cfg(feature = "cli")]
    pub fn hardest(self, steps: &[Step]) -> Option<Technique> {
        let height = |step: &&Step| match self {
            Self::Players => (players::height(step.technique), step.technique.base()),
            Self::Explainer => (0, step.rating),
        };
        steps.iter().max_by_key(height).map(Step::technique)
    }
}
