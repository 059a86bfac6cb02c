//! A puzzle on one line: its cells, and then what is stated of it.

use std::str::FromStr;

use super::statement::Statement;
use super::{Rejection, Setting, Symbol, Terms, read_symbols, read_words, sukaku};
use crate::grid::{Puzzle, PuzzleError};

/// A written line may be pasted into prose, and must still be readable there.
pub(crate) fn written() -> Setting {
    let mut setting = Setting::default().on_line();
    setting.is_in_prose = true;
    setting
}

/// Cells alone, with nothing stated after them.
pub(crate) fn read(cells: &str, mut setting: Setting) -> Result<Puzzle, Rejection> {
    match Vec::from_iter(cells.split_whitespace())[..] {
        [run] if run.len() == sukaku::LENGTH => {
            sukaku::read(run.as_bytes()).or(Err(Rejection::Unlike))
        }
        [run] => {
            setting.is_packed = true;
            read_symbols(&Vec::from_iter(run.chars().map(Symbol::of_char)), setting)
        }
        ref words => read_words(words, setting),
    }
}

/// Cells that are known to be meant as a grid.
pub(crate) fn read_due(cells: &str, terms: Terms) -> Result<Puzzle, Rejection> {
    let mut setting = Setting { terms, ..written() };
    setting.is_due = true;
    read(cells, setting)
}

/// Parses the form that `Display` writes. With no cells, the grid is empty.
impl FromStr for Puzzle {
    type Err = PuzzleError;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        let mut parts = text.split('@');
        let (cells, mut statement) = (parts.next().unwrap_or_default(), Statement::default());
        for annotation in parts {
            let added = statement.add(annotation);
            let added = added.unwrap_or_else(|| Err("no rule has this name".into()));
            added.map_err(|cause| PuzzleError(format!("@{}: {cause}", annotation.trim())))?;
        }
        let explain = |rejection| match rejection {
            Rejection::Stray(index, _) => PuzzleError(format!("cell {}: {rejection}", index + 1)),
            _ => PuzzleError(rejection.to_string().replace("--", "@")),
        };
        let puzzle = match cells.trim() {
            "" if statement != Statement::default() => statement.empty_grid(Terms::default()),
            _ => read_due(cells, statement.terms).map_err(explain)?,
        };
        if !puzzle.shape.has_boxes() && statement.regions.is_none() && !puzzle.is_full() {
            let side = puzzle.side();
            return Err(PuzzleError(format!("a {side}×{side} grid needs @regions")));
        }
        let applied = statement.apply(puzzle);
        applied.map_err(|misfit| PuzzleError(misfit.cause))
    }
}
