//! Bytes to records. `docs/input.md` states the rules that these modules follow.
//!
//! A [`source`] is cut into [`lines`], and the [`reader`] hands each line to one of four layouts:
//! [`table`], [`list`], [`line_record`] or [`grids`]. Their records leave through [`sections`].

mod answers;
mod bracket;
mod fault;
mod grids;
mod line_record;
mod lines;
mod list;
mod names;
mod one_line;
mod reader;
mod record;
mod row;
mod sections;
mod source;
mod square;
mod style;
mod symbol;
mod table;
mod tokens;

use std::collections::VecDeque;
use std::sync::Arc;
use std::sync::atomic::Ordering;

use same_file::Handle;

pub(crate) use answers::Answers;
pub(crate) use fault::{Fault, Trouble};
use lines::{Lines, Next};
pub(crate) use names::Options;
use reader::Reader;
pub(crate) use record::{Grid, LineNumber, Reading, Record};
use source::Meter;
pub(crate) use source::Source;

/// Records in input order, and where they came from.
#[derive(Default)]
pub(crate) struct Chunk {
    pub records: Vec<Record>,
    pub parts: Vec<Part>,
    /// How many records came before.
    pub offset: u64,
    /// About how many bytes of files have been read, up to the end of this chunk.
    pub bytes: u64,
    pub is_last: bool,
}

/// The next `length` records of a chunk, which have one source; and any trouble that ended it.
pub(crate) struct Part {
    pub source: Arc<Source>,
    pub length: usize,
    pub trouble: Option<Trouble>,
}

/// Many sources, read in turn.
pub(crate) struct Input {
    waiting: VecDeque<Source>,
    options: Options,
    /// The file that results are going to, which must not be read.
    output: Option<Handle>,
    lines: Lines,
    meter: Meter,
    /// The source being read, and whether it has given a record.
    current: Option<(Arc<Source>, Reader, bool)>,
    records: u64,
}

impl Input {
    pub fn new(sources: Vec<Source>, options: Options, output: Option<Handle>) -> Self {
        Self {
            waiting: sources.into(),
            options,
            output,
            lines: Lines::default(),
            meter: Meter::default(),
            current: None,
            records: 0,
        }
    }

    /// Refills `chunk` with about `size` records, or fewer rather than keep any of them waiting.
    pub fn read(&mut self, chunk: &mut Chunk, size: usize) {
        chunk.records.clear();
        chunk.parts.clear();
        while chunk.records.len().max(chunk.parts.len()) < size {
            let (source, mut reader, had_record) = match self.current.take() {
                Some(current) => current,
                None => {
                    let Some(source) = self.waiting.pop_front().map(Arc::new) else {
                        break;
                    };
                    match source.open(self.output.as_ref(), &self.meter) {
                        Ok(feed) => self.lines.open(feed),
                        Err(trouble) => {
                            chunk.parts.push(Part {
                                source,
                                length: 0,
                                trouble: Some(trouble),
                            });
                            continue;
                        }
                    }
                    (source, Reader::new(self.options.clone()), false)
                }
            };
            let (before, may_wait) = (chunk.records.len(), chunk.parts.is_empty());
            let ended = read_some(
                &mut self.lines,
                &mut reader,
                &mut chunk.records,
                size,
                may_wait,
            );
            let length = chunk.records.len() - before;
            let had_record = had_record || length > 0;
            let (is_paused, trouble) = match ended {
                Ok(ended) => (!ended, (ended && !had_record).then_some(Trouble::NoPuzzle)),
                Err(trouble) => (false, Some(trouble)),
            };
            chunk.parts.push(Part {
                source: Arc::clone(&source),
                length,
                trouble,
            });
            if is_paused {
                self.current = Some((source, reader, had_record));
                break;
            }
        }
        chunk.offset = self.records;
        chunk.bytes = self
            .meter
            .load(Ordering::Relaxed)
            .saturating_sub(self.lines.unread() as u64);
        chunk.is_last = self.current.is_none() && self.waiting.is_empty();
        self.records += chunk.records.len() as u64;
    }
}

/// Reads until there are `size` records, or silence, or the end. True at the end.
fn read_some(
    lines: &mut Lines,
    reader: &mut Reader,
    records: &mut Vec<Record>,
    size: usize,
    may_wait: bool,
) -> Result<bool, Trouble> {
    while records.len() < size {
        match lines.next(may_wait && records.is_empty())? {
            Next::Line(line) => reader.line(line, records)?,
            Next::TooLong(start) => {
                reader.end(records)?;
                return Err(Trouble::of_long_line(reader.next_line_number(), start));
            }
            Next::Silence => return Ok(false),
            Next::End => return reader.end(records).map(|()| true),
        }
    }
    Ok(false)
}
