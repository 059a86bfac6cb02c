//! The ways in which a row sets out its cells.

use std::collections::HashSet;

use super::cells::Cells;
use super::lexer::{ACROSS, BAR, BRACKET, COMMA, HEAVY, ODD, TAB, Word, span_of};
use super::row::{Kind, Row, Rows};
use super::runs::length;
use super::space_blanks::Columns;
use crate::grid::Shape;
use crate::grid::board::Cell;

pub(super) enum Style {
    /// A character for each cell, in even groups.
    Packed,
    /// A word for each cell, or for its pencil marks.
    Words,
    /// Nine places for each cell.
    Sukaku,
    /// A field for each cell, which is empty for a blank. The first `margin` fields are a margin or a frame.
    Fields {
        delimiters: &'static [char],
        margin: usize,
        count: usize,
    },
    /// A column of the text for each cell, with a space for a blank.
    Spaces(Columns),
}

/// A style, and how many cells it finds in a row.
pub(super) struct Layout {
    pub style: Style,
    pub side: usize,
}

/// Each function gives the possible layouts in one style, judging by a sample row.
pub(super) const STYLES: [fn(&Rows, &Row) -> Vec<Layout>; 2] = [field_layouts, Columns::layouts];

/// The possible layouts, judging by the words of a sample row.
#[inline]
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
    let layouts = [
        has_packed.then_some(packed),
        has_words.then_some((Style::Words, groups)),
    ];
    layouts
        .into_iter()
        .flatten()
        .map(|(style, side)| Layout { style, side })
        .filter(|layout| Shape::SIDES.contains(&layout.side))
}

/// Groups words into cells. `/` joins a cell's marks if spaces separate the cells.
#[inline]
fn groups<'w>(text: &'w str, words: &'w [Word]) -> impl Iterator<Item = &'w [Word]> {
    let is_slash =
        move |a: &Word, b: &Word| b.start() == a.end() + 1 && text.as_bytes()[a.end()] == b'/';
    let joins = words.len() > 9 && !words.windows(2).all(|pair| is_slash(&pair[0], &pair[1]));
    words.chunk_by(move |a, b| joins && is_slash(a, b))
}

/// Whether the first or the last of some words stands outside the brackets of a list, as Prolog's full stop does.
fn has_outsider(text: &str, words: &[Word]) -> bool {
    let has = |a: &Word, b: &Word, brackets| text[a.end()..b.start()].contains(brackets);
    matches!(words, [a, b, c, ..] if !c.starts_list() && has(a, b, ['[', '(', '{']))
        || matches!(words, [.., a, b] if !a.starts_list() && has(a, b, [']', ')', '}']))
}

fn fields<'a>(
    line: &'a str,
    delimiters: &'static [char],
) -> impl DoubleEndedIterator<Item = &'a str> + Clone {
    line.split(delimiters)
        .map(|field| field.trim_matches(|c: char| c.is_whitespace() || matches!(c, '"' | '\'')))
}

