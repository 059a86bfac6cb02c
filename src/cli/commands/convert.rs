//! `ninefold convert`

use anyhow::Result;

use crate::cli::args::RecordArgs;
use crate::cli::messages::notes::Kind;
use crate::cli::pipeline::{ENGINE_CHUNK, Run};
use crate::cli::status::Status;
use crate::model;
use crate::output::reports::puzzle::Unsolved;
use crate::puzzle::{Grid, Marks, Puzzle};

#[derive(clap::Args)]
#[command(after_long_help = "\
Examples:
  ninefold convert puzzle.sdk
  ninefold convert table.csv --column quiz --format json
  ninefold convert puzzles/ --format html --per-page 6 -o sheet.html")]
pub(in crate::cli) struct Args {
    /// Keep pencil marks, and not only the cells that have one
    #[arg(long)]
    marks: bool,
    #[command(flatten)]
    pub(super) records: RecordArgs<true>,
}

impl Args {
    pub(super) fn run(&self) -> Result<Status> {
        let notes = Run::new(&self.records, &[]).keeping_marks(self.marks).each_chunk(ENGINE_CHUNK, |cases| {
            cases.each(|case| {
                if let Grid::General(puzzle, Marks::Dropped) = case.grid && marks_restrict(puzzle) {
                    case.note(Kind::LostMarks, || "the pencil marks rule out more than the clues do, and that is lost; --marks keeps them".into());
                }
                case.print(&Unsolved { grid: case.grid, solution: None, difficulty: None })
            })
        })?;
        Ok(notes.status)
    }
}

fn marks_restrict(puzzle: &Puzzle) -> bool {
    puzzle.has_marks()
        && model::candidates(puzzle, None) != model::candidates(&puzzle.without_marks(), None)
}
