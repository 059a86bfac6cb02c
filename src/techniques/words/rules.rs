//! Why a rule gives a step: by the bounds of a rising line, by [arithmetic](super::sums), or else by just those
//! facts about its cells that it needs.

use super::Teller;
use super::phrases::capitalised;
use crate::grid::Rule;
use crate::grid::board::matching;
use crate::grid::english::{counted, joined, list, ordinal};
use crate::grid::rules::Number;
use crate::grid::{Value, Values};
use crate::techniques::cell_set::{Cell, CellSet};
use crate::techniques::deduction::{Deduction, Reason};
use crate::techniques::geometry::Geometry;
use crate::techniques::inference::Candidate;
use crate::techniques::rules::demands::{Demand, Form, Source};
use crate::techniques::rules::rising;
use crate::techniques::technique::Technique;

/// The most combinations or ways that a sentence lists.
pub(super) const MOST_LISTED: usize = 12;

impl<G: Geometry> Teller<'_, G> {
    pub(super) fn demand(&self, index: usize) -> &Demand<G::Cells> {
        &self
            .position
            .grid
            .demands()
            .expect("a step on a demand")
            .all[index]
    }

    pub(super) fn rule_of(&self, demand: &Demand<G::Cells>) -> Option<&Rule> {
        match demand.source {
            Source::Rule(rule) => Some(&self.position.grid.demands()?.rules[rule]),
            Source::Houses(..) => None,
        }
    }

    pub(super) fn demand_name(&self, index: usize) -> String {
        let demand = self.demand(index);
        self.rule_of(demand)
            .map_or_else(|| self.innies_name(demand), Rule::name)
    }

    pub(super) fn rule(&self, step: &Deduction<G::Cells>, index: usize) -> String {
        let (demand, position) = (self.demand(index), self.position);
        let required = matches!(step.reason, Reason::Required(_)).then(|| step.digits.least());
        let victims = match step.placement {
            Some(Candidate { cell, digit }) if required.is_none() => {
                position.pencilled(cell.into(), position.marks(cell) - Values::of(digit))
            }
            _ => step.eliminations.clone(),
        };
        let mut sentences = match (&demand.form, self.rule_of(demand), required) {
            (&Form::Rising(by), Some(rule), None) => {
                vec![self.rising(demand, rule, by, step, &victims)]
            }
            (Form::Sum(..), ..) => self.sum(demand, &victims, required),
            (_, rule, _) => {
                let words = rule.map(|rule| {
                    format!("for {}, {}", rule.name(), rule.words(position.grid.side()))
                });
                let argument = self.by_combinations(demand, &victims, required, "they are", "-");
                Vec::from_iter(words.into_iter().chain(argument.map_or_else(
                    || self.by_premises(demand, &victims, required),
                    |own| vec![own],
                )))
            }
        };
        if let Some(digit) = required {
            let places = self.each_cell(position.places(digit) & demand.set);
            sentences.push(format!(
                "that {} can only be in {}",
                self.digit(digit),
                joined(places, "or")
            ));
        }
        let later = Vec::from_iter(sentences.drain(1..).map(|sentence| capitalised(&sentence)));
        [sentences, later].concat().join(". ")
    }

    fn rising(
        &self,
        demand: &Demand<G::Cells>,
        rule: &Rule,
        by: Number,
        step: &Deduction<G::Cells>,
        victims: &[Candidate],
    ) -> String {
        let (position, mut clauses) = (self.position, Vec::new());
        let known = |&cell: &Cell| match position.digit(cell) {
            None if step.technique == Technique::DirectRule => position.all_digits(),
            _ => position.values(cell),
        };
        let (values, side) = (
            Vec::from_iter(demand.cells.iter().map(known)),
            position.grid.side() as Number,
        );
        for (index, &cell) in demand.cells.iter().enumerate() {
            for (bound, is_lower) in rising::bounds(&values, index, by)
                .into_iter()
                .zip([true, false])
            {
                let is_beyond = |limit: Number, digit: Value| {
                    if is_lower {
                        Number::from(digit) < limit
                    } else {
                        Number::from(digit) > limit
                    }
                };
                let Some((limit, from)) = bound.filter(|bound| {
                    victims
                        .iter()
                        .any(|victim| victim.cell == cell && is_beyond(bound.0, victim.digit))
                }) else {
                    continue;
                };
                let (name, distance, other) = (
                    self.cell(cell),
                    index.abs_diff(from),
                    self.cell(demand.cells[from]),
                );
                let line = if clauses.is_empty() {
                    format!(" on its {}", rule.kind.noun())
                } else {
                    String::new()
                };
                let (at, anchor) = if is_lower {
                    ("at least", values[from].least())
                } else {
                    ("at most", values[from].greatest())
                };
                let is_natural = values[from].has_several()
                    && Number::from(anchor) == if is_lower { 1 } else { side };
                let place = match (is_natural, is_lower) {
                    (true, true) if from == 0 => format!("{name} is {}{line}", ordinal(index + 1)),
                    (true, false) if from + 1 == values.len() => format!(
                        "{name} has {} after it{line}",
                        counted(distance as u64, "cell")
                    ),
                    _ => format!(
                        "{other} is {}{} and {name} is {} {} it{line}",
                        if values[from].has_several() {
                            format!("{at} ")
                        } else {
                            String::new()
                        },
                        self.digit(anchor),
                        counted(distance as u64, "cell"),
                        if is_lower { "after" } else { "before" },
                    ),
                };
                let subject = if place.starts_with(&format!("{name} ")) {
                    "it".into()
                } else {
                    name.to_string()
                };
                clauses.push(format!(
                    "{place}, so {subject} is {at} {}",
                    self.digit(limit as Value)
                ));
            }
        }
        clauses.join("; ")
    }

    /// The combinations, if they are few and no victim is in any.
    pub(super) fn by_combinations(
        &self,
        demand: &Demand<G::Cells>,
        victims: &[Candidate],
        required: Option<Value>,
        subject: &str,
        joint: &str,
    ) -> Option<String> {
        let (position, open) = (self.position, demand.set & self.position.empty());
        let suffice = |sets: &Vec<Values>| {
            let fits = |set: &Values| {
                required.map_or_else(
                    || victims.iter().all(|victim| !set.contains(victim.digit)),
                    |digit| set.contains(digit),
                )
            };
            sets.len() <= MOST_LISTED && sets.iter().all(fits)
        };
        let (all, marked) = (position.all_digits(), position.marks_in(open));
        let any = demand.combinations(position, |_| all)?;
        let (lead, sets) = match demand.combinations(position, |_| marked).filter(suffice) {
            _ if suffice(&any) => (String::new(), any),
            Some(sets) => {
                let missing = any.iter().fold(Values::NONE, |used, &set| used | set) - marked;
                (
                    format!(
                        "with no {} among their candidates, ",
                        self.ranges(missing, "or")
                    ),
                    sets,
                )
            }
            None => (
                format!("with {}, ", self.marks(open)),
                demand
                    .combinations(position, |cell| position.marks(cell))
                    .filter(suffice)?,
            ),
        };
        let written =
            |set: &Values| Vec::from_iter(set.iter().map(|digit| self.digit(digit))).join(joint);
        let subject = if joint == "+" || open == demand.set {
            subject.into()
        } else {
            format!("{} are", self.cells(open))
        };
        let each = required.map_or(String::new(), |digit| {
            format!(", so one is {}", self.digit(digit))
        });
        Some(match sets[..] {
            [only] => format!("{lead}{subject} {}", self.digits(only)),
            _ => format!(
                "{lead}{subject} {}{each}",
                joined(sets.iter().map(written), "or")
            ),
        })
    }

    /// `r1c1 (1 to 4 or 7) and r1c2 (5 or 9)`
    pub(super) fn marks(&self, cells: G::Cells) -> String {
        list(cells.iter().map(|cell| {
            format!(
                "{} ({})",
                self.cell(cell),
                self.ranges(self.position.marks(cell), "or")
            )
        }))
    }

    /// `r1c1 is 3 or 4`, or `r1c1 is not 9`, whichever is shorter.
    fn limit(&self, cell: Cell, values: Values, [is, is_not]: [&str; 2]) -> String {
        let others = self.position.all_digits() - values;
        match values.len() <= others.len() {
            true => format!("{} {is} {}", self.cell(cell), self.ranges(values, "or")),
            false => format!("{} {is_not} {}", self.cell(cell), self.ranges(others, "or")),
        }
    }

    /// Gives each cell back every digit that it can have with the conclusion standing, and states what is left.
    pub(super) fn by_premises(
        &self,
        demand: &Demand<G::Cells>,
        victims: &[Candidate],
        required: Option<Value>,
    ) -> Vec<String> {
        let (position, all) = (self.position, self.position.all_digits());
        let left_by =
            |premises: &[Values]| demand.narrowed(position.grid, premises.iter().copied());
        let stands = |premises: &[Values]| match required {
            Some(digit) => {
                let without = |(&cell, &values): (&Cell, &Values)| {
                    position
                        .digit(cell)
                        .map_or(values - Values::of(digit), Values::of)
                };
                left_by(&Vec::from_iter(
                    demand.cells.iter().zip(premises).map(without),
                ))
                .is_none()
            }
            None => left_by(premises).is_some_and(|left| {
                let is_gone =
                    |victim: &Candidate| {
                        demand.cells.iter().zip(&left).any(|(&cell, left)| {
                            cell == victim.cell && !left.contains(victim.digit)
                        })
                    };
                victims.iter().all(is_gone)
            }),
        };
        // A sum's equation has stated its digits.
        let (mut premises, is_sum) = (
            Vec::from_iter(demand.values(position)),
            matches!(demand.form, Form::Sum(..)),
        );
        let open =
            (0..premises.len()).filter(|&index| position.digit(demand.cells[index]).is_none());
        let filled = (0..premises.len()).filter(|&index| {
            required.is_none() && !is_sum && position.digit(demand.cells[index]).is_some()
        });
        let whole = open.clone().chain(filled).map(|index| (index, all));
        for (index, more) in whole
            .chain(open.flat_map(|index| all.iter().map(move |digit| (index, Values::of(digit)))))
        {
            let before = premises[index];
            premises[index] |= more;
            if premises[index] != before && !stands(&premises) {
                premises[index] = before;
            }
        }
        let needed = demand
            .cells
            .iter()
            .zip(&premises)
            .filter(|&(&cell, &values)| {
                values != all && !(is_sum && position.digit(cell).is_some())
            });
        let needed =
            list(needed.map(|(&cell, &values)| self.limit(cell, values, ["is", "is not"])));
        let lead = if needed.is_empty() {
            "thus".into()
        } else {
            format!("as {needed},")
        };
        let left = demand
            .cells
            .iter()
            .zip(left_by(&premises).unwrap_or_default());
        let narrowed = left.filter(|(cell, _)| victims.iter().any(|victim| victim.cell == **cell));
        let result = match required {
            Some(digit) => format!("one of its digits is {}", self.digit(digit)),
            None => list(
                narrowed.map(|(&cell, left)| self.limit(cell, left, ["can only be", "cannot be"])),
            ),
        };
        Vec::from_iter(
            self.totals(demand, &premises)
                .into_iter()
                .chain([format!("{lead} {result}")]),
        )
    }

    /// The digits that can still make the total of a clue outside the grid.
    fn totals(&self, demand: &Demand<G::Cells>, premises: &[Values]) -> Option<String> {
        let Form::Cases(cases) = &demand.form else {
            return None;
        };
        let fits = |limits: &[Values]| {
            let mut left = Vec::from_iter(
                limits
                    .iter()
                    .zip(premises)
                    .map(|(&limit, &own)| (limit & own).0),
            );
            matching::keep_supported(&mut left).is_some()
        };
        let mut sets = Vec::from_iter(
            cases
                .iter()
                .filter(|(set, limits)| !set.is_empty() && fits(limits))
                .map(|case| case.0),
        );
        sets.dedup();
        let written =
            |set: &Values| Vec::from_iter(set.iter().map(|digit| self.digit(digit))).join("+");
        (1..=MOST_LISTED)
            .contains(&sets.len())
            .then(|| format!("here that is {}", joined(sets.iter().map(written), "or")))
    }
}
