//! `ninefold explain`

use anyhow::Result;

use super::shared::chain_depth::Depth;
use super::shared::positions::each_position;
use crate::cli::args::{DepthArgs, LadderArg, RecordArgs, TEXTS};
use crate::cli::config::Config;
use crate::cli::pipeline::Run;
use crate::cli::status::Status;
use crate::techniques::Technique;
use crate::write::Column;
use crate::write::reports::explain::{Explained, detail};
use crate::write::reports::rate;

#[derive(clap::Args)]
#[command(after_long_help = "\
Examples:
  ninefold explain puzzle.txt
  ninefold explain --format grid puzzle.txt | less")]
pub(in crate::cli) struct Args {
    #[command(flatten)]
    depth: DepthArgs,
    #[command(flatten)]
    ladder: LadderArg,
    #[command(flatten)]
    pub(super) records: RecordArgs<TEXTS>,
}

impl Args {
    pub(super) fn run(&self, config: &Config) -> Result<Status> {
        let ladder = self.ladder.ladder;
        let columns = [
            &[Column::Verdict, Column::Solution][..],
            &rate::COLUMNS,
            &[Column::Steps],
        ]
        .concat();
        let depth = Depth::new(self.depth.quick, config);
        let run = Run::new(config, &columns).in_paragraphs(true);
        let notes = run.each_chunk(depth.chunk(4), |cases| {
            each_position(cases, config, |case, proper| {
                let (puzzle, solution, detail) =
                    (case.grid, &proper.solution, detail(case.format()));
                let told = depth.reason(
                    case,
                    |deadline, effort| {
                        proper.start(puzzle, deadline).explain(
                            solution.numbers(),
                            ladder,
                            effort,
                            detail,
                        )
                    },
                    |(steps, _)| {
                        steps
                            .iter()
                            .any(|step| step.technique() == Technique::Trial)
                    },
                );
                match told {
                    Some((steps, difficulty)) => case.print(&Explained {
                        puzzle,
                        solution,
                        steps,
                        difficulty,
                        ladder,
                    }),
                    None => case.give_up(),
                }
            })
        })?;
        depth.finish();
        Ok(notes.status)
    }
}
