//! The geometry of any other puzzle, built from its houses and its rules.

use super::{CellBits, Seat};
use crate::grid::{Constraint, Puzzle};
use crate::solve::Deadline;
use crate::techniques::prelude::*;
use crate::techniques::rules::{self, Demands};

/// What states a unit: one of the puzzle's houses, or one of its rules.
#[derive(Clone, Copy)]
enum Origin {
    House(usize),
    Rule(usize),
}

struct UnitEntry<S> {
    kind: UnitKind,
    cells: Vec<Cell>,
    set: S,
    origin: Origin,
}

pub struct Custom<'p, const WORDS: usize> {
    puzzle: &'p Puzzle,
    side: usize,
    places: Vec<Place>,
    units: Vec<UnitEntry<CellBits<WORDS>>>,
    unit_counts: [u16; 3],
    seats: Vec<Vec<Seat>>,
    peers: Vec<CellBits<WORDS>>,
    crossings: Vec<[Family; 2]>,
    demands: Option<Demands<CellBits<WORDS>>>,
    deadline: Deadline,
}

impl<'p, const WORDS: usize> Custom<'p, WORDS> {
    /// It serves the techniques up to `ceiling`.
    pub fn new(puzzle: &'p Puzzle, ceiling: Rating, deadline: Deadline) -> Decided<Self> {
        let (shape, side) = (puzzle.shape, puzzle.side());
        let mut units = Vec::<UnitEntry<_>>::new();
        let mut peers = vec![CellBits::NONE; shape.cells()];
        let houses = puzzle.houses().into_iter().map(|house| house.places);
        let mut distinct = Vec::from_iter((0..).map(Origin::House).zip(houses));
        let mut others = Vec::new();
        for (rule, constraint) in puzzle.constraints() {
            match constraint {
                Constraint::Distinct(places) => distinct.push((Origin::Rule(rule), places)),
                other => others.push((rule, other)),
            }
        }
        let has_only_houses = distinct.iter().all(|(_, places)| places.len() == side);
        for (origin, places) in distinct {
            let cells = Vec::from_iter(places.iter().map(|&place| Cell(shape.index(place) as u16)));
            let set = CellBits::of(&cells);
            for &cell in &cells {
                peers[cell.index()] = peers[cell.index()] | (set - cell.into());
            }
            // Two cells that see each other need no unit.
            if cells.len() > 2 && units.iter().all(|unit| unit.set != set) {
                units.push(UnitEntry {
                    kind: kind_of(&places, origin, side),
                    cells,
                    set,
                    origin,
                });
            }
        }
        // A stable sort keeps the rows of one grid together, and its columns.
        units.sort_by_key(|unit| unit.kind);
        let end_of = |kind| units.partition_point(|unit| unit.kind <= kind) as u16;
        let mut seats = vec![Vec::with_capacity(3); shape.cells()];
        for (unit, house) in (0..).zip(&units).take(end_of(UnitKind::Extra).into()) {
            for (place, cell) in house.cells.iter().enumerate() {
                seats[cell.index()].push((Unit(unit), 1 << place));
            }
        }
        let mut custom = Self {
            unit_counts: [UnitKind::Diagonal, UnitKind::Extra, UnitKind::Group].map(end_of),
            crossings: crossings(&units, side, !puzzle.regions().are_boxes()),
            puzzle,
            side,
            places: shape.places().collect(),
            units,
            seats,
            peers,
            demands: None,
            deadline,
        };
        if !has_only_houses || !others.is_empty() {
            custom.demands = Some(Demands::new(&custom, puzzle, others, ceiling, deadline)?);
        }
        Ok(custom)
    }
}

fn kind_of(places: &[Place], origin: Origin, side: usize) -> UnitKind {
    let mut steps = places.windows(2).map(|pair| pair[0].toward(pair[1]));
    let first = steps.next().flatten();
    let direction = first.filter(|_| steps.all(|step| step == first));
    match (origin, direction) {
        _ if places.len() != side => UnitKind::Group,
        (Origin::House(_), Some([0, _])) => UnitKind::Row,
        (Origin::House(_), Some([_, 0])) => UnitKind::Column,
        (_, Some(_)) => UnitKind::Diagonal,
        (Origin::House(_), None) => UnitKind::Box,
        (Origin::Rule(_), None) => UnitKind::Extra,
    }
}

