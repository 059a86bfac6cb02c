//! Grids that stand on one line.

use super::fault::{Cause, Line};
use super::record::Reading;
use super::symbol::{self, Symbol, is_cell, is_stroke};
use super::tokens::OPENERS;
use crate::board::{Board, Cell, rules};

/// The fewest cells in a row that are taken for a damaged puzzle, whatever stands around them.
pub(super) const SHORTEST_DAMAGED: usize = 30;
/// With letters or signs among them it takes this many, lest a hash be taken for a puzzle.
pub(super) const SHORTEST_SOILED: usize = 60;

/// Each run on the line that is a grid or looks like one, with the text that leads up to it.
pub(super) fn runs<'a>(line: Line<'a>) -> Vec<(&'a str, Reading)> {
    let mut runs = Vec::new();
    let mut lead_start = 0;
    for token in line
        .text
        .split(|c: char| !c.is_alphanumeric() && !is_cell(c) && c != '+')
    {
        if let Some(reading) = run(line, token) {
            let start = line.offset(token);
            runs.push((&line.text[lead_start..start], reading));
            lead_start = start + token.len();
        }
    }
    // A run may have been cut by a sign that stands in place of a cell, or of every blank.
    let soiled_in = |text: &'a str| {
        text.split([' ', '\t', ',', '"'])
            .find(|piece| is_soiled(piece))
    };
    if runs.first().is_none_or(|(_, reading)| reading.is_err()) {
        let has_spaces_for_blanks = line.text.len() == Cell::COUNT
            && line.text.contains("   ")
            && line.text.bytes().all(|b| b == b' ' || b.is_ascii_digit());
        let whole = Some(line.text).filter(|text| has_spaces_for_blanks && is_soiled(text));
        if let Some(soiled) = soiled_in(line.text).or(whole) {
            runs.splice(..runs.len().min(1), [("", spell_out(line, soiled))]);
        }
    } else if let (lead, Ok(grid)) = &runs[0]
        && grid.board.is_full()
        && let Some(soiled) = soiled_in(lead)
    {
        runs.insert(0, ("", spell_out(line, soiled)));
    }
    runs
}

fn run(line: Line, token: &str) -> Option<Reading> {
    let at = line.offset(token);
    if is_huge_number(token) {
        return Some(Err(line.fault(at, Cause::Number(token.to_owned()))));
    }
    if token.len() < 16 || token.chars().all(is_stroke) {
        return None;
    }
    if let Some(cells) = embedded(line, token) {
        return Some(spell_out(line, cells));
    }
    let count = |test: fn(char) -> bool| token.chars().filter(|&c| test(c)).count();
    let (length, cells) = (count(|_| true), count(is_cell));
    let (clues, dots) = (count(|c| matches!(c, '1'..='9')), count(|c| c == '.'));
    let is_four_by_four =
        at == 0 && length == 16 && clues > 0 && count(|c| matches!(c, '0'..='4' | '.')) == 16;
    let looks_like_puzzle = if cells == length {
        length == Cell::COUNT
            || length >= SHORTEST_SOILED && token.contains(|c: char| c.is_ascii_digit())
            || length >= SHORTEST_DAMAGED && clues >= 3
            || is_four_by_four
    } else {
        length >= SHORTEST_SOILED && clues >= 3 && (10 * cells >= 9 * length || 4 * dots >= length)
    };
    looks_like_puzzle.then(|| spell_out(line, token))
}

/// `4.30021E+78`, or what is left of it after a decimal comma.
fn is_huge_number(token: &str) -> bool {
    token
        .split_once(['E', 'e'])
        .is_some_and(|(mantissa, exponent)| {
            let is_huge = exponent
                .parse()
                .is_ok_and(|exponent: u8| (40..=81).contains(&exponent));
            is_huge && exponent.starts_with('+') && mantissa.parse::<f64>().is_ok()
        })
}

/// The 81 cells in `id_…`, `play?…` or `….txt`, or before a full stop in a sentence. The sign that
/// joins them to the rest could be a blank, but is not one that they use.
fn embedded<'a>(line: Line, token: &'a str) -> Option<&'a str> {
    let has_words = || {
        line.text
            .chars()
            .take(4 * Cell::COUNT)
            .any(|c| c.is_alphabetic() && !is_cell(c))
    };
    if token.len() <= Cell::COUNT || token.len() > 4 * Cell::COUNT {
        return None;
    }
    let unused = |cells: &str, sign: Option<char>| {
        sign.is_none_or(|sign| !sign.is_alphanumeric() && !cells.contains(sign))
    };
    (0..=token.len() - Cell::COUNT).find_map(|start| {
        let cells = token.get(start..start + Cell::COUNT)?;
        let (before, after) = (&token[..start], &token[start + Cell::COUNT..]);
        let delimited = unused(cells, before.chars().next_back())
            && unused(cells, after.chars().next())
            && (before.len() > 1 || has_words());
        (delimited && cells.chars().all(is_cell) && !cells.chars().all(is_stroke)).then_some(cells)
    })
}

