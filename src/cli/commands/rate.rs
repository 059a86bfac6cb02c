//! `ninefold rate`

use anyhow::Result;

use crate::cli::args::{SolvingArgs, TimeoutArg};
use crate::cli::commands::depth::Depth;
use crate::cli::commands::positions::each_position;
use crate::cli::pipeline::Run;
use crate::cli::pipeline::SLOW_CHUNK;
use crate::cli::status::Status;
use crate::logic::{self, NO_CEILING};
use crate::output::reports::rate::{COLUMNS, Rated};
use crate::output::{Column, Format};

#[derive(clap::Args)]
#[command(after_long_help = "\
Examples:
  ninefold rate puzzle.txt
  ninefold rate -H collection.sdm | sort -k2,2n
  ninefold rate --forum hardest.txt")]
pub(in crate::cli) struct Args {
    /// Go on through nested chains, up to 11.9
    #[arg(long)]
    deep: bool,
    /// The same, as PUZZLE ED=rating/pearl/diamond
    #[arg(long)]
    forum: bool,
    #[command(flatten)]
    timeout: TimeoutArg,
    #[command(flatten)]
    pub(super) common: SolvingArgs,
}

impl Args {
    pub(super) fn run(&self) -> Result<Status> {
        let (engine, output) = (self.common.engine.engine()?, &self.common.records.output);
        let is_deep = self.deep || self.forum;
        let depth = Depth::new(is_deep, output.jobs);
        let mut columns = [&[Column::Verdict][..], &COLUMNS].concat();
        // Programs rely on the columns of plain csv.
        if is_deep || output.format == Some(Format::Json) {
            columns.extend([Column::Pearl, Column::Diamond]);
        }
        let run = Run::new(&self.common.records, &columns)
            .with_timeout(&self.timeout)
            .in_lines(self.forum);
        let notes = run.each_chunk(depth.chunk(4 * SLOW_CHUNK), |cases| {
            each_position(cases, engine, |case, position, _| {
                let ratings = depth.reason(
                    case,
                    |effort| logic::rate(&position, NO_CEILING, effort).unwrap_or_default(),
                    |ratings| ratings.difficulty.is_lower_bound(),
                );
                case.print(&Rated {
                    grid: case.grid,
                    ratings,
                    for_forum: self.forum,
                })
            })
        })?;
        depth.finish();
        Ok(notes.status)
    }
}
