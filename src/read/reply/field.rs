//! Which field of a source's records holds the replies. It is chosen once, from the first records. A reference,
//! such as the dataset's own solution, is judged only where nothing else could be a reply.

pub(crate) use super::samples::Samples;
use super::samples::are_parts_of_a_grid;
use crate::grid::{Grid, Symbols};
use crate::read::columns::{Fields, Value};
use crate::read::fault::Cause;
use crate::read::field_name::{Name, Rank, Role, is_among, words};
use crate::read::json::{chat, elements, members, path, unquoted};
use crate::read::lines::as_text;
use crate::read::notation::Terms;
use crate::read::options::Options;
use crate::read::split::FIRST_RECORDS;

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
struct Candidate {
    path: String,
    says_reply: bool,
}

/// The search for candidates in some records.
#[derive(Default)]
struct Survey {
    candidates: Vec<Candidate>,
    /// Whether the field that the current record's puzzle came from has been met.
    has_puzzle: bool,
}

impl ReplyField {
    /// Takes the field that the user has `named`, or else chooses one.
    pub fn choose<'a>(
        records: impl Iterator<Item = (Fields<'a>, &'a Grid)>,
        named: Option<&str>,
    ) -> Result<Self, Cause> {
        let (mut survey, mut bytes) = (Survey::default(), 0);
        // Only what is surely in a source's first piece counts, so that the number of threads does not.
        let mut first = records
            .take_while(|(fields, _)| {
                let is_first = bytes == 0;
                bytes += fields.bytes();
                is_first || bytes < FIRST_RECORDS / 2
            })
            .peekable();
        if let Some(path) = named {
            return match first.peek().is_none() || first.any(|(fields, _)| fields.has(path)) {
                true => Ok(Self {
                    path: Some(path.into()),
                    is_sure: true,
                }),
                false => Err(Cause::NoSuchColumn(path.into())),
            };
        }
        first.for_each(|(fields, puzzle)| survey.record(fields, puzzle));
        let mut candidates = survey.candidates;
        let is_sure = candidates.iter().any(|candidate| candidate.says_reply);
        candidates.retain(|candidate| candidate.says_reply == is_sure);
        match candidates.len() {
            ..2 => Ok(Self {
                path: candidates.pop().map(|only| only.path),
                is_sure,
            }),
            _ => Err(rivals(candidates)),
        }
    }

    /// A record's replies, or `None` if its source has none. Fails if the record casts doubt on the choice.
    pub fn samples(&self, fields: Fields, puzzle: &Grid) -> Result<Option<Samples>, Cause> {
        if !self.is_sure {
            let chosen = self.path.clone().map(|path| Candidate {
                path,
                says_reply: false,
            });
            let mut survey = Survey {
                candidates: Vec::from_iter(chosen),
                has_puzzle: false,
            };
            survey.record(fields, puzzle);
            if survey.candidates.len() > usize::from(self.path.is_some()) {
                return Err(rivals(survey.candidates));
            }
        }
        let Some(path) = &self.path else {
            return Ok(None);
        };
        let (mut samples, mut count) = (Samples::default(), 0);
        fields.follow(path, |value| {
            count += 1;
            match value {
                Some(Value::Json(json)) => samples.add(&as_text(json), puzzle.symbols()),
                text => samples
                    .texts
                    .push(as_text(text.map_or(&[], Value::bytes)).into()),
            }
        });
        samples.are_listed |= count > 1;
        match &samples.texts[..] {
            [only] if is_python_list(only, puzzle.symbols()) => {
                Err(Cause::PythonList(path.clone()))
            }
            _ => Ok(Some(samples)),
        }
    }
}

fn rivals(candidates: Vec<Candidate>) -> Cause {
    Cause::Replies(
        candidates
            .into_iter()
            .map(|candidate| candidate.path)
            .collect(),
    )
}

/// Whether a text is samples or a chat as pandas writes them into CSV, which would pass for one reply.
fn is_python_list(text: &str, symbols: Symbols) -> bool {
    ["['", "[\"", "[{'", "[['"]
        .iter()
        .any(|start| text.starts_with(start))
        && text.ends_with(']')
        && !are_parts_of_a_grid(&Vec::from_iter(text.split(',')), symbols)
        && text.contains(',')
}

