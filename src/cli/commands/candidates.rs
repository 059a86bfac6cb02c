//! `ninefold candidates`

use clap::ValueEnum;
use clap::builder::{PossibleValuesParser, TypedValueParser};

use super::prelude::*;
use crate::grid::{Grid, Puzzle};
use crate::solve::general::candidates_by;
use crate::write::reports::candidates::{COLUMNS, Propagated};
use crate::{Propagation, analyze};

#[derive(clap::Args)]
#[command(after_long_help = "\
Examples:
  ninefold candidates puzzle.txt
  ninefold candidates --propagate all-distinct puzzle.txt
  ninefold candidates --exact draft.txt")]
pub struct Args {
    /// none, naked, hidden or all-distinct
    #[arg(long, value_name = "LEVEL", default_value = "naked")]
    #[arg(hide_possible_values = true, value_parser = PossibleValuesParser::new(LEVELS).map(|name| Propagation::from_str(&name, false).ok()))]
    propagate: Level,
    /// Show just the digits that occur in some solution
    #[arg(long, conflicts_with = "propagate")]
    exact: bool,
    #[command(flatten)]
    pub(super) records: RecordArgs<TEXTS>,
}

/// `None` gives plain pencil marks, with no propagation.
type Level = Option<Propagation>;
const LEVELS: [&str; 4] = ["none", "naked", "hidden", "all-distinct"];

impl Args {
    pub(super) fn run(&self, config: &Config) -> Result<Status> {
        let work = |cases: &mut Cases| cases.each(|case| self.report(case));
        let notes = Run::new(config, &COLUMNS).each_chunk(SLOW_CHUNK, &work)?;
        Ok(notes.status)
    }

    fn report(&self, case: &mut Case) -> Flow {
        let grid = case.grid;
        let left = match (grid, self.propagate) {
            _ if self.exact => analyze::exact_candidates(&grid.puzzle(), *case.search())?,
            (Grid::Standard(board), Some(level)) => level.candidates(board).map(Puzzle::from),
            (_, level) => candidates_by(&grid.puzzle(), level, case.search().deadline)?,
        };
        if left.is_none() {
            case.tally(Verdict::Unsolvable, true);
        }
        case.print(&Propagated { grid, left })
    }
}
