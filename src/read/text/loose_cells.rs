//! Cells that make no grid, whether they are a damaged puzzle all the same, and what is wrong with them.
//!
//! A puzzle's rows hardly repeat a digit, and other tables of small numbers do.

use super::cells::{Doubtful, is_sukaku_row, number_of, repeats};
use super::leftovers::too_many;
use super::lexer::{BAR, BLANK, DIGIT, LETTER, Word, span_of};
use super::row::{Kind, Row, Rows, odd_letters};
use super::runs::{length, may_fill};
use crate::grid::board::Cell;
use crate::read::fault::{Cause, Fault, quoted};
use crate::read::lines::{Span, offset};
use crate::read::notation::Symbol;

pub(super) enum Loose<'a> {
    /// As many cells as a grid has.
    Square(Box<Doubtful<'a>>),
    Run(Run<'a>),
    Rows(Vec<Measure>),
    /// A faulty list of `count` clues or cages, or a faulty Sukaku.
    List {
        fault: Box<Fault>,
        count: usize,
        is_sure: bool,
    },
    /// Any of the above, once its neighbours have shown that it is a damaged puzzle.
    Damage {
        fault: Box<Fault>,
        is_nearly_full: bool,
    },
}

/// Cells on one line.
pub(super) struct Run<'a> {
    text: &'a str,
    cells: usize,
    /// Whether each word is a cell.
    is_spaced: bool,
    is_sure: bool,
}

/// A line that may be a row.
pub(super) struct Measure {
    at: usize,
    /// The row's width in cells, and its length in bytes.
    width: usize,
    length: usize,
    has_empty_fields: bool,
    is_barred: bool,
    has_prose: bool,
    /// Whether it has only digits and spaces.
    is_bare: bool,
    /// Whether a gap comes before it.
    follows_gap: bool,
    /// How many clues it has, if it could be a row of a puzzle.
    clues: Option<usize>,
    /// Whether it has a blank that no table of numbers has.
    has_dots: bool,
    is_sukaku: bool,
}

/// The number of each cell, with 0 for a blank or a letter; or `None` if one is neither.
fn numbers<'w>(cells: impl Iterator<Item = &'w str>) -> impl Iterator<Item = Option<u8>> {
    cells.map(|cell| match Symbol::of_word(cell) {
        Symbol::Number(number) => Some(number),
        Symbol::Stray => None,
        _ => Some(0),
    })
}

impl<'a> Run<'a> {
    #[inline]
    pub fn of(text: &'a str, words: &[Word]) -> Option<Self> {
        let (characters, class) = (
            length(text, words),
            words.iter().fold(0, |class, word| class | word.class),
        );
        let is_spaced = words.len() >= 12 && (2 * characters < 5 * words.len() || words.len() > 30);
        let mut run = Self {
            text: &text[span_of(words)],
            cells: if is_spaced { words.len() } else { characters },
            is_spaced,
            is_sure: false,
        };
        let texts = words.iter().map(|word| word.text(text));
        // A row of pencil marks has no blanks, and no digit twice in a word.
        let are_marks =
            words.len() > 3 && !is_spaced && class & BLANK == 0 && !run.text.contains('0');
        let may_be_cells = class & LETTER == 0
            || run.cells > Cell::COUNT
            || may_fill(9, texts.clone().flat_map(str::bytes))
            || is_spaced;
        if run.cells >= 30 && !are_marks && may_be_cells && class & (DIGIT | BLANK) != 0 {
            let cells = texts.flat_map(|word| word.split_inclusive(|_| !is_spaced));
            run.is_sure = is_like_puzzle(&Vec::from_iter(cells.take(1000)), run.cells);
        }
        (run.cells >= 12 && (class & (DIGIT | LETTER) != 0 || !run.text.is_ascii())
            || run.text.contains('.') && run.cells.abs_diff(Cell::COUNT) < 3)
            .then_some(run)
    }

    fn fault(&self, text: &str, side: Option<usize>) -> Box<Fault> {
        let side = side
            .filter(|side| self.cells.abs_diff(side * side) < side * side / 2)
            .unwrap_or_else(|| match (self.cells + 3).isqrt() {
                side if side * side <= self.cells + 3
                    && side * side + 3 >= self.cells
                    && side > 5 =>
                {
                    side
                }
                _ => 9,
            });
        let is_stray = |c: char| {
            !c.is_whitespace()
                && !",;|/[](){}\"'".contains(c)
                && u8::try_from(c).ok().and_then(number_of).is_none()
        };
        let at = offset(text, self.text);
        match self
            .text
            .match_indices(is_stray)
            .next()
            .filter(|_| side == 9 && !self.is_spaced)
        {
            Some((stray, found)) => Cause::Stray(quoted(found)).shown(text, at + stray),
            None if self.cells == side * side => Cause::Uneven(self.cells).shown(text, at),
            None => Cause::Cells(self.cells, side * side).shown(text, at),
        }
    }
}

