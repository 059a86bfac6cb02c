//! One record as a command sees it, with the means to report on it.

use std::sync::Arc;

use super::chunk::{Block, Chunk};
use super::context::RunContext;
use super::kept_columns::Rewritten;
use super::sink::{Results, Sink, Start};
use super::typed;
use crate::cli::messages::notes::Kind;
use crate::cli::pipeline::batch::{Stopped, Turn};
use crate::grid::Grid;
use crate::grid::english::counted;
use crate::grid::equivalence::Shuffle;
use crate::read::foreign::Extras;
use crate::read::notation::Terms;
use crate::read::{Fields, Reading, Record};
use crate::solve::Deadline;
use crate::write::reports::Verdict;
use crate::write::reports::check::unsolvable_text;
use crate::write::text::Text;
use crate::write::{Format, Report, Subject};

/// Text past this size is delivered at once, so that one record's output can be endless.
const MOST_HELD: usize = 1 << 22;

/// Only this many pasted puzzles are diagnosed: whoever pastes more is not looking for a typo.
const MOST_DIAGNOSED: u64 = 20;

/// A readable record, and the results that its report and messages go to.
pub(in crate::cli) struct Case<'a, 't, 's> {
    pub grid: &'a Grid,
    pub answer: Option<&'a Reading>,
    pub(super) subject: &'a Subject<'a>,
    pub(super) context: &'a RunContext,
    pub(super) chunk: &'a Chunk,
    pub(super) block: &'a Block,
    pub(super) results: &'a mut Results,
    pub(super) turn: &'a Turn<'t, 's, Sink>,
}

