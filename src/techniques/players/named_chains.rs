//! The short chains that have names of their own.

use super::links::{LinkGraph, Node, Reach, StrongLink};
use super::search::{has_no_repeats, linked, open_step};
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
        match because {
            Because::LastIn(House::Unit(unit, _)) => match grid.kind(unit) {
                UnitKind::Row | UnitKind::Column if self == Self::Line => true,
                UnitKind::Box if self == Self::Box => true,
                _ => self == Self::Unit,
            },
            _ => self == Self::Cell,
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
    let graph = LinkGraph::new(position, reach);
    for start in 0..graph.groups.len() {
        walk(
            (&graph, position.grid),
            start,
            places,
            &mut Vec::new(),
            &mut |chain| {
                if has_no_repeats(&chain) && has_shape(&chain, technique, position.grid) {
                    finds.keep(open_step(position, technique, vec![chain]));
                }
            },
        );
    }
}

/// Visits each way to go on from a false group by strong links in these places.
fn walk<G: Geometry>(
    (graph, grid): (&LinkGraph<G>, G),
    from: Node,
    places: &[In],
    links: &mut Vec<StrongLink<G::Cells>>,
    visit: &mut impl FnMut(Chain<G::Cells>),
) {
    let [place, later @ ..] = places else { return };
    for &(to, because) in graph.reasons[from]
        .iter()
        .filter(|&&(_, because)| place.holds(because, grid))
    {
        links.push((graph.groups[from], graph.groups[to], because));
        if later.is_empty() {
            visit(linked(links.iter().copied()));
        }
        graph.weak[to]
            .iter()
            .for_each(|next| walk((graph, grid), next, later, links, visit));
        links.pop();
    }
}

fn has_shape<G: Geometry>(chain: &Chain<G::Cells>, technique: Technique, grid: G) -> bool {
    let group = |at: usize| chain[at].group;
    let (first, last) = (group(0), group(chain.len() - 1));
    let lines = |a: usize, b: usize| {
        let kinds = grid
            .units_holding(group(a).cells | group(b).cells)
            .map(|unit| grid.kind(unit));
        kinds.filter(|&kind| kind <= UnitKind::Column)
    };
    let are_parallel = || lines(0, 1).next() == lines(2, 3).next();
    first.digit == last.digit
        && first != last
        && match technique {
            Skyscraper => {
                are_parallel() && lines(1, 2).next().is_some() && lines(0, 3).next().is_none()
            }
            TwoStringKite => !are_parallel(),
            EmptyRectangle => {
                // The pair's line and the far group's line both cross the line that joins the pair to the box.
                let (pair, joint) = (lines(0, 1).next(), lines(1, 2).next());
                let is_crossing = |line: Option<UnitKind>| {
                    line.zip(joint).is_some_and(|(line, joint)| line != joint)
                };
                chain[..2]
                    .iter()
                    .all(|link| link.group.single().is_some() && link.group.digit == last.digit)
                    && is_crossing(pair)
                    && lines(3, 3).any(|line| is_crossing(Some(line)))
            }
            _ => true,
        }
}
