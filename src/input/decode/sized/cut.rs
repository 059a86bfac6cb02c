//! The ways in which a row of unknown width can be cut into cells.

use crate::input::decode::symbol::{DELIMITERS, is_bar, is_separator};
use crate::notation::Sign;
use crate::puzzle::Shape;

/// No row has more places than this, with its labels and margins.
const WIDEST: usize = 32;

#[derive(Clone, Copy, Debug, PartialEq)]
pub(in crate::input) enum Cut {
    /// At a delimiter or a bar after each cell.
    Fields,
    Words,
    /// Each character, in words of one length.
    Chars,
    /// By their distance from the bars, each taking so many characters.
    Slots(usize),
}

impl Cut {
    pub const ALL: [Self; 6] = [
        Self::Fields,
        Self::Words,
        Self::Chars,
        Self::Slots(2),
        Self::Slots(3),
        Self::Slots(1),
    ];

    /// The places of a row, as slices of its text.
    pub fn apply(self, text: &str) -> Option<Vec<&str>> {
        let text = without_label(text);
        let places = match self {
            Self::Fields => fields(text)?,
            Self::Words => words(text).take(WIDEST + 1).collect(),
            Self::Chars => chars(text)?,
            Self::Slots(stride) => slots(text, stride)?,
        };
        (*Shape::SIDES.start() - 1..=WIDEST)
            .contains(&places.len())
            .then_some(places)
    }
}

/// One short word before the first bar is a label, unless each cell has a bar and there is no frame.
fn without_label(text: &str) -> &str {
    let Some((label, row)) = text
        .split_once(is_bar)
        .filter(|(label, _)| (1..=2).contains(&label.trim().len()))
    else {
        return text;
    };
    match words(label).next().map(Sign::of_word) {
        _ if text.trim_end().ends_with(is_bar) => &text[label.len()..],
        Some(Sign::Number(_) | Sign::Letter(_))
            if row
                .split(is_bar)
                .next()
                .is_some_and(|first| first.trim().len() > 2) =>
        {
            row
        }
        _ => text,
    }
}

/// A slash joins the numbers in pencil marks.
pub(super) fn words(text: &str) -> impl Iterator<Item = &str> + Clone {
    text.split(|c| is_separator(c) && c != '/')
        .filter(|word| !word.is_empty())
}

fn fields(text: &str) -> Option<Vec<&str>> {
    let count = |&delimiter: &char| text.matches(delimiter).count();
    let mut fields: Vec<&str> = match DELIMITERS
        .into_iter()
        .max_by_key(count)
        .filter(|delimiter| count(delimiter) > 0)
    {
        Some(delimiter) => text.split(delimiter).take(WIDEST + 1).collect(),
        None if text.contains(is_bar) => text
            .trim()
            .split(is_bar)
            .filter(|field| !field.is_empty() || !text.contains(' '))
            .collect(),
        None => return None,
    };
    for field in &mut fields {
        let mut words = words(field);
        let word = words.next().unwrap_or(&field[..0]);
        words.next().is_none().then_some(())?;
        *field = word;
    }
    Some(fields)
}

fn chars(text: &str) -> Option<Vec<&str>> {
    let length = words(text)
        .last()
        .map(str::len)
        .filter(|length| (2..=WIDEST).contains(length))?;
    let is_even = words(text)
        .enumerate()
        .all(|(index, word)| word.len() == length || index == 0 && word.len() == 1);
    is_even.then(|| {
        words(text)
            .flat_map(|word| word.split_inclusive(|_| true))
            .collect()
    })
}

fn slots(text: &str, stride: usize) -> Option<Vec<&str>> {
    text.trim_start().starts_with(is_bar).then_some(())?;
    let parts = Vec::from_iter(text.trim().split(is_bar));
    let ["", boxes @ .., ""] = &parts[..] else {
        return None;
    };
    let width = boxes.get(1)?.len();
    let is_plain = |part: &&str| {
        part.len() == width
            && part
                .bytes()
                .all(|byte| byte == b' ' || byte.is_ascii_alphanumeric())
    };
    // Many narrow boxes are single cells.
    if !boxes.iter().all(is_plain) || width / stride < 2 || boxes.len() > width.min(5) {
        return None;
    }
    // Cells with one space between them stand on every other column.
    let parities = boxes
        .iter()
        .flat_map(|part| part.match_indices(|c| c != ' '))
        .map(|(at, _)| at % 2);
    if stride == 2 && parities.clone().min() != parities.max() {
        return None;
    }
    let mut places = Vec::new();
    for part in boxes {
        let starts = (0..width / stride).map(|slot| slot * stride);
        let cells = starts.map(|start| part[start..start + stride].trim());
        cells
            .clone()
            .filter(|cell| !cell.is_empty())
            .eq(words(part).flat_map(|word| word.split_inclusive(|_| stride == 1)))
            .then_some(())?;
        places.extend(cells);
    }
    Some(places)
}

/// Whether a sign could be a cell of a grid with this side, in any symbols.
pub(in crate::input) fn is_in_range(sign: Sign, side: usize) -> bool {
    match sign {
        Sign::Blank | Sign::Missing | Sign::Letter(b'x' | b'X') => true,
        Sign::Number(number) => usize::from(number) <= side,
        Sign::Letter(letter) => usize::from(letter.to_ascii_uppercase() - b'A') < side,
        Sign::Stray => false,
    }
}

/// Whether a word could be a cell of it, or a cell's pencil marks, which are in rising order.
pub(super) fn is_cell_of(word: &str, side: usize) -> bool {
    let fits = |sign| is_in_range(sign, side);
    fits(Sign::of_word(word))
        || word.contains('/') && word.split('/').map(Sign::of_word).all(fits)
        || word.as_bytes().is_sorted_by(|a, b| a < b)
            && word
                .chars()
                .all(|c| c.is_alphanumeric() && fits(Sign::of_char(c)))
}

/// Whether no 9×9 grid of digits has it.
pub(in crate::input) fn is_beyond_nine(sign: Sign) -> bool {
    matches!(sign, Sign::Number(10..) | Sign::Letter(_))
        && !matches!(sign, Sign::Letter(b'x' | b'X'))
}
