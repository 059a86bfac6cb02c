//! `ninefold check`

use anyhow::Result;

use crate::audit::{self, Flaw, Spare};
use crate::batch::Stopped;
use crate::cli::args::{RecordArgs, TEXTS};
use crate::cli::config::Config;
use crate::cli::pipeline::{Case, Cases, ENGINE_CHUNK, Run, SLOW_CHUNK};
use crate::cli::status::Status;
use crate::diagnose::diagnose_on;
use crate::diagnose::spare::spare_clues;
use crate::dispatch::{Settled, Solvers};
use crate::engine::Engine;
use crate::output::reports::Verdict;
use crate::output::reports::check::{Checked, WHY_COLUMNS};
use crate::output::{Column, Format};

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
        let engine = config.engine;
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
            .each_chunk(size, |cases| self.check(cases, engine))?
            .status)
    }

    fn explains(&self, case: &Case) -> bool {
        self.why || case.format() == Format::Grid
    }

    fn check(&self, cases: &mut Cases, engine: Engine) -> Result<(), Stopped> {
        let verdicts = Vec::from_iter(engine.classify(cases.boards()).iter().map(Verdict::from));
        let proper = cases
            .boards()
            .zip(&verdicts)
            .filter(|&(_, &verdict)| self.minimal && verdict == Verdict::Unique);
        let mut spare =
            spare_clues(engine, &Vec::from_iter(proper.map(|(board, _)| *board))).into_iter();
        cases.each_by_kind(
            cases.boards().zip(verdicts),
            |case, (board, verdict)| {
                let removable = (verdict == Verdict::Unique).then(|| spare.next()).flatten();
                let removable = removable
                    .map(|cells| cells.iter().map(|cell| Spare::Given(cell.into())).collect());
                let diagnosis = (verdict != Verdict::Unique && self.explains(case))
                    .then(|| diagnose_on(engine, board))
                    .flatten();
                let (flaw, repairs) = diagnosis
                    .map(|found| {
                        (
                            Flaw::of_standard(found.flaw, &(*board).into()),
                            found.repairs,
                        )
                    })
                    .unzip();
                report(
                    case,
                    &Checked {
                        grid: case.grid,
                        verdict,
                        flaw,
                        repairs: repairs.unwrap_or_default(),
                        removable,
                    },
                )
            },
            |puzzle, deadline| {
                let solvers = Solvers { engine, deadline };
                let settled = solvers.classify(puzzle)?;
                let removable = match &settled {
                    Settled::Unique(solution) if self.minimal => {
                        Some(audit::spare(puzzle, solution, solvers)?)
                    }
                    _ => None,
                };
                let flaw = if self.why {
                    audit::flaw(puzzle, &settled, solvers)?
                } else {
                    None
                };
                Ok((settled, flaw, removable))
            },
            |case, puzzle, (settled, flaw, removable)| {
                // Whether a result is drawn depends on how many came before it.
                let for_drawing = |_: &mut Case, deadline| {
                    audit::flaw(puzzle, &settled, Solvers { engine, deadline })
                };
                match if self.explains(case) && !self.why {
                    case.search(for_drawing)
                } else {
                    Ok(flaw)
                } {
                    Ok(flaw) => report(
                        case,
                        &Checked {
                            grid: case.grid,
                            verdict: (&settled).into(),
                            flaw,
                            repairs: Vec::new(),
                            removable,
                        },
                    ),
                    Err(_) => case.give_up(),
                }
            },
        )
    }
}

#[inline]
fn report(case: &mut Case, checked: &Checked) -> Result<(), Stopped> {
    let has_spare = checked
        .removable
        .as_ref()
        .is_some_and(|removable| !removable.is_empty());
    case.tally(
        checked.verdict,
        checked.verdict != Verdict::Unique || has_spare,
    );
    case.print(checked)
}
