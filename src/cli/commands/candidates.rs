//! `ninefold candidates`

use anyhow::Result;

use crate::Propagation;
use crate::cli::Status;
use crate::cli::args::{InputArgs, OutputArgs};
use crate::cli::choices::Choice;
use crate::cli::run::Run;
use crate::cli::share::SLOW_CHUNK;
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
    pub(super) inputs: InputArgs,
    #[command(flatten)]
    output: OutputArgs<false>,
}

impl Args {
    pub(super) fn run(&self) -> Result<Status> {
        let notes =
            Run::new(&self.inputs, &self.output, &COLUMNS).each_chunk(SLOW_CHUNK, |page| {
                page.each(page.puzzles(), |entry, puzzle| {
                    let left = self.propagate.candidates(puzzle);
                    if left.is_none() {
                        entry.tally(Verdict::Unsolvable, true);
                    }
                    entry.print(&Propagated { puzzle, left })
                })
            })?;
        Ok(notes.status)
    }
}
