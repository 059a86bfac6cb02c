//! `ninefold rate`

use anyhow::Result;

use crate::cli::args::SolvingArgs;
use crate::cli::commands::positions::each_position;
use crate::cli::pipeline::Run;
use crate::cli::pipeline::SLOW_CHUNK;
use crate::cli::status::Status;
use crate::logic::{self, NO_CEILING};
use crate::output::Column;
use crate::output::reports::rate::{COLUMNS, Rated};

#[derive(clap::Args)]
#[command(after_long_help = "\
Examples:
  ninefold rate puzzle.txt
  ninefold rate -H collection.sdm | sort -k2,2n")]
pub(in crate::cli) struct Args {
    #[command(flatten)]
    pub(super) common: SolvingArgs,
}

impl Args {
    pub(super) fn run(&self) -> Result<Status> {
        let engine = self.common.engine.engine()?;
        let columns = [&[Column::Verdict][..], &COLUMNS].concat();
        let notes =
            Run::new(&self.common.records, &columns).each_chunk(4 * SLOW_CHUNK, |cases| {
                each_position(cases, engine, |case, position, _| {
                    let difficulty = logic::rate(&position, NO_CEILING).unwrap_or_default();
                    case.print(&Rated {
                        grid: case.grid,
                        difficulty,
                    })
                })
            })?;
        Ok(notes.status)
    }
}