/// Whether a run starts or ends as a 9×9 does, or has nearly the cells of some grid and a puzzle's dots.
fn is_like_puzzle(cells: &[&str], count: usize) -> bool {
    let is_digit = |cell: &&&str| {
        cell.len() == 1 && number_of(cell.as_bytes()[0]).is_some()
            || Symbol::of_word(cell) == Symbol::Missing
    };
    let all = Vec::from_iter(numbers(cells.iter().copied()).map(Option::unwrap_or_default));
    let dots = cells.iter().filter(|cell| **cell == ".").count();
    let is_standard = |part: &[u8]| {
        let clues = part.iter().filter(|&&number| number != 0).count();
        let kinds = part
            .iter()
            .fold(0u32, |kinds, number| kinds | 1 << number)
            .count_ones();
        (clues >= 12 && kinds > 7 || clues >= 3 && 2 * dots > count)
            && (count >= 60 || 4 * clues <= 3 * part.len())
            && 8 * repeats(part, 9) <= clues + 2
    };
    let length = all.len().min(72) / 9 * 9;
    let side = (count + 3).isqrt();
    count <= 3 * Cell::COUNT
        && 10 * cells.iter().filter(is_digit).count() >= 9 * cells.len()
        && (is_standard(&all[..length]) || is_standard(&all[all.len() - length..]))
        || side <= 27 && count <= side * side + 3 && (count / 4..count * 9 / 10).contains(&dots)
}

impl Measure {
    pub fn of(rows: &Rows, row: &Row, follows_gap: bool) -> Self {
        let (words, line) = (rows.words_of(row), rows.text_of(row));
        let characters = length(rows.text, words);
        let fields = [',', ';', '\t']
            .map(|delimiter| line.matches(delimiter).count() + 1)
            .into_iter()
            .chain(
                Some(line.matches(['|', '│']).count())
                    .filter(|&bars| bars > words.len().max(5))
                    .map(|bars| bars - 1),
            )
            .max()
            .unwrap_or(1);
        let is_spaced =
            words.len() >= 4 && 2 * characters < 5 * words.len() || fields > words.len().max(3);
        let cells = words
            .iter()
            .flat_map(|word| word.text(rows.text).split_inclusive(|_| !is_spaced));
        let values = numbers(cells.take(100))
            .map(|number| number.or((!is_spaced).then_some(0)))
            .collect::<Option<Vec<_>>>()
            .unwrap_or_default();
        let clues = values.iter().filter(|&&value| value != 0).count();
        let width = values.len().max(if is_spaced { fields } else { 0 });
        let is_row = !values.is_empty()
            && odd_letters(rows.text, words)
                <= usize::from(2 * clues >= values.len() || line.contains(".."))
            && values
                .iter()
                .all(|&value| usize::from(value) <= width.max(9))
            && repeats(&values, values.len()) <= usize::from(line.contains('.'));
        let are_marks = words.len() >= 8
            && characters > 2 * words.len()
            && words.iter().all(|word| {
                word.class == DIGIT
                    && word
                        .text(rows.text)
                        .as_bytes()
                        .is_sorted_by(|a, b| b'0' < *a && a < b)
            });
        let class = words.iter().fold(0, |class, word| class | word.class);
        Self {
            at: span_of(words).start,
            width: if is_spaced {
                width
            } else if are_marks {
                words.len()
            } else {
                characters
            },
            length: line.trim_end().len(),
            has_empty_fields: fields > words.len() + 1,
            is_bare: line
                .bytes()
                .all(|byte| byte == b' ' || byte.is_ascii_digit()),
            is_barred: row.class & BAR != 0,
            has_prose: row.has_prose,
            follows_gap,
            clues: (is_row || are_marks).then_some(if is_row { clues } else { words.len() }),
            has_dots: class & BLANK != 0
                && !row.has_prose
                && class & DIGIT != 0
                && (is_spaced || words.iter().all(|word| word.len() == words[0].len())),
            is_sukaku: values.len() == Cell::COUNT && is_sukaku_row(&values),
        }
    }
}

