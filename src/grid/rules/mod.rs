//! Rules beyond those of rows, columns and regions.
//!
//! A new [`Kind`] is one more entry in one of the lists: its name, its form, its description, a plain check,
//! and the same check as [`Constraint`]s. No solver, reader or writer knows a kind by name.

mod building_blocks;
mod constraint;
mod form;
mod groups;
mod lines;
mod markers;
mod outside;
mod pattern;
mod rule;
mod whole;

use super::regions::Regions;
use constraint::Constraints;
pub(crate) use constraint::{Constraint, Memory, Number, Table, Transition};
pub(crate) use form::{Cells, Numbers};
pub(crate) use pattern::Pattern;
use rule::RuleInPuzzle;
pub(crate) use rule::{DEEPEST, Kind, Rule};

pub(crate) fn kinds() -> impl Iterator<Item = &'static Kind> {
    [
        markers::KINDS,
        lines::KINDS,
        groups::KINDS,
        whole::KINDS,
        outside::KINDS,
        building_blocks::KINDS,
    ]
    .into_iter()
    .flatten()
}

/// The kind with this name, ignoring case, hyphens and underscores.
pub(crate) fn kind_named(name: &str) -> Option<&'static Kind> {
    let letters = |name: &'_ str| {
        Vec::from_iter(
            name.bytes()
                .filter(|byte| !matches!(byte, b'-' | b'_'))
                .map(|byte| byte.to_ascii_lowercase()),
        )
    };
    kinds().find(|kind| kind.name == name).or_else(|| {
        let own = letters(name);
        kinds().find(|kind| {
            kind.name.len() >= own.len()
                && kind.name.as_bytes().first() == own.first()
                && letters(kind.name) == own
        })
    })
}

/// The rules that are in force, each with its index.
fn scenes<'a>(
    rules: &'a [Rule],
    regions: &'a Regions,
) -> impl Iterator<Item = (usize, RuleInPuzzle<'a>)> {
    let in_force = rules
        .iter()
        .enumerate()
        .filter(|(_, rule)| rule.is_in_force);
    in_force.map(move |(index, rule)| {
        (
            index,
            RuleInPuzzle {
                rule,
                regions,
                rules,
            },
        )
    })
}

/// The constraints of every rule, each with that rule's index. They are made lazily, since some take long to build.
pub(super) fn constraints<'a>(
    rules: &'a [Rule],
    regions: &'a Regions,
) -> impl Iterator<Item = (usize, Constraint)> {
    scenes(rules, regions).flat_map(|(index, scene)| {
        let mut constraints = Constraints::new(scene.shape().side());
        (scene.kind.state)(&scene, &mut constraints);
        constraints
            .all
            .into_iter()
            .map(move |constraint| (index, constraint))
    })
}

/// The first rule that a full grid breaks.
pub(super) fn first_broken<'a>(
    rules: &'a [Rule],
    regions: &'a Regions,
    values: &'a [super::values::Value],
) -> Option<&'a Rule> {
    let mut grids = scenes(rules, regions).map(|(_, scene)| rule::Filled { scene, values });
    grids
        .find(|grid| !(grid.kind.holds)(grid))
        .map(|grid| grid.rule)
}
