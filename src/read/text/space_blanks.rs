//! Rows in which a blank is only a space, so that a cell is known by its column in the text.

use super::lexer::{BARS, BLANK, BRACKET, BREAK, COMMA, TAB};
use super::style::{Layout, Style};
use super::{Kind, Row, Rows, count_if};
use crate::grid::Shape;

/// A bit for each column of the text.
type Mask = u128;

pub(super) struct Columns {
    /// Where each cell ends.
    cells: Mask,
    /// How many columns a cell may take.
    width: usize,
    pub bars: Mask,
}

/// Where a line has bars, and where it has anything else.
fn masks(line: &str) -> Option<(Mask, Mask)> {
    let (mut bars, mut filled) = (0, 0);
    for (column, c) in line.trim_end().chars().enumerate() {
        let bit = (1 as Mask).checked_shl(column as u32)?;
        if BARS.contains(&c) {
            bars |= bit;
        } else if !c.is_whitespace() {
            filled |= bit;
        }
    }
    Some((bars, filled))
}

fn ones(mask: Mask) -> impl Iterator<Item = usize> {
    crate::grid::board::ones([mask as u64, (mask >> 64) as u64])
}

/// The last column of each stretch.
fn ends(mask: Mask) -> Mask {
    mask & !(mask >> 1)
}

impl Columns {
    /// The layouts that leave no doubt of any cell's column.
    pub fn layouts(rows: &Rows, sample: &Row) -> Vec<Layout> {
        let (mut filled, mut always, mut last, mut count) = (0, Mask::MAX, 0, 0);
        let (bars, _) = masks(rows.text_of(sample)).unwrap_or_default();
        for row in rows.with_symbols() {
            let is_bare =
                row.class & (BLANK | COMMA | TAB | BRACKET | BREAK) == 0 && !row.has_prose;
            match masks(rows.text_of(row)) {
                Some((own, _)) if own != bars => {}
                Some((_, own)) if is_bare => {
                    (filled, always) = (filled | own, always & own);
                    (last, count) = (last | ends(own), count + 1);
                }
                _ => return Vec::new(),
            }
        }
        if filled == always && bars == 0 {
            return Vec::new();
        }
        let is_empty =
            |row: &Row| matches!(row.kind, Kind::Border | Kind::Gap) && row.words.is_empty();
        let most = count + count_if(rows.iter(), is_empty);
        let layout = |side: usize| {
            // With no bars to go by, the clues must show nearly every column.
            let unseen = if bars == 0 { 1 } else { side / 3 };
            let is_shown = filled.count_ones() as usize + unseen >= side;
            (is_shown && most / side * side >= count).then_some(())?;
            let style = Style::Spaces(Self::only(side, bars, filled, last)?);
            Some(Layout { style, side })
        };
        Shape::SIDES.rev().filter_map(layout).collect()
    }

    /// The evenly spaced columns, with extra room between boxes, that hold all the clues. `None` if ambiguous.
    fn only(side: usize, bars: Mask, filled: Mask, ends: Mask) -> Option<Self> {
        let mut found: Option<(Self, Vec<usize>)> = None;
        let first = filled.trailing_zeros() as usize;
        let spacings = (1..=4).flat_map(|pitch| (0..=4).map(move |extra| (pitch, extra)));
        for stack in (1..=side).filter(|&stack| side.is_multiple_of(stack)) {
            for (pitch, extra) in spacings.clone() {
                let used = if pitch == 1 { filled } else { ends };
                let width = usize::clamp(pitch - 1, 1, 2);
                for origin in first.saturating_sub(2 * pitch)..=first + 1 {
                    let column = |index: usize| origin + pitch * index + extra * (index / stack);
                    let bit = |index| (1 as Mask).checked_shl(column(index) as u32);
                    let cells = (0..side).map(bit).sum::<Option<Mask>>().unwrap_or(0);
                    let own = Self { cells, width, bars };
                    let holds_all = used & !cells == 0 && filled & !own.room() == 0;
                    if !holds_all || !own.has_boxes(stack, side) {
                        continue;
                    }
                    let reading = Vec::from_iter(ones(used).map(|column| own.index_of(column)));
                    if found.get_or_insert((own, reading.clone())).1 != reading {
                        return None;
                    }
                }
            }
        }
        found.map(|(columns, _)| columns)
    }

    /// Whether any bars stand just between stacks of this width, and around them.
    fn has_boxes(&self, stack: usize, side: usize) -> bool {
        let mut between = Vec::from_iter(ones(self.bars).map(|column| self.index_of(column)));
        between.retain(|index| (1..side).contains(index));
        between.dedup();
        // Two bars beyond the last cell would enclose one more cell.
        let beyond = ends(self.bars >> self.cells.checked_ilog2().unwrap_or(0));
        let are_even = between.into_iter().eq((stack..side).step_by(stack));
        self.bars == 0 || self.bars & self.cells == 0 && are_even && beyond.count_ones() < 2
    }

    /// How many cells end before a column.
    fn index_of(&self, column: usize) -> usize {
        (self.cells & ((1 << column) - 1)).count_ones() as usize
    }

    /// The columns that cells may take.
    fn room(&self) -> Mask {
        self.cells | self.cells >> (self.width - 1)
    }

    pub fn fit(&self, line: &str) -> bool {
        let is_short = line.trim().is_empty() && line.len() < self.cells.count_ones() as usize;
        let fits = |(bars, filled): (Mask, Mask)| bars == self.bars && filled & !self.room() == 0;
        !is_short && masks(line).is_some_and(fits)
    }

    pub fn cells<'a>(&self, line: &'a str) -> impl Iterator<Item = &'a str> {
        let start = |column: usize| line.char_indices().nth(column).map_or(line.len(), |c| c.0);
        let cell = move |end: usize| line[start(end.saturating_sub(self.width))..start(end)].trim();
        ones(self.cells).map(move |last| cell(last + 1))
    }

    /// A bit for each cell that has a bar before it.
    pub fn bars(&self) -> u32 {
        let all = ones(self.bars).fold(0, |bars, column| bars | 1 << self.index_of(column));
        all & !(1 << self.cells.count_ones())
    }
}
