//! The short chains that have names of their own.

use std::ops::RangeInclusive;

use super::links::{LinkGraph, Nodes, Reach};
use crate::techniques::prelude::*;

/// Where a strong link may lie: in units of these kinds, or with `None` in a cell.
type In = RangeInclusive<Option<UnitKind>>;

const CELL: In = None..=None;
const LINE: In = Some(UnitKind::Row)..=Some(UnitKind::Column);
const BOX: In = Some(UnitKind::Box)..=Some(UnitKind::Box);
const UNIT: In = Some(UnitKind::Row)..=Some(UnitKind::Group);

pub fn find<G: Geometry>(position: &Position<G>, technique: Technique, finds: &mut Finds<G>) {
    let (reach, places): (_, &[In]) = match technique {
        Skyscraper | TwoStringKite => (Reach::OneDigit, &[LINE; 2]),
        TurbotFish => (Reach::OneDigit, &[UNIT; 2]),
        EmptyRectangle => (Reach::Groups, &[LINE, BOX]),
        _ => (Reach::Plain, &[CELL, UNIT, CELL]),
    };
    let (graph, grid) = (LinkGraph::new(position, reach), position.grid);
    let kind = |because| match because {
        Because::LastIn(House::Unit(unit, _)) => Some(grid.kind(unit)),
        _ => None,
    };
    let all = Nodes::from_iter(0..graph.groups.len());
    // Each way has its strong links so far, and the groups at which the next may start.
    let mut ways = vec![(Vec::new(), &all)];
    for place in places {
        for (links, starts) in std::mem::take(&mut ways) {
            for from in starts.ones() {
                let reasons = graph.reasons[from].iter();
                for &(to, because) in reasons.filter(|own| place.contains(&kind(own.1))) {
                    let link = (graph.groups[from], graph.groups[to], because);
                    ways.push(([&links[..], &[link]].concat(), &graph.weak[to]));
                }
            }
        }
    }
    for chain in ways.into_iter().map(|(links, _)| linked(links)) {
        if has_no_repeats(&chain) && has_shape(&chain, technique, grid) {
            finds.keep(Deduction::of_ends(technique, vec![chain], position));
        }
    }
}

fn has_shape<G: Geometry>(chain: &Links<G>, technique: Technique, grid: G) -> bool {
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
