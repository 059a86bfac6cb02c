//! The links of a chain, and what each follows from.

use super::{Cell, CellSet, Geometry, Technique, Unit};
use crate::grid::{Value, Values};

/// A digit in a cell.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(super) struct Candidate {
    pub cell: Cell,
    pub digit: Value,
}

/// A digit in some cells of a unit, most often just one. It is true if any of them has the digit.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(super) struct Group<S> {
    pub cells: S,
    pub digit: Value,
}

/// These digits in these cells.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) struct Region<S> {
    pub cells: S,
    pub digits: Values,
}

/// A set of candidates of which exactly one is true.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum House {
    Cell(Cell),
    Unit(Unit, Value),
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) struct Inference<S> {
    pub group: Group<S>,
    pub holds: bool,
    pub because: Because<S>,
}

/// A chain's links, each after all the links that it follows from.
pub(super) type Chain<S> = Vec<Inference<S>>;

#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Because<S> {
    Assumed,
    /// This rival is true.
    Excluded(Group<S>),
    LastIn(House),
    /// These cells of a unit have one digit more than they need, and another of their digits is false.
    Needed(Region<S>),
    /// A pattern stands in these cells, now that the region's candidates are false.
    Pattern(Technique, S, Region<S>),
    /// The step's lemma with this index proves the link.
    Proved(usize),
    /// The demand with this index, which is on these cells, requires it.
    Rule(usize, S),
    /// That demand cannot be met, so the assumption is false.
    Broken(usize, S),
}

impl<S: CellSet> From<Candidate> for Group<S> {
    fn from(Candidate { cell, digit }: Candidate) -> Self {
        let cells = cell.into();
        Self { cells, digit }
    }
}

impl<S: CellSet> Group<S> {
    pub fn single(self) -> Option<Candidate> {
        let Self { cells, digit } = self;
        cells.single().map(|cell| Candidate { cell, digit })
    }

    pub fn candidates(self) -> impl Iterator<Item = Candidate> {
        let Self { cells, digit } = self;
        cells.iter().map(move |cell| Candidate { cell, digit })
    }

    pub fn is_false(self, because: Because<S>) -> Inference<S> {
        Inference {
            group: self,
            holds: false,
            because,
        }
    }

    pub fn is_true(self, because: Because<S>) -> Inference<S> {
        Inference {
            group: self,
            holds: true,
            because,
        }
    }
}

impl<S: CellSet> Region<S> {
    pub fn all_of(cells: S) -> Self {
        let digits = Values(u32::MAX);
        Self { cells, digits }
    }

    pub fn meets(self, group: Group<S>) -> bool {
        self.digits.contains(group.digit) && self.cells.intersects(group.cells)
    }
}

impl House {
    pub fn region<G: Geometry>(self, grid: G) -> Region<G::Cells> {
        match self {
            Self::Cell(cell) => Region::all_of(cell.into()),
            Self::Unit(unit, digit) => Region {
                cells: grid.set(unit),
                digits: Values::of(digit),
            },
        }
    }
}

impl<S: CellSet> Because<S> {
    /// The region in which this reason relies on there being no further candidates.
    pub fn region(self, grid: impl Geometry<Cells = S>) -> Option<Region<S>> {
        match self {
            Self::Assumed | Self::Excluded(_) | Self::Proved(_) => None,
            Self::LastIn(house) => Some(house.region(grid)),
            Self::Needed(set) => Some(Region::all_of(set.cells)),
            Self::Rule(_, cells) | Self::Broken(_, cells) => Some(Region::all_of(cells)),
            Self::Pattern(.., region) => Some(region),
        }
    }
}

/// The earlier links from which the last link follows, in a chain that may branch.
pub(super) fn grounds<G: Geometry>(
    grid: G,
    chain: &[Inference<G::Cells>],
) -> Vec<&Inference<G::Cells>> {
    let [earlier @ .., last] = chain else {
        return Vec::new();
    };
    let region = last.because.region(grid);
    let is_ground = |link: &&Inference<G::Cells>| match (last.because, region) {
        (Because::Excluded(rival), _) => link.holds && link.group == rival,
        (_, Some(region)) => !link.holds && link.group != last.group && region.meets(link.group),
        (_, None) => false,
    };
    earlier.iter().filter(is_ground).collect()
}

/// Whether each link follows from the one before it alone, by a plain strong or weak link.
pub(super) fn is_linear<G: Geometry>(grid: G, chain: &[Inference<G::Cells>]) -> bool {
    (1..chain.len()).all(|at| match chain[at].because {
        Because::Pattern(..) | Because::Rule(..) | Because::Broken(..) => false,
        _ => grounds(grid, &chain[..=at]) == [&chain[at - 1]],
    })
}
