//! The text of one record, with holes where the next may differ: its cells, and short values.

use crate::board::{Board, Cell};
use crate::input::mentions::Mention;
use crate::input::{damage, sukaku_rows};
use crate::puzzle::Shape;

const SIDE: usize = Shape::STANDARD.side();
/// No id, date or name that is shorter than this can be taken for a grid.
const LONGEST_VALUE: usize = damage::CELLS_ALONE - 1;

enum Piece {
    Literal(Vec<u8>),
    /// This many digits, or any few.
    Digits(Option<usize>),
    /// A few letters, digits and spaces.
    Words,
    Puzzle(Span),
    Solution(Span),
}

/// The text from a grid's first cell to its last.
struct Span {
    /// With zeros for the cells.
    frame: Vec<u8>,
    places: [u16; Cell::COUNT],
}

pub(super) struct Mould {
    pieces: Vec<Piece>,
    blank: u8,
}

/// What a text has in a mould's holes.
#[derive(Clone, Copy)]
pub(super) struct Cast {
    pub puzzle: Board,
    pub solution: Option<Board>,
    pub length: usize,
}

impl Span {
    /// The first stretch of `text` whose digits and dots pass the test, and where it starts.
    fn find(text: &[u8], test: impl Fn(&Board) -> bool) -> Option<(usize, Self)> {
        let places: Vec<usize> = (0..text.len())
            .filter(|&at| matches!(text[at], b'0'..=b'9' | b'.'))
            .collect();
        let cells: Vec<u8> = places.iter().map(|&at| text[at]).collect();
        let mut boards = cells.windows(Cell::COUNT).map(Board::from_ascii);
        let places =
            &places[boards.position(|board| board.as_ref().is_some_and(&test))?..][..Cell::COUNT];
        let mut frame = text[places[0]..=places[Cell::COUNT - 1]].to_vec();
        places.iter().for_each(|at| frame[at - places[0]] = 0);
        Some((
            places[0],
            Self {
                frame,
                places: std::array::from_fn(|cell| (places[cell] - places[0]) as u16),
            },
        ))
    }

    /// The board that `text` starts with, if its blanks are all `blank`.
    #[inline]
    fn read(&self, text: &[u8], blank: u8) -> Option<Board> {
        let text = text.get(..self.frame.len())?;
        let cells: [u8; Cell::COUNT] = match text.try_into() {
            Ok(cells) => cells,
            // With no early exit, these loops compile to vector code.
            Err(_)
                if text
                    .iter()
                    .zip(&self.frame)
                    .fold(true, |fits, (&byte, &own)| {
                        fits & ((own == 0) | (byte == own))
                    }) =>
            {
                self.places.map(|at| text[usize::from(at)])
            }
            Err(_) => return None,
        };
        Board::from_ascii(&cells).filter(|_| {
            cells
                .iter()
                .fold(true, |fits, &cell| fits & ((cell > b'0') | (cell == blank)))
        })
    }
}

impl Mould {
    /// The mould of a text that has been read as just this puzzle, and perhaps its solution.
    pub fn of(text: &[u8], puzzle: &Board) -> Option<Self> {
        let may_name_rules = text.contains(&b'@')
            || text
                .split(|&byte| byte == b'"')
                .flat_map(str::from_utf8)
                .any(|word| Mention::of(word) != Mention::None);
        let (start, span) =
            Span::find(text, |board| board == puzzle).filter(|_| !may_name_rules)?;
        let end = start + span.frame.len();
        let blank = *text[start..end]
            .iter()
            .find(|byte| matches!(byte, b'0' | b'.'))?;
        let is_one_line =
            !text.trim_ascii_end().contains(&b'\n') && !text.trim_ascii_end().contains(&b'\r');
        let mut mould = Self {
            pieces: Vec::new(),
            blank,
        };
        mould.add_text(&text[..start], is_one_line);
        mould.pieces.push(Piece::Puzzle(span));
        let mut rest = &text[end..];
        if let Some((start, span)) = Span::find(rest, |board| solves(board, puzzle)) {
            mould.add_text(&rest[..start], is_one_line);
            rest = &rest[start + span.frame.len()..];
            mould.pieces.push(Piece::Solution(span));
        }
        mould.add_text(rest, is_one_line);
        Some(mould)
    }

