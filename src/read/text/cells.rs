//! A square of cells, whatever layout it came from, as a puzzle or as a map of labels.

use std::collections::HashMap;

use super::lexer::characters;
use super::{Item, Loose, count_if};
use crate::grid::{Board, Cell, Grid, Marks, Shape};
use crate::read::notation::{Rejection, Setting, Symbol, is_null, sukaku};
use crate::read::{Cause, notation, quoted};

/// Cells in reading order, as slices of their text.
pub(super) type Cells<'a> = Vec<&'a str>;

/// A grid, or why some cells are none and the one at fault.
type Attempt<'a> = Result<Grid, (Cause, &'a str)>;

/// The characters that are blanks, other than `0`.
pub(crate) const BLANKS: &[u8] = b".-_*?xX";

#[inline(always)]
fn is_blank(byte: u8) -> bool {
    BLANKS.iter().fold(false, |is, &blank| is | (byte == blank))
}

/// The number of a character that is a cell of a standard grid, with 0 for a blank.
pub(super) fn number_of(byte: u8) -> Option<u8> {
    match byte {
        b'0'..=b'9' => Some(byte - b'0'),
        _ => is_blank(byte).then_some(0),
    }
}

pub(super) fn is_cell(c: char) -> bool {
    c.is_ascii() && number_of(c as u8).is_some()
}

/// The number of a cell at any size, with 0 for a blank or a letter; or `None` if it is neither.
pub(super) fn value_of(cell: &str) -> Option<u8> {
    match Symbol::of_word(cell) {
        Symbol::Number(number) => Some(number),
        Symbol::Stray => None,
        _ => Some(0),
    }
}

pub(super) fn clues_in(numbers: &[u8]) -> usize {
    count_if(numbers, |&number| number != 0)
}

/// The board that 81 bytes spell.
#[inline(always)]
fn board_of(bytes: &[u8; Cell::COUNT]) -> Option<Board> {
    Board::from_ascii(bytes).or_else(|| board_with_any_blanks(bytes))
}

fn board_with_any_blanks(bytes: &[u8; Cell::COUNT]) -> Option<Board> {
    // Comparisons, unlike a table, compile to vector code.
    let (mut numbers, mut are_cells) = ([0; Cell::COUNT], true);
    for (number, &byte) in numbers.iter_mut().zip(bytes) {
        let is_digit = byte.wrapping_sub(b'0') <= 9;
        *number = if is_digit { byte - b'0' } else { 0 };
        are_cells &= is_digit | is_blank(byte);
    }
    are_cells.then(|| Board::from_numbers(numbers))
}

/// The board that 81 bytes spell, if it can be nothing else: no rule, no map and no line of a Sukaku.
#[inline(always)]
pub(crate) fn plain_board(bytes: &[u8]) -> Option<Board> {
    const SUKAKU: &[u8; 80] =
        b"12345678912345678912345678912345678912345678912345678912345678912345678912345678";
    let bytes = <&[u8; Cell::COUNT]>::try_from(bytes).ok()?;
    // With no early exit, the loop compiles to vector code.
    let (mut twins, mut clues, mut misplaced) = (0u8, 0u8, 0u8);
    for ((&byte, &next), &place) in bytes.iter().zip(&bytes[1..]).zip(SUKAKU) {
        let is_clue = byte.wrapping_sub(b'1') < 9;
        twins += u8::from(is_clue & (byte == next));
        clues += u8::from(is_clue);
        misplaced |= u8::from(is_clue & (byte != place));
    }
    if twins >= 5 || clues < 8 || misplaced == 0 && is_sukaku_row(board_of(bytes)?.numbers()) {
        return None;
    }
    board_of(bytes)
}

/// Whether cells could be a line of a Sukaku: each group of nine has a digit, and each digit is in its own place.
pub(super) fn is_sukaku_row(numbers: &[u8]) -> bool {
    let is_in_place = |(&number, place): (&u8, u8)| number == 0 || number == place;
    let is_cell = |places: &[u8]| places.iter().zip(1..).all(is_in_place) && places != [0; 9];
    numbers.chunks(9).all(is_cell)
}

/// A bit for each number that occurs.
pub(super) fn numbers_seen(numbers: &[u8]) -> u32 {
    numbers.iter().fold(0, |seen, number| seen | 1 << number)
}

/// How many clues stand in a row that has their digit already.
pub(super) fn repeats(numbers: &[u8], side: usize) -> usize {
    let in_row = |row| clues_in(row) - (numbers_seen(row) >> 1).count_ones() as usize;
    numbers.chunks(side.max(1)).map(in_row).sum()
}

