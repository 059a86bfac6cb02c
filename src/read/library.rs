//! The reader, for programs that embed it.

use std::io::{self, BufRead, Read};

use super::{
    Arrival, Fault, LineNumber, Options, Parsed, SourceSigns, Splitter, Uncut, Wanted, decoded,
    parse, refuse_unread,
};
use crate::grid::{Board, Grid, Puzzle};

/// A puzzle as it was read.
#[derive(Clone, Debug, PartialEq)]
pub struct Record {
    line: LineNumber,
    grid: Grid,
    answer: Option<Result<Grid, Box<Fault>>>,
}

/// A damaged record, after which reading goes on; or an error that ends reading.
#[derive(Debug, thiserror::Error)]
#[error("{}{message}", line.map_or(String::new(), |line| format!("line {line}: ")))]
pub struct ReadError {
    line: Option<LineNumber>,
    message: String,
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
    records(text, Wanted::Puzzles)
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
    records(text, Wanted::Pairs)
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
            Err(fault) => Some(Err(ReadError::of(fault))),
        }
    }
}

impl ReadError {
    fn new(line: Option<LineNumber>, cause: impl ToString) -> Self {
        let message = cause.to_string();
        Self { line, message }
    }

    fn of(fault: &Fault) -> Self {
        Self::new(Some(fault.line), &fault.cause)
    }

    /// The line of the error, counted from 1, unless the error is about the whole text.
    pub fn line(&self) -> Option<u64> {
        self.line
    }
}

/// How many bytes are read at a time, and about how many are parsed.
const BLOCK: usize = 1 << 14;

type Item = Result<Record, ReadError>;

fn records(text: impl BufRead, wanted: Wanted) -> impl Iterator<Item = Item> {
    let (mut source, mut reader) = (decoded(text), Reader::default());
    reader.options.wanted = wanted;
    let pieces = std::iter::from_fn(move || {
        let piece = (!reader.is_done).then(|| reader.advance(&mut source))?;
        reader.is_done |= piece.is_err();
        Some(piece.unwrap_or_else(|error| vec![Err(error)]))
    });
    pieces.flatten()
}

#[derive(Default)]
struct Reader {
    options: Options,
    /// What has been read and not yet cut.
    text: Vec<u8>,
    arrival: Arrival,
    splitter: Splitter,
    lasting: SourceSigns,
    /// Whether the text is used up or refused.
    is_done: bool,
}

impl Reader {
    /// Gives the records of a piece, or else reads a block and gives none.
    fn advance(&mut self, source: &mut impl Read) -> Result<Vec<Item>, ReadError> {
        let (options, mut parsed) = (&self.options, Parsed::default());
        let uncut = Uncut::new(&self.text, self.arrival, options);
        let cut = self.splitter.cut(uncut, BLOCK);
        let Some(piece) = cut.map_err(|refusal| ReadError::new(refusal.line(), refusal))? else {
            return self.read_block(source).map(|()| Vec::new());
        };
        parse(&self.text[piece.span.clone()], &piece, options, &mut parsed);
        self.text.drain(..piece.span.end);
        let is_used_up = self.arrival == Arrival::Ended && self.text.is_empty();
        self.is_done = is_used_up && self.splitter.may_end();
        let signed = self.lasting.signed(&parsed, 0..parsed.records.len());
        refuse_unread(&mut parsed.records, &signed, |_, puzzle| Ok(puzzle.check()));
        let public = |own: super::Record| {
            let answer = own.answer.filter(|_| options.wants_answers());
            let (line, grid) = (own.line, own.puzzle.map_err(|own| ReadError::of(&own))?);
            Ok(Record { line, grid, answer })
        };
        Ok(parsed.records.into_iter().map(public).collect())
    }

    fn read_block(&mut self, source: &mut impl Read) -> Result<(), ReadError> {
        let mut block = [0; BLOCK];
        let length = match source.read(&mut block) {
            Err(error) if error.kind() == io::ErrorKind::Interrupted => return Ok(()),
            read => read.map_err(|error| ReadError::new(None, error))?,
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
}
