//! A grid of another size, or a Sukaku, on one line.

use super::cut;
use crate::input::damage;
use crate::input::decode::symbol::{self, DELIMITERS, is_cell};
use crate::input::fault::Cause;
use crate::input::record::Reading;
use crate::input::text::Line;
use crate::notation::{self, Doubt, Setting, Sign, sukaku};
use crate::puzzle::{Grid, Marks, Puzzle, Shape};

/// What reading has made of `words`, which are slices of the line; `None` if they are no grid.
fn located(read: Result<Puzzle, Doubt>, line: Line, words: &[&str]) -> Option<Reading> {
    Some(match read {
        Ok(puzzle) => Ok(puzzle.into()),
        Err(Doubt::Unlike) => return None,
        Err(Doubt::Stray(index, symbols)) => Err(line.fault(
            line.offset(words[index]),
            Cause::foreign(words[index], symbols),
        )),
        Err(doubt) => Err(line.fault(line.offset(words[0]), Cause::Doubtful(doubt))),
    })
}

/// Whether the standard layouts are to have it.
fn is_standard(cells: &[&str], setting: Setting) -> bool {
    let letters = cells
        .iter()
        .filter(|cell| cut::is_beyond_nine(Sign::of_char(cell.chars().next().unwrap_or('.'))))
        .count();
    cells.len() == Shape::STANDARD.cells()
        && letters < damage::SOUND_LETTERS
        && !setting.terms.has_lettered_nine()
}

/// A run of characters that are a cell each.
pub(in crate::input) fn run(line: Line, run: &str, setting: Setting) -> Option<Reading> {
    if run.len() == sukaku::LENGTH {
        return of_sukaku(line, run, run);
    }
    if setting.on_line().shape_of(run.len(), true).is_none()
        || run.len() == Shape::STANDARD.cells()
            && !setting.terms.has_lettered_nine()
            && run.chars().all(is_cell)
    {
        return None;
    }
    of_chars(line, &[run], setting)
}

fn of_chars(line: Line, words: &[&str], setting: Setting) -> Option<Reading> {
    let cells = Vec::from_iter(words.iter().flat_map(|word| word.split_inclusive(|_| true)));
    let is_drawn = cells.iter().all(|cell| cell.starts_with(symbol::is_stroke));
    let signs = Vec::from_iter(cells.iter().map(|cell| Sign::of_word(cell)));
    let read = || {
        notation::read_signs(
            &signs,
            Setting {
                is_packed: true,
                is_line: true,
                ..setting
            },
        )
    };
    (!is_drawn && !is_standard(&cells, setting)).then(|| located(read(), line, &cells))?
}

/// `text` is what `shown`, a slice of the line, has without its spaces.
fn of_sukaku(line: Line, shown: &str, text: &str) -> Option<Reading> {
    let in_place = text
        .bytes()
        .enumerate()
        .filter(|&(at, byte)| usize::from(byte) == usize::from(b'1') + at % 9)
        .count();
    let digits = text
        .bytes()
        .filter(|byte| matches!(byte, b'1'..=b'9'))
        .count();
    let is_like = if digits == 0 {
        text.bytes().all(|byte| byte == b'.')
    } else {
        damage::is_nearly_all(in_place, digits)
    };
    is_like.then(|| match sukaku::read(text.as_bytes()) {
        Ok(puzzle) => Ok(Grid::General(puzzle.into(), Marks::Kept, None)),
        Err(at) => Err(line.fault(
            line.offset(shown) + at * shown.len() / text.len(),
            Cause::OutOfPlace(at % 9 + 1),
        )),
    })
}

/// The grids in a line of cells that stand apart, or in groups of one length. They have the line to
/// themselves, or else each has a field of it.
pub(in crate::input) fn apart(line: Line, setting: Setting) -> Vec<Reading> {
    if let Some(whole) = whole(line, line.text, setting) {
        return vec![whole];
    }
    let in_fields = |delimiter: char| {
        let fields = line
            .text
            .split(delimiter)
            .filter(|field| field.len() > damage::CELLS_ALONE);
        let mut is_due = false;
        Vec::from_iter(fields.filter_map(|field| {
            // What follows a puzzle is its answer, however wrong.
            let reading = whole(line, field, setting).or_else(|| {
                whole(line, field, Setting { is_due, ..setting }).filter(Result::is_ok)
            })?;
            is_due = reading.is_ok();
            Some(reading)
        }))
    };
    let present = ['\t', '"', ';', ',', ':', '=']
        .into_iter()
        .filter(|&delimiter| line.text.contains(delimiter));
    present
        .map(in_fields)
        .find(|found| !found.is_empty())
        .unwrap_or_default()
}

