//! The size of a grid and of its boxes, and the places and houses that these give it.

use std::fmt;
use std::ops::RangeInclusive;
use std::str::FromStr;

use crate::board::Cell;

/// It displays as `2x3`: the rows and the columns of a box.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Shape {
    box_height: u8,
    box_width: u8,
}

/// A cell of a grid of any size, counted from 0. It displays as `r4c12`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(crate) struct Place {
    pub row: u8,
    pub column: u8,
}

/// Places that hold every value once.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct House {
    pub name: HouseName,
    pub places: Vec<Place>,
}

/// It displays as `column 7`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct HouseName {
    pub kind: &'static str,
    pub index: usize,
}

impl Shape {
    pub const STANDARD: Self = Self {
        box_height: 3,
        box_width: 3,
    };
    pub const SIDES: RangeInclusive<usize> = 4..=25;

    pub fn new(box_height: usize, box_width: usize) -> Option<Self> {
        (box_height.min(box_width) > 1
            && Self::SIDES.contains(&box_height.saturating_mul(box_width)))
        .then_some(Self {
            box_height: box_height as u8,
            box_width: box_width as u8,
        })
    }

    /// Every shape with this side, the usual one first: as square as can be, and wider than tall.
    pub fn all_of_side(side: usize) -> impl Iterator<Item = Self> {
        let heights = (2..=side.min(*Self::SIDES.end()).isqrt())
            .rev()
            .filter(move |&height| side.is_multiple_of(height));
        heights
            .flat_map(move |height| {
                let width = side / height;
                [
                    Self::new(height, width),
                    Self::new(width, height).filter(|_| width != height),
                ]
            })
            .flatten()
    }

    pub fn of_side(side: usize) -> Option<Self> {
        Self::all_of_side(side).next()
    }

    /// The usual shape with so many cells.
    pub fn of_cells(cells: usize) -> Option<Self> {
        Some(cells.isqrt())
            .filter(|side| side * side == cells)
            .and_then(Self::of_side)
    }

    /// How many rows, columns and values it has.
    pub const fn side(self) -> usize {
        self.box_height() * self.box_width()
    }

    pub const fn cells(self) -> usize {
        self.side() * self.side()
    }

    pub const fn box_height(self) -> usize {
        self.box_height as usize
    }

    pub const fn box_width(self) -> usize {
        self.box_width as usize
    }

    /// The place in this row and column, which are counted from 1.
    pub fn at(self, row: usize, column: usize) -> Option<Place> {
        let lines = 1..=self.side();
        (lines.contains(&row) && lines.contains(&column)).then(|| Place {
            row: row as u8 - 1,
            column: column as u8 - 1,
        })
    }

    /// Its number in reading order.
    pub fn index(self, place: Place) -> usize {
        usize::from(place.row) * self.side() + usize::from(place.column)
    }

    pub fn place(self, index: usize) -> Place {
        Place {
            row: (index / self.side()) as u8,
            column: (index % self.side()) as u8,
        }
    }

    /// Every place, in reading order.
    pub fn places(self) -> impl Iterator<Item = Place> + Clone {
        let side = self.side() as u8;
        (0..side).flat_map(move |row| (0..side).map(move |column| Place { row, column }))
    }

    /// Boxes are numbered in reading order.
    pub fn box_of(self, place: Place) -> usize {
        usize::from(place.row / self.box_height * self.box_height + place.column / self.box_width)
    }

    /// The rows, then the columns, then the boxes.
    pub fn houses(self) -> Vec<House> {
        let side = self.side();
        let names = ["row", "column", "box"]
            .into_iter()
            .flat_map(|kind| (0..side).map(move |index| HouseName { kind, index }));
        let mut houses = Vec::from_iter(names.map(|name| House {
            name,
            places: Vec::with_capacity(side),
        }));
        for place in self.places() {
            for (kind, index) in [place.row.into(), place.column.into(), self.box_of(place)]
                .into_iter()
                .enumerate()
            {
                houses[kind * side + index].places.push(place);
            }
        }
        houses
    }
}

impl From<Cell> for Place {
    fn from(cell: Cell) -> Self {
        Shape::STANDARD.place(cell.index())
    }
}

impl FromStr for Shape {
    type Err = &'static str;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        let shape = || {
            let (height, width) = text.split_once(['x', 'X', '×'])?;
            Self::new(height.parse().ok()?, width.parse().ok()?)
        };
        shape().ok_or("expected the rows and columns of a box of 4 to 25 cells, such as 3x2")
    }
}

impl fmt::Display for Shape {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}x{}", self.box_height, self.box_width)
    }
}

impl fmt::Display for Place {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "r{}c{}", self.row + 1, self.column + 1)
    }
}

impl fmt::Display for HouseName {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{} {}", self.kind, self.index + 1)
    }
}
