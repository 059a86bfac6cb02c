//! Bytes to lines: gzip, UTF-16 and line endings; and telling when more would mean waiting.

use std::io::{self, BufRead, BufReader, Read};
use std::sync::mpsc::{Receiver, RecvTimeoutError, sync_channel};
use std::time::Duration;

use encoding_rs_io::DecodeReaderBytesBuilder;
use flate2::bufread::MultiGzDecoder;

use super::fault::LINE_LIMIT;
use crate::board::Cell;

const BLOCK: usize = 1 << 16;
/// Enough to fill a chunk while the last one is being solved.
const BLOCKS_AHEAD: usize = 16;

fn decoded(bytes: impl Read + Send + 'static) -> io::Result<impl Read + Send> {
    let mut bytes = BufReader::new(bytes);
    // No text starts with gzip's first byte, and a pipe may not have sent its second yet.
    let bytes: Box<dyn Read + Send> = match bytes.fill_buf()? {
        [0x1f, ..] => Box::new(MultiGzDecoder::new(bytes)),
        _ => Box::new(bytes),
    };
    Ok(DecodeReaderBytesBuilder::new()
        .utf8_passthru(true)
        .strip_bom(true)
        .build(bytes))
}

pub(super) enum Feed {
    /// A read that never waits for anyone.
    Direct(Box<dyn Read + Send>),
    /// A pipe or a terminal, read by a thread of its own, so that its silence can be seen.
    Relayed(Receiver<io::Result<Vec<u8>>>),
}

impl Feed {
    pub fn direct(bytes: impl Read + Send + 'static) -> io::Result<Self> {
        Ok(Self::Direct(Box::new(decoded(bytes)?)))
    }

    pub fn relayed(bytes: impl Read + Send + 'static) -> io::Result<Self> {
        let (sender, receiver) = sync_channel(BLOCKS_AHEAD);
        let errors = sender.clone();
        let relay = move || -> io::Result<()> {
            let mut text = decoded(bytes)?;
            let mut block = vec![0; BLOCK];
            loop {
                let length = text.read(&mut block)?;
                if length == 0 || sender.send(Ok(block[..length].to_vec())).is_err() {
                    return Ok(());
                }
            }
        };
        std::thread::Builder::new()
            .spawn(move || relay().map_err(|error| errors.send(Err(error))))?;
        Ok(Self::Relayed(receiver))
    }
}

pub(super) enum Next<'a> {
    Line(&'a [u8]),
    /// The start of a line that is longer than the limit.
    TooLong(&'a [u8]),
    Silence,
    End,
}

/// Splits feeds into lines, at LF, CRLF or CR. One buffer serves every feed in turn.
#[derive(Default)]
pub(super) struct Lines {
    feed: Option<Feed>,
    buffer: Vec<u8>,
    /// `buffer[start..end]` is unread, and has no line ending before `searched`.
    start: usize,
    searched: usize,
    end: usize,
    after_cr: bool,
    /// What ended the feed early. It is reported after the lines that came before it.
    error: Option<io::Error>,
}

impl Lines {
    pub fn open(&mut self, feed: Feed) {
        *self = Self {
            feed: Some(feed),
            buffer: std::mem::take(&mut self.buffer),
            ..Self::default()
        };
    }

    /// Bytes taken from the feed that are not yet part of any line.
    pub fn unread(&self) -> usize {
        self.end - self.start
    }

    /// The next line. It reports silence rather than `wait` any longer.
    #[inline]
    pub fn next(&mut self, wait: Duration) -> io::Result<Next<'_>> {
        loop {
            let start = self.start;
            if let Some(found) = first_ending(&self.buffer[self.searched..self.end]) {
                let ending = self.searched + found;
                let is_rest_of_crlf =
                    self.after_cr && ending == start && self.buffer[ending] == b'\n';
                self.after_cr = self.buffer[ending] == b'\r';
                (self.start, self.searched) = (ending + 1, ending + 1);
                if !is_rest_of_crlf {
                    return Ok(Next::Line(&self.buffer[start..ending]));
                }
            } else if self.end - start > LINE_LIMIT {
                return Ok(Next::TooLong(&self.buffer[start..][..BLOCK]));
            } else if self.feed.is_none() {
                (self.start, self.searched) = (self.end, self.end);
                if start < self.end {
                    return Ok(Next::Line(&self.buffer[start..self.end]));
                }
                return self.error.take().map_or(Ok(Next::End), Err);
            } else if !self.refill(wait) {
                return Ok(Next::Silence);
            }
        }
    }

    /// Reads another block, or finds the end. False if none comes in time.
    fn refill(&mut self, wait: Duration) -> bool {
        if self.start > 0 {
            self.buffer.copy_within(self.start..self.end, 0);
            (self.start, self.end) = (0, self.end - self.start);
        }
        self.searched = self.end;
        if self.buffer.is_empty() {
            // Fresh zeroed pages cost nothing until they are used.
            self.buffer = vec![0; 2 * BLOCK];
        }
        self.buffer
            .resize(self.buffer.len().max(self.end + BLOCK), 0);
        let space = &mut self.buffer[self.end..][..BLOCK];
        let read = match &mut self.feed {
            Some(Feed::Direct(text)) => text.read(space),
            Some(Feed::Relayed(blocks)) => match blocks.recv_timeout(wait) {
                Ok(block) => block.and_then(|block| block.as_slice().read(space)),
                Err(RecvTimeoutError::Timeout) => return false,
                Err(RecvTimeoutError::Disconnected) => Ok(0),
            },
            None => Ok(0),
        };
        let length = read.map_err(|error| self.error = Some(error)).unwrap_or(0);
        self.end += length;
        if length == 0 {
            self.feed = None;
        }
        true
    }
}

/// The place of the first LF or CR.
#[inline]
fn first_ending(text: &[u8]) -> Option<usize> {
    // In bulk files it follows a bare puzzle, and to confirm that is quicker than to search.
    if let Some((cells, [b'\n' | b'\r', ..])) = text.split_first_chunk::<{ Cell::COUNT }>()
        && cells.iter().fold(u8::MAX, |least, &byte| least.min(byte)) > b'\r'
    {
        return Some(Cell::COUNT);
    }
    memchr::memchr2(b'\n', b'\r', text)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn an_ending_after_81_bytes_hides_no_earlier_one() {
        for place in 0..=Cell::COUNT {
            for (byte, expected) in [(b'\n', place), (b'\r', place), (b'\t', Cell::COUNT)] {
                let mut text = [b'.'; 100];
                text[place] = byte;
                text[Cell::COUNT] = b'\n';
                assert_eq!(first_ending(&text), Some(expected));
            }
        }
    }
}
