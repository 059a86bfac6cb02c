//! `ninefold hint`

use anyhow::Result;

use crate::Board;
use crate::batch::Stopped;
use crate::cli::args::SolvingArgs;
use crate::cli::choices::Choice;
use crate::cli::messages::notes::Kind;
use crate::cli::messages::wording;
use crate::cli::pipeline::AnswerFile;
use crate::cli::pipeline::Case;
use crate::cli::pipeline::Run;
use crate::cli::status::Status;
use crate::engine::Outcome;
use crate::logic::{Position, hint};
use crate::output::reports::Verdict;
use crate::output::reports::hint::{COLUMNS, Hint, Level};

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
        hide_possible_values = true,
        value_parser = Level::parser()
    )]
    level: Level,
    /// Your grid so far; wrong entries are pointed out first
    #[arg(long, value_name = "FILE", value_hint = clap::ValueHint::FilePath)]
    so_far: Option<std::ffi::OsString>,
    #[command(flatten)]
    pub(super) common: SolvingArgs,
}

impl Args {
    pub(super) fn run(&self) -> Result<Status> {
        let engine = self.common.engine.engine()?;
        let so_far = self
            .so_far
            .as_ref()
            .map(|file| AnswerFile::open(file, "grid", false))
            .transpose()?;
        let mut run = Run::new(&self.common.records, &COLUMNS);
        if so_far.is_some() {
            run = run.with_answers(so_far, None);
        }
        let notes = run.each_chunk(4, |cases| {
            cases.each(
                engine.classify(cases.puzzles()),
                |case, outcome| match outcome {
                    Outcome::Unique(solution) => self.report(case, &solution),
                    _ => case.refuse(Verdict::from(&outcome)),
                },
            )
        })?;
        Ok(notes.status)
    }

    fn report(&self, case: &mut Case, solution: &Board) -> Result<(), Stopped> {
        let puzzle = case.puzzle();
        let grid = match case.answer.filter(|_| self.so_far.is_some()) {
            Some(Ok(so_far)) => so_far,
            Some(Err(fault)) => {
                case.note(Kind::UnreadableRecord, || {
                    format!("line {} of --so-far: {}", fault.line, wording::fault(fault))
                });
                return case.print(&Verdict::Unreadable);
            }
            None => case.grid,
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
        case.tally(Verdict::Unique, !mistakes.is_empty());
        case.print(&Hint {
            puzzle,
            position,
            mistakes,
            steps,
            level: self.level,
        })
    }
}
