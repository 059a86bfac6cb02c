//! Clause learning, without which a large grid refutes the same few cells again and again.
//!
//! Each candidate of an open cell is a variable. A true candidate excludes its rivals without any clause. Clauses
//! say that each cell has a value, each value has a place in each house, and each candidate has a support across
//! each arc.

mod analysis;
mod clauses;
mod order;
mod solver;
mod trail;

use super::cells::Cell;
use super::lists::Lists;
use super::network::{Network, Propagator};
use crate::grid::{Value, Values};
use crate::solve::{Deadline, Undecided};
use solver::Solver;
use trail::{Candidate, Literal};

/// The candidates of a position, numbered in reading order.
struct Candidates {
    /// For each cell: its values if it is open, and the number of the first.
    cells: Vec<(Values, Candidate)>,
}

impl Candidates {
    fn new(cells: &[Values]) -> Self {
        let numbered = cells.iter().scan(0, |count, &values| {
            let open = if values.has_several() {
                values
            } else {
                Values::NONE
            };
            Some((
                open,
                std::mem::replace(count, *count + open.len() as Candidate),
            ))
        });
        Self {
            cells: numbered.collect(),
        }
    }

    fn all(&self) -> impl Iterator<Item = (Cell, Value)> {
        (0..)
            .zip(&self.cells)
            .flat_map(|(cell, (values, _))| values.iter().map(move |value| (cell, value)))
    }

    fn literal(&self, cell: Cell, value: Value) -> Option<Literal> {
        let (values, first) = self.cells[usize::from(cell)];
        values.contains(value).then(|| {
            Literal::holds(first + (values & Values::up_to(value.into())).len() as Candidate - 1)
        })
    }

    fn in_cell(&self, cell: Cell) -> impl Iterator<Item = Literal> {
        let (values, first) = self.cells[usize::from(cell)];
        (first..first + values.len() as Candidate).map(Literal::holds)
    }

    fn in_cells(&self, cells: &[Cell], value: Value) -> impl Iterator<Item = Literal> {
        cells
            .iter()
            .filter_map(move |&cell| self.literal(cell, value))
    }
}

/// Up to two solutions of a position that has been propagated, other than those `known`.
pub(super) fn two_solutions(
    network: &Network,
    cells: &[Values],
    known: &[Vec<Values>],
    deadline: Deadline,
) -> Result<Vec<Vec<Values>>, Undecided> {
    let candidates = Candidates::new(cells);
    let mut solver = state(network, &candidates);
    for known in known {
        solver.require(
            (0..)
                .zip(known)
                .filter_map(|(cell, value)| Some(!candidates.literal(cell, value.least())?)),
        );
    }
    let mut found = Vec::new();
    while found.len() < 2 && solver.solve(deadline)? {
        let mut solution = cells.to_vec();
        for (candidate, (cell, value)) in (0..).zip(candidates.all()) {
            if solver.trail.is_true(Literal::holds(candidate)) {
                solution[usize::from(cell)] = Values::of(value);
            }
        }
        found.push(solution);
        solver.require(Vec::from_iter(solver.trail.guesses().map(|guess| !guess)));
    }
    Ok(found)
}

fn state(network: &Network, candidates: &Candidates) -> Solver {
    let (mut rivals, mut promise) = (Lists::new(), Vec::new());
    for (candidate, (cell, value)) in (0..).zip(candidates.all()) {
        let in_cell = candidates
            .in_cell(cell)
            .filter(|&other| other != Literal::holds(candidate));
        rivals.push(
            in_cell
                .chain(candidates.in_cells(&network.peers[cell.into()], value))
                .map(|rival| !rival),
        );
        promise.push(1.0 / rivals[candidate as usize].len() as f32);
    }
    let mut solver = Solver::new(rivals, promise);
    for (cell, (values, _)) in (0..).zip(&candidates.cells) {
        if !values.is_empty() {
            solver.require(candidates.in_cell(cell));
        }
    }
    for propagator in &network.propagators {
        let Propagator::Arcs(cell, arcs) = propagator else {
            continue;
        };
        for value in candidates.cells[usize::from(*cell)].0.iter() {
            for &(other, table) in arcs {
                let (open, supports) = (
                    candidates.cells[usize::from(other)].0,
                    network.supports[table].of(Values::of(value)),
                );
                if !(open - supports).is_empty() {
                    let supports = supports
                        .iter()
                        .filter_map(|support| candidates.literal(other, support));
                    solver.require(
                        supports.chain(candidates.literal(*cell, value).map(|literal| !literal)),
                    );
                }
            }
        }
    }
    for house in network.houses() {
        let unplaced = house.iter().fold(Values::NONE, |all, &cell| {
            all | candidates.cells[usize::from(cell)].0
        });
        unplaced
            .iter()
            .for_each(|value| solver.require(candidates.in_cells(house, value)));
    }
    solver
}
