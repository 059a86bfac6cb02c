//! Sets of cells.

use super::Cell;

/// A set of cells, a bit for each.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(crate) struct CellSet(u128);

impl CellSet {
    /// Builds the set from a mask for each row, with a bit for each column.
    pub fn from_rows(rows: [u16; 9]) -> Self {
        let with_row = |cells: u128, row| cells << 9 | u128::from(row);
        Self(rows.into_iter().rfold(0, with_row))
    }

    pub fn contains(self, cell: Cell) -> bool {
        self.0 >> cell.index() & 1 == 1
    }

    pub fn is_empty(self) -> bool {
        self.0 == 0
    }

    pub fn len(self) -> usize {
        self.0.count_ones() as usize
    }

    pub fn first(self) -> Option<Cell> {
        (!self.is_empty()).then(|| Cell::from_index(self.0.trailing_zeros() as usize))
    }

    /// Its cells, in reading order.
    pub fn iter(mut self) -> impl Iterator<Item = Cell> + Clone {
        std::iter::from_fn(move || {
            let cell = self.first()?;
            self.0 &= self.0 - 1;
            Some(cell)
        })
    }
}

impl From<Cell> for CellSet {
    fn from(cell: Cell) -> Self {
        Self(1 << cell.index())
    }
}

impl<T: Into<CellSet>> FromIterator<T> for CellSet {
    fn from_iter<I: IntoIterator<Item = T>>(parts: I) -> Self {
        Self(parts.into_iter().fold(0, |all, part| all | part.into().0))
    }
}
