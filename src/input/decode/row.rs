//! One line seen as a row of a grid.

use super::symbol::{self, DELIMITERS, Symbol, is_bar, is_cell, is_separator, words};
use super::{fields, trim};
use crate::input::damage;
use crate::input::fault::{Cause, Fault};
use crate::input::text::{Line, LineNumber};
use crate::puzzle::Shape;

/// No row is longer than this many bytes, however it is drawn.
const LONGEST: usize = 500;

/// What stands between a row's cells.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(in crate::input) enum Spacing {
    Packed,
    Spaced,
    /// Commas, semicolons or tabs.
    Delimited,
    Barred,
}

/// How a row's places were told apart.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(in crate::input) enum Cut {
    /// By their distance from the inner bars.
    Unframed,
    /// By a delimiter or a bar after each, filled or not.
    Fields,
    Otherwise,
}

/// What the rows of one grid have in common.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(in crate::input) struct Form {
    pub spacing: Spacing,
    /// Its places: the cells, and any labels and margins.
    pub width: usize,
    /// Whether each place stands apart from the next.
    pub apart: bool,
    /// Whether there are spaces between its bars, as there are none in Markdown's `|-|-|`.
    padded: bool,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(in crate::input) struct Place {
    pub symbol: Symbol,
    /// The byte of the line at which it starts.
    at: u16,
}

#[derive(Clone, Debug, PartialEq)]
pub(in crate::input) struct Row {
    pub line: LineNumber,
    pub places: Vec<Place>,
    pub form: Form,
    pub cut: Cut,
    /// Its one blank character, if it holds nothing else: then it is an empty row or a rule.
    pub only_blank: Option<u8>,
    /// Whether it has zeros beside another blank, as a date or a decimal does.
    pub is_figure: bool,
    /// Whether it has room for a row's cells, and little else but labels and margins.
    pub is_sound: bool,
    /// Whether it counts the columns, from 0 or from 1.
    pub is_ruler: bool,
    text: Box<str>,
}

impl Row {
    /// The line as a row, if it is at all like one. It need not have the right number of cells.
    pub fn parse(line: Line, shape: Shape) -> Option<Self> {
        (line.text.len() <= LONGEST)
            .then(|| Self::within(line, trim::around_row(line.text), shape))?
    }

    /// The row that the line is but for the words before it, if that has this form.
    pub fn after_words(line: Line, form: Form, shape: Shape) -> Option<Self> {
        Self::among(line, trim::after_words(line.text), form, shape)
    }

    /// The row that the line is but for the words after it, if that has this form.
    pub fn before_words(line: Line, form: Form, shape: Shape) -> Option<Self> {
        Self::among(line, trim::before_words(line.text), form, shape)
    }

