//! The orders in which techniques are tried, and the finder of each.
//!
//! A *rung* is the techniques that one finder looks for together. It is named by the first of them.

use std::cmp::Reverse;
use std::ops::RangeInclusive;
use std::sync::LazyLock;

use super::players::{als, colours, fins, named_chains, search, sue_de_coq};
use super::prelude::*;
use super::uniqueness::rectangles;
use super::{intersections, singles, subsets, uniqueness, wings};

#[derive(Clone, Copy, PartialEq, Eq)]
#[cfg_attr(feature = "cli", derive(clap::ValueEnum))]
pub(crate) enum Ladder {
    Players,
    /// Sudoku Explainer's ladder, which alone decides ratings.
    Explainer,
}

/// The players' rungs, the easiest to see first.
const PLAYERS: &[&[Technique]] = &[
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

/// The techniques that go on to place a single, which players count as a step of its own.
const DIRECT: [Technique; 4] = [
    DirectPointing,
    DirectClaiming,
    DirectHiddenPair,
    DirectHiddenTriple,
];

/// The techniques that Sudoku Explainer finds together with an earlier one.
const ON_SHARED_RUNGS: [Technique; 6] = [
    UniqueLoop,
    YCycle,
    XChain,
    Cycle,
    ForcingChain,
    UnitForcingChains,
];

/// The rungs that rate a standard puzzle: Sudoku Explainer's, in its order.
static RATING: LazyLock<Vec<Technique>> = LazyLock::new(|| {
    let rated = Technique::on_ladders().filter(|technique| technique.base() > Rating::ZERO);
    rated.filter(|own| !ON_SHARED_RUNGS.contains(own)).collect()
});

/// The rungs that grade any other puzzle: the players' and the direct ones, by their levels.
static GRADING: LazyLock<Vec<Technique>> = LazyLock::new(|| {
    let mut rungs = Vec::from_iter(PLAYERS.iter().map(|rung| rung[0]).chain(DIRECT));
    rungs.sort_by_key(|technique| technique.level());
    rungs
});

type Finder<G> = fn(&Position<G>, Technique, &mut Finds<G>);

impl Ladder {
    fn finder<G: Geometry>(self, rung: Technique, grid: G) -> Finder<G> {
        match rung {
            LastCell => singles::last_cell,
            HiddenSingleInBox | HiddenSingleInLine => singles::hidden,
            NakedSingle => singles::naked,
            DirectPointing | DirectClaiming | Pointing | Claiming => intersections::find,
            DirectHiddenPair | DirectHiddenTriple => subsets::hidden,
            HiddenPair | HiddenTriple | HiddenQuad => subsets::hidden,
            NakedPair | NakedTriple | NakedQuad => subsets::naked,
            XWing | Swordfish | Jellyfish => subsets::fish,
            FinnedXWing | FinnedSwordfish | FinnedJellyfish => fins::find,
            XyWing | XyzWing => wings::find,
            UniqueRectangle | IncompleteRectangle | UniqueRectangle5 | UniqueRectangle6
            | HiddenRectangle | UniqueLoop | Bug => match (rung, self) {
                // Any rule beyond houses could tell a deadly pattern's two solutions apart.
                _ if grid.demands().is_some() => |_, _, _| {},
                (UniqueLoop, _) | (UniqueRectangle, Self::Explainer) => uniqueness::loops,
                (Bug, _) => uniqueness::bug,
                _ => rectangles::find,
            },
            SimpleColouring => colours::find,
            Skyscraper | TwoStringKite | TurbotFish | EmptyRectangle | WWing => named_chains::find,
            RemotePair | XChain | XyChain => search::find,
            AlternatingChain | GroupedChain | AlsChain => search::find,
            SueDeCoq => sue_de_coq::find,
            AlsXz => als::xz,
            AlsXyWing => als::xy_wing,
            _ => G::find_own,
        }
    }

    /// A key that grows with how hard a step is.
    pub(super) fn height<G: Geometry>(self, step: &Deduction<G>) -> (usize, Rating) {
        let rung = players_rung(step.technique).unwrap_or(PLAYERS.len());
        match self {
            Self::Players => (rung, step.technique.base()),
            Self::Explainer => (0, step.rating),
        }
    }
}

fn players_rung(technique: Technique) -> Option<usize> {
    PLAYERS.iter().position(|rung| rung.contains(&technique))
}

/// Whether a technique is sought in standard Sudoku alone.
pub(crate) fn is_for_standard(technique: Technique) -> bool {
    matches!(technique, CellForcingChains | UnitForcingChains)
        || players_rung(technique).is_none() && !DIRECT.contains(&technique)
}

impl<G: Geometry> Position<G> {
    /// The steps of one rung that `wanted` keeps.
    fn find(&self, ladder: Ladder, rung: Technique, mut wanted: Finds<G>) -> Steps<G> {
        if !self.grid.is_out_of_time() {
            ladder.finder(rung, self.grid)(self, rung, &mut wanted);
        }
        wanted.steps
    }

    /// The same, with the ratings that count toward a puzzle's.
    fn find_rated(&self, rung: Technique, wanted: Finds<G>) -> Steps<G> {
        if G::IS_STANDARD {
            return self.find(Ladder::Explainer, rung, wanted);
        }
        let mut steps = self.find(Ladder::Players, rung, wanted);
        steps.iter_mut().for_each(|step| step.rating = rung.level());
        steps
    }

    /// The `wanted` steps of the first rating rung that has any. Only rungs that start within `range` are tried.
    pub fn next_round(&self, range: RangeInclusive<Rating>, wanted: Finds<G>) -> Option<Steps<G>> {
        let rungs = if G::IS_STANDARD { &*RATING } else { &*GRADING };
        let tried = rungs.iter().filter(|rung| range.contains(&rung.level()));
        let mut by_rung = tried.map(|&rung| self.find_rated(rung, wanted.clone()));
        by_rung.find(|steps| !steps.is_empty())
    }

    /// The shortest step on the first rung that has any. Players prefer one that places a digit or leaves a single.
    pub fn simplest(&self, ladder: Ladder) -> Option<Deduction<G>> {
        let gain = |step: &Deduction<G>| Reverse(step.eliminations.len());
        let best = if ladder == Ladder::Players {
            let find = |rung: &&[_]| self.find(ladder, rung[0], Finds::new(Rating::ZERO));
            let steps = PLAYERS.iter().map(find).find(|steps| !steps.is_empty())?;
            steps.into_iter().min_by_key(|step| {
                let is_fruitless = step.placement.is_none() && !singles::are_left_by(step, self);
                (is_fruitless, step.length(), step.cells.len(), gain(step))
            })
        } else {
            let wanted = Finds::easiest(Rating::ZERO, false);
            let steps = self.next_round(Rating::ZERO..=NO_CEILING, wanted)?;
            steps.into_iter().min_by_key(|step| {
                let kind = (step.technique as usize, step.placement.is_none());
                (kind, step.length(), gain(step))
            })
        };
        Some(best?.with_all_eliminations(self))
    }

    /// Every step of the rung for `technique`: on the players' ladder, if it is on that.
    pub fn all_steps_like(&self, technique: Technique) -> Steps<G> {
        let rated = RATING.partition_point(|&first| first as usize <= technique as usize);
        match players_rung(technique) {
            Some(rung) => self.find(Ladder::Players, PLAYERS[rung][0], Finds::new(NO_CEILING)),
            None => self.find_rated(RATING[rated - 1], Finds::new(NO_CEILING)),
        }
    }
}
