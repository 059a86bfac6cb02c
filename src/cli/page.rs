//! A chunk of records as a command sees it, with the means to report on each.

use std::sync::Arc;

use super::notes::{Kind, Notes};
use super::sink::{Parcel, Sink};
use crate::batch::{Stopped, Turn};
use crate::board::Board;
use crate::input::{Chunk, Grid, LineNumber, Part, Reading, Record};
use crate::output::reports::Verdict;
use crate::output::reports::check::unsolvable_text;
use crate::output::text::{self, Text};
use crate::output::{Format, Layout, Report, Subject};

/// Text past this size is delivered at once, so that one record's output can be endless.
const PARCEL_SIZE: usize = 1 << 22;

/// What is the same for every chunk of a run.
pub(super) struct Setting {
    pub layout: Layout,
    pub has_several_sources: bool,
    /// Whether the records come from a pipe. How many have arrived is then a matter of timing,
    /// which must not show in the results.
    pub is_streamed: bool,
    pub splits_by_source: bool,
    /// Whether a result takes several lines, so that a blank line must set it apart.
    pub in_paragraphs: bool,
}

pub(super) struct Page<'a, 't, 's> {
    pub setting: &'a Setting,
    pub chunk: &'a Chunk,
    pub parcel: &'a mut Parcel,
    pub turn: &'a Turn<'t, 's, Sink>,
}

/// One readable record, and the place for what is said about it.
pub(super) struct Entry<'a, 't, 's> {
    pub grid: &'a Grid,
    pub answer: Option<&'a Reading>,
    subject: &'a Subject<'a>,
    layout: &'a Layout,
    parcel: &'a mut Parcel,
    turn: &'a Turn<'t, 's, Sink>,
}

impl<'a> Page<'a, '_, '_> {
    /// The boards of the readable records, in order.
    pub fn puzzles(&self) -> impl Iterator<Item = &'a Board> + use<'a> {
        self.chunk.records.iter().filter_map(Record::board)
    }

    /// Calls `report` for each readable record with the next of `results`, and reports on the
    /// unreadable ones itself.
    #[inline]
    pub fn each<T>(
        &mut self,
        results: impl IntoIterator<Item = T>,
        mut report: impl FnMut(&mut Entry, T) -> Result<(), Stopped>,
    ) -> Result<(), Stopped> {
        let (setting, chunk, turn) = (self.setting, self.chunk, self.turn);
        let (layout, mut results) = (&setting.layout, results.into_iter());
        let is_alone = |index| {
            !setting.has_several_sources
                && index == 0
                && (setting.is_streamed || chunk.records.len() == 1)
        };
        let mut records = chunk.records.iter().zip(chunk.offset..);
        for part in &chunk.parts {
            let name = text::source_name(&part.source);
            if setting.splits_by_source && part.length > 0 {
                self.parcel
                    .starts
                    .push((self.parcel.text.0.len(), Arc::clone(&part.source)));
            }
            for ((record, index), in_source) in
                records.by_ref().take(part.length).zip(part.offset..)
            {
                let subject = Subject {
                    origin: Some((&name, record.line)),
                    index,
                    is_alone: is_alone(index),
                    puzzle: record.board(),
                };
                self.parcel.notes.records += 1;
                let is_first = if setting.splits_by_source {
                    in_source == 0
                } else {
                    index == 0
                };
                let format = layout.format_at(index);
                if !is_first
                    && (format == Format::Grid || setting.in_paragraphs && format == Format::Line)
                {
                    self.parcel.text.push("\n");
                }
                match &record.puzzle {
                    Ok(grid) => {
                        let mut entry = Entry {
                            grid,
                            answer: record.answer.as_ref(),
                            subject: &subject,
                            layout,
                            parcel: self.parcel,
                            turn,
                        };
                        results
                            .next()
                            .map_or(Ok(()), |result| report(&mut entry, result))?;
                    }
                    Err(fault) => {
                        layout.print(&mut self.parcel.text, &subject, &Verdict::Unreadable);
                        self.parcel.notes.tally(Verdict::Unreadable);
                        self.parcel.notes.add(Kind::UnreadableRecord, || {
                            located(&name, fault.line, &text::fault(fault))
                        });
                    }
                }
            }
            note_trouble(&mut self.parcel.notes, part, &name);
        }
        Ok(())
    }
}

