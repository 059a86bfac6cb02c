//! `ninefold minimize`

use anyhow::Result;

use crate::cli::args::{RecordArgs, SeedArg, SymmetryArg, TEXTS};
use crate::cli::config::Config;
use crate::cli::messages::notes::Kind;
use crate::cli::pipeline::{Case, Puzzles, Run};
use crate::cli::status::Status;
use crate::generate::{Minimized, minimize};
use crate::grid::random::Random;
use crate::solve::Solvers;
use crate::write::Format;
use crate::write::reports::Verdict;
use crate::write::reports::minimize::{COLUMNS, MinimizedDraft};

#[derive(clap::Args)]
#[command(after_long_help = "\
Examples:
  ninefold minimize draft.txt
  ninefold minimize draft.txt --symmetry rotate180 --seed 1")]
pub(in crate::cli) struct Args {
    #[command(flatten)]
    symmetry: SymmetryArg,
    #[command(flatten)]
    seed: SeedArg,
    #[command(flatten)]
    pub(super) records: RecordArgs<TEXTS>,
}

impl Args {
    pub(super) fn run(&self, config: &Config) -> Result<Status> {
        let (engine, seed) = (config.engine, self.seed.seed());
        let tidy = |case: &mut Case| {
            let (draft, random) = (case.grid.as_written(), &mut Random::new(seed, case.index()));
            let Minimized { puzzle, solution } = match case.search(|_, deadline| {
                minimize(
                    &draft,
                    self.symmetry.symmetry,
                    random,
                    Solvers { engine, deadline },
                )
            }) {
                Ok(Some(minimized)) => minimized,
                Ok(None) => return case.refuse(Verdict::Unsolvable),
                Err(_) => return case.give_up(),
            };
            let mut grid = case.grid.clone();
            grid.replace(puzzle);
            let report = MinimizedDraft {
                draft: &draft,
                grid: &grid,
                solution: &solution,
            };
            if case.format() == Format::Line {
                case.note(Kind::Change, || report.changes());
            }
            case.print_about(&grid, &report)
        };
        let run = Run::new(config, &COLUMNS).about(Puzzles::New);
        Ok(run.each_chunk(1, |cases| cases.each(tidy))?.status)
    }
}
