//! `ninefold count`

use anyhow::Result;

use crate::cli::args::{Limit, SolvingArgs};
use crate::cli::pipeline::ENGINE_CHUNK;
use crate::cli::pipeline::Run;
use crate::cli::status::Status;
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
    pub(super) common: SolvingArgs,
}

impl Args {
    pub(super) fn run(&self) -> Result<Status> {
        let (engine, Limit(limit)) = (self.common.engine.engine()?, self.limit);
        // A count can take far longer than a solution, so smaller chunks share the work better.
        let notes =
            Run::new(&self.common.records, &COLUMNS).each_chunk(ENGINE_CHUNK / 4, |cases| {
                cases.each(engine.count(cases.puzzles(), limit), |case, count| {
                    if count == limit {
                        case.note_limit(limit);
                    }
                    if count > 1 {
                        case.note_unused_marks();
                    }
                    case.print(&Counted {
                        puzzle: case.puzzle(),
                        count,
                        limit_reached: count == limit,
                    })
                })
            })?;
        Ok(notes.status)
    }
}
