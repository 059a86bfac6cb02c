//! Chains as a search holds them, and how they become steps.

use std::sync::Arc;

use super::graph::{self, mix};
use super::{Because, Cells, Deduction, Graph, HouseId, Id, IdSet, Node, View};
use crate::techniques::inference::{Chain, Inference};
use crate::techniques::{Reason, Technique};

#[derive(Clone, Copy)]
pub(super) enum Ground {
    Assumed,
    Rival(u16),
    LastIn(u16),
    /// An index into the lemmas.
    Lemma(u16),
}

pub(super) type Link = (Node, Ground);

#[derive(Clone, Copy)]
pub(super) enum Form {
    /// One branch, which ends in a contradiction.
    Absurd,
    /// A branch for each candidate of a house; or with `None`, for one candidate being true and being false.
    Cases(Option<HouseId>),
}

/// An argument by chains.
pub(super) struct Proof {
    pub technique: Technique,
    pub form: Form,
    pub conclusion: Node,
    pub branches: Vec<Vec<Link>>,
    pub lemmas: Vec<Arc<Lemma>>,
    /// The number of nodes, including those of the lemmas.
    pub size: usize,
}

/// An argument that holds under the assumptions of another.
pub(super) struct Lemma {
    /// The candidates that must be false for the lemma to hold.
    pub needs: IdSet,
    /// Equal for two lemmas that are the same chain, so that the chain counts only once.
    pub identity: u64,
    pub argument: Argument,
}

pub(super) enum Argument {
    Pattern(Because),
    Chains(Proof),
}

impl Lemma {
    pub fn new(graph: &Graph, view: &View, proof: Proof) -> Self {
        let (mut needs, mut identity) = (IdSet::default(), 0u64);
        let mut need = |house| graph.members(house).for_each(|id| needs.insert(id));
        if let Form::Cases(Some(house)) = proof.form {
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
            argument: Argument::Chains(proof),
        }
    }

    /// What the lemma adds to the size of a proof that uses it.
    pub fn size(&self) -> usize {
        match &self.argument {
            Argument::Pattern(_) => 0,
            Argument::Chains(proof) => proof.size,
        }
    }
}

/// Candidates to make false, in order, each with the reason.
pub(super) type Eliminations = Vec<(Id, Arc<Lemma>)>;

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
        let branches = self.branches.iter();
        let chains = Vec::from_iter(branches.map(|links| chain(graph, links, &mut cite)));
        let reason = match self.form {
            Form::Absurd => Reason::Absurd(chains.concat()),
            Form::Cases(house) => Reason::Cases(house.map(graph::house), chains),
        };
        let rating = self.technique.base().for_chain(self.size);
        let mut step = Deduction::of_chains(self.technique, rating, reason);
        step.lemmas = inner;
        let candidate = graph.candidates[self.conclusion.id];
        match self.conclusion.holds {
            true => step.placing(candidate.cell, candidate.digit),
            false => step.removing(vec![candidate]),
        }
    }
}

pub(super) fn chain(
    graph: &Graph,
    links: &[Link],
    mut cite: impl FnMut(usize) -> Because,
) -> Chain<Cells> {
    let infer = |&(node, ground): &Link| Inference {
        group: graph.candidates[node.id].into(),
        holds: node.holds,
        because: match ground {
            Ground::Assumed => Because::Assumed,
            Ground::Rival(id) => Because::Excluded(graph.candidates[usize::from(id)].into()),
            Ground::LastIn(house) => Because::LastIn(graph::house(house.into())),
            Ground::Lemma(index) => cite(index.into()),
        },
    };
    links.iter().map(infer).collect()
}
