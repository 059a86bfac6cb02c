//! Every threshold between prose, which is passed over, and a damaged puzzle, which is reported.

use std::ops::RangeInclusive;

use crate::board::Board;
use crate::notation;
pub(super) use crate::notation::SOUND_LETTERS;

/// Cells in one run or one list, whatever stands around them.
pub(super) const CELLS: usize = 30;
/// Clues among them.
pub(super) const CLUES_IN_RUN: usize = 3;
/// Cells in a run that is alone on its line, if a third of them are blank.
pub(super) const CELLS_ALONE: usize = 16;
/// Characters in a run that has letters or signs in it, lest a hash be taken for a puzzle.
pub(super) const SOILED_LENGTH: usize = 60;
/// Characters of any kind in a word on the line before or after a one-line puzzle.
pub(super) const NEIGHBOUR_LENGTH: RangeInclusive<usize> = 73..=90;
/// Letters and digits among them.
pub(super) const NEIGHBOUR_SIGNS: usize = Board::FEWEST_CLUES;
/// The powers of ten that are left when a spreadsheet takes a puzzle for a number.
pub(super) const EXPONENTS: RangeInclusive<u8> = 40..=81;

/// Cells that make a line or a list something like a row.
pub(super) const CELLS_IN_ROW: usize = 4;
/// Rows of the right width.
pub(super) const SOUND_ROWS: usize = 2;
/// Rows of another width that form a square, or that stand in one list.
pub(super) const SQUARE_ROWS: usize = 4;
/// Lines of cells of any widths.
pub(super) const ODD_ROWS: usize = 6;
/// Clues, none of which clash, in nine rows that each stand among words.
pub(super) const WRAPPED_CLUES: usize = Board::FEWEST_CLUES;

/// Triples that could be a row, a column and a digit.
pub(super) const TRIPLES: usize = Board::FEWEST_CLUES;
/// Different numbers in them, since a matrix of zeros and ones has few.
pub(super) const NUMBERS_IN_TRIPLES: usize = 7;
/// Triples of larger numbers, nearly all for different cells.
pub(super) const LARGE_TRIPLES: usize = 40;
/// Triples whose parts are called row and column.
pub(super) const NAMED_TRIPLES: usize = 4;

/// Whether `cells` of `all` the characters or words are enough that the others are slips.
pub(super) fn is_nearly_all(cells: usize, all: usize) -> bool {
    10 * cells >= 9 * all
}

/// Whether so many blanks make a run a piece of a puzzle, and not a long number.
pub(super) fn is_sparse(blanks: usize, cells: usize) -> bool {
    3 * blanks >= cells
}

/// Whether so many cells, next to a puzzle that has `all`, are what is left of another.
pub(super) fn is_much_of(cells: usize, all: usize) -> bool {
    4 * cells >= 3 * all
}

/// A sentence may be a clue if it has a digit among so many first bytes.
pub(super) const CLUE_LEAD: usize = 20;

/// Whether a line's first words have one length, as groups of cells in small letters do.
pub(super) fn starts_evenly(text: &[u8]) -> bool {
    let mut lengths = text
        .trim_ascii_start()
        .split(|&byte| byte == b' ')
        .take(3)
        .map(<[u8]>::len);
    lengths
        .next()
        .is_some_and(|first| lengths.all(|length| length == first))
}

/// Words that make a line a sentence.
const WORDS: usize = 4;
/// Cells, or delimiters, between two words that make it more than that.
const SIGNS: usize = 8;

/// What each byte adds to the cells of a stretch, and to what may stand between them. A frame's
/// characters all have 0x94 in them.
static SIGNS_IN: [[u8; 2]; 256] = {
    let (mut signs, mut byte) = ([[0; 2]; 256], 0);
    while byte < u8::MAX {
        signs[byte as usize] = match byte {
            b'0'..=b'9' | b'.' | b'_' | b'-' | b'*' | b'?' | b'x' | b'X' => [1, 0],
            b',' | b';' | b'\t' | b'|' | 0x94 => [0, 1],
            _ => [0, 0],
        };
        byte += 1;
    }
    signs
};

