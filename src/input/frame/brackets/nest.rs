//! The brackets that are open, and how what each holds becomes part of the one around it.

use super::level::{Cells, Key, Level, Rows};
use crate::input::damage;
use crate::input::decode::cells::{self, Flaw};
use crate::input::decode::clues::{Axis, Listing};
use crate::input::decode::symbol::Symbol;
use crate::input::fault::{Cause, Fault, NESTING_LIMIT, Refusal};
use crate::input::frame::context::Context;
use crate::input::frame::rows::Wrapped;
use crate::input::roles::{self, Claim, Company, Name, Part, Role};
use crate::input::text::Line;
use crate::notation::{Setting, Sign};
use crate::puzzle::Grid;

/// How many puzzles an object holds back, waiting for a key with their answers.
const HELD_IN_OBJECT: usize = 100_000;
/// Two grids in a list may be a puzzle and its solution; more are all puzzles.
const HELD_IN_LIST: usize = 2;
/// More cells than any grid has are only counted.
const MOST_CELLS: usize = 1000;

/// A place in a line.
#[derive(Clone, Copy)]
pub(super) struct Spot<'a> {
    pub line: Line<'a>,
    pub at: usize,
}

impl Spot<'_> {
    pub fn fault(self, cause: Cause) -> Box<Fault> {
        self.line.fault(self.at, cause)
    }
}

#[derive(Clone, Debug, Default, PartialEq)]
pub(super) struct Nest {
    /// The text outside all brackets.
    pub root: Level,
    /// Outermost first.
    pub levels: Vec<Level>,
    /// Those of every level, outermost first; and likewise their cells, and their rows' cells.
    pub parts: Vec<Part>,
    cells: Vec<Symbol>,
    row_cells: Vec<Symbol>,
    signs: Vec<Sign>,
    wrapped: Wrapped,
    /// Whether the last brackets to close were a whole list of triples.
    pub follows_listing: bool,
    /// Whether any brackets on this line have held a part.
    pub has_yielded: bool,
}

impl Nest {
    #[inline]
    pub fn top(&mut self) -> &mut Level {
        self.levels.last_mut().unwrap_or(&mut self.root)
    }

    pub fn open(&mut self, closer: u8, line: Line) -> Result<(), Refusal> {
        if self.levels.len() == NESTING_LIMIT {
            return Err(Refusal::Nesting(line.number));
        }
        let level = Level {
            closer,
            line: line.number,
            first_part: self.parts.len(),
            first_sign: self.signs.len(),
            cells: Cells {
                start: self.cells.len(),
                ..Cells::default()
            },
            rows: Rows {
                cells: Cells {
                    start: self.row_cells.len(),
                    ..Cells::default()
                },
                ..Rows::default()
            },
            is_in_answer: self.top().holds_answers(),
            ..Level::default()
        };
        self.levels.push(level);
        Ok(())
    }

    /// Forgets all that it holds.
    pub fn clear(&mut self) {
        self.root = Level::default();
        self.levels.clear();
        self.parts.clear();
        self.cells.clear();
        self.row_cells.clear();
        self.signs.clear();
    }

    #[inline]
    pub fn add_cell(&mut self, symbol: Symbol, fault: impl FnOnce() -> Box<Fault>) {
        let top = self.levels.last_mut().unwrap_or(&mut self.root);
        if let Some([row, column]) = top.cell.take().filter(|_| symbol.is_cell()) {
            let line = top.line;
            return top.listing().push(
                [row, column, symbol.number()].map(|number| (None, number)),
                line,
            );
        }
        top.cells.count += 1;
        if top.cells.count <= MOST_CELLS {
            self.cells.push(symbol);
        }
        if !symbol.is_cell() {
            top.cells.strays += 1;
            top.cells.fault.get_or_insert_with(fault);
        }
    }

