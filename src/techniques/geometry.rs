//! What the techniques know of a grid: its cells, its units, who sees whom, and what its rules demand.

use std::ops::{IndexMut, Range};

use super::rules::Demands;
use super::{Cell, CellSet, Effort, Finds, Position, Rating, Steps, Technique};
use crate::grid::Place;

/// Cells in which no digit repeats. A *house* is a unit that has every digit.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Unit(pub u16);

impl Unit {
    #[inline]
    pub const fn index(self) -> usize {
        self.0 as usize
    }
}

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum UnitKind {
    Row,
    Column,
    Diagonal,
    /// A box, or a jigsaw's region.
    Box,
    /// Any other house, such as a window.
    Extra,
    /// No house: a cage, say.
    Group,
}

/// Some of the cells of a unit, or of the units of a family, a bit for each.
pub(super) type Mask = u32;

/// A house of a cell, and the cell's bit in it.
pub(super) type Seat = (Unit, Mask);

/// Houses that share no cell.
pub(super) type Family = Range<u16>;

#[inline]
pub(super) fn units(range: Range<u16>) -> impl Iterator<Item = Unit> + Clone {
    range.map(Unit)
}

pub(super) trait Geometry: Copy {
    type Cells: CellSet;
    /// A table that has `STANDARD` entries in a standard grid.
    type Table<T: Copy, const STANDARD: usize>: Clone
        + IndexMut<usize, Output = T>
        + AsRef<[T]>
        + AsMut<[T]>;
    /// Whether Sudoku Explainer's scale applies.
    const IS_STANDARD: bool;

    fn table<T: Copy, const STANDARD: usize>(entry: T, length: usize) -> Self::Table<T, STANDARD>;
    fn side(self) -> usize;
    fn cell_count(self) -> usize;
    /// Where the lines end, the houses, and all units. They are numbered in the order of their kinds.
    fn unit_counts(self) -> [u16; 3];
    fn kind(self, unit: Unit) -> UnitKind;
    fn cells(&self, unit: Unit) -> &[Cell];
    fn set(self, unit: Unit) -> Self::Cells;
    fn seats(&self, cell: Cell) -> &[Seat];
    fn peers(self, cell: Cell) -> Self::Cells;
    /// Pairs of families, of which the second covers the first.
    fn crossings(&self) -> &[[Family; 2]];
    fn place(self, cell: Cell) -> Place;
    fn cell_at(self, place: Place) -> Option<Cell>;
    fn name(self, unit: Unit) -> String;
    /// `None` if its houses are all that its rules ask.
    fn demands(&self) -> Option<&Demands<Self::Cells>>;

    /// Looks for a technique that only this kind of grid has.
    fn find_own(position: &Position<Self>, technique: Technique, finds: &mut Finds<Self::Cells>);

    /// The steps past the top of the ladder, or else the lowest rating that one can have.
    fn beyond(_: &Position<Self>, _: Rating, _: Effort) -> Result<Steps<Self>, Rating> {
        Err(Technique::Trial.base())
    }

    /// A quick test, which is true of any places in a house that might all see a cell outside it.
    #[inline]
    fn may_be_confined(self, _: Unit, places: Mask) -> bool {
        places & places.wrapping_sub(1) != 0
    }

    fn all_cells(self) -> impl Iterator<Item = Cell> {
        (0..self.cell_count() as u16).map(Cell)
    }

    fn is_out_of_time(self) -> bool {
        false
    }

    #[inline]
    fn lines(self) -> Range<u16> {
        0..self.unit_counts()[0]
    }

    /// The houses that are no lines.
    #[inline]
    fn boxes(self) -> Range<u16> {
        self.unit_counts()[0]..self.unit_counts()[1]
    }

    #[inline]
    fn houses(self) -> Range<u16> {
        0..self.unit_counts()[1]
    }

    #[inline]
    fn groups(self) -> Range<u16> {
        self.unit_counts()[1]..self.unit_counts()[2]
    }

    #[inline]
    fn is_box(self, unit: Unit) -> bool {
        self.boxes().contains(&unit.0)
    }

    #[inline]
    fn houses_of(&self, cell: Cell) -> impl Iterator<Item = Unit> + Clone {
        self.seats(cell).iter().map(|&(house, _)| house)
    }

    #[inline]
    fn set_of(self, units: &[Unit]) -> Self::Cells {
        units.iter().map(|&unit| self.set(unit)).collect()
    }

    /// The units that hold all of `cells`.
    #[inline]
    fn units_holding(&self, cells: Self::Cells) -> impl Iterator<Item = Unit> {
        let units_of = |cell| self.houses_of(cell).chain(units(self.groups()));
        let near = cells.first().into_iter().flat_map(units_of);
        near.filter(move |&unit| cells.is_within(self.set(unit)))
    }

    /// The cells that see all of `cells`, which must not be none.
    #[inline]
    fn common_peers(self, cells: Self::Cells) -> Self::Cells {
        let peers = cells.iter().map(|cell| self.peers(cell));
        peers.reduce(|a, b| a & b).unwrap_or(Self::Cells::EMPTY)
    }
}

/// How many bits are set. Not every target CPU has an instruction for that.
#[inline]
pub(super) fn count(mask: Mask) -> usize {
    static COUNTS: [u8; 1024] = {
        let (mut counts, mut bits) = ([0; 1024], 0);
        while bits < 1024 {
            counts[bits] = bits.count_ones() as u8;
            bits += 1;
        }
        counts
    };
    let counted = COUNTS.get(mask as usize);
    counted.map_or_else(|| mask.count_ones() as usize, |&count| count.into())
}

/// Whether exactly one bit is set.
#[inline]
pub(super) fn is_one(mask: impl Into<Mask>) -> bool {
    let mask = mask.into();
    mask ^ mask.wrapping_sub(1) > mask.wrapping_sub(1)
}

/// Which items pass a test.
#[inline]
pub(super) fn mask_where<T: Copy>(items: &[T], test: impl Fn(T) -> bool) -> Mask {
    (0..items.len()).fold(0, |set, i| set | Mask::from(test(items[i])) << i)
}

/// Which of these units pass a test. They must be no more than a mask has bits.
#[inline]
pub(super) fn units_where(range: Range<u16>, test: impl Fn(Unit) -> bool) -> Mask {
    let numbered = units(range).enumerate();
    numbered.fold(0, |set, (i, unit)| set | Mask::from(test(unit)) << i)
}

/// The units of a range that a mask stands for.
#[inline]
pub(super) fn units_in(range: &Range<u16>, mask: Mask) -> impl Iterator<Item = Unit> {
    members(mask).map(|index| Unit(range.start + index as u16))
}

/// The positions of a mask's bits.
#[inline]
pub(super) fn members(mask: Mask) -> impl Iterator<Item = usize> + Clone {
    crate::grid::Values(mask).iter().map(usize::from)
}
