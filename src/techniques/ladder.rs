//! Sudoku Explainer's techniques, in its order.

use std::ops::RangeInclusive;

use super::forcing::nested::{self, Effort};
use super::position::{Finder, Position};
use super::rating::Rating;
use super::step::{Finds, Step};
use super::technique::Technique::{self, *};
use super::{chains, exclusion, forcing, intersections, singles, subsets, uniqueness, wings};

/// Each rung is a finder, with the first of the techniques that it looks for.
const LADDER: [(Technique, Finder); 30] = [
    (LastCell, singles::last_cell),
    (HiddenSingleInBox, singles::hidden),
    (HiddenSingleInLine, singles::hidden),
    (DirectPointing, intersections::find),
    (DirectClaiming, intersections::find),
    (DirectHiddenPair, subsets::hidden),
    (NakedSingle, singles::naked),
    (DirectHiddenTriple, subsets::hidden),
    (Pointing, intersections::find),
    (Claiming, intersections::find),
    (NakedPair, subsets::naked),
    (XWing, subsets::fish),
    (HiddenPair, subsets::hidden),
    (NakedTriple, subsets::naked),
    (Swordfish, subsets::fish),
    (HiddenTriple, subsets::hidden),
    (XyWing, wings::find),
    (XyzWing, wings::find),
    (UniqueRectangle, uniqueness::loops),
    (NakedQuad, subsets::naked),
    (Jellyfish, subsets::fish),
    (HiddenQuad, subsets::hidden),
    (Bug, uniqueness::bug),
    (AlignedPairExclusion, exclusion::find),
    (XCycle, chains::find),
    (AlignedTripleExclusion, exclusion::find),
    (Nishio, forcing::find),
    (CellForcingChains, forcing::find),
    (DynamicForcingChains, forcing::find),
    (DynamicForcingChainsPlus, forcing::find),
];

pub(super) fn run_finder(
    position: &Position,
    (technique, find): (Technique, Finder),
    mut finds: Finds,
) -> Vec<Step> {
    find(position, technique, &mut finds);
    finds.steps
}

/// The steps of the first rung that has any: its lowest rated, and all no harder than `allowed`. Only
/// rungs that start within `range` are tried. With no step, the error is the lowest rating that an
/// untried step can have.
pub(super) fn next(
    position: &Position,
    allowed: Rating,
    range: RangeInclusive<Rating>,
    effort: Option<Effort>,
) -> Result<Vec<Step>, Rating> {
    let rungs = LADDER
        .into_iter()
        .filter(|(technique, _)| range.contains(&technique.base()));
    let steps = rungs
        .map(|rung| run_finder(position, rung, Finds::easiest(allowed)))
        .find(|steps| !steps.is_empty());
    steps.map_or_else(|| beyond(position, allowed, effort), Ok)
}

/// Nested chains, for a position in which the ladders have no step.
pub(super) fn beyond(
    position: &Position,
    allowed: Rating,
    effort: Option<Effort>,
) -> Result<Vec<Step>, Rating> {
    nested::easiest(position, allowed, effort.ok_or(Trial.base())?)
}

/// The steps of the rung that finds `technique`, up to the rating `allowed`.
pub(super) fn steps_like(position: &Position, technique: Technique, allowed: Rating) -> Vec<Step> {
    let rung = LADDER
        .into_iter()
        .rfind(|&(first, _)| first as usize <= technique as usize);
    let mut steps = rung
        .map(|rung| run_finder(position, rung, Finds::new(allowed)))
        .unwrap_or_default();
    steps.retain(|step| step.rating <= allowed);
    steps
}
