//! The parts of a reply that are dense enough in cells to hold a grid. Passing over the rest is what makes
//! long reasoning cheap to score.

use crate::grid::{Board, Grid, Puzzle, Symbols};
use crate::read::lines::{end_of_line, start_of_line};
use crate::read::notation::Terms;
use crate::read::text::Part;
use crate::read::{Span, as_text};

/// The most bytes between two rows of a grid, such as `Row 2:`.
const LONGEST_LABEL: usize = 40;

/// The stretches of a text that may hold a grid, the last first. One is a run of cells with no word in it,
/// or several runs close together, on whole lines.
pub(super) fn from_last(text: &str, terms: Terms) -> impl Iterator<Item = &str> {
    let bytes = text.as_bytes();
    let symbols = terms.symbols.unwrap_or(Symbols::numbers(9));
    // JSON has names that tell a draft from the answer.
    let is_whole = terms.symbols.is_none()
        || terms.overlap.is_some()
        || text.trim_ascii_start().starts_with('{');
    let (side, mut end) = (symbols.side(), if is_whole { 0 } else { bytes.len() });
    let stretches = std::iter::from_fn(move || {
        let (mut span, mut cells, mut is_one_run) = (0..0, 0, true);
        while end > 0 && !(is_one_run && cells >= side * side) {
            let before = end;
            let (run, count) = run_before(bytes, &mut end, symbols);
            if count < side {
                continue;
            } else if cells > 0 && span.start - run.end <= LONGEST_LABEL && count < side * side {
                span = start_of_line(bytes, run.start)..end_of_line(bytes, span.end - 1);
                (end, cells, is_one_run) = (end.min(span.start), cells + count, false);
            } else if 3 * cells >= side * side {
                end = before;
                break;
            } else {
                (span, cells, is_one_run) = (run, count, true);
            }
        }
        text.get(span).filter(|_| 3 * cells >= side * side)
    });
    stretches.chain(is_whole.then_some(text))
}

/// The run that ends at byte `end` and how many cells it has. Moves `end` to the start of the word before it.
/// A tag, a LaTeX command or a name such as `Row` before a number is no word.
fn run_before(text: &[u8], end: &mut usize, symbols: Symbols) -> (Span, usize) {
    let (last, mut at, mut cells) = (*end, *end, 0);
    while at > 0 {
        let word = text[..at].rsplit(|byte| !byte.is_ascii_alphabetic()).next();
        let (word, before) = (word.unwrap_or_default(), at);
        at -= word.len().max(1);
        let is_cell = |&byte: &u8| matches!(byte, b'x' | b'X') || symbols.value_of(byte).is_some();
        match text[..at] {
            _ if word.is_empty() => {
                cells += usize::from(matches!(text[at], b'0'..=b'9' | b'.' | b'_'))
            }
            [.., b'<' | b'\\'] | [.., b'<', b'/'] => {}
            _ if word.iter().all(is_cell) => cells += word.len(),
            _ if text[before..].iter().take(4).any(u8::is_ascii_digit)
                && word.len() <= 6
                && Part::named(&as_text(word)).is_some() => {}
            _ => {
                *end = at;
                return (before..last, cells);
            }
        }
    }
    *end = 0;
    (0..last, cells)
}

/// The grid of a stretch that has just the right number of symbols, in even lines and with no blank. Each line
/// may start with a label and a colon, and the end of a sentence may come before them.
pub(super) fn as_full_grid(stretch: &str, terms: Terms) -> Option<Grid> {
    let shape = terms.shape.filter(|_| terms.overlap.is_none())?;
    let symbols = terms.symbols.filter(|symbols| !symbols.are_wide())?;
    let is_cell = |byte: &u8| byte.is_ascii_alphanumeric() || b"._?@".contains(byte);
    let (mut values, mut width) = (Vec::with_capacity(shape.cells()), None);
    for (index, line) in stretch.trim_end().trim_end_matches('.').lines().enumerate() {
        let (start, line) = (values.len(), line.rsplit(':').next().unwrap_or(line));
        if index == 0 && line.len() < shape.side() {
            continue;
        }
        for byte in line.bytes().filter(is_cell) {
            values.push(symbols.value_of(byte)?);
        }
        let count = values.len() - start;
        if count > 0 && *width.get_or_insert(count) != count {
            return None;
        }
    }
    match values[..].try_into() {
        _ if values.len() != shape.cells() => None,
        Ok(numbers) if !terms.has_lettered_nine() => Some(Board::from_numbers(numbers).into()),
        _ => Some(Puzzle::of_givens(shape, symbols, values).into()),
    }
}
