//! Guess, propagate, learn from each dead end, and now and then start again.

use super::analysis::Analysis;
use super::clauses::Clauses;
use super::order::Order;
use super::trail::{Level, Literal, Reason, Trail};
use crate::solve::general::lists::Lists;
use crate::solve::{Deadline, Decided};

/// Dead ends between restarts, in units of Luby's sequence.
const RESTART_UNIT: u64 = 100;
/// Dead ends between two halvings of the clauses, at first. The gap grows with the root of the dead ends so far.
const HALVING_UNIT: u64 = 2000;

pub(super) struct Solver {
    /// For each candidate, the negations of the candidates that it excludes.
    rivals: Lists<Literal>,
    clauses: Clauses,
    pub trail: Trail,
    order: Order,
    analysis: Analysis,
    is_refuted: bool,
    dead_ends: u64,
    next_halving: u64,
}

impl Solver {
    /// Each candidate has a `promise`, which orders the guesses until there are dead ends to go by.
    pub fn new(rivals: Lists<Literal>, promise: Vec<f32>) -> Self {
        let count = promise.len();
        Self {
            rivals,
            clauses: Clauses::new(count),
            trail: Trail::new(count),
            order: Order::new(promise),
            analysis: Analysis::default(),
            is_refuted: false,
            dead_ends: 0,
            next_halving: HALVING_UNIT,
        }
    }

    /// Requires one of the literals to be true.
    pub fn require(&mut self, literals: impl IntoIterator<Item = Literal>) {
        self.back_to(0);
        let may_hold = |&literal: &Literal| !self.trail.is_true(!literal);
        let clause = &mut self.analysis.clause;
        clause.clear();
        clause.extend(literals.into_iter().filter(may_hold));
        match clause[..] {
            _ if clause.iter().any(|&literal| self.trail.is_true(literal)) => {}
            [] => self.is_refuted = true,
            [only] => self.trail.assert(only, Reason::None),
            _ => drop(self.clauses.add(clause, 0)),
        }
    }

    /// Whether there is a solution, which is then on the trail.
    pub fn solve(&mut self, deadline: Deadline) -> Decided<bool> {
        let (mut restarts, mut allowance) = (0, RESTART_UNIT);
        while !self.is_refuted {
            if self.propagate().is_err() {
                self.is_refuted = self.trail.level() == 0;
                if !self.is_refuted {
                    self.learn();
                    allowance = allowance.saturating_sub(1);
                    deadline.check_at_step(self.dead_ends)?;
                }
            } else if allowance == 0 {
                restarts += 1;
                allowance = RESTART_UNIT * luby(restarts);
                self.back_to(0);
            } else if self.trail.level() == 0 && self.dead_ends >= self.next_halving {
                self.clauses.halve(&self.trail);
                self.next_halving = self.dead_ends + HALVING_UNIT + 20 * self.dead_ends.isqrt();
            } else if !self.guess() {
                return Ok(true);
            }
        }
        Ok(false)
    }

    /// Guesses that a candidate is true, which says far more than that it is false. False if none is open.
    fn guess(&mut self) -> bool {
        while let Some(candidate) = self.order.pop() {
            let literal = Literal::holds(candidate);
            if self.trail.is_open(literal) {
                self.trail.guess(literal);
                return true;
            }
        }
        false
    }

    /// Propagates the trail. At a dead end, leaves the violated clause in `analysis.clause`.
    fn propagate(&mut self) -> Result<(), ()> {
        while let Some(&literal) = self.trail.literals.get(self.trail.followed) {
            self.trail.followed += 1;
            if literal.is_positive() {
                for &denial in &self.rivals[literal.candidate()] {
                    if self.trail.is_true(denial) {
                        continue;
                    }
                    if self.trail.is_true(!denial) {
                        self.analysis.clause.splice(.., [!literal, denial]);
                        return Err(());
                    }
                    self.trail.assert(denial, Reason::Rival(!literal));
                }
            }
            if let Err(clause) = self.clauses.follow(!literal, &mut self.trail) {
                let violated = self.clauses.literals(clause);
                violated.clone_into(&mut self.analysis.clause);
                return Err(());
            }
        }
        Ok(())
    }

    fn learn(&mut self) {
        let analysis = &mut self.analysis;
        let (level, glue) = analysis.learn(&self.trail, &self.clauses, &mut self.order);
        self.back_to(level);
        let reason = match self.analysis.clause[..] {
            [_] => Reason::None,
            ref clause => Reason::Clause(self.clauses.add(clause, glue)),
        };
        self.trail.assert(self.analysis.clause[0], reason);
        self.order.age();
        self.dead_ends += 1;
    }

    fn back_to(&mut self, level: Level) {
        let reopen = |literal: Literal| self.order.insert(literal.candidate());
        self.trail.back_to(level, reopen);
    }
}

/// The sequence 1, 1, 2, 1, 1, 2, 4, 1, …
fn luby(term: u64) -> u64 {
    match 1 << (term + 1).ilog2() {
        power if power == term + 1 => power / 2,
        power => luby(term + 1 - power),
    }
}
