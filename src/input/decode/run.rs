//! Runs of cells with nothing between them, among any other text.

use super::symbol::{Symbol, is_cell, is_stroke};
use super::{cells, groups};
use crate::board::Board;
use crate::input::damage;
use crate::input::fault::Cause;
use crate::input::record::Reading;
use crate::input::text::Line;
use crate::puzzle::Shape;

/// The shortest text that says anything of a puzzle: `4E+78`.
const SHORTEST: usize = 5;

/// Each run in `text`, a slice of the line, that is a grid or looks like one; and what leads up to it.
pub(in crate::input) fn find<'a>(
    line: Line,
    text: &'a str,
    shape: Shape,
) -> Vec<(&'a str, Reading)> {
    find_with(line, text, shape, |_| None)
}

/// The same, where `other` is first asked what it makes of each run.
pub(in crate::input) fn find_with<'a>(
    line: Line,
    text: &'a str,
    shape: Shape,
    mut other: impl FnMut(&str) -> Option<Reading>,
) -> Vec<(&'a str, Reading)> {
    let (mut runs, mut rest) = (Vec::new(), text);
    for token in text.split(|c: char| !c.is_alphanumeric() && !is_cell(c) && c != '+') {
        if token.len() >= SHORTEST
            && let Some(reading) = other(token).or_else(|| of_token(line, token, shape))
        {
            let (lead, after) = rest.split_at(line.offset(token) - line.offset(rest));
            // A full grid may be the answer to a puzzle that a sign has cut into short pieces.
            let is_full = reading.as_ref().is_ok_and(|grid| grid.is_full());
            runs.extend(
                soiled_in(line, lead, shape)
                    .filter(|_| is_full)
                    .map(|soiled| ("", read(line, soiled, shape))),
            );
            runs.push((lead, reading));
            rest = &after[token.len()..];
        }
    }
    // A run may have been cut by a sign that stands in place of a cell, or of every blank.
    if runs.first().is_none_or(|(_, reading)| reading.is_err()) {
        let has_spaces_for_blanks = text.len() == shape.cells()
            && text.contains("   ")
            && text.bytes().all(|b| b == b' ' || b.is_ascii_digit());
        let whole = Some(text).filter(|text| has_spaces_for_blanks && is_soiled(line, text, shape));
        if let Some(soiled) = soiled_in(line, text, shape).or(whole) {
            let pieces = runs
                .iter()
                .take(2)
                .take_while(|(_, reading)| reading.is_err())
                .count();
            runs.splice(..pieces, [("", read(line, soiled, shape))]);
        }
    }
    runs
}

fn of_token(line: Line, token: &str, shape: Shape) -> Option<Reading> {
    let at = line.offset(token);
    if is_huge_number(token) {
        return Some(Err(line.fault(at, Cause::Number(token.to_owned()))));
    }
    if token.len() < damage::CELLS_ALONE || token.chars().all(is_stroke) {
        return None;
    }
    if let Some(cells) = embedded(line, token, shape) {
        return Some(read(line, cells, shape));
    }
    let count = |test: fn(char) -> bool| {
        without_placed_signs(token)
            .filter(|&(_, c)| test(c))
            .count()
    };
    let (length, cells) = (count(|_| true), count(is_cell));
    let (clues, dots) = (count(|c| matches!(c, '1'..='9')), count(|c| c == '.'));
    let is_four_by_four =
        at == 0 && length == 16 && clues > 0 && count(|c| matches!(c, '0'..='4' | '.')) == 16;
    let looks_like_puzzle = if cells == length {
        length == shape.cells()
            || length >= damage::SOILED_LENGTH && token.contains(|c: char| c.is_ascii_digit())
            || length >= damage::CELLS && clues >= damage::CLUES_IN_RUN
            || is_four_by_four
    } else {
        let has_stretch = || {
            token
                .split(|c| !is_cell(c))
                .any(|stretch| stretch.len() >= damage::SOILED_LENGTH && !stretch.contains("-----"))
        };
        length >= damage::SOILED_LENGTH
            && clues >= damage::CLUES_IN_RUN
            && (damage::is_nearly_all(cells, length) || 4 * dots >= length || has_stretch())
    };
    looks_like_puzzle.then(|| read(line, token, shape))
}

