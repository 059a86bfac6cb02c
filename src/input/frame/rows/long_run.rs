//! Very many rows with no gap between them.
//!
//! No grid of an unbroken run is sure until its end, since one missing row moves all that follow.
//! But they can wait as grids, which take a tenth of the room that their rows do.

use super::style::{SIDE, Style};
use crate::input::decode::row::Row;
use crate::input::decode::square;
use crate::input::fault::Cause;
use crate::input::record::Reading;
use crate::input::text::LineNumber;
use crate::puzzle::Shape;

#[derive(Clone, Debug, Default, PartialEq)]
pub(super) struct LongRun {
    grids: Vec<(LineNumber, Reading)>,
    /// Whether a ruler or a spacer stands before each grid, as the run's start shows.
    has_headings: Option<bool>,
}

impl LongRun {
    pub fn rows(&self) -> usize {
        SIDE * self.grids.len()
    }

    /// Makes grids of all but the last of the rows, and returns those.
    pub fn take(&mut self, run: Vec<Row>, style: &Style) -> Vec<Row> {
        let is_heading = |row: &Row| row.is_ruler || row.only_blank == Some(b' ');
        let mut starts = run
            .iter()
            .skip_while(|row| style.is_title(row))
            .step_by(SIDE + 1)
            .take(SIDE);
        let has_headings = *self
            .has_headings
            .get_or_insert_with(|| starts.all(is_heading));
        let (mut rows, mut grid, mut is_headed) = (run.into_iter(), Vec::new(), false);
        while (!grid.is_empty() || is_headed || rows.len() > 3 * SIDE)
            && let Some(row) = rows.next()
        {
            if grid.is_empty() && has_headings && !is_headed && is_heading(&row) {
                is_headed = true;
            } else if !grid.is_empty() || !style.is_title(&row) {
                grid.push(row);
            }
            if grid.len() == SIDE {
                self.grids
                    .push((grid[0].line, square::read(&grid, Shape::STANDARD)));
                grid.clear();
                is_headed = false;
            }
        }
        grid.into_iter().chain(rows).collect()
    }

    /// Its grids, if the `rest` of the run divides into grids too; or else one fault for all of it.
    pub fn end(
        &mut self,
        rest: &[Row],
    ) -> Result<Vec<(LineNumber, Reading)>, (LineNumber, Reading)> {
        let (rows, Self { grids, .. }) = (self.rows() + rest.len(), std::mem::take(self));
        match grids.first() {
            Some(&(line, _)) if !rows.is_multiple_of(SIDE) => {
                Err((line, Err(Cause::Rows(rows, SIDE).on(line))))
            }
            _ => Ok(grids),
        }
    }
}