/// The rows and the columns of each grid, and a jigsaw's regions with either.
fn crossings<S: CellSet>(units: &[UnitEntry<S>], side: usize, is_jigsaw: bool) -> Vec<[Family; 2]> {
    let kinds = [UnitKind::Row, UnitKind::Column, UnitKind::Box];
    let (mut families, mut crossings) = (Vec::new(), Vec::new());
    for &kind in &kinds[..if is_jigsaw { 3 } else { 2 }] {
        let start = units.partition_point(|unit| unit.kind < kind);
        let end = units.partition_point(|unit| unit.kind <= kind);
        for first in (start..(end + 1).saturating_sub(side)).step_by(side) {
            let cells = S::from_iter(units[first..first + side].iter().map(|unit| unit.set));
            families.push((first as u16..(first + side) as u16, cells));
        }
    }
    for (base, cells) in &families {
        for (cover, covered) in &families {
            if base != cover && cells == covered {
                crossings.push([base.clone(), cover.clone()]);
            }
        }
    }
    crossings
}

impl<const WORDS: usize> Geometry for &Custom<'_, WORDS> {
    type Cells = CellBits<WORDS>;
    type Table<T: Copy, const STANDARD: usize> = Vec<T>;
    const IS_STANDARD: bool = false;

    fn table<T: Copy, const STANDARD: usize>(entry: T, length: usize) -> Vec<T> {
        vec![entry; length]
    }

    fn side(self) -> usize {
        self.side
    }

    fn cell_count(self) -> usize {
        self.peers.len()
    }

    fn unit_counts(self) -> [u16; 3] {
        self.unit_counts
    }

    fn kind(self, unit: Unit) -> UnitKind {
        self.units[unit.index()].kind
    }

    fn cells(&self, unit: Unit) -> &[Cell] {
        &self.units[unit.index()].cells
    }

    fn set(self, unit: Unit) -> Self::Cells {
        self.units[unit.index()].set
    }

    fn seats(&self, cell: Cell) -> &[Seat] {
        &self.seats[cell.index()]
    }

    fn peers(self, cell: Cell) -> Self::Cells {
        self.peers[cell.index()]
    }

    fn crossings(&self) -> &[[Family; 2]] {
        &self.crossings
    }

    fn place(self, cell: Cell) -> Place {
        self.places[cell.index()]
    }

    fn box_number(self, unit: Unit) -> Option<usize> {
        let puzzle = self.puzzle;
        let are_numbered = puzzle.regions().are_boxes() && !puzzle.shape.has_several_grids();
        let is_box = self.kind(unit) == UnitKind::Box;
        (is_box && are_numbered).then(|| usize::from(unit.0 - self.boxes().start) + 1)
    }

    fn name(self, unit: Unit) -> String {
        let (kind, first) = (self.kind(unit), self.place(self.cells(unit)[0]));
        // A player cannot tell a jigsaw's regions by their numbers.
        let is_region = kind == UnitKind::Box && !self.puzzle.regions().are_boxes();
        match self.units[unit.index()].origin {
            Origin::House(_) if is_region => format!("the region at {first}"),
            Origin::House(house) => self.puzzle.houses()[house].name.to_string(),
            Origin::Rule(rule) => match &self.puzzle.rules()[rule] {
                rule if !rule.groups.is_empty() => rule.name(),
                _ if kind == UnitKind::Diagonal => format!("the diagonal from {first}"),
                rule if rule.kind.name == "windoku" => format!("the window at {first}"),
                _ => format!("the group of {first}"),
            },
        }
    }

    fn demands(&self) -> Option<&Demands<Self::Cells>> {
        self.demands.as_ref()
    }

    fn find_own(position: &Position<Self>, technique: Technique, finds: &mut Finds<Self>) {
        rules::find(position, technique, finds);
    }

    fn is_out_of_time(self) -> bool {
        self.deadline.check().is_err()
    }
}
