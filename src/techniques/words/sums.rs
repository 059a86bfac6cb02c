//! The arithmetic of a cage, an arrow, or innies and outies: first an equation, and then what it allows.

use super::Teller;
use super::rules::MOST_LISTED;
use crate::grid::Rule;
use crate::grid::Value;
use crate::grid::english::{joined, list};
use crate::grid::rules::Number;
use crate::techniques::cell_set::{Cell, CellSet};
use crate::techniques::geometry::Geometry;
use crate::techniques::inference::Candidate;
use crate::techniques::rules::demands::{Demand, Equation, Form, Source};

/// How many partial ways are tried, in search of a short list of whole ones.
const MOST_TRIED: usize = 20_000;

impl<G: Geometry> Teller<'_, G> {
    /// `r1c1 + r1c2 - r2c1`
    fn terms(&self, terms: impl Iterator<Item = (Cell, Number)>) -> String {
        let mut terms = Vec::from_iter(terms);
        terms.sort_by_key(|term| term.1 < 0);
        let written = terms.iter().map(|&(cell, weight)| {
            let times = if weight.abs() > 1 {
                format!("{} × ", weight.abs())
            } else {
                String::new()
            };
            format!(
                " {} {times}{}",
                if weight < 0 { '-' } else { '+' },
                self.cell(cell)
            )
        });
        String::from_iter(written)
            .trim_start_matches([' ', '+'])
            .into()
    }

    /// `the innies of row 1, r1c8 + r1c9 = 7`
    pub(super) fn innies_name(&self, demand: &Demand<G::Cells>) -> String {
        let (Source::Houses(houses, _), Some(Equation { terms, total })) =
            (&demand.source, demand.equation(self.position))
        else {
            return String::new();
        };
        format!(
            "{} = {total} from the total of {}",
            self.terms(terms.into_iter()),
            self.area(houses)
        )
    }

    pub(super) fn sum(
        &self,
        demand: &Demand<G::Cells>,
        victims: &[Candidate],
        required: Option<Value>,
    ) -> Vec<String> {
        let (position, Some(equation)) = (self.position, demand.equation(self.position)) else {
            return Vec::new();
        };
        if let Some(rule) = self
            .rule_of(demand)
            .filter(|rule| demand.set.is_within(position.empty()) && rule.number().is_some())
            && let Some(sentence) = self.by_combinations(
                demand,
                victims,
                required,
                &format!("{} is", rule.name()),
                "+",
            )
            && sentence.starts_with("the")
        {
            return vec![sentence];
        }
        let mut sentences = self.equation(demand, &equation);
        if equation.terms.len() > 1 {
            let argument = self
                .by_combinations(demand, victims, required, "they are", "+")
                .or_else(|| {
                    self.by_bounds(&equation, victims)
                        .filter(|_| required.is_none())
                })
                .or_else(|| {
                    self.by_ways(&equation, required)
                        .filter(|_| equation.terms.len() > 2 || required.is_some())
                });
            sentences.extend(argument.map_or_else(
                || self.by_premises(demand, victims, required),
                |own| vec![own],
            ));
        }
        sentences
    }

    /// Where an equation comes from, with its arithmetic.
    fn equation(
        &self,
        demand: &Demand<G::Cells>,
        Equation { terms, total }: &Equation,
    ) -> Vec<String> {
        let (position, Form::Sum(weights, own_total)) = (self.position, &demand.form) else {
            return Vec::new();
        };
        let weight_of = |cell| {
            demand
                .cells
                .iter()
                .zip(weights)
                .find(|(own, _)| **own == cell)
                .map_or(0, |(_, &weight)| weight)
        };
        // The equation may have been turned round, to leave something positive on its left.
        let sign = terms[0].1.signum() * weight_of(terms[0].0).signum();
        let placed = demand.cells.iter().filter_map(|&cell| {
            Some(-sign * weight_of(cell) * Number::from(position.digit(cell)?))
        });
        let written = |mut numbers: Vec<Number>| {
            numbers.extend(placed.clone());
            numbers.retain(|&number| number != 0);
            numbers.sort_by_key(|&number| number < 0);
            let (left, sum) = (
                self.terms(terms.iter().copied()),
                String::from_iter(numbers.iter().map(|number| format!(" + {number}"))),
            );
            match numbers.len() {
                ..2 => format!("{left} = {total}"),
                _ => format!("{left} = {} = {total}", sum[3..].replace("+ -", "- ")),
            }
        };
        let (houses, sums) = match &demand.source {
            Source::Houses(houses, sums) => (
                houses,
                Vec::from_iter(sums.iter().map(|&sum| self.demand(sum))),
            ),
            Source::Rule(_) => {
                let name = self.rule_of(demand).map(Rule::name).unwrap_or_default();
                // An arrow reads best with its circle on one side.
                let side = |sign: Number| {
                    self.terms(
                        terms
                            .iter()
                            .filter(|term| term.1.signum() == sign)
                            .map(|&(cell, weight)| (cell, weight.abs())),
                    )
                };
                let equation = match (side(-1), total) {
                    (right, _) if right.is_empty() => written(vec![sign * own_total]),
                    (right, 0) => format!("{} = {right}", side(1)),
                    (right, _) => format!("{} = {right} + {total}", side(1)),
                };
                return vec![format!("{name} needs {equation}")];
            }
        };
        let (side, area) = (position.grid.side(), position.grid.set_of(houses));
        let whole = (side * (side + 1) / 2) as Number;
        let in_houses = whole * houses.len() as Number;
        let totals = Vec::from_iter(sums.iter().map(|sum| {
            if let Form::Sum(_, total) = sum.form {
                total
            } else {
                0
            }
        }));
        let in_sums: Number = totals.iter().sum();
        let rules = Vec::from_iter(sums.iter().filter_map(|sum| self.rule_of(sum)));
        let subject = match rules.iter().all(|rule| rule.kind.name == "cage") {
            true if rules.len() > 1 => format!(
                "the cages at {} make",
                list(rules.iter().filter_map(|rule| rule.anchor()))
            ),
            _ => format!(
                "{} make{}",
                list(rules.iter().map(|rule| rule.name())),
                if rules.len() > 1 { "" } else { "s" }
            ),
        };
        let added = Vec::from_iter(totals.iter().map(Number::to_string)).join(" + ");
        let parts = [
            ("leaving out", demand.set & area),
            ("sticking out at", demand.set - area),
        ];
        let parts = parts
            .iter()
            .filter(|(_, cells)| !cells.is_empty())
            .map(|&(verb, cells)| format!("{verb} {}", self.cells(cells)));
        let is_inside = area.contains(terms[0].0) == (terms[0].1 > 0);
        vec![
            match houses.len() {
                1 => format!("{} makes {whole}", self.area(houses)),
                count => format!("{} make {count} × {whole} = {in_houses}", self.area(houses)),
            },
            format!(
                "{subject} {}{in_sums}, {}",
                if totals.len() > 1 {
                    added + " = "
                } else {
                    String::new()
                },
                Vec::from_iter(parts).join(", and ")
            ),
            format!(
                "thus {}",
                written(if is_inside {
                    vec![in_houses, -in_sums]
                } else {
                    vec![in_sums, -in_houses]
                })
            ),
        ]
    }

    /// The least that the terms can make, and the digits with which they do. Cells that see each other differ.
    fn least(&self, terms: &[(Cell, Number)]) -> (Number, Vec<Number>) {
        let (grid, mut digits) = (self.position.grid, vec![0; terms.len()]);
        let start = |&index: &usize| {
            let marks = self.position.marks(terms[index].0);
            if terms[index].1 > 0 {
                Number::from(marks.least())
            } else {
                -Number::from(marks.greatest())
            }
        };
        let mut order = Vec::from_iter(0..terms.len());
        order.sort_by_key(start);
        let mut groups: Vec<Vec<usize>> = Vec::new();
        for index in order {
            let (cell, weight) = terms[index];
            let fits = |group: &&mut Vec<usize>| {
                group.iter().all(|&other| {
                    terms[other].1 == weight && grid.peers(cell).contains(terms[other].0)
                })
            };
            digits[index] = start(&index);
            match groups.iter_mut().find(fits) {
                Some(group) => {
                    digits[index] = digits[index].max(digits[group[group.len() - 1]] + 1);
                    group.push(index);
                }
                None => groups.push(vec![index]),
            }
        }
        let parts = Vec::from_iter(
            digits
                .iter()
                .zip(terms)
                .map(|(digit, term)| digit * term.1.abs()),
        );
        (parts.iter().sum(), parts)
    }

    /// What the other cells leave for each victim's, if that rules out every victim.
    fn by_bounds(&self, equation: &Equation, victims: &[Candidate]) -> Option<String> {
        let (mut clauses, mut left) = (Vec::new(), victims.to_vec());
        for (&(cell, weight), turn) in equation
            .terms
            .iter()
            .flat_map(|term| [(term, 1), (term, -1)])
        {
            // Turned round, the same argument gives the other bound.
            let others = Vec::from_iter(
                equation
                    .terms
                    .iter()
                    .filter(|term| term.0 != cell)
                    .map(|&(cell, weight)| (cell, turn * weight)),
            );
            let (least, parts) = self.least(&others);
            let (weight, room, count) = (turn * weight, turn * equation.total - least, left.len());
            left.retain(|victim| {
                victim.cell != cell || weight * Number::from(victim.digit) <= room
            });
            if left.len() < count {
                let shown = if others.iter().any(|term| term.1 > 0) {
                    1
                } else {
                    -1
                };
                let mut parts = Vec::from_iter(
                    others
                        .iter()
                        .zip(parts)
                        .map(|(term, part)| (shown * term.1 < 0, format!(" + {}", shown * part))),
                );
                parts.sort_by_key(|part| part.0);
                let sum = String::from_iter(parts.into_iter().map(|part| part.1))[3..]
                    .replace("+ -", "- ");
                let limit = if weight > 0 {
                    room.div_euclid(weight)
                } else {
                    -room.div_euclid(-weight)
                };
                let at = |is_least: bool| if is_least { "at least" } else { "at most" };
                clauses.push(format!(
                    "{} is {} {}{}, so {} is {} {limit}",
                    self.terms(others.iter().map(|&(cell, weight)| (cell, shown * weight))),
                    at(shown > 0),
                    if others.len() > 1 {
                        sum + " = "
                    } else {
                        String::new()
                    },
                    shown * least,
                    self.cell(cell),
                    at(weight < 0)
                ));
            }
        }
        left.is_empty().then(|| clauses.join("; "))
    }

    /// Every way to fill the cells, if there are few.
    fn by_ways(&self, equation: &Equation, required: Option<Value>) -> Option<String> {
        let (position, mut terms) = (self.position, equation.terms.clone());
        terms.sort_by_key(|term| term.1 < 0);
        let mut ways = vec![(Vec::new(), equation.total)];
        for (index, &(cell, weight)) in terms.iter().enumerate() {
            let later = Vec::from_iter(
                terms[index + 1..]
                    .iter()
                    .map(|&(cell, weight)| (cell, -weight)),
            );
            let range = self.least(&terms[index + 1..]).0..=-self.least(&later).0;
            let longer = |(way, rest): &(Vec<Value>, Number)| {
                let seen = way
                    .iter()
                    .zip(&terms)
                    .filter(|(_, term)| position.grid.peers(cell).contains(term.0));
                let digits =
                    (position.marks(cell) - seen.map(|(&digit, _)| digit).collect()).iter();
                Vec::from_iter(digits.map(|digit| {
                    (
                        [&way[..], &[digit]].concat(),
                        rest - weight * Number::from(digit),
                    )
                }))
            };
            ways = ways
                .iter()
                .flat_map(longer)
                .filter(|(_, rest)| range.contains(rest))
                .collect();
            (ways.len() <= MOST_TRIED).then_some(())?;
        }
        let written = |(way, _): &(Vec<Value>, Number)| {
            let signed = way.iter().zip(&terms).map(|(&digit, term)| {
                format!(
                    "{}{}",
                    if term.1 < 0 { '-' } else { '+' },
                    self.digit(digit)
                )
            });
            match &String::from_iter(signed)[1..] {
                way if equation.total == 0 => way.replacen('-', "=", 1).replace('-', "+"),
                way => way.to_owned(),
            }
        };
        let each = required.map_or(String::new(), |digit| {
            format!(", so one is {}", self.digit(digit))
        });
        let cells = terms.iter().map(|term| term.0).collect();
        (ways.len() <= MOST_LISTED && terms.iter().all(|term| term.1.abs() == 1)).then(|| {
            format!(
                "with {}, that is {}, in that order{each}",
                self.marks(cells),
                joined(ways.iter().map(written), "or")
            )
        })
    }
}
