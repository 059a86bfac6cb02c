//! A solution, or the lack of one.

use super::Verdict;
use crate::grid::Grid;
use crate::solve::search::Stats;
use crate::write::{Canvas, Column, Field, Figure, Report, Text, notation};

pub(crate) const COLUMNS: [Column; 2] = [Column::Verdict, Column::Solution];
pub(crate) const STATS_COLUMNS: [Column; 4] = [
    Column::Nodes,
    Column::Guesses,
    Column::Backtracks,
    Column::Depth,
];

/// A solution is written with no rules, since its puzzle has those.
pub(super) fn solution_field(solution: &Grid) -> Field<'_> {
    match solution {
        Grid::Standard(_) => solution.into(),
        Grid::General(puzzle, _) => notation::solution_text(puzzle).into(),
    }
}

#[derive(derive_more::Constructor)]
pub(crate) struct Solved<'a> {
    pub grid: &'a Grid,
    pub verdict: Verdict,
    pub solution: Option<&'a Grid>,
    pub stats: Option<Stats>,
}

/// `nodes=5 guesses=4 backtracks=1 depth=3`
pub(crate) fn stats_text(stats: Stats) -> String {
    let (nodes, guesses) = (stats.nodes, stats.guesses);
    let (backtracks, depth) = (stats.backtracks, stats.depth);
    format!("nodes={nodes} guesses={guesses} backtracks={backtracks} depth={depth}")
}

impl Solved<'_> {
    fn remark(&self) -> Option<&'static str> {
        match self.verdict {
            Verdict::Multiple => Some("One of several solutions."),
            Verdict::Unsolvable => Some("No solution."),
            _ => None,
        }
    }
}

impl Report for Solved<'_> {
    fn line(&self, out: &mut Text) {
        match self.solution {
            Some(Grid::Standard(board)) => out.board(board),
            Some(Grid::General(puzzle, _)) => out.push(&notation::solution_text(puzzle)),
            None => self.verdict.line(out),
        }
        if let Some(stats) = self.stats {
            write!(out, "\t{}", stats_text(stats));
        }
    }

    fn draw(&self, canvas: &mut Canvas) {
        match self.solution {
            Some(solution) => canvas.solution(&solution.puzzle(), &self.grid.puzzle()),
            None => canvas.puzzle(self.grid, &[]),
        }
        canvas.say_any(self.remark());
        canvas.say_any(self.stats.map(stats_text));
    }

    fn field(&self, column: Column) -> Field<'_> {
        let stat = |of: fn(Stats) -> u64| self.stats.map(of).into();
        match column {
            Column::Verdict => self.verdict.word().into(),
            Column::Solution => self.solution.map(solution_field).into(),
            Column::Nodes => stat(|stats| stats.nodes),
            Column::Guesses => stat(|stats| stats.guesses),
            Column::Backtracks => stat(|stats| stats.backtracks),
            Column::Depth => stat(|stats| stats.depth),
            _ => Field::Null,
        }
    }

    fn figure(&self) -> Figure {
        Figure {
            solution: self.solution.cloned(),
            remark: self.remark().map(String::from),
            ..Figure::default()
        }
    }
}
