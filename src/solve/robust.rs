//! A search that does not hang on any grid.
//!
//! Plain backtracking can spend minutes on a sparse grid, refuting one local contradiction again
//! under every irrelevant guess. All-distinct propagation sees most of these at once. For the rest,
//! the search learns where it fails, restarts, and branches there first.

use super::propagate::{DeadEnd, Propagation};
use super::search::{Node, Search};
use super::strategy::Strategy;
use crate::grid::board::{Board, Candidates, Cell, Unit};

/// Nodes before the first restart. The allowance then grows by half, so the search is complete.
const FIRST_ALLOWANCE: u64 = 100;

/// Some solution of `puzzle`, if it has any.
pub(crate) fn any_solution(puzzle: &Board) -> Option<Board> {
    solution_other_than(puzzle, None)
}

/// Some solution of `puzzle` that is not the `known` one.
pub(crate) fn solution_other_than(puzzle: &Board, known: Option<Board>) -> Option<Board> {
    let strategy = Strategy::default().with_propagation(Propagation::AllDistinct);
    let mut failures = Failures([1; Unit::COUNT]);
    let mut allowance = FIRST_ALLOWANCE;
    loop {
        let mut search = Search::new(Candidates::of(puzzle), strategy);
        for _ in 0..allowance {
            match search.visit_choosing(|candidates| failures.most_suspect(candidates))? {
                Node::Solved(end) if Some(end.settled()) != known => return Some(end.settled()),
                Node::Dead(dead_end) => failures.record(dead_end),
                Node::Solved(_) | Node::Open(_) => {}
            }
        }
        allowance += allowance / 2;
    }
}

/// How many dead ends each unit has had a part in.
struct Failures([u64; Unit::COUNT]);

impl Failures {
    fn record(&mut self, dead_end: DeadEnd) {
        let units: &[Unit] = match dead_end {
            DeadEnd::Unit(unit) => &[unit],
            DeadEnd::Cell(cell) => &cell.units(),
        };
        units.iter().for_each(|unit| self.0[unit.index()] += 1);
    }

    /// The open cell with the lowest ratio of candidates to failures in its units.
    fn most_suspect(&self, candidates: &Candidates) -> Option<Cell> {
        candidates.open_cells().min_by_key(|&cell| {
            let failures: u64 = cell.units().iter().map(|unit| self.0[unit.index()]).sum();
            ((candidates[cell].len() as u64) << 32) / failures
        })
    }
}