fn field_layouts(rows: &Rows, sample: &Row) -> Vec<Layout> {
    const DELIMITERS: [&[char]; 4] = [&['\t'], &[';'], &[','], &['|', '│', '┃', '║', '!']];
    let line = rows.text_of(sample);
    let most = DELIMITERS
        .into_iter()
        .filter(|_| sample.class & (TAB | COMMA | BAR) != 0)
        .max_by_key(|own| line.matches(*own).count());
    let Some((delimiters, count)) = most
        .map(|own| (own, fields(line, own).count()))
        .filter(|&(_, count)| count >= 4)
    else {
        return Vec::new();
    };
    let alike = rows
        .with_symbols()
        .map(|row| fields(rows.text_of(row), delimiters))
        .filter(|own| own.clone().count() == count);
    let is_empty = |field: &&str| field.is_empty();
    let left = alike
        .clone()
        .map(|own| own.take_while(is_empty).count())
        .min()
        .unwrap_or(0);
    let right = alike
        .clone()
        .map(|own| own.rev().take_while(is_empty).count())
        .min()
        .unwrap_or(0);
    // What lies outside a frame, or between a label and its delimiter, is surely no cell.
    let is_framed = delimiters.len() > 1 && left > 0 && right > 0;
    let (outside, after) = (
        usize::from(left > 0 && (is_framed || sample.has_label)),
        usize::from(is_framed),
    );
    let (left, right, room) = (left - outside, right - after, count - outside - after);
    // A first column that counts the rows is their labels, if there is room for any.
    let firsts = alike.clone().filter_map(|mut own| own.next());
    let is_counted = firsts.take(4).eq(["1", "2", "3", "4"]);
    let layout = |side: usize| {
        let spare = room
            .checked_sub(side)
            .filter(|&spare| spare <= if is_counted { 0 } else { left + right })?;
        let mut margins =
            Vec::from_iter(outside + spare.saturating_sub(right)..=outside + spare.min(left));
        // With room on both sides, only the boxes can show which column is the first.
        if margins.len() > 1 {
            margins.retain(|&margin| fills_boxes(alike.clone().map(|own| own.skip(margin)), side));
        }
        let [margin] = margins[..] else { return None };
        Some(Layout {
            style: Style::Fields {
                delimiters,
                margin,
                count,
            },
            side,
        })
    };
    Shape::SIDES.rev().filter_map(layout).collect()
}

/// Whether no symbol is twice in a box, if these rows are a grid with this side.
fn fills_boxes<'a>(rows: impl Iterator<Item = impl Iterator<Item = &'a str>>, side: usize) -> bool {
    let (shape, mut seen) = (Shape::of_side(side), HashSet::new());
    let cells = rows.enumerate().flat_map(|(row, cells)| {
        cells
            .enumerate()
            .map(move |(column, cell)| (row, column, cell))
    });
    let mut clues = cells.filter(|(.., cell)| cell.contains(char::is_alphanumeric) && *cell != "0");
    shape.is_some_and(|shape| {
        clues.all(|(row, column, cell)| {
            seen.insert((row / shape.box_height(), column / shape.box_width(), cell))
        })
    })
}

impl Layout {
    /// The words of a row that has as many cells as it should. A word or two beyond a bracket are no part of it.
    #[inline]
    fn words<'r>(&self, rows: &Rows<'_, 'r>, row: &Row) -> Option<&'r [Word]> {
        let fits = |words: &&[Word]| match self.style {
            Style::Words => groups(rows.text, words).count() == self.side,
            Style::Sukaku => length(rows.text, words) == Cell::COUNT,
            _ if row.class & ODD != 0 => length(rows.text, words) == self.side,
            _ => {
                words.first().is_some_and(|first| {
                    words.len() * first.len() == self.side
                        && words.iter().all(|word| word.len() == first.len())
                }) || row.class & BAR != 0 && length(rows.text, words) == self.side
            }
        };
        let words = rows.words_of(row);
        if fits(&words) && (row.class & BRACKET == 0 || !has_outsider(rows.text, words)) {
            return Some(words);
        }
        let is_cut = |&at: &usize| {
            words.get(at).is_some_and(|word| {
                word.gap & BRACKET != 0
                    && (word.starts_list() || word.start() > words[at - 1].end() + 1)
            })
        };
        let tails = (1..=2).filter(is_cut).map(|at| &words[at..]);
        let heads = (1..=2)
            .filter_map(|count| words.len().checked_sub(count).filter(|&at| at > 0))
            .filter(is_cut)
            .map(|at| &words[..at]);
        tails.chain(heads).find(fits)
    }

    /// The words of a row that is known to fit.
    #[inline]
    pub fn words_of_fitting<'r>(&self, rows: &Rows<'_, 'r>, row: &Row) -> &'r [Word] {
        match row.class & BRACKET {
            0 => rows.words_of(row),
            _ => self.words(rows, row).unwrap_or_default(),
        }
    }

