//! What can be wrong with a record, or with all the rest of a text.

use super::text::{Line, LineNumber};
use crate::notation::Doubt;
use crate::puzzle::{Place, Shape, Symbols};

/// The longest line that is not a list, and the longest string in one, in bytes.
pub(super) const LINE_LIMIT: usize = 64 << 20;
/// The deepest nesting of brackets.
pub(super) const NESTING_LIMIT: usize = 64;
/// The most rows with no gap between them.
pub(super) const ROW_LIMIT: usize = 900_000;

/// Why a record is unreadable. Where it has two counts, they are what was found and what was due.
#[derive(Clone, Debug, PartialEq, thiserror::Error)]
pub(crate) enum Cause {
    #[error("found {0} cells, expected {1}")]
    Cells(usize, usize),
    #[error(
        "found {0} cells, expected 81; they are too unlike a {1}×{1} puzzle to be read as one without --size {1}"
    )]
    OtherSize(usize, usize),
    #[error("found {0} cells, expected as many as in a square grid")]
    NoSquare(usize),
    #[error("found about as many cells as in the puzzle next to them, but they make no grid")]
    Unlike,
    #[error(transparent)]
    Doubtful(Doubt),
    #[error("found '{0}', expected one of {1} or a blank")]
    Foreign(String, Symbols),
    #[error("found no row of {0} cells here, as the lines around it are")]
    NoRow(usize),
    #[error("found bars and gaps that make no boxes of the right size; choose with --box")]
    Boxes,
    #[error("found something else in a Sukaku's place for a {0}, expected that or a blank")]
    OutOfPlace(usize),
    #[error("found {0} lines of a Sukaku, expected 9")]
    SukakuRows(usize),
    #[error(
        "found a blank at {0} among pencil marks, expected its candidates; with none, there is no solution"
    )]
    NoMarks(Place),
    #[error("{0}")]
    Rules(String),
    #[error("{0}")]
    ShortLink(String),
    #[error(
        "found a size or a rule that repeats or overlaps an earlier one, so these may be two puzzles; put a grid, even an empty one, below each"
    )]
    TwoPuzzles,
    #[error(
        "found a rule or a part of one, expected each to start with @ and to stand on one line"
    )]
    NoSign,
    #[error(
        "found rules under '{0}' that cannot be read there; write them with @ after the cells, use --rules, or export the puzzle for f-puzzles"
    )]
    UnreadRules(String),
    #[error(
        "found no grid after this; what starts with @ stands above its grid, or after the cells on its one line, so move it there or add an empty grid"
    )]
    NoGridBelow,
    #[error("found clues that do not show the grid's size; choose with --size")]
    UnknownSize,
    #[error("found a row of {0} cells, expected {1}")]
    Width(usize, usize),
    #[error("found {0} rows, expected {1}")]
    Rows(usize, usize),
    #[error(
        "found {0} rows of {0} cells, too unlike a {0}×{0} puzzle to be read as one without --size {0}"
    )]
    Square(usize),
    #[error("found a row with fewer fields than the others, so its cells are out of place")]
    LostFields,
    #[error("found a gap after row {0}, expected gaps only after a band or after every row")]
    Gap(usize),
    #[error("found empty columns beside the grid, so its first column is in doubt")]
    Margins,
    #[error("found '{0}', expected a digit or a blank (one of . 0 _ - * x X ?)")]
    Stray(String),
    #[error(
        "found {0}, expected 81 cells: a spreadsheet took them for a number, and digits are lost; import the column as text"
    )]
    Number(String),
    #[error("found {0} cells in uneven groups, expected no separators or regular ones")]
    Uneven(usize),
    #[error(
        "found lists of three that clash when read in order, expected rows and not boxes or coordinates"
    )]
    Threes,
    #[error("found nine rows with words or code around each, expected only their cells")]
    Wrapped,
    #[error("found a puzzle joined to the end of a comment, expected a line break between them")]
    JoinedToComment,
    #[error("found something else among the clues, expected a row, a column and a digit")]
    NoClue,
    #[error(
        "found clues in neither row or column 0 nor {0}, so they may be counted from 0 or from 1; list a blank such as {0},{0},0 or 0,0,0"
    )]
    UnknownBase(usize),
    #[error("found rows or columns from 0 to {0}, expected them to be counted from 0 or from 1")]
    BothBases(usize),
    #[error(
        "found digits from 0 to {0}, so 0 may be a blank or the first digit; write digits from 1"
    )]
    DigitsFromZero(usize),
    #[error("found clues at x and y, either of which may be the row; call them row and column")]
    UnknownAxes,
    #[error(
        "found a header that does not name a row, a column and a digit, so their order is in doubt"
    )]
    UnknownOrder,
    #[error("found a second clue for the cell {0},{1}")]
    SecondClue(u8, u8),
    #[error("found triples that clash when read as row, column and digit")]
    ClashingClues,
    #[error("found {0} puzzles under '{1}', expected one and perhaps its answer")]
    Crowded(usize, String),
    #[error("found no grid under '{0}'")]
    Missing(String),
    #[error("found {0} fields, expected {1} as in the header")]
    Fields(usize, usize),
    #[error("found a quote that is never closed")]
    OpenQuote,
    #[error("found a quote or a bracket without its partner, so a puzzle may be hidden here")]
    Syntax,
    #[error("found puzzles under both '{0}' and '{1}'; choose with --column")]
    Doubt(String, String),
    #[error("found no column or key named '{0}'")]
    NoSuchColumn(String),
    #[error("found the word '{0}' where a puzzle should be")]
    FailureWord(String),
    #[error("found no grid")]
    NoGrid,
    #[error("found the end of the file, expected a grid")]
    End,
}

