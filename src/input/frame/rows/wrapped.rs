//! Grids whose rows each stand among words, as in source code: `grid.add("53..7....");`.
//!
//! Each line alone is prose. Together they must not be passed over, and they are not read either,
//! since the words may mean that the lines are columns or boxes.

use crate::input::damage;
use crate::input::decode::cells;
use crate::input::decode::symbol::{Symbol, is_cell};
use crate::input::fault::{Cause, Fault};
use crate::input::text::Line;
use crate::puzzle::Shape;

/// The latest such rows, as long as no other prose comes between them.
#[derive(Clone, Debug, Default, PartialEq)]
pub(in crate::input::frame) struct Wrapped {
    cells: Vec<Symbol>,
    /// For each row, a fault that points at it, if no other layout would report it.
    faults: Vec<Option<Box<Fault>>>,
}

impl Wrapped {
    /// Takes a line that is no sound row, and gives a fault if it is the last row of a puzzle.
    pub fn line(&mut self, line: Line, is_prose: bool, shape: Shape) -> Option<Box<Fault>> {
        let Some(row) = row_in(line.text, shape.side()) else {
            *self = Self::default();
            return None;
        };
        self.row(
            &row,
            || is_prose.then(|| line.fault(0, Cause::Wrapped)),
            shape,
        )
    }

    pub fn row(
        &mut self,
        row: &[Symbol],
        fault: impl FnOnce() -> Option<Box<Fault>>,
        shape: Shape,
    ) -> Option<Box<Fault>> {
        self.cells.extend(row);
        self.faults.push(fault());
        if self.faults.len() < shape.side() {
            return None;
        }
        // Nine-digit ids make a grid too, but hardly ever one that could be a puzzle.
        let clues = self.cells.iter().filter(|symbol| symbol.is_digit()).count();
        if clues >= damage::WRAPPED_CLUES
            && cells::spell(&self.cells, shape).is_ok_and(|grid| grid.is_lawful())
        {
            return std::mem::take(self).faults.into_iter().flatten().next();
        }
        self.cells.drain(..shape.side().min(self.cells.len()));
        self.faults.remove(0);
        None
    }
}

/// A word that is a row of cells, or else a row of the last words that are one cell each.
fn row_in(text: &str, side: usize) -> Option<Vec<Symbol>> {
    let signs = text
        .bytes()
        .filter(|&byte| is_cell(byte.into()) || matches!(byte, b',' | b'N'));
    let words = Some(text)
        .filter(|_| signs.count() >= side)?
        .split(|c: char| !is_cell(c) && !c.is_alphanumeric());
    let words = words.filter(|word| !word.is_empty());
    let mut cells: Vec<Symbol> = match words
        .clone()
        .find(|word| word.len() == side && word.chars().all(is_cell))
    {
        Some(word) => word.chars().map(Symbol::of_char).collect(),
        None => words
            .map(Symbol::of_word)
            .filter(|symbol| symbol.is_cell())
            .collect(),
    };
    Some(cells.split_off(cells.len().checked_sub(side)?))
}
