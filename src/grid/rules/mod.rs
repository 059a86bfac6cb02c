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

use super::{Regions, Value};
use constraint::Constraints;
pub(crate) use constraint::{Constraint, Memory, Number, Table, Transition};
pub(crate) use form::{Cells, Numbers};
pub(crate) use pattern::Pattern;
pub(crate) use rule::{DEEPEST, Kind, Rule};
use rule::{Filled, RuleInPuzzle};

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
    fn letters(name: &str) -> impl Iterator<Item = u8> {
        let letters = name.bytes().filter(|byte| !matches!(byte, b'-' | b'_'));
        letters.map(|byte| byte.to_ascii_lowercase())
    }
    kinds().find(|kind| letters(kind.name).eq(letters(name)))
}

/// The constraints of every rule, each with that rule's index. They are made lazily, since some take long to build.
pub(super) fn constraints<'a>(
    rules: &'a [Rule],
    regions: &'a Regions,
) -> impl Iterator<Item = (usize, Constraint)> {
    let in_force = rules.iter().zip(0..).filter(|(rule, _)| rule.is_in_force);
    in_force.flat_map(move |(rule, index)| {
        let mut model = Constraints::new(regions.shape().side());
        (rule.kind.state)(&RuleInPuzzle::new(rule, rules, regions), &mut model);
        std::iter::repeat(index).zip(model.all)
    })
}

/// Whether a full grid breaks one of its puzzle's `rules`.
pub(super) fn is_broken(rule: &Rule, rules: &[Rule], regions: &Regions, values: &[Value]) -> bool {
    let in_puzzle = RuleInPuzzle::new(rule, rules, regions);
    rule.is_in_force && !(rule.kind.holds)(&Filled { in_puzzle, values })
}
