//! A chain in words, with every link and its grounds.

use super::phrases::{is, list};
use crate::logic::inference::{Because, Group, House, Inference, grounds};
use crate::logic::position::units_holding;

/// Each link follows from the one before.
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

/// Each link names those that it follows from. What a true candidate rules out is told where it is used.
pub(super) fn of_net(chain: &[Inference]) -> String {
    let [first, .., last] = chain else {
        return of_line(chain);
    };
    let told = (1..chain.len())
        .filter(|&at| {
            !matches!(chain[at].because, Because::Excluded(_)) || chain[at].group == last.group
        })
        .map(|at| {
            let link = &chain[at];
            let lost = |name: fn(Group) -> String| {
                Vec::from_iter(
                    grounds(&chain[..=at])
                        .into_iter()
                        .map(|ground| format!("not {} {}", name(ground.group), cause(ground))),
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
                _ => cause(link),
            };
            format!(
                "{} ({})",
                is(link.group, link.holds),
                why.trim_end_matches([',', ' '])
            )
        });
    supposing(first, &Vec::from_iter(told).join("; "))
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
