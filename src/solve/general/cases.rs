//! Distinct cells that fit one of a few cases, each of which limits every cell.

use std::iter::zip;

use super::{Cell, Domains, Propagated};
use crate::grid::Values;
use crate::solve::engine::widely;

/// A set of values for each cell, in one vector. Grids with more values or cells than fit have no cases.
type Line = [u16; 16];
/// What stands in the place of the cells that a line lacks. No value has this bit.
const NO_CELL: u16 = 1;

#[derive(Clone, Debug)]
pub(super) struct Cases {
    pub cells: Vec<Cell>,
    cases: Vec<Line>,
}

fn line(cells: impl IntoIterator<Item = Values>) -> Line {
    let mut line = [NO_CELL; _];
    zip(&mut line, cells).for_each(|(own, values)| *own = values.0 as u16);
    line
}

impl Cases {
    pub fn new(cells: Vec<Cell>, cases: Vec<(Values, Vec<Values>)>) -> Self {
        let cases = cases.into_iter().map(|(_, limits)| line(limits)).collect();
        Self { cells, cases }
    }

    pub fn propagate(&self, domains: &mut Domains) -> Propagated {
        let values = line(self.cells.iter().map(|&cell| domains.get(cell)));
        let mut supports = Line::default();
        widely(
            #[inline(always)]
            || {
                for case in &self.cases {
                    let left: Line = std::array::from_fn(|index| case[index] & values[index]);
                    let has_empty = left.iter().fold(false, |any, &own| any | (own == 0));
                    let held = || left.iter().fold(NO_CELL, |all, own| all | own);
                    if !has_empty && held().count_ones() as usize > self.cells.len() {
                        supports = std::array::from_fn(|index| supports[index] | left[index]);
                    }
                }
            },
        );
        zip(&self.cells, supports)
            .try_for_each(|(&cell, support)| domains.keep(cell, Values(support.into())))
    }
}