#[inline]
fn signs_in(byte: u8) -> [usize; 2] {
    SIGNS_IN[usize::from(byte)].map(usize::from)
}

/// Whether a line that is no sentence, such as a heading, still has no room for a row or a grid.
pub(super) fn is_phrase(text: &str) -> bool {
    text.bytes()
        .filter(|&byte| signs_in(byte) != [0; 2])
        .nth(SIGNS - 1)
        .is_none()
        && !text.contains('+')
        && longest_wordless(text) < text.len().min(CELLS_ALONE)
}

/// Whether a line is several words, with no room between any two of them for even a row.
pub(super) fn is_sentence(text: &str) -> bool {
    // With few signs in all and a space in every stretch, only the first words need be counted.
    let is_roomless = || {
        let signs = || {
            text.bytes().fold(0u16, |all, byte| {
                all + u16::from_ne_bytes(SIGNS_IN[usize::from(byte)])
            })
        };
        let has_space = |stretch: &[u8; SOILED_LENGTH / 2]| {
            stretch
                .iter()
                .fold(false, |has, &byte| has | (byte == b' '))
        };
        text.len() <= u8::MAX.into()
            && signs()
                .to_ne_bytes()
                .iter()
                .all(|&signs| usize::from(signs) < SIGNS)
            && text.as_bytes().as_chunks().0.iter().all(has_space)
    };
    let (mut words, mut signs, mut length, mut is_counted) = (0, [0; 2], 0, false);
    let (bytes, mut at) = (text.as_bytes(), 0);
    while at <= bytes.len() {
        let letters = bytes[at..]
            .iter()
            .take_while(|&&byte| byte.is_ascii_lowercase() && byte != b'x')
            .count();
        (at, length) = (at + letters, length + letters + 1);
        // Words for nothing are cells.
        if letters >= 3 && !matches!(&bytes[at - letters..at], b"nil" | b"null" | b"nan" | b"one") {
            (words, signs, is_counted) = (words + usize::from(!is_counted), [0; 2], true);
        }
        let byte = bytes.get(at).copied().unwrap_or(b' ');
        signs = [0, 1].map(|kind| signs[kind] + signs_in(byte)[kind]);
        if signs[0].max(signs[1]) >= SIGNS || length > SOILED_LENGTH {
            return false;
        }
        if byte == b' ' {
            if words == WORDS && is_counted && is_roomless() {
                return true;
            }
            (length, is_counted) = (0, false);
        }
        at += 1;
    }
    words >= WORDS
}

/// The length of the longest stretch with no word in it. Letters that are cells are in order, as
/// pencil marks, or in groups as long as their neighbours.
pub(super) fn longest_wordless(text: &str) -> usize {
    let is_part = |byte: &u8| {
        byte.is_ascii_alphanumeric() || matches!(byte, b'.' | b'_' | b'-' | b'*' | b'?')
    };
    let mut groups = text
        .as_bytes()
        .split(|byte| !is_part(byte))
        .filter(|group| !group.is_empty())
        .peekable();
    let (mut longest, mut start, mut before) = (0, 0, 0);
    while let Some(group) = groups.next() {
        let is_word = (3..CELLS_ALONE).contains(&group.len())
            && group.len() != before
            && groups.peek().is_none_or(|next| next.len() != group.len())
            && group.iter().all(u8::is_ascii_alphabetic)
            && !group.is_sorted()
            && !str::from_utf8(group).is_ok_and(notation::is_null);
        if is_word {
            let at = group.as_ptr().addr() - text.as_ptr().addr();
            (longest, start) = (longest.max(at - start), at + group.len());
        }
        before = group.len();
    }
    longest.max(text.len() - start)
}