    /// Values under the keys of a line of JSON may change in length. Elsewhere only digits may
    /// change, in a title's number.
    fn add_text(&mut self, mut text: &[u8], is_one_line: bool) {
        let mut literal = Vec::new();
        while let [first, ..] = text {
            let is_value = |opener: &[u8]| {
                is_one_line
                    && literal
                        .strip_suffix(opener)
                        .is_some_and(|key| key.trim_ascii_end().ends_with(b"\":"))
            };
            let (words, digits) = (
                leading(text, is_in_words),
                leading(text, u8::is_ascii_digit),
            );
            let (hole, length) = match digits {
                _ if is_value(b"\"")
                    && words <= LONGEST_VALUE
                    && text.get(words) == Some(&b'"')
                    && words > 0 =>
                {
                    (Piece::Words, words)
                }
                1..=LONGEST_VALUE if is_value(b"") => (Piece::Digits(None), digits),
                1..SIDE => (Piece::Digits(Some(digits)), digits),
                _ => {
                    literal.extend(if digits > 0 {
                        &text[..digits]
                    } else {
                        std::slice::from_ref(first)
                    });
                    text = &text[digits.max(1)..];
                    continue;
                }
            };
            self.pieces
                .extend([Piece::Literal(std::mem::take(&mut literal)), hole]);
            text = &text[length..];
        }
        self.pieces.push(Piece::Literal(literal));
    }

    /// What the start of `text` holds, if it fits, and has nothing that would take judgement.
    #[inline]
    pub fn cast(&self, text: &[u8]) -> Option<Cast> {
        let mut cast = Cast {
            puzzle: Board::EMPTY,
            solution: None,
            length: 0,
        };
        for piece in &self.pieces {
            let rest = &text[cast.length..];
            let few =
                |length: usize| Some(length).filter(|length| (1..=LONGEST_VALUE).contains(length));
            cast.length += match piece {
                Piece::Literal(own) => rest.starts_with(own).then_some(own.len())?,
                Piece::Digits(count) => few(leading(rest, u8::is_ascii_digit))
                    .filter(|&length| count.is_none_or(|count| count == length))?,
                Piece::Words => few(leading(rest, is_in_words))?,
                Piece::Puzzle(span) => {
                    cast.puzzle = span.read(rest, self.blank)?;
                    let is_plain = if span.frame.len() == Cell::COUNT {
                        has_some_clues(&cast.puzzle) && !sukaku_rows::is_row(&cast.puzzle)
                    } else {
                        is_ordinary(&cast.puzzle)
                    };
                    is_plain.then_some(span.frame.len())?
                }
                Piece::Solution(span) => {
                    cast.solution = Some(
                        span.read(rest, self.blank)
                            .filter(|solution| solves(solution, &cast.puzzle))?,
                    );
                    span.frame.len()
                }
            };
        }
        // A CR may have its LF still to come.
        (text.get(cast.length) != Some(&b'\n') || !text[..cast.length].ends_with(b"\r"))
            .then_some(cast)
    }
}

#[inline]
fn leading(text: &[u8], test: impl Fn(&u8) -> bool) -> usize {
    text.iter().take_while(|byte| test(byte)).count()
}

#[inline]
fn is_in_words(byte: &u8) -> bool {
    byte.is_ascii_alphanumeric() || matches!(byte, b' ' | b'_' | b'-' | b'.')
}

#[inline]
fn solves(solution: &Board, puzzle: &Board) -> bool {
    let pairs = puzzle.numbers().iter().zip(solution.numbers());
    pairs.fold(true, |solves, (&clue, &digit)| {
        solves & (digit != 0) & ((clue == 0) | (clue == digit))
    })
}

#[inline]
fn has_some_clues(puzzle: &Board) -> bool {
    let clues: u8 = puzzle
        .numbers()
        .iter()
        .map(|&number| u8::from(number != 0))
        .sum();
    (Board::FEWEST_CLUES..Cell::COUNT).contains(&clues.into())
}

/// Cells that stand apart may be rulers, labels, a size or triples, if they clash or nearly fill a row.
#[inline]
fn is_ordinary(puzzle: &Board) -> bool {
    let (mut columns, mut clashes) = ([0u16; SIDE], 0);
    for band in puzzle.numbers().as_chunks::<SIDE>().0.chunks(3) {
        let mut boxes = [0; 3];
        for row in band {
            let mut seen = 0;
            for (column, &number) in row.iter().enumerate() {
                let digit = 1 << number >> 1;
                clashes |= digit & (seen | columns[column] | boxes[column / 3]);
                seen |= digit;
                columns[column] |= digit;
                boxes[column / 3] |= digit;
            }
            clashes |= u16::from(seen & 0xff == 0xff);
        }
    }
    clashes == 0 && has_some_clues(puzzle)
}
