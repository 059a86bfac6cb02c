//! A whole solution: in rounds, for its rating, and step by step, for its explanation.

use std::cmp::Reverse;

use super::Technique::{HiddenTriple, Pointing, Trial};
use super::path::{Round, what_is_left};
use super::{CellSet, Deduction, Difficulty, Effort, Finds, Geometry, Ladder, NO_CEILING};
use super::{Position, Rating, Ratings, Steps, ladder, singles};
use crate::grid::Value;

/// Takes all of a rung's steps together, so that no step's place on the board decides whether it is
/// taken. That gives equivalent puzzles the same rating.
pub(super) fn rate<G: Geometry>(
    mut position: Position<G>,
    ceiling: Rating,
    effort: Option<Effort>,
    mut record: Option<&mut Vec<Round<G>>>,
) -> Option<Ratings> {
    let mut hardest = Difficulty {
        is_off_scale: !G::IS_STANDARD,
        ..Difficulty::default()
    };
    let (mut pearl, mut diamond, is_silent) = (None, None, record.is_none());
    while !position.empty().is_empty() {
        let allowed = hardest.rating;
        // Skip the direct techniques: singles and the rungs up to hidden triples reach the same placements.
        let floor = match G::IS_STANDARD && is_silent && allowed >= HiddenTriple.base() {
            true => Pointing.base(),
            false => Rating::ZERO,
        };
        let wanted = Finds::easiest(allowed, is_silent);
        let beyond = || G::beyond(&position, allowed, effort.ok_or(Trial.base())?);
        let steps = match ladder::next(&position, floor..=ceiling, &wanted).map_or_else(beyond, Ok)
        {
            Ok(steps) => steps,
            Err(_) if ceiling != NO_CEILING => return None,
            Err(least) => {
                (hardest.rating, hardest.technique) = (allowed.max(least), Some(Trial));
                break;
            }
        };
        let rank = |step: &&Deduction<_>| (step.rating, Reverse(step.technique as usize));
        let top = steps.iter().max_by_key(rank)?;
        if top.rating > ceiling {
            return None;
        } else if top.rating > allowed {
            (hardest.rating, hardest.technique) = (top.rating, Some(top.technique));
        }
        diamond.get_or_insert(hardest);
        let (open, before) = (position.empty(), record.is_some().then(|| position.clone()));
        steps.iter().for_each(|step| position.apply(step));
        match record.as_mut().zip(before) {
            Some((record, position)) => record.push(Round { position, steps }),
            // Singles lead to the same position in whatever order they are taken.
            None => singles::fill(&mut position, hardest.rating, open),
        }
        pearl = pearl.or((position.empty() != open).then_some(hardest));
    }
    Some(Ratings {
        difficulty: hardest,
        pearl: pearl.unwrap_or(hardest),
        diamond: diamond.unwrap_or(hardest),
    })
}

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
fn bear_out<S>(steps: &[Deduction<S>], difficulty: Difficulty) -> bool {
    let uses = |technique| steps.iter().any(|step| step.technique == technique);
    let hardest = steps.iter().map(|step| step.rating).max();
    let is_exact = hardest.unwrap_or_default() == difficulty.rating && !uses(Trial);
    (is_exact || difficulty.is_lower_bound()) && difficulty.technique.is_none_or(uses)
}
