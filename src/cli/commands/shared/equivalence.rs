//! Which records have equivalents.

use crate::cli::pipeline::Case;
use crate::cli::pipeline::batch::Stopped;
use crate::grid::Grid;
use crate::grid::equivalence::Minlex;
use crate::solve::general::marks_restrict;

/// Whether a grid is only its givens, with no further rules and no pencil marks that restrict it.
#[inline]
pub(in crate::cli::commands) fn is_plain(grid: &Grid) -> bool {
    grid.general()
        .is_none_or(|puzzle| !puzzle.is_variant() && !marks_restrict(puzzle))
}

#[inline]
pub(in crate::cli::commands) fn canonical(grid: &Grid, minlex: &mut Minlex) -> Option<Grid> {
    is_plain(grid).then(|| minlex.of_grid(grid))?
}

pub(in crate::cli::commands) fn refuse_equivalence(case: &mut Case) -> Result<(), Stopped> {
    case.refuse_other_kind("equivalence is for plain 4×4, 6×6 and 9×9 Sudoku")
}
