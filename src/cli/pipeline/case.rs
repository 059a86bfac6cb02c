//! One record as a command sees it, with the means to report on it.

use std::sync::Arc;

use super::sink::Start;
use super::{Block, Chunk, Context, Results};
use crate::cli::batch::{Flush, Stopped};
use crate::cli::messages::{Kind, Watched};
use crate::grid::english::counted;
use crate::grid::{Grid, Shuffle};
use crate::read::foreign::Extras;
use crate::read::{Fields, Reading, Record, Terms, rewritten};
use crate::solve::{Solvers, Undecided};
use crate::write::reports::check::{Checked, unsolvable_text};
use crate::write::{Canvas, Format, Origin, Report, Row, Subject, Text, Verdict};

/// Text past this size is delivered at once, so that one record's output can be endless.
const MOST_HELD: usize = 1 << 22;

/// Only this many pasted puzzles are diagnosed: whoever pastes more is not looking for a typo.
const MOST_DIAGNOSED: u64 = 20;

/// Why the report on a record ends early.
#[derive(derive_more::From)]
pub enum Halt {
    /// The whole run is over.
    Stopped(Stopped),
    /// The record is reported as undecided, and the run goes on.
    TimedOut(Undecided),
}

pub type Flow<T = ()> = Result<T, Halt>;

/// A readable record, and the results that its report and messages go to.
pub struct Case<'a> {
    pub grid: &'a Grid,
    pub answer: Option<&'a Reading>,
    pub(super) subject: &'a Subject<'a>,
    pub(super) context: &'a Context<'a>,
    pub(super) chunk: &'a Chunk,
    pub(super) block: &'a Block,
    pub(super) results: &'a mut Results,
    pub(super) flush: Flush<'a, Results>,
}

