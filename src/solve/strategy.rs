//! The choices that shape a search, with the meanings that CLP(FD)'s `labeling/2` gives them.

use std::cmp::Reverse;

use super::Propagation;
use crate::grid::{Candidates, Cell, Digit, DigitSet};

/// The open cell with the fewest candidates (MRV), and of those the first.
pub(crate) fn fewest_candidates(candidates: &Candidates) -> Option<Cell> {
    let open = candidates.open_cells();
    open.min_by_key(|&cell| candidates[cell].len())
}

/// How to search. The default visits the same nodes as [`classic::solve`](crate::classic::solve).
///
/// ```
/// use ninefold::{Board, Order, Propagation, Selection, Strategy};
///
/// let strategy = Strategy::default()
///     .with_propagation(Propagation::AllDistinct)
///     .with_selection(Selection::Leftmost)
///     .with_order(Order::Down);
///
/// let mut solutions = strategy.solutions(&Board::EMPTY);
/// assert!(solutions.next().unwrap().to_string().starts_with("987654321654"));
/// assert!(solutions.stats().guesses > 0);
/// ```
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
#[must_use]
pub struct Strategy {
    /// What is deduced before each guess.
    pub propagation: Propagation,
    /// Which cell is guessed.
    pub selection: Selection,
    /// Which of its digits come first.
    pub order: Order,
    /// How its digits are divided among branches.
    pub branching: Branching,
}

impl Strategy {
    /// Sets the [`propagation`](Self::propagation).
    pub fn with_propagation(mut self, propagation: Propagation) -> Self {
        self.propagation = propagation;
        self
    }

    /// Sets the [`selection`](Self::selection).
    pub fn with_selection(self, selection: Selection) -> Self {
        Self { selection, ..self }
    }

    /// Sets the [`order`](Self::order).
    pub fn with_order(self, order: Order) -> Self {
        Self { order, ..self }
    }

    /// Sets the [`branching`](Self::branching).
    pub fn with_branching(self, branching: Branching) -> Self {
        Self { branching, ..self }
    }

    /// The digits for the next branch on a cell with this `domain`, unless none is `untried`.
    pub(super) fn next_branch(self, domain: DigitSet, untried: DigitSet) -> Option<DigitSet> {
        let (least, greatest) = (untried.least()?, untried.greatest()?);
        let is_low = |digit: &Digit| digit.get() <= (least.get() + greatest.get()) / 2;
        let low_half = || untried.iter().filter(is_low).collect();
        Some(match (self.branching, self.order) {
            (Branching::Step | Branching::Bisect, _) if untried != domain => untried,
            (Branching::Bisect, Order::Up) => low_half(),
            (Branching::Bisect, Order::Down) => untried - low_half(),
            (_, Order::Up) => least.into(),
            (_, Order::Down) => greatest.into(),
        })
    }
}

/// Which cell to branch on. A tie goes to the first in reading order.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[cfg_attr(feature = "cli", derive(clap::ValueEnum))]
#[non_exhaustive]
pub enum Selection {
    /// The cell with the fewest candidates (MRV).
    #[default]
    #[cfg_attr(feature = "cli", value(name = "ff", alias = "mrv"))]
    FirstFail,
    /// The first open cell.
    Leftmost,
    /// The cell whose lowest candidate is lowest.
    Min,
    /// The cell whose highest candidate is highest.
    Max,
}

/// Which digits to try first.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[cfg_attr(feature = "cli", derive(clap::ValueEnum))]
#[non_exhaustive]
pub enum Order {
    /// Low digits first.
    #[default]
    Up,
    /// High digits first.
    Down,
}

/// How to divide a cell's candidates. After each branch the search selects a cell afresh.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[cfg_attr(feature = "cli", derive(clap::ValueEnum))]
#[non_exhaustive]
pub enum Branching {
    /// A branch for each digit.
    #[default]
    Enum,
    /// One digit, then all the others.
    Step,
    /// Two halves, split midway between the lowest and the highest digit.
    Bisect,
}

impl Selection {
    /// The cell to branch on, unless the board is solved.
    pub(super) fn choose(self, candidates: &Candidates) -> Option<Cell> {
        let mut open = candidates.open_cells();
        match self {
            Self::FirstFail => fewest_candidates(candidates),
            Self::Leftmost => open.next(),
            Self::Min => open.min_by_key(|&cell| candidates[cell].least()),
            Self::Max => open.min_by_key(|&cell| Reverse(candidates[cell].greatest())),
        }
    }
}
