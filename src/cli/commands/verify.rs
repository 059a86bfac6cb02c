//! `ninefold verify`

use anyhow::Result;

use crate::board::answer;
use crate::cli::Status;
use crate::cli::args::{InputArgs, OutputArgs};
use crate::cli::companion::Companion;
use crate::cli::run::Run;
use crate::cli::share::ENGINE_CHUNK;
use crate::cli::tell;
use crate::output::reports::Verdict;
use crate::output::reports::verify::{COLUMNS, Judged};

#[derive(clap::Args)]
#[command(after_long_help = "\
Examples:
  ninefold verify attempts.csv
  ninefold verify puzzles.txt --answers model-output.txt")]
pub(in crate::cli) struct Args {
    /// The answers, in the order of the puzzles
    #[arg(long, value_name = "FILE", value_hint = clap::ValueHint::FilePath)]
    answers: Option<std::ffi::OsString>,
    #[command(flatten)]
    pub(super) inputs: InputArgs,
    #[command(flatten)]
    output: OutputArgs<false>,
}

impl Args {
    pub(super) fn run(&self) -> Result<Status> {
        let answers = self
            .answers
            .as_deref()
            .map(|file| Companion::open(file, "answer", true))
            .transpose()?;
        let notes = Run::new(&self.inputs, &self.output, &COLUMNS)
            .with_answers(answers)
            .each_chunk(ENGINE_CHUNK, |page| {
                page.each(std::iter::repeat(()), |entry, ()| {
                    let puzzle = entry.puzzle();
                    let answer = entry.answer.map_or(Ok(puzzle), |answer| {
                        answer.as_ref().map(|grid| &grid.board).map_err(Box::as_ref)
                    });
                    let judged = Judged {
                        puzzle,
                        answer,
                        violation: answer
                            .ok()
                            .and_then(|answer| answer::check(puzzle, answer).err()),
                    };
                    entry.tally(judged.verdict(), judged.verdict() == Verdict::Wrong);
                    entry.print(&judged)
                })
            })?;
        let correct = notes.with_verdict(Verdict::Correct);
        let judged = correct + notes.with_verdict(Verdict::Wrong);
        // Rounded down, so that 100% means all.
        if let Some(share) = (10_000 * correct).checked_div(judged) {
            tell(&format!(
                "{correct} of {judged} correct ({}%)",
                share as f64 / 100.0
            ));
        }
        Ok(notes.status)
    }
}
