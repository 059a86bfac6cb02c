//! `ninefold solve`

use std::sync::Mutex;
use std::time::Instant;

use anyhow::ensure;

use super::prelude::*;
use crate::cli::args::{EngineName, SHEETS};
use crate::cli::batch::lock;
use crate::grid::english::counted;
use crate::grid::{Board, Grid, Puzzle};
use crate::solve::{Outcome, Propagation, Solvers};
use crate::write::reports::solve::{COLUMNS, STATS_COLUMNS, Solved, stats_text};
use crate::write::reports::trace;
use crate::{Branching, Order, Selection, Stats, Strategy, classic};

#[derive(clap::Args)]
#[command(mut_arg("engine", |engine| engine.value_parser(clap::value_parser!(EngineName)).help("How to solve [default: auto]")))]
#[command(after_help = "--help has more: the choice of engine and of search, and examples.")]
#[command(after_long_help = "\
Examples:
  ninefold solve puzzle.sdk
  ninefold solve puzzles/ --format csv -o solved.csv
  ninefold solve --all --limit 10 loose.txt
  ninefold solve --propagate all-distinct --branch step --stats hard.txt")]
pub struct Args {
    /// Print every solution; if standard, smallest first
    #[arg(long)]
    all: bool,
    /// Stop --all at N solutions, or 'none' [default: 1000]
    #[arg(long, value_name = "N", requires = "all", value_parser = values::limit)]
    limit: Option<u64>,
    #[command(flatten)]
    pub records: RecordArgs<SHEETS>,
    #[command(flatten, next_help_heading = "Search (each implies --engine classic)")]
    search: SearchArgs,
}

#[derive(clap::Args, Default, PartialEq)]
struct SearchArgs {
    /// Report nodes, guesses, backtracks and depth
    #[arg(long)]
    stats: bool,
    /// Show each guess and dead end on stderr
    #[arg(long)]
    trace: bool,
    /// What to deduce before each guess [default: naked]
    #[arg(long, value_name = "LEVEL", hide_short_help = true)]
    propagate: Option<Propagation>,
    /// Which cell to guess [default: ff]
    #[arg(long, hide_short_help = true)]
    select: Option<Selection>,
    /// Which digits to try first [default: up]
    #[arg(long, hide_short_help = true)]
    order: Option<Order>,
    /// How to divide a cell's digits [default: enum]
    #[arg(long, hide_short_help = true)]
    branch: Option<Branching>,
}

impl SearchArgs {
    fn strategy(&self) -> Strategy {
        Strategy {
            propagation: self.propagate.unwrap_or_default(),
            selection: self.select.unwrap_or_default(),
            order: self.order.unwrap_or_default(),
            branching: self.branch.unwrap_or_default(),
        }
    }
}

/// Gives a solution if there is another, and the work done so far if that is wanted.
type Next<'a> = &'a mut dyn FnMut(&mut Case) -> Flow<(Option<Grid>, Option<Stats>)>;

impl Args {
    pub(super) fn run(&self, config: &Config) -> Result<Status> {
        let engine = self.records.engine.engine;
        let is_custom = self.search != SearchArgs::default();
        let is_classic = engine.map_or(is_custom, |name| name == EngineName::Classic);
        ensure!(
            is_classic || !is_custom,
            "the search options, --stats and --trace need --engine classic"
        );
        let mut run = Run::new(config, &COLUMNS);
        run.in_paragraphs = self.all;
        if self.search.stats {
            run.columns.extend(STATS_COLUMNS);
        }
        let (started, totals) = (Instant::now(), Mutex::default());
        let notes = if is_classic {
            let is_plain = !is_custom && !self.all && config.timeout.is_none();
            run.each_chunk(SLOW_CHUNK, &|cases| {
                cases.each(|case| match case.grid {
                    Grid::Standard(board) if is_plain => solve_classically(case, board),
                    _ => self.follow_strategy(case, &totals),
                })
            })?
        } else if self.all {
            run.each_chunk(SLOW_CHUNK, &|cases| self.list_each(cases))?
        } else {
            run.each_chunk(ENGINE_CHUNK, &solve_each)?
        };
        if self.search.stats {
            let (puzzles, stats) = (counted(notes.records, "puzzle"), stats_text(*lock(&totals)));
            let seconds = started.elapsed().as_secs_f64();
            tell(&format!("total for {puzzles}: {stats} time={seconds:.6}s"));
        }
        Ok(notes.status)
    }

