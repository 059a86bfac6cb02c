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
    pub(super) fn push_bare(records: &mut Vec<Self>, line: LineNumber, bare: Bare) -> bool {
        // Reading into the record where it lies is much quicker than moving it there.
        records.push(Self::new(line, Ok(Board::EMPTY.into())));
        let is_read = records
            .last_mut()
            .is_some_and(|record| record.read_bare(bare));
        if !is_read {
            records.pop();
        }
        is_read
    }

    #[inline]
    fn read_bare(&mut self, (puzzle, answer): Bare) -> bool {
        let read = |reading: &mut Reading, text| {
            reading
                .as_mut()
                .is_ok_and(|grid| grid.board.read_ascii(text).is_some())
        };
        // If the first of two grids is full, they may be the other way round.
        read(&mut self.puzzle, puzzle)
            && answer.is_none_or(|answer| {
                !self.is_full() && read(self.answer.insert(Ok(Board::EMPTY.into())), answer)
            })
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
