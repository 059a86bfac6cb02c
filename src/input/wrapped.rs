//! Grids whose rows each stand among words, as in source code: `grid.add("53..7....");`.
//!
//! Each line alone is prose. Together they must not be passed over, and they are not read either,
//! since the words may mean that the lines are columns or boxes.

use super::fault::{Cause, Line};
use super::record::Record;
use super::symbol::{Symbol, is_cell};
use crate::board::{Board, rules};

/// The latest lines that are no sound rows, as long as each holds nine cells.
#[derive(Default)]
pub(super) struct Wrapped {
    rows: Vec<WrappedRow>,
}

struct WrappedRow {
    cells: [Symbol; 9],
    /// A record that points at it, if no other layout would report it.
    report: Option<Record>,
}

impl Wrapped {
    /// Takes a line, and gives an unreadable record if it is the last row of a puzzle.
    pub fn line(&mut self, line: Line, is_prose: bool) -> Option<Record> {
        let Some(cells) = nine_cells(line.text) else {
            self.rows.clear();
            return None;
        };
        let report = is_prose.then(|| Record::new(line.number, Err(line.fault(0, Cause::Wrapped))));
        self.rows.push(WrappedRow { cells, report });
        let rows = self.rows.first_chunk::<9>()?;
        let board = Board::from_fn(|cell| rows[cell.index() / 9].cells[cell.index() % 9].digit());
        // Nine-digit ids make a grid too, but hardly ever one that could be a puzzle.
        if board.clues().count() >= Board::FEWEST_CLUES && rules::clashes(&board).next().is_none() {
            return self.rows.drain(..).find_map(|row| row.report);
        }
        self.rows.remove(0);
        None
    }
}

/// A word of nine cells, or else the last nine words that are one cell each.
fn nine_cells(text: &str) -> Option<[Symbol; 9]> {
    let words = text
        .split(|c: char| !is_cell(c) && !c.is_alphanumeric())
        .filter(|word| !word.is_empty());
    let is_packed = |word: &&str| word.len() == 9 && word.chars().all(is_cell);
    let cells: Vec<Symbol> = match words.clone().find(is_packed) {
        Some(word) => word.chars().map(Symbol::of_char).collect(),
        None => words
            .map(Symbol::of_word)
            .filter(|symbol| symbol.is_cell())
            .collect(),
    };
    cells.last_chunk().copied()
}
