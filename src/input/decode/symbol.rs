//! The ways in which one cell is written, and what stands between cells.

use crate::board::{Digit, DigitSet};
use crate::notation::is_null;

#[derive(Clone, Copy, Debug, PartialEq)]
pub(in crate::input) enum Symbol {
    Digit(u8),
    /// A blank, and the character that it was written with.
    Blank(u8),
    /// Two or more candidates, in rising order.
    Marks(DigitSet),
    /// Candidates in another order or with a minus among them, or else just a number.
    LooseMarks(DigitSet),
    /// One character that is no cell.
    Stray,
    /// A longer text that is no cell.
    Word,
}

impl Symbol {
    /// An empty field, or an empty place in a frame.
    pub const EMPTY: Self = Self::Blank(b' ');
    /// A language's word for nothing.
    pub const NULL: Self = Self::Blank(b'n');
    pub const MINUS_ONE: Self = Self::Blank(b'm');

    #[inline]
    pub fn of_char(c: char) -> Self {
        match c {
            '1'..='9' => Self::Digit(c as u8 - b'0'),
            '.' | '0' | '_' | '-' | '*' | 'x' | 'X' | '?' => Self::Blank(c as u8),
            _ => Self::Stray,
        }
    }

    /// Reads a word that stands for one cell.
    #[inline]
    pub fn of_word(word: &str) -> Self {
        match word.as_bytes() {
            [] => Self::EMPTY,
            &[byte] => Self::of_char(byte.into()),
            _ => Self::of_long_word(word),
        }
    }

    fn of_long_word(word: &str) -> Self {
        match word.as_bytes() {
            [b'n' | b'N', ..] if is_null(word) => Self::NULL,
            [b'a'..=b'z' | b'A'..=b'Z', ..] => Self::Word,
            b"-1" | b"-1." | b"-1.0" => Self::MINUS_ONE,
            _ if word.chars().nth(1).is_none() => Self::Stray,
            _ => Self::of_float(word)
                .or_else(|| Self::of_marks(word))
                .unwrap_or(Self::Word),
        }
    }

    /// Numeric libraries write the digit 5 as `5.`, `5.0` or `5.000e+00`.
    fn of_float(word: &str) -> Option<Self> {
        let [digit @ b'0'..=b'9', b'.' | b'e' | b'E', ..] = *word.as_bytes() else {
            return None;
        };
        (word.parse() == Ok(f32::from(digit - b'0'))).then(|| Self::of_char(digit.into()))
    }

    /// Different digits. Forum posts flag the cells of a pattern with signs beside them, and put a
    /// minus before a candidate that is about to go.
    fn of_marks(word: &str) -> Option<Self> {
        let word = word.trim_matches(['*', '#', '@', '^']);
        let digits = word.bytes().filter(|&byte| byte != b'-');
        let set: DigitSet = digits
            .clone()
            .map(|byte| Digit::new(byte.wrapping_sub(b'0')))
            .collect::<Option<_>>()?;
        let is_tidy = !word.contains('-') && word.as_bytes().is_sorted();
        match set.single() {
            _ if set.is_empty() || set.len() != digits.count() => None,
            Some(digit) => is_tidy.then_some(Self::Digit(digit.get())),
            None if is_tidy => Some(Self::Marks(set)),
            None => Some(Self::LooseMarks(set)),
        }
    }

    /// Whether it is a digit or a blank.
    #[inline]
    pub fn is_cell(self) -> bool {
        matches!(self, Self::Digit(_) | Self::Blank(_))
    }

    /// Whether it is no cell in any kind of grid.
    pub fn is_stray(self) -> bool {
        matches!(self, Self::Stray | Self::Word)
    }

    pub fn is_digit(self) -> bool {
        matches!(self, Self::Digit(_))
    }

    /// Its digit, or else 0.
    #[inline]
    pub fn number(self) -> u8 {
        if let Self::Digit(digit) = self {
            digit
        } else {
            0
        }
    }

    pub fn blank(self) -> Option<u8> {
        if let Self::Blank(blank) = self {
            Some(blank)
        } else {
            None
        }
    }

    pub fn candidates(self) -> Option<DigitSet> {
        match self {
            Self::Digit(digit) => Digit::new(digit).map(DigitSet::from),
            Self::Marks(digits) | Self::LooseMarks(digits) => Some(digits),
            _ => None,
        }
    }
}

#[inline]
pub(in crate::input) fn is_cell(c: char) -> bool {
    Symbol::of_char(c).is_cell()
}

/// Blanks with which people also draw lines.
pub(in crate::input) fn is_stroke(c: char) -> bool {
    matches!(c, '-' | '_' | '*')
}

#[inline]
pub(in crate::input) fn is_bar(c: char) -> bool {
    matches!(c, '|' | '!' | '¦' | '│' | '┃' | '║' | '┆' | '┊' | '╎')
}

pub(in crate::input) const DELIMITERS: [char; 3] = [',', ';', '\t'];
pub(in crate::input) const OPENERS: [char; 3] = ['[', '(', '{'];
pub(in crate::input) const CLOSERS: [char; 3] = [']', ')', '}'];

#[inline]
pub(in crate::input) fn is_separator(c: char) -> bool {
    match c {
        ' ' | '\t'..='\r' | ',' | ';' | ':' | '/' | '|' | '!' | '"' | '\'' | '`' => true,
        '[' | ']' | '(' | ')' | '{' | '}' => true,
        _ => !c.is_ascii() && is_rare_separator(c),
    }
}

#[inline(never)]
fn is_rare_separator(c: char) -> bool {
    c.is_whitespace() || is_bar(c) || matches!(c, '“' | '”' | '„' | '‘' | '’' | '«' | '»')
}

/// The texts between separators.
pub(in crate::input) fn words(text: &str) -> impl Iterator<Item = &str> + Clone {
    text.split(is_separator).filter(|word| !word.is_empty())
}

/// Whether the words are numbers of unequal length, some with a sign, which is then no blank.
pub(in crate::input) fn are_signed_numbers<'a>(
    mut words: impl Iterator<Item = &'a str> + Clone,
) -> bool {
    let is_signed = |word: &str| matches!(word.as_bytes(), [b'-', b'1'..=b'9', ..]);
    words.clone().any(is_signed)
        && words.clone().all(|word| word.parse::<i32>().is_ok())
        && (words.clone().all(|word| word.len() <= 2)
            || words
                .next()
                .is_some_and(|first| words.any(|word| word.len() != first.len())))
}
