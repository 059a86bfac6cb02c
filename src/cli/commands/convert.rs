//! `ninefold convert`

use anyhow::Result;

use crate::cli::args::RecordArgs;
use crate::cli::pipeline::ENGINE_CHUNK;
use crate::cli::pipeline::Run;
use crate::cli::status::Status;
use crate::output::reports::puzzle::Unsolved;

#[derive(clap::Args)]
#[command(after_long_help = "\
Examples:
  ninefold convert puzzle.sdk
  ninefold convert table.csv --column quiz --format json
  ninefold convert puzzles/ --format html --per-page 6 -o sheet.html")]
pub(in crate::cli) struct Args {
    #[command(flatten)]
    pub(super) records: RecordArgs<true>,
}

impl Args {
    pub(super) fn run(&self) -> Result<Status> {
        let notes = Run::new(&self.records, &[]).each_chunk(ENGINE_CHUNK, |cases| {
            cases.each(std::iter::repeat(()), |case, ()| {
                case.print(&Unsolved {
                    puzzle: case.puzzle(),
                    solution: None,
                    difficulty: None,
                })
            })
        })?;
        Ok(notes.status)
    }
}
