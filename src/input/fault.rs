//! What can be wrong with a record, or with a whole source.

use std::io;

use super::record::LineNumber;

/// The longest line, in bytes.
pub(super) const LINE_LIMIT: usize = 64 << 20;
/// The deepest nesting of brackets.
pub(super) const NESTING_LIMIT: usize = 64;
/// The most rows with no gap between them.
pub(super) const ROW_LIMIT: usize = 900_000;

/// Why a record is unreadable.
#[derive(Clone, Debug, PartialEq, thiserror::Error)]
pub(crate) enum Cause {
    #[error("found {0} cells, expected 81")]
    Cells(usize),
    #[error("found {0} cells, as in a {1}×{1} puzzle; expected 81, for 9×9")]
    OtherSize(usize, usize),
    #[error("found a row of {0} cells, expected 9")]
    Width(usize),
    #[error("found {0} rows, expected 9")]
    Rows(usize),
    #[error("found {0} rows of {0} cells, expected a 9×9 grid")]
    Square(usize),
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
    #[error("found 81 cells in uneven groups, expected no separators or regular ones")]
    Uneven,
    #[error(
        "found lists of three that clash when read in order, expected rows and not boxes or coordinates"
    )]
    Threes,
    #[error("found nine rows with words or code around each, expected only their cells")]
    Wrapped,
    #[error("found {0} puzzles on one line, expected one and perhaps its answer")]
    Crowded(usize),
    #[error("found no grid under '{0}', expected 81 cells")]
    Missing(String),
    #[error("found {0} fields, expected {1} as in the header")]
    Fields(usize, usize),
    #[error("found a quote that is never closed")]
    OpenQuote,
    #[error("found puzzles under both '{0}' and '{1}'; choose with --column")]
    Doubt(String, String),
    #[error("found no column or key named '{0}'")]
    NoSuchColumn(String),
    #[error("found the word '{0}' where a puzzle should be")]
    FailureWord(String),
    #[error("found no grid, expected 81 cells")]
    NoGrid,
    #[error("found the end of the file, expected a grid")]
    End,
}

impl Cause {
    /// For a run of `count` cells that is not 81 long.
    pub fn length(count: usize) -> Self {
        match count.isqrt() {
            side @ (4 | 6 | 16 | 25) if side * side == count => Self::OtherSize(count, side),
            _ => Self::Cells(count),
        }
    }

    pub fn stray(found: &str) -> Self {
        Self::Stray(found.chars().take(20).collect())
    }
}

/// A cause, and the place in the text that shows it.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Fault {
    pub cause: Cause,
    pub line: LineNumber,
    /// The text before the place, and from it on; both cut short.
    pub excerpt: [String; 2],
}

impl Fault {
    pub fn past_the_end(line: LineNumber) -> Box<Self> {
        Line {
            number: line,
            text: "",
        }
        .fault(0, Cause::End)
    }
}

/// A line of text with its number.
#[derive(Clone, Copy)]
pub(super) struct Line<'a> {
    pub number: LineNumber,
    pub text: &'a str,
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
        })
    }

    /// The byte at which `part`, a slice of this line, starts.
    pub fn offset(self, part: &str) -> usize {
        part.as_ptr().addr() - self.text.as_ptr().addr()
    }
}

/// Why a source, or the rest of it, gives no records.
#[derive(Debug, thiserror::Error)]
pub(crate) enum Trouble {
    #[error(transparent)]
    Io(#[from] io::Error),
    #[error("no puzzle found")]
    NoPuzzle,
    #[error("binary data, not text (or UTF-16 with no byte order mark)")]
    Binary,
    #[error("not a regular file")]
    Special,
    #[error("a link to a directory that holds it")]
    LinkLoop,
    #[error("the output is going to this file")]
    OwnOutput,
    #[error("line longer than the limit of {} MiB; the rest is not read", LINE_LIMIT >> 20)]
    LongLine(LineNumber),
    #[error("brackets nested deeper than the limit of {NESTING_LIMIT}; the rest is not read")]
    Nesting(LineNumber),
    #[error("more rows without a gap than the limit of {ROW_LIMIT}; the rest is not read")]
    LongRun(LineNumber),
}

impl Trouble {
    pub(super) fn of_long_line(line: LineNumber, start: &[u8]) -> Self {
        if line == 1 && start.contains(&0) {
            Self::Binary
        } else {
            Self::LongLine(line)
        }
    }

    pub fn line(&self) -> Option<LineNumber> {
        match self {
            Self::LongLine(line) | Self::Nesting(line) | Self::LongRun(line) => Some(*line),
            _ => None,
        }
    }

    /// Whether it only means that this is no puzzle file, which is no error within a directory.
    pub fn is_other_file(&self) -> bool {
        matches!(
            self,
            Self::NoPuzzle | Self::Binary | Self::Special | Self::LinkLoop | Self::OwnOutput
        )
    }
}
