//! `ninefold explain`

use super::prelude::*;
use super::shared::chain_depth::Depth;
use super::shared::positions::Proper;
use crate::cli::args::{DepthArgs, LadderArg};
use crate::techniques::Technique;
use crate::write::reports::explain::{Explained, detail};
use crate::write::reports::rate;

#[derive(clap::Args)]
#[command(after_long_help = "\
Examples:
  ninefold explain puzzle.txt
  ninefold explain --format grid puzzle.txt | less")]
pub struct Args {
    #[command(flatten)]
    depth: DepthArgs,
    #[command(flatten)]
    ladder: LadderArg,
    #[command(flatten)]
    pub(super) records: RecordArgs<TEXTS>,
}

impl Args {
    pub(super) fn run(&self, config: &Config) -> Result<Status> {
        let depth = Depth::new(self.depth.quick, config);
        let mut run = Run::new(config, &[Column::Verdict, Column::Solution]);
        run.columns.extend(rate::COLUMNS);
        run.columns.push(Column::Steps);
        run.in_paragraphs = true;
        depth.each(run, 4, &|case, proper| self.report(case, proper, &depth))
    }

    fn report(&self, case: &mut Case, proper: &Proper, depth: &Depth) -> Flow {
        let (puzzle, solution, ladder) = (case.grid, &proper.solution, self.ladder.ladder);
        let (search, detail) = (case.search(), detail(case.format()));
        let start = proper.start(puzzle, search.deadline);
        let effort = depth.effort(search.deadline);
        let (steps, difficulty) = start.explain(solution.numbers(), ladder, effort, detail)?;
        let falls_short = steps.iter().any(|own| own.technique() == Technique::Trial);
        depth.tally(case, falls_short, search.deadline);
        case.print(&Explained::new(puzzle, solution, steps, difficulty, ladder))
    }
}
