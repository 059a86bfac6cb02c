//! The walk through a chunk's records. A command reports on those that are readable; the others,
//! and the reader's remarks and errors, are reported here.

use std::sync::Arc;

use super::case::Case;
use super::chunk::{Block, Chunk};
use super::context::RunContext;
use super::kept_columns::{Kept, Request};
use super::sink::{Results, Sink, Start};
use crate::cli::messages::notes::{Kind, Notes};
use crate::cli::messages::wording::{self, source_name};
use crate::cli::pipeline::batch::{SharedInOrder, Stopped, Turn};
use crate::cli::sources::Cut;
use crate::grid::board::Board;
use crate::grid::{Grid, Puzzle};
use crate::read::{Cause, LineNumber, Record, Remark};
use crate::solve::Outcome;
use crate::solve::{Deadline, Undecided};
use crate::write::reports::Verdict;
use crate::write::text::printable;
use crate::write::{Origin, Printer, Row, Subject, Template};

pub(in crate::cli) struct Cases<'a, 't, 's> {
    pub(super) context: &'a RunContext,
    pub(super) chunk: &'a Chunk,
    pub(super) results: &'a mut Results,
    pub(super) turn: &'a Turn<'t, 's, Sink>,
}

impl<'a> Cases<'a, '_, '_> {
    /// The standard puzzles, in order.
    pub fn boards(&self) -> impl Iterator<Item = &'a Board> + use<'a> {
        self.chunk.parsed.records.iter().filter_map(Record::board)
    }

    /// For each record, its grid if it is readable.
    pub fn grids(&self) -> impl Iterator<Item = Option<&'a Grid>> + use<'a> {
        self.chunk
            .parsed
            .records
            .iter()
            .map(|record| record.puzzle.as_ref().ok())
    }

    /// Uses a shared value after all earlier chunks. Every chunk must call this before it reports anything.
    pub fn in_turn<T>(&self, shared: &SharedInOrder<T>, act: impl FnOnce(&mut T)) {
        shared.with(self.chunk.number, act);
    }

    /// Calls `standard` on each standard puzzle with the next of `findings`, which has one for each. Calls
    /// `general` on every other puzzle with the result of `search`, unless that runs out of time.
    #[inline]
    pub fn each_by_kind<S, G: Clone + Send + Sync>(
        &mut self,
        findings: impl IntoIterator<Item = S>,
        mut standard: impl FnMut(&mut Case, S) -> Result<(), Stopped>,
        search: impl Fn(&Puzzle, Deadline) -> Result<G, Undecided> + Sync,
        mut general: impl FnMut(&mut Case, &Puzzle, G) -> Result<(), Stopped>,
    ) -> Result<(), Stopped> {
        let (context, puzzles, mut findings) =
            (self.context, self.general_puzzles(), findings.into_iter());
        let search = |index: usize| {
            let (block, line, puzzle) = puzzles[index];
            context.search(
                || {
                    Origin {
                        source: &source_name(&block.source),
                        line,
                    }
                    .to_string()
                },
                |deadline| search(puzzle, deadline),
            )
        };
        context.lookahead.run(
            puzzles.len(),
            || context.threads(),
            search,
            |found| {
                let mut indices = 0..;
                let mut other = |case: &mut Case, puzzle: &Puzzle| {
                    // Earlier results are written first, since this search may never end.
                    if puzzle.side() >= 9 {
                        case.deliver()?;
                    }
                    match indices.next().map(found) {
                        Some(Ok(finding)) => general(case, puzzle, finding),
                        _ => case.give_up(),
                    }
                };
                // Calling `other` through a pointer stops it being inlined in the loop over standard puzzles.
                let other: &mut dyn FnMut(&mut Case, &Puzzle) -> _ = &mut other;
                self.each(|case| match case.grid {
                    Grid::Standard(_) => {
                        standard(case, findings.next().expect("a finding for each puzzle"))
                    }
                    Grid::General(puzzle, ..) => other(case, puzzle),
                })
            },
        )
    }

    /// A fast path for a chunk of unique puzzles with no messages. Returns false, printing nothing, if unusable.
    pub fn print_if_all_unique(&mut self, outcomes: &[Outcome]) -> bool {
        let (records, [block]) = (&self.chunk.parsed.records, &self.chunk.blocks[..]) else {
            return false;
        };
        let is_plain = block.offset > 0
            && block.remarks.is_empty()
            && block.error.is_none()
            && outcomes.len() == records.len()
            && outcomes
                .iter()
                .all(|outcome| matches!(outcome, Outcome::Unique(_)));
        let Some(template) = is_plain
            .then(|| Template::new(&self.context.printer, &source_name(&block.source)))
            .flatten()
        else {
            return false;
        };
        for (record, outcome) in records.iter().zip(outcomes) {
            if let (Some(puzzle), Outcome::Unique(solution)) = (record.board(), outcome) {
                template.fill(&mut self.results.text, record.line, puzzle, solution);
                self.results.notes.tally(Verdict::Unique);
            }
        }
        self.results.notes.records += records.len() as u64;
        true
    }

