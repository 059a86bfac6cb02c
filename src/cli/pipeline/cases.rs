//! The walk through a chunk's records. A command reports on those that are readable; the others,
//! and the reader's remarks and errors, are reported here.

use std::sync::Arc;

use super::case::Halt;
use super::sink::Start;
use super::{Block, Case, Chunk, Context, Flow, Kept, Results};
use crate::cli::batch::{Flush, SharedInOrder};
use crate::cli::messages::{Kind, Notes, fault_text};
use crate::cli::sources::Cut;
use crate::grid::{Board, Grid, Puzzle};
use crate::read::{Cause, LineNumber, Record, Remark};
use crate::solve::{Decided, Engine, Outcome, Solvers};
use crate::write::{Origin, Subject, Template, Verdict, printable};

pub struct Cases<'a> {
    pub(super) context: &'a Context<'a>,
    pub(super) chunk: &'a Chunk,
    pub(super) results: &'a mut Results,
    pub(super) flush: Flush<'a, Results>,
}

impl<'a> Cases<'a> {
    pub fn engine(&self) -> Engine {
        self.context.config.engine
    }

    /// The standard puzzles, in order.
    pub fn boards(&self) -> impl Iterator<Item = &'a Board> + use<'a> {
        self.chunk.parsed.records.iter().filter_map(Record::board)
    }

    /// For each record, its grid if it is readable.
    pub fn grids(&self) -> impl Iterator<Item = Option<&'a Grid>> + use<'a> {
        let records = self.chunk.parsed.records.iter();
        records.map(|record| record.puzzle.as_ref().ok())
    }

    /// Uses a shared value after all earlier chunks. Every chunk must call this before it reports anything.
    pub fn in_turn<T>(&self, shared: &SharedInOrder<T>, act: impl FnOnce(&mut T)) {
        shared.with(self.chunk.number, act);
    }

    /// Calls `report` on each puzzle with a finding: for a standard puzzle the next of `standard`, which has
    /// one for each, and for any other the result of `search`.
    pub fn each_with<T: Clone + Send + Sync>(
        &mut self,
        standard: impl IntoIterator<Item = T>,
        search: impl Fn(&Puzzle, Solvers) -> Decided<T> + Sync,
        mut report: impl FnMut(&mut Case, T) -> Flow,
    ) -> Flow {
        let (context, puzzles) = (self.context, self.chunk.general_puzzles());
        let search = |index: usize| {
            let (block, line, puzzle) = puzzles[index];
            search(puzzle, *context.search(|| block.origin(line)))
        };
        let mut standard = standard.into_iter();
        let walk = |next_found: &mut dyn FnMut() -> Decided<T>| {
            self.each(|case| {
                let finding = match case.grid {
                    Grid::Standard(_) => standard.next().expect("a finding for each puzzle"),
                    Grid::General(puzzle, ..) => {
                        // Earlier results are written first, since this search may never end.
                        if puzzle.side() >= 9 {
                            (case.flush)(case.results)?;
                        }
                        next_found()?
                    }
                };
                report(case, finding)
            })
        };
        let threads = || context.config.output.threads();
        context.lookahead.run(puzzles.len(), threads, &search, walk)
    }

    /// A fast path for a chunk of unique puzzles with no messages. Returns false, printing nothing, if unusable.
    pub fn print_if_all_unique(&mut self, outcomes: &[Outcome]) -> bool {
        let (records, [block]) = (&self.chunk.parsed.records, &self.chunk.blocks[..]) else {
            return false;
        };
        let is_unique = |outcome| matches!(outcome, &Outcome::Unique(_));
        let is_plain = block.offset > 0
            && block.remarks.is_empty()
            && block.error.is_none()
            && outcomes.len() == records.len()
            && outcomes.iter().all(is_unique);
        let template = || Template::new(&self.context.printer, &block.source.name());
        let Some(template) = is_plain.then(template).flatten() else {
            return false;
        };
        for (record, outcome) in records.iter().zip(outcomes) {
            if let (Some(puzzle), Outcome::Unique(solution)) = (record.board(), outcome) {
                template.fill(&mut self.results.text, record.line, puzzle, solution);
                self.results.notes.tally(Verdict::Unique, false);
            }
        }
        self.results.notes.records += records.len() as u64;
        true
    }

