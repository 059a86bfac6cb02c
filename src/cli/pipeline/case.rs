//! One record as a command sees it, with the means to report on it.

use super::sink::{Results, Sink};
use crate::batch::{Stopped, Turn};
use crate::board::Board;
use crate::cli::messages::notes::Kind;
use crate::input::{Grid, Reading};
use crate::output::reports::Verdict;
use crate::output::reports::check::unsolvable_text;
use crate::output::text::{self, Text};
use crate::output::{Format, Printer, Report, Subject};

/// Text past this size is delivered at once, so that one record's output can be endless.
const MOST_HELD: usize = 1 << 22;

/// A readable record, and the place for what is said about it.
pub(in crate::cli) struct Case<'a, 't, 's> {
    pub grid: &'a Grid,
    pub answer: Option<&'a Reading>,
    pub(super) subject: &'a Subject<'a>,
    pub(super) printer: &'a Printer,
    pub(super) results: &'a mut Results,
    pub(super) turn: &'a Turn<'t, 's, Sink>,
}

impl<'a> Case<'a, '_, '_> {
    pub fn puzzle(&self) -> &'a Board {
        &self.grid.board
    }

    pub fn format(&self) -> Format {
        self.printer.format_at(self.subject.index)
    }

    #[inline]
    pub fn print(&mut self, report: &impl Report) -> Result<(), Stopped> {
        self.printer
            .print(&mut self.results.text, self.subject, report);
        self.deliver_if_large()
    }

    /// Counts the verdict for the summary; if it `denies`, the exit status will say so.
    #[inline]
    pub fn tally(&mut self, verdict: Verdict, denies: bool) {
        self.results.notes.tally(verdict);
        if denies {
            self.results.notes.deny();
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
        let origin = self.subject.origin.unwrap_or_default();
        self.results
            .notes
            .add(kind, || format!("{origin}: {}", message()));
    }

    /// Writes to standard error, where no limit on messages applies.
    pub fn trace(&mut self, write: impl FnOnce(&mut Text)) -> Result<(), Stopped> {
        write(&mut self.results.trace);
        self.deliver_if_large()
    }

    pub fn trace_heading(&mut self) {
        let origin = self.subject.origin.unwrap_or_default();
        writeln!(self.results.trace, "{origin}: trace");
    }

    #[inline]
    fn deliver_if_large(&mut self) -> Result<(), Stopped> {
        if self.results.text.0.len() + self.results.trace.0.len() < MOST_HELD {
            return Ok(());
        }
        self.turn.with(|sink| sink.deliver(self.results))
    }
}
