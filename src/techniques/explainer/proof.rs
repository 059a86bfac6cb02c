//! Chains as a search holds them, and how they become steps.

use std::sync::Arc;

use super::graph;
use super::prelude::*;

#[derive(Clone, Copy)]
pub enum Ground {
    Assumed,
    Rival(u16),
    LastIn(u16),
    /// An index into the lemmas.
    Lemma(u16),
}

pub type Link = (Node, Ground);

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Way {
    /// The two cases: this candidate is true, or it is false.
    Either(Id),
    /// A case for each candidate of this house.
    House(HouseId),
    Contradiction,
}

/// What a proof shows, and how.
#[derive(Clone, Copy)]
pub struct Claim {
    /// The conclusion.
    pub node: Node,
    pub way: Way,
    /// The number of nodes, including those of the lemmas.
    pub size: usize,
}

/// An argument by chains.
pub struct Proof {
    pub technique: Technique,
    pub claim: Claim,
    pub branches: Vec<Vec<Link>>,
    pub lemmas: Vec<Arc<Lemma>>,
}

/// An argument that holds under the assumptions of another.
pub struct Lemma {
    /// The candidates that must be false for the lemma to hold.
    pub needs: IdSet,
    /// Equal for two lemmas that are the same chain, so that the chain counts only once.
    pub identity: u64,
    /// What it adds to the size of a proof that uses it.
    pub size: usize,
    pub argument: Argument,
}

pub enum Argument {
    Pattern(Because),
    Chains(Proof),
}

impl Lemma {
    pub fn new(graph: &Graph, view: &View, proof: Proof) -> Self {
        let (mut needs, mut identity) = (IdSet::NONE, 0u64);
        let mut need = |house| graph.members(house).for_each(|id| needs.insert(id));
        if let Way::House(house) = proof.claim.way {
            need(house);
        }
        for &(node, ground) in proof.branches.iter().flatten() {
            identity = identity.wrapping_add(mix(mix(node.index() as u64)));
            if let Ground::LastIn(house) = ground {
                need(house.into());
            }
        }
        proof.lemmas.iter().for_each(|lemma| needs |= &lemma.needs);
        Self {
            needs: needs & view.known[0],
            identity,
            size: proof.claim.size,
            argument: Argument::Chains(proof),
        }
    }
}

/// Candidates to make false, in order, each with the reason.
pub type Eliminations = Vec<(Id, Arc<Lemma>)>;

impl Proof {
    pub fn step(&self, graph: &Graph) -> Deduction {
        let mut inner = Vec::new();
        let mut cite = |index: usize| match &self.lemmas[index].argument {
            Argument::Pattern(because) => *because,
            Argument::Chains(proof) => {
                inner.push(proof.step(graph));
                Because::Proved(inner.len() - 1)
            }
        };
        let mut infer = |&link: &Link| infer(graph, link, &mut cite);
        let chain = |links: &Vec<Link>| Vec::from_iter(links.iter().map(&mut infer));
        let chains = Vec::from_iter(self.branches.iter().map(chain));
        let reason = match self.claim.way {
            Way::Either(_) => Reason::Cases(None, chains),
            Way::House(house) => Reason::Cases(Some(graph::house(house)), chains),
            Way::Contradiction => Reason::Absurd(chains.concat()),
        };
        let mut step = Deduction::of_chains(self.technique, self.claim.size, reason);
        step.lemmas = inner;
        let Node { id, holds } = self.claim.node;
        match holds {
            true => step.placing(graph.candidates[id]),
            false => step.removing(vec![graph.candidates[id]]),
        }
    }
}

/// A link in the terms of a step. `cite` gives the reason that a lemma stands for.
pub fn infer(graph: &Graph, link: Link, cite: impl FnOnce(usize) -> Because) -> Inference<Cells> {
    let (Node { id, holds }, ground) = link;
    let because = match ground {
        Ground::Assumed => Because::Assumed,
        Ground::Rival(id) => Because::Excluded(graph.candidates[usize::from(id)].into()),
        Ground::LastIn(house) => Because::LastIn(graph::house(house.into())),
        Ground::Lemma(index) => cite(index.into()),
    };
    Inference::new(graph.candidates[id].into(), holds, because)
}
