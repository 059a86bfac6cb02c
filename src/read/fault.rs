//! What can be wrong with a record, or with all the rest of a source.

use super::binary::Binary;
use super::notation::statement::Misfit;
use super::{LineNumber, Rejection};
use crate::grid::english::list;
use crate::grid::{Place, Symbols};

/// The most bytes that are held with no place to cut them: a line, a row, a string or a run of rows.
pub(super) const RECORD_LIMIT: usize = 64 << 20;
/// The most bytes that a workbook may unpack to.
pub(crate) const WORKBOOK_LIMIT: u64 = 256 << 20;
/// The deepest nesting of JSON.
pub(super) const NESTING_LIMIT: usize = 64;

/// Why a record is unreadable. A pair of counts is what was found, then what was expected.
#[derive(Clone, Debug, PartialEq, thiserror::Error)]
pub(crate) enum Cause {
    #[error("found {0} cells, expected {1}")]
    Cells(usize, usize),
    #[error("found {0} cells in uneven groups, expected no separators or regular ones")]
    Uneven(usize),
    #[error("found about {0} cells next to a {1}×{1} grid, but they make no other")]
    Leftover(usize, usize),
    #[error("found a row of {0} cells, expected {1}")]
    Width(usize, usize),
    #[error("found {0} rows, expected {1}")]
    Rows(usize, usize),
    #[error("found a gap after row {0}, expected gaps only after a band or after every row")]
    Gap(usize),
    #[error("found a title between this grid and what may be its first row; move the title up")]
    InnerTitle,
    #[error(
        "found rows whose cells are out of line, or empty rows or columns that leave their place in doubt"
    )]
    Misaligned,
    #[error("found {cells} cells, too unlike a {0}×{0} puzzle to be read as one without --size {0}", cells = .0 * .0)]
    Unlike(usize),
    #[error("found a {0}×{0} grid, which has no boxes; give it @regions")]
    NoRegions(usize),
    #[error(transparent)]
    Rejected(Rejection),
    #[error("found '{0}', expected a digit or a blank (one of . 0 _ - * x X ?)")]
    Stray(String),
    #[error("found '{0}', expected one of {1} or a blank")]
    Foreign(String, Symbols),
    #[error("found bars and gaps that make no boxes of the right size; choose with --box")]
    Boxes,
    #[error(
        "found lists of three that clash when read in order, expected rows and not boxes or coordinates"
    )]
    Threes,
    #[error(
        "found {0}, expected a puzzle: a spreadsheet took its cells for a number, and digits are lost; import the column as text"
    )]
    Number(String),
    #[error("found something else in a Sukaku's place for a {0}, expected that or a blank")]
    OutOfPlace(usize),
    #[error("found {0} lines of a Sukaku, expected 9")]
    SukakuRows(usize),
    #[error(
        "found a blank at {0} among pencil marks, expected its candidates; with none, there is no solution"
    )]
    NoMarks(Place),
    /// A ready-made message about a rule, a list of clues or a foreign format.
    #[error("{0}")]
    Stated(String),
    #[error(
        "found a size or a rule that repeats or overlaps an earlier one, so these may be two puzzles; put a grid, even an empty one, below each"
    )]
    TwoPuzzles,
    #[error("found a rule or a part of one, expected each to start with @")]
    NoAtSign,
    #[error(
        "found no grid after this; what starts with @ stands above its grid, or after the cells on its one line, so move it there or add an empty grid"
    )]
    NoGridBelow,
    #[error("found a clue between the grids, or a row that is out of line")]
    ClueInGap,
    #[error("found grids that differ at {0}, where they overlap")]
    Disagreement(Place),
    #[error("found a map of regions with no grid of its size next to it")]
    LoneMap,
    #[error("found {0} puzzles under '{1}', expected one and perhaps its answer")]
    Crowded(usize, String),
    #[error("found no grid under '{0}'")]
    Missing(String),
    #[error("found {0} fields, expected {1} as in the header")]
    Fields(usize, usize),
    #[error("found a quote without its partner, so a puzzle may be hidden here")]
    OpenQuote,
    #[error("found JSON that cannot be read: {0}")]
    Json(String),
    #[error("found keys that cannot be kept, since this object is not JSON: {0}")]
    Keys(String),
    #[error("found answers in a list too long to match with its puzzles; put each beside its own")]
    FarAnswers,
    #[error(
        "found what may be rules under '{0}', in an object too long to tell whose they are; put them with each puzzle"
    )]
    FarRules(String),
    #[error("found puzzles under both '{0}' and '{1}'; choose with --column")]
    Rivals(String, String),
    #[error("{}", rival_replies(.0))]
    Replies(Vec<String>),
    #[error("found {0} puzzles in a record with a reply; choose with --column")]
    PuzzlesForReply(usize),
    #[error("found a list as Python prints it under '{0}'; write it as JSON")]
    PythonList(String),
    #[error("found no column or key named '{0}'")]
    NoSuchColumn(String),
    #[error(
        "found bytes that are not UTF-8 under '{0}', which json cannot hold; use --format csv, or convert the file with iconv"
    )]
    NotUtf8(String),
    #[error("found the word '{0}' where a puzzle should be")]
    Verdict(String),
    #[error("found digits, but no run, rows or list of clues that they make")]
    Scattered,
    #[error("found no grid")]
    NoGrid,
    #[error("found no reply to this puzzle")]
    NoReply,
    #[error("found the end of the file, expected a grid")]
    End,
    /// The puzzle has a rule that was not read, or may have.
    #[error("{0}")]
    Unread(String),
    #[error(
        "ran out of time while checking whether {0} stands for a rule; see --timeout and --ignore-unread"
    )]
    Undecided(String),
}

