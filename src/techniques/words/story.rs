//! A chain in words, with every link and its grounds.

use super::phrases::is;
use crate::grid::english::list;
use crate::techniques::inference::{Because, Group, House, Inference, grounds};
use crate::techniques::position::units_holding;

/// Describes a chain in which each link follows from the one before.
pub(super) fn of_line(chain: &[Inference]) -> String {
    let [first, rest @ ..] = chain else {
        return String::new();
    };
    let told = rest.iter().map(|link| {
        let why = match link.because {
            Because::Excluded(rival) => shared(rival, link.group),
            Because::LastIn(House::Unit(unit, _)) => format!("last place in {unit}"),
            Because::Needed(set) => format!(
                "{} need {} of {}",
                list(set.cells.iter()),
                set.cells.len(),
                list(set.digits.iter())
            ),
            _ => "last candidate".into(),
        };
        format!("{} ({why})", is(link.group, link.holds))
    });
    supposing(first, &Vec::from_iter(told).join(", so "))
}

/// Why two groups are rivals.
pub(super) fn shared(a: Group, b: Group) -> String {
    match units_holding(a.cells | b.cells).next() {
        _ if a.digit != b.digit => "same cell".into(),
        Some(unit) => format!("same {}", ["row", "column", "box"][unit.kind()]),
        None => "they see each other".into(),
    }
}

/// Describes a branching chain. Each link names the links that it follows from, which may be in `outer`.
pub(super) fn branching(outer: &[Inference], chain: &[Inference]) -> String {
    let links = [outer, chain].concat();
    let told = Vec::from_iter(worth_telling(&links, outer.len()).map(with_grounds));
    supposing(&chain[0], &told.join("; "))
}

/// Describes a nested chain, with a line for each link and under it the `inner` chains that prove it.
pub(super) fn nested(
    outer: &[Inference],
    chain: &[Inference],
    inner: impl Fn(usize, &[Inference]) -> String,
) -> String {
    let links = [outer, chain].concat();
    let told = worth_telling(&links, outer.len()).map(|links| match links {
        [
            earlier @ ..,
            Inference {
                because: Because::Proved(lemma),
                ..
            },
        ] => {
            let proof = format!("\n{}", inner(*lemma, earlier).trim_end_matches('.'));
            with_grounds(links) + &indented(&proof)
        }
        _ => with_grounds(links),
    });
    let lines = Vec::from_iter(told.map(|link| format!("\n{link}"))).join(";");
    supposing(&chain[0], &indented(&lines)).replacen(" \n", "\n", 1)
}

fn indented(lines: &str) -> String {
    lines.replace('\n', "\n  ")
}

/// For each link after `first` that is worth stating, the links up to and including it. What a true
/// candidate rules out is stated only where it is used.
fn worth_telling(links: &[Inference], first: usize) -> impl Iterator<Item = &[Inference]> {
    let is_told = |&at: &usize| {
        !matches!(links[at].because, Because::Excluded(_))
            || links[at].group == links[links.len() - 1].group
    };
    (first + 1..links.len())
        .filter(is_told)
        .map(|at| &links[..=at])
}

/// Describes the last of these links, with its grounds.
fn with_grounds(links: &[Inference]) -> String {
    let link = &links[links.len() - 1];
    let lost = |name: fn(Group) -> String| {
        let grounds = grounds(links).into_iter();
        Vec::from_iter(
            grounds.map(|ground| format!("not {} {}", name(ground.group), cause(ground))),
        )
        .join(", ")
    };
    let why = match link.because {
        Because::LastIn(House::Cell(_)) => lost(|group| group.digit.to_string()),
        Because::LastIn(House::Unit(unit, _)) => {
            format!("in {unit}, {}", lost(|group| list(group.cells.iter())))
        }
        Because::Pattern(technique, cells, _) => format!(
            "{technique} at {}, {}",
            list(cells.iter()),
            lost(|group| format!("{} in {}", group.digit, list(group.cells.iter())))
        ),
        Because::Proved(_) => "see below".into(),
        _ => cause(link),
    };
    format!(
        "{} ({})",
        is(link.group, link.holds),
        why.trim_end_matches([',', ' '])
    )
}

fn cause(link: &Inference) -> String {
    match link.because {
        Because::Excluded(rival) => format!("as {}", is(rival, true)),
        Because::Assumed => "as supposed".into(),
        _ => "as above".into(),
    }
}

fn supposing(first: &Inference, then: &str) -> String {
    format!(
        "if {}, then {}",
        is(first.group, first.holds),
        if then.is_empty() {
            "that is so at once"
        } else {
            then
        }
    )
}
