//! The short chains that have names of their own.

use super::chain_steps::{ends, has_no_repeats, linked, open_step};
use super::links::{LinkGraph, Node, Reach, StrongLink};
use crate::techniques::deduction::Finds;
use crate::techniques::geometry::{Geometry, UnitKind};
use crate::techniques::inference::{Because, Chain, House};
use crate::techniques::position::Position;
use crate::techniques::technique::Technique::{self, *};

/// Where a strong link lies.
#[derive(Clone, Copy, PartialEq)]
enum In {
    Cell,
    Line,
    Box,
    Unit,
}

impl In {
    fn holds<G: Geometry>(self, because: Because<G::Cells>, grid: G) -> bool {
        let Because::LastIn(House::Unit(unit, _)) = because else {
            return self == Self::Cell;
        };
        match self {
            Self::Cell => false,
            Self::Line => grid.kind(unit) <= UnitKind::Column,
            Self::Box => grid.kind(unit) == UnitKind::Box,
            Self::Unit => true,
        }
    }
}

pub(super) fn find<G: Geometry>(
    position: &Position<G>,
    technique: Technique,
    finds: &mut Finds<G::Cells>,
) {
    let (reach, places): (_, &[In]) = match technique {
        Skyscraper | TwoStringKite => (Reach::OneDigit, &[In::Line; 2]),
        TurbotFish => (Reach::OneDigit, &[In::Unit; 2]),
        EmptyRectangle => (Reach::Groups, &[In::Line, In::Box]),
        _ => (Reach::Plain, &[In::Cell, In::Unit, In::Cell]),
    };
    let (graph, grid) = (LinkGraph::new(position, reach), position.grid);
    let mut visit = |chain| {
        if has_no_repeats(&chain) && has_shape(&chain, technique, grid) {
            finds.keep(open_step(position, technique, vec![chain]));
        }
    };
    for start in 0..graph.groups.len() {
        walk(&graph, grid, start, places, &mut Vec::new(), &mut visit);
    }
}

/// Visits each way to go on from a false group by strong links in these places.
fn walk<G: Geometry>(
    graph: &LinkGraph<G>,
    grid: G,
    from: Node,
    places: &[In],
    links: &mut Vec<StrongLink<G::Cells>>,
    visit: &mut impl FnMut(Chain<G::Cells>),
) {
    let [place, later @ ..] = places else { return };
    let reasons = graph.reasons[from].iter();
    for &(to, because) in reasons.filter(|reason| place.holds(reason.1, grid)) {
        links.push((graph.groups[from], graph.groups[to], because));
        if later.is_empty() {
            visit(linked(links.iter().copied()));
        }
        for next in graph.weak[to].iter() {
            walk(graph, grid, next, later, links, visit);
        }
        links.pop();
    }
}

fn has_shape<G: Geometry>(chain: &Chain<G::Cells>, technique: Technique, grid: G) -> bool {
    let (first, last) = ends(chain);
    if first.digit != last.digit || first == last {
        return false;
    }
    // The kinds of line that hold two of the chain's groups.
    let lines = |a: usize, b: usize| {
        let units = grid.units_holding(chain[a].group.cells | chain[b].group.cells);
        let kinds = units.map(|unit| grid.kind(unit));
        kinds.filter(|&kind| kind <= UnitKind::Column)
    };
    let line = |a, b| lines(a, b).next();
    match technique {
        Skyscraper => line(0, 1) == line(2, 3) && line(1, 2).is_some() && line(0, 3).is_none(),
        TwoStringKite => line(0, 1) != line(2, 3),
        EmptyRectangle => {
            // The pair's line and the far group's line both cross the line that joins the pair to the box.
            let crosses = |kind| line(1, 2).is_some_and(|joint| kind != joint);
            let is_pair = first.single().is_some() && chain[1].group.single().is_some();
            is_pair && line(0, 1).is_some_and(crosses) && lines(3, 3).any(crosses)
        }
        _ => true,
    }
}
