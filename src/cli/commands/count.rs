//! `ninefold count`

use anyhow::Result;

use crate::cli::Status;
use crate::cli::args::{EngineArg, InputArgs, Limit, OutputArgs};
use crate::cli::run::Run;
use crate::cli::share::ENGINE_CHUNK;
use crate::output::reports::count::{COLUMNS, Counted};

#[derive(clap::Args)]
#[command(after_long_help = "\
Examples:
  ninefold count puzzle.txt
  ninefold count --limit none sparse.txt")]
pub(in crate::cli) struct Args {
    /// Stop at N solutions, or 'none'
    #[arg(long, value_name = "N", default_value = "1000000")]
    limit: Limit,
    #[command(flatten)]
    pub(super) inputs: InputArgs,
    #[command(flatten)]
    output: OutputArgs<false>,
    #[command(flatten)]
    engine: EngineArg,
}

impl Args {
    pub(super) fn run(&self) -> Result<Status> {
        let (engine, Limit(limit)) = (self.engine.engine()?, self.limit);
        // A count can take far longer than a solution, so smaller chunks share the work better.
        let notes = Run::new(&self.inputs, &self.output, &COLUMNS).each_chunk(
            ENGINE_CHUNK / 4,
            |page| {
                page.each(engine.count(page.puzzles(), limit), |entry, count| {
                    if count == limit {
                        entry.note_limit(limit);
                    }
                    if count > 1 {
                        entry.note_unused_marks();
                    }
                    entry.print(&Counted {
                        puzzle: entry.puzzle(),
                        count,
                        limit_reached: count == limit,
                    })
                })
            },
        )?;
        Ok(notes.status)
    }
}
