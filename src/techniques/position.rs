//! A puzzle part-way solved, as a player has it: digits written in, and pencil marks.

use super::prelude::*;

#[derive(Clone)]
pub struct Position<G: Geometry> {
    pub grid: G,
    /// With 0 in an empty cell.
    digits: G::Table<Value, 81>,
    /// A filled cell has none.
    marks: G::Table<Values, 81>,
    /// For each digit, the cells that have it as a candidate.
    places: G::Table<G::Cells, 9>,
    /// For each house and digit, the places in the house that have the digit as a candidate.
    in_houses: G::Table<Mask, 243>,
    empty: G::Cells,
    /// Whether the puzzle may have other solutions without its pencil marks, as a Sukaku does.
    pub needs_marks: bool,
}

impl<G: Geometry> PartialEq for Position<G> {
    fn eq(&self, other: &Self) -> bool {
        self.digits.as_ref() == other.digits.as_ref() && self.marks.as_ref() == other.marks.as_ref()
    }
}

/// A digit's place in a table.
pub fn slot(digit: Value) -> usize {
    usize::from(digit) - 1
}

impl<G: Geometry> Position<G> {
    /// The digits with every pencil mark that they allow, or those of them in `marks`.
    pub fn new(grid: G, digits: &[Value], marks: Option<&[Values]>) -> Self {
        let (side, cells) = (grid.side(), grid.cell_count());
        let mut position = Self {
            grid,
            digits: G::table(0, cells),
            marks: G::table(Values::NONE, cells),
            places: G::table(G::Cells::NONE, side),
            in_houses: G::table(0, grid.houses().len() * side),
            empty: G::Cells::NONE,
            needs_marks: marks.is_some(),
        };
        position.digits.as_mut().copy_from_slice(digits);
        // The cells with each digit, and those that see one. Which cells are empty is unpredictable, so 0 counts too.
        let mut seen = G::table::<_, 10>([G::Cells::NONE; 2], side + 1);
        for (cell, &digit) in grid.all_cells().zip(digits) {
            let [own, peers] = &mut seen[usize::from(digit)];
            (*own, *peers) = (*own | cell.into(), *peers | grid.peers(cell));
        }
        position.empty = seen[0][0];
        for digit in position.all_digits().iter() {
            let mut places = position.empty - seen[usize::from(digit)][1];
            if let Some(marks) = marks {
                let is_marked = |cell: &Cell| marks[cell.index()].contains(digit);
                places = places.iter().filter(is_marked).collect();
            }
            position.places[slot(digit)] = places;
            for cell in places.iter() {
                position.marks[cell.index()] |= Values::of(digit);
                for &(house, place) in grid.seats(cell) {
                    position.in_houses[house.index() * side + slot(digit)] |= place;
                }
            }
        }
        position
    }

    pub fn all_digits(&self) -> Values {
        Values::up_to(self.grid.side())
    }

    pub fn digit(&self, cell: Cell) -> Option<Value> {
        Some(self.digits[cell.index()]).filter(|&digit| digit != 0)
    }

    /// A cell's digit, or else its pencil marks.
    pub fn values(&self, cell: Cell) -> Values {
        self.digit(cell).map_or(self.marks(cell), Values::of)
    }

    pub fn apply(&mut self, step: &Deduction<G>) {
        for &victim in &step.eliminations {
            self.remove(victim);
        }
        if let Some(placement) = step.placement {
            self.place(placement);
        }
    }

    pub fn place(&mut self, Candidate { cell, digit }: Candidate) {
        let (grid, side) = (self.grid, self.grid.side());
        // Clearing every digit is quicker than asking which ones the cell has.
        for places in self.places.as_mut() {
            *places = *places - cell.into();
        }
        for &(house, place) in grid.seats(cell) {
            let by_digit = &mut self.in_houses.as_mut()[house.index() * side..][..side];
            by_digit.iter_mut().for_each(|places| *places &= !place);
        }
        for peer in (self.places(digit) & grid.peers(cell)).iter() {
            self.remove(Candidate { cell: peer, digit });
        }
        self.empty = self.empty - cell.into();
        (self.digits[cell.index()], self.marks[cell.index()]) = (digit, Values::NONE);
    }

    pub fn remove(&mut self, Candidate { cell, digit }: Candidate) {
        self.marks[cell.index()] = self.marks(cell) - Values::of(digit);
        self.places[slot(digit)] = self.places(digit) - cell.into();
        for &(house, place) in self.grid.seats(cell) {
            self.in_houses[house.index() * self.grid.side() + slot(digit)] &= !place;
        }
    }

