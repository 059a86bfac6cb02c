//! HoDoKu's library format: `:technique:candidates:cells:deleted:eliminations:placements:`.

use crate::board::Cell;
use crate::input::decode::run;
use crate::input::fault::Cause;
use crate::input::options::Options;
use crate::input::record::Reading;
use crate::input::text::Line;
use crate::puzzle::{Shape, Values};

/// A line that records a step has the puzzle in which it arises, without the digits placed since.
/// One that records none is a position, and those digits are part of it. In both, the deleted
/// candidates are gone: each is a digit, a row and a column.
pub(in crate::input) fn read(line: Line, options: &Options) -> Option<Reading> {
    let fields: Vec<&str> = line.text.trim().strip_prefix(':')?.splitn(8, ':').collect();
    let [technique, _, cells, deleted, step @ ..] = &fields[..] else {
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
    let drops_placed = !options.keeps_progress
        && step
            .iter()
            .any(|field| field.split(' ').any(|candidate| candidate.len() == 3));
    Some(
        run::read(line, cells, Shape::STANDARD).and_then(|position| {
            let mut puzzle = position.puzzle().into_owned();
            let signs = cells.split_inclusive(|c| c != '+');
            for (place, _) in Shape::STANDARD
                .places()
                .zip(signs)
                .filter(|(_, cell)| drops_placed && cell.starts_with('+'))
            {
                puzzle.allow(place, puzzle.values());
            }
            let mut marks = puzzle.cells();
            for candidate in deleted.split_whitespace() {
                let [digit @ b'1'..=b'9', row @ b'1'..=b'9', column @ b'1'..=b'9'] =
                    *candidate.as_bytes()
                else {
                    return Err(line.fault(line.offset(candidate), Cause::NoClue));
                };
                let cell = &mut marks[usize::from(9 * (row - b'1') + (column - b'1'))];
                *cell = *cell - Values::of(digit - b'0');
            }
            Ok(puzzle.with_cells(&marks).into())
        }),
    )
}
