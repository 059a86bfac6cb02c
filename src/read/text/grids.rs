//! Grids that take a line for each row, at any size.

use std::ops::Range;

use super::lexer::{BAR, BRACKET, texts};
use super::runs::reject_triples;
use super::style::{Layout, STYLES, Style, word_layouts};
use super::{Item, Kind, Loose, Row, Rows, Search, cells, count_if, labels};
use crate::grid::{Board, Shape};
use crate::read::notation::Symbol;
use crate::read::{Cause, notation};

/// A square of cells among some rows.
pub(super) struct Block<'a> {
    /// From its first row to its last.
    pub rows: Range<usize>,
    pub item: Item<'a>,
    /// Whether its bars are too uneven for boxes.
    pub has_walls: bool,
}

#[derive(Default)]
pub(super) struct Blocks<'a> {
    pub found: Vec<Block<'a>>,
    /// Whether squares that are no puzzles are wanted too.
    pub takes_doubtful: bool,
    /// A reused buffer for the indices of the rows being tried.
    picked: Vec<usize>,
}

/// What becomes of lines that may be empty rows or borders.
#[derive(Clone, Copy, PartialEq)]
enum Empties {
    Rows,
    /// Such lines are rows inside a grid, and spacers between grids.
    Inside,
    Borders,
}

impl<'a> Search<'a, '_, '_> {
    /// Adds the grids that end with the last of the rows. They start after a gap or a title, as late as they can.
    pub fn grids_ending(&mut self, rows: Rows<'a, '_>, blocks: &mut Blocks<'a>) {
        let (mut symbols, mut widest, mut is_retry) = (0, 0, false);
        for (start, row) in rows.iter().enumerate().rev() {
            symbols += usize::from(row.has_symbols());
            widest = row.span.len().clamp(widest, *Shape::SIDES.end());
            let is_too_tall = symbols > widest + 2 || rows.len() - start > 100;
            if row.kind == Kind::Numbers || is_retry && is_too_tall {
                return;
            }
            let above = rows.part(0..start);
            if row.is_gap() || row.is_plain() && above.last().is_some_and(Row::is_plain) {
                continue;
            }
            self.grids_in(rows.part(start..rows.len()), blocks);
            let found = &mut blocks.found;
            for block in found.iter_mut() {
                block.rows = start + block.rows.start..start + block.rows.end;
            }
            // Bands with gaps between them may belong to a damaged grid before them.
            let clashes = |own: &Block| own.item.grid().is_some_and(|grid| grid.clashes_past(0));
            let may_be_rest = is_retry && above.with_symbols().nth(1).is_some();
            let is_in_doubt = may_be_rest && found.iter().any(clashes);
            if !is_in_doubt && !found.is_empty() && !is_astride(&rows, found[0].rows.clone()) {
                return;
            }
            found.clear();
            is_retry = true;
        }
    }

    /// Adds the grids that the rows divide into, less any titles between them; or none.
    pub fn grids_in(&mut self, rows: Rows<'a, '_>, blocks: &mut Blocks<'a>) {
        if rows.len() < *Shape::SIDES.start() || self.in_any_style(rows, blocks) {
            return;
        }
        for repeats in [false, true] {
            let unruled = labels::without_rulers(&rows, repeats);
            let rows = rows.with(unruled.as_deref().unwrap_or(&rows));
            if unruled.is_some() && self.in_any_style(rows, blocks) {
                return;
            }
            if (unruled.is_some() || !repeats)
                && let Some(unlabelled) = labels::without_labels(&rows)
                && self.in_any_style(rows.with(&unlabelled), blocks)
            {
                return;
            }
        }
        // Keep a grid with a stray character, or its bands could be joined to those of the next grid.
        let has_slip = |block: &Block| matches!(&block.item, Item::Loose(own) if own.has_slip());
        if !blocks.takes_doubtful && !blocks.found.iter().all(has_slip) {
            blocks.found.clear();
        }
    }

