//! `ninefold count`

use super::prelude::*;
use crate::solve::{Count, Solvers};
use crate::write::reports::count::{COLUMNS, Counted};

/// A batch has no deadline, so with `--timeout` a puzzle with this many solutions is counted again alone.
const MOST_IN_BATCH: u64 = 1000;

#[derive(clap::Args)]
#[command(after_long_help = "\
Examples:
  ninefold count puzzle.txt
  ninefold count --limit none sparse.txt")]
pub struct Args {
    /// Stop at N solutions, or 'none'
    #[arg(long, value_name = "N", default_value = "1000000", value_parser = values::limit)]
    limit: u64,
    #[command(flatten)]
    pub(super) records: RecordArgs<TEXTS>,
}

impl Args {
    pub(super) fn run(&self, config: &Config) -> Result<Status> {
        let limit = self.limit;
        let in_batch = config.timeout.map_or(limit, |_| limit.min(MOST_IN_BATCH));
        let search = |puzzle: &_, solvers: Solvers| solvers.count(puzzle, limit);
        // A count can take far longer than a solution, so smaller chunks share the work better.
        let notes = Run::new(config, &COLUMNS).each_chunk(ENGINE_CHUNK / 4, &|cases| {
            let counts = config.engine.count(cases.boards(), in_batch);
            cases.each_with(counts, search, |case, mut found| {
                let grid = case.grid;
                if found == in_batch && found < limit && grid.board().is_some() {
                    found = case.search().count(&grid.puzzle(), limit)?;
                }
                if found == limit {
                    case.note_limit(limit);
                }
                let count = Count { found, limit };
                case.print(&Counted { grid, count })
            })
        })?;
        Ok(notes.status)
    }
}
