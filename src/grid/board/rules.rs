//! The rule of the game: no digit twice in a unit.

use super::{Board, Cell, Digit, Unit};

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

/// Every clash: in rows, then columns, then boxes.
pub(crate) fn clashes(board: &Board) -> impl Iterator<Item = Clash> {
    Unit::all().flat_map(move |unit| {
        let cells = unit.cells();
        let pairs = (0..9).flat_map(move |a| (a + 1..9).map(move |b| [cells[a], cells[b]]));
        pairs.filter_map(move |cells @ [a, b]| {
            let digit = board.get(a).filter(|&digit| board.get(b) == Some(digit))?;
            Some(Clash { digit, unit, cells })
        })
    })
}

/// For each cell, a bit for each of its three units.
const UNIT_BITS: [u32; Cell::COUNT] = crate::grid::array!(Cell::COUNT, |cell| {
    let [row, column, square] = Cell::from_index(cell).units();
    1 << row.index() | 1 << column.index() | 1 << square.index()
});

/// Whether every clue is kept, and every unit holds each of the digits 1 to 9. This shares no logic with
/// any solver, so it can judge them all.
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
