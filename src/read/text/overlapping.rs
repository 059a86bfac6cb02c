//! Grids that overlap. Their cells come one after another, in the board's rows, or grid by grid. Unless it is
//! stated how the grids lie, only a Samurai is recognised.

use super::cells::{blame, is_cell};
use super::lexer::DELIMITERS;
use super::row::is_blank;
use super::{Cells, count_if, fault_at};
use crate::grid::{Grid, Shape};
use crate::read::lines::{comment, lines_in, span_in};
use crate::read::notation::{Setting, Terms, read_words};
use crate::read::{Cause, Entry, Fault, Span};

/// No board takes more lines, with its rules and gaps; nor more bytes, unless it has pencil marks.
const MOST_LINES: usize = 400;
const MOST_BYTES: usize = 1 << 15;
/// Unless they are stated or shown to be a board, cells with fewer clues than this, or more clashes, are something else.
const TELLING: usize = 20;
/// So many rows may be amiss in what is still taken for a damaged board.
const MOST_AMISS: usize = 3;

/// A board's cells in reading order, or why there are none.
type Written<'a> = Result<Cells<'a>, Box<Fault>>;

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
        let bare = |field| str::trim_matches(field, is_frame);
        match self {
            Self::Character => text.matches(|c| !is_frame(c) && c != '/').collect(),
            Self::Word => text.split(is_frame).filter(|own| !own.is_empty()).collect(),
            Self::Field => text.split(DELIMITERS).map(bare).collect(),
        }
    }
}

fn is_drawn(c: char) -> bool {
    ('\u{2500}'..='\u{257f}').contains(&c)
}

fn has_many_clues(text: &str) -> bool {
    count_if(text.bytes(), |byte| matches!(byte, b'1'..=b'9')) >= TELLING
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
    let is_board =
        |own: &[u8]| own.eq_ignore_ascii_case(b"samur") || own.eq_ignore_ascii_case(b"grids");
    memchr::memchr_iter(b'@', near).any(|at| near.get(at + 1..at + 6).is_some_and(is_board))
}

/// A search for a board of several grids.
pub(super) struct BoardSearch<'a> {
    text: &'a str,
    shape: Shape,
    terms: Terms,
}

impl<'a> BoardSearch<'a> {
    pub fn new(text: &'a str, terms: Terms) -> Option<Self> {
        let shape = terms.overlapping()?;
        (terms.overlap.is_some() || shape.side() == 9).then_some(Self { text, shape, terms })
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
        let is_letter = |c: char| c.is_alphabetic() && !matches!(c, 'x' | 'X');
        !text.contains(|c| c == '@' || !has_letters && is_letter(c))
    }

    /// The boards on a line: each a field between tabs, or a word.
    pub fn in_line(&self, line: Span) -> Vec<(Span, Entry)> {
        let mut found = Vec::new();
        for field in self.text[line].split('\t') {
            let words = field.split([' ', ',', ';', '"']);
            match self.in_field(field.trim()) {
                Some(board) => found.push(board),
                None => found.extend(words.filter_map(|word| self.in_field(word))),
            }
        }
        found
    }

    fn in_field(&self, field: &'a str) -> Option<(Span, Entry)> {
        let ([height, width], count) = (self.shape.extent(), self.shape.cells());
        ((count..MOST_BYTES).contains(&field.len()) && self.has_only_cells(field)).then_some(())?;
        // A run with no separator, such as a Sukaku, is ruled out by its length alone.
        let is_run = || field.chars().all(|c| c.is_ascii_alphabetic() || is_cell(c));
        let lengths = [count, height * width, self.cells_grid_by_grid()];
        (lengths.contains(&field.len()) || !is_run()).then_some(())?;
        let as_rows = |spacing: Spacing, between: [char; 2]| {
            let rows = field.split(between).map(|row| spacing.cells(row));
            let rows = rows.filter(|row| !row.is_empty()).take(height + 1);
            self.of_rows(&Vec::from_iter(rows))
        };
        let in_turn = |spacing: Spacing| {
            let cells = spacing.cells(field);
            // Several shorter puzzles and numbers may happen to have as many characters.
            let is_parted = matches!(spacing, Spacing::Character) && cells.len() != field.len();
            match cells.len() {
                _ if is_parted && !self.is_stated() => None,
                own if own == count => Some(Ok(cells)),
                own if own == height * width => self.of_rows(&Vec::from_iter(cells.chunks(width))),
                _ => self.of_grids(&cells),
            }
        };
        let cells = SPACINGS.into_iter().find_map(|spacing| {
            let rows = as_rows(spacing, ['/', ']']).or_else(|| as_rows(spacing, [' ', ',']));
            rows.or_else(|| in_turn(spacing))
        })?;
        self.entry(span_in(self.text, field), cells)
    }

