//! What a record's grid is in the terms of standard Sudoku, and what is lost by taking it so.

use crate::batch::Stopped;
use crate::board::{Board, Candidates};
use crate::cli::messages::notes::Kind;
use crate::cli::pipeline::Case;
use crate::model;
use crate::puzzle::{Grid, Marks, Puzzle};

/// The givens and any pencil marks of a grid that has the standard shape and rules.
pub(super) fn standard_parts(grid: &Grid) -> Option<(Board, Option<Candidates>)> {
    match grid {
        Grid::Standard(board) => Some((*board, None)),
        Grid::General(puzzle, ..) => puzzle
            .as_standard()
            .map(|(board, marks)| (board, Some(marks))),
    }
}

/// Whether its pencil marks rule out more than its clues do.
fn marks_restrict(puzzle: &Puzzle) -> bool {
    puzzle.has_marks()
        && model::candidates(puzzle, None) != model::candidates(&puzzle.without_marks(), None)
}

#[inline]
pub(super) fn note_lost_marks(case: &mut Case, advice: &str) {
    if let Grid::General(puzzle, Marks::Dropped) = case.grid
        && marks_restrict(puzzle)
    {
        case.note(Kind::LostMarks, || {
            format!("the pencil marks rule out more than the clues do, and that is lost{advice}")
        });
    }
}

/// The givens of a standard grid, if they say all that it does.
#[inline]
pub(super) fn plain_board(grid: &Grid) -> Option<Board> {
    match grid {
        Grid::Standard(board) => Some(*board),
        Grid::General(puzzle, ..) => {
            Some(puzzle.as_standard().filter(|_| !marks_restrict(puzzle))?.0)
        }
    }
}

pub(super) fn refuse_equivalence(case: &mut Case) -> Result<(), Stopped> {
    case.refuse_other_kind("equivalence is")
}
