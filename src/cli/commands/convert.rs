//! `ninefold convert`

use anyhow::Result;

use crate::batch::Stopped;
use crate::cli::args::{LINKS, RecordArgs};
use crate::cli::messages::notes::Kind;
use crate::cli::pipeline::{Case, ENGINE_CHUNK, Run};
use crate::cli::status::Status;
use crate::model;
use crate::notation::fpuzzles;
use crate::output::Format;
use crate::output::reports::puzzle::{Link, Unsolved};
use crate::puzzle::{Grid, Marks, Puzzle};

#[derive(clap::Args)]
#[command(after_long_help = "\
Examples:
  ninefold convert puzzle.sdk
  ninefold convert table.csv --column quiz --format json
  ninefold convert killer.txt --format fpuzzles
  ninefold convert puzzles/ --format html --per-page 6 -o sheet.html")]
pub(in crate::cli) struct Args {
    /// Keep pencil marks, and not only the cells that have one
    #[arg(long)]
    marks: bool,
    #[command(flatten)]
    pub(super) records: RecordArgs<LINKS>,
}

impl Args {
    pub(super) fn run(&self) -> Result<Status> {
        let run = Run::new(&self.records, &[]).keeping_marks(self.marks);
        Ok(run
            .each_chunk(ENGINE_CHUNK, |cases| cases.each(convert))?
            .status)
    }
}

#[inline]
fn convert(case: &mut Case) -> Result<(), Stopped> {
    let grid = case.grid;
    if let Grid::General(puzzle, Marks::Dropped, _) = grid
        && marks_restrict(puzzle)
    {
        case.note(Kind::LostMarks, || {
            "the pencil marks rule out more than the clues do, and that is lost; --marks keeps them"
                .into()
        });
    }
    if case.format() != Format::Fpuzzles {
        return case.print(&Unsolved {
            grid,
            solution: None,
            difficulty: None,
        });
    }
    let link = match grid {
        Grid::General(puzzle, Marks::Kept, _) => fpuzzles::link(puzzle),
        _ => fpuzzles::link(&grid.puzzle().without_marks()),
    };
    match link {
        Ok(link) => case.print(&Link(link)),
        Err(lack) => case.refuse_unsupported(lack),
    }
}

fn marks_restrict(puzzle: &Puzzle) -> bool {
    puzzle.has_marks()
        && model::candidates(puzzle, None) != model::candidates(&puzzle.without_marks(), None)
}
