//! `ninefold rate`

use anyhow::Result;

use crate::cli::Status;
use crate::cli::args::{EngineArg, InputArgs, OutputArgs};
use crate::cli::positions::each_position;
use crate::cli::run::Run;
use crate::cli::share::SLOW_CHUNK;
use crate::logic::{self, NO_CEILING};
use crate::output::reports::rate::{COLUMNS, Rated};

#[derive(clap::Args)]
#[command(after_long_help = "\
Examples:
  ninefold rate puzzle.txt
  ninefold rate -H collection.sdm | sort -k2,2n")]
pub(in crate::cli) struct Args {
    #[command(flatten)]
    pub(super) inputs: InputArgs,
    #[command(flatten)]
    output: OutputArgs<false>,
    #[command(flatten)]
    engine: EngineArg,
}

impl Args {
    pub(super) fn run(&self) -> Result<Status> {
        let engine = self.engine.engine()?;
        let columns = [&["verdict"][..], &COLUMNS].concat();
        let notes =
            Run::new(&self.inputs, &self.output, &columns).each_chunk(4 * SLOW_CHUNK, |page| {
                each_position(page, engine, |entry, position, _| {
                    let difficulty = logic::rate(&position, NO_CEILING).unwrap_or_default();
                    entry.print(&Rated {
                        puzzle: entry.puzzle(),
                        difficulty,
                    })
                })
            })?;
        Ok(notes.status)
    }
}
