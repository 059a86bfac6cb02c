//! `ninefold generate`

mod recipes;

use std::ops::Range;
use std::sync::atomic::{AtomicBool, AtomicUsize, Ordering::Relaxed};

use super::prelude::*;
use crate::cli::args::{EngineArg, OutputArgs, SHEETS, SeedArg, everyday_first};
use crate::cli::batch::{self, Flush, Stopped};
use crate::cli::config::Output;
use crate::cli::destination::Destination;
use crate::cli::messages::Progress;
use crate::cli::pipeline::{Results, Sink};
use crate::generate::{Generated, Recipe, Tally};
use crate::grid::Grid;
use crate::solve::Engine;
use crate::write::reports::puzzle::Unsolved;
use crate::write::reports::rate;
use crate::write::{Printer, Subject};
use recipes::RecipeArgs;

#[derive(clap::Args)]
#[command(mut_arg("title", |title| title.hide_short_help(false)), mut_args = everyday_first)]
#[command(after_long_help = "\
Examples:
  ninefold generate --difficulty easy --clues 36
  ninefold generate -n 1000 --rating 3.0-4.4 --seed 7 --format csv
  ninefold generate --pattern heart.txt --difficulty medium
  ninefold generate --size 6 --rules killer --format svg -o killer.svg
  ninefold generate -n 20 --difficulty easy,hard --title Sudoku -o book.pdf")]
pub struct Args {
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

/// What a range of attempts has made.
type Made = Vec<Option<Generated<Grid>>>;

/// Makes and prints the puzzles of each recipe in turn.
struct Maker<'a> {
    args: &'a Args,
    engine: Engine,
    output: Output,
    printer: Printer,
    sink: Sink,
    /// How many puzzles are wanted, over all recipes.
    total: u64,
}

impl Args {
    pub(super) fn run(&self) -> Result<Status> {
        let (engine, output) = (self.engine.check()?, self.output.check(false)?);
        output.require_pictures(self.with_solutions, "--with-solutions")?;
        let recipes = self.recipe.check(self.seed.seed())?;
        let mut columns = vec![Column::Puzzle, Column::Solution];
        if recipes.iter().any(|recipe| recipe.ratings.is_some()) {
            columns.extend(rate::COLUMNS);
        }
        let printer = output.printer(&columns, false);
        let destination = Destination::new(output.file.as_deref(), None, &printer)?;
        let total = self.count.saturating_mul(recipes.len() as u64);
        let sink = Sink::new(destination, Progress::new(|| Some(total)));
        let mut maker = Maker {
            args: self,
            engine,
            output,
            printer,
            sink,
            total,
        };
        let mut recipes = recipes.iter().filter(|_| self.count > 0);
        let missed = recipes.find(|recipe| !maker.make(recipe));
        let found = maker.sink.finish()?.records;
        if let Some(effort) = missed.map(|recipe| Tally::new(recipe).patience) {
            tell(&format!(
                "ninefold: gave up after {effort} attempts in a row missed what was asked for; found {found} of {total}"
            ));
            return Ok(Status::Negative);
        }
        Ok(Status::Success)
    }
}

impl Maker<'_> {
    /// Takes attempts in order, until there are enough puzzles or too many misses. True if there are enough.
    fn make(&mut self, recipe: &Recipe) -> bool {
        let (count, engine, output) = (self.args.count, self.engine, self.output.clone());
        let wanted = self.sink.notes.records.saturating_add(count);
        let is_sure = recipe.always_hits();
        let needed = if is_sure { count } else { u64::MAX };
        let (mut batches, mut tally) = (recipe.batches(), Tally::new(recipe));
        let (watch, is_over) = (self.sink.progress.clone(), AtomicBool::new(false));
        let (met, fewest) = (AtomicUsize::new(0), AtomicUsize::new(usize::MAX));
        let on_step = |puzzles: usize, clues: usize| {
            let met = met.fetch_add(puzzles, Relaxed);
            let fewest = fewest.fetch_min(clues, Relaxed).min(clues);
            watch.remark(|| format!("passed {met} others, down to {fewest} clues"));
            !is_over.load(Relaxed)
        };
        let mut fill = |attempts: &mut Range<u64>| {
            *attempts = batches.next().unwrap_or_default();
            attempts.end = attempts.end.min(needed);
            attempts.end < needed
        };
        let work = |attempts: &mut Range<u64>, made: &mut Made, _: Flush<Made>| {
            *made = recipe.attempt(engine, attempts.clone(), &on_step);
        };
        batch::run(&|| output.threads(), &mut fill, &work, &mut |made| {
            let taken = self.take(made, &mut tally, wanted);
            taken.inspect_err(|_| is_over.store(true, Relaxed))
        });
        self.sink.notes.records >= wanted
    }

    /// Prints the hits among some attempts. Stops once the run has `wanted` puzzles, or the tally gives up.
    fn take(&mut self, attempts: &mut Made, tally: &mut Tally, wanted: u64) -> Result<(), Stopped> {
        let (mut results, mut found) = (Results::default(), self.sink.notes.records);
        let with_solutions = self.args.with_solutions || self.printer.format != Some(Format::Svg);
        let (mut attempts, mut goes_on) = (attempts.drain(..), true);
        while goes_on && let Some(attempt) = attempts.next() {
            if let Some(made) = &tally.take(attempt) {
                let report = Unsolved {
                    solution: with_solutions.then_some(&made.solution),
                    difficulty: made.difficulty,
                    is_in_section: !self.args.recipe.difficulty.is_empty(),
                    ..Unsolved::bare(&made.puzzle)
                };
                let subject = Subject {
                    index: found,
                    is_first: found == 0,
                    is_alone: self.total == 1,
                    puzzle: Some(&made.puzzle),
                    ..Subject::default()
                };
                self.printer.begin(&mut results.text, &subject);
                self.printer.print(&mut results.text, &subject, &report);
                results.notes.records += 1;
                found += 1;
            }
            goes_on = !tally.has_given_up() && found < wanted;
        }
        results.position = Some(found);
        self.sink.deliver(&mut results)?;
        if goes_on { Ok(()) } else { Err(Stopped) }
    }
}
