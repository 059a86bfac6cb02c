//! Every threshold between prose, which is passed over, and a damaged puzzle, which is reported.

use std::ops::RangeInclusive;

use crate::board::Board;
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

/// Words that make a line a sentence.
const WORDS: usize = 4;
/// Digits, blanks and delimiters between two words that make it more than that.
const SIGNS: usize = 8;

/// Whether a line is several words, with no room between any two of them for even a row.
pub(super) fn is_sentence(text: &str) -> bool {
    let (mut words, mut signs, mut letters, mut length, mut is_counted) = (0, 0, 0, 0, false);
    for (at, byte) in text.bytes().chain([b' ']).enumerate() {
        length += 1;
        if byte.is_ascii_lowercase() && byte != b'x' {
            letters += 1;
            continue;
        }
        // Words for nothing are cells.
        if letters >= 3
            && !matches!(
                &text.as_bytes()[at - letters..at],
                b"nil" | b"null" | b"nan" | b"one"
            )
        {
            (words, signs, is_counted) = (words + usize::from(!is_counted), 0, true);
        }
        signs += usize::from(
            byte.is_ascii_digit()
                || matches!(
                    byte,
                    b'.' | b'_'
                        | b'-'
                        | b'*'
                        | b'?'
                        | b'x'
                        | b'X'
                        | b','
                        | b';'
                        | b'\t'
                        | b'|'
                        | 0x94
                ),
        );
        if signs >= SIGNS || length > SOILED_LENGTH {
            return false;
        }
        letters = 0;
        if byte == b' ' {
            (length, is_counted) = (0, false);
        }
    }
    words >= WORDS
}
