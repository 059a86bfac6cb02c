//! Grids whose cells come one after another, whatever stands around them.
//!
//! A run is words that may be cells, with nothing between them but separators. A run that is no grid is
//! split where its words are furthest apart, and each part is tried in turn.

use super::cells::{self, Cells, Doubtful, Square, number_of};
use super::item::{Item, Items};
use super::lexer::{BLANK, BREAK, DIGIT, LETTER, ODD, TAB, Word, span_of};
use super::loose_cells::{Loose, Run};
use crate::grid::Shape;
use crate::grid::board::{Board, Cell};
use crate::read::fault::Cause;
use crate::read::lines::Span;
use crate::read::notation::{Setting, sukaku};

/// The shortest text that can be a grid, even a damaged one: a spreadsheet's rounding of its digits.
pub(super) const SHORTEST: usize = "4.30021E+78".len();

/// Splits words into runs. A word of prose is a run by itself, unless it is as long as its neighbour,
/// as rows in lower-case letters are.
#[inline]
pub(super) fn runs<'w>(text: &'w str, words: &'w [Word]) -> impl Iterator<Item = &'w [Word]> {
    words.chunk_by(move |a, b| {
        b.gap & BREAK == 0
            && (a.len() == b.len() && a.len() > 3 || !a.is_prose(text) && !b.is_prose(text))
    })
}

/// How many characters some words have.
#[inline]
pub(super) fn length(text: &str, words: &[Word]) -> usize {
    let length = |word: &Word| {
        if word.class & ODD == 0 {
            word.len()
        } else {
            word.text(text).chars().count()
        }
    };
    words.iter().map(length).sum()
}

pub(super) struct Search<'a, 's> {
    pub text: &'a str,
    /// The setting of cells that start at a byte.
    pub setting: &'s mut dyn FnMut(usize) -> Setting,
    pub items: &'s mut Items<'a>,
}

