//! What follows from knowing that one of a deadly pattern's guards is true: types 1 to 4.

use super::inference::Candidate;
use super::position::mask_where;
use super::position::{Position, units_holding};
use super::rating::Rating;
use super::step::{Escape, Reason, Step};
use super::subsets::{locked_sets, members};
use super::technique::Technique;
use crate::grid::board::{CellSet, DigitSet, Unit};

pub(super) struct Pattern<'a> {
    pub position: &'a Position,
    pub technique: Technique,
    pub cells: CellSet,
    pub digits: DigitSet,
    pub guards: Vec<Candidate>,
    /// Whether to work as players do: naked sets of any size, in every unit that holds them, and no hidden sets.
    pub as_players_do: bool,
}

type Conclusions = Vec<(Escape, Vec<Candidate>)>;

impl Pattern<'_> {
    pub fn conclude(&self, rate: impl Fn(Escape) -> Rating, mut found: impl FnMut(Step)) {
        let guarded: CellSet = self.guards.iter().map(|guard| guard.cell).collect();
        let extras: DigitSet = self.guards.iter().map(|guard| guard.digit).collect();
        let mut conclusions = Conclusions::new();
        if guarded.len() == 1 {
            conclusions.push((
                Escape::OneCell,
                self.position.pencilled(guarded, DigitSet::ALL - extras),
            ));
        } else if extras.len() == 1 {
            conclusions.push((
                Escape::OneDigit,
                self.position.pencilled(guarded.common_peers(), extras),
            ));
        }
        for unit in units_holding(guarded).filter(|_| guarded.len() > 1) {
            if guarded.len() == 2 {
                self.locked(unit, guarded, &mut conclusions);
            }
            if extras.has_several() {
                self.naked_sets(unit, guarded, extras, &mut conclusions);
            }
            if extras.has_several() && self.technique != Technique::Bug && !self.as_players_do {
                self.hidden_sets(unit, guarded, extras, &mut conclusions);
            }
        }
        for (escape, victims) in conclusions
            .into_iter()
            .filter(|(_, victims)| !victims.is_empty())
        {
            let reason = Reason::Deadly {
                guards: self.guards.clone(),
                escape,
            };
            found(
                Step {
                    rating: rate(escape),
                    ..Step::new(self.technique, self.cells, self.digits, reason)
                }
                .removing(victims),
            );
        }
    }

    /// Type 4. If one guarded cell holds a guard and the other a digit locked to the two, they hold nothing else.
    fn locked(&self, unit: Unit, guarded: CellSet, conclusions: &mut Conclusions) {
        for digit in self.position.marks_in(guarded).iter() {
            if self.position.places_in(unit, digit) == guarded
                && self.guards.iter().all(|guard| guard.digit != digit)
            {
                let mut victims = self
                    .position
                    .pencilled(guarded, DigitSet::ALL - digit.into());
                victims.retain(|victim| !self.guards.contains(victim));
                conclusions.push((Escape::Locked(unit, digit), victims));
            }
        }
    }

    /// Type 3. The guarded cells act as one cell that holds the guards' digits.
    fn naked_sets(
        &self,
        unit: Unit,
        guarded: CellSet,
        extras: DigitSet,
        conclusions: &mut Conclusions,
    ) {
        let stand_in = mask_where(unit.cells(), |cell| Some(cell) == guarded.first());
        let marks = unit.cells().map(|cell| match cell {
            _ if Some(cell) == guarded.first() => extras.bits(),
            _ if guarded.contains(cell) => 0,
            _ => self.position.marks(cell).bits(),
        });
        let largest = if self.technique == Technique::Bug || self.as_players_do {
            6
        } else {
            self.empty_in(unit) / 2
        };
        for size in 2..=largest {
            locked_sets(&marks, size, &mut |set, digits| {
                let (others, digits) = (
                    members(unit.cells(), set & !stand_in).collect(),
                    DigitSet::from_bits(digits),
                );
                if set & stand_in != 0 {
                    let reach = if self.as_players_do {
                        (guarded | others).common_peers()
                    } else {
                        CellSet::from(unit) - guarded - others
                    };
                    let victims = self.position.pencilled(reach, digits);
                    conclusions.push((Escape::NakedSet(unit, others, digits), victims));
                }
            });
        }
    }

    /// Type 3 with a hidden set. Only one of the two guarded cells is left for the digits that are not guards.
    fn hidden_sets(
        &self,
        unit: Unit,
        guarded: CellSet,
        extras: DigitSet,
        conclusions: &mut Conclusions,
    ) {
        let taken = mask_where(unit.cells(), |cell| Some(cell) == guarded.first());
        let mut places = self
            .position
            .places_by_digit(unit)
            .map(|places| places & !taken);
        extras.iter().for_each(|digit| places[digit.index()] = 0);
        for size in extras.len()..=(self.empty_in(unit) - 1) / 2 {
            locked_sets(&places, size, &mut |digits, set| {
                let (digits, others) = (
                    DigitSet::from_bits(digits),
                    members(unit.cells(), set).collect::<CellSet>() - guarded,
                );
                if (self.digits - digits).is_empty() {
                    let victims = self.position.pencilled(others, DigitSet::ALL - digits);
                    conclusions.push((Escape::HiddenSet(unit, others, digits), victims));
                }
            });
        }
    }

    fn empty_in(&self, unit: Unit) -> usize {
        (self.position.empty() & unit.into()).len()
    }
}
