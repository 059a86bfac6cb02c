//! A puzzle of any size, with any pencil marks and rules.

use std::sync::Arc;

use super::rules::Cells;
use super::{
    Board, Candidates, Cell, Constraint, DigitSet, House, Place, Regions, Rule, Shape, Symbols,
    Value, Values, rules,
};

/// A puzzle from 4×4 to 25×25, or several such grids that overlap. Its cells may be given or limited to pencil marks,
/// and it may have further rules. A solution is a puzzle with every cell given.
///
/// Rows, columns and values are counted from 1, whatever symbols it is written with. It parses from
/// and displays as one line, as the `ninefold` program writes it.
///
/// ```
/// use ninefold::Puzzle;
///
/// let mut puzzle = Puzzle::new(2, 2)?;
/// assert_eq!(puzzle.count(1000), 288);
/// puzzle.set(1, 1, 3)?;
/// puzzle.restrict(1, 2, [1, 4])?;
/// assert_eq!(puzzle.count(1000), 48);
///
/// let puzzle: Puzzle = "..2121.412..4.1.".parse()?;
/// assert_eq!(puzzle.solve().unwrap().to_string(), "3421213412434312");
///
/// let variant: Puzzle = "@size 4 @diagonal @thermo r1c1-r1c4".parse()?;
/// assert_eq!(variant.count(1000), 2);
/// # Ok::<(), ninefold::PuzzleError>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Puzzle {
    pub(crate) shape: Shape,
    pub(crate) symbols: Symbols,
    /// In reading order, with 0 for a blank.
    givens: Vec<Value>,
    /// What each cell may hold. Empty if that would say no more than the givens do.
    marks: Vec<Values>,
    regions: Regions,
    /// Every rule has been checked against the shape.
    rules: Arc<[Rule]>,
}

/// Why a [`Puzzle`] could not be built or parsed.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{0}")]
pub struct PuzzleError(pub(crate) String);

impl Puzzle {
    /// The empty grid with boxes of this height and width. Each must be at least 2, and their product at most 25.
    pub fn new(box_height: usize, box_width: usize) -> Result<Self, PuzzleError> {
        let Some(shape) = Shape::new(box_height, box_width) else {
            let reason = format!("no grid from 4×4 to 25×25 has boxes of {box_height}×{box_width}");
            return Err(PuzzleError(reason));
        };
        Ok(Self::empty(shape))
    }

    /// How many rows, columns and values it has.
    pub fn side(&self) -> usize {
        self.shape.side()
    }

    /// The value in a cell, unless that is open or off the grid.
    pub fn get(&self, row: usize, column: usize) -> Option<u8> {
        self.given(self.shape.at(row, column)?)
    }

    /// Gives a cell its value, in place of any other or any pencil marks.
    pub fn set(&mut self, row: usize, column: usize, value: u8) -> Result<(), PuzzleError> {
        self.restrict(row, column, [value])
    }

    /// Lets a cell hold only these values, in place of those that it could hold before.
    pub fn restrict(
        &mut self,
        row: usize,
        column: usize,
        values: impl IntoIterator<Item = u8>,
    ) -> Result<(), PuzzleError> {
        let shape = self.shape;
        let lacks = |what| PuzzleError(format!("a {} has no {what}", shape.size_in_words()));
        let Some(place) = shape.at(row, column) else {
            return Err(lacks(format!("cell r{row}c{column}")));
        };
        let checked = |value: Value| match (1..=shape.side()).contains(&value.into()) {
            true => Ok(value),
            false => Err(lacks(format!("value {value}"))),
        };
        let values = values.into_iter().map(checked).collect::<Result<_, _>>()?;
        self.allow(place, values);
        Ok(())
    }

    pub(crate) fn empty(shape: Shape) -> Self {
        let blanks = vec![0; shape.cells()];
        Self::of_givens(shape, Symbols::numbers(shape.side()), blanks)
    }

    pub(crate) fn of_givens(shape: Shape, symbols: Symbols, givens: Vec<Value>) -> Self {
        Self {
            shape,
            symbols,
            givens,
            marks: Vec::new(),
            regions: Regions::boxes(shape),
            rules: Arc::default(),
        }
    }

    /// The same kind of puzzle, in which each cell may hold just these values.
    pub(crate) fn with_cells(&self, cells: &[Values]) -> Self {
        let givens = cells.iter().map(|values| values.single().unwrap_or(0));
        let are_plain = cells.iter().all(|&values| self.is_plain(values));
        Self {
            marks: if are_plain { vec![] } else { cells.to_vec() },
            givens: givens.collect(),
            regions: self.regions.clone(),
            rules: self.rules.clone(),
            ..*self
        }
    }