    /// Tries each style, and returns true if it finds puzzles or maps. If not, it leaves the likeliest
    /// squares in `blocks`.
    fn in_any_style(&mut self, rows: Rows<'a, '_>, blocks: &mut Blocks<'a>) -> bool {
        let count = rows.with_symbols().count();
        // Sample two rows, since one may be damaged or a title.
        let middle = [count / 2, (count / 2 + 1) % count.max(1)].into_iter();
        let samples = middle.filter_map(|index| rows.with_symbols().nth(index));
        let is_dotted =
            |row: &&Row| row.kind == Kind::Border && !rows.text_of(row).contains(['-', '+']);
        let dotted = rows.iter().filter(is_dotted);
        let mut samples = samples.chain(dotted.take(if count < 3 { 2 } else { 0 }));
        let first = samples.clone().next();
        let mut fits = |own: Layout| own.side <= rows.len() && self.in_layout(rows, &own, blocks);
        let others = |sample| STYLES.iter().flat_map(move |style| style(&rows, sample));
        samples.any(|sample| word_layouts(&rows, sample).any(&mut fits))
            || first.is_some_and(|sample| others(sample).any(fits))
    }

    fn in_layout(&mut self, rows: Rows<'a, '_>, layout: &Layout, blocks: &mut Blocks<'a>) -> bool {
        let (found, picked) = (&mut blocks.found, &mut blocks.picked);
        let mut ways = [Empties::Rows, Empties::Inside, Empties::Borders].into_iter();
        if !ways.any(|empties| pick(&rows, layout, empties, picked)) {
            return false;
        }
        let (before, grids) = (found.len(), picked.chunks(layout.side));
        found.extend(grids.map_while(|grid| self.block(&rows, layout, grid)));
        let (earlier, own) = found.split_at(before);
        let is_whole = own.len() * layout.side == picked.len();
        let is_found = is_whole && own.iter().any(|block| !block.item.is_loose());
        if is_found || is_whole && earlier.iter().all(|block| block.item.is_unsure()) {
            found.drain(..before);
        } else {
            found.truncate(before);
        }
        is_found
    }

    /// The block that the rows with these indices make, unless they have a gap out of place.
    fn block(&mut self, rows: &Rows<'a, '_>, layout: &Layout, grid: &[usize]) -> Option<Block<'a>> {
        let (side, text, first) = (layout.side, rows.text, &rows[grid[0]]);
        let (at, all) = (first.span.start, grid[0]..grid[side - 1] + 1);
        let own = || grid.iter().map(|&index| &rows[index]);
        let (band, bars) = (band_height(rows, layout, grid), layout.bars(rows, first));
        // CSV may have a blank line anywhere, if one solution shows that no rows were lost there.
        let has_only_gaps = || count_if(&rows[all.clone()], Row::is_gap) + side == all.len();
        if band.is_none() && !(matches!(layout.style, Style::Fields(..)) && has_only_gaps()) {
            return None;
        }
        let has_walls = first.class & BAR != 0 && own().any(|row| layout.bars(rows, row) != bars);
        let is_unframed = matches!(&layout.style, Style::Spaces(columns) if columns.bars == 0);
        let is_wrapped = own().skip(1).take(side - 2).any(|row| row.has_prose);
        let frame = match side == 9 || has_walls {
            true => Ok(None),
            false => frame(side, band.unwrap_or(0), bars),
        };
        let mut setting = self.setting(at);
        setting.is_in_prose |= is_unframed || is_wrapped;
        setting.frame = frame.clone().unwrap_or_default();

        let words = own().flat_map(|row| texts(text, layout.words_of_fitting(rows, row)));
        let all_cells = || {
            let mut cells = Vec::with_capacity(side * side);
            own().for_each(|row| layout.add_cells(rows, row, &mut cells));
            cells
        };
        let mut square = match layout.style {
            Style::Packed => cells::packed(words, side * side, at, setting),
            Style::Sukaku => Some(cells::sukaku(words, at)).filter(|own| !own.is_loose())?,
            Style::Spaces(_) if !are_spaces_blanks(&all_cells()) => return None,
            _ => cells::separate(all_cells(), at, setting),
        };
        // Among words, only a sound puzzle is more than chance.
        let is_chance = is_wrapped && square.grid().is_none() && side != 9;
        if is_chance || band.is_none() && !square.grid().is_some_and(cells::is_proper) {
            return None;
        }
        if first.class & BRACKET != 0 {
            square = reject_triples(square, text, rows.words_of(first));
        }
        let is_lawful = || square.grid().is_some_and(|found| !found.clashes_past(0));
        if grid[1] > grid[0] + 1 && labels::is_ruler(rows, first) && !is_lawful() {
            return None;
        }
        let doubt = square.grid().and_then(|found| {
            // Words around each row, or no frame at all, leave only the cells to show that they are a puzzle.
            let has_clues = || match side {
                _ if setting.terms.has_rules => true,
                ..9 => !is_wrapped || notation::is_proper(&found.puzzle()),
                9 => found.clues() >= Board::FEWEST_CLUES,
                _ => true,
            };
            if (is_wrapped || is_unframed) && (found.clashes_past(4) || !has_clues()) {
                return Some(Cause::Unlike(side));
            }
            frame.err().filter(|_| setting.terms.shape.is_none())
        });
        if let Some(cause) = doubt {
            square = Loose::square(all_cells(), setting, cause, rows.text_of(first));
        }
        Some(Block {
            rows: all,
            item: square,
            has_walls,
        })
    }
}

