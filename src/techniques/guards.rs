//! What follows from knowing that one of a deadly pattern's guards is true: types 1 to 4.

use super::cell_set::CellSet;
use super::deduction::{Deduction, Escape, Reason};
use super::geometry::{Geometry, Unit, mask_where};
use super::inference::Candidate;
use super::position::{Position, slot};
use super::rating::Rating;
use super::subsets::{cells_of, locked_sets, masks};
use super::technique::Technique;
use crate::grid::Values;
pub(super) struct Pattern<'a, G: Geometry> {
    pub position: &'a Position<G>,
    pub technique: Technique,
    pub cells: G::Cells,
    pub digits: Values,
    pub guards: Vec<Candidate>,
    /// Whether to work as players do: naked sets of any size, in every unit that holds them, and no hidden sets.
    pub as_players_do: bool,
}

type Conclusions<S> = Vec<(Escape<S>, Vec<Candidate>)>;

impl<G: Geometry> Pattern<'_, G> {
    pub fn conclude(
        &self,
        rate: impl Fn(Escape<G::Cells>) -> Rating,
        mut found: impl FnMut(Deduction<G::Cells>),
    ) {
        let guarded: G::Cells = self.guards.iter().map(|guard| guard.cell).collect();
        let extras: Values = self.guards.iter().map(|guard| guard.digit).collect();
        let mut conclusions = Conclusions::new();
        if guarded.len() == 1 {
            conclusions.push((
                Escape::OneCell,
                self.position
                    .pencilled(guarded, self.position.all_digits() - extras),
            ));
        } else if extras.len() == 1 {
            conclusions.push((
                Escape::OneDigit,
                self.position
                    .pencilled(self.position.grid.common_peers(guarded), extras),
            ));
        }
        for unit in self
            .position
            .grid
            .units_holding(guarded)
            .filter(|_| guarded.len() > 1)
        {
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
                Deduction {
                    rating: rate(escape),
                    ..Deduction::new(self.technique, self.cells, self.digits, reason)
                }
                .removing(victims),
            );
        }
    }

    /// Type 4. If one guarded cell holds a guard and the other a digit locked to the two, they hold nothing else.
    fn locked(&self, unit: Unit, guarded: G::Cells, conclusions: &mut Conclusions<G::Cells>) {
        for digit in self.position.marks_in(guarded).iter() {
            if self.position.places_in(unit, digit) == guarded
                && self.guards.iter().all(|guard| guard.digit != digit)
            {
                let mut victims = self
                    .position
                    .pencilled(guarded, self.position.all_digits() - Values::of(digit));
                victims.retain(|victim| !self.guards.contains(victim));
                conclusions.push((Escape::Locked(unit, digit), victims));
            }
        }
    }

    /// Type 3. The guarded cells act as one cell that holds the guards' digits.
    fn naked_sets(
        &self,
        unit: Unit,
        guarded: G::Cells,
        extras: Values,
        conclusions: &mut Conclusions<G::Cells>,
    ) {
        let grid = self.position.grid;
        let stand_in = mask_where(grid.cells(unit), |cell| Some(cell) == guarded.first());
        let marks = masks(grid.cells(unit).iter().map(|&cell| match cell {
            _ if Some(cell) == guarded.first() => extras.0,
            _ if guarded.contains(cell) => 0,
            _ => self.position.marks(cell).0,
        }));
        let largest = if self.technique == Technique::Bug || self.as_players_do {
            6
        } else {
            self.empty_in(unit) / 2
        };
        for size in 2..=largest {
            locked_sets(&marks[..grid.side()], size, &mut |set, digits| {
                let (others, digits) = (cells_of(grid, unit, set & !stand_in), Values(digits));
                if set & stand_in != 0 {
                    let reach = if self.as_players_do {
                        grid.common_peers(guarded | others)
                    } else {
                        grid.set(unit) - guarded - others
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
        guarded: G::Cells,
        extras: Values,
        conclusions: &mut Conclusions<G::Cells>,
    ) {
        let grid = self.position.grid;
        let taken = mask_where(grid.cells(unit), |cell| Some(cell) == guarded.first());
        let mut places = masks(
            self.position
                .places_by_digit(unit)
                .iter()
                .map(|places| places & !taken),
        );
        extras.iter().for_each(|digit| places[slot(digit)] = 0);
        for size in extras.len()..=(self.empty_in(unit) - 1) / 2 {
            locked_sets(&places[..grid.side()], size, &mut |digits, set| {
                let (digits, others) = (Values(digits << 1), cells_of(grid, unit, set) - guarded);
                if (self.digits - digits).is_empty() {
                    let victims = self
                        .position
                        .pencilled(others, self.position.all_digits() - digits);
                    conclusions.push((Escape::HiddenSet(unit, others, digits), victims));
                }
            });
        }
    }

    fn empty_in(&self, unit: Unit) -> usize {
        (self.position.empty() & self.position.grid.set(unit)).len()
    }
}