    /// Notes a value that is no grid, in case it is a cell or a row of one of another size.
    #[inline]
    pub fn add_sign(&mut self, text: &str) {
        if let Some(top) = self
            .levels
            .last_mut()
            .filter(|top| top.key.is_none() && self.signs.len() - top.first_sign < MOST_CELLS)
        {
            top.arrangement.add(text, &mut self.signs);
        }
    }

    /// Makes a part of the innermost level's values, if they are a grid of another size.
    fn gather_other_size(&mut self, spot: Spot, cx: &Context) {
        let Some((top, outer)) = self.levels.split_last_mut() else {
            return;
        };
        let key = outer
            .iter()
            .rev()
            .chain([&self.root])
            .find_map(|level| level.key.as_ref());
        // Sixteen values in a list of lists may be a row.
        let may_be_row = top.arrangement.loose == damage::CELLS_ALONE
            && outer.last().is_some_and(|outer| outer.key.is_none());
        let setting = Setting {
            is_in_prose: key.is_some_and(|key| !key.name.announces_grid),
            ..cx.setting()
        };
        let signs = &self.signs[top.first_sign..];
        let as_answer = || {
            top.arrangement
                .read(
                    signs,
                    Setting {
                        is_due: true,
                        ..setting
                    },
                )
                .filter(|grid| !may_be_row && grid.as_ref().is_ok_and(|grid| grid.is_full()))
        };
        let is_grid = |grid: &Result<Grid, Cause>| {
            !may_be_row
                || grid
                    .as_ref()
                    .is_ok_and(|grid| grid.numbers().iter().any(|&number| number > 0))
        };
        let Some(grid) = top
            .is_in_answer
            .then(as_answer)
            .flatten()
            .or_else(|| top.arrangement.read(signs, setting))
            .filter(is_grid)
        else {
            return;
        };
        self.parts
            .push(Part::new(top.line, grid.map_err(|cause| spot.fault(cause))));
        (top.listing, top.cell, top.arrangement) = Default::default();
        self.forget_cells();
    }

    /// The values of a closed level are a row of the one around it, or a clue; or are of no more use.
    fn close_signs(&mut self, closed: &Level) {
        let top = self.levels.last_mut().unwrap_or(&mut self.root);
        if let [Sign::Number(a), Sign::Number(b), Sign::Number(c)] = self.signs[closed.first_sign..]
            && closed.cells.strays > 0
        {
            top.listing()
                .push([a, b, c].map(|number| (None, number)), closed.line);
            self.cells.truncate(closed.cells.start);
        }
        if closed.arrangement.rows == 0
            && closed.arrangement.loose > 0
            && closed.first_sign - top.first_sign < MOST_CELLS
        {
            top.arrangement.add_row(closed.arrangement.loose);
        } else {
            self.signs.truncate(closed.first_sign);
        }
    }

    /// Adds a part under the key in force, and passes on the puzzles of any level that has too many.
    pub fn add_part(&mut self, part: Part, spot: Spot, cx: &mut Context) {
        // Rows that a whole grid follows are what is left of a list that was never closed.
        if self.top().has_grid_parts() {
            self.gather_grid(spot, cx);
        }
        self.parts.push(part);
        self.adopt(self.parts.len() - 1, false, cx);
    }

    /// Makes a record of a fault, which no name can hide.
    pub fn report(&mut self, fault: Box<Fault>, cx: &mut Context) {
        if self.levels.iter().any(|level| level.key.is_some()) {
            return cx.add(Part::damaged(fault));
        }
        self.parts.push(Part {
            is_named: true,
            ..Part::damaged(fault)
        });
        self.adopt(self.parts.len() - 1, false, cx);
    }

