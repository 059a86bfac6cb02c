//! Lines that are a bare puzzle with little beside it, and plain rows of a table.

use crate::board::{Board, Cell};
use crate::input::frame::Frames;
use crate::input::options::Options;
use crate::input::record::{Form, Reading, Record};
use crate::input::sukaku_rows;
use crate::input::text::{LineNumber, split_after_cells, split_line};
use crate::puzzle::Grid;

/// Adds the records of the lines that `text` starts with, as long as each is a plain puzzle or a
/// plain row of the table. Returns the rest.
#[inline]
pub(in crate::input) fn plain_lines<'a>(
    mut text: &'a [u8],
    number: &mut LineNumber,
    frames: &mut Frames,
    options: &Options,
    records: &mut Vec<Record>,
) -> &'a [u8] {
    let (header, before) = (frames.table.header(), *number);
    let split = |text| {
        split_after_cells(text)
            .filter(|_| header.is_none())
            .or_else(|| split_line(text))
    };
    while let Some((line, rest)) = split(text) {
        let fields = match header {
            _ if line.len() == Cell::COUNT && header.is_none() => Some((line, None)),
            Some(_) if matches!(line.first(), Some(b'#' | b'%' | b'/' | b' ' | b'\t') | None) => {
                None
            }
            Some(header) => header
                .plain_row(line)
                .map(|(puzzle, answer)| (puzzle, answer.filter(|_| options.wants_answers()))),
            None => plain_line(line),
        };
        let Some((puzzle, answer)) = fields else {
            break;
        };
        // Reading into the record where it lies is much quicker than moving it there.
        records.push(Record {
            line: *number + 1,
            puzzle: Ok(Board::EMPTY.into()),
            answer: None,
            form: header.map_or(Form::Line, |header| header.form(1)),
        });
        let is_read = records.last_mut().is_some_and(|record| {
            // A full grid with anything beside it may be the answer.
            read(&mut record.puzzle, puzzle)
                && (line.len() == Cell::COUNT
                    || header.is_some()
                    || !record.board().is_some_and(Board::is_full))
                && answer
                    .is_none_or(|answer| read_answer(record, answer, header.is_some(), options))
        });
        if !is_read {
            records.pop();
            break;
        }
        (text, *number) = (rest, *number + 1);
    }
    if *number > before {
        frames.note_plain_lines();
    }
    text
}

#[inline]
fn read(reading: &mut Reading, text: &[u8]) -> bool {
    let Ok(Grid::Standard(board)) = reading else {
        return false;
    };
    board.read_ascii(text).is_some() && !sukaku_rows::is_row(board)
}

/// Outside a table, only a full grid is surely the answer.
#[inline]
fn read_answer(record: &mut Record, text: &[u8], is_in_table: bool, options: &Options) -> bool {
    let is_full = || {
        text.iter()
            .fold(true, |is_full, byte| is_full & matches!(byte, b'1'..=b'9'))
    };
    (is_in_table || is_full())
        && (!options.wants_answers() || read(record.answer.insert(Ok(Board::EMPTY.into())), text))
}

/// The places of a puzzle and of any answer, in a line that has only a few short words beside
/// them: numbers before, and anything but brackets after.
#[inline]
fn plain_line(line: &[u8]) -> Option<(&[u8], Option<&[u8]>)> {
    const LONGEST_LEAD: usize = 15;
    const LONGEST_TAIL: usize = 29;
    let is_apart = |byte: &u8| matches!(byte, b' ' | b'\t' | b',' | b';' | b':');
    let start = line
        .get(..LONGEST_LEAD)?
        .iter()
        .rposition(is_apart)
        .map_or(0, |last| last + 1);
    let (lead, (puzzle, rest)) = (&line[..start], line[start..].split_at_checked(Cell::COUNT)?);
    let (answer, tail) = match rest
        .split_first()
        .and_then(|(_, rest)| rest.split_at_checked(Cell::COUNT))
    {
        Some((answer, tail)) if is_apart(&rest[0]) => (Some(answer), tail),
        _ => (None, rest),
    };
    let is_plain = |byte: &u8| {
        byte.is_ascii_alphanumeric() || is_apart(byte) || matches!(byte, b'.' | b'/' | b'=')
    };
    let mut words = tail.split(is_apart);
    let is_tail = tail.len() <= LONGEST_TAIL
        && tail.first().is_none_or(is_apart)
        && tail.iter().all(is_plain)
        && (tail.len() <= LONGEST_LEAD || words.all(|word| word.len() <= LONGEST_LEAD));
    (is_tail
        && lead
            .iter()
            .all(|byte| byte.is_ascii_digit() || is_apart(byte) || *byte == b'.'))
    .then_some((puzzle, answer))
}
