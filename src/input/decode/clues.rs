//! Clues listed as a row, a column and a digit.

use std::collections::HashSet;

use super::cells;
use super::symbol::Symbol;
use crate::input::damage;
use crate::input::fault::{Cause, Fault};
use crate::input::record::Reading;
use crate::input::text::LineNumber;
use crate::notation::{self, Setting, Sign};
use crate::puzzle::Grid;
use crate::puzzle::Shape;

/// What one of a clue's numbers is. The first three are in the order that is taken if none is named.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(in crate::input) enum Axis {
    Row,
    Column,
    Digit,
    X,
    Y,
}

const AXES: [(Axis, &[&str]); 5] = [
    (Axis::Row, &["row", "r", "i"]),
    (Axis::Column, &["column", "col", "c", "j"]),
    (
        Axis::Digit,
        &["digit", "d", "value", "val", "v", "number", "num", "n"],
    ),
    (Axis::X, &["x"]),
    (Axis::Y, &["y"]),
];

impl Axis {
    pub fn named(word: &str) -> Option<Self> {
        let is_among = |names: &[&str]| names.iter().any(|name| word.eq_ignore_ascii_case(name));
        AXES.iter()
            .find(|(_, names)| is_among(names))
            .map(|&(axis, _)| axis)
    }
}

/// Three numbers as they stand, each with what it is called.
pub(in crate::input) type Triple = [(Option<Axis>, u8); 3];

/// The triples of one list, as far as it has been read.
#[derive(Clone, Debug, Default, PartialEq)]
pub(in crate::input) struct Listing {
    /// Where it starts.
    pub line: LineNumber,
    /// Row, column and digit; no more of them than a grid could use.
    clues: Vec<[u8; 3]>,
    /// How many entries it has, sound or not.
    entries: usize,
    /// How many of them say which number is the row and which the column.
    named: usize,
    fault: Option<Box<Fault>>,
}

const MOST: usize = 1000;

impl Listing {
    pub fn entries(&self) -> usize {
        self.entries
    }

    pub fn has_clues(&self) -> bool {
        !self.clues.is_empty()
    }

    pub fn is_large(&self) -> bool {
        self.clues.as_flattened().iter().any(|&number| number > 9)
    }

    pub fn push(&mut self, triple: Triple, line: LineNumber) {
        let named = |axis| triple.iter().find(|part| part.0 == Some(axis));
        let mut others = triple
            .iter()
            .filter(|part| matches!(part.0, None | Some(Axis::X | Axis::Y)));
        let clue = [Axis::Row, Axis::Column, Axis::Digit].map(|axis| {
            named(axis)
                .or_else(|| others.next())
                .map_or(u8::MAX, |part| part.1)
        });
        if named(Axis::X).or(named(Axis::Y)).is_some() {
            self.fault
                .get_or_insert_with(|| Cause::UnknownAxes.on(line));
        }
        if self.clues.is_empty() {
            self.line = line;
        }
        self.clues.extend((self.clues.len() < MOST).then_some(clue));
        self.entries += 1;
        self.named += usize::from(named(Axis::Row).and(named(Axis::Column)).is_some());
    }

    /// Notes an entry that is no clue.
    pub fn spoil(&mut self, fault: impl FnOnce() -> Box<Fault>) {
        self.entries += 1;
        self.fault.get_or_insert_with(fault);
    }

    pub fn append(&mut self, later: Self) {
        if self.clues.is_empty() {
            self.line = later.line;
        }
        self.clues
            .extend(later.clues.iter().take(MOST - self.clues.len()));
        self.entries += later.entries;
        self.named += later.named;
        self.fault = self.fault.take().or(later.fault);
    }

    /// Whether it is more than a few triples of numbers.
    pub fn looks_like_puzzle(&self) -> bool {
        let numbers = self
            .clues
            .as_flattened()
            .iter()
            .fold(0u64, |set, &number| set | 1 << number.min(63));
        let is_mostly_clues = 2 * self.clues.len() > self.entries.min(MOST);
        is_mostly_clues
            && (self.named >= damage::NAMED_TRIPLES
                || self.entries >= damage::TRIPLES
                    && numbers.count_ones() as usize >= damage::NUMBERS_IN_TRIPLES)
    }

    /// Whether `later` starts again, in the order of the cells or with a cell that has been listed.
    pub fn is_complete_before(&self, later: &Self) -> bool {
        let cell = |clue: &[u8; 3]| [clue[0], clue[1]];
        let steps_back = self.clues.is_sorted_by_key(cell)
            && later
                .clues
                .first()
                .is_some_and(|first| self.clues.last().map(cell) > Some(cell(first)));
        let repeats = || {
            later
                .clues
                .iter()
                .any(|clue| self.clues.iter().any(|earlier| cell(earlier) == cell(clue)))
        };
        self.looks_like_puzzle() && (steps_back || repeats())
    }