    /// Calls `report` for each readable record.
    pub fn each(&mut self, mut report: impl FnMut(&mut Case) -> Flow) -> Flow {
        let (context, chunk, flush) = (self.context, self.chunk, self.flush);
        let (printer, results) = (&context.printer, &mut *self.results);
        let is_only_record = chunk.parsed.records.len() == 1
            && chunk.blocks.iter().all(|block| block.cut != Cut::Full);
        let may_be_alone = !context.has_several_sources && (context.is_streamed || is_only_record);
        for block in &chunk.blocks {
            let source = &block.source.name();
            let records = &chunk.parsed.records[block.records.clone()];
            let starts_file = context.splits_by_source && block.offset == 0 && !records.is_empty();
            if starts_file {
                let start = Start::Source(Arc::clone(&block.source));
                results.starts.push((results.text.0.len(), start));
            }
            let keep = |request| Box::new(Kept::new(request, block, &chunk.parsed.columns));
            let mut kept = context.request.as_ref().map(keep);
            let mut remarks = &block.remarks[..];
            let first = chunk.offset + block.records.start as u64;
            for (record, index) in records.iter().zip(first..) {
                let origin = Origin::new(source, record.line);
                note_remarks(&mut results.notes, origin, &mut remarks);
                let mut subject = Subject {
                    origin: Some(origin),
                    index,
                    is_first: index == 0 || starts_file && index == first,
                    is_alone: index == 0 && may_be_alone,
                    puzzle: record.puzzle.as_ref().ok(),
                    row: None,
                };
                if let Some(kept) = &mut kept {
                    if let Err(error) = kept.take(record, &subject, &mut results.notes) {
                        results.error = Some(error.context(source.clone()));
                        return Ok(flush(results)?);
                    } else if subject.is_first {
                        let header = printer.header(Some(kept.row().selection));
                        results.text.0.extend(header);
                    }
                    subject.row = Some(kept.row());
                }
                results.notes.records += 1;
                if context.lines_up {
                    printer.begin(&mut results.text, &subject);
                }
                match &record.puzzle {
                    Ok(grid) => {
                        let mut case = Case {
                            grid,
                            answer: record.answer.as_ref(),
                            subject: &subject,
                            context,
                            chunk,
                            block,
                            results,
                            flush,
                        };
                        match report(&mut case) {
                            Err(Halt::TimedOut(_)) => case.time_out()?,
                            reported => reported?,
                        }
                    }
                    Err(fault) => {
                        let verdict = match fault.cause {
                            Cause::Unread(_) => Verdict::Unsupported,
                            Cause::Undecided(_) => Verdict::Undecided,
                            _ => Verdict::Unreadable,
                        };
                        if context.lines_up {
                            printer.print(&mut results.text, &subject, &verdict);
                        }
                        let (kind, line) = (Kind::of_failure(verdict), fault.line);
                        let notes = &mut results.notes;
                        notes.tally(verdict, false);
                        notes.add(kind, Origin { source, line }, || fault_text(fault));
                    }
                }
            }
            let end = Origin::new(source, LineNumber::MAX);
            note_remarks(&mut results.notes, end, &mut remarks);
            note_failure(&mut results.notes, source, block);
        }
        Ok(())
    }
}

/// Moves the remarks on the lines as far as `upto` into `notes`.
#[inline(always)]
fn note_remarks(notes: &mut Notes, upto: Origin, remarks: &mut &[(LineNumber, Remark)]) {
    while let &[(line, ref remark), ref rest @ ..] = *remarks
        && line <= upto.line
    {
        let text = || printable(&remark.to_string());
        notes.add(Kind::REMARK, Origin { line, ..upto }, text);
        *remarks = rest;
    }
}

fn note_failure(notes: &mut Notes, source: &str, block: &Block) {
    let Some(error) = &block.error else { return };
    let cause = || printable(&error.to_string());
    match error.line() {
        Some(line) => notes.add(Kind::UNREADABLE_FILE, Origin { source, line }, cause),
        None if error.is_other_file() && !block.source.is_required() => {
            notes.add(Kind::SKIPPED_FILE, format!("{source}: skipped"), cause);
        }
        None => notes.add(Kind::UNREADABLE_FILE, source, cause),
    }
}
