//! `ninefold candidates`

use anyhow::Result;

use crate::cli::args::RecordArgs;
use crate::cli::choices::Choice;
use crate::cli::pipeline::{Run, SLOW_CHUNK};
use crate::cli::status::Status;
use crate::output::reports::Verdict;
use crate::output::reports::candidates::{COLUMNS, Propagated};
use crate::puzzle::{Grid, Puzzle};
use crate::{Propagation, model};

#[derive(clap::Args)]
#[command(after_long_help = "\
Examples:
  ninefold candidates puzzle.txt
  ninefold candidates --propagate all-distinct puzzle.txt")]
pub(in crate::cli) struct Args {
    /// none, naked, hidden or all-distinct
    #[arg(long, value_name = "LEVEL", default_value = "naked", hide_possible_values = true, value_parser = Level::parser())]
    propagate: Level,
    #[command(flatten)]
    pub(super) records: RecordArgs<false>,
}

/// `None` gives plain pencil marks, with nothing followed up.
type Level = Option<Propagation>;

impl Args {
    pub(super) fn run(&self) -> Result<Status> {
        let notes = Run::new(&self.records, &COLUMNS).each_chunk(SLOW_CHUNK, |cases| {
            cases.each(|case| {
                let left = match (case.grid, self.propagate) {
                    (Grid::Standard(board), Some(level)) => {
                        level.candidates(board).map(Puzzle::from)
                    }
                    (grid, level) => model::candidates(&grid.puzzle(), level),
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
}
