//! A second file, whose grids go with the puzzles by position: answers, or a player's grids so far.

use std::collections::VecDeque;
use std::ffi::OsString;
use std::path::Path;
use std::time::Duration;

use anyhow::{Context, Result, bail, ensure};

use crate::cli::messages::wording::source_name;
use crate::cli::sources::{Blocks, Buffer, Cut, Meter, Source, SourceError};
use crate::grid::english::counted;
use crate::read::notation::Terms;
use crate::read::{self, Cause, Options, Parsed, Reading, Record, Wanted};

/// How many bytes are read at a time.
const BLOCK: usize = 1 << 16;

pub(in crate::cli) struct AnswerFile {
    pub source: Source,
    /// `None` once the file has ended.
    blocks: Option<Blocks>,
    text: Buffer,
    options: Options,
    counts_every_line: bool,
    ready: VecDeque<Reading>,
    /// What messages call one of the file's grids.
    noun: &'static str,
    puzzles: u64,
    grids: u64,
    error: Option<SourceError>,
}

impl AnswerFile {
    /// With `every_line`, comments and blank lines count as entries in a file of one grid a line.
    pub fn open(
        argument: &OsString,
        noun: &'static str,
        every_line: bool,
        terms: Terms,
    ) -> Result<Self> {
        ensure!(
            !Path::new(argument).is_dir(),
            "{}: expected a file, not a directory",
            argument.display()
        );
        let source = Source::list(std::slice::from_ref(argument), None).swap_remove(0);
        let blocks = source.open(None, &Meter::default());
        Ok(Self {
            blocks: Some(blocks.with_context(|| source_name(&source))?),
            source,
            text: Buffer::default(),
            options: Options {
                wanted: if every_line {
                    Wanted::Replies
                } else {
                    Wanted::Grids
                },
                terms,
                ..Options::default()
            },
            counts_every_line: false,
            ready: VecDeque::new(),
            noun,
            puzzles: 0,
            grids: 0,
            error: None,
        })
    }

    /// Gives each record the file's next grid as its answer.
    pub fn accompany(&mut self, records: &mut [Record]) {
        self.puzzles += records.len() as u64;
        for record in records {
            record.has_solution = false;
            record.answer = Some(
                self.next()
                    .unwrap_or_else(|| Err(Cause::End.on_line(self.grids + 1))),
            );
        }
    }

    fn next(&mut self) -> Option<Reading> {
        while self.ready.is_empty()
            && let Some(blocks) = self.blocks.take()
        {
            self.error = self.read(blocks).err();
        }
        let next = self.ready.pop_front()?;
        self.grids += 1;
        Some(next)
    }

    /// Reads a block, and puts `blocks` back if they have more.
    fn read(&mut self, mut blocks: Blocks) -> Result<(), SourceError> {
        self.text.clear();
        let (piece, cut) = blocks.append(&mut self.text, BLOCK, Duration::MAX, &self.options)?;
        if let Some(piece) = piece {
            let mut parsed = Parsed::default();
            read::parse(
                &self.text[piece.span.clone()],
                &piece,
                &self.options,
                &mut parsed,
            );
            // If a record holds both a puzzle and an answer, the answer is used.
            self.ready.extend(
                parsed
                    .records
                    .into_iter()
                    .map(|record| record.answer.unwrap_or(record.puzzle)),
            );
            self.counts_every_line = piece.counts_every_line();
        }
        self.blocks = (cut != Cut::End).then_some(blocks);
        Ok(())
    }

    /// Fails unless there was one grid for each puzzle.
    pub fn finish(mut self) -> Result<()> {
        while self.next().is_some() {}
        let name = source_name(&self.source);
        if let Some(error) = self.error {
            bail!("{name}: {error}");
        }
        let (grids, puzzles) = (
            counted(self.grids, self.noun),
            counted(self.puzzles, "puzzle"),
        );
        let rule = if self.counts_every_line {
            "; every line counts, even an empty one"
        } else {
            ""
        };
        ensure!(
            self.grids == self.puzzles,
            "{name} has {grids} for {puzzles}{rule}"
        );
        Ok(())
    }
}
