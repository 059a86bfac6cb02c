//! `ninefold solve`

use std::sync::Mutex;
use std::time::Instant;

use anyhow::{Result, ensure};

use crate::cli::args::{EngineName, Limit, RecordArgs, SHEETS};
use crate::cli::choices::Choice;
use crate::cli::config::Config;
use crate::cli::messages::tell;
use crate::cli::pipeline::batch::{Stopped, lock};
use crate::cli::pipeline::{Case, Cases, ENGINE_CHUNK, Run, SLOW_CHUNK};
use crate::cli::status::Status;
use crate::grid::english::counted;
use crate::grid::{Grid, Puzzle};
use crate::solve::Solvers;
use crate::solve::{Deadline, Undecided};
use crate::solve::{Engine, Outcome};
use crate::write::reports::solve::{COLUMNS, STATS_COLUMNS, Solution, Solved, stats_text};
use crate::write::reports::{Verdict, trace};
use crate::{Branching, Order, Propagation, Selection, Stats, Strategy, classic};

#[derive(clap::Args)]
#[command(mut_arg("engine", |engine| engine.value_parser(clap::value_parser!(EngineName)).help("How to solve [default: auto]")))]
#[command(after_help = "--help has more: the choice of engine and of search, and examples.")]
#[command(after_long_help = "\
Examples:
  ninefold solve puzzle.sdk
  ninefold solve puzzles/ --format csv -o solved.csv
  ninefold solve --all --limit 10 loose.txt
  ninefold solve --propagate all-distinct --branch step --stats hard.txt")]
pub(in crate::cli) struct Args {
    #[command(flatten)]
    pub(in crate::cli) records: RecordArgs<SHEETS>,

    /// Print every solution; if standard, smallest first
    #[arg(long)]
    all: bool,
    /// Stop --all at N solutions, or 'none' [default: 1000]
    #[arg(long, value_name = "N", requires = "all")]
    limit: Option<Limit>,

    #[command(flatten, next_help_heading = "Search (each implies --engine classic)")]
    search: SearchArgs,
}

#[derive(clap::Args, Default, PartialEq)]
struct SearchArgs {
    /// Deduce naked singles, hidden singles too, or all that follows in a unit [default: naked]
    #[arg(long, value_name = "LEVEL", hide_short_help = true, value_parser = Propagation::parser())]
    propagate: Option<Propagation>,
    /// Guess the cell with the fewest candidates, the first, or that with the lowest or highest [default: ff]
    #[arg(long, hide_short_help = true, value_parser = Selection::parser())]
    select: Option<Selection>,
    /// Try low or high digits first [default: up]
    #[arg(long, hide_short_help = true, value_parser = Order::parser())]
    order: Option<Order>,
    /// Branch on each digit, on one and then the rest, or on two halves [default: enum]
    #[arg(long, hide_short_help = true, value_parser = Branching::parser())]
    branch: Option<Branching>,
    /// Report nodes, guesses, backtracks and depth
    #[arg(long)]
    stats: bool,
    /// Show each guess and dead end on stderr
    #[arg(long)]
    trace: bool,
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

impl Args {
    pub(super) fn run(&self, config: &Config) -> Result<Status> {
        let is_custom = self.search != SearchArgs::default();
        let name = self.records.engine.engine.unwrap_or(if is_custom {
            EngineName::Classic
        } else {
            EngineName::Auto
        });
        ensure!(
            !is_custom || name == EngineName::Classic,
            "the search options, --stats and --trace need --engine classic"
        );
        let engine = config.engine;
        let columns = [
            &COLUMNS[..],
            if self.search.stats {
                &STATS_COLUMNS
            } else {
                &[]
            },
        ]
        .concat();
        let run = Run::new(config, &columns).in_paragraphs(self.all);
        let notes = match name {
            EngineName::Classic => return self.search_by_strategy(run, config),
            _ if self.all => run.each_chunk(SLOW_CHUNK, |cases| self.list_each(cases, engine)),
            _ => run.each_chunk(ENGINE_CHUNK, |cases| solve_each(cases, engine)),
        };
        Ok(notes?.status)
    }

    fn list_each(&self, cases: &mut Cases, engine: Engine) -> Result<(), Stopped> {
        let mut outcomes = cases.boards().zip(engine.classify(cases.boards()));
        cases.each(|case| {
            case.search(|case, deadline| {
                let grid = case.grid;
                if let Some((board, outcome)) = grid.board().and_then(|_| outcomes.next()) {
                    let mut solutions = crate::solutions(board);
                    return self.list(case, (&outcome).into(), |_| {
                        Ok(deadline
                            .check()
                            .map(|()| (solutions.next().map(Grid::from), None)))
                    });
                }
                let (solvers, puzzle) = (Solvers { engine, deadline }, grid.puzzle());
                let Ok(outcome) = solvers.classify(&puzzle) else {
                    return case.give_up();
                };
                let verdict = Verdict::from(&outcome);
                let mut solutions = match outcome {
                    Outcome::Multiple(_) => solvers.solutions(&puzzle),
                    outcome => Box::new(outcome.solution().into_iter().map(Ok)),
                };
                self.list(case, verdict, |_| {
                    Ok(solutions
                        .next()
                        .transpose()
                        .map(|next| (next.map(Grid::from), None)))
                })
            })
        })
    }

