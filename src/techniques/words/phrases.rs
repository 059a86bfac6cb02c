//! Names and short phrases, which the sentences share.

use super::Teller;
use crate::grid::Place;
pub(super) use crate::grid::english::capitalised;
use crate::grid::english::{joined, list};
use crate::grid::{Value, Values};
use crate::techniques::cell_set::{Cell, CellSet};
use crate::techniques::deduction::Pencilled;
use crate::techniques::geometry::{Geometry, Unit};
use crate::techniques::inference::Group;

impl<G: Geometry> Teller<'_, G> {
    pub(super) fn cell(&self, cell: Cell) -> Place {
        self.position.grid.place(cell)
    }

    pub(super) fn each_cell(&self, cells: G::Cells) -> impl Iterator<Item = Place> {
        cells.iter().map(|cell| self.cell(cell))
    }

    pub(super) fn cells(&self, cells: G::Cells) -> String {
        list(self.each_cell(cells))
    }

    pub(super) fn digit(&self, digit: Value) -> String {
        self.symbols.of(digit)
    }

    pub(super) fn digits(&self, digits: Values) -> String {
        list(digits.iter().map(|digit| self.digit(digit)))
    }

    pub(super) fn either(&self, digits: Values) -> String {
        joined(digits.iter().map(|digit| self.digit(digit)), "or")
    }

    /// `1 to 4, 7 and 9`
    pub(super) fn ranges(&self, digits: Values, conjunction: &str) -> String {
        let digits = Vec::from_iter(digits.iter());
        let runs = digits
            .chunk_by(|a, b| a + 1 == *b)
            .flat_map(|run| match *run {
                [first, _, _, .., last] => {
                    vec![format!("{} to {}", self.digit(first), self.digit(last))]
                }
                _ => run.iter().map(|&digit| self.digit(digit)).collect(),
            });
        joined(runs, conjunction)
    }

    pub(super) fn unit(&self, unit: Unit) -> String {
        self.position.grid.name(unit)
    }

    pub(super) fn units(&self, units: &[Unit]) -> String {
        list(units.iter().map(|&unit| self.unit(unit)))
    }

    /// Neighbouring units of one kind: `rows 1 to 3`, `the regions at r1c1 and r2c4`.
    pub(super) fn area(&self, units: &[Unit]) -> String {
        let names = Vec::from_iter(units.iter().map(|&unit| self.unit(unit)));
        let (kinds, ends): (Vec<_>, Vec<_>) = names
            .iter()
            .filter_map(|name| name.rsplit_once(' '))
            .unzip();
        match (&kinds[..], &ends[..]) {
            _ if names.len() == 1 || kinds.iter().any(|&kind| kind != kinds[0]) => list(&names),
            ([kind, ..], [first, _, .., last]) if !kind.contains(' ') => {
                format!("{} {first} to {last}", plural(kind))
            }
            _ => format!("{} {}", plural(kinds[0]), list(ends)),
        }
    }

    /// `r1c2 is 5`, `neither r1c2 nor r1c3 is 5`
    pub(super) fn is(&self, group: impl Into<Group<G::Cells>>, holds: bool) -> String {
        let Group { cells, digit } = group.into();
        let digit = self.digit(digit);
        match (cells.len(), holds) {
            (_, true) => format!("{} is {digit}", joined(self.each_cell(cells), "or")),
            (1, false) => format!("{} is not {digit}", self.cells(cells)),
            (2, false) => format!(
                "neither {} is {digit}",
                joined(self.each_cell(cells), "nor")
            ),
            (_, false) => format!("none of {} is {digit}", self.cells(cells)),
        }
    }

    /// `r1c2 (1, 2 or 5) and r1c3 (1 or 5)`
    pub(super) fn pencilled<'m>(&self, marks: impl IntoIterator<Item = &'m Pencilled>) -> String {
        list(
            marks
                .into_iter()
                .map(|&(cell, digits)| format!("{} ({})", self.cell(cell), self.either(digits))),
        )
    }
}

/// The plural of `box`, or of `the region at`.
fn plural(kind: &str) -> String {
    let (noun, rest) = kind.split_at(kind.rfind(' ').unwrap_or(kind.len()));
    format!(
        "{noun}{}{rest}",
        if noun.ends_with('x') { "es" } else { "s" }
    )
}
