//! `ninefold rate`

use anyhow::Result;

use crate::Board;
use crate::batch::Stopped;
use crate::cli::Status;
use crate::cli::args::{EngineArg, InputArgs, OutputArgs};
use crate::cli::page::{Entry, Page};
use crate::cli::run::{Run, SLOW_CHUNK};
use crate::engine::{Engine, Outcome};
use crate::logic::{self, NO_CEILING, Position, hint};
use crate::output::reports::Verdict;
use crate::output::reports::rate::{COLUMNS, Rated};

#[derive(clap::Args)]
#[command(after_long_help = "\
Examples:
  ninefold rate puzzle.txt
  ninefold rate -H collection.sdm | sort -k2,2n")]
pub(in crate::cli) struct Args {
    #[command(flatten)]
    pub(super) inputs: InputArgs,
    #[command(flatten)]
    output: OutputArgs<false>,
    #[command(flatten)]
    engine: EngineArg,
}

impl Args {
    pub(super) fn run(&self) -> Result<Status> {
        let engine = self.engine.engine()?;
        let columns = [&["verdict"][..], &COLUMNS].concat();
        let notes =
            Run::new(&self.inputs, &self.output, &columns).each_chunk(4 * SLOW_CHUNK, |page| {
                each_position(page, engine, |entry, position, _| {
                    let difficulty = logic::rate(&position, NO_CEILING).unwrap_or_default();
                    entry.print(&Rated {
                        puzzle: entry.puzzle(),
                        difficulty,
                    })
                })
            })?;
        Ok(notes.status)
    }
}

/// Calls `report` with the position and the solution of each record that has exactly one solution,
/// and refuses the others.
pub(super) fn each_position(
    page: &mut Page,
    engine: Engine,
    report: impl Fn(&mut Entry, Position, &Board) -> Result<(), Stopped>,
) -> Result<(), Stopped> {
    page.each(engine.classify(page.puzzles()), |entry, outcome| {
        let (puzzle, marks) = (entry.puzzle(), entry.grid.marks.as_deref());
        match outcome {
            Outcome::Unique(solution)
                if marks.is_some() && !hint::mistakes(puzzle, marks, &solution).is_empty() =>
            {
                entry.refuse(Verdict::Unsolvable)
            }
            Outcome::Unique(solution) => {
                entry.tally(Verdict::Unique, false);
                report(entry, Position::new(puzzle, marks), &solution)
            }
            _ => entry.refuse(Verdict::from(&outcome)),
        }
    })
}
