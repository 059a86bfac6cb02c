//! The reader, for programs that embed it.

use std::collections::VecDeque;
use std::io::{self, BufRead, Read};

use crate::board::Board;
use crate::input::{self, Fault, LineNumber, Options, Reader, Refusal, Wanted, Yield};
use crate::puzzle::{Grid, Puzzle};

/// A puzzle as it was read.
#[derive(Clone, Debug, PartialEq)]
pub struct Record {
    line: LineNumber,
    grid: Grid,
    answer: Option<Result<Grid, Box<Fault>>>,
}

/// A damaged record, after which reading goes on; or what ended it.
#[derive(Debug, thiserror::Error)]
#[error("{place}{0}", place = self.line().map_or(String::new(), |line| format!("line {line}: ")))]
pub struct ReadError(Cause);

#[derive(Debug, thiserror::Error)]
enum Cause {
    #[error("{}", .0.cause)]
    Damaged(Box<Fault>),
    #[error(transparent)]
    Refused(#[from] Refusal),
    #[error(transparent)]
    Io(#[from] io::Error),
}

/// The puzzles of a text in any layout that the `ninefold` program reads, as they arrive. It may be
/// gzipped, or UTF-16. Prose is passed over, and each damaged puzzle gives an error in its place.
///
/// ```
/// let text = "\
/// My first 4×4
/// . . 2 1
/// 2 1 . 4
/// 1 2 . .
/// 4 . 1 .
///
/// ..3.2.6..9..3.5..1..18.64....81.29..7.......8..67.82....26.95..8..2.3..9..5.1.3..
/// ..3.2.6..9..3.5..1..18.64....81.29..7.......8..67.82....26.95..8..2.3..9..5.1.3.
/// ";
/// let mut records = ninefold::read(text.as_bytes());
/// assert_eq!(records.next().unwrap()?.puzzle().side(), 4);
/// assert!(ninefold::solve(&records.next().unwrap()?.board().unwrap()).is_some());
///
/// let damaged = records.next().unwrap().unwrap_err();
/// assert_eq!(damaged.to_string(), "line 8: found 80 cells, expected 81");
/// # Ok::<(), ninefold::ReadError>(())
/// ```
pub fn read(text: impl BufRead) -> impl Iterator<Item = Result<Record, ReadError>> {
    Records::new(input::decoded(text), Wanted::Puzzles)
}

/// [`read`], with the answer that stands beside each puzzle.
///
/// ```
/// let table = "quiz,answer\n..2121.412..4.1.,3421213412434312\n";
/// let record = ninefold::read_with_answers(table.as_bytes()).next().unwrap()?;
/// assert!(record.puzzle().verify(&record.answer().unwrap()?).is_ok());
/// # Ok::<(), ninefold::ReadError>(())
/// ```
pub fn read_with_answers(text: impl BufRead) -> impl Iterator<Item = Result<Record, ReadError>> {
    Records::new(input::decoded(text), Wanted::Pairs)
}

impl Record {
    /// The line on which it starts, counted from 1.
    pub fn line(&self) -> u64 {
        self.line
    }

    /// The puzzle, if it is standard Sudoku with no pencil marks.
    pub fn board(&self) -> Option<Board> {
        self.grid.board().copied()
    }

    /// The puzzle, whatever its kind.
    pub fn puzzle(&self) -> Puzzle {
        self.grid.puzzle().into_owned()
    }

    /// Its answer, if it has one and was [read with it](read_with_answers).
    pub fn answer(&self) -> Option<Result<Puzzle, ReadError>> {
        let answer = self
            .answer
            .clone()
            .filter(|answer| !answer.as_ref().is_err_and(|fault| fault.is_absence()))?;
        Some(
            answer
                .map(|grid| grid.puzzle().into_owned())
                .map_err(|fault| ReadError(Cause::Damaged(fault))),
        )
    }
}

impl ReadError {
    /// The line that shows it, counted from 1, unless it is about the whole text.
    pub fn line(&self) -> Option<u64> {
        match &self.0 {
            Cause::Damaged(fault) => Some(fault.line),
            Cause::Refused(refusal) => refusal.line(),
            Cause::Io(_) => None,
        }
    }
}

struct Records<R> {
    text: R,
    block: Vec<u8>,
    /// Whether the last block ended in a CR, so that an LF would be the same line ending.
    after_cr: bool,
    /// Until the text ends.
    reader: Option<Reader>,
    ready: VecDeque<Result<Record, ReadError>>,
}

impl<R: Read> Records<R> {
    fn new(text: R, wanted: Wanted) -> Self {
        let reader = Some(Reader::new(Options {
            wanted,
            ..Options::default()
        }));
        Self {
            text,
            block: vec![0; 1 << 14],
            after_cr: false,
            reader,
            ready: VecDeque::new(),
        }
    }

    /// Puts the reader back if there may be more.
    fn read_block(&mut self, mut reader: Reader, out: &mut Yield) -> Result<(), Cause> {
        match self
            .text
            .read(&mut self.block)
            .map(|length| &self.block[..length])
        {
            Ok([]) => return Ok(reader.end(out)?),
            Ok(block) => {
                let follows_cr = std::mem::replace(&mut self.after_cr, block.ends_with(b"\r"));
                reader.read(
                    block
                        .strip_prefix(b"\n")
                        .filter(|_| follows_cr)
                        .unwrap_or(block),
                    out,
                )?;
            }
            Err(error) if error.kind() == io::ErrorKind::Interrupted => {}
            Err(error) => return Err(error.into()),
        }
        self.reader = Some(reader);
        Ok(())
    }
}

impl<R: Read> Iterator for Records<R> {
    type Item = Result<Record, ReadError>;

    fn next(&mut self) -> Option<Self::Item> {
        while self.ready.is_empty() {
            let (reader, mut records) = (self.reader.take()?, Vec::new());
            let ending = self
                .read_block(
                    reader,
                    &mut Yield {
                        records: &mut records,
                        remarks: &mut Vec::new(),
                    },
                )
                .err();
            let records = records.into_iter().map(
                |input::Record {
                     line,
                     puzzle,
                     answer,
                     ..
                 }| {
                    puzzle
                        .map(|grid| Record { line, grid, answer })
                        .map_err(Cause::Damaged)
                },
            );
            self.ready.extend(
                records
                    .chain(ending.map(Err))
                    .map(|record| record.map_err(ReadError)),
            );
        }
        self.ready.pop_front()
    }
}
