//! A line that may be part of a grid or a list that takes several.

use std::ops::Range;

use super::lexer::{
    ACROSS, BLANK, BREAK, Class, DIGIT, LETTER, LOWER, Line, ODD, UPPER, Word, X, span_of,
};
use super::runs::{length, runs};
use crate::read::lines::Span;
use crate::read::notation::is_null;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Kind {
    /// Nothing but cells and separators.
    Cells,
    /// Cells that could be a title, or that have words around them. The line is a row only if a grid needs it.
    Wordy,
    /// A line with no digit and no letter: part of a frame, or an empty row.
    Border,
    /// A blank line or a comment.
    Gap,
    /// Prose with numbers, which may be clues or cages.
    Numbers,
}

#[derive(Clone)]
pub(super) struct Row {
    pub kind: Kind,
    /// Its line, less any labels.
    pub span: Span,
    /// The words that may be its cells.
    pub words: Range<usize>,
    pub class: Class,
    /// Whether there is prose around the cells.
    pub has_prose: bool,
    pub has_label: bool,
}

impl Row {
    #[inline]
    pub fn new(kind: Kind, span: Span, words: Range<usize>, class: Class) -> Self {
        Self {
            kind,
            span,
            words,
            class,
            has_prose: false,
            has_label: false,
        }
    }

    /// Classifies a line, or returns `None` if it is only prose. `words` is the list that the lexer filled.
    #[inline]
    pub fn of(text: &str, line: &Line, words: &[Word]) -> Option<Self> {
        let row = |kind, words| Self::new(kind, line.span.clone(), words, line.class);
        if line.class & ACROSS != 0 {
            return Some(row(Kind::Border, 0..0));
        }
        if line.class & (DIGIT | LETTER | X) == 0
            && (line.class & ODD == 0 || text[line.span.clone()].is_ascii())
        {
            return Some(row(Kind::Border, line.words.clone()));
        }
        if line.class & (LETTER | ODD | X | BREAK) == 0 {
            let is_date = matches!(
                text.as_bytes()[line.span.clone()],
                [b'1' | b'2', _, _, _, b'-', _, _, b'-', _, _]
            );
            return Some(row(
                if is_date { Kind::Wordy } else { Kind::Cells },
                line.words.clone(),
            ));
        }
        let own = &words[line.words.clone()];
        // Rows in lower-case letters differ from prose only in having words of equal length.
        let is_even = own.iter().all(|word| word.len() == own[0].len())
            && own[1..].iter().all(|word| word.gap & BREAK == 0)
            && !own[0].is_literal(text);
        let is_cells = |run: &&[Word]| !run[0].is_prose(text);
        let run = if is_even {
            Some(own)
        } else {
            runs(text, own)
                .filter(is_cells)
                .max_by_key(|run| span_of(run).len())
        };
        let numbers = (line.class & DIGIT != 0).then(|| row(Kind::Numbers, 0..0));
        let Some(run) = run else { return numbers };
        let first = own
            .iter()
            .take_while(|word| word.start() < run[0].start())
            .count();
        let cells = line.words.start + first..line.words.start + first + run.len();
        if run.len() == own.len() {
            let is_word = |word: &Word| {
                word.len() > 2
                    && word.class & (DIGIT | BLANK) == 0
                    && word.class & (UPPER | LOWER) != 0
                    && !is_null(word.text(text))
            };
            return Some(row(
                if own.iter().any(is_word) {
                    Kind::Wordy
                } else {
                    Kind::Cells
                },
                cells,
            ));
        }
        // After a bare word, a few digits are the number of a title.
        let is_titled = first > 0 && text[own[first - 1].end()..run[0].start()].trim().is_empty();
        let fewest = if is_titled && run.len() == 1 { 9 } else { 4 };
        if span_of(run).len() < fewest || odd_letters(text, run) > 0 {
            return numbers;
        }
        Some(Self {
            has_prose: own.iter().any(|word| word.is_prose(text)),
            ..row(Kind::Wordy, cells)
        })
    }

    #[inline]
    pub fn has_symbols(&self) -> bool {
        matches!(self.kind, Kind::Cells | Kind::Wordy)
    }
}

/// How many letters in some words cannot be cells: they are too late in the alphabet for the row, or
/// repeat in a word.
pub(super) fn odd_letters(text: &str, words: &[Word]) -> usize {
    let width = length(text, words);
    let in_word = |word: &Word| {
        let letters = word
            .text(text)
            .bytes()
            .filter(u8::is_ascii_alphabetic)
            .map(|letter| letter & 31);
        let mut seen = 0u32;
        let is_odd = |&rank: &u8| {
            let is_repeated = seen >> rank & 1 != 0;
            seen |= 1 << rank;
            rank != b'x' & 31 && (is_repeated || usize::from(rank) > width)
        };
        letters.filter(is_odd).count()
    };
    words
        .iter()
        .filter(|word| word.class & LETTER != 0 && !is_null(word.text(text)))
        .map(in_word)
        .sum()
}

/// Lines that are held until it is known what they are, with their text and their words.
#[derive(Clone, Copy)]
pub(super) struct Rows<'a, 'r> {
    pub text: &'a str,
    pub words: &'r [Word],
    pub rows: &'r [Row],
}

impl<'a, 'r> Rows<'a, 'r> {
    #[inline]
    pub fn words_of(&self, row: &Row) -> &'r [Word] {
        &self.words[row.words.clone()]
    }

    #[inline]
    pub fn text_of(&self, row: &Row) -> &'a str {
        &self.text[row.span.clone()]
    }

    pub fn part(self, rows: Range<usize>) -> Self {
        Self {
            rows: &self.rows[rows],
            ..self
        }
    }

    #[inline]
    pub fn with_symbols(&self) -> impl Iterator<Item = &'r Row> + Clone + use<'r> {
        self.rows.iter().filter(|row| row.has_symbols())
    }

    pub fn span(&self) -> Span {
        self.rows.first().map_or(0, |row| row.span.start)
            ..self.rows.last().map_or(0, |row| row.span.end)
    }
}