impl<'a> Case<'a, '_, '_> {
    pub(super) fn record(&self) -> &'a Record {
        &self.chunk.parsed.records[self.place()]
    }

    /// The record's own columns or keys, if the run keeps them.
    pub fn fields(&self) -> Fields<'a> {
        self.chunk.parsed.columns.of(&self.record().columns)
    }

    /// What came with the puzzle, if it is from a link.
    pub fn extras(&self) -> Option<&'a Extras> {
        let all = &self.chunk.parsed.extras;
        Some(&all[all.binary_search_by_key(&self.place(), |own| own.0).ok()?].1)
    }

    /// Ends the whole run at this record.
    pub fn stop(&mut self, error: anyhow::Error) -> Result<(), Stopped> {
        self.results.error =
            Some(error.context(self.subject.origin.unwrap_or_default().to_string()));
        self.deliver()
    }

    pub fn format(&self) -> Format {
        self.context.printer.format_at(self.subject.index)
    }

    /// How many records came before this one in the run.
    pub fn index(&self) -> u64 {
        self.subject.index
    }

    /// How many records came before this one in its chunk.
    pub fn place(&self) -> usize {
        (self.subject.index - self.chunk.offset) as usize
    }

    /// Prints a report on a puzzle that has been made from the record's.
    #[inline]
    pub fn print_about(&mut self, puzzle: &Grid, report: &impl Report) -> Result<(), Stopped> {
        let subject = Subject {
            puzzle: Some(puzzle),
            ..*self.subject
        };
        self.context
            .printer
            .print(&mut self.results.text, &subject, report);
        self.deliver_if_large()
    }

    /// Like `print_about`, but also applies `change` to the grids in the record's own columns.
    pub fn print_changed(
        &mut self,
        puzzle: &Grid,
        change: &Shuffle,
        report: &impl Report,
    ) -> Result<(), Stopped> {
        let row = self
            .subject
            .row
            .map(|row| Rewritten::new(row, Terms::of(self.grid), change));
        let subject = Subject {
            puzzle: Some(puzzle),
            row: row.as_ref().map(|row| row as _),
            ..*self.subject
        };
        self.context
            .printer
            .print(&mut self.results.text, &subject, report);
        self.deliver_if_large()
    }

    /// Copies the record from the input. False unless it is a line or a table's row.
    #[inline]
    pub fn print_as_it_stood(&mut self) -> bool {
        let (printer, own) = (&self.context.printer, &self.record().text);
        let text = &self.chunk.text[self.block.text.clone()][own.start as usize..own.end as usize];
        let Results {
            text: out, starts, ..
        } = &mut *self.results;
        let start = out.0.len();
        if text.is_empty() {
            return false;
        } else if printer.with_source {
            write!(out, "{}\t", self.subject.origin.unwrap_or_default());
        } else if let Some(header) = self.block.piece.as_ref().and_then(|piece| piece.header())
            && !matches!(starts.last(), Some((_, Start::Table(last))) if Arc::ptr_eq(last, header))
        {
            starts.push((start, Start::Table(Arc::clone(header))));
        }
        out.0.extend_from_slice(text);
        out.push(if matches!(text, [.., b'\n' | b'\r']) {
            ""
        } else {
            "\n"
        });
        printer.make_safe(out, start);
        true
    }

    /// Leaves a blank line after a drawing.
    pub fn set_apart(&mut self) {
        if self.format() == Format::Grid {
            self.results.text.push("\n");
        }
    }

    #[inline(always)]
    pub fn print(&mut self, report: &impl Report) -> Result<(), Stopped> {
        self.context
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

    /// Runs a search that may take long, under the time limit, and lets the progress bar name it.
    pub fn search<T>(&mut self, search: impl FnOnce(&mut Self, Deadline) -> T) -> T {
        let (context, origin) = (self.context, self.subject.origin.unwrap_or_default());
        context.search(|| origin.to_string(), |deadline| search(self, deadline))
    }

    /// Reports that time ran out.
    pub fn give_up(&mut self) -> Result<(), Stopped> {
        let seconds = self
            .context
            .config
            .timeout
            .unwrap_or_default()
            .as_secs_f64();
        self.refuse_undecided(format!("undecided after {seconds} s; see --timeout"))
    }

    pub fn refuse_undecided(&mut self, cause: String) -> Result<(), Stopped> {
        self.fail(Kind::Undecided, Verdict::Undecided, cause)
    }

    pub fn refuse_unreadable(&mut self, cause: String) -> Result<(), Stopped> {
        self.fail(Kind::UnreadableRecord, Verdict::Unreadable, cause)
    }

    fn fail(&mut self, kind: Kind, verdict: Verdict, cause: String) -> Result<(), Stopped> {
        self.note(kind, || cause);
        self.tally(verdict, false);
        if self.context.lines_up {
            self.print(&verdict)
        } else {
            Ok(())
        }
    }

    /// Reports that the puzzle is not of a kind that `what` names.
    pub fn refuse_other_kind(&mut self, what: &str) -> Result<(), Stopped> {
        let kind = match self.grid.numbers().len().isqrt() {
            _ if self.grid.shape().has_several_grids() => self.grid.shape().size_in_words(),
            _ if self.grid.is_variant() => "puzzle with other rules".into(),
            _ if self.grid.general().is_some_and(|puzzle| puzzle.has_marks()) => {
                "puzzle with pencil marks".into()
            }
            side => format!("{side}×{side} puzzle"),
        };
        self.refuse_unsupported(format!("{what}, and this is a {kind}"))
    }

    pub fn refuse_unsupported(&mut self, cause: String) -> Result<(), Stopped> {
        self.fail(Kind::Unsupported, Verdict::Unsupported, cause)
    }

    /// Reports only that the puzzle has no solution, or several.
    pub fn refuse(&mut self, verdict: Verdict) -> Result<(), Stopped> {
        self.tally(verdict, true);
        self.note_improper(verdict, "");
        self.print(&verdict)
    }

    /// Notes that the puzzle has no solution, or more than one. `several` is appended to the latter message.
    pub fn note_improper(&mut self, verdict: Verdict, several: &str) {
        let grid = self.grid;
        let is_typed = self.context.is_typed && self.subject.index < MOST_DIAGNOSED;
        if is_typed && matches!(verdict, Verdict::Unsolvable | Verdict::Multiple) {
            let paint = self.context.printer.paint;
            self.search(|case, deadline| {
                typed::diagnosis(
                    &mut case.results.trace,
                    paint,
                    grid,
                    verdict,
                    case.context.config.solvers(deadline),
                )
            });
        }
        let advice = match grid {
            _ if is_typed || !self.subject.is_alone => "",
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
                counted(limit, "solution")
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