    /// Its grid, unless it is only prose.
    pub fn read(self, standard: Shape, setting: Setting) -> Option<Reading> {
        let Some(shape) = self.shape(setting).filter(|&shape| shape != standard) else {
            return self.read_standard(standard, setting);
        };
        let setting = Setting {
            is_in_prose: true,
            ..setting
        };
        let signs = |numbers: Vec<u8>| Vec::from_iter(numbers.into_iter().map(Sign::Number));
        let read = self
            .place(shape)
            .map(|numbers| notation::read_signs(&signs(numbers), setting));
        let large = self
            .clues
            .iter()
            .filter(|clue| {
                clue.iter()
                    .any(|&number| usize::from(number) > standard.side())
            })
            .count();
        let cause = match read {
            Ok(Ok(puzzle)) if self.named > 0 || puzzle.clashes().is_empty() => {
                return Some(self.fault.map_or(Ok(puzzle.into()), Err));
            }
            _ if damage::is_nearly_all(self.clues.len() - large, self.clues.len()) => {
                return self.read_standard(standard, setting);
            }
            Ok(_) => Cause::ClashingClues,
            Err(cause) => cause,
        };
        let cells = HashSet::<&[u8]>::from_iter(self.clues.iter().map(|clue| &clue[..2])).len();
        let is_like = self.named >= damage::NAMED_TRIPLES
            || cells >= damage::LARGE_TRIPLES && damage::is_nearly_all(cells, self.entries);
        is_like.then(|| Err(self.fault.unwrap_or_else(|| cause.on(self.line))))
    }

    /// The smallest that has room for its clues, unless one that has room has been stated.
    fn shape(&self, setting: Setting) -> Option<Shape> {
        let is_from_zero = self
            .clues
            .iter()
            .any(|clue| clue[..2].contains(&0) && clue[2] > 0);
        let needed = self
            .clues
            .iter()
            .map(|&[row, column, digit]| {
                (usize::from(row.max(column)) + usize::from(is_from_zero)).max(digit.into())
            })
            .max()?;
        let stated = setting.terms.sides().filter(|&side| side >= needed);
        stated
            .chain(needed..=*Shape::SIDES.end())
            .find_map(|side| setting.terms.shape_of(side))
    }

    fn read_standard(self, shape: Shape, setting: Setting) -> Option<Reading> {
        let grid = self.place(shape).and_then(|numbers| {
            if self.shape(setting) != Some(shape) {
                return Err(Cause::UnknownSize);
            }
            let grid = cells::spell(&Vec::from_iter(numbers.into_iter().map(symbol)), shape).ok();
            grid.filter(|grid| self.named > 0 || grid.is_lawful())
                .ok_or(Cause::ClashingClues)
        });
        let in_order: Vec<Symbol> = self
            .clues
            .as_flattened()
            .iter()
            .map(|&number| symbol(number))
            .collect();
        let is_grid_in_threes =
            self.named == 0 && self.fault.is_none() && in_order.len() == shape.cells();
        let as_cells = is_grid_in_threes
            .then(|| cells::spell(&in_order, shape).ok())
            .flatten();
        if let Some(grid) = as_cells.filter(Grid::is_lawful) {
            return Some(Ok(grid));
        }
        let has_blanks = self.clues.iter().any(|clue| clue[2] == 0);
        self.looks_like_puzzle().then(|| match (grid, self.fault) {
            (_, Some(fault)) => Err(fault),
            (Err(cause), _)
                if is_grid_in_threes
                    && has_blanks
                    && !matches!(cause, Cause::DigitsFromZero(_)) =>
            {
                Err(Cause::Threes.on(self.line))
            }
            (grid, _) => grid.map_err(|cause| cause.on(self.line)),
        })
    }

    /// Its cells in reading order, with 0 for a blank.
    fn place(&self, shape: Shape) -> Result<Vec<u8>, Cause> {
        let side = shape.side();
        let has = |clues: &[[u8; 3]], place: usize| {
            clues.iter().any(|clue| clue[..2].contains(&(place as u8)))
        };
        // Zeros after a list that is counted from 1 only end it.
        let clues = match &self.clues[..] {
            [clues @ .., [0, 0, 0]] if has(clues, side) => clues,
            clues => clues,
        };
        let base = match (has(clues, 0), has(clues, side)) {
            (true, false) => 0,
            (false, true) => 1,
            (true, true) => return Err(Cause::BothBases(side)),
            (false, false) => return Err(Cause::UnknownBase(side)),
        };
        let mut cells = vec![None; shape.cells()];
        for &[row, column, digit] in clues {
            if usize::from(row.max(column).max(digit)) > side {
                return Err(Cause::NoClue);
            }
            let cell = &mut cells[usize::from(row - base) * side + usize::from(column - base)];
            if cell.replace(digit).is_some_and(|earlier| earlier != digit) {
                return Err(Cause::SecondClue(row, column));
            }
        }
        let count = |digit: usize| {
            clues
                .iter()
                .filter(|clue| usize::from(clue[2]) == digit && clue[..2] != [0, 0])
                .count()
        };
        if base == 0 && count(side) == 0 && (1..=side).contains(&count(0)) {
            return Err(Cause::DigitsFromZero(side - 1));
        }
        Ok(cells.into_iter().map(Option::unwrap_or_default).collect())
    }
}

fn symbol(number: u8) -> Symbol {
    match number {
        0 => Symbol::EMPTY,
        1..=9 => Symbol::Digit(number),
        _ => Symbol::Word,
    }
}
