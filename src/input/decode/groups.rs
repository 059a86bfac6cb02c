//! A line that is nothing but many cells with separators between: single cells, triples, rows or
//! bands, or groups of pencil marks.

use super::cells::{self, Flaw};
use super::symbol::{self, OPENERS, Symbol, is_cell, is_stroke};
use crate::input::damage;
use crate::input::fault::Cause;
use crate::input::record::Reading;
use crate::input::text::Line;
use crate::puzzle::Shape;

/// No cell takes more bytes than this, with what stands between it and the next.
const LONGEST_CELL: usize = 20;

/// The grid in `text`, a slice of the line, if it is one or looks like one.
pub(in crate::input) fn read(line: Line, text: &str, shape: Shape) -> Option<Reading> {
    let non_letters = text
        .bytes()
        .filter(|byte| !byte.is_ascii_alphabetic() || matches!(byte, b'x' | b'X'))
        .count();
    if text.len() > LONGEST_CELL * shape.cells()
        || non_letters < damage::CELLS
        || text
            .chars()
            .all(|c| is_stroke(c) || symbol::is_separator(c))
    {
        return None;
    }
    let is_between_cells = |&delimiter: &char| text.matches(delimiter).count() == shape.cells() - 1;
    let mut fields: Vec<&str> = match symbol::DELIMITERS.into_iter().find(is_between_cells) {
        Some(delimiter) => text
            .split(delimiter)
            .map(|field| field.trim_matches(symbol::is_separator))
            .collect(),
        None => symbol::words(text).collect(),
    };
    // Where blanks are written out, a delimiter at either end has lost its cell.
    if fields
        .iter()
        .filter(|field| {
            Symbol::of_word(field)
                .blank()
                .is_some_and(|blank| blank != b' ')
        })
        .nth(1)
        .is_some()
    {
        fields.pop_if(|last| last.is_empty());
        fields.drain(..usize::from(fields[0].is_empty()));
    }
    let symbols = || fields.iter().map(|field| Symbol::of_word(field));
    let cells = symbols().filter(|symbol| !symbol.is_stray()).count();
    let plain_cells = symbols()
        .filter(|symbol| !symbol.is_stray() && !matches!(symbol, Symbol::LooseMarks(_)))
        .count();
    let is_whole =
        fields.len().abs_diff(shape.cells()) <= 1 && damage::is_nearly_all(cells, fields.len());
    if is_whole || fields.len() >= damage::CELLS && damage::is_nearly_all(plain_cells, fields.len())
    {
        // Bracketed threes may be boxes or coordinates, which clash when they are taken for rows.
        let is_in_threes = text.matches(OPENERS).count() >= shape.cells() / 3;
        return Some(match of_words(line, &fields, shape) {
            Ok(grid) if is_in_threes && !grid.is_lawful() => Err(line.fault(0, Cause::Threes)),
            reading => reading,
        });
    }
    // Cells that each allow every digit are one row of pencil marks.
    let is_row_of_marks = fields.len() == shape.side() && plain_cells == fields.len();
    let total: usize = fields.iter().map(|field| field.len()).sum();
    let all_cells = fields.iter().all(|field| field.chars().all(is_cell));
    // A line that is broken in two has regular groups but for its first and last.
    let is_piece = || {
        let inner = &fields[1..fields.len() - 1];
        let blanks = |blank| damage::is_sparse(text.matches(blank).count(), total);
        total >= damage::CELLS
            && inner.iter().all(|field| field.len() == inner[0].len())
            && (blanks('.') && !text.contains('0') || blanks('0') && !text.contains('.'))
    };
    if fields.len() < 3
        || total < damage::SOILED_LENGTH && !is_piece()
        || is_row_of_marks
        || symbol::are_signed_numbers(fields.iter().copied())
    {
        return None;
    }
    let is_even = fields.iter().all(|field| field.len() == fields[0].len());
    if total == shape.cells() && all_cells && !is_even {
        return Some(Err(line.fault(0, Cause::Uneven(total))));
    }
    // The size may stand apart before the groups, but never in one of them.
    let chars: Vec<&str> = fields
        .iter()
        .flat_map(|field| field.split_inclusive(|_| true))
        .collect();
    let cells = chars.iter().filter(|c| c.starts_with(is_cell)).count();
    let is_nearly_whole = chars.len() + 2 >= shape.cells() && cells + 2 >= chars.len();
    let has_size = fields
        .iter()
        .take(chars.len().saturating_sub(shape.cells()))
        .all(|field| field.len() == 1);
    (all_cells || is_nearly_whole).then(|| match of_words(line, &chars, shape) {
        Ok(_) if !has_size => Err(line.fault(0, Cause::length(chars.len(), shape.cells()))),
        reading => reading,
    })
}

/// The grid of these slices of the line, which are a cell each.
fn of_words(line: Line, words: &[&str], shape: Shape) -> Reading {
    let symbols: Vec<Symbol> = words.iter().map(|word| Symbol::of_word(word)).collect();
    cells::read(&symbols, shape, |flaw| match flaw {
        Flaw::Stray(index) => line.fault(line.offset(words[index]), Cause::stray(words[index])),
        Flaw::NoMarks(index) => line.fault(
            line.offset(words[index]),
            Cause::NoMarks(shape.place(index)),
        ),
        Flaw::Miscounted(cause) => line.fault(
            words
                .get(shape.cells())
                .map_or(line.text.len(), |word| line.offset(word)),
            cause,
        ),
    })
}
