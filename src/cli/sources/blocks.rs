//! A source as blocks that can be parsed independently.

use std::ops::Deref;
use std::time::Duration;

use super::error::Result;
use super::feed::Feed;
use crate::read::{Arrival, Options, Piece, Splitter, Uncut, WORKBOOK_LIMIT, workbook};

/// The most that one read asks for, so that a short file touches little memory.
const STEP: usize = 1 << 16;
/// How long a pipe must be silent before a grid in rows is answered, in case a map of regions or cages follows.
const PATIENCE: Duration = Duration::from_millis(20);

/// Text whose memory is kept, so that it need not be zeroed before each read.
#[derive(Default)]
pub struct Buffer {
    bytes: Vec<u8>,
    length: usize,
}

impl Buffer {
    pub fn clear(&mut self) {
        self.length = 0;
    }

    /// Room for `size` more bytes after the end of the text.
    fn space(&mut self, size: usize) -> &mut [u8] {
        if self.bytes.is_empty() {
            // Fresh zeroed pages cost nothing until they are used.
            self.bytes = vec![0; 8 * STEP];
        }
        let needed = self.bytes.len().max(self.length + size);
        self.bytes.resize(needed, 0);
        &mut self.bytes[self.length..][..size]
    }

    fn extend(&mut self, bytes: &[u8]) {
        self.space(bytes.len()).copy_from_slice(bytes);
        self.length += bytes.len();
    }
}

impl Deref for Buffer {
    type Target = [u8];

    fn deref(&self) -> &[u8] {
        &self.bytes[..self.length]
    }
}

/// Why a block ends.
#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub enum Cut {
    #[default]
    Full,
    /// More would mean waiting.
    Silence,
    End,
}

/// About how many bytes a piece is to have, how long to wait for it, and how it will be read.
#[derive(Clone, Copy)]
pub struct Demand<'a>(pub usize, pub Duration, pub &'a Options);

pub struct Blocks {
    feed: Feed,
    splitter: Splitter,
    /// What has been read past the last cut.
    rest: Vec<u8>,
    arrival: Arrival,
    /// The error that ended the source early. It is reported only after all the text before it.
    error: Option<std::io::Error>,
    /// A workbook's remaining sheets, last first.
    sheets: Vec<Vec<u8>>,
}

impl Blocks {
    pub(super) fn new(feed: Feed) -> Self {
        Self {
            feed,
            splitter: Splitter::default(),
            rest: Vec::new(),
            arrival: Arrival::Flowing,
            error: None,
            sheets: Vec::new(),
        }
    }

    /// Appends a piece, if one is whole in time. Its span counts from the old end.
    pub fn append(&mut self, text: &mut Buffer, demand: Demand) -> Result<(Option<Piece>, Cut)> {
        let start = text.length;
        if let Some(error) = self.error.take_if(|_| self.rest.is_empty()) {
            return Err(error.into());
        }
        text.extend(&self.rest);
        let piece = self.next(text, start, demand);
        let end = match &piece {
            Ok(Some(piece)) => start + piece.span.end,
            _ => start,
        };
        self.rest.clear();
        self.rest.extend(&text[end..]);
        text.length = end;
        let is_used_up =
            self.arrival == Arrival::Ended && self.rest.is_empty() && self.splitter.may_end();
        let is_last = is_used_up && self.error.is_none() && !self.turn_sheet();
        let cut = match self.arrival {
            _ if is_last => Cut::End,
            Arrival::Ended | Arrival::Flowing => Cut::Full,
            Arrival::Paused | Arrival::Silent => Cut::Silence,
        };
        if cut == Cut::Silence && matches!(piece, Ok(Some(_))) {
            self.arrival = Arrival::Flowing;
        }
        Ok((piece?, cut))
    }

    fn next(&mut self, text: &mut Buffer, start: usize, demand: Demand) -> Result<Option<Piece>> {
        let Demand(size, wait, options) = demand;
        let mut is_tried = self.arrival == Arrival::Silent;
        loop {
            if !std::mem::take(&mut is_tried) {
                let uncut = Uncut::new(&text[start..], self.arrival, options);
                match self.splitter.cut(uncut, size) {
                    Err(workbook::ARCHIVE) if !matches!(self.feed, Feed::Sheet(_)) => {
                        self.open_workbook(text, start)?;
                        continue;
                    }
                    Ok(None) => {}
                    piece => return Ok(piece?),
                }
            }
            let (patience, next) = match self.arrival {
                Arrival::Flowing if text.length > start => (Duration::ZERO, Some(Arrival::Paused)),
                Arrival::Paused if !wait.is_zero() => (PATIENCE, Some(Arrival::Silent)),
                _ => (wait, None),
            };
            let missing = self.splitter.wants(size).saturating_sub(text.len() - start);
            let space = text.space(missing.clamp(256, STEP));
            self.arrival = match (self.feed.read(space, patience), next) {
                (Ok(Some(length @ 1..)), _) => {
                    text.length += length;
                    Arrival::Flowing
                }
                (Ok(None), Some(next)) => next,
                (Ok(None), None) => {
                    if text.length == start {
                        self.arrival = Arrival::Silent;
                    }
                    return Ok(None);
                }
                (end, _) => {
                    self.error = end.err().or(self.error.take());
                    Arrival::Ended
                }
            };
        }
    }

    /// Reads the rest of a workbook that begins at `start` in `text`, and moves to its first sheet.
    fn open_workbook(&mut self, text: &mut Buffer, start: usize) -> Result<()> {
        while self.arrival != Arrival::Ended && (text.length - start) as u64 <= WORKBOOK_LIMIT {
            match self.feed.read(text.space(STEP), Duration::MAX)? {
                Some(0) => break,
                length => text.length += length.unwrap_or(0),
            }
        }
        self.sheets = workbook::sheets(&text[start..])?;
        self.sheets.reverse();
        (text.length, self.arrival) = (start, Arrival::Ended);
        self.turn_sheet();
        Ok(())
    }

    /// Moves to the next sheet, whose row numbers continue from the last one's. False if there is none.
    fn turn_sheet(&mut self) -> bool {
        let Some(sheet) = self.sheets.pop() else {
            return false;
        };
        self.splitter.restart();
        (self.feed, self.arrival) = (Feed::Sheet(std::io::Cursor::new(sheet)), Arrival::Flowing);
        true
    }
}
