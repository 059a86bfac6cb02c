//! A step of reasoning as a value: what follows, and from what.

use super::inference::{Because, Candidate, Chain, House, Region};
use super::rating::{NO_CEILING, Rating};
use super::technique::Technique;
use crate::grid::board::{Cell, CellSet, Digit, DigitSet, Unit};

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
    /// The inner steps that its chains use.
    pub(super) lemmas: Vec<Step>,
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
    /// Fins apart, the digit is confined as in a fish; and the victims see every fin.
    Finned {
        base: Vec<Unit>,
        cover: Vec<Unit>,
        fins: CellSet,
    },
    /// The pivot, then the wings.
    Wing([Pencilled; 3]),
    /// The digit has just two places in each of these units, one in each half.
    Colours {
        pairs: Vec<(Unit, CellSet)>,
        halves: [CellSet; 2],
    },
    /// As many digits as cells, and each digit can stand in them only once. `units` has each unit's digits.
    Counted {
        marks: Vec<Pencilled>,
        units: [(Unit, DigitSet); 2],
    },
    /// One of the guards must hold, or there would not be exactly one solution.
    Deadly {
        guards: Vec<Candidate>,
        escape: Escape,
    },
    /// Each way to fill the `base` cells with an eliminated digit, and the cell that it would empty.
    Exclusion {
        base: CellSet,
        marks: Vec<Pencilled>,
        ways: Vec<(Vec<Digit>, Cell)>,
    },
    /// In each chain, if the first group is false, the last is true.
    Either(Vec<Chain>),
    /// A chain as in `Either` whose ends are also rivals, so that every link is both strong and weak.
    Loop(Chain),
    /// The assumption that starts the chain makes its last candidate both true and false.
    Absurd(Chain),
    /// The assumption that starts each chain leaves a rectangle whose two digits could be swapped.
    Swappable(Vec<Chain>),
    /// The assumptions cover all cases, and each chain ends in the conclusion.
    Cases(Option<House>, Vec<Chain>),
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

