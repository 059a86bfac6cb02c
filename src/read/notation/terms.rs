//! What is known of a grid beside its cells.

use std::fmt;

use super::statement::place_named;
use crate::grid::{Corners, Grid, Overlap, Puzzle, Shape, Symbols};

const NO_SIDE: &str =
    "expected a side from 4 to 25 that has boxes, such as 6 or 16; any other needs @regions";

/// What has been stated, by `@box 3x2` and its like or by flags. Each holds for grids of its size.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(crate) struct Terms {
    pub side: Option<usize>,
    pub shape: Option<Shape>,
    pub symbols: Option<Symbols>,
    pub overlap: Option<Overlap>,
    /// Whether the grid has regions or rules of its own, which shows that it is a puzzle.
    pub has_rules: bool,
}

/// The surroundings of a grid's cells, which affect how they are read.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Setting {
    pub terms: Terms,
    /// The boxes that are drawn around the cells.
    pub frame: Option<Shape>,
    /// Whether the cells have one character each, with nothing between.
    pub is_packed: bool,
    /// Whether the cells come one after another, and not in rows.
    pub is_line: bool,
    /// Whether the cells are in a text that may well be about something else.
    pub is_in_prose: bool,
    /// Whether a grid is expected here, so that the cells need not look like one.
    pub is_due: bool,
}

impl Terms {
    /// All that holds for a grid, and so for an answer to it.
    pub fn of(grid: &Grid) -> Self {
        let shape = grid.shape();
        Self {
            side: Some(shape.side()),
            shape: Some(shape.one_grid()),
            overlap: shape.overlap(),
            symbols: Some(grid.symbols()),
            has_rules: grid.is_variant(),
        }
    }

    /// These terms, with the usual ones for a grid with this side if it is written in digits.
    pub fn for_side(self, side: usize) -> Self {
        let usual = Shape::of_any_side(side).filter(|_| side <= 9 && self == Self::default());
        usual.map_or(self, |shape| Self::of(&Puzzle::empty(shape).into()))
    }

    /// Takes a word that followed an `@`, and the text after it. `None` if the word is no term.
    pub fn state(&mut self, name: &str, text: &str) -> Option<Result<(), &'static str>> {
        Some(match &*name.to_ascii_lowercase() {
            "size" => {
                // A prime side is checked against the regions, which may come later.
                let side = text.parse().ok().filter(|side| Shape::SIDES.contains(side));
                side.map(|side| self.side = Some(side)).ok_or(NO_SIDE)
            }
            "box" => text.parse().map(|shape| self.shape = Some(shape)),
            "symbols" => text.parse().map(|symbols| self.symbols = Some(symbols)),
            "samurai" if !text.is_empty() => Err("@samurai takes nothing"),
            "samurai" => self.set_overlap(Overlap::Samurai),
            "grids" => {
                let words = text.split([' ', '\t', '\n', '\r', ',']);
                let corners = words.filter(|word| !word.is_empty()).map(place_named);
                Corners::new(corners.collect::<Option<_>>().unwrap_or_default())
                    .and_then(|corners| self.set_overlap(Overlap::At(corners)))
            }
            _ => return None,
        })
    }

    fn set_overlap(&mut self, overlap: Overlap) -> Result<(), &'static str> {
        self.has_rules = true;
        let twice = Err("found @samurai or @grids twice, expected once for a puzzle");
        self.overlap.replace(overlap).map_or(Ok(()), |_| twice)
    }

    /// The shape of one grid, if the terms state a size that has one.
    pub(super) fn grid(self) -> Option<Shape> {
        self.shape_of(self.sides().next()?)
    }

    /// The board of several grids that the terms state, or else a Samurai of their size. `None` if there is no such board.
    pub fn overlapping(self) -> Option<Shape> {
        let grid = self.shape_of(self.sides().next().unwrap_or(9))?;
        let overlap = self.overlap.unwrap_or(Overlap::Samurai);
        grid.overlapping(overlap).ok()
    }

    pub fn side(text: &str) -> Result<usize, &'static str> {
        let side = text.parse().ok().and_then(Shape::of_side).map(Shape::side);
        side.ok_or(NO_SIDE)
    }

    /// The side that each stated term implies.
    pub fn sides(self) -> impl Iterator<Item = usize> {
        let (of_shape, of_symbols) = (self.shape.map(Shape::side), self.symbols.map(Symbols::side));
        [self.side, of_shape, of_symbols].into_iter().flatten()
    }

    /// Whether 9×9 grids are to have other symbols than digits.
    pub fn has_lettered_nine(self) -> bool {
        self.symbols
            .is_some_and(|symbols| symbols.side() == 9 && symbols != Symbols::numbers(9))
    }

    /// These terms, with any that are missing taken from `others`.
    pub fn or(self, others: Self) -> Self {
        Self {
            side: self.side.or(others.side),
            shape: self.shape.or(others.shape),
            symbols: self.symbols.or(others.symbols),
            overlap: self.overlap.or(others.overlap),
            has_rules: self.has_rules || others.has_rules,
        }
    }

    /// The shape of a grid with this side. One with a prime side needs regions.
    pub fn shape_of(self, side: usize) -> Option<Shape> {
        let stated = self.shape.filter(|shape| shape.side() == side);
        stated.or(Shape::of_side(side))
    }
}

/// Writes any that are stated but the size, each after a space.
impl fmt::Display for Terms {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let (overlap, shape, symbols) = (self.overlap, self.shape, self.symbols);
        overlap.map_or(Ok(()), |overlap| write!(f, " @{overlap}"))?;
        shape.map_or(Ok(()), |shape| write!(f, " @box {shape}"))?;
        symbols.map_or(Ok(()), |symbols| write!(f, " @symbols {symbols}"))
    }
}

impl Setting {
    /// The shape of a grid with this many cells. A prime side needs no regions if a grid is expected,
    /// or if the cells are on one line and all `are_filled`.
    pub fn shape_of(self, cells: usize, are_filled: bool) -> Option<Shape> {
        let side = cells.isqrt();
        let is_square = side * side == cells;
        if self.is_due
            && (self.terms.overlap.is_some() || !is_square)
            && let Some(board) = self.terms.overlapping().filter(|own| own.cells() == cells)
        {
            return Some(board);
        }
        let prime = Shape::of_any_side(side).filter(|_| self.is_due || are_filled && self.is_line);
        self.terms.shape_of(side).or(prime).filter(|_| is_square)
    }

    pub fn on_line(mut self) -> Self {
        self.is_line = true;
        self
    }

    pub fn expects(self, side: usize) -> bool {
        self.is_due || self.terms.sides().any(|own| own == side)
    }
}
