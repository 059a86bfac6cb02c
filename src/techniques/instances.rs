//! Every instance of a technique in a position, by the names that people type.

use std::collections::HashSet;

use super::cell_set::CellSet;
use super::deduction::Deduction;
use super::geometry::Geometry;
use super::position::Position;
use super::rating::NO_CEILING;
use super::technique::Technique::{self, *};
use super::{ladder, loops, players};

const OTHER_NAMES: [(&str, &[Technique]); 8] = [
    ("aic", &[AlternatingChain, GroupedChain]),
    (
        "alternating-inference-chain",
        &[AlternatingChain, GroupedChain],
    ),
    (
        "alternating-inference-loop",
        &[AlternatingLoop, GroupedLoop],
    ),
    ("nice-loop", &[AlternatingLoop, GroupedLoop]),
    ("grouped-aic", &[GroupedChain]),
    ("locked-candidates", &[Pointing, Claiming]),
    ("simple-coloring", &[SimpleColouring]),
    ("2-string-kite", &[TwoStringKite]),
];

fn typed(name: &str) -> String {
    name.trim().to_lowercase().replace([' ', '_'], "-")
}

pub(crate) fn names() -> impl Iterator<Item = String> {
    Technique::on_ladders().map(|technique| typed(technique.name()))
}

/// The techniques that have this name or alias, or whose names start with its words.
pub(crate) fn named(name: &str) -> Vec<Technique> {
    let name = typed(name);
    match OTHER_NAMES.iter().find(|&&(other, _)| other == name) {
        Some((_, techniques)) => techniques.to_vec(),
        None => Technique::on_ladders()
            .filter(|technique| (typed(technique.name()) + "-").starts_with(&format!("{name}-")))
            .collect(),
    }
}

/// Whether a technique is sought in standard Sudoku alone.
pub(crate) fn is_for_standard(technique: Technique) -> bool {
    let others = [
        DirectPointing,
        DirectClaiming,
        DirectHiddenPair,
        DirectHiddenTriple,
    ];
    matches!(technique, CellForcingChains | UnitForcingChains)
        || players::height(technique) == players::LADDER.len() && !others.contains(&technique)
}

/// Every step of each technique, shortest first. Only the shortest chain between two ends is listed.
pub(super) fn of<G: Geometry>(
    position: &Position<G>,
    techniques: &[Technique],
) -> Vec<Deduction<G::Cells>> {
    let of_one = |&technique: &Technique| {
        let mut steps = players::steps_of(position, technique)
            .unwrap_or_else(|| ladder::steps_like(position, technique, NO_CEILING));
        steps.retain(|step| step.technique == technique);
        steps.sort_by_key(|step| (step.length(), step.cells.len()));
        steps
            .into_iter()
            .map(|step| loops::with_all_eliminations(position, step))
    };
    let mut seen = HashSet::new();
    techniques
        .iter()
        .flat_map(of_one)
        .filter(|step| seen.insert((step.cells, step.placement, step.eliminations.clone())))
        .collect()
}
