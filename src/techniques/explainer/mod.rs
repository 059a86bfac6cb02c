//! The top of Sudoku Explainer's ladder, where a rating depends on the very order of search. It is for
//! standard Sudoku alone.

mod assumed_graph;
mod chains;
mod exclusion;
mod forcing;
mod graph;
mod proof;

pub(super) use forcing::nested::easiest as nested;
pub(crate) use forcing::{nested::Effort, threads::Threads};

use super::standard::{Cells, Standard};
use super::technique::Technique::{self, *};

type Position = super::position::Position<Standard>;
type Deduction = super::deduction::Deduction<Cells>;
type Finds = super::deduction::Finds<Cells>;
type Because = super::inference::Because<Cells>;

/// A set of up to nine things or places, a bit for each.
type Nine = u16;

pub(super) fn find(position: &Position, technique: Technique, finds: &mut Finds) {
    match technique {
        AlignedPairExclusion | AlignedTripleExclusion => {
            exclusion::find(position, technique, finds)
        }
        XCycle => chains::find(position, finds),
        Nishio | CellForcingChains | DynamicForcingChains | DynamicForcingChainsPlus => {
            forcing::find(position, technique, finds)
        }
        _ => {}
    }
}
