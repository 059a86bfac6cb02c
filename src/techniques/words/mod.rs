//! Steps as sentences.

mod eureka;
mod patterns;
mod phrases;
mod rules;
mod story;
mod sums;

use super::prelude::*;
use crate::grid::Symbols;
use crate::grid::english::{capitalised, join};
use phrases::only_if;

/// Puts into words the steps of one position.
pub struct Teller<'a, G: Geometry> {
    pub position: &'a Position<G>,
    pub symbols: Symbols,
}

/// What stands between a step's sentences.
pub fn gap<G: Geometry>(step: &Deduction<G>) -> &'static str {
    if step.lemmas.is_empty() { " " } else { "\n" }
}

impl<G: Geometry> Teller<'_, G> {
    /// A step in full. Each branch is a paragraph. With inner chains a paragraph has a line for each link.
    pub fn paragraphs(&self, step: &Deduction<G>) -> Vec<String> {
        let mut parts = self.reasoning(step, &[]);
        parts[0] = format!("{}: {}", Self::title(step), parts[0]);
        parts
    }

    /// A step's argument and conclusion. For an inner step, `outer` has the links of the enclosing chains.
    fn reasoning(&self, step: &Deduction<G>, outer: &Links<G>) -> Vec<String> {
        let mut parts = self.argument(step, outer);
        match &mut parts[..] {
            [only] => only.extend([gap(step), &self.conclusion(step), "."]),
            _ => parts.push(self.conclusion(step) + "."),
        }
        parts
    }

    fn title(step: &Deduction<G>) -> String {
        let mut title = capitalised(step.technique.name());
        if let Reason::Deadly { escape, .. } = step.reason
            && let UniqueRectangle | IncompleteRectangle | UniqueLoop = step.technique
        {
            title += match escape {
                Escape::OneCell => ", type 1",
                Escape::OneDigit => ", type 2",
                Escape::NakedSet(..) | Escape::HiddenSet(..) => ", type 3",
                Escape::Locked(..) => ", type 4",
            };
        }
        if let Some(rating) = step.scale_rating() {
            title += &format!(" ({rating}{})", only_if(step.technique == Trial, "+"));
        }
        title
    }

    fn argument(&self, step: &Deduction<G>, outer: &Links<G>) -> Vec<String> {
        let tell = |chain: &Chain<G>| match (&step.lemmas[..], outer) {
            ([], []) if is_linear(self.position.grid, chain) => self.line(chain),
            ([], _) => self.branching(outer, chain),
            _ => self.nested(outer, chain, &step.lemmas),
        };
        let chains = step.reason.chains().iter();
        let paragraphs = chains.zip('a'..).map(|(chain, letter)| {
            let (first, last) = ends(chain);
            match step.reason {
                Reason::Either(_) if first == last => self.line(chain) + ", a contradiction.",
                Reason::Either(_) => {
                    let [first, last] = [first, last].map(|end| self.is(end, true));
                    format!("{}. Thus {first}, or {last}.", self.line(chain))
                }
                Reason::Loop(_) => {
                    let (fact, why) = (self.is(first, false), self.shared(last, first));
                    let story = self.line(chain);
                    let end = "Thus at every link one end is true and the other false";
                    format!("{story}, so {fact} ({why}), which closes a loop. {end}.")
                }
                Reason::Swappable(_) => {
                    let (digits, cells) = (self.digits(step.digits), self.cells(step.cells));
                    let swap = format!("the {digits} in {cells} could be swapped");
                    let story = self.branching(&[], chain);
                    format!("{story}. Then {swap}, for a second solution.")
                }
                Reason::Cases(..) => format!("({letter}) {}.", capitalised(&tell(chain))),
                _ if matches!(chain[chain.len() - 1].because, Because::Broken(..)) => {
                    tell(chain) + "."
                }
                _ => {
                    let [is, is_not] = [true, false].map(|holds| self.is(last, holds));
                    let (story, gap) = (tell(chain), gap(step));
                    format!("{story}.{gap}But then {is}, and also {is_not}: a contradiction.")
                }
            }
        });
        let opening = self.pattern(step).map(|pattern| pattern + ".");
        later_capitalised(opening.into_iter().chain(paragraphs).collect())
    }

    fn conclusion(&self, step: &Deduction<G>) -> String {
        let is_by_rule = matches!(step.reason, Reason::Rule(_));
        if let Some(placed) = step.placement {
            if is_by_rule && (step.cells & self.position.empty()).len() > 1 {
                let marks = self.marks(placed.cell.into());
                return format!("So {marks} is {}", self.digit(placed.digit));
            }
            return format!("So {}", self.is(placed, true));
        }
        // Digits that are removed from the same cells are named together.
        let mut groups: Vec<(Values, G::Cells)> = Vec::new();
        for digit in Values::from_iter(step.eliminations.iter().map(|victim| victim.digit)).iter() {
            let victims = step.eliminations.iter().filter(|own| own.digit == digit);
            let cells = victims.map(|victim| victim.cell).collect();
            match groups.iter_mut().find(|group| group.1 == cells) {
                Some(group) => group.0 |= Values::of(digit),
                None => groups.push((Values::of(digit), cells)),
            }
        }
        let parts = groups.iter().map(|&(digits, cells)| match is_by_rule {
            true => format!("{} from {}", self.ranges(digits, "and"), self.cells(cells)),
            false => format!("{} from {}", self.digits(digits), self.cells(cells)),
        });
        format!("So remove {}", join(parts, "; "))
    }

    /// A single as one of a run: `r1c2=5 (in row 1)`.
    pub fn brief(&self, step: &Deduction<G>) -> Option<String> {
        let (Reason::Single(house), Some(placed)) = (&step.reason, step.placement) else {
            return None;
        };
        let (cell, digit) = (self.cell(placed.cell), self.digit(placed.digit));
        Some(match *house {
            House::Unit(unit, _) => format!("{cell}={digit} (in {})", self.unit(unit)),
            House::Cell(_) => format!("{cell}={digit} (naked)"),
        })
    }

    /// Where to look for a step, without giving it away.
    pub fn place(&self, step: &Deduction<G>) -> String {
        match &step.reason {
            &Reason::Single(House::Unit(unit, _)) | &Reason::Naked(unit) => self.unit(unit),
            Reason::Confined { base, .. } | Reason::Finned { base, .. } => self.units(base),
            Reason::Leftovers { areas, .. } => self.units(&areas[0]),
            &Reason::Rule(index) | &Reason::Required(index) => self.demand_place(index),
            reason => {
                let (grid, first) = (self.position.grid, reason.chains().iter().flatten().next());
                let start = first.map_or(step.cells, |link| link.group.cells).first();
                let houses = start.into_iter().flat_map(|cell| grid.houses_of(cell));
                self.units(houses.min_by_key(|&house| !grid.is_box(house)).as_slice())
            }
        }
    }
}

/// The first of a step's sentences follows its title and a colon, so only the others get capitals.
fn later_capitalised(mut sentences: Vec<String>) -> Vec<String> {
    for sentence in sentences.iter_mut().skip(1) {
        *sentence = capitalised(sentence);
    }
    sentences
}
