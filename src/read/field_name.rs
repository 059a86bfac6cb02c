//! What the name of a column, a key, a section or a title says about what stands under it.

use std::rc::Rc;

use super::{Options, Variant};

const PUZZLE_NAMES: &str = "puzzle puzzles quiz quizzes question questions problem problems";
const ANSWER_WORDS: &str = "answer answers";
const SOLUTION_WORDS: &str = "solution solutions solved";
const REPLY_WORDS: &str = "prediction predictions response responses output outputs completion completions reply replies \
    pred preds generation generations generated resps";
/// Words for a reply that may also name a count of tries.
const TRY_WORDS: &str = "guess attempt";
/// Words that mark an answer as someone's reply, as in `model_answer`.
const OWN_WORDS: &str = "model predicted llm my";
const TRUTH_WORDS: &str = "expected correct true gold reference target";
/// Words that do not change what a name refers to, as in `answer_text`.
const FORM_WORDS: &str = "text grid board string raw";
/// Words that announce a grid, but do not say whether it is the puzzle.
const GRID_WORDS: &str = "grid grids board boards sudoku cells givens clues";
const RULE_WORDS: &str = "rule rules ruleset constraint constraints variant variants";
/// What a name ends in if it only identifies a record, or says where it is from.
const ID_WORDS: &str = "id uuid guid hash source";

/// What a text is known to hold.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Purpose {
    /// Anything, or nothing.
    Any,
    /// Most likely something other than a grid.
    Other,
    /// A puzzle, however poor.
    Puzzle,
    /// Drafts and an answer, in order.
    Reply,
    /// Regions or cages, for a puzzle in another field.
    Areas,
}

