//! `ninefold explain`

use anyhow::Result;

use crate::cli::Status;
use crate::cli::args::{EngineArg, InputArgs, OutputArgs};
use crate::cli::positions::each_position;
use crate::cli::run::Run;
use crate::logic;
use crate::output::reports::explain::Explained;
use crate::output::reports::rate;

#[derive(clap::Args)]
#[command(after_long_help = "\
Examples:
  ninefold explain puzzle.txt
  ninefold explain --format grid puzzle.txt | less")]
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
        let columns = [&["verdict", "solution"][..], &rate::COLUMNS, &["steps"]].concat();
        let notes = Run::new(&self.inputs, &self.output, &columns)
            .in_paragraphs(true)
            .each_chunk(4, |page| {
                each_position(page, engine, |entry, start, solution| {
                    entry.print(&Explained {
                        puzzle: entry.puzzle(),
                        start,
                        explanation: logic::explain(&start, solution),
                    })
                })
            })?;
        Ok(notes.status)
    }
}
