//! How a puzzle's values are written.

use std::fmt;
use std::str::FromStr;

use super::{Shape, Value, Values};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) enum Alphabet {
    /// Digits, and then letters: one character a cell.
    Digits,
    Numbers,
    Letters,
}

/// The symbols for a grid's values. They display as a range: `1-9A-G`, `0-9A-F`, `a-p` or `1-16`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Symbols {
    alphabet: Alphabet,
    side: u8,
    is_from_zero: bool,
    is_lower_case: bool,
}

impl Symbols {
    /// Normalises the options, so that `Symbols` that write every value alike are equal. In a 9×9, 0 is a blank.
    pub fn new(alphabet: Alphabet, side: usize, is_from_zero: bool, is_lower_case: bool) -> Self {
        use Alphabet::{Digits, Letters, Numbers};
        let has_only_digits = alphabet != Letters && side - usize::from(is_from_zero) <= 9;
        Self {
            alphabet: if has_only_digits { Digits } else { alphabet },
            side: side as u8,
            is_from_zero: is_from_zero && alphabet != Letters && side != 9,
            is_lower_case: is_lower_case && !has_only_digits && alphabet != Numbers,
        }
    }

    pub fn numbers(side: usize) -> Self {
        Self::new(Alphabet::Numbers, side, false, false)
    }

    pub fn side(self) -> usize {
        self.side.into()
    }

    pub fn is_from_zero(self) -> bool {
        self.is_from_zero
    }

    /// Whether cells need spaces between them.
    pub fn are_wide(self) -> bool {
        self.alphabet == Alphabet::Numbers
    }

    pub fn value_of_number(self, number: u8) -> Option<Value> {
        let is_own = self.are_wide() || self.alphabet == Alphabet::Digits && number <= 9;
        self.fitting(number + u8::from(self.is_from_zero))
            .filter(|_| is_own)
    }

    /// The letter may be in either case.
    pub fn value_of_letter(self, letter: u8) -> Option<Value> {
        let rank = letter.to_ascii_uppercase() - b'A';
        match self.alphabet {
            Alphabet::Digits => self.fitting(10 + rank + u8::from(self.is_from_zero)),
            Alphabet::Letters => self.fitting(1 + rank),
            Alphabet::Numbers => None,
        }
    }

    /// The value of a symbol of one character.
    pub fn value_of(self, byte: u8) -> Option<Value> {
        match byte {
            b'0'..=b'9' => self.value_of_number(byte - b'0'),
            _ if byte.is_ascii_alphabetic() => self.value_of_letter(byte),
            _ => None,
        }
    }

    fn fitting(self, value: Value) -> Option<Value> {
        (1..=self.side).contains(&value).then_some(value)
    }

    /// Adds the symbol for a value, or a dot for 0.
    pub fn write(self, value: Value, text: &mut String) {
        let letter = |rank: u8| char::from(if self.is_lower_case { b'a' } else { b'A' } + rank);
        let digit = |digit: u8| char::from(b'0' + digit);
        match (self.alphabet, value.wrapping_sub(self.is_from_zero.into())) {
            _ if value == 0 => text.push('.'),
            (Alphabet::Letters, _) => text.push(letter(value - 1)),
            (_, number @ ..10) => text.push(digit(number)),
            (Alphabet::Digits, number) => text.push(letter(number - 10)),
            (Alphabet::Numbers, number) => text.extend([number / 10, number % 10].map(digit)),
        }
    }

    pub fn of(self, value: Value) -> String {
        let mut text = String::new();
        self.write(value, &mut text);
        text
    }

    /// Pencil marks: `14C`, or `1/4/12`; or a dash if there are none.
    pub fn group(self, values: Values) -> String {
        let mut text = String::from(if values.is_empty() { "-" } else { "" });
        for value in values.iter() {
            text.extend((self.are_wide() && !text.is_empty()).then_some('/'));
            self.write(value, &mut text);
        }
        text
    }
}

impl FromStr for Symbols {
    type Err = &'static str;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        let is_lower_case = text.contains(char::is_lowercase);
        for side in Shape::SIDES {
            for alphabet in [Alphabet::Digits, Alphabet::Numbers, Alphabet::Letters] {
                for is_from_zero in [false, true] {
                    let symbols = Self::new(alphabet, side, is_from_zero, is_lower_case);
                    let ends = format!("{}-{}", symbols.of(1), symbols.of(symbols.side));
                    if text == symbols.to_string() || text == ends {
                        return Ok(symbols);
                    }
                }
            }
        }
        Err("expected a range of 4 to 25 symbols, such as 1-9A-G, 0-F, A-P or 1-16")
    }
}

impl fmt::Display for Symbols {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let (first, last) = (self.of(1), self.of(self.side));
        match self.value_of_letter(b'A').filter(|&a| a > 1) {
            Some(a) if a < self.side => write!(f, "{first}-9{}-{last}", self.of(a)),
            Some(_) => write!(f, "{first}-9{last}"),
            None => write!(f, "{first}-{last}"),
        }
    }
}
