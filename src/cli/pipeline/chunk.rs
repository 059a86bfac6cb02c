//! What a thread takes at a time: blocks of text from one source or several, and then their records.

use std::collections::VecDeque;
use std::ops::Range;
use std::sync::Arc;
use std::sync::atomic::Ordering;
use std::time::Duration;

use same_file::Handle;

use super::Model;
use crate::cli::sources::{Blocks, Buffer, Cut, Demand, Meter, Source, SourceError};
use crate::grid::Puzzle;
use crate::read::reply::field::{ReplyField, Samples};
use crate::read::{Cause, Fault, LineNumber, Options, Parsed, Piece, Remark};
use crate::write::Origin;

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
#[derive(Default)]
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

impl Chunk {
    /// The puzzles that are not standard, each with its block and its line.
    pub fn general_puzzles(&self) -> Vec<(&Block, LineNumber, &Puzzle)> {
        let mut puzzles = Vec::new();
        for block in &self.blocks {
            for record in &self.parsed.records[block.records.clone()] {
                let puzzle = record.puzzle.as_ref().ok().and_then(|grid| grid.general());
                puzzles.extend(puzzle.map(|puzzle| (block, record.line, puzzle)));
            }
        }
        puzzles
    }
}

impl Block {
    pub fn origin(&self, line: LineNumber) -> String {
        Origin::new(&self.source.name(), line).to_string()
    }
}

/// Cuts the sources into chunks, in order. This is the part of reading that only one thread at a time can do.
#[derive(Default)]
pub(super) struct Cutter {
    /// The sources that are not finished.
    sources: VecDeque<Arc<Source>>,
    /// The rest of the first of them, once it has been begun.
    open: Option<Blocks>,
    /// The file that standard output is going to, which must not be read.
    output: Option<Handle>,
    meter: Meter,
    chunks: u64,
    /// Whether input has so far come only in small bursts. One thread then does everything, and may block.
    pub is_trickling: bool,
}

impl Cutter {
    pub fn new(sources: Vec<Source>) -> Self {
        let is_file = |out: &Handle| out.as_file().metadata().is_ok_and(|file| file.is_file());
        Self {
            sources: sources.into_iter().map(Arc::new).collect(),
            output: Handle::stdout().ok().filter(is_file),
            is_trickling: true,
            ..Self::default()
        }
    }

    /// About how many bytes of files have been read.
    pub fn bytes_read(&self) -> u64 {
        self.meter.load(Ordering::Relaxed)
    }

    /// Refills `chunk` with about `size` bytes in up to `most` blocks, or with less if more would mean
    /// waiting. True if more may follow.
    pub fn cut(&mut self, chunk: &mut Chunk, size: usize, most: usize, options: &Options) -> bool {
        chunk.text.clear();
        chunk.blocks.clear();
        while chunk.text.len() < size
            && chunk.blocks.len() < most
            && let Some(block) = self.next_block(&mut chunk.text, size, options)
        {
            self.is_trickling &= block.cut == Cut::Silence && chunk.text.len() <= TRICKLE;
            chunk.blocks.push(block);
            if self.open.is_some() {
                break;
            }
            self.sources.pop_front();
        }
        (chunk.number, chunk.bytes) = (self.chunks, self.bytes_read());
        self.chunks += 1;
        !self.sources.is_empty()
    }

    /// Fills `text` toward `size` from the first source, and leaves that open if it has more.
    fn next_block(&mut self, text: &mut Buffer, size: usize, options: &Options) -> Option<Block> {
        let (source, start) = (Arc::clone(self.sources.front()?), text.len());
        let wait = match start {
            0 if self.is_trickling => Duration::MAX,
            0 => LONGEST_WAIT,
            _ => Duration::ZERO,
        };
        let starts_source = self.open.is_none();
        let open = || source.open(self.output.as_ref(), &self.meter);
        let blocks = self.open.take().map_or_else(open, Ok);
        let appended = blocks.and_then(|mut blocks| {
            let (piece, cut) = blocks.append(text, Demand(size - start, wait, options))?;
            self.open = (cut != Cut::End).then_some(blocks);
            Ok((piece, cut, None))
        });
        let (piece, cut, error) = appended.unwrap_or_else(|error| (None, Cut::End, Some(error)));
        Some(Block {
            source,
            starts_source,
            text: start + piece.as_ref().map_or(0, |piece| piece.span.start)..text.len(),
            piece,
            cut,
            error,
            ..Block::default()
        })
    }
}
