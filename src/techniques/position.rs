//! A puzzle part-way solved, as a player has it: digits written in, and pencil marks.

use std::array::from_fn;
use std::sync::LazyLock;

use super::inference::{Candidate, Group};
use super::step::{Finds, Pencilled, Step};
use super::technique::Technique;
use crate::grid::board::{Board, Candidates, Cell, CellSet, Digit, DigitSet, Unit, ones};

/// A set of up to nine things or places, a bit for each.
pub(super) type Nine = u16;

/// Looks for the steps of a technique in a position.
pub(super) type Finder = fn(&Position, Technique, &mut Finds);

/// By cell and unit: the places that are the cell's peers.
static SEEN: LazyLock<[[Nine; Unit::COUNT]; Cell::COUNT]> = LazyLock::new(|| {
    from_fn(|cell| {
        let peers = CellSet::peers_of(Cell::from_index(cell));
        from_fn(|unit| {
            mask_where(Unit::from_index(unit).cells(), |other| {
                peers.contains(other)
            })
        })
    })
});

#[derive(Clone, Copy, PartialEq)]
pub(crate) struct Position {
    board: Board,
    /// A filled cell has its own digit as its only candidate.
    candidates: Candidates,
    /// For each digit, the empty cells that have it as a candidate.
    places: [CellSet; 9],
    /// For each unit and digit, the places in the unit that have the digit as a candidate.
    in_units: [[Nine; 9]; Unit::COUNT],
    empty: CellSet,
    /// Whether the puzzle may have other solutions without its pencil marks, as a Sukaku does.
    pub needs_marks: bool,
}

impl Position {
    /// The board with every pencil mark that its digits allow, or those of them in `marks`.
    pub fn new(board: &Board, marks: Option<&Candidates>) -> Self {
        let mut taken = [DigitSet::EMPTY; Unit::COUNT];
        for (cell, digit) in board.clues() {
            cell.units()
                .iter()
                .for_each(|unit| taken[unit.index()] = taken[unit.index()] | digit.into());
        }
        let mut position = Self {
            board: *board,
            candidates: Candidates::ALL,
            places: [CellSet::EMPTY; 9],
            in_units: [[0; 9]; Unit::COUNT],
            empty: CellSet::ALL - board.filled(),
            needs_marks: marks.is_some(),
        };
        board
            .clues()
            .for_each(|(cell, digit)| position.candidates.set(cell, digit.into()));
        for cell in position.empty.iter() {
            let marked = marks.map_or(DigitSet::ALL, |marks| marks[cell]);
            let digits = cell
                .units()
                .iter()
                .fold(marked, |digits, unit| digits - taken[unit.index()]);
            position.candidates.set(cell, digits);
            for (unit, place) in cell.units().into_iter().zip(places_of(cell)) {
                for (digit, places) in position.in_units[unit.index()].iter_mut().enumerate() {
                    *places |= if digits.bits() & 1 << digit == 0 {
                        0
                    } else {
                        1 << place
                    };
                }
            }
        }
        position.places = from_fn(|digit| {
            CellSet::from_rows(Unit::rows().map(|row| position.in_units[row.index()][digit]))
        });
        position
    }

    pub fn board(&self) -> &Board {
        &self.board
    }

    pub fn candidates(&self) -> &Candidates {
        &self.candidates
    }

    pub fn apply(&mut self, step: &Step) {
        step.eliminations
            .iter()
            .for_each(|&candidate| self.remove(candidate));
        step.placement
            .into_iter()
            .for_each(|candidate| self.place(candidate));
    }

    pub(super) fn place(&mut self, Candidate { cell, digit }: Candidate) {
        // Clearing all nine digits is quicker than asking which ones the cell has.
        self.places = self.places.map(|places| places - cell.into());
        for (unit, place) in cell.units().into_iter().zip(places_of(cell)) {
            let by_digit = &mut self.in_units[unit.index()];
            *by_digit = by_digit.map(|places| places & !(1 << place));
        }
        let peers = self.places(digit) & CellSet::peers_of(cell);
        if !peers.is_empty() {
            peers.iter().for_each(|peer| {
                self.candidates
                    .set(peer, self.candidates[peer] - digit.into())
            });
            self.places[digit.index()] = self.places(digit) - peers;
            for (places, seen) in self.in_units.iter_mut().zip(&SEEN[cell.index()]) {
                places[digit.index()] &= !seen;
            }
        }
        self.empty = self.empty - cell.into();
        self.board.set(cell, Some(digit));
        self.candidates.set(cell, digit.into());
    }

    pub(super) fn remove(&mut self, Candidate { cell, digit }: Candidate) {
        self.candidates
            .set(cell, self.candidates[cell] - digit.into());
        self.places[digit.index()] = self.places(digit) - cell.into();
        for (unit, place) in cell.units().into_iter().zip(places_of(cell)) {
            self.in_units[unit.index()][digit.index()] &= !(1 << place);
        }
    }

