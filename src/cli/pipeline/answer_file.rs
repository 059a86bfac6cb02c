//! A second file that goes with the puzzles, by position or by id: answers, or a player's grids so far.

use std::collections::{HashMap, VecDeque};
use std::ffi::OsString;
use std::path::Path;
use std::sync::{Arc, OnceLock};
use std::time::Duration;

use anyhow::{Context, Result, bail, ensure};

use crate::cli::messages::wording::source_name;
use crate::cli::sources::{Blocks, Buffer, Cut, Meter, Source};
use crate::grid::Grid;
use crate::grid::board::Board;
use crate::grid::english::counted;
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

pub(in crate::cli) struct AnswerFile {
    pub source: Source,
    /// `None` once the file has ended.
    blocks: Option<Blocks>,
    text: Buffer,
    options: Options,
    counts_every_line: bool,
    field: Option<ReplyField>,
    field_name: Arc<OnceLock<String>>,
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
        ensure!(
            !Path::new(argument).is_dir(),
            "{}: expected a file, not a directory",
            argument.display()
        );
        let source = Source::list(std::slice::from_ref(argument), None).swap_remove(0);
        let blocks = source.open(None, &Meter::default());
        Ok(Self {
            blocks: Some(blocks.with_context(|| source_name(&source))?),
            source,
            text: Buffer::default(),
            options,
            counts_every_line: false,
            field: None,
            field_name: Arc::default(),
            ready: VecDeque::new(),
            by_id: HashMap::new(),
            puzzles: 0,
            answers: 0,
            error: None,
        })
    }

    /// The name of the field that holds its replies, which is known once it has been read.
    pub fn field_name(&self) -> Arc<OnceLock<String>> {
        Arc::clone(&self.field_name)
    }

    /// Gives each record its answer, or else lists its replies. An error that ends the run comes with the first
    /// record that it affects.
    pub fn accompany(&mut self, parsed: &mut Parsed) -> Vec<Result<Option<Samples>, String>> {
        let Parsed {
            records, columns, ..
        } = parsed;
        let mut answer = |record: &mut Record| {
            self.puzzles += 1;
            let puzzle = record.puzzle.clone().unwrap_or(Board::EMPTY.into());
            let answer = match self.options.id.clone() {
                Some(id) => self
                    .take(&id, columns.of(&record.columns), record, &puzzle)
                    .map(Answer::Texts),
                None => self.next(&puzzle),
            };
            record.has_solution = false;
            if let Some(error) = self
                .error
                .as_ref()
                .filter(|_| answer.is_none() || self.options.id.is_some())
            {
                record.answer = Some(Err(Cause::End.on_line(self.answers + 1)));
                return Err(format!("{error:#}"));
            }
            record.answer = Some(match answer {
                Some(Answer::Texts(samples)) => return Ok(Some(samples)),
                Some(Answer::Grid(grid)) => grid,
                None => Err(Cause::End.on_line(self.answers + 1)),
            });
            Ok(None)
        };
        records.iter_mut().map(&mut answer).collect()
    }

    fn next(&mut self, puzzle: &Grid) -> Option<Answer> {
        while self.ready.is_empty()
            && let Some(blocks) = self.blocks.take()
        {
            self.error = self
                .read(blocks, puzzle)
                .context(source_name(&self.source))
                .err();
        }
        let next = self.ready.pop_front()?;
        self.answers += 1;
        Some(next)
    }

    /// The replies that have a record's id. They may be anywhere, so the whole file is read first.
    fn take(
        &mut self,
        name: &str,
        fields: Fields,
        record: &Record,
        puzzle: &Grid,
    ) -> Option<Samples> {
        self.next(puzzle);
        let taken = match fields.text(name) {
            Some(id) => match self.by_id.insert(id.clone(), None) {
                Some(None) => Err(anyhow::anyhow!("a second puzzle has the {name} '{id}'")),
                replies => Ok(replies.flatten().unwrap_or_default().1),
            },
            None if record.puzzle.is_err() => Ok(Samples::default()),
            None => Err(Cause::NoSuchColumn(name.into()).into()),
        };
        taken.map_err(|error| self.error.get_or_insert(error)).ok()
    }

    /// Reads a block, and puts `blocks` back if they have more. Grids are read as answers to one like `puzzle`.
    fn read(&mut self, mut blocks: Blocks, puzzle: &Grid) -> Result<()> {
        let (mut options, mut parsed) = (self.options.clone(), Parsed::default());
        options.terms = options.terms.or(Terms::of(puzzle));
        self.text.clear();
        let (piece, cut) = blocks.append(&mut self.text, BLOCK, Duration::MAX, &options)?;
        let has_names = piece.as_ref().is_some_and(|piece| piece.has_names());
        if let Some(piece) = piece {
            read::parse(
                &self.text[piece.span.clone()],
                &piece,
                &options,
                &mut parsed,
            );
            self.counts_every_line = piece.counts_every_line();
        }
        let Parsed {
            records, columns, ..
        } = parsed;
        if options.wanted == Wanted::Replies
            && has_names
            && self.field.is_none()
            && !records.is_empty()
        {
            let fields = records
                .iter()
                .map(|record| (columns.of(&record.columns), puzzle));
            let field = self.field.insert(ReplyField::choose(
                fields,
                options.answer_column.as_deref(),
            )?);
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
        let (_, samples) = self
            .by_id
            .entry(id)
            .or_default()
            .get_or_insert((record.line, Samples::default()));
        samples.texts.extend(more.texts);
        samples.are_listed = true;
        Ok(())
    }

    /// Fails unless each answer has had its puzzle and, without ids, each puzzle its answer.
    pub fn finish(mut self) -> Result<()> {
        while self.next(&Board::EMPTY.into()).is_some() {}
        let name = source_name(&self.source);
        self.error.map_or(Ok(()), Err)?;
        if let Some(id) = &self.options.id {
            let left = self
                .by_id
                .iter()
                .filter_map(|(id, replies)| Some((replies.as_ref()?.0, id)));
            return left.min().map_or(Ok(()), |(line, unknown)| {
                bail!("{name}:{line}: no puzzle has the {id} '{unknown}'")
            });
        }
        let noun = if self.options.wanted == Wanted::Replies {
            "answer"
        } else {
            "grid"
        };
        let (answers, puzzles) = (counted(self.answers, noun), counted(self.puzzles, "puzzle"));
        let rule = if self.counts_every_line {
            "; every line counts, even an empty one"
        } else {
            ""
        };
        ensure!(
            self.answers == self.puzzles,
            "{name} has {answers} for {puzzles}{rule}"
        );
        Ok(())
    }
}
