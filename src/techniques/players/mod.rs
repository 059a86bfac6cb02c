//! The techniques that players learn, the easiest to see first.

mod als;
mod colours;
mod fins;
mod links;
mod named_chains;
mod rectangles;
mod search;
mod sue_de_coq;

use std::cmp::Reverse;

use super::{ladder, singles};
use crate::techniques::cell_set::CellSet;
use crate::techniques::deduction::{Deduction, Finds};
use crate::techniques::geometry::Geometry;
use crate::techniques::position::Position;
use crate::techniques::rating::{NO_CEILING, Rating};
use crate::techniques::technique::Technique::{self, *};
/// Each rung's finder is given the first of its techniques, and looks for them all.
pub(super) const LADDER: &[&[Technique]] = &[
    &[LastCell],
    &[LastOfSum],
    &[HiddenSingleInBox],
    &[HiddenSingleInLine],
    &[NakedSingle],
    &[OnlyCombination],
    &[DirectRule],
    &[InnieOrOutie],
    &[Combinations],
    &[RuleOnCandidates],
    &[Pointing],
    &[Claiming],
    &[InniesOrOuties],
    &[RequiredDigit],
    &[NakedPair],
    &[HiddenPair],
    &[NakedTriple],
    &[HiddenTriple],
    &[Leftovers],
    &[InniesAndOuties],
    &[XWing],
    &[NakedQuad],
    &[Skyscraper],
    &[TwoStringKite],
    &[TurbotFish],
    &[XyWing],
    &[Swordfish],
    &[RemotePair],
    &[UniqueRectangle],
    &[Bug],
    &[EmptyRectangle],
    &[WWing],
    &[XyzWing],
    &[HiddenQuad],
    &[FinnedXWing, SashimiXWing],
    &[SimpleColouring],
    &[IncompleteRectangle],
    &[UniqueRectangle5],
    &[UniqueRectangle6],
    &[HiddenRectangle],
    &[UniqueLoop],
    &[Jellyfish],
    &[FinnedSwordfish, SashimiSwordfish],
    &[XChain, XCycle],
    &[XyChain, YCycle],
    &[FinnedJellyfish, SashimiJellyfish],
    &[SueDeCoq],
    &[AlternatingChain, AlternatingLoop],
    &[GroupedChain, GroupedLoop],
    &[AlsXz],
    &[AlsXyWing],
    &[AlsChain, AlsLoop],
    &[Nishio],
    &[CellForcingChains, UnitForcingChains],
    &[DynamicForcingChains, RuleChain],
    &[DynamicForcingChainsPlus],
];

/// The finder of a rung of this ladder.
pub(super) fn find<G: Geometry>(
    position: &Position<G>,
    technique: Technique,
    finds: &mut Finds<G::Cells>,
) {
    let find = match technique {
        Skyscraper | TwoStringKite | TurbotFish | EmptyRectangle | WWing => named_chains::find,
        RemotePair | XChain | XyChain | AlternatingChain | GroupedChain | AlsChain => search::find,
        UniqueRectangle | IncompleteRectangle | UniqueRectangle5 | UniqueRectangle6
        | HiddenRectangle => rectangles::find,
        FinnedXWing | FinnedSwordfish | FinnedJellyfish => fins::find,
        SimpleColouring => colours::find,
        SueDeCoq => sue_de_coq::find,
        AlsXz => als::xz,
        AlsXyWing => als::xy_wing,
        _ => ladder::find,
    };
    find(position, technique, finds);
}

/// How many rungs there are below a technique's.
pub(super) fn height(technique: Technique) -> usize {
    LADDER
        .iter()
        .take_while(|techniques| !techniques.contains(&technique))
        .count()
}

fn steps_on_rung<G: Geometry>(
    position: &Position<G>,
    rung: &[Technique],
    allowed: Rating,
) -> Vec<Deduction<G::Cells>> {
    let mut finds = Finds::new(allowed);
    if !position.grid.is_out_of_time() {
        find(position, rung[0], &mut finds);
    }
    finds.steps
}

/// The shortest step on the first rung that has any, preferring steps that place a digit or leave a single.
pub(super) fn simplest<G: Geometry>(position: &Position<G>) -> Option<Deduction<G::Cells>> {
    let is_fruitless = |step: &Deduction<G::Cells>| {
        let mut next = position.clone();
        next.apply(step);
        !singles::has_any(&next)
    };
    let mut rungs = LADDER
        .iter()
        .map(|rung| steps_on_rung(position, rung, Rating::default()));
    let steps = rungs.find(|steps| !steps.is_empty())?.into_iter();
    steps.min_by_key(|step| {
        (
            step.placement.is_none() && is_fruitless(step),
            step.length(),
            step.cells.len(),
            Reverse(step.eliminations.len()),
        )
    })
}

/// Every step of a technique that is on this ladder.
pub(super) fn steps_of<G: Geometry>(
    position: &Position<G>,
    technique: Technique,
) -> Option<Vec<Deduction<G::Cells>>> {
    Some(steps_on_rung(
        position,
        LADDER.get(height(technique))?,
        NO_CEILING,
    ))
}