impl<'a> Loose<'a> {
    /// Measures the rows that have cells, and returns their span too. `None` if no row has any.
    pub fn of_rows(rows: &Rows) -> Option<(Span, Self)> {
        let has_cells = |row: &Row| {
            row.kind == Kind::Cells
                || row.kind == Kind::Wordy && (row.has_prose || row.class & (DIGIT | BLANK) != 0)
        };
        let measure = |(index, row): (usize, &Row)| {
            has_cells(row).then(|| {
                Measure::of(
                    rows,
                    row,
                    index > 0 && rows.rows[index - 1].kind == Kind::Gap,
                )
            })
        };
        let measures = Vec::from_iter(rows.rows.iter().enumerate().filter_map(measure));
        let mut spans = rows
            .rows
            .iter()
            .filter(|row| has_cells(row))
            .map(|row| row.span.clone());
        let first = spans.next()?;
        Some((
            first.start..spans.next_back().unwrap_or(first).end,
            Self::Rows(measures),
        ))
    }

    /// 729 characters, of which the `culprit` is out of place.
    pub fn sukaku(text: &str, words: &[&str], cause: Cause, culprit: &str) -> Self {
        let places = words
            .iter()
            .flat_map(|word| word.bytes())
            .zip((1..=9).cycle());
        let in_place = places.filter(|&(byte, place)| {
            number_of(byte).is_some_and(|number| number == 0 || number == place)
        });
        Self::List {
            fault: cause.shown(text, offset(text, culprit)),
            count: Cell::COUNT,
            is_sure: in_place.count() > 700,
        }
    }

    /// Marks the cells as surely a damaged puzzle with this side.
    pub fn damage(self, text: &str, side: Option<usize>) -> Self {
        Self::Damage {
            is_nearly_full: self.is_nearly_full(),
            fault: self.into_fault(text, side),
        }
    }

    /// Whether the cells would be read as a grid if one were expected.
    pub fn may_be_grid(&self) -> bool {
        let strays = |square: &Doubtful| {
            square
                .cells
                .iter()
                .filter(|cell| Symbol::of_word(cell) == Symbol::Stray)
                .count()
        };
        matches!(self, Self::Square(square) if 4 * strays(square) < square.cells.len())
    }

    #[inline]
    pub fn is_square(&self) -> bool {
        matches!(self, Self::Square(_))
    }

    /// About how many cells it has.
    pub fn size(&self) -> usize {
        match self {
            Self::Rows(rows) => rows.iter().map(|row| row.width).sum(),
            Self::List { count, .. } => 3 * count,
            _ => self.cells(),
        }
    }

    pub fn start(&self, text: &str) -> usize {
        match self {
            Self::Square(square) => offset(text, square.cells[0]),
            Self::Run(run) => offset(text, run.text),
            Self::Rows(rows) => rows[0].at,
            Self::List { fault, .. } | Self::Damage { fault, .. } => fault.at,
        }
    }

    pub fn cells(&self) -> usize {
        match self {
            Self::Square(square) => square.cells.len(),
            Self::Run(run) => run.cells,
            _ => 0,
        }
    }

    /// Whether it is a damaged puzzle, whatever stands next to it.
    pub fn is_sure(&self) -> bool {
        match self {
            Self::Square(square) => square.are_damaged(),
            Self::Run(run) => run.is_sure,
            Self::List { is_sure, .. } => *is_sure,
            Self::Damage { .. } => true,
            Self::Rows(rows) => {
                let usual = rows[rows.len() / 2].width;
                let like = rows.iter().filter(|row| {
                    row.clues.is_some()
                        && (!row.has_prose || row.width == usual)
                        && (row.width >= 8 || row.has_dots && row.width >= 4 || row.is_barred)
                });
                let clues: usize = like.clone().filter_map(|row| row.clues).sum();
                let dotted = like.clone().filter(|row| row.has_dots).count();
                let blanks: usize = like
                    .clone()
                    .map(|row| row.width.saturating_sub(row.clues.unwrap_or(0)))
                    .sum();
                rows.iter().filter(|row| row.is_sukaku).count() >= 2
                    || 3 * like.clone().count() >= 2 * rows.len().min(12)
                        && (dotted >= 3 && clues >= 6
                            || like.count() >= 6
                                && clues >= 14
                                && (blanks >= 9 || rows[0].width == 9 || rows[0].is_barred))
            }
        }
    }

