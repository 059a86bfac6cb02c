//! Why a pattern works, in words, with all its premises.

use super::phrases::{either, is, pencilled};
use crate::grid::board::{CellSet, Unit};
use crate::grid::english::{joined, list};
use crate::techniques::inference::{Candidate, House};
use crate::techniques::step::{Escape, Pencilled, Reason, Step};
use crate::techniques::technique::Technique;

/// Why a step's pattern works. Empty for a step that rests on chains.
pub(super) fn argument(step: &Step) -> String {
    let (cells, digits) = (list(step.cells.iter()), list(step.digits.iter()));
    match &step.reason {
        Reason::Single(House::Unit(unit, _)) if step.technique == Technique::LastCell => {
            format!("{unit} lacks only its {digits}")
        }
        Reason::Single(House::Unit(unit, _)) => format!("{digits} has only one place in {unit}"),
        Reason::Single(House::Cell(_)) => format!("{cells} has only one candidate"),
        Reason::Confined {
            base,
            cover,
            leaves,
        } => {
            let within = if cover.is_empty() {
                String::new()
            } else {
                format!(", all in {}", list(cover))
            };
            let left = leaves
                .zip(step.placement)
                .map(|(unit, left)| format!(". Then {} has only one place in {unit}", left.digit));
            format!(
                "in {}, {digits} can only be in {cells}{within}{}",
                list(base),
                left.unwrap_or_default()
            )
        }
        Reason::Naked(unit) => format!("in {unit}, {cells} can only be {}", either(step.digits)),
        Reason::Finned { base, cover, fins } => format!(
            "in {}, {digits} can only be in {cells}, all in {} but for the {} {}. Either a fin is {digits}, or the others take up the {digits} of each of those lines",
            list(base),
            list(cover),
            if fins.len() == 1 { "fin" } else { "fins" },
            list(fins.iter())
        ),
        Reason::Wing(marks) => wing(marks),
        Reason::Colours { pairs, halves } => colours(step, pairs, halves),
        Reason::Counted {
            marks,
            units: [(line, in_line), (square, in_box)],
        } => format!(
            "{} must use all their digits, as they can have {} only once in {line}, and {} only once in {square}",
            pencilled(marks),
            list(in_line.iter()),
            list(in_box.iter())
        ),
        Reason::Deadly { guards, escape } => deadly(step, guards, *escape),
        Reason::Exclusion { base, marks, ways } => {
            let ways = ways.iter().map(|(way, emptied)| {
                format!(
                    "{} would empty {}",
                    list(way),
                    pencilled(marks.iter().filter(|(cell, _)| cell == emptied))
                )
            });
            format!(
                "of the ways to fill {} without a repeat, {}",
                pencilled(marks.iter().filter(|&&(cell, _)| base.contains(cell))),
                ways.collect::<Vec<_>>().join("; ")
            )
        }
        Reason::Trial => format!(
            "no technique here gives a step. Trying {digits} in {cells}, with a search to the end, shows that only one works"
        ),
        Reason::Either(_)
        | Reason::Loop(_)
        | Reason::Absurd(_)
        | Reason::Swappable(_)
        | Reason::Cases(..) => String::new(),
    }
}

fn wing([(pivot, own), wings @ ..]: &[Pencilled; 3]) -> String {
    let common = wings[0].1 & wings[1].1;
    let cases = wings.iter().map(|wing| {
        format!(
            "if {}, then {} is {common}",
            wing.1 - common,
            pencilled([wing])
        )
    });
    let rest = if own.intersects(common) {
        format!("; or else it is {common} itself")
    } else {
        String::new()
    };
    format!(
        "{pivot} can only be {}: {}{rest}",
        either(*own),
        Vec::from_iter(cases).join("; ")
    )
}

fn colours(step: &Step, pairs: &[(Unit, CellSet)], [first, second]: &[CellSet; 2]) -> String {
    let pairs = Vec::from_iter(
        pairs
            .iter()
            .map(|(unit, pair)| format!("{} in {unit}", list(pair.iter()))),
    );
    let clash = second
        .iter()
        .find_map(|cell| Some([cell, (*second & CellSet::peers_of(cell)).first()?]));
    let end = clash.map_or("Whatever sees both colours is false".into(), |cells| {
        format!("But {} see each other", list(cells))
    });
    format!(
        "{0} has just two places at {1}. Thus either {2} are all {0}, or else {3} are. {end}",
        step.digits,
        pairs.join("; "),
        list(first.iter()),
        list(second.iter())
    )
}

fn deadly(step: &Step, guards: &[Candidate], escape: Escape) -> String {
    let danger = match step.technique {
        Technique::Bug => format!(
            "but for {} in {}, every cell would have two candidates, each twice in its units: a \"bivalue universal grave\", which never has just one solution",
            list(step.digits.iter()),
            list(step.cells.iter())
        ),
        _ => format!(
            "if {} held only {}, those could be swapped for a second solution",
            list(step.cells.iter()),
            list(step.digits.iter())
        ),
    };
    let consequence = match escape {
        Escape::OneCell | Escape::OneDigit => String::new(),
        Escape::NakedSet(unit, cells, digits) => format!(
            ". With {}, which can only be {}, that uses up {} in {unit}",
            list(cells.iter()),
            either(digits),
            list(digits.iter())
        ),
        Escape::HiddenSet(unit, cells, digits) => {
            format!(
                ". In {unit}, {} then need the other of those two cells, and {}",
                list(digits.iter()),
                list(cells.iter())
            )
        }
        Escape::Locked(unit, digit) => {
            format!(". The other of those two cells must be the {digit} of {unit}")
        }
    };
    format!(
        "{danger}. Thus {}{consequence}",
        joined(guards.iter().map(|&guard| is(guard, true)), "or")
    )
}
