//! `ninefold convert`

use anyhow::Result;

use crate::cli::Status;
use crate::cli::args::{InputArgs, OutputArgs};
use crate::cli::run::Run;
use crate::cli::share::ENGINE_CHUNK;
use crate::output::reports::puzzle::Unsolved;

#[derive(clap::Args)]
#[command(after_long_help = "\
Examples:
  ninefold convert puzzle.sdk
  ninefold convert table.csv --column quiz --format json
  ninefold convert puzzles/ --format html --per-page 6 -o sheet.html")]
pub(in crate::cli) struct Args {
    #[command(flatten)]
    pub(super) inputs: InputArgs,
    #[command(flatten)]
    output: OutputArgs<true>,
}

impl Args {
    pub(super) fn run(&self) -> Result<Status> {
        let notes = Run::new(&self.inputs, &self.output, &[]).each_chunk(ENGINE_CHUNK, |page| {
            page.each(std::iter::repeat(()), |entry, ()| {
                entry.print(&Unsolved {
                    puzzle: entry.puzzle(),
                    solution: None,
                    difficulty: None,
                })
            })
        })?;
        Ok(notes.status)
    }
}
