//! Which records have equivalents.

use crate::cli::pipeline::{Case, Flow};
use crate::grid::{Grid, Minlex};
use crate::solve::general::marks_restrict;

/// Whether a grid is only its givens, with no further rules and no pencil marks that restrict it.
pub fn is_plain(grid: &Grid) -> bool {
    !grid.is_variant() && !grid.general().is_some_and(marks_restrict)
}

pub fn canonical(grid: &Grid, minlex: &mut Minlex) -> Option<Grid> {
    is_plain(grid).then(|| minlex.of_grid(grid))?
}

pub fn refuse_equivalence(case: &mut Case) -> Flow {
    case.refuse_other_kind("equivalence is for plain 4×4, 6×6 and 9×9 Sudoku")
}
