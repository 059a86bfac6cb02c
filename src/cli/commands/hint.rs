//! `ninefold hint`

use anyhow::Result;

use super::shared::positions::{Proper, each_proper, position};
use super::shared::standard_grid::standard_parts;
use crate::Board;
use crate::cli::args::{LadderArg, Limit, RecordArgs, TEXTS};
use crate::cli::choices::Choice;
use crate::cli::config::Config;
use crate::cli::messages::wording;
use crate::cli::pipeline::AnswerFile;
use crate::cli::pipeline::Case;
use crate::cli::pipeline::Run;
use crate::cli::pipeline::batch::Stopped;
use crate::cli::status::Status;
use crate::read::{Options, Wanted};
use crate::solve::Engine;
use crate::techniques::{hint, instances};
use crate::write::reports::Verdict;
use crate::write::reports::hint::{COLUMNS, Hint, Level};
use crate::write::reports::instances::Instances;

#[derive(clap::Args)]
#[command(mut_arg("timeout", |timeout| timeout.hide_short_help(true)))]
#[command(after_long_help = "\
Examples:
  ninefold hint puzzle.txt
  ninefold hint puzzle.txt --so-far mine.txt --level 1
  ninefold hint marks.txt --find skyscraper")]
pub(in crate::cli) struct Args {
    /// 1 where, 2 the technique, 3 the move
    #[arg(
        long,
        value_name = "N",
        default_value = "3",
        hide_possible_values = true,
        value_parser = Level::parser()
    )]
    level: Level,
    /// Your grid so far; wrong entries are pointed out first
    #[arg(long, value_name = "FILE", value_hint = clap::ValueHint::FilePath)]
    so_far: Option<std::ffi::OsString>,
    /// Tell N steps, or all [default: up to 3, or else 1]
    #[arg(long, value_name = "N")]
    steps: Option<Limit>,
    /// List every instance of a technique, such as w-wing
    #[arg(long, value_name = "NAME", conflicts_with = "level", value_parser = technique, long_help = names())]
    find: Option<String>,
    #[command(flatten)]
    ladder: LadderArg,
    #[command(flatten)]
    pub(super) records: RecordArgs<TEXTS>,
}

fn names() -> String {
    let names = Vec::from_iter(instances::names());
    let lines = names.chunks(3).map(|names| names.join(", "));
    format!(
        "List every instance of a technique, or of all whose names start so:\n{}",
        Vec::from_iter(lines).join(",\n")
    )
}

fn technique(name: &str) -> Result<String, String> {
    if !instances::named(name).is_empty() {
        return Ok(name.into());
    }
    let nearest =
        instances::names().min_by_key(|other| strsim::levenshtein(other, &name.to_lowercase()));
    Err(format!(
        "no technique has this name; did you mean {}? --help lists them",
        nearest.unwrap_or_default()
    ))
}

impl Args {
    pub(super) fn run(&self, config: &Config) -> Result<Status> {
        let engine = config.engine;
        let so_far = self
            .so_far
            .as_ref()
            .map(|file| {
                AnswerFile::open(
                    file,
                    Options {
                        wanted: Wanted::Grids,
                        ..Options::default()
                    },
                )
            })
            .transpose()?;
        let run = Run::new(config, &COLUMNS)
            .in_paragraphs(self.find.is_some())
            .keeping_progress(self.find.is_some())
            .with_answers(so_far);
        let notes = run.each_chunk(4, |cases| {
            each_proper(cases, engine, |case, proper| {
                self.report(case, &proper, engine)
            })
        })?;
        Ok(notes.status)
    }

    fn report(&self, case: &mut Case, proper: &Proper, engine: Engine) -> Result<(), Stopped> {
        let (puzzle, solution) = (&proper.board, &proper.solution);
        let most = self
            .steps
            .map(|Limit(most)| most.try_into().unwrap_or(usize::MAX));
        let grid = match case.answer.filter(|_| self.so_far.is_some()) {
            Some(Ok(so_far)) => so_far,
            Some(Err(fault)) => {
                return case.refuse_unreadable(format!(
                    "line {} of --so-far: {}",
                    fault.line,
                    wording::fault(fault)
                ));
            }
            None => case.grid,
        };
        let Some((entered, own_marks)) = standard_parts(grid) else {
            return case.refuse_unreadable("the grid in --so-far is not a 9×9".into());
        };
        // A player need not copy the clues, nor the puzzle's own pencil marks.
        let board = Board::from_fn(|cell| entered.get(cell).or(puzzle.get(cell)));
        let marks = own_marks.as_ref().or(proper.marks.as_ref());
        let (position, mistakes) = (
            position(engine, &board, marks),
            hint::mistakes(&board, marks, solution),
        );
        case.tally(Verdict::Unique, !mistakes.is_empty());
        if let Some(name) = self.find.as_deref().filter(|_| mistakes.is_empty()) {
            let steps = instances::of(&position, &instances::named(name));
            return case.print(&Instances {
                position,
                name,
                steps,
                most: most.unwrap_or(usize::MAX),
            });
        }
        let ladder = self.ladder.ladder;
        let steps = if mistakes.is_empty() {
            hint::hint(&position, solution, ladder)
        } else {
            Vec::new()
        };
        case.print(&Hint {
            puzzle,
            position,
            mistakes,
            steps,
            level: self.level,
            ladder,
            most,
        })
    }
}
