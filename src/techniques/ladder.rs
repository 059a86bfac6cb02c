//! The ladder that decides how hard a puzzle is: Sudoku Explainer's techniques, in its order. For other
//! puzzles the players' techniques and those of the rules join them, each by its level.

use std::ops::RangeInclusive;
use std::sync::LazyLock;

use super::deduction::{Deduction, Finds};
use super::explainer::Effort;
use super::geometry::Geometry;
use super::position::Position;
use super::rating::Rating;
use super::technique::Technique::{self, *};
use super::{intersections, players, singles, subsets, uniqueness, wings};
/// Each rung is named by the first of the techniques that its finder looks for.
const STANDARD: [Technique; 30] = [
    LastCell,
    HiddenSingleInBox,
    HiddenSingleInLine,
    DirectPointing,
    DirectClaiming,
    DirectHiddenPair,
    NakedSingle,
    DirectHiddenTriple,
    Pointing,
    Claiming,
    NakedPair,
    XWing,
    HiddenPair,
    NakedTriple,
    Swordfish,
    HiddenTriple,
    XyWing,
    XyzWing,
    UniqueRectangle,
    NakedQuad,
    Jellyfish,
    HiddenQuad,
    Bug,
    AlignedPairExclusion,
    XCycle,
    AlignedTripleExclusion,
    Nishio,
    CellForcingChains,
    DynamicForcingChains,
    DynamicForcingChainsPlus,
];

static OTHER: LazyLock<Vec<Technique>> = LazyLock::new(|| {
    let mut rungs = Vec::from_iter(players::LADDER.iter().map(|rung| rung[0]));
    rungs.extend([
        DirectPointing,
        DirectClaiming,
        DirectHiddenPair,
        DirectHiddenTriple,
    ]);
    rungs.sort_by_key(|technique| technique.level());
    rungs
});

/// The finder of a rung of Sudoku Explainer's ladder, or of one that only this kind of grid has.
pub(super) fn find<G: Geometry>(
    position: &Position<G>,
    technique: Technique,
    finds: &mut Finds<G::Cells>,
) {
    let find = match technique {
        LastCell => singles::last_cell,
        HiddenSingleInBox | HiddenSingleInLine => singles::hidden,
        NakedSingle => singles::naked,
        DirectPointing | DirectClaiming | Pointing | Claiming => intersections::find,
        DirectHiddenPair | DirectHiddenTriple | HiddenPair | HiddenTriple | HiddenQuad => {
            subsets::hidden
        }
        NakedPair | NakedTriple | NakedQuad => subsets::naked,
        XWing | Swordfish | Jellyfish => subsets::fish,
        XyWing | XyzWing => wings::find,
        UniqueRectangle | UniqueLoop => uniqueness::loops,
        Bug => uniqueness::bug,
        _ => G::find_own,
    };
    find(position, technique, finds);
}

fn steps_on_rung<G: Geometry>(
    position: &Position<G>,
    rung: Technique,
    mut finds: Finds<G::Cells>,
) -> Vec<Deduction<G::Cells>> {
    if G::IS_STANDARD {
        find(position, rung, &mut finds);
    } else if !position.grid.is_out_of_time() {
        players::find(position, rung, &mut finds);
        finds
            .steps
            .iter_mut()
            .for_each(|step| step.rating = rung.level());
    }
    finds.steps
}

/// The steps of the first rung that has any: its lowest rated, and all no harder than `allowed`. Only
/// rungs that start within `range` are tried. With no step, the error is the lowest rating that an
/// untried step can have.
pub(super) fn next<G: Geometry>(
    position: &Position<G>,
    (allowed, is_silent): (Rating, bool),
    range: RangeInclusive<Rating>,
    effort: Option<Effort>,
) -> Result<Vec<Deduction<G::Cells>>, Rating> {
    let rungs = if G::IS_STANDARD {
        &STANDARD[..]
    } else {
        &OTHER[..]
    }
    .iter();
    let steps = rungs
        .filter(|technique| range.contains(&technique.level()))
        .map(|&rung| steps_on_rung(position, rung, Finds::easiest(allowed, is_silent)))
        .find(|steps| !steps.is_empty());
    steps.map_or_else(
        || G::beyond(position, allowed, effort.ok_or(Trial.base())?),
        Ok,
    )
}

/// The steps of the rung that finds `technique`, up to the rating `allowed`.
pub(super) fn steps_like<G: Geometry>(
    position: &Position<G>,
    technique: Technique,
    allowed: Rating,
) -> Vec<Deduction<G::Cells>> {
    let rung = STANDARD
        .into_iter()
        .rfind(|&first| first as usize <= technique as usize);
    let mut steps = rung
        .map(|rung| steps_on_rung(position, rung, Finds::new(allowed)))
        .unwrap_or_default();
    steps.retain(|step| step.rating <= allowed);
    steps
}
