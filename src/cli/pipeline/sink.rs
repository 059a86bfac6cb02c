//! The end of the pipeline, where each chunk's text and notes arrive in order.

use std::io::{self, IsTerminal, Write};
use std::sync::Arc;
use std::time::Instant;

use anyhow::Result;

use crate::cli::batch::Stopped;
use crate::cli::destination::Destination;
use crate::cli::messages::{Notes, Progress};
use crate::cli::sources::Source;
use crate::cli::{CutShort, Status, tell};
use crate::read::Header;
use crate::write::Text;

/// What a chunk has to deliver.
#[derive(Default)]
pub struct Results {
    pub text: Text,
    /// Where each source or table starts, as an offset into `text`.
    pub starts: Vec<(usize, Start)>,
    /// An error that ends the run once `text` is written.
    pub error: Option<anyhow::Error>,
    /// Text for standard error, to which the limit on messages does not apply.
    pub trace: Text,
    pub notes: Notes,
    /// How far the run has got with these results, for the progress bar.
    pub position: Option<u64>,
}

pub enum Start {
    /// The start of a source's results. Only `--out-dir` needs these.
    Source(Arc<Source>),
    /// The start of rows under this header, which is written unless it repeats the previous header.
    Table(Arc<Header>),
}

pub struct Sink {
    header: Vec<u8>,
    destination: Destination,
    pub progress: Progress,
    pub notes: Notes,
    started: Instant,
    error: Option<anyhow::Error>,
}

impl Sink {
    pub fn new(destination: Destination, progress: Progress) -> Self {
        Self {
            header: Vec::new(),
            destination,
            progress,
            notes: Notes::default(),
            started: Instant::now(),
            error: None,
        }
    }

    /// Writes out results and empties them. An error stops the run, and `finish` returns it.
    pub fn deliver(&mut self, results: &mut Results) -> Result<(), Stopped> {
        if self.error.is_some() {
            return Err(Stopped);
        }
        let messages = self.notes.absorb(std::mem::take(&mut results.notes));
        let is_seen = self.destination.is_terminal() || !messages.is_empty();
        let watch = self.progress.clone();
        let paused = (is_seen || !results.trace.0.is_empty()).then(|| watch.pause());
        let written = self.write(results);
        if written.is_ok() {
            messages.iter().for_each(|message| tell(message));
        }
        drop(paused);
        if let Some(position) = results.position.take() {
            self.progress.advance(position, self.notes.records);
        }
        results.text.0.clear();
        results.trace.0.clear();
        results.starts.clear();
        self.error = written.err().or(results.error.take());
        self.error.is_none().then_some(()).ok_or(Stopped)
    }

    fn write(&mut self, results: &Results) -> Result<()> {
        // Failing to write the trace stops the run only if the results go to the same place.
        if let Err(error) = io::stderr().write_all(&results.trace.0)
            && self.destination.is_stderr()
        {
            return Err(error.into());
        }
        let mut written = 0;
        for (at, start) in &results.starts {
            self.destination.write(&results.text.0[written..*at])?;
            written = *at;
            match start {
                Start::Source(source) => {
                    self.destination.turn_to(source)?;
                    self.header.clear();
                }
                Start::Table(header) if header.text.trim_ascii_end() != self.header => {
                    self.header = header.text.trim_ascii_end().into();
                    let mut text = Text::default();
                    text.0.extend(&header.text);
                    if self.destination.is_terminal() {
                        text.make_printable(0);
                    }
                    self.destination.write(&text.0)?;
                }
                Start::Table(_) => {}
            }
        }
        self.destination.write(&results.text.0[written..])
    }

    /// Ends the run with a last text or an error, unless it has failed already.
    pub fn conclude(&mut self, text: Result<Text>) {
        let mut results = Results::default();
        match text {
            Ok(text) => results.text = text,
            Err(error) => results.error = Some(error),
        }
        _ = self.deliver(&mut results);
    }

    /// Commits the output file, and prints the summary.
    pub fn finish(mut self) -> Result<Notes> {
        drop(self.progress);
        if let Some(error) = self.error {
            return Err(error.context(CutShort(self.notes.status)));
        }
        // If an error left no records, as a mistyped input name does, the old output file is kept.
        if self.notes.records > 0 || self.notes.status != Status::Error {
            self.destination.finish()?;
        }
        self.notes.tell_unshown();
        if self.notes.records > 1 && io::stderr().is_terminal() {
            tell(&self.notes.summary(self.started.elapsed()));
        }
        Ok(self.notes)
    }
}
