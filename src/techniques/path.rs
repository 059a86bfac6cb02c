//! A whole solution one step at a time, on either ladder, which gives its explanation.

use super::prelude::*;
use super::rounds::{Round, rate};

pub(super) fn explain<G: Geometry>(
    start: &Position<G>,
    solution: &[Value],
    ladder: Ladder,
    effort: Option<Effort>,
) -> (Steps<G>, Difficulty) {
    let mut rounds = Vec::new();
    let record = G::IS_STANDARD.then_some(&mut rounds);
    let ratings = rate(start.clone(), NO_CEILING, effort, record);
    let difficulty = ratings.unwrap_or_default().difficulty;
    let one_by_one = |position| ladder.steps(position, solution, effort, &rounds);
    // One step at a time gives the shorter explanation. But a step can spoil a uniqueness pattern, and
    // so lead to another rating or technique; then the steps that gave the rating are used instead.
    let mut steps = Vec::from_iter(one_by_one(start.clone()));
    if G::IS_STANDARD && ladder == Ladder::Explainer && !bear_out(&steps, difficulty) {
        let mut position = start.clone();
        let take = |step| what_is_left(step, &position).inspect(|step| position.apply(step));
        let rated = rounds.iter().flat_map(|round| &round.steps);
        steps = rated.filter_map(take).collect();
        steps.extend(one_by_one(position));
    }
    (steps, difficulty)
}

/// Whether the steps show this difficulty: its technique, and its rating if that is exact.
fn bear_out<G: Geometry>(steps: &[Deduction<G>], difficulty: Difficulty) -> bool {
    let uses = |technique| steps.iter().any(|step| step.technique == technique);
    let hardest = steps.iter().map(|step| step.rating).max();
    let is_exact = hardest.unwrap_or_default() == difficulty.rating && !uses(Trial);
    (is_exact || difficulty.is_lower_bound()) && difficulty.technique.is_none_or(uses)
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
    ) -> impl Iterator<Item = Deduction<G>> {
        let mut known = [].iter();
        std::iter::from_fn(move || {
            if position.empty().is_empty() {
                return None;
            }
            let left = |step| what_is_left(step, &position);
            let mut step = known.find_map(left).or_else(|| position.simplest(self));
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
}

/// The last resort: the solution's digit in a cell with the fewest candidates.
fn trial<G: Geometry>(position: &Position<G>, solution: &[Value]) -> Option<Deduction<G>> {
    let empty = position.empty().iter();
    let cell = empty.min_by_key(|&cell| position.marks(cell).len())?;
    let (marks, digit) = (position.marks(cell), solution[cell.index()]);
    let step = Deduction::new(Trial, cell.into(), marks, Reason::Trial);
    Some(step.placing(Candidate { cell, digit }))
}

/// The part of a step that other steps of its round have not already done.
fn what_is_left<G: Geometry>(step: &Deduction<G>, position: &Position<G>) -> Option<Deduction<G>> {
    let mut step = step.clone();
    step.eliminations.retain(|&victim| position.has(victim));
    (step.placement.is_some_and(|own| position.has(own)) || !step.eliminations.is_empty())
        .then(|| step.with_all_eliminations(position))
}
