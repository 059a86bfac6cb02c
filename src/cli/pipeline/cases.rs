//! The walk through a chunk's records. A command reports on those that are readable; the others,
//! and all that reading has to say, are reported here.

use std::sync::Arc;

use super::case::Case;
use super::chunk::{Block, Chunk};
use super::sink::{Results, Sink};
use crate::batch::{Stopped, Turn};
use crate::board::Board;
use crate::cli::messages::notes::{Kind, Notes};
use crate::cli::messages::wording::{self, source_name};
use crate::input::{LineNumber, Record, Remark};
use crate::output::reports::Verdict;
use crate::output::text::printable;
use crate::output::{Origin, Printer, Subject};

/// What is the same for every chunk of a run.
pub(super) struct Setting {
    pub printer: Printer,
    pub has_several_sources: bool,
    /// Whether the records come from a pipe. How many have arrived is then a matter of timing,
    /// which must not show in the results.
    pub is_streamed: bool,
    pub splits_by_source: bool,
}

pub(in crate::cli) struct Cases<'a, 't, 's> {
    pub(super) setting: &'a Setting,
    pub(super) chunk: &'a Chunk,
    pub(super) results: &'a mut Results,
    pub(super) turn: &'a Turn<'t, 's, Sink>,
}

impl<'a> Cases<'a, '_, '_> {
    /// The boards of the readable records, in order.
    pub fn puzzles(&self) -> impl Iterator<Item = &'a Board> + use<'a> {
        self.chunk.records.iter().filter_map(Record::board)
    }

    /// Calls `report` for each readable record with the next of `findings`, which has one for each.
    #[inline]
    pub fn each<T>(
        &mut self,
        findings: impl IntoIterator<Item = T>,
        mut report: impl FnMut(&mut Case, T) -> Result<(), Stopped>,
    ) -> Result<(), Stopped> {
        let (setting, chunk, turn) = (self.setting, self.chunk, self.turn);
        let (printer, mut findings) = (&setting.printer, findings.into_iter());
        let may_be_alone =
            !setting.has_several_sources && (setting.is_streamed || chunk.records.len() == 1);
        let mut records = chunk.records.iter().zip(chunk.offset..);
        for block in &chunk.blocks {
            let (source, results) = (&source_name(&block.source), &mut *self.results);
            let starts_file = setting.splits_by_source && block.offset == 0 && block.length > 0;
            if starts_file {
                results
                    .starts
                    .push((results.text.0.len(), Arc::clone(&block.source)));
            }
            let mut remarks = &block.remarks[..];
            for (place, (record, index)) in records.by_ref().take(block.length).enumerate() {
                note_remarks(&mut results.notes, source, &mut remarks, record.line);
                let subject = Subject {
                    origin: Some(Origin {
                        source,
                        line: record.line,
                    }),
                    index,
                    is_first: index == 0 || starts_file && place == 0,
                    is_alone: index == 0 && may_be_alone,
                    puzzle: record.board(),
                };
                results.notes.records += 1;
                printer.begin(&mut results.text, &subject);
                match &record.puzzle {
                    Ok(grid) => {
                        let mut case = Case {
                            grid,
                            answer: record.answer.as_ref(),
                            subject: &subject,
                            printer,
                            results,
                            turn,
                        };
                        report(
                            &mut case,
                            findings.next().expect("a finding for each puzzle"),
                        )?;
                    }
                    Err(fault) => {
                        printer.print(&mut results.text, &subject, &Verdict::Unreadable);
                        results.notes.tally(Verdict::Unreadable);
                        results.notes.add(Kind::UnreadableRecord, || {
                            located(source, fault.line, &wording::fault(fault))
                        });
                    }
                }
            }
            note_remarks(&mut results.notes, source, &mut remarks, LineNumber::MAX);
            note_failure(&mut results.notes, source, block);
        }
        Ok(())
    }
}

fn located(source: &str, line: LineNumber, message: &str) -> String {
    format!("{}: {message}", Origin { source, line })
}

/// Takes the remarks on the lines up to `last`.
#[inline]
fn note_remarks(notes: &mut Notes, source: &str, remarks: &mut &[Remark], last: LineNumber) {
    while let [remark, rest @ ..] = remarks
        && remark.line <= last
    {
        notes.add(Kind::Remark, || {
            located(source, remark.line, &printable(&remark.topic.to_string()))
        });
        *remarks = rest;
    }
}

fn note_failure(notes: &mut Notes, source: &str, block: &Block) {
    let Some(error) = &block.error else { return };
    let cause = printable(&error.to_string());
    match error.line() {
        Some(line) => notes.add(Kind::UnreadableFile, || located(source, line, &cause)),
        None if error.is_other_file() && !block.source.is_required() => {
            notes.add(Kind::SkippedFile, || format!("{source}: skipped: {cause}"));
        }
        None => notes.add(Kind::UnreadableFile, || format!("{source}: {cause}")),
    }
}
