//! `ninefold hint`

use anyhow::Result;

use super::shared::positions::{Proper, each_proper};
use crate::cli::args::{LadderArg, Limit, RecordArgs, TEXTS};
use crate::cli::choices::Choice;
use crate::cli::config::Config;
use crate::cli::messages::wording;
use crate::cli::pipeline::AnswerFile;
use crate::cli::pipeline::Case;
use crate::cli::pipeline::Run;
use crate::cli::pipeline::batch::Stopped;
use crate::cli::status::Status;
use crate::grid::{Grid, Puzzle};
use crate::read::{Options, Wanted};
use crate::techniques::{Detail, instances};
use crate::write::Format;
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
    /// Tell the N hardest steps, or all [default: 1 to 3]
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
            each_proper(cases, config, &|case, proper| self.report(case, proper))
        })?;
        Ok(notes.status)
    }

    fn report(&self, case: &mut Case, proper: &Proper) -> Result<(), Stopped> {
        let puzzle = &*case.grid.puzzle();
        let most = self
            .steps
            .map(|Limit(most)| most.try_into().unwrap_or(usize::MAX));
        let so_far = &match case.answer.filter(|_| self.so_far.is_some()) {
            Some(Ok(entered)) if entered.numbers().len() == puzzle.shape.cells() => {
                merged(puzzle, &entered.puzzle())
            }
            Some(Ok(_)) => {
                return case.refuse_unreadable(
                    "the grid in --so-far has another size than its puzzle".into(),
                );
            }
            Some(Err(fault)) => {
                return case.refuse_unreadable(format!(
                    "line {} of --so-far: {}",
                    fault.line,
                    wording::fault(fault)
                ));
            }
            None => puzzle.clone(),
        };
        let (mistakes, grid) = (proper.mistakes(so_far), &Grid::from(so_far.clone()));
        let name = self.find.as_deref().filter(|_| mistakes.is_empty());
        let techniques = name.map(instances::named);
        if !grid.has_standard_rules()
            && techniques
                .as_ref()
                .is_some_and(|all| all.iter().copied().all(instances::is_for_standard))
        {
            return case.refuse_other_kind("that technique is sought in standard 9×9 Sudoku");
        }
        let detail = if case.format() == Format::Grid {
            Detail::Diagrams
        } else {
            Detail::Sentences
        };
        let steps = case.search(
            |_, deadline| match (&techniques, proper.start(grid, deadline)) {
                _ if !mistakes.is_empty() => Ok(Vec::new()),
                (Some(techniques), start) => start.instances(techniques, detail),
                (None, start) => start.hint(proper.solution.numbers(), self.ladder.ladder, detail),
            },
        );
        let Ok(steps) = steps else {
            return case.give_up();
        };
        case.tally(Verdict::Unique, !mistakes.is_empty());
        match name {
            Some(name) => case.print(&Instances {
                puzzle,
                name,
                steps,
                most: most.unwrap_or(usize::MAX),
            }),
            None => case.print(&Hint {
                puzzle,
                so_far,
                mistakes,
                steps,
                level: self.level,
                most,
            }),
        }
    }
}

/// A player need not copy the clues, nor the puzzle's own pencil marks or its rules.
fn merged(puzzle: &Puzzle, entered: &Puzzle) -> Puzzle {
    let cells = puzzle
        .cells()
        .into_iter()
        .zip(entered.cells())
        .map(|(own, entered_values)| {
            let is_left_out =
                entered_values.has_several() && (!entered.has_marks() || !own.has_several());
            if is_left_out { own } else { entered_values }
        });
    puzzle.with_cells(&Vec::from_iter(cells))
}
