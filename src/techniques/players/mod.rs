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

use super::position::{Finder, Position};
use super::rating::Rating;
use super::step::{Finds, Step};
use super::technique::Technique::{self, *};
use super::{forcing, intersections, ladder, singles, subsets, uniqueness, wings};

/// Each finder is given the first of its techniques, and looks for them all.
const LADDER: &[(&[Technique], Finder)] = &[
    (&[LastCell], singles::last_cell),
    (&[HiddenSingleInBox], singles::hidden),
    (&[HiddenSingleInLine], singles::hidden),
    (&[NakedSingle], singles::naked),
    (&[Pointing], intersections::find),
    (&[Claiming], intersections::find),
    (&[NakedPair], subsets::naked),
    (&[HiddenPair], subsets::hidden),
    (&[NakedTriple], subsets::naked),
    (&[HiddenTriple], subsets::hidden),
    (&[XWing], subsets::fish),
    (&[NakedQuad], subsets::naked),
    (&[Skyscraper], named_chains::find),
    (&[TwoStringKite], named_chains::find),
    (&[TurbotFish], named_chains::find),
    (&[XyWing], wings::find),
    (&[Swordfish], subsets::fish),
    (&[RemotePair], search::find),
    (&[UniqueRectangle], rectangles::find),
    (&[Bug], uniqueness::bug),
    (&[EmptyRectangle], named_chains::find),
    (&[WWing], named_chains::find),
    (&[XyzWing], wings::find),
    (&[HiddenQuad], subsets::hidden),
    (&[FinnedXWing, SashimiXWing], fins::find),
    (&[SimpleColouring], colours::find),
    (&[IncompleteRectangle], rectangles::find),
    (&[UniqueRectangle5], rectangles::find),
    (&[UniqueRectangle6], rectangles::find),
    (&[HiddenRectangle], rectangles::find),
    (&[UniqueLoop], uniqueness::loops),
    (&[Jellyfish], subsets::fish),
    (&[FinnedSwordfish, SashimiSwordfish], fins::find),
    (&[XChain, XCycle], search::find),
    (&[XyChain, YCycle], search::find),
    (&[FinnedJellyfish, SashimiJellyfish], fins::find),
    (&[SueDeCoq], sue_de_coq::find),
    (&[AlternatingChain, AlternatingLoop], search::find),
    (&[GroupedChain, GroupedLoop], search::find),
    (&[AlsXz], als::xz),
    (&[AlsXyWing], als::xy_wing),
    (&[AlsChain, AlsLoop], search::find),
    (&[Nishio], forcing::find),
    (&[CellForcingChains, UnitForcingChains], forcing::find),
    (&[DynamicForcingChains], forcing::find),
    (&[DynamicForcingChainsPlus], forcing::find),
];

/// How many rungs there are below a technique's.
pub(super) fn height(technique: Technique) -> usize {
    LADDER
        .iter()
        .take_while(|(techniques, _)| !techniques.contains(&technique))
        .count()
}

fn steps_on_rungs(position: &Position, rungs: &[(&[Technique], Finder)]) -> Option<Vec<Step>> {
    let run_finder = |&(techniques, find): &(&[Technique], Finder)| {
        ladder::run_finder(
            position,
            (techniques[0], find),
            Finds::new(Rating::default()),
        )
    };
    rungs.iter().map(run_finder).find(|steps| !steps.is_empty())
}

/// The shortest step on the first rung that has any, preferring steps that place a digit or leave a single.
pub(super) fn simplest(position: &Position) -> Option<Step> {
    const SINGLES: usize = 4;
    let is_fruitless = |step: &Step| {
        let mut next = *position;
        next.apply(step);
        step.placement.is_none() && steps_on_rungs(&next, &LADDER[..SINGLES]).is_none()
    };
    let steps = steps_on_rungs(position, LADDER)?.into_iter();
    steps.min_by_key(|step| {
        (
            is_fruitless(step),
            step.length(),
            step.cells.len(),
            Reverse(step.eliminations.len()),
        )
    })
}

/// Every step of a technique that is on this ladder.
pub(super) fn steps_of(position: &Position, technique: Technique) -> Option<Vec<Step>> {
    let &(techniques, find) = LADDER
        .iter()
        .find(|(techniques, _)| techniques.contains(&technique))?;
    Some(ladder::run_finder(
        position,
        (techniques[0], find),
        Finds::new(super::rating::NO_CEILING),
    ))
}
