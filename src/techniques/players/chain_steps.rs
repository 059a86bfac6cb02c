//! From strong links to a chain, and from chains to a step.

use std::collections::BTreeSet;

use super::links::StrongLink;
use crate::techniques::cell_set::CellSet;
use crate::techniques::deduction::{Deduction, Reason};
use crate::techniques::geometry::Geometry;
use crate::techniques::inference::{Because, Chain, Group};
use crate::techniques::position::Position;
use crate::techniques::{Rating, Technique, loops};

/// Strong links, each from a false group to a true one, as a chain.
pub(super) fn linked<S: CellSet>(links: impl IntoIterator<Item = StrongLink<S>>) -> Chain<S> {
    let (mut chain, mut joint) = (Chain::new(), Because::Assumed);
    for (from, to, because) in links {
        chain.extend([from.is_false(joint), to.is_true(because)]);
        joint = Because::Excluded(to);
    }
    chain
}

pub(in crate::techniques) fn ends<S: CellSet>(chain: &Chain<S>) -> (Group<S>, Group<S>) {
    (chain[0].group, chain[chain.len() - 1].group)
}

/// Whether a chain meets no candidate twice, except at its two ends.
pub(super) fn has_no_repeats<S: CellSet>(chain: &Chain<S>) -> bool {
    let overlap = |a: Group<S>, b: Group<S>| a.digit == b.digit && a.cells.intersects(b.cells);
    (1..chain.len()).all(|at| {
        let first = usize::from(at + 1 == chain.len());
        !(first..at).any(|earlier| overlap(chain[earlier].group, chain[at].group))
    })
}

/// The step that follows from one of each chain's two ends being true.
pub(super) fn open_step<G: Geometry>(
    position: &Position<G>,
    technique: Technique,
    chains: Vec<Chain<G::Cells>>,
) -> Deduction<G::Cells> {
    let ((first, last), nodes) = (ends(&chains[0]), chains[0].len());
    if let Some(end) = first.single().filter(|_| first == last) {
        return step(technique, nodes, Reason::Either(chains)).placing(end.cell, end.digit);
    }
    let rivals = |(first, last)| position.rivals_of_both(first, last);
    let victims = BTreeSet::from_iter(chains.iter().map(ends).flat_map(rivals));
    step(technique, nodes + 2, Reason::Either(chains)).removing(Vec::from_iter(victims))
}

pub(super) fn loop_step<G: Geometry>(
    position: &Position<G>,
    technique: Technique,
    chain: Chain<G::Cells>,
) -> Deduction<G::Cells> {
    let victims = loops::victims(position, &chain);
    step(technique, chain.len(), Reason::Loop(chain)).removing(victims)
}

/// Only the chains that Sudoku Explainer knows get a rating.
fn step<S: CellSet>(technique: Technique, nodes: usize, reason: Reason<S>) -> Deduction<S> {
    let mut rating = technique.base();
    if rating > Rating::default() {
        rating = rating.for_chain(nodes);
    }
    Deduction::of_chains(technique, rating, reason)
}