    pub fn empty(&self) -> G::Cells {
        self.empty
    }

    pub fn empty_in(&self, unit: Unit) -> G::Cells {
        self.empty & self.grid.set(unit)
    }

    /// The pencil marks of a cell: none, if it is filled.
    pub fn marks(&self, cell: Cell) -> Values {
        self.marks[cell.index()]
    }

    pub fn has(&self, Candidate { cell, digit }: Candidate) -> bool {
        self.marks(cell).contains(digit)
    }

    pub fn marks_of_each(&self, cells: G::Cells) -> Vec<Pencilled> {
        cells.iter().map(|cell| (cell, self.marks(cell))).collect()
    }

    /// The candidates that are false if either of two groups is true.
    pub fn rivals_of_both(&self, a: Group<G::Cells>, b: Group<G::Cells>) -> Vec<Candidate> {
        let [seen_by_a, seen_by_b] = [a, b].map(|group| self.grid.common_peers(group.cells));
        let [of_a, of_b] = [a, b].map(|group| Values::of(group.digit));
        if a.digit == b.digit {
            return self.pencilled(seen_by_a & seen_by_b, of_a);
        }
        let in_cell_of = |own: Group<G::Cells>, seen, digits| match own.single() {
            Some(_) => self.pencilled(own.cells & seen, digits),
            None => Vec::new(),
        };
        if a.cells == b.cells {
            return in_cell_of(a, a.cells, self.all_digits() - of_a - of_b);
        }
        let mut rivals = in_cell_of(a, seen_by_b, of_b);
        rivals.extend(in_cell_of(b, seen_by_a, of_a));
        rivals
    }

    pub fn marks_in(&self, cells: G::Cells) -> Values {
        union(cells.iter().map(|cell| self.marks(cell)))
    }

    pub fn places(&self, digit: Value) -> G::Cells {
        self.places[slot(digit)]
    }

    pub fn places_in(&self, unit: Unit, digit: Value) -> G::Cells {
        self.places(digit) & self.grid.set(unit)
    }

    /// A digit's places among these cells.
    pub fn group(&self, cells: G::Cells, digit: Value) -> Group<G::Cells> {
        let cells = cells & self.places(digit);
        Group { cells, digit }
    }

    pub fn places_of_any(&self, digits: Values) -> G::Cells {
        digits.iter().map(|digit| self.places(digit)).collect()
    }

    /// The houses that have at least `fewest` empty cells.
    pub fn houses_with_open(&self, fewest: usize) -> impl Iterator<Item = Unit> {
        let open = |house| mask_where(self.places_by_digit(house), |places| places != 0);
        units(self.grid.houses()).filter(move |&house| count(open(house)) >= fewest)
    }

    /// For each digit, which cells of the house have it as a candidate.
    pub fn places_by_digit(&self, house: Unit) -> &[Mask] {
        &self.in_houses.as_ref()[house.index() * self.grid.side()..][..self.grid.side()]
    }

    /// The empty cells that have this many pencil marks, which is at most three.
    pub fn with_marks(&self, count: usize) -> G::Cells {
        // `at_least[n]` holds the cells that have at least `n` marks.
        let mut at_least = [G::Cells::NONE; 5];
        at_least[0] = self.empty;
        for &places in self.places.as_ref() {
            for so_far in (0..=count).rev() {
                at_least[so_far + 1] = at_least[so_far + 1] | at_least[so_far] & places;
            }
        }
        at_least[count] - at_least[count + 1]
    }

    pub fn candidates(&self) -> Vec<Candidate> {
        self.pencilled(self.empty, self.all_digits())
    }

    /// The candidates of other digits in these cells.
    pub fn all_but(&self, cells: G::Cells, digits: Values) -> Vec<Candidate> {
        self.pencilled(cells, self.all_digits() - digits)
    }

    /// The candidates in `cells` whose digit is one of `digits`.
    pub fn pencilled(&self, cells: G::Cells, digits: Values) -> Vec<Candidate> {
        let mut candidates = Vec::new();
        for cell in (cells & self.places_of_any(digits)).iter() {
            let own = self.marks(cell) & digits;
            candidates.extend(own.iter().map(|digit| Candidate { cell, digit }));
        }
        candidates
    }
}