/// Of several answers, the first in this order is judged.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Rank {
    /// Named by `--answer-column`.
    Chosen,
    Reply,
    Answer,
    Solution,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(super) enum Role {
    Puzzle,
    Answer(Rank),
    /// A grid, which may be a puzzle or an answer.
    Grid,
    /// Which rules hold, as under `variant`.
    Rules,
    /// One rule, as under `cages`.
    Variant(&'static Variant),
    Id,
    #[default]
    Other,
}

#[derive(Clone, Debug, Default)]
pub(super) struct Name {
    pub role: Role,
    text: Option<Rc<str>>,
    /// Whether it can only name a grid, as `answer` does and `answer_id` does not.
    names_only_grids: bool,
    /// Whether a number under it may be a count or a serial number.
    may_count: bool,
}

pub(super) fn is_among(names: &str, word: &str) -> bool {
    let mut names = names.as_bytes().split(|&byte| byte == b' ');
    names.any(|name| word.as_bytes().eq_ignore_ascii_case(name))
}

/// The words of a name, be it `solved grid`, `solved_grid` or `solvedGrid`.
pub(super) fn words(text: &str) -> impl Iterator<Item = &str> + Clone {
    let (bytes, mut end) = (text.as_bytes(), 0);
    std::iter::from_fn(move || {
        let start = end + bytes[end..].iter().position(u8::is_ascii_alphabetic)?;
        let is_joined = |pair: &&[u8]| {
            pair[1].is_ascii_lowercase()
                || pair[0].is_ascii_uppercase() && pair[1].is_ascii_uppercase()
        };
        end = start + 1 + bytes[start..].windows(2).take_while(is_joined).count();
        Some(&text[start..end])
    })
}

fn rank_of(word: &str) -> Option<Rank> {
    let ranks = [
        (REPLY_WORDS, Rank::Reply),
        (TRY_WORDS, Rank::Reply),
        (ANSWER_WORDS, Rank::Answer),
        (SOLUTION_WORDS, Rank::Solution),
    ];
    let found = ranks.into_iter().find(|(names, _)| is_among(names, word));
    found.map(|(_, rank)| rank)
}

/// The main word of a name: its last, ignoring words such as `text` and `grid`.
fn head(name: &str) -> &str {
    let telling = words(name).filter(|word| !is_among(FORM_WORDS, word));
    telling.last().unwrap_or_default()
}

impl Role {
    /// `puzzle_id` is not the puzzle, nor `output_tokens` an answer; but `model_answer` is one.
    fn of(name: &str, options: &Options) -> Self {
        let is =
            |chosen: &Option<String>| chosen.as_ref().map(|own| name.eq_ignore_ascii_case(own));
        let has = |names| words(name).any(|word| is_among(names, word));
        let ranks = words(name).filter_map(|word| {
            rank_of(word).filter(|&rank| rank != Rank::Reply || word == head(name))
        });
        let is_puzzle = is(&options.column).unwrap_or_else(|| is_among(PUZZLE_NAMES, name));
        match ranks.min() {
            _ if is(&options.answer_column) == Some(true) => Self::Answer(Rank::Chosen),
            _ if is_puzzle => Self::Puzzle,
            Some(_) if has(TRUTH_WORDS) => Self::Answer(Rank::Solution),
            Some(_) if has(OWN_WORDS) => Self::Answer(Rank::Reply),
            Some(rank) => Self::Answer(rank),
            None if is_among(ID_WORDS, head(name)) => Self::Id,
            None => match Variant::all_in(name).next() {
                Some((_, variant)) => Self::Variant(variant),
                None if is_among(RULE_WORDS, head(name)) => Self::Rules,
                None if has(GRID_WORDS) || has(PUZZLE_NAMES) => Self::Grid,
                None => Self::Other,
            },
        }
    }

    pub fn rank(self) -> Option<Rank> {
        match self {
            Self::Answer(rank) => Some(rank),
            _ => None,
        }
    }

    pub fn is_answer(self) -> bool {
        matches!(self, Self::Answer(_))
    }

    /// Whether a name with this role announces a grid.
    pub fn is_of_grid(self) -> bool {
        matches!(self, Self::Puzzle | Self::Answer(_) | Self::Grid)
    }
}

impl Name {
    /// The name of a column or a key.
    pub fn of(text: &str, options: &Options) -> Self {
        let (role, head) = (Role::of(text.trim(), options), head(text));
        let is_chosen = role == Role::Answer(Rank::Chosen);
        Self {
            role,
            text: Some(text.into()),
            names_only_grids: is_chosen
                || role == Role::Puzzle
                || rank_of(head).is_some() && !head.eq_ignore_ascii_case("solved"),
            may_count: !is_chosen
                && (role == Role::Puzzle || is_among(TRY_WORDS, head) || head.ends_with('s')),
        }
    }

    /// The name among the few words that lead up to a grid.
    fn of_title(text: &str, options: &Options) -> Self {
        if words(text).nth(4).is_some() {
            return Self::default();
        }
        // `Solution to puzzle 3` is an answer, but `solutions="1" puzzle=` is two phrases.
        let mut phrases = text.rsplit(|c: char| c.is_ascii_punctuation() && c != '_');
        let named = phrases.find_map(|phrase| {
            let roles = words(phrase).map(|word| Role::of(word, options));
            let first = |role: &Role| (!role.is_answer(), role.rank(), *role == Role::Grid);
            let role = roles.filter(|role| role.is_of_grid()).min_by_key(first)?;
            Some(Self {
                role,
                text: Some(phrase.trim().into()),
                ..Self::default()
            })
        });
        named.unwrap_or_default()
    }

    /// The name of the solution that a foreign puzzle carries.
    pub fn of_solution() -> Self {
        Self {
            role: Role::Answer(Rank::Solution),
            ..Self::default()
        }
    }

    /// What a text under it is known to hold.
    pub fn purpose(&self) -> Purpose {
        match self.role {
            Role::Puzzle | Role::Answer(_) => Purpose::Puzzle,
            Role::Other | Role::Id if self.text().contains(char::is_alphabetic) => Purpose::Other,
            _ => Purpose::Any,
        }
    }

    pub fn text(&self) -> &str {
        self.text.as_deref().unwrap_or_default()
    }

    /// Whether `value`, which is no grid, stands where one is expected. `17` or `A1` may be just a
    /// count or an id.
    pub fn misses_grid(&self, value: &str) -> bool {
        let is_number = value.len() < 9 && value.contains(|c: char| c.is_ascii_digit());
        self.names_only_grids && !(is_number && self.may_count)
    }
}

/// A cache of recent names, since record after record has the same ones.
#[derive(Default)]
pub(super) struct Names {
    keys: Vec<Name>,
    title: (String, Name),
}

impl Names {
    pub fn key(&mut self, text: &str, options: &Options) -> Name {
        const REMEMBERED: usize = 64;
        if let Some(known) = self.keys.iter().find(|known| known.text() == text) {
            return known.clone();
        }
        let name = Name::of(text, options);
        self.keys.truncate(REMEMBERED);
        self.keys.push(name.clone());
        name
    }

    pub fn title(&mut self, text: &str, options: &Options) -> Name {
        let text = text.trim_matches(|c: char| !c.is_ascii_alphabetic());
        if text.is_empty() || text.len() > 80 {
            return Name::default();
        }
        if self.title.0 != text {
            self.title = (text.into(), Name::of_title(text, options));
        }
        self.title.1.clone()
    }
}
