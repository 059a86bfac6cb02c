//! HoDoKu's library format: `:technique:candidates:cells:deleted:eliminations:placements:`.

use crate::board::{Board, Cell};
use crate::input::decode::run;
use crate::input::record::Reading;
use crate::input::text::Line;
use crate::puzzle::Shape;

/// A line that records a step has the puzzle in which it arises, without the digits placed since.
/// One that records none is a position, and those digits are part of it.
pub(super) fn read(line: Line) -> Option<Reading> {
    let fields: Vec<&str> = line.text.trim().strip_prefix(':')?.splitn(8, ':').collect();
    let [technique, _, cells, _, step @ ..] = &fields[..] else {
        return None;
    };
    let is_technique = technique
        .get(..4)
        .is_some_and(|code| code.bytes().all(|byte| byte.is_ascii_digit()));
    let hides_puzzle =
        |field: &&str| field != cells && !run::find(line, field, Shape::STANDARD).is_empty();
    if !is_technique || cells.len() < Cell::COUNT || fields.iter().any(hides_puzzle) {
        return None;
    }
    Some(run::read(line, cells, Shape::STANDARD).map(|position| {
        if !step
            .iter()
            .any(|field| field.split(' ').any(|candidate| candidate.len() == 3))
        {
            return position;
        }
        let mut placed = cells
            .split_inclusive(|c| c != '+')
            .map(|cell| cell.starts_with('+'));
        Board::from_fn(|cell| {
            placed
                .next()
                .filter(|is_placed| !is_placed)
                .and(position.board.get(cell))
        })
        .into()
    }))
}
