//! `ninefold verify`

mod groups;

use std::collections::BTreeSet;
use std::sync::Mutex;

use super::prelude::*;
use crate::cli::batch::lock;
use crate::cli::messages::Notes;
use crate::cli::pipeline::{AnswerFile, Purpose, Replies};
use crate::grid::english::list;
use crate::read::{Cause, Options, Wanted};
use crate::write::reports::verify::{COLUMNS, Judged};
use crate::write::{Printer, printable};
use groups::Groups;

#[derive(clap::Args)]
#[command(after_long_help = "\
Examples:
  ninefold verify attempts.csv
  ninefold verify results.jsonl --summary --by band
  ninefold verify results.jsonl --answer-column 'choices[0].text'
  ninefold verify puzzles.csv --answers replies.jsonl --id id")]
pub struct Args {
    /// Print accuracy and pass@k, not the verdicts
    #[arg(long, conflicts_with_all = ["out_dir", "keep_columns"])]
    summary: bool,
    /// The same by a column, source, clues or band
    #[arg(long, value_name = "NAME", conflicts_with_all = ["out_dir", "keep_columns"])]
    by: Option<String>,
    /// The column, key or path to judge
    #[arg(long, value_name = "NAME")]
    answer_column: Option<String>,
    /// The answers, in the order of the puzzles
    #[arg(long, value_name = "FILE", value_hint = clap::ValueHint::FilePath)]
    answers: Option<std::ffi::OsString>,
    /// The column that joins samples, or --answers
    #[arg(long, value_name = "NAME")]
    id: Option<String>,
    #[command(flatten)]
    pub(super) records: RecordArgs<TEXTS>,
}

impl Args {
    pub(super) fn run(&self, config: &Config) -> Result<Status> {
        let (mut run, mut file_field) = (Run::new(config, &COLUMNS), None);
        run.reading.keeps_columns = self.by.is_some() || self.id.is_some();
        if let Some(file) = &self.answers {
            let options = Options {
                wanted: Wanted::Replies,
                terms: config.reading.terms,
                answer_column: self.answer_column.clone(),
                id: self.id.clone(),
                ..Options::default()
            };
            let file = run.answers.insert(AnswerFile::open(file, options)?);
            file_field = Some((file.field_name.clone(), file.source.name()));
        } else {
            run.reading.wanted = Wanted::Scores;
            run.reading.answer_column = self.answer_column.clone();
        }
        let names = Mutex::new(BTreeSet::new());
        let judged = || match &file_field {
            Some((field, file)) => vec![field.get().unwrap_or(file).clone()],
            None => Vec::from_iter(lock(&names).iter().cloned()),
        };
        let groups = Mutex::new(Groups::new(self));
        let summary = |printer: &Printer| {
            lock(&groups).table(printer, &judged().join(", "), config.fields.as_deref())
        };
        let is_summary = self.summary || self.by.is_some();
        if is_summary {
            run.purpose = Purpose::Summary(&summary);
        }
        let notes = run.each_chunk(ENGINE_CHUNK, &|cases| {
            let (mut own_groups, mut last_name) = (Groups::new(self), None);
            let boards = cases.boards().filter(|_| is_summary);
            let mut outcomes = config.engine.classify(boards).into_iter();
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
                    own_groups.add(case, &replies, outcome)?;
                }
                judge(case, &replies, !is_summary)
            });
            lock(&groups).absorb(own_groups);
            reported
        })?;
        tell_score(&notes, &judged());
        Ok(notes.status)
    }
}

fn tell_score(notes: &Notes, judged: &[String]) {
    let correct = notes.with_verdict(Verdict::Correct);
    let all = correct + notes.with_verdict(Verdict::Wrong);
    // Rounded down, so that 100% means all.
    if let Some(share) = (10_000 * correct).checked_div(all) {
        let mut text = format!("{correct} of {all} correct ({}%)", share as f64 / 100.0);
        if !judged.is_empty() {
            text += ", judging ";
            text += &list(judged.iter().map(|name| format!("'{name}'")));
        }
        for (count, word) in notes.failures() {
            text += &format!("; {count} more {word}");
        }
        tell(&printable(&text));
    }
}

fn judge(case: &mut Case, replies: &Replies, prints: bool) -> Flow {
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
