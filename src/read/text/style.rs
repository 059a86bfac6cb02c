//! The ways in which a row sets out its cells.

use std::collections::HashSet;

use super::lexer::{ACROSS, BAR, BARS, BRACKET, COMMA, HEAVY, ODD, OPENERS, TAB};
use super::lexer::{are_even, characters, length, span_of, texts};
use super::space_blanks::Columns;
use super::{Cells, Row, Rows, Word};
use crate::grid::Shape;
use crate::grid::board::Cell;

pub(super) enum Style {
    /// A character for each cell, in even groups.
    Packed,
    /// A word for each cell, or for its pencil marks.
    Words,
    /// Nine places for each cell.
    Sukaku,
    /// A field for each cell, which is empty for a blank; and how many fields of margin or frame come first.
    Fields(Fields, usize),
    /// A column of the text for each cell, with a space for a blank.
    Spaces(Columns),
}

/// What parts the fields of a row, and how many it has.
#[derive(Clone, Copy)]
pub(super) struct Fields {
    delimiters: &'static [char],
    count: usize,
}

impl Fields {
    fn of(self, line: &str) -> impl DoubleEndedIterator<Item = &str> + Clone {
        let is_padding = |c: char| c.is_whitespace() || matches!(c, '"' | '\'');
        let fields = line.split(self.delimiters);
        fields.map(move |field| field.trim_matches(is_padding))
    }

    /// How many fields a line has too few or too many.
    fn misfit(self, line: &str) -> usize {
        line.split(self.delimiters).count().abs_diff(self.count)
    }
}

/// A style, and how many cells it finds in a row.
pub(super) struct Layout {
    pub style: Style,
    pub side: usize,
}

/// Each function gives the possible layouts in one style, judging by a sample row.
pub(super) const STYLES: [fn(&Rows, &Row) -> Vec<Layout>; 2] = [field_layouts, Columns::layouts];

/// The possible layouts, judging by the words of a sample row.
pub(super) fn word_layouts(rows: &Rows, sample: &Row) -> impl Iterator<Item = Layout> + use<> {
    let words = rows.words_of(sample);
    let (characters, groups) = (length(rows.text, words), groups(rows.text, words).count());
    let packed = match characters {
        Cell::COUNT => (Style::Sukaku, 9),
        side => (Style::Packed, side),
    };
    // Cells that stand apart may be numbers, and are written back as such.
    let has_packed = characters > words.len() || characters == 9;
    let has_words = characters > words.len() || characters != 9;
    let spaced = has_words.then_some((Style::Words, groups));
    (has_packed.then_some(packed).into_iter().chain(spaced))
        .map(|(style, side)| Layout { style, side })
        .filter(|layout| Shape::SIDES.contains(&layout.side))
}

/// Groups words into cells. `/` joins a cell's marks if spaces separate the cells.
fn groups<'w>(text: &'w str, words: &'w [Word]) -> impl Iterator<Item = &'w [Word]> {
    let is_slash = move |a: &Word, b: &Word| &text.as_bytes()[a.end()..b.start()] == b"/";
    let joins = words.len() > 9 && !words.windows(2).all(|pair| is_slash(&pair[0], &pair[1]));
    words.chunk_by(move |a, b| joins && is_slash(a, b))
}

/// Whether the first or the last of some words stands outside the brackets of a list, as Prolog's full stop does.
fn has_outsider(text: &str, words: &[Word]) -> bool {
    let has = |a: &Word, b: &Word, brackets| text[a.end()..b.start()].contains(brackets);
    matches!(words, [a, b, c, ..] if !c.starts_list() && has(a, b, OPENERS))
        || matches!(words, [.., a, b] if !a.starts_list() && has(a, b, [']', ')', '}']))
}

