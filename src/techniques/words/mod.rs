//! Steps as sentences.

mod eureka;
mod patterns;
mod phrases;
mod story;

use std::fmt::{self, Display};

use super::inference::Candidate;
use super::inference::{Chain, House, Inference, is_linear};
use super::step::{Escape, Reason, Step};
use super::technique::Technique;
use crate::grid::board::{CellSet, DigitSet};
use crate::grid::english::list;
pub(crate) use eureka::eureka;
use phrases::{capitalised, is};

impl Display for Step {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&paragraphs(self).join(gap(self)))
    }
}

/// A step in full. Each branch is a paragraph, and so is the notation. With inner chains a paragraph
/// has a line for each link.
pub(crate) fn paragraphs(step: &Step) -> Vec<String> {
    let mut parts = reasoning(step, &[]);
    parts[0] = format!("{}: {}", title(step), parts[0]);
    parts.extend(eureka(step).map(|notation| format!("Eureka: {notation}")));
    parts
}

/// What stands between a step's sentences.
fn gap(step: &Step) -> &'static str {
    if step.lemmas.is_empty() { " " } else { "\n" }
}

/// A step's argument and conclusion. For an inner step, `outer` has the links of the enclosing chains.
fn reasoning(step: &Step, outer: &[Inference]) -> Vec<String> {
    let mut parts = argument(step, outer);
    match &mut parts[..] {
        [only] => *only = format!("{only}{}{}.", gap(step), conclusion(step)),
        _ => parts.push(conclusion(step) + "."),
    }
    parts
}

fn title(step: &Step) -> String {
    let kind = match (&step.reason, step.technique) {
        (
            Reason::Deadly { escape, .. },
            Technique::UniqueRectangle | Technique::IncompleteRectangle | Technique::UniqueLoop,
        ) => match escape {
            Escape::OneCell => ", type 1",
            Escape::OneDigit => ", type 2",
            Escape::NakedSet(..) | Escape::HiddenSet(..) => ", type 3",
            Escape::Locked(..) => ", type 4",
        },
        _ => "",
    };
    let or_more = if step.technique == Technique::Trial {
        "+"
    } else {
        ""
    };
    let rating = if step.is_rated() {
        format!(" ({}{or_more})", step.rating)
    } else {
        String::new()
    };
    format!("{}{kind}{rating}", capitalised(step.technique.name()))
}

fn argument(step: &Step, outer: &[Inference]) -> Vec<String> {
    let ends = |chain: &Chain| (chain[0].group, chain[chain.len() - 1].group);
    let inner = |index: usize, outer: &[Inference]| {
        let lemma = &step.lemmas[index];
        capitalised(&reasoning(lemma, outer).join(gap(lemma)))
    };
    let tell = |chain: &Chain| match (&step.lemmas[..], outer) {
        ([], []) if is_linear(chain) => story::of_line(chain),
        ([], _) => story::branching(outer, chain),
        _ => story::nested(outer, chain, inner),
    };
    let either = |chain: &Chain| match ends(chain) {
        (first, last) if first == last => format!("{}, a contradiction.", story::of_line(chain)),
        (first, last) => format!(
            "{}. Thus {}, or {}.",
            story::of_line(chain),
            is(first, true),
            is(last, true)
        ),
    };
    let in_turn = |parts: Vec<String>| {
        parts
            .iter()
            .enumerate()
            .map(|(at, part)| {
                if at == 0 {
                    part.clone()
                } else {
                    capitalised(part)
                }
            })
            .collect()
    };
    match &step.reason {
        Reason::Either(chains) => in_turn(chains.iter().map(either).collect()),
        Reason::Loop(chain) => {
            let (first, last) = ends(chain);
            vec![format!(
                "{}, so {} ({}), which closes a loop. Thus at every link one end is true and the other false.",
                story::of_line(chain),
                is(first, false),
                story::shared(last, first)
            )]
        }
        Reason::Absurd(chain) => {
            let (_, last) = ends(chain);
            vec![format!(
                "{}.{}But then {}, and also {}: a contradiction.",
                tell(chain),
                gap(step),
                is(last, true),
                is(last, false)
            )]
        }
        Reason::Swappable(chains) => {
            let swappable = |chain: &Chain| {
                format!(
                    "{}. Then the {} in {} could be swapped, for a second solution.",
                    story::branching(&[], chain),
                    list(step.digits.iter()),
                    list(step.cells.iter())
                )
            };
            in_turn(chains.iter().map(swappable).collect())
        }
        Reason::Cases(house, chains) => {
            let cases = match house {
                Some(House::Cell(cell)) => format!("take each candidate of {cell}."),
                Some(House::Unit(unit, digit)) => format!("take each place for {digit} in {unit}."),
                None => "take both cases.".into(),
            };
            let branches = chains
                .iter()
                .zip('a'..)
                .map(|(chain, letter)| format!("({letter}) {}.", capitalised(&tell(chain))));
            [cases].into_iter().chain(branches).collect()
        }
        _ => vec![patterns::argument(step) + "."],
    }
}

fn conclusion(step: &Step) -> String {
    if let Some(placement) = step.placement {
        return format!("So {}", is(placement, true));
    }
    // Digits that are removed from the same cells are named together.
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

/// A step, or a run of singles folded into one sentence.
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
pub(crate) fn place(step: &Step) -> String {
    match &step.reason {
        Reason::Single(House::Unit(unit, _)) | Reason::Naked(unit) => unit.to_string(),
        Reason::Confined { base, .. } | Reason::Finned { base, .. } => list(base),
        reason => {
            let start = reason
                .chains()
                .iter()
                .flatten()
                .next()
                .and_then(|link| link.group.cells.first());
            list(start.or(step.cells.first()).map(|cell| cell.units()[2]))
        }
    }
}
