//! Whether a grid answers a puzzle. It shares no logic with any solver, so it can judge them all.

use super::rules::{Clash, clashes};
use super::{Board, Cell, CellSet, Digit, Unit};

/// For each cell, a bit for each of its three units.
const UNIT_BITS: [u32; Cell::COUNT] = {
    let mut table = [0; Cell::COUNT];
    let mut cell = 0;
    while cell < Cell::COUNT {
        let [row, column, square] = Cell::from_index(cell).units();
        table[cell] = 1 << row.index() | 1 << column.index() | 1 << square.index();
        cell += 1;
    }
    table
};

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
    // For each number, a bit for every unit that holds it.
    let mut found_in = [0; 16];
    for (&number, units) in answer.numbers().iter().zip(&UNIT_BITS) {
        found_in[usize::from(number & 0xf)] |= units;
    }
    kept && found_in[1..=9] == [(1 << Unit::COUNT) - 1; 9]
}