/// `4.30021E+78`, or what is left of it after a decimal comma.
fn is_huge_number(token: &str) -> bool {
    let [.., b'E' | b'e', b'+', _, _] = token.as_bytes() else {
        return false;
    };
    let (mantissa, exponent) = (&token[..token.len() - 4], &token[token.len() - 2..]);
    exponent
        .parse()
        .is_ok_and(|exponent| damage::EXPONENTS.contains(&exponent))
        && mantissa.parse::<f64>().is_ok()
}

/// The cells in `id_…`, `play?…` or `….txt`, or before a full stop in a sentence. The sign that
/// joins them to the rest could be a blank, but is not one that they use.
fn embedded<'a>(line: Line, token: &'a str, shape: Shape) -> Option<&'a str> {
    let length = shape.cells();
    let has_words = || {
        line.text
            .chars()
            .take(4 * length)
            .any(|c| c.is_alphabetic() && !is_cell(c))
    };
    if token.len() <= length || token.len() > 4 * length {
        return None;
    }
    let unused = |cells: &str, sign: Option<char>| {
        sign.is_none_or(|sign| !sign.is_alphanumeric() && sign != '+' && !cells.contains(sign))
    };
    (0..=token.len() - length).find_map(|start| {
        let cells = token.get(start..start + length)?;
        let (before, after) = (&token[..start], &token[start + length..]);
        let is_all =
            |rest: &str| rest.chars().filter(|&c| is_cell(c)).count() < damage::SOILED_LENGTH;
        let delimited = unused(cells, before.chars().next_back())
            && unused(cells, after.chars().next())
            && (before.len() > 1 || has_words())
            && is_all(before)
            && is_all(after);
        (delimited && cells.chars().all(is_cell) && !cells.chars().all(is_stroke)).then_some(cells)
    })
}

fn soiled_in<'a>(line: Line, text: &'a str, shape: Shape) -> Option<&'a str> {
    let mut pieces = Some(text)
        .filter(|text| text.len() + 2 >= shape.cells())?
        .split([' ', '\t', ',', '"']);
    pieces.find(|piece| is_soiled(line, piece, shape))
}

/// About a puzzle's length, with a puzzle's share of digits, no word, and some sign that is no cell.
fn is_soiled(line: Line, piece: &str, shape: Shape) -> bool {
    (shape.cells() - 2..2 * shape.cells()).contains(&piece.len())
        && piece.bytes().filter(u8::is_ascii_digit).count() >= Board::FEWEST_CLUES
        && piece.bytes().filter(u8::is_ascii_alphabetic).count() <= 2
        && !without_placed_signs(piece).all(|(_, c)| is_cell(c))
        && groups::read(line, piece, shape).is_none_or(|reading| reading.is_err())
}

/// The characters of a run, less the `+` that HoDoKu puts before a digit that is placed, not given.
fn without_placed_signs(run: &str) -> impl Iterator<Item = (usize, char)> + Clone {
    let is_placed = |at: usize| matches!(run.as_bytes()[at..], [b'+', b'1'..=b'9', ..]);
    run.char_indices().filter(move |&(at, _)| !is_placed(at))
}

/// Reads `run`, a slice of the line, as characters that are each a cell.
pub(in crate::input) fn read(line: Line, run: &str, shape: Shape) -> Reading {
    if let Some(board) = Board::from_ascii(run.as_bytes()) {
        return Ok(board.into());
    }
    let chars = without_placed_signs(run);
    let (at, length) = (line.offset(run), chars.clone().count());
    let symbols = chars.clone().map(|(_, c)| Symbol::of_char(c));
    let cause = Cause::length(length, shape.cells());
    let fault = match chars.clone().find(|&(_, c)| !is_cell(c)) {
        Some((index, stray)) if !matches!(cause, Cause::OtherSize(..)) => {
            line.fault(at + index, Cause::Stray(stray.into()))
        }
        None if length == shape.cells() => {
            return cells::read(&Vec::from_iter(symbols), shape, |_| line.fault(at, cause));
        }
        _ => line.fault(at + run.len().min(shape.cells()), cause),
    };
    Err(cells::with_remains(fault, symbols))
}