fn field_layouts(rows: &Rows, sample: &Row) -> Vec<Layout> {
    const DELIMITERS: [&[char]; 4] = [&['\t'], &[';'], &[','], &BARS];
    let all = DELIMITERS.into_iter().map(|delimiters| {
        let count = rows.text_of(sample).split(delimiters).count();
        Fields { delimiters, count }
    });
    let most = (sample.class & (TAB | COMMA | BAR) != 0).then(|| all.max_by_key(|own| own.count));
    let Some(fields) = most.flatten().filter(|own| own.count >= 4) else {
        return Vec::new();
    };
    let lines = rows.with_symbols().map(|row| rows.text_of(row));
    let alike = lines.filter(|line| fields.misfit(line) == 0);
    let alike = || alike.clone().map(|line| fields.of(line));
    let is_empty = |field: &&str| field.is_empty();
    let left = alike().map(|own| own.take_while(is_empty).count());
    let right = alike().map(|own| own.rev().take_while(is_empty).count());
    let (left, right) = (left.min().unwrap_or(0), right.min().unwrap_or(0));
    // What lies outside a frame, or between a label and its delimiter, is surely no cell.
    let is_framed = fields.delimiters == BARS && left > 0 && right > 0;
    let before = usize::from(left > 0 && (is_framed || sample.has_label));
    let after = usize::from(is_framed);
    let (left, right, room) = (left - before, right - after, fields.count - before - after);
    // A first column that counts the rows is their labels, if there is room for any.
    let firsts = alike().filter_map(|mut own| own.next());
    let is_counted = firsts.take(4).eq(["1", "2", "3", "4"]);
    let most_spare = if is_counted { 0 } else { left + right };
    let layout = |side: usize| {
        let spare = Some(room.checked_sub(side)?).filter(|&spare| spare <= most_spare)?;
        let mut margins =
            Vec::from_iter(before + spare.saturating_sub(right)..=before + spare.min(left));
        // With room on both sides, only the boxes can show which column is the first.
        if margins.len() > 1 {
            margins.retain(|&margin| fills_boxes(alike().map(|own| own.skip(margin)), side));
        }
        let [margin] = margins[..] else { return None };
        let style = Style::Fields(fields, margin);
        Some(Layout { style, side })
    };
    Shape::SIDES.rev().filter_map(layout).collect()
}

/// Whether no symbol is twice in a box, if these rows are a grid with this side.
fn fills_boxes<'a>(rows: impl Iterator<Item = impl Iterator<Item = &'a str>>, side: usize) -> bool {
    let Some(shape) = Shape::of_side(side) else {
        return false;
    };
    let (height, width, mut seen) = (shape.box_height(), shape.box_width(), HashSet::new());
    let is_clue = |(_, cell): &(usize, &str)| cell.contains(char::is_alphanumeric) && *cell != "0";
    rows.enumerate().all(|(row, cells)| {
        let mut clues = cells.enumerate().filter(is_clue);
        clues.all(|(column, cell)| seen.insert((row / height, column / width, cell)))
    })
}

impl Layout {
    /// The words of a row that has as many cells as it should. A word or two beyond a bracket are no part of it.
    fn words<'r>(&self, rows: &Rows<'_, 'r>, row: &Row) -> Option<&'r [Word]> {
        let fits = |words: &&[Word]| match self.style {
            Style::Words => groups(rows.text, words).count() == self.side,
            Style::Sukaku => length(rows.text, words) == Cell::COUNT,
            _ => {
                length(rows.text, words) == self.side
                    && (row.class & (ODD | BAR) != 0 || are_even(words))
            }
        };
        let words = rows.words_of(row);
        if fits(&words) && (row.class & BRACKET == 0 || !has_outsider(rows.text, words)) {
            return Some(words);
        }
        let is_cut = |&at: &usize| {
            (1..words.len()).contains(&at)
                && words[at].gap & BRACKET != 0
                && (words[at].starts_list() || words[at].start() > words[at - 1].end() + 1)
        };
        let tails = (1..=2).filter(is_cut).map(|at| &words[at..]);
        let ends = (1..=2).map(|count| words.len().saturating_sub(count));
        let heads = ends.filter(is_cut).map(|at| &words[..at]);
        tails.chain(heads).find(fits)
    }

