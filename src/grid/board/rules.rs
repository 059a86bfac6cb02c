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
