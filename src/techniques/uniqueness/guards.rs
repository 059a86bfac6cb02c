//! What follows from knowing that one of a deadly pattern's guards is true: types 1 to 4.

use crate::techniques::prelude::*;
use crate::techniques::subsets::{cells_of, locked_sets, masks};

pub struct Pattern<'a, G: Geometry> {
    position: &'a Position<G>,
    technique: Technique,
    region: Region<G::Cells>,
    pub guards: Vec<Candidate>,
    /// Whether to work as players do: naked sets of any size, in every unit that holds them, and no hidden sets.
    pub as_players_do: bool,
}

impl<'a, G: Geometry> Pattern<'a, G> {
    /// A pattern as Sudoku Explainer treats it, guarded by all other candidates of its cells.
    pub fn new(position: &'a Position<G>, technique: Technique, region: Region<G::Cells>) -> Self {
        Self {
            position,
            technique,
            region,
            guards: position.all_but(region.cells, region.digits),
            as_players_do: false,
        }
    }

    pub fn conclude(&self, finds: &mut Finds<G>) {
        let (position, guarded, extras) = (self.position, self.guarded(), self.extras());
        if guarded.len() == 1 {
            return self.offer(Escape::OneCell, position.all_but(guarded, extras), finds);
        }
        if extras.len() == 1 {
            let peers = position.grid.common_peers(guarded);
            self.offer(Escape::OneDigit, position.pencilled(peers, extras), finds);
        }
        for unit in position.grid.units_holding(guarded) {
            if guarded.len() == 2 {
                self.locked(unit, finds);
            }
            if extras.has_several() {
                self.naked_sets(unit, finds);
            }
            if extras.has_several() && self.technique != Bug && !self.as_players_do {
                self.hidden_sets(unit, finds);
            }
        }
    }

    fn offer(&self, escape: Escape<G::Cells>, victims: Vec<Candidate>, finds: &mut Finds<G>) {
        if !victims.is_empty() {
            let (Region { cells, digits }, guards) = (self.region, self.guards.clone());
            let reason = Reason::Deadly { guards, escape };
            let mut step = Deduction::new(self.technique, cells, digits, reason).removing(victims);
            step.rating = self.rating(escape);
            match self.as_players_do {
                true => finds.keep(step),
                false => finds.add(step),
            }
        }
    }

    fn rating(&self, escape: Escape<G::Cells>) -> Rating {
        let for_length = match self.region.cells.len() {
            4 | 6 => 0,
            8 => 1,
            _ => 4,
        };
        let is_large = |unit, set: Values| 2 * set.len() > self.position.empty_in(unit).len();
        self.technique.base().plus(match (self.technique, escape) {
            (IncompleteRectangle | UniqueRectangle5, _) | (Bug, Escape::OneCell) => 0,
            (Bug, Escape::NakedSet(.., set)) => set.len(),
            (Bug, _) => 1,
            // Sudoku Explainer would report a set this large as a hidden one.
            (_, Escape::NakedSet(unit, _, set)) if is_large(unit, set) => return Rating::ZERO,
            (_, Escape::NakedSet(.., set)) => for_length + set.len() - 1,
            (_, Escape::HiddenSet(.., set)) => for_length + set.len() - 2,
            _ => for_length,
        })
    }

    /// Type 4. If one guarded cell holds a guard and the other a digit locked to the two, they hold nothing else.
    fn locked(&self, unit: Unit, finds: &mut Finds<G>) {
        let (position, guarded) = (self.position, self.guarded());
        for digit in (position.marks_in(guarded) - self.extras()).iter() {
            if position.places_in(unit, digit) == guarded {
                let mut victims = position.all_but(guarded, Values::of(digit));
                victims.retain(|victim| !self.guards.contains(victim));
                self.offer(Escape::Locked(unit, digit), victims, finds);
            }
        }
    }

    /// Type 3. The guarded cells act as one cell that holds the guards' digits.
    fn naked_sets(&self, unit: Unit, finds: &mut Finds<G>) {
        let (position, grid, guarded) = (self.position, self.position.grid, self.guarded());
        let stand_in = self.first_guarded(unit);
        let marks = masks(grid.cells(unit).iter().map(|&cell| match cell {
            _ if Some(cell) == guarded.first() => self.extras().0,
            _ if guarded.contains(cell) => 0,
            _ => position.marks(cell).0,
        }));
        let largest = match self.technique == Bug || self.as_players_do {
            true => 6,
            false => position.empty_in(unit).len() / 2,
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
                    self.offer(Escape::NakedSet(unit, others, digits), victims, finds);
                }
            });
        }
    }

    /// Type 3 with a hidden set. Only one of the two guarded cells is left for the digits that are not guards.
    fn hidden_sets(&self, unit: Unit, finds: &mut Finds<G>) {
        let (position, grid, guarded) = (self.position, self.position.grid, self.guarded());
        let (taken, extras) = (self.first_guarded(unit), self.extras());
        let by_digit = position.places_by_digit(unit).iter();
        let mut places = masks(by_digit.map(|places| places & !taken));
        extras.iter().for_each(|digit| places[slot(digit)] = 0);
        for size in extras.len()..=(position.empty_in(unit).len() - 1) / 2 {
            locked_sets(&places[..grid.side()], size, &mut |digits, set| {
                let (digits, others) = (Values(digits << 1), cells_of(grid, unit, set) - guarded);
                if (self.region.digits - digits).is_empty() {
                    let victims = position.all_but(others, digits);
                    self.offer(Escape::HiddenSet(unit, others, digits), victims, finds);
                }
            });
        }
    }

    pub fn guarded(&self) -> G::Cells {
        self.guards.iter().map(|guard| guard.cell).collect()
    }

    fn extras(&self) -> Values {
        self.guards.iter().map(|guard| guard.digit).collect()
    }

    fn first_guarded(&self, unit: Unit) -> Mask {
        let first = self.guarded().first();
        mask_where(self.position.grid.cells(unit), |cell| Some(cell) == first)
    }
}
