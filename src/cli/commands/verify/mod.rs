//! `ninefold verify`

mod groups;

use std::collections::BTreeSet;
use std::sync::Mutex;

use anyhow::Result;

use crate::cli::args::{RecordArgs, TEXTS};
use crate::cli::config::Config;
use crate::cli::messages::tell;
use crate::cli::messages::wording::source_name;
use crate::cli::pipeline::batch::{Stopped, lock};
use crate::cli::pipeline::{AnswerFile, Case, ENGINE_CHUNK, Replies, Run};
use crate::cli::status::Status;
use crate::grid::english::list;
use crate::read::{Cause, Options, Wanted};
use crate::write::Printer;
use crate::write::reports::Verdict;
use crate::write::reports::verify::{COLUMNS, Judged};
use crate::write::text::printable;
use groups::Groups;

#[derive(clap::Args)]
#[command(after_long_help = "\
Examples:
  ninefold verify attempts.csv
  ninefold verify results.jsonl --summary --by band
  ninefold verify results.jsonl --answer-column 'choices[0].text'
  ninefold verify puzzles.csv --answers replies.jsonl --id id")]
pub(in crate::cli) struct Args {
    /// Print accuracy and pass@k, not the verdicts
    #[arg(long, conflicts_with_all = ["out_dir", "keep_columns"])]
    summary: bool,
    /// The same for each value of a column, clues or band
    #[arg(long, value_name = "NAME", conflicts_with_all = ["out_dir", "keep_columns"])]
    by: Option<String>,
    /// The column, key or path to judge
    #[arg(long, value_name = "NAME")]
    answer_column: Option<String>,
    /// The answers, in the order of the puzzles
    #[arg(long, value_name = "FILE", value_hint = clap::ValueHint::FilePath)]
    answers: Option<std::ffi::OsString>,
    /// Join --answers by this column, in any order
    #[arg(long, value_name = "NAME", requires = "answers")]
    id: Option<String>,
    #[command(flatten)]
    pub(super) records: RecordArgs<TEXTS>,
}

impl Args {
    pub(super) fn run(&self, config: &Config) -> Result<Status> {
        let options = Options {
            wanted: Wanted::Replies,
            terms: config.reading.terms,
            answer_column: self.answer_column.clone(),
            id: self.id.clone(),
            ..Options::default()
        };
        let answers = self
            .answers
            .as_ref()
            .map(|file| AnswerFile::open(file, options))
            .transpose()?;
        let (names, groups) = (
            Mutex::new(BTreeSet::new()),
            Mutex::new(Groups::new(self.by.as_deref())),
        );
        let field = answers
            .as_ref()
            .map(|file| (file.field_name(), source_name(&file.source)));
        let judged = || match &field {
            Some((field, file)) => vec![field.get().unwrap_or(file).clone()],
            None => Vec::from_iter(lock(&names).iter().cloned()),
        };
        let summary = |printer: &Printer| {
            lock(&groups).table(printer, &judged().join(", "), config.fields.as_deref())
        };
        let is_summary = self.summary || self.by.is_some();

        let mut run =
            Run::new(config, &COLUMNS).needing_fields(self.by.is_some() || self.id.is_some());
        if answers.is_none() {
            run = run.with_own_answers(Wanted::Scores, self.answer_column.clone());
        }
        if is_summary {
            run = run.summed_up(&summary);
        }
        let notes = run
            .with_answers(answers)
            .each_chunk(ENGINE_CHUNK, |cases| {
                let (mut own_groups, mut last_name) = (Groups::new(self.by.as_deref()), None);
                let mut outcomes = config
                    .engine
                    .classify(cases.boards().filter(|_| is_summary))
                    .into_iter();
                let reported = cases.each(|case| {
                    let replies = match case.replies() {
                        Ok(replies) => replies,
                        Err(error) => return case.stop(error),
                    };
                    if replies.name != last_name.as_deref() {
                        last_name = replies.name.map(String::from);
                        lock(&names).extend(last_name.clone());
                    }
                    if is_summary {
                        let outcome = case.grid.board().and_then(|_| outcomes.next());
                        if own_groups.add(case, &replies, outcome, config).is_err() {
                            return case.give_up();
                        }
                    }
                    judge(case, &replies, !is_summary)
                });
                lock(&groups).absorb(own_groups);
                reported
            })?;

        let [correct, wrong] =
            [Verdict::Correct, Verdict::Wrong].map(|verdict| notes.with_verdict(verdict));
        // Rounded down, so that 100% means all.
        if let Some(share) = (10_000 * correct).checked_div(correct + wrong) {
            let names = judged();
            let mut text = format!(
                "{correct} of {} correct ({}%)",
                correct + wrong,
                share as f64 / 100.0
            );
            if !names.is_empty() {
                text += &format!(
                    ", judging {}",
                    list(names.iter().map(|name| format!("'{name}'")))
                );
            }
            for verdict in [
                Verdict::Unreadable,
                Verdict::Unsupported,
                Verdict::Undecided,
            ] {
                if let count @ 1.. = notes.with_verdict(verdict) {
                    text += &format!("; {count} more {}", verdict.word());
                }
            }
            tell(&printable(&text));
        }
        Ok(notes.status)
    }
}

fn judge(case: &mut Case, replies: &Replies, prints: bool) -> Result<(), Stopped> {
    let (grid, answers) = (case.grid, replies.grids.iter());
    let answers = answers.map(|answer| answer.as_ref().map_err(|fault| &fault.cause));
    let missing = replies.grids.is_empty().then_some(Err(&Cause::NoReply));
    for (number, answer) in (1..).zip(answers.chain(missing)) {
        let judged = Judged {
            grid,
            answer: answer.map_err(|cause| cause as _),
            violation: answer.ok().and_then(|answer| grid.judge(answer).err()),
            sample: replies.are_listed.then_some(number),
        };
        case.tally(judged.verdict(), judged.verdict() == Verdict::Wrong);
        if prints {
            if number > 1 {
                case.set_apart();
            }
            case.print(&judged)?;
        }
    }
    Ok(())
}
