//! Grids that overlap. Their cells come one after another, in the board's rows, or grid by grid. Unless it is
//! stated how the grids lie, only a Samurai is recognised.

use super::cells::BLANKS;
use crate::grid::{Grid, Place, Shape};
use crate::read::entry::Entry;
use crate::read::fault::{Cause, Fault, quoted};
use crate::read::lines::{Span, comment, lines_from, offset};
use crate::read::notation::{Rejection, Setting, Terms, read_words};

/// No board takes more lines, with its rules and gaps; nor more bytes, unless it has pencil marks.
const MOST_LINES: usize = 400;
const MOST_BYTES: usize = 1 << 15;
/// Unless they are stated or shown to be a board, cells with fewer clues than this, or more clashes, are something else.
const TELLING: usize = 20;
/// So many rows may be amiss in what is still taken for a damaged board.
const MOST_AMISS: usize = 3;

type Cells<'a> = Vec<&'a str>;

/// What makes a cell.
#[derive(Clone, Copy)]
enum Spacing {
    Character,
    Word,
    Field,
}

const SPACINGS: [Spacing; 3] = [Spacing::Character, Spacing::Word, Spacing::Field];

impl Spacing {
    fn cells(self, text: &str) -> Cells<'_> {
        let is_frame = |c: char| c.is_whitespace() || is_drawn(c) || "|!,;[](){}\"'".contains(c);
        match self {
            Self::Character => text.matches(|c| !is_frame(c) && c != '/').collect(),
            Self::Word => text
                .split(is_frame)
                .filter(|word| !word.is_empty())
                .collect(),
            Self::Field => text
                .split([',', ';', '\t'])
                .map(|field| field.trim_matches(is_frame))
                .collect(),
        }
    }
}

fn is_drawn(c: char) -> bool {
    ('\u{2500}'..='\u{257f}').contains(&c)
}

fn is_blank(line: &str) -> bool {
    line.trim().is_empty() && line.matches('\t').count() < 3
}

/// Whether a line only parts rows. One that is drawn may have the totals of cages in it.
fn is_rule(line: &str) -> bool {
    line.contains(['─', '━', '═', '┅'])
        || line.contains(['-', '=']) && line.chars().all(|c| "-=+| ".contains(c))
        || line.contains(is_drawn) && line.chars().all(|c| is_drawn(c) || c == ' ')
        || matches!(line.trim(), "[" | "]")
        || is_blank(line)
}

/// Whether a text ends in or near a board that it states, so that what follows may be a part of that.
pub(super) fn is_stated_near_end(text: &[u8]) -> bool {
    let near = &text[text.len().saturating_sub(MOST_BYTES)..];
    let starts = |at: usize, name: &[u8]| {
        near.get(at + 1..at + 6)
            .is_some_and(|own| own.eq_ignore_ascii_case(name))
    };
    memchr::memchr_iter(b'@', near).any(|at| starts(at, b"samur") || starts(at, b"grids"))
}

/// A search for a board of several grids.
pub(super) struct Search<'a> {
    text: &'a str,
    shape: Shape,
    terms: Terms,
}

impl<'a> Search<'a> {
    pub fn new(text: &'a str, terms: Terms) -> Option<Self> {
        let shape = terms
            .overlapping()
            .filter(|shape| terms.overlap.is_some() || shape.side() == 9)?;
        Some(Self { text, shape, terms })
    }

    fn is_stated(&self) -> bool {
        self.terms.overlap.is_some()
    }

    /// How many cells the grids have if each is written whole.
    fn cells_grid_by_grid(&self) -> usize {
        self.shape.grids().len() * self.shape.one_grid().cells()
    }

    fn has_only_cells(&self, text: &str) -> bool {
        let has_letters = self.shape.side() > 9 || self.terms.has_lettered_nine();
        !text.contains(|c: char| {
            c == '@' || c.is_alphabetic() && !matches!(c, 'x' | 'X') && !has_letters
        })
    }

