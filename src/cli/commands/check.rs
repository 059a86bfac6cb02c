//! `ninefold check`

use anyhow::Result;

use crate::cli::args::SolvingArgs;
use crate::cli::pipeline::Run;
use crate::cli::pipeline::{ENGINE_CHUNK, SLOW_CHUNK};
use crate::cli::status::Status;
use crate::diagnose::diagnose_on;
use crate::diagnose::spare::spare_clues;
use crate::output::reports::Verdict;
use crate::output::reports::check::{Checked, WHY_COLUMNS};
use crate::output::{Column, Format};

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
    pub(super) common: SolvingArgs,
}

impl Args {
    pub(super) fn run(&self) -> Result<Status> {
        let engine = self.common.engine.engine()?;
        let mut columns = vec![Column::Verdict];
        columns.extend(self.minimal.then_some(Column::Removable));
        columns.extend(WHY_COLUMNS.iter().filter(|_| self.why));
        let is_slow =
            self.why || self.minimal || self.common.records.output.format == Some(Format::Grid);
        let size = if is_slow {
            4 * SLOW_CHUNK
        } else {
            ENGINE_CHUNK
        };
        let notes = Run::new(&self.common.records, &columns).each_chunk(size, |cases| {
            let verdicts: Vec<Verdict> = engine
                .classify(cases.puzzles())
                .iter()
                .map(Verdict::from)
                .collect();
            let proper = cases
                .puzzles()
                .zip(&verdicts)
                .filter(|&(_, &verdict)| self.minimal && verdict == Verdict::Unique);
            let mut spare = spare_clues(
                engine,
                &proper.map(|(puzzle, _)| *puzzle).collect::<Vec<_>>(),
            )
            .into_iter();
            cases.each(verdicts, |case, verdict| {
                let (puzzle, is_proper) = (case.puzzle(), verdict == Verdict::Unique);
                let removable = is_proper.then(|| spare.next()).flatten();
                let explains = !is_proper && (self.why || case.format() == Format::Grid);
                let diagnosis = explains.then(|| diagnose_on(engine, puzzle)).flatten();
                case.tally(
                    verdict,
                    !is_proper || removable.is_some_and(|cells| !cells.is_empty()),
                );
                case.print(&Checked {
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
