//! A puzzle's solutions, one at a time.

use super::search::Search;
use crate::grid::{Puzzle, Values};
use crate::solve::{Deadline, Undecided};

/// Dead ends in a row after which clause learning or a stronger network takes over. Setting up either costs about
/// as much as these dead ends.
const PATIENCE: u64 = 30;
/// Up to this many solutions are put in order by finding them all.
const FEW: usize = 32;

/// Every solution once, in an order that depends on the puzzle alone. It ends at the first error.
pub(crate) struct Solutions<'a> {
    puzzle: &'a Puzzle,
    /// `None` once the iterator has returned an error.
    search: Option<Result<Search, Undecided>>,
    deadline: Deadline,
}

impl<'a> Solutions<'a> {
    pub fn new(puzzle: &'a Puzzle, deadline: Deadline) -> Self {
        Self::with_patience(puzzle, deadline, PATIENCE)
    }

    /// Makes the order of the solutions depend on `random` too.
    pub fn at_random(mut self, random: &mut crate::grid::random::Random) -> Self {
        self.search
            .iter_mut()
            .flatten()
            .for_each(|search| search.randomness = Some(random.fork()));
        self
    }

    pub(super) fn with_patience(puzzle: &'a Puzzle, deadline: Deadline, patience: u64) -> Self {
        Self {
            puzzle,
            search: Some(Search::new(puzzle, patience, deadline)),
            deadline,
        }
    }

    /// How many there are, up to `limit`.
    pub fn count_to(mut self, limit: u64) -> Result<u64, Undecided> {
        let mut count = 0;
        while count < limit && self.next_cells()?.is_some() {
            count += 1;
        }
        Ok(count)
    }

    fn next_cells(&mut self) -> Result<Option<Vec<Values>>, Undecided> {
        let next = self.search.as_mut().map_or(Ok(None), |search| {
            search.as_mut().map_err(|_| Undecided)?.next(self.deadline)
        });
        self.search.take_if(|_| next.is_err());
        next
    }
}

impl Iterator for Solutions<'_> {
    type Item = Result<Puzzle, Undecided>;

    fn next(&mut self) -> Option<Self::Item> {
        Some(
            self.next_cells()
                .transpose()?
                .map(|cells| self.puzzle.with_cells(&cells)),
        )
    }
}

/// Every solution, smallest in reading order first. A position with many is split at its first
/// open cell, so no search need guess in that order, which would be slow.
pub(crate) fn in_order(
    puzzle: &Puzzle,
    deadline: Deadline,
) -> impl Iterator<Item = Result<Puzzle, Undecided>> + use<> {
    let (mut positions, mut ready) = (vec![puzzle.clone()], Vec::new());
    std::iter::from_fn(move || {
        while ready.is_empty() {
            let position = positions.pop()?;
            let found = deadline.check().and_then(|()| {
                Solutions::new(&position, deadline)
                    .take(FEW)
                    .collect::<Result<Vec<_>, _>>()
            });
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
