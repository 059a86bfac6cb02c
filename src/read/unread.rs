//! What becomes of a record that shows a sign of a rule which was not read.
//!
//! More rules can only remove solutions. So the record is accepted if it has exactly one solution under
//! the rules that were read, and any stored solution agrees. Any other verdict might be false.

use std::ops::Range;

use super::{Cause, LineNumber, Record, Sign};
use crate::grid::{Grid, Puzzle};
use crate::solve::{Decided, Engine, Outcome};

/// The signs that hold for the rest of a source: those in its name, and in its headings so far.
#[derive(Clone, Default)]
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

    /// Adds the signs in the headings of some records, and returns the state from before them.
    pub fn through(&mut self, indices: Range<usize>, own: &[(usize, Sign)]) -> Self {
        let before = self.clone();
        for (_, sign) in among(own, &indices) {
            self.take_in(sign);
        }
        before
    }

    fn take_in(&mut self, sign: &Sign) {
        if sign.lasts && !self.0.iter().any(|own| own.variant == sign.variant) {
            self.0.push(sign.clone());
        }
    }

    /// The records among `indices` that have an unread sign, each with its first. `own` holds the
    /// records' own signs.
    pub fn signed(
        mut self,
        records: &[Record],
        indices: Range<usize>,
        own: &[(usize, Sign)],
    ) -> Vec<(usize, Sign)> {
        let mut own = among(own, &indices);
        if self.0.is_empty() && own.is_empty() {
            return Vec::new();
        }
        let first = |index: usize| {
            let signs = own.split_off(..own.partition_point(|(other, _)| *other == index))?;
            signs.iter().for_each(|(_, sign)| self.take_in(sign));
            let grid = records[index].puzzle.as_ref().ok()?;
            let mut signs = signs.iter().map(|(_, sign)| sign).chain(&self.0);
            Some((index, signs.find(|sign| sign.is_unread_in(grid))?.clone()))
        };
        indices.filter_map(first).collect()
    }
}

fn among<'s>(signs: &'s [(usize, Sign)], indices: &Range<usize>) -> &'s [(usize, Sign)] {
    let before = |end: usize| signs.partition_point(|(index, _)| *index < end);
    &signs[before(indices.start)..before(indices.end)]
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
