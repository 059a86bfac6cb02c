//! `ninefold candidates`

use anyhow::Result;

use crate::Propagation;
use crate::cli::args::RecordArgs;
use crate::cli::choices::Choice;
use crate::cli::pipeline::Run;
use crate::cli::pipeline::SLOW_CHUNK;
use crate::cli::status::Status;
use crate::output::reports::Verdict;
use crate::output::reports::candidates::{COLUMNS, Propagated};

#[derive(clap::Args)]
#[command(after_long_help = "\
Examples:
  ninefold candidates puzzle.txt
  ninefold candidates --propagate all-distinct puzzle.txt")]
pub(in crate::cli) struct Args {
    /// naked, hidden or all-distinct
    #[arg(
        long,
        value_name = "LEVEL",
        default_value = "naked",
        hide_possible_values = true, value_parser = Propagation::parser())]
    propagate: Propagation,
    #[command(flatten)]
    pub(super) records: RecordArgs<false>,
}

impl Args {
    pub(super) fn run(&self) -> Result<Status> {
        let notes = Run::new(&self.records, &COLUMNS).each_chunk(SLOW_CHUNK, |cases| {
            cases.each(cases.puzzles(), |case, puzzle| {
                let left = self.propagate.candidates(puzzle);
                if left.is_none() {
                    case.tally(Verdict::Unsolvable, true);
                }
                case.print(&Propagated { puzzle, left })
            })
        })?;
        Ok(notes.status)
    }
}
