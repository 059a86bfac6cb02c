//! `ninefold verify`

use anyhow::Result;

use crate::cli::args::{RecordArgs, TEXTS};
use crate::cli::config::Config;
use crate::cli::messages::tell;
use crate::cli::pipeline::AnswerFile;
use crate::cli::pipeline::ENGINE_CHUNK;
use crate::cli::pipeline::Run;
use crate::cli::status::Status;
use crate::write::reports::Verdict;
use crate::write::reports::verify::{COLUMNS, Judged};

#[derive(clap::Args)]
#[command(
    after_help = "With -f csv or json, --keep-columns keeps the input's own columns or keys."
)]
#[command(after_long_help = "\
Examples:
  ninefold verify attempts.csv
  ninefold verify results.jsonl --answer-column gpt
  ninefold verify puzzles.txt --answers model-output.txt")]
pub(in crate::cli) struct Args {
    /// The answers, in the order of the puzzles
    #[arg(long, value_name = "FILE", value_hint = clap::ValueHint::FilePath)]
    answers: Option<std::ffi::OsString>,
    /// The column or key to judge
    #[arg(long, value_name = "NAME", conflicts_with = "answers")]
    answer_column: Option<String>,
    #[command(flatten)]
    pub(super) records: RecordArgs<TEXTS>,
}

impl Args {
    pub(super) fn run(&self, config: &Config) -> Result<Status> {
        let answers = self
            .answers
            .as_ref()
            .map(|file| AnswerFile::open(file, "answer", true, config.reading.terms))
            .transpose()?;
        let notes = Run::new(config, &COLUMNS)
            .with_answers(answers, self.answer_column.clone())
            .each_chunk(ENGINE_CHUNK, |cases| {
                cases.each(|case| {
                    let grid = case.grid;
                    let answer = case.answer.map_or(Ok(grid), |answer| {
                        answer.as_ref().map_err(|fault| &fault.cause as _)
                    });
                    let judged = Judged {
                        grid,
                        answer,
                        violation: answer.ok().and_then(|answer| grid.judge(answer).err()),
                    };
                    case.tally(judged.verdict(), judged.verdict() == Verdict::Wrong);
                    case.print(&judged)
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
