//! The arithmetic of a cage, an arrow, or innies and outies: first an equation, and then what it allows.

use std::iter::zip;

use super::rules::{Claim, MOST_LISTED};
use super::{Teller, only_if};
use crate::grid::Number;
use crate::grid::english::{join, joined, list};
use crate::techniques::prelude::*;
use crate::techniques::rules::{Equation, Form, OpenDemand, Source};

/// How many partial ways are tried, in search of a short list of whole ones.
const MOST_TRIED: usize = 20_000;

/// A cell and its weight.
type Term = (Cell, Number);

fn times(factor: Number, terms: &[Term]) -> Vec<Term> {
    Vec::from_iter(terms.iter().map(|&(cell, weight)| (cell, factor * weight)))
}

/// `45 - 38 = 7`, or just the total if there is nothing to add up.
fn added(numbers: &[Number], total: Number) -> String {
    let sum = join(numbers, " + ").replace("+ -", "- ");
    only_if(numbers.len() > 1, sum + " = ") + &total.to_string()
}

impl<G: Geometry> Teller<'_, G> {
    /// `r1c1 + 2 × r1c2 - r2c1`
    pub fn terms(&self, mut terms: Vec<Term>) -> String {
        terms.sort_by_key(|term| term.1 < 0);
        let written = String::from_iter(terms.iter().map(|&(cell, weight)| {
            let sign = if weight < 0 { '-' } else { '+' };
            let times = only_if(weight.abs() > 1, format!("{} × ", weight.abs()));
            format!(" {sign} {times}{}", self.cell(cell))
        }));
        written.trim_start_matches([' ', '+']).into()
    }

    pub fn sum(&self, claim: &Claim<G>, equation: Equation) -> Vec<String> {
        let (demand, required) = (&claim.demand, claim.required);
        // An empty cage needs no equation, unless its candidates must be told first.
        if let Some(rule) = demand.rule().filter(|rule| rule.number().is_some())
            && demand.open() == demand.set
            && let Some(sentence) = self.by_combinations(claim, &format!("{} is", rule.name()))
            && sentence.starts_with("the")
        {
            return vec![sentence];
        }
        let mut sentences = self.origin(demand, &equation);
        if equation.terms.len() > 1 {
            let mut argument = self.by_combinations(claim, "they are");
            if required.is_none() {
                argument = argument.or_else(|| self.by_bounds(&equation, &claim.victims));
            }
            if required.is_some() || equation.terms.len() > 2 {
                argument = argument.or_else(|| self.by_ways(&equation, required));
            }
            sentences.push(argument.unwrap_or_else(|| self.by_premises(claim)));
        }
        sentences
    }

    /// Where an equation comes from, with its arithmetic.
    fn origin(&self, demand: &OpenDemand<G>, equation: &Equation) -> Vec<String> {
        let (position, Form::Sum(weights, own_total)) = (self.position, &demand.form) else {
            return Vec::new();
        };
        let Equation { terms, total, sign } = equation;
        let written = |mut numbers: Vec<Number>| {
            for (&cell, weight) in zip(&demand.cells, weights) {
                numbers.push(-sign * weight * Number::from(position.digit(cell).unwrap_or(0)));
            }
            numbers.retain(|&number| number != 0);
            numbers.sort_by_key(|&number| number < 0);
            let left = self.terms(terms.clone());
            format!("{left} = {}", added(&numbers, *total))
        };
        let Source::Houses(houses, sums) = &demand.source else {
            // An arrow reads best with its circle on one side.
            let [left, right] = [1, -1].map(|sign| {
                let side = times(sign, terms).into_iter();
                self.terms(side.filter(|term| term.1 > 0).collect())
            });
            let equation = match total {
                _ if right.is_empty() => written(vec![sign * own_total]),
                0 => format!("{left} = {right}"),
                _ => format!("{left} = {right} + {total}"),
            };
            let name = self.demand_name(demand.index);
            return vec![format!("{name} needs {equation}")];
        };
        let (side, area) = (position.grid.side(), position.grid.set_of(houses));
        let whole = (side * (side + 1) / 2) as Number;
        let in_houses = whole * houses.len() as Number;
        let of_houses = match houses.len() {
            1 => format!("{} makes {whole}", self.area(houses)),
            count => format!("{} make {count} × {whole} = {in_houses}", self.area(houses)),
        };
        let (mut of_sums, in_sums) = self.total_of(sums);
        let (innies, outies) = (demand.set & area, demand.set - area);
        if !innies.is_empty() {
            of_sums += &format!(", leaving out {}", self.cells(innies));
        }
        if !outies.is_empty() {
            let and = only_if(!innies.is_empty(), "and ");
            of_sums += &format!(", {and}sticking out at {}", self.cells(outies));
        }
        let difference = match area.contains(terms[0].0) == (terms[0].1 > 0) {
            true => written(vec![in_houses, -in_sums]),
            false => written(vec![in_sums, -in_houses]),
        };
        vec![of_houses, of_sums, format!("thus {difference}")]
    }

    /// `the cages at r1c1 and r1c4 make 17 + 21 = 38`, and that total.
    fn total_of(&self, sums: &[usize]) -> (String, Number) {
        let (mut rules, mut totals) = (Vec::new(), Vec::new());
        for sum in sums.iter().map(|&sum| OpenDemand::new(self.position, sum)) {
            if let (Some(rule), &Form::Sum(_, total)) = (sum.rule(), &sum.form) {
                rules.push(rule);
                totals.push(total);
            }
        }
        let names = list(rules.iter().map(|rule| rule.name()));
        let subject = if rules.len() <= 1 {
            names + " makes"
        } else if rules.iter().all(|rule| rule.kind.name == "cage") {
            let anchors = list(rules.iter().filter_map(|rule| rule.anchor()));
            format!("the cages at {anchors} make")
        } else {
            names + " make"
        };
        let total = totals.iter().sum();
        (format!("{subject} {}", added(&totals, total)), total)
    }

    /// What each term is when together they make the least that they can. Cells that see each other differ.
    fn least(&self, terms: &[Term]) -> Vec<Number> {
        let start = |&(cell, weight): &Term| match weight > 0 {
            true => Number::from(self.position.marks(cell).least()),
            false => -Number::from(self.position.marks(cell).greatest()),
        };
        let mut digits = Vec::from_iter(terms.iter().map(start));
        let mut order = Vec::from_iter(0..terms.len());
        order.sort_by_key(|&index| digits[index]);
        let mut groups: Vec<Vec<usize>> = Vec::new();
        for index in order {
            let (cell, weight) = terms[index];
            let peers = self.position.grid.peers(cell);
            let differs = |&i: &usize| terms[i].1 == weight && peers.contains(terms[i].0);
            match groups.iter_mut().find(|group| group.iter().all(differs)) {
                Some(group) => {
                    digits[index] = digits[index].max(digits[group[group.len() - 1]] + 1);
                    group.push(index);
                }
                None => groups.push(vec![index]),
            }
        }
        Vec::from_iter(zip(digits, terms).map(|(digit, term)| digit * term.1.abs()))
    }

    /// What the other cells leave for each victim's, if that rules out every victim.
    fn by_bounds(&self, equation: &Equation, victims: &[Candidate]) -> Option<String> {
        let (mut clauses, mut left) = (Vec::new(), victims.to_vec());
        let at = |is_least: bool| if is_least { "at least" } else { "at most" };
        // Turned round, the same argument gives the other bound.
        for (index, turn) in (0..equation.terms.len()).flat_map(|index| [(index, 1), (index, -1)]) {
            let mut others = times(turn, &equation.terms);
            let (cell, weight) = others.remove(index);
            let parts = self.least(&others);
            let least: Number = parts.iter().sum();
            let (room, count) = (turn * equation.total - least, left.len());
            left.retain(|own| own.cell != cell || weight * Number::from(own.digit) <= room);
            if left.len() == count {
                continue;
            }
            let is_least = others.iter().any(|term| term.1 > 0);
            let sign = if is_least { 1 } else { -1 };
            let mut shown = Vec::from_iter(zip(times(sign, &others), parts));
            shown.sort_by_key(|&((_, weight), _)| weight < 0);
            let parts = Vec::from_iter(shown.iter().map(|&(_, part)| sign * part));
            let others = self.terms(times(sign, &others));
            let sum = added(&parts, sign * least);
            let limit = weight.signum() * room.div_euclid(weight.abs());
            let result = format!("{} is {} {limit}", self.cell(cell), at(weight < 0));
            clauses.push(format!("{others} is {} {sum}, so {result}", at(is_least)));
        }
        left.is_empty().then(|| clauses.join("; "))
    }

    /// Every way to fill the cells, if there are few.
    fn by_ways(&self, equation: &Equation, required: Option<Value>) -> Option<String> {
        let (position, mut terms) = (self.position, equation.terms.clone());
        if terms.iter().any(|term| term.1.abs() != 1) {
            return None;
        }
        terms.sort_by_key(|term| term.1 < 0);
        let least = |terms: &[Term]| self.least(terms).iter().sum::<Number>();
        // Each way has its digits so far, and what the later terms must make.
        let mut ways = vec![(Vec::<Value>::new(), equation.total)];
        for (index, &(cell, weight)) in terms.iter().enumerate() {
            let (later, peers) = (&terms[index + 1..], position.grid.peers(cell));
            let range = least(later)..=-least(&times(-1, later));
            for (way, rest) in std::mem::take(&mut ways) {
                let seen = zip(&way, &terms).filter(|(_, term)| peers.contains(term.0));
                let digits = position.marks(cell) - seen.map(|(&digit, _)| digit).collect();
                for digit in digits.iter() {
                    let rest = rest - weight * Number::from(digit);
                    if range.contains(&rest) {
                        ways.push(([&way[..], &[digit]].concat(), rest));
                    }
                }
            }
            (ways.len() <= MOST_TRIED).then_some(())?;
        }
        (ways.len() <= MOST_LISTED).then_some(())?;
        let written = ways.iter().map(|(way, _)| {
            let sign = |term: &Term| if term.1 < 0 { '-' } else { '+' };
            let signed = |(&digit, term)| format!("{}{}", sign(term), self.digit(digit));
            match &String::from_iter(zip(way, &terms).map(signed))[1..] {
                way if equation.total == 0 => way.replacen('-', "=", 1).replace('-', "+"),
                way => way.to_owned(),
            }
        });
        let (ways, each) = (joined(written, "or"), self.so_one_is(required));
        let marks = self.marks(terms.iter().map(|term| term.0).collect());
        Some(format!("with {marks}, that is {ways}, in that order{each}"))
    }
}
