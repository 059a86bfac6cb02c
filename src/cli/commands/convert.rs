//! `ninefold convert`

use std::num::NonZeroUsize;

use super::prelude::*;
use super::shared::equivalence::{canonical, is_plain, refuse_equivalence};
use super::shared::positions::difficulty;
use crate::cli::args::{LINKS, SeedArg};
use crate::cli::messages::fault_text;
use crate::cli::pipeline::Puzzles;
use crate::grid::{Grid, Minlex, Shuffle};
use crate::read::{KeptMarks, Wanted};
use crate::write::fpuzzles;
use crate::write::reports::puzzle::{Equivalent, Link, Unsolved};

#[derive(clap::Args)]
#[command(mut_arg("seed", |seed| seed.requires("shuffle")))]
#[command(after_long_help = "\
Examples:
  ninefold convert puzzle.sdk
  ninefold convert table.csv --column quiz --format json
  ninefold convert train.csv --shuffle --copies 8 --seed 1 --format csv
  ninefold convert killer.txt --format fpuzzles
  ninefold convert puzzles/ --format html --title Sudoku --with-solutions -o book.html")]
pub struct Args {
    /// In pdf, html or svg, add the answers at the back
    #[arg(long)]
    with_solutions: bool,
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
    #[arg(long, value_name = "NAME", requires = "shuffle")]
    #[arg(hide_short_help = true)]
    answer_column: Option<String>,
    #[command(flatten)]
    pub(super) records: RecordArgs<LINKS>,
}

impl Args {
    pub(super) fn run(&self, config: &Config) -> Result<Status> {
        let output = &config.output;
        output.require_pictures(self.with_solutions, "--with-solutions")?;
        let size = match output.book.is_some() {
            true => SLOW_CHUNK,
            false => ENGINE_CHUNK,
        };
        let mut run = Run::new(config, &[]);
        run.reading.marks = match (self.marks, self.clues_only) {
            (true, _) => KeptMarks::All,
            (_, true) => KeptMarks::None,
            _ => KeptMarks::Restricting,
        };
        let notes = if self.canonical {
            run.puzzles = Puzzles::New;
            run.each_chunk(size, &|cases| {
                let mut minlex = Minlex::default();
                cases.each(|case| match canonical(case.grid, &mut minlex) {
                    Some(form) => self.print(case, &Equivalent::new(&form, None), None),
                    None => refuse_equivalence(case),
                })
            })
        } else if self.shuffle {
            let seed = self.seed.seed();
            run.puzzles = Puzzles::Shuffled;
            run.columns.push(Column::Solution);
            run.reading.wanted = Wanted::Pairs;
            run.reading.answer_column = self.answer_column.clone();
            run.each_chunk(size.div_ceil(self.copies.get()), &|cases| {
                cases.each(|case| self.print_shuffled(case, seed))
            })
        } else {
            run.each_chunk(size, &|cases| {
                cases.each(|case| self.print(case, &Equivalent::new(case.grid, None), None))
            })
        };
        Ok(notes?.status)
    }

    fn print_shuffled(&self, case: &mut Case, seed: u64) -> Flow {
        let grid = case.grid;
        if !is_plain(grid) {
            let what = "shuffling is for Sudoku with no further rules or pencil marks";
            return case.refuse_other_kind(what);
        }
        let refuse = |case: &mut Case, cause: &str| {
            let cause = format!("the answer cannot be shuffled: {cause}");
            case.fail(Verdict::Unreadable, cause)
        };
        let answer = match case.answer {
            Some(Ok(answer)) if answer.numbers().len() == grid.numbers().len() => Some(answer),
            Some(Ok(_)) => return refuse(case, "it has another size"),
            Some(Err(fault)) if !fault.is_absence() => return refuse(case, &fault_text(fault)),
            _ => None,
        };
        let shuffles = Shuffle::for_record(grid.shape(), seed, case.index());
        for (copy, shuffle) in (0..self.copies.get()).zip(shuffles) {
            if copy > 0 {
                case.set_apart();
            }
            let [puzzle, answer] = [Some(grid), answer].map(|grid| shuffle.of(grid?));
            let report = Equivalent::new(puzzle.as_ref().unwrap_or(grid), answer.as_ref());
            self.print(case, &report, Some(&shuffle))?;
        }
        Ok(())
    }

    /// Prints the record's puzzle or an equivalent. Any `shuffle` applies to grids in the input's own columns too.
    fn print(&self, case: &mut Case, report: &Equivalent, shuffle: Option<&Shuffle>) -> Flow {
        let Equivalent { puzzle, answer } = *report;
        match (case.format(), shuffle) {
            (Format::Fpuzzles, _) => self.print_link(case, puzzle, answer),
            (format, _) if format.is_picture() => self.print_picture(case, puzzle),
            (_, Some(shuffle)) => case.print_changed(puzzle, shuffle, report),
            (_, None) => case.print_about(puzzle, report),
        }
    }

    /// Prints the puzzle as a picture, with its difficulty if it can be rated.
    fn print_picture(&self, case: &mut Case, grid: &Grid) -> Flow {
        let mut report = Unsolved::bare(grid);
        // Only the answers are worth a search that may take long.
        if !self.with_solutions && !grid.has_standard_rules() {
            return case.print_about(grid, &report);
        }
        let (puzzle, solvers) = (grid.as_written(), case.search());
        let outcome = solvers.solve(&puzzle)?;
        report.difficulty = difficulty(&puzzle.clone().into(), *solvers)?;
        let verdict = Verdict::from(&outcome);
        let solution = outcome.solution().map(Grid::from);
        let solution = solution.filter(|_| self.with_solutions);
        if self.with_solutions && verdict != Verdict::Unique {
            case.tally(verdict, true);
            case.note_improper(verdict, "; the answer is one of them");
            report.remark = Some(match solution {
                Some(_) => "several solutions",
                None => "no solution",
            });
        }
        report.solution = solution.as_ref();
        case.print_about(grid, &report)
    }

    fn print_link(&self, case: &mut Case, grid: &Grid, answer: Option<&Grid>) -> Flow {
        let mut extras = case.extras().cloned().unwrap_or_default();
        if self.clues_only || grid != case.grid {
            extras.notes.clear();
        }
        let answer = answer.or(case.answer.and_then(|own| own.as_ref().ok()));
        let solution = answer.filter(|answer| grid.judge(answer).is_ok());
        match fpuzzles::link(grid, solution, &extras) {
            Ok(link) => case.print(&Link(link)),
            Err(lack) => case.fail(Verdict::Unsupported, lack),
        }
    }
}
