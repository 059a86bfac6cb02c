//! What is left of a text next to a grid. It is prose only if it has few of that grid's symbols.

use super::cells::repeats;
use super::lexer::{self, ACROSS, BAR, BLANK, DIGIT, LETTER, ODD, Word, X};
use crate::grid::Symbols;
use crate::read::lines::{Span, comment, lines_from};
use crate::read::notation::{Symbol, value_of};

/// Fewer cells than this are never more than a title.
pub(super) const FEWEST: usize = 10;

/// Many cells that no grid took.
pub(super) struct Leftover {
    pub at: usize,
    pub cells: usize,
    /// Whether its lines repeat their symbols, as a puzzle's rows do not. It may then state a rule.
    pub is_table: bool,
}

/// How many leftover cells suggest a damaged grid. More are needed on a grid's own line, where ids are common.
pub(super) fn too_many(side: usize, shares_line: bool) -> usize {
    FEWEST.max(if shares_line {
        3 * side * side / 4
    } else {
        2 * side * side / 5
    })
}

/// The cells with these symbols in a span, unless they are fewer than `fewest`.
#[inline]
pub(super) fn find(text: &str, span: Span, symbols: Symbols, fewest: usize) -> Option<Leftover> {
    let side = symbols.side();
    if span.len() < fewest {
        return None;
    }
    let (mut at, mut cells, mut clues, mut repeated, mut dots) = (None, 0, 0, 0, 0);
    for line in lines_from(&text.as_bytes()[..span.end], span.start)
        .filter(|line| line.len() > 2 && comment(&text[line.clone()]).is_none())
    {
        let (own, words) = (&text[line.clone()], lexer::words_in(text, line.clone()));
        let values = Vec::from_iter(words.iter().flat_map(|word| values_in(text, word, symbols)));
        let class = words.iter().fold(0, |class, word| class | word.gap);
        let own_clues = values.iter().filter(|&&value| value != 0).count();
        let letters = own.bytes().filter(u8::is_ascii_alphabetic).count();
        // Labels with their totals are a table, of about three cells each.
        let is_total = |pair: &[Word]| matches!(pair, [label, total] if label.len() <= 2 && label.class & LETTER != 0 && total.class == DIGIT && total.len() <= 3);
        if !words.is_empty() && words.chunks(2).all(is_total) {
            (cells, repeated, at) = (
                cells + 3 * words.len() / 2,
                repeated + words.len(),
                at.or(Some(line.start)),
            );
            continue;
        }
        // A few numbers in a sentence are no cells, and a line of strokes is no row.
        if own_clues == 0 && !own.contains(['.', '0'])
            || class & ACROSS != 0
            || values.len() < side && letters > 2 * values.len()
        {
            continue;
        }
        // An empty field or an empty place between bars is a cell too.
        let fields = own.matches([',', ';', '\t']).count().min(side);
        cells += values
            .len()
            .max(if class & BAR != 0 && own.matches(['|', '│']).count() > 1 {
                side
            } else {
                fields
            });
        if values.len() <= 2 * side {
            (clues, repeated) = (clues + own_clues, repeated + repeats(&values, values.len()));
        }
        dots += words
            .iter()
            .filter(|word| word.class & BLANK != 0 && word.text(text).parse::<f32>().is_err())
            .count();
        at = at.or(words.first().map(Word::start));
    }
    Some(Leftover {
        at: at?,
        cells,
        is_table: 4 * repeated > clues + 4 && 2 * dots < side,
    })
    .filter(|_| cells >= fewest)
}

/// The values of a word's cells, with 0 for a blank. Empty if it has other characters, beyond a few slips.
fn values_in(text: &str, word: &Word, symbols: Symbols) -> Vec<u8> {
    let own = word.text(text);
    let symbol = Symbol::of_word(own);
    if symbol == Symbol::Missing
        || symbol != Symbol::Stray && (symbols.are_wide() || own.len() == 1)
    {
        return Vec::from_iter(value_of(symbol, symbols));
    }
    let is_own_case = |c: &char| {
        !c.is_alphabetic()
            || matches!(c, 'x' | 'X')
            || symbols
                .of(symbols.side() as u8)
                .contains(char::is_lowercase)
                == c.is_lowercase()
    };
    let values = Vec::from_iter(
        own.chars()
            .filter(is_own_case)
            .filter_map(|c| value_of(Symbol::of_char(c), symbols)),
    );
    let is_stroke = word.class & !X == BLANK && !own.contains(['.', '_', '*']);
    let slips = own.chars().count() - values.len();
    if is_stroke
        || slips
            > if own.len() < 12 {
                usize::from(word.class & ODD != 0 && own.len() > 3)
            } else {
                1 + own.len() / 5
            }
    {
        Vec::new()
    } else {
        values
    }
}
