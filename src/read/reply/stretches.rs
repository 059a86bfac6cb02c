//! The parts of a reply that are dense enough in cells to hold a grid. Passing over the rest is what makes
//! long reasoning cheap to score.

use crate::grid::board::Board;
use crate::grid::{Grid, Puzzle, Shape, Symbols};
use crate::read::lines::{Span, end_of_line, start_of_line};
use crate::read::notation::Terms;

/// The most bytes between two rows of a grid, such as `Row 2:`.
const LONGEST_LABEL: usize = 40;

/// The stretches of a text that may hold a grid, the last first. One is a run of cells with no word in it,
/// or several runs close together, on whole lines. A text with many cells outside these comes last, whole.
pub(super) fn from_last(text: &str, terms: Terms) -> impl Iterator<Item = &str> {
    let side = terms.sides().next().unwrap_or(*Shape::SIDES.start());
    let (bytes, symbols) = (
        text.as_bytes(),
        terms.symbols.unwrap_or(Symbols::numbers(side)),
    );
    // JSON has names that tell a draft from the answer.
    let is_whole = terms.symbols.is_none() || text.trim_ascii_start().starts_with('{');
    let (mut end, mut scattered) = (if is_whole { 0 } else { bytes.len() }, 0);
    let mut held: Option<(Span, usize)> = None;
    let stretches = std::iter::from_fn(move || {
        while end > 0 {
            let (run, cells) = run_before(bytes, &mut end, symbols);
            match held.take() {
                kept if cells < side => (held, scattered) = (kept, scattered + cells),
                Some((later, count))
                    if later.start - run.end <= LONGEST_LABEL && count != side * side =>
                {
                    let span = start_of_line(bytes, run.start)..end_of_line(bytes, later.end - 1);
                    held = Some((span, count + cells));
                    end = end.min(held.as_ref()?.0.start);
                }
                Some((later, count)) if 3 * count >= side * side => {
                    held = Some((run, cells));
                    return text.get(later);
                }
                _ if cells == side * side => return text.get(run),
                _ => held = Some((run, cells)),
            }
        }
        match held.take() {
            Some((span, count)) if 3 * count >= side * side => text.get(span),
            _ => (std::mem::take(&mut scattered) >= side * side).then_some(text),
        }
    });
    stretches.chain(is_whole.then_some(text))
}

/// The run that ends at byte `end` and how many cells it has. Moves `end` to the start of the word before it.
/// A tag or a LaTeX command is no word.
fn run_before(text: &[u8], end: &mut usize, symbols: Symbols) -> (Span, usize) {
    let (last, mut at, mut cells) = (*end, *end, 0);
    while at > 0 {
        let letters = text[..at]
            .iter()
            .rev()
            .take_while(|byte| byte.is_ascii_alphabetic());
        let (word, before) = (&text[at - letters.count()..at], at);
        at -= word.len().max(1);
        let is_cell = |&byte: &u8| matches!(byte, b'x' | b'X') || symbols.value_of(byte).is_some();
        match text[..at] {
            _ if word.is_empty() => {
                cells += usize::from(matches!(text[at], b'0'..=b'9' | b'.' | b'_'))
            }
            [.., b'<' | b'\\'] | [.., b'<', b'/'] => {}
            _ if word.iter().all(is_cell) => cells += word.len(),
            _ => {
                *end = at;
                return (before..last, cells);
            }
        }
    }
    *end = 0;
    (0..last, cells)
}

/// The grid of a stretch that has just the right number of symbols, in even lines and with no blank.
pub(super) fn as_full_grid(stretch: &str, terms: Terms) -> Option<Grid> {
    let (shape, symbols) = (
        terms.shape?,
        terms.symbols.filter(|symbols| !symbols.are_wide())?,
    );
    let (mut values, mut width) = (Vec::with_capacity(shape.cells()), None);
    for line in stretch.trim_end().trim_end_matches('.').lines() {
        let start = values.len();
        for byte in line
            .bytes()
            .filter(|byte| byte.is_ascii_alphanumeric() || b"._?@".contains(byte))
        {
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
