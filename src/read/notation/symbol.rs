//! One cell as it is written, before it is known what its symbol stands for.

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Symbol {
    /// A dot or the like, which no table of numbers has.
    Blank,
    /// An empty field, `-1`, or a word such as `null`, `None` or `NaN`.
    Missing,
    /// 0 may be a blank too.
    Number(u8),
    /// `x` may be a blank too.
    Letter(u8),
    Stray,
}

impl Symbol {
    pub fn of_char(c: char) -> Self {
        match c {
            '0'..='9' => Self::Number(c as u8 - b'0'),
            'A'..='Y' | 'a'..='y' => Self::Letter(c as u8),
            '.' | '_' | '-' | '*' | '?' => Self::Blank,
            _ => Self::Stray,
        }
    }

    pub fn of_word(word: &str) -> Self {
        match word.as_bytes() {
            [] => Self::Missing,
            &[byte] => Self::of_char(byte.into()),
            &[first, second] if first == second && Self::of_char(first.into()) == Self::Blank => {
                Self::Blank
            }
            [b'0'..=b'9' | b'-', ..] => match word.parse::<f32>() {
                Ok(-1.0) => Self::Missing,
                Ok(number @ 0.0..=25.0)
                    if number.fract() == 0.0 && (word.len() == 2 || word.contains(['.', 'E'])) =>
                {
                    Self::Number(number as u8)
                }
                _ => Self::Stray,
            },
            _ if is_null(word) => Self::Missing,
            _ => Self::Stray,
        }
    }

    /// Whether it is a blank in a grid whose digits start at 1.
    pub fn is_blank(self) -> bool {
        matches!(self, Self::Blank | Self::Missing | Self::Number(0))
    }

    /// Whether it is a dot or the like, or an `x`, which is mostly one.
    pub(super) fn is_dot(self) -> bool {
        matches!(self, Self::Blank | Self::Letter(b'x' | b'X'))
    }

    pub(super) fn is_letter(self) -> bool {
        matches!(self, Self::Letter(_)) && !self.is_dot()
    }
}

/// Whether a word is `null`, `None`, `NaN` or the like.
pub(crate) fn is_null(word: &str) -> bool {
    let nulls = ["null", "none", "nil", "nan", "na", "undefined"];
    nulls.iter().any(|null| word.eq_ignore_ascii_case(null))
}
