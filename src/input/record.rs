//! What reading yields: records, each a grid or the reason why it is none.

use super::fault::Fault;
use crate::board::{Board, Candidates};

/// A line's number in its source, counting from 1.
pub(crate) type LineNumber = u64;

#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Grid {
    pub board: Board,
    /// Given as pencil marks, the board is the cells that have one candidate.
    pub marks: Option<Box<Candidates>>,
}

/// The texts of a puzzle and perhaps its answer, with nothing around them.
pub(super) type Bare<'a> = (&'a [u8], Option<&'a [u8]>);

pub(crate) type Reading = Result<Grid, Box<Fault>>;

#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Record {
    /// Where it starts.
    pub line: LineNumber,
    pub puzzle: Reading,
    /// Reliable only when the reader was asked for answers.
    pub answer: Option<Reading>,
}

impl From<Board> for Grid {
    fn from(board: Board) -> Self {
        Self { board, marks: None }
    }
}

impl From<Candidates> for Grid {
    fn from(marks: Candidates) -> Self {
        Self {
            board: marks.settled(),
            marks: Some(Box::new(marks)),
        }
    }
}

impl Record {
    pub fn new(line: LineNumber, puzzle: Reading) -> Self {
        Self {
            line,
            puzzle,
            answer: None,
        }
    }

    /// Adds the record of a bare puzzle and any bare answer, if that is plainly what they are.
    #[inline]
    pub(super) fn push_bare(
        records: &mut Vec<Self>,
        line: LineNumber,
        (puzzle, answer): Bare,
    ) -> bool {
        let blank = || Ok(Grid::from(Board::EMPTY));
        records.push(Self {
            line,
            puzzle: blank(),
            answer: None,
        });
        let read = |reading: &mut Reading, text| reading.as_mut().ok()?.board.read_ascii(text);
        let is_read = records.last_mut().and_then(|record| {
            read(&mut record.puzzle, puzzle)?;
            // The first of two grids is the answer, if anything, when it is full.
            (answer.is_none() || !record.is_full()).then_some(())?;
            answer.map_or(Some(()), |answer| {
                read(record.answer.insert(blank()), answer)
            })
        });
        records.truncate(records.len() - usize::from(is_read.is_none()));
        is_read.is_some()
    }

    pub fn board(&self) -> Option<&Board> {
        self.puzzle.as_ref().ok().map(|grid| &grid.board)
    }

    pub fn is_full(&self) -> bool {
        self.board().is_some_and(Board::is_full)
    }

    /// Whether `puzzle` has blanks, and this has most of its clues, as even a wrong answer does.
    pub fn resembles(&self, puzzle: &Self) -> bool {
        self.board()
            .zip(puzzle.board())
            .is_some_and(|(answer, puzzle)| {
                let kept = puzzle
                    .clues()
                    .filter(|&(cell, clue)| answer.get(cell) == Some(clue));
                !puzzle.is_full() && 2 * kept.count() > puzzle.clues().count()
            })
    }

    /// Whether it has all the clues of `other`, and more.
    pub fn extends(&self, other: &Self) -> bool {
        self.board()
            .zip(other.board())
            .is_some_and(|(more, fewer)| {
                more != fewer
                    && fewer
                        .clues()
                        .all(|(cell, clue)| more.get(cell) == Some(clue))
            })
    }
}
