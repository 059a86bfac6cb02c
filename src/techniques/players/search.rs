//! Alternating inference chains and loops of any length: the shortest between each pair of ends.

use super::links::{LinkGraph, Node, Nodes, Reach};
use crate::techniques::prelude::*;

/// The largest set that a hint uses in a chain, since a player would hardly find a larger one.
const SMALL_SET: usize = 4;
const ANY_SET: usize = 7;

pub fn find<G: Geometry>(position: &Position<G>, open: Technique, finds: &mut Finds<G>) {
    let (reach, closed) = match open {
        RemotePair => (Reach::OnePair, None),
        XChain => (Reach::OneDigit, Some(XCycle)),
        XyChain => (Reach::Cells, Some(YCycle)),
        AlternatingChain => (Reach::Plain, Some(AlternatingLoop)),
        GroupedChain => (Reach::Groups, Some(GroupedLoop)),
        _ if finds.wants_all() => (Reach::Sets(ANY_SET), Some(AlsLoop)),
        _ => (Reach::Sets(SMALL_SET), Some(AlsLoop)),
    };
    let graph = LinkGraph::new(position, reach);
    let starts = 0..graph.groups.len();
    let mut searches = Vec::from_iter(starts.map(|start| Search::new(&graph, start)));
    // Go one link beyond the shortest chains, since a slightly longer chain may achieve more.
    let mut is_last = false;
    while !searches.is_empty() && !is_last && !position.grid.is_out_of_time() {
        is_last = !finds.steps.is_empty() && !finds.wants_all();
        searches.retain_mut(Search::lengthen);
        for search @ &Search { start, .. } in &searches {
            for end in search.ends().filter(|&end| start <= end) {
                let closed = closed.filter(|_| graph.weak[end].contains(start));
                if closed.is_none() && start != end && !graph.may_share_rival(start, end) {
                    continue;
                }
                let chain = search.chain_to(end);
                if !has_no_repeats(&chain) || !needs(&chain, reach) {
                    continue;
                }
                if let Some(closed) = closed {
                    finds.keep(Deduction::of_loop(closed, chain.clone(), position));
                }
                if (closed.is_none() || finds.wants_all()) && fits(&chain, open) {
                    let mirror = (open == RemotePair).then(|| mirrored(position, &chain));
                    let chains = [chain].into_iter().chain(mirror).collect();
                    finds.keep(Deduction::of_ends(open, chains, position));
                }
            }
        }
    }
}

/// Whether an open chain has the ends and the length that its technique asks.
fn fits<S: CellSet>(chain: &[Inference<S>], technique: Technique) -> bool {
    let (first, last) = ends(chain);
    match technique {
        RemotePair => first.digit == last.digit && chain.len() >= 8,
        XyChain => first.digit == last.digit,
        _ => true,
    }
}

/// A remote pair's chain, with its two digits exchanged.
fn mirrored<G: Geometry>(position: &Position<G>, chain: &Chain<G>) -> Chain<G> {
    let other = |Group { cells, digit }| {
        let digit = (position.marks_in(cells) - Values::of(digit)).least();
        Group { cells, digit }
    };
    let pairs = chain.chunks(2);
    linked(pairs.map(|pair| (other(pair[0].group), other(pair[1].group), pair[1].because)))
}

/// Whether a chain uses the groups or sets that `reach` adds, if it adds any.
fn needs<S: CellSet>(chain: &[Inference<S>], reach: Reach) -> bool {
    chain.iter().any(|link| match reach {
        Reach::Groups => link.group.single().is_none(),
        Reach::Sets(_) => matches!(link.because, Because::Needed(_)),
        _ => true,
    })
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
        let mut seen = [(); 2].map(|()| Nodes::with_capacity(graph.groups.len()));
        seen[0].insert(start);
        let [falses, truths] = &mut seen;
        let layers = vec![falses.clone(), spread(falses, &graph.strong, truths)];
        Self {
            graph,
            start,
            layers,
            seen,
        }
    }

    /// Adds a weak link and a strong link. False if they reach nothing new.
    fn lengthen(&mut self) -> bool {
        let last = &self.layers[self.layers.len() - 1];
        let falses = spread(last, &self.graph.weak, &mut self.seen[0]);
        let truths = spread(&falses, &self.graph.strong, &mut self.seen[1]);
        self.layers.extend([falses, truths]);
        self.ends().next().is_some()
    }

    fn ends(&self) -> impl Iterator<Item = Node> {
        self.layers[self.layers.len() - 1].ones()
    }

    fn chain_to(&self, mut end: Node) -> Chain<G> {
        let (graph, mut links) = (self.graph, Vec::new());
        for layer in (0..self.layers.len()).step_by(2).rev() {
            let is_in_layer = |&&(from, _): &&_| self.layers[layer].contains(from);
            let Some(&(from, because)) = graph.reasons[end].iter().find(is_in_layer) else {
                break;
            };
            links.push((graph.groups[from], graph.groups[end], because));
            let is_before = |&node: &Node| layer > 0 && self.layers[layer - 1].contains(node);
            end = graph.weak[from].ones().find(is_before).unwrap_or(from);
        }
        linked(links.into_iter().rev())
    }
}

/// The nodes that are linked to any of `from` and not yet `seen`. Adds them to `seen`.
fn spread(from: &Nodes, links: &[Nodes], seen: &mut Nodes) -> Nodes {
    let before = seen.clone();
    from.ones().for_each(|node| seen.union_with(&links[node]));
    &*seen ^ &before
}
