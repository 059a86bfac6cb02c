//! One record as a command sees it, with the means to report on it.

use super::setting::Setting;
use super::sink::{Results, Sink};
use crate::batch::{Stopped, Turn};
use crate::cli::messages::notes::Kind;
use crate::input::Reading;
use crate::model::Deadline;
use crate::output::reports::Verdict;
use crate::output::reports::check::unsolvable_text;
use crate::output::text::{self, Text};
use crate::output::{Format, Report, Subject};
use crate::puzzle::Grid;

/// Text past this size is delivered at once, so that one record's output can be endless.
const MOST_HELD: usize = 1 << 22;

/// A readable record, and the place for what is said about it.
pub(in crate::cli) struct Case<'a, 't, 's> {
    pub grid: &'a Grid,
    pub answer: Option<&'a Reading>,
    pub(super) subject: &'a Subject<'a>,
    pub(super) setting: &'a Setting,
    pub(super) results: &'a mut Results,
    pub(super) turn: &'a Turn<'t, 's, Sink>,
}

impl Case<'_, '_, '_> {
    pub fn format(&self) -> Format {
        self.setting.printer.format_at(self.subject.index)
    }

    #[inline(always)]
    pub fn print(&mut self, report: &impl Report) -> Result<(), Stopped> {
        self.setting
            .printer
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
    }

    /// Runs a search that may take long, in view of the progress bar and with its time limit.
    pub fn search<T>(&mut self, search: impl FnOnce(&mut Self, Deadline) -> T) -> T {
        let (setting, origin) = (self.setting, self.subject.origin.unwrap_or_default());
        setting.search(|| origin.to_string(), |deadline| search(self, deadline))
    }

    /// Reports that time ran out.
    pub fn give_up(&mut self) -> Result<(), Stopped> {
        let seconds = self.setting.timeout.unwrap_or_default().as_secs_f64();
        self.note(Kind::Undecided, || {
            format!("undecided after {seconds} s; see --timeout")
        });
        self.tally(Verdict::Undecided, false);
        self.print(&Verdict::Undecided)
    }

    /// Reports that `what` is only for standard Sudoku.
    pub fn refuse_other_kind(&mut self, what: &str) -> Result<(), Stopped> {
        let kind = match self.grid.numbers().len().isqrt() {
            _ if self.grid.is_variant() => "puzzle with other rules".into(),
            side => format!("{side}×{side} puzzle"),
        };
        self.refuse_unsupported(format!(
            "{what} for standard 9×9 Sudoku, and this is a {kind}"
        ))
    }

    pub fn refuse_unsupported(&mut self, cause: String) -> Result<(), Stopped> {
        self.note(Kind::Unsupported, || cause);
        self.tally(Verdict::Unsupported, false);
        self.print(&Verdict::Unsupported)
    }

    /// Reports only that the puzzle has no solution, or several.
    pub fn refuse(&mut self, verdict: Verdict) -> Result<(), Stopped> {
        self.tally(verdict, true);
        self.note_improper(verdict, "");
        self.print(&verdict)
    }

    /// A message on a puzzle that has no solution, or has `several`.
    pub fn note_improper(&mut self, verdict: Verdict, several: &str) {
        let grid = self.grid;
        let advice = match grid {
            _ if !self.subject.is_alone => "",
            Grid::Standard(_) => "; 'ninefold check --why' can look for a typo",
            Grid::General(..) => "; 'ninefold check --why' says more",
        };
        match verdict {
            Verdict::Unsolvable => self.note(Kind::Unsolvable, || {
                format!("{}{advice}", unsolvable_text(&grid.puzzle()))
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
        self.deliver()
    }

    pub(super) fn deliver(&mut self) -> Result<(), Stopped> {
        self.turn.with(|sink| sink.deliver(self.results))
    }
}
