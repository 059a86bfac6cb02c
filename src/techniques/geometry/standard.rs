//! The geometry of standard Sudoku, whose sizes are known to the compiler.

use super::{CellBits, Seat};
use crate::grid::{Shape, array, board};
use crate::techniques::explainer;
use crate::techniques::prelude::*;
use crate::techniques::rules::Demands;

#[derive(Clone, Copy)]
pub struct Standard;

pub type Cells = CellBits<1>;

static CELLS: [[Cell; 9]; 27] = array!(27, |unit| array!(9, |place| {
    Cell(board::Unit::from_index(unit).cells()[place].index() as u16)
}));
static SETS: [u128; 27] = array!(27, |unit| bits_of(board::Unit::from_index(unit).cells()));
static PEERS: [u128; 81] = array!(81, |cell| bits_of(board::Cell::from_index(cell).peers()));
static SEATS: [[Seat; 3]; 81] = array!(81, |cell| array!(3, |kind| {
    let unit = board::Cell::from_index(cell).units()[kind];
    let places = [cell % 9, cell / 9, cell / 9 % 3 * 3 + cell % 3];
    (Unit(unit.index() as u16), 1 << places[kind])
}));

const fn bits_of(cells: &[board::Cell]) -> u128 {
    match cells {
        [first, rest @ ..] => 1 << first.index() | bits_of(rest),
        [] => 0,
    }
}

/// For each mask of a line, then of a box: whether it has several cells, all in one crossing house.
static IS_CONFINED: [[bool; 512]; 2] = array!(2, |is_box| array!(512, |mask| {
    let first = usize::trailing_zeros(mask) % 9;
    let is_across = mask & !(7 << (first / 3 * 3)) == 0;
    let is_down = mask & !(0o111 << (first % 3)) == 0;
    mask.count_ones() > 1 && (is_across || is_box == 1 && is_down)
}));

impl Geometry for Standard {
    type Cells = Cells;
    type Table<T: Copy, const STANDARD: usize> = [T; STANDARD];
    const IS_STANDARD: bool = true;

    fn table<T: Copy, const STANDARD: usize>(entry: T, _: usize) -> [T; STANDARD] {
        [entry; STANDARD]
    }

    fn side(self) -> usize {
        9
    }

    fn cell_count(self) -> usize {
        81
    }

    fn unit_counts(self) -> [u16; 3] {
        [18, 27, 27]
    }

    fn kind(self, unit: Unit) -> UnitKind {
        [UnitKind::Row, UnitKind::Column, UnitKind::Box][unit.index() / 9]
    }

    fn cells(&self, unit: Unit) -> &[Cell] {
        &CELLS[unit.index()]
    }

    fn set(self, unit: Unit) -> Cells {
        Cells::new([SETS[unit.index()]])
    }

    fn seats(&self, cell: Cell) -> &[Seat] {
        &SEATS[cell.index()]
    }

    fn peers(self, cell: Cell) -> Cells {
        Cells::new([PEERS[cell.index()]])
    }

    fn crossings(&self) -> &[[Family; 2]] {
        &[[0..9, 9..18], [9..18, 0..9]]
    }

    fn place(self, cell: Cell) -> Place {
        Shape::STANDARD.place(cell.index())
    }

    fn box_number(self, unit: Unit) -> Option<usize> {
        self.is_box(unit).then_some(unit.index() % 9 + 1)
    }

    fn name(self, unit: Unit) -> String {
        board::Unit::from_index(unit.index()).to_string()
    }

    fn demands(&self) -> Option<&Demands<Cells>> {
        None
    }

    fn find_own(position: &Position<Self>, technique: Technique, finds: &mut Finds<Self>) {
        explainer::find(position, technique, finds);
    }

    fn beyond(at: &Position<Self>, allowed: Rating, effort: Effort) -> Result<Steps<Self>, Rating> {
        explainer::nested(at, allowed, effort)
    }

    fn may_be_confined(self, house: Unit, places: Mask) -> bool {
        IS_CONFINED[usize::from(self.is_box(house))][places as usize % 512]
    }
}