/// The grid that is all of `text`, but perhaps for its size or an id before it.
pub(in crate::input) fn whole(line: Line, text: &str, setting: Setting) -> Option<Reading> {
    const MOST_WORDS: usize = 700;
    let words = Vec::from_iter(cut::words(text).take(MOST_WORDS));
    let of_words = |words: &[&str]| {
        setting
            .on_line()
            .shape_of(words.len(), true)
            .filter(|_| !is_standard(words, setting))?;
        located(notation::read_words(words, setting.on_line()), line, words)
    };
    let of_groups = |words: &[&str]| {
        let (first, length) = (words.first()?.len(), words.len() * words.first()?.len());
        (first > 1 && words.iter().all(|word| word.len() == first)).then_some(())?;
        match length {
            sukaku::LENGTH
                if words.len() != Shape::STANDARD.cells()
                    || text.contains(['.', '0', '*', '_']) =>
            {
                of_sukaku(line, text.trim(), &words.concat())
            }
            _ => setting
                .shape_of(length, false)
                .and_then(|_| of_chars(line, words, setting)),
        }
    };
    let with_empty_fields = || {
        let delimiter = DELIMITERS.into_iter().find(|&delimiter| {
            setting
                .shape_of(text.matches(delimiter).count() + 1, false)
                .is_some()
        })?;
        of_words(&Vec::from_iter(
            text.split(delimiter)
                .map(|field| field.trim_matches(symbol::is_separator)),
        ))
    };
    // A cell too many would move those before it, so what follows a number must be just right.
    let after_first = |read: &dyn Fn(&[&str]) -> Option<Reading>| {
        let grid = read(words.get(1..)?)?.ok().filter(Grid::is_lawful)?;
        let shape = grid.general()?.shape;
        let is_size = [shape.side(), shape.box_height()]
            .map(|number| Sign::Number(number as u8))
            .contains(&Sign::of_word(words[0]));
        (is_size || words[0].len() > 2 && words[0].len() != words[1].len()).then_some(Ok(grid))
    };
    with_empty_fields()
        .or_else(|| of_words(&words))
        .or_else(|| of_groups(&words))
        .or_else(|| {
            text.contains('/')
                .then(|| of_groups(&Vec::from_iter(symbol::words(text).take(MOST_WORDS))))?
        })
        .or_else(|| after_first(&of_words))
        .or_else(|| after_first(&of_groups))
}

/// The fault in a line that is nothing but cells, and nearly or partly a grid of another size.
pub(in crate::input) fn damaged(line: Line) -> Option<Cause> {
    let longest = cut::words(line.text).max_by_key(|word| word.len())?;
    let (signs, is_run): (Vec<Sign>, _) = match line.text.trim().len() {
        _ if longest.len() >= damage::CELLS_ALONE - 1 => {
            (longest.chars().map(Sign::of_char).collect(), true)
        }
        ..damage::CELLS => return None,
        _ => (cut::words(line.text).map(Sign::of_word).collect(), false),
    };
    let count = |test: &dyn Fn(Sign) -> bool| signs.iter().filter(|&&sign| test(sign)).count();
    let (length, side) = (signs.len(), (signs.len() + 2).isqrt());
    let is_near = length.abs_diff(side * side) <= 1
        && Shape::of_side(side).is_some_and(|shape| shape != Shape::STANDARD);
    let (dots, blanks) = (
        count(&|sign| sign == Sign::Blank),
        count(&|sign| matches!(sign, Sign::Blank | Sign::Missing | Sign::Number(0))),
    );
    let is_like = if side < 9
        && is_near
        && count(&|sign| !cut::is_in_range(sign, side))
            + count(&cut::is_beyond_nine).min(count(&|sign| matches!(sign, Sign::Number(1..))))
            <= 2
    {
        let is_first = !is_run
            || longest.contains("..")
            || line.text.trim_start().starts_with(longest) && line.text.len() <= 2 * length + 4;
        is_first && length - blanks >= damage::CLUES_IN_RUN && blanks >= side
    } else {
        let is_one_case = count(&|sign| matches!(sign, Sign::Letter(b'a'..)))
            .min(count(&|sign| matches!(sign, Sign::Letter(..b'a'))))
            <= 1;
        let has_blanks = 6 * if is_near || !is_run { blanks } else { dots } >= length;
        (length >= damage::SOILED_LENGTH || length >= damage::CELLS && longest.contains(".."))
            && count(&|sign| sign == Sign::Stray) <= 2
            && is_one_case
            && has_blanks
            && count(&cut::is_beyond_nine) >= damage::SOUND_LETTERS
            && blanks < length
    };
    is_like.then(|| match length {
        _ if length == side * side => Cause::OtherSize(length, side),
        _ if is_near => Cause::Cells(length, side * side),
        _ => Cause::NoSquare(length),
    })
}