/// Whether a grid has one solution with no further rule. Only small grids are solved, which takes microseconds.
pub(super) fn is_proper(grid: &Grid) -> bool {
    grid.numbers().len() <= 81 && !grid.is_variant() && notation::is_proper(&grid.puzzle())
}

/// Reads each character of some words as a cell. There are `count` of them, from byte `at` on.
pub(super) fn packed<'a>(
    words: impl Iterator<Item = &'a str> + Clone,
    count: usize,
    at: usize,
    mut setting: Setting,
) -> Item<'a> {
    if count == Cell::COUNT && !setting.terms.has_lettered_nine() {
        let (mut bytes, mut length) = ([0; Cell::COUNT], 0);
        words.clone().for_each(|word| {
            match (word.as_bytes(), bytes.get_mut(length..length + word.len())) {
                (&[byte], Some([own])) => *own = byte,
                (word, Some(own)) => own.copy_from_slice(word),
                (_, None) => {}
            }
            length += word.len();
        });
        if let Some(board) = plain_board(&bytes).filter(|board| repeats(board.numbers(), 9) < 5) {
            return Item::of(at, Ok(board.into()));
        }
    }
    setting.is_packed = true;
    separate(words.flat_map(characters).collect(), at, setting)
}

/// A cell, or a cell's pencil marks, for each word from byte `at` on. Their count is a square.
pub(super) fn separate(cells: Cells<'_>, at: usize, setting: Setting) -> Item<'_> {
    if !setting.is_due && is_map(&cells) {
        return Item::Map(cells);
    }
    match puzzle_of(&cells, setting) {
        Ok(grid) => Item::of(at, Ok(grid)),
        Err((cause, culprit)) => Loose::square(cells, setting, cause, culprit),
    }
}

/// Whether cells are a map: most share a label with a neighbour, and no label is as common as a puzzle's blank.
fn is_map(cells: &[&str]) -> bool {
    let side = cells.len().isqrt();
    let is_label = |cell: &str| !matches!(Symbol::of_word(cell), Symbol::Blank | Symbol::Missing);
    let are_joined = |(a, b): (&&str, &&str)| a == b && *a != "0" && is_label(a);
    let joined = |step: usize| count_if(cells.iter().zip(&cells[step..]), are_joined);
    if 3 * (joined(1) + joined(side)) < cells.len()
        || !cells.iter().all(|cell| is_label(cell) && cell.len() <= 3)
    {
        return false;
    }
    let mut areas = HashMap::<&str, Vec<usize>>::new();
    for (index, cell) in cells.iter().enumerate() {
        areas.entry(cell).or_default().push(index);
    }
    let numbers = Vec::from_iter(cells.iter().map(|cell| cell.parse().unwrap_or(u8::MAX)));
    let count = areas.len();
    count >= side
        // Pencil marks that are all in their places can look like columns.
        && !(side == 9 && is_sukaku_row(&numbers) || cells[side..] == cells[..cells.len() - side])
        && areas.values().all(|area| area.len() <= side + 1)
        && areas.into_values().map(|area| pieces(side, area)).sum::<usize>() < count + side / 3
}

/// Reads cells as a grid.
pub(super) fn puzzle_of<'a>(cells: &[&'a str], setting: Setting) -> Attempt<'a> {
    let side = cells.len().isqrt();
    let words = Vec::from_iter(cells.iter().map(|cell| without_flag(cell, setting)));
    let written = Vec::from_iter(words.iter().map(|word| Symbol::of_word(word)));
    let is_letter = |c| matches!(c, 'a'..='i' | 'A'..='I');
    let letters = || count_if(&words, |word| word.contains(is_letter) && !is_null(word));
    if side == 9 && !setting.terms.has_lettered_nine() && letters() < notation::FEWEST_LETTERS {
        return standard(&words, &written, setting);
    }
    let read = match setting.is_packed {
        true => notation::read_symbols(&written, setting),
        false => notation::read_words(&words, setting),
    };
    read.map(Grid::from).map_err(|own| match own {
        Rejection::Unlike if Shape::of_side(side).is_none() => (Cause::NoRegions(side), cells[0]),
        Rejection::Unlike => (Cause::Unlike(side), cells[0]),
        rejection => blame(rejection, cells),
    })
}

/// The cause of a rejection, and the cell at fault.
pub(super) fn blame<'a>(rejection: Rejection, cells: &[&'a str]) -> (Cause, &'a str) {
    match rejection {
        Rejection::Stray(at, symbols) => (Cause::Foreign(quoted(cells[at]), symbols), cells[at]),
        rejection => (Cause::Rejected(rejection), cells[0]),
    }
}

