//! The strong and weak links of a position, between candidates and groups of them.

use std::collections::{BTreeSet, HashMap};

pub use fixedbitset::FixedBitSet as Nodes;

use crate::techniques::prelude::*;

/// A group's number in a graph of links.
pub type Node = usize;

/// Which links a chain may use. From `Plain` on, each variant includes the links of the one before.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Reach {
    /// Strong links in units, on one digit.
    OneDigit,
    /// Strong links in cells that all have the same two candidates.
    OnePair,
    /// Strong links in cells.
    Cells,
    Plain,
    Groups,
    /// Strong links in almost locked sets of up to this many cells.
    Sets(usize),
}

pub struct LinkGraph<G: Geometry> {
    /// Single candidates come first.
    pub groups: Vec<Group<G::Cells>>,
    /// For each group, the cells in which its digit is a rival.
    seen: Vec<G::Cells>,
    /// For each group, the groups that are true if it is false, and why; the plainest reason first.
    pub reasons: Vec<Vec<(Node, Because<G::Cells>)>>,
    pub strong: Vec<Nodes>,
    /// For each group, the groups that are false if it is true.
    pub weak: Vec<Nodes>,
}

impl<G: Geometry> LinkGraph<G> {
    pub fn new(position: &Position<G>, reach: Reach) -> Self {
        let (mut groups, mut nodes, mut reasons) = (Vec::new(), HashMap::new(), Vec::new());
        for (a, b, because) in strong_links(position, reach) {
            let [a, b] = [a, b].map(|group| {
                *nodes.entry(group).or_insert_with(|| {
                    groups.push(group);
                    reasons.push(Vec::new());
                    groups.len() - 1
                })
            });
            reasons[a].push((b, because));
            reasons[b].push((a, because));
        }
        let none = vec![Nodes::with_capacity(groups.len()); groups.len()];
        let (mut strong, mut weak, mut seen) = (none.clone(), none, Vec::new());
        for (a, &own) in groups.iter().enumerate() {
            seen.push(position.grid.common_peers(own.cells) & position.places(own.digit));
            reasons[a].iter().for_each(|&(b, _)| strong[a].insert(b));
            for (b, &other) in groups[..a].iter().enumerate() {
                let are_alike = || position.marks_in(own.cells | other.cells).len() == 2;
                let are_rivals = if own.digit == other.digit {
                    other.cells.is_within(seen[a]) && (reach != Reach::OnePair || are_alike())
                } else {
                    reach >= Reach::Plain && own.cells == other.cells && own.single().is_some()
                };
                if are_rivals {
                    weak[a].insert(b);
                    weak[b].insert(a);
                }
            }
        }
        Self {
            groups,
            seen,
            reasons,
            strong,
            weak,
        }
    }

    /// A quick filter, which is always true if the two groups have a rival in common.
    pub fn may_share_rival(&self, a: Node, b: Node) -> bool {
        let (first, second) = (self.groups[a], self.groups[b]);
        if first.digit == second.digit {
            return self.seen[a].intersects(self.seen[b]);
        }
        first.cells.is_within(self.seen[b] | second.cells) || second.cells.is_within(self.seen[a])
    }
}

fn strong_links<G: Geometry>(position: &Position<G>, reach: Reach) -> Vec<StrongLink<G::Cells>> {
    let (mut links, mut grouped) = (Vec::new(), Vec::new());
    let links_in = |set: Region<G::Cells>| {
        set.digits.iter().flat_map(move |b| {
            let lower = set.digits.iter().take_while(move |&a| a < b);
            lower.map(move |a| position.link_in(set, [a, b]))
        })
    };
    if reach != Reach::OneDigit {
        for cell in position.with_marks(2).iter() {
            links.extend(links_in(Region::new(cell.into(), position.marks(cell))));
        }
    }
    if matches!(reach, Reach::OnePair | Reach::Cells) {
        return links;
    }
    for digit in position.all_digits().iter() {
        for unit in units(position.grid.houses()) {
            let places = position.places_in(unit, digit);
            let because = Because::LastIn(House::Unit(unit, digit));
            let group = |cells| Group { cells, digit };
            let link = |part| (group(part), group(places - part), because);
            if places.len() == 2 {
                links.extend(places.first().map(|first| link(first.into())));
            } else if reach >= Reach::Groups {
                grouped.extend(halves(position.grid, unit, places).into_iter().map(link));
            }
        }
    }
    links.append(&mut grouped);
    if let Reach::Sets(most) = reach {
        let sets = position.almost_locked(most).into_iter();
        links.extend(sets.filter(|set| set.cells.len() > 1).flat_map(links_in));
    }
    links
}

/// The ways to split a unit's places into two parts, each within one crossing unit. Gives one part of each split.
fn halves<G: Geometry>(grid: G, unit: Unit, places: G::Cells) -> BTreeSet<G::Cells> {
    let crossing = |cells: G::Cells| {
        let houses = cells.iter().flat_map(|cell| grid.houses_of(cell));
        houses.filter(|&other| grid.is_box(other) != grid.is_box(unit))
    };
    let is_group = |cells| crossing(cells).any(|other| cells.is_within(grid.set(other)));
    let parts = crossing(places).map(|other| places & grid.set(other));
    let parts = parts.filter(|&part| is_group(places - part));
    parts.map(|part| part.min(places - part)).collect()
}

impl<G: Geometry> Position<G> {
    /// The strong link between two digits of an almost locked set, which may be one cell.
    pub fn link_in(&self, set: Region<G::Cells>, digits: [Value; 2]) -> StrongLink<G::Cells> {
        let [from, to] = digits.map(|digit| self.group(set.cells, digit));
        let cell = set.cells.single().map(House::Cell);
        (from, to, cell.map_or(Because::Needed(set), Because::LastIn))
    }

    /// Every subset of the empty cells among `cells` that has at most `most` digits, with those.
    pub fn subsets(&self, cells: G::Cells, most: usize) -> Vec<Region<G::Cells>> {
        let mut sets = vec![Region::new(G::Cells::NONE, Values::NONE)];
        for cell in (self.empty() & cells).iter() {
            for at in 0..sets.len() {
                let digits = sets[at].digits | self.marks(cell);
                if count(digits.0) <= most {
                    sets.push(Region::new(sets[at].cells | cell.into(), digits));
                }
            }
        }
        sets
    }

    /// The sets of up to `most` cells of a unit that have one digit more than they need, smallest first. Past 9×9
    /// there are so many that they have at most three cells.
    pub fn almost_locked(&self, most: usize) -> Vec<Region<G::Cells>> {
        let grid = self.grid;
        let most = if grid.side() > 9 { most.min(3) } else { most };
        let in_unit = |unit| self.subsets(grid.set(unit), most + 1);
        let sets = units(0..grid.groups().end).flat_map(in_unit);
        let mut sets = Vec::from_iter(sets.filter(|set| set.digits.len() == set.cells.len() + 1));
        sets.sort_by_key(|set| (set.cells.len(), set.cells));
        sets.dedup();
        sets
    }
}
