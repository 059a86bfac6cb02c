//! Grids that take a line for each row, at any size.

use std::ops::Range;

use super::cells::{self, Doubtful, Square};
use super::labels;
use super::lexer::{BAR, BRACKET};
use super::row::{Kind, Row, Rows};
use super::runs::reject_clashing_triples;
use super::style::{Layout, STYLES, Style, word_layouts};
use crate::grid::Shape;
use crate::grid::board::Board;
use crate::read::fault::Cause;
use crate::read::notation::{self, Setting, Symbol};

/// A square of cells among some rows.
pub(super) struct Block<'a> {
    /// From its first row to its last.
    pub rows: Range<usize>,
    pub square: Square<'a>,
    /// Whether its bars are too uneven for boxes.
    pub has_walls: bool,
}

/// What becomes of lines that may be empty rows or borders.
#[derive(Clone, Copy, PartialEq)]
enum Empties {
    Rows,
    /// Such lines are rows inside a grid, and spacers between grids.
    Inside,
    Borders,
}

pub(super) struct Search<'s> {
    /// The setting of cells that start at a byte.
    pub setting: &'s mut dyn FnMut(usize) -> Setting,
    /// Whether squares that are no puzzles are wanted too.
    pub takes_doubtful: bool,
    /// A reused buffer for the indices of the rows being tried.
    pub picked: &'s mut Vec<usize>,
}

