//! What the name of a column, key or section says about the grid under it.

use super::record::Record;
use crate::board::Board;

const PUZZLE_NAMES: [&str; 8] = [
    "puzzle",
    "puzzles",
    "quiz",
    "quizzes",
    "question",
    "questions",
    "problem",
    "problems",
];
const ANSWER_NAMES: [&str; 5] = ["answer", "answers", "solution", "solutions", "solved"];

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(super) enum Role {
    Puzzle,
    Answer,
    #[default]
    Other,
}

/// What the user asks of the reader.
#[derive(Clone, Debug, Default)]
pub(crate) struct Options {
    /// The name of the part that is the puzzle, in place of the usual names.
    pub column: Option<String>,
    /// Whether answers are wanted. A named puzzle must then wait to see if one follows.
    pub answers: bool,
    /// How many fields or strings enclose the text.
    pub(super) depth: u8,
}

fn is_among(names: &[&str], word: &str) -> bool {
    names.iter().any(|name| word.eq_ignore_ascii_case(name))
}

/// The words of a name, be it `solved grid`, `solved_grid` or `solvedGrid`.
pub(super) fn words(text: &str) -> impl Iterator<Item = &str> {
    let is_joined = |a: &u8, b: &u8| !(a.is_ascii_lowercase() && b.is_ascii_uppercase());
    text.split(|c: char| !c.is_alphabetic())
        .flat_map(move |letters| letters.as_bytes().chunk_by(is_joined))
        .filter_map(|word| str::from_utf8(word).ok())
}

impl Options {
    pub fn new(column: Option<String>, answers: bool) -> Self {
        Self {
            column,
            answers,
            depth: 0,
        }
    }

    /// `puzzle_id` is not the puzzle, but `model_answer` is an answer.
    pub(super) fn role(&self, name: &str) -> Role {
        let is_puzzle = match &self.column {
            Some(column) => name.trim().eq_ignore_ascii_case(column),
            None => is_among(&PUZZLE_NAMES, name.trim()),
        };
        if is_puzzle {
            Role::Puzzle
        } else if words(name).any(|word| is_among(&ANSWER_NAMES, word)) {
            Role::Answer
        } else {
            Role::Other
        }
    }
}

/// Of several answers, the one to judge: a submitted `answer` rather than a reference `solution`.
pub(super) fn is_submitted(name: &str) -> bool {
    words(name).any(|word| is_among(&ANSWER_NAMES[..2], word))
}

/// Whether a value that is called the puzzle only numbers it: `17`, `A1`.
pub(super) fn is_id(value: &str) -> bool {
    value.len() < 9 && value.contains(|c: char| c.is_ascii_digit())
}

/// How two grids under names that say nothing stand to each other.
pub(super) enum Kinship {
    PuzzleThenAnswer,
    AnswerThenPuzzle,
    Unrelated,
}

pub(super) fn kinship(first: &Record, second: &Record) -> Kinship {
    // Every grid extends the empty one, which is as likely to be a template or a player's notes.
    let continues = |more: &Record, fewer: &Record| {
        more.is_full() || more.extends(fewer) && fewer.board() != Some(&Board::EMPTY)
    };
    if continues(second, first) || second.puzzle.is_err() {
        Kinship::PuzzleThenAnswer
    } else if continues(first, second) {
        Kinship::AnswerThenPuzzle
    } else {
        Kinship::Unrelated
    }
}
