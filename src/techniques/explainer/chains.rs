//! Simple chains and cycles.
//!
//! In a house of two candidates, one is true if the other is false: a strong link. Strong links,
//! joined end to end by rivals, show that if the first candidate is false the last is true. So a rival
//! of both ends is false; and if the ends are one candidate, it is true.

use std::ops::Range;

use super::prelude::*;
use super::proof::infer;
use crate::grid::board::ones;

/// The kinds of chain, by the names of their cycles: on one digit, through cells of two candidates, and any.
const KINDS: [Technique; 3] = [XCycle, YCycle, Cycle];

pub fn find(position: &Position, finds: &mut Finds) {
    let graph = Graph::new(position);
    let view = View::new(&graph);
    for kind in KINDS {
        if !finds.wants(kind.base()) {
            continue;
        }
        let mut chains = Chains::new(&graph, &view, kind);
        while chains.lengthen() && finds.wants(kind.base().for_chain(chains.nodes())) {
            chains.conclude(|technique, (from, to), victims| {
                let size = chains.size(technique, from == to);
                if finds.wants(technique.base().for_chain(size)) {
                    let infer = |link| infer(&graph, link, |_| Because::Assumed);
                    let chain = chains.path(from, to).into_iter().map(infer).collect();
                    let step = Deduction::of_chains(technique, size, Reason::Either(vec![chain]));
                    let candidate = |id: Id| graph.candidates[id];
                    finds.add(match from == to {
                        true => step.placing(candidate(to)),
                        false => step.removing(victims.iter().map(candidate).collect()),
                    });
                }
            });
        }
    }
}

/// The lowest-rated lemma for each conclusion that simple chains prove in this view, the lowest first.
pub fn lemmas(graph: &Graph, view: &View) -> Vec<(Node, Lemma)> {
    let (mut lemmas, mut ranks) = (Vec::new(), vec![None; 2 * graph.candidates.len()]);
    // The last kind includes the other kinds' chains, so if it finds none they need not be tried.
    for (order, kind) in KINDS.into_iter().enumerate().rev() {
        let mut chains = Chains::new(graph, view, kind);
        while chains.lengthen() {
            chains.conclude(|technique, (from, to), victims| {
                let placement = (from == to).then_some(Node::on(to));
                for conclusion in victims.iter().map(Node::off).chain(placement) {
                    let size = chains.size(technique, conclusion.holds);
                    let rank = (technique.base().for_chain(size), size, order);
                    if ranks[conclusion.index()].is_none_or(|best| rank < best) {
                        ranks[conclusion.index()] = Some(rank);
                        let lemma = chains.lemma(technique, (from, to), conclusion);
                        lemmas.push((conclusion, (rank, lemma)));
                    }
                }
            });
        }
        if lemmas.is_empty() {
            break;
        }
    }
    lemmas.retain(|(conclusion, (rank, _))| ranks[conclusion.index()] == Some(*rank));
    lemmas.sort_by_key(|(_, (rank, _))| *rank);
    Vec::from_iter(lemmas.into_iter().map(|(node, (_, lemma))| (node, lemma)))
}

/// Extends a chain so that it runs from the opposite of its conclusion to the conclusion.
fn refutation(conclusion: Node, mut path: Vec<Link>) -> Vec<Link> {
    if let [(_, first), .., (last, _)] = &mut path[..]
        && !conclusion.holds
    {
        *first = Ground::Rival(conclusion.id as u16);
        let end = (conclusion, Ground::Rival(last.id as u16));
        path.insert(0, (conclusion.opposite(), Ground::Assumed));
        path.push(end);
    }
    path
}

/// All chains of one kind at once, grown a link at a time.
struct Chains<'a> {
    graph: &'a Graph,
    view: &'a View,
    kind: Technique,
    /// Of each candidate's four houses, those in which links may be strong.
    strong_in: Range<usize>,
    /// The rivals by which one strong link may be joined to the next.
    joints: &'a [IdSet],
    open: IdSet,
    /// Each candidate that starts a link, with the range of `followers` that lists where the next link can start.
    starts: Vec<(Id, Range<usize>)>,
    followers: Vec<usize>,
    /// The ends that no shorter chain reaches, by length less one and then by start. Every end is also
    /// a start, and starts are far fewer than candidates, so a set of ends takes only `width` words.
    ends: Vec<u64>,
    reached: Vec<u64>,
    width: usize,
    /// Each candidate's index in `starts`.
    places: Vec<Option<u16>>,
}

