//! A second file that goes with the puzzles, by position or by id: answers, or a player's grids so far.

use std::collections::{HashMap, VecDeque};
use std::ffi::OsString;
use std::path::Path;
use std::sync::{Arc, OnceLock};
use std::time::Duration;

use anyhow::{Context, Result, bail, ensure};

use crate::cli::sources::{Blocks, Buffer, Cut, Demand, Meter, Source};
use crate::grid::english::counted;
use crate::grid::{Board, Grid};
use crate::read::notation::Terms;
use crate::read::reply::field::{ReplyField, Samples};
use crate::read::{self, Cause, Fields, LineNumber, Options, Parsed, Reading, Record, Wanted};

/// How many bytes are read at a time.
const BLOCK: usize = 1 << 16;

enum Answer {
    Grid(Reading),
    /// Replies that are read once their puzzle is known.
    Texts(Samples),
}

#[derive(Default)]
pub struct AnswerFile {
    pub source: Source,
    /// `None` once the file has ended.
    blocks: Option<Blocks>,
    text: Buffer,
    options: Options,
    counts_every_line: bool,
    field: Option<ReplyField>,
    /// The name of the field that holds the replies, which is known once it has been read.
    pub field_name: Arc<OnceLock<String>>,
    ready: VecDeque<Answer>,
    /// Each id's first line and its replies, or `None` once a puzzle has taken them.
    by_id: HashMap<String, Option<(LineNumber, Samples)>>,
    puzzles: u64,
    answers: u64,
    error: Option<anyhow::Error>,
}

impl AnswerFile {
    /// `options` want either `Grids` or `Replies`.
    pub fn open(argument: &OsString, options: Options) -> Result<Self> {
        let (is_dir, name) = (Path::new(argument).is_dir(), argument.display());
        ensure!(!is_dir, "{name}: expected a file, not a directory");
        let source = Source::list(std::slice::from_ref(argument), None).swap_remove(0);
        let blocks = source.open(None, &Meter::default());
        Ok(Self {
            blocks: Some(blocks.with_context(|| source.name())?),
            source,
            options,
            ..Self::default()
        })
    }

    /// Gives each record its answer, or else lists its replies. An error that ends the run comes with the first
    /// record that it affects.
    pub fn accompany(&mut self, parsed: &mut Parsed) -> Vec<Result<Option<Samples>, String>> {
        let answer = |record: &mut Record| {
            self.puzzles += 1;
            let puzzle = record.puzzle.clone().unwrap_or(Board::EMPTY.into());
            let mut answer = self.next(&puzzle);
            if self.options.id.is_some() {
                // Replies with an id may be anywhere, so `next` has read the whole file.
                let taken = self.take(parsed.columns.of(&record.columns), record);
                let taken = taken.map_err(|error| self.error.get_or_insert(error)).ok();
                answer = taken.filter(|_| self.error.is_none()).map(Answer::Texts);
            }
            record.has_solution = false;
            match answer {
                Some(Answer::Texts(samples)) => return Ok(Some(samples)),
                Some(Answer::Grid(grid)) => record.answer = Some(grid),
                None => {
                    record.answer = Some(Err(Cause::End.on_line(self.answers + 1)));
                    if let Some(error) = &self.error {
                        return Err(format!("{error:#}"));
                    }
                }
            }
            Ok(None)
        };
        parsed.records.iter_mut().map(answer).collect()
    }

    fn next(&mut self, puzzle: &Grid) -> Option<Answer> {
        while self.ready.is_empty()
            && let Some(blocks) = self.blocks.take()
        {
            self.error = self.read(blocks, puzzle).context(self.source.name()).err();
        }
        let next = self.ready.pop_front()?;
        self.answers += 1;
        Some(next)
    }

    /// The replies that have a record's id.
    fn take(&mut self, fields: Fields, record: &Record) -> Result<Samples> {
        let name = self.options.id.as_deref().unwrap_or_default();
        match fields.text(name) {
            Some(id) => match self.by_id.insert(id.clone(), None) {
                Some(None) => bail!("a second puzzle has the {name} '{id}'"),
                replies => Ok(replies.flatten().unwrap_or_default().1),
            },
            None if record.puzzle.is_err() => Ok(Samples::default()),
            None => bail!(Cause::NoSuchColumn(name.into())),
        }
    }

