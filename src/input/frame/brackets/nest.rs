//! The brackets that are open, and how what each holds becomes part of the one around it.

use super::level::{Cells, Key, Level, Rows};
use crate::input::decode::symbol::Symbol;
use crate::input::fault::{Cause, Fault, NESTING_LIMIT, Refusal};
use crate::input::frame::context::Context;
use crate::input::frame::rows::Wrapped;
use crate::input::record::Form;
use crate::input::roles::{self, Claim, Company, Name, Part, Role};
use crate::input::text::Line;
use crate::notation::Sign;

/// How many puzzles an object holds back, waiting for a key with their answers.
const HELD_IN_OBJECT: usize = 100_000;
/// Two grids in a list may be a puzzle and its solution; more are all puzzles.
const HELD_IN_LIST: usize = 2;
/// More cells than any grid has are only counted.
pub(super) const MOST_CELLS: usize = 1000;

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
    pub cells: Vec<Symbol>,
    pub row_cells: Vec<Symbol>,
    pub signs: Vec<Sign>,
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
            // What a list has passed on before has its name already, and to name it again would take quadratic time.
            if most > 0 {
                start = level.first_part;
            }
            (is_spilt, level.is_spilt) = (true, true);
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
        let count = self
            .levels
            .first()
            .map_or(usize::MAX, |level| level.first_part)
            .min(self.parts.len());
        // Moving all that the brackets hold at every line would take quadratic time.
        if count == 0 {
            return;
        }
        let held = self.parts.split_off(count);
        cx.assign(&mut self.parts, 0, Company::Line);
        self.parts.drain(..).for_each(|part| cx.add(part));
        self.parts.extend(held);
        self.levels
            .iter_mut()
            .for_each(|level| level.first_part = level.first_part.saturating_sub(count));
    }

    /// Closes the levels from `depth` on, which are this one part whatever they have seemed to hold.
    pub fn close_as(&mut self, depth: usize, part: Part, spot: Spot, cx: &mut Context) {
        if let Some(closed) = self.levels.drain(depth..).next() {
            self.parts.truncate(closed.first_part);
            self.signs.truncate(closed.first_sign);
            self.cells.truncate(closed.cells.start);
            self.row_cells.truncate(closed.rows.cells.start);
        }
        self.add_part(
            Part {
                is_named: true,
                ..part
            },
            spot,
            cx,
        );
        self.top()
            .key
            .iter_mut()
            .for_each(|key| key.has_value = true);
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
        self.close_rules(&mut closed, spot, cx);
        if let (Some(text), Some([only]), false) = (
            closed.text.take(),
            self.parts.get_mut(start..),
            closed.is_spilt,
        ) {
            only.form = Form::Object(text);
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
