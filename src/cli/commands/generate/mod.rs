//! `ninefold generate`

mod recipes;

use std::ops::Range;

use anyhow::Result;

use crate::cli::args::{EngineArg, OutputArgs, SHEETS, SeedArg};
use crate::cli::config::Output;
use crate::cli::destination::Destination;
use crate::cli::messages::progress::Progress;
use crate::cli::messages::tell;
use crate::cli::pipeline::batch::{self, Stopped};
use crate::cli::pipeline::{Results, Sink};
use crate::cli::status::Status;
use crate::generate::{Generated, Misses, Recipe};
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
  ninefold generate --size 6 --rules killer --format svg -o killer.svg
  ninefold generate -n 20 --difficulty easy,hard --title Sudoku -f html -o book.html")]
pub(in crate::cli) struct Args {
    /// How many puzzles
    #[arg(short = 'n', long, default_value_t = 1)]
    count: u64,
    #[command(flatten)]
    recipe: RecipeArgs,
    #[command(flatten)]
    seed: SeedArg,
    /// Add the answers at the back [default in html]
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
    misses: Misses,
    with_solutions: bool,
}

impl Args {
    pub(super) fn run(&self) -> Result<Status> {
        let (engine, output) = (self.engine.check()?, self.output.check()?);
        output.require_pictures(self.with_solutions, "--with-solutions")?;
        let recipes = self.recipe.check(self.seed.seed())?;
        let mut columns = vec![Column::Puzzle, Column::Solution];
        columns.extend(rate::COLUMNS.iter().filter(|_| {
            recipes
                .iter()
                .any(|recipe| recipe.is_standard() && recipe.ratings.is_some())
        }));
        let printer = output.printer(&columns, false);
        let destination = Destination::new(output.file.as_deref(), None, &printer)?;
        let total = self.count.saturating_mul(recipes.len() as u64);
        let mut collector = Collector {
            sink: Sink::new(destination, Progress::new(|| Some(total))),
            printer: &printer,
            results: Results::default(),
            total,
            wanted: 0,
            misses: Misses::up_to(0),
            with_solutions: self.with_solutions || printer.format != Some(Format::Svg),
        };
        for recipe in recipes.iter().filter(|_| self.count > 0) {
            self.meet(recipe, engine, &output, &mut collector);
            if collector.sink.notes.records < collector.wanted {
                break;
            }
        }
        let found = collector.sink.finish()?.records;
        if found < total {
            let effort = collector.misses.most;
            tell(&format!(
                "ninefold: gave up after {effort} attempts in a row missed what was asked for; found {found} of {total}"
            ));
            return Ok(Status::Negative);
        }
        Ok(Status::Success)
    }

    fn meet(&self, recipe: &Recipe, engine: Engine, output: &Output, collector: &mut Collector) {
        collector.wanted = collector.sink.notes.records.saturating_add(self.count);
        collector.misses = Misses::up_to(recipe.effort());
        let (needed, mut batches) = (
            if recipe.always_hits() {
                self.count
            } else {
                u64::MAX
            },
            recipe.batches(),
        );
        batch::run(
            || output.threads(),
            |(attempts, _): &mut (Range<u64>, Vec<Option<Generated<Grid>>>)| {
                *attempts = batches.next().unwrap_or_default();
                attempts.end = attempts.end.min(needed);
                attempts.end < needed
            },
            |(attempts, made), _| {
                *made = recipe.attempt(engine, attempts.clone());
                Ok(())
            },
            |(_, made), collector| collector.take(recipe, made),
            collector,
        );
    }
}

impl Collector<'_> {
    fn take(
        &mut self,
        recipe: &Recipe,
        attempts: &[Option<Generated<Grid>>],
    ) -> Result<(), Stopped> {
        let (mut found, mut attempts, mut goes_on) =
            (self.sink.notes.records, attempts.iter(), true);
        while goes_on && let Some(attempt) = attempts.next() {
            if let Some(Generated {
                puzzle: grid,
                solution,
                difficulty,
            }) = attempt
            {
                let solution = self.with_solutions.then(|| solution.into());
                let report = Unsolved {
                    grid,
                    solution,
                    difficulty: *difficulty,
                    remark: recipe.needs_only_singles().then_some("easy"),
                };
                let subject = Subject {
                    origin: None,
                    index: found,
                    is_first: found == 0,
                    is_alone: self.total == 1,
                    puzzle: Some(grid),
                    row: None,
                };
                self.printer.begin(&mut self.results.text, &subject);
                self.printer
                    .print(&mut self.results.text, &subject, &report);
                self.results.notes.records += 1;
                found += 1;
            }
            goes_on = self.misses.record(attempt.is_some()) && found < self.wanted;
        }
        self.sink.deliver(&mut self.results)?;
        self.sink.progress.advance(found, found);
        if goes_on { Ok(()) } else { Err(Stopped) }
    }
}