fn located(name: &str, line: LineNumber, message: &str) -> String {
    format!("{name}:{line}: {message}")
}

fn note_trouble(notes: &mut Notes, part: &Part, name: &str) {
    let Some(trouble) = &part.trouble else { return };
    let cause = text::printable(&trouble.to_string());
    match trouble.line() {
        Some(line) => notes.add(Kind::UnreadableFile, || located(name, line, &cause)),
        None if trouble.is_other_file() && !part.source.is_required() => {
            notes.add(Kind::SkippedFile, || format!("{name}: skipped: {cause}"));
        }
        None => notes.add(Kind::UnreadableFile, || format!("{name}: {cause}")),
    }
}

impl<'a> Entry<'a, '_, '_> {
    pub fn puzzle(&self) -> &'a Board {
        &self.grid.board
    }

    pub fn format(&self) -> Format {
        self.layout.format_at(self.subject.index)
    }

    #[inline]
    pub fn print(&mut self, report: &impl Report) -> Result<(), Stopped> {
        self.layout
            .print(&mut self.parcel.text, self.subject, report);
        self.deliver_if_large()
    }

    /// Counts the verdict for the summary; if it `denies`, the exit status will say so.
    #[inline]
    pub fn tally(&mut self, verdict: Verdict, denies: bool) {
        self.parcel.notes.tally(verdict);
        if denies {
            self.parcel.notes.deny();
        }
        if verdict == Verdict::Multiple {
            self.note_unused_marks();
        }
    }

    /// Says, of a puzzle with several solutions, that its pencil marks may rule some of them out.
    pub fn note_unused_marks(&mut self) {
        if self.grid.marks.is_some() {
            self.note(Kind::UnusedMarks, || "only the cells with one candidate are taken as clues; the other pencil marks may rule out some solutions".into());
        }
    }

    /// Reports only that the puzzle has no solution, or several.
    pub fn refuse(&mut self, verdict: Verdict) -> Result<(), Stopped> {
        self.tally(verdict, true);
        self.note_improper(verdict, "");
        self.print(&verdict)
    }

    /// A message on a puzzle that has no solution, or has `several`.
    pub fn note_improper(&mut self, verdict: Verdict, several: &str) {
        let puzzle = self.puzzle();
        let advice = if self.subject.is_alone {
            "; 'ninefold check --why' can look for a typo"
        } else {
            ""
        };
        match verdict {
            Verdict::Unsolvable => self.note(Kind::Unsolvable, || {
                format!("{}{advice}", unsolvable_text(puzzle))
            }),
            Verdict::Multiple => self.note(Kind::Multiple, || {
                format!("multiple solutions{several}{advice}")
            }),
            _ => {}
        }
    }

    pub fn note_limit(&mut self, limit: u64) {
        self.note(Kind::LimitReached, || {
            format!(
                "reached the limit of {}; see --limit",
                text::counted(limit, "solution")
            )
        });
    }

    pub fn note(&mut self, kind: Kind, message: impl FnOnce() -> String) {
        let (name, line) = self.subject.origin.unwrap_or_default();
        self.parcel
            .notes
            .add(kind, || located(name, line, &message()));
    }

    /// Writes to standard error, where no limit on messages applies.
    pub fn trace(&mut self, write: impl FnOnce(&mut Text)) -> Result<(), Stopped> {
        write(&mut self.parcel.trace);
        self.deliver_if_large()
    }

    pub fn trace_heading(&mut self) {
        let (name, line) = self.subject.origin.unwrap_or_default();
        writeln!(self.parcel.trace, "{}", located(name, line, "trace"));
    }

    #[inline]
    fn deliver_if_large(&mut self) -> Result<(), Stopped> {
        if self.parcel.text.0.len() + self.parcel.trace.0.len() < PARCEL_SIZE {
            return Ok(());
        }
        self.turn.with(|sink| sink.deliver(self.parcel))
    }
}
