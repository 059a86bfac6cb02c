//! Parts that stand together: on a line, in a list, in an object or in a row of a table.
//!
//! Names decide where there are any. Otherwise a grid is the answer to its neighbour if it could be
//! one, and a puzzle if not.

use super::name::{Name, Rank, Role};
use super::part::{Claim, Part, final_answer};
use crate::input::damage;
use crate::input::fault::Cause;
use crate::input::options::{Options, Wanted};
use crate::input::record::{Reading, Remark, Topic};

#[derive(Clone, Copy, PartialEq, Eq)]
pub(in crate::input) enum Company {
    /// Where names are only words near a grid, and so do not outweigh its content.
    Line,
    List,
    /// One that may be a row of a table has only one puzzle.
    Object {
        may_be_row: bool,
    },
    Row,
}

/// Replaces the parts from `start` on with the puzzles among them, each with its answer.
#[inline]
pub(in crate::input) fn assign(
    parts: &mut Vec<Part>,
    start: usize,
    company: Company,
    options: &Options,
    remarks: &mut Vec<Remark>,
) {
    parts[start..]
        .iter_mut()
        .for_each(|part| part.is_named |= part.name.role == Role::Puzzle);
    if matches!(
        &parts[start..],
        [] | [Part {
            claim: Claim::Cells,
            ..
        }]
    ) {
        return;
    }
    let group = parts.split_off(start);
    parts.extend(match company {
        Company::Line => in_order(group, options, remarks),
        Company::List => in_list(group),
        Company::Object { .. } | Company::Row => by_name(group, company, options, remarks),
    });
}

fn in_order(mut parts: Vec<Part>, options: &Options, remarks: &mut Vec<Remark>) -> Vec<Part> {
    if parts.iter().any(|part| !is_long_number(part)) {
        parts.retain(|part| !is_long_number(part));
    }
    let mut puzzles: Vec<Part> = Vec::new();
    for mut part in parts {
        let Some(last) = puzzles.last_mut() else {
            puzzles.push(part);
            continue;
        };
        if is_answer_before(last, &part) {
            std::mem::swap(last, &mut part);
        } else if !is_answer_after(last, &part) {
            puzzles.push(part);
            continue;
        }
        let answers = last
            .answer
            .take()
            .map(|answer| *answer)
            .into_iter()
            .chain([part]);
        let answers = best_answers(answers.collect(), options, remarks);
        last.answer = if options.wanted == Wanted::Answers {
            final_answer(answers)
        } else {
            answers.into_iter().next()
        }
        .map(Box::new);
    }
    puzzles
}

/// Whether a damaged run is so short and so full that, beside a grid, it is only an id.
fn is_long_number(part: &Part) -> bool {
    let (cells, blanks) = (part.numbers().len(), part.numbers().len() - part.clues());
    part.grid.is_err()
        && !part.is_named
        && (1..damage::SOILED_LENGTH).contains(&cells)
        && !damage::is_sparse(blanks, cells)
}

fn is_answer_before(answer: &Part, puzzle: &Part) -> bool {
    let is_called_so = answer.name.role.rank().is_some() && answer.could_answer(puzzle);
    let is_free = answer.answer.is_none() && puzzle.answer.is_none() && !answer.is_named;
    // Every grid extends the empty one, which is as likely to be a template or a player's notes.
    let continues = answer.extends(puzzle.numbers()) && answer.resembles(puzzle.numbers())
        || answer.is_full() && answer.resembles(puzzle.numbers());
    is_free
        && !puzzle.is_full()
        && puzzle.name.role.rank().is_none()
        && (is_called_so || puzzle.grid.is_ok() && continues)
}

fn is_answer_after(puzzle: &Part, answer: &Part) -> bool {
    let is_blank = answer.is_blank() && !answer.is_named;
    let is_wanted = puzzle.answer.is_none()
        || answer.name.role.rank().is_some()
        || answer.resembles(puzzle.numbers());
    answer.answer.is_none() && (is_blank || is_wanted && answer.could_answer(puzzle))
}

