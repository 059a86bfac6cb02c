//! What a thread takes at a time: blocks of text from one source or several, and then their records.

use std::collections::VecDeque;
use std::ops::Range;
use std::sync::Arc;
use std::sync::atomic::Ordering;
use std::time::Duration;

use same_file::Handle;

use super::kept_columns::Model;
use crate::cli::sources::{Blocks, Buffer, Cut, Meter, Source, SourceError};
use crate::read::reply::field::{ReplyField, Samples};
use crate::read::{Cause, Fault, LineNumber, Options, Parsed, Piece, Remark};

/// The longest that cutting waits for input before it returns, so that a stopped run can end.
const LONGEST_WAIT: Duration = Duration::from_millis(200);

/// A program that sends no more than this at a time is taken to be waiting for each answer.
const TRICKLE: usize = 512;

#[derive(Default)]
pub(super) struct Chunk {
    /// How many chunks came before.
    pub number: u64,
    pub text: Buffer,
    /// Only the first block can continue a source, and only the last can leave one unfinished.
    pub blocks: Vec<Block>,
    /// [`Cutter::bytes_read`] at the end of this chunk.
    pub bytes: u64,
    pub parsed: Parsed,
    /// For each record, the replies that a file of answers has for it, unless that gave a grid.
    pub samples: Vec<Result<Option<Samples>, String>>,
    /// How many records came before.
    pub offset: u64,
}

/// Consecutive lines of one source.
pub(super) struct Block {
    pub source: Arc<Source>,
    pub starts_source: bool,
    pub piece: Option<Piece>,
    /// The block's place in the chunk's text.
    pub text: Range<usize>,
    pub cut: Cut,
    /// Which of the chunk's records belong to this block.
    pub records: Range<usize>,
    /// How many records the source gave before these.
    pub offset: u64,
    pub remarks: Vec<(LineNumber, Remark)>,
    pub near_miss: Option<Box<Fault>>,
    /// The column names that the results follow. Set only if columns are kept and the block has records.
    pub model: Option<Arc<Model>>,
    /// Where its records have their replies. Set only if those are scored, and the fields have names.
    pub reply_field: Option<Arc<Result<ReplyField, Cause>>>,
    /// What ended the source here.
    pub error: Option<SourceError>,
}

/// The source being cut.
struct Open {
    source: Arc<Source>,
    blocks: Result<Blocks, Option<SourceError>>,
    is_new: bool,
}

/// Cuts the sources into chunks, in order. This is the part of reading that only one thread at a time can do.
pub(super) struct Cutter {
    waiting: VecDeque<Source>,
    /// The file that results are going to, which must not be read.
    output: Option<Handle>,
    meter: Meter,
    open: Option<Open>,
    chunks: u64,
    /// Whether input has so far come only in small bursts. One thread then does everything, and may block.
    pub is_trickling: bool,
}

impl Cutter {
    pub fn new(sources: Vec<Source>, output: Option<Handle>) -> Self {
        Self {
            waiting: sources.into(),
            output,
            meter: Meter::default(),
            open: None,
            chunks: 0,
            is_trickling: true,
        }
    }

    /// About how many bytes of files have been read.
    pub fn bytes_read(&self) -> u64 {
        self.meter.load(Ordering::Relaxed)
    }

    /// Refills `chunk` with about `size` bytes from up to `most_sources` sources, or with less if more
    /// would mean waiting. True if more may follow.
    pub fn cut(
        &mut self,
        chunk: &mut Chunk,
        size: usize,
        most_sources: usize,
        options: &Options,
    ) -> bool {
        chunk.text.clear();
        chunk.blocks.clear();
        while self.open.is_none() || chunk.blocks.is_empty() {
            let has_room = chunk.text.len() < size && chunk.blocks.len() < most_sources;
            let Some(mut open) = has_room
                .then(|| self.open.take().or_else(|| self.open_next()))
                .flatten()
            else {
                break;
            };
            let wait = match chunk.text.len() {
                0 if self.is_trickling => Duration::MAX,
                0 => LONGEST_WAIT,
                _ => Duration::ZERO,
            };
            let block = open.block(&mut chunk.text, size, wait, options);
            self.is_trickling &= block.cut == Cut::Silence && chunk.text.len() <= TRICKLE;
            self.open = (block.cut != Cut::End).then_some(open);
            chunk.blocks.push(block);
        }
        (chunk.number, chunk.bytes) = (self.chunks, self.bytes_read());
        self.chunks += 1;
        self.open.is_some() || !self.waiting.is_empty()
    }

    fn open_next(&mut self) -> Option<Open> {
        let source = Arc::new(self.waiting.pop_front()?);
        Some(Open {
            blocks: source.open(self.output.as_ref(), &self.meter).map_err(Some),
            source,
            is_new: true,
        })
    }
}

impl Open {
    fn block(
        &mut self,
        text: &mut Buffer,
        size: usize,
        wait: Duration,
        options: &Options,
    ) -> Block {
        let start = text.len();
        let appended = match &mut self.blocks {
            Ok(blocks) => blocks
                .append(text, size - start, wait, options)
                .map_err(Some),
            Err(error) => Err(error.take()),
        };
        let ((piece, cut), error) = match appended {
            Ok(appended) => (appended, None),
            Err(error) => ((None, Cut::End), error),
        };
        Block {
            source: Arc::clone(&self.source),
            starts_source: std::mem::take(&mut self.is_new),
            text: start + piece.as_ref().map_or(0, |piece| piece.span.start)..text.len(),
            piece,
            cut,
            records: 0..0,
            offset: 0,
            remarks: Vec::new(),
            near_miss: None,
            model: None,
            reply_field: None,
            error,
        }
    }
}
