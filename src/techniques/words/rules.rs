//! Why a rule gives a step: by the bounds of a rising line, by [arithmetic](super::sums), or else by just those
//! facts about its cells that it needs.

use std::cmp::Ordering::{Greater, Less};
use std::iter::zip;

use super::{Teller, later_capitalised, only_if};
use crate::grid::board::matching;
use crate::grid::english::{counted, join, joined, list};
use crate::grid::{Number, Rule};
use crate::techniques::prelude::*;
use crate::techniques::rules::{Form, OpenDemand, Source, rising};

/// The most combinations or ways that a sentence lists.
pub const MOST_LISTED: usize = 12;

/// What is to be shown of a demand: that it requires a digit, or else that it rules out the victims.
pub struct Claim<'a, G: Geometry> {
    pub demand: OpenDemand<'a, G>,
    pub required: Option<Value>,
    pub victims: Vec<Candidate>,
}

impl<G: Geometry> Claim<'_, G> {
    /// Whether it follows if the demand's cells have these values.
    fn follows_from(&self, values: &[Values]) -> bool {
        let (demand, values) = (&self.demand, values.iter().copied());
        if let Some(digit) = self.required {
            return demand.requires(digit, values);
        }
        let Some(left) = demand.narrowed(values) else {
            return false;
        };
        self.victims.iter().all(|victim| {
            let own = demand.in_cell(&left, victim.cell);
            own.is_some_and(|own| !own.contains(victim.digit))
        })
    }

    /// Gives each cell back every digit that it can have with the claim standing.
    fn premises(&self) -> Vec<Values> {
        let (demand, all) = (&self.demand, self.demand.position.all_digits());
        let mut premises = Vec::from_iter(demand.values());
        let is_open = |&index: &usize| demand.open().contains(demand.cells[index]);
        let (open, filled): (Vec<_>, Vec<_>) = (0..premises.len()).partition(is_open);
        let mut widen = |index: usize, more| {
            let before = premises[index];
            premises[index] |= more;
            if premises[index] != before && !self.follows_from(&premises) {
                premises[index] = before;
            }
        };
        open.iter().for_each(|&index| widen(index, all));
        if self.required.is_none() && !demand.is_sum() {
            filled.iter().for_each(|&index| widen(index, all));
        }
        for index in open {
            all.iter().for_each(|digit| widen(index, Values::of(digit)));
        }
        premises
    }
}

