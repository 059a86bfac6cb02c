//! Alternating inference chains and loops of any length: the shortest between each pair of ends.

use super::links::{LinkGraph, Node, Nodes, Reach, StrongLink};
use crate::grid::Values;
use crate::techniques::cell_set::CellSet;
use crate::techniques::deduction::{Deduction, Finds, Reason};
use crate::techniques::geometry::Geometry;
use crate::techniques::inference::{Because, Chain, Group};
use crate::techniques::loops;
use crate::techniques::position::Position;
use crate::techniques::technique::Technique::{self, *};
/// The largest set that a hint uses in a chain, since a player would hardly find a larger one.
const SMALL_SET: usize = 4;
const ANY_SET: usize = 7;

pub(super) fn find<G: Geometry>(
    position: &Position<G>,
    open: Technique,
    finds: &mut Finds<G::Cells>,
) {
    let (reach, closed) = match open {
        RemotePair => (Reach::OnePair, None),
        XChain => (Reach::OneDigit, Some(XCycle)),
        XyChain => (Reach::Cells, Some(YCycle)),
        AlternatingChain => (Reach::Plain, Some(AlternatingLoop)),
        GroupedChain => (Reach::Groups, Some(GroupedLoop)),
        _ => (
            Reach::Sets(if finds.wants_all() {
                ANY_SET
            } else {
                SMALL_SET
            }),
            Some(AlsLoop),
        ),
    };
    let graph = LinkGraph::new(position, reach);
    let mut searches =
        Vec::from_iter((0..graph.groups.len()).map(|start| Search::new(&graph, start)));
    // Go one link beyond the shortest chains, since a slightly longer chain may achieve more.
    let mut is_last = false;
    while !searches.is_empty() && !is_last && !position.grid.is_out_of_time() {
        is_last = !finds.steps.is_empty() && !finds.wants_all();
        searches.retain_mut(Search::lengthen);
        for search in &searches {
            for end in search.ends().filter(|&end| search.start <= end) {
                let closed = closed.filter(|_| graph.weak[end].contains(search.start));
                let may_tell = closed.is_some()
                    || search.start == end
                    || graph.may_share_rival(search.start, end);
                let Some(chain) = may_tell
                    .then(|| search.chain_to(end))
                    .filter(|chain| has_no_repeats(chain) && needs(chain, reach))
                else {
                    continue;
                };
                closed
                    .into_iter()
                    .for_each(|closed| finds.keep(loop_step(position, closed, chain.clone())));
                if closed.is_none() || finds.wants_all() {
                    conclude(position, open, chain, finds);
                }
            }
        }
    }
}

fn conclude<G: Geometry>(
    position: &Position<G>,
    technique: Technique,
    chain: Chain<G::Cells>,
    finds: &mut Finds<G::Cells>,
) {
    let is_on_one_digit = chain[0].group.digit == chain[chain.len() - 1].group.digit;
    match technique {
        RemotePair if is_on_one_digit && chain.len() >= 8 => {
            let other = |group: Group<G::Cells>| Group {
                digit: (position.marks_in(group.cells) - Values::of(group.digit)).least(),
                ..group
            };
            let mirror = linked(
                chain
                    .chunks(2)
                    .map(|pair| (other(pair[0].group), other(pair[1].group), pair[1].because)),
            );
            finds.keep(open_step(position, technique, vec![chain, mirror]));
        }
        RemotePair => {}
        XyChain if !is_on_one_digit => {}
        _ => finds.keep(open_step(position, technique, vec![chain])),
    }
}

/// Strong links, each from a false group to a true one, as a chain.
pub(super) fn linked<S: CellSet>(links: impl IntoIterator<Item = StrongLink<S>>) -> Chain<S> {
    let mut chain = Chain::new();
    for (from, to, because) in links {
        let joint = chain
            .last()
            .map_or(Because::Assumed, |last| Because::Excluded(last.group));
        chain.extend([from.is_false(joint), to.is_true(because)]);
    }
    chain
}

/// Only the chains that Sudoku Explainer knows get a rating.
fn step<S: CellSet>(technique: Technique, nodes: usize, reason: Reason<S>) -> Deduction<S> {
    let rating = Some(technique.base()).filter(|&base| base > Default::default());
    Deduction::of_chains(
        technique,
        rating.map(|base| base.for_chain(nodes)).unwrap_or_default(),
        reason,
    )
}

