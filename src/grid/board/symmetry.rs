//! Symmetries of a pattern of clues.

use super::{Cell, CellSet};
use crate::grid::BitSet;

/// A way in which the pattern of a puzzle's clues can be symmetric.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[cfg_attr(feature = "cli", derive(clap::ValueEnum))]
#[non_exhaustive]
pub enum Symmetry {
    /// Any pattern.
    #[default]
    None,
    /// The same after a half turn.
    Rotate180,
    /// The same after a quarter turn.
    Rotate90,
    /// The left half mirrors the right.
    Mirror,
    /// Mirrored in the diagonal from top left to bottom right.
    Diagonal,
}

impl Symmetry {
    /// The cell that the symmetry maps `cell` to. Cells are numbered in reading order.
    fn image(self, cell: usize, side: usize) -> usize {
        let (row, column, last) = (cell / side, cell % side, side - 1);
        let (row, column) = match self {
            Self::None => (row, column),
            Self::Rotate180 => (last - row, last - column),
            Self::Rotate90 => (column, last - row),
            Self::Mirror => (row, last - column),
            Self::Diagonal => (column, row),
        };
        side * row + column
    }

    /// The groups of cells that must be all clues or all blank, ordered by their first cells.
    pub(crate) fn orbits(self, side: usize) -> impl Iterator<Item = Vec<usize>> {
        (0..side * side).filter_map(move |first| {
            let next = |&cell: &usize| Some(self.image(cell, side)).filter(|&image| image != first);
            let orbit = Vec::from_iter(std::iter::successors(Some(first), next));
            orbit.iter().all(|&cell| cell >= first).then_some(orbit)
        })
    }

    /// Whether a pattern with this number of clues can have the symmetry.
    pub(crate) fn allows(self, clues: usize, side: usize) -> bool {
        let sizes = || self.orbits(side).map(|orbit| orbit.len());
        clues % sizes().max().unwrap_or(1) <= sizes().filter(|&size| size == 1).count()
    }

    /// Whether `pattern` has any symmetry but `None`.
    pub(crate) fn any_holds(pattern: CellSet) -> bool {
        let holds = |symmetry: Self| {
            let image = |cell: Cell| Cell::from_index(symmetry.image(cell.index(), 9));
            pattern.iter().all(|cell| pattern.contains(image(cell)))
        };
        holds(Self::Rotate180) || holds(Self::Mirror) || holds(Self::Diagonal)
    }
}
