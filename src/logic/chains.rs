//! Simple chains and cycles.
//!
//! In a house of two candidates, one is true if the other is false: a strong link. Strong links,
//! joined end to end by rivals, show that if the first candidate is false the last is true. So a rival
//! of both ends is false; and if the ends are one candidate, it is true.

use std::ops::Range;

use super::graph::{self, Graph, HouseId, Id, IdSet};
use super::inference::{Because, Chain, Group};
use super::position::Position;
use super::rating::Rating;
use super::step::{Finds, Reason, Step};
use super::technique::Technique;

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

pub(super) fn find(position: &Position, _: Technique, finds: &mut Finds) {
    let graph = Graph::new(position);
    let [rivals, digit_rivals] = [false, true].map(|one_digit| {
        graph
            .ids()
            .map(|id| graph.rivals(id, one_digit))
            .collect::<Vec<_>>()
    });
    for kind in &KINDS {
        if finds.wants(kind.cycle.base()) {
            let joints = if kind.cycle == Technique::Cycle {
                &rivals
            } else {
                &digit_rivals
            };
            let mut chains = Chains::new(&graph, kind, joints);
            while chains.lengthen() && finds.wants(kind.cycle.base().for_chain(chains.nodes())) {
                chains.conclude(kind, &digit_rivals, finds);
            }
        }
    }
}

/// All chains of one kind at once, grown a link at a time.
struct Chains<'a> {
    graph: &'a Graph,
    joints: &'a [IdSet],
    /// Each strong link both ways round: from the false end, through a house, to the true end.
    links: Vec<(Id, HouseId, Id)>,
    /// Each candidate that starts a link, with the starts of the links that can follow it.
    starts: Vec<(Id, Vec<Id>)>,
    /// By length less one and then by start: the ends that no shorter chain reaches.
    ends: Vec<Vec<IdSet>>,
    reached: Vec<IdSet>,
}

impl<'a> Chains<'a> {
    fn new(graph: &'a Graph, kind: &Kind, joints: &'a [IdSet]) -> Self {
        let (mut links, mut linked) = (Vec::new(), IdSet::default());
        let mut first = vec![IdSet::default(); graph.candidates.len()];
        for from in graph.ids() {
            for &house in graph.houses[from][kind.strong_in.clone()]
                .iter()
                .filter(|&&h| graph.members(h).len() == 2)
            {
                let to = graph.members(house).sum::<Id>() - from;
                links.push((from, house, to));
                linked.insert(from);
                first[from].insert(to);
            }
        }
        let followers = |from: Id| {
            let mut next = IdSet::default();
            first[from].iter().for_each(|to| next |= &joints[to]);
            (next & linked)
                .iter()
                .filter(|&next| next != from)
                .collect()
        };
        let starts = linked.iter().map(|from| (from, followers(from))).collect();
        Self {
            graph,
            joints,
            links,
            starts,
            reached: first.clone(),
            ends: vec![first],
        }
    }

    /// The nodes in the longest chains so far.
    fn nodes(&self) -> usize {
        2 * self.ends.len()
    }

    /// Finds the chains that are one link longer. False if they reach nothing new.
    fn lengthen(&mut self) -> bool {
        let last = &self.ends[self.ends.len() - 1];
        let mut longer = vec![IdSet::default(); last.len()];
        for (from, followers) in &self.starts {
            let mut ends = IdSet::default();
            followers.iter().for_each(|&next| ends |= &last[next]);
            longer[*from] = ends.without(&self.reached[*from]);
            self.reached[*from] |= &ends;
        }
        let grew = longer.iter().any(|ends| !ends.is_empty());
        self.ends.push(longer);
        grew
    }

    fn conclude(&self, kind: &Kind, digit_rivals: &[IdSet], finds: &mut Finds) {
        let nodes = self.nodes();
        for &(from, _) in &self.starts {
            // A chain read backward is a chain too, so each pair of ends is taken once.
            for to in self.ends[self.ends.len() - 1][from]
                .iter()
                .filter(|&to| from <= to)
            {
                let mut offer = |technique: Technique, nodes: usize, victims: IdSet| {
                    let rating = technique.base().for_chain(nodes);
                    if finds.wants(rating) && !victims.is_empty() {
                        finds.add(self.step(technique, rating, (from, to), victims));
                    }
                };
                if digit_rivals[from].contains(to) {
                    offer(kind.cycle, nodes, digit_rivals[from] & digit_rivals[to]);
                } else if let Some(open) = kind.open {
                    // The victim is a node twice over: supposed true, and found false.
                    offer(
                        open,
                        if from == to { nodes } else { nodes + 2 },
                        self.joints[from] & self.joints[to],
                    );
                }
            }
        }
    }

    fn step(
        &self,
        technique: Technique,
        rating: Rating,
        (from, to): (Id, Id),
        victims: IdSet,
    ) -> Step {
        let step = Step::of_chains(technique, rating, Reason::Either(vec![self.path(from, to)]));
        let end = self.graph.candidates[to];
        if from == to {
            step.placing(end.cell, end.digit)
        } else {
            step.removing(victims.iter().map(|id| self.graph.candidates[id]).collect())
        }
    }

    /// One of the longest chains, between these ends.
    fn path(&self, mut from: Id, end: Id) -> Chain {
        let group = |id: Id| Group::from(self.graph.candidates[id]);
        let mut path = vec![group(from).is_false(Because::Assumed)];
        for left in (0..self.ends.len()).rev() {
            let first = self.links.partition_point(|link| link.0 < from);
            let onward = self.links[first..]
                .iter()
                .take_while(|link| link.0 == from)
                .find_map(|&(_, house, to)| {
                    let next = match left {
                        0 => (to == end).then_some(None)?,
                        _ => Some(
                            self.joints[to]
                                .iter()
                                .find(|&next| self.ends[left - 1][next].contains(end))?,
                        ),
                    };
                    Some((house, to, next))
                });
            let Some((house, to, next)) = onward else {
                break;
            };
            path.push(group(to).is_true(Because::LastIn(graph::house(house))));
            path.extend(next.map(|next| group(next).is_false(Because::Excluded(group(to)))));
            from = next.unwrap_or(end);
        }
        path
    }
}
