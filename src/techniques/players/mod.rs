//! The techniques that players learn, the easiest to see first.

mod als;
mod chain_steps;
mod colours;
mod fins;
mod links;
mod named_chains;
mod rectangles;
mod search;
mod sue_de_coq;

use std::cmp::Reverse;

pub(super) use chain_steps::ends;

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
        SimpleColouring => return colours::find(position, finds),
        SueDeCoq => return sue_de_coq::find(position, finds),
        AlsXz => return als::xz(position, finds),
        AlsXyWing => return als::xy_wing(position, finds),
        Skyscraper | TwoStringKite | TurbotFish | EmptyRectangle | WWing => named_chains::find,
        RemotePair | XChain | XyChain | AlternatingChain | GroupedChain | AlsChain => search::find,
        UniqueRectangle | IncompleteRectangle | UniqueRectangle5 | UniqueRectangle6
        | HiddenRectangle => rectangles::find,
        FinnedXWing | FinnedSwordfish | FinnedJellyfish => fins::find,
        _ => ladder::find,
    };
    find(position, technique, finds);
}

/// How many rungs there are below a technique's.
pub(super) fn height(technique: Technique) -> usize {
    let own = LADDER.iter().position(|rung| rung.contains(&technique));
    own.unwrap_or(LADDER.len())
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
    let leaves_single = |step: &Deduction<G::Cells>| {
        let mut next = position.clone();
        next.apply(step);
        singles::has_any(&next)
    };
    LADDER.iter().find_map(|rung| {
        let steps = steps_on_rung(position, rung, Rating::default());
        steps.into_iter().min_by_key(|step| {
            let is_fruitless = step.placement.is_none() && !leaves_single(step);
            let most_removed = Reverse(step.eliminations.len());
            (is_fruitless, step.length(), step.cells.len(), most_removed)
        })
    })
}

/// Every step of a technique that is on this ladder.
pub(super) fn steps_of<G: Geometry>(
    position: &Position<G>,
    technique: Technique,
) -> Option<Vec<Deduction<G::Cells>>> {
    let rung = LADDER.get(height(technique))?;
    Some(steps_on_rung(position, rung, NO_CEILING))
}
