//! The links of a chain, and what each follows from.

use derive_more::Constructor;

use super::prelude::*;

/// A digit in a cell.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Candidate {
    pub cell: Cell,
    pub digit: Value,
}

/// A digit in some cells of a unit, most often just one. It is true if any of them has the digit.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Group<S> {
    pub cells: S,
    pub digit: Value,
}

/// These digits in these cells.
#[derive(Clone, Copy, Debug, PartialEq, Constructor)]
pub struct Region<S> {
    pub cells: S,
    pub digits: Values,
}

/// A set of candidates of which exactly one is true.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum House {
    Cell(Cell),
    Unit(Unit, Value),
}

#[derive(Clone, Copy, Debug, PartialEq, Constructor)]
pub struct Inference<S> {
    pub group: Group<S>,
    pub holds: bool,
    pub because: Because<S>,
}

/// A chain's links, each after all the links that it follows from.
pub type Chain<G> = Vec<Inference<<G as Geometry>::Cells>>;

/// Some or all of a chain.
pub type Links<G> = [Inference<<G as Geometry>::Cells>];

/// Two groups of which one is true, and why.
pub type StrongLink<S> = (Group<S>, Group<S>, Because<S>);

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Because<S> {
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
        Inference::new(self, false, because)
    }

    pub fn is_true(self, because: Because<S>) -> Inference<S> {
        Inference::new(self, true, because)
    }
}

impl<S: CellSet> Region<S> {
    pub fn all_of(cells: S) -> Self {
        Self::new(cells, Values(u32::MAX))
    }

    pub fn contains(self, Candidate { cell, digit }: Candidate) -> bool {
        self.digits.contains(digit) && self.cells.contains(cell)
    }

    pub fn meets(self, group: Group<S>) -> bool {
        self.digits.contains(group.digit) && self.cells.intersects(group.cells)
    }
}

impl House {
    pub fn region<G: Geometry>(self, grid: G) -> Region<G::Cells> {
        match self {
            Self::Cell(cell) => Region::all_of(cell.into()),
            Self::Unit(unit, digit) => Region::new(grid.set(unit), Values::of(digit)),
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

/// Strong links, each from a false group to a true one, as a chain.
pub fn linked<S: CellSet>(links: impl IntoIterator<Item = StrongLink<S>>) -> Vec<Inference<S>> {
    let (mut chain, mut joint) = (Vec::new(), Because::Assumed);
    for (from, to, because) in links {
        chain.extend([from.is_false(joint), to.is_true(because)]);
        joint = Because::Excluded(to);
    }
    chain
}

pub fn ends<S: CellSet>(chain: &[Inference<S>]) -> (Group<S>, Group<S>) {
    (chain[0].group, chain[chain.len() - 1].group)
}

/// Whether a chain meets no candidate twice, except at its two ends.
pub fn has_no_repeats<S: CellSet>(chain: &[Inference<S>]) -> bool {
    let overlap = |a: Group<S>, b: Group<S>| a.digit == b.digit && a.cells.intersects(b.cells);
    (1..chain.len()).all(|at| {
        let first = usize::from(at + 1 == chain.len());
        !(first..at).any(|earlier| overlap(chain[earlier].group, chain[at].group))
    })
}

/// The earlier links from which the last link follows, in a chain that may branch.
pub fn grounds<G: Geometry>(grid: G, chain: &Links<G>) -> Vec<&Inference<G::Cells>> {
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
pub fn is_linear<G: Geometry>(grid: G, chain: &Links<G>) -> bool {
    (1..chain.len()).all(|at| match chain[at].because {
        Because::Pattern(..) | Because::Rule(..) | Because::Broken(..) => false,
        _ => grounds(grid, &chain[..=at]) == [&chain[at - 1]],
    })
}
