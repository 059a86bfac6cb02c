//! `ninefold check`

use super::prelude::*;
use crate::analyze::{self, Defect, Spare, spare_clues};
use crate::grid::{BitSet, Puzzle};
use crate::solve::{Decided, Outcome, Solvers};
use crate::write::reports::check::{Checked, WHY_COLUMNS};

#[derive(clap::Args)]
#[command(after_help = "A puzzle may be a link, and may have rules: 'LINK @diagonal'.")]
#[command(after_long_help = "\
Examples:
  ninefold check newspaper.txt
  ninefold check --why --format json newspaper.txt
  ninefold check --minimal collection.sdm")]
pub struct Args {
    /// Explain flaws and list repairs [default: in grids]
    #[arg(long)]
    why: bool,
    /// Name the clues and rules that could go; exit 1 if any
    #[arg(long)]
    minimal: bool,
    #[command(flatten)]
    pub(super) records: RecordArgs<TEXTS>,
}

/// A puzzle's verdict, its defect if that is known already, and with `--minimal` what it can spare.
type Finding = (Verdict, Option<Defect>, Option<Vec<Spare>>);

impl Args {
    pub(super) fn run(&self, config: &Config) -> Result<Status> {
        let mut run = Run::new(config, &[Column::Verdict]);
        let removable = self.minimal.then_some(Column::Removable);
        run.columns.extend(removable);
        run.columns.extend(WHY_COLUMNS.iter().filter(|_| self.why));
        let size = match self.why || self.minimal || config.output.format == Some(Format::Grid) {
            true => 4 * SLOW_CHUNK,
            false => ENGINE_CHUNK,
        };
        Ok(run.each_chunk(size, &|cases| self.check(cases))?.status)
    }

    fn check(&self, cases: &mut Cases) -> Flow {
        let outcomes = cases.engine().classify(cases.boards());
        let is_thinned = |outcome: &Outcome| self.minimal && matches!(outcome, Outcome::Unique(_));
        let boards = cases.boards().zip(&outcomes);
        let proper = boards.filter_map(|(board, outcome)| is_thinned(outcome).then_some(*board));
        let mut spare = spare_clues(cases.engine(), &Vec::from_iter(proper)).into_iter();
        let standard = outcomes.iter().map(|outcome| {
            let cells = is_thinned(outcome).then(|| spare.next()).flatten();
            let givens =
                cells.map(|cells| cells.iter().map(|cell| Spare::Given(cell.into())).collect());
            (Verdict::from(outcome), None, givens)
        });
        let search = |puzzle: &_, solvers| self.search(puzzle, solvers);
        cases.each_with(standard, search, |case, found| self.report(case, found))
    }

    fn search(&self, puzzle: &Puzzle, solvers: Solvers) -> Decided<Finding> {
        let (outcome, mut defect, mut spare) = (solvers.classify(puzzle)?, None, None);
        match &outcome {
            Outcome::Unique(solution) if self.minimal => {
                spare = Some(analyze::spare(puzzle, solution, solvers)?);
            }
            Outcome::Multiple(_) | Outcome::Unsolvable if self.why => {
                defect = analyze::defect(puzzle, solvers)?;
            }
            _ => {}
        }
        Ok((Verdict::from(&outcome), defect, spare))
    }

    fn report(&self, case: &mut Case, (verdict, defect, spare): Finding) -> Flow {
        let has_spare = spare.as_ref().is_some_and(|spare| !spare.is_empty());
        let mut checked = Checked::new(case.grid, verdict);
        (checked.defect, checked.removable) = (defect, spare);
        if verdict != Verdict::Unique && (self.why || case.format() == Format::Grid) {
            checked.explain(*case.search())?;
        }
        case.tally(verdict, verdict != Verdict::Unique || has_spare);
        case.print(&checked)
    }
}
