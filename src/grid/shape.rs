//! The size of a grid and of its boxes, and the places and houses that these give it.

use std::fmt;
use std::ops::RangeInclusive;
use std::str::FromStr;

use derive_more::Display;

use super::{Cell, Corners, Overlap};

/// A board: one grid, or several that overlap. The rows and columns of a box fix a grid's size.
#[derive(Clone, Copy, Debug, Display, PartialEq, Eq, Hash)]
#[display("{box_height}x{box_width}")]
pub(crate) struct Shape {
    box_height: u8,
    box_width: u8,
    corners: Corners,
}

/// A cell of a grid of any size, counted from 0.
#[derive(Clone, Copy, Debug, Display, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[display("r{}c{}", row + 1, column + 1)]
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
    pub const STANDARD: Self = Self::of_box(3, 3);
    pub const SIDES: RangeInclusive<usize> = 4..=25;
    pub const MOST_CELLS: usize = 1024;

    const fn of_box(height: usize, width: usize) -> Self {
        Self {
            box_height: height as u8,
            box_width: width as u8,
            corners: Corners::ONE,
        }
    }

    pub fn new(box_height: usize, box_width: usize) -> Option<Self> {
        let side = box_height.saturating_mul(box_width);
        let is_sound = box_height.min(box_width) > 1 && Self::SIDES.contains(&side);
        is_sound.then(|| Self::of_box(box_height, box_width))
    }

    /// Every shape with this side, the usual one first: as square as can be, and wider than tall.
    pub fn all_of_side(side: usize) -> impl Iterator<Item = Self> {
        let heights = (2..=side.min(*Self::SIDES.end()).isqrt()).rev();
        let heights = heights.filter(move |&height| side.is_multiple_of(height));
        heights.flat_map(move |height| {
            let upright = Self::new(side / height, height).filter(|_| height * height != side);
            Self::new(height, side / height).into_iter().chain(upright)
        })
    }

    pub fn of_side(side: usize) -> Option<Self> {
        Self::all_of_side(side).next()
    }

    /// The usual shape; or, for a prime side, one whose boxes are its rows.
    pub fn of_any_side(side: usize) -> Option<Self> {
        Self::of_side(side).or(Self::SIDES.contains(&side).then(|| Self::of_box(1, side)))
    }

    /// Grids of this size that lie as `overlap` says.
    pub fn overlapping(self, overlap: Overlap) -> Result<Self, &'static str> {
        let inset = |length: u8| self.side() as u8 - length;
        let (down, right) = (inset(self.box_height), inset(self.box_width));
        let corner = |(row, column)| Place::new(row * down, column * right);
        let samurai = [(0u8, 0u8), (0, 2), (1, 1), (2, 0), (2, 2)];
        let corners = match overlap {
            Overlap::At(corners) => corners,
            Overlap::Samurai => Corners::new(samurai.map(corner).into())?,
        };
        let board = Self { corners, ..self };
        let [rows, columns] = board.extent();
        if rows.max(columns) > u64::BITS as usize || board.cells() > Self::MOST_CELLS {
            return Err("found grids past the limit of 64 rows, 64 columns and 1024 cells in all");
        }
        Ok(board)
    }

    /// How its grids lie, if it has several.
    pub fn overlap(self) -> Option<Overlap> {
        match self.has_several_grids() {
            true if self.overlapping(Overlap::Samurai) == Ok(self) => Some(Overlap::Samurai),
            true => Some(Overlap::At(self.corners)),
            false => None,
        }
    }

    pub fn has_several_grids(&self) -> bool {
        self.corners.count > 1
    }

    pub fn one_grid(self) -> Self {
        Self::of_box(self.box_height(), self.box_width())
    }

    /// The top left corner of each grid.
    pub fn grids(&self) -> &[Place] {
        self.corners.all()
    }

    /// Where a place is within the grid at `corner`, if it is.
    pub fn within(&self, corner: Place, place: Place) -> Option<Place> {
        let row = place.row.checked_sub(corner.row)?;
        let column = place.column.checked_sub(corner.column)?;
        (usize::from(row.max(column)) < self.side()).then_some(Place { row, column })
    }

    /// Groups of places in one grid, as they lie in each grid of the board.
    pub fn in_each_grid(&self, groups: Vec<Vec<Place>>) -> Vec<Vec<Place>> {
        if !self.has_several_grids() {
            return groups;
        }
        let mut all = Vec::new();
        for &corner in self.grids() {
            let moved = |group: &Vec<Place>| group.iter().map(|at| at.moved_by(corner)).collect();
            all.extend(groups.iter().map(moved));
        }
        all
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

    pub fn cells(self) -> usize {
        match self.has_several_grids() {
            true => self.cells_above(self.extent()[0]),
            false => self.side() * self.side(),
        }
    }

    /// A bit for each column in which a row has a cell.
    fn columns_in(&self, row: usize) -> u64 {
        let is_crossed = |corner: &&Place| row.wrapping_sub(corner.row.into()) < self.side();
        let with_grid =
            |columns, corner: &Place| columns | ((1 << self.side()) - 1) << corner.column;
        self.grids().iter().filter(is_crossed).fold(0, with_grid)
    }

    fn cells_above(&self, row: usize) -> usize {
        let length = |row| self.columns_in(row).count_ones() as usize;
        (0..row).map(length).sum()
    }

    pub const fn box_height(self) -> usize {
        self.box_height as usize
    }

    pub const fn box_width(self) -> usize {
        self.box_width as usize
    }

    /// Whether the board has a cell there.
    pub fn has(&self, place: Place) -> bool {
        let is_in_grid = |&corner: &Place| self.within(corner, place).is_some();
        self.grids().iter().any(is_in_grid)
    }

    /// The place in this row and column, which are counted from 1.
    pub fn at(self, row: usize, column: usize) -> Option<Place> {
        let line = |number: usize| u8::try_from(number.checked_sub(1)?).ok();
        Some(Place::new(line(row)?, line(column)?)).filter(|&place| self.has(place))
    }

    /// The index of `place` in reading order.
    pub fn index(&self, Place { row, column }: Place) -> usize {
        if !self.has_several_grids() {
            return usize::from(row) * self.side() + usize::from(column);
        }
        let before = self.columns_in(row.into()) % (1 << column);
        self.cells_above(row.into()) + before.count_ones() as usize
    }

    /// The place with this index in reading order.
    pub fn place(self, index: usize) -> Place {
        let in_one_grid = Place::new((index / self.side()) as u8, (index % self.side()) as u8);
        let among_several = self.has_several_grids().then(|| self.places().nth(index));
        among_several.flatten().unwrap_or(in_one_grid)
    }

    /// Every place, in reading order.
    pub fn places(self) -> impl Iterator<Item = Place> + Clone {
        let [rows, columns] = self.extent().map(|length| length as u8);
        (0..rows).flat_map(move |row| {
            let own = self.columns_in(row.into());
            let columns = (0..columns).filter(move |column| own >> column & 1 == 1);
            columns.map(move |column| Place { row, column })
        })
    }

    /// Boxes are numbered in reading order, grid by grid. A place counts as in the first grid that has it.
    pub fn box_of(self, place: Place) -> usize {
        let number = |(grid, &corner)| Some(grid * self.side() + self.box_within(corner, place)?);
        (0usize..).zip(self.grids()).find_map(number).unwrap_or(0)
    }

    /// The number of a place's box within the grid at `corner`.
    pub fn box_within(&self, corner: Place, place: Place) -> Option<usize> {
        let Place { row, column } = self.within(corner, place)?;
        Some((row / self.box_height * self.box_height + column / self.box_width).into())
    }

    /// The place so many rows down and columns to the right of another.
    pub fn step(self, from: Place, [down, right]: Step) -> Option<Place> {
        let row = from.row.checked_add_signed(down)?;
        let column = from.column.checked_add_signed(right)?;
        Some(Place { row, column }).filter(|&place| self.has(place))
    }

    /// The places that share an edge with `place`.
    pub fn neighbours(self, place: Place) -> impl Iterator<Item = Place> + Clone {
        let steps = [[-1, 0], [0, -1], [0, 1], [1, 0]].into_iter();
        steps.filter_map(move |step| self.step(place, step))
    }

    /// The places from `from` to the edge of the grid, one `step` at a time.
    pub fn ray(self, from: Place, step: Step) -> impl Iterator<Item = Place> {
        std::iter::successors(Some(from), move |&place| self.step(place, step))
    }
}

impl Default for Shape {
    fn default() -> Self {
        Self::STANDARD
    }
}

impl Place {
    const fn new(row: u8, column: u8) -> Self {
        Self { row, column }
    }

    /// Counted from 1.
    pub fn row_and_column(self) -> (usize, usize) {
        (usize::from(self.row) + 1, usize::from(self.column) + 1)
    }

    /// The place that this one of a grid has on the board, if the grid starts at `corner`.
    pub fn moved_by(self, corner: Self) -> Self {
        Self::new(self.row + corner.row, self.column + corner.column)
    }

    /// One step toward another place, if that is on its row, its column or a diagonal.
    pub fn toward(self, other: Self) -> Option<Step> {
        let down = other.row as i8 - self.row as i8;
        let right = other.column as i8 - self.column as i8;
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

impl fmt::Display for HouseName {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match (self.kind, self.start) {
            (kind, None) => write!(f, "{kind} {}", self.index + 1),
            ("box", Some(start)) => write!(f, "the box at {start}"),
            (kind, Some(start)) => write!(f, "the {kind} from {start}"),
        }
    }
}
