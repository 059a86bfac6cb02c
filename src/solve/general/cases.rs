//! Distinct cells that fit one of a few cases, each of which limits every cell.

use super::cells::Cell;
use super::domains::{DeadEnd, Domains};
use crate::grid::Values;

#[derive(Clone, Debug)]
pub(super) struct Cases {
    pub cells: Vec<Cell>,
    /// One case after another.
    limits: Vec<Values>,
}

impl Cases {
    pub fn new(cells: Vec<Cell>, cases: Vec<(Values, Vec<Values>)>) -> Self {
        Self {
            cells,
            limits: cases.into_iter().flat_map(|(_, limits)| limits).collect(),
        }
    }

    pub fn propagate(&self, domains: &mut Domains) -> Result<(), DeadEnd> {
        let (mut values, mut supports) = ([Values::NONE; 32], [Values::NONE; 32]);
        values
            .iter_mut()
            .zip(&self.cells)
            .for_each(|(values, &cell)| *values = domains.get(cell));
        for case in self.limits.chunks_exact(self.cells.len()) {
            let left = case
                .iter()
                .zip(&values)
                .map(|(&limit, &values)| limit & values);
            let (held, has_empty) = left
                .clone()
                .fold((Values::NONE, false), |(held, has_empty), left| {
                    (held | left, has_empty | left.is_empty())
                });
            if !has_empty && held.len() >= self.cells.len() {
                supports
                    .iter_mut()
                    .zip(left)
                    .for_each(|(support, left)| *support |= left);
            }
        }
        self.cells
            .iter()
            .zip(supports)
            .try_for_each(|(&cell, support)| domains.keep(cell, support))
    }
}