impl<'a> Search<'a, '_> {
    pub fn among(&mut self, words: &[Word]) {
        for run in runs(self.text, words) {
            self.in_run(run);
        }
    }

    fn in_run(&mut self, words: &[Word]) {
        let (span, before) = (span_of(words), self.items.len());
        if span.len() < SHORTEST || words.iter().all(|word| word.is_literal(self.text)) {
            return;
        }
        let whole = match self.whole(words) {
            Some(item) if !item.is_loose() => return self.items.push((span, item)),
            whole => whole,
        };
        let furthest = words[1..].iter().map(Word::distance).max();
        for part in words
            .chunk_by(|_, next| Some(next.distance()) < furthest)
            .filter(|_| furthest.is_some())
        {
            self.in_run(part);
        }
        let has_grid = |(_, item): &(_, Item)| match item {
            Item::Loose(loose) => {
                whole.is_none()
                    && (4 * loose.cells() > 3 * length(self.text, words)
                        || words.len() <= 3
                            && furthest > Some(1)
                            && 2 * loose.cells() > length(self.text, words)
                            && !loose.is_square())
            }
            _ => true,
        };
        if !self.items[before..].iter().any(has_grid) {
            self.items.truncate(before);
            let loose = || Some(Loose::Run(Run::of(self.text, words)?).into());
            self.items
                .extend(whole.or_else(loose).map(|item| (span, item)));
        }
    }

    /// What all the words are together, if they are as many cells as a grid has.
    fn whole(&mut self, words: &[Word]) -> Option<Item<'a>> {
        let (text, at) = (self.text, words[0].start());
        // A line of dashes or the like is a divider, not an empty grid.
        if words
            .iter()
            .all(|word| word.class & (DIGIT | LETTER) == 0 && word.len() > 1)
            && !text[span_of(words)].contains(|c: char| c == '.' || !c.is_ascii())
        {
            return None;
        }
        if let [word] = words {
            return self.word(word);
        }
        // Words of several lengths are a cell each, perhaps after a size.
        if words.len() < 16 && words.iter().any(|word| word.len() != words[0].len()) {
            return None;
        }
        // Rows in brackets that are uneven have lost or gained a cell, even if the count is right.
        let mut rows = words
            .chunk_by(|_, next| !next.starts_list() && next.gap & TAB == 0)
            .map(<[Word]>::len);
        if rows
            .next()
            .is_some_and(|first| !rows.all(|length| length == first))
        {
            return None;
        }
        // A slash separates rows or cells, or else joins a cell's marks.
        let slashes = words
            .windows(2)
            .filter(|pair| text.as_bytes()[pair[0].end()] == b'/')
            .count();
        if slashes > 0
            && slashes + 1 != words.len()
            && !(words.len() * words[0].len()).is_multiple_of((slashes + 1).pow(2))
        {
            let cells = Vec::from_iter(
                words
                    .chunk_by(|a, _| text.as_bytes()[a.end()] == b'/')
                    .map(|group| &text[span_of(group)]),
            );
            let square = side_of(cells.len())
                .filter(|&side| side > 9)
                .map(|_| cells::separate(cells, self.setting(at)));
            return square.map(|square| Item::of_square(square, at));
        }
        let is_regular = words.iter().all(|word| word.len() == words[0].len());
        let class = words.iter().fold(0, |class, word| class | word.class);
        let count = words.len() * words[0].len();
        let is_grouped = |side: &usize| {
            side.is_multiple_of(words[0].len()) || words[0].len().is_multiple_of(*side)
        };
        let texts = words.iter().map(|word| word.text(text));
        let packed = match side_of(count).filter(|side| is_regular && is_grouped(side)) {
            _ if is_regular && count == sukaku::LENGTH && words[0].len() > 1 => {
                return Some(self.sukaku(texts, at));
            }
            Some(side)
                if side >= 9 && class & (LETTER | ODD) == 0
                    || may_fill(side, texts.clone().flat_map(str::bytes)) =>
            {
                let is_packed = words[0].len() > 1 || side == 9;
                is_packed.then(|| cells::packed(texts.clone(), count, self.setting(at)))
            }
            Some(_) if words[0].len() == 1 => return None,
            _ => None,
        };
        let square = match packed {
            Some(Square::Doubtful(_)) | None
                if !is_regular || words[0].len() != 1 || count != Cell::COUNT =>
            {
                self.separate(words).or(packed)
            }
            packed => packed,
        };
        match square {
            Some(square) => Some(Item::of_square(
                reject_clashing_triples(square, text, words),
                at,
            )),
            None => self.after_size(words),
        }
    }

    fn setting(&mut self, at: usize) -> Setting {
        (self.setting)(at).on_line()
    }

    /// A cell, or its pencil marks, for each word.
    fn separate(&mut self, words: &[Word]) -> Option<Square<'a>> {
        let cells: Cells = side_of(words.len())
            .map(|_| words.iter().map(|word| word.text(self.text)).collect())?;
        let is_number =
            |cell: &&&str| cell.len() == 2 && cell.parse().is_ok_and(|number: usize| number > 25);
        let are_numbers = cells.iter().all(|cell| cell.len() <= 2)
            && cells.iter().filter(is_number).count() > cells.len() / 2;
        (!are_numbers || cells.len() <= Cell::COUNT)
            .then(|| cells::separate(cells, self.setting(words[0].start())))
    }

    /// The grid that follows its side, or the sides of its boxes.
    fn after_size(&mut self, words: &[Word]) -> Option<Item<'a>> {
        let (size, rest) = (1..=2).find_map(|count| {
            words
                .split_at_checked(count)
                .filter(|(_, rest)| side_of(rest.len()).is_some())
        })?;
        let side = rest.len().isqrt();
        let is_size = |word: &Word| {
            word.text(self.text).parse().is_ok_and(|number: usize| {
                number == side || number.checked_mul(number) == Some(side)
            })
        };
        size.iter().all(is_size).then(|| self.whole(rest))?
    }

    fn word(&mut self, word: &Word) -> Option<Item<'a>> {
        let (text, at) = (word.text(self.text), word.start());
        let count = length(self.text, std::slice::from_ref(word));
        let has_only_cells = word.class & (LETTER | ODD) == 0;
        let square = match side_of(count) {
            _ if count == sukaku::LENGTH && word.class & LETTER == 0 => {
                return Some(self.sukaku([text].into_iter(), at));
            }
            _ if count > Cell::COUNT
                && word.class & (LETTER | ODD) != 0
                && let Some(cells) = standard_within(text) =>
            {
                cells::packed(cells.split('+'), Cell::COUNT, self.setting(at))
            }
            Some(side) if side >= 9 && has_only_cells || may_fill(side, text.bytes()) => {
                cells::packed([text].into_iter(), count, self.setting(at))
            }
            _ if word.class == DIGIT | BLANK | super::lexer::UPPER | ODD
                && is_mangled(text, 60) =>
            {
                return Some(Item::damaged(
                    Cause::Number(text.into()).shown(self.text, at),
                    at,
                ));
            }
            _ => return None,
        };
        Some(Item::of_square(square, at))
    }

    fn sukaku(&self, words: impl Iterator<Item = &'a str>, at: usize) -> Item<'a> {
        let words = Vec::from_iter(words);
        match cells::sukaku(words.iter().copied()) {
            Ok(grid) => Item::of_square(Square::Grid(grid), at),
            Err((cause, culprit)) => Loose::sukaku(self.text, &words, cause, culprit).into(),
        }
    }
}

