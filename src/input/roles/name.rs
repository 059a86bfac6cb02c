//! What the name of a column, a key, a section or a title says about the grid under it.

use std::sync::Arc;

use crate::input::mentions::Mention;
use crate::input::options::Options;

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
const ANSWER_WORDS: [&str; 2] = ["answer", "answers"];
const SOLUTION_WORDS: [&str; 3] = ["solution", "solutions", "solved"];
const REPLY_WORDS: [&str; 9] = [
    "prediction",
    "predictions",
    "response",
    "responses",
    "output",
    "outputs",
    "completion",
    "completions",
    "reply",
];
/// These may also count the tries.
const TRY_WORDS: [&str; 2] = ["guess", "attempt"];
/// Before a word for an answer, they say whose it is.
const OWN_WORDS: [&str; 4] = ["model", "predicted", "llm", "my"];
const TRUTH_WORDS: [&str; 6] = ["expected", "correct", "true", "gold", "reference", "target"];
/// After it, they leave it the name of the answer itself.
const FORM_WORDS: [&str; 5] = ["text", "grid", "board", "string", "raw"];

/// They say that a grid follows, but not whether it is the puzzle.
const GRID_WORDS: [&str; 8] = [
    "grid", "grids", "board", "boards", "sudoku", "cells", "givens", "clues",
];

/// Of several answers, the first in this order is judged.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(in crate::input) enum Rank {
    /// By `--answer-column`.
    Chosen,
    Reply,
    Answer,
    Solution,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(in crate::input) enum Role {
    Puzzle,
    Answer(Rank),
    #[default]
    Other,
}

#[derive(Clone, Debug, Default, PartialEq)]
pub(in crate::input) struct Name {
    pub role: Role,
    text: Option<Arc<str>>,
    /// Whether it can only name a grid, as `answer` does and `answer_id` does not.
    pub is_firm: bool,
    /// Whether nothing in it suggests that small numbers under it are something else.
    pub announces_grid: bool,
    /// Whether a number under it counts the tries.
    may_count: bool,
    /// The number in a title.
    pub number: Option<u32>,
    pub mention: Mention,
}

fn is_among(names: &[&str], word: &str) -> bool {
    names.iter().any(|name| word.eq_ignore_ascii_case(name))
}

/// The words of a name, be it `solved grid`, `solved_grid` or `solvedGrid`.
fn words(text: &str) -> impl Iterator<Item = &str> + Clone {
    let is_joined = |a: &u8, b: &u8| !(a.is_ascii_lowercase() && b.is_ascii_uppercase());
    text.split(|c: char| !c.is_alphabetic())
        .flat_map(move |letters| letters.as_bytes().chunk_by(is_joined))
        .filter_map(|word| str::from_utf8(word).ok())
}

fn speaks_of_grid(text: &str) -> bool {
    !text.contains(char::is_alphabetic) || words(text).any(|word| is_among(&GRID_WORDS, word))
}

fn rank_of(word: &str) -> Option<Rank> {
    let ranks = [
        (&REPLY_WORDS[..], Rank::Reply),
        (&TRY_WORDS, Rank::Reply),
        (&ANSWER_WORDS, Rank::Answer),
        (&SOLUTION_WORDS, Rank::Solution),
    ];
    ranks
        .into_iter()
        .find(|(names, _)| is_among(names, word))
        .map(|(_, rank)| rank)
}

/// The word that says what a name is the name of.
fn head(name: &str) -> &str {
    words(name)
        .filter(|word| !is_among(&FORM_WORDS, word))
        .last()
        .unwrap_or_default()
}

