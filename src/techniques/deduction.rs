//! A step of reasoning as a value: what follows, and from what.

use super::prelude::*;

pub type Steps<G> = Vec<Deduction<G>>;

/// One step.
#[derive(Clone)]
pub struct Deduction<G: Geometry> {
    pub technique: Technique,
    pub rating: Rating,
    pub cells: G::Cells,
    pub digits: Values,
    pub reason: Reason<G>,
    pub placement: Option<Candidate>,
    pub eliminations: Vec<Candidate>,
    /// The inner steps that its chains use.
    pub lemmas: Steps<G>,
}

/// What a step's cells and digits show.
#[derive(Clone)]
pub enum Reason<G: Geometry> {
    /// The placement is the only one that this house allows.
    Single(House),
    /// Within the `base` units the digits are confined to the cells, which lie in the `cover` units.
    /// A direct step `then` has a hidden single in a unit.
    Confined {
        base: Vec<Unit>,
        cover: Vec<Unit>,
        then: Option<Unit>,
    },
    /// The cells, which lie in this unit, can hold only the digits.
    Naked(Unit),
    /// Fins apart, the digit is confined as in a fish; and the victims see every fin.
    Finned {
        base: Vec<Unit>,
        cover: Vec<Unit>,
        fins: G::Cells,
    },
    /// The pivot, then the wings.
    Wing([Pencilled; 3]),
    /// The digit has just two places in each of these units, one in each half.
    Colours {
        pairs: Vec<(Unit, G::Cells)>,
        halves: [G::Cells; 2],
    },
    /// As many digits as cells, and each digit can stand in them only once. `units` has each unit's digits.
    Counted {
        marks: Vec<Pencilled>,
        units: [(Unit, Values); 2],
    },
    /// The demand with this index requires the conclusion.
    Rule(usize),
    /// The demand with this index cannot be met without the digit, which is confined to the cells.
    Required(usize),
    /// Some lines and as many regions have the same digits in the cells that they do not share.
    Leftovers {
        areas: [Vec<Unit>; 2],
        /// Whether one part lacks the digits. If not, it has one that the other part needs.
        is_lacking: bool,
    },
    /// One of the guards must hold, or there would not be exactly one solution.
    Deadly {
        guards: Vec<Candidate>,
        escape: Escape<G::Cells>,
    },
    /// Each way to fill the `base` cells with an eliminated digit, and the cell that it would empty.
    Exclusion {
        base: G::Cells,
        marks: Vec<Pencilled>,
        ways: Vec<(Vec<Value>, Cell)>,
    },
    /// In each chain, if the first group is false, the last is true.
    Either(Vec<Chain<G>>),
    /// A chain as in `Either` whose ends are also rivals, so that every link is both strong and weak.
    Loop(Chain<G>),
    /// The assumption that starts the chain makes its last candidate both true and false.
    Absurd(Chain<G>),
    /// The assumption that starts each chain leaves a rectangle whose two digits could be swapped.
    Swappable(Vec<Chain<G>>),
    /// The assumptions cover all cases, and each chain ends in the conclusion.
    Cases(Option<House>, Vec<Chain<G>>),
    Trial,
}

/// What the guards of a deadly pattern lead to.
#[derive(Clone, Copy)]
pub enum Escape<S> {
    OneCell,
    OneDigit,
    /// With these cells, the guards use up these digits in a unit.
    NakedSet(Unit, S, Values),
    /// These digits need these cells of a unit, and the one guarded cell that is left to them.
    HiddenSet(Unit, S, Values),
    /// This digit must be in one of the two guarded cells.
    Locked(Unit, Value),
}

/// A cell with all its candidates.
pub type Pencilled = (Cell, Values);

impl<G: Geometry> Deduction<G> {
    pub fn new(technique: Technique, cells: G::Cells, digits: Values, reason: Reason<G>) -> Self {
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

    /// A step that rests on chains, and so on all their cells and digits. If its technique is on Sudoku Explainer's
    /// scale, its rating grows with their `nodes`.
    pub fn of_chains(technique: Technique, nodes: usize, reason: Reason<G>) -> Self {
        let (mut cells, mut digits) = (G::Cells::NONE, Values::NONE);
        for link in reason.chains().iter().flatten() {
            cells = match link.because {
                Because::Needed(set) => cells | set.cells,
                _ => cells | link.group.cells,
            };
            digits |= Values::of(link.group.digit);
        }
        let mut step = Self::new(technique, cells, digits, reason);
        if step.rating > Rating::ZERO {
            step.rating = step.rating.for_chain(nodes);
        }
        step
    }

    pub fn placing(mut self, placement: Candidate) -> Self {
        self.placement = Some(placement);
        self
    }

    pub fn removing(mut self, eliminations: Vec<Candidate>) -> Self {
        self.eliminations = eliminations;
        self
    }

    fn achieves_anything(&self) -> bool {
        self.placement.is_some() || !self.eliminations.is_empty()
    }

    /// Its rating, if it has one on Sudoku Explainer's scale.
    pub fn scale_rating(&self) -> Option<Rating> {
        Some(self.rating).filter(|&rating| G::IS_STANDARD && rating > Rating::ZERO)
    }

    /// How many links a player must follow.
    pub fn length(&self) -> usize {
        self.reason.chains().iter().map(Vec::len).sum()
    }
}

impl<G: Geometry> Reason<G> {
    pub fn chains(&self) -> &[Chain<G>] {
        match self {
            Self::Loop(chain) | Self::Absurd(chain) => std::slice::from_ref(chain),
            Self::Either(chains) | Self::Swappable(chains) | Self::Cases(_, chains) => chains,
            _ => &[],
        }
    }
}

/// The lowest-rated steps that a technique has, and all others that are no harder than `allowed`.
#[derive(Clone)]
pub struct Finds<G: Geometry> {
    pub allowed: Rating,
    /// Whether no easier technique has a step, so that patterns which only restate one can be skipped.
    pub are_easiest: bool,
    /// Whether only the conclusions are wanted, and no step will be told.
    pub is_silent: bool,
    lowest: Option<Rating>,
    pub steps: Steps<G>,
}

impl<G: Geometry> Finds<G> {
    pub fn new(allowed: Rating) -> Self {
        Self {
            allowed,
            are_easiest: false,
            is_silent: false,
            lowest: None,
            steps: Vec::new(),
        }
    }

    pub fn easiest(allowed: Rating, is_silent: bool) -> Self {
        Self {
            are_easiest: true,
            is_silent,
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
    pub fn keep(&mut self, step: Deduction<G>) {
        if step.achieves_anything() {
            self.steps.push(step);
        }
    }

    /// Keeps a step that is wanted, if it achieves anything.
    pub fn add(&mut self, step: Deduction<G>) {
        if self.wants(step.rating) && step.achieves_anything() {
            if self.lowest.is_none_or(|lowest| step.rating < lowest) {
                self.lowest = Some(step.rating);
                self.steps.retain(|kept| kept.rating <= self.allowed);
            }
            self.steps.push(step);
        }
    }
}
