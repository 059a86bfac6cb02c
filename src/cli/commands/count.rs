//! `ninefold count`

use anyhow::Result;

use crate::cli::args::{Limit, RecordArgs, TEXTS};
use crate::cli::config::Config;
use crate::cli::pipeline::{Case, ENGINE_CHUNK, Run};
use crate::cli::status::Status;
use crate::solve::Solvers;
use crate::solve::general::Solutions;
use crate::write::reports::count::{COLUMNS, Counted};

/// The engine ignores deadlines, so with `--timeout` the general solver redoes any count that reaches this.
const UNTIMED: u64 = 100_000;

#[derive(clap::Args)]
#[command(after_long_help = "\
Examples:
  ninefold count puzzle.txt
  ninefold count --limit none sparse.txt")]
pub(in crate::cli) struct Args {
    /// Stop at N solutions, or 'none'
    #[arg(long, value_name = "N", default_value = "1000000")]
    limit: Limit,
    #[command(flatten)]
    pub(super) records: RecordArgs<TEXTS>,
}

impl Args {
    pub(super) fn run(&self, config: &Config) -> Result<Status> {
        let (engine, Limit(limit)) = (config.engine, self.limit);
        let report = |case: &mut Case, count| {
            if count == limit {
                case.note_limit(limit);
            }
            case.print(&Counted {
                grid: case.grid,
                count,
                limit_reached: count == limit,
            })
        };
        let quick = config.timeout.map_or(limit, |_| limit.min(UNTIMED));
        let run = Run::new(config, &COLUMNS);
        // A count can take far longer than a solution, so smaller chunks share the work better.
        let notes = run.each_chunk(ENGINE_CHUNK / 4, |cases| {
            cases.each_by_kind(
                engine.count(cases.boards(), quick),
                |case, count| {
                    let count_on = |case: &mut Case, deadline| {
                        Solutions::new(&case.grid.puzzle(), deadline).count_to(limit)
                    };
                    match if count == quick && quick < limit {
                        case.search(count_on)
                    } else {
                        Ok(count)
                    } {
                        Ok(count) => report(case, count),
                        Err(_) => case.give_up(),
                    }
                },
                |puzzle, deadline| Solvers { engine, deadline }.count(puzzle, limit),
                |case, _, count| report(case, count),
            )
        })?;
        Ok(notes.status)
    }
}
