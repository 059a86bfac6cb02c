//! HoDoKu's library format: `:technique:candidates:cells:deleted:eliminations:placements:`.

use crate::grid::{Board, Cell, Puzzle, Values};
use crate::read::{Cause, Options, Reading, offset};

/// A line that records a step has the puzzle in which it arises, without the digits placed since.
/// One that records none is a position, and those digits are part of it. In both, the deleted
/// candidates are gone: each is a digit, a row and a column.
pub(super) fn read(text: &str, line: &str, options: &Options) -> Option<Reading> {
    let fields = Vec::from_iter(line.trim().strip_prefix(':')?.splitn(8, ':'));
    let [technique, _, cells, deleted, step @ ..] = &fields[..] else {
        return None;
    };
    let has_candidate = |field: &&str| field.split(' ').any(|candidate| candidate.len() == 3);
    let drops_placed = !options.keeps_progress && step.iter().any(has_candidate);
    let cell = |own: &str| match *own.as_bytes() {
        [b'+', b'1'..=b'9'] if drops_placed => Some(b'.'),
        [b'+', digit] | [digit] => Some(digit),
        _ => None,
    };
    let cells: Option<Vec<u8>> = cells.split_inclusive(|c| c != '+').map(cell).collect();
    let puzzle = Puzzle::from(Board::from_ascii(&cells?)?);
    let has_code = technique.bytes().take_while(u8::is_ascii_digit).count() >= 4;
    // A second long word means that another puzzle has run into this line.
    let is_long = |word: &&str| word.len() >= Cell::COUNT;
    if !has_code || line.split([':', ' ']).filter(is_long).count() != 1 {
        return None;
    }
    let mut marks = puzzle.cells();
    for candidate in deleted.split_whitespace() {
        let [digit @ b'1'..=b'9', row @ b'1'..=b'9', column @ b'1'..=b'9'] = *candidate.as_bytes()
        else {
            let cause = "found something else among the deleted candidates, expected a digit, a row and a column";
            let at = offset(text, candidate);
            return Some(Err(Cause::Stated(cause.into()).shown(text, at)));
        };
        let cell = &mut marks[usize::from(9 * (row - b'1') + (column - b'1'))];
        *cell = *cell - Values::of(digit - b'0');
    }
    Some(Ok(puzzle.with_cells(&marks).into()))
}