    /// The words of a row that is known to fit.
    pub fn words_of_fitting<'r>(&self, rows: &Rows<'_, 'r>, row: &Row) -> &'r [Word] {
        match row.class & BRACKET {
            0 => rows.words_of(row),
            _ => self.words(rows, row).unwrap_or_default(),
        }
    }

    pub fn fits(&self, rows: &Rows, row: &Row) -> bool {
        match &self.style {
            Style::Fields(fields, _) => {
                let line = rows.text_of(row);
                let has_spaces = || fields.of(line).any(|field| field.contains(' '));
                !row.has_prose && fields.misfit(line) == 0 && !has_spaces()
            }
            Style::Spaces(columns) => columns.fit(rows.text_of(row)),
            _ => self.words(rows, row).is_some(),
        }
    }

    /// Whether a row that does not fit has a field too few or too many, and so is no title.
    pub fn nearly_fits(&self, rows: &Rows, row: &Row) -> bool {
        matches!(self.style, Style::Fields(fields, _) if fields.misfit(rows.text_of(row)) == 1)
    }

    /// Adds the cells of a row that fits.
    pub fn add_cells<'a>(&self, rows: &Rows<'a, '_>, row: &Row, cells: &mut Cells<'a>) {
        let (text, line) = (rows.text, rows.text_of(row));
        let words = self.words_of_fitting(rows, row);
        match &self.style {
            Style::Fields(own, margin) => cells.extend(own.of(line).skip(*margin).take(self.side)),
            Style::Spaces(columns) => cells.extend(columns.cells(line)),
            Style::Words => cells.extend(groups(text, words).map(|group| &text[span_of(group)])),
            Style::Packed | Style::Sukaku => cells.extend(texts(text, words).flat_map(characters)),
        }
    }

    /// Whether a line with no symbol has the shape of the rows, and nothing but their blank.
    pub fn is_empty_row(&self, rows: &Rows, row: &Row) -> bool {
        if row.class & (ACROSS | ODD) != 0
            || row.span.is_empty()
            || row.is_gap() && !matches!(self.style, Style::Spaces(_))
            || !self.fits(rows, row)
        {
            return false;
        }
        let cells = |row: &Row| {
            let mut cells = Vec::new();
            self.add_cells(rows, row, &mut cells);
            cells
        };
        let (own, near) = (cells(row), rows.with_symbols().take(2 * self.side));
        let has_zero = |other: &Row| rows.text_of(other).contains('0');
        let fitting = near.clone().filter(|other| self.fits(rows, other));
        let is_like = |first: &Row| {
            (first.class ^ row.class) & BAR == 0
                && (own[0] == "." && !near.clone().take(self.side).any(has_zero)
                    || fitting.clone().any(|other| cells(other).contains(&own[0])))
        };
        own.iter().all(|cell| *cell == own[0]) && fitting.clone().next().is_none_or(is_like)
    }

    /// For a row that fits, a bit for each cell that has a bar before it. Where some are heavy, only those count.
    pub fn bars(&self, rows: &Rows, row: &Row) -> u32 {
        let bar = if row.class & HEAVY != 0 { HEAVY } else { BAR };
        let (text, mut bars, mut index) = (rows.text, 0, 0);
        let words = || self.words_of_fitting(rows, row);
        let mut add = |word: &Word, cells: usize| {
            bars |= u32::from(word.gap & bar != 0) << index;
            index += cells;
        };
        match &self.style {
            _ if row.class & BAR == 0 => {}
            Style::Packed => words().iter().for_each(|word| add(word, word.width(text))),
            Style::Words => groups(text, words()).for_each(|group| add(&group[0], 1)),
            Style::Spaces(columns) => bars = columns.bars(),
            Style::Sukaku | Style::Fields(..) => {}
        }
        bars & !1
    }
}
