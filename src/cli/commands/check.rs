//! `ninefold check`

use anyhow::Result;

use crate::cli::Status;
use crate::cli::args::{EngineArg, InputArgs, OutputArgs};
use crate::cli::run::Run;
use crate::cli::share::{ENGINE_CHUNK, SLOW_CHUNK};
use crate::diagnose::{diagnose_on, spare_clues};
use crate::output::Format;
use crate::output::reports::Verdict;
use crate::output::reports::check::{Checked, WHY_COLUMNS};

#[derive(clap::Args)]
#[command(after_long_help = "\
Examples:
  ninefold check newspaper.txt
  ninefold check --why --format json newspaper.txt
  ninefold check --minimal collection.sdm")]
pub(in crate::cli) struct Args {
    /// Explain each flaw and list repairs [default: in grids]
    #[arg(long)]
    why: bool,
    /// Name the clues that could be removed; exit 1 if any
    #[arg(long)]
    minimal: bool,
    #[command(flatten)]
    pub(super) inputs: InputArgs,
    #[command(flatten)]
    output: OutputArgs<false>,
    #[command(flatten)]
    engine: EngineArg,
}

impl Args {
    pub(super) fn run(&self) -> Result<Status> {
        let engine = self.engine.engine()?;
        let mut columns = vec!["verdict"];
        columns.extend(self.minimal.then_some("removable"));
        columns.extend(WHY_COLUMNS.iter().filter(|_| self.why));
        let is_slow = self.why || self.minimal || self.output.format == Some(Format::Grid);
        let size = if is_slow {
            4 * SLOW_CHUNK
        } else {
            ENGINE_CHUNK
        };
        let notes = Run::new(&self.inputs, &self.output, &columns).each_chunk(size, |page| {
            let verdicts: Vec<Verdict> = engine
                .classify(page.puzzles())
                .iter()
                .map(Verdict::from)
                .collect();
            let proper = page
                .puzzles()
                .zip(&verdicts)
                .filter(|&(_, &verdict)| self.minimal && verdict == Verdict::Unique);
            let mut spare = spare_clues(
                engine,
                &proper.map(|(puzzle, _)| *puzzle).collect::<Vec<_>>(),
            )
            .into_iter();
            page.each(verdicts, |entry, verdict| {
                let (puzzle, is_proper) = (entry.puzzle(), verdict == Verdict::Unique);
                let removable = is_proper.then(|| spare.next()).flatten();
                let explains = !is_proper && (self.why || entry.format() == Format::Grid);
                let diagnosis = explains.then(|| diagnose_on(engine, puzzle)).flatten();
                entry.tally(
                    verdict,
                    !is_proper || removable.is_some_and(|cells| !cells.is_empty()),
                );
                entry.print(&Checked {
                    puzzle,
                    verdict,
                    diagnosis,
                    removable,
                })
            })
        })?;
        Ok(notes.status)
    }
}
