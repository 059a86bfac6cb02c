//! All that follows from one assumption, with the grounds for each part of it.

use super::graph::{self, Graph, HOUSES, HouseId, Id, IdSet};
use super::inference::{Because, Candidate, Chain, Inference, Region};
use super::position::{Finder, Position};
use super::rating::NO_CEILING;
use super::step::{Finds, Reason, Step};
use super::technique::Technique;
use super::{intersections, subsets};
use crate::board::{CellSet, DigitSet};

/// That a candidate is true, or that it is false.
#[derive(Clone, Copy, PartialEq)]
pub(super) struct Node {
    pub id: Id,
    pub holds: bool,
}

impl Node {
    pub fn opposite(self) -> Self {
        Self {
            holds: !self.holds,
            ..self
        }
    }

    fn index(self) -> usize {
        2 * self.id + usize::from(self.holds)
    }
}

/// The position, and how freely a technique may reason in it.
pub(super) struct Rules<'a> {
    pub graph: &'a Graph,
    position: &'a Position,
    rivals: Vec<IdSet>,
    sizes: [u8; HOUSES],
    /// Only the assumed digit is followed.
    one_digit: bool,
    /// Eliminations add up, so that a larger house can come down to one candidate.
    pub dynamic: bool,
    /// Pointing, claiming, pairs and X-Wing are used too.
    plus: bool,
}

#[derive(Clone, Copy)]
enum Ground {
    Assumed,
    Rival(u16),
    LastIn(u16),
    /// An index into `patterns`.
    Pattern(u16),
}

pub(super) struct Consequences {
    /// The candidates found false, and those found true.
    pub known: [IdSet; 2],
    /// A node that was found though its opposite was known. The search stops there.
    pub absurd: Option<Node>,
    /// By node: its ground, and the number of nodes on the longest way back to the assumption.
    grounds: Vec<(Ground, u16)>,
    /// Each with the candidates that had to be false for it to appear.
    patterns: Vec<(Because, Vec<Id>)>,
    /// The candidates found false, in order.
    falsified: Vec<u16>,
}

impl<'a> Rules<'a> {
    pub fn new(graph: &'a Graph, position: &'a Position, technique: Technique) -> Self {
        let one_digit = technique == Technique::Nishio;
        Self {
            graph,
            position,
            rivals: graph.ids().map(|id| graph.rivals(id, one_digit)).collect(),
            sizes: std::array::from_fn(|house| graph.members(house).len() as u8),
            one_digit,
            dynamic: technique != Technique::CellForcingChains,
            plus: technique == Technique::DynamicForcingChainsPlus,
        }
    }

    /// Follows an assumption breadth first, so that short grounds are found before long ones.
    pub fn follow(&self, assumption: Node) -> Consequences {
        let mut found = Consequences {
            known: Default::default(),
            absurd: None,
            grounds: vec![(Ground::Assumed, 0); 2 * self.graph.candidates.len()],
            patterns: Vec::new(),
            falsified: Vec::with_capacity(self.graph.candidates.len()),
        };
        found.absurd = self.spread(&mut found, assumption).err();
        found
    }

    fn spread(&self, found: &mut Consequences, assumption: Node) -> Result<(), Node> {
        self.learn(found, assumption, Ground::Assumed, 1)?;
        let (mut left, mut gone, mut next) = (self.sizes, IdSet::default(), 0);
        while let Some(&id) = found.falsified.get(next) {
            let id = Id::from(id);
            gone.insert(id);
            for &house in &self.graph.houses[id][usize::from(self.one_digit)..] {
                let is_last = |&other: &Id| other != id && !(self.dynamic && gone.contains(other));
                if left[house] == 2
                    && let Some(last) = self.graph.members(house).find(is_last)
                {
                    let depth = found.depth(Node { id, holds: false }) + 1;
                    self.learn(
                        found,
                        Node {
                            id: last,
                            holds: true,
                        },
                        Ground::LastIn(house as u16),
                        depth,
                    )?;
                }
                left[house] -= u8::from(self.dynamic);
            }
            next += 1;
            if self.plus && next == found.falsified.len() {
                self.use_patterns(found)?;
            }
        }
        Ok(())
    }

    /// Records a node and, if it holds, that its rivals do not.
    fn learn(
        &self,
        found: &mut Consequences,
        node: Node,
        ground: Ground,
        depth: usize,
    ) -> Result<(), Node> {
        if found.knows(node) {
            return Ok(());
        }
        found.known[usize::from(node.holds)].insert(node.id);
        found.grounds[node.index()] = (ground, depth as u16);
        if found.knows(node.opposite()) {
            return Err(node);
        }
        if !node.holds {
            found.falsified.push(node.id as u16);
            return Ok(());
        }
        let mut rivals = self.rivals[node.id].without(&found.known[0]).iter();
        rivals.try_for_each(|id| {
            self.learn(
                found,
                Node { id, holds: false },
                Ground::Rival(node.id as u16),
                depth + 1,
            )
        })
    }