impl Cause {
    /// For a run of `count` cells where `expected` were due.
    pub(super) fn length(count: usize, expected: usize) -> Self {
        match Shape::of_cells(count).filter(|shape| shape.cells() != expected) {
            Some(shape) => Self::OtherSize(count, shape.side()),
            None => Self::Cells(count, expected),
        }
    }

    pub(super) fn foreign(found: &str, symbols: Symbols) -> Self {
        Self::Foreign(found.chars().take(20).collect(), symbols)
    }

    pub(super) fn stray(found: &str) -> Self {
        Self::Stray(found.chars().take(20).collect())
    }

    /// The fault of a line whose text is not at hand.
    pub(super) fn on(self, number: LineNumber) -> Box<Fault> {
        Line { number, text: "" }.fault(0, self)
    }
}

/// A cause, and the place in the text that shows it.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Fault {
    pub cause: Cause,
    pub line: LineNumber,
    /// The text before the place, and from it on; both cut short.
    pub excerpt: [String; 2],
    /// What could be read of the cells, with 0 for a blank. It may show that they are an answer.
    pub(super) remains: Vec<u8>,
}

impl Fault {
    pub fn past_the_end(line: LineNumber) -> Box<Self> {
        Cause::End.on(line)
    }
}

impl Line<'_> {
    /// A fault that points at byte `at`.
    pub fn fault(self, at: usize, cause: Cause) -> Box<Fault> {
        const SHOWN: usize = 90;
        let (before, after) = self.text.split_at_checked(at).unwrap_or((self.text, ""));
        let start = before
            .char_indices()
            .nth_back(SHOWN)
            .map_or(0, |(start, _)| start);
        let before = &before[start..];
        let after = after
            .chars()
            .take(SHOWN + 10 - before.chars().count())
            .collect();
        Box::new(Fault {
            cause,
            line: self.number,
            excerpt: [before.to_owned(), after],
            remains: Vec::new(),
        })
    }
}

/// Why the rest of a text is not read.
#[derive(Clone, Copy, Debug, PartialEq, thiserror::Error)]
pub(crate) enum Refusal {
    #[error("binary data, not text (or UTF-16 with no byte order mark)")]
    Binary,
    #[error("line longer than the limit of {} MiB; the rest is not read", LINE_LIMIT >> 20)]
    LongLine(LineNumber),
    #[error("brackets nested deeper than the limit of {NESTING_LIMIT}; the rest is not read")]
    Nesting(LineNumber),
    #[error("more rows without a gap than the limit of {ROW_LIMIT}; the rest is not read")]
    LongRun(LineNumber),
}

impl Fault {
    /// Whether there is no grid at all where one is due.
    pub fn is_absence(&self) -> bool {
        matches!(self.cause, Cause::Missing(_))
    }
}

impl Refusal {
    pub fn line(self) -> Option<LineNumber> {
        match self {
            Self::LongLine(line) | Self::Nesting(line) | Self::LongRun(line) => Some(line),
            Self::Binary => None,
        }
    }
}
