//! The top of Sudoku Explainer's ladder, where a rating depends on the very order of search. It is for
//! standard Sudoku alone.

mod chains;
mod exclusion;
mod forcing;
mod graph;
mod ids;
mod proof;
mod view;

pub(super) use forcing::nested::easiest as nested;
pub(crate) use forcing::{nested::Effort, threads::Threads};

use super::Technique::{self, *};
use super::standard::{Cells, Standard};
use graph::{Graph, HOUSES, HouseId, Order};
use ids::{Id, IdSet};
use proof::{Eliminations, Form, Ground, Lemma, Link, Proof};
use view::{Node, View};

type Position = super::Position<Standard>;
type Deduction = super::Deduction<Cells>;
type Finds = super::Finds<Cells>;
type Because = super::Because<Cells>;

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
