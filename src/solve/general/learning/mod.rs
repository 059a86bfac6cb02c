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

use super::search::Solution;
use super::{Cell, Lists, Network, Propagator};
use crate::grid::{Value, Values};
use crate::solve::{Deadline, Decided};
use solver::Solver;
use trail::{Candidate, Literal};

/// The candidates of a position, numbered in reading order. Each cell has its values if it is open, and the number
/// of the first.
struct Candidates(Vec<(Values, Candidate)>);

impl Candidates {
    fn new(cells: &[Values]) -> Self {
        let (mut numbered, mut count) = (Vec::with_capacity(cells.len()), 0);
        for &values in cells {
            let open = Values(if values.has_several() { values.0 } else { 0 });
            numbered.push((open, count));
            count += open.len() as Candidate;
        }
        Self(numbered)
    }

    fn open(&self, cell: Cell) -> Values {
        self.0[usize::from(cell)].0
    }

    fn all(&self) -> impl Iterator<Item = (Cell, Value)> {
        let in_cell = |cell| self.open(cell).iter().map(move |value| (cell, value));
        (0..self.0.len() as Cell).flat_map(in_cell)
    }

    fn literal(&self, cell: Cell, value: Value) -> Option<Literal> {
        let (values, first) = self.0[usize::from(cell)];
        let below = (values.0 % (1 << value)).count_ones();
        let literal = Literal::holds(first + below);
        values.contains(value).then_some(literal)
    }

    fn in_cell(&self, cell: Cell) -> impl Iterator<Item = Literal> {
        let (values, first) = self.0[usize::from(cell)];
        (first..first + values.len() as Candidate).map(Literal::holds)
    }

    fn in_cells(&self, cells: &[Cell], value: Value) -> impl Iterator<Item = Literal> {
        let literal = move |&cell: &Cell| self.literal(cell, value);
        cells.iter().filter_map(literal)
    }
}

/// Up to two solutions of a position that has been propagated, other than those `known`.
pub(super) fn two_solutions(
    network: &Network,
    cells: &[Values],
    known: &[Solution],
    deadline: Deadline,
) -> Decided<Vec<Solution>> {
    let candidates = Candidates::new(cells);
    let mut solver = state(network, &candidates);
    for known in known {
        let denial =
            |(cell, value): (Cell, &Values)| Some(!candidates.literal(cell, value.least())?);
        solver.require((0..).zip(known).filter_map(denial));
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
        let is_other = |&other: &Literal| other != Literal::holds(candidate);
        let in_cell = candidates.in_cell(cell).filter(is_other);
        let in_peers = candidates.in_cells(&network.peers[cell.into()], value);
        rivals.push(in_cell.chain(in_peers).map(|rival| !rival));
        promise.push(1.0 / rivals[candidate as usize].len() as f32);
    }
    let mut solver = Solver::new(rivals, promise);
    for cell in 0..network.cells.len() as Cell {
        if !candidates.open(cell).is_empty() {
            solver.require(candidates.in_cell(cell));
        }
    }
    for propagator in &network.propagators {
        let &Propagator::Arcs(cell, ref arcs) = propagator else {
            continue;
        };
        for (value, own) in candidates.open(cell).iter().zip(candidates.in_cell(cell)) {
            for &(other, table) in arcs {
                let supports = network.supports[table].of(Values::of(value));
                if !(candidates.open(other) - supports).is_empty() {
                    let literal = |support| candidates.literal(other, support);
                    solver.require(supports.iter().filter_map(literal).chain([!own]));
                }
            }
        }
    }
    for house in network.houses() {
        let open = house.iter().map(|&cell| candidates.open(cell));
        for value in open.fold(Values::NONE, |all, own| all | own).iter() {
            solver.require(candidates.in_cells(house, value));
        }
    }
    solver
}