impl<'a> Chains<'a> {
    fn new(graph: &'a Graph, view: &'a View, kind: Technique) -> Self {
        let (joints, open) = (graph.rivals(kind != Cycle), view.open(graph));
        let strong_in = match kind {
            XCycle => 1..4,
            YCycle => 0..1,
            _ => 0..4,
        };
        // Which houses are links is unpredictable, so this loop is branchless.
        let mut links = vec![(0, 0); strong_in.len() * graph.candidates.len() + 1];
        let mut count = 0;
        for from in open.iter() {
            for index in strong_in.clone() {
                let (house, left) = view.others(graph, from, index);
                links[count] = (from as u16, graph.first_at(house, left) as u16);
                count += usize::from(is_one(left));
            }
        }
        let linked = IdSet::from_iter(links[..count].iter().map(|link| Id::from(link.0)));
        let mut places = vec![None; graph.candidates.len()];
        for (id, place) in linked.iter().zip(0..) {
            places[id] = Some(place);
        }
        let place = |id: Id| places[id].map_or(0, usize::from);
        let width = linked.len().div_ceil(64).max(1);
        let mut ends = vec![0; width * linked.len()];
        let (mut starts, mut followers) = (Vec::with_capacity(256), Vec::with_capacity(2048));
        let by_start = links[..count].chunk_by(|a, b| a.0 == b.0);
        for (own, ends) in by_start.zip(ends.chunks_mut(width)) {
            let (from, mut next, first) = (own[0].0.into(), IdSet::NONE, followers.len());
            for to in own.iter().map(|link| Id::from(link.1)) {
                ends[place(to) / 64] |= 1 << (place(to) % 64);
                next |= &joints[to];
            }
            next.remove(from);
            followers.extend((next & linked).iter().map(place));
            starts.push((from, first..followers.len()));
        }
        Self {
            graph,
            view,
            kind,
            strong_in,
            joints,
            open,
            starts,
            followers,
            reached: ends.clone(),
            ends,
            width,
            places,
        }
    }

    /// The size of one of the longest chains. An open chain's victim counts twice: supposed true, and found false.
    fn size(&self, technique: Technique, is_placing: bool) -> usize {
        let has_victim = technique != self.kind && !is_placing;
        self.nodes() + 2 * usize::from(has_victim)
    }

    /// How many nodes the longest chains so far have.
    fn nodes(&self) -> usize {
        2 * self.ends.len() / self.reached.len()
    }

    /// Finds the chains that are one link longer. False if they reach nothing new.
    fn lengthen(&mut self) -> bool {
        let (size, width, mut grown) = (self.reached.len(), self.width, 0);
        let last = self.ends.len() - size;
        self.ends.resize(last + 2 * size, 0);
        let (shorter, longer) = self.ends[last..].split_at_mut(size);
        for word in 0..width {
            for (place, (_, followers)) in self.starts.iter().enumerate() {
                let followers = self.followers[followers.clone()].iter();
                let ends = followers.fold(0, |ends, next| ends | shorter[next * width + word]);
                let at = place * width + word;
                longer[at] = ends & !self.reached[at];
                self.reached[at] |= ends;
                grown |= longer[at];
            }
        }
        grown != 0
    }

    /// Offers the technique, the ends and the victims of each of the longest chains that has any.
    fn conclude(&self, mut offer: impl FnMut(Technique, (Id, Id), IdSet)) {
        let digit_rivals = self.graph.rivals(true);
        let longest = self.ends[self.ends.len() - self.reached.len()..].chunks(self.width);
        for (&(from, _), ends) in self.starts.iter().zip(longest) {
            let ends = ones(ends).map(|place| self.starts[place].0);
            // A chain read backward is a chain too, so each pair of ends is taken once.
            for to in ends.skip_while(|&to| to < from) {
                let (technique, rivals) = match self.kind {
                    cycle if digit_rivals[from].contains(to) => (cycle, digit_rivals),
                    XCycle => (XChain, self.joints),
                    YCycle => continue,
                    _ => (ForcingChain, self.joints),
                };
                let victims = rivals[from] & rivals[to] & self.open;
                if !victims.is_empty() {
                    offer(technique, (from, to), victims);
                }
            }
        }
    }

    /// Whether the shortest chain between these ends has this many strong links.
    fn joins(&self, from: Id, end: Id, links: usize) -> bool {
        let (Some(from), Some(end)) = (self.places[from], self.places[end]) else {
            return false;
        };
        let ends = (links - 1) * self.reached.len() + usize::from(from) * self.width;
        self.ends[ends + usize::from(end / 64)] >> (end % 64) & 1 == 1
    }

    /// One of the longest chains, between these ends.
    fn path(&self, mut from: Id, end: Id) -> Vec<Link> {
        let mut path = Vec::with_capacity(self.nodes() + 2);
        path.push((Node::off(from), Ground::Assumed));
        for left in (0..self.nodes() / 2).rev() {
            for index in self.strong_in.clone() {
                let (house, others) = self.view.others(self.graph, from, index);
                if !is_one(others) {
                    continue;
                }
                let to = self.graph.first_at(house, others);
                let strong = (Node::on(to), Ground::LastIn(house as u16));
                if left == 0 && to == end {
                    path.push(strong);
                    break;
                } else if left > 0
                    && let rivals = self.graph.rivals_in_order(to, self.kind != Cycle)
                    && let Some(next) = rivals.iter().find(|&next| self.joins(next, end, left))
                {
                    path.extend([strong, (Node::off(next), Ground::Rival(to as u16))]);
                    from = next;
                    break;
                }
            }
        }
        path
    }

    fn lemma(&self, technique: Technique, (from, to): (Id, Id), node: Node) -> Lemma {
        let path = self.path(from, to);
        // A cycle is the same from wherever it is read.
        let hashes = path.iter().map(|(node, _)| mix(mix(node.id as u64)));
        let cycle = (technique == self.kind).then(|| hashes.fold(0, |all, own| all ^ own));
        let (way, size) = (Way::Contradiction, self.size(technique, node.holds));
        let proof = Proof {
            technique,
            claim: Claim { node, way, size },
            branches: vec![refutation(node, path)],
            lemmas: Vec::new(),
        };
        let mut lemma = Lemma::new(self.graph, self.view, proof);
        lemma.identity = cycle.unwrap_or(lemma.identity);
        lemma
    }
}
