//! A chain in words, with every link and its grounds.

use super::{Teller, gap, only_if};
use crate::grid::english::{capitalised, join, list};
use crate::techniques::prelude::*;

impl<G: Geometry> Teller<'_, G> {
    /// Describes a chain in which each link follows from the one before.
    pub fn line(&self, chain: &Links<G>) -> String {
        let told = chain[1..].iter().map(|link| {
            let why = match link.because {
                Because::Excluded(rival) => self.shared(rival, link.group),
                Because::LastIn(House::Unit(unit, _)) => {
                    format!("last place in {}", self.unit(unit))
                }
                Because::Needed(Region { cells, digits }) => {
                    let (count, digits) = (cells.len(), self.digits(digits));
                    format!("{} need {count} of {digits}", self.cells(cells))
                }
                _ => "last candidate".into(),
            };
            format!("{} ({why})", self.is(link.group, link.holds))
        });
        self.supposing(&chain[0], &join(told, ", so "))
    }

    /// Why two groups are rivals.
    pub fn shared(&self, a: Group<G::Cells>, b: Group<G::Cells>) -> String {
        let grid = self.position.grid;
        match grid.units_holding(a.cells | b.cells).next() {
            _ if a.digit != b.digit => "same cell".into(),
            Some(unit) if grid.kind(unit) == UnitKind::Row => "same row".into(),
            Some(unit) if grid.kind(unit) == UnitKind::Column => "same column".into(),
            Some(unit) if grid.box_number(unit).is_some() => "same box".into(),
            Some(unit) => format!("both in {}", self.unit(unit)),
            None => "they see each other".into(),
        }
    }

    /// Describes a branching chain. Each link names the links that it follows from, which may be in `outer`.
    pub fn branching(&self, outer: &Links<G>, chain: &Links<G>) -> String {
        let links = [outer, chain].concat();
        let told = worth_telling(&links, outer.len()).map(|at| self.with_grounds(&links[..=at]));
        self.supposing(&chain[0], &join(told, "; "))
    }

    /// Describes a nested chain, with a line for each link and under it the `inner` chains that prove it.
    pub fn nested(&self, outer: &Links<G>, chain: &Links<G>, inner: &[Deduction<G>]) -> String {
        let links = [outer, chain].concat();
        let on_new_line = |lines: &str| format!("\n{lines}").replace('\n', "\n  ");
        let told = worth_telling(&links, outer.len()).map(|at| {
            let mut text = self.with_grounds(&links[..=at]);
            if let Because::Proved(index) = links[at].because {
                let lemma = &inner[index];
                let proof = self.reasoning(lemma, &links[..at]).join(gap(lemma));
                text += &on_new_line(capitalised(&proof).trim_end_matches('.'));
            }
            on_new_line(&text)
        });
        let text = self.supposing(&chain[0], &join(told, ";"));
        text.replacen(" \n", "\n", 1)
    }

    /// Describes the last of these links, with its grounds.
    fn with_grounds(&self, links: &Links<G>) -> String {
        let link = &links[links.len() - 1];
        let grounds = grounds(self.position.grid, links);
        let lost = grounds.iter().map(|ground| {
            let Group { cells, digit } = ground.group;
            let name = match link.because {
                Because::LastIn(House::Cell(_)) => self.digit(digit),
                Because::LastIn(House::Unit(..)) => self.cells(cells),
                _ => format!("{} in {}", self.digit(digit), self.cells(cells)),
            };
            format!("not {name} {}", self.cause(ground))
        });
        let after = |lead: String| join([lead].into_iter().chain(lost.clone()), ", ");
        let why = match link.because {
            Because::LastIn(House::Cell(_)) => join(lost, ", "),
            Because::LastIn(House::Unit(unit, _)) => after(format!("in {}", self.unit(unit))),
            Because::Pattern(kind, cells, _) => after(format!("{kind} at {}", self.cells(cells))),
            Because::Proved(_) => "see below".into(),
            Because::Rule(index, _) | Because::Broken(index, _) => {
                return self.by_rule(index, links);
            }
            _ => self.cause(link),
        };
        format!("{} ({why})", self.is(link.group, link.holds))
    }

    /// Describes the last of these links, and those just before it that take other digits from its cell.
    fn by_rule(&self, demand: usize, links: &Links<G>) -> String {
        let last = &links[links.len() - 1];
        let mut runs = links.chunk_by(are_told_together);
        let together = runs.next_back().unwrap_or_default();
        let grounds = grounds(self.position.grid, &links[..=links.len() - together.len()]);
        let mut causes = Vec::new();
        for cause in grounds.iter().map(|ground| self.loss(ground, &grounds)) {
            if !causes.contains(&cause) {
                causes.push(cause);
            }
        }
        let (name, causes) = (self.demand_name(demand), list(causes));
        let fact = match last.because {
            Because::Broken(..) => return format!("{name} cannot hold (as {causes})"),
            _ if last.holds => self.is(last.group, true),
            _ => self.is_none_of(last.group.cells, together),
        };
        let link = only_if(!causes.is_empty(), ", as ");
        format!("{fact} (by {name}{link}{causes})")
    }

    /// Why a rule's cell has lost a candidate, in words that may serve for others of the `grounds` in that cell.
    fn loss(&self, ground: &Inference<G::Cells>, grounds: &[&Inference<G::Cells>]) -> String {
        let (cells, mut told) = (ground.group.cells, Vec::new());
        for &other in grounds.iter().filter(|other| other.group.cells == cells) {
            match other.because {
                Because::Excluded(rival) if rival.cells == cells => return self.is(rival, true),
                Because::Excluded(_) => {}
                _ => told.push(*other),
            }
        }
        let Because::Excluded(rival) = ground.because else {
            return self.is_none_of(cells, &told);
        };
        let (digit, seen) = (self.digit(rival.digit), self.cells(rival.cells));
        format!("{} sees the {digit} in {seen}", self.cells(cells))
    }

    fn is_none_of(&self, cells: G::Cells, links: &Links<G>) -> String {
        let digits = links.iter().map(|link| link.group.digit).collect();
        format!("{} is not {}", self.cells(cells), self.ranges(digits, "or"))
    }

    fn cause(&self, link: &Inference<G::Cells>) -> String {
        match link.because {
            Because::Excluded(rival) => format!("as {}", self.is(rival, true)),
            Because::Assumed => "as supposed".into(),
            _ => "as above".into(),
        }
    }

    fn supposing(&self, first: &Inference<G::Cells>, then: &str) -> String {
        let assumption = self.is(first.group, first.holds);
        match then {
            "" => format!("if {assumption}, then that is so at once"),
            _ => format!("if {assumption}, then {then}"),
        }
    }
}

/// Whether one rule takes two digits from one cell.
fn are_told_together<S: CellSet>(a: &Inference<S>, b: &Inference<S>) -> bool {
    let have_one_rule = matches!(a.because, Because::Rule(..)) && a.because == b.because;
    have_one_rule && a.group.cells == b.group.cells && !a.holds && !b.holds
}

/// The links after `first` that are worth stating. What a true candidate rules out is stated only where it is used.
fn worth_telling<S: CellSet>(links: &[Inference<S>], first: usize) -> impl Iterator<Item = usize> {
    (first + 1..links.len()).filter(|&at| match links[at].because {
        Because::Excluded(_) => links[at].group == links[links.len() - 1].group,
        _ => at + 1 == links.len() || !are_told_together(&links[at], &links[at + 1]),
    })
}