    /// The boards on a line: each a field between tabs, or a word.
    pub fn in_line(&self, line: Span) -> Vec<(Span, Entry)> {
        let in_field = |field: &'a str| match self.in_field(field.trim()) {
            Some(found) => vec![found],
            None => field
                .split([' ', ',', ';', '"'])
                .filter_map(|word| self.in_field(word))
                .collect(),
        };
        self.text[line].split('\t').flat_map(in_field).collect()
    }

    fn in_field(&self, field: &'a str) -> Option<(Span, Entry)> {
        ((self.shape.cells()..MOST_BYTES).contains(&field.len()) && self.has_only_cells(field))
            .then_some(())?;
        let [height, width] = self.shape.extent();
        // A run with no separator, such as a Sukaku, is ruled out by its length alone.
        let is_run = field
            .bytes()
            .all(|byte| byte.is_ascii_alphanumeric() || BLANKS.contains(&byte));
        let lengths = [
            self.shape.cells(),
            height * width,
            self.cells_grid_by_grid(),
        ];
        (!is_run || lengths.contains(&field.len())).then_some(())?;
        let as_rows = |spacing: Spacing, between: &[char]| {
            let rows = field
                .split(between)
                .map(|row| spacing.cells(row))
                .filter(|row| !row.is_empty());
            Some(Vec::from_iter(rows))
                .filter(|rows| rows.len() == height)
                .and_then(|rows| self.of_rows(rows.iter().map(Vec::as_slice)))
        };
        let in_turn = |spacing: Spacing| {
            let cells = spacing.cells(field);
            // Several shorter puzzles and numbers may happen to have as many characters.
            let is_even = self.is_stated()
                || cells.len() == field.len()
                || !matches!(spacing, Spacing::Character);
            match cells.len() {
                _ if !is_even => None,
                count if count == self.shape.cells() => Some(Ok(cells)),
                count if count == height * width => self.of_rows(cells.chunks(width)).map(Ok),
                _ => self.of_grids(&cells),
            }
        };
        let cells = SPACINGS.into_iter().find_map(|spacing| {
            as_rows(spacing, &['/', ']'])
                .or_else(|| as_rows(spacing, &[' ', ',']))
                .map(Ok)
                .or_else(|| in_turn(spacing))
        })?;
        let at = offset(self.text, field);
        self.entry(at..at + field.len(), cells)
    }

    /// The board whose first row, or a rule above that, starts at byte `start`.
    pub fn in_lines(&self, start: usize) -> Option<(Span, Entry)> {
        let lines = lines_from(self.text.as_bytes(), start)
            .take(MOST_LINES)
            .map(|line| &self.text[line]);
        let first = lines.clone().next()?;
        (!is_blank(first) && (self.is_stated() || !is_rule(first))).then_some(())?;
        let (height, rows) = (self.shape.extent()[0], self.rows_among(lines.clone()));
        let until = |last: &str| {
            let end = offset(self.text, last) + last.len();
            let below = lines_from(self.text.as_bytes(), end).nth(1).filter(|line| {
                is_rule(&self.text[line.clone()]) && !is_blank(&self.text[line.clone()])
            });
            start..below.map_or(end, |line| line.end)
        };
        (rows.len() + MOST_AMISS >= height || self.is_stated() && !rows.is_empty()).then_some(())?;
        let spaced =
            SPACINGS.map(|spacing| Vec::from_iter(rows.iter().map(|row| spacing.cells(row))));
        let whole = spaced
            .iter()
            .filter(|_| rows.len() == height)
            .find_map(|rows| self.of_rows(rows.iter().map(Vec::as_slice)));
        if let Some(cells) = whole {
            return self.entry(until(rows[height - 1]), Ok(cells));
        }
        if let Some((last, cells)) = SPACINGS
            .into_iter()
            .find_map(|spacing| self.grid_by_grid(lines.clone(), spacing))
        {
            return self.entry(until(last), cells);
        }
        // A row may be missing or doubled, and then those below it are one out.
        let fitting = |rows: &&Vec<Cells>| {
            let fits = |&index: &usize| {
                (index.saturating_sub(1)..=index + 1)
                    .any(|row| self.of_row(row, &rows[index]).is_some())
            };
            (0..rows.len()).filter(fits).count()
        };
        let best = spaced.iter().rev().max_by_key(fitting)?;
        let has_clues = rows.concat().matches(|c| matches!(c, '1'..='9')).count() >= TELLING;
        (fitting(&best) + MOST_AMISS >= height && has_clues || self.is_stated() && rows.len() > 1)
            .then_some(())?;
        let amiss = (0..rows.len())
            .find(|&row| self.of_row(row, &best[row]).is_none())
            .filter(|_| rows.len() == height);
        let (cause, row) = match amiss.map(|row| (row, best[row].len(), self.columns_in(row).len()))
        {
            Some((row, found, _)) if found == self.shape.extent()[1] => (Cause::ClueInGap, row),
            Some((row, found, expected)) => (Cause::Width(found, expected), row),
            None => (Cause::Rows(rows.len(), height), 0),
        };
        let fault = cause.shown(self.text, offset(self.text, rows[row]));
        Some((until(rows[rows.len() - 1]), Entry::new(start, Err(fault))))
    }

    /// The lines that may be the board's rows. Any that follow at once are among them, unless they may be another board.
    fn rows_among(&self, lines: impl Iterator<Item = &'a str>) -> Vec<&'a str> {
        let (height, mut rows, mut period) = (self.shape.extent()[0], Vec::new(), 0);
        for line in lines {
            // Blank lines come after every row, after every band, or nowhere.
            if period == 0 && is_blank(line) && [1, self.shape.box_height()].contains(&rows.len()) {
                period = rows.len();
            }
            let may_have_gap = rows.len() < height && rows.len().is_multiple_of(period);
            let is_row = !is_rule(line);
            let is_short = || rows.len() >= height && line.len() < self.shape.side();
            if is_blank(line) && !may_have_gap
                || is_row
                    && (!self.has_only_cells(line)
                        || line.starts_with("# ") && rows.len() >= height
                        || is_short())
            {
                break;
            }
            rows.extend(is_row.then_some(line));
            if rows.len() + MOST_AMISS == 2 * height {
                rows.truncate(height);
                break;
            }
        }
        // A spreadsheet writes a blank line as a row of empty fields.
        let filled = rows
            .iter()
            .copied()
            .filter(|row| row.contains(|c| !",;\t\" ".contains(c)));
        if filled.clone().count() == height {
            filled.collect()
        } else {
            rows
        }
    }

    /// Whole grids, perhaps under titles, and the last of their lines. Once one is whole, the rest belong to the
    /// board even if they are damaged, or they would pass for puzzles of their own.
    fn grid_by_grid(
        &self,
        lines: impl Iterator<Item = &'a str>,
        spacing: Spacing,
    ) -> Option<(&'a str, Result<Cells<'a>, Box<Fault>>)> {
        let (side, mut cells, mut last) = (self.shape.side(), Vec::new(), None);
        let (all, mut fault) = (self.cells_grid_by_grid(), None);
        let lines = lines.take_while(|line| self.is_stated() && !line.contains('@'));
        for line in lines
            .filter(|line| !is_rule(line) && self.has_only_cells(line) && comment(line).is_none())
        {
            let own = spacing.cells(line);
            if own.len() != side && own.len() != side * side {
                last?;
                let cause = Cause::Width(
                    own.len(),
                    if own.len() > 2 * side {
                        side * side
                    } else {
                        side
                    },
                );
                fault.get_or_insert(cause.shown(self.text, offset(self.text, line)));
            }
            cells.extend(own);
            last = (cells.len() >= side * side).then_some(line);
            if cells.len() + side / 2 >= all {
                break;
            }
        }
        let miscounted =
            || Err(Cause::Cells(cells.len(), all).shown(self.text, offset(self.text, cells[0])));
        Some((
            last?,
            fault
                .map(Err)
                .or_else(|| self.of_grids(&cells))
                .unwrap_or_else(miscounted),
        ))
    }

    fn columns_in(&self, row: usize) -> Vec<usize> {
        Vec::from_iter(
            (0..self.shape.extent()[1])
                .filter(|column| self.shape.at(row + 1, column + 1).is_some()),
        )
    }

    /// A row's own cells. Its gaps are left out, or else filled with anything but a clue.
    fn of_row(&self, row: usize, written: &[&'a str]) -> Option<Cells<'a>> {
        let (columns, width) = (self.columns_in(row), self.shape.extent()[1]);
        let written = written
            .strip_suffix(&[""])
            .filter(|own| own.len() == width)
            .unwrap_or(written);
        if written.len() == columns.len() {
            return Some(written.into());
        }
        let is_clue = |cell: &str| {
            cell.contains(|c: char| c.is_alphanumeric() && !"0xX".contains(c)) && cell != "-1"
        };
        let is_whole = [columns.last()? + 1, width].contains(&written.len());
        let are_gaps_empty =
            (0..written.len()).all(|column| !is_clue(written[column]) || columns.contains(&column));
        (is_whole && are_gaps_empty)
            .then(|| columns.iter().map(|&column| written[column]).collect())
    }

    fn of_rows<'r>(&self, rows: impl Iterator<Item = &'r [&'a str]>) -> Option<Cells<'a>>
    where
        'a: 'r,
    {
        let rows: Option<Vec<_>> = rows
            .enumerate()
            .map(|(row, written)| self.of_row(row, written))
            .collect();
        Some(rows?.concat())
    }

    /// The board's cells, if these are those of each grid in turn.
    fn of_grids(&self, written: &[&'a str]) -> Option<Result<Cells<'a>, Box<Fault>>> {
        let (grid, corners) = (self.shape.one_grid(), self.shape.grids());
        (self.is_stated() && written.len() == self.cells_grid_by_grid()).then_some(())?;
        let places = corners.iter().flat_map(|&corner| {
            grid.places()
                .map(move |place: Place| place.moved_by(corner))
        });
        let mut cells = vec![None; self.shape.cells()];
        for (place, &cell) in places.zip(written) {
            if *cells[self.shape.index(place)].get_or_insert(cell) != cell {
                return Some(Err(
                    Cause::Disagreement(place).shown(self.text, offset(self.text, cell))
                ));
            }
        }
        Some(Ok(cells.into_iter().flatten().collect()))
    }

    fn entry(&self, span: Span, cells: Result<Cells, Box<Fault>>) -> Option<(Span, Entry)> {
        let terms = Terms {
            overlap: self.shape.overlap(),
            ..self.terms
        };
        let grid = cells.and_then(|cells| {
            let setting = Setting {
                terms,
                is_due: true,
                is_packed: cells.iter().all(|cell| cell.len() == 1),
                ..Setting::default()
            };
            read_words(&cells, setting).map_err(|rejection| match rejection {
                Rejection::Stray(index, symbols) => Cause::Foreign(quoted(cells[index]), symbols)
                    .shown(self.text, offset(self.text, cells[index])),
                _ => Cause::Rejected(rejection).shown(self.text, span.start),
            })
        });
        let (written, [height, width]) = (&self.text[span.clone()], self.shape.extent());
        let shows_gaps = || {
            let is_left_out = written.contains(['/', '\n', '\r'])
                && Spacing::Character.cells(written).len() == self.shape.cells();
            is_left_out
                || "-#*xX"
                    .chars()
                    .any(|gap| written.matches(gap).count() == height * width - self.shape.cells())
        };
        let is_unlike = !self.is_stated()
            && !shows_gaps()
            && match &grid {
                Ok(puzzle) => {
                    !puzzle.has_marks() && puzzle.clues().count() < TELLING
                        || puzzle.clashes().len() > TELLING
                }
                Err(_) => {
                    self.text[span.clone()]
                        .matches(|c| matches!(c, '1'..='9'))
                        .count()
                        < TELLING
                }
            };
        (!is_unlike).then(|| (span.clone(), Entry::new(span.start, grid.map(Grid::from))))
    }
}
