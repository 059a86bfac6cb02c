//! Solving in rounds, each with all the steps of one rung: for a rating, or to see how far easy techniques go.

use std::cmp::Reverse;

use super::prelude::*;
use super::{Ratings, singles};

/// The steps that the rating took together, and the position in which it found them.
pub struct Round<G: Geometry> {
    pub position: Position<G>,
    pub steps: Steps<G>,
}

/// Takes all of a rung's steps together, so that no step's place on the board decides whether it is
/// taken. That gives equivalent puzzles the same rating.
pub fn rate<G: Geometry>(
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
        let skips = G::IS_STANDARD && is_silent && allowed >= HiddenTriple.base();
        let floor = if skips { Pointing.base() } else { Rating::ZERO };
        let wanted = Finds::easiest(allowed, is_silent);
        let beyond = || G::beyond(&position, allowed, effort.ok_or(Trial.base())?);
        let found = position.next_round(floor..=ceiling, wanted);
        let steps = match found.map_or_else(beyond, Ok) {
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

/// The techniques of one puzzle's rules, to be tried on many sets of clues.
///
/// Clues are in reading order, with 0 for a blank. They must have a solution; and only one, unless the `ceiling` is
/// below the uniqueness techniques.
pub(crate) trait Player {
    /// How hard the clues are to solve, unless that is above `ceiling`.
    fn rate(&self, clues: &[Value], ceiling: Rating) -> Option<Difficulty>;
    /// The cells that techniques up to `ceiling` leave empty: of all, or of just the one that is `wanted`.
    fn left_open(&self, clues: &[Value], ceiling: Rating, wanted: Option<Place>) -> Vec<Place>;
}

impl<G: Geometry> Player for G {
    fn rate(&self, clues: &[Value], ceiling: Rating) -> Option<Difficulty> {
        Some(rate(Position::new(*self, clues, None), ceiling, None, None)?.difficulty)
    }

    fn left_open(&self, clues: &[Value], ceiling: Rating, wanted: Option<Place>) -> Vec<Place> {
        let (mut position, all) = (Position::new(*self, clues, None), Rating::ZERO..=ceiling);
        let is_wanted = |&cell: &Cell| wanted.is_none_or(|place| self.place(cell) == place);
        let wanted: G::Cells = position.empty().iter().filter(is_wanted).collect();
        singles::fill(&mut position, ceiling, wanted);
        while wanted.intersects(position.empty())
            && let Some(steps) = position.next_round(all.clone(), Finds::easiest(ceiling, true))
        {
            steps.iter().for_each(|step| position.apply(step));
            singles::fill(&mut position, ceiling, wanted);
        }
        let open = (wanted & position.empty()).iter();
        open.map(|cell| self.place(cell)).collect()
    }
}
