//! Solving as a person does: the easiest technique that gives a step, then from the top again.
//!
//! Everything here is handed a puzzle that has been proved to have one solution. The uniqueness
//! techniques are unsound on any other.

mod assumed_graph;
mod chains;
mod exclusion;
mod forcing;
mod graph;
mod guards;
pub(crate) mod highlights;
pub(crate) mod hint;
mod inference;
pub(crate) mod instances;
mod intersections;
mod ladder;
mod loops;
mod path;
mod players;
mod position;
mod proof;
mod rating;
mod singles;
mod step;
mod subsets;
mod technique;
#[cfg(all(test, feature = "cli"))]
mod tests;
mod uniqueness;
mod wings;
pub(crate) mod words;

use std::cmp::Reverse;

use crate::grid::board::Board;
pub(crate) use forcing::{nested::Effort, threads::Threads};
pub use inference::Candidate;
pub(crate) use path::Ladder;
use path::{Round, what_is_left};
pub(crate) use position::Position;
pub(crate) use rating::HIGHEST;
pub(crate) use rating::NO_CEILING;
pub use rating::{Band, ParseBandError, ParseRatingError, Rating};
pub use step::Step;
pub use technique::{Difficulty, Ratings, Technique};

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

/// How hard the rest of the puzzle is, unless that is above `ceiling`. Nested chains need an `effort`.
pub(crate) fn rate(start: &Position, ceiling: Rating, effort: Option<Effort>) -> Option<Ratings> {
    solve_in_rounds(*start, ceiling, effort, None)
}

/// Takes all of a rung's steps together, so that no step's place on the board decides whether it is
/// taken. That gives equivalent puzzles the same rating.
fn solve_in_rounds(
    mut position: Position,
    ceiling: Rating,
    effort: Option<Effort>,
    mut record: Option<&mut Vec<Round>>,
) -> Option<Ratings> {
    let (mut hardest, mut pearl, mut diamond) = (Difficulty::default(), None, None);
    while !position.empty().is_empty() {
        // Skip the direct techniques: singles and the rungs up to hidden triples reach the same placements.
        let is_past_direct = record.is_none() && hardest.rating >= Technique::HiddenTriple.base();
        let floor = if is_past_direct {
            Technique::Pointing.base()
        } else {
            Rating::default()
        };
        let steps = match ladder::next(&position, hardest.rating, floor..=ceiling, effort) {
            Ok(steps) => steps,
            Err(_) if ceiling != NO_CEILING => return None,
            Err(least) => {
                hardest = Difficulty {
                    rating: hardest.rating.max(least),
                    technique: Some(Technique::Trial),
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
            };
        }
        diamond.get_or_insert(hardest);
        let before = position;
        steps.iter().for_each(|step| position.apply(step));
        match &mut record {
            Some(record) => record.push(Round {
                position: before,
                steps,
            }),
            // Singles lead to the same position in whatever order they are taken.
            None => singles::fill(&mut position, hardest.rating),
        }
        pearl = pearl.or((position.empty() != before.empty()).then_some(hardest));
    }
    Some(Ratings {
        difficulty: hardest,
        pearl: pearl.unwrap_or(hardest),
        diamond: diamond.unwrap_or(hardest),
    })
}

pub(crate) fn explain(
    start: &Position,
    solution: &Board,
    ladder: Ladder,
    effort: Option<Effort>,
) -> Explanation {
    let mut in_rounds = Vec::new();
    let ratings = solve_in_rounds(*start, NO_CEILING, effort, Some(&mut in_rounds));
    let difficulty = ratings.unwrap_or_default().difficulty;
    let one_by_one = |position| ladder.steps(position, solution, effort, &in_rounds);
    // One step at a time gives the shorter explanation. But a step can spoil a uniqueness pattern, and
    // so lead to another rating or technique; then the steps that gave the rating are used instead.
    let mut steps: Vec<Step> = one_by_one(*start).collect();
    let hardest = steps.iter().map(Step::rating).max().unwrap_or_default();
    let uses = |technique| steps.iter().any(|step| step.technique == technique);
    let agrees =
        difficulty.is_lower_bound() || hardest == difficulty.rating && !uses(Technique::Trial);
    if ladder == Ladder::Explainer && (!agrees || !difficulty.technique.is_none_or(uses)) {
        let mut told = *start;
        steps = in_rounds
            .iter()
            .flat_map(|round| &round.steps)
            .filter_map(|step| what_is_left(step, &told).inspect(|step| told.apply(step)))
            .collect();
        steps.extend(one_by_one(told));
    }
    Explanation {
        steps,
        solution: *solution,
        difficulty,
    }
}
