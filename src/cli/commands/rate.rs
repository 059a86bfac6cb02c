//! `ninefold rate`

use anyhow::Result;

use super::shared::chain_depth::Depth;
use super::shared::positions::each_position;
use crate::cli::args::{DepthArgs, RecordArgs, TEXTS};
use crate::cli::config::Config;
use crate::cli::pipeline::Run;
use crate::cli::pipeline::SLOW_CHUNK;
use crate::cli::status::Status;
use crate::techniques::NO_CEILING;
use crate::write::reports::rate::{COLUMNS, Rated};
use crate::write::{Column, Format};

#[derive(clap::Args)]
#[command(mut_arg("deep", |deep| deep.help("Undo --quick, and add pearl and diamond to csv")))]
#[command(after_long_help = "\
Examples:
  ninefold rate puzzle.txt
  ninefold rate -H collection.sdm | sort -k2,2n
  ninefold rate --forum hardest.txt")]
pub(in crate::cli) struct Args {
    #[command(flatten)]
    depth: DepthArgs,
    /// Print PUZZLE ED=rating/pearl/diamond
    #[arg(long, conflicts_with = "quick")]
    forum: bool,
    #[command(flatten)]
    pub(super) records: RecordArgs<TEXTS>,
}

impl Args {
    pub(super) fn run(&self, config: &Config) -> Result<Status> {
        let output = &config.output;
        let depth = Depth::new(self.depth.quick, config);
        let mut columns = [&[Column::Verdict][..], &COLUMNS].concat();

        if self.depth.deep || self.forum || output.format == Some(Format::Json) {
            columns.extend([Column::Pearl, Column::Diamond]);
        }
        let run = Run::new(config, &columns).in_lines(self.forum);
        let notes = run.each_chunk(depth.chunk(4 * SLOW_CHUNK), |cases| {
            each_position(cases, config, |case, proper| {
                let grid = case.grid;
                if self.forum && !grid.has_standard_rules() {
                    return case.refuse_other_kind("--forum is for standard 9×9 Sudoku");
                }
                let ratings = depth.reason(
                    case,
                    |deadline, effort| {
                        Ok(proper
                            .start(grid, deadline)
                            .rate(NO_CEILING, effort)?
                            .unwrap_or_default())
                    },
                    |ratings| ratings.difficulty.is_lower_bound(),
                );
                match ratings {
                    Some(ratings) => case.print(&Rated {
                        grid,
                        ratings,
                        for_forum: self.forum,
                    }),
                    None => case.give_up(),
                }
            })
        })?;
        depth.finish();
        Ok(notes.status)
    }
}