/// The step that follows from one of each chain's two ends being true.
pub(super) fn open_step<G: Geometry>(
    position: &Position<G>,
    technique: Technique,
    chains: Vec<Chain<G::Cells>>,
) -> Deduction<G::Cells> {
    let ends = |chain: &Chain<G::Cells>| (chain[0].group, chain[chain.len() - 1].group);
    let ((first, last), nodes) = (ends(&chains[0]), chains[0].len());
    if let Some(end) = first.single().filter(|_| first == last) {
        return step(technique, nodes, Reason::Either(chains)).placing(end.cell, end.digit);
    }
    let mut victims = Vec::from_iter(
        chains
            .iter()
            .map(ends)
            .flat_map(|(first, last)| position.rivals_of_both(first, last)),
    );
    victims.sort();
    victims.dedup();
    step(technique, nodes + 2, Reason::Either(chains)).removing(victims)
}

pub(super) fn loop_step<G: Geometry>(
    position: &Position<G>,
    technique: Technique,
    chain: Chain<G::Cells>,
) -> Deduction<G::Cells> {
    let victims = loops::victims(position, &chain);
    step(technique, chain.len(), Reason::Loop(chain)).removing(victims)
}

/// Whether a chain meets no candidate twice, except at its two ends.
pub(super) fn has_no_repeats<S: CellSet>(chain: &Chain<S>) -> bool {
    let overlap = |a: Group<S>, b: Group<S>| a.digit == b.digit && a.cells.intersects(b.cells);
    (1..chain.len()).all(|at| {
        let first = usize::from(at + 1 == chain.len());
        !chain[first..at]
            .iter()
            .any(|earlier| overlap(earlier.group, chain[at].group))
    })
}

/// Whether a chain uses the groups or sets that `reach` adds, if it adds any.
fn needs<S: CellSet>(chain: &Chain<S>, reach: Reach) -> bool {
    match reach {
        Reach::Groups => chain.iter().any(|link| link.group.single().is_none()),
        Reach::Sets(_) => chain
            .iter()
            .any(|link| matches!(link.because, Because::Needed(_))),
        _ => true,
    }
}

/// All that follows if one group is false, a strong link at a time.
struct Search<'a, G: Geometry> {
    graph: &'a LinkGraph<G>,
    start: Node,
    /// Alternately the groups found false and the groups found true, each in the layer where it was first found.
    layers: Vec<Nodes>,
    seen: [Nodes; 2],
}

impl<'a, G: Geometry> Search<'a, G> {
    fn new(graph: &'a LinkGraph<G>, start: Node) -> Self {
        let mut seen = [(); 2].map(|()| Nodes::none_of(graph.groups.len()));
        seen[0].insert(start);
        let layers = vec![
            seen[0].clone(),
            seen[0].clone().spread(&graph.strong, &mut seen[1]),
        ];
        Self {
            graph,
            start,
            layers,
            seen,
        }
    }

    /// Adds a weak link and a strong link. False if they reach nothing new.
    fn lengthen(&mut self) -> bool {
        for (links, seen) in [&self.graph.weak, &self.graph.strong]
            .into_iter()
            .zip(&mut self.seen)
        {
            self.layers
                .push(self.layers[self.layers.len() - 1].spread(links, seen));
        }
        self.ends().next().is_some()
    }

    fn ends(&self) -> impl Iterator<Item = Node> {
        self.layers[self.layers.len() - 1].iter()
    }

    fn chain_to(&self, mut end: Node) -> Chain<G::Cells> {
        let (graph, mut links) = (self.graph, Vec::new());
        for layer in (0..self.layers.len()).step_by(2).rev() {
            let Some(&(from, because)) = graph.reasons[end]
                .iter()
                .find(|&&(from, _)| self.layers[layer].contains(from))
            else {
                break;
            };
            links.push((graph.groups[from], graph.groups[end], because));
            let is_before = |&node: &Node| layer > 0 && self.layers[layer - 1].contains(node);
            end = graph.weak[from].iter().find(is_before).unwrap_or(from);
        }
        linked(links.into_iter().rev())
    }
}
