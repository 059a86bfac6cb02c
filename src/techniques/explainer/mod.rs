//! The top of Sudoku Explainer's ladder, where a rating depends on the very order of search. It is for
//! standard Sudoku alone.

mod chains;
mod exclusion;
mod forcing;
mod graph;
mod prelude;
mod proof;
mod view;

pub(super) use forcing::nested::easiest as nested;
pub(crate) use forcing::{nested::Effort, threads::Threads};

use prelude::*;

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