impl<G: Geometry> Teller<'_, G> {
    /// `the 12 cage at r1c1`, `r1c8 + r1c9 = 7 from the total of row 1`
    pub fn demand_name(&self, index: usize) -> String {
        let demand = OpenDemand::new(self.position, index);
        let (Source::Houses(..), Some(sum)) = (&demand.source, demand.equation()) else {
            return demand.rule().map(|rule| rule.name()).unwrap_or_default();
        };
        let (terms, houses) = (self.terms(sum.terms), self.demand_place(index));
        format!("{terms} = {} from the total of {houses}", sum.total)
    }

    pub fn demand_place(&self, index: usize) -> String {
        let demand = OpenDemand::new(self.position, index);
        match (&demand.source, demand.rule()) {
            (Source::Houses(houses, _), _) => self.area(houses),
            (_, Some(rule)) if !rule.groups.is_empty() => rule.name(),
            _ => self.cells(demand.set),
        }
    }

    pub fn rule(&self, step: &Deduction<G>, index: usize) -> String {
        let position = self.position;
        let required = matches!(step.reason, Reason::Required(_)).then(|| step.digits.least());
        let victims = match step.placement {
            Some(Candidate { cell, digit }) if required.is_none() => {
                position.all_but(cell.into(), Values::of(digit))
            }
            _ => step.eliminations.clone(),
        };
        let claim = Claim {
            demand: OpenDemand::new(position, index),
            required,
            victims,
        };
        let (demand, mut sentences) = (&claim.demand, Vec::new());
        if let (&Form::Rising(by), Some(rule), None) = (&demand.form, demand.rule(), required) {
            let values = Vec::from_iter(demand.known_to(step.technique));
            return self.rising(&claim, &values, by, &rule.kind.noun());
        } else if let Some(equation) = demand.equation() {
            sentences = self.sum(&claim, equation);
        } else {
            let side = position.grid.side();
            let words = |own: &Rule| format!("for {}, {}", own.name(), own.words(side));
            sentences.extend(demand.rule().map(words));
            let argument = self.by_combinations(&claim, "they are");
            sentences.push(argument.unwrap_or_else(|| self.by_premises(&claim)));
        }
        if let Some(digit) = required {
            let places = self.any_cell(position.places(digit) & demand.set);
            let digit = self.digit(digit);
            sentences.push(format!("that {digit} can only be in {places}"));
        }
        later_capitalised(sentences).join(". ")
    }

    /// Each bound that rules out a victim, on a line with this `noun` whose cells have these `values`.
    fn rising(&self, claim: &Claim<G>, values: &[Values], by: Number, noun: &str) -> String {
        let (cells, side) = (&claim.demand.cells, self.position.grid.side() as Value);
        let (mut clauses, last) = (Vec::new(), cells.len().saturating_sub(1));
        for (index, &cell) in cells.iter().enumerate() {
            let victims = claim.victims.iter().filter(|victim| victim.cell == cell);
            for (bound, beyond) in zip(rising::bounds(values, index, by), [Less, Greater]) {
                let Some((limit, from)) = bound else { continue };
                let is_beyond = |own: &Candidate| Number::from(own.digit).cmp(&limit) == beyond;
                if !victims.clone().any(is_beyond) {
                    continue;
                }
                let (own, is_open) = (values[from], values[from].has_several());
                let (at, [relation, opposite], anchor, utmost) = match beyond {
                    Less => ("at least", ["after", "before"], own.least(), (0, 1)),
                    _ => ("at most", ["before", "after"], own.greatest(), (last, side)),
                };
                let (name, other) = (self.cell(cell), self.cell(cells[from]));
                let distance = counted(index.abs_diff(from) as u64, "cell");
                let line = only_if(clauses.is_empty(), format!(" on its {noun}"));
                // A bound that any line of this length has needs no other cell.
                let is_by_length = is_open && (from, anchor) == utmost;
                let cause = match is_by_length {
                    true => format!("{name} has {distance} {opposite} it{line}, so it"),
                    false => {
                        let anchor = only_if(is_open, format!("{at} ")) + &self.digit(anchor);
                        let place = format!("{name} is {distance} {relation} it{line}");
                        format!("{other} is {anchor} and {place}, so {name}")
                    }
                };
                clauses.push(format!("{cause} is {at} {}", self.digit(limit as Value)));
            }
        }
        clauses.join("; ")
    }

    /// The combinations, if they are few and each bears out the claim.
    pub fn by_combinations(&self, claim: &Claim<G>, subject: &str) -> Option<String> {
        let (position, demand, open) = (self.position, &claim.demand, claim.demand.open());
        let lost = Values::from_iter(claim.victims.iter().map(|victim| victim.digit));
        let fits = |set: &Values| match claim.required {
            Some(digit) => set.contains(digit),
            None => !set.intersects(lost),
        };
        let suffice = |sets: &Vec<Values>| sets.len() <= MOST_LISTED && sets.iter().all(fits);
        let marked = position.marks_in(open);
        let any = demand.combinations_of(|_| position.all_digits())?;
        let (lead, sets) = if suffice(&any) {
            (String::new(), any)
        } else if let Some(sets) = demand.combinations_of(|_| marked).filter(suffice) {
            let missing = self.ranges(union(any) - marked, "or");
            (format!("with no {missing} among their candidates, "), sets)
        } else {
            let sets = demand.combinations().filter(suffice)?;
            (format!("with {}, ", self.marks(open)), sets)
        };
        let joint = if demand.is_sum() { "+" } else { "-" };
        let sets = match sets[..] {
            [only] => self.digits(only),
            _ => self.any_set(&sets, joint) + &self.so_one_is(claim.required),
        };
        Some(match demand.is_sum() || open == demand.set {
            true => format!("{lead}{subject} {sets}"),
            false => format!("{lead}{} are {sets}", self.cells(open)),
        })
    }

    /// `1+4 or 2+3`
    fn any_set(&self, sets: &[Values], joint: &str) -> String {
        let written = |&set: &Values| join(self.each_digit(set), joint);
        joined(sets.iter().map(written), "or")
    }

    pub fn so_one_is(&self, required: Option<Value>) -> String {
        String::from_iter(required.map(|digit| format!(", so one is {}", self.digit(digit))))
    }

    /// `r1c1 is 3 or 4`, or `r1c1 is not 9`, whichever is shorter.
    fn limit(&self, cell: Cell, values: Values, [is, is_not]: [&str; 2]) -> String {
        let others = self.position.all_digits() - values;
        match values.len() <= others.len() {
            true => format!("{} {is} {}", self.cell(cell), self.ranges(values, "or")),
            false => format!("{} {is_not} {}", self.cell(cell), self.ranges(others, "or")),
        }
    }

    /// States the fewest facts about the cells that the claim needs, and what follows from them.
    pub fn by_premises(&self, claim: &Claim<G>) -> String {
        let (position, demand, premises) = (self.position, &claim.demand, claim.premises());
        let (mut needed, mut results) = (Vec::new(), Vec::new());
        for (&cell, &values) in zip(&demand.cells, &premises) {
            let is_in_equation = demand.is_sum() && position.digit(cell).is_some();
            if values != position.all_digits() && !is_in_equation {
                needed.push(self.limit(cell, values, ["is", "is not"]));
            }
        }
        if let Some(digit) = claim.required {
            results.push(format!("one of its digits is {}", self.digit(digit)));
        } else if let Some(left) = demand.narrowed(premises.iter().copied()) {
            for (&cell, left) in zip(&demand.cells, left) {
                if claim.victims.iter().any(|victim| victim.cell == cell) {
                    results.push(self.limit(cell, left, ["can only be", "cannot be"]));
                }
            }
        }
        let sentence = match needed[..] {
            [] => format!("thus {}", list(results)),
            _ => format!("as {}, {}", list(&needed), list(results)),
        };
        let totals = self.totals(&demand.form, &premises).into_iter();
        later_capitalised(totals.chain([sentence]).collect()).join(". ")
    }

    /// The digits that can still make the total of a clue outside the grid.
    fn totals(&self, form: &Form, premises: &[Values]) -> Option<String> {
        let Form::Cases(cases) = form else {
            return None;
        };
        let fitting = cases.iter().filter(|(set, limits)| {
            let left = zip(limits, premises).map(|(&limit, &own)| (limit & own).0);
            !set.is_empty() && matching::keep_supported(&mut Vec::from_iter(left)).is_some()
        });
        let mut sets = Vec::from_iter(fitting.map(|case| case.0));
        sets.dedup();
        let are_few = (1..=MOST_LISTED).contains(&sets.len());
        are_few.then(|| format!("here that is {}", self.any_set(&sets, "+")))
    }
}
