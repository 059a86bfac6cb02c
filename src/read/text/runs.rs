//! Grids whose cells come one after another, whatever stands around them.
//!
//! A run is words that may be cells, with nothing between them but separators. A run that is no grid is
//! split where its words are furthest apart, and each part is tried in turn.

use std::iter::once;

use super::cells::{is_cell, number_of};
use super::lexer::{
    BLANK, BREAK, DIGIT, LETTER, ODD, TAB, UPPER, are_even, classes, length, span_of, texts,
};
use super::{Item, Items, Loose, Search, Word, cells, count_if, fault_at};
use crate::grid::{Board, Cell, Grid, Shape};
use crate::read::notation::{Setting, sukaku};
use crate::read::{Cause, Span};

/// The shortest text that can be a grid, even a damaged one: a spreadsheet's rounding of its digits.
pub(super) const SHORTEST: usize = "4.30021E+78".len();

/// Splits words into runs. A word of prose is a run by itself, unless it is as long as its neighbour,
/// as rows in lower-case letters are.
pub(super) fn runs<'w>(text: &'w str, words: &'w [Word]) -> impl Iterator<Item = &'w [Word]> {
    words.chunk_by(move |a, b| {
        b.gap & BREAK == 0
            && (a.len() == b.len() && a.len() > 3 || !a.is_prose(text) && !b.is_prose(text))
    })
}

impl<'a> Search<'a, '_, '_> {
    pub fn in_words(&mut self, words: &[Word], items: &mut Items<'a>) {
        for run in runs(self.text, words) {
            self.in_run(run, items);
        }
    }

    fn in_run(&mut self, words: &[Word], items: &mut Items<'a>) {
        let (text, span, before) = (self.text, span_of(words), items.len());
        if span.len() < SHORTEST || words.iter().all(|word| word.is_literal(text)) {
            return;
        }
        let whole = match self.whole(words) {
            Some(item) if !item.is_loose() => return items.push((span, item)),
            whole => whole,
        };
        let furthest = words[1..].iter().map(Word::distance).max().unwrap_or(0);
        if furthest > 0 {
            for part in words.chunk_by(|_, next| next.distance() < furthest) {
                self.in_run(part, items);
            }
        }
        // A loose part stands for the run if it is most of it.
        let are_fields = words.len() <= 3 && furthest > 1;
        let is_better = |(_, item): &(_, Item)| match item {
            Item::Loose(_) if whole.is_some() => false,
            Item::Loose(own) if are_fields && !own.is_square() => {
                2 * own.size > length(text, words)
            }
            Item::Loose(own) => 4 * own.size > 3 * length(text, words),
            _ => true,
        };
        if !items[before..].iter().any(is_better) {
            items.truncate(before);
            let loose = whole.or_else(|| Loose::run(text, words));
            items.extend(loose.map(|item| (span, item)));
        }
    }

    /// What all the words are together, if they are as many cells as a grid has.
    fn whole(&mut self, words: &[Word]) -> Option<Item<'a>> {
        let (text, at, width) = (self.text, words[0].start(), words[0].len());
        // A line of dashes or the like is a divider, not an empty grid.
        let is_stroke = |word: &Word| word.class & (DIGIT | LETTER) == 0 && word.len() > 1;
        let is_dot = |c: char| c == '.' || !c.is_ascii();
        if words.iter().all(is_stroke) && !text[span_of(words)].contains(is_dot) {
            return None;
        }
        if let [word] = words {
            return self.word(word);
        }
        // Words of several lengths are a cell each, perhaps after a size.
        let is_even = are_even(words);
        if words.len() < 16 && !is_even {
            return None;
        }
        // Rows in brackets that are uneven have lost or gained a cell, even if the count is right.
        let mut rows = words.chunk_by(|_, next| !next.starts_list() && next.gap & TAB == 0);
        let first = rows.next()?;
        if rows.any(|row| row.len() != first.len()) {
            return None;
        }
        // A slash separates rows or cells, or else joins a cell's marks.
        let has_slash = |word: &Word| text.as_bytes()[word.end()] == b'/';
        let parts = 1 + count_if(&words[..words.len() - 1], has_slash);
        let (count, own) = (words.len() * width, texts(text, words));
        if parts != words.len() && !count.is_multiple_of(parts * parts) {
            let groups = words.chunk_by(|word, _| has_slash(word));
            let cells = Vec::from_iter(groups.map(|group| &text[span_of(group)]));
            side_of(cells.len()).filter(|&side| side > 9)?;
            return Some(cells::separate(cells, at, self.setting(at).on_line()));
        }
        if is_even && count == sukaku::LENGTH && width > 1 {
            return Some(cells::sukaku(own, at));
        }
        let is_grouped = |&side: &usize| side.is_multiple_of(width) || width.is_multiple_of(side);
        let packed = match side_of(count).filter(|side| is_even && is_grouped(side)) {
            Some(side) if self.are_symbols(words, side) => (width > 1 || side == 9)
                .then(|| cells::packed(own, count, at, self.setting(at).on_line())),
            Some(_) if width == 1 => return None,
            _ => None,
        };
        let is_standard = is_even && width == 1 && count == Cell::COUNT;
        let square = match packed {
            Some(Item::Loose(_)) | None if !is_standard => self.separate(words).or(packed),
            packed => packed,
        };
        let square = square.map(|square| reject_triples(square, text, words));
        square.or_else(|| self.after_size(words))
    }

    /// Whether the characters of some words may be the cells of a grid with this side.
    fn are_symbols(&self, words: &[Word], side: usize) -> bool {
        side >= 9 && classes(words) & (LETTER | ODD) == 0
            || may_fill(side, texts(self.text, words).flat_map(str::bytes))
    }

    /// A cell, or its pencil marks, for each word.
    fn separate(&mut self, words: &[Word]) -> Option<Item<'a>> {
        side_of(words.len())?;
        let (cells, at) = (Vec::from_iter(texts(self.text, words)), words[0].start());
        let is_large = |cell: &&str| cell.parse().is_ok_and(|number: usize| number > 25);
        let are_numbers = cells.len() > Cell::COUNT
            && cells.iter().all(|cell| cell.len() <= 2)
            && count_if(&cells, is_large) > cells.len() / 2;
        (!are_numbers).then(|| cells::separate(cells, at, self.setting(at).on_line()))
    }

    /// The grid that follows its side, or the sides of its boxes.
    fn after_size(&mut self, words: &[Word]) -> Option<Item<'a>> {
        let (count, side) = (1..=2).find_map(|n| Some((n, side_of(words.len() - n)?)))?;
        let is_side = |number: usize| number == side || number.checked_mul(number) == Some(side);
        let is_size = texts(self.text, &words[..count]).all(|own| own.parse().is_ok_and(is_side));
        is_size.then(|| self.whole(&words[count..]))?
    }

    fn word(&mut self, word: &Word) -> Option<Item<'a>> {
        let (text, at, count) = (word.text(self.text), word.start(), word.width(self.text));
        if count == sukaku::LENGTH && word.class & LETTER == 0 {
            Some(cells::sukaku(once(text), at))
        } else if count > Cell::COUNT
            && word.class & (LETTER | ODD) != 0
            && let Some(own) = standard_within(text)
        {
            let setting = self.setting(at).on_line();
            Some(cells::packed(own.split('+'), Cell::COUNT, at, setting))
        } else if side_of(count).is_some_and(|side| self.are_symbols(&[*word], side)) {
            let setting = self.setting(at).on_line();
            Some(cells::packed(once(text), count, at, setting))
        } else {
            let is_number = word.class == DIGIT | BLANK | UPPER | ODD && is_mangled(text, 60);
            is_number.then(|| Item::of(at, Err(Cause::Number(text.into()).shown(self.text, at))))
        }
    }
}