impl Search<'_> {
    /// Adds the grids that end with the last of the rows. They start after a gap or a title, as late as they can.
    #[inline]
    pub fn ending<'a>(&mut self, rows: Rows<'a, '_>, blocks: &mut Vec<Block<'a>>) {
        let (mut symbols, mut widest, mut is_first_try) = (0, 0, true);
        for (start, row) in rows.rows.iter().enumerate().rev() {
            symbols += usize::from(row.has_symbols());
            widest = row.span.len().clamp(widest, *Shape::SIDES.end());
            if row.kind == Kind::Numbers
                || !is_first_try && (symbols > widest + 2 || rows.rows.len() - start > 100)
            {
                return;
            }
            let follows_cells =
                start > 0 && matches!(rows.rows[start - 1].kind, Kind::Cells | Kind::Border);
            if row.kind == Kind::Gap || follows_cells && row.kind != Kind::Wordy {
                continue;
            }
            self.all(rows.part(start..rows.rows.len()), blocks);
            // Bands with gaps between them may belong to a damaged grid before them.
            let is_in_doubt =
                |block: &Block| matches!(&block.square, Square::Grid(grid) if !grid.is_lawful());
            if !is_first_try
                && rows.part(0..start).with_symbols().nth(1).is_some()
                && blocks.iter().any(is_in_doubt)
            {
                blocks.clear();
            }
            for block in blocks.iter_mut() {
                block.rows = start + block.rows.start..start + block.rows.end;
            }
            if blocks
                .first()
                .is_some_and(|block| !is_astride(&rows, block.rows.clone()))
            {
                return;
            }
            blocks.clear();
            is_first_try = false;
        }
    }

    /// Adds the grids that the rows divide into, less any titles between them; or none.
    pub fn all<'a>(&mut self, rows: Rows<'a, '_>, blocks: &mut Vec<Block<'a>>) {
        if rows.rows.len() < *Shape::SIDES.start() || self.in_any_style(rows, blocks) {
            return;
        }
        let is_found = [false, true].into_iter().any(|repeats| {
            let unruled = labels::without_rulers(&rows, repeats);
            let rows = Rows {
                rows: unruled.as_deref().unwrap_or(rows.rows),
                ..rows
            };
            unruled.is_some() && self.in_any_style(rows, blocks)
                || (unruled.is_some() || !repeats)
                    && labels::without_labels(&rows)
                        .is_some_and(|own| self.in_any_style(Rows { rows: &own, ..rows }, blocks))
        });
        // Keep a grid with a stray character, or its bands could be joined to those of the next grid.
        let has_slip = |block: &Block| matches!(&block.square, Square::Doubtful(own) if matches!(own.cause, Cause::Stray(_)) && own.are_damaged());
        if !is_found && !self.takes_doubtful && !blocks.iter().all(has_slip) {
            blocks.clear();
        }
    }

    /// Tries each style, and returns true if it finds puzzles or maps. If not, it leaves the likeliest
    /// squares in `blocks`.
    #[inline]
    fn in_any_style<'a>(&mut self, rows: Rows<'a, '_>, blocks: &mut Vec<Block<'a>>) -> bool {
        let count = rows.with_symbols().count();
        // Sample two rows, since one may be damaged or a title.
        let samples = [count / 2, (count / 2 + 1) % count.max(1)]
            .into_iter()
            .filter_map(|index| rows.with_symbols().nth(index));
        let dotted = rows.rows.iter().filter(|row| {
            count < 3 && row.kind == Kind::Border && !rows.text_of(row).contains(['-', '+'])
        });
        let mut samples = samples.chain(dotted.take(2));
        let mut fits = |layout: Layout| {
            layout.side <= rows.rows.len() && self.in_layout(rows, &layout, blocks)
        };
        samples
            .clone()
            .any(|sample| word_layouts(&rows, sample).any(&mut fits))
            || samples.next().is_some_and(|sample| {
                STYLES
                    .iter()
                    .any(|style| style(&rows, sample).into_iter().any(&mut fits))
            })
    }

    #[inline]
    fn in_layout<'a>(
        &mut self,
        rows: Rows<'a, '_>,
        layout: &Layout,
        blocks: &mut Vec<Block<'a>>,
    ) -> bool {
        let mut picked = std::mem::take(self.picked);
        let mut ways = [Empties::Rows, Empties::Inside, Empties::Borders].into_iter();
        let before = blocks.len();
        if ways.any(|empties| pick(&rows, layout, empties, &mut picked).is_some()) {
            let found = picked
                .chunks(layout.side)
                .map(|grid| self.block(&rows, layout, grid));
            blocks.extend(found.map_while(|block| block));
        }
        let is_whole =
            blocks.len() > before && (blocks.len() - before) * layout.side == picked.len();
        *self.picked = picked;
        let is_sound = |block: &Block| !matches!(block.square, Square::Doubtful(_));
        let is_damaged =
            |block: &Block| matches!(&block.square, Square::Doubtful(cells) if cells.are_damaged());
        let is_found = is_whole && blocks[before..].iter().any(is_sound);
        if is_found || is_whole && !blocks[..before].iter().any(is_damaged) {
            blocks.drain(..before);
        } else {
            blocks.truncate(before);
        }
        is_found
    }

    /// The block that the rows with these indices make, unless they have a gap out of place.
    #[inline]
    fn block<'a>(
        &mut self,
        rows: &Rows<'a, '_>,
        layout: &Layout,
        grid: &[usize],
    ) -> Option<Block<'a>> {
        let (side, text) = (layout.side, rows.text);
        let own = grid.iter().map(|&index| &rows.rows[index]);
        let (first, span) = (&rows.rows[grid[0]], grid[0]..grid[side - 1] + 1);
        let band = band_height(rows, grid)?;
        let bars = layout.bars(rows, first);
        let has_walls =
            first.class & BAR != 0 && own.clone().any(|row| layout.bars(rows, row) != bars);
        let mut setting = (self.setting)(first.span.start);
        let is_unframed = matches!(&layout.style, Style::Spaces(columns) if !columns.are_framed());
        let is_wrapped = own.clone().skip(1).take(side - 2).any(|row| row.has_prose);
        setting.is_in_prose |= is_unframed || is_wrapped;
        let frame = if side == 9 || has_walls {
            Ok(None)
        } else {
            frame(side, band, bars)
        };
        setting.frame = frame.clone().unwrap_or_default();

        let words = own
            .clone()
            .flat_map(|row| layout.words_of_fitting(rows, row))
            .map(|word| word.text(text));
        let all_cells = || {
            let mut cells = Vec::with_capacity(side * side);
            own.clone()
                .for_each(|row| layout.add_cells(rows, row, &mut cells));
            cells
        };
        let rejection = |cause, culprit| {
            Square::Doubtful(Box::new(Doubtful {
                cells: all_cells(),
                setting,
                cause,
                culprit,
            }))
        };
        let mut square = match layout.style {
            Style::Packed => cells::packed(words, side * side, setting),
            Style::Sukaku => {
                return Some(Block {
                    rows: span,
                    square: Square::Grid(cells::sukaku(words).ok()?),
                    has_walls: false,
                });
            }
            Style::Spaces(_) if !are_spaces_blanks(&all_cells()) => return None,
            _ => cells::separate(all_cells(), setting),
        };
        // Among words, only a sound puzzle is more than chance.
        if is_wrapped && !matches!(square, Square::Grid(_)) && side != 9 {
            return None;
        }
        if first.class & BRACKET != 0 {
            square = reject_clashing_triples(square, text, rows.words_of(first));
        }
        let is_lawful = || matches!(&square, Square::Grid(found) if found.is_lawful());
        if grid[1] > grid[0] + 1 && labels::is_ruler(rows, first) && !is_lawful() {
            return None;
        }
        if let Square::Grid(found) = &square {
            let start = &text[first.span.start..first.span.start];
            // Words around each row, or no frame at all, leave only the cells to show that they are a puzzle.
            let has_clues = || match side {
                ..9 => !is_wrapped || notation::is_proper(&found.puzzle()),
                9 => found.clues() >= Board::FEWEST_CLUES,
                _ => true,
            };
            let is_unlike = (is_wrapped || is_unframed)
                && !(cells::is_nearly_lawful(found) && (setting.terms.has_rules || has_clues()));
            if is_unlike {
                square = rejection(Cause::Unlike(side), start);
            } else if let (Err(cause), None) = (frame, setting.terms.shape) {
                square = rejection(cause, start);
            }
        }
        Some(Block {
            rows: span,
            square,
            has_walls,
        })
    }
}

