//! Text to blocks of whole lines.

use std::io;
use std::ops::Deref;
use std::time::Duration;

use super::feed::Feed;

/// The most that one read asks for, so that a short file touches little memory.
const STEP: usize = 1 << 16;
/// A block ends in the middle of a line rather than grow this much past its size.
const LONGEST_OVERRUN: usize = 1 << 18;

/// Text whose memory is kept, so that it need not be zeroed before each read.
#[derive(Default)]
pub(in crate::cli) struct Buffer {
    bytes: Vec<u8>,
    length: usize,
}

impl Buffer {
    pub fn clear(&mut self) {
        self.length = 0;
    }

    /// The next `size` bytes after its end.
    fn space(&mut self, size: usize) -> &mut [u8] {
        if self.bytes.is_empty() {
            // Fresh zeroed pages cost nothing until they are used.
            self.bytes = vec![0; 8 * STEP];
        }
        self.bytes
            .resize(self.bytes.len().max(self.length + size), 0);
        &mut self.bytes[self.length..][..size]
    }
}

impl Deref for Buffer {
    type Target = [u8];

    fn deref(&self) -> &[u8] {
        &self.bytes[..self.length]
    }
}

/// Why a block ends.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(in crate::cli) enum Cut {
    Full,
    /// More would mean waiting.
    Silence,
    End,
}

pub(in crate::cli) struct Blocks {
    feed: Feed,
    /// The start of a line, left over from the last block.
    rest: Vec<u8>,
    /// Whether the last block ended in a CR, so that an LF would be the same line ending.
    after_cr: bool,
}

impl Blocks {
    pub(super) fn new(feed: Feed) -> Self {
        Self {
            feed,
            rest: Vec::new(),
            after_cr: false,
        }
    }

    /// Adds a block of about `size` bytes to `text`, and waits only while it has no whole line.
    /// What came before an error is added too.
    pub fn append(&mut self, text: &mut Buffer, size: usize, wait: Duration) -> io::Result<Cut> {
        let start = text.length;
        text.space(self.rest.len()).copy_from_slice(&self.rest);
        text.length += self.rest.len();
        let mut lines_end = None;
        let cut = loop {
            let (before, taken) = (text.length, text.length - start);
            if taken >= size && (lines_end.is_some() || taken >= size + LONGEST_OVERRUN) {
                break Cut::Full;
            }
            let space = text.space(size.saturating_sub(taken).clamp(256, STEP));
            let wait = if lines_end.is_some() {
                Duration::ZERO
            } else {
                wait
            };
            let mut length = match self.feed.read(space, wait)? {
                None => break Cut::Silence,
                Some(0) => return Ok(Cut::End),
                Some(length) => length,
            };
            if std::mem::take(&mut self.after_cr) && space[0] == b'\n' {
                space.copy_within(1..length, 0);
                length -= 1;
            }
            let ending = memchr::memrchr2(b'\n', b'\r', &space[..length]);
            lines_end = ending.map(|ending| before + ending + 1).or(lines_end);
            text.length += length;
        };
        let end = lines_end.unwrap_or(if cut == Cut::Full { text.length } else { start });
        self.rest.clear();
        self.rest.extend(&text[end..]);
        self.after_cr |= self.rest.is_empty() && text[start..].ends_with(b"\r");
        text.length = end;
        Ok(cut)
    }
}
