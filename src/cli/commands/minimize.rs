//! `ninefold minimize`

use super::prelude::*;
use crate::cli::args::{SeedArg, SymmetryArg};
use crate::cli::pipeline::Puzzles;
use crate::generate::minimize;
use crate::grid::Random;
use crate::write::reports::minimize::{COLUMNS, MinimizedDraft};

#[derive(clap::Args)]
#[command(after_long_help = "\
Examples:
  ninefold minimize draft.txt
  ninefold minimize draft.txt --symmetry rotate180 --seed 1")]
pub struct Args {
    #[command(flatten)]
    symmetry: SymmetryArg,
    #[command(flatten)]
    seed: SeedArg,
    #[command(flatten)]
    pub(super) records: RecordArgs<TEXTS>,
}

impl Args {
    pub(super) fn run(&self, config: &Config) -> Result<Status> {
        let (mut run, seed) = (Run::new(config, &COLUMNS), self.seed.seed());
        run.puzzles = Puzzles::New;
        let work = |cases: &mut Cases| cases.each(|case| self.report(case, seed));
        Ok(run.each_chunk(1, &work)?.status)
    }

    fn report(&self, case: &mut Case, seed: u64) -> Flow {
        let (draft, random) = (case.grid.as_written(), &mut Random::new(seed, case.index()));
        let lean = minimize(&draft, self.symmetry.symmetry, random, *case.search())?;
        let Some([puzzle, solution]) = lean else {
            return case.refuse(Verdict::Unsolvable);
        };
        let mut grid = case.grid.clone();
        grid.replace(puzzle);
        let report = MinimizedDraft::new(&draft, &grid, &solution);
        if case.format() == Format::Line {
            case.note(Kind::CHANGE, || report.changes());
        }
        case.print_about(&grid, &report)
    }
}