impl Role {
    /// `puzzle_id` is not the puzzle, nor `output_tokens` an answer; but `model_answer` is one.
    pub fn of(name: &str, options: &Options) -> Self {
        let name = name.trim();

        if options
            .answer_column
            .as_ref()
            .is_some_and(|chosen| name.eq_ignore_ascii_case(chosen))
        {
            return Self::Answer(Rank::Chosen);
        }
        if Self::is_puzzle(name, options) {
            return Self::Puzzle;
        }
        let ranks = words(name).filter_map(|word| {
            rank_of(word).filter(|&rank| rank != Rank::Reply || word == head(name))
        });
        let has = |names: &[&str]| words(name).any(|word| is_among(names, word));
        ranks.min().map_or(Self::Other, |rank| match rank {
            _ if has(&TRUTH_WORDS) => Self::Answer(Rank::Solution),
            _ if has(&OWN_WORDS) => Self::Answer(Rank::Reply),
            rank => Self::Answer(rank),
        })
    }

    pub fn is_puzzle(name: &str, options: &Options) -> bool {
        options.column.as_ref().map_or_else(
            || is_among(&PUZZLE_NAMES, name),
            |chosen| name.eq_ignore_ascii_case(chosen),
        )
    }

    pub fn rank(self) -> Option<Rank> {
        if let Self::Answer(rank) = self {
            Some(rank)
        } else {
            None
        }
    }
}

impl Name {
    /// The name of a column, a key or a section.
    pub fn of(text: &str, options: &Options) -> Self {
        let (role, head) = (Role::of(text, options), head(text));
        let is_given = matches!(role, Role::Puzzle | Role::Answer(Rank::Chosen));
        Self {
            role,
            text: Some(text.into()),
            is_firm: is_given || rank_of(head).is_some() && !head.eq_ignore_ascii_case("solved"),
            may_count: !is_given && (is_among(&TRY_WORDS, head) || head.ends_with('s')),
            announces_grid: role != Role::Other || speaks_of_grid(text),
            number: None,
            mention: Mention::of(text),
        }
    }

    /// The name among the few words that lead up to a grid.
    pub fn of_title(text: &str, options: &Options) -> Self {
        // Five words that start after spaces are the quickest to count.
        let spaced = text
            .as_bytes()
            .iter()
            .zip(text.as_bytes().get(1..).unwrap_or_default());
        if text.len() > 80
            || spaced.fold(0u8, |count, (&a, b)| {
                count + u8::from((a == b' ') & b.is_ascii_alphabetic())
            }) > 4
            || words(text).nth(4).is_some()
        {
            return Self::default();
        }
        // `Solution to puzzle 3` is an answer, but `solutions="1" puzzle=` is two phrases.
        let named = text
            .rsplit(|c: char| c.is_ascii_punctuation() && c != '_')
            .find_map(|phrase| {
                let roles = words(phrase)
                    .map(|word| Role::of(word, options))
                    .filter(|&role| role != Role::Other);
                Some((
                    roles.min_by_key(|role| (role.rank().is_none(), role.rank()))?,
                    phrase.trim(),
                ))
            });
        let nameless = || Self {
            announces_grid: speaks_of_grid(text),
            ..Self::default()
        };
        named.map_or_else(nameless, |(role, phrase)| Self {
            role,
            announces_grid: true,
            text: Some(phrase.trim_end_matches(|c: char| !c.is_alphabetic()).into()),
            is_firm: words(text).count() == 1,
            may_count: false,
            mention: Mention::None,
            number: text
                .split(|c: char| !c.is_ascii_digit())
                .find(|digits| !digits.is_empty() && phrase.contains(digits))
                .and_then(|digits| digits.parse().ok()),
        })
    }

    /// The name that a puzzle gives to what stands under it, when it is itself a key.
    pub fn of_solution() -> Self {
        Self {
            role: Role::Answer(Rank::Solution),
            ..Self::default()
        }
    }

    pub fn text(&self) -> &str {
        self.text.as_deref().unwrap_or_default()
    }

    pub fn shared_text(&self) -> Arc<str> {
        self.text.clone().unwrap_or_default()
    }

    /// Whether `value`, which is no grid, stands where one is due. `17` or `A1` may only be a number.
    pub fn misses_grid(&self, value: &str) -> bool {
        let is_number = value.len() < 9 && value.contains(|c: char| c.is_ascii_digit());
        self.is_firm && !(is_number && (self.role == Role::Puzzle || self.may_count))
    }
}
