//! `ninefold explain`

use anyhow::Result;

use crate::cli::args::{LadderArg, SolvingArgs};
use crate::cli::commands::positions::each_position;
use crate::cli::pipeline::Run;
use crate::cli::status::Status;
use crate::logic;
use crate::output::Column;
use crate::output::reports::explain::Explained;
use crate::output::reports::rate;

#[derive(clap::Args)]
#[command(after_long_help = "\
Examples:
  ninefold explain puzzle.txt
  ninefold explain --format grid puzzle.txt | less")]
pub(in crate::cli) struct Args {
    #[command(flatten)]
    ladder: LadderArg,
    #[command(flatten)]
    pub(super) common: SolvingArgs,
}

impl Args {
    pub(super) fn run(&self) -> Result<Status> {
        let engine = self.common.engine.engine()?;
        let ladder = self.ladder.ladder(self.common.records.output.format);
        let columns = [
            &[Column::Verdict, Column::Solution][..],
            &rate::COLUMNS,
            &[Column::Steps],
        ]
        .concat();
        let notes = Run::new(&self.common.records, &columns)
            .in_paragraphs(true)
            .each_chunk(4, |cases| {
                each_position(cases, engine, |case, start, proper| {
                    case.print(&Explained {
                        puzzle: &proper.board,
                        start,
                        explanation: logic::explain(&start, &proper.solution, ladder),
                        ladder,
                    })
                })
            })?;
        Ok(notes.status)
    }
}
