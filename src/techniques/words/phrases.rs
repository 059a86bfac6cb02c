//! Names and short phrases, which the sentences share.

use super::Teller;
use crate::grid::english::{joined, list};
use crate::techniques::prelude::*;

impl<G: Geometry> Teller<'_, G> {
    pub fn cell(&self, cell: Cell) -> Place {
        self.position.grid.place(cell)
    }

    pub fn each_cell(&self, cells: G::Cells) -> impl Iterator<Item = Place> {
        cells.iter().map(|cell| self.cell(cell))
    }

    pub fn cells(&self, cells: G::Cells) -> String {
        list(self.each_cell(cells))
    }

    pub fn any_cell(&self, cells: G::Cells) -> String {
        joined(self.each_cell(cells), "or")
    }

    pub fn digit(&self, digit: Value) -> String {
        self.symbols.of(digit)
    }

    pub fn each_digit(&self, digits: Values) -> impl Iterator<Item = String> {
        digits.iter().map(|digit| self.digit(digit))
    }

    pub fn digits(&self, digits: Values) -> String {
        list(self.each_digit(digits))
    }

    pub fn any_digit(&self, digits: Values) -> String {
        joined(self.each_digit(digits), "or")
    }

    /// `1 to 4, 7 and 9`
    pub fn ranges(&self, digits: Values, conjunction: &str) -> String {
        let mut parts = Vec::new();
        for run in Vec::from_iter(digits.iter()).chunk_by(|a, b| a + 1 == *b) {
            match &Vec::from_iter(run.iter().map(|&digit| self.digit(digit)))[..] {
                [first, _, _, .., last] => parts.push(format!("{first} to {last}")),
                few => parts.extend_from_slice(few),
            }
        }
        joined(parts, conjunction)
    }

    pub fn unit(&self, unit: Unit) -> String {
        self.position.grid.name(unit)
    }

    pub fn units(&self, units: &[Unit]) -> String {
        list(units.iter().map(|&unit| self.unit(unit)))
    }

    /// Neighbouring units of one kind: `rows 1 to 3`, `the regions at r1c1 and r2c4`.
    pub fn area(&self, units: &[Unit]) -> String {
        let names = Vec::from_iter(units.iter().map(|&unit| self.unit(unit)));
        let halves = names.iter().filter_map(|name| name.rsplit_once(' '));
        let (kinds, ends): (Vec<_>, Vec<_>) = halves.unzip();
        if names.len() == 1 || kinds.iter().any(|&kind| kind != kinds[0]) {
            return list(&names);
        }
        let (noun, rest) = kinds[0].split_at(kinds[0].rfind(' ').unwrap_or(kinds[0].len()));
        let plural = if noun.ends_with('x') { "es" } else { "s" };
        match ends[..] {
            [first, _, .., last] if rest.is_empty() => format!("{noun}{plural} {first} to {last}"),
            _ => format!("{noun}{plural}{rest} {}", list(ends)),
        }
    }

    /// `r1c2 is 5`, `neither r1c2 nor r1c3 is 5`
    pub fn is(&self, group: impl Into<Group<G::Cells>>, holds: bool) -> String {
        let Group { cells, digit } = group.into();
        let (places, digit) = (self.each_cell(cells), self.digit(digit));
        match (cells.len(), holds) {
            (_, true) => format!("{} is {digit}", joined(places, "or")),
            (1, false) => format!("{} is not {digit}", list(places)),
            (2, false) => format!("neither {} is {digit}", joined(places, "nor")),
            (_, false) => format!("none of {} is {digit}", list(places)),
        }
    }

    /// `r1c2 (1, 2 or 5) and r1c3 (1 or 5)`
    pub fn pencilled<'m>(&self, marks: impl IntoIterator<Item = &'m Pencilled>) -> String {
        let one = |&(cell, digits): &_| format!("{} ({})", self.cell(cell), self.any_digit(digits));
        list(marks.into_iter().map(one))
    }

    /// `r1c1 (1 to 4 or 7) and r1c2 (5 or 9)`
    pub fn marks(&self, cells: G::Cells) -> String {
        let marks = |cell| self.ranges(self.position.marks(cell), "or");
        let one = |cell| format!("{} ({})", self.cell(cell), marks(cell));
        list(cells.iter().map(one))
    }
}

/// A phrase that is left out unless it applies.
pub fn only_if(applies: bool, phrase: impl Into<String>) -> String {
    applies.then_some(phrase).map_or(String::new(), Into::into)
}
