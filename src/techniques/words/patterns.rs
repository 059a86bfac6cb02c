//! Why a pattern works, in words, with all its premises.

use super::Teller;
use crate::grid::english::{joined, list};
use crate::techniques::cell_set::CellSet;
use crate::techniques::deduction::{Deduction, Escape, Pencilled, Reason};
use crate::techniques::geometry::{Geometry, Unit};
use crate::techniques::inference::{Candidate, House};
use crate::techniques::technique::Technique;

impl<G: Geometry> Teller<'_, G> {
    /// Why a step's pattern works. Empty for a step that rests on chains.
    pub(super) fn pattern(&self, step: &Deduction<G::Cells>) -> String {
        let (cells, digits) = (self.cells(step.cells), self.digits(step.digits));
        match &step.reason {
            &Reason::Single(House::Unit(unit, _)) if step.technique == Technique::LastCell => {
                format!("{} lacks only its {digits}", self.unit(unit))
            }
            &Reason::Single(House::Unit(unit, _)) => {
                format!("{digits} has only one place in {}", self.unit(unit))
            }
            Reason::Single(House::Cell(_)) => format!("{cells} has only one candidate"),
            Reason::Confined {
                base,
                cover,
                leaves,
            } => {
                let within = match cover[..] {
                    [] if step.digits.has_several() => String::new(),
                    [] => {
                        let seeing = self.position.grid.common_peers(step.cells)
                            & self.position.places(step.digits.least());
                        let named = step
                            .eliminations
                            .iter()
                            .map(|victim| victim.cell)
                            .collect::<G::Cells>();
                        format!(
                            ", all seen from {}",
                            self.cells(if named.is_empty() { seeing } else { named })
                        )
                    }
                    _ => format!(", all in {}", self.units(cover)),
                };
                let left = leaves.zip(step.placement).map(|(unit, left)| {
                    format!(
                        ". Then {} has only one place in {}",
                        self.digit(left.digit),
                        self.unit(unit)
                    )
                });
                format!(
                    "in {}, {digits} can only be in {cells}{within}{}",
                    self.units(base),
                    left.unwrap_or_default()
                )
            }
            &Reason::Naked(unit) => format!(
                "in {}, {cells} can only be {}",
                self.unit(unit),
                self.either(step.digits)
            ),
            Reason::Finned { base, cover, fins } => format!(
                "in {}, {digits} can only be in {cells}, all in {} but for the {} {}. Either a fin is {digits}, or the others take up the {digits} of each of those {}",
                self.units(base),
                self.units(cover),
                if fins.len() == 1 { "fin" } else { "fins" },
                self.cells(*fins),
                if self.position.grid.is_box(cover[0]) {
                    "regions"
                } else {
                    "lines"
                }
            ),
            Reason::Wing(marks) => self.wing(marks),
            Reason::Colours { pairs, halves } => self.colours(step, pairs, halves),
            Reason::Counted {
                marks,
                units: [(line, in_line), (square, in_box)],
            } => format!(
                "{} must use all their digits, as they can have {} only once in {}, and {} only once in {}",
                self.pencilled(marks),
                self.digits(*in_line),
                self.unit(*line),
                self.digits(*in_box),
                self.unit(*square)
            ),
            Reason::Deadly { guards, escape } => self.deadly(step, guards, *escape),
            Reason::Exclusion { base, marks, ways } => {
                let ways = ways.iter().map(|(way, emptied)| {
                    format!(
                        "{} would empty {}",
                        list(way.iter().map(|&digit| self.digit(digit))),
                        self.pencilled(marks.iter().filter(|(cell, _)| cell == emptied))
                    )
                });
                format!(
                    "of the ways to fill {} without a repeat, {}",
                    self.pencilled(marks.iter().filter(|&&(cell, _)| base.contains(cell))),
                    Vec::from_iter(ways).join("; ")
                )
            }
            &Reason::Rule(demand) | &Reason::Required(demand) => self.rule(step, demand),
            Reason::Leftovers {
                lines,
                regions,
                is_lacking,
            } => self.leftovers(step, lines, regions, *is_lacking),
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

    fn wing(&self, [(pivot, own), wings @ ..]: &[Pencilled; 3]) -> String {
        let shared = wings[0].1 & wings[1].1;
        let common = self.digits(shared);
        let cases = wings.iter().map(|wing| {
            format!(
                "if {}, then {} is {common}",
                self.digits(wing.1 - shared),
                self.pencilled([wing])
            )
        });
        let rest = if own.intersects(shared) {
            format!("; or else it is {common} itself")
        } else {
            String::new()
        };
        format!(
            "{} can only be {}: {}{rest}",
            self.cell(*pivot),
            self.either(*own),
            Vec::from_iter(cases).join("; ")
        )
    }

    fn colours(
        &self,
        step: &Deduction<G::Cells>,
        pairs: &[(Unit, G::Cells)],
        &[first, second]: &[G::Cells; 2],
    ) -> String {
        let pairs = Vec::from_iter(
            pairs
                .iter()
                .map(|&(unit, pair)| format!("{} in {}", self.cells(pair), self.unit(unit))),
        );
        let clash = second
            .iter()
            .find_map(|cell| Some([cell, (second & self.position.grid.peers(cell)).first()?]));
        let end = clash.map_or("Whatever sees both colours is false".into(), |cells| {
            format!("But {} see each other", self.cells(G::Cells::of(&cells)))
        });
        format!(
            "{0} has just two places at {1}. Thus either {2} are all {0}, or else {3} are. {end}",
            self.digits(step.digits),
            pairs.join("; "),
            self.cells(first),
            self.cells(second)
        )
    }

    fn deadly(
        &self,
        step: &Deduction<G::Cells>,
        guards: &[Candidate],
        escape: Escape<G::Cells>,
    ) -> String {
        let (cells, digits) = (self.cells(step.cells), self.digits(step.digits));
        let danger = match step.technique {
            Technique::Bug => format!(
                "but for {digits} in {cells}, every cell would have two candidates, each twice in its units: a \"bivalue universal grave\", which never has just one solution"
            ),
            _ => format!(
                "if {cells} held only {digits}, those could be swapped for a second solution"
            ),
        };
        let consequence = match escape {
            Escape::OneCell | Escape::OneDigit => String::new(),
            Escape::NakedSet(unit, cells, digits) => format!(
                ". With {}, which can only be {}, that uses up {} in {}",
                self.cells(cells),
                self.either(digits),
                self.digits(digits),
                self.unit(unit)
            ),
            Escape::HiddenSet(unit, cells, digits) => {
                format!(
                    ". In {}, {} then need the other of those two cells, and {}",
                    self.unit(unit),
                    self.digits(digits),
                    self.cells(cells)
                )
            }
            Escape::Locked(unit, digit) => format!(
                ". The other of those two cells must be the {} of {}",
                self.digit(digit),
                self.unit(unit)
            ),
        };
        format!(
            "{danger}. Thus {}{consequence}",
            joined(guards.iter().map(|&guard| self.is(guard, true)), "or")
        )
    }

    fn leftovers(
        &self,
        step: &Deduction<G::Cells>,
        lines: &[Unit],
        regions: &[Unit],
        is_lacking: bool,
    ) -> String {
        let (position, digits) = (self.position, step.digits);
        let innies = step.cells & position.grid.set_of(lines);
        let (outies, places) = (step.cells - innies, position.places_of_any(digits));
        let holding = |cells: G::Cells| {
            cells
                .iter()
                .filter(|&cell| position.digit(cell).is_some_and(|own| digits.contains(own)))
                .collect::<G::Cells>()
        };
        let victim = step.eliminations.first().map(|victim| victim.cell);
        let mut sides = [("first", innies), ("second", outies)];
        let consequence = match victim.filter(|_| is_lacking) {
            Some(victim) => {
                let (name, other) = sides[usize::from(innies.contains(victim))];
                let more = if holding(other).is_empty() && !other.intersects(places) {
                    ""
                } else {
                    " more"
                };
                format!("The {name} have room for no{more} {}", self.either(digits))
            }
            None => {
                sides.sort_by_key(|&(_, cells)| holding(cells).len());
                let [(name, own), (_, other)] = sides;
                format!(
                    "The {name} need {} to match {}, and it can only be in {}",
                    self.digits(digits),
                    self.cells(holding(other)),
                    joined(self.each_cell(own & places), "or")
                )
            }
        };
        format!(
            "{} {} the same digits as {}. Without the cells that they share, {} hold the same as {}. {consequence}",
            self.area(lines),
            if lines.len() == 1 { "holds" } else { "hold" },
            self.area(regions),
            self.cells(innies),
            self.cells(outies)
        )
    }
}
