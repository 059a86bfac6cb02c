//! One line seen as a row of a grid.

use super::fault::{Cause, Fault, Line};
use super::fields;
use super::record::LineNumber;
use super::symbol::{DELIMITERS, Symbol, is_bar, is_cell, is_separator, words};

/// No row is longer than this many bytes, however it is drawn.
const LONGEST: usize = 500;

/// What stands between a row's cells.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Frame {
    Packed,
    Spaced,
    /// Commas, semicolons or tabs.
    Delimited,
    Barred,
}

/// What the rows of one grid have in common.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Shape {
    pub frame: Frame,
    /// Its places: the cells, and any labels and margins.
    pub width: usize,
    /// Whether each place stands apart from the next.
    pub apart: bool,
    /// Whether there are spaces between its bars, as there are none in Markdown's `|-|-|`.
    padded: bool,
}

#[derive(Clone, Copy, Debug)]
pub(super) struct Place {
    pub symbol: Symbol,
    /// The byte of the line at which it starts.
    at: u16,
}

#[derive(Clone, Debug)]
pub(super) struct Row {
    pub line: LineNumber,
    pub places: Vec<Place>,
    /// Whether its places were told by their distance from two inner bars.
    pub is_unframed: bool,
    frame: Frame,
    apart: bool,
    text: Box<str>,
}

impl Row {
    /// The line as a row, if it is at all like one. It need not have nine cells.
    pub fn parse(line: Line) -> Option<Self> {
        if line.text.len() > LONGEST {
            return None;
        }
        let text = without_lead(without_tags(without_comment(line.text)));
        let place = |symbol, part: &str| Place {
            symbol,
            at: line.offset(part) as u16,
        };
        let unframed = fields::unframed(text);
        let is_unframed = unframed.is_some();
        let fields = unframed
            .or_else(|| fields::framed(text))
            .or_else(|| fields::delimited(text));
        let fields = fields.or_else(|| (words(text).count() >= 9).then(|| words(text).collect()));
        let places: Vec<Place> = match &fields {
            Some(fields) => fields
                .iter()
                .map(|field| place(Symbol::of_word(field), field))
                .collect(),
            None => words(text)
                .flat_map(|word| {
                    word.char_indices()
                        .map(move |(i, c)| (Symbol::of_char(c), &word[i..]))
                })
                .map(|(symbol, part)| place(symbol, part))
                .collect(),
        };
        let inner = text.trim_matches(is_separator);
        let frame = if text.contains(is_bar) {
            Frame::Barred
        } else if inner.contains(DELIMITERS) || fields.is_some() && text.contains(DELIMITERS) {
            Frame::Delimited
        } else if inner.contains(is_separator) {
            Frame::Spaced
        } else {
            Frame::Packed
        };
        let row = Self {
            line: line.number,
            places,
            is_unframed,
            frame,
            apart: fields.is_some(),
            text: line.text.into(),
        };
        row.is_plausible(text).then_some(row)
    }

    /// Whether it is more like a row, sound or damaged, than like prose or a rule.
    fn is_plausible(&self, text: &str) -> bool {
        let (width, strays) = (
            self.places.len(),
            self.count(|s| matches!(s, Symbol::Stray | Symbol::Word)),
        );
        if !text.contains(char::is_alphanumeric) {
            return width >= 4 && self.only_blank().is_some() && !text.contains(':');
        }
        let digits = self.count(|symbol| symbol.digit().is_some());
        let has_word = text
            .as_bytes()
            .windows(3)
            .any(|w| w.iter().all(|&b| b.is_ascii_lowercase() && b != b'x'));
        let mostly_cells = 2 * strays <= width && (!has_word || self.apart && digits > strays + 1);
        // Empty places can leave a damaged row with very few cells to show.
        let is_sparse = text.matches(is_bar).count() >= 3 || text.len() == 9 && text.contains(' ');
        // One sign that is no cell may stand for every blank, or for several, as `…` does.
        let mut signs = words(text).flat_map(str::chars).filter(|&c| !is_cell(c));
        let has_odd_blank = signs.next().is_some_and(|sign| {
            signs.all(|c| c == sign) && (width == 9 || width >= 4 && sign == '…')
        });
        strays == 0 && width >= 4
            || is_sparse
                && strays <= 2
                && digits > 0
                && !has_word
                && (strays == 0 || self.frame == Frame::Barred)
            || width >= 8 && mostly_cells
            || has_odd_blank
    }

