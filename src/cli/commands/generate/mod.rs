//! `ninefold generate`

mod recipes;

use std::ops::Range;
use std::sync::atomic::{AtomicBool, AtomicUsize, Ordering::Relaxed};

use anyhow::Result;

use crate::cli::args::{EngineArg, OutputArgs, SHEETS, SeedArg};
use crate::cli::config::Output;
use crate::cli::destination::Destination;
use crate::cli::messages::progress::Progress;
use crate::cli::messages::tell;
use crate::cli::pipeline::batch::{self, Stopped};
use crate::cli::pipeline::{Results, Sink};
use crate::cli::status::Status;
use crate::generate::{Generated, Recipe, Tally};
use crate::grid::Grid;
use crate::solve::Engine;
use crate::write::reports::puzzle::Unsolved;
use crate::write::reports::rate;
use crate::write::{Column, Format, Printer, Subject};
use recipes::RecipeArgs;

#[derive(clap::Args)]
#[command(mut_arg("title", |title| title.hide_short_help(false)))]
#[command(after_long_help = "\
Examples:
  ninefold generate --difficulty easy --clues 36
  ninefold generate -n 1000 --rating 3.0-4.4 --seed 7 --format csv
  ninefold generate --pattern heart.txt --difficulty medium
  ninefold generate --size 6 --rules killer --format svg -o killer.svg
  ninefold generate -n 20 --difficulty easy,hard --title Sudoku -o book.pdf")]
pub(in crate::cli) struct Args {
    /// How many puzzles
    #[arg(short = 'n', long, default_value_t = 1)]
    count: u64,
    #[command(flatten)]
    recipe: RecipeArgs,
    #[command(flatten)]
    seed: SeedArg,
    /// Add the answers to svg; a book has them anyway
    #[arg(long)]
    with_solutions: bool,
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
    /// `total` is the puzzles to make in all; `wanted` is the running count at which the current recipe is done.
    total: u64,
    wanted: u64,
    tally: Tally,
    with_solutions: bool,
    has_sections: bool,
}

impl Args {
    pub(super) fn run(&self) -> Result<Status> {
        let (engine, output) = (self.engine.check()?, self.output.check(false)?);
        output.require_pictures(self.with_solutions, "--with-solutions")?;
        let recipes = self.recipe.check(self.seed.seed())?;
        let mut columns = vec![Column::Puzzle, Column::Solution];
        columns.extend(
            rate::COLUMNS
                .iter()
                .filter(|_| recipes.iter().any(|recipe| recipe.ratings.is_some())),
        );
        let printer = output.printer(&columns, false);
        let destination = Destination::new(output.file.as_deref(), None, &printer)?;
        let total = self.count.saturating_mul(recipes.len() as u64);
        let mut collector = Collector {
            sink: Sink::new(destination, Progress::new(|| Some(total))),
            printer: &printer,
            results: Results::default(),
            total,
            wanted: 0,
            tally: Tally::new(&recipes[0]),
            with_solutions: self.with_solutions || printer.format != Some(Format::Svg),
            has_sections: self.recipe.has_bands(),
        };
        for recipe in recipes.iter().filter(|_| self.count > 0) {
            self.meet(recipe, engine, &output, &mut collector);
            if collector.sink.notes.records < collector.wanted {
                break;
            }
        }
        let found = collector.sink.finish()?.records;
        if found < total {
            let effort = collector.tally.patience;
            tell(&format!(
                "ninefold: gave up after {effort} attempts in a row missed what was asked for; found {found} of {total}"
            ));
            return Ok(Status::Negative);
        }
        Ok(Status::Success)
    }

    fn meet(&self, recipe: &Recipe, engine: Engine, output: &Output, collector: &mut Collector) {
        collector.wanted = collector.sink.notes.records.saturating_add(self.count);
        collector.tally = Tally::new(recipe);
        let (needed, mut batches) = (
            if recipe.always_hits() {
                self.count
            } else {
                u64::MAX
            },
            recipe.batches(),
        );
        let (watch, is_over) = (collector.sink.progress.watch(), AtomicBool::new(false));
        let (met, fewest) = (AtomicUsize::new(0), AtomicUsize::new(usize::MAX));
        let on_step = |puzzles: usize, clues: usize| {
            let (met, fewest) = (
                met.fetch_add(puzzles, Relaxed),
                fewest.fetch_min(clues, Relaxed).min(clues),
            );
            watch.remark(|| format!("passed {met} others, down to {fewest} clues"));
            !is_over.load(Relaxed)
        };
        batch::run(
            || output.threads(),
            |(attempts, _): &mut (Range<u64>, Vec<Option<Generated<Grid>>>)| {
                *attempts = batches.next().unwrap_or_default();
                attempts.end = attempts.end.min(needed);
                attempts.end < needed
            },
            |(attempts, made), _| {
                *made = recipe.attempt(engine, attempts.clone(), &on_step);
                Ok(())
            },
            |(_, made), collector| {
                collector
                    .take(std::mem::take(made))
                    .inspect_err(|_| is_over.store(true, Relaxed))
            },
            collector,
        );
    }
}

impl Collector<'_> {
    fn take(&mut self, attempts: Vec<Option<Generated<Grid>>>) -> Result<(), Stopped> {
        let (mut found, mut attempts, mut goes_on) =
            (self.sink.notes.records, attempts.into_iter(), true);
        while goes_on && let Some(attempt) = attempts.next() {
            if let Some(made) = &self.tally.take(attempt) {
                let report = Unsolved {
                    solution: self.with_solutions.then(|| (&made.solution).into()),
                    difficulty: made.difficulty,
                    is_in_section: self.has_sections,
                    ..Unsolved::bare(&made.puzzle)
                };
                let subject = Subject {
                    origin: None,
                    index: found,
                    is_first: found == 0,
                    is_alone: self.total == 1,
                    puzzle: Some(&made.puzzle),
                    row: None,
                };
                self.printer.begin(&mut self.results.text, &subject);
                self.printer
                    .print(&mut self.results.text, &subject, &report);
                self.results.notes.records += 1;
                found += 1;
            }
            goes_on = !self.tally.has_given_up() && found < self.wanted;
        }
        self.sink.deliver(&mut self.results)?;
        self.sink.progress.advance(found, found);
        if goes_on { Ok(()) } else { Err(Stopped) }
    }
}