    /// Notes that the key in force has no grid, if it should have one.
    pub fn miss(&mut self, value: &str, spot: Spot, cx: &Context) {
        let is_reply_in_list =
            |outer: &&Key| outer.name.role.rank().is_some() && value.contains(char::is_alphabetic);
        let key = match &self.levels[..] {
            [.., Level { key: Some(key), .. }] => Some(key),
            [.., outer, _] => outer.key.as_ref().filter(is_reply_in_list),
            _ => None,
        };
        let matters = |name: &&Name| {
            name.role == Role::Puzzle || name.role != Role::Other && cx.options.wants_answers()
        };
        if let Some(name) = key
            .map(|key| &key.name)
            .filter(matters)
            .filter(|name| name.misses_grid(value))
        {
            let fault = spot.fault(Cause::Missing(name.text().into()));
            self.parts.push(Part {
                name: name.clone(),
                claim: Claim::Name,
                ..Part::damaged(fault)
            });
        }
    }

    /// Gives the parts from `start` on to the innermost level, and on outward from each that is full.
    fn adopt(&mut self, mut start: usize, mut is_spilt: bool, cx: &mut Context) {
        for level in self.levels.iter_mut().rev() {
            let name = level.key.as_ref().map(|key| &key.name);
            self.parts[start..]
                .iter_mut()
                .for_each(|part| part.name = name.cloned().unwrap_or_default());
            let most = match name {
                Some(_) => HELD_IN_OBJECT,
                None if level.is_spilt => 0,
                None => HELD_IN_LIST,
            };
            if self.parts.len() - level.first_part <= most {
                return;
            }
            (start, is_spilt, level.is_spilt) = (level.first_part, true, true);
            if name.is_some() {
                keep_puzzles(&mut self.parts, start);
            }
        }
        self.has_yielded |= self.parts.len() > start;
        for part in &mut self.parts[start..] {
            roles::require_columns(part, cx.options);
            part.name = self
                .root
                .key
                .as_ref()
                .map(|key| key.name.clone())
                .unwrap_or_default();
        }
        // Only a grid that is alone in its brackets may go with another on the line.
        if is_spilt || self.parts.len() > start + 1 {
            let count = self.parts.len() - start;
            if start > 0 {
                let later = self.parts.split_off(start);
                self.end_line(cx);
                self.parts.extend(later);
            }
            self.parts.drain(..count).for_each(|part| cx.add(part));
            self.levels
                .iter_mut()
                .for_each(|level| level.first_part = 0);
        }
    }

    /// Passes on the puzzles that stand outside all brackets.
    pub fn end_line(&mut self, cx: &mut Context) {
        let held = self.parts.split_off(
            self.levels
                .first()
                .map_or(self.parts.len(), |level| level.first_part)
                .min(self.parts.len()),
        );
        let count = self.parts.len();
        cx.assign(&mut self.parts, 0, Company::Line);
        self.parts.drain(..).for_each(|part| cx.add(part));
        self.parts.extend(held);
        self.levels
            .iter_mut()
            .for_each(|level| level.first_part = level.first_part.saturating_sub(count));
    }

    /// Makes a part of the innermost level's rows, cells or triples, if they are enough for one.
    pub fn gather_grid(&mut self, spot: Spot, cx: &Context) {
        let (shape, top) = (
            cx.options.shape,
            self.levels.last_mut().unwrap_or(&mut self.root),
        );
        let (cells, stack, cause) =
            if top.rows.sound >= damage::SOUND_ROWS || top.rows.count >= damage::SQUARE_ROWS {
                (
                    &mut top.rows.cells,
                    &mut self.row_cells,
                    Some(Cause::Rows(top.rows.count, shape.side())),
                )
            } else if top.cells.count >= damage::CELLS
                && damage::is_nearly_all(top.cells.count - top.cells.strays, top.cells.count)
            {
                (&mut top.cells, &mut self.cells, None)
            } else {
                return;
            };
        let symbols = &stack[cells.start..];
        let cause = cause.unwrap_or(Cause::length(cells.count, shape.cells()));
        let grid = match cells.fault.take() {
            Some(fault) => Err(cells::with_remains(fault, symbols.iter().copied())),
            None => cells::read(symbols, shape, |flaw| match flaw {
                Flaw::Stray(_) | Flaw::NoMarks(_) => spot.fault(Cause::stray("-1")),
                Flaw::Miscounted(_) => spot.fault(cause),
            }),
        };
        self.parts.push(Part::new(top.line, grid));
        self.forget_cells();
    }