    #[inline]
    pub fn fits(&self, rows: &Rows, row: &Row) -> bool {
        match &self.style {
            Style::Fields {
                delimiters, count, ..
            } => {
                let mut own = fields(rows.text_of(row), delimiters);
                !row.has_prose
                    && own.clone().count() == *count
                    && own.all(|field| !field.contains(' '))
            }
            Style::Spaces(columns) => columns.fit(rows.text_of(row)),
            _ => self.words(rows, row).is_some(),
        }
    }

    /// Whether a row that does not fit has a field too few or too many, and so is no title.
    pub fn nearly_fits(&self, rows: &Rows, row: &Row) -> bool {
        matches!(self.style, Style::Fields { delimiters, count, .. } if fields(rows.text_of(row), delimiters).count().abs_diff(count) == 1)
    }

    /// Adds the cells of a row that fits.
    pub fn add_cells<'a>(&self, rows: &Rows<'a, '_>, row: &Row, cells: &mut Cells<'a>) {
        let (text, words) = (rows.text, self.words_of_fitting(rows, row));
        match &self.style {
            Style::Fields {
                delimiters, margin, ..
            } => cells.extend(
                fields(rows.text_of(row), delimiters)
                    .skip(*margin)
                    .take(self.side),
            ),
            Style::Spaces(columns) => cells.extend(columns.cells(rows.text_of(row))),
            Style::Words => cells.extend(groups(text, words).map(|group| &text[span_of(group)])),
            Style::Packed | Style::Sukaku => cells.extend(
                words
                    .iter()
                    .flat_map(|word| word.text(text).split_inclusive(|_| true)),
            ),
        }
    }

    /// Whether a line with no symbol has the shape of the rows, and nothing but their blank.
    #[inline]
    pub fn is_empty_row(&self, rows: &Rows, row: &Row) -> bool {
        if row.class & (ACROSS | ODD) != 0
            || row.span.is_empty()
            || row.kind == Kind::Gap && !matches!(self.style, Style::Spaces(_))
            || !self.fits(rows, row)
        {
            return false;
        }
        let (mut own, mut others) = (Vec::new(), Vec::new());
        self.add_cells(rows, row, &mut own);
        let is_used = |other: &Row| {
            others.clear();
            self.add_cells(rows, other, &mut others);
            others.contains(&own[0])
        };
        let mut fitting = rows
            .with_symbols()
            .take(2 * self.side)
            .filter(|other| self.fits(rows, other))
            .peekable();
        let has_same_bars = fitting
            .peek()
            .is_none_or(|other| (other.class ^ row.class) & BAR == 0);
        has_same_bars
            && own.iter().all(|cell| *cell == own[0])
            && (fitting.peek().is_none()
                || own[0] == "."
                    && !rows
                        .with_symbols()
                        .take(self.side)
                        .any(|other| rows.text_of(other).contains('0'))
                || fitting.any(is_used))
    }

    /// For a row that fits, a bit for each cell that has a bar before it. Where some are heavy, only those count.
    #[inline]
    pub fn bars(&self, rows: &Rows, row: &Row) -> u32 {
        let bar = if row.class & HEAVY != 0 { HEAVY } else { BAR };
        let words = || self.words_of_fitting(rows, row);
        let each = |(bars, index): (u32, usize), (word, cells): (&Word, usize)| {
            (
                bars | u32::from(word.gap & bar != 0) << index,
                index + cells,
            )
        };
        !1 & match &self.style {
            _ if row.class & BAR == 0 => 0,
            Style::Packed => {
                words()
                    .iter()
                    .map(|word| (word, length(rows.text, std::slice::from_ref(word))))
                    .fold((0, 0), each)
                    .0
            }
            Style::Words => {
                groups(rows.text, words())
                    .map(|group| (&group[0], 1))
                    .fold((0, 0), each)
                    .0
            }
            Style::Spaces(columns) => columns.bars(),
            Style::Sukaku | Style::Fields { .. } => 0,
        }
    }
}