/// Lists the rows of whole grids. `None` if they do not come out even, or anything else stands inside a grid.
#[inline]
fn pick(rows: &Rows, layout: &Layout, empties: Empties, picked: &mut Vec<usize>) -> Option<()> {
    picked.clear();
    let (mut left, mut spacer, mut follows_spacer) = (0, None, false);
    for (index, row) in rows.rows.iter().enumerate() {
        let is_row = match row.kind {
            Kind::Cells | Kind::Wordy if layout.fits(rows, row) => true,
            Kind::Cells | Kind::Wordy | Kind::Numbers if left > 0 => return None,
            Kind::Cells if layout.nearly_fits(rows, row) => return None,
            Kind::Border | Kind::Gap
                if empties != Empties::Borders && layout.is_empty_row(rows, row) =>
            {
                // With a spacer above and an empty row below, the grid could as well be a row higher.
                if empties == Empties::Inside && left == 1 && follows_spacer {
                    return None;
                }
                spacer = Some(index);
                empties == Empties::Rows || left > 0
            }
            _ => false,
        };
        if is_row {
            if left == 0 {
                (left, follows_spacer) = (layout.side, index > 0 && spacer == Some(index - 1));
            }
            left -= 1;
            picked.push(index);
        }
    }
    (left == 0 && !picked.is_empty()).then_some(())
}

/// How many rows lie between a grid's gaps and borders, or 0 if those are uneven or absent. `None` if
/// a gap is inside a band or wider than the first, which shows that rows are lost.
#[inline]
fn band_height(rows: &Rows, grid: &[usize]) -> Option<usize> {
    let (mut breaks, mut widest) = (0u32, None);
    for (above, pair) in (1..)
        .zip(grid.windows(2))
        .filter(|(_, pair)| pair[1] > pair[0] + 1)
    {
        breaks |= 1 << above;
        let gaps = rows.rows[pair[0] + 1..pair[1]]
            .iter()
            .filter(|row| row.kind == Kind::Gap);
        let width = gaps
            .clone()
            .filter(|row| rows.text_of(row).trim().is_empty())
            .count();
        if gaps.count() > 0 && width > *widest.get_or_insert(width.max(1)) {
            return None;
        }
    }
    let height = step_of(breaks, grid.len());
    height.or(widest.is_none().then_some(0))
}

/// The distance between the bits of a mask, if they divide a side evenly.
#[inline]
fn step_of(mask: u32, side: usize) -> Option<usize> {
    let step = mask.trailing_zeros() as usize;
    let even = || {
        (step..side)
            .step_by(step)
            .fold(0, |even, bit| even | 1 << bit)
    };
    (mask != 0 && side.is_multiple_of(step) && mask == even()).then_some(step)
}

/// The boxes that bands of this height and these bars show.
fn frame(side: usize, band: usize, bars: u32) -> Result<Option<Shape>, Cause> {
    let is_box = |&length: &usize| length > 1;
    match (
        Some(band).filter(is_box),
        step_of(bars, side).filter(is_box),
    ) {
        (Some(height), Some(width)) if height * width != side => Err(Cause::Boxes),
        (Some(height), _) => Ok(Shape::new(height, side / height)),
        (_, width) => Ok(width.and_then(|width| Shape::new(side / width, width))),
    }
}

/// A space is a blank only if no blank is written, and two rows have one.
fn are_spaces_blanks(cells: &[&str]) -> bool {
    let side = cells.len().isqrt();
    let zeros = cells
        .iter()
        .filter(|cell| Symbol::of_word(cell) == Symbol::Number(0))
        .count();
    cells.chunks(side).filter(|row| row.contains(&"")).count() >= 2
        && (zeros == 0 || side > 9 && zeros <= side)
}

/// Whether some rows straddle two grids: a gap among them is wider than the gap to the cells above.
fn is_astride(rows: &Rows, own: Range<usize>) -> bool {
    let is_gap = |row: &&Row| row.kind == Kind::Gap;
    let above = rows.rows[..own.start]
        .iter()
        .rev()
        .take_while(is_gap)
        .count();
    let mut inside = rows.rows[own.clone()].split(|row| row.kind != Kind::Gap);
    (1..own.start).contains(&above)
        && rows.rows[own.start - above - 1].kind == Kind::Cells
        && inside.any(|gap| gap.len() > above)
}
