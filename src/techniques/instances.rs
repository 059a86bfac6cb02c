//! Every instance of a technique in a position, by the names that people type.

use std::collections::HashSet;

use super::Technique::{self, *};
use super::{CellSet, Geometry, NO_CEILING, Position, Steps, ladder, loops, players};

fn typed(name: &str) -> String {
    name.trim().to_lowercase().replace([' ', '_'], "-")
}

pub(crate) fn names() -> impl Iterator<Item = String> {
    Technique::on_ladders().map(|technique| typed(technique.name()))
}

/// The techniques that have this name or alias, or whose names start with its words.
pub(crate) fn named(name: &str) -> Vec<Technique> {
    let name = typed(name);
    let has_name = |own: &Technique| (typed(own.name()) + "-").starts_with(&format!("{name}-"));
    match name.as_str() {
        "aic" | "alternating-inference-chain" => vec![AlternatingChain, GroupedChain],
        "nice-loop" | "alternating-inference-loop" => vec![AlternatingLoop, GroupedLoop],
        "grouped-aic" => vec![GroupedChain],
        "locked-candidates" => vec![Pointing, Claiming],
        "simple-coloring" => vec![SimpleColouring],
        "2-string-kite" => vec![TwoStringKite],
        _ => Technique::on_ladders().filter(has_name).collect(),
    }
}

/// Whether a technique is sought in standard Sudoku alone.
pub(crate) fn is_for_standard(technique: Technique) -> bool {
    matches!(technique, CellForcingChains | UnitForcingChains)
        || players::height(technique) == players::LADDER.len()
            && !ladder::DIRECT.contains(&technique)
}

/// Every step of each technique, shortest first. Only the shortest chain between two ends is listed.
pub(super) fn of<G: Geometry>(position: &Position<G>, techniques: &[Technique]) -> Steps<G> {
    let (mut all, mut seen) = (Vec::new(), HashSet::new());
    for &technique in techniques {
        let mut steps = players::steps_of(position, technique)
            .unwrap_or_else(|| ladder::steps_like(position, technique, NO_CEILING));
        steps.retain(|step| step.technique == technique);
        steps.sort_by_key(|step| (step.length(), step.cells.len()));
        for step in steps {
            all.push(loops::with_all_eliminations(position, step));
        }
    }
    all.retain(|step| seen.insert((step.cells, step.placement, step.eliminations.clone())));
    all
}
