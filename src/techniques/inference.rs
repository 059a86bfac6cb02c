//! The links of a chain, and what each follows from.

use super::technique::Technique;
use crate::grid::board::{Cell, CellSet, Digit, DigitSet, Unit};

/// A digit in a cell.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[non_exhaustive]
pub struct Candidate {
    /// The cell.
    pub cell: Cell,
    /// The digit.
    pub digit: Digit,
}

/// A digit in some cells of a unit, most often just one. It is true if any of them has the digit.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(super) struct Group {
    pub cells: CellSet,
    pub digit: Digit,
}

/// These digits in these cells.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) struct Region {
    pub cells: CellSet,
    pub digits: DigitSet,
}

/// A set of candidates of which exactly one is true.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum House {
    Cell(Cell),
    Unit(Unit, Digit),
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) struct Inference {
    pub group: Group,
    pub holds: bool,
    pub because: Because,
}

/// A chain's links, each after all the links that it follows from.
pub(super) type Chain = Vec<Inference>;

#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Because {
    Assumed,
    /// This rival is true.
    Excluded(Group),
    LastIn(House),
    /// These cells of a unit have one digit more than they need, and another of their digits is false.
    Needed(Region),
    /// A pattern stands in these cells, now that the region's candidates are false.
    Pattern(Technique, CellSet, Region),
    /// The step's lemma with this index proves the link.
    Proved(usize),
}

impl From<Candidate> for Group {
    fn from(Candidate { cell, digit }: Candidate) -> Self {
        Self {
            cells: cell.into(),
            digit,
        }
    }
}

impl Group {
    pub fn single(self) -> Option<Candidate> {
        Some(Candidate {
            cell: self.cells.single()?,
            digit: self.digit,
        })
    }

    pub fn candidates(self) -> impl Iterator<Item = Candidate> {
        self.cells.iter().map(move |cell| Candidate {
            cell,
            digit: self.digit,
        })
    }

    pub fn is_false(self, because: Because) -> Inference {
        Inference {
            group: self,
            holds: false,
            because,
        }
    }

    pub fn is_true(self, because: Because) -> Inference {
        Inference {
            group: self,
            holds: true,
            because,
        }
    }
}

impl Region {
    pub fn all_of(cells: CellSet) -> Self {
        Self {
            cells,
            digits: DigitSet::ALL,
        }
    }

    pub fn meets(self, group: Group) -> bool {
        self.digits.contains(group.digit) && self.cells.intersects(group.cells)
    }
}

impl From<House> for Region {
    fn from(house: House) -> Self {
        match house {
            House::Cell(cell) => Self::all_of(cell.into()),
            House::Unit(unit, digit) => Self {
                cells: unit.into(),
                digits: digit.into(),
            },
        }
    }
}

impl Because {
    /// The region in which this reason relies on there being no further candidates.
    pub fn region(self) -> Option<Region> {
        match self {
            Self::Assumed | Self::Excluded(_) | Self::Proved(_) => None,
            Self::LastIn(house) => Some(house.into()),
            Self::Needed(set) => Some(Region::all_of(set.cells)),
            Self::Pattern(.., region) => Some(region),
        }
    }
}

/// The earlier links from which the last link follows, in a chain that may branch.
pub(super) fn grounds(chain: &[Inference]) -> Vec<&Inference> {
    let [earlier @ .., last] = chain else {
        return Vec::new();
    };
    let is_ground = |link: &&Inference| match last.because {
        Because::Excluded(rival) => link.holds && link.group == rival,
        because => {
            !link.holds
                && link.group != last.group
                && because
                    .region()
                    .is_some_and(|region| region.meets(link.group))
        }
    };
    earlier.iter().filter(is_ground).collect()
}

/// Whether each link follows from the one before it alone, by a plain strong or weak link.
pub(super) fn is_linear(chain: &[Inference]) -> bool {
    (1..chain.len()).all(|at| {
        !matches!(chain[at].because, Because::Pattern(..))
            && grounds(&chain[..=at]) == [&chain[at - 1]]
    })
}
