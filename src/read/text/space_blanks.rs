//! Rows in which a blank is only a space, so that a cell is known by its column in the text.

use super::lexer::{BLANK, BRACKET, BREAK, COMMA, TAB};
use super::row::{Kind, Row, Rows};
use super::style::{Layout, Style};
use crate::grid::Shape;

/// A bit for each column of the text.
type Mask = u128;

#[derive(Clone, PartialEq)]
pub(super) struct Columns {
    /// Where each cell ends.
    cells: Mask,
    /// How many columns a cell may take.
    width: usize,
    bars: Mask,
}

/// Where a line has bars, where it has anything else, and where that ends.
fn masks(line: &str) -> Option<[Mask; 3]> {
    let (mut bars, mut filled) = (0, 0);
    for (column, c) in line.trim_end().chars().enumerate() {
        let bit = (1 as Mask).checked_shl(column as u32)?;
        match c {
            '|' | '│' | '┃' | '║' | '!' => bars |= bit,
            _ if c.is_whitespace() => {}
            _ => filled |= bit,
        }
    }
    Some([bars, filled, filled & !(filled >> 1)])
}

fn ones(mut mask: Mask) -> impl Iterator<Item = usize> {
    std::iter::from_fn(move || {
        let lowest = (mask != 0).then(|| mask.trailing_zeros() as usize);
        mask &= mask.wrapping_sub(1);
        lowest
    })
}

impl Columns {
    /// The layouts that leave no doubt of any cell's column.
    pub fn layouts(rows: &Rows, sample: &Row) -> Vec<Layout> {
        let (mut filled, mut always, mut ends, mut count) = (0, Mask::MAX, 0, 0);
        let bars = masks(rows.text_of(sample)).map_or(0, |[bars, ..]| bars);
        for row in rows.with_symbols() {
            match masks(rows.text_of(row)) {
                Some([own, ..]) if own != bars => {}
                Some([_, own, own_ends])
                    if row.class & (BLANK | COMMA | TAB | BRACKET | BREAK) == 0
                        && !row.has_prose =>
                {
                    (filled, always) = (filled | own, always & own);
                    (ends, count) = (ends | own_ends, count + 1);
                }
                _ => return Vec::new(),
            }
        }
        if filled == always && bars == 0 {
            return Vec::new();
        }
        let is_empty =
            |row: &&Row| !row.has_symbols() && row.words.is_empty() && row.kind != Kind::Numbers;
        let most = count + rows.rows.iter().filter(is_empty).count();
        let layout = |side: usize| {
            // With no bars to go by, the clues must show nearly every column.
            let is_shown =
                filled.count_ones() as usize + if bars == 0 { 1 } else { side / 3 } >= side;
            let columns = (is_shown && most / side * side >= count)
                .then(|| Self::only(side, bars, filled, ends))??;
            Some(Layout {
                style: Style::Spaces(columns),
                side,
            })
        };
        Shape::SIDES.rev().filter_map(layout).collect()
    }

    /// The evenly spaced columns, with extra room between boxes, that hold all the clues. `None` if ambiguous.
    fn only(side: usize, bars: Mask, filled: Mask, ends: Mask) -> Option<Self> {
        let mut found: Option<(Self, Vec<u32>)> = None;
        let first = filled.trailing_zeros() as usize;
        for (stack, pitch, extra) in (1..=side)
            .filter(|&stack| side.is_multiple_of(stack))
            .flat_map(|stack| {
                (1..=4).flat_map(move |pitch| (0..=4).map(move |extra| (stack, pitch, extra)))
            })
        {
            let used = if pitch == 1 { filled } else { ends };
            for origin in first.saturating_sub(2 * pitch)..=first + 1 {
                let mut columns =
                    (0..side).map(|index| origin + pitch * index + extra * (index / stack));
                let cells = columns
                    .try_fold(0, |cells: Mask, column| {
                        Some(cells | (1 as Mask).checked_shl(column as u32)?)
                    })
                    .unwrap_or(0);
                let width = pitch.saturating_sub(1).clamp(1, 2);
                let index_of = |column: usize| (cells & ((1 << column) - 1)).count_ones();
                let inner = ones(bars)
                    .map(index_of)
                    .filter(|&index| index > 0 && (index as usize) < side);
                let mut between = Vec::from_iter(inner.filter(|_| used & !cells == 0));
                between.dedup();
                // Two bars beyond the last cell would enclose one more cell.
                let beyond = bars >> cells.checked_ilog2().unwrap_or(0);
                let are_boxes = bars == 0
                    || between
                        .iter()
                        .map(|&index| index as usize)
                        .eq((stack..side).step_by(stack))
                        && (beyond & !(beyond >> 1)).count_ones() < 2;
                if used & !cells != 0
                    || bars & cells != 0
                    || filled & !(cells | cells >> (width - 1)) != 0
                    || !are_boxes
                {
                    continue;
                }
                let reading = Vec::from_iter(ones(used).map(index_of));
                match &found {
                    Some((_, other)) if *other != reading => return None,
                    Some(_) => {}
                    None => found = Some((Self { cells, width, bars }, reading)),
                }
            }
        }
        found.map(|(columns, _)| columns)
    }

    pub fn are_framed(&self) -> bool {
        self.bars != 0
    }

    pub fn fit(&self, line: &str) -> bool {
        let room = self.cells | self.cells >> (self.width - 1);
        let is_long_enough = self.are_framed()
            || !line.trim().is_empty()
            || line.len() >= self.cells.count_ones() as usize;
        is_long_enough
            && masks(line).is_some_and(|[bars, filled, _]| bars == self.bars && filled & !room == 0)
    }

    pub fn cells<'a>(&self, line: &'a str) -> impl Iterator<Item = &'a str> {
        let byte_of = |column: usize| {
            line.char_indices()
                .nth(column)
                .map_or(line.len(), |(at, _)| at)
        };
        ones(self.cells).map(move |end| {
            line[byte_of((end + 1).saturating_sub(self.width))..byte_of(end + 1)].trim()
        })
    }

    /// A bit for each cell that has a bar before it.
    pub fn bars(&self) -> u32 {
        let index_of = |column: usize| (self.cells & ((1 << column) - 1)).count_ones();
        let all = ones(self.bars).fold(0, |bars, column| bars | 1 << index_of(column));
        all & !(1 << self.cells.count_ones())
    }
}
