//! A solution, or the lack of one.

use super::Verdict;
use crate::board::Board;
use crate::output::drawing::Canvas;
use crate::output::html::Figure;
use crate::output::text::Text;
use crate::output::{Column, Field, Report};
use crate::solver::search::Stats;

pub(crate) const COLUMNS: [Column; 2] = ["verdict", "solution"];
pub(crate) const STATS_COLUMNS: [Column; 4] = ["nodes", "guesses", "backtracks", "depth"];

pub(crate) struct Solved<'a> {
    pub puzzle: &'a Board,
    pub verdict: Verdict,
    pub solution: Option<&'a Board>,
    pub stats: Option<Stats>,
}

fn named(stats: Stats) -> impl Iterator<Item = (Column, u64)> {
    STATS_COLUMNS
        .into_iter()
        .zip([stats.nodes, stats.guesses, stats.backtracks, stats.depth])
}

/// `nodes=5 guesses=4 backtracks=1 depth=3`
pub(crate) fn stats_text(stats: Stats) -> String {
    named(stats)
        .map(|(name, value)| format!("{name}={value}"))
        .collect::<Vec<_>>()
        .join(" ")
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
    #[inline]
    fn line(&self, out: &mut Text) {
        match self.solution {
            Some(solution) => out.board(solution),
            None => self.verdict.line(out),
        }
        if let Some(stats) = self.stats {
            write!(out, "\t{}", stats_text(stats));
        }
    }

    fn draw(&self, canvas: &mut Canvas) {
        match self.solution {
            Some(solution) => canvas.solution(solution, self.puzzle),
            None => canvas.board(self.puzzle),
        }
        self.remark()
            .into_iter()
            .for_each(|remark| canvas.say(remark));
        self.stats
            .into_iter()
            .for_each(|stats| canvas.say(&stats_text(stats)));
    }

    fn field(&self, column: Column) -> Field<'_> {
        match self
            .stats
            .into_iter()
            .flat_map(named)
            .find(|&(name, _)| name == column)
        {
            Some((_, value)) => Field::Number(value),
            None if column == "solution" => self.solution.copied().into(),
            None => self.verdict.field(column),
        }
    }

    fn figure(&self) -> Figure {
        Figure {
            solution: self.solution.copied(),
            remark: self.remark().map(String::from),
        }
    }
}
