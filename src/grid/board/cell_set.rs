//! Sets of cells.

use std::fmt;
use std::ops::{BitAnd, BitOr, Sub};

use super::{Cell, Unit};

/// A set of cells, a bit for each.
#[derive(Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(crate) struct CellSet(u128);

static UNITS: [CellSet; Unit::COUNT] = {
    let mut table = [CellSet::EMPTY; Unit::COUNT];
    let mut unit = 0;
    while unit < Unit::COUNT {
        table[unit] = CellSet::of(Unit::from_index(unit).cells());
        unit += 1;
    }
    table
};

impl CellSet {
    pub const EMPTY: Self = Self(0);

    pub const fn of(mut cells: &[Cell]) -> Self {
        let mut bits = 0;
        while let [cell, rest @ ..] = cells {
            bits |= 1 << cell.index();
            cells = rest;
        }
        Self(bits)
    }

    /// Builds the set from a mask for each row, with a bit for each column.
    pub fn from_rows(rows: [u16; 9]) -> Self {
        Self(
            rows.iter()
                .rfold(0, |cells, &row| cells << 9 | u128::from(row)),
        )
    }

    pub fn contains(self, cell: Cell) -> bool {
        self.intersects(cell.into())
    }

    pub fn intersects(self, other: Self) -> bool {
        !(self & other).is_empty()
    }

    pub fn len(self) -> usize {
        self.0.count_ones() as usize
    }

    pub fn is_empty(self) -> bool {
        self.0 == 0
    }

    pub fn first(self) -> Option<Cell> {
        (!self.is_empty()).then(|| Cell::from_index(self.0.trailing_zeros() as usize))
    }

    /// Its cells, in reading order.
    pub fn iter(self) -> impl Iterator<Item = Cell> + Clone {
        let mut rest = self;
        std::iter::from_fn(move || {
            let cell = rest.first()?;
            rest.0 &= rest.0 - 1;
            Some(cell)
        })
    }
}

impl From<Cell> for CellSet {
    fn from(cell: Cell) -> Self {
        Self(1 << cell.index())
    }
}

impl From<Unit> for CellSet {
    fn from(unit: Unit) -> Self {
        UNITS[unit.index()]
    }
}

impl<T: Into<CellSet>> FromIterator<T> for CellSet {
    fn from_iter<I: IntoIterator<Item = T>>(parts: I) -> Self {
        parts
            .into_iter()
            .fold(Self::EMPTY, |all, part| all | part.into())
    }
}

impl BitAnd for CellSet {
    type Output = Self;

    fn bitand(self, other: Self) -> Self {
        Self(self.0 & other.0)
    }
}

impl BitOr for CellSet {
    type Output = Self;

    fn bitor(self, other: Self) -> Self {
        Self(self.0 | other.0)
    }
}

impl Sub for CellSet {
    type Output = Self;

    fn sub(self, other: Self) -> Self {
        Self(self.0 & !other.0)
    }
}

impl fmt::Debug for CellSet {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_set().entries(self.iter()).finish()
    }
}
