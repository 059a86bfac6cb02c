//! The slips that people make in copying a puzzle, tried in reverse.

use crate::grid::{Board, Cell, Digit, Symmetry};
use crate::solve::{Engine, Outcome, Propagation};

/// A kind of copying mistake. It displays as `wrong-digit`.
#[derive(Clone, Copy, Debug, derive_more::Display, PartialEq, Eq, PartialOrd, Ord)]
#[display(rename_all = "kebab-case")]
#[non_exhaustive]
pub enum Slip {
    /// A clue has the wrong digit.
    WrongDigit,
    /// A clue is in the cell beside, above or below its own.
    Misplaced,
    /// Two neighbouring clues are swapped.
    Swapped,
    /// A clue was left out.
    Missing,
    /// There is a clue too many.
    Extra,
}

/// One slip, undone.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Repair {
    /// The kind of slip.
    pub slip: Slip,
    /// The cells that change. For a misplaced clue: where it stands, then where it belongs.
    pub cells: Vec<Cell>,
    /// The mended puzzle, which has exactly one solution.
    pub puzzle: Board,
}

/// The repairs that leave one solution, likeliest first. Printed puzzles are mostly symmetric and easy, so
/// repairs that give such a puzzle come first.
pub(crate) fn repairs(engine: Engine, puzzle: &Board) -> Vec<Repair> {
    let mut repairs = Vec::from_iter(Cell::all().flat_map(|cell| undoings(puzzle, cell)));
    let mended: Vec<Board> = repairs.iter().map(|repair| repair.puzzle).collect();
    let mut outcomes = engine.classify(&mended).into_iter();
    repairs.retain(|_| matches!(outcomes.next(), Some(Outcome::Unique(_))));
    repairs.sort_by_cached_key(|repair| {
        let left = Propagation::Hidden.candidates(&repair.puzzle);
        let is_easy = left.is_some_and(|left| left.settled().is_full());
        let is_symmetric = Symmetry::any_holds(repair.puzzle.filled());
        (!is_symmetric, !is_easy, repair.slip)
    });
    repairs
}

/// Every way to undo one slip at `cell`.
fn undoings(puzzle: &Board, cell: Cell) -> Vec<Repair> {
    let (clue, mut repairs) = (puzzle.get(cell), Vec::new());
    let mut add = |slip, cells, puzzle| {
        repairs.push(Repair {
            slip,
            cells,
            puzzle,
        })
    };
    for content in Digit::all().map(Some).chain([None]) {
        let mended = puzzle.with(cell, content);
        match (clue, content) {
            _ if content == clue => {}
            (None, _) => add(Slip::Missing, vec![cell], mended),
            (_, None) => add(Slip::Extra, vec![cell], mended),
            _ => add(Slip::WrongDigit, vec![cell], mended),
        }
    }
    let (row, column) = (cell.row(), cell.column());
    let neighbours = [Cell::new(row, column + 1), Cell::new(row + 1, column)];
    for next in neighbours.into_iter().flatten() {
        let mended = puzzle.with(cell, puzzle.get(next)).with(next, clue);
        match (clue, puzzle.get(next)) {
            (own, other) if own == other => {}
            (None, _) => add(Slip::Misplaced, vec![next, cell], mended),
            (_, None) => add(Slip::Misplaced, vec![cell, next], mended),
            _ => add(Slip::Swapped, vec![cell, next], mended),
        }
    }
    repairs
}
