//! `ninefold hint`

use anyhow::Result;

use crate::Board;
use crate::batch::Stopped;
use crate::cli::Status;
use crate::cli::args::{EngineArg, InputArgs, OutputArgs};
use crate::cli::companion::Companion;
use crate::cli::notes::Kind;
use crate::cli::page::Entry;
use crate::cli::run::Run;
use crate::engine::Outcome;
use crate::logic::{Position, hint};
use crate::output::reports::Verdict;
use crate::output::reports::hint::{COLUMNS, Hint, Level};
use crate::output::text;

#[derive(clap::Args)]
#[command(after_long_help = "\
Examples:
  ninefold hint puzzle.txt
  ninefold hint puzzle.txt --so-far mine.txt --level 1")]
pub(in crate::cli) struct Args {
    /// 1 where, 2 the technique, 3 the move
    #[arg(
        long,
        value_name = "N",
        default_value = "3",
        hide_possible_values = true
    )]
    level: Level,
    /// Your grid so far; wrong entries are pointed out first
    #[arg(long, value_name = "FILE", value_hint = clap::ValueHint::FilePath)]
    so_far: Option<std::ffi::OsString>,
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
        let so_far = self
            .so_far
            .as_deref()
            .map(|file| Companion::open(file, "grid", false))
            .transpose()?;
        let mut run = Run::new(&self.inputs, &self.output, &COLUMNS);
        if so_far.is_some() {
            run = run.with_answers(so_far);
        }
        let notes = run.each_chunk(4, |page| {
            page.each(
                engine.classify(page.puzzles()),
                |entry, outcome| match outcome {
                    Outcome::Unique(solution) => self.report(entry, &solution),
                    _ => entry.refuse(Verdict::from(&outcome)),
                },
            )
        })?;
        Ok(notes.status)
    }

    fn report(&self, entry: &mut Entry, solution: &Board) -> Result<(), Stopped> {
        let puzzle = entry.puzzle();
        let grid = match entry.answer.filter(|_| self.so_far.is_some()) {
            Some(Ok(so_far)) => so_far,
            Some(Err(fault)) => {
                entry.note(Kind::UnreadableRecord, || {
                    format!("line {} of --so-far: {}", fault.line, text::fault(fault))
                });
                return entry.print(&Verdict::Unreadable);
            }
            None => entry.grid,
        };
        // A player need not copy the clues.
        let (board, marks) = (
            Board::from_fn(|cell| grid.board.get(cell).or(puzzle.get(cell))),
            grid.marks.as_deref(),
        );
        let (position, mistakes) = (
            Position::new(&board, marks),
            hint::mistakes(&board, marks, solution),
        );
        let steps = if mistakes.is_empty() {
            hint::hint(&position, solution)
        } else {
            Vec::new()
        };
        entry.tally(Verdict::Unique, !mistakes.is_empty());
        entry.print(&Hint {
            puzzle,
            position,
            mistakes,
            steps,
            level: self.level,
        })
    }
}
