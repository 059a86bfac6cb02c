//! Short phrases that the sentences share.

use crate::grid::board::DigitSet;
use crate::grid::english::{joined, list};
use crate::techniques::inference::Group;
use crate::techniques::step::Pencilled;

pub(super) fn either(digits: DigitSet) -> String {
    joined(digits.iter(), "or")
}

/// `r1c2 is 5`, `neither r1c2 nor r1c3 is 5`
pub(super) fn is(group: impl Into<Group>, holds: bool) -> String {
    let Group { cells, digit } = group.into();
    match (cells.len(), holds) {
        (_, true) => format!("{} is {digit}", joined(cells.iter(), "or")),
        (1, false) => format!("{} is not {digit}", list(cells.iter())),
        (2, false) => format!("neither {} is {digit}", joined(cells.iter(), "nor")),
        (_, false) => format!("none of {} is {digit}", list(cells.iter())),
    }
}

/// `r1c2 (1, 2 or 5) and r1c3 (1 or 5)`
pub(super) fn pencilled<'a>(marks: impl IntoIterator<Item = &'a Pencilled>) -> String {
    list(
        marks
            .into_iter()
            .map(|&(cell, digits)| format!("{cell} ({})", either(digits))),
    )
}

pub(super) fn capitalised(text: &str) -> String {
    let (initial, rest) = text.split_at_checked(1).unwrap_or_default();
    initial.to_uppercase() + rest
}