    /// Those of the innermost level, and of its rows.
    fn forget_cells(&mut self) {
        let top = self.levels.last_mut().unwrap_or(&mut self.root);
        self.cells.truncate(top.cells.start);
        self.row_cells.truncate(top.rows.cells.start);
        top.cells = Cells {
            start: top.cells.start,
            ..Cells::default()
        };
        top.rows = Rows {
            cells: Cells {
                start: top.rows.cells.start,
                ..Cells::default()
            },
            ..Rows::default()
        };
    }

    pub fn close(&mut self, spot: Spot, cx: &mut Context) {
        self.gather_other_size(spot, cx);
        self.gather_grid(spot, cx);
        let Some(mut closed) = self.levels.pop() else {
            return;
        };
        self.close_signs(&closed);
        let start = closed.first_part;
        self.close_listing(&mut closed, spot, cx);
        let is_empty = self.parts.len() == start;
        if !is_empty {
            self.cast(&closed, cx);
        } else if closed.rows.count == 1 && closed.rows.sound == 1 && !self.levels.is_empty() {
            let row = &self.row_cells[closed.rows.cells.start..];
            let fault = self.wrapped.row(
                row,
                || Some(spot.line.fault(0, Cause::Wrapped)),
                cx.options.shape,
            );
            self.parts.extend(fault.map(Part::damaged));
        }
        self.row_cells.truncate(closed.rows.cells.start);
        self.close_cells(closed.cells, spot, cx);
        if self.parts.len() == start && !closed.is_spilt {
            if self.levels.last().is_some_and(|top| top.key.is_some()) {
                self.miss("", spot, cx);
            }
        } else {
            if self.top().has_grid_parts() {
                let later = self.parts.split_off(start);
                self.gather_grid(spot, cx);
                self.parts.extend(later);
            }
            self.adopt(start, closed.is_spilt, cx);
        }
        self.top()
            .key
            .iter_mut()
            .for_each(|key| key.has_value = true);
    }

    /// Leaves only the puzzles of a closed level on the stack, each with its answer.
    fn cast(&mut self, closed: &Level, cx: &mut Context) {
        let start = closed.first_part;
        if closed.is_broken && closed.has_quoted_keys() && !closed.is_spilt {
            let mut parts = self.parts.split_off(start);
            let line = parts[0].line;
            let is_named = parts.iter().any(|part| part.name.role == Role::Puzzle);
            parts.retain(|part| part.claim != Claim::Name);
            parts
                .iter_mut()
                .for_each(|part| (part.name, part.is_named) = Default::default());
            cx.assign(&mut parts, 0, Company::Line);
            let only = parts.pop().filter(|only| {
                parts.is_empty()
                    && (only.grid.is_err() || !only.is_full() && !cx.options.wants_answers())
            });
            self.parts.push(Part {
                is_named,
                ..only.unwrap_or_else(|| Part::damaged(Cause::Syntax.on(line)))
            });
        } else if closed.is_spilt {
            keep_puzzles(&mut self.parts, start);
        } else if closed.key.is_some() {
            let may_be_row = self.levels.iter().all(|outer| outer.key.is_none());
            cx.assign(&mut self.parts, start, Company::Object { may_be_row });
        } else {
            cx.assign(&mut self.parts, start, Company::List);
        }
    }

