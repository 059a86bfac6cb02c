//! Depth-first search on an explicit stack, one node at a time, so that callers can watch it,
//! pause it and prune it.

use super::propagate::{DeadEnd, Propagated, narrow};
use super::strategy::Strategy;
use crate::grid::{Candidates, Cell, DigitSet};

/// The work that a search has done.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Stats {
    /// Positions propagated: the clues, and one for each guess.
    pub nodes: u64,
    /// Branches taken.
    pub guesses: u64,
    /// Guesses that propagation refuted.
    pub backtracks: u64,
    /// The most guesses that were in force at once.
    pub depth: u64,
}

impl Stats {
    /// Adds the work of another search.
    pub(crate) fn include(&mut self, other: Self) {
        self.nodes += other.nodes;
        self.guesses += other.guesses;
        self.backtracks += other.backtracks;
        self.depth = self.depth.max(other.depth);
    }
}

/// A position in which the search had to choose.
#[derive(Clone, Debug)]
pub(crate) struct Choice {
    pub before: Candidates,
    pub cell: Cell,
    /// The digits that the branch now being explored allows.
    pub trying: DigitSet,
    untried: DigitSet,
}

/// What the search finds at a node.
pub(crate) enum Node {
    Dead(DeadEnd),
    Open(Candidates),
    Solved(Candidates),
}

#[derive(Clone, Debug)]
pub(crate) struct Search {
    strategy: Strategy,
    /// The puzzle, until its own node has been visited.
    root: Option<Candidates>,
    path: Vec<Choice>,
    pub stats: Stats,
}

impl Search {
    pub fn new(puzzle: Candidates, strategy: Strategy) -> Self {
        Self {
            strategy,
            root: Some(puzzle),
            path: Vec::new(),
            stats: Stats::default(),
        }
    }

    /// Visits the next node, unless the search is over.
    pub fn visit(&mut self) -> Option<Node> {
        let propagated = match self.root.take() {
            Some(puzzle) => self.strategy.propagation.start(&puzzle),
            None => self.guess()?,
        };
        self.stats.nodes += 1;
        let selection = self.strategy.selection;
        Some(match propagated.map(|now| (now, selection.choose(&now))) {
            Err(dead_end) => Node::Dead(dead_end),
            Ok((now, None)) => Node::Solved(now),
            Ok((now, Some(cell))) => {
                self.path.push(Choice {
                    before: now,
                    cell,
                    trying: DigitSet::EMPTY,
                    untried: now[cell],
                });
                Node::Open(now)
            }
        })
    }

    /// Takes the next branch of the deepest choice that has one, and propagates it.
    fn guess(&mut self) -> Option<Propagated> {
        loop {
            let choice = self.path.last_mut()?;
            let domain = choice.before[choice.cell];
            let Some(digits) = self.strategy.next_branch(domain, choice.untried) else {
                self.path.pop();
                continue;
            };
            choice.trying = digits;
            choice.untried = choice.untried - digits;
            let (level, mut now) = (self.strategy.propagation, choice.before);
            let narrowed = narrow(&mut now, choice.cell, digits);
            let propagated = narrowed.and_then(|()| level.settle(now, choice.before));
            self.stats.guesses += 1;
            self.stats.backtracks += u64::from(propagated.is_err());
            self.stats.depth = self.stats.depth.max(self.path.len() as u64);
            return Some(propagated);
        }
    }

    /// The guesses that led to the last node, outermost first.
    pub fn guesses(&self) -> &[Choice] {
        let is_entered = |choice: &&Choice| !choice.trying.is_empty();
        &self.path[..self.path.iter().take_while(is_entered).count()]
    }

    /// Abandons the outermost position on the path that is `hopeless`, and all below it.
    pub fn prune(&mut self, hopeless: impl Fn(&Candidates) -> bool) {
        let has_hope = |choice: &Choice| !hopeless(&choice.before);
        let kept = self.path.partition_point(has_hope);
        self.path.truncate(kept);
    }
}
