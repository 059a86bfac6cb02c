//! Which field of a source's records holds the replies. It is chosen once, from the first records. A reference,
//! such as the dataset's own solution, is judged only where nothing else could be a reply.

pub(crate) use super::samples::Samples;
use super::samples::are_parts_of_a_grid;
use crate::grid::{Grid, Symbols};
use crate::read::field_name::{is_among, words};
use crate::read::json::{chat, elements, members, path, unquoted};
use crate::read::notation::Terms;
use crate::read::split::FIRST_RECORDS;
use crate::read::{Cause, Fields, Name, Options, Rank, Raw, Role, as_text};

/// Words for what is put to a model, or said about a record.
const ASIDE_WORDS: &str =
    "prompt prompts instruction instructions system title name author date url license";
/// A text of this many words could be a reply, even with no grid.
const LONG: usize = 5;

pub(crate) struct ReplyField {
    /// `None` if the records have nothing that could be a reply.
    pub path: Option<String>,
    /// Whether the user or its name says that it is the reply. If not, it must stay the only candidate.
    is_sure: bool,
}

/// A field that could be the reply.
#[derive(derive_more::Constructor)]
struct Candidate {
    path: String,
    says_reply: bool,
}

/// The search for candidates in one record.
struct Survey<'a> {
    candidates: &'a mut Vec<Candidate>,
    puzzle: &'a Grid,
    /// Whether the field that the puzzle came from has been met.
    has_puzzle: bool,
}

impl ReplyField {
    /// Takes the field that the user has `named`, or else chooses one.
    pub fn choose<'a>(
        records: impl Iterator<Item = (Fields<'a>, &'a Grid)>,
        named: Option<&str>,
    ) -> Result<Self, Cause> {
        let (mut candidates, mut bytes) = (Vec::new(), 0);
        // Only what is surely in a source's first piece counts, so that the number of threads does not.
        let first = Vec::from_iter(records.take_while(|(fields, _)| {
            let is_first = bytes == 0;
            bytes += fields.size();
            is_first || bytes < FIRST_RECORDS / 2
        }));
        match named {
            None => {
                for (fields, puzzle) in first {
                    survey(fields, puzzle, &mut candidates);
                }
            }
            Some(path) if first.is_empty() || first.iter().any(|(fields, _)| fields.has(path)) => {
                candidates.push(Candidate::new(path.into(), true))
            }
            Some(path) => return Err(Cause::NoSuchColumn(path.into())),
        }
        let is_sure = candidates.iter().any(|candidate| candidate.says_reply);
        candidates.retain(|candidate| candidate.says_reply == is_sure);
        if candidates.len() > 1 {
            return Err(rivals(candidates));
        }
        let path = candidates.pop().map(|only| only.path);
        Ok(Self { path, is_sure })
    }

    /// A record's replies, or `None` if its source has none. Fails if the record casts doubt on the choice.
    pub fn samples(&self, fields: Fields, puzzle: &Grid) -> Result<Option<Samples>, Cause> {
        if !self.is_sure {
            let chosen = self.path.clone();
            let mut candidates = Vec::from_iter(chosen.map(|path| Candidate::new(path, false)));
            survey(fields, puzzle, &mut candidates);
            if candidates.len() > usize::from(self.path.is_some()) {
                return Err(rivals(candidates));
            }
        }
        let Some(path) = &self.path else {
            return Ok(None);
        };
        let (mut samples, mut count, symbols) = (Samples::default(), 0, puzzle.symbols());
        fields.follow(path, |value| {
            count += 1;
            match value {
                Some(Raw::Json(json)) => samples.add(&as_text(json), symbols),
                Some(Raw::Text(text)) => samples.texts.push(as_text(text).into()),
                None => samples.texts.push(String::new()),
            }
        });
        samples.are_listed |= count > 1;
        match &samples.texts[..] {
            [only] if is_python_list(only, symbols) => Err(Cause::PythonList(path.clone())),
            _ => Ok(Some(samples)),
        }
    }
}

fn rivals(candidates: Vec<Candidate>) -> Cause {
    Cause::Replies(candidates.into_iter().map(|own| own.path).collect())
}

