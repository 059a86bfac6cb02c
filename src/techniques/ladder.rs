//! The ladder that decides how hard a puzzle is: Sudoku Explainer's techniques, in its order. For other
//! puzzles the players' techniques and those of the rules join them, each by its level.

use std::ops::RangeInclusive;
use std::sync::LazyLock;

use super::Technique::{self, *};
use super::{Finds, Geometry, Position, Rating, Steps};
use super::{intersections, players, singles, subsets, uniqueness, wings};

/// The techniques that go on to place a single, which players count as a step of its own.
pub(super) const DIRECT: [Technique; 4] = [
    DirectPointing,
    DirectClaiming,
    DirectHiddenPair,
    DirectHiddenTriple,
];

/// The techniques that are found together with an earlier one.
const ON_SHARED_RUNGS: [Technique; 6] = [
    UniqueLoop,
    YCycle,
    XChain,
    Cycle,
    ForcingChain,
    UnitForcingChains,
];

/// The rated techniques. A finder that looks for several has one rung, named by the first of them.
static STANDARD: LazyLock<Vec<Technique>> = LazyLock::new(|| {
    let rated = Technique::on_ladders().filter(|technique| technique.base() > Rating::ZERO);
    rated.filter(|own| !ON_SHARED_RUNGS.contains(own)).collect()
});

static OTHER: LazyLock<Vec<Technique>> = LazyLock::new(|| {
    let mut rungs = Vec::from_iter(players::LADDER.iter().map(|rung| rung[0]).chain(DIRECT));
    rungs.sort_by_key(|technique| technique.level());
    rungs
});

/// The finder of a rung of Sudoku Explainer's ladder, or of one that only this kind of grid has.
pub(super) fn find<G: Geometry>(
    position: &Position<G>,
    technique: Technique,
    finds: &mut Finds<G::Cells>,
) {
    match technique {
        LastCell => singles::last_cell(position, finds),
        HiddenSingleInBox | HiddenSingleInLine => singles::hidden(position, technique, finds),
        NakedSingle => singles::naked(position, finds),
        DirectPointing | DirectClaiming | Pointing | Claiming => {
            intersections::find(position, technique, finds);
        }
        DirectHiddenPair | DirectHiddenTriple | HiddenPair | HiddenTriple | HiddenQuad => {
            subsets::hidden(position, technique, finds);
        }
        NakedPair | NakedTriple | NakedQuad => subsets::naked(position, technique, finds),
        XWing | Swordfish | Jellyfish => subsets::fish(position, technique, finds),
        XyWing | XyzWing => wings::find(position, technique, finds),
        // Any rule beyond houses could tell a deadly pattern's two solutions apart.
        UniqueRectangle | UniqueLoop | Bug if position.grid.demands().is_some() => {}
        UniqueRectangle | UniqueLoop => uniqueness::loops(position, finds),
        Bug => uniqueness::bug(position, finds),
        _ => G::find_own(position, technique, finds),
    }
}

fn steps_on_rung<G: Geometry>(
    position: &Position<G>,
    rung: Technique,
    mut finds: Finds<G::Cells>,
) -> Steps<G> {
    if G::IS_STANDARD {
        find(position, rung, &mut finds);
    } else if !position.grid.is_out_of_time() {
        players::find(position, rung, &mut finds);
        for step in &mut finds.steps {
            step.rating = rung.level();
        }
    }
    finds.steps
}

/// The `wanted` steps of the first rung that has any. Only rungs that start within `range` are tried.
pub(super) fn next<G: Geometry>(
    position: &Position<G>,
    range: RangeInclusive<Rating>,
    wanted: &Finds<G::Cells>,
) -> Option<Steps<G>> {
    let rungs = if G::IS_STANDARD { &*STANDARD } else { &*OTHER };
    let tried = rungs.iter().filter(|rung| range.contains(&rung.level()));
    let mut by_rung = tried.map(|&rung| steps_on_rung(position, rung, wanted.clone()));
    by_rung.find(|steps| !steps.is_empty())
}

/// The steps of the rung that finds `technique`, up to the rating `allowed`.
pub(super) fn steps_like<G: Geometry>(
    position: &Position<G>,
    technique: Technique,
    allowed: Rating,
) -> Steps<G> {
    let rungs = STANDARD.partition_point(|&first| first as usize <= technique as usize);
    let mut steps = steps_on_rung(position, STANDARD[rungs - 1], Finds::new(allowed));
    steps.retain(|step| step.rating <= allowed);
    steps
}
