//! Puzzles and answers that follow each other under names: `[Puzzle]`, `Solution 3:`, `puzzle =`.

use super::group::best_answers;
use super::name::{Name, Rank, Role};
use super::part::{Part, final_answer};
use crate::input::fault::Cause;
use crate::input::options::Options;
use crate::input::record::{Record, Remark, Topic, Yield};
use crate::puzzle::{Grid, Marks};

/// How many records under other names are held, in case a section named the puzzle follows.
const PATIENCE: usize = 8;
/// How many different remarks are made about one source.
const MOST_REMARKS: usize = 8;

/// The last record, which had a title, so that an answer may follow.
#[derive(Clone, Debug, PartialEq)]
struct Titled {
    part: Part,
    /// Whether it is still to be passed on.
    is_held: bool,
}

/// The last stage of reading, which every record passes.
#[derive(Clone, Debug, Default, PartialEq)]
pub(in crate::input) struct Sequence {
    section: Option<Name>,
    /// For the next record only.
    title: Option<Name>,
    last: Option<Titled>,
    /// Records under other names that came before any named puzzle.
    early: Vec<Part>,
    out_of_patience: bool,
    has_puzzle_section: bool,
    /// The answer that has been preferred to another. A record without it has none to judge.
    judged: Option<Name>,
    told: Vec<Topic>,
}

impl Sequence {
    /// Whether a record with no name would pass straight through, and leave no trace.
    pub fn is_idle(&self) -> bool {
        self.section.is_none()
            && self.title.is_none()
            && self.last.is_none()
            && self.early.is_empty()
    }

    /// Whether every record so far has been passed on, and no section can hold one back.
    pub fn holds_nothing(&self) -> bool {
        self.section.is_none()
            && self.early.is_empty()
            && self.last.as_ref().is_none_or(|last| !last.is_held)
    }

    pub fn open_section(&mut self, name: Name) {
        self.has_puzzle_section |= name.role == Role::Puzzle;
        (self.section, self.title) = (Some(name), None);
    }

    pub fn announce(&mut self, title: Name) {
        self.title = Some(title);
    }

    pub fn remark(&mut self, remark: Remark, options: &Options, out: &mut Yield) {
        if !self.told.contains(&remark.topic) && self.told.len() < MOST_REMARKS {
            if let Topic::Judged(name, _) = &remark.topic {
                self.judged = Some(Name::of(name, options));
            }
            self.told.push(remark.topic.clone());
            out.remarks.push(remark);
        }
    }

    /// Takes a record, with the name that stood on its own line.
    #[inline]
    pub fn push(&mut self, mut part: Part, options: &Options, out: &mut Yield) {
        if self.is_idle() && part.name.role == Role::Other {
            return self.pass_on(part, options, out);
        }
        let is_titled = self.title.is_some();
        let names = [
            self.section.clone(),
            Some(part.name.clone()),
            self.title.take(),
        ];
        let telling = names
            .into_iter()
            .flatten()
            .find(|name| name.role != Role::Other);
        part.name = telling.or_else(|| self.section.clone()).unwrap_or_default();
        let is_named = self.section.is_some() || part.name.role != Role::Other;
        if part.name.role == Role::Puzzle {
            self.take_early_answer(&mut part, options, out);
            self.keep(part, options, out);
        } else if self.is_answer(&part, is_titled) {
            self.answer_last(part, options, out);
        } else if part.name.role == Role::Other && self.has_puzzle_section {
            self.pass_over(
                &part,
                self.last.clone().map(|last| last.part).as_ref(),
                options,
                out,
            );
        } else if is_named
            && !self.follows_named_puzzle()
            && !self.out_of_patience
            && self.early.len() < PATIENCE
        {
            self.release_last(options, out);
            self.early.push(part);
        } else {
            self.out_of_patience |= !self.early.is_empty();
            if is_titled && part.name.role == Role::Other {
                return self.keep(part, options, out);
            }
            self.end(options, out);
            self.pass_on(part, options, out);
        }
    }

    fn follows_named_puzzle(&self) -> bool {
        self.last
            .as_ref()
            .is_some_and(|last| last.part.name.role == Role::Puzzle)
    }

