//! What a record's grid is in the terms of standard Sudoku.

use crate::cli::pipeline::Case;
use crate::cli::pipeline::batch::Stopped;
use crate::grid::Grid;
use crate::grid::board::{Board, Candidates};
use crate::solve::general::marks_restrict;

/// The givens and any pencil marks of a grid that has the standard shape and rules.
pub(in crate::cli::commands) fn standard_parts(grid: &Grid) -> Option<(Board, Option<Candidates>)> {
    match grid {
        Grid::Standard(board) => Some((*board, None)),
        Grid::General(puzzle, ..) => puzzle
            .as_standard()
            .map(|(board, marks)| (board, Some(marks))),
    }
}

/// The givens of a standard grid, unless it has pencil marks that restrict it further.
#[inline]
pub(in crate::cli::commands) fn plain_board(grid: &Grid) -> Option<Board> {
    match grid {
        Grid::Standard(board) => Some(*board),
        Grid::General(puzzle, ..) => {
            Some(puzzle.as_standard().filter(|_| !marks_restrict(puzzle))?.0)
        }
    }
}

pub(in crate::cli::commands) fn refuse_equivalence(case: &mut Case) -> Result<(), Stopped> {
    case.refuse_other_kind("equivalence is")
}
