//! Blocks to records, on all threads at once.
//!
//! What a line means can depend on any line before it. A worker whose turn has not come therefore
//! guesses: it takes the reader as some earlier block left it, and reads on. In its turn it has the
//! true reader read the first few lines as well. If the two readers are then in the same state,
//! all that the guess read after those lines is right. If not, it reads the block again.

use std::sync::Mutex;
use std::sync::atomic::{AtomicUsize, Ordering};

use super::answer_file::AnswerFile;
use super::chunk::{Block, Chunk};
use super::copier::Copier;
use crate::batch::{Baton, lock};
use crate::board::Cell;
use crate::cli::sources::{Cut, SourceError};
use crate::input::{self, Options, Reader, Record, Yield};

/// How many lines a guess has to fall into step: enough to pass a framed grid and its title.
const RUN_UP: usize = 32;

/// How many damaged records wait for one that shows the columns.
const MOST_HELD: usize = 100_000;

/// What passes from each chunk to the next.
#[derive(Default)]
struct Carried {
    /// The reader of an unfinished source, unless that has been refused.
    reader: Option<Reader>,
    records: u64,
    records_of_source: u64,
    /// The first record of the run, until it is known whether it is the only one; or a source's
    /// first damaged ones, until its columns are known.
    held: Vec<Record>,
    copier: Option<Copier>,
    answers: Option<AnswerFile>,
}

pub(super) struct Decoder {
    options: Options,
    carried: Baton<Carried>,
    /// The latest reader that is cheap to copy.
    guess: Mutex<Option<Reader>>,
    bytes_a_record: AtomicUsize,
}

/// The state in which a guess was after the first lines of a block, and what it made of them.
struct RunUp {
    reader: Reader,
    bytes: usize,
    records: usize,
    remarks: usize,
}

impl Decoder {
    pub fn new(options: Options, answers: Option<AnswerFile>, copier: Option<Copier>) -> Self {
        Self {
            options,
            carried: Baton::new(Carried {
                answers,
                copier,
                ..Carried::default()
            }),
            guess: Mutex::default(),
            bytes_a_record: AtomicUsize::new(Cell::COUNT + 1),
        }
    }

    /// How long the latest records were.
    pub fn bytes_a_record(&self) -> usize {
        self.bytes_a_record.load(Ordering::Relaxed)
    }

    pub fn into_answers(self) -> Option<AnswerFile> {
        self.carried.into_inner()?.answers
    }

    pub fn decode(&self, chunk: &mut Chunk) {
        let continues = chunk
            .blocks
            .first()
            .is_some_and(|block| block.lines_before.is_some());
        let guessed = match continues {
            false => Some((None, self.read(chunk, None, 0))),
            true if self.carried.is_ready(chunk.number) => None,
            true => self.read_by_guess(chunk),
        };
        self.carried.with(chunk.number, |carried| {
            let borne_out = guessed.filter(|(run_up, _)| {
                run_up
                    .as_ref()
                    .is_none_or(|run_up| run_up.is_borne_out(chunk, &carried.reader))
            });
            carried.reader = match borne_out {
                Some((_, reader)) => reader,
                None => self.read(chunk, carried.reader.take(), 0),
            };
            *lock(&self.guess) = carried
                .reader
                .as_ref()
                .filter(|reader| reader.is_light())
                .cloned();
            carried.count(chunk);
            if let Some(copier) = &mut carried.copier {
                copier.copy(chunk, &self.options);
            }
        });
        if let Some(length) = chunk.text.len().checked_div(chunk.records.len()) {
            self.bytes_a_record.store(length, Ordering::Relaxed);
        }
    }

    fn read_by_guess(&self, chunk: &mut Chunk) -> Option<(Option<RunUp>, Option<Reader>)> {
        let mut reader = lock(&self.guess).clone()?;
        let block = &mut chunk.blocks[0];
        let text = input::first_lines(&chunk.text[block.text.clone()], RUN_UP)?;
        reader.skip_to(block.lines_before?);
        chunk.records.clear();
        let (records, remarks) = (&mut chunk.records, &mut block.remarks);
        reader.read(text, &mut Yield { records, remarks }).ok()?;
        let run_up = RunUp {
            reader: reader.clone(),
            bytes: text.len(),
            records: records.len(),
            remarks: remarks.len(),
        };
        let reader = self.read(chunk, Some(reader), run_up.bytes);
        Some((Some(run_up), reader))
    }

