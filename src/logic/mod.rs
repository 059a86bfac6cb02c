//! Solving as a person does: the easiest technique that gives a step, then from the top again.
//!
//! Everything here is handed a puzzle that has been proved to have one solution. The uniqueness
//! techniques are unsound on any other.

mod chains;
mod consequences;
mod exclusion;
mod forcing;
mod graph;
mod guards;
#[cfg(feature = "cli")]
pub(crate) mod hint;
mod intersections;
mod ladder;
mod position;
mod rating;
mod singles;
mod step;
mod subsets;
mod technique;
#[cfg(test)]
mod tests;
mod uniqueness;
mod wings;
pub(crate) mod words;

use std::cmp::Reverse;

use crate::board::Board;
pub(crate) use position::Position;
#[cfg(feature = "cli")]
pub(crate) use rating::HIGHEST;
pub(crate) use rating::NO_CEILING;
pub use rating::{Band, ParseRatingError, Rating};
use step::Reason;
pub use step::{Candidate, Step};
pub use technique::{Difficulty, Technique};

/// A whole solution, as a person could find it.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Explanation {
    /// The steps, in order.
    pub steps: Vec<Step>,
    /// The grid that they lead to.
    pub solution: Board,
    /// How hard the puzzle is.
    pub difficulty: Difficulty,
}

/// How hard the rest of the puzzle is, unless that is above `ceiling`.
pub(crate) fn rate(start: &Position, ceiling: Rating) -> Option<Difficulty> {
    solve_in_rounds(&mut { *start }, ceiling, |_, _| {})
}

/// Takes all of a rung's steps together, so that no step's place on the board decides whether it is
/// taken. That gives equivalent puzzles the same rating.
fn solve_in_rounds(
    position: &mut Position,
    ceiling: Rating,
    mut watch: impl FnMut(&Position, &Step),
) -> Option<Difficulty> {
    let mut hardest = Difficulty::default();
    while !position.empty().is_empty() {
        let steps = ladder::easiest(position, hardest.rating, ceiling);
        let Some(top) = steps
            .iter()
            .max_by_key(|step| (step.rating, Reverse(step.technique as usize)))
        else {
            let rating = hardest.rating.max(Technique::Trial.base());
            return (ceiling == NO_CEILING).then_some(Difficulty {
                rating,
                technique: Some(Technique::Trial),
            });
        };
        if top.rating > hardest.rating {
            hardest = Difficulty {
                rating: Some(top.rating).filter(|&rating| rating <= ceiling)?,
                technique: Some(top.technique),
            };
        }
        for step in &steps {
            watch(position, step);
            position.apply(step);
        }
    }
    Some(hardest)
}

/// The step that a person would take, unless the grid is full.
fn next_step(position: &Position, solution: &Board) -> Option<Step> {
    let cell = position
        .empty()
        .iter()
        .min_by_key(|&cell| position.marks(cell).len())?;
    let steps = ladder::easiest(position, Rating::default(), NO_CEILING).into_iter();
    let best = steps.min_by_key(|step| {
        (
            step.technique as usize,
            step.placement.is_none(),
            step.length(),
            Reverse(step.eliminations.len()),
        )
    });
    let trial = Step::new(
        Technique::Trial,
        cell.into(),
        position.marks(cell),
        Reason::Trial,
    );
    best.or(Some(trial.placing(cell, solution.get(cell)?)))
}

pub(crate) fn explain(start: &Position, solution: &Board) -> Explanation {
    let one_by_one = |mut position: Position| {
        std::iter::from_fn(move || {
            next_step(&position, solution).inspect(|step| position.apply(step))
        })
    };
    let (mut end, mut in_rounds) = (*start, Vec::new());
    let difficulty = solve_in_rounds(&mut end, NO_CEILING, |position, step| {
        in_rounds.extend(what_is_left(step, position))
    });
    let difficulty = difficulty.unwrap_or_default();
    // One step at a time makes the shorter story. But a step can spoil a uniqueness pattern, and so
    // lead to another rating or technique; then the steps that gave the rating are told instead.
    let mut steps: Vec<Step> = one_by_one(*start).collect();
    let hardest = steps.iter().map(Step::rating).max().unwrap_or_default();
    let uses = |technique| steps.iter().any(|step| step.technique == technique);
    let agrees =
        difficulty.is_lower_bound() || hardest == difficulty.rating && !uses(Technique::Trial);
    if !agrees || !difficulty.technique.is_none_or(uses) {
        steps = in_rounds.into_iter().chain(one_by_one(end)).collect();
    }
    Explanation {
        steps,
        solution: *solution,
        difficulty,
    }
}

/// The part of a step that the steps taken with it have not done already.
fn what_is_left(step: &Step, position: &Position) -> Option<Step> {
    let is_open = |candidate: &Candidate| position.marks(candidate.cell).contains(candidate.digit);
    let step = step
        .clone()
        .removing(step.eliminations.iter().copied().filter(is_open).collect());
    (step.placement.iter().any(is_open) || !step.eliminations.is_empty()).then_some(step)
}
