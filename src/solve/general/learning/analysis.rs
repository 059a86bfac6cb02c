//! From a dead end to the clause that explains it.

use super::clauses::{Clauses, Glue};
use super::order::Order;
use super::trail::{Level, Literal, Reason, Trail};

#[derive(Clone, Copy, PartialEq, Eq)]
enum Mark {
    None,
    /// The literal is in the clause, or follows from literals that are.
    Covered,
    Needed,
}

pub(super) struct Analysis {
    /// By candidate.
    marks: Vec<Mark>,
    marked: Vec<usize>,
    /// The false literals to start from, and then the clause.
    pub clause: Vec<Literal>,
    causes: Vec<Literal>,
}

/// The false literals that made `literal`'s candidate what it is.
#[inline]
fn causes<'a>(
    literal: Literal,
    reason: &'a Reason,
    clauses: &'a Clauses,
) -> impl Iterator<Item = Literal> {
    let literals = match reason {
        Reason::None => &[],
        Reason::Rival(rival) => std::slice::from_ref(rival),
        Reason::Clause(clause) => clauses.literals(*clause),
    };
    literals
        .iter()
        .copied()
        .filter(move |cause| cause.candidate() != literal.candidate())
}

impl Analysis {
    pub fn new(candidates: usize) -> Self {
        Self {
            marks: vec![Mark::None; candidates],
            marked: Vec::new(),
            clause: Vec::new(),
            causes: Vec::new(),
        }
    }

    /// Resolves the clause until only its first literal is from the latest level. The second is then from the
    /// next latest level, which is returned with the glue.
    pub fn learn(&mut self, trail: &Trail, clauses: &Clauses, order: &mut Order) -> (Level, Glue) {
        std::mem::swap(&mut self.causes, &mut self.clause);
        let (mut latest, mut pending) = (trail.literals.iter().rev(), 0);
        self.clause.clear();
        self.clause.push(self.causes[0]);
        loop {
            while let Some(cause) = self.causes.pop() {
                let (level, reason) = trail.origin(cause);
                if level == 0 || self.marks[cause.candidate()] != Mark::None {
                    continue;
                }
                self.mark(cause, Mark::Covered);
                if !cause.is_positive() || level == trail.level() {
                    order.bump(cause.candidate());
                }
                match reason {
                    _ if level == trail.level() => pending += 1,
                    // One value in a cell excludes many candidates, so it makes the shorter clause.
                    Reason::Rival(rival) => self.causes.push(rival),
                    _ => self.clause.push(cause),
                }
            }
            let Some(&next) = latest.find(|literal| self.marks[literal.candidate()] != Mark::None)
            else {
                break;
            };
            pending -= 1;
            if pending == 0 {
                self.clause[0] = !next;
                break;
            }
            self.causes
                .extend(causes(next, &trail.origin(next).1, clauses));
        }
        let mut clause = std::mem::take(&mut self.clause);
        let levels = clause.iter().fold(0u64, |levels, &literal| {
            levels | 1 << (trail.origin(literal).0 % 64)
        });
        let first = clause[0];
        clause.retain(|&literal| {
            literal == first || !self.is_implied(literal, levels, trail, clauses)
        });
        self.marked
            .drain(..)
            .for_each(|candidate| self.marks[candidate] = Mark::None);
        let second = (1..clause.len()).max_by_key(|&index| trail.origin(clause[index]).0);
        let back = second.map_or(0, |second| {
            clause.swap(1, second);
            trail.origin(clause[1]).0
        });
        self.clause = clause;
        (back, levels.count_ones())
    }

    #[inline]
    fn mark(&mut self, literal: Literal, mark: Mark) {
        self.marks[literal.candidate()] = mark;
        self.marked.push(literal.candidate());
    }

    /// Whether the clause's other literals, which are of these `levels`, make this one false.
    fn is_implied(
        &mut self,
        literal: Literal,
        levels: u64,
        trail: &Trail,
        clauses: &Clauses,
    ) -> bool {
        let reason = trail.origin(literal).1;
        reason != Reason::None
            && causes(literal, &reason, clauses).all(|cause| {
                let level = trail.origin(cause).0;
                if level > 0 && self.marks[cause.candidate()] == Mark::None {
                    let is_implied = levels >> (level % 64) & 1 == 1
                        && self.is_implied(cause, levels, trail, clauses);
                    self.mark(
                        cause,
                        if is_implied {
                            Mark::Covered
                        } else {
                            Mark::Needed
                        },
                    );
                }
                self.marks[cause.candidate()] != Mark::Needed
            })
    }
}
