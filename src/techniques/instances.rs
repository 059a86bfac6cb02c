//! Every instance of a technique in a position, by the names that people type.

use std::collections::HashSet;

pub(crate) use super::ladder::is_for_standard;
use super::prelude::*;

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

/// Every step of each technique, shortest first. Only the shortest chain between two ends is listed.
pub fn of<G: Geometry>(position: &Position<G>, techniques: &[Technique]) -> Steps<G> {
    let (mut all, mut seen) = (Vec::new(), HashSet::new());
    for &technique in techniques {
        let mut steps = position.all_steps_like(technique);
        steps.retain(|step| step.technique == technique);
        steps.sort_by_key(|step| (step.length(), step.cells.len()));
        let completed = |step: Deduction<G>| step.with_all_eliminations(position);
        all.extend(steps.into_iter().map(completed));
    }
    all.retain(|step| seen.insert((step.cells, step.placement, step.eliminations.clone())));
    all
}