    /// The regions must be those of a grid of its size.
    pub(crate) fn with_regions(self, regions: Regions) -> Self {
        Self {
            shape: regions.shape(),
            regions,
            ..self
        }
    }

    /// Replaces the rules. The new ones must have been checked against the shape.
    pub(crate) fn with_rules(self, rules: impl Into<Arc<[Rule]>>) -> Self {
        let rules = rules.into();
        Self { rules, ..self }
    }

    /// Appends rules. A rule about the whole grid is kept only once.
    pub(crate) fn with_more_rules(self, more: Vec<Rule>) -> Self {
        let mut rules = self.rules.to_vec();
        for rule in more {
            if rule.kind.form.1 != Cells::None || !rules.contains(&rule) {
                rules.push(rule);
            }
        }
        self.with_rules(rules)
    }

    pub(crate) fn regions(&self) -> &Regions {
        &self.regions
    }

    pub(crate) fn rules(&self) -> &[Rule] {
        &self.rules
    }

    /// Whether it has other rules than those of one grid's rows, columns and boxes.
    pub(crate) fn is_variant(&self) -> bool {
        !self.rules.is_empty() || !self.regions.are_boxes() || self.shape.has_several_grids()
    }

    pub(crate) fn constraints(&self) -> impl Iterator<Item = (usize, Constraint)> {
        rules::constraints(&self.rules, &self.regions)
    }

    fn is_plain(&self, values: Values) -> bool {
        values.single().is_some() || values == self.values()
    }

    pub(crate) fn allow(&mut self, place: Place, values: Values) {
        let index = self.shape.index(place);
        if self.has_marks() || !self.is_plain(values) {
            let mut cells = self.cells();
            cells[index] = values;
            *self = self.with_cells(&cells);
        }
        self.givens[index] = values.single().unwrap_or(0);
    }

    /// Every value from 1 to the side.
    pub(crate) fn values(&self) -> Values {
        Values::up_to(self.side())
    }

    pub(crate) fn givens(&self) -> &[Value] {
        &self.givens
    }

    pub(crate) fn given(&self, place: Place) -> Option<Value> {
        Some(self.givens[self.shape.index(place)]).filter(|&value| value != 0)
    }

    /// The places that are given, in reading order.
    pub(crate) fn clues(&self) -> impl Iterator<Item = (Place, Value)> {
        let cells = self.shape.places().zip(self.givens.iter().copied());
        cells.filter(|&(_, value)| value != 0)
    }

    pub(crate) fn is_full(&self) -> bool {
        !self.givens.contains(&0)
    }

    /// What each cell may hold, by its own given or marks alone.
    pub(crate) fn cells(&self) -> Vec<Values> {
        if self.has_marks() {
            return self.marks.clone();
        }
        let of_given = |&value: &Value| match value {
            0 => self.values(),
            _ => Values::of(value),
        };
        self.givens.iter().map(of_given).collect()
    }

    pub(crate) fn has_marks(&self) -> bool {
        !self.marks.is_empty()
    }

    pub(crate) fn without_marks(&self) -> Self {
        Self {
            marks: Vec::new(),
            ..self.clone()
        }
    }

    pub(crate) fn houses(&self) -> Vec<House> {
        self.regions.houses()
    }

    /// Its givens and its marks in the terms of standard Sudoku, if it has the standard rules.
    pub(crate) fn as_standard(&self) -> Option<(Board, Candidates)> {
        let givens = self.givens[..].try_into().ok();
        let board = Board::from_numbers(givens.filter(|_| !self.is_variant())?);
        let mut marks = Candidates::ALL;
        for (cell, values) in Cell::all().zip(self.cells()) {
            marks.set(cell, DigitSet::from_bits((values.0 >> 1) as u16));
        }
        Some((board, marks))
    }
}

impl From<Board> for Puzzle {
    fn from(board: Board) -> Self {
        let givens = board.numbers().to_vec();
        Self::of_givens(Shape::STANDARD, Symbols::numbers(9), givens)
    }
}

impl From<Candidates> for Puzzle {
    fn from(marks: Candidates) -> Self {
        let cells = Cell::all().map(|cell| Values(u32::from(marks[cell].bits()) << 1));
        Self::empty(Shape::STANDARD).with_cells(&Vec::from_iter(cells))
    }
}