    /// Learns what the first of a few basic techniques to apply can eliminate.
    fn use_patterns(&self, found: &mut Consequences) -> Result<(), Node> {
        const RUNGS: [(Finder, &[Technique]); 4] = [
            (
                intersections::find,
                &[Technique::Pointing, Technique::Claiming],
            ),
            (subsets::hidden, &[Technique::HiddenPair]),
            (subsets::naked, &[Technique::NakedPair]),
            (subsets::fish, &[Technique::XWing]),
        ];
        let mut now = *self.position;
        found.known[0]
            .iter()
            .for_each(|id| now.remove(self.graph.candidates[id]));
        let mut finds = Finds::new(NO_CEILING);
        for (find, techniques) in RUNGS {
            if finds.steps.is_empty() {
                techniques
                    .iter()
                    .for_each(|&technique| find(&now, technique, &mut finds));
            }
        }
        let mut uses = Vec::new();
        for step in &finds.steps {
            let region = must_be_gone(step);
            let mut needs: Vec<Id> = self
                .position
                .pencilled(region.cells, region.digits)
                .into_iter()
                .filter_map(|needed| self.id(needed))
                .collect();
            needs.sort_unstable();
            let victims = step
                .eliminations
                .iter()
                .filter_map(|&victim| self.id(victim));
            uses.extend(victims.map(|id| {
                (
                    id,
                    needs.clone(),
                    Because::Pattern(step.technique, step.cells, region),
                )
            }));
        }
        // The finders go in reading order, which must not show in the result.
        uses.sort_by(|a, b| (a.0, a.1.len(), &a.1).cmp(&(b.0, b.1.len(), &b.1)));
        for (id, needs, because) in uses {
            let depth = needs
                .iter()
                .map(|&id| found.depth(Node { id, holds: false }))
                .max()
                .unwrap_or(0);
            found.patterns.push((because, needs));
            self.learn(
                found,
                Node { id, holds: false },
                Ground::Pattern(found.patterns.len() as u16 - 1),
                depth + 1,
            )?;
        }
        Ok(())
    }

    fn id(&self, candidate: Candidate) -> Option<Id> {
        self.graph
            .members(candidate.cell.index())
            .find(|&id| self.graph.candidates[id] == candidate)
    }
}

/// The candidates that must be false for a step's pattern to appear.
fn must_be_gone(step: &Step) -> Region {
    match &step.reason {
        Reason::Confined { base, cover, .. } => {
            let allowed = if cover.is_empty() {
                step.cells
            } else {
                cover.iter().copied().collect()
            };
            Region {
                cells: base.iter().copied().collect::<CellSet>() - allowed,
                digits: step.digits,
            }
        }
        _ => Region {
            cells: step.cells,
            digits: DigitSet::ALL - step.digits,
        },
    }
}

impl Consequences {
    fn knows(&self, node: Node) -> bool {
        self.known[usize::from(node.holds)].contains(node.id)
    }

    /// A lower bound on the length of a node's proof, which is quick to get.
    pub fn depth(&self, node: Node) -> usize {
        self.grounds[node.index()].1.into()
    }

    /// The nodes that lead to `targets`, these included, each after those that it needs.
    pub fn proof(&self, graph: &Graph, targets: &[Node]) -> Vec<Node> {
        let (mut proof, mut seen) = (Vec::with_capacity(64), Default::default());
        targets
            .iter()
            .for_each(|&target| self.prove(graph, target, &mut seen, &mut proof));
        proof
    }

    fn prove(&self, graph: &Graph, node: Node, seen: &mut [IdSet; 2], proof: &mut Vec<Node>) {
        if seen[usize::from(node.holds)].contains(node.id) {
            return;
        }
        seen[usize::from(node.holds)].insert(node.id);
        let mut need = |id: Id, holds| self.prove(graph, Node { id, holds }, seen, proof);
        match self.grounds[node.index()].0 {
            Ground::Assumed => {}
            Ground::Rival(id) => need(id.into(), true),
            Ground::LastIn(house) => graph
                .members(house.into())
                .filter(|&id| id != node.id)
                .for_each(|id| need(id, false)),
            Ground::Pattern(index) => self.patterns[usize::from(index)]
                .1
                .iter()
                .for_each(|&id| need(id, false)),
        }
        proof.push(node);
    }

    pub fn chain(&self, graph: &Graph, targets: &[Node]) -> Chain {
        let infer = |node: Node| Inference {
            group: graph.candidates[node.id].into(),
            holds: node.holds,
            because: match self.grounds[node.index()].0 {
                Ground::Assumed => Because::Assumed,
                Ground::Rival(id) => Because::Excluded(graph.candidates[usize::from(id)].into()),
                Ground::LastIn(house) => Because::LastIn(graph::house(HouseId::from(house))),
                Ground::Pattern(index) => self.patterns[usize::from(index)].0,
            },
        };
        self.proof(graph, targets).into_iter().map(infer).collect()
    }
}