    fn among<'a>(
        line: Line,
        texts: impl Iterator<Item = &'a str>,
        form: Form,
        shape: Shape,
    ) -> Option<Self> {
        let mut rows = texts
            .take_while(|_| line.text.len() <= LONGEST)
            .filter_map(|text| Self::within(line, text, shape));
        // One filled place among empty ones is the number in a caption.
        rows.find(|row| {
            row.form == form && row.is_sound && row.count(|symbol| symbol != Symbol::EMPTY) > 1
        })
    }

    fn within(line: Line, text: &str, shape: Shape) -> Option<Self> {
        if is_prose(text) {
            return None;
        }
        let barred = fields::split_at_bars(text);
        let are_cells =
            || words(text).count() >= shape.side() || symbol::are_signed_numbers(words(text));
        let (fields, cut) = (fields::unframed(&barred, shape).zip(Some(Cut::Unframed)))
            .or_else(|| fields::framed(&barred, shape).zip(Some(Cut::Otherwise)))
            .or_else(|| fields::delimited(text, &barred, shape.side()).zip(Some(Cut::Fields)))
            .map_or_else(
                || (are_cells().then(|| words(text).collect()), Cut::Otherwise),
                |(fields, cut)| (Some(fields), cut),
            );
        let place = |part: &str| Place {
            symbol: Symbol::of_word(part),
            at: line.offset(part) as u16,
        };
        let mut places: Vec<Place> = match &fields {
            Some(fields) => fields.iter().copied().map(place).collect(),
            None => words(text)
                .flat_map(|word| word.split_inclusive(|_| true))
                .map(place)
                .collect(),
        };
        // Loose marks are only numbers, unless they make just a row.
        if places.len().abs_diff(shape.side()) > 1 {
            let loose = places
                .iter_mut()
                .filter(|place| matches!(place.symbol, Symbol::LooseMarks(_)));
            loose.for_each(|place| place.symbol = Symbol::Word);
        }
        let inner = text.trim_matches(is_separator);
        let spacing = if barred.len() > 1 {
            Spacing::Barred
        } else if inner.contains(DELIMITERS) || fields.is_some() && text.contains(DELIMITERS) {
            Spacing::Delimited
        } else if inner.contains(is_separator) {
            Spacing::Spaced
        } else {
            Spacing::Packed
        };
        let padded = spacing == Spacing::Barred && text.trim().contains(' ');
        let form = Form {
            spacing,
            width: places.len(),
            apart: fields.is_some(),
            padded,
        };
        let row = Self::new(line, places, form, cut, shape);
        row.is_plausible(text, shape).then_some(row)
    }

    fn new(line: Line, places: Vec<Place>, form: Form, cut: Cut, shape: Shape) -> Self {
        let symbols = places.iter().map(|place| place.symbol);
        let has = |blank| symbols.clone().any(|symbol| symbol == Symbol::Blank(blank));
        let first = symbols.clone().next();
        let is_figure =
            !form.apart && form.spacing != Spacing::Barred && has(b'0') && (has(b'.') || has(b'-'));
        let filled = symbols
            .clone()
            .filter(|&symbol| symbol != Symbol::EMPTY)
            .count();
        let labels = places
            .iter()
            .filter(|place| !matches!(place.symbol, Symbol::EMPTY | Symbol::Word));
        let labels = labels.map(|place| line.text.as_bytes()[usize::from(place.at)]);
        Self {
            line: line.number,
            only_blank: first
                .and_then(Symbol::blank)
                .filter(|_| symbols.clone().all(|symbol| Some(symbol) == first)),
            is_figure,
            is_sound: form.width >= shape.side()
                && filled <= shape.side() + 2
                && !is_figure
                && !symbols.clone().take(2).all(Symbol::is_stray),
            is_ruler: [b'0', b'1']
                .iter()
                .any(|&first| labels.clone().eq((first..).take(shape.side()))),
            text: line.text.into(),
            places,
            form,
            cut,
        }
    }

    /// The quick way to [`Row::parse`] a line that differs from this row only in its cells, if those
    /// of both are digits and the plainest blanks. A row with no blank may be cut in another way.
    pub fn like(&self, line: Line, shape: Shape) -> Option<Self> {
        let (old, new) = (self.text.as_bytes(), line.text.as_bytes());
        if old.len() != new.len() || self.form.width != shape.side() {
            return None;
        }
        let (mut places, mut end, mut has_blanks) = (self.places.clone(), 0, [false; 2]);
        let is_same_between = |range: std::ops::Range<usize>| {
            range
                .into_iter()
                .all(|at| old[at] == new[at] && is_frame(old[at]))
        };
        for place in &mut places {
            let at = usize::from(place.at);
            let cells = [*old.get(at)?, new[at]];
            if !(cells.iter().all(|cell| matches!(cell, b'0'..=b'9' | b'.'))
                && is_same_between(end..at))
            {
                return None;
            }
            has_blanks = [0, 1].map(|side| has_blanks[side] || cells[side] <= b'0');
            (place.symbol, end) = (Symbol::of_char(new[at].into()), at + 1);
        }
        (has_blanks == [true; 2] && is_same_between(end..old.len()))
            .then(|| Self::new(line, places, self.form, self.cut, shape))
    }

    /// Whether it is more like a row, sound or damaged, than like prose or a rule.
    fn is_plausible(&self, text: &str, shape: Shape) -> bool {
        let (width, strays) = (self.form.width, self.count(Symbol::is_stray));
        if !text.contains(char::is_alphanumeric) {
            return width >= damage::CELLS_IN_ROW
                && self.only_blank.is_some()
                && !text.contains(':');
        }
        let (digits, has_word) = (self.count(Symbol::is_digit), has_word(text));
        let mostly_cells =
            2 * strays <= width && (!has_word || self.form.apart && digits > strays + 1);
        // Empty places can leave a damaged row with very few cells to show.
        let is_sparse =
            text.matches(is_bar).count() >= 3 || text.len() == shape.side() && text.contains(' ');
        // One sign that is no cell may stand for every blank, or for several, as `…` does.
        let mut signs = words(text).flat_map(str::chars).filter(|&c| !is_cell(c));
        let has_odd_blank = signs.next().is_some_and(|sign| {
            signs.all(|c| c == sign)
                && (width == shape.side() || width >= damage::CELLS_IN_ROW && sign == '…')
        });
        strays == 0 && width >= damage::CELLS_IN_ROW
            || is_sparse
                && strays <= 2
                && digits > 0
                && !has_word
                && (strays == 0 || self.form.spacing == Spacing::Barred)
            || width + 1 >= shape.side() && mostly_cells
            || has_odd_blank
    }

    pub fn source(&self) -> Line<'_> {
        Line {
            number: self.line,
            text: &self.text,
        }
    }

    pub fn symbols(&self) -> impl Iterator<Item = Symbol> + Clone {
        self.places.iter().map(|place| place.symbol)
    }

    pub fn count(&self, test: impl Fn(Symbol) -> bool) -> usize {
        self.symbols().filter(|&symbol| test(symbol)).count()
    }

    pub fn blanks(&self) -> impl Iterator<Item = u8> {
        self.symbols().filter_map(Symbol::blank)
    }

    pub fn is_all_cells(&self) -> bool {
        self.symbols().all(Symbol::is_cell)
    }

    /// The word that starts at a place.
    fn word(&self, index: usize) -> &str {
        let rest = &self.text[usize::from(self.places[index].at)..];
        rest.split(is_separator).next().unwrap_or_default()
    }

    /// The character at a place, if it stands alone as a label does.
    pub fn label(&self, index: usize) -> Option<u8> {
        let before = &self.text[..usize::from(self.places[index].at)];
        let alone = index == 0 || before.ends_with(is_separator);
        match self.word(index).as_bytes() {
            [label] if alone => Some(*label),
            [label, b'.', ..] if self.form.apart && self.places[index].symbol.is_cell() => {
                Some(*label)
            }
            _ => None,
        }
    }

    /// A fault that points at a place, or past the last.
    pub fn fault(&self, index: usize, cause: Cause) -> Box<Fault> {
        let at = self
            .places
            .get(index)
            .map_or(self.text.len(), |place| place.at.into());
        self.source().fault(at, cause)
    }

    pub fn stray_fault(&self, index: usize) -> Box<Fault> {
        let length = if self.form.apart { usize::MAX } else { 1 };
        self.fault(
            index,
            Cause::stray(&self.word(index).chars().take(length).collect::<String>()),
        )
    }
}

/// Whether a byte may be part of a space, a delimiter or a bar, and of nothing else in a row.
fn is_frame(byte: u8) -> bool {
    matches!(byte, b' ' | b'\t' | b',' | b';' | b'|' | 0xe2 | 0x94 | 0x82)
}

fn has_word(text: &str) -> bool {
    text.as_bytes()
        .windows(3)
        .any(|three| three.iter().all(|&b| b.is_ascii_lowercase() && b != b'x'))
}

/// A quick test that most prose meets and no plausible row does: a word, and too few lone digits.
fn is_prose(text: &str) -> bool {
    let is_word = |word: &str| {
        matches!(*word.as_bytes(), [.., a @ b'a'..=b'w', b @ b'a'..=b'w'] if a != b)
            && has_word(word)
            && Symbol::of_word(word) == Symbol::Word
    };
    let numbers = text
        .as_bytes()
        .chunk_by(|a, b| a.is_ascii_digit() == b.is_ascii_digit());
    numbers.filter(|number| number[0].is_ascii_digit()).count() < 3 && words(text).any(is_word)
}
