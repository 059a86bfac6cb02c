//! A step of reasoning as a value: what follows, and from what.

use super::rating::Rating;
use super::technique::Technique;
use crate::board::{Cell, CellSet, Digit, DigitSet, Unit};

/// A digit in a cell.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[non_exhaustive]
pub struct Candidate {
    /// The cell.
    pub cell: Cell,
    /// The digit.
    pub digit: Digit,
}

/// One deduction. It displays as a sentence that a player can check.
#[derive(Clone, Debug, PartialEq)]
pub struct Step {
    pub(super) technique: Technique,
    pub(super) rating: Rating,
    pub(super) cells: CellSet,
    pub(super) digits: DigitSet,
    pub(super) reason: Reason,
    pub(super) placement: Option<Candidate>,
    pub(super) eliminations: Vec<Candidate>,
}

/// What a step's cells and digits show.
#[derive(Clone, Debug, PartialEq)]
pub(super) enum Reason {
    /// The placement is the only one that this house allows.
    Single(House),
    /// Within the `base` units the digits are confined to the cells, which lie in the `cover` units.
    /// A direct step goes on to the hidden single that this leaves in a unit.
    Confined {
        base: Vec<Unit>,
        cover: Vec<Unit>,
        leaves: Option<Unit>,
    },
    /// The cells, which lie in this unit, can hold only the digits.
    Naked(Unit),
    Wing {
        pivot: Cell,
    },
    /// One of the guards must hold, or there would not be exactly one solution.
    Deadly {
        guards: Vec<Candidate>,
        escape: Escape,
    },
    /// Each way to fill the `base` cells with an eliminated digit, and the cell that it would empty.
    Exclusion {
        base: CellSet,
        ways: Vec<(Vec<Digit>, Cell)>,
    },
    /// If the first candidate of the chain is false, its last is true.
    Either(Vec<Inference>),
    /// The assumption that starts the chain makes its last candidate both true and false.
    Absurd(Vec<Inference>),
    /// The assumptions cover all cases, and each chain ends in the conclusion.
    Cases(Option<House>, Vec<Vec<Inference>>),
    Trial,
}

/// What the guards of a deadly pattern lead to.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Escape {
    OneCell,
    OneDigit,
    /// With these cells, the guards use up these digits in a unit.
    NakedSet(Unit, CellSet, DigitSet),
    /// These digits need these cells of a unit, and the one guarded cell that is left to them.
    HiddenSet(Unit, CellSet, DigitSet),
    /// This digit must be in one of the two guarded cells.
    Locked(Unit, Digit),
}

/// A set of candidates of which exactly one is true.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum House {
    Cell(Cell),
    Unit(Unit, Digit),
}

/// One link of a chain.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) struct Inference {
    pub candidate: Candidate,
    pub holds: bool,
    pub because: Because,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Because {
    Assumed,
    /// A candidate that holds shares a house with it.
    Excluded,
    LastIn(House),
    Pattern(Technique, CellSet),
}

impl Step {
    pub(super) fn new(
        technique: Technique,
        cells: CellSet,
        digits: DigitSet,
        reason: Reason,
    ) -> Self {
        Self {
            technique,
            rating: technique.base(),
            cells,
            digits,
            reason,
            placement: None,
            eliminations: Vec::new(),
        }
    }

    /// A step that rests on chains, and so on all their cells and digits.
    pub(super) fn of_chains(technique: Technique, rating: Rating, reason: Reason) -> Self {
        let links = || {
            reason
                .chains()
                .iter()
                .flatten()
                .filter(|link| link.holds || link.because == Because::Assumed)
        };
        let (cells, digits) = (
            links().map(|l| l.candidate.cell).collect(),
            links().map(|l| l.candidate.digit).collect(),
        );
        Self {
            rating,
            ..Self::new(technique, cells, digits, reason)
        }
    }

    pub(super) fn placing(self, cell: Cell, digit: Digit) -> Self {
        Self {
            placement: Some(Candidate { cell, digit }),
            ..self
        }
    }

    pub(super) fn removing(self, eliminations: Vec<Candidate>) -> Self {
        Self {
            eliminations,
            ..self
        }
    }

    /// The way of reasoning.
    pub fn technique(&self) -> Technique {
        self.technique
    }

    /// How hard the step is.
    pub fn rating(&self) -> Rating {
        self.rating
    }

    /// The cells that justify it, in reading order.
    pub fn cells(&self) -> impl Iterator<Item = Cell> + use<> {
        self.cells.iter()
    }

    /// The digits that justify it.
    pub fn digits(&self) -> DigitSet {
        self.digits
    }

    /// The digits that it writes. Each also leaves the candidates of its cell's peers.
    pub fn placements(&self) -> &[Candidate] {
        self.placement.as_slice()
    }

    /// The candidates that it rules out.
    pub fn eliminations(&self) -> &[Candidate] {
        &self.eliminations
    }

    /// Whether it can be seen without pencil marks.
    #[cfg(feature = "cli")]
    pub(crate) fn is_single(&self) -> bool {
        matches!(self.reason, Reason::Single(_))
    }

    /// How many links a player must follow.
    pub(super) fn length(&self) -> usize {
        self.reason.chains().iter().map(Vec::len).sum()
    }
}

impl Reason {
    pub fn chains(&self) -> &[Vec<Inference>] {
        match self {
            Self::Either(chain) | Self::Absurd(chain) => std::slice::from_ref(chain),
            Self::Cases(_, chains) => chains,
            _ => &[],
        }
    }
}

/// The lowest-rated steps that a technique has, and all others that are no harder than `allowed`.
pub(super) struct Finds {
    allowed: Rating,
    lowest: Option<Rating>,
    pub steps: Vec<Step>,
}

impl Finds {
    pub fn new(allowed: Rating) -> Self {
        Self {
            allowed,
            lowest: None,
            steps: Vec::new(),
        }
    }

    /// Whether a step with this rating would be kept.
    pub fn wants(&self, rating: Rating) -> bool {
        rating <= self.allowed || self.lowest.is_none_or(|lowest| rating <= lowest)
    }

    /// Keeps a step, if it achieves anything.
    pub fn add(&mut self, step: Step) {
        if self.wants(step.rating) && (step.placement.is_some() || !step.eliminations.is_empty()) {
            if self.lowest.is_none_or(|lowest| step.rating < lowest) {
                self.lowest = Some(step.rating);
                self.steps.retain(|kept| kept.rating <= self.allowed);
            }
            self.steps.push(step);
        }
    }
}
