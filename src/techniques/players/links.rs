//! The strong and weak links of a position, between candidates and groups of them.

use std::collections::HashMap;

use crate::grid::Values;
use crate::grid::board::ones;
use crate::techniques::cell_set::CellSet;
use crate::techniques::geometry::{Geometry, Unit, count, units};
use crate::techniques::inference::{Because, Group, House, Region};
use crate::techniques::position::Position;

/// A group's number in a graph of links.
pub(super) type Node = usize;

/// Two groups of which one is true, and why.
pub(super) type StrongLink<S> = (Group<S>, Group<S>, Because<S>);

/// Which links a chain may use. From `Plain` on, each variant includes the links of the one before.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Reach {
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

#[derive(Clone)]
pub(super) struct Nodes(Vec<u64>);

impl Nodes {
    pub fn none_of(count: usize) -> Self {
        Self(vec![0; count / 64 + 1])
    }

    pub fn insert(&mut self, node: Node) {
        self.0[node / 64] |= 1 << (node % 64);
    }

    pub fn contains(&self, node: Node) -> bool {
        self.0[node / 64] >> (node % 64) & 1 == 1
    }

    pub fn iter(&self) -> impl Iterator<Item = Node> {
        ones(&self.0)
    }

    /// The nodes that are linked to any of these and not yet `seen`. Adds them to `seen`.
    pub fn spread(&self, links: &[Self], seen: &mut Self) -> Self {
        let before = seen.clone();
        for node in self.iter() {
            seen.0
                .iter_mut()
                .zip(&links[node].0)
                .for_each(|(word, more)| *word |= more);
        }
        Self(
            seen.0
                .iter()
                .zip(before.0)
                .map(|(now, before)| now & !before)
                .collect(),
        )
    }
}

pub(super) struct LinkGraph<G: Geometry> {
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
        let (mut groups, mut nodes, mut reasons) =
            (Vec::new(), HashMap::new(), Vec::<Vec<_>>::new());
        for (a, b, because) in strong_links(position, reach) {
            let [a, b] = [a, b].map(|group| {
                *nodes.entry(group).or_insert_with(|| {
                    groups.push(group);
                    groups.len() - 1
                })
            });
            reasons.resize_with(groups.len(), Vec::new);
            reasons[a].push((b, because));
            reasons[b].push((a, because));
        }
        let seen =
            Vec::from_iter(groups.iter().map(|group| {
                position.grid.common_peers(group.cells) & position.places(group.digit)
            }));
        let none = vec![Nodes::none_of(groups.len()); groups.len()];
        let (mut strong, mut weak) = (none.clone(), none);
        for (a, &own) in groups.iter().enumerate() {
            reasons[a].iter().for_each(|&(b, _)| strong[a].insert(b));
            for (b, &other) in groups[..a].iter().enumerate() {
                let are_rivals = match own.digit == other.digit {
                    true => {
                        other.cells.is_within(seen[a])
                            && (reach != Reach::OnePair
                                || position.marks_in(own.cells | other.cells).len() == 2)
                    }
                    false => {
                        reach >= Reach::Plain && own.cells == other.cells && own.single().is_some()
                    }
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
        match first.digit == second.digit {
            true => self.seen[a].intersects(self.seen[b]),
            false => {
                first.cells.is_within(self.seen[b] | second.cells)
                    || second.cells.is_within(self.seen[a])
            }
        }
    }
}

fn strong_links<G: Geometry>(position: &Position<G>, reach: Reach) -> Vec<StrongLink<G::Cells>> {
    let (mut links, mut grouped) = (Vec::new(), Vec::new());
    let link_digits = |set: Region<G::Cells>, because, links: &mut Vec<_>| {
        let groups = Vec::from_iter(set.digits.iter().map(|digit| Group {
            cells: set.cells & position.places(digit),
            digit,
        }));
        for (at, &group) in groups.iter().enumerate() {
            links.extend(groups[..at].iter().map(|&other| (other, group, because)));
        }
    };
    for cell in position
        .with_marks(2)
        .iter()
        .filter(|_| reach != Reach::OneDigit)
    {
        link_digits(
            Region {
                cells: cell.into(),
                digits: position.marks(cell),
            },
            Because::LastIn(House::Cell(cell)),
            &mut links,
        );
    }
    let houses = position
        .all_digits()
        .iter()
        .flat_map(|digit| units(position.grid.houses()).map(move |unit| (unit, digit)));
    for (unit, digit) in houses.filter(|_| reach == Reach::OneDigit || reach >= Reach::Plain) {
        let places = position.places_in(unit, digit);
        let link = |part: G::Cells| {
            (
                Group { cells: part, digit },
                Group {
                    cells: places - part,
                    digit,
                },
                Because::LastIn(House::Unit(unit, digit)),
            )
        };
        if places.len() == 2 {
            links.extend(places.first().map(|first| link(first.into())));
        } else if reach >= Reach::Groups {
            grouped.extend(halves(position.grid, unit, places).into_iter().map(link));
        }
    }
    links.append(&mut grouped);
    if let Reach::Sets(most) = reach {
        for set in almost_locked(position, most)
            .into_iter()
            .filter(|set| set.cells.len() > 1)
        {
            link_digits(set, Because::Needed(set), &mut links);
        }
    }
    links
}

/// The ways to split a unit's places into two parts, each within one crossing unit. Gives one part of each split.
fn halves<G: Geometry>(grid: G, unit: Unit, places: G::Cells) -> Vec<G::Cells> {
    let crossing = |cells: G::Cells| {
        let houses = cells.iter().flat_map(|cell| grid.houses_of(cell));
        houses
            .filter(|&other| grid.is_box(other) != grid.is_box(unit))
            .map(|other| grid.set(other))
    };
    let is_group = |cells: G::Cells| crossing(cells).any(|other| cells.is_within(other));
    let mut parts = Vec::from_iter(
        crossing(places)
            .map(|other| places & other)
            .filter(|&part| is_group(places - part))
            .map(|part| part.min(places - part)),
    );
    parts.sort();
    parts.dedup();
    parts
}

/// Every subset of the empty cells among `cells` that has at most `most` digits, with those.
pub(super) fn subsets<G: Geometry>(
    position: &Position<G>,
    cells: G::Cells,
    most: usize,
) -> Vec<Region<G::Cells>> {
    let mut sets = vec![Region {
        cells: G::Cells::EMPTY,
        digits: Values::NONE,
    }];
    for cell in (position.empty() & cells).iter() {
        for at in 0..sets.len() {
            let digits = sets[at].digits | position.marks(cell);
            if count(digits.0) <= most {
                sets.push(Region {
                    cells: sets[at].cells | cell.into(),
                    digits,
                });
            }
        }
    }
    sets
}

/// The sets of up to `most` cells of a unit that have one digit more than they need, smallest first. Past 9×9
/// there are so many that they have at most three cells.
pub(super) fn almost_locked<G: Geometry>(
    position: &Position<G>,
    most: usize,
) -> Vec<Region<G::Cells>> {
    let (grid, most) = (
        position.grid,
        if position.grid.side() > 9 {
            most.min(3)
        } else {
            most
        },
    );
    let sets =
        units(0..grid.groups().end).flat_map(|unit| subsets(position, grid.set(unit), most + 1));
    let mut sets = Vec::from_iter(sets.filter(|set| set.digits.len() == set.cells.len() + 1));
    sets.sort_by_key(|set| (set.cells.len(), set.cells));
    sets.dedup();
    sets
}
