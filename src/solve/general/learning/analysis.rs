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

#[derive(Default)]
pub(super) struct Analysis {
    /// By candidate.
    marks: Vec<Mark>,
    marked: Vec<usize>,
    /// The false literals to start from, and then the clause.
    pub clause: Vec<Literal>,
    causes: Vec<Literal>,
}

impl Analysis {
    /// Resolves the clause until only its first literal is from the latest level. The second is then from the
    /// next latest level, which is returned with the glue.
    pub fn learn(&mut self, trail: &Trail, clauses: &Clauses, order: &mut Order) -> (Level, Glue) {
        self.marks.resize(trail.origins.len(), Mark::None);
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
            let reason = trail.origin(next).1;
            self.causes.extend(clauses.causes(next, &reason));
        }
        let mut clause = std::mem::take(&mut self.clause);
        let level_of = |literal: Literal| trail.origin(literal).0;
        let with_level = |levels: u64, &literal: &Literal| levels | 1 << (level_of(literal) % 64);
        let (levels, first) = (clause.iter().fold(0, with_level), clause[0]);
        clause.retain(|&own| own == first || !self.is_implied(own, levels, trail, clauses));
        for candidate in self.marked.drain(..) {
            self.marks[candidate] = Mark::None;
        }
        let second = (1..clause.len()).max_by_key(|&index| level_of(clause[index]));
        let back = second.map_or(0, |second| {
            clause.swap(1, second);
            level_of(clause[1])
        });
        self.clause = clause;
        (back, levels.count_ones())
    }

    fn mark(&mut self, literal: Literal, mark: Mark) {
        self.marks[literal.candidate()] = mark;
        self.marked.push(literal.candidate());
    }

    /// Whether the clause's other literals, which are of these `levels`, make this one false.
    fn is_implied(&mut self, own: Literal, levels: u64, trail: &Trail, clauses: &Clauses) -> bool {
        let reason = trail.origin(own).1;
        reason != Reason::None
            && clauses.causes(own, &reason).all(|cause| {
                let level = trail.origin(cause).0;
                if level > 0 && self.marks[cause.candidate()] == Mark::None {
                    let has_level = levels >> (level % 64) & 1 == 1;
                    match has_level && self.is_implied(cause, levels, trail, clauses) {
                        true => self.mark(cause, Mark::Covered),
                        false => self.mark(cause, Mark::Needed),
                    }
                }
                self.marks[cause.candidate()] != Mark::Needed
            })
    }
}