    /// The board whose first row, or a rule above that, starts at byte `start`.
    pub fn in_lines(&self, start: usize) -> Option<(Span, Entry)> {
        let (text, [height, width]) = (self.text, self.shape.extent());
        let lines = lines_in(text, start..text.len()).take(MOST_LINES);
        let first = lines.clone().next()?;
        (!is_blank(first) && (self.is_stated() || !is_rule(first))).then_some(())?;
        let rows = self.rows_among(lines.clone());
        let until = |last: &str| {
            let below = lines_in(text, span_in(text, last).end..text.len()).nth(1);
            let below = below.filter(|line| is_rule(line) && !is_blank(line));
            start..span_in(text, below.unwrap_or(last)).end
        };
        let last = *rows.last()?;
        (rows.len() + MOST_AMISS >= height || self.is_stated()).then_some(())?;
        let spaced = SPACINGS.map(|own| Vec::from_iter(rows.iter().map(|row| own.cells(row))));
        if let Some(cells) = spaced.iter().find_map(|rows| self.of_rows(rows)) {
            return self.entry(until(last), cells);
        }
        let by_grid = |&spacing: &Spacing| self.grid_by_grid(lines.clone(), spacing);
        if let Some((last, cells)) = SPACINGS.iter().find_map(by_grid) {
            return self.entry(until(last), cells);
        }
        // A row may be missing or doubled, and then those below it are one out.
        let fits = |(index, cells): (usize, &Cells<'a>)| {
            (index.saturating_sub(1)..=index + 1).any(|row| self.of_row(row, cells).is_some())
        };
        let fitting = |rows: &&Vec<Cells<'a>>| count_if(rows.iter().enumerate(), fits);
        let best = spaced.iter().rev().max_by_key(fitting)?;
        let is_like = fitting(&best) + MOST_AMISS >= height && has_many_clues(&rows.concat());
        (is_like || self.is_stated() && rows.len() > 1).then_some(())?;
        let amiss = (0..rows.len()).find(|&row| self.of_row(row, &best[row]).is_none());
        let (cause, row) = match amiss.filter(|_| rows.len() == height) {
            Some(row) if best[row].len() == width => (Cause::ClueInGap, row),
            Some(row) => (Cause::Width(best[row].len(), self.columns(row).len()), row),
            None => (Cause::Rows(rows.len(), height), 0),
        };
        let fault = fault_at(cause, text, rows[row]);
        Some((until(last), Entry::new(start, Err(fault))))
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
            let may_be_caption = line.starts_with("# ") || line.len() < self.shape.side();
            let is_other = rows.len() >= height && may_be_caption || !self.has_only_cells(line);
            if is_blank(line) && !may_have_gap || is_row && is_other {
                break;
            }
            rows.extend(is_row.then_some(line));
            if rows.len() + MOST_AMISS == 2 * height {
                rows.truncate(height);
                break;
            }
        }
        // A spreadsheet writes a blank line as a row of empty fields.
        let mut filled = rows.clone();
        filled.retain(|row| row.contains(|c| !",;\t\" ".contains(c)));
        if filled.len() == height { filled } else { rows }
    }

    /// Whole grids, perhaps under titles, and the last of their lines. Once one is whole, the rest belong to the
    /// board even if they are damaged, or they would pass for puzzles of their own.
    fn grid_by_grid(
        &self,
        lines: impl Iterator<Item = &'a str>,
        spacing: Spacing,
    ) -> Option<(&'a str, Written<'a>)> {
        let (side, mut cells, mut last) = (self.shape.side(), Vec::new(), None);
        let (grid, all, mut fault) = (side * side, self.cells_grid_by_grid(), None);
        for line in lines.take_while(|line| self.is_stated() && !line.contains('@')) {
            if is_rule(line) || !self.has_only_cells(line) || comment(line).is_some() {
                continue;
            }
            let own = spacing.cells(line);
            let expected = if own.len() > 2 * side { grid } else { side };
            if own.len() != expected {
                last?;
                fault.get_or_insert(fault_at(Cause::Width(own.len(), expected), self.text, line));
            }
            cells.extend(own);
            last = (cells.len() >= grid).then_some(line);
            if cells.len() + side / 2 >= all {
                break;
            }
        }
        let miscounted = || fault_at(Cause::Cells(cells.len(), all), self.text, cells[0]);
        let reading = fault.map(Err).or_else(|| self.of_grids(&cells));
        Some((last?, reading.unwrap_or_else(|| Err(miscounted()))))
    }

    /// The columns in which a row has cells.
    fn columns(&self, row: usize) -> Vec<usize> {
        let has_cell = |column: &usize| self.shape.at(row + 1, column + 1).is_some();
        (0..self.shape.extent()[1]).filter(has_cell).collect()
    }

    /// A row's own cells. Its gaps are left out, or else filled with anything but a clue.
    fn of_row(&self, row: usize, written: &[&'a str]) -> Option<Cells<'a>> {
        let (columns, width) = (self.columns(row), self.shape.extent()[1]);
        let written = match written {
            [own @ .., ""] if own.len() == width => own,
            _ => written,
        };
        if written.len() == columns.len() {
            return Some(written.into());
        }
        let is_digit = |c: char| c.is_alphanumeric() && !"0xX".contains(c);
        let has_clue = |&at: &usize| written[at].contains(is_digit) && written[at] != "-1";
        let mut clues = (0..written.len()).filter(has_clue);
        let is_whole = [columns.last()? + 1, width].contains(&written.len());
        (is_whole && clues.all(|column| columns.contains(&column)))
            .then(|| columns.iter().map(|&column| written[column]).collect())
    }

    /// The board's cells, if these are all its rows.
    fn of_rows(&self, rows: &[impl AsRef<[&'a str]>]) -> Option<Written<'a>> {
        (rows.len() == self.shape.extent()[0]).then_some(())?;
        let rows = (0..rows.len()).map(|row| self.of_row(row, rows[row].as_ref()));
        Some(Ok(rows.collect::<Option<Vec<_>>>()?.concat()))
    }

    /// The board's cells, if these are those of each grid in turn.
    fn of_grids(&self, written: &[&'a str]) -> Option<Written<'a>> {
        let (grid, corners) = (self.shape.one_grid(), self.shape.grids());
        (self.is_stated() && written.len() == self.cells_grid_by_grid()).then_some(())?;
        let places = |&corner| grid.places().map(move |place| place.moved_by(corner));
        let mut cells = vec![None; self.shape.cells()];
        for (place, &cell) in corners.iter().flat_map(places).zip(written) {
            if *cells[self.shape.index(place)].get_or_insert(cell) != cell {
                return Some(Err(fault_at(Cause::Disagreement(place), self.text, cell)));
            }
        }
        Some(Ok(cells.into_iter().flatten().collect()))
    }

    fn entry(&self, span: Span, cells: Written) -> Option<(Span, Entry)> {
        let written = &self.text[span.clone()];
        let grid = cells.and_then(|cells| {
            let mut setting = Setting {
                terms: self.terms,
                is_due: true,
                is_packed: cells.iter().all(|cell| cell.len() == 1),
                ..Setting::default()
            };
            setting.terms.overlap = self.shape.overlap();
            let fault = |(cause, culprit)| fault_at(cause, self.text, culprit);
            read_words(&cells, setting).map_err(|rejection| fault(blame(rejection, &cells)))
        });
        let is_like = || match &grid {
            Ok(puzzle) if puzzle.clashes().len() > TELLING => false,
            Ok(puzzle) => puzzle.has_marks() || puzzle.clues().count() >= TELLING,
            Err(_) => has_many_clues(written),
        };
        (self.is_stated() || self.shows_gaps(written) || is_like())
            .then(|| (span.clone(), Entry::new(span.start, grid.map(Grid::from))))
    }

    /// Whether a text leaves out the gaps between the grids, or has a character just for them.
    fn shows_gaps(&self, written: &str) -> bool {
        let ([height, width], count) = (self.shape.extent(), self.shape.cells());
        let fills_gaps = |gap: char| written.matches(gap).count() == height * width - count;
        written.contains(['/', '\n', '\r']) && Spacing::Character.cells(written).len() == count
            || "-#*xX".chars().any(fills_gaps)
    }
}
