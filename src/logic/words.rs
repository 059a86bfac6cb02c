//! Steps as sentences.

use std::fmt::{self, Display};

use super::step::{Because, Candidate, Escape, House, Inference, Reason, Step};
use super::technique::Technique;
use crate::board::{CellSet, DigitSet};

/// `a, b and c`
pub(crate) fn list<T: Display>(items: impl IntoIterator<Item = T>) -> String {
    joined(items, "and")
}

fn joined<T: Display>(items: impl IntoIterator<Item = T>, conjunction: &str) -> String {
    let items: Vec<String> = items.into_iter().map(|item| item.to_string()).collect();
    match items.split_last() {
        Some((last, rest)) if !rest.is_empty() => {
            format!("{} {conjunction} {last}", rest.join(", "))
        }
        _ => items.concat(),
    }
}

fn is(Candidate { cell, digit }: Candidate, holds: bool) -> String {
    format!("{cell} is {}{digit}", if holds { "" } else { "not " })
}

impl Display for Step {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let or_more = if self.technique == Technique::Trial {
            "+"
        } else {
            ""
        };
        let (initial, rest) = self.technique.name().split_at(1);
        write!(
            f,
            "{}{rest} ({}{or_more}): {}. {}.",
            initial.to_uppercase(),
            self.rating,
            argument(self),
            conclusion(self)
        )
    }
}

fn conclusion(step: &Step) -> String {
    if let Some(placement) = step.placement {
        return format!("So {}", is(placement, true));
    }
    // Digits that leave the same cells are named together.
    let mut groups: Vec<(DigitSet, CellSet)> = Vec::new();
    for digit in step
        .eliminations
        .iter()
        .map(|victim| victim.digit)
        .collect::<DigitSet>()
        .iter()
    {
        let cells = step
            .eliminations
            .iter()
            .filter(|victim| victim.digit == digit)
            .map(|victim| victim.cell)
            .collect();
        match groups.iter_mut().find(|group| group.1 == cells) {
            Some(group) => group.0 = group.0 | digit.into(),
            None => groups.push((digit.into(), cells)),
        }
    }
    let parts = groups
        .iter()
        .map(|(digits, cells)| format!("{} from {}", list(digits.iter()), list(cells.iter())));
    format!("So remove {}", parts.collect::<Vec<_>>().join("; "))
}

fn argument(step: &Step) -> String {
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
        Reason::Naked(unit) => format!(
            "in {unit}, {cells} can only be {}",
            joined(step.digits.iter(), "or")
        ),
        Reason::Wing { pivot } => {
            let wings = list((step.cells - CellSet::from(*pivot)).iter());
            let digit = list(step.eliminations.first().map(|victim| victim.digit));
            let own = if step.technique == Technique::XyzWing {
                format!("unless {pivot} is {digit} itself")
            } else {
                format!("whichever digit {pivot} takes")
            };
            format!("{own}, one of {wings} must be {digit}")
        }
        Reason::Deadly { guards, escape } => deadly(step, guards, *escape),
        Reason::Exclusion { base, ways } => {
            let ways = ways
                .iter()
                .map(|(way, emptied)| format!("{} would empty {emptied}", list(way)));
            format!(
                "of the ways to fill {} without a repeat, {}",
                list(base.iter()),
                ways.collect::<Vec<_>>().join("; ")
            )
        }
        Reason::Either(chain) => match &chain[..] {
            [first, .., last] if first.candidate != last.candidate => {
                format!(
                    "{}. Thus {} or {}",
                    story(chain),
                    is(first.candidate, true),
                    is(last.candidate, true)
                )
            }
            _ => format!("{}, a contradiction", story(chain)),
        },
        Reason::Absurd(chain) => format!("{}, a contradiction", story(chain)),
        Reason::Cases(house, chains) => {
            let cases = match house {
                Some(House::Cell(cell)) => format!("take each candidate of {cell}"),
                Some(House::Unit(unit, digit)) => format!("take each place for {digit} in {unit}"),
                None => "take both cases".into(),
            };
            chains.iter().fold(cases, |text, chain| {
                format!("{text}. I{}", &story(chain)[1..])
            })
        }
        Reason::Trial => format!(
            "no technique here gives a step. Trying {} in {cells}, with a search to the end, shows that only one works",
            digits
        ),
    }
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
            ". With {}, that uses up {} in {unit}",
            list(cells.iter()),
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

/// A chain, less the eliminations that its placements make plain, unless they are its point.
fn story(chain: &[Inference]) -> String {
    let [first, rest @ ..] = chain else {
        return String::new();
    };
    let end = chain[chain.len() - 1].candidate;
    let told = rest
        .iter()
        .filter(|link| link.because != Because::Excluded || link.candidate == end)
        .map(|link| {
            let statement = is(link.candidate, link.holds);
            match link.because {
                Because::LastIn(House::Cell(_)) => format!("{statement} (last candidate)"),
                Because::LastIn(House::Unit(unit, _)) => {
                    format!("{statement} (last place in {unit})")
                }
                Because::Pattern(technique, cells) => {
                    format!("{statement} ({technique} at {})", list(cells.iter()))
                }
                Because::Assumed | Because::Excluded => statement,
            }
        });
    let then = if rest.is_empty() {
        "that is so at once".into()
    } else {
        list(told)
    };
    format!("if {}, then {then}", is(first.candidate, first.holds))
}

/// A step, or a run of singles folded into one sentence.
#[cfg(feature = "cli")]
pub(crate) fn of_group(steps: &[Step]) -> String {
    if let [step] = steps {
        return step.to_string();
    }
    let single = |step: &Step| {
        let Candidate { cell, digit } = step.placement?;
        Some(match step.reason {
            Reason::Single(House::Unit(unit, _)) => format!("{cell}={digit} (in {unit})"),
            _ => format!("{cell}={digit} (naked)"),
        })
    };
    format!(
        "Singles: {}.",
        steps
            .iter()
            .filter_map(single)
            .collect::<Vec<_>>()
            .join(", ")
    )
}

/// Where to look for a step, without giving it away.
#[cfg(feature = "cli")]
pub(crate) fn place(step: &Step) -> String {
    match &step.reason {
        Reason::Single(House::Unit(unit, _)) | Reason::Naked(unit) => unit.to_string(),
        Reason::Confined { base, .. } => list(base),
        reason => {
            let start = reason
                .chains()
                .iter()
                .flatten()
                .next()
                .map(|link| link.candidate.cell);
            list(start.or(step.cells.first()).map(|cell| cell.units()[2]))
        }
    }
}
