//! Symmetries of a pattern of clues.

use super::{Cell, CellSet, Unit};

/// A way in which the pattern of a puzzle's clues can be symmetric.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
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
    fn image(self, cell: Cell) -> Cell {
        let (row, column) = (usize::from(cell.row() - 1), usize::from(cell.column() - 1));
        let (row, column) = match self {
            Self::None => (row, column),
            Self::Rotate180 => (8 - row, 8 - column),
            Self::Rotate90 => (column, 8 - row),
            Self::Mirror => (row, 8 - column),
            Self::Diagonal => (column, row),
        };
        Unit::rows()[row].cells()[column]
    }

    /// The groups of cells that must be all clues or all blank, ordered by their first cells.
    pub(crate) fn orbits(self) -> impl Iterator<Item = CellSet> {
        Cell::all().filter_map(move |cell| {
            let images = std::iter::successors(Some(cell), |&cell| Some(self.image(cell)));
            Some(images.take(4).collect::<CellSet>()).filter(|orbit| orbit.first() == Some(cell))
        })
    }

    /// Whether `pattern` has any symmetry but `None`.
    pub(crate) fn any_holds(pattern: CellSet) -> bool {
        let holds = |symmetry: Self| {
            pattern
                .iter()
                .all(|cell| pattern.contains(symmetry.image(cell)))
        };
        [Self::Rotate180, Self::Mirror, Self::Diagonal]
            .into_iter()
            .any(holds)
    }
}
