//! Blocks to records. Each worker parses its own chunk, and waits its turn only to number them.

use std::sync::atomic::{AtomicUsize, Ordering};
use std::sync::{Arc, Mutex};

use super::{AnswerFile, Block, Chunk, Context, Model, kept_columns};
use crate::cli::batch::{SharedInOrder, lock};
use crate::cli::sources::{Cut, SourceError};
use crate::grid::Cell;
use crate::read::reply::field::ReplyField;
use crate::read::{self, Cause, Fault, Options, Parsed, Piece, Remark, SourceSigns, Wanted};

/// What passes from each chunk to the next.
#[derive(Default)]
struct Carried {
    records: u64,
    source: SourceSoFar,
    /// The columns of the results, once a record has shown them.
    model: Option<Arc<Model>>,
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
    pub answers: Mutex<Option<AnswerFile>>,
    /// The mean length of a record in the chunk that was parsed last.
    pub bytes_a_record: AtomicUsize,
}

impl Parser {
    pub fn new(options: Options, answers: Option<AnswerFile>) -> Self {
        Self {
            options,
            carried: SharedInOrder::default(),
            answers: answers.into(),
            bytes_a_record: AtomicUsize::new(Cell::COUNT + 1),
        }
    }

    pub fn parse(&self, chunk: &mut Chunk, context: &Context) {
        let (text, parsed) = (&chunk.text, &mut chunk.parsed);
        parsed.clear();
        for block in &mut chunk.blocks {
            let start = parsed.records.len();
            if let Some(piece) = &block.piece {
                read::parse(&text[block.text.clone()], piece, &self.options, parsed);
            }
            block.records = start..parsed.records.len();
            block.remarks = std::mem::take(&mut parsed.remarks);
            block.near_miss = parsed.near_miss.take();
        }
        let mut signs = Vec::new();
        self.carried.with(chunk.number, |carried| {
            for block in &mut chunk.blocks {
                carried.count(block, context);
                carried.choose_fields(block, parsed, &self.options);
                signs.push(carried.source.signs.signed(parsed, block.records.clone()));
            }
            chunk.offset = carried.records;
            carried.records += parsed.records.len() as u64;
            if let Some(answers) = &mut *lock(&self.answers) {
                chunk.samples = answers.accompany(parsed);
            }
        });
        for (block, signed) in chunk.blocks.iter().zip(signs) {
            if !signed.is_empty() && !context.config.ignores_unread {
                read::refuse_unread(&mut parsed.records, &signed, |line, puzzle| {
                    context.search(|| block.origin(line)).classify(puzzle)
                });
            }
        }
        if let Some(request) = &context.request {
            request.refuse_unwritable(parsed);
        }
        if let Some(length) = text.len().checked_div(parsed.records.len()) {
            self.bytes_a_record.store(length, Ordering::Relaxed);
        }
    }
}

impl Carried {
    /// Numbers a block's records within its source, and drops the remarks that the source has had already.
    fn count(&mut self, block: &mut Block, context: &Context) {
        let source = &mut self.source;
        if block.starts_source {
            let name = block.source.path().and_then(|path| path.file_name());
            *source = SourceSoFar::default();
            source.signs = SourceSigns::of_file(&name.unwrap_or_default().to_string_lossy());
            self.model.take_if(|_| context.splits_by_source);
        }
        block.offset = source.records;
        source.records += block.records.len() as u64;
        if source.near_miss.is_none() && block.source.is_required() {
            source.near_miss = block.near_miss.take();
        }
        if block.cut == Cut::End && source.records == 0 && block.error.is_none() {
            block.error = Some(SourceError::NoPuzzle(source.near_miss.take()));
        }
        let (made, new) = (&mut source.remarks, &mut block.remarks);
        new.retain(|(_, remark)| !made.iter().any(|made| made.is_like(remark)));
        made.extend(new.iter().map(|(_, remark)| remark.clone()));
    }

    /// Tells a block which field has its replies and which columns its results have. The first records decide.
    fn choose_fields(&mut self, block: &mut Block, parsed: &Parsed, options: &Options) {
        let (records, columns) = (&parsed.records[block.records.clone()], &parsed.columns);
        let has_names = block.piece.as_ref().is_some_and(Piece::has_names);
        if options.wanted == Wanted::Scores && has_names && !records.is_empty() {
            let named = records.iter().filter(|record| !record.columns.is_empty());
            let readable =
                named.filter_map(|own| Some((columns.of(&own.columns), own.puzzle.as_ref().ok()?)));
            let choose = || ReplyField::choose(readable, options.answer_column.as_deref()).into();
            block.reply_field = Some(self.source.reply_field.get_or_insert_with(choose).clone());
        }
        if options.keeps_columns && !records.is_empty() {
            let model = || kept_columns::model(records, columns);
            block.model = Some(self.model.get_or_insert_with(model).clone());
        }
    }
}
