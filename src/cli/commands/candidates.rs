//! `ninefold candidates`

use anyhow::Result;

use crate::cli::args::{RecordArgs, TEXTS};
use crate::cli::choices::Choice;
use crate::cli::config::Config;
use crate::cli::pipeline::{Case, Run, SLOW_CHUNK};
use crate::cli::status::Status;
use crate::grid::{Grid, Puzzle};
use crate::solve::Undecided;
use crate::solve::general;
use crate::write::reports::Verdict;
use crate::write::reports::candidates::{COLUMNS, Propagated};
use crate::{Propagation, analyze};

#[derive(clap::Args)]
#[command(after_long_help = "\
Examples:
  ninefold candidates puzzle.txt
  ninefold candidates --propagate all-distinct puzzle.txt
  ninefold candidates --exact draft.txt")]
pub(in crate::cli) struct Args {
    /// none, naked, hidden or all-distinct
    #[arg(long, value_name = "LEVEL", default_value = "naked", hide_possible_values = true, value_parser = Level::parser())]
    propagate: Level,
    /// Show just the digits that occur in some solution
    #[arg(long, conflicts_with = "propagate")]
    exact: bool,
    #[command(flatten)]
    pub(super) records: RecordArgs<TEXTS>,
}

/// `None` gives plain pencil marks, with no propagation.
type Level = Option<Propagation>;

impl Args {
    pub(super) fn run(&self, config: &Config) -> Result<Status> {
        let run = Run::new(config, &COLUMNS);
        let notes = run.each_chunk(SLOW_CHUNK, |cases| {
            cases.each(|case| {
                let Ok(left) = self.left(case, config) else {
                    return case.give_up();
                };
                if left.is_none() {
                    case.tally(Verdict::Unsolvable, true);
                }
                case.print(&Propagated {
                    grid: case.grid,
                    left,
                })
            })
        })?;
        Ok(notes.status)
    }

    fn left(&self, case: &mut Case, config: &Config) -> Result<Option<Puzzle>, Undecided> {
        match (case.grid, self.propagate) {
            (grid, _) if self.exact => case.search(|_, deadline| {
                analyze::exact_candidates(&grid.puzzle(), config.solvers(deadline))
            }),
            (Grid::Standard(board), Some(level)) => Ok(level.candidates(board).map(Puzzle::from)),
            (grid, level) => {
                case.search(|_, deadline| general::candidates_by(&grid.puzzle(), level, deadline))
            }
        }
    }
}