impl Survey {
    fn record(&mut self, fields: Fields, puzzle: &Grid) {
        let options = Options::default();
        self.has_puzzle = false;
        for (name, value) in fields.iter() {
            let name = as_text(name);
            let is_json = matches!(value.as_json(), Value::Json(_));
            if !self.has(name.trim()) {
                let field = Field {
                    name: Name::of(&name, &options),
                    path: name.trim(),
                    is_in_reply: false,
                };
                self.field(&field, &as_text(value.bytes()), is_json, puzzle);
            }
        }
    }

    fn has(&self, path: &str) -> bool {
        self.candidates
            .iter()
            .any(|candidate| candidate.path == path)
    }

    fn field(&mut self, field: &Field, value: &str, is_json: bool, puzzle: &Grid) {
        let Field { name, path, .. } = field;
        self.has_puzzle |= name.role == Role::Puzzle;
        if !matches!(name.role, Role::Answer(_) | Role::Grid | Role::Other)
            || name.role.rank().is_none()
                && words(name.text()).any(|word| is_among(ASIDE_WORDS, word))
            || self.has(path)
        {
            return;
        }
        let mut says_reply = field.is_in_reply || name.role == Role::Answer(Rank::Reply);
        let could_be_reply = match is_json.then(|| chat::messages(value)).flatten() {
            Some(messages) => {
                says_reply = true;
                self.has_puzzle = true;
                messages.iter().any(|message| message.is_assistants)
            }
            None if is_json && self.objects(field, says_reply, value, puzzle) => return,
            None => {
                let text = if is_json {
                    unquoted(value)
                } else {
                    value.into()
                };
                path.is_empty()
                    || name.role.rank().is_some() && name.misses_grid(&text)
                    || self.could_be_reply(&text, puzzle)
            }
        };
        self.candidates.extend(could_be_reply.then(|| Candidate {
            path: path.to_string(),
            says_reply,
        }));
    }

    /// Surveys the members of an object, or of each in a list. False if the value is anything else.
    fn objects(&mut self, outer: &Field, is_in_reply: bool, value: &str, puzzle: &Grid) -> bool {
        let objects = elements(value).unwrap_or(vec![value]);
        if !objects.first().is_some_and(|first| first.starts_with('{'))
            || are_parts_of_a_grid(&objects, puzzle.symbols())
        {
            return false;
        }
        for (key, value) in objects
            .iter()
            .flat_map(|object| members(object))
            .flat_map(|(members, _)| members)
        {
            let name = Name::of(&unquoted(key), &Options::default());
            let path = &format!("{}.{}", outer.path, name.text());
            self.field(
                &Field {
                    name,
                    path,
                    is_in_reply,
                },
                value,
                true,
                puzzle,
            );
        }
        // A reply may itself be an object, with a cell under each key.
        let is_inside = |candidate: &Candidate| path::after(outer.path, &candidate.path).is_some();
        !outer.name.misses_grid(value) || self.candidates.iter().any(is_inside)
    }

    /// Whether a text is long or has a grid, and is not where the puzzle came from.
    fn could_be_reply(&mut self, text: &str, puzzle: &Grid) -> bool {
        let is_long = text
            .split_whitespace()
            .filter(|word| word.contains(char::is_alphabetic))
            .nth(LONG - 1)
            .is_some();
        let digits = text.bytes().filter(|byte| (b'1'..=b'9').contains(byte));
        let clues = puzzle.numbers().iter().filter(|&&clue| clue != 0);
        let grid = match digits.eq(clues.map(|clue| b'0' + clue)) {
            _ if is_long && self.has_puzzle || 2 * text.len() < puzzle.numbers().len() => {
                return is_long;
            }
            true if puzzle.clues() > 0 => Some(Ok(puzzle.clone())),
            _ => super::grid(text, Terms::of(puzzle), 0),
        };
        match grid {
            Some(Ok(grid)) if grid.numbers() == puzzle.numbers() => {
                std::mem::replace(&mut self.has_puzzle, true) && is_long
            }
            // A short number or a hash may look like a damaged grid.
            Some(Err(_)) => is_long || text.len() > 64,
            grid => is_long || grid.is_some(),
        }
    }
}

/// A column, or a key at any depth.
struct Field<'a> {
    name: Name,
    path: &'a str,
    /// Whether it is part of a field whose name says that it is the reply.
    is_in_reply: bool,
}
