//! Why a pattern works, in words, with all its premises.

use super::{Teller, only_if};
use crate::grid::english::{join, joined, list};
use crate::techniques::prelude::*;

impl<G: Geometry> Teller<'_, G> {
    /// Why a step's pattern works, or which cases its chains take. `None` if its chains say everything.
    pub fn pattern(&self, step: &Deduction<G>) -> Option<String> {
        let (cells, digits) = (self.cells(step.cells), self.digits(step.digits));
        let confined = |base| format!("in {}, {digits} can only be in {cells}", self.units(base));
        Some(match &step.reason {
            &Reason::Single(House::Unit(unit, _)) => match step.technique {
                LastCell => format!("{} lacks only its {digits}", self.unit(unit)),
                _ => format!("{digits} has only one place in {}", self.unit(unit)),
            },
            Reason::Single(House::Cell(_)) => format!("{cells} has only one candidate"),
            Reason::Confined { base, cover, then } => {
                let mut text = confined(base) + &self.cover(step, cover);
                if let (&Some(unit), Some(single)) = (then, step.placement) {
                    let (digit, unit) = (self.digit(single.digit), self.unit(unit));
                    text += &format!(". Then {digit} has only one place in {unit}");
                }
                text
            }
            &Reason::Naked(unit) => {
                let (unit, digits) = (self.unit(unit), self.any_digit(step.digits));
                format!("in {unit}, {cells} can only be {digits}")
            }
            Reason::Finned { base, cover, fins } => {
                let fish = confined(base) + &self.cover(step, cover);
                let (plural, fins) = (only_if(fins.len() != 1, "s"), self.cells(*fins));
                let in_regions = self.position.grid.is_box(cover[0]);
                let kind = if in_regions { "regions" } else { "lines" };
                format!(
                    "{fish} but for the fin{plural} {fins}. Either a fin is {digits}, \
                     or the others take up the {digits} of each of those {kind}"
                )
            }
            Reason::Wing(marks) => self.wing(marks),
            Reason::Colours { pairs, halves } => self.colours(&digits, pairs, *halves),
            Reason::Counted { marks, units } => {
                let once =
                    |(unit, own)| format!("{} only once in {}", self.digits(own), self.unit(unit));
                let (marks, limits) = (self.pencilled(marks), units.map(once).join(", and "));
                format!("{marks} must use all their digits, as they can have {limits}")
            }
            Reason::Deadly { guards, escape } => {
                let danger = match step.technique {
                    Bug => format!(
                        "but for {digits} in {cells}, every cell would have two candidates, each twice in its \
                         units: a \"bivalue universal grave\", which never has just one solution"
                    ),
                    _ => format!(
                        "if {cells} held only {digits}, those could be swapped for a second solution"
                    ),
                };
                let guards = joined(guards.iter().map(|&guard| self.is(guard, true)), "or");
                format!("{danger}. Thus {guards}{}", self.escape(*escape))
            }
            Reason::Exclusion { base, marks, ways } => {
                let ways = ways.iter().map(|(way, emptied)| {
                    let way = list(way.iter().map(|&digit| self.digit(digit)));
                    let emptied = marks.iter().filter(|(cell, _)| cell == emptied);
                    format!("{way} would empty {}", self.pencilled(emptied))
                });
                let ways = join(ways, "; ");
                let base = self.pencilled(marks.iter().filter(|&&(cell, _)| base.contains(cell)));
                format!("of the ways to fill {base} without a repeat, {ways}")
            }
            &Reason::Rule(demand) | &Reason::Required(demand) => self.rule(step, demand),
            Reason::Leftovers { areas, is_lacking } => self.leftovers(step, areas, *is_lacking),
            Reason::Trial => format!(
                "no technique here gives a step. Trying {digits} in {cells}, with a search to the end, \
                 shows that only one works"
            ),
            Reason::Cases(None, _) => "take both cases".into(),
            &Reason::Cases(Some(House::Cell(cell)), _) => {
                format!("take each candidate of {}", self.cell(cell))
            }
            &Reason::Cases(Some(House::Unit(unit, digit)), _) => {
                let (digit, unit) = (self.digit(digit), self.unit(unit));
                format!("take each place for {digit} in {unit}")
            }
            Reason::Either(_) | Reason::Loop(_) | Reason::Absurd(_) | Reason::Swappable(_) => {
                return None;
            }
        })
    }

    /// What the confined cells have in common: the units that cover them, or else the cells that see them all.
    fn cover(&self, step: &Deduction<G>, cover: &[Unit]) -> String {
        if !cover.is_empty() {
            return format!(", all in {}", self.units(cover));
        } else if step.digits.has_several() {
            return String::new();
        }
        let mut seeing: G::Cells = step.eliminations.iter().map(|victim| victim.cell).collect();
        if seeing.is_empty() {
            let places = self.position.places(step.digits.least());
            seeing = self.position.grid.common_peers(step.cells) & places;
        }
        format!(", all seen from {}", self.cells(seeing))
    }

    fn wing(&self, &[(pivot, own), a, b]: &[Pencilled; 3]) -> String {
        let (shared, common) = (a.1 & b.1, self.digits(a.1 & b.1));
        let [a, b] = [a, b].map(|wing| {
            let (case, wing) = (self.digits(wing.1 - shared), self.pencilled([&wing]));
            format!("if {case}, then {wing} is {common}")
        });
        let rest = format!("; or else it is {common} itself");
        let rest = only_if(own.intersects(shared), rest);
        let (pivot, own) = (self.cell(pivot), self.any_digit(own));
        format!("{pivot} can only be {own}: {a}; {b}{rest}")
    }

    fn colours(&self, digit: &str, pairs: &[(Unit, G::Cells)], halves: [G::Cells; 2]) -> String {
        let pair = |&(unit, pair): &_| format!("{} in {}", self.cells(pair), self.unit(unit));
        let pairs = join(pairs.iter().map(pair), "; ");
        let clash = |cell| Some([cell, (halves[1] & self.position.grid.peers(cell)).first()?]);
        let end = match halves[1].iter().find_map(clash) {
            Some(cells) => format!("But {} see each other", self.cells(G::Cells::of(&cells))),
            None => "Whatever sees both colours is false".into(),
        };
        let [first, second] = halves.map(|half| self.cells(half));
        let either = format!("either {first} are all {digit}, or else {second} are");
        format!("{digit} has just two places at {pairs}. Thus {either}. {end}")
    }

    /// What follows from the guards of a deadly pattern.
    fn escape(&self, escape: Escape<G::Cells>) -> String {
        match escape {
            Escape::OneCell | Escape::OneDigit => String::new(),
            Escape::NakedSet(unit, cells, digits) => {
                let (unit, cells) = (self.unit(unit), self.cells(cells));
                let (any, all) = (self.any_digit(digits), self.digits(digits));
                format!(". With {cells}, which can only be {any}, that uses up {all} in {unit}")
            }
            Escape::HiddenSet(unit, cells, digits) => {
                let (unit, cells, all) = (self.unit(unit), self.cells(cells), self.digits(digits));
                format!(". In {unit}, {all} then need the other of those two cells, and {cells}")
            }
            Escape::Locked(unit, digit) => {
                let (unit, digit) = (self.unit(unit), self.digit(digit));
                format!(". The other of those two cells must be the {digit} of {unit}")
            }
        }
    }

    fn leftovers(&self, step: &Deduction<G>, areas: &[Vec<Unit>; 2], is_lacking: bool) -> String {
        let (position, digits, [lines, regions]) = (self.position, step.digits, areas);
        let innies = step.cells & position.grid.set_of(lines);
        let (outies, places) = (step.cells - innies, position.places_of_any(digits));
        let holds = |&cell: &Cell| position.digit(cell).is_some_and(|own| digits.contains(own));
        let holding: G::Cells = step.cells.iter().filter(holds).collect();
        let mut sides = [("first", innies), ("second", outies)];
        let consequence = if is_lacking && let Some(victim) = step.eliminations.first() {
            let (name, other) = sides[usize::from(innies.contains(victim.cell))];
            let more = only_if(other.intersects(holding | places), " more");
            format!("{name} have room for no{more} {}", self.any_digit(digits))
        } else {
            sides.sort_by_key(|&(_, cells)| (cells & holding).len());
            let [(name, own), (_, other)] = sides;
            let (digits, model) = (self.digits(digits), self.cells(other & holding));
            let places = self.any_cell(own & places);
            format!("{name} need {digits} to match {model}, and it can only be in {places}")
        };
        let (innies, outies) = (self.cells(innies), self.cells(outies));
        let verb = if lines.len() == 1 { "holds" } else { "hold" };
        let (lines, regions) = (self.area(lines), self.area(regions));
        format!(
            "{lines} {verb} the same digits as {regions}. \
             Without the cells that they share, {innies} hold the same as {outies}. The {consequence}"
        )
    }
}