    fn list_each(&self, cases: &mut Cases) -> Flow {
        let mut outcomes = cases.boards().zip(cases.engine().classify(cases.boards()));
        cases.each(|case| {
            let solvers = case.search();
            if let Some((board, outcome)) = case.grid.board().and_then(|_| outcomes.next()) {
                let mut solutions = crate::solutions(board);
                return self.list(case, (&outcome).into(), &mut |_| {
                    solvers.deadline.check()?;
                    Ok((solutions.next().map(Grid::from), None))
                });
            }
            let puzzle = case.grid.puzzle();
            let outcome = solvers.classify(&puzzle)?;
            let verdict = Verdict::from(&outcome);
            let mut solutions = match outcome {
                Outcome::Multiple(_) => solvers.solutions(&puzzle),
                outcome => Box::new(outcome.solution().into_iter().map(Ok)),
            };
            self.list(case, verdict, &mut |_| {
                Ok((solutions.next().transpose()?.map(Grid::from), None))
            })
        })
    }

    /// Solves as the search options say, and adds the work done to `totals`.
    fn follow_strategy(&self, case: &mut Case, totals: &Mutex<Stats>) -> Flow {
        let (puzzle, origin, solvers) = (case.grid.puzzle(), case.origin(), case.search());
        let Some((board, marks)) = puzzle.as_standard() else {
            let what = "--engine classic and the search options are for standard 9×9 Sudoku";
            return case.refuse_other_kind(what);
        };
        if self.search.trace {
            case.trace(|out| writeln!(out, "{origin}: trace"))?;
        }
        let mut solutions = self.search.strategy().solutions_within(marks);
        let listed = self.list(case, Verdict::Solved, &mut |case| {
            let found = solutions.next_watched(|search, node| -> Flow {
                solvers.deadline.check()?;
                if self.search.trace {
                    case.trace(|out| trace::node(out, &board, search, node))?;
                }
                Ok(())
            })?;
            let found = found.map(|found| puzzle.with_cells(&Puzzle::from(found).cells()).into());
            Ok((found, self.search.stats.then(|| solutions.stats())))
        });
        lock(totals).include(solutions.stats());
        listed
    }

    /// Prints solutions up to the limit.
    fn list(&self, case: &mut Case, verdict: Verdict, next: Next) -> Flow {
        let limit = self.limit.unwrap_or(if self.all { 1000 } else { 1 });
        let (grid, mut listed) = (case.grid, 0);
        while listed < limit {
            let (found, stats) = next(case)?;
            match found {
                None if listed == 0 => return report(case, Verdict::Unsolvable, None, stats),
                None => break,
                _ => case.print(&Solved::new(grid, verdict, found.as_ref(), stats))?,
            }
            listed += 1;
        }
        case.tally(verdict, false);
        if self.all && listed == limit && verdict != Verdict::Unique {
            case.note_limit(limit);
        }
        Ok(())
    }
}

fn solve_classically(case: &mut Case, board: &Board) -> Flow {
    // The search is held only so that the progress bar can name a slow puzzle.
    let _search = case.search();
    match classic::solve(board) {
        Some(solution) => report(case, Verdict::Solved, Some(solution.into()), None),
        None => report(case, Verdict::Unsolvable, None, None),
    }
}

fn solve_each(cases: &mut Cases) -> Flow {
    let outcomes = cases.engine().solve(cases.boards());
    if cases.print_if_all_unique(&outcomes) {
        return Ok(());
    }
    let standard = outcomes.iter().map(|outcome| outcome.map(Grid::from));
    let search = |puzzle: &_, solvers: Solvers| Ok(solvers.solve(puzzle)?.map(Grid::from));
    cases.each_with(standard, search, |case, outcome| {
        report(case, (&outcome).into(), outcome.solution(), None)
    })
}

#[inline(always)]
fn report(case: &mut Case, verdict: Verdict, solution: Option<Grid>, stats: Option<Stats>) -> Flow {
    let grid = case.grid;
    case.tally(verdict, solution.is_none());
    if verdict != Verdict::Unique {
        let which = match grid.general() {
            Some(puzzle) if puzzle.as_standard().is_none() => ", of which this is one",
            _ => ", of which this is the smallest",
        };
        case.note_improper(verdict, which);
    }
    case.print(&Solved::new(grid, verdict, solution.as_ref(), stats))
}
