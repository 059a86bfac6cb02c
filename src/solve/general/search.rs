//! Depth-first search. Where it is getting nowhere it hands over to clause learning, or else starts
//! again with a stronger network.
//!
//! Each guess splits a position in two: the cell has the value, or it has not. The second half
//! waits on a stack. So all the work since the last solution lies within one position, the
//! *anchor*, and can be thrown away without a solution being lost or met twice.

use super::branch::Blame;
use super::cells::Cell;
use super::compile::{self, Effort};
use super::domains::{Domains, Usage};
use super::learning;
use super::network::Network;
use crate::grid::random::Random;
use crate::grid::{Puzzle, Values};
use crate::solve::engine::widely;
use crate::solve::{Deadline, Undecided};

/// What each cell holds.
pub(super) type Solution = Vec<Values>;

/// A narrowing of one cell.
type Guess = (Cell, Values);

/// Nodes between two looks at the clock.
const NODES_UNTIMED: u64 = 64;
/// The most restarts. Each comes after three times as many dead ends as the last.
const RESTARTS: u32 = 5;

#[derive(Clone, Debug)]
struct Anchor {
    /// How many other positions were on the stack below the anchor.
    depth: usize,
    cells: Vec<Values>,
    guess: Guess,
}

#[derive(Clone, Debug)]
pub(super) struct Search {
    puzzle: Puzzle,
    network: Network,
    /// `None` if propagation alone has refuted the puzzle.
    domains: Option<Domains>,
    /// The cells of the waiting positions, one after another; and the guess to be made in each.
    stack: Vec<Values>,
    guesses: Vec<Guess>,
    blame: Blame,
    /// How many dead ends in a row are allowed before the search hands over.
    patience: u64,
    restarts: u32,
    nodes: u64,
    /// If set, each guess takes a random value.
    pub randomness: Option<Random>,
    /// Solutions that learning has found, and the search has yet to pass.
    known: Vec<Solution>,
    /// Solutions that learning has found, and that have yet to be returned.
    ready: Vec<Solution>,
}

impl Search {
    pub fn new(puzzle: &Puzzle, patience: u64, deadline: Deadline) -> Result<Self, Undecided> {
        let network = compile::network(puzzle, Effort::Quick, deadline)?;
        let start = network
            .start()
            .and_then(|mut domains| network.propagate(&mut domains).map(|()| domains));
        let domains = start.ok();
        Ok(Self {
            stack: domains
                .iter()
                .flat_map(|domains| domains.cells.clone())
                .collect(),
            guesses: domains.iter().map(|_| (0, puzzle.values())).collect(),
            blame: Blame::new(&network),
            patience,
            network,
            domains,
            nodes: 0,
            randomness: None,
            puzzle: puzzle.clone(),
            restarts: 0,
            known: Vec::new(),
            ready: Vec::new(),
        })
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
            if anchor.as_ref().is_none_or(|anchor| depth <= anchor.depth) {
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
                deadline.check_at_step(self.nodes)?;
            } else if !self.network.is_clausal {
                // One node can take long where there are many automata.
                deadline.check()?;
            }

            if domains
                .keep(cell, values)
                .and_then(|()| self.network.propagate(domains))
                .is_err()
            {
                let before = &self.stack[self.stack.len().saturating_sub(domains.cells.len())..];
                self.blame.add(
                    cell,
                    self.network.propagators[domains.turn].scope(),
                    before,
                    &domains.cells,
                );
                return Ok(false);
            }

            let Some(next) = widely(
                #[inline(always)]
                || self.blame.choose(&domains.cells),
            ) else {
                return Ok(true);
            };
            let guide = self
                .known
                .iter()
                .find(|known| lies_in(known, &domains.cells));
            let open = domains.get(next);
            let lucky = self
                .randomness
                .as_mut()
                .and_then(|random| open.iter().nth(random.below(open.len())));
            (cell, values) = (
                next,
                guide.map_or(Values::of(lucky.unwrap_or(open.least())), |known| {
                    known[usize::from(next)]
                }),
            );
            self.stack.extend_from_slice(&domains.cells);
            self.guesses.push((cell, domains.get(cell) - values));
        }
    }

    /// Throws away the work within the anchor, and redoes it with clause learning or a better network.
    fn hand_over(
        &mut self,
        anchor: Anchor,
        domains: &mut Domains,
        deadline: Deadline,
    ) -> Result<(), Undecided> {
        self.guesses.truncate(anchor.depth);
        self.stack.truncate(anchor.depth * anchor.cells.len());
        if self.network.is_clausal {
            domains.restore(&anchor.cells);
        } else {
            self.reconsider(&domains.usage, deadline)?;
            *domains = self.network.at(anchor.cells);
        }
        let (cell, values) = anchor.guess;
        if domains
            .keep(cell, values)
            .and_then(|()| self.network.propagate_fully(domains))
            .is_err()
        {
            return Ok(());
        }
        if !self.network.is_clausal || self.learn(domains, deadline)? {
            self.stack.extend_from_slice(&domains.cells);
            self.guesses.push(anchor.guess);
        }
        Ok(())
    }

    /// The first restart adds every implied constraint; later ones drop those that have not paid. A restart also
    /// lets the blame so far guide the first guesses, which matter most.
    fn reconsider(&mut self, usage: &[Usage], deadline: Deadline) -> Result<(), Undecided> {
        match self.restarts {
            0 => self.network = compile::network(&self.puzzle, Effort::Full, deadline)?,
            _ => self.network.prune(usage),
        }
        self.restarts += 1;
        self.patience = if self.restarts < RESTARTS {
            self.patience.saturating_mul(3)
        } else {
            u64::MAX
        };
        Ok(())
    }

    /// Looks for two new solutions by clause learning. Returns true if it finds both: there may then be more, so
    /// the position must be searched again, with those two as guides.
    fn learn(&mut self, domains: &Domains, deadline: Deadline) -> Result<bool, Undecided> {
        let known = Vec::from_iter(
            self.known
                .extract_if(.., |known| lies_in(known, &domains.cells)),
        );
        self.ready = learning::two_solutions(&self.network, &domains.cells, &known, deadline)?;
        if self.ready.len() == 2 {
            self.known
                .extend(known.into_iter().chain(self.ready.clone()));
        }
        Ok(self.ready.len() == 2)
    }
}

fn lies_in(solution: &[Values], cells: &[Values]) -> bool {
    solution
        .iter()
        .zip(cells)
        .all(|(&value, &values)| value.intersects(values))
}