fn rival_replies(paths: &[String]) -> String {
    let names = list(paths.iter().map(|path| format!("'{path}'")));
    match paths {
        _ if paths.iter().any(String::is_empty) => {
            "found several grids that could be the answer; name them, as with a header".into()
        }
        [_] => format!(
            "found a reply under {names}, which the first records lack; choose with --answer-column"
        ),
        _ => format!("found what could be the reply under {names}; choose with --answer-column"),
    }
}

/// The start of a user's text, to quote in a message.
pub(super) fn quoted(text: &str) -> String {
    text.chars().take(20).collect()
}

impl From<String> for Cause {
    fn from(message: String) -> Self {
        Self::Stated(message)
    }
}

impl From<Misfit> for Cause {
    fn from(misfit: Misfit) -> Self {
        Self::Stated(misfit.cause)
    }
}

impl Cause {
    /// The fault of a line whose text is not at hand.
    pub(crate) fn on_line(self, line: LineNumber) -> Box<Fault> {
        Box::new(Fault {
            cause: self,
            line,
            at: 0,
            excerpt: Default::default(),
        })
    }

    /// A fault at a byte offset, with no excerpt.
    pub(super) fn at(self, at: usize) -> Box<Fault> {
        let mut fault = self.on_line(0);
        fault.at = at;
        fault
    }

    /// A fault that shows byte `at` of `text` in its line.
    pub(super) fn shown(self, text: &str, at: usize) -> Box<Fault> {
        const SHOWN: usize = 90;
        let is_in_line = |c: &char| !matches!(c, '\n' | '\r');
        let (before, after) = text.split_at_checked(at).unwrap_or_default();
        let before = Vec::from_iter(before.chars().rev().take_while(is_in_line).take(SHOWN));
        let after = after.chars().take_while(is_in_line);
        let mut fault = self.at(at);
        fault.excerpt[1] = after.take(SHOWN + 10 - before.len()).collect();
        fault.excerpt[0] = before.into_iter().rev().collect();
        fault
    }
}

/// A cause, and the place in the text that shows it.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Fault {
    pub cause: Cause,
    pub line: LineNumber,
    /// The byte offset in the current text, used until the line is known.
    pub(super) at: usize,
    /// The text before the place, and from it on; both cut short.
    pub excerpt: [String; 2],
}

impl Fault {
    /// Whether there is no grid at all where one is expected.
    pub fn is_absence(&self) -> bool {
        matches!(self.cause, Cause::Missing(_))
    }
}

/// Why the rest of a source is not read.
#[derive(Clone, Debug, PartialEq, thiserror::Error)]
pub(crate) enum Refusal {
    #[error(transparent)]
    Binary(Binary),
    #[error("more than the limit of {} MiB with no end to a record; the rest is not read", RECORD_LIMIT >> 20)]
    LongRecord(LineNumber),
    #[error("brackets nested deeper than the limit of {NESTING_LIMIT}; the rest is not read")]
    Nesting(LineNumber),
    #[error("found JSON that cannot be read: {1}; the rest is not read")]
    Json(LineNumber, String),
    #[error("a workbook that unpacks past the limit of {} MiB; save its sheet as CSV", WORKBOOK_LIMIT >> 20)]
    LargeWorkbook,
    #[error("a workbook that cannot be read: {0}")]
    Workbook(String),
}

impl Refusal {
    pub fn line(&self) -> Option<LineNumber> {
        match *self {
            Self::LongRecord(line) | Self::Nesting(line) | Self::Json(line, _) => Some(line),
            _ => None,
        }
    }
}
