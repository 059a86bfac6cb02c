//! `ninefold convert`

use std::num::NonZeroUsize;

use anyhow::Result;

use super::shared::positions::position;
use super::shared::standard_grid::{plain_board, refuse_equivalence};
use crate::cli::args::{LINKS, RecordArgs, SeedArg};
use crate::cli::config::Config;
use crate::cli::messages::wording;
use crate::cli::pipeline::batch::Stopped;
use crate::cli::pipeline::{Case, ENGINE_CHUNK, Puzzles, Run, SLOW_CHUNK};
use crate::cli::status::Status;
use crate::grid::board::Board;
use crate::grid::equivalence::{Minlex, Shuffle};
use crate::grid::{Grid, Puzzle};
use crate::read::KeptMarks;
use crate::solve::Engine;
use crate::solve::Solvers;
use crate::techniques::{self, NO_CEILING};
use crate::write::fpuzzles;
use crate::write::reports::Verdict;
use crate::write::reports::puzzle::{Equivalent, Link, Unsolved};
use crate::write::reports::solve::Solution;
use crate::write::{Column, Format};

#[derive(clap::Args)]
#[command(mut_arg("seed", |seed| seed.requires("shuffle")))]
#[command(after_long_help = "\
Examples:
  ninefold convert puzzle.sdk
  ninefold convert table.csv --column quiz --format json
  ninefold convert train.csv --shuffle --copies 8 --seed 1 --format csv
  ninefold convert killer.txt --format fpuzzles
  ninefold convert puzzles/ --format html --title Sudoku --with-solutions -o book.html")]
pub(in crate::cli) struct Args {
    /// Keep even pencil marks that follow from the clues
    #[arg(long, hide_short_help = true)]
    marks: bool,
    /// Leave out all pencil marks
    #[arg(long, conflicts_with = "marks")]
    clues_only: bool,
    /// Print the minlex form, which equivalents share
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
    /// In html or svg, add the answers at the back
    #[arg(long)]
    with_solutions: bool,
    #[command(flatten)]
    pub(super) records: RecordArgs<LINKS>,
}

impl Args {
    pub(super) fn run(&self, config: &Config) -> Result<Status> {
        let columns = if self.shuffle {
            &[Column::Solution][..]
        } else {
            &[]
        };
        let output = &config.output;
        output.require_pictures(self.with_solutions, "--with-solutions")?;
        let chunk = if output.has_pictures() {
            SLOW_CHUNK
        } else {
            ENGINE_CHUNK
        };
        let run = Run::new(config, columns).keeping_marks(match (self.marks, self.clues_only) {
            (true, _) => KeptMarks::All,
            (_, true) => KeptMarks::None,
            _ => KeptMarks::Restricting,
        });
        let notes = if self.canonical {
            run.about(Puzzles::New).each_chunk(chunk, |cases| {
                let mut minlex = Minlex::default();
                cases.each(|case| {
                    with_board(case, |case, board| {
                        self.print(case, minlex.of(&board), None, None)
                    })
                })
            })
        } else if self.shuffle {
            let seed = self.seed.seed();
            let run = run
                .about(Puzzles::Shuffled)
                .with_answers(None, self.answer_column.clone());
            run.each_chunk(chunk.div_ceil(self.copies.get()), |cases| {
                cases.each(|case| {
                    with_board(case, |case, board| self.print_shuffled(case, &board, seed))
                })
            })
        } else {
            run.each_chunk(chunk, |cases| cases.each(|case| self.convert(case)))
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
            self.print(
                case,
                shuffle.apply(board),
                answer.map(|answer| shuffle.apply(&answer)),
                Some(&|board| shuffle.apply(board)),
            )?;
        }
        Ok(())
    }

    /// Prints a transformed puzzle. Any `change` applies the same transformation to grids in the input's own columns.
    #[inline]
    fn print(
        &self,
        case: &mut Case,
        puzzle: Board,
        answer: Option<Board>,
        change: Option<&dyn Fn(&Board) -> Board>,
    ) -> Result<(), Stopped> {
        match case.format() {
            Format::Fpuzzles => print_link(case, &puzzle.into()),
            Format::Html | Format::Svg => self.print_picture(case, &puzzle.into()),
            _ => match change {
                Some(change) => {
                    case.print_changed(&puzzle.into(), change, &Equivalent { puzzle, answer })
                }
                None => case.print_about(&puzzle.into(), &Equivalent { puzzle, answer }),
            },
        }
    }

    #[inline]
    fn convert(&self, case: &mut Case) -> Result<(), Stopped> {
        let grid = case.grid;

        match case.format() {
            Format::Fpuzzles => print_link(case, &grid.as_written()),
            Format::Html | Format::Svg => self.print_picture(case, grid),
            _ => case.print(&Unsolved::bare(grid)),
        }
    }

    /// Prints the puzzle as a picture, with its difficulty if it can be rated.
    fn print_picture(&self, case: &mut Case, grid: &Grid) -> Result<(), Stopped> {
        let (engine, puzzle) = (Engine::fastest(), grid.as_written());
        let (mut report, standard) = (Unsolved::bare(grid), puzzle.as_standard());
        if standard.is_none() && !self.with_solutions {
            return case.print_about(grid, &report);
        }
        let Ok(outcome) = case.search(|_, deadline| Solvers { engine, deadline }.solve(&puzzle))
        else {
            return case.give_up();
        };
        let verdict = Verdict::from(&outcome);
        if let (Verdict::Unique, Some((board, marks))) = (verdict, standard) {
            let start = position(engine, &board, Some(&marks));
            report.difficulty =
                techniques::rate(&start, NO_CEILING, None).map(|ratings| ratings.difficulty);
        }
        let solution = outcome.solution().filter(|_| self.with_solutions);
        if self.with_solutions && verdict != Verdict::Unique {
            case.tally(verdict, true);
            case.note_improper(verdict, "; the answer is one of them");
            report.remark = Some(if solution.is_some() {
                "several solutions"
            } else {
                "no solution"
            });
        }
        report.solution = solution.as_ref().map(Solution::General);
        case.print_about(grid, &report)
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

fn print_link(case: &mut Case, puzzle: &Puzzle) -> Result<(), Stopped> {
    match fpuzzles::link(puzzle) {
        Ok(link) => case.print(&Link(link)),
        Err(lack) => case.refuse_unsupported(lack),
    }
}
