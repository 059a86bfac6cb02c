//! What becomes of a record that shows a sign of a rule which was not read.
//!
//! More rules can only remove solutions. So the record is accepted if it has exactly one solution under
//! the rules that were read, and any stored solution agrees. Any other verdict might be false.

use std::ops::Range;

use super::{Cause, LineNumber, Parsed, Record, Sign};
use crate::grid::{Grid, Puzzle};
use crate::solve::{Decided, Engine, Outcome};

/// The signs that hold for the rest of a source: those in its name, and in its headings so far.
#[derive(Default)]
pub(crate) struct SourceSigns(Vec<Sign>);

impl SourceSigns {
    pub fn of_file(name: &str) -> Self {
        let mut signs = Vec::new();
        Sign::gather(name, |_| 0, &mut signs);
        for sign in &mut signs {
            sign.what += " in the file's name";
        }
        Self(signs)
    }

    /// Those of the next `records` that have an unread sign, each with its first.
    pub fn signed(&mut self, parsed: &Parsed, records: Range<usize>) -> Vec<(usize, Sign)> {
        let start = parsed.signs.partition_point(|own| own.0 < records.start);
        let mut own = &parsed.signs[start..];
        if self.0.is_empty() && own.is_empty() {
            return Vec::new();
        }
        let first = |index: usize| {
            let signs = own.split_off(..own.partition_point(|(other, _)| *other == index))?;
            let signs = signs.iter().map(|(_, sign)| sign);
            for sign in signs.clone().filter(|sign| sign.lasts) {
                if self.0.iter().all(|own| own.variant != sign.variant) {
                    self.0.push(sign.clone());
                }
            }
            let grid = parsed.records[index].puzzle.as_ref().ok()?;
            let sign = signs.chain(&self.0).find(|sign| sign.is_unread_in(grid))?;
            Some((index, sign.clone()))
        };
        records.filter_map(first).collect()
    }
}

/// Makes the `signed` records unreadable unless their verdict is safe. `classify` solves a puzzle that
/// is not standard, given its line.
pub(crate) fn refuse_unread(
    records: &mut [Record],
    signed: &[(usize, Sign)],
    classify: impl Fn(LineNumber, &Puzzle) -> Decided<Outcome<Puzzle>>,
) {
    let boards = signed.iter().flat_map(|(index, _)| records[*index].board());
    let outcomes = Engine::fastest().classify(boards).into_iter();
    let mut outcomes = outcomes.map(|outcome| outcome.map(Grid::from));
    for (index, sign) in signed {
        let record = &mut records[*index];
        let Ok(grid) = &record.puzzle else { continue };
        let stored = record.answer.iter().flatten().next();
        let stored = stored.filter(|answer| record.has_solution && answer.is_full());
        let outcome = match grid.general() {
            Some(puzzle) => classify(record.line, puzzle).map(|outcome| outcome.map(Grid::from)),
            None => Ok(outcomes.next().unwrap_or(Outcome::Unsolvable)),
        };
        let agrees = |own: &Grid| stored.is_none_or(|stored| stored.numbers() == own.numbers());
        let flaw = match outcome {
            Ok(Outcome::Unique(own)) if agrees(&own) => continue,
            Ok(Outcome::Unique(_)) => Some("another solution than the one stored with it"),
            Ok(Outcome::Multiple(_)) => Some("several solutions"),
            Ok(Outcome::Unsolvable) => Some("no solution"),
            Err(_) => None,
        };
        let what = match sign.line.filter(|&line| line != record.line) {
            Some(line) => format!("{} on line {line}", sign.what),
            None => sign.what.clone(),
        };
        let cause = match flaw {
            Some(flaw) => Cause::Unread(format!(
                "found {what}, which may stand for a rule that was not read; without it the puzzle has {flaw}, so {}, or use --ignore-unread",
                sign.advice()
            )),
            None => Cause::Undecided(what),
        };
        record.puzzle = Err(cause.on_line(record.line));
    }
}
