//! The record of one line: which of its runs is the puzzle, and which the answer.

use super::fault::{Cause, Line};
use super::names::{Options, Role};
use super::one_line::{self, SHORTEST_SOILED};
use super::record::{Reading, Record};
use super::sections::Label;
use super::symbol::{self, Symbol};
use crate::board::Board;

/// What ninefold prints in place of a grid.
const FAILURE_WORDS: [&str; 3] = ["unsolvable", "unreadable", "multiple"];

pub(super) fn read(line: Line, options: &Options) -> Option<(Record, Label)> {
    let record = |reading| Record::new(line.number, reading);
    let mut runs: Vec<(Record, Label)> = one_line::runs(line)
        .into_iter()
        .map(|(lead, run)| (record(run), Label::of(lead, options)))
        .collect();
    if runs.iter().all(|(run, _)| run.puzzle.is_err())
        && let Some(reading) =
            grouped(line).or_else(|| failure_word(line).filter(|_| runs.is_empty()))
    {
        return Some((record(reading), Label::default()));
    }
    let is_unsolved = |run: &Record| run.puzzle.is_ok() && !run.is_full();
    let unsolved = runs.iter().filter(|(run, _)| is_unsolved(run)).count();
    let at = runs
        .iter()
        .position(|(_, label)| label.role() == Role::Puzzle)
        .unwrap_or_else(|| match &runs[..] {
            [(first, label), (second, _), ..] if is_unsolved(second) => usize::from(
                is_id(first)
                    || first.is_full() && (label.role() == Role::Answer || first.extends(second)),
            ),
            _ => 0,
        });
    let (mut puzzle, label) = (at < runs.len()).then(|| runs.remove(at))?;
    runs.retain(|(run, _)| !is_id(run));
    if unsolved > 2 && label.role() != Role::Puzzle {
        puzzle.puzzle = Err(line.fault(0, Cause::Crowded(unsolved)));
    } else if puzzle.is_full()
        && runs.is_empty()
        && let Some(cause) = puzzle.board().and_then(|answer| lost_puzzle(line, answer))
    {
        puzzle.puzzle = Err(line.fault(0, cause));
    }
    puzzle.answer = runs
        .into_iter()
        .min_by_key(|(_, label)| label.role() != Role::Answer)
        .map(|(answer, _)| answer.puzzle);
    Some((puzzle, label))
}

/// Whether a run is so short that, beside a sound puzzle, it is only a long number.
fn is_id(run: &Record) -> bool {
    run.puzzle.as_ref().is_err_and(|fault| matches!(fault.cause, Cause::Cells(count) | Cause::OtherSize(count, _) if count < SHORTEST_SOILED))
}

/// Cells in groups, perhaps after a name or a source.
fn grouped(line: Line) -> Option<Reading> {
    let after_name = Line {
        text: line.text.rsplit(['\t', ':']).next().unwrap_or_default(),
        ..line
    };
    let (whole, rest) = (one_line::grouped(line), one_line::grouped(after_name));
    if whole.as_ref().is_some_and(Result::is_ok) {
        whole
    } else {
        rest.or(whole)
    }
}

/// Our own lines may have a source before the word, or details after it.
fn failure_word(line: Line) -> Option<Reading> {
    let word = line
        .text
        .trim()
        .split('\t')
        .take(2)
        .find(|field| FAILURE_WORDS.contains(field))?;
    Some(Err(
        line.fault(line.offset(word), Cause::FailureWord(word.into()))
    ))
}

/// Signs that a full grid is the answer to a puzzle that is missing, or too short to be noticed.
fn lost_puzzle(line: Line, answer: &Board) -> Option<Cause> {
    let start = symbol::words(line.text).next()?;
    let fits = |(c, (_, digit))| {
        Symbol::of_char(c).blank().is_some() || Symbol::of_char(c) == Symbol::Digit(digit)
    };
    let is_stump = (9..SHORTEST_SOILED).contains(&start.len())
        && start.matches(|c| matches!(c, '1'..='9')).count() >= 2
        && start.chars().zip(answer.clues()).all(fits);
    if is_stump {
        Some(Cause::Cells(start.len()))
    } else {
        line.text.starts_with([',', ';']).then_some(Cause::NoGrid)
    }
}