    fn general_puzzles(&self) -> Vec<(&'a Block, LineNumber, &'a Puzzle)> {
        let (mut records, mut puzzles) = (self.chunk.parsed.records.iter(), Vec::new());
        for block in &self.chunk.blocks {
            let general = |record: &'a Record| {
                Some((block, record.line, record.puzzle.as_ref().ok()?.general()?))
            };
            puzzles.extend(
                records
                    .by_ref()
                    .take(block.records.len())
                    .filter_map(general),
            );
        }
        puzzles
    }

    /// Calls `report` for each readable record.
    #[inline]
    pub fn each(
        &mut self,
        mut report: impl FnMut(&mut Case) -> Result<(), Stopped>,
    ) -> Result<(), Stopped> {
        let (context, chunk, turn) = (self.context, self.chunk, self.turn);
        let printer = &context.printer;
        let may_be_alone = !context.has_several_sources
            && (context.is_streamed
                || chunk.parsed.records.len() == 1
                    && chunk.blocks.iter().all(|block| block.cut != Cut::Full));
        let mut records = chunk.parsed.records.iter().zip(chunk.offset..);
        let mut kept = context
            .request
            .as_ref()
            .map(|request| (request, Box::new(Kept::new(&chunk.parsed.columns))));
        for block in &chunk.blocks {
            let (source, results) = (&source_name(&block.source), &mut *self.results);
            let starts_file =
                context.splits_by_source && block.offset == 0 && !block.records.is_empty();
            if starts_file {
                results.starts.push((
                    results.text.0.len(),
                    Start::Source(Arc::clone(&block.source)),
                ));
            }
            let mut remarks = &block.remarks[..];
            for (place, (record, index)) in records.by_ref().take(block.records.len()).enumerate() {
                note_remarks(&mut results.notes, source, &mut remarks, record.line);
                let mut subject = Subject {
                    origin: Some(Origin {
                        source,
                        line: record.line,
                    }),
                    index,
                    is_first: index == 0 || starts_file && place == 0,
                    is_alone: index == 0 && may_be_alone,
                    puzzle: record.puzzle.as_ref().ok(),
                    row: None,
                };

                if let Some((request, kept)) = &mut kept {
                    if let Err(error) = keep(
                        request,
                        kept,
                        (chunk, block, place),
                        &subject,
                        printer,
                        results,
                    ) {
                        results.error = Some(error.context(source.clone()));
                        return turn.with(|sink| sink.deliver(results));
                    }
                    subject.row = Some(&**kept);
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
                            turn,
                        };
                        report(&mut case)?;
                    }
                    Err(fault) => {
                        let (verdict, kind) = match fault.cause {
                            Cause::Unread(_) => (Verdict::Unsupported, Kind::Unsupported),
                            Cause::Undecided(_) => (Verdict::Undecided, Kind::Undecided),
                            _ => (Verdict::Unreadable, Kind::UnreadableRecord),
                        };
                        if context.lines_up {
                            printer.print(&mut results.text, &subject, &verdict);
                        }
                        results.notes.tally(verdict);
                        results
                            .notes
                            .add(kind, || located(source, fault.line, &wording::fault(fault)));
                    }
                }
            }
            note_remarks(&mut results.notes, source, &mut remarks, LineNumber::MAX);
            note_failure(&mut results.notes, source, block);
        }
        Ok(())
    }
}

/// Loads `kept` with the columns of the record at `place`, and writes the header if that record is the first.
fn keep(
    request: &Request,
    kept: &mut Kept,
    (chunk, block, place): (&Chunk, &Block, usize),
    subject: &Subject,
    printer: &Printer,
    results: &mut Results,
) -> anyhow::Result<()> {
    let (index, model) = (
        (subject.index - chunk.offset) as usize,
        block.model.as_deref().unwrap_or_default(),
    );
    if place == 0 {
        kept.forget();
    }
    let record = &chunk.parsed.records[index];
    let mut note = |kind, message| {
        results.notes.add(kind, || {
            format!("{}: {message}", subject.origin.unwrap_or_default())
        })
    };
    let loss = kept.take(request, model, record, block.offset == 0 && place == 0)?;
    loss.into_iter()
        .for_each(|loss| note(Kind::LostColumns, loss));
    if subject.is_first {
        request
            .name_clashes(model)
            .into_iter()
            .for_each(|clash| note(Kind::Remark, clash));
        printer.header(&mut results.text, kept.selection());
    }
    Ok(())
}

fn located(source: &str, line: LineNumber, message: &str) -> String {
    format!("{}: {message}", Origin { source, line })
}

/// Moves the remarks on the lines up to `last` into `notes`.
#[inline(always)]
fn note_remarks(
    notes: &mut Notes,
    source: &str,
    remarks: &mut &[(LineNumber, Remark)],
    last: LineNumber,
) {
    while let [(line, remark), rest @ ..] = remarks
        && *line <= last
    {
        notes.add(Kind::Remark, || {
            located(source, *line, &printable(&remark.to_string()))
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