impl<'a> Case<'a> {
    pub(super) fn record(&self) -> &'a Record {
        &self.chunk.parsed.records[self.place()]
    }

    pub fn origin(&self) -> Origin<'a> {
        self.subject.origin.unwrap_or_default()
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

    /// The solvers, for a search that may take long. Its time starts now, and the progress bar may name it.
    pub fn search(&self) -> Watched<Solvers> {
        self.context.search(|| self.origin().to_string())
    }

    #[inline(always)]
    pub fn print(&mut self, report: &impl Report) -> Flow {
        self.print_as(self.subject, report)
    }

    /// Prints a report on a puzzle that has been made from the record's.
    pub fn print_about(&mut self, puzzle: &Grid, report: &impl Report) -> Flow {
        let mut subject = *self.subject;
        subject.puzzle = Some(puzzle);
        self.print_as(&subject, report)
    }

    /// Like `print_about`, but also applies `change` to the grids in the record's own columns.
    pub fn print_changed(&mut self, puzzle: &Grid, change: &Shuffle, report: &impl Report) -> Flow {
        let (mut subject, terms) = (*self.subject, Terms::of(self.grid));
        let values = subject.row.iter().flat_map(|row| row.values);
        let texts = Vec::from_iter(values.clone().map(|&own| rewritten(own, terms, change)));
        let values = Vec::from_iter(values.zip(&texts).map(|(own, text)| own.replaced(text)));
        subject.puzzle = Some(puzzle);
        subject.row = subject.row.map(|row| Row::new(row.selection, &values));
        self.print_as(&subject, report)
    }

    #[inline(always)]
    fn print_as(&mut self, subject: &Subject, report: &impl Report) -> Flow {
        let printer = &self.context.printer;
        printer.print(&mut self.results.text, subject, report);
        self.flush_if_large()
    }

    /// Copies the record from the input. False unless it is a line or a table's row.
    pub fn print_verbatim(&mut self) -> bool {
        let (printer, origin, own) = (&self.context.printer, self.origin(), &self.record().text);
        let text = &self.chunk.text[self.block.text.clone()][own.start as usize..own.end as usize];
        let (out, starts) = (&mut self.results.text, &mut self.results.starts);
        let start = out.0.len();
        if text.is_empty() {
            return false;
        } else if printer.with_source {
            write!(out, "{origin}\t");
        } else if let Some(header) = self.block.piece.as_ref().and_then(|piece| piece.header())
            && !matches!(starts.last(), Some((_, Start::Table(last))) if Arc::ptr_eq(last, header))
        {
            starts.push((start, Start::Table(Arc::clone(header))));
        }
        out.0.extend_from_slice(text);
        if !matches!(text, [.., b'\n' | b'\r']) {
            out.push("\n");
        }
        printer.make_safe(out, start);
        true
    }

    /// Leaves a blank line after a drawing.
    pub fn set_apart(&mut self) {
        if self.format() == Format::Grid {
            self.results.text.push("\n");
        }
    }

    /// Counts the verdict for the summary; if it `denies`, the exit status will say so.
    pub fn tally(&mut self, verdict: Verdict, denies: bool) {
        self.results.notes.tally(verdict, denies);
    }

    /// Reports that the record is unreadable, undecided or unsupported.
    pub fn fail(&mut self, verdict: Verdict, cause: impl Into<String>) -> Flow {
        self.note(Kind::of_failure(verdict), || cause.into());
        self.tally(verdict, false);
        if self.context.lines_up {
            self.print(&verdict)?;
        }
        Ok(())
    }

    #[cold]
    pub(super) fn time_out(&mut self) -> Flow {
        let timeout = self.context.config.timeout.unwrap_or_default();
        let cause = format!("undecided after {} s; see --timeout", timeout.as_secs_f64());
        self.fail(Verdict::Undecided, cause)
    }

    /// Reports that the puzzle is not of a kind that `what` names.
    pub fn refuse_other_kind(&mut self, what: &str) -> Flow {
        let has_marks = self.grid.general().is_some_and(|puzzle| puzzle.has_marks());
        let kind = match self.grid.numbers().len().isqrt() {
            _ if self.grid.shape().has_several_grids() => self.grid.shape().size_in_words(),
            _ if self.grid.is_variant() => "puzzle with other rules".into(),
            _ if has_marks => "puzzle with pencil marks".into(),
            side => format!("{side}×{side} puzzle"),
        };
        let cause = format!("{what}, and this is a {kind}");
        self.fail(Verdict::Unsupported, cause)
    }

    /// Reports only that the puzzle has no solution, or several.
    pub fn refuse(&mut self, verdict: Verdict) -> Flow {
        self.tally(verdict, true);
        self.note_improper(verdict, "");
        self.print(&verdict)
    }

    /// Notes that the puzzle has no solution, or more than one. `several` is appended to the latter message.
    pub fn note_improper(&mut self, verdict: Verdict, several: &str) {
        let grid = self.grid;
        let is_typed = self.context.is_typed && self.subject.index < MOST_DIAGNOSED;
        // Whoever pastes a puzzle gets the diagnosis of `check --why`, to save pasting it again.
        if is_typed && matches!(verdict, Verdict::Unsolvable | Verdict::Multiple) {
            let (mut checked, paint) = (Checked::new(grid, verdict), self.context.printer.paint);
            if checked.explain(*self.search()).is_ok() {
                checked.draw(&mut Canvas::new(&mut self.results.trace, paint, usize::MAX));
            }
        }
        let advice = match grid {
            _ if is_typed || !self.subject.is_alone => "",
            Grid::Standard(_) => "; 'ninefold check --why' can look for a typo",
            Grid::General(..) => "; 'ninefold check --why' says more",
        };
        let unsolvable = || format!("{}{advice}", unsolvable_text(&grid.puzzle()));
        let multiple = || format!("multiple solutions{several}{advice}");
        match verdict {
            Verdict::Unsolvable => self.note(Kind::UNSOLVABLE, unsolvable),
            Verdict::Multiple => self.note(Kind::MULTIPLE, multiple),
            _ => {}
        }
    }

    pub fn note_limit(&mut self, limit: u64) {
        self.note(Kind::LIMIT_REACHED, || {
            let limit = counted(limit, "solution");
            format!("reached the limit of {limit}; see --limit")
        });
    }

    pub fn note(&mut self, kind: Kind, message: impl FnOnce() -> String) {
        let origin = self.origin();
        self.results.notes.add(kind, origin, message);
    }

    /// Writes to standard error, where no limit on messages applies.
    pub fn trace(&mut self, write: impl FnOnce(&mut Text)) -> Flow {
        write(&mut self.results.trace);
        self.flush_if_large()
    }

    /// Ends the whole run at this record.
    pub fn stop(&mut self, error: anyhow::Error) -> Flow {
        self.results.error = Some(error.context(self.origin().to_string()));
        Ok((self.flush)(self.results)?)
    }

    fn flush_if_large(&mut self) -> Flow {
        if self.results.text.0.len() + self.results.trace.0.len() >= MOST_HELD {
            (self.flush)(self.results)?;
        }
        Ok(())
    }
}
