//! A source as blocks that can be parsed independently.

use std::io;
use std::time::Duration;

use super::error::Result;
use super::feed::Feed;
use crate::read::{Arrival, Options, Piece, Splitter, Uncut, WORKBOOK_LIMIT, workbook};

/// The least and the most that one read asks for. It starts low, so that a short file touches little memory.
const STEPS: (usize, usize) = (1 << 10, 1 << 16);
/// How long a pipe must be silent before a grid in rows is answered, in case a map of regions or cages follows.
const PATIENCE: Duration = Duration::from_millis(20);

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
    step: usize,
    /// The error that ended the source early. It is reported only after all the text before it.
    error: Option<io::Error>,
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
            step: STEPS.0,
            error: None,
            sheets: Vec::new(),
        }
    }

    /// Appends a piece, if one is whole in time. Its span counts from the old end.
    pub fn append(&mut self, text: &mut Vec<u8>, demand: Demand) -> Result<(Option<Piece>, Cut)> {
        let start = text.len();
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
        text.truncate(end);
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

    fn next(&mut self, text: &mut Vec<u8>, start: usize, demand: Demand) -> Result<Option<Piece>> {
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
                Arrival::Flowing if text.len() > start => (Duration::ZERO, Some(Arrival::Paused)),
                Arrival::Paused if !wait.is_zero() => (PATIENCE, Some(Arrival::Silent)),
                _ => (wait, None),
            };
            let missing = self.splitter.wants(size).saturating_sub(text.len() - start);
            self.arrival = match (self.read(text, missing.max(256), patience), next) {
                (Ok(Some(1..)), _) => Arrival::Flowing,
                (Ok(None), Some(next)) => next,
                (Ok(None), None) => {
                    if text.len() == start {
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

    /// Appends up to `most` bytes, and counts them. `None` if none arrive within `wait`.
    fn read(
        &mut self,
        text: &mut Vec<u8>,
        most: usize,
        wait: Duration,
    ) -> io::Result<Option<usize>> {
        let start = text.len();
        text.resize(start + most.min(self.step), 0);
        let read = self.feed.read(&mut text[start..], wait);
        let length = read.as_ref().map_or(0, |length| length.unwrap_or(0));
        text.truncate(start + length);
        self.step = (8 * length).clamp(self.step, STEPS.1);
        read
    }

    /// Reads the rest of a workbook that begins at `start` in `text`, and moves to its first sheet.
    fn open_workbook(&mut self, text: &mut Vec<u8>, start: usize) -> Result<()> {
        while self.arrival != Arrival::Ended
            && (text.len() - start) as u64 <= WORKBOOK_LIMIT
            && self.read(text, usize::MAX, Duration::MAX)? != Some(0)
        {}
        self.sheets = workbook::sheets(&text[start..])?;
        self.sheets.reverse();
        text.truncate(start);
        self.arrival = Arrival::Ended;
        self.turn_sheet();
        Ok(())
    }

    /// Moves to the next sheet, whose row numbers continue from the last one's. False if there is none.
    fn turn_sheet(&mut self) -> bool {
        let Some(sheet) = self.sheets.pop() else {
            return false;
        };
        self.splitter.restart();
        (self.feed, self.arrival) = (Feed::Sheet(io::Cursor::new(sheet)), Arrival::Flowing);
        true
    }
}
