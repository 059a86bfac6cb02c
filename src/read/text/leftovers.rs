//! What is left of a text next to a grid. It is prose only if it has few of that grid's symbols.

use super::cells::{clues_in, repeats};
use super::lexer::{ACROSS, BAR, BLANK, DELIMITERS, DIGIT, LETTER, ODD, X};
use super::{Word, count_if, lexer};
use crate::grid::Symbols;
use crate::read::lines::{comment, lines_in, span_in};
use crate::read::notation::{Symbol, value_of};
use crate::read::{Sign, Span, offset};

/// Fewer cells than this are never more than a title.
pub(super) const FEWEST: usize = 10;

/// Many cells that no grid took.
#[derive(Clone, Copy)]
pub(super) struct Leftover {
    pub at: usize,
    /// The side of the grid whose symbols they are.
    pub side: usize,
    pub cells: usize,
    /// Whether its lines repeat their symbols, as a puzzle's rows do not. It may then state a rule.
    pub is_table: bool,
}

/// How many leftover cells suggest a damaged grid. More are needed on a grid's own line, where ids are common.
pub(super) fn too_many(side: usize, shares_line: bool) -> usize {
    let percent = if shares_line { 75 } else { 40 };
    FEWEST.max(side * side * percent / 100)
}

pub(super) fn table_sign(at: usize) -> Sign {
    Sign::new("a table of about the grid's size", at)
}

/// The cells with these symbols in a span, unless they are fewer than `fewest`.
pub(super) fn find(text: &str, span: Span, symbols: Symbols, fewest: usize) -> Option<Leftover> {
    let side = symbols.side();
    (span.len() >= fewest).then_some(())?;
    let (mut first, mut cells, mut clues, mut repeated, mut dots) = (None, 0, 0, 0, 0);
    for line in lines_in(text, span).filter(|line| line.len() > 2 && comment(line).is_none()) {
        let words = lexer::words_in(text, span_in(text, line));
        // Labels with their totals are a table, of about three cells each.
        let is_label = |word: &Word| word.len() <= 2 && word.class & LETTER != 0;
        let is_total = |word: &Word| word.len() <= 3 && word.class == DIGIT;
        let is_pair = |pair: &[Word]| matches!(pair, [a, b] if is_label(a) && is_total(b));
        if !words.is_empty() && words.chunks(2).all(is_pair) {
            cells += 3 * words.len() / 2;
            repeated += words.len();
            first.get_or_insert(offset(text, line));
            continue;
        }
        let values = Vec::from_iter(words.iter().flat_map(|word| values_in(text, word, symbols)));
        let class = words.iter().fold(0, |class, word| class | word.gap);
        let letters = line.bytes().filter(u8::is_ascii_alphabetic).count();
        // A few numbers in a sentence are no cells, and a line of strokes is no row.
        let is_sentence = values.len() < side && letters > 2 * values.len();
        let has_no_cells = clues_in(&values) == 0 && !line.contains(['.', '0']);
        if is_sentence || has_no_cells || class & ACROSS != 0 {
            continue;
        }
        // An empty field or an empty place between bars is a cell too.
        let is_barred = class & BAR != 0 && line.matches(['|', '│']).count() > 1;
        let fields = line.matches(DELIMITERS).count().min(side);
        cells += values.len().max(if is_barred { side } else { fields });
        if values.len() <= 2 * side {
            clues += clues_in(&values);
            repeated += repeats(&values, values.len());
        }
        let is_number = |word: &Word| word.text(text).parse::<f32>().is_ok();
        dots += count_if(&words, |word| word.class & BLANK != 0 && !is_number(word));
        first = first.or(words.first().map(Word::start));
    }
    (cells >= fewest).then_some(Leftover {
        at: first?,
        side,
        cells,
        is_table: 4 * repeated > clues + 4 && 2 * dots < side,
    })
}

/// The values of a word's cells, with 0 for a blank. Empty if it has other characters, beyond a few slips.
fn values_in(text: &str, word: &Word, symbols: Symbols) -> Vec<u8> {
    let own = word.text(text);
    let symbol = Symbol::of_word(own);
    let is_one_cell = symbol != Symbol::Stray && (symbols.are_wide() || own.len() == 1);
    if is_one_cell || symbol == Symbol::Missing {
        return Vec::from_iter(value_of(symbol, symbols));
    }
    let last = symbols.side() as u8;
    let is_lower = || symbols.of(last).contains(char::is_lowercase);
    let is_own_case =
        |c: &char| !c.is_alphabetic() || "xX".contains(*c) || c.is_lowercase() == is_lower();
    let value = |c| value_of(Symbol::of_char(c), symbols);
    let values = Vec::from_iter(own.chars().filter(is_own_case).filter_map(value));
    let is_stroke = word.class & !X == BLANK && !own.contains(['.', '_', '*']);
    let most_slips = match own.len() {
        length @ ..12 => usize::from(word.class & ODD != 0 && length > 3),
        length => 1 + length / 5,
    };
    let are_cells = !is_stroke && own.chars().count() <= values.len() + most_slips;
    if are_cells { values } else { Vec::new() }
}