    pub(super) fn empty(&self) -> CellSet {
        self.empty
    }

    /// The pencil marks of a cell: none, if it is filled.
    pub(super) fn marks(&self, cell: Cell) -> DigitSet {
        if self.board.get(cell).is_some() {
            DigitSet::EMPTY
        } else {
            self.candidates[cell]
        }
    }

    pub(super) fn marks_of_each(&self, cells: CellSet) -> Vec<Pencilled> {
        cells.iter().map(|cell| (cell, self.marks(cell))).collect()
    }

    /// The candidates that are false if either of two groups is true.
    pub(super) fn rivals_of_both(&self, a: Group, b: Group) -> Vec<Candidate> {
        let (seen_by_a, seen_by_b) = (a.cells.common_peers(), b.cells.common_peers());
        if a.digit == b.digit {
            return self.pencilled(seen_by_a & seen_by_b, a.digit.into());
        }
        let in_own_cell = |own: Group, seen: CellSet, digits| {
            own.single()
                .map_or_else(Vec::new, |_| self.pencilled(own.cells & seen, digits))
        };
        match a.cells == b.cells {
            true => in_own_cell(a, a.cells, DigitSet::ALL - a.digit.into() - b.digit.into()),
            false => [
                in_own_cell(a, seen_by_b, b.digit.into()),
                in_own_cell(b, seen_by_a, a.digit.into()),
            ]
            .concat(),
        }
    }

    pub(super) fn marks_in(&self, cells: CellSet) -> DigitSet {
        cells
            .iter()
            .fold(DigitSet::EMPTY, |all, cell| all | self.marks(cell))
    }

    pub(super) fn places(&self, digit: Digit) -> CellSet {
        self.places[digit.index()]
    }

    pub(super) fn places_in(&self, unit: Unit, digit: Digit) -> CellSet {
        self.places(digit) & unit.into()
    }

    pub(super) fn places_of_any(&self, digits: DigitSet) -> CellSet {
        digits.iter().map(|digit| self.places(digit)).collect()
    }

    /// The units that have at least `fewest` empty cells.
    pub(super) fn units_with_open(&self, fewest: usize) -> impl Iterator<Item = Unit> + use<> {
        let has_enough = |unit| {
            DigitSet::from_bits(mask_where(self.places_by_digit(unit), |places| places != 0)).len()
                >= fewest
        };
        let units = Unit::all().fold(0, |units, unit| {
            units | u64::from(has_enough(unit)) << unit.index()
        });
        ones([units]).map(Unit::from_index)
    }

    /// For each digit, which cells of the unit have it as a candidate.
    pub(super) fn places_by_digit(&self, unit: Unit) -> &[Nine; 9] {
        &self.in_units[unit.index()]
    }

    /// The empty cells that have this many pencil marks.
    #[inline]
    pub(super) fn with_marks(&self, count: usize) -> CellSet {
        // `at_least[n]` holds the cells that have at least `n` marks.
        let mut at_least = [CellSet::EMPTY; 11];
        at_least[0] = self.empty;
        for places in self.places {
            (0..=count).rev().for_each(|so_far| {
                at_least[so_far + 1] = at_least[so_far + 1] | at_least[so_far] & places
            });
        }
        at_least[count] - at_least[count + 1]
    }

    /// The candidates in `cells` whose digit is one of `digits`.
    pub(super) fn pencilled(&self, cells: CellSet, digits: DigitSet) -> Vec<Candidate> {
        let cells = cells & self.places_of_any(digits);
        cells
            .iter()
            .flat_map(|cell| {
                (self.marks(cell) & digits)
                    .iter()
                    .map(move |digit| Candidate { cell, digit })
            })
            .collect()
    }
}

/// The units that hold all of `cells`.
pub(super) fn units_holding(cells: CellSet) -> impl Iterator<Item = Unit> {
    cells
        .first()
        .into_iter()
        .flat_map(Cell::units)
        .filter(move |&unit| cells.is_within(unit.into()))
}

/// A cell's place in its row, its column and its box.
pub(super) fn places_of(cell: Cell) -> [usize; 3] {
    let (row, column) = (cell.index() / 9, cell.index() % 9);
    [column, row, row % 3 * 3 + column % 3]
}

/// Whether exactly one bit is set. Not every target CPU has an instruction to count bits.
pub(super) fn is_one(places: Nine) -> bool {
    places ^ places.wrapping_sub(1) > places.wrapping_sub(1)
}

/// Which of nine items pass a test.
pub(super) fn mask_where<T: Copy>(items: &[T; 9], test: impl Fn(T) -> bool) -> Nine {
    (0..9).fold(0, |set, i| set | Nine::from(test(items[i])) << i)
}
