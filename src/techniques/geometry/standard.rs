//! The geometry of standard Sudoku, whose sizes are known to the compiler.

use super::{CellBits, Seat};
use crate::grid::{Shape, array, board};
use crate::techniques::explainer;
use crate::techniques::prelude::*;
use crate::techniques::rules::Demands;

#[derive(Clone, Copy)]
pub struct Standard;

pub type Cells = CellBits<1>;

struct Tables {
    cells: [[Cell; 9]; 27],
    sets: [u128; 27],
    seats: [[Seat; 3]; 81],
    peers: [u128; 81],
}

static TABLES: Tables = {
    let mut tables = Tables {
        cells: [[Cell(0); 9]; 27],
        sets: [0; 27],
        seats: [[(Unit(0), 0); 3]; 81],
        peers: [0; 81],
    };
    let mut entry = 0;
    while entry < 27 * 81 {
        let (unit, place, other) = (entry / 81, entry / 9 % 9, entry % 9);
        let cells = board::Unit::from_index(unit).cells();
        let cell = cells[place].index();
        tables.cells[unit][place] = Cell(cell as u16);
        tables.sets[unit] |= 1 << cell;
        tables.seats[cell][unit / 9] = (Unit(unit as u16), 1 << place);
        tables.peers[cell] |= ((other != place) as u128) << cells[other].index();
        entry += 1;
    }
    tables
};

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
        &TABLES.cells[unit.index()]
    }

    fn set(self, unit: Unit) -> Cells {
        Cells::new([TABLES.sets[unit.index()]])
    }

    fn seats(&self, cell: Cell) -> &[Seat] {
        &TABLES.seats[cell.index()]
    }

    fn peers(self, cell: Cell) -> Cells {
        Cells::new([TABLES.peers[cell.index()]])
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
