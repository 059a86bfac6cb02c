//! A source's text, and telling when more of it would mean waiting.

use std::fs::File;
use std::io::{self, BufRead, BufReader, Cursor, IsTerminal, Read};
use std::sync::Arc;
use std::sync::atomic::{AtomicU64, Ordering};
use std::sync::mpsc::{Receiver, RecvTimeoutError, sync_channel};
use std::time::Duration;

use crate::read::decoded;

const BLOCK: usize = 1 << 16;
/// Enough to fill a chunk while the last one is being solved.
const BLOCKS_AHEAD: usize = 16;

pub(super) enum Feed {
    /// A regular file or an argument, whose reads never wait for a writer.
    Direct(Box<dyn Read + Send>),
    /// A workbook's sheet, as CSV.
    Sheet(Cursor<Vec<u8>>),
    /// A pipe, read directly until a read needs a timeout. A relay thread would treble the wait for an answer.
    Unwatched(Box<dyn Read + Send>),
    /// A pipe or a terminal, read by a thread of its own, so that a read can time out.
    Relayed(Receiver<io::Result<Vec<u8>>>, Cursor<Vec<u8>>),
}

impl Feed {
    pub fn direct(bytes: impl Read + Send + 'static) -> Self {
        Self::Direct(Box::new(decoded(BufReader::new(bytes))))
    }

    /// For anything but a regular file. A terminal gives even a paste a line at a time, so it is relayed at once.
    pub fn of_stream(bytes: impl Read + IsTerminal + Send + 'static) -> io::Result<Self> {
        let is_terminal = bytes.is_terminal();
        let text = Box::new(decoded(BufReader::new(bytes)));
        if is_terminal {
            return Self::relayed(text);
        }
        Ok(Self::Unwatched(text))
    }

    fn relayed(mut text: Box<dyn Read + Send>) -> io::Result<Self> {
        let (sender, receiver) = sync_channel(BLOCKS_AHEAD);
        let errors = sender.clone();
        let mut relay = move || -> io::Result<()> {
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
        Ok(Self::Relayed(receiver, Cursor::default()))
    }

    /// Like [`Read::read`], but returns `None` if nothing arrives within `wait`.
    pub fn read(&mut self, space: &mut [u8], wait: Duration) -> io::Result<Option<usize>> {
        match self {
            Self::Direct(text) => text.read(space).map(Some),
            Self::Sheet(text) => text.read(space).map(Some),
            Self::Unwatched(_) if wait.is_zero() => Ok(None),
            Self::Unwatched(text) if wait == Duration::MAX => text.read(space).map(Some),
            Self::Unwatched(text) => {
                *self = Self::relayed(std::mem::replace(text, Box::new(io::empty())))?;
                self.read(space, wait)
            }
            Self::Relayed(blocks, unread) => {
                if unread.fill_buf()?.is_empty() {
                    match blocks.recv_timeout(wait) {
                        Ok(block) => *unread = Cursor::new(block?),
                        Err(RecvTimeoutError::Timeout) => return Ok(None),
                        Err(RecvTimeoutError::Disconnected) => {}
                    }
                }
                unread.read(space).map(Some)
            }
        }
    }
}

/// Counts the bytes read from files, as they are on disk.
pub type Meter = Arc<AtomicU64>;

pub(super) struct Metered(pub File, pub Meter);

impl Read for Metered {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        let length = self.0.read(buffer)?;
        self.1.fetch_add(length as u64, Ordering::Relaxed);
        Ok(length)
    }
}
