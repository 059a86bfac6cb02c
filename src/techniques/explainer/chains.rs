//! Simple chains and cycles.
//!
//! In a house of two candidates, one is true if the other is false: a strong link. Strong links,
//! joined end to end by rivals, show that if the first candidate is false the last is true. So a rival
//! of both ends is false; and if the ends are one candidate, it is true.

use std::ops::Range;

use super::assumed_graph::{Node, View};
use super::graph::{Graph, HouseId, Id, IdSet, mix};
use super::proof::{self, Form, Ground, Lemma, Link, Proof};
use super::{Because, Deduction, Finds, Nine, Position};
use crate::grid::board::ones;
use crate::techniques::deduction::Reason;
use crate::techniques::geometry::is_one;
use crate::techniques::technique::Technique;

/// Which links a chain may use, and what its cycles and its open chains are called.
struct Kind {
    /// Of each candidate's four houses, those in which links may be strong.
    strong_in: Range<usize>,
    cycle: Technique,
    open: Option<Technique>,
}

const KINDS: [Kind; 3] = [
    Kind {
        strong_in: 1..4,
        cycle: Technique::XCycle,
        open: Some(Technique::XChain),
    },
    Kind {
        strong_in: 0..1,
        cycle: Technique::YCycle,
        open: None,
    },
    Kind {
        strong_in: 0..4,
        cycle: Technique::Cycle,
        open: Some(Technique::ForcingChain),
    },
];

pub(super) fn find(position: &Position, finds: &mut Finds) {
    let graph = Graph::new(position);
    let view = View::new(&graph);
    for kind in &KINDS {
        if !finds.wants(kind.cycle.base()) {
            continue;
        }
        let mut chains = Chains::new(&graph, &view, kind);
        while chains.lengthen() && finds.wants(kind.cycle.base().for_chain(chains.nodes())) {
            chains.conclude(|technique, (from, to), victims| {
                // The victim of an open chain counts as two nodes: supposed true, and found false.
                let extra = if technique == kind.cycle || from == to {
                    0
                } else {
                    2
                };
                let rating = technique.base().for_chain(chains.nodes() + extra);
                if finds.wants(rating) {
                    let chain = proof::chain(&graph, &chains.path(from, to), |_| Because::Assumed);
                    let (step, end) = (
                        Deduction::of_chains(technique, rating, Reason::Either(vec![chain])),
                        graph.candidates[to],
                    );
                    finds.add(match from == to {
                        true => step.placing(end.cell, end.digit),
                        false => {
                            step.removing(victims.iter().map(|id| graph.candidates[id]).collect())
                        }
                    });
                }
            });
        }
    }
}

