//! A chain in words, with every link and its grounds.

use super::Teller;
use crate::grid::english::list;
use crate::techniques::cell_set::CellSet;
use crate::techniques::geometry::{Geometry, UnitKind};
use crate::techniques::inference::{Because, Group, House, Inference, grounds};

type Links<G> = [Inference<<G as Geometry>::Cells>];

impl<G: Geometry> Teller<'_, G> {
    /// Describes a chain in which each link follows from the one before.
    pub(super) fn line(&self, chain: &Links<G>) -> String {
        let told = chain[1..].iter().map(|link| {
            let why = match link.because {
                Because::Excluded(rival) => self.shared(rival, link.group),
                Because::LastIn(House::Unit(unit, _)) => {
                    format!("last place in {}", self.unit(unit))
                }
                Because::Needed(set) => format!(
                    "{} need {} of {}",
                    self.cells(set.cells),
                    set.cells.len(),
                    self.digits(set.digits)
                ),
                _ => "last candidate".into(),
            };
            format!("{} ({why})", self.is(link.group, link.holds))
        });
        self.supposing(&chain[0], &Vec::from_iter(told).join(", so "))
    }

    /// Why two groups are rivals.
    pub(super) fn shared(&self, a: Group<G::Cells>, b: Group<G::Cells>) -> String {
        let grid = self.position.grid;
        match grid
            .units_holding(a.cells | b.cells)
            .next()
            .map(|unit| (unit, grid.kind(unit)))
        {
            _ if a.digit != b.digit => "same cell".into(),
            Some((_, UnitKind::Row)) => "same row".into(),
            Some((_, UnitKind::Column)) => "same column".into(),
            Some((unit, _)) if self.unit(unit).starts_with("box") => "same box".into(),
            Some((unit, _)) => format!("both in {}", self.unit(unit)),
            None => "they see each other".into(),
        }
    }

    /// Describes a branching chain. Each link names the links that it follows from, which may be in `outer`.
    pub(super) fn branching(&self, outer: &Links<G>, chain: &Links<G>) -> String {
        let links = [outer, chain].concat();
        let told = Vec::from_iter(
            worth_telling(&links, outer.len()).map(|links| self.with_grounds(links)),
        );
        self.supposing(&chain[0], &told.join("; "))
    }

    /// Describes a nested chain, with a line for each link and under it the `inner` chains that prove it.
    pub(super) fn nested(
        &self,
        outer: &Links<G>,
        chain: &Links<G>,
        inner: impl Fn(usize, &Links<G>) -> String,
    ) -> String {
        let links = [outer, chain].concat();
        let told = worth_telling(&links, outer.len()).map(|links| match links {
            [
                earlier @ ..,
                Inference {
                    because: Because::Proved(lemma),
                    ..
                },
            ] => {
                let proof = format!("\n{}", inner(*lemma, earlier).trim_end_matches('.'));
                self.with_grounds(links) + &indented(&proof)
            }
            _ => self.with_grounds(links),
        });
        let lines = Vec::from_iter(told.map(|link| format!("\n{link}"))).join(";");
        self.supposing(&chain[0], &indented(&lines))
            .replacen(" \n", "\n", 1)
    }

    /// Describes the last of these links, with its grounds.
    fn with_grounds(&self, links: &Links<G>) -> String {
        let link = &links[links.len() - 1];
        let lost = |name: &dyn Fn(Group<G::Cells>) -> String| {
            let grounds = grounds(self.position.grid, links).into_iter();
            Vec::from_iter(
                grounds.map(|ground| format!("not {} {}", name(ground.group), self.cause(ground))),
            )
            .join(", ")
        };
        let why = match link.because {
            Because::LastIn(House::Cell(_)) => lost(&|group| self.digit(group.digit)),
            Because::LastIn(House::Unit(unit, _)) => format!(
                "in {}, {}",
                self.unit(unit),
                lost(&|group| self.cells(group.cells))
            ),
            Because::Pattern(technique, cells, _) => format!(
                "{technique} at {}, {}",
                self.cells(cells),
                lost(&|group| format!(
                    "{} in {}",
                    self.digit(group.digit),
                    self.cells(group.cells)
                ))
            ),
            Because::Proved(_) => "see below".into(),
            Because::Rule(demand, _) | Because::Broken(demand, _) => {
                return self.by_rule(demand, links);
            }
            _ => self.cause(link),
        };
        format!(
            "{} ({})",
            self.is(link.group, link.holds),
            why.trim_end_matches([',', ' '])
        )
    }

    /// Describes the last of these links, and those just before it that take other digits from its cell.
    fn by_rule(&self, demand: usize, links: &Links<G>) -> String {
        let link = &links[links.len() - 1];
        let count = 1 + links
            .windows(2)
            .rev()
            .take_while(|pair| are_told_together(&pair[0], &pair[1]))
            .count();
        let mut causes = Vec::<String>::new();
        let grounds = grounds(self.position.grid, &links[..=links.len() - count]);
        for ground in &grounds {
            let in_same_cell = grounds
                .iter()
                .filter(|other| other.group.cells == ground.group.cells);
            let mut rivals = in_same_cell
                .clone()
                .filter_map(|other| match other.because {
                    Because::Excluded(rival) if rival.cells == other.group.cells => Some(rival),
                    _ => None,
                });
            let cause = match (rivals.next(), ground.because) {
                (Some(own), _) => self.is(own, true),
                (None, Because::Excluded(rival)) => {
                    format!(
                        "{} sees the {} in {}",
                        self.cells(ground.group.cells),
                        self.digit(rival.digit),
                        self.cells(rival.cells)
                    )
                }
                _ => {
                    let told =
                        in_same_cell.filter(|other| !matches!(other.because, Because::Excluded(_)));
                    format!(
                        "{} is not {}",
                        self.cells(ground.group.cells),
                        self.ranges(told.map(|other| other.group.digit).collect(), "or")
                    )
                }
            };
            if !causes.contains(&cause) {
                causes.push(cause);
            }
        }
        let (name, causes) = (self.demand_name(demand), list(causes));
        let digits = links[links.len() - count..]
            .iter()
            .map(|link| link.group.digit)
            .collect();
        let fact = match link.because {
            Because::Broken(..) => return format!("{name} cannot hold (as {causes})"),
            _ if link.holds => self.is(link.group, true),
            _ => format!(
                "{} is not {}",
                self.cells(link.group.cells),
                self.ranges(digits, "or")
            ),
        };
        format!(
            "{fact} (by {name}{}{causes})",
            if causes.is_empty() { "" } else { ", as " }
        )
    }

    fn cause(&self, link: &Inference<G::Cells>) -> String {
        match link.because {
            Because::Excluded(rival) => format!("as {}", self.is(rival, true)),
            Because::Assumed => "as supposed".into(),
            _ => "as above".into(),
        }
    }

    fn supposing(&self, first: &Inference<G::Cells>, then: &str) -> String {
        format!(
            "if {}, then {}",
            self.is(first.group, first.holds),
            if then.is_empty() {
                "that is so at once"
            } else {
                then
            }
        )
    }
}

fn indented(lines: &str) -> String {
    lines.replace('\n', "\n  ")
}

/// Whether one rule takes two digits from one cell.
fn are_told_together<S: CellSet>(a: &Inference<S>, b: &Inference<S>) -> bool {
    matches!(a.because, Because::Rule(..))
        && a.because == b.because
        && a.group.cells == b.group.cells
        && !a.holds
        && !b.holds
}

/// For each link after `first` that is worth stating, the links up to and including it. What a true
/// candidate rules out is stated only where it is used.
fn worth_telling<S: CellSet>(
    links: &[Inference<S>],
    first: usize,
) -> impl Iterator<Item = &[Inference<S>]> {
    let is_told = |&at: &usize| match links[at].because {
        Because::Excluded(_) => links[at].group == links[links.len() - 1].group,
        _ => !links
            .get(at + 1)
            .is_some_and(|next| are_told_together(&links[at], next)),
    };
    (first + 1..links.len())
        .filter(is_told)
        .map(|at| &links[..=at])
}
