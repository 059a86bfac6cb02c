//! The geometry of any other puzzle, built from its houses and its rules.

use super::cell_set::{Bits, Cell, CellSet};
use super::deduction::Finds;
use super::geometry::{Family, Geometry, Seat, Unit, UnitKind};
use super::position::Position;
use super::rating::Rating;
use super::rules::{self, Demands};
use super::technique::Technique;
use crate::grid::rules::Constraint;
use crate::grid::{Place, Puzzle, Shape};
use crate::solve::{Deadline, Undecided};

struct UnitEntry<S> {
    kind: UnitKind,
    cells: Vec<Cell>,
    set: S,
    /// Its index among the puzzle's houses, or else that of the rule that states it.
    origin: Result<usize, usize>,
}

pub(super) struct Custom<'p, const WORDS: usize> {
    puzzle: &'p Puzzle,
    shape: Shape,
    places: Vec<Place>,
    units: Vec<UnitEntry<Bits<WORDS>>>,
    unit_counts: [u16; 3],
    seats: Vec<Vec<Seat>>,
    peers: Vec<Bits<WORDS>>,
    crossings: Vec<[Family; 2]>,
    demands: Option<Demands<Bits<WORDS>>>,
    deadline: Deadline,
}

impl<'p, const WORDS: usize> Custom<'p, WORDS> {
    /// It serves the techniques up to `ceiling`.
    pub fn new(puzzle: &'p Puzzle, ceiling: Rating, deadline: Deadline) -> Result<Self, Undecided> {
        let (shape, side) = (puzzle.shape, puzzle.side());
        let (mut units, mut peers) = (Vec::<UnitEntry<_>>::new(), vec![Bits::EMPTY; shape.cells()]);
        let (mut others, mut has_only_houses) = (Vec::new(), true);
        let houses = puzzle
            .houses()
            .into_iter()
            .enumerate()
            .map(|(index, house)| (Ok(index), house.places));
        let groups = puzzle
            .constraints()
            .filter_map(|(rule, constraint)| match constraint {
                Constraint::Distinct(places) => Some((Err(rule), places)),
                other => {
                    others.push((rule, other));
                    None
                }
            });
        for (origin, places) in houses.chain(groups) {
            let cells = Vec::from_iter(places.iter().map(|&place| Cell(shape.index(place) as u16)));
            let set = Bits::of(&cells);
            cells
                .iter()
                .for_each(|&cell| peers[cell.index()] = peers[cell.index()] | (set - cell.into()));
            has_only_houses &= cells.len() == side;
            // Two cells that see each other need no unit.
            if cells.len() > 2 && units.iter().all(|unit| unit.set != set) {
                units.push(UnitEntry {
                    kind: kind_of(&places, origin.is_ok(), side),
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
            (0..)
                .zip(&house.cells)
                .for_each(|(place, cell)| seats[cell.index()].push((Unit(unit), 1 << place)));
        }
        let mut custom = Self {
            unit_counts: [UnitKind::Diagonal, UnitKind::Extra, UnitKind::Group].map(end_of),
            crossings: crossings(&units, side, !puzzle.regions().are_boxes()),
            puzzle,
            shape,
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

fn kind_of(places: &[Place], is_own_house: bool, side: usize) -> UnitKind {
    let step = places[0].toward(places[1]);
    let is_straight = places
        .windows(2)
        .all(|pair| pair[0].toward(pair[1]) == step);
    match step.filter(|_| is_straight) {
        _ if places.len() != side => UnitKind::Group,
        Some([0, _]) if is_own_house => UnitKind::Row,
        Some([_, 0]) if is_own_house => UnitKind::Column,
        Some(_) => UnitKind::Diagonal,
        None if is_own_house => UnitKind::Box,
        None => UnitKind::Extra,
    }
}

/// The rows and the columns of each grid, and a jigsaw's regions with either.
fn crossings<S: CellSet>(units: &[UnitEntry<S>], side: usize, is_jigsaw: bool) -> Vec<[Family; 2]> {
    let mut families = Vec::new();
    for kind in [UnitKind::Row, UnitKind::Column, UnitKind::Box] {
        let [start, end] = [
            units.partition_point(|unit| unit.kind < kind),
            units.partition_point(|unit| unit.kind <= kind),
        ];
        for first in (start..(end + 1).saturating_sub(side))
            .step_by(side)
            .filter(|_| is_jigsaw || kind != UnitKind::Box)
        {
            let cells = S::from_iter(units[first..first + side].iter().map(|unit| unit.set));
            families.push((first as u16..(first + side) as u16, cells));
        }
    }
    let pairs = families
        .iter()
        .flat_map(|base| families.iter().map(move |cover| (base, cover)));
    let crossing = pairs.filter(|(base, cover)| base.0 != cover.0 && base.1 == cover.1);
    crossing
        .map(|(base, cover)| [base.0.clone(), cover.0.clone()])
        .collect()
}

impl<const WORDS: usize> Geometry for &Custom<'_, WORDS> {
    type Cells = Bits<WORDS>;
    type Table<T: Copy, const STANDARD: usize> = Vec<T>;
    const IS_STANDARD: bool = false;

    fn table<T: Copy, const STANDARD: usize>(entry: T, length: usize) -> Vec<T> {
        vec![entry; length]
    }

    fn side(self) -> usize {
        self.shape.side()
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

    fn cell_at(self, Place { row, column }: Place) -> Option<Cell> {
        let place = self
            .shape
            .at(usize::from(row) + 1, usize::from(column) + 1)?;
        Some(Cell(self.shape.index(place) as u16))
    }

    fn name(self, unit: Unit) -> String {
        let UnitEntry {
            kind,
            cells,
            origin,
            ..
        } = &self.units[unit.index()];
        let first = self.place(cells[0]);
        match *origin {
            // A player cannot tell a jigsaw's regions by their numbers.
            Ok(_) if *kind == UnitKind::Box && !self.puzzle.regions().are_boxes() => {
                format!("the region at {first}")
            }
            Ok(house) => self.puzzle.houses()[house].name.to_string(),
            Err(rule) => match &self.puzzle.rules()[rule] {
                rule if !rule.groups.is_empty() => rule.name(),
                _ if *kind == UnitKind::Diagonal => format!("the diagonal from {first}"),
                rule if rule.kind.name == "windoku" => format!("the window at {first}"),
                _ => format!("the group of {first}"),
            },
        }
    }

    fn demands(&self) -> Option<&Demands<Self::Cells>> {
        self.demands.as_ref()
    }

    fn find_own(position: &Position<Self>, technique: Technique, finds: &mut Finds<Self::Cells>) {
        rules::find(position, technique, finds);
    }

    fn is_out_of_time(self) -> bool {
        self.deadline.check().is_err()
    }
}
