//! The bounds along a line whose digits rise.

use crate::grid::Number;
use crate::techniques::prelude::*;

/// A bound on a cell, and the index of the cell that it comes from.
pub type Bound = (Number, usize);

/// The least that the cells before a cell allow it to be, and the most that those after it do.
pub fn bounds(values: &[Values], index: usize, by: Number) -> [Option<Bound>; 2] {
    let rise = |other: usize| by * (index as Number - other as Number);
    let bound = |other: usize, value| (Number::from(value) + rise(other), other);
    let least = (0..index).map(|other| bound(other, values[other].least()));
    let most = (index + 1..values.len()).map(|other| bound(other, values[other].greatest()));
    // Of equal bounds, the farthest cell's is told.
    let least = least.rev().max_by_key(|bound| bound.0);
    [least, most.rev().min_by_key(|bound| bound.0)]
}

pub fn within_bounds(values: &[Values], by: Number) -> Vec<Values> {
    let within = |index: usize| {
        let [least, most] = bounds(values, index, by);
        let range = least.map_or(0, |bound| bound.0)..=most.map_or(Number::MAX, |bound| bound.0);
        let own = values[index].iter();
        own.filter(|&value| range.contains(&value.into())).collect()
    };
    (0..values.len()).map(within).collect()
}