/// A list is of puzzles, unless it is just a puzzle and its solution.
fn in_list(mut parts: Vec<Part>) -> Vec<Part> {
    let solves = |answer: &Part, puzzle: &Part| {
        answer.is_full() && !puzzle.is_full() && answer.resembles(puzzle.numbers())
    };
    if let [first, second] = &parts[..]
        && !(first.is_named || second.is_named || first.answer.is_some())
    {
        let answer = [(second, first, 1), (first, second, 0)]
            .into_iter()
            .find(|(answer, puzzle, _)| solves(answer, puzzle));
        if let Some((.., index)) = answer {
            parts[0].answer = Some(Box::new(parts.remove(index)));
        }
    }
    parts
}

fn by_name(
    parts: Vec<Part>,
    company: Company,
    options: &Options,
    remarks: &mut Vec<Remark>,
) -> Vec<Part> {
    let (answers, rest): (Vec<Part>, _) = parts
        .into_iter()
        .partition(|part| part.name.role.rank().is_some());
    let (mut puzzles, mut others): (Vec<Part>, Vec<Part>) = rest
        .into_iter()
        .partition(|part| part.name.role == Role::Puzzle);
    // A part that is called the puzzle and holds none is damage, unless another could be the puzzle.
    let missing = puzzles
        .extract_if(.., |part| part.claim == Claim::Name)
        .last();
    if puzzles.is_empty() && others.iter().all(Part::is_full) {
        puzzles.extend(missing.map(|part| Part {
            claim: Claim::Cells,
            ..part
        }));
    }
    if puzzles.is_empty() {
        let has_cells = others.iter().any(|part| part.claim == Claim::Cells);
        let unnamed = others
            .extract_if(.., |part| !has_cells || part.claim == Claim::Cells)
            .collect();
        puzzles = by_content(unnamed, company, answers.is_empty(), options, remarks);
    }
    if puzzles.is_empty() {
        return without_puzzle(answers, company, options, remarks);
    }
    let mut answers = best_answers(answers, options, remarks);
    answers.retain(|answer| {
        answer.claim != Claim::Name
            || answer.name.role != Role::Answer(Rank::Solution)
            || !puzzles[0].is_full()
    });
    let is_unrelated = |other: &&Part| {
        other.grid.is_ok()
            && !other.resembles(puzzles[0].numbers())
            && !other.is_full()
            && !other.is_blank()
            && !other.name.text().is_empty()
    };
    remarks.extend(others.iter().find(is_unrelated).map(|other| Remark {
        line: other.line,
        topic: Topic::PassedOver(other.name.shared_text()),
    }));
    // What is judged may be only the truth, and the reply under a name that we do not know.
    if options.wanted == Wanted::Pairs
        && let Some(judged) = answers
            .first()
            .filter(|answer| answer.name.role.rank() > Some(Rank::Reply))
        && let Some(other) = others
            .iter()
            .find(|other| other.is_full() && !other.name.text().is_empty())
    {
        remarks.push(Remark {
            line: other.line,
            topic: Topic::Judged(judged.name.shared_text(), other.name.shared_text()),
        });
    }
    if answers.is_empty() && (others.len() == puzzles.len() || company == Company::Row) {
        answers.extend(
            others
                .into_iter()
                .filter(|other| other.claim == Claim::Cells)
                .take(puzzles.len()),
        );
    }
    if puzzles.len() == 1 {
        answers = final_answer(answers).into_iter().collect();
    }
    for (puzzle, answer) in puzzles.iter_mut().zip(answers) {
        puzzle.answer = Some(Box::new(answer));
    }
    puzzles
}

