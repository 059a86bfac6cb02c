//! `ninefold convert`

use std::num::NonZeroUsize;

use anyhow::Result;

use super::positions::{marks_restrict, plain_board, refuse_equivalence};
use crate::batch::Stopped;
use crate::board::Board;
use crate::cli::args::{LINKS, RecordArgs, SeedArg};
use crate::cli::messages::notes::Kind;
use crate::cli::messages::wording;
use crate::cli::pipeline::{Case, ENGINE_CHUNK, Run};
use crate::cli::status::Status;
use crate::equivalence::{Minlex, Shuffle};
use crate::notation::fpuzzles;
use crate::output::reports::puzzle::{Equivalent, Link, Unsolved};
use crate::output::{Column, Format};
use crate::puzzle::{Grid, Marks, Puzzle};

#[derive(clap::Args)]
#[command(mut_arg("seed", |seed| seed.requires("shuffle")))]
#[command(after_long_help = "\
Examples:
  ninefold convert puzzle.sdk
  ninefold convert table.csv --column quiz --format json
  ninefold convert train.csv --shuffle --copies 8 --seed 1 --format csv
  ninefold convert killer.txt --format fpuzzles
  ninefold convert puzzles/ --format html --per-page 6 -o sheet.html")]
pub(in crate::cli) struct Args {
    /// Keep pencil marks, and not only the cells that have one
    #[arg(long)]
    marks: bool,
    /// Print the minlex form, which equivalent puzzles share
    #[arg(long, conflicts_with_all = ["shuffle", "marks"])]
    canonical: bool,
    /// Print a random equivalent, with the answer to match
    #[arg(long, conflicts_with = "marks")]
    shuffle: bool,
    /// Print N such equivalents of each
    #[arg(long, value_name = "N", default_value = "1", requires = "shuffle")]
    copies: NonZeroUsize,
    #[command(flatten)]
    seed: SeedArg,
    /// The column or key of the answer to shuffle
    #[arg(
        long,
        value_name = "NAME",
        requires = "shuffle",
        hide_short_help = true
    )]
    answer_column: Option<String>,
    #[command(flatten)]
    pub(super) records: RecordArgs<LINKS>,
}

impl Args {
    pub(super) fn run(&self) -> Result<Status> {
        let columns = if self.shuffle {
            &[Column::Solution][..]
        } else {
            &[]
        };
        let run = Run::new(&self.records, columns).keeping_marks(self.marks);
        let notes = if self.canonical {
            run.changing_puzzles().each_chunk(ENGINE_CHUNK, |cases| {
                let mut minlex = Minlex::default();
                cases.each(|case| {
                    with_board(case, |case, board| print(case, minlex.of(&board), None))
                })
            })
        } else if self.shuffle {
            let seed = self.seed.seed();
            let run = run
                .changing_puzzles()
                .with_answers(None, self.answer_column.clone());
            run.each_chunk(ENGINE_CHUNK.div_ceil(self.copies.get()), |cases| {
                cases.each(|case| {
                    with_board(case, |case, board| self.print_shuffled(case, &board, seed))
                })
            })
        } else {
            run.each_chunk(ENGINE_CHUNK, |cases| cases.each(convert))
        };
        Ok(notes?.status)
    }

    fn print_shuffled(&self, case: &mut Case, board: &Board, seed: u64) -> Result<(), Stopped> {
        let answer = match case.answer {
            Some(Ok(answer)) => plain_board(answer)
                .map(Some)
                .ok_or_else(|| "it is no plain 9×9 grid".into()),
            Some(Err(fault)) if !fault.is_absence() => Err(wording::fault(fault)),
            _ => Ok(None),
        };
        let answer = match answer {
            Ok(answer) => answer,
            Err(cause) => {
                return case.refuse_unreadable(format!("the answer cannot be shuffled: {cause}"));
            }
        };
        for (copy, shuffle) in (0..self.copies.get()).zip(Shuffle::for_record(seed, case.index())) {
            if copy > 0 {
                case.set_apart();
            }
            print(
                case,
                shuffle.apply(board),
                answer.map(|answer| shuffle.apply(&answer)),
            )?;
        }
        Ok(())
    }
}

#[inline]
fn with_board(
    case: &mut Case,
    report: impl FnOnce(&mut Case, Board) -> Result<(), Stopped>,
) -> Result<(), Stopped> {
    match plain_board(case.grid) {
        Some(board) => report(case, board),
        None => refuse_equivalence(case),
    }
}

#[inline]
fn print(case: &mut Case, puzzle: Board, answer: Option<Board>) -> Result<(), Stopped> {
    match case.format() {
        Format::Fpuzzles => print_link(case, &puzzle.into()),
        _ => case.print_about(&puzzle.into(), &Equivalent { puzzle, answer }),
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
    match grid {
        Grid::General(puzzle, Marks::Kept, _) => print_link(case, puzzle),
        _ => print_link(case, &grid.puzzle().without_marks()),
    }
}

fn print_link(case: &mut Case, puzzle: &Puzzle) -> Result<(), Stopped> {
    match fpuzzles::link(puzzle) {
        Ok(link) => case.print(&Link(link)),
        Err(lack) => case.refuse_unsupported(lack),
    }
}
