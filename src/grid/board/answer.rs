//! Whether a grid solves a puzzle. This check shares no logic with any solver, so it can judge them all.

use super::{Board, Cell, Unit};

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

/// Whether every clue is kept, and every unit holds each of the digits 1 to 9.
pub(crate) fn solves(puzzle: &Board, answer: &Board) -> bool {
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