    /// Reads all of the chunk but its first `skipped` bytes, and returns the reader of its last source.
    fn read(
        &self,
        chunk: &mut Chunk,
        mut reader: Option<Reader>,
        skipped: usize,
    ) -> Option<Reader> {
        if skipped == 0 {
            chunk.records.clear();
            chunk
                .blocks
                .iter_mut()
                .for_each(|block| block.remarks.clear());
        }
        let mut before = 0;
        for block in &mut chunk.blocks {
            if block.lines_before.is_none() {
                reader = Some(Reader::new(self.options.clone()));
            }
            let text = &chunk.text[block.text.start.max(skipped)..block.text.end];
            reader = read_block(block, text, reader, &mut chunk.records);
            block.length = chunk.records.len() - before;
            before = chunk.records.len();
        }
        reader
    }
}

/// Gives the reader back if there is more for it to read.
fn read_block(
    block: &mut Block,
    text: &[u8],
    reader: Option<Reader>,
    records: &mut Vec<Record>,
) -> Option<Reader> {
    block
        .error
        .take_if(|error| matches!(error, SourceError::Refused(_)));
    let (mut reader, is_last) = (reader?, block.cut == Cut::End);
    let out = &mut Yield {
        records,
        remarks: &mut block.remarks,
    };
    let read = reader.read(text, out);
    match read.and_then(|()| if is_last { reader.end(out) } else { Ok(()) }) {
        Ok(()) => (!is_last).then_some(reader),
        Err(refusal) => {
            block.error.get_or_insert(refusal.into());
            None
        }
    }
}

impl RunUp {
    /// If the true reader comes to the same state, what it made of those lines goes into the chunk.
    fn is_borne_out(&self, chunk: &mut Chunk, truth: &Option<Reader>) -> bool {
        let Some(mut truth) = truth.as_ref().filter(|reader| reader.is_light()).cloned() else {
            return false;
        };
        let (mut records, mut remarks) = (Vec::new(), Vec::new());
        let out = &mut Yield {
            records: &mut records,
            remarks: &mut remarks,
        };
        if truth.read(&chunk.text[..self.bytes], out).is_err() || truth != self.reader {
            return false;
        }
        let block = &mut chunk.blocks[0];
        block.length = block.length - self.records + records.len();
        block.remarks.splice(..self.remarks, remarks);
        chunk.records.splice(..self.records, records);
        true
    }
}

impl Carried {
    /// Gives the chunk's records their numbers, and their answers from a second file.
    fn count(&mut self, chunk: &mut Chunk) {
        let is_unfinished = self.reader.is_some();
        if let [block, later @ ..] = &mut chunk.blocks[..] {
            block.length += self.held.len();
            chunk.records.splice(..0, self.held.drain(..));
            let is_alone = self.records == 0 && block.length == 1 && block.cut == Cut::Full;
            let hides_columns = || {
                self.copier.as_ref().is_some_and(Copier::keeps_columns)
                    && (block.lines_before.is_none() || self.records_of_source == 0)
                    && block.length < MOST_HELD
                    && chunk.records.iter().all(|record| record.puzzle.is_err())
            };
            if is_unfinished && later.is_empty() && (is_alone || hides_columns()) {
                self.held.append(&mut chunk.records);
                block.length = 0;
            }
        }
        for block in &mut chunk.blocks {
            if block.lines_before.is_none() {
                self.records_of_source = 0;
            }
            block.offset = self.records_of_source;
            self.records_of_source += block.length as u64;
            let was_refused = block
                .is_abandoned
                .fetch_or(block.error.is_some(), Ordering::Relaxed);
            if was_refused {
                block.error = None;
            } else if block.cut == Cut::End && self.records_of_source == 0 {
                block.error.get_or_insert(SourceError::NoPuzzle);
            }
        }
        chunk.offset = self.records;
        self.records += chunk.records.len() as u64;
        if let Some(answers) = &mut self.answers {
            answers.accompany(&mut chunk.records);
        }
    }
}