/// Forums flag a cell's marks with `*`, `#` or `-`, and programs a player's digit with `+` or `u`.
fn without_flag(cell: &str, setting: Setting) -> &str {
    match cell.as_bytes() {
        _ if setting.is_packed => cell,
        [b'*' | b'#' | b'+' | b'u', b'1'..=b'9', ..] => &cell[1..],
        [b'-', b'1'..=b'9', b'1'..=b'9', ..] => &cell[1..],
        [b'1'..=b'9', .., b'*' | b'#'] => &cell[..cell.len() - 1],
        _ => cell,
    }
}

/// Reads 81 cells in digits, which need not look much like a puzzle.
fn standard<'a>(words: &[&'a str], written: &[Symbol], setting: Setting) -> Attempt<'a> {
    let is_digits = |word: &str| word.bytes().all(|byte| matches!(byte, b'1'..=b'9'));
    if count_if(words, |word| word.len() > 1 && is_digits(word)) >= 2 {
        return marks(words, setting);
    }
    // `-1` is a blank only if the grid has no other kind of blank.
    let has_blanks = written.contains(&Symbol::Blank) || written.contains(&Symbol::Number(0));
    let are_padded = words.iter().all(|word| word.len() == 2);
    let mut numbers = [0; Cell::COUNT];
    for (index, (&word, &symbol)) in words.iter().zip(written).enumerate() {
        numbers[index] = match symbol {
            Symbol::Number(number @ ..=9) if word.len() != 2 || are_padded => number,
            Symbol::Missing if !(has_blanks && word.starts_with('-')) => 0,
            Symbol::Blank | Symbol::Letter(b'x' | b'X') => 0,
            _ => return Err((Cause::Stray(quoted(word)), word)),
        };
    }
    let clues = clues_in(&numbers);
    let is_table = 4 * repeats(&numbers, 9) > clues + 8
        || setting.is_in_prose && clues < 8 && !words.contains(&".");
    // A line that holds nothing else is meant as a puzzle, however poor.
    let is_alone = setting.is_line && !setting.is_in_prose;
    match is_table && !(is_alone || setting.expects(9) || setting.terms.has_rules) {
        true => Err((Cause::Unlike(9), words[0])),
        false => Ok(Board::from_numbers(numbers).into()),
    }
}

fn marks<'a>(words: &[&'a str], mut setting: Setting) -> Attempt<'a> {
    let is_marks = |word: &&str| {
        let digits = Vec::from_iter(word.bytes().map(|byte| number_of(byte).unwrap_or(0)));
        *word == "-" && setting.is_line
            || !digits.is_empty() && !digits.contains(&0) && repeats(&digits, digits.len()) == 0
    };
    let unlike = (Cause::Unlike(9), words[0]);
    let Some(at) = words.iter().position(|word| !is_marks(word)) else {
        setting.is_due |= !setting.is_in_prose;
        let read = notation::read_words(words, setting);
        return read.map(Grid::from).or(Err(unlike));
    };
    Err(match Symbol::of_word(words[at]) {
        _ if count_if(words, |word| !is_marks(word)) > 9 => unlike,
        symbol if symbol.is_blank() => (Cause::NoMarks(Shape::STANDARD.place(at)), words[at]),
        _ => (Cause::Stray(quoted(words[at])), words[at]),
    })
}

/// Reads 729 characters, from byte `at` on, as a Sukaku.
pub(super) fn sukaku<'a>(words: impl Iterator<Item = &'a str>, at: usize) -> Item<'a> {
    let cells = Vec::from_iter(words.flat_map(characters));
    let bytes = Vec::from_iter(cells.iter().map(|cell| cell.as_bytes()[0]));
    let index = match sukaku::read(&bytes) {
        Ok(puzzle) => return Item::of(at, Ok(Grid::General(puzzle.into(), Marks::Kept))),
        Err(index) => index,
    };
    let is_in_place = |(&byte, place)| number_of(byte).is_some_and(|n| n == 0 || n == place);
    let is_sure = count_if(bytes.iter().zip((1..=9).cycle()), is_in_place) > 700;
    let cause = Cause::OutOfPlace(index % 9 + 1);
    Loose::list(3 * Cell::COUNT, cause, cells[index], is_sure)
}

/// How many groups some cells form, if cells that share an edge are connected.
pub(super) fn pieces(side: usize, mut left: Vec<usize>) -> usize {
    let distance =
        |a: usize, b: usize| (a / side).abs_diff(b / side) + (a % side).abs_diff(b % side);
    let mut count = 0;
    while let Some(first) = left.pop() {
        let mut reached = vec![first];
        while let Some(cell) = reached.pop() {
            reached.extend(left.extract_if(.., |other| distance(cell, *other) == 1));
        }
        count += 1;
    }
    count
}