/// Lists the rows of whole grids. False if they do not come out even, or anything else stands inside a grid.
fn pick(rows: &Rows, layout: &Layout, empties: Empties, picked: &mut Vec<usize>) -> bool {
    picked.clear();
    let (mut left, mut spacer, mut follows_spacer) = (0, None, false);
    for (index, row) in rows.iter().enumerate() {
        let is_row = match row.kind {
            Kind::Cells | Kind::Wordy if layout.fits(rows, row) => true,
            Kind::Cells | Kind::Wordy | Kind::Numbers if left > 0 => return false,
            Kind::Cells if layout.nearly_fits(rows, row) => return false,
            Kind::Cells | Kind::Wordy | Kind::Numbers => false,
            _ if empties == Empties::Borders || !layout.is_empty_row(rows, row) => false,
            // With a spacer above and an empty row below, the grid could as well be a row higher.
            _ if empties == Empties::Inside && left == 1 && follows_spacer => return false,
            _ => {
                spacer = Some(index);
                empties == Empties::Rows || left > 0
            }
        };
        if is_row {
            if left == 0 {
                (left, follows_spacer) = (layout.side, index > 0 && spacer == Some(index - 1));
            }
            left -= 1;
            picked.push(index);
        }
    }
    left == 0 && !picked.is_empty()
}

/// How many rows lie between a grid's gaps and borders, or 0 if those are uneven or absent. `None` if
/// a gap is inside a band or wider than the first, which shows that rows are lost. A border that could be an
/// empty row counts as a gap.
fn band_height(rows: &Rows, layout: &Layout, grid: &[usize]) -> Option<usize> {
    let (mut breaks, mut widest) = (0u32, None);
    for (above, pair) in (1..).zip(grid.windows(2)) {
        let between = &rows[pair[0] + 1..pair[1]];
        breaks |= u32::from(!between.is_empty()) << above;
        let is_blank = |row: &Row| row.is_gap() && rows.text_of(row).trim().is_empty();
        let width = count_if(between, is_blank);
        let is_gap = |row: &Row| row.is_gap() || layout.is_empty_row(rows, row);
        if between.iter().any(is_gap) && width > *widest.get_or_insert(width.max(1)) {
            return None;
        }
    }
    step_of(breaks, grid.len()).or(widest.is_none().then_some(0))
}

/// The distance between the bits of a mask, if they divide a side evenly.
fn step_of(mask: u32, side: usize) -> Option<usize> {
    let step = mask.trailing_zeros() as usize;
    let even = || (step..side).step_by(step).map(|bit| 1 << bit).sum::<u32>();
    (mask != 0 && side.is_multiple_of(step) && mask == even()).then_some(step)
}

/// The boxes that bands of this height and these bars show.
fn frame(side: usize, band: usize, bars: u32) -> Result<Option<Shape>, Cause> {
    match (band, step_of(bars, side).unwrap_or(0)) {
        (height @ 2.., width @ 2..) if height * width != side => Err(Cause::Boxes),
        (height @ 2.., _) => Ok(Shape::new(height, side / height)),
        (_, width @ 2..) => Ok(Shape::new(side / width, width)),
        _ => Ok(None),
    }
}

/// A space is a blank only if no blank is written, and two rows have one.
fn are_spaces_blanks(cells: &[&str]) -> bool {
    let side = cells.len().isqrt();
    let zeros = count_if(cells, |cell| Symbol::of_word(cell) == Symbol::Number(0));
    count_if(cells.chunks(side), |row| row.contains(&"")) >= 2
        && (zeros == 0 || side > 9 && zeros <= side)
}

/// Whether some rows straddle two grids: a gap among them is wider than the gap to the cells above.
fn is_astride(rows: &[Row], own: Range<usize>) -> bool {
    let Some(above) = rows[..own.start].iter().rposition(|row| !row.is_gap()) else {
        return false;
    };
    let width = own.start - above - 1;
    let mut gaps = rows[own].split(|row| !row.is_gap());
    width > 0 && rows[above].kind == Kind::Cells && gaps.any(|gap| gap.len() > width)
}