    pub fn shape(&self) -> Shape {
        Shape {
            frame: self.frame,
            width: self.places.len(),
            apart: self.apart,
            padded: self.frame == Frame::Barred && self.text.trim().contains(' '),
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

    /// Its one blank character, if it holds nothing else: then it is an empty row or a rule.
    pub fn only_blank(&self) -> Option<u8> {
        let first = self.places.first()?.symbol;
        first
            .blank()
            .filter(|_| self.symbols().all(|symbol| symbol == first))
    }

    /// Whether it has zeros beside another blank, as a date or a decimal does.
    pub fn is_figure(&self) -> bool {
        !self.apart
            && self.frame != Frame::Barred
            && self.blanks().any(|blank| blank == b'0')
            && self.blanks().any(|blank| matches!(blank, b'.' | b'-'))
    }

    /// Whether it has room for nine cells, and little else but labels and margins.
    pub fn is_sound(&self) -> bool {
        let filled = self.count(|symbol| symbol != Symbol::EMPTY);
        let is_stray = |place: &Place| matches!(place.symbol, Symbol::Stray | Symbol::Word);
        self.places.len() >= 9
            && filled <= 11
            && !self.is_figure()
            && !self.places[..2].iter().all(is_stray)
    }

    /// Whether it counts the columns, from 0 or from 1.
    pub fn is_ruler(&self) -> bool {
        let filled = self
            .places
            .iter()
            .filter(|place| !matches!(place.symbol, Symbol::EMPTY | Symbol::Word));
        let characters = filled.map(|place| self.text.as_bytes()[usize::from(place.at)]);
        characters.clone().eq(b'1'..=b'9') || characters.eq(b'0'..=b'8')
    }

    /// The word that starts at a place.
    pub fn word(&self, index: usize) -> &str {
        let rest = &self.text[usize::from(self.places[index].at)..];
        rest.split(is_separator).next().unwrap_or_default()
    }

    /// The character at a place, if it stands alone as a label does.
    pub fn label(&self, index: usize) -> Option<u8> {
        let before = &self.text[..usize::from(self.places[index].at)];
        let alone = index == 0 || before.ends_with(is_separator);
        match self.word(index).as_bytes() {
            [label] if alone => Some(*label),
            [label, b'.', ..] if self.apart && self.places[index].symbol.is_cell() => Some(*label),
            _ => None,
        }
    }

    /// A fault that points at a place, or past the last.
    pub fn fault(&self, index: usize, cause: Cause) -> Box<Fault> {
        let at = self
            .places
            .get(index)
            .map_or(self.text.len(), |place| place.at.into());
        Line {
            number: self.line,
            text: &self.text,
        }
        .fault(at, cause)
    }

    pub fn stray_fault(&self, index: usize) -> Box<Fault> {
        let length = if self.apart { usize::MAX } else { 1 };
        self.fault(
            index,
            Cause::stray(&self.word(index).chars().take(length).collect::<String>()),
        )
    }
}

fn without_comment(text: &str) -> &str {
    let start = [" # ", " % ", " // "]
        .iter()
        .filter_map(|opener| text.find(opener))
        .min();
    // A lone sign among single cells is a typo, not the start of a comment.
    start
        .filter(|&start| text[start..].contains(char::is_alphabetic))
        .map_or(text, |start| &text[..start])
}

/// The content of a line that is one XML element.
fn without_tags(text: &str) -> &str {
    let content = || {
        Some(
            text.trim()
                .strip_prefix('<')?
                .split_once('>')?
                .1
                .rsplit_once("</")?
                .0,
        )
    };
    content().unwrap_or(text)
}

/// Drops a mail quote, a bullet or the `grid =` of source code, and leaves the `4` of `Row 4` or `r4`.
fn without_lead(text: &str) -> &str {
    let text = text
        .split_once("= ")
        .filter(|(name, _)| name.contains(char::is_alphabetic))
        .map_or(text, |(_, value)| value);
    let text = text.trim_start_matches("> ");
    let bulleted = text
        .trim_start()
        .strip_prefix("- ")
        .filter(|rest| rest.starts_with(['[', '"', '\'']));
    let label = ["Row ", "row ", "R", "r"]
        .iter()
        .find_map(|word| text.trim_start_matches(is_separator).strip_prefix(word));
    let is_number =
        |rest: &&str| matches!(words(rest).next().map(str::as_bytes), Some([b'0'..=b'9']));
    bulleted.or(label.filter(is_number)).unwrap_or(text)
}
