//! Puzzles and answers that follow each other under names: `[Puzzle]`, `Solution 3:`, `puzzle =`.

use std::collections::VecDeque;

use super::names::{self, Options, Role};
use super::record::Record;

/// How many records under other names are held, in case a section named the puzzle follows.
const PATIENCE: usize = 8;

/// A name that announces a puzzle or an answer, with any number that it carries.
#[derive(Clone, Copy, Default)]
pub(super) struct Label {
    role: Role,
    number: Option<u64>,
    /// Whether the name is the only word.
    is_bare: bool,
}

impl Label {
    /// The label among the few words that lead up to a grid.
    pub fn of(text: &str, options: &Options) -> Self {
        let is_short = text.len() <= 80 && names::words(text).count() <= 4;
        // `Solution to puzzle 3` is an answer, but `solutions="1" puzzle=` is two phrases.
        let phrases = text.rsplit(|c: char| c.is_ascii_punctuation() && c != '_');
        let role = phrases.take_while(|_| is_short).find_map(|phrase| {
            let has = |&role: &Role| names::words(phrase).any(|word| options.role(word) == role);
            [Role::Answer, Role::Puzzle].into_iter().find(has)
        });
        let mut numbers = text.split(|c: char| !c.is_ascii_digit());
        Self {
            role: role.unwrap_or_default(),
            is_bare: is_short && names::words(text).count() == 1,
            number: numbers
                .find_map(|digits| digits.parse().ok())
                .filter(|_| is_short),
        }
    }

    pub fn role(self) -> Role {
        self.role
    }
}

struct Named {
    record: Record,
    label: Label,
    /// Whether it is still to be passed on.
    is_held: bool,
}

/// The last stage of reading, which every record passes.
#[derive(Default)]
pub(super) struct Sections {
    section: Option<Role>,
    /// For the next record only.
    label: Label,
    /// The last record, if it was named a puzzle.
    puzzle: Option<Named>,
    /// Records under other names that came before any named puzzle.
    early: Vec<(Record, Role)>,
    out_of_patience: bool,
    has_puzzle_section: bool,
    pub done: VecDeque<Record>,
}

impl Sections {
    pub fn is_idle(&self) -> bool {
        self.section.is_none()
            && self.label.role == Role::Other
            && self.puzzle.is_none()
            && self.early.is_empty()
    }

    pub fn open(&mut self, section: Role) {
        (self.section, self.label) = (Some(section), Label::default());
        self.has_puzzle_section |= section == Role::Puzzle;
    }

    pub fn announce(&mut self, label: Label) {
        self.label = label;
    }

    /// Takes a record, with the label that stood on its own line.
    pub fn push(&mut self, mut record: Record, label: Label, options: &Options) {
        let announced = std::mem::take(&mut self.label);
        let label = if label.role == Role::Other {
            announced
        } else {
            label
        };
        let role = self
            .section
            .filter(|&role| role != Role::Other || label.role == Role::Other)
            .unwrap_or(label.role);
        let is_named = self.section.is_some() || role == Role::Answer;
        match (role, &mut self.puzzle) {
            (Role::Puzzle, _) => {
                if self.has_puzzle_section
                    && let Some(at) = self.early.iter().position(|e| e.1 == Role::Answer)
                {
                    record.answer = Some(self.early.remove(at).0.puzzle);
                }
                self.early.retain(|(early, role)| {
                    !(self.has_puzzle_section || *role == Role::Answer && early.extends(&record))
                });
                self.end();
                if !options.answers {
                    self.done.push_back(record.clone());
                }
                self.puzzle = Some(Named {
                    record,
                    label,
                    is_held: options.answers,
                });
            }
            // "No solution:" announces no answer, so the grid must look like one too.
            (
                Role::Answer,
                Some(Named {
                    record: puzzle,
                    label: named,
                    ..
                }),
            ) if self.section == Some(Role::Answer)
                || record.is_full()
                || record.extends(puzzle)
                || label.is_bare && record.puzzle.is_err() =>
            {
                if named.number.zip(label.number).is_none_or(|(a, b)| a == b) {
                    puzzle.answer.get_or_insert(record.puzzle);
                }
            }
            (Role::Other, _) if self.has_puzzle_section => {}
            (_, None) if is_named && !self.out_of_patience && self.early.len() < PATIENCE => {
                self.early.push((record, role));
            }
            _ => {
                self.out_of_patience |= !self.early.is_empty();
                self.end();
                self.done.push_back(record);
            }
        }
    }

    /// Passes on all that is held.
    pub fn end(&mut self) {
        self.done.extend(
            self.puzzle
                .take()
                .and_then(|named| named.is_held.then_some(named.record)),
        );
        self.done
            .extend(self.early.drain(..).map(|(record, _)| record));
    }
}
