//! The rule checker. It shares no logic with any solver, so it can judge them all.

use super::{Board, Cell, CellSet, Digit, Unit};

/// One digit standing twice in a unit.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Clash {
    /// The repeated digit.
    pub digit: Digit,
    /// Where it is repeated.
    pub unit: Unit,
    /// The two cells that hold it, in reading order.
    pub cells: [Cell; 2],
}

/// Why a grid does not solve a puzzle.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Violation {
    ClueChanged {
        cell: Cell,
        clue: Digit,
        found: Digit,
    },
    Repeated(Clash),
    Empty(CellSet),
}

/// Every clash: in rows, then columns, then boxes.
pub(crate) fn clashes(board: &Board) -> impl Iterator<Item = Clash> {
    Unit::all().flat_map(move |unit| {
        let cells = unit.cells();
        let pairs = (0..9).flat_map(move |a| (a + 1..9).map(move |b| [cells[a], cells[b]]));
        pairs.filter_map(move |cells| {
            let digit = board
                .get(cells[0])
                .filter(|&digit| board.get(cells[1]) == Some(digit))?;
            Some(Clash { digit, unit, cells })
        })
    })
}

/// Confirms that `answer` is a valid grid that keeps the clues of `puzzle`.
pub(crate) fn check(puzzle: &Board, answer: &Board) -> Result<(), Violation> {
    if solves(puzzle, answer) {
        return Ok(());
    }
    let changed = puzzle.clues().find_map(|(cell, clue)| {
        let found = answer.get(cell).filter(|&found| found != clue)?;
        Some(Violation::ClueChanged { cell, clue, found })
    });
    Err(changed
        .or_else(|| clashes(answer).next().map(Violation::Repeated))
        .unwrap_or_else(|| Violation::Empty(CellSet::ALL - answer.filled())))
}

/// The quick yes or no: every clue is kept, and every unit holds each of the digits 1 to 9.
fn solves(puzzle: &Board, answer: &Board) -> bool {
    let pairs = puzzle.numbers().iter().zip(answer.numbers());
    let kept = pairs.fold(true, |kept, (&clue, &found)| {
        kept & ((clue == 0) | (clue == found))
    });
    let bits = answer.numbers().map(|number| 1u16 << number);
    let digits_in = |unit: Unit| {
        unit.cells()
            .iter()
            .fold(0, |all, cell| all | bits[cell.index()])
    };
    kept && Unit::all().all(|unit| digits_in(unit) == 0b11_1111_1110)
}
