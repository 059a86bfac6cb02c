//! The reader, for programs that embed it.

use std::collections::VecDeque;
use std::io::{self, BufRead, Read};

use super::encoding::decoded;
use super::fault::{Fault, Refusal};
use super::lines::LineNumber;
use super::options::{Options, Wanted};
use super::parse::parse;
use super::record::Parsed;
use super::split::{Arrival, Piece, Splitter};
use super::unread::{SourceSigns, refuse_unread};
use crate::grid::board::Board;
use crate::grid::{Grid, Puzzle};
use crate::solve::Solvers;

/// A puzzle as it was read.
#[derive(Clone, Debug, PartialEq)]
pub struct Record {
    line: LineNumber,
    grid: Grid,
    answer: Option<Result<Grid, Box<Fault>>>,
}

/// A damaged record, after which reading goes on; or an error that ends reading.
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
/// So does a puzzle that shows a sign of an unread rule, unless it has just one solution without that rule.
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
    Records::new(decoded(text), Wanted::Puzzles)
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
    Records::new(decoded(text), Wanted::Pairs)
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
        match self.answer.as_ref()? {
            Ok(grid) => Some(Ok(grid.puzzle().into_owned())),
            Err(fault) if fault.is_absence() => None,
            Err(fault) => Some(Err(ReadError(Cause::Damaged(fault.clone())))),
        }
    }
}

impl ReadError {
    /// The line of the error, counted from 1, unless the error is about the whole text.
    pub fn line(&self) -> Option<u64> {
        match &self.0 {
            Cause::Damaged(fault) => Some(fault.line),
            Cause::Refused(refusal) => refusal.line(),
            Cause::Io(_) => None,
        }
    }
}

/// How many bytes are read at a time, and about how many are parsed.
const BLOCK: usize = 1 << 14;

struct Records<R> {
    source: R,
    options: Options,
    /// What has been read and not yet cut.
    text: Vec<u8>,
    arrival: Arrival,
    /// `None` once the text is used up or refused.
    splitter: Option<Splitter>,
    lasting: SourceSigns,
    ready: VecDeque<Result<Record, ReadError>>,
}

impl<R: Read> Records<R> {
    fn new(source: R, wanted: Wanted) -> Self {
        Self {
            source,
            options: Options {
                wanted,
                ..Options::default()
            },
            text: Vec::new(),
            arrival: Arrival::Flowing,
            splitter: Some(Splitter::default()),
            lasting: SourceSigns::default(),
            ready: VecDeque::new(),
        }
    }

    /// Parses a piece, or else reads a block. It puts the splitter back if there may be more.
    fn advance(&mut self, mut splitter: Splitter) -> Result<(), Cause> {
        let is_due = self.arrival != Arrival::Flowing || self.text.len() >= splitter.wants(BLOCK);
        let piece = is_due.then(|| splitter.cut(&self.text, BLOCK, self.arrival, &self.options));
        if let Some(piece) = piece.transpose()?.flatten() {
            self.add_records(&piece);
            self.text.drain(..piece.span.end);
            if self.arrival == Arrival::Ended && self.text.is_empty() && splitter.may_end() {
                return Ok(());
            }
        } else {
            self.read_block()?;
        }
        self.splitter = Some(splitter);
        Ok(())
    }

    fn read_block(&mut self) -> io::Result<()> {
        let mut block = [0; BLOCK];
        let length = match self.source.read(&mut block) {
            Err(error) if error.kind() == io::ErrorKind::Interrupted => return Ok(()),
            read => read?,
        };
        self.text.extend(&block[..length]);
        self.arrival = match block[..length] {
            [] => Arrival::Ended,
            // The writer may be waiting for the record that this line ends.
            [.., b'\n' | b'\r'] if length < BLOCK => Arrival::Paused,
            _ => Arrival::Flowing,
        };
        Ok(())
    }

    fn add_records(&mut self, piece: &Piece) {
        let (bytes, mut parsed) = (&self.text[piece.span.clone()], Parsed::default());
        parse(bytes, piece, &self.options, &mut parsed);
        let (mut records, signs) = (parsed.records, parsed.signs);
        let before = self.lasting.through(0..records.len(), &signs);
        let signed = before.signed(&records, 0..records.len(), &signs);
        refuse_unread(&mut records, &signed, |_, puzzle| {
            Solvers::without_deadline().classify(puzzle)
        });
        for record in records {
            let line = record.line;
            let answer = record.answer.filter(|_| self.options.wants_answers());
            self.ready.push_back(match record.puzzle {
                Ok(grid) => Ok(Record { line, grid, answer }),
                Err(fault) => Err(ReadError(Cause::Damaged(fault))),
            });
        }
    }
}

impl<R: Read> Iterator for Records<R> {
    type Item = Result<Record, ReadError>;

    fn next(&mut self) -> Option<Self::Item> {
        while self.ready.is_empty() {
            let splitter = self.splitter.take()?;
            if let Err(cause) = self.advance(splitter) {
                return Some(Err(ReadError(cause)));
            }
        }
        self.ready.pop_front()
    }
}
