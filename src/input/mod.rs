//! Bytes to records. `docs/input.md` states the rules that these modules follow.
//!
//! A [`source`] is cut into [`lines`], and the [`reader`] hands each line to one of four layouts:
//! [`table`], [`list`], [`line_record`] or [`grids`]. Their records leave through [`sections`].

mod answers;
mod bracket;
mod fault;
mod fields;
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
mod wrapped;

use std::collections::VecDeque;
use std::sync::Arc;
use std::sync::atomic::Ordering;
use std::time::Duration;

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
    /// [`Input::bytes_read`] at the end of this chunk.
    pub bytes: u64,
    pub is_last: bool,
}

/// The next `length` records of a chunk, which have one source; and any trouble that ended it.
pub(crate) struct Part {
    pub source: Arc<Source>,
    /// How many records the source gave before these.
    pub offset: u64,
    pub length: usize,
    pub trouble: Option<Trouble>,
}

/// The source being read, and how many records it has given.
struct Open {
    source: Arc<Source>,
    reader: Reader,
    records: u64,
}

/// Many sources, read in turn.
pub(crate) struct Input {
    waiting: VecDeque<Source>,
    options: Options,
    /// The file that results are going to, which must not be read.
    output: Option<Handle>,
    lines: Lines,
    meter: Meter,
    open: Option<Open>,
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
            open: None,
            records: 0,
        }
    }

    /// Refills `chunk` with about `size` records, or fewer rather than keep any of them waiting.
    pub fn read(&mut self, chunk: &mut Chunk, size: usize) {
        chunk.records.clear();
        chunk.parts.clear();
        while chunk.records.len().max(chunk.parts.len()) < size {
            let Some(mut open) = self
                .open
                .take()
                .or_else(|| self.open_next(&mut chunk.parts))
            else {
                break;
            };
            let (before, offset) = (chunk.records.len(), open.records);
            let ended = read_some(&mut self.lines, &mut open.reader, &mut chunk.records, size);
            let length = chunk.records.len() - before;
            open.records += length as u64;
            let is_paused = matches!(ended, Ok(false));
            let trouble = ended
                .err()
                .or((!is_paused && open.records == 0).then_some(Trouble::NoPuzzle));
            chunk.parts.push(Part {
                source: Arc::clone(&open.source),
                offset,
                length,
                trouble,
            });
            if is_paused {
                self.open = Some(open);
                break;
            }
        }
        chunk.offset = self.records;
        chunk.bytes = self.bytes_read();
        chunk.is_last = self.open.is_none() && self.waiting.is_empty();
        self.records += chunk.records.len() as u64;
    }

    /// About how many bytes of files have been read.
    pub fn bytes_read(&self) -> u64 {
        let taken = self.meter.load(Ordering::Relaxed);
        taken.saturating_sub(self.lines.unread() as u64)
    }

    /// The next source that can be opened. Those that cannot are added to `parts`.
    fn open_next(&mut self, parts: &mut Vec<Part>) -> Option<Open> {
        loop {
            let source = Arc::new(self.waiting.pop_front()?);
            match source.open(self.output.as_ref(), &self.meter) {
                Ok(feed) => {
                    self.lines.open(feed);
                    return Some(Open {
                        source,
                        reader: Reader::new(self.options.clone()),
                        records: 0,
                    });
                }
                Err(trouble) => parts.push(Part {
                    source,
                    offset: 0,
                    length: 0,
                    trouble: Some(trouble),
                }),
            }
        }
    }
}

/// Reads until there are `size` records, or silence, or the end. True at the end.
fn read_some(
    lines: &mut Lines,
    reader: &mut Reader,
    records: &mut Vec<Record>,
    size: usize,
) -> Result<bool, Trouble> {
    /// Even with nothing to pass on, reading pauses this often, so that a stopped run can end.
    const LONGEST_WAIT: Duration = Duration::from_millis(200);
    while records.len() < size {
        let ending = match lines.next(if records.is_empty() {
            LONGEST_WAIT
        } else {
            Duration::ZERO
        }) {
            Ok(Next::Line(line)) => {
                reader.line(line, records)?;
                continue;
            }
            Ok(Next::Silence) => break,
            Ok(Next::End) => Ok(true),
            Ok(Next::TooLong(start)) => {
                Err(Trouble::of_long_line(reader.next_line_number(), start))
            }
            Err(error) => Err(error.into()),
        };
        return reader.end(records).and(ending);
    }
    Ok(false)
}
