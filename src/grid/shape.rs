//! The size of a grid and of its boxes, and the places and houses that these give it.

use std::fmt;
use std::ops::RangeInclusive;
use std::str::FromStr;

use super::overlap::{Corners, Overlap};
use crate::grid::board::Cell;

/// A board: one grid, or several that overlap. The rows and columns of a box fix a grid's size, and it displays
/// as those: `2x3`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Shape {
    box_height: u8,
    box_width: u8,
    corners: Corners,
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

/// It displays as `column 7`; or, among several grids, as `the column from r7c7`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct HouseName {
    pub kind: &'static str,
    pub index: usize,
    /// Its first cell, if a number would not identify it.
    pub start: Option<Place>,
}

impl Shape {
    pub const STANDARD: Self = Self {
        box_height: 3,
        box_width: 3,
        corners: Corners::ONE,
    };
    pub const SIDES: RangeInclusive<usize> = 4..=25;

    pub const MOST_CELLS: usize = 1024;

    pub fn new(box_height: usize, box_width: usize) -> Option<Self> {
        (box_height.min(box_width) > 1
            && Self::SIDES.contains(&box_height.saturating_mul(box_width)))
        .then_some(Self {
            box_height: box_height as u8,
            box_width: box_width as u8,
            corners: Corners::ONE,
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
            corners: Corners::ONE,
        }))
    }

    /// Grids of this size that lie as `overlap` says.
    pub fn overlapping(self, overlap: Overlap) -> Result<Self, &'static str> {
        let [down, right] =
            [self.box_height, self.box_width].map(|length| self.side() as u8 - length);
        let samurai = [(0, 0), (0, 2), (1, 1), (2, 0), (2, 2)];
        let corners = match overlap {
            Overlap::At(corners) => corners,
            Overlap::Samurai => Corners::new(
                samurai
                    .map(|(row, column)| Place {
                        row: row * down,
                        column: column * right,
                    })
                    .into(),
            )?,
        };
        let board = Self { corners, ..self };
        Some(board)
            .filter(|board| {
                board
                    .extent()
                    .iter()
                    .all(|&length| length <= u64::BITS as usize)
                    && board.cells() <= Self::MOST_CELLS
            })
            .ok_or("found grids past the limit of 64 rows, 64 columns and 1024 cells in all")
    }

    /// How its grids lie, if it has several.
    pub fn overlap(self) -> Option<Overlap> {
        let is_samurai = || self.overlapping(Overlap::Samurai) == Ok(self);
        self.has_several_grids().then(|| {
            if is_samurai() {
                Overlap::Samurai
            } else {
                Overlap::At(self.corners)
            }
        })
    }

    #[inline]
    pub fn has_several_grids(&self) -> bool {
        self.corners.are_several()
    }

    pub fn one_grid(self) -> Self {
        Self {
            corners: Corners::ONE,
            ..self
        }
    }

    /// The top left corner of each grid.
    pub fn grids(&self) -> &[Place] {
        self.corners.all()
    }

    /// Where a place is within the grid at `corner`, if it is.
    pub fn within(&self, corner: Place, place: Place) -> Option<Place> {
        let line = |own: u8, first: u8| {
            own.checked_sub(first)
                .filter(|&line| usize::from(line) < self.side())
        };
        Some(Place {
            row: line(place.row, corner.row)?,
            column: line(place.column, corner.column)?,
        })
    }

    /// Groups of places in one grid, as they lie in each grid of the board.
    pub fn in_each_grid(&self, mut groups: Vec<Vec<Place>>) -> Vec<Vec<Place>> {
        if self.has_several_grids() {
            let moved = |&corner: &Place| {
                groups
                    .iter()
                    .map(move |group| group.iter().map(|place| place.moved_by(corner)).collect())
            };
            groups = self.grids().iter().flat_map(moved).collect();
        }
        groups
    }

    /// `9×9 grid`, or `board of 5 overlapping 9×9 grids`.
    pub fn size_in_words(self) -> String {
        match (self.grids().len(), self.side()) {
            (1, side) => format!("{side}×{side} grid"),
            (grids, side) => format!("board of {grids} overlapping {side}×{side} grids"),
        }
    }

    pub fn has_boxes(self) -> bool {
        self.box_height > 1
    }

    /// How many rows, columns and values a grid has.
    pub const fn side(self) -> usize {
        self.box_height() * self.box_width()
    }

    /// How many rows and columns the board has.
    pub fn extent(self) -> [usize; 2] {
        let last = |line: fn(&Place) -> u8| self.grids().iter().map(line).max().unwrap_or(0);
        [last(|corner| corner.row), last(|corner| corner.column)]
            .map(|last| usize::from(last) + self.side())
    }

    #[inline]
    pub fn cells(self) -> usize {
        self.cells_above(if self.has_several_grids() {
            self.extent()[0]
        } else {
            self.side()
        })
    }

    /// A bit for each column in which a row has a cell.
    #[inline]
    fn columns_in(&self, row: usize) -> u64 {
        let crossed = self
            .grids()
            .iter()
            .filter(|corner| row.wrapping_sub(corner.row.into()) < self.side());
        crossed.fold(0, |columns, corner| {
            columns | ((1 << self.side()) - 1) << corner.column
        })
    }

    #[inline]
    fn cells_above(&self, row: usize) -> usize {
        match self.has_several_grids() {
            true => (0..row)
                .map(|row| self.columns_in(row).count_ones() as usize)
                .sum(),
            false => row * self.side(),
        }
    }

    pub const fn box_height(self) -> usize {
        self.box_height as usize
    }

    pub const fn box_width(self) -> usize {
        self.box_width as usize
    }

    /// Whether the board has a cell there.
    #[inline]
    pub fn has(&self, place: Place) -> bool {
        self.grids()
            .iter()
            .any(|&corner| self.within(corner, place).is_some())
    }

    /// The place in this row and column, which are counted from 1.
    pub fn at(self, row: usize, column: usize) -> Option<Place> {
        let line = |number: usize| u8::try_from(number.checked_sub(1)?).ok();
        Some(Place {
            row: line(row)?,
            column: line(column)?,
        })
        .filter(|&place| self.has(place))
    }

    /// The index of `place` in reading order.
    #[inline]
    pub fn index(&self, Place { row, column }: Place) -> usize {
        let before = match self.has_several_grids() {
            true => (self.columns_in(row.into()) % (1 << column)).count_ones() as usize,
            false => column.into(),
        };
        self.cells_above(row.into()) + before
    }

    /// The place with this index in reading order.
    #[inline]
    pub fn place(self, index: usize) -> Place {
        let in_one_grid = Place {
            row: (index / self.side()) as u8,
            column: (index % self.side()) as u8,
        };
        let among_several = self.has_several_grids().then(|| self.places().nth(index));
        among_several.flatten().unwrap_or(in_one_grid)
    }

    /// Every place, in reading order.
    pub fn places(self) -> impl Iterator<Item = Place> + Clone {
        let [rows, columns] = self.extent().map(|length| length as u8);
        (0..rows).flat_map(move |row| {
            let own = self.columns_in(row.into());
            (0..columns)
                .filter(move |column| own >> column & 1 == 1)
                .map(move |column| Place { row, column })
        })
    }

    /// Boxes are numbered in reading order, grid by grid. A place counts as in the first grid that has it.
    pub fn box_of(self, place: Place) -> usize {
        let boxes = self
            .grids()
            .iter()
            .map(|&corner| self.box_within(corner, place));
        boxes
            .enumerate()
            .find_map(|(grid, own)| Some(grid * self.side() + own?))
            .unwrap_or(0)
    }

    /// The number of a place's box within the grid at `corner`.
    pub fn box_within(&self, corner: Place, place: Place) -> Option<usize> {
        let Place { row, column } = self.within(corner, place)?;
        Some((row / self.box_height * self.box_height + column / self.box_width).into())
    }

    /// The place so many rows down and columns to the right of another.
    pub fn step(self, from: Place, [down, right]: Step) -> Option<Place> {
        let (row, column) = (
            from.row.checked_add_signed(down)?,
            from.column.checked_add_signed(right)?,
        );
        Some(Place { row, column }).filter(|&place| self.has(place))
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
    /// The place that this one of a grid has on the board, if the grid starts at `corner`.
    pub fn moved_by(self, corner: Self) -> Self {
        Self {
            row: self.row + corner.row,
            column: self.column + corner.column,
        }
    }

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
        match (self.kind, self.start) {
            (kind, None) => write!(f, "{kind} {}", self.index + 1),
            ("box", Some(start)) => write!(f, "the box at {start}"),
            (kind, Some(start)) => write!(f, "the {kind} from {start}"),
        }
    }
}
