//! A line that may be part of a grid or a list that takes several.

use std::ops::Range;

use super::lexer::{ACROSS, BLANK, BREAK, Class, DIGIT, LETTER, ODD, X, are_even, length, span_of};
use super::runs::runs;
use super::{Line, Word};
use crate::read::Span;
use crate::read::notation::is_null;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(super) enum Kind {
    /// Nothing but cells and separators.
    Cells,
    /// Cells that could be a title, or that have words around them. The line is a row only if a grid needs it.
    Wordy,
    /// A line with no digit and no letter: part of a frame, or an empty row.
    Border,
    /// A blank line or a comment.
    #[default]
    Gap,
    /// Prose with numbers, which may be clues or cages.
    Numbers,
}

#[derive(Clone, Default)]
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
    pub fn gap(span: Span) -> Self {
        Self {
            span,
            ..Self::default()
        }
    }

    /// Classifies a line, or returns `None` if it is only prose. `words` is the list that the lexer filled.
    pub fn of(text: &str, line: &Line, words: &[Word]) -> Option<Self> {
        let row = |kind, words| Self {
            kind,
            words,
            class: line.class,
            ..Self::gap(line.span.clone())
        };
        let whole = |is_wordy| {
            let kind = if is_wordy { Kind::Wordy } else { Kind::Cells };
            Some(row(kind, line.words.clone()))
        };
        let bytes = &text.as_bytes()[line.span.clone()];
        if line.class & ACROSS != 0 {
            return Some(row(Kind::Border, 0..0));
        }
        if line.class & (DIGIT | LETTER | X) == 0 && (line.class & ODD == 0 || bytes.is_ascii()) {
            return Some(row(Kind::Border, line.words.clone()));
        }
        if line.class & (LETTER | ODD | X | BREAK) == 0 {
            let is_date = matches!(bytes, [b'1' | b'2', _, _, _, b'-', _, _, b'-', _, _]);
            return whole(is_date);
        }
        let own = &words[line.words.clone()];
        // Rows in lower-case letters differ from prose only in having words of equal length.
        let is_even = are_even(own)
            && own[1..].iter().all(|word| word.gap & BREAK == 0)
            && !own[0].is_literal(text);
        let runs = runs(text, own).filter(|run| !run[0].is_prose(text));
        let longest = || runs.max_by_key(|run| span_of(run).len());
        let numbers = (line.class & DIGIT != 0).then(|| row(Kind::Numbers, 0..0));
        let Some(run) = is_even.then_some(own).or_else(longest) else {
            return numbers;
        };
        if run.len() == own.len() {
            let is_letters =
                |word: &Word| word.class & (DIGIT | BLANK) == 0 && word.class & LETTER != 0;
            let is_word = |word: &Word| word.len() > 2 && !is_null(word.text(text));
            return whole(own.iter().any(|word| is_letters(word) && is_word(word)));
        }
        // After a bare word, a few digits are the number of a title.
        let first = own.partition_point(|word| word.start() < run[0].start());
        let is_titled = first > 0 && text[own[first - 1].end()..run[0].start()].trim().is_empty();
        let fewest = if is_titled && run.len() == 1 { 9 } else { 4 };
        if span_of(run).len() < fewest || odd_letters(text, run) > 0 {
            return numbers;
        }
        let start = line.words.start + first;
        Some(Self {
            has_prose: own.iter().any(|word| word.is_prose(text)),
            ..row(Kind::Wordy, start..start + run.len())
        })
    }

    pub fn is_gap(&self) -> bool {
        self.kind == Kind::Gap
    }

    /// Whether it can only be a part of a grid, and so neither starts nor ends one.
    pub fn is_plain(&self) -> bool {
        matches!(self.kind, Kind::Cells | Kind::Border)
    }

    pub fn has_symbols(&self) -> bool {
        matches!(self.kind, Kind::Cells | Kind::Wordy)
    }
}

/// Whether a line is only white space, with too few tabs for a row of empty fields.
pub(super) fn is_blank(line: &str) -> bool {
    line.trim().is_empty() && line.matches('\t').count() < 3
}

/// How many letters in some words cannot be cells: they are too late in the alphabet for the row, or
/// repeat in a word.
pub(super) fn odd_letters(text: &str, words: &[Word]) -> usize {
    let (width, mut count) = (length(text, words), 0);
    let has_letters = |word: &&Word| word.class & LETTER != 0 && !is_null(word.text(text));
    for word in words.iter().filter(has_letters) {
        let mut seen = 0u32;
        for letter in word.text(text).bytes().filter(u8::is_ascii_alphabetic) {
            let rank = usize::from(letter & 31);
            let is_x = letter.eq_ignore_ascii_case(&b'x');
            count += usize::from(!is_x && (seen >> rank & 1 != 0 || rank > width));
            seen |= 1 << rank;
        }
    }
    count
}

/// Lines that are held until it is known what they are, with their text and their words.
#[derive(Clone, Copy, derive_more::Deref)]
pub(super) struct Rows<'a, 'r> {
    pub text: &'a str,
    pub words: &'r [Word],
    #[deref(forward)]
    pub rows: &'r [Row],
}

impl<'a, 'r> Rows<'a, 'r> {
    pub fn words_of(&self, row: &Row) -> &'r [Word] {
        &self.words[row.words.clone()]
    }

    pub fn text_of(&self, row: &Row) -> &'a str {
        &self.text[row.span.clone()]
    }

    pub fn with(self, rows: &'r [Row]) -> Self {
        Self { rows, ..self }
    }

    pub fn part(self, rows: Range<usize>) -> Self {
        self.with(&self.rows[rows])
    }

    pub fn with_symbols(&self) -> impl Iterator<Item = &'r Row> + Clone + use<'r> {
        self.rows.iter().filter(|row| row.has_symbols())
    }

    pub fn span(&self) -> Span {
        let ends = self.first().zip(self.last());
        ends.map_or(0..0, |(first, last)| first.span.start..last.span.end)
    }
}
