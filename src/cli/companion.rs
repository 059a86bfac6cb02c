//! A second file, whose grids go with the puzzles by position: answers, or a player's grids so far.

use std::ffi::OsStr;
use std::path::Path;

use anyhow::{Context, Result, bail, ensure};

use crate::input::{Answers, Fault, Reading, Record, Source, Trouble};
use crate::output::text::{counted, source_name};

pub(super) struct Companion {
    pub source: Source,
    answers: Answers,
    /// What one of its grids is called.
    noun: &'static str,
    puzzles: u64,
    grids: u64,
    trouble: Option<Trouble>,
}

impl Companion {
    /// With `every_line`, a file of one grid a line has no comments or blank lines to skip.
    pub fn open(argument: &OsStr, noun: &'static str, every_line: bool) -> Result<Self> {
        ensure!(
            !Path::new(argument).is_dir(),
            "{}: expected a file, not a directory",
            argument.display()
        );
        let source = Source::list(argument, 1, None).swap_remove(0);
        let answers = Answers::open(&source, every_line).with_context(|| source_name(&source))?;
        Ok(Self {
            source,
            answers,
            noun,
            puzzles: 0,
            grids: 0,
            trouble: None,
        })
    }

    /// Makes its next grids the answers of `records`.
    pub fn accompany(&mut self, records: &mut [Record]) {
        self.puzzles += records.len() as u64;
        for record in records {
            record.answer = Some(
                self.next()
                    .unwrap_or_else(|| Err(Fault::past_the_end(self.grids + 1))),
            );
        }
    }

    fn next(&mut self) -> Option<Reading> {
        if self.trouble.is_some() {
            return None;
        }
        let next = self
            .answers
            .next()
            .map_err(|trouble| self.trouble = Some(trouble))
            .ok()??;
        self.grids += 1;
        Some(next)
    }

    /// Fails unless there was one grid for each puzzle.
    pub fn finish(mut self) -> Result<()> {
        while self.next().is_some() {}
        let name = source_name(&self.source);
        if let Some(trouble) = self.trouble {
            bail!("{name}: {trouble}");
        }
        let (grids, puzzles) = (
            counted(self.grids, self.noun),
            counted(self.puzzles, "puzzle"),
        );
        let rule = if self.answers.counts_every_line() {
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