    /// Reads the triples of a closed level if they are a whole list, and otherwise passes them out.
    fn close_listing(&mut self, closed: &mut Level, spot: Spot, cx: &Context) {
        let axis = |axis| closed.axes.iter().any(|named| named.0 == axis);
        if let Ok(triple) = <[(Axis, u8); 3]>::try_from(&closed.axes[..]) {
            return self.top().listing().push(
                triple.map(|(axis, number)| (Some(axis), number)),
                closed.line,
            );
        }
        if axis(Axis::Row) || axis(Axis::Column) {
            self.top().listing().spoil(|| spot.fault(Cause::NoClue));
        }
        let Some(mut listing) = closed.listing.take() else {
            return;
        };
        if !listing.has_clues() {
            // What is wrong in one entry is wrong with the list.
            return self
                .top()
                .listing
                .iter_mut()
                .for_each(|outer| outer.spoil(|| spot.fault(Cause::NoClue)));
        }
        if closed.cells.count + closed.rows.count > 0 || closed.cell.is_some() || closed.is_broken {
            listing.spoil(|| spot.fault(Cause::NoClue));
        }
        let is_outermost = self.levels.last().is_none_or(|outer| outer.key.is_some());
        let is_in_list = self
            .levels
            .iter()
            .any(|outer| outer.key.is_none() && outer.has_grid_parts() || outer.cells.count == 3);
        if is_outermost || listing.entries() >= damage::TRIPLES && !is_in_list {
            self.follows_listing = self.levels.is_empty() && listing.entries() > 1;
            self.add_listing(*listing, cx);
        } else {
            self.top().listing().append(*listing);
        }
    }

    /// With a bracket out of place, there is no telling where a list of triples ends.
    pub fn spoil_listings(&mut self, spot: Spot) {
        self.levels
            .iter_mut()
            .for_each(|level| level.listing().spoil(|| spot.fault(Cause::Syntax)));
    }

    fn add_listing(&mut self, listing: Listing, cx: &Context) {
        let line = listing.line;
        let grid = listing.read(cx.options.shape, cx.setting());
        self.parts.extend(grid.map(|grid| Part {
            claim: Claim::Triples,
            ..Part::new(line, grid)
        }));
    }

    /// Makes the cells of a closed level a row or a triple of the one around it.
    pub fn close_cells(&mut self, closed: Cells, spot: Spot, cx: &Context) {
        let top = self.levels.last_mut().unwrap_or(&mut self.root);
        match (&self.cells[closed.start..], closed.strays) {
            ([], _) => {}
            (&[row, column], 0) if top.cell.is_none() => {
                top.cell = Some([row.number(), column.number()])
            }
            (&[a, b, c], 0) => {
                if top.cell.take().is_some() {
                    top.listing().spoil(|| spot.fault(Cause::NoClue));
                }
                top.listing().push(
                    [a, b, c].map(|symbol| (None, symbol.number())),
                    spot.line.number,
                );
            }
            (symbols, strays)
                if closed.count >= damage::CELLS_IN_ROW && 2 * strays <= closed.count =>
            {
                let (side, rows) = (cx.options.shape.side(), &mut top.rows);
                rows.count += 1;
                rows.sound += usize::from(closed.count == side);
                if rows.cells.fault.is_none() {
                    rows.cells.fault = closed.fault.or_else(|| {
                        (closed.count != side).then(|| spot.fault(Cause::Width(closed.count, side)))
                    });
                }
                rows.cells.count += closed.count;
                self.row_cells.extend(
                    symbols
                        .iter()
                        .take(MOST_CELLS.saturating_sub(rows.cells.count)),
                );
            }
            _ => top.listing().spoil(|| spot.fault(Cause::NoClue)),
        }
        self.cells.truncate(closed.start);
    }

    /// The innermost level's cells, as if a bracket had been open around those from here on.
    pub fn begin_cells(&mut self) -> Cells {
        let start = self.cells.len();
        std::mem::replace(
            &mut self.top().cells,
            Cells {
                start,
                ..Cells::default()
            },
        )
    }
}

/// Of parts that leave early, keeps all but the answers.
fn keep_puzzles(parts: &mut Vec<Part>, start: usize) {
    let mut group = parts.split_off(start);
    group.retain(|part| part.claim != Claim::Name && part.name.role.rank().is_none());
    group
        .iter_mut()
        .for_each(|part| part.is_named |= part.name.role == Role::Puzzle);
    parts.extend(group);
}
