//! The size of a grid and of its boxes, and the places and houses that these give it.

use std::fmt;
use std::ops::RangeInclusive;
use std::str::FromStr;

use crate::grid::board::Cell;

/// The rows and columns of a box, which fix the grid's size. It displays as `2x3`.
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

/// Rows down, and columns to the right.
pub(crate) type Step = [i8; 2];

/// Places that hold every value once.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct House {
    pub name: HouseName,
    pub places: Vec<Place>,
}

/// A house's kind and number. It displays as `column 7`.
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

    pub const MOST_CELLS: usize = 1024;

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

    /// The usual shape; or, for a prime side, one whose boxes are its rows.
    pub fn of_any_side(side: usize) -> Option<Self> {
        Self::of_side(side).or(Self::SIDES.contains(&side).then_some(Self {
            box_height: 1,
            box_width: side as u8,
        }))
    }

    pub fn has_boxes(self) -> bool {
        self.box_height > 1
    }

    /// How many rows, columns and values it has.
    pub const fn side(self) -> usize {
        self.box_height() * self.box_width()
    }

    /// How many rows and columns the board has.
    pub fn extent(self) -> [usize; 2] {
        [self.side(); 2]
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

    /// The index of `place` in reading order.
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

    /// The place so many rows down and columns to the right of another.
    pub fn step(self, from: Place, [down, right]: Step) -> Option<Place> {
        let moved = |line: u8, by: i8| {
            line.checked_add_signed(by)
                .filter(|&line| usize::from(line) < self.side())
        };
        Some(Place {
            row: moved(from.row, down)?,
            column: moved(from.column, right)?,
        })
    }

    /// The places that share an edge with `place`.
    pub fn neighbours(self, place: Place) -> impl Iterator<Item = Place> + Clone {
        [[-1, 0], [0, -1], [0, 1], [1, 0]]
            .into_iter()
            .filter_map(move |step| self.step(place, step))
    }

    /// The places from `from` to the edge of the grid, one `step` at a time.
    pub fn ray(self, from: Place, step: Step) -> impl Iterator<Item = Place> {
        std::iter::successors(Some(from), move |&place| self.step(place, step))
    }
}

impl Place {
    /// One step toward another place, if that is on its row, its column or a diagonal.
    pub fn toward(self, other: Self) -> Option<Step> {
        let (down, right) = (
            other.row as i8 - self.row as i8,
            other.column as i8 - self.column as i8,
        );
        (self != other && (down == 0 || right == 0 || down.abs() == right.abs()))
            .then(|| [down.signum(), right.signum()])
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
