//! Steps as sentences.

mod eureka;
mod patterns;
mod phrases;
mod rules;
mod story;
mod sums;

use super::cell_set::CellSet;
use super::deduction::{Deduction, Escape, Reason};
use super::geometry::Geometry;
use super::inference::{Because, Candidate, Chain, House, Inference, is_linear};
use super::position::Position;
use super::rating::Rating;
use super::rules::demands::Source;
use super::technique::Technique;
use crate::grid::{Symbols, Values};
use phrases::capitalised;

/// Puts into words the steps of one position.
pub(super) struct Teller<'a, G: Geometry> {
    pub position: &'a Position<G>,
    pub symbols: Symbols,
}

/// What stands between a step's sentences.
pub(super) fn gap<S>(step: &Deduction<S>) -> &'static str {
    if step.lemmas.is_empty() { " " } else { "\n" }
}

impl<G: Geometry> Teller<'_, G> {
    /// A step in full. Each branch is a paragraph. With inner chains a paragraph has a line for each link.
    pub fn paragraphs(&self, step: &Deduction<G::Cells>) -> Vec<String> {
        let mut parts = self.reasoning(step, &[]);
        parts[0] = format!("{}: {}", Self::title(step), parts[0]);
        parts
    }

    /// A step's argument and conclusion. For an inner step, `outer` has the links of the enclosing chains.
    fn reasoning(&self, step: &Deduction<G::Cells>, outer: &[Inference<G::Cells>]) -> Vec<String> {
        let mut parts = self.argument(step, outer);
        match &mut parts[..] {
            [only] => only.extend([gap(step), &self.conclusion(step), "."]),
            _ => parts.push(self.conclusion(step) + "."),
        }
        parts
    }

    fn title(step: &Deduction<G::Cells>) -> String {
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
        let (name, or_more) = (
            capitalised(step.technique.name()),
            if step.technique == Technique::Trial {
                "+"
            } else {
                ""
            },
        );
        match G::IS_STANDARD && step.rating > Rating::default() {
            true => format!("{name}{kind} ({}{or_more})", step.rating),
            false => name + kind,
        }
    }

    fn argument(&self, step: &Deduction<G::Cells>, outer: &[Inference<G::Cells>]) -> Vec<String> {
        let ends = |chain: &Chain<G::Cells>| (chain[0].group, chain[chain.len() - 1].group);
        let inner = |index: usize, outer: &[Inference<G::Cells>]| {
            let lemma = &step.lemmas[index];
            capitalised(&self.reasoning(lemma, outer).join(gap(lemma)))
        };
        let tell = |chain: &Chain<G::Cells>| match (&step.lemmas[..], outer) {
            ([], []) if is_linear(self.position.grid, chain) => self.line(chain),
            ([], _) => self.branching(outer, chain),
            _ => self.nested(outer, chain, inner),
        };
        let either = |chain: &Chain<G::Cells>| match ends(chain) {
            (first, last) if first == last => format!("{}, a contradiction.", self.line(chain)),
            (first, last) => format!(
                "{}. Thus {}, or {}.",
                self.line(chain),
                self.is(first, true),
                self.is(last, true)
            ),
        };
        let in_turn = |mut parts: Vec<String>| {
            parts[1..]
                .iter_mut()
                .for_each(|part| *part = capitalised(part));
            parts
        };
        match &step.reason {
            Reason::Either(chains) => in_turn(chains.iter().map(either).collect()),
            Reason::Loop(chain) => {
                let (first, last) = ends(chain);
                vec![format!(
                    "{}, so {} ({}), which closes a loop. Thus at every link one end is true and the other false.",
                    self.line(chain),
                    self.is(first, false),
                    self.shared(last, first)
                )]
            }
            Reason::Absurd(chain)
                if matches!(chain[chain.len() - 1].because, Because::Broken(..)) =>
            {
                vec![tell(chain) + "."]
            }
            Reason::Absurd(chain) => {
                let (_, last) = ends(chain);
                vec![format!(
                    "{}.{}But then {}, and also {}: a contradiction.",
                    tell(chain),
                    gap(step),
                    self.is(last, true),
                    self.is(last, false)
                )]
            }
            Reason::Swappable(chains) => {
                let swappable = |chain: &Chain<G::Cells>| {
                    format!(
                        "{}. Then the {} in {} could be swapped, for a second solution.",
                        self.branching(&[], chain),
                        self.digits(step.digits),
                        self.cells(step.cells)
                    )
                };
                in_turn(chains.iter().map(swappable).collect())
            }
            Reason::Cases(house, chains) => {
                let cases = match *house {
                    Some(House::Cell(cell)) => {
                        format!("take each candidate of {}.", self.cell(cell))
                    }
                    Some(House::Unit(unit, digit)) => format!(
                        "take each place for {} in {}.",
                        self.digit(digit),
                        self.unit(unit)
                    ),
                    None => "take both cases.".into(),
                };
                let branches = chains
                    .iter()
                    .zip('a'..)
                    .map(|(chain, letter)| format!("({letter}) {}.", capitalised(&tell(chain))));
                [cases].into_iter().chain(branches).collect()
            }
            _ => vec![self.pattern(step) + "."],
        }
    }

    fn conclusion(&self, step: &Deduction<G::Cells>) -> String {
        let is_by_rule = matches!(step.reason, Reason::Rule(_));
        match step.placement {
            Some(placement) if is_by_rule && (step.cells & self.position.empty()).len() > 1 => {
                let marks = self.ranges(self.position.marks(placement.cell), "or");
                return format!(
                    "So {} ({marks}) is {}",
                    self.cell(placement.cell),
                    self.digit(placement.digit)
                );
            }
            Some(placement) => return format!("So {}", self.is(placement, true)),
            None => {}
        }
        // Digits that are removed from the same cells are named together.
        let mut groups: Vec<(Values, G::Cells)> = Vec::new();
        for digit in Values::from_iter(step.eliminations.iter().map(|victim| victim.digit)).iter() {
            let cells = step
                .eliminations
                .iter()
                .filter(|victim| victim.digit == digit)
                .map(|victim| victim.cell)
                .collect();
            match groups.iter_mut().find(|group| group.1 == cells) {
                Some(group) => group.0 |= Values::of(digit),
                None => groups.push((Values::of(digit), cells)),
            }
        }
        let parts = groups.iter().map(|&(digits, cells)| {
            let digits = if is_by_rule {
                self.ranges(digits, "and")
            } else {
                self.digits(digits)
            };
            format!("{digits} from {}", self.cells(cells))
        });
        format!("So remove {}", Vec::from_iter(parts).join("; "))
    }

    /// A single as one of a run: `r1c2=5 (in row 1)`.
    pub fn brief(&self, step: &Deduction<G::Cells>) -> Option<String> {
        let (Reason::Single(house), Some(Candidate { cell, digit })) =
            (&step.reason, step.placement)
        else {
            return None;
        };
        Some(match *house {
            House::Unit(unit, _) => format!(
                "{}={} (in {})",
                self.cell(cell),
                self.digit(digit),
                self.unit(unit)
            ),
            House::Cell(_) => format!("{}={} (naked)", self.cell(cell), self.digit(digit)),
        })
    }

    /// Where to look for a step, without giving it away.
    pub fn place(&self, step: &Deduction<G::Cells>) -> String {
        match &step.reason {
            &Reason::Single(House::Unit(unit, _)) | &Reason::Naked(unit) => self.unit(unit),
            Reason::Confined { base, .. }
            | Reason::Finned { base, .. }
            | Reason::Leftovers { lines: base, .. } => self.units(base),
            &Reason::Rule(index) | &Reason::Required(index) => match &self.demand(index).source {
                Source::Houses(houses, _) => self.area(houses),
                Source::Rule(_)
                    if self
                        .rule_of(self.demand(index))
                        .is_some_and(|rule| rule.groups.is_empty()) =>
                {
                    self.cells(step.cells)
                }
                Source::Rule(_) => self.demand_name(index),
            },
            reason => {
                let (grid, first) = (self.position.grid, reason.chains().iter().flatten().next());
                let start = first
                    .and_then(|link| link.group.cells.first())
                    .or(step.cells.first());
                let houses = start.into_iter().flat_map(|cell| grid.houses_of(cell));
                self.units(houses.min_by_key(|&house| !grid.is_box(house)).as_slice())
            }
        }
    }
}
