//! Cells and units. The shape of the board is stated once, in `UNITS_OF`; the rest follows from it.

use derive_more::{Debug, Display};

use crate::grid::{Bits, array, bit_set::Numbered};

/// One of the 81 cells. It displays as `r4c7`, and cells are ordered as they are read.
#[derive(Clone, Copy, Debug, Display, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[display("r{}c{}", self.row(), self.column())]
#[debug("{self}")]
pub struct Cell(u8);

/// A row, a column or a box: nine cells that must hold nine different digits.
///
/// It displays as `row 4`, `column 7` or `box 6`. Boxes are numbered in reading order.
#[derive(Clone, Copy, Debug, Display, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[display("{} {}", ["row", "column", "box"][self.kind()], self.number())]
#[debug("{self}")]
pub struct Unit(u8);

pub(crate) type CellSet = Bits<Cell, u128, 1>;

/// The row, column and box of each cell. Rows are units 0 to 8, columns 9 to 17, boxes 18 to 26.
static UNITS_OF: [[Unit; 3]; Cell::COUNT] = array!(Cell::COUNT, |cell| {
    let (row, column) = (cell as u8 / 9, cell as u8 % 9);
    let square = row / 3 * 3 + column / 3;
    [Unit(row), Unit(9 + column), Unit(18 + square)]
});

/// The nine cells of each unit.
static CELLS_OF: [[Cell; 9]; Unit::COUNT] = array!(Unit::COUNT, |unit| {
    let (mut cells, mut found, mut cell) = ([Cell(0); 9], 0, 0);
    while found < cells.len() {
        cells[found] = Cell::from_index(cell);
        found += (UNITS_OF[cell][unit / 9].index() == unit) as usize;
        cell += 1;
    }
    cells
});

/// The 20 other cells that share a unit with each cell.
static PEERS: [[Cell; 20]; Cell::COUNT] = array!(Cell::COUNT, |cell| {
    let (mut peers, mut found, mut other) = ([Cell(0); 20], 0, 0);
    while found < peers.len() {
        let (a, b) = (UNITS_OF[cell], UNITS_OF[other]);
        if cell != other && (a[0].0 == b[0].0 || a[1].0 == b[1].0 || a[2].0 == b[2].0) {
            (peers[found], found) = (Cell::from_index(other), found + 1);
        }
        other += 1;
    }
    peers
});

impl Cell {
    pub(crate) const COUNT: usize = 81;

    /// The cell in this row and column, if both are from 1 to 9.
    pub fn new(row: u8, column: u8) -> Option<Self> {
        let on_board = (1..=9).contains(&row) && (1..=9).contains(&column);
        on_board.then(|| Unit(row - 1).cells()[usize::from(column - 1)])
    }

    /// Every cell, in reading order.
    pub fn all() -> impl DoubleEndedIterator<Item = Self> + Clone {
        (0..Self::COUNT).map(Self::from_index)
    }

    /// Its row, from 1 to 9.
    pub fn row(self) -> u8 {
        self.units()[0].number()
    }

    /// Its column, from 1 to 9.
    pub fn column(self) -> u8 {
        self.units()[1].number()
    }

    /// Its place in reading order, from 0 to 80.
    pub(crate) const fn index(self) -> usize {
        self.0 as usize
    }

    pub(crate) const fn from_index(index: usize) -> Self {
        debug_assert!(index < Self::COUNT);
        Self(index as u8)
    }

    /// Its row, column and box.
    pub(crate) const fn units(self) -> [Unit; 3] {
        UNITS_OF[self.index()]
    }

    pub(crate) const fn peers(self) -> &'static [Cell; 20] {
        &PEERS[self.index()]
    }
}

impl Numbered for Cell {
    fn number(self) -> usize {
        self.index()
    }

    fn numbered(number: u16) -> Self {
        Self(number as u8)
    }
}

impl Unit {
    pub(crate) const COUNT: usize = 27;

    /// Its nine cells, in reading order.
    pub const fn cells(self) -> &'static [Cell; 9] {
        &CELLS_OF[self.index()]
    }

    /// The rows, then the columns, then the boxes.
    pub(crate) fn all() -> impl Iterator<Item = Self> + Clone {
        (0..Self::COUNT).map(Self::from_index)
    }

    /// The box with this index, from 0 to 8.
    pub(crate) const fn nth_box(index: usize) -> Self {
        Self::from_index(18 + index)
    }

    pub(crate) const fn index(self) -> usize {
        self.0 as usize
    }

    pub(crate) const fn from_index(index: usize) -> Self {
        debug_assert!(index < Self::COUNT);
        Self(index as u8)
    }

    /// 0 for a row, 1 for a column, 2 for a box: its place in [`Cell::units`].
    pub(crate) fn kind(self) -> usize {
        self.index() / 9
    }

    fn number(self) -> u8 {
        self.0 % 9 + 1
    }
}
