//! Depth-first search. Where it is getting nowhere it hands over to clause learning, or else starts
//! again with a stronger network.
//!
//! Each guess splits a position in two: the cell has the value, or it has not. The second half
//! waits on a stack. So all the work since the last solution lies within one position, the
//! *anchor*, and can be thrown away without a solution being lost or met twice.

use std::iter::zip;

use super::branch::Blame;
use super::compile::Effort;
use super::{Cell, Domains, Network, compile, learning};
use crate::grid::{Puzzle, Random, Values};
use crate::solve::engine::widely;
use crate::solve::{Deadline, Decided};

/// What each cell holds.
pub(super) type Solution = Vec<Values>;

/// A narrowing of one cell.
type Guess = (Cell, Values);

/// Nodes between two looks at the clock.
const NODES_UNTIMED: u64 = 64;
/// The most restarts. Each comes after three times as many dead ends as the last.
const RESTARTS: u32 = 5;

struct Anchor {
    /// How many other positions were on the stack below the anchor.
    depth: usize,
    cells: Vec<Values>,
    guess: Guess,
}

pub(super) struct Search<'a> {
    puzzle: &'a Puzzle,
    deadline: Deadline,
    network: Network,
    domains: Domains,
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

impl<'a> Search<'a> {
    pub fn new(puzzle: &'a Puzzle, patience: u64, deadline: Deadline) -> Decided<Self> {
        let network = compile::network(puzzle, Effort::Quick, deadline)?;
        let mut domains = network.at(network.cells.clone());
        let is_open = !network.has_empty_cell() && network.propagate(&mut domains).is_ok();
        Ok(Self {
            puzzle,
            deadline,
            stack: domains.cells.clone(),
            // The first guess narrows nothing.
            guesses: Vec::from_iter(is_open.then_some((0, puzzle.values()))),
            blame: Blame::new(&network),
            network,
            domains,
            patience,
            restarts: 0,
            nodes: 0,
            randomness: None,
            known: Vec::new(),
            ready: Vec::new(),
        })
    }

    pub fn next(&mut self) -> Decided<Option<Solution>> {
        let (mut anchor, mut dead_ends) = (None::<Anchor>, 0);
        while self.ready.is_empty() {
            if let Some(anchor) = anchor.take_if(|_| dead_ends >= self.patience) {
                self.hand_over(anchor)?;
                dead_ends = 0;
                continue;
            }
            let Some(guess) = self.guesses.pop() else {
                return Ok(None);
            };
            let depth = self.guesses.len();
            let start = depth * self.domains.cells.len();
            self.domains.restore(&self.stack[start..]);
            self.stack.truncate(start);
            if anchor.as_ref().is_none_or(|anchor| depth <= anchor.depth) {
                anchor = Some(Anchor {
                    depth,
                    cells: self.domains.cells.clone(),
                    guess,
                });
            }
            if !self.descend(guess)? {
                dead_ends += 1;
                continue;
            }
            let solution = &self.domains.cells;
            let Some(index) = self.known.iter().position(|known| known == solution) else {
                return Ok(Some(solution.clone()));
            };
            self.known.swap_remove(index);
            (anchor, dead_ends) = (None, 0);
        }
        Ok(self.ready.pop())
    }

    /// Guesses on, until it comes to a solution (true) or a dead end.
    fn descend(&mut self, (mut cell, mut values): Guess) -> Decided<bool> {
        let (network, domains) = (&self.network, &mut self.domains);
        loop {
            self.nodes += 1;
            if self.nodes.is_multiple_of(NODES_UNTIMED) {
                self.deadline.check_at_step(self.nodes)?;
            } else if !network.is_clausal {
                // One node can take long where there are many automata.
                self.deadline.check()?;
            }
            if domains.keep(cell, values).is_err() || network.propagate(domains).is_err() {
                let before = &self.stack[self.stack.len().saturating_sub(domains.cells.len())..];
                let scope = network.propagators[domains.turn].scope();
                self.blame.add(cell, scope, before, &domains.cells);
                return Ok(false);
            }
            let cells = &domains.cells;
            let Some(next) = widely(
                #[inline(always)]
                || self.blame.choose(cells),
            ) else {
                return Ok(true);
            };
            let open = domains.get(next);
            let pick = |random: &mut Random| open.iter().nth(random.below(open.len()));
            let picked = self.randomness.as_mut().and_then(pick);
            cell = next;
            values = match self.known.iter().find(|known| lies_in(known, cells)) {
                Some(guide) => guide[usize::from(cell)],
                None => Values::of(picked.unwrap_or(open.least())),
            };
            self.stack.extend_from_slice(cells);
            self.guesses.push((cell, open - values));
        }
    }

    /// Throws away the work within the anchor, and redoes it with clause learning or a better network.
    fn hand_over(&mut self, anchor: Anchor) -> Decided<()> {
        self.guesses.truncate(anchor.depth);
        self.stack.truncate(anchor.depth * anchor.cells.len());
        if self.network.is_clausal {
            self.domains.restore(&anchor.cells);
        } else {
            self.restart()?;
            self.domains = self.network.at(anchor.cells);
        }
        let (cell, values) = anchor.guess;
        let is_open = self.domains.keep(cell, values).is_ok()
            && self.network.propagate_fully(&mut self.domains).is_ok();
        if is_open && (!self.network.is_clausal || self.learn()?) {
            self.stack.extend_from_slice(&self.domains.cells);
            self.guesses.push(anchor.guess);
        }
        Ok(())
    }

    /// The first restart adds every implied constraint; later ones drop those that have not paid. A restart also
    /// lets the blame so far guide the first guesses, which matter most.
    fn restart(&mut self) -> Decided<()> {
        match self.restarts {
            0 => self.network = compile::network(self.puzzle, Effort::Full, self.deadline)?,
            _ => self.network.prune(&self.domains.usage),
        }
        self.restarts += 1;
        self.patience = match self.restarts {
            ..RESTARTS => self.patience.saturating_mul(3),
            _ => u64::MAX,
        };
        Ok(())
    }

    /// Looks for two new solutions by clause learning. Returns true if it finds both: there may then be more, so
    /// the position must be searched again, with those two as guides.
    fn learn(&mut self) -> Decided<bool> {
        let cells = &self.domains.cells;
        let known = Vec::from_iter(self.known.extract_if(.., |known| lies_in(known, cells)));
        self.ready = learning::two_solutions(&self.network, cells, &known, self.deadline)?;
        if self.ready.len() == 2 {
            self.known.extend(known.iter().chain(&self.ready).cloned());
        }
        Ok(self.ready.len() == 2)
    }
}

fn lies_in(solution: &[Values], cells: &[Values]) -> bool {
    zip(solution, cells).all(|(value, &values)| value.intersects(values))
}
