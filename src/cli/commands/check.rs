//! `ninefold check`

use anyhow::Result;

use crate::analyze::{self, Defect, Spare, spare_clues};
use crate::cli::args::{RecordArgs, TEXTS};
use crate::cli::config::Config;
use crate::cli::pipeline::batch::Stopped;
use crate::cli::pipeline::{Case, Cases, ENGINE_CHUNK, Run, SLOW_CHUNK};
use crate::cli::status::Status;
use crate::solve::Outcome;
use crate::write::reports::Verdict;
use crate::write::reports::check::{Checked, WHY_COLUMNS};
use crate::write::{Column, Format};

#[derive(clap::Args)]
#[command(
    after_help = "A puzzle may be an f-puzzles link, and rules such as @diagonal may follow it."
)]
#[command(after_long_help = "\
Examples:
  ninefold check newspaper.txt
  ninefold check --why --format json newspaper.txt
  ninefold check --minimal collection.sdm")]
pub(in crate::cli) struct Args {
    /// Explain flaws and list repairs [default: in grids]
    #[arg(long)]
    why: bool,
    /// Name the clues and rules that could go; exit 1 if any
    #[arg(long)]
    minimal: bool,
    #[command(flatten)]
    pub(super) records: RecordArgs<TEXTS>,
}

impl Args {
    pub(super) fn run(&self, config: &Config) -> Result<Status> {
        let mut columns = vec![Column::Verdict];
        columns.extend(self.minimal.then_some(Column::Removable));
        columns.extend(WHY_COLUMNS.iter().filter(|_| self.why));
        let is_slow = self.why || self.minimal || config.output.format == Some(Format::Grid);
        let size = if is_slow {
            4 * SLOW_CHUNK
        } else {
            ENGINE_CHUNK
        };
        let run = Run::new(config, &columns);
        Ok(run
            .each_chunk(size, |cases| self.check(cases, config))?
            .status)
    }

    fn check(&self, cases: &mut Cases, config: &Config) -> Result<(), Stopped> {
        let verdicts = Vec::from_iter(
            config
                .engine
                .classify(cases.boards())
                .iter()
                .map(Verdict::from),
        );
        let proper = cases
            .boards()
            .zip(&verdicts)
            .filter(|&(_, &verdict)| self.minimal && verdict == Verdict::Unique);
        let mut spare = spare_clues(
            config.engine,
            &Vec::from_iter(proper.map(|(board, _)| *board)),
        )
        .into_iter();
        cases.each_by_kind(
            verdicts,
            |case, verdict| {
                let cells = (verdict == Verdict::Unique).then(|| spare.next()).flatten();
                let removable =
                    cells.map(|cells| cells.iter().map(|cell| Spare::Given(cell.into())).collect());
                self.report(case, config, verdict, None, removable)
            },
            |puzzle, deadline| {
                let solvers = config.solvers(deadline);
                let outcome = solvers.classify(puzzle)?;
                let (defect, removable) = match &outcome {
                    Outcome::Unique(solution) => (
                        None,
                        self.minimal
                            .then(|| analyze::spare(puzzle, solution, solvers))
                            .transpose()?,
                    ),
                    _ if self.why => (analyze::defect(puzzle, solvers)?, None),
                    _ => (None, None),
                };
                Ok((Verdict::from(&outcome), defect, removable))
            },
            |case, _, (verdict, defect, removable)| {
                self.report(case, config, verdict, defect, removable)
            },
        )
    }

    /// Prints the verdict, first looking for the defect if an explanation is wanted and `defect` is `None`.
    #[inline]
    fn report(
        &self,
        case: &mut Case,
        config: &Config,
        verdict: Verdict,
        defect: Option<Defect>,
        removable: Option<Vec<Spare>>,
    ) -> Result<(), Stopped> {
        let denies = verdict != Verdict::Unique
            || removable
                .as_ref()
                .is_some_and(|removable| !removable.is_empty());
        let mut checked = Checked {
            defect,
            removable,
            ..Checked::new(case.grid, verdict)
        };
        let explains = verdict != Verdict::Unique && (self.why || case.format() == Format::Grid);
        if explains
            && case
                .search(|_, deadline| checked.explain(config.solvers(deadline)))
                .is_err()
        {
            return case.give_up();
        }
        case.tally(verdict, denies);
        case.print(&checked)
    }
}
