//! How many clues a puzzle is to have.

use std::ops::RangeInclusive;

use crate::grid::Shape;
use crate::grid::board::Symmetry;
use crate::grid::random::Random;

/// Whether a pattern can have one of the `wanted` numbers, from `fewest` up to all but one cell.
pub(super) fn can_have_clues(
    wanted: &RangeInclusive<usize>,
    fewest: usize,
    shape: Shape,
    symmetry: Symmetry,
) -> bool {
    (fewest..shape.cells())
        .any(|clues| wanted.contains(&clues) && symmetry.allows(clues, shape.extent()[1]))
}

/// The number of clues at which an attempt stops: random within `wanted`, or its start if it is open-ended.
pub(super) fn floor(
    wanted: Option<&RangeInclusive<usize>>,
    cells: usize,
    random: &mut Random,
) -> usize {
    match wanted.map(|range| (*range.start(), *range.end())) {
        Some((least, most)) if least < most && most <= cells => {
            least + random.below(most.min(cells - 1) - least + 1)
        }
        wanted => wanted.map_or(0, |(least, _)| least),
    }
}
