//! A whole solution: in rounds, for its rating, and step by step, for its explanation.

use std::cmp::Reverse;

use super::cell_set::CellSet;
use super::deduction::Deduction;
use super::explainer::Effort;
use super::geometry::Geometry;
use super::path::{Ladder, Round, what_is_left};
use super::position::Position;
use super::rating::{NO_CEILING, Rating};
use super::technique::Technique;
use super::technique::{Difficulty, Ratings};
use super::{ladder, singles};
use crate::grid::Value;
/// Takes all of a rung's steps together, so that no step's place on the board decides whether it is
/// taken. That gives equivalent puzzles the same rating.
pub(super) fn rate<G: Geometry>(
    mut position: Position<G>,
    ceiling: Rating,
    effort: Option<Effort>,
    mut record: Option<&mut Vec<Round<G>>>,
) -> Option<Ratings> {
    let (mut hardest, mut pearl, mut diamond) = (
        Difficulty {
            is_off_scale: !G::IS_STANDARD,
            ..Difficulty::default()
        },
        None,
        None,
    );
    while !position.empty().is_empty() {
        // Skip the direct techniques: singles and the rungs up to hidden triples reach the same placements.
        let is_past_direct =
            G::IS_STANDARD && record.is_none() && hardest.rating >= Technique::HiddenTriple.base();
        let floor = if is_past_direct {
            Technique::Pointing.base()
        } else {
            Rating::default()
        };
        let steps = match ladder::next(
            &position,
            (hardest.rating, record.is_none()),
            floor..=ceiling,
            effort,
        ) {
            Ok(steps) => steps,
            Err(_) if ceiling != NO_CEILING => return None,
            Err(least) => {
                hardest = Difficulty {
                    rating: hardest.rating.max(least),
                    technique: Some(Technique::Trial),
                    ..hardest
                };
                break;
            }
        };
        let top = steps
            .iter()
            .max_by_key(|step| (step.rating, Reverse(step.technique as usize)))?;
        if top.rating > hardest.rating {
            hardest = Difficulty {
                rating: Some(top.rating).filter(|&rating| rating <= ceiling)?,
                technique: Some(top.technique),
                ..hardest
            };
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
) -> (Vec<Deduction<G::Cells>>, Difficulty) {
    let mut in_rounds = Vec::new();
    let ratings = rate(
        start.clone(),
        NO_CEILING,
        effort,
        Some(&mut in_rounds).filter(|_| G::IS_STANDARD),
    );
    let difficulty = ratings.unwrap_or_default().difficulty;
    let one_by_one = |position| ladder.steps(position, solution, effort, &in_rounds);
    // One step at a time gives the shorter explanation. But a step can spoil a uniqueness pattern, and
    // so lead to another rating or technique; then the steps that gave the rating are used instead.
    let mut steps = Vec::from_iter(one_by_one(start.clone()));
    let hardest = steps
        .iter()
        .map(|step| step.rating)
        .max()
        .unwrap_or_default();
    let uses = |technique| steps.iter().any(|step| step.technique == technique);
    let agrees =
        difficulty.is_lower_bound() || hardest == difficulty.rating && !uses(Technique::Trial);
    if G::IS_STANDARD
        && ladder == Ladder::Explainer
        && (!agrees || !difficulty.technique.is_none_or(uses))
    {
        let mut told = start.clone();
        steps = in_rounds
            .iter()
            .flat_map(|round| &round.steps)
            .filter_map(|step| what_is_left(step, &told).inspect(|step| told.apply(step)))
            .collect();
        steps.extend(one_by_one(told));
    }
    (steps, difficulty)
}
