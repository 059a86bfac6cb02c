//! `ninefold solve`

use std::sync::Mutex;
use std::time::Instant;

use anyhow::{Result, ensure};

use crate::batch::{Stopped, lock};
use crate::cli::args::{EngineName, Limit, RecordArgs};
use crate::cli::choices::Choice;
use crate::cli::messages::tell;
use crate::cli::pipeline::Case;
use crate::cli::pipeline::Run;
use crate::cli::pipeline::{ENGINE_CHUNK, SLOW_CHUNK};
use crate::cli::status::Status;
use crate::engine::Outcome;
use crate::output::reports::solve::{COLUMNS, STATS_COLUMNS, Solved, stats_text};
use crate::output::reports::{Verdict, trace};
use crate::output::text::counted;
use crate::{Board, Branching, Order, Propagation, Selection, Solutions, Stats, Strategy, classic};

#[derive(clap::Args)]
#[command(after_help = "--help has more: the choice of engine and of search, and examples.")]
#[command(after_long_help = "\
Examples:
  ninefold solve puzzle.sdk
  ninefold solve puzzles/ --format csv -o solved.csv
  ninefold solve --all --limit 10 loose.txt
  ninefold solve --propagate all-distinct --branch step --stats hard.txt")]
pub(in crate::cli) struct Args {
    #[command(flatten)]
    pub(in crate::cli) records: RecordArgs<true>,

    /// Print every solution, smallest first
    #[arg(long)]
    all: bool,
    /// Stop --all at N solutions, or 'none' [default: 1000]
    #[arg(long, value_name = "N", requires = "all")]
    limit: Option<Limit>,
    /// How to solve [default: auto]
    #[arg(long, hide_short_help = true)]
    engine: Option<EngineName>,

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
    pub(super) fn run(&self) -> Result<Status> {
        let is_custom = self.search != SearchArgs::default();
        let name = self.engine.unwrap_or(if is_custom {
            EngineName::Classic
        } else {
            EngineName::Auto
        });
        ensure!(
            !is_custom || name == EngineName::Classic,
            "the search options, --stats and --trace need --engine classic"
        );
        let engine = name.engine()?;
        let columns = [
            &COLUMNS[..],
            if self.search.stats {
                &STATS_COLUMNS
            } else {
                &[]
            },
        ]
        .concat();
        let run = Run::new(&self.records, &columns).in_paragraphs(self.all);
        let notes = match name {
            EngineName::Classic if is_custom || self.all => return self.search_by_strategy(run),
            EngineName::Classic => run.each_chunk(SLOW_CHUNK, |cases| {
                let solutions = cases.puzzles().map(classic::solve);
                cases.each(solutions, |case, solution| {
                    report(case, verdict_on(solution), solution.as_ref(), None)
                })
            }),
            _ if self.all => run.each_chunk(SLOW_CHUNK, |cases| {
                cases.each(engine.classify(cases.puzzles()), |case, outcome| {
                    self.list(
                        case,
                        crate::solutions(case.puzzle()),
                        Verdict::from(&outcome),
                    )
                    .map(drop)
                })
            }),
            _ => run.each_chunk(ENGINE_CHUNK, |cases| {
                cases.each(
                    &engine.solve(cases.puzzles()),
                    |case, outcome| match outcome {
                        Outcome::Unique(grid) | Outcome::Multiple(grid) => {
                            report(case, outcome.into(), Some(grid), None)
                        }
                        Outcome::Unsolvable => report(case, outcome.into(), None, None),
                    },
                )
            }),
        };
        Ok(notes?.status)
    }

    fn search_by_strategy(&self, run: Run<true>) -> Result<Status> {
        let (started, totals) = (Instant::now(), Mutex::new(Stats::default()));
        let notes = run.each_chunk(SLOW_CHUNK, |cases| {
            cases.each(cases.puzzles(), |case, puzzle| {
                if self.search.trace {
                    case.trace_heading();
                }
                let mut solutions = self.search.strategy().solutions(puzzle);
                let stats = if self.all {
                    self.list(case, solutions, Verdict::Solved)?
                } else {
                    let solution = self.next(case, &mut solutions)?;
                    report(
                        case,
                        verdict_on(solution),
                        solution.as_ref(),
                        self.stats(&solutions),
                    )?;
                    solutions.stats()
                };
                lock(&totals).include(stats);
                Ok(())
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

    fn next(&self, case: &mut Case, solutions: &mut Solutions) -> Result<Option<Board>, Stopped> {
        let puzzle = case.puzzle();
        solutions.next_watched(|search, node| {
            if self.search.trace {
                case.trace(|out| trace::node(out, puzzle, search, node))
            } else {
                Ok(())
            }
        })
    }

    fn stats(&self, solutions: &Solutions) -> Option<Stats> {
        self.search.stats.then(|| solutions.stats())
    }

    /// Prints each solution with `verdict`, up to the limit.
    fn list(
        &self,
        case: &mut Case,
        mut solutions: Solutions,
        verdict: Verdict,
    ) -> Result<Stats, Stopped> {
        let Limit(limit) = self.limit.unwrap_or(Limit(1000));
        let mut listed = 0;
        while listed < limit
            && let Some(solution) = self.next(case, &mut solutions)?
        {
            case.print(&Solved {
                puzzle: case.puzzle(),
                verdict,
                solution: Some(&solution),
                stats: self.stats(&solutions),
            })?;
            listed += 1;
        }
        if listed == 0 {
            report(case, Verdict::Unsolvable, None, self.stats(&solutions))?;
        } else {
            case.tally(verdict, false);
        }
        if listed == limit && verdict != Verdict::Unique {
            case.note_limit(limit);
        }
        Ok(solutions.stats())
    }
}

/// The verdict of a search that stops at the first solution.
fn verdict_on(solution: Option<Board>) -> Verdict {
    solution.map_or(Verdict::Unsolvable, |_| Verdict::Solved)
}

#[inline]
fn report(
    case: &mut Case,
    verdict: Verdict,
    solution: Option<&Board>,
    stats: Option<Stats>,
) -> Result<(), Stopped> {
    case.tally(verdict, solution.is_none());
    if verdict != Verdict::Unique {
        case.note_improper(verdict, ", of which this is the smallest");
    }
    case.print(&Solved {
        puzzle: case.puzzle(),
        verdict,
        solution,
        stats,
    })
}
