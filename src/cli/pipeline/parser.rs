//! Blocks to records. Each worker parses its own chunk, and waits its turn only to number them.

use std::sync::Arc;
use std::sync::atomic::{AtomicUsize, Ordering};

use super::answer_file::AnswerFile;
use super::chunk::{Block, Chunk};
use super::context::RunContext;
use super::kept_columns::{self, Model};
use crate::cli::messages::wording::source_name;
use crate::cli::pipeline::batch::SharedInOrder;
use crate::cli::sources::{Cut, SourceError};
use crate::grid::board::Cell;
use crate::read::reply::field::ReplyField;
use crate::read::{self, Cause, Fault, Options, Parsed, Piece, Remark, SourceSigns, Wanted};
use crate::write::Origin;

/// What passes from each chunk to the next.
#[derive(Default)]
struct Carried {
    records: u64,
    source: SourceSoFar,
    /// The columns of the results, once a record has shown them.
    model: Option<Arc<Model>>,
    answers: Option<AnswerFile>,
}

#[derive(Default)]
struct SourceSoFar {
    records: u64,
    remarks: Vec<Remark>,
    signs: SourceSigns,
    near_miss: Option<Box<Fault>>,
    reply_field: Option<Arc<Result<ReplyField, Cause>>>,
}

pub(super) struct Parser {
    pub options: Options,
    carried: SharedInOrder<Carried>,
    bytes_a_record: AtomicUsize,
}

impl Parser {
    pub fn new(options: Options, answers: Option<AnswerFile>) -> Self {
        Self {
            options,
            carried: SharedInOrder::new(Carried {
                answers,
                ..Carried::default()
            }),
            bytes_a_record: AtomicUsize::new(Cell::COUNT + 1),
        }
    }

    /// The mean length of a record in the chunk that was parsed last.
    pub fn bytes_a_record(&self) -> usize {
        self.bytes_a_record.load(Ordering::Relaxed)
    }

    pub fn into_answers(self) -> Option<AnswerFile> {
        self.carried.into_inner()?.answers
    }

    pub fn parse(&self, chunk: &mut Chunk, context: &RunContext) {
        let Chunk {
            text,
            blocks,
            parsed,
            ..
        } = chunk;
        parsed.clear();
        for block in blocks.iter_mut() {
            let start = parsed.records.len();
            if let Some(piece) = &block.piece {
                read::parse(&text[block.text.clone()], piece, &self.options, parsed);
            }
            (block.records, block.remarks) = (
                start..parsed.records.len(),
                std::mem::take(&mut parsed.remarks),
            );
            block.near_miss = parsed.near_miss.take();
        }
        let mut lasting = Vec::new();
        self.carried.with(chunk.number, |carried| {
            lasting.extend(
                blocks
                    .iter_mut()
                    .map(|block| carried.count(block, parsed, &self.options, context)),
            );
            chunk.offset = carried.records;
            carried.records += parsed.records.len() as u64;
            if let Some(answers) = &mut carried.answers {
                chunk.samples = answers.accompany(parsed);
            }
        });
        for (block, lasting) in blocks
            .iter()
            .zip(lasting)
            .filter(|_| !context.config.ignores_unread)
        {
            refuse_unread(block, lasting, parsed, context);
        }
        if let Some(request) = &context.request {
            request.refuse_unwritable(parsed);
        }
        if let Some(length) = text.len().checked_div(parsed.records.len()) {
            self.bytes_a_record.store(length, Ordering::Relaxed);
        }
    }
}

fn refuse_unread(block: &Block, lasting: SourceSigns, parsed: &mut Parsed, context: &RunContext) {
    let signed = lasting.signed(&parsed.records, block.records.clone(), &parsed.signs);
    if !signed.is_empty() {
        let source = &source_name(&block.source);
        read::refuse_unread(&mut parsed.records, &signed, |line, puzzle| {
            let classify = |deadline| context.config.solvers(deadline).classify(puzzle);
            context.search(|| Origin { source, line }.to_string(), classify)
        });
    }
}

impl Carried {
    /// Numbers a block's records within its source, and returns the signs of unread rules in force at its start.
    fn count(
        &mut self,
        block: &mut Block,
        parsed: &mut Parsed,
        options: &Options,
        context: &RunContext,
    ) -> SourceSigns {
        if block.starts_source {
            let name = block
                .source
                .path()
                .and_then(|path| path.file_name())
                .unwrap_or_default();
            self.source = SourceSoFar {
                signs: SourceSigns::of_file(&name.to_string_lossy()),
                ..SourceSoFar::default()
            };
            self.model.take_if(|_| context.splits_by_source);
        }
        let (source, records) = (&mut self.source, &parsed.records[block.records.clone()]);
        let has_names = block.piece.as_ref().is_some_and(Piece::has_names);
        if options.wanted == Wanted::Scores && has_names && !records.is_empty() {
            let readable = records.iter().filter(|record| !record.columns.is_empty());
            let readable = readable.filter_map(|record| {
                Some((
                    parsed.columns.of(&record.columns),
                    record.puzzle.as_ref().ok()?,
                ))
            });
            let choose = || ReplyField::choose(readable, options.answer_column.as_deref()).into();
            block.reply_field = Some(Arc::clone(source.reply_field.get_or_insert_with(choose)));
        }
        block.offset = source.records;
        source.records += records.len() as u64;
        source.near_miss = source.near_miss.take().or(block
            .near_miss
            .take()
            .filter(|_| block.source.is_required()));
        if block.cut == Cut::End && source.records == 0 {
            block
                .error
                .get_or_insert(SourceError::NoPuzzle(source.near_miss.take()));
        }
        block
            .remarks
            .retain(|(_, remark)| !source.remarks.iter().any(|made| made.is_like(remark)));
        source
            .remarks
            .extend(block.remarks.iter().map(|(_, remark)| remark.clone()));
        if context.request.is_some() && !records.is_empty() {
            block.model =
                Some(Arc::clone(self.model.get_or_insert_with(|| {
                    kept_columns::model(records, &parsed.columns)
                })));
        }
        source.signs.through(block.records.clone(), &parsed.signs)
    }
}
