//! How the values in brackets become rows, and those a grid.

use super::level::{Cells, Level, Rows};
use super::nest::{MOST_CELLS, Nest, Spot};
use crate::input::damage;
use crate::input::decode::cells::{self, Flaw};
use crate::input::fault::Cause;
use crate::input::frame::context::Context;
use crate::input::roles::Part;
use crate::notation::{Setting, Sign};
use crate::puzzle::Grid;

impl Nest {
    /// Makes a part of the innermost level's values, if they are a grid of another size.
    pub(super) fn gather_other_size(&mut self, spot: Spot, cx: &Context) {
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
    pub(super) fn close_signs(&mut self, closed: &Level) {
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
    pub(super) fn forget_cells(&mut self) {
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
