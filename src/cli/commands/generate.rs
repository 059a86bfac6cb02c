//! `ninefold generate`

use std::ops::{Range, RangeInclusive};

use anyhow::{Result, ensure};

use crate::batch::{self, Stopped};
use crate::cli::args::{EngineArg, OutputArgs, SHEETS, SeedArg, threads};
use crate::cli::choices::Choice;
use crate::cli::destination::Destination;
use crate::cli::messages::progress::Progress;
use crate::cli::messages::tell;
use crate::cli::pipeline::{Results, Sink};
use crate::cli::ranges;
use crate::cli::status::Status;
use crate::generate::{EFFORT, Misses, batches};
use crate::output::reports::puzzle::Unsolved;
use crate::output::reports::solve::{Solution, Solved};
use crate::output::reports::{Verdict, rate};
use crate::output::{Column, Format, Printer, Report, Subject, html};
use crate::puzzle::Grid;
use crate::{Band, Generated, Rating, Recipe, Symmetry};

#[derive(clap::Args)]
#[command(after_long_help = "\
Examples:
  ninefold generate --difficulty hard
  ninefold generate -n 1000 --rating 3.0-4.4 --seed 7 --format csv
  ninefold generate -n 12 --symmetry rotate180 --format html -o sheet.html")]
pub(in crate::cli) struct Args {
    /// How many puzzles
    #[arg(short = 'n', long, default_value_t = 1)]
    count: u64,
    /// easy, medium, hard, expert or extreme
    #[arg(
        long,
        value_name = "BAND",
        conflicts_with = "rating",
        hide_possible_values = true, value_parser = Band::parser())]
    difficulty: Option<Band>,
    /// A rating or a range of them, such as 3.0-4.4
    #[arg(long, value_name = "RANGE", value_parser = ranges::ratings)]
    rating: Option<RangeInclusive<Rating>>,
    /// none, rotate180, rotate90, mirror or diagonal
    #[arg(
        long,
        value_name = "KIND",
        default_value = "none",
        hide_possible_values = true,
        hide_default_value = true, value_parser = Symmetry::parser())]
    symmetry: Symmetry,
    #[command(flatten)]
    seed: SeedArg,
    #[command(flatten)]
    output: OutputArgs<SHEETS>,
    #[command(flatten)]
    engine: EngineArg,
}

/// Takes attempts in order, until there are enough puzzles or too many misses.
struct Collector<'a> {
    sink: Sink,
    printer: &'a Printer,
    results: Results,
    wanted: u64,
    misses: Misses,
    /// Kept for the last pages of `html`.
    answers: Vec<Generated>,
}

impl Args {
    pub(super) fn run(&self) -> Result<Status> {
        let engine = self.engine.engine()?;
        let recipe = Recipe {
            seed: self.seed.seed(),
            symmetry: self.symmetry,
            ratings: self.rating.clone().or(self.difficulty.map(Band::ratings)),
        };
        ensure!(
            recipe.is_possible(),
            "no minimal puzzle has such a rating: the scale goes 1.2, 1.5, 1.7, 2.0, 2.3, 2.5, 2.6, then by 0.2 to 4.4, then by 0.1 to 10.9, with a few gaps"
        );
        let mut columns = vec![Column::Puzzle, Column::Solution];
        columns.extend(rate::COLUMNS.iter().filter(|_| recipe.ratings.is_some()));
        let printer = self.output.printer(&columns, false)?;
        let destination = Destination::new(self.output.file(), None, &printer)?;

        let sink = Sink::new(destination, Progress::new(|| Some(self.count)));
        let (results, misses, answers) = Default::default();
        let mut collector = Collector {
            sink,
            printer: &printer,
            results,
            wanted: self.count,
            misses,
            answers,
        };
        // With no ratings to meet every attempt hits, so none past the count is needed.
        let needed = if recipe.ratings.is_none() || self.count == 0 {
            self.count
        } else {
            u64::MAX
        };
        let mut batches = batches();
        batch::run(
            || threads(self.output.jobs),
            |(attempts, _): &mut (Range<u64>, Vec<Option<Generated>>)| {
                *attempts = batches.next().unwrap_or_default();
                attempts.end = attempts.end.min(needed);
                attempts.end < needed
            },
            |(attempts, made), _| {
                *made = recipe.attempt(engine, attempts.clone());
                Ok(())
            },
            |(_, made), collector| collector.take(made),
            &mut collector,
        );
        collector.print_answers();
        let found = collector.sink.finish()?.records;
        if found < self.count {
            let wanted = self.count;
            tell(&format!(
                "ninefold: gave up after {EFFORT} puzzles in a row missed the difficulty; found {found} of {wanted}"
            ));
            return Ok(Status::Negative);
        }
        Ok(Status::Success)
    }
}

impl Collector<'_> {
    fn print(&mut self, index: u64, puzzle: &Grid, report: &impl Report) {
        let subject = Subject {
            origin: None,
            index,
            is_first: index == 0,
            is_alone: self.wanted == 1,
            puzzle: Some(puzzle),
            row: None,
        };
        self.printer.begin(&mut self.results.text, &subject);
        self.printer.print(&mut self.results.text, &subject, report);
    }

    fn take(&mut self, attempts: &[Option<Generated>]) -> Result<(), Stopped> {
        let mut found = self.sink.notes.records;
        let mut attempts = attempts.iter().copied();
        let mut goes_on = true;
        while goes_on && let Some(attempt) = attempts.next() {
            if let Some(made) = attempt {
                let grid = &made.puzzle.into();
                let report = Unsolved {
                    grid,
                    solution: Some(made.solution),
                    difficulty: made.difficulty,
                };
                self.print(found, grid, &report);
                self.answers
                    .extend(attempt.filter(|_| self.printer.format == Some(Format::Html)));
                self.results.notes.records += 1;
                found += 1;
            }
            goes_on = self.misses.bear(attempt.is_some()) && found < self.wanted;
        }
        self.sink.deliver(&mut self.results)?;
        self.sink.progress.advance(found, found);
        if goes_on { Ok(()) } else { Err(Stopped) }
    }

    fn print_answers(&mut self) {
        for (made, index) in std::mem::take(&mut self.answers).iter().zip(0..) {
            self.results
                .text
                .push(if index == 0 { html::ANSWERS } else { "" });
            let grid = &made.puzzle.into();
            let report = Solved {
                grid,
                verdict: Verdict::Unique,
                solution: Some(Solution::Standard(&made.solution)),
                stats: None,
            };
            self.print(index, grid, &report);
            if self.sink.deliver(&mut self.results).is_err() {
                break;
            }
        }
    }
}