/// The puzzles among parts whose names say nothing.
fn by_content(
    mut parts: Vec<Part>,
    company: Company,
    lacks_answers: bool,
    options: &Options,
    remarks: &mut Vec<Remark>,
) -> Vec<Part> {
    let must_be_one = match (company, &parts[..]) {
        (Company::Row, _) => true,
        (_, [first, second]) if first.name == second.name || first.is_named || second.is_named => {
            return in_list(parts);
        }
        (Company::Object { may_be_row }, [first, second]) if lacks_answers => {
            may_be_row && first.line == second.line
        }
        _ => return parts,
    };
    // Only names can tell an empty grid from a puzzle beside it.

    if !parts.iter().any(Part::is_blank) || parts.iter().any(Part::is_full) {
        parts = in_order(parts, options, remarks);
    }
    if must_be_one && let [first, second, ..] = &mut parts[..] {
        first.grid =
            Err(Cause::Doubt(first.name.text().into(), second.name.text().into()).on(first.line));
        parts.truncate(1);
    }
    parts
}

/// Answers with no puzzle are records of their own.
fn without_puzzle(
    mut answers: Vec<Part>,
    company: Company,
    options: &Options,
    remarks: &mut Vec<Remark>,
) -> Vec<Part> {
    let has_grid = answers.iter().any(|answer| answer.claim != Claim::Name);
    if options.wanted == Wanted::Answers
        || options.wanted == Wanted::Pairs
            && has_grid
            && answers
                .iter()
                .all(|answer| answer.is_full() || answer.grid.is_err())
    {
        answers = best_answers(answers, options, remarks);
    } else {
        answers.retain(|answer| answer.claim != Claim::Name);
        answers = if answers.len() == 2 {
            in_list(answers)
        } else {
            answers
        };
    }
    answers.truncate(if company == Company::Row {
        1
    } else {
        usize::MAX
    });
    answers
        .into_iter()
        .map(|part| Part {
            claim: Claim::Cells,
            ..part
        })
        .collect()
}

/// The answers under the name that is judged.
pub(super) fn best_answers(
    mut answers: Vec<Part>,
    options: &Options,
    remarks: &mut Vec<Remark>,
) -> Vec<Part> {
    let order = |part: &&Part| {
        (
            part.name.role.rank().is_none(),
            part.name.role.rank(),
            part.claim == Claim::Name,
        )
    };
    let Some(best) = answers
        .iter()
        .min_by_key(order)
        .map(|part| part.name.clone())
    else {
        return answers;
    };
    let is_rival = |part: &&Part| part.name.text() != best.text() && part.name.role != Role::Other;
    if options.wants_answers()
        && options.answer_column.is_none()
        && let Some(rival) = answers.iter().find(is_rival)
    {
        remarks.push(Remark {
            line: rival.line,
            topic: Topic::Judged(best.shared_text(), rival.name.shared_text()),
        });
    }
    answers.retain(|part| part.name.text() == best.text());
    answers
}

/// The one grid of a field or a string, given the records in its text.
pub(in crate::input) fn in_field(
    parts: Vec<Part>,
    name: &Name,
    options: &Options,
) -> Option<Reading> {
    if options.wanted == Wanted::Answers {
        return final_answer(parts).map(|part| part.grid);
    }
    let mut parts = in_order(parts, options, &mut Vec::new()).into_iter();
    let first = parts.next()?;
    Some(
        match parts
            .filter(|part| part.grid.is_ok() && !part.could_answer(&first))
            .count()
        {
            0 => first.grid,
            more => Err(Cause::Crowded(more + 1, name.text().into()).on(first.line)),
        },
    )
}

/// Spoils a record of a table or a list that lacks a part which the user has named.
pub(in crate::input) fn require_columns(puzzle: &mut Part, options: &Options) {
    let has_answer = || {
        puzzle
            .answer
            .as_ref()
            .is_some_and(|answer| answer.name.role == Role::Answer(Rank::Chosen))
    };
    let lacking = options.column.as_ref().filter(|_| !puzzle.is_named);
    if let Some(name) = lacking.or(options
        .answer_column
        .as_ref()
        .filter(|_| puzzle.grid.is_ok() && !has_answer()))
    {
        puzzle.grid = Err(Cause::NoSuchColumn(name.clone()).on(puzzle.line));
    }
}
