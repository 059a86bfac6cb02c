//! `ninefold rate`

use super::prelude::*;
use super::shared::chain_depth::Depth;
use super::shared::positions::Proper;
use crate::cli::args::DepthArgs;
use crate::techniques::NO_CEILING;
use crate::write::reports::rate::{COLUMNS, Rated};

#[derive(clap::Args)]
#[command(mut_arg("deep", |deep| deep.help("Undo --quick, and add pearl and diamond to csv")))]
#[command(after_long_help = "\
Examples:
  ninefold rate puzzle.txt
  ninefold rate -H collection.sdm | sort -k2,2n
  ninefold rate --forum hardest.txt")]
pub struct Args {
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
        let depth = Depth::new(self.depth.quick, config);
        let mut run = Run::new(config, &[Column::Verdict]);
        run.columns.extend(COLUMNS);
        if self.depth.deep || self.forum || config.output.format == Some(Format::Json) {
            run.columns.extend([Column::Pearl, Column::Diamond]);
        }
        run.in_lines = self.forum;
        let report = |case: &mut Case, proper: &_| self.report(case, proper, &depth);
        depth.each(run, 4 * SLOW_CHUNK, &report)
    }

    fn report(&self, case: &mut Case, proper: &Proper, depth: &Depth) -> Flow {
        let (grid, for_forum, search) = (case.grid, self.forum, case.search());
        if for_forum && !grid.has_standard_rules() {
            return case.refuse_other_kind("--forum is for standard 9×9 Sudoku");
        }
        let start = proper.start(grid, search.deadline);
        let effort = depth.effort(search.deadline);
        let ratings = start.rate(NO_CEILING, effort)?.unwrap_or_default();
        depth.tally(case, ratings.difficulty.is_lower_bound(), search.deadline);
        case.print(&Rated::new(grid, ratings, for_forum))
    }
}