/// The side of a grid with so many cells.
#[inline]
pub(super) fn side_of(cells: usize) -> Option<usize> {
    Some(cells.isqrt()).filter(|side| side * side == cells && Shape::SIDES.contains(side))
}

/// Whether most characters could be the symbols of a grid with this side, unlike those of an id.
#[inline]
pub(super) fn may_fill(side: usize, bytes: impl Iterator<Item = u8>) -> bool {
    let (mut all, mut digits, mut letters, mut others) = (0, 0, 0, 0);
    for byte in bytes {
        let rank = usize::from(byte | 0x20).wrapping_sub(b'a'.into());
        match number_of(byte) {
            Some(0) => {}
            Some(digit) if usize::from(digit) <= side => digits += 1,
            None if rank < side => letters += 1,
            _ => others += 1,
        }
        all += 1;
    }
    // Only a grid larger than 9×9 has both digits and letters.
    others + if side > 9 { 0 } else { digits.min(letters) } <= all / 8
}

/// The 81 cells in a word that has letters stuck to its ends, or HoDoKu's `+` before some digits.
fn standard_within(word: &str) -> Option<&str> {
    let cells =
        word.trim_matches(|c: char| c != '+' && u8::try_from(c).ok().and_then(number_of).is_none());
    let is_cell = |cell: &str| {
        matches!(cell.as_bytes(), [b'+', b'1'..=b'9'])
            || cell.len() == 1 && number_of(cell.as_bytes()[0]).is_some()
    };
    let mut each = cells.split_inclusive(|c| c != '+');
    (each.clone().count() == Cell::COUNT
        && each.all(is_cell)
        && side_of(word.len()).is_none_or(|_| cells == word))
    .then_some(cells)
}

/// Whether a word is what a spreadsheet shows for a number with at least so many digits.
pub(crate) fn is_mangled(word: &str, digits: u8) -> bool {
    word.split_once(['E', 'e'])
        .is_some_and(|(mantissa, exponent)| {
            mantissa.replace(',', ".").parse::<f64>().is_ok()
                && exponent
                    .parse()
                    .is_ok_and(|exponent: u8| (digits..=81).contains(&exponent))
        })
}

/// Lists of three may be boxes or coordinates, which only a clash can show.
pub(super) fn reject_clashing_triples<'a>(
    square: Square<'a>,
    text: &'a str,
    words: &[Word],
) -> Square<'a> {
    match square {
        Square::Grid(grid) if are_threes(words) && !grid.is_lawful() => {
            Square::Doubtful(Box::new(Doubtful {
                cells: vec![words[0].text(text); grid.numbers().len()],
                setting: Setting::default(),
                cause: Cause::Threes,
                culprit: words[0].text(text),
            }))
        }
        square => square,
    }
}

/// Whether the last of some words are in brackets by threes.
pub(super) fn are_threes(words: &[Word]) -> bool {
    let lists = words
        .chunk_by(|_, next| !next.starts_list())
        .rev()
        .skip_while(|list| list.len() == 1);
    lists.take(3).filter(|list| list.len() == 3).count() == 3
}

/// Reports a line of 81 characters that would be a puzzle, but uses an unknown character for its blanks.
#[inline]
pub(super) fn with_odd_blanks<'a>(text: &str, line: Span) -> Option<(Span, Item<'a>)> {
    let own = Some(&text.as_bytes()[line.clone()])
        .filter(|own| own.len() == Cell::COUNT && own.is_ascii())?;
    let blank = own.iter().position(|byte| !byte.is_ascii_digit())?;
    let is_like = own
        .iter()
        .all(|&byte| byte.is_ascii_digit() || byte == own[blank])
        && own.iter().filter(|byte| byte.is_ascii_digit()).count() >= Board::FEWEST_CLUES;
    let fault = || Cause::Stray(char::from(own[blank]).into()).shown(text, line.start + blank);
    (is_like && own[blank] != b' ').then(|| (line.clone(), Item::damaged(fault(), line.start)))
}
