//! `ninefold convert`

use std::num::NonZeroUsize;

use anyhow::Result;

use super::shared::equivalence::{canonical, is_plain, refuse_equivalence};
use super::shared::positions::difficulty;
use crate::cli::args::{LINKS, RecordArgs, SeedArg};
use crate::cli::config::Config;
use crate::cli::messages::wording;
use crate::cli::pipeline::batch::Stopped;
use crate::cli::pipeline::{Case, ENGINE_CHUNK, Puzzles, Run, SLOW_CHUNK};
use crate::cli::status::Status;
use crate::grid::Grid;
use crate::grid::equivalence::{Minlex, Shuffle};
use crate::read::{KeptMarks, Wanted};
use crate::solve::Undecided;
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
                cases.each(|case| match canonical(case.grid, &mut minlex) {
                    Some(form) => self.print(case, &form, None, None, config),
                    None => refuse_equivalence(case),
                })
            })
        } else if self.shuffle {
            let seed = self.seed.seed();
            let run = run
                .about(Puzzles::Shuffled)
                .with_own_answers(Wanted::Pairs, self.answer_column.clone());
            run.each_chunk(chunk.div_ceil(self.copies.get()), |cases| {
                cases.each(|case| self.print_shuffled(case, seed, config))
            })
        } else {
            run.each_chunk(chunk, |cases| {
                cases.each(|case| self.print(case, case.grid, None, None, config))
            })
        };
        Ok(notes?.status)
    }

    fn print_shuffled(&self, case: &mut Case, seed: u64, config: &Config) -> Result<(), Stopped> {
        let grid = case.grid;
        if !is_plain(grid) {
            return case.refuse_other_kind(
                "shuffling is for Sudoku with no further rules or pencil marks",
            );
        }
        let answer = match case.answer {
            Some(Ok(answer)) if answer.numbers().len() == grid.numbers().len() => Ok(Some(answer)),
            Some(Ok(_)) => Err("it has another size".into()),
            Some(Err(fault)) if !fault.is_absence() => Err(wording::fault(fault)),
            _ => Ok(None),
        };
        let answer = match answer {
            Ok(answer) => answer,
            Err(cause) => {
                return case.refuse_unreadable(format!("the answer cannot be shuffled: {cause}"));
            }
        };
        for (copy, shuffle) in
            (0..self.copies.get()).zip(Shuffle::for_record(grid.shape(), seed, case.index()))
        {
            if copy > 0 {
                case.set_apart();
            }
            let [puzzle, answer] = [Some(grid), answer].map(|grid| shuffle.of(grid?));
            self.print(
                case,
                puzzle.as_ref().unwrap_or(grid),
                answer.as_ref(),
                Some(&shuffle),
                config,
            )?;
        }
        Ok(())
    }

    /// Prints the record's puzzle or an equivalent. Any `shuffle` applies to grids in the input's own columns too.
    #[inline]
    fn print(
        &self,
        case: &mut Case,
        puzzle: &Grid,
        answer: Option<&Grid>,
        shuffle: Option<&Shuffle>,
        config: &Config,
    ) -> Result<(), Stopped> {
        match (case.format(), shuffle) {
            (Format::Fpuzzles, _) => self.print_link(case, puzzle, answer),
            (format, _) if format.is_picture() => self.print_picture(case, puzzle, config),
            (_, Some(shuffle)) => {
                case.print_changed(puzzle, shuffle, &Equivalent { puzzle, answer })
            }
            (_, None) => case.print_about(puzzle, &Equivalent { puzzle, answer }),
        }
    }

    /// Prints the puzzle as a picture, with its difficulty if it can be rated.
    fn print_picture(&self, case: &mut Case, grid: &Grid, config: &Config) -> Result<(), Stopped> {
        let (puzzle, mut report) = (grid.as_written(), Unsolved::bare(grid));
        let found = case.search(|_, deadline| {
            let solvers = config.solvers(deadline);
            // Only the answers are worth a search that may take long.
            let is_solved = self.with_solutions || grid.has_standard_rules();
            let outcome = is_solved.then(|| solvers.solve(&puzzle)).transpose()?;
            Ok::<_, Undecided>((
                is_solved
                    .then(|| difficulty(&puzzle.clone().into(), solvers))
                    .transpose()?,
                outcome,
            ))
        });
        let (rated, outcome) = match found {
            Ok((Some(rated), Some(outcome))) => (rated, outcome),
            Ok(_) => return case.print_about(grid, &report),
            Err(Undecided) => return case.give_up(),
        };
        let verdict = Verdict::from(&outcome);
        report.difficulty = rated;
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

    fn print_link(
        &self,
        case: &mut Case,
        grid: &Grid,
        answer: Option<&Grid>,
    ) -> Result<(), Stopped> {
        let mut extras = case.extras().cloned().unwrap_or_default();
        extras
            .notes
            .retain(|_| !self.clues_only && grid == case.grid);
        let solution = answer.or(case.answer.and_then(|own| own.as_ref().ok()));
        match fpuzzles::link(
            grid,
            solution.filter(|own| grid.judge(own).is_ok()),
            &extras,
        ) {
            Ok(link) => case.print(&Link(link)),
            Err(lack) => case.refuse_unsupported(lack),
        }
    }
}