/// Whether a text is samples or a chat as pandas writes them into CSV, which would pass for one reply.
fn is_python_list(text: &str, symbols: Symbols) -> bool {
    let starts = ["['", "[\"", "[{'", "[['"];
    starts.iter().any(|start| text.starts_with(start))
        && text.ends_with(']')
        && text.contains(',')
        && !are_parts_of_a_grid(&Vec::from_iter(text.split(',')), symbols)
}

/// Adds the fields of a record that could be its reply.
fn survey(fields: Fields, puzzle: &Grid, candidates: &mut Vec<Candidate>) {
    let mut survey = Survey {
        candidates,
        puzzle,
        has_puzzle: false,
    };
    for (name, value) in fields.iter() {
        let name = as_text(name);
        if !survey.has(name.trim()) {
            let typed = Name::of(&name, &Options::default());
            survey.field(&typed, name.trim(), value.as_json(), false);
        }
    }
}

impl Survey<'_> {
    fn has(&self, path: &str) -> bool {
        self.candidates.iter().any(|own| own.path == path)
    }

    /// Surveys a column, or a key at any depth. It `is_in_reply` if a name around it says so.
    fn field(&mut self, name: &Name, path: &str, value: Raw, is_in_reply: bool) {
        self.has_puzzle |= name.role == Role::Puzzle;
        let is_aside = match name.role {
            Role::Answer(_) => false,
            Role::Grid | Role::Other => words(name.text()).any(|word| is_among(ASIDE_WORDS, word)),
            _ => true,
        };
        if is_aside || self.has(path) {
            return;
        }
        let (is_json, value) = (matches!(value, Raw::Json(_)), as_text(value.bytes()));
        let mut says_reply = is_in_reply || name.role == Role::Answer(Rank::Reply);
        let could_be_reply = if is_json && let Some(messages) = chat::messages(&value) {
            (says_reply, self.has_puzzle) = (true, true);
            messages.iter().any(|message| message.is_assistants)
        } else if is_json && self.objects(name, path, &value, says_reply) {
            false
        } else {
            let text = if is_json { &unquoted(&value) } else { &value };
            path.is_empty()
                || name.role.is_answer() && name.misses_grid(text)
                || self.could_be_reply(text)
        };
        if could_be_reply {
            let candidate = Candidate::new(path.into(), says_reply);
            self.candidates.push(candidate);
        }
    }

    /// Surveys the members of an object, or of each in a list. False if the value is anything else.
    fn objects(&mut self, name: &Name, path: &str, value: &str, is_in_reply: bool) -> bool {
        let objects = elements(value).unwrap_or(vec![value]);
        if !objects.first().is_some_and(|first| first.starts_with('{'))
            || are_parts_of_a_grid(&objects, self.puzzle.symbols())
        {
            return false;
        }
        for (key, value) in objects.into_iter().flat_map(members) {
            let name = Name::of(&unquoted(key), &Options::default());
            let path = format!("{path}.{}", name.text());
            self.field(&name, &path, Raw::Json(value.as_bytes()), is_in_reply);
        }
        // A reply may itself be an object, with a cell under each key.
        let is_inside = |candidate: &Candidate| path::after(path, &candidate.path).is_some();
        !name.misses_grid(value) || self.candidates.iter().any(is_inside)
    }

    /// Whether a text is long or has a grid, and is not where the puzzle came from.
    fn could_be_reply(&mut self, text: &str) -> bool {
        let (puzzle, words) = (self.puzzle, text.split_whitespace());
        let mut words = words.filter(|word| word.contains(char::is_alphabetic));
        let is_long = words.nth(LONG - 1).is_some();
        if is_long && self.has_puzzle || 2 * text.len() < puzzle.numbers().len() {
            return is_long;
        }
        let digits = text.bytes().filter(|byte| (b'1'..=b'9').contains(byte));
        let clues = puzzle.numbers().iter().filter(|&&clue| clue != 0);
        let grid = match puzzle.clues() > 0 && digits.eq(clues.map(|clue| b'0' + clue)) {
            true => Some(Ok(puzzle.clone())),
            false => super::grid(text, Terms::of(puzzle), 0),
        };
        match grid {
            Some(Ok(grid)) if grid.numbers() == puzzle.numbers() => {
                self.has_puzzle = true;
                false
            }
            // A short number or a hash may look like a damaged grid.
            Some(Err(_)) => is_long || text.len() > 64,
            grid => is_long || grid.is_some(),
        }
    }
}
