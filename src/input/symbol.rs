//! The ways in which one cell is written, and what stands between cells.

use crate::board::{Board, Cell, Digit, DigitSet};

use super::record::Grid;

#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Symbol {
    Digit(Digit),
    /// A blank, and the character that it was written with.
    Blank(u8),
    /// Two or more candidates.
    Marks(DigitSet),
    /// One character that is no cell.
    Stray,
    /// A longer text that is no cell.
    Word,
}

impl Symbol {
    /// An empty field, or an empty place in a frame.
    pub const EMPTY: Self = Self::Blank(b' ');
    /// A language's word for nothing.
    const NULL: Self = Self::Blank(b'n');

    pub fn of_char(c: char) -> Self {
        match c {
            '1'..='9' => Digit::new(c as u8 - b'0').map_or(Self::Stray, Self::Digit),
            '.' | '0' | '_' | '-' | '*' | 'x' | 'X' | '?' => Self::Blank(c as u8),
            _ => Self::Stray,
        }
    }

    /// Reads a word that stands for one cell.
    pub fn of_word(word: &str) -> Self {
        let mut chars = word.chars();
        match (chars.next(), chars.next()) {
            (None, _) => Self::EMPTY,
            (Some(c), None) => Self::of_char(c),
            _ if ["null", "none", "nil", "nan"]
                .iter()
                .any(|null| word.eq_ignore_ascii_case(null)) =>
            {
                Self::NULL
            }
            _ => Self::of_float(word)
                .or_else(|| Self::of_marks(word))
                .unwrap_or(Self::Word),
        }
    }

    /// Numeric libraries write the digit 5 as `5.`, `5.0` or `5.000e+00`.
    fn of_float(word: &str) -> Option<Self> {
        let is_float = matches!(word.as_bytes(), [b'0'..=b'9', b'.' | b'e' | b'E', ..]);
        let value = word.parse::<f32>().ok().filter(|_| is_float)?;
        (value == f32::from(word.as_bytes()[0] - b'0')).then(|| Self::of_word(&word[..1]))
    }

    /// Rising digits. Forum posts flag the cells of a pattern with signs beside them.
    fn of_marks(word: &str) -> Option<Self> {
        let word = word.trim_matches(['*', '#', '@', '^']);
        let digits = word.bytes().map(|byte| Digit::new(byte.wrapping_sub(b'0')));
        let digits: DigitSet = digits.collect::<Option<_>>()?;
        let rising = !digits.is_empty() && word.as_bytes().is_sorted_by(|a, b| a < b);
        rising.then(|| digits.single().map_or(Self::Marks(digits), Self::Digit))
    }

    /// Whether it is a digit or a blank.
    pub fn is_cell(self) -> bool {
        matches!(self, Self::Digit(_) | Self::Blank(_))
    }

    pub fn digit(self) -> Option<Digit> {
        match self {
            Self::Digit(digit) => Some(digit),
            _ => None,
        }
    }

    pub fn blank(self) -> Option<u8> {
        match self {
            Self::Blank(blank) => Some(blank),
            _ => None,
        }
    }

    fn candidates(self) -> Option<DigitSet> {
        match self {
            Self::Digit(digit) => Some(digit.into()),
            Self::Marks(digits) => Some(digits),
            _ => None,
        }
    }
}

pub(super) fn is_cell(c: char) -> bool {
    Symbol::of_char(c).is_cell()
}

/// Blanks with which people also draw lines.
pub(super) fn is_stroke(c: char) -> bool {
    matches!(c, '-' | '_' | '*')
}

pub(super) fn is_bar(c: char) -> bool {
    matches!(c, '|' | '!' | '¦' | '│' | '┃' | '║' | '┆' | '┊' | '╎')
}

pub(super) const DELIMITERS: [char; 3] = [',', ';', '\t'];

pub(super) fn is_separator(c: char) -> bool {
    c.is_whitespace()
        || is_bar(c)
        || matches!(
            c,
            ',' | ';' | ':' | '/' | '"' | '\'' | '`' | '[' | ']' | '(' | ')' | '{' | '}'
        )
}

/// The texts between separators.
pub(super) fn words(text: &str) -> impl Iterator<Item = &str> + Clone {
    text.split(is_separator).filter(|word| !word.is_empty())
}

/// The grid that 81 symbols spell, or the index of the first that spoils it.
///
/// Pencil marks have no blanks, and at least two open cells; any other group of digits is a typo.
pub(super) fn spell(symbols: &[Symbol; Cell::COUNT]) -> Result<Grid, usize> {
    let Some(first_odd) = symbols.iter().position(|symbol| !symbol.is_cell()) else {
        return Ok(Board::from_fn(|cell| symbols[cell.index()].digit()).into());
    };
    let mut marks = crate::board::Candidates::ALL;
    for cell in Cell::all() {
        let symbol = symbols[cell.index()];
        let culprit = if symbol.is_cell() {
            first_odd
        } else {
            cell.index()
        };
        marks.set(cell, symbol.candidates().ok_or(culprit)?);
    }
    if marks.open_cells().count() < 2 {
        Err(first_odd)
    } else {
        Ok(marks.into())
    }
}
