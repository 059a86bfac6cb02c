//! `ninefold hint`

use super::prelude::*;
use super::shared::positions::{Proper, each_proper};
use crate::cli::args::LadderArg;
use crate::cli::messages::fault_text;
use crate::cli::pipeline::AnswerFile;
use crate::grid::{Grid, Puzzle};
use crate::read::{Options, Wanted};
use crate::techniques::{Detail, instances};
use crate::write::reports::hint::{COLUMNS, Hint, Level};
use crate::write::reports::instances::Instances;

#[derive(clap::Args)]
#[command(mut_arg("timeout", |timeout| timeout.hide_short_help(true)))]
#[command(after_long_help = "\
Examples:
  ninefold hint puzzle.txt
  ninefold hint puzzle.txt --so-far mine.txt --level 1
  ninefold hint marks.txt --find skyscraper")]
pub struct Args {
    /// 1 where, 2 the technique, 3 the move
    #[arg(long, value_name = "N", default_value = "3")]
    #[arg(hide_possible_values = true)]
    level: Level,
    /// Your grid so far; wrong entries are pointed out first
    #[arg(long, value_name = "FILE", value_hint = clap::ValueHint::FilePath)]
    so_far: Option<std::ffi::OsString>,
    /// Tell the N hardest steps, or all [default: 1 to 3]
    #[arg(long, value_name = "N", value_parser = values::limit)]
    steps: Option<u64>,
    /// List every instance of a technique, such as w-wing
    #[arg(long, value_name = "NAME", conflicts_with = "level", value_parser = technique, long_help = names(), display_order = 90)]
    find: Option<String>,
    #[command(flatten)]
    ladder: LadderArg,
    #[command(flatten)]
    pub(super) records: RecordArgs<TEXTS>,
}

fn names() -> String {
    let names = Vec::from_iter(instances::names());
    let lines = Vec::from_iter(names.chunks(3).map(|names| names.join(", "))).join(",\n");
    format!("List every instance of a technique, or of all whose names start so:\n{lines}")
}

fn technique(name: &str) -> Result<String, String> {
    if !instances::named(name).is_empty() {
        return Ok(name.into());
    }
    let distance = |other: &String| strsim::levenshtein(other, &name.to_lowercase());
    let nearest = instances::names().min_by_key(distance).unwrap_or_default();
    let advice = format!("did you mean {nearest}? --help lists them");
    Err(format!("no technique has this name; {advice}"))
}

impl Args {
    pub(super) fn run(&self, config: &Config) -> Result<Status> {
        let mut run = Run::new(config, &COLUMNS);
        run.in_paragraphs = self.find.is_some();
        run.reading.keeps_progress = self.find.is_some();
        if let Some(file) = &self.so_far {
            let options = Options {
                wanted: Wanted::Grids,
                ..Options::default()
            };
            run.answers = Some(AnswerFile::open(file, options)?);
        }
        let work = |cases: &mut Cases| each_proper(cases, &|case, own| self.report(case, own));
        let notes = run.each_chunk(4, &work)?;
        if notes.records == 1 && notes.has(Kind::UNSOLVABLE) && self.so_far.is_none() {
            tell("ninefold: to find a wrong digit of your own, give the bare puzzle and --so-far");
        }
        Ok(notes.status)
    }

    fn report(&self, case: &mut Case, proper: &Proper) -> Flow {
        let puzzle = &*case.grid.puzzle();
        let most = self.steps.map(|most| most.try_into().unwrap_or(usize::MAX));
        let so_far = &match case.answer.filter(|_| self.so_far.is_some()) {
            Some(Ok(entered)) if entered.numbers().len() == puzzle.shape.cells() => {
                merged(puzzle, &entered.puzzle())
            }
            Some(Ok(_)) => {
                let cause = "the grid in --so-far has another size than its puzzle";
                return case.fail(Verdict::Unreadable, cause);
            }
            Some(Err(fault)) => {
                let cause = format!("line {} of --so-far: {}", fault.line, fault_text(fault));
                return case.fail(Verdict::Unreadable, cause);
            }
            None => puzzle.clone(),
        };
        let (mistakes, grid) = (proper.mistakes(so_far), &Grid::from(so_far.clone()));
        let name = self.find.as_deref().filter(|_| mistakes.is_empty());
        let detail = match case.format() {
            Format::Grid => Detail::Diagrams,
            _ => Detail::Sentences,
        };
        let search = case.search();
        let start = proper.start(grid, search.deadline);
        let steps = match name.map(instances::named) {
            Some(sought) => {
                let are_standard = sought.iter().copied().all(instances::is_for_standard);
                if are_standard && !grid.has_standard_rules() {
                    return case
                        .refuse_other_kind("that technique is sought in standard 9×9 Sudoku");
                }
                start.instances(&sought, detail)?
            }
            None if !mistakes.is_empty() => Vec::new(),
            None => start.hint(proper.solution.numbers(), self.ladder.ladder, detail)?,
        };
        case.tally(Verdict::Unique, !mistakes.is_empty());
        let level = self.level;
        match name {
            Some(name) => case.print(&Instances::new(puzzle, name, steps, most)),
            None => case.print(&Hint::new(puzzle, so_far, mistakes, steps, level, most)),
        }
    }
}

/// A player need not copy the clues, nor the puzzle's own pencil marks or its rules.
fn merged(puzzle: &Puzzle, entered: &Puzzle) -> Puzzle {
    let pairs = puzzle.cells().into_iter().zip(entered.cells());
    let cells = pairs.map(|(own, theirs)| {
        let is_left_out = theirs.has_several() && (!entered.has_marks() || !own.has_several());
        if is_left_out { own } else { theirs }
    });
    puzzle.with_cells(&Vec::from_iter(cells))
}