    /// Whether it has hardly any blank, as an answer has.
    pub fn is_nearly_full(&self) -> bool {
        let is_blank = |cell: &&str| {
            matches!(
                Symbol::of_word(cell),
                Symbol::Blank | Symbol::Missing | Symbol::Number(0)
            )
        };
        match self {
            Self::Square(square) => {
                10 * square.cells.iter().copied().filter(is_blank).count() < square.cells.len()
            }
            Self::Run(run) => {
                10 * run
                    .text
                    .matches(|c: char| {
                        !c.is_ascii_alphanumeric() && c != ' ' && c != ','
                            || matches!(c, '0' | 'x' | 'X' | 'o' | 'O')
                    })
                    .count()
                    < run.cells
            }
            Self::Rows(rows) => {
                rows.iter()
                    .filter(|row| row.has_dots || row.clues.is_some_and(|clues| clues < row.width))
                    .count()
                    < 2
            }
            Self::List { .. } => false,
            Self::Damage { is_nearly_full, .. } => *is_nearly_full,
        }
    }

    /// Whether the cells look like a damaged puzzle, given that a sound one with this side is next to them.
    pub fn is_damaged(&self, side: usize) -> bool {
        match self {
            Self::Square(square) => {
                let values = Vec::from_iter(
                    numbers(square.cells.iter().copied()).map(|number| number.unwrap_or(25)),
                );
                let clues = values.iter().filter(|&&value| value != 0).count();
                let is_table = square.setting.is_in_prose && square.side() == 9
                    || 4 * repeats(&values, square.side()) > clues + 4;
                let fit = values
                    .iter()
                    .filter(|&&value| usize::from(value) <= side)
                    .count();
                fit >= too_many(side, square.setting.is_line)
                    && (square.setting.is_line || !is_table)
            }
            // A word about as long as a puzzle counts, whatever its other characters.
            Self::Run(run) => {
                side >= 9
                    && !run.text.contains(' ')
                    && run.cells.abs_diff(side * side) <= 7
                    && run.text.contains(char::is_numeric)
            }
            Self::List { count, .. } => 5 * count >= side * side,
            Self::Damage { .. } => true,
            Self::Rows(rows) => {
                // Even one row is damage, if it has blanks that no title has.
                let is_row = |row: &Measure| {
                    row.width == side
                        && row.clues.is_some_and(|clues| (2..side).contains(&clues))
                        && (row.has_dots && side > 6 || row.has_empty_fields)
                };
                rows.iter().any(is_row)
                    || rows
                        .iter()
                        .filter(|row| {
                            row.clues.is_some() && row.is_bare && row.length <= 2 * side + 1
                        })
                        .count()
                        + 1
                        >= side
            }
        }
    }

    /// Why the cells are no puzzle. `side` is the likely size, if one is known.
    pub fn into_fault(self, text: &str, side: Option<usize>) -> Box<Fault> {
        match self {
            Self::Square(square) => square.cause.shown(text, offset(text, square.culprit)),
            Self::Run(run) => run.fault(text, side),
            Self::List { fault, .. } | Self::Damage { fault, .. } => fault,
            Self::Rows(rows) => {
                let width = rows[rows.len() / 2].width;
                let start = rows
                    .iter()
                    .position(|row| row.width.abs_diff(width) <= 2)
                    .unwrap_or(0);
                let rows = &rows[start..];
                let side = if width.abs_diff(9) <= 1 && rows.len() == 9 {
                    9
                } else {
                    width
                };
                let odd = rows
                    .iter()
                    .take(side.max(rows.len() / side.max(1) * side))
                    .find(|row| row.width != side);
                let gap = (1..rows.len())
                    .find(|&above| rows[above].follows_gap)
                    .filter(|_| rows.len() == side);
                match (odd, gap) {
                    (None, _) if rows[0].is_sukaku => {
                        Cause::SukakuRows(rows.len()).shown(text, rows[0].at)
                    }
                    (Some(row), _)
                        if !row.is_barred || row.has_dots || row.width.abs_diff(side) == 1 =>
                    {
                        Cause::Width(row.width, side).shown(text, row.at)
                    }
                    (None, Some(above)) => Cause::Gap(above).shown(text, rows[above].at),
                    (None, None) if rows.len() != side => {
                        Cause::Rows(rows.len(), side).shown(text, rows[0].at)
                    }
                    _ => Cause::Misaligned.shown(text, rows[0].at),
                }
            }
        }
    }
}
