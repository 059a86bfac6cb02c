//! A puzzle's solutions, one at a time.

use super::search::{Search, Solution};
use crate::grid::{Puzzle, Random, Values};
use crate::solve::{Deadline, Decided, Found, Goal, Outcome};

/// Dead ends in a row after which clause learning or a stronger network takes over. Setting up either costs about
/// as much as these dead ends.
const PATIENCE: u64 = 30;
/// Up to this many solutions are put in order by finding them all.
const FEW: usize = 32;

/// Every solution once, in an order that depends on the puzzle alone. It ends at the first error.
pub(crate) struct Solutions<'a> {
    puzzle: &'a Puzzle,
    /// `None` once the iterator has returned an error.
    search: Option<Decided<Search<'a>>>,
}

impl<'a> Solutions<'a> {
    pub fn new(puzzle: &'a Puzzle, deadline: Deadline) -> Self {
        Self::with_patience(puzzle, deadline, PATIENCE)
    }

    /// Makes the order of the solutions depend on `random` too.
    pub fn at_random(mut self, random: &mut Random) -> Self {
        if let Some(Ok(search)) = &mut self.search {
            search.randomness = Some(random.fork());
        }
        self
    }

    pub(super) fn with_patience(puzzle: &'a Puzzle, deadline: Deadline, patience: u64) -> Self {
        let search = Some(Search::new(puzzle, patience, deadline));
        Self { puzzle, search }
    }

    /// How many there are, up to `limit`.
    pub fn count_to(mut self, limit: u64) -> Decided<u64> {
        let mut count = 0;
        while count < limit && self.next_cells()?.is_some() {
            count += 1;
        }
        Ok(count)
    }

    fn next_cells(&mut self) -> Decided<Option<Solution>> {
        let next = match &mut self.search {
            Some(Ok(search)) => search.next(),
            Some(Err(undecided)) => Err(*undecided),
            None => Ok(None),
        };
        self.search.take_if(|_| next.is_err());
        next
    }
}

impl Iterator for Solutions<'_> {
    type Item = Decided<Puzzle>;

    fn next(&mut self) -> Option<Self::Item> {
        let found = self.next_cells().transpose()?;
        Some(found.map(|cells| self.puzzle.with_cells(&cells)))
    }
}

pub(in crate::solve) fn search(puzzle: &Puzzle, goal: Goal, deadline: Deadline) -> Decided<Found> {
    let Goal::Count(limit) = goal else {
        let smallest = in_order(puzzle, deadline).next().transpose()?;
        return Ok(smallest.map_or((0, Outcome::Unsolvable), |own| (1, Outcome::Unique(own))));
    };
    let mut solutions = Solutions::new(puzzle, deadline);
    let Some(first) = solutions.next().transpose()? else {
        return Ok((0, Outcome::Unsolvable));
    };
    Ok(match solutions.count_to(limit.saturating_sub(1))? {
        0 => (limit.min(1), Outcome::Unique(first)),
        more => (1 + more, Outcome::Multiple(first)),
    })
}

/// Every solution, smallest in reading order first. A position with many is split at its first
/// open cell, so no search need guess in that order, which would be slow.
pub(crate) fn in_order(
    puzzle: &Puzzle,
    deadline: Deadline,
) -> impl Iterator<Item = Decided<Puzzle>> + use<> {
    let (mut positions, mut ready) = (vec![puzzle.clone()], Vec::new());
    std::iter::from_fn(move || {
        while ready.is_empty() {
            let position = positions.pop()?;
            let first_few = |()| Solutions::new(&position, deadline).take(FEW).collect();
            let found: Decided<Vec<_>> = deadline.check().and_then(first_few);
            let mut cells = position.cells();
            match (found, cells.iter().position(|values| values.has_several())) {
                (Err(undecided), _) => {
                    positions.clear();
                    return Some(Err(undecided));
                }
                (Ok(found), Some(open)) if found.len() == FEW => {
                    for value in Vec::from_iter(cells[open].iter()).into_iter().rev() {
                        cells[open] = Values::of(value);
                        positions.push(position.with_cells(&cells));
                    }
                }
                (Ok(found), _) => ready = found,
            }
            ready.sort_by(|a, b| b.givens().cmp(a.givens()));
        }
        ready.pop().map(Ok)
    })
}
