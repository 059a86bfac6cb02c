//! The small numbers on a line, for lists of clues and of cages.

use crate::read::field_name::is_among;

/// What a word says that a number is.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Part {
    Row,
    Column,
    Digit,
    /// `x` or `y`, either of which may be the row.
    Axis,
}

impl Part {
    pub fn named(word: &str) -> Option<Self> {
        let names = [
            ("r row i", Self::Row),
            ("c col column j", Self::Column),
            ("d v n digit value val number num clue given", Self::Digit),
            ("x y", Self::Axis),
        ];
        let named = names.into_iter().find(|(names, _)| is_among(names, word));
        named.map(|(_, part)| part)
    }
}

#[derive(Clone, Copy)]
pub(super) struct Number {
    pub value: usize,
    pub at: usize,
    /// The part that the word just before the number names.
    pub part: Option<Part>,
}

/// The numbers of a line that starts at byte `start`. `r4c7` has two, but a name such as `grid2` has none.
pub(super) fn numbers_in(line: &str, start: usize) -> impl Iterator<Item = Number> + Clone {
    let (bytes, mut end) = (line.as_bytes(), 0);
    let is_letter = |c: char| c.is_ascii_alphabetic();
    std::iter::from_fn(move || {
        loop {
            let at = end + bytes[end..].iter().position(u8::is_ascii_digit)?;
            let lead = line[end..at].trim_end_matches([' ', '"', '\'', ':', '=', '>']);
            let word = &lead[lead.trim_end_matches(is_letter).len()..];
            let digits = bytes[at..].iter().take_while(|byte| byte.is_ascii_digit());
            end = at + digits.count();
            let part = (!word.is_empty()).then(|| Part::named(word)).flatten();
            let is_name = line[..at].ends_with(is_letter)
                && !line[..at - word.len()].ends_with(|c: char| c.is_ascii_digit())
                && !matches!(part, Some(Part::Row | Part::Column));
            if !is_name {
                let (value, at) = (line[at..end].parse().unwrap_or(usize::MAX), start + at);
                return Some(Number { value, at, part });
            }
        }
    })
}

pub(super) fn values_in(line: &str) -> impl Iterator<Item = usize> {
    numbers_in(line, 0).map(|number| number.value)
}
