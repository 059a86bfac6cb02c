//! Depth-first search, which hands over to clause learning where it is getting nowhere.
//!
//! Each guess splits a position in two: the cell has the value, or it has not. The second half
//! waits on a stack. So all the work since the last solution lies within one position, the
//! *anchor*, and can be thrown away without a solution being lost or met twice.

use super::branch::Blame;
use super::cells::Cell;
use super::deadline::{Deadline, Undecided};
use super::domains::Domains;
use super::learning;
use super::network::Network;
use crate::puzzle::{Puzzle, Values};

/// What each cell holds.
pub(super) type Solution = Vec<Values>;

/// A narrowing of one cell.
type Guess = (Cell, Values);

/// Nodes between two looks at the clock.
const NODES_UNTIMED: u64 = 64;

#[derive(Clone, Debug)]
struct Anchor {
    /// How many positions were waiting beside it.
    depth: usize,
    cells: Vec<Values>,
    guess: Guess,
}

#[derive(Clone, Debug)]
pub(super) struct Search {
    network: Network,
    /// `None` if propagation alone has refuted the puzzle.
    domains: Option<Domains>,
    /// The cells of the waiting positions, one after another; and the guess to be made in each.
    stack: Vec<Values>,
    guesses: Vec<Guess>,
    blame: Blame,
    /// How many dead ends in a row it bears.
    patience: u64,
    nodes: u64,
    /// Solutions that learning has found, and the search has yet to pass.
    known: Vec<Solution>,
    /// Those of them that have yet to be given out.
    ready: Vec<Solution>,
}

impl Search {
    pub fn new(puzzle: &Puzzle, patience: u64) -> Self {
        let network = Network::new(puzzle);
        let start = network
            .start(puzzle)
            .and_then(|mut domains| network.propagate(&mut domains).map(|()| domains));
        let domains = start.ok();
        Self {
            stack: domains
                .iter()
                .flat_map(|domains| domains.cells.clone())
                .collect(),
            guesses: domains.iter().map(|_| (0, puzzle.values())).collect(),
            blame: Blame::new(puzzle.shape.cells()),
            network,
            domains,
            patience,
            nodes: 0,
            known: Vec::new(),
            ready: Vec::new(),
        }
    }

    pub fn next(&mut self, deadline: Deadline) -> Result<Option<Solution>, Undecided> {
        let Some(mut domains) = self.domains.take() else {
            return Ok(None);
        };
        let found = self.next_in(&mut domains, deadline);
        self.domains = Some(domains);
        found
    }

    fn next_in(
        &mut self,
        domains: &mut Domains,
        deadline: Deadline,
    ) -> Result<Option<Solution>, Undecided> {
        let (mut anchor, mut dead_ends) = (None::<Anchor>, 0);
        while self.ready.is_empty() {
            if dead_ends >= self.patience
                && let Some(anchor) = anchor.take()
            {
                self.hand_over(anchor, domains, deadline)?;
                dead_ends = 0;
                continue;
            }
            let Some(guess) = self.guesses.pop() else {
                return Ok(None);
            };
            let (depth, start) = (self.guesses.len(), self.stack.len() - domains.cells.len());
            domains.restore(&self.stack[start..]);
            self.stack.truncate(start);
            if anchor.as_ref().is_none_or(|anchor| depth < anchor.depth) {
                anchor = Some(Anchor {
                    depth,
                    cells: domains.cells.clone(),
                    guess,
                });
            }
            if !self.descend(guess, domains, deadline)? {
                dead_ends += 1;
            } else if let Some(index) = self.known.iter().position(|known| *known == domains.cells)
            {
                self.known.swap_remove(index);
                (anchor, dead_ends) = (None, 0);
            } else {
                return Ok(Some(domains.cells.clone()));
            }
        }
        Ok(self.ready.pop())
    }

    /// Guesses on, until it comes to a solution (true) or a dead end.
    fn descend(
        &mut self,
        (mut cell, mut values): Guess,
        domains: &mut Domains,
        deadline: Deadline,
    ) -> Result<bool, Undecided> {
        loop {
            self.nodes += 1;
            if self.nodes.is_multiple_of(NODES_UNTIMED) {
                deadline.check()?;
            }
            if domains
                .keep(cell, values)
                .and_then(|()| self.network.propagate(domains))
                .is_err()
            {
                self.blame.add(cell);
                return Ok(false);
            }
            let Some(next) = self.blame.choose(&domains.cells) else {
                return Ok(true);
            };
            let guide = self
                .known
                .iter()
                .find(|known| lies_in(known, &domains.cells));
            (cell, values) = (
                next,
                guide.map_or(Values::of(domains.get(next).least()), |known| {
                    known[usize::from(next)]
                }),
            );
            self.stack.extend_from_slice(&domains.cells);
            self.guesses.push((cell, domains.get(cell) - values));
        }
    }

    /// Has learning look for two new solutions in the anchor. If there are, there may be more, and
    /// the search starts on it again, with those to guide it.
    fn hand_over(
        &mut self,
        anchor: Anchor,
        domains: &mut Domains,
        deadline: Deadline,
    ) -> Result<(), Undecided> {
        self.guesses.truncate(anchor.depth);
        self.stack.truncate(anchor.depth * anchor.cells.len());
        domains.restore(&anchor.cells);
        let (cell, values) = anchor.guess;
        if domains
            .keep(cell, values)
            .and_then(|()| self.network.propagate_fully(domains))
            .is_err()
        {
            return Ok(());
        }
        let known = Vec::from_iter(
            self.known
                .extract_if(.., |known| lies_in(known, &domains.cells)),
        );
        self.ready = learning::two_solutions(&self.network, &domains.cells, &known, deadline)?;
        if self.ready.len() == 2 {
            self.known
                .extend(known.into_iter().chain(self.ready.clone()));
            self.stack.extend_from_slice(&domains.cells);
            self.guesses.push(anchor.guess);
        }
        Ok(())
    }
}

fn lies_in(solution: &[Values], cells: &[Values]) -> bool {
    solution
        .iter()
        .zip(cells)
        .all(|(&value, &values)| value.intersects(values))
}