    /// "No solution:" announces no answer, so the grid must look like one too; and all the more
    /// where only one of the two has a telling name.
    fn is_answer(&self, part: &Part, is_titled: bool) -> bool {
        let Some(Titled { part: puzzle, .. }) = &self.last else {
            return false;
        };
        let extends = part.extends(puzzle.numbers());
        match (puzzle.name.role, part.name.role) {
            (Role::Puzzle, Role::Answer(_)) => {
                let is_section = self.section.as_ref() == Some(&part.name);
                is_section
                    || part.is_full()
                    || extends
                    || part.clues() > puzzle.clues() + 1 && part.resembles(puzzle.numbers())
                    || part.name.is_firm && part.grid.is_err()
            }
            (Role::Puzzle, Role::Other) => {
                is_titled && part.is_full() && extends && part.resembles(puzzle.numbers())
            }
            (Role::Other, Role::Answer(_)) => {
                part.is_full() && !puzzle.is_full() && part.resembles(puzzle.numbers())
            }
            _ => false,
        }
    }

    fn answer_last(&mut self, answer: Part, options: &Options, out: &mut Yield) {
        let Some(Titled { part: puzzle, .. }) = &mut self.last else {
            return;
        };
        if puzzle
            .name
            .number
            .zip(answer.name.number)
            .is_none_or(|(a, b)| a == b)
        {
            let (earlier, mut remarks) = (puzzle.answer.take().map(|answer| *answer), Vec::new());
            let answers = best_answers(
                earlier.into_iter().chain([answer]).collect(),
                options,
                &mut remarks,
            );
            // Of several solutions any will do, but a later attempt replaces an earlier one.
            let is_reply = answers[0].name.role == Role::Answer(Rank::Reply);
            puzzle.answer = if is_reply {
                final_answer(answers)
            } else {
                answers.into_iter().next()
            }
            .map(Box::new);
            remarks
                .into_iter()
                .for_each(|remark| self.remark(remark, options, out));
        }
    }

    fn take_early_answer(&mut self, puzzle: &mut Part, options: &Options, out: &mut Yield) {
        for early in std::mem::take(&mut self.early) {
            let is_answer = early.name.role != Role::Other
                && (self.has_puzzle_section || early.extends(puzzle.numbers()));
            if is_answer {
                puzzle.answer.get_or_insert(Box::new(early));
            } else if self.has_puzzle_section {
                self.pass_over(&early, Some(puzzle), options, out);
            } else {
                self.early.push(early);
            }
        }
    }

    fn pass_over(
        &mut self,
        part: &Part,
        puzzle: Option<&Part>,
        options: &Options,
        out: &mut Yield,
    ) {
        if puzzle.is_none_or(|puzzle| !part.could_answer(puzzle)) {
            self.remark(
                Remark {
                    line: part.line,
                    topic: Topic::PassedOver(part.name.shared_text()),
                },
                options,
                out,
            );
        }
    }

    fn keep(&mut self, part: Part, options: &Options, out: &mut Yield) {
        self.end(options, out);
        let is_held = options.wants_answers()
            && (part.name.role == Role::Puzzle || part.answer.is_none() && !part.is_full());
        if !is_held {
            self.pass_on(part.clone(), options, out);
        }
        self.last = Some(Titled { part, is_held });
    }

    fn release_last(&mut self, options: &Options, out: &mut Yield) {
        if let Some(last) = self.last.take()
            && last.is_held
        {
            self.pass_on(last.part, options, out);
        }
    }

    /// Passes on all that is held.
    pub fn end(&mut self, options: &Options, out: &mut Yield) {
        self.release_last(options, out);
        for part in std::mem::take(&mut self.early) {
            self.pass_on(part, options, out);
        }
    }

    #[inline]
    fn pass_on(&self, mut part: Part, options: &Options, out: &mut Yield) {
        let answer = part
            .answer
            .filter(|_| options.wants_answers())
            .map(|answer| match &self.judged {
                Some(judged) if answer.name.role.rank() > judged.role.rank() => {
                    Err(Cause::Missing(judged.text().into()).on(part.line))
                }
                _ => answer.grid,
            });
        if let Ok(Grid::General(_, marks, _)) = &mut part.grid
            && options.keeps_marks
        {
            *marks = Marks::Kept;
        }
        if let Ok(grid) = &mut part.grid
            && !options.rules.is_empty()
        {
            grid.replace(
                grid.puzzle()
                    .into_owned()
                    .with_more_rules(options.rules.to_vec()),
            );
        }
        out.records.push(Record {
            line: part.line,
            puzzle: part.grid,
            answer,
            form: part.form,
        });
    }
}