/// About a puzzle's length, with a puzzle's share of digits, no word, and some sign that is no cell.
fn is_soiled(piece: &str) -> bool {
    (Cell::COUNT - 2..2 * Cell::COUNT).contains(&piece.len())
        && piece.bytes().filter(u8::is_ascii_digit).count() >= Board::FEWEST_CLUES
        && piece.bytes().filter(u8::is_ascii_alphabetic).count() <= 2
        && !piece.chars().all(is_cell)
        && grouped(Line {
            number: 0,
            text: piece,
        })
        .is_none_or(|reading| reading.is_err())
}

/// Reads `run`, a slice of the line, as 81 characters that are each a cell.
fn spell_out(line: Line, run: &str) -> Reading {
    let (at, length) = (line.offset(run), run.chars().count());
    let cause = Cause::length(length);
    match run.char_indices().find(|&(_, c)| !is_cell(c)) {
        Some((index, stray)) if !matches!(cause, Cause::OtherSize(..)) => {
            Err(line.fault(at + index, Cause::Stray(stray.into())))
        }
        _ if length != Cell::COUNT => Err(line.fault(at + run.len().min(Cell::COUNT), cause)),
        _ => from_symbols(
            line,
            run.char_indices()
                .map(|(i, c)| (Symbol::of_char(c), &run[i..=i])),
        ),
    }
}

/// A line that is nothing but many cells with separators between: single cells, triples, rows or
/// bands, or groups of pencil marks.
pub(super) fn grouped(line: Line) -> Option<Reading> {
    if line.text.len() > 20 * Cell::COUNT {
        return None;
    }
    let fields: Vec<&str> = match symbol::DELIMITERS
        .iter()
        .find(|&&d| line.text.matches(d).count() == 80)
    {
        Some(&delimiter) => line
            .text
            .split(delimiter)
            .map(|f| f.trim_matches(symbol::is_separator))
            .collect(),
        None => symbol::words(line.text).collect(),
    };
    let symbols = || fields.iter().map(|&field| (Symbol::of_word(field), field));
    let cells = symbols()
        .filter(|(symbol, _)| !matches!(symbol, Symbol::Stray | Symbol::Word))
        .count();
    if line
        .text
        .chars()
        .all(|c| is_stroke(c) || symbol::is_separator(c))
    {
        return None;
    }
    if fields.len() >= SHORTEST_DAMAGED && 10 * cells >= 9 * fields.len() {
        // Bracketed threes may be boxes or coordinates, which clash when they are taken for rows.
        let is_in_threes = line.text.matches(OPENERS).count() >= Cell::COUNT / 3;
        return Some(match from_symbols(line, symbols()) {
            Ok(grid) if is_in_threes && rules::clashes(&grid.board).next().is_some() => {
                Err(line.fault(0, Cause::Threes))
            }
            reading => reading,
        });
    }
    // Nine cells that each allow every digit are a row of pencil marks.
    let is_row_of_marks = fields.len() == 9 && cells == 9;
    let total: usize = fields.iter().map(|field| field.len()).sum();
    let all_cells = fields.iter().all(|field| field.chars().all(is_cell));
    if fields.len() < 3 || total < SHORTEST_SOILED || !all_cells || is_row_of_marks {
        return None;
    }
    if total == Cell::COUNT && fields.iter().any(|field| field.len() != fields[0].len()) {
        return Some(Err(line.fault(0, Cause::Uneven)));
    }
    let chars = fields
        .iter()
        .flat_map(|field| (0..field.len()).map(move |i| &field[i..=i]));
    Some(from_symbols(line, chars.map(|c| (Symbol::of_word(c), c))))
}

/// The grid of these symbols, each given with its slice of the line.
fn from_symbols<'a>(line: Line, symbols: impl Iterator<Item = (Symbol, &'a str)>) -> Reading {
    let (symbols, texts): (Vec<Symbol>, Vec<&str>) = symbols.unzip();
    let Ok(symbols) = symbols.as_slice().try_into() else {
        let at = texts
            .get(Cell::COUNT)
            .map_or(line.text.len(), |text| line.offset(text));
        return Err(line.fault(at, Cause::length(texts.len())));
    };
    symbol::spell(symbols).map_err(|i| line.fault(line.offset(texts[i]), Cause::stray(texts[i])))
}
