//! `ninefold hint`

use anyhow::Result;

use crate::Board;
use crate::batch::Stopped;
use crate::cli::args::SolvingArgs;
use crate::cli::choices::Choice;
use crate::cli::commands::positions::{Proper, each_proper, standard_parts};
use crate::cli::messages::notes::Kind;
use crate::cli::messages::wording;
use crate::cli::pipeline::AnswerFile;
use crate::cli::pipeline::Case;
use crate::cli::pipeline::Run;
use crate::cli::status::Status;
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
            .map(|file| AnswerFile::open(file, "grid", false, Default::default()))
            .transpose()?;
        let mut run = Run::new(&self.common.records, &COLUMNS);
        if so_far.is_some() {
            run = run.with_answers(so_far, None);
        }
        let notes = run.each_chunk(4, |cases| {
            each_proper(cases, engine, |case, proper| self.report(case, &proper))
        })?;
        Ok(notes.status)
    }

    fn report(&self, case: &mut Case, proper: &Proper) -> Result<(), Stopped> {
        let (puzzle, solution) = (&proper.board, &proper.solution);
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
        let Some((entered, own_marks)) = standard_parts(grid) else {
            case.note(Kind::UnreadableRecord, || {
                "the grid in --so-far is not a 9×9".into()
            });
            return case.print(&Verdict::Unreadable);
        };
        // A player need not copy the clues, nor the puzzle's own pencil marks.
        let board = Board::from_fn(|cell| entered.get(cell).or(puzzle.get(cell)));
        let marks = own_marks.as_ref().or(proper.marks.as_ref());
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
