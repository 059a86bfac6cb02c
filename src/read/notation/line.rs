//! A puzzle on one line: its cells, and then what is stated of it.

use std::str::FromStr;

use super::cells::{read_symbols, read_words};
use super::rejection::Rejection;
use super::statement::Statement;
use super::sukaku;
use super::symbol::Symbol;
use super::terms::{Setting, Terms};
use crate::grid::{Puzzle, PuzzleError};

pub(crate) const LINE: Setting = Setting {
    terms: Terms {
        side: None,
        shape: None,
        symbols: None,
        overlap: None,
        has_rules: false,
    },
    frame: None,
    is_packed: false,
    is_line: true,
    // A written line may be pasted into prose, and must still be readable there.
    is_in_prose: true,
    is_due: false,
};

/// Cells alone, with nothing stated after them.
pub(crate) fn read(cells: &str, setting: Setting) -> Result<Puzzle, Rejection> {
    match Vec::from_iter(cells.split_whitespace())[..] {
        [run] if run.len() == sukaku::LENGTH => {
            sukaku::read(run.as_bytes()).map_err(|_| Rejection::Unlike)
        }
        [run] => read_symbols(
            &Vec::from_iter(run.chars().map(Symbol::of_char)),
            Setting {
                is_packed: true,
                ..setting
            },
        ),
        ref words => read_words(words, setting),
    }
}

/// Parses the form that `Display` writes. With no cells, the grid is empty.
impl FromStr for Puzzle {
    type Err = PuzzleError;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        let mut parts = text.split('@');
        let (cells, mut statement) = (parts.next().unwrap_or_default(), Statement::default());
        for annotation in parts {
            let unknown = || Err("no rule has this name".into());
            statement
                .add(annotation)
                .unwrap_or_else(unknown)
                .map_err(|cause| PuzzleError(format!("@{}: {cause}", annotation.trim())))?;
        }
        let puzzle = match cells.trim() {
            "" if statement != Statement::default() => statement.empty_grid(Terms::default()),
            _ => read(
                cells,
                Setting {
                    terms: statement.terms,
                    is_due: true,
                    ..LINE
                },
            )
            .map_err(|rejection| match rejection {
                Rejection::Stray(index, _) => {
                    PuzzleError(format!("cell {}: {rejection}", index + 1))
                }
                _ => PuzzleError(rejection.to_string().replace("--", "@")),
            })?,
        };
        if !puzzle.shape.has_boxes() && statement.regions.is_none() && !puzzle.is_full() {
            return Err(PuzzleError(format!(
                "a {0}×{0} grid needs @regions",
                puzzle.side()
            )));
        }
        statement
            .apply(puzzle)
            .map_err(|misfit| PuzzleError(misfit.cause))
    }
}