    fn search_by_strategy(&self, run: Run, config: &Config) -> Result<Status> {
        let (started, totals) = (Instant::now(), Mutex::new(Stats::default()));
        let is_plain =
            self.search == SearchArgs::default() && !self.all && config.timeout.is_none();
        let notes = run.each_chunk(SLOW_CHUNK, |cases| {
            cases.each(|case| {
                case.search(|case, deadline| match case.grid {
                    Grid::Standard(board) if is_plain => {
                        let solution = classic::solve(board);
                        report(
                            case,
                            solution.map_or(Verdict::Unsolvable, |_| Verdict::Solved),
                            solution.as_ref().map(Solution::Standard),
                            None,
                        )
                    }
                    grid => self
                        .follow_strategy(case, &grid.puzzle(), deadline)
                        .map(|stats| lock(&totals).include(stats)),
                })
            })
        })?;
        if self.search.stats {
            let seconds = started.elapsed().as_secs_f64();
            tell(&format!(
                "total for {}: {} time={seconds:.6}s",
                counted(notes.records, "puzzle"),
                stats_text(*lock(&totals))
            ));
        }
        Ok(notes.status)
    }

    fn follow_strategy(
        &self,
        case: &mut Case,
        puzzle: &Puzzle,
        deadline: Deadline,
    ) -> Result<Stats, Stopped> {
        let Some((board, marks)) = puzzle.as_standard() else {
            return case
                .refuse_other_kind(
                    "--engine classic and the search options are for standard 9×9 Sudoku",
                )
                .map(|()| Stats::default());
        };
        if self.search.trace {
            case.trace_heading();
        }
        let mut solutions = self.search.strategy().solutions_within(marks);
        let next = |case: &mut Case| {
            let found = solutions.next_watched(|search, node| {
                deadline.check().map_err(Ok)?;
                if self.search.trace {
                    case.trace(|out| trace::node(out, &board, search, node))
                        .map_err(Err)?;
                }
                Ok(())
            });
            let stats = self.search.stats.then(|| solutions.stats());
            match found {
                Ok(found) => Ok(Ok((
                    found.map(|found| puzzle.with_cells(&Puzzle::from(found).cells()).into()),
                    stats,
                ))),
                Err(Ok(undecided)) => Ok(Err(undecided)),
                Err(Err(stopped)) => Err(stopped),
            }
        };
        self.list(case, Verdict::Solved, next)?;
        Ok(solutions.stats())
    }

    /// Prints each solution from `next`, labelled with `verdict`, up to the limit.
    fn list(
        &self,
        case: &mut Case,
        verdict: Verdict,
        mut next: impl FnMut(&mut Case) -> Result<Result<Found, Undecided>, Stopped>,
    ) -> Result<(), Stopped> {
        let Limit(limit) = self.limit.unwrap_or(Limit(if self.all { 1000 } else { 1 }));
        let mut listed = 0;
        while listed < limit {
            let Ok((found, stats)) = next(case)? else {
                return case.give_up();
            };
            let solution = match &found {
                Some(Grid::Standard(board)) => Solution::Standard(board),
                Some(Grid::General(puzzle, ..)) => Solution::General(puzzle),
                None if listed == 0 => return report(case, Verdict::Unsolvable, None, stats),
                None => break,
            };
            case.print(&Solved {
                grid: case.grid,
                verdict,
                solution: Some(solution),
                stats,
            })?;
            listed += 1;
        }
        case.tally(verdict, false);
        if self.all && listed == limit && verdict != Verdict::Unique {
            case.note_limit(limit);
        }
        Ok(())
    }
}

/// The next solution, if there is one, and the work done so far, if that is wanted.
type Found = (Option<Grid>, Option<Stats>);

fn solve_each(cases: &mut Cases, engine: Engine) -> Result<(), Stopped> {
    let outcomes = engine.solve(cases.boards());
    if cases.print_if_all_unique(&outcomes) {
        return Ok(());
    }
    cases.each_by_kind(
        &outcomes,
        |case, outcome| match outcome {
            Outcome::Unique(board) | Outcome::Multiple(board) => {
                report(case, outcome.into(), Some(Solution::Standard(board)), None)
            }
            Outcome::Unsolvable => report(case, outcome.into(), None, None),
        },
        |puzzle, deadline| Solvers { engine, deadline }.solve(puzzle),
        |case, _, outcome| {
            report(
                case,
                (&outcome).into(),
                outcome.solution().as_ref().map(Solution::General),
                None,
            )
        },
    )
}

#[inline(always)]
fn report(
    case: &mut Case,
    verdict: Verdict,
    solution: Option<Solution>,
    stats: Option<Stats>,
) -> Result<(), Stopped> {
    case.tally(verdict, solution.is_none());
    if verdict != Verdict::Unique {
        let is_smallest = case
            .grid
            .general()
            .is_none_or(|puzzle| puzzle.as_standard().is_some());
        case.note_improper(
            verdict,
            if is_smallest {
                ", of which this is the smallest"
            } else {
                ", of which this is one"
            },
        );
    }
    case.print(&Solved {
        grid: case.grid,
        verdict,
        solution,
        stats,
    })
}