/// A cell with all its candidates.
pub(super) type Pencilled = (Cell, DigitSet);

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
            lemmas: Vec::new(),
        }
    }

    /// A step that rests on chains, and so on all their cells and digits.
    pub(super) fn of_chains(technique: Technique, rating: Rating, reason: Reason) -> Self {
        let (mut cells, mut digits) = (CellSet::EMPTY, DigitSet::EMPTY);
        for link in reason.chains().iter().flatten() {
            cells = cells
                | if let Because::Needed(set) = link.because {
                    set.cells
                } else {
                    link.group.cells
                };
            digits = digits | link.group.digit.into();
        }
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

    /// How hard the step is, if it [is rated](Self::is_rated); otherwise 0.0.
    pub fn rating(&self) -> Rating {
        self.rating
    }

    /// Whether the step has a rating on Sudoku Explainer's scale. All steps from [`explain`](crate::explain) do.
    pub fn is_rated(&self) -> bool {
        self.rating > Rating::default()
    }

    /// The cells that justify it, in reading order.
    pub fn cells(&self) -> impl Iterator<Item = Cell> + use<> {
        self.cells.iter()
    }

    /// The digits that justify it.
    pub fn digits(&self) -> DigitSet {
        self.digits
    }

    /// The digits that the step places. Each is also removed from the candidates of its cell's peers.
    pub fn placements(&self) -> &[Candidate] {
        self.placement.as_slice()
    }

    /// The candidates that it rules out.
    pub fn eliminations(&self) -> &[Candidate] {
        &self.eliminations
    }

    /// Whether the step is a single, which can be seen without pencil marks.
    pub(crate) fn is_single(&self) -> bool {
        matches!(self.reason, Reason::Single(_))
    }

    fn achieves_anything(&self) -> bool {
        self.placement.is_some() || !self.eliminations.is_empty()
    }

    /// How many links a player must follow.
    pub(super) fn length(&self) -> usize {
        self.reason.chains().iter().map(Vec::len).sum()
    }

    /// Whether the step would fail, or be explained wrongly, if this candidate were still there.
    pub(super) fn relies_on_absence_of(&self, candidate: Candidate) -> bool {
        let (is_in, own) = (
            |region: Region| region.meets(candidate.into()),
            Region::all_of(self.cells),
        );
        let is_confined = |units: &[Unit], digits| {
            is_in(Region {
                cells: units.iter().copied().collect(),
                digits,
            })
        };
        let mut links = self.reason.chains().iter().flatten();
        match &self.reason {
            Reason::Single(house) => is_in((*house).into()),
            Reason::Confined {
                base, leaves: None, ..
            }
            | Reason::Finned { base, .. } => is_confined(base, self.digits),
            Reason::Colours { pairs, .. } => pairs
                .iter()
                .any(|&(unit, _)| is_confined(&[unit], self.digits)),
            Reason::Confined { .. } | Reason::Trial => true,
            Reason::Deadly { .. } if self.technique == Technique::Bug => true,
            Reason::Deadly {
                escape: Escape::Locked(unit, digit),
                ..
            } => is_in(own) || is_confined(&[*unit], (*digit).into()),
            Reason::Deadly {
                escape: Escape::HiddenSet(unit, _, digits),
                ..
            } => is_in(own) || is_confined(&[*unit], *digits),
            Reason::Deadly {
                escape: Escape::NakedSet(_, cells, _),
                ..
            } => is_in(Region::all_of(self.cells | *cells)),
            Reason::Deadly { .. }
            | Reason::Naked(_)
            | Reason::Wing(_)
            | Reason::Counted { .. }
            | Reason::Exclusion { .. } => is_in(own),
            Reason::Cases(Some(house), _) if is_in((*house).into()) => true,
            _ => links.any(|link| {
                link.because.region().is_some_and(is_in)
                    || matches!(link.because, Because::Pattern(..) | Because::Proved(_))
            }),
        }
    }
}

impl Reason {
    pub fn chains(&self) -> &[Chain] {
        match self {
            Self::Loop(chain) | Self::Absurd(chain) => std::slice::from_ref(chain),
            Self::Either(chains) | Self::Swappable(chains) | Self::Cases(_, chains) => chains,
            _ => &[],
        }
    }
}

/// The lowest-rated steps that a technique has, and all others that are no harder than `allowed`.
pub(super) struct Finds {
    pub allowed: Rating,
    /// Whether no easier technique has a step, so that patterns which only restate one can be skipped.
    pub are_easiest: bool,
    lowest: Option<Rating>,
    pub steps: Vec<Step>,
}

impl Finds {
    pub fn new(allowed: Rating) -> Self {
        Self {
            allowed,
            are_easiest: false,
            lowest: None,
            steps: Vec::new(),
        }
    }

    pub fn easiest(allowed: Rating) -> Self {
        Self {
            are_easiest: true,
            ..Self::new(allowed)
        }
    }

    /// Whether a step with this rating would be kept.
    pub fn wants(&self, rating: Rating) -> bool {
        rating <= self.allowed || self.lowest.is_none_or(|lowest| rating <= lowest)
    }

    /// Whether even the longest chains are wanted.
    pub fn wants_all(&self) -> bool {
        self.allowed == NO_CEILING
    }

    /// Keeps a step whatever its rating, if it achieves anything.
    pub fn keep(&mut self, step: Step) {
        self.steps
            .extend(Some(step).filter(Step::achieves_anything));
    }

    /// Keeps a step that is wanted, if it achieves anything.
    pub fn add(&mut self, step: Step) {
        if self.wants(step.rating) && step.achieves_anything() {
            if self.lowest.is_none_or(|lowest| step.rating < lowest) {
                self.lowest = Some(step.rating);
                self.steps.retain(|kept| kept.rating <= self.allowed);
            }
            self.steps.push(step);
        }
    }
}
