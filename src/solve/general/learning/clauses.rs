//! Clauses, each of which is looked at only when one of its first two literals becomes false.

use std::cmp::Reverse;

use super::trail::{ClauseId, Literal, Reason, Trail};

/// The words before a clause's literals: its length, and its glue.
const HEAD: usize = 2;

/// How many levels a clause's literals had when it was learnt; the fewer, the more useful the clause. 0 marks a
/// clause that must not be forgotten.
pub(super) type Glue = u32;

#[derive(Clone, Copy)]
struct Watch {
    clause: ClauseId,
    /// Another of its literals. While that is true, the clause need not be fetched.
    blocker: Literal,
}

pub(super) struct Clauses {
    store: Vec<Literal>,
    /// By literal.
    watches: Vec<Vec<Watch>>,
}

impl Clauses {
    pub fn new(candidates: usize) -> Self {
        Self {
            store: Vec::new(),
            watches: vec![Vec::new(); 2 * candidates],
        }
    }

    /// Adds a clause, which must have at least two literals.
    pub fn add(&mut self, literals: &[Literal], glue: Glue) -> ClauseId {
        let clause = self.store.len() as ClauseId;
        let head: [_; HEAD] = [Literal(literals.len() as u32), Literal(glue)];
        self.store.extend(head);
        self.store.extend(literals);
        for (own, blocker) in [(literals[0], literals[1]), (literals[1], literals[0])] {
            self.watches[own.index()].push(Watch { clause, blocker });
        }
        clause
    }

    pub fn literals(&self, clause: ClauseId) -> &[Literal] {
        literals_at(&self.store, clause as usize)
    }

    /// The false literals that made `own`'s candidate what it is.
    pub fn causes<'a>(&'a self, own: Literal, reason: &'a Reason) -> impl Iterator<Item = Literal> {
        let literals = match reason {
            Reason::None => &[],
            Reason::Rival(rival) => std::slice::from_ref(rival),
            Reason::Clause(clause) => self.literals(*clause),
        };
        let is_other = move |cause: &Literal| cause.candidate() != own.candidate();
        literals.iter().copied().filter(is_other)
    }

    /// Asserts what follows now that `lost` is false, or gives a clause that has become false.
    pub fn follow(&mut self, lost: Literal, trail: &mut Trail) -> Result<(), ClauseId> {
        if self.watches[lost.index()].is_empty() {
            return Ok(());
        }
        let (mut watches, mut outcome) = (std::mem::take(&mut self.watches[lost.index()]), Ok(()));
        watches.retain_mut(|watch| {
            if trail.is_true(watch.blocker) || outcome.is_err() {
                return true;
            }
            let start = watch.clause as usize;
            let length = self.store[start].index();
            let [first, second, rest @ ..] = &mut self.store[start + HEAD..][..length] else {
                return true;
            };
            let other = Literal(first.0 ^ second.0 ^ lost.0);
            watch.blocker = other;
            if trail.is_true(other) {
                return true;
            }
            if let Some(next) = rest.iter_mut().find(|next| !trail.is_true(!**next)) {
                self.watches[next.index()].push(*watch);
                (*first, *second, *next) = (other, *next, lost);
                return false;
            }
            if trail.is_true(!other) {
                outcome = Err(watch.clause);
            } else {
                trail.assert(other, Reason::Clause(watch.clause));
            }
            true
        });
        self.watches[lost.index()] = watches;
        outcome
    }

    /// Forgets the worse half of the learned clauses. No guess may be in force.
    pub fn halve(&mut self, trail: &Trail) {
        let store = std::mem::take(&mut self.store);
        let starts = std::iter::successors(Some(0), |&start| {
            Some(start + HEAD + store[start].index()).filter(|&next| next < store.len())
        });
        let mut clauses = Vec::from_iter(starts.map(|start| (store[start + 1].0, Reverse(start))));
        clauses.sort_unstable();
        let essential = clauses.partition_point(|&(glue, _)| glue <= 2);
        clauses.truncate(essential.midpoint(clauses.len()));
        self.watches.iter_mut().for_each(Vec::clear);
        let mut open = Vec::new();
        for (glue, Reverse(start)) in clauses {
            let literals = literals_at(&store, start);
            if !literals.iter().any(|&literal| trail.is_true(literal)) {
                open.clear();
                open.extend(literals.iter().filter(|&&literal| trail.is_open(literal)));
                self.add(&open, glue);
            }
        }
    }
}

fn literals_at(store: &[Literal], start: usize) -> &[Literal] {
    &store[start + HEAD..][..store[start].index()]
}
