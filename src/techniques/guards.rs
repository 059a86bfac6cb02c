//! What follows from knowing that one of a deadly pattern's guards is true: types 1 to 4.

use super::geometry::{Mask, mask_where};
use super::position::slot;
use super::subsets::{cells_of, locked_sets, masks};
use super::{Candidate, CellSet, Deduction, Escape, Geometry, Position, Rating, Reason};
use super::{Technique, Unit};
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

impl<'a, G: Geometry> Pattern<'a, G> {
    /// A pattern as Sudoku Explainer treats it.
    pub fn new(
        position: &'a Position<G>,
        technique: Technique,
        cells: G::Cells,
        digits: Values,
        guards: Vec<Candidate>,
    ) -> Self {
        Self {
            position,
            technique,
            cells,
            digits,
            guards,
            as_players_do: false,
        }
    }

    pub fn conclude(
        &self,
        rate: impl Fn(Escape<G::Cells>) -> Rating,
        mut found: impl FnMut(Deduction<G::Cells>),
    ) {
        let (position, guarded, extras) = (self.position, self.guarded(), self.extras());
        let mut offer = |escape, victims: Vec<Candidate>| {
            if !victims.is_empty() {
                let guards = self.guards.clone();
                let reason = Reason::Deadly { guards, escape };
                let step = Deduction::new(self.technique, self.cells, self.digits, reason);
                found(step.with_rating(rate(escape)).removing(victims));
            }
        };
        if guarded.len() == 1 {
            return offer(Escape::OneCell, self.all_but(extras, guarded));
        }
        if extras.len() == 1 {
            let peers = position.grid.common_peers(guarded);
            offer(Escape::OneDigit, position.pencilled(peers, extras));
        }
        for unit in position.grid.units_holding(guarded) {
            if guarded.len() == 2 {
                self.locked(unit, &mut offer);
            }
            if extras.has_several() {
                self.naked_sets(unit, &mut offer);
            }
            if extras.has_several() && self.technique != Technique::Bug && !self.as_players_do {
                self.hidden_sets(unit, &mut offer);
            }
        }
    }

    /// Type 4. If one guarded cell holds a guard and the other a digit locked to the two, they hold nothing else.
    fn locked(&self, unit: Unit, offer: &mut impl FnMut(Escape<G::Cells>, Vec<Candidate>)) {
        let guarded = self.guarded();
        for digit in (self.position.marks_in(guarded) - self.extras()).iter() {
            if self.position.places_in(unit, digit) == guarded {
                let mut victims = self.all_but(Values::of(digit), guarded);
                victims.retain(|victim| !self.guards.contains(victim));
                offer(Escape::Locked(unit, digit), victims);
            }
        }
    }

    /// Type 3. The guarded cells act as one cell that holds the guards' digits.
    fn naked_sets(&self, unit: Unit, offer: &mut impl FnMut(Escape<G::Cells>, Vec<Candidate>)) {
        let (position, grid, guarded) = (self.position, self.position.grid, self.guarded());
        let stand_in = self.first_guarded(unit);
        let marks = masks(grid.cells(unit).iter().map(|&cell| match cell {
            _ if Some(cell) == guarded.first() => self.extras().0,
            _ if guarded.contains(cell) => 0,
            _ => position.marks(cell).0,
        }));
        let largest = match self.technique == Technique::Bug || self.as_players_do {
            true => 6,
            false => self.empty_in(unit) / 2,
        };
        for size in 2..=largest {
            locked_sets(&marks[..grid.side()], size, &mut |set, digits| {
                let (others, digits) = (cells_of(grid, unit, set & !stand_in), Values(digits));
                if set & stand_in != 0 {
                    let reach = match self.as_players_do {
                        true => grid.common_peers(guarded | others),
                        false => grid.set(unit) - guarded - others,
                    };
                    let victims = position.pencilled(reach, digits);
                    offer(Escape::NakedSet(unit, others, digits), victims);
                }
            });
        }
    }

    /// Type 3 with a hidden set. Only one of the two guarded cells is left for the digits that are not guards.
    fn hidden_sets(&self, unit: Unit, offer: &mut impl FnMut(Escape<G::Cells>, Vec<Candidate>)) {
        let (grid, guarded, extras) = (self.position.grid, self.guarded(), self.extras());
        let (taken, by_digit) = (
            self.first_guarded(unit),
            self.position.places_by_digit(unit),
        );
        let mut places = masks(by_digit.iter().map(|places| places & !taken));
        extras.iter().for_each(|digit| places[slot(digit)] = 0);
        for size in extras.len()..=(self.empty_in(unit) - 1) / 2 {
            locked_sets(&places[..grid.side()], size, &mut |digits, set| {
                let (digits, others) = (Values(digits << 1), cells_of(grid, unit, set) - guarded);
                if (self.digits - digits).is_empty() {
                    let victims = self.all_but(digits, others);
                    offer(Escape::HiddenSet(unit, others, digits), victims);
                }
            });
        }
    }

    fn guarded(&self) -> G::Cells {
        self.guards.iter().map(|guard| guard.cell).collect()
    }

    fn extras(&self) -> Values {
        self.guards.iter().map(|guard| guard.digit).collect()
    }

    fn first_guarded(&self, unit: Unit) -> Mask {
        let first = self.guarded().first();
        mask_where(self.position.grid.cells(unit), |cell| Some(cell) == first)
    }

    /// The candidates of other digits in these cells.
    fn all_but(&self, digits: Values, cells: G::Cells) -> Vec<Candidate> {
        let others = self.position.all_digits() - digits;
        self.position.pencilled(cells, others)
    }

    fn empty_in(&self, unit: Unit) -> usize {
        (self.position.empty() & self.position.grid.set(unit)).len()
    }
}