/// The side of a grid with so many cells.
pub(super) fn side_of(cells: usize) -> Option<usize> {
    Some(cells.isqrt()).filter(|side| side * side == cells && Shape::SIDES.contains(side))
}

/// Whether most characters could be the symbols of a grid with this side, unlike those of an id.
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
    let cells = word.trim_matches(|c| c != '+' && !is_cell(c));
    let is_sound =
        |cell: &str| matches!(cell.as_bytes(), [b'+', b'1'..=b'9']) || cell.starts_with(is_cell);
    let mut each = cells.split_inclusive(|c| c != '+');
    let is_standard = each.clone().count() == Cell::COUNT && each.all(is_sound);
    (is_standard && (cells == word || side_of(word.len()).is_none())).then_some(cells)
}

/// Whether a word is what a spreadsheet shows for a number with at least so many digits.
pub(crate) fn is_mangled(word: &str, digits: u8) -> bool {
    let (mantissa, exponent) = word.split_once(['E', 'e']).unwrap_or_default();
    let is_large = |exponent: u8| (digits..=81).contains(&exponent);
    exponent.parse().is_ok_and(is_large) && mantissa.replace(',', ".").parse::<f64>().is_ok()
}

/// Lists of three may be boxes or coordinates, which only a clash can show.
pub(super) fn reject_triples<'a>(item: Item<'a>, text: &'a str, words: &[Word]) -> Item<'a> {
    let clashes = |grid: &&Grid| are_threes(words) && grid.clashes_past(0);
    let Some(grid) = item.grid().filter(clashes) else {
        return item;
    };
    let first = words[0].text(text);
    let cells = vec![first; grid.numbers().len()];
    Loose::square(cells, Setting::default(), Cause::Threes, first)
}

/// Whether the last of some words are in brackets by threes.
pub(super) fn are_threes(words: &[Word]) -> bool {
    let lists = words.chunk_by(|_, next| !next.starts_list());
    let lengths = lists.rev().map(<[Word]>::len);
    lengths.skip_while(|&length| length == 1).take(3).eq([3; 3])
}

/// Reports a line of 81 characters that would be a puzzle, but uses an unknown character for its blanks.
pub(super) fn with_odd_blanks<'a>(text: &str, line: Span) -> Option<(Span, Item<'a>)> {
    let own = Some(&text[line.clone()]).filter(|own| own.len() == Cell::COUNT && own.is_ascii())?;
    let mut blanks = own.matches(|c: char| !c.is_ascii_digit());
    let blank = blanks.clone().next().filter(|blank| *blank != " ")?;
    let has_clues = blanks.clone().count() + Board::FEWEST_CLUES <= Cell::COUNT;
    (has_clues && blanks.all(|other| other == blank)).then_some(())?;
    let fault = fault_at(Cause::Stray(blank.into()), text, blank);
    Some((line.clone(), Item::of(line.start, Err(fault))))
}