/// The lowest-rated lemma for each conclusion that simple chains prove in this view, the lowest first.
pub(super) fn lemmas(graph: &Graph, view: &View) -> Vec<(Node, Lemma)> {
    let (mut lemmas, mut ranks) = (Vec::new(), vec![None; 2 * graph.candidates.len()]);
    // The last kind includes the other kinds' chains, so if it finds none they need not be tried.
    for (order, kind) in KINDS.iter().enumerate().rev() {
        let mut chains = Chains::new(graph, view, kind);
        while chains.lengthen() {
            chains.conclude(|technique, (from, to), victims| {
                let is_cycle = technique == kind.cycle;
                let placement = (from == to).then_some(Node::on(to));
                for conclusion in victims.iter().map(Node::off).chain(placement) {
                    let size = chains.nodes() + if is_cycle || conclusion.holds { 0 } else { 2 };
                    let rank = (technique.base().for_chain(size), size, order);
                    if ranks[conclusion.index()].is_none_or(|best| rank < best) {
                        ranks[conclusion.index()] = Some(rank);
                        let path = chains.path(from, to);
                        // A cycle is the same from wherever it is read.
                        let cycle = is_cycle.then(|| {
                            path.iter()
                                .fold(0, |all, (node, _)| all ^ mix(mix(node.id as u64)))
                        });
                        let proof = Proof {
                            technique,
                            form: Form::Absurd,
                            conclusion,
                            branches: vec![refutation(conclusion, path)],
                            lemmas: Vec::new(),
                            size,
                        };
                        let lemma = Lemma::new(graph, view, proof);
                        lemmas.push((
                            rank,
                            conclusion,
                            Lemma {
                                identity: cycle.unwrap_or(lemma.identity),
                                ..lemma
                            },
                        ));
                    }
                }
            });
        }
        if lemmas.is_empty() {
            break;
        }
    }
    lemmas.retain(|(rank, conclusion, _)| ranks[conclusion.index()] == Some(*rank));
    lemmas.sort_by_key(|(rank, ..)| *rank);
    lemmas
        .into_iter()
        .map(|(_, conclusion, lemma)| (conclusion, lemma))
        .collect()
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
    kind: &'a Kind,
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
    fn new(graph: &'a Graph, view: &'a View, kind: &'a Kind) -> Self {
        let (joints, open) = (
            graph.rivals(kind.cycle != Technique::Cycle),
            view.open(graph),
        );
        let (starts, followers) = (Vec::with_capacity(256), Vec::with_capacity(2048));
        let (ends, reached) = Default::default();
        let places = vec![None; graph.candidates.len()];
        let mut chains = Self {
            graph,
            view,
            kind,
            joints,
            open,
            starts,
            followers,
            ends,
            reached,
            width: 0,
            places,
        };
        // Which houses are links is unpredictable, so this loop is branchless.
        let (mut links, mut count) = (
            vec![(0, 0); kind.strong_in.len() * graph.candidates.len() + 1],
            0,
        );
        for from in open.iter() {
            for index in kind.strong_in.clone() {
                let (house, left) = chains.others(from, index);
                links[count] = (from as u16, graph.first_at(house, left) as u16);
                count += usize::from(is_one(left));
            }
        }
        let mut linked = IdSet::default();
        links[..count]
            .iter()
            .for_each(|link| linked.insert(link.0.into()));
        for (id, place) in linked.iter().zip(0..) {
            chains.places[id] = Some(place);
        }
        chains.width = linked.len().div_ceil(64).max(1);
        chains.ends = vec![0; chains.width * linked.len()];
        for (own, ends) in links[..count]
            .chunk_by(|a, b| a.0 == b.0)
            .zip(chains.ends.chunks_mut(chains.width))
        {
            let (from, mut next, first) =
                (own[0].0.into(), IdSet::default(), chains.followers.len());
            let place = |id: Id| chains.places[id].map_or(0, usize::from);
            for to in own.iter().map(|link| Id::from(link.1)) {
                ends[place(to) / 64] |= 1 << (place(to) % 64);
                next |= &joints[to];
            }
            next.remove(from);
            chains.followers.extend((next & linked).iter().map(place));
            chains.starts.push((from, first..chains.followers.len()));
        }
        chains.reached = chains.ends.clone();
        chains
    }

    /// One of a candidate's houses, and the other places that are left in that house.
    fn others(&self, id: Id, index: usize) -> (HouseId, Nine) {
        let house = self.graph.houses[id][index];
        (
            house,
            self.view.houses[house] & !self.graph.places[id][index],
        )
    }

    /// The strong links from a false candidate: each is a house and the candidate that is then true.
    fn links(&self, from: Id) -> impl Iterator<Item = (HouseId, Id)> {
        self.kind.strong_in.clone().filter_map(move |index| {
            let (house, left) = self.others(from, index);
            is_one(left).then(|| (house, self.graph.first_at(house, left)))
        })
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
                let ends = self.followers[followers.clone()]
                    .iter()
                    .fold(0, |ends, next| ends | shorter[next * width + word]);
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
            // A chain read backward is a chain too, so each pair of ends is taken once.
            for to in ones(ends)
                .map(|place| self.starts[place].0)
                .skip_while(|&to| to < from)
            {
                let (technique, rivals) = match digit_rivals[from].contains(to) {
                    true => (Some(self.kind.cycle), digit_rivals),
                    false => (self.kind.open, self.joints),
                };
                let victims = rivals[from] & rivals[to] & self.open;
                if let Some(technique) = technique.filter(|_| !victims.is_empty()) {
                    offer(technique, (from, to), victims);
                }
            }
        }
    }

    /// One of the longest chains, between these ends.
    fn path(&self, mut from: Id, end: Id) -> Vec<Link> {
        let mut path = Vec::with_capacity(self.nodes() + 2);
        path.push((Node::off(from), Ground::Assumed));
        for left in (0..self.nodes() / 2).rev() {
            let leads_on = |&next: &Id| {
                let places = self.places[next]
                    .map(usize::from)
                    .zip(self.places[end].map(usize::from));
                places.is_some_and(|(next, end)| {
                    self.ends[(left - 1) * self.reached.len() + next * self.width + end / 64]
                        >> (end % 64)
                        & 1
                        == 1
                })
            };
            let onward = self.links(from).find_map(|(house, to)| {
                let next = match left {
                    0 => (to == end).then_some(None)?,
                    _ => Some(
                        self.graph
                            .rivals_in_order(to, self.kind.cycle != Technique::Cycle)
                            .ids()
                            .find(leads_on)?,
                    ),
                };
                Some((house, to, next))
            });
            let Some((house, to, next)) = onward else {
                break;
            };
            path.push((Node::on(to), Ground::LastIn(house as u16)));
            path.extend(next.map(|next| (Node::off(next), Ground::Rival(to as u16))));
            from = next.unwrap_or(end);
        }
        path
    }
}
