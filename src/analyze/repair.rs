//! The slips that people make in copying a puzzle, tried in reverse.

use crate::grid::board::{Board, Cell, Digit, Symmetry};
use crate::solve::propagate::Propagation;
use crate::solve::{Engine, Outcome};

/// A kind of copying mistake.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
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
    let mut repairs: Vec<Repair> = Cell::all()
        .flat_map(|cell| undoings(puzzle, cell))
        .collect();
    let mended: Vec<Board> = repairs.iter().map(|repair| repair.puzzle).collect();
    let mut outcomes = engine.classify(&mended).into_iter();
    repairs.retain(|_| matches!(outcomes.next(), Some(Outcome::Unique(_))));
    repairs.sort_by_cached_key(|repair| {
        let is_easy = Propagation::Hidden
            .candidates(&repair.puzzle)
            .is_some_and(|left| left.settled().is_full());
        (
            !Symmetry::any_holds(repair.puzzle.filled()),
            !is_easy,
            repair.slip,
        )
    });
    repairs
}

/// Every way to undo one slip at `cell`.
fn undoings(puzzle: &Board, cell: Cell) -> Vec<Repair> {
    let clue = puzzle.get(cell);
    let contents = Digit::all()
        .map(Some)
        .chain([None])
        .filter(|&content| content != clue);
    let rewritten = contents.map(|content| {
        let slip = match (clue, content) {
            (None, _) => Slip::Missing,
            (_, None) => Slip::Extra,
            _ => Slip::WrongDigit,
        };
        Repair {
            slip,
            cells: vec![cell],
            puzzle: puzzle.with(cell, content),
        }
    });
    let (row, column) = (cell.row(), cell.column());
    let neighbours = [Cell::new(row, column + 1), Cell::new(row + 1, column)]
        .into_iter()
        .flatten();
    let exchanged = neighbours
        .filter(|&next| puzzle.get(next) != clue)
        .map(|next| {
            let (slip, cells) = match (clue, puzzle.get(next)) {
                (None, _) => (Slip::Misplaced, vec![next, cell]),
                (_, None) => (Slip::Misplaced, vec![cell, next]),
                _ => (Slip::Swapped, vec![cell, next]),
            };
            Repair {
                slip,
                cells,
                puzzle: puzzle.with(cell, puzzle.get(next)).with(next, clue),
            }
        });
    rewritten.chain(exchanged).collect()
}
