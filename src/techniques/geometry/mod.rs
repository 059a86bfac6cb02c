//! What the techniques know of a grid: its cells, its units, who sees whom, and what its rules demand.

pub mod custom;
pub mod standard;

use std::ops::{IndexMut, Range};

use derive_more::{From, Into};

use super::prelude::*;
use super::rules::Demands;
use crate::grid::Bits;

/// A cell's number in reading order.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, From, Into)]
#[into(usize)]
pub struct Cell(pub u16);

impl Cell {
    pub const fn index(self) -> usize {
        self.0 as usize
    }
}

/// A bit for each of 128 × `WORDS` cells.
pub type CellBits<const WORDS: usize> = Bits<Cell, u128, WORDS>;

pub trait CellSet: BitSet<Cell> {}

impl<S: BitSet<Cell>> CellSet for S {}

/// Cells in which no digit repeats. A *house* is a unit that has every digit.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Unit(pub u16);

impl Unit {
    pub const fn index(self) -> usize {
        self.0 as usize
    }
}

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum UnitKind {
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

/// A house of a cell, and the cell's bit in it.
pub type Seat = (Unit, Mask);

/// Houses that share no cell.
pub type Family = Range<u16>;

pub fn units(range: Range<u16>) -> impl Iterator<Item = Unit> + Clone {
    range.map(Unit)
}

pub(crate) trait Geometry: Copy {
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
    fn name(self, unit: Unit) -> String;
    /// The number by which a player knows the unit, if it is a box that has one.
    fn box_number(self, unit: Unit) -> Option<usize>;
    /// `None` if its houses are all that its rules ask.
    fn demands(&self) -> Option<&Demands<Self::Cells>>;

    /// Looks for a technique that only this kind of grid has.
    fn find_own(position: &Position<Self>, technique: Technique, finds: &mut Finds<Self>);

    /// The steps past the top of the ladder, or else the lowest rating that one can have.
    fn beyond(_: &Position<Self>, _: Rating, _: Effort) -> Result<Steps<Self>, Rating> {
        Err(Trial.base())
    }

    /// A quick test, which is true of any places in a house that might all see a cell outside it.
    fn may_be_confined(self, _: Unit, places: Mask) -> bool {
        places & places.wrapping_sub(1) != 0
    }

    fn all_cells(self) -> impl Iterator<Item = Cell> {
        (0..self.cell_count() as u16).map(Cell)
    }

    fn is_out_of_time(self) -> bool {
        false
    }

    fn lines(self) -> Range<u16> {
        0..self.unit_counts()[0]
    }

    /// The houses that are no lines.
    fn boxes(self) -> Range<u16> {
        self.unit_counts()[0]..self.unit_counts()[1]
    }

    fn houses(self) -> Range<u16> {
        0..self.unit_counts()[1]
    }

    fn groups(self) -> Range<u16> {
        self.unit_counts()[1]..self.unit_counts()[2]
    }

    fn is_box(self, unit: Unit) -> bool {
        self.boxes().contains(&unit.0)
    }

    fn houses_of(&self, cell: Cell) -> impl Iterator<Item = Unit> + Clone {
        self.seats(cell).iter().map(|&(house, _)| house)
    }

    fn set_of(self, units: &[Unit]) -> Self::Cells {
        units.iter().map(|&unit| self.set(unit)).collect()
    }

    /// The units that hold all of `cells`.
    fn units_holding(&self, cells: Self::Cells) -> impl Iterator<Item = Unit> {
        let units_of = |cell| self.houses_of(cell).chain(units(self.groups()));
        let near = cells.first().into_iter().flat_map(units_of);
        near.filter(move |&unit| cells.is_within(self.set(unit)))
    }

    /// The cells that see all of `cells`, which must not be none.
    fn common_peers(self, cells: Self::Cells) -> Self::Cells {
        let peers = cells.iter().map(|cell| self.peers(cell));
        peers.reduce(|a, b| a & b).unwrap_or(Self::Cells::NONE)
    }
}