    /// Reads a block, and puts `blocks` back if they have more. Grids are read as answers to one like `puzzle`.
    fn read(&mut self, mut blocks: Blocks, puzzle: &Grid) -> Result<()> {
        let (mut options, mut parsed) = (self.options.clone(), Parsed::default());
        options.terms = options.terms.or(Terms::of(puzzle));
        self.text.clear();
        let (piece, cut) = blocks.append(&mut self.text, Demand(BLOCK, Duration::MAX, &options))?;
        let has_names = piece.as_ref().is_some_and(|piece| piece.has_names());
        if let Some(piece) = piece {
            let text = &self.text[piece.span.clone()];
            read::parse(text, &piece, &options, &mut parsed);
            self.counts_every_line = piece.counts_every_line();
        }
        let (records, columns) = (parsed.records, parsed.columns);
        let needs_field = options.wanted == Wanted::Replies && has_names && self.field.is_none();
        if needs_field && !records.is_empty() {
            let fields = records.iter().map(|own| (columns.of(&own.columns), puzzle));
            let field = ReplyField::choose(fields, options.answer_column.as_deref())?;
            let field = self.field.insert(field);
            let name = field.path.clone().context(
                "found no column or key that could be the reply; choose with --answer-column",
            )?;
            if !name.is_empty() {
                _ = self.field_name.set(name);
            }
        }
        for record in records {
            let line = record.line;
            self.add(columns.of(&record.columns), record, puzzle)
                .with_context(|| format!("line {line}"))?;
        }
        // A grid with few digits and a slip is too unlike a puzzle to be a record.
        if cut == Cut::End && self.answers == 0 && options.wanted == Wanted::Grids {
            let slipped = parsed.near_miss.map(|fault| Answer::Grid(Err(fault)));
            self.ready.extend(slipped);
        }
        self.blocks = (cut != Cut::End).then_some(blocks);
        Ok(())
    }

    fn add(&mut self, fields: Fields, record: Record, puzzle: &Grid) -> Result<()> {
        let answer = match (&self.field, record.puzzle) {
            (_, Err(fault)) if fault.cause == Cause::OpenQuote => bail!(fault.cause),
            (Some(field), _) if !record.columns.is_empty() => {
                Answer::Texts(field.samples(fields, puzzle)?.unwrap_or_default())
            }
            // If a record holds both a puzzle and an answer, the answer is used.
            (_, grid) => Answer::Grid(record.answer.unwrap_or(grid)),
        };
        let Some(name) = &self.options.id else {
            self.ready.push_back(answer);
            return Ok(());
        };
        let (Some(id), Answer::Texts(more)) = (fields.text(name), answer) else {
            bail!(Cause::NoSuchColumn(name.clone()));
        };
        let replies = self.by_id.entry(id).or_default();
        let (_, samples) = replies.get_or_insert((record.line, Samples::default()));
        samples.texts.extend(more.texts);
        samples.are_listed = true;
        Ok(())
    }

    /// Fails unless each answer has had its puzzle and, without ids, each puzzle its answer.
    pub fn finish(mut self) -> Result<()> {
        while self.next(&Board::EMPTY.into()).is_some() {}
        self.error.map_or(Ok(()), Err)?;
        let name = self.source.name();
        if let Some(id) = &self.options.id {
            let ids = self.by_id.iter();
            let left = ids.filter_map(|(id, replies)| Some((replies.as_ref()?.0, id)));
            if let Some((line, unknown)) = left.min() {
                bail!("{name}:{line}: no puzzle has the {id} '{unknown}'");
            }
        } else if self.answers != self.puzzles {
            let are_replies = self.options.wanted == Wanted::Replies;
            let answers = counted(self.answers, if are_replies { "answer" } else { "grid" });
            let puzzles = counted(self.puzzles, "puzzle");
            let rule = "; every line counts, even an empty one";
            let rule = if self.counts_every_line { rule } else { "" };
            bail!("{name} has {answers} for {puzzles}{rule}");
        }
        Ok(())
    }
}
