//! JSON. An object is a record, or holds other objects that are.

pub(super) mod chat;
mod document;
pub(super) mod path;

use std::borrow::Cow;
use std::fmt;

use serde::de::{Deserializer, MapAccess, Visitor};
use serde_json::value::RawValue;

pub(super) use document::{Document, Part, values};

use super::columns::{Columns, Value};
use super::entry::{Context, Entry, Found, Home};
use super::fault::{Cause, NESTING_LIMIT};
use super::field::{self, Turn};
use super::field_name::{Name, Role};
use super::foreign;
use super::lines::{Span, offset};
use super::options::Wanted;
use super::pair::{self, Start};
use super::reply::samples::are_parts_of_a_grid;
use super::text;
use crate::grid::Symbols;

/// An object's keys and values, each as it is written.
type Members<'a> = Vec<(&'a str, &'a str)>;

struct MembersVisitor;

impl<'de> Visitor<'de> for MembersVisitor {
    type Value = Members<'de>;

    fn expecting(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str("an object")
    }

    #[inline]
    fn visit_map<A: MapAccess<'de>>(self, mut map: A) -> Result<Self::Value, A::Error> {
        let mut members = Vec::with_capacity(8);
        while let Some((key, value)) = map.next_entry::<&RawValue, &RawValue>()? {
            members.push((key.get(), value.get()));
        }
        Ok(members)
    }
}

/// The members of the object that a text starts with, and the text after it.
#[inline]
pub(super) fn members(text: &str) -> serde_json::Result<(Members<'_>, &str)> {
    let members = serde_json::Deserializer::from_str(text).deserialize_map(MembersVisitor)?;
    let last = members
        .last()
        .map_or(0, |(_, value)| offset(text, value) + value.len());
    let rest = text[last..].split_once('}').map_or("", |(_, rest)| rest);
    Ok((members, rest))
}

/// The elements of a text that is a list.
pub(super) fn elements(text: &str) -> Option<Vec<&str>> {
    let list = text
        .starts_with('[')
        .then(|| serde_json::from_str::<Vec<&RawValue>>(text));
    Some(list?.ok()?.into_iter().map(RawValue::get).collect())
}

/// The text of a string, or any other value as it is written. A string with a lone surrogate keeps its escapes.
#[inline]
pub(super) fn unquoted(value: &str) -> Cow<'_, str> {
    match value
        .strip_prefix('"')
        .and_then(|inner| inner.strip_suffix('"'))
    {
        Some(inner) if memchr::memchr(b'\\', inner.as_bytes()).is_some() => {
            serde_json::from_str(value).map_or(inner.into(), Cow::Owned)
        }
        inner => inner.unwrap_or(value).into(),
    }
}

/// The error's text without its position, which counts from the piece and not from the source.
pub(super) fn complaint(error: &serde_json::Error) -> String {
    let text = error.to_string();
    text.split(" at line ").next().unwrap_or_default().into()
}

/// Reads the values of one text.
pub(super) struct Walk<'a, 'c, 'o> {
    pub text: &'a str,
    pub context: &'c mut Context<'o>,
    pub found: &'c mut Found,
}

impl<'a> Walk<'a, '_, '_> {
    /// Adds the records on a line of JSON Lines. A line that cannot be read is an unreadable record.
    #[inline]
    pub fn line(&mut self, line: Span) {
        let (start, mut rest) = (
            Start::of(self.found),
            self.text[line.clone()].trim_matches(|c: char| c <= ' ' || c == '\u{feff}'),
        );
        while !rest.is_empty() {
            let at = offset(self.text, rest);
            rest = match members(rest) {
                _ if rest.starts_with('@') && self.found.entries.len() > start.0 => {
                    field::read(
                        &Name::of("rules", self.context.options),
                        rest,
                        at,
                        0,
                        self.context,
                        self.found,
                    );
                    return pair::by_name(self.found, start, true, self.context);
                }
                Ok((members, after)) => {
                    self.object(&members, at..offset(self.text, after), true);
                    after.trim_start_matches([' ', '\t', ','])
                }
                // A line that looks nothing like JSON may be a plain puzzle.
                Err(_)
                    if !rest.starts_with('@')
                        && !rest.contains(['{', '}', '"'])
                        && self.has_entries_in(rest) =>
                {
                    return;
                }
                Err(error) => {
                    let column = (at + error.column().saturating_sub(1)).min(line.end);
                    let column = (at..=column)
                        .rfind(|&at| self.text.is_char_boundary(at))
                        .unwrap_or(at);
                    return self.found.entries.push(Entry::new(
                        at,
                        Err(Cause::Json(complaint(&error)).shown(self.text, column)),
                    ));
                }
            };
        }
    }

    fn has_entries_in(&mut self, text: &'a str) -> bool {
        let count = self.found.entries.len();
        field::read(
            &Name::default(),
            text,
            offset(self.text, text),
            0,
            self.context,
            self.found,
        );
        self.found.entries.len() > count
    }

    /// The name that a key gives its value. A puzzle may itself be the key to its solution.
    pub fn key(&mut self, key: &'a str) -> Name {
        let name = self.context.names.key(&unquoted(key), self.context.options);
        if key.len() > 17 && name.role == Role::Other {
            self.value(&Name::default(), key, 0);
        }
        name
    }

    /// Adds what a named value holds. A string under `fewest` bytes holds no grid unless its name says so.
    #[inline]
    pub fn value(&mut self, name: &Name, value: &'a str, fewest: usize) {
        let (at, start) = (offset(self.text, value), self.found.entries.len());
        match value.as_bytes()[0] {
            b'{' | b'[' if self.context.depth >= NESTING_LIMIT => {
                self.found.entries.push(Entry::failed(
                    at,
                    Cause::Json(format!(
                        "it is nested deeper than the limit of {NESTING_LIMIT}"
                    )),
                ))
            }
            b'{' | b'['
                if matches!(name.role, Role::Variant(_) | Role::Rules)
                    && (fewest > 0 || !value.contains("\"puzzle")) =>
            {
                field::read(name, value, at, fewest, self.context, self.found)
            }
            b'{' | b'[' => {
                self.context.depth += 1;
                self.nested(name, value, fewest);
                self.context.depth -= 1;
                field::name_entries(name, &mut self.found.entries[start..]);
            }
            _ => field::read(name, &unquoted(value), at, fewest, self.context, self.found),
        }
    }

    #[inline]
    fn nested(&mut self, name: &Name, value: &'a str, fewest: usize) {
        let (at, start) = (offset(self.text, value), self.found.entries.len());
        if value.starts_with('{') {
            return members(value)
                .into_iter()
                .for_each(|(members, _)| self.object(&members, at..at + value.len(), false));
        }
        let has_objects = memchr::memchr(b'{', value.as_bytes()).is_some();
        let is_clue = |first: &str| {
            let parts = members(first).map(|(members, _)| {
                members
                    .iter()
                    .filter(|(key, value)| {
                        text::Part::named(&unquoted(key)).is_some() && value.len() <= 4
                    })
                    .count()
            });
            parts.is_ok_and(|parts| parts >= 2)
        };
        // A list of cells or of clues looks the same in JSON as elsewhere, so the text reader takes it.
        if if has_objects {
            is_clue(&value[1..])
        } else {
            memchr::memchr2(b'\\', b'@', value.as_bytes()).is_none()
        } {
            let unused = self.context.unused.take();
            self.context.within(
                self.found,
                |own| at + own,
                |context, found| text::read(value, name.purpose(), context, found),
            );
            // Under a name such as `puzzle`, cells that make no grid are a damaged puzzle.
            let damage = self
                .context
                .unused
                .take_if(|_| name.role.is_of_grid() && self.found.entries.len() == start);
            self.found
                .entries
                .extend(damage.map(|(_, fault)| Entry::new(at, Err(fault))));
            self.context.unused = self
                .context
                .unused
                .take()
                .into_iter()
                .chain(unused)
                .max_by_key(|(cells, _)| *cells);
            if let [only] = &mut self.found.entries[start..] {
                only.at = at;
            }
        }
        if self.found.entries.len() == start && (has_objects || value.contains('"')) {
            for element in elements(value).unwrap_or_default() {
                self.value(name, element, fewest);
            }
        }
        if self.found.entries.len() == start
            && !has_objects
            && value.len() > 2
            && name.misses_grid(value)
        {
            self.found
                .entries
                .push(Entry::failed(at, Cause::Missing(name.text().into())));
        }
    }

    /// Adds an object's puzzles. If it `may_be_row`, it has only one, unless it holds a list of them.
    #[inline]
    fn object(&mut self, members: &Members<'a>, span: Span, may_be_row: bool) {
        let start = Start::of(self.found);
        let is_foreign = members.iter().any(|&(key, value)| {
            key == "\"grid\"" && foreign::fpuzzles::is_grid(value)
                || key == "\"puzzle\"" && foreign::sudokumaker::is_puzzle(value, members)
        }) || members.iter().any(|(key, _)| *key == "\"size\"")
            && members
                .iter()
                .any(|(_, value)| foreign::fpuzzles::is_grid(value));
        if is_foreign {
            self.found
                .entries
                .push(foreign::json_entry(&self.text[span.clone()], span.start));
        }
        let has_reply = !is_foreign && self.members(members, start);
        pair::by_name(
            self.found,
            start,
            may_be_row && members.len() < 16,
            self.context,
        );
        if let [first, rest @ ..] = &mut self.found.entries[start.0..]
            && (has_reply || rest.is_empty())
        {
            if !rest.is_empty() {
                first.grid = Err(Cause::PuzzlesForReply(rest.len() + 1).at(first.at));
            }
            first.home = Home::Object(span);
            self.found.entries.truncate(start.0 + 1);
        }
    }

    /// Reads an object's members. True if it has a reply, which is left to be read with its puzzle's terms.
    #[inline]
    fn members(&mut self, members: &Members<'a>, start: Start) -> bool {
        let (options, mut fewest) = (self.context.options, 0);
        let (mut has_reply, mut has_list_of_puzzles) = (false, false);
        for turn in Turn::ALL {
            for &(key, value) in members {
                let name = self.context.names.key(&unquoted(key), options);
                let chosen = self.chosen(&name, value);
                if chosen
                    .as_ref()
                    .map_or(Turn::of(&name, value), |(name, _)| Turn::of(name, ""))
                    != turn
                {
                    continue;
                } else if key.len() > 17 {
                    self.key(key);
                }
                let ((name, value), count) =
                    (chosen.unwrap_or((name, value)), self.found.entries.len());
                let is_scored = options.wanted == Wanted::Scores && !has_list_of_puzzles;
                if is_scored && turn == Turn::Reply && self.found.has_puzzle() {
                    has_reply = true;
                } else if is_scored && chat::is_chat(value) {
                    // Examples may come before the puzzle.
                    let mut messages = (count == start.0)
                        .then(|| chat::messages(value))
                        .flatten()
                        .unwrap_or_default();
                    while let Some(message) =
                        messages.pop().filter(|_| self.found.entries.len() == count)
                    {
                        if !message.is_assistants {
                            self.value(&name, message.content, fewest);
                        }
                    }
                    has_reply = true;
                } else {
                    self.value(&name, value, fewest);
                }
                has_list_of_puzzles |= turn == Turn::Puzzle
                    && value.starts_with('[')
                    && self.found.entries.len() > count + 1;
                // Once the record has its own puzzle, a nested `puzzle` key does not name another.
                for inner in &mut self.found.entries[count..] {
                    if fewest > 0 && inner.name.role == Role::Puzzle {
                        inner.name = name.clone();
                    }
                }
            }
            let puzzle = self
                .found
                .entries
                .get(start.0)
                .filter(|entry| entry.name.role == Role::Puzzle);
            fewest = puzzle.map_or(0, |entry| entry.numbers().len());
        }
        has_reply
    }

    /// The part of a member that `--column` or `--answer-column` leads to by a path, under that name.
    #[inline]
    fn chosen(&mut self, name: &Name, value: &'a str) -> Option<(Name, &'a str)> {
        let options = self.context.options;
        [&options.column, &options.answer_column]
            .into_iter()
            .flatten()
            .find_map(|path| {
                let mut found = Vec::new();
                path::follow(
                    path::after(name.text(), path).filter(|rest| !rest.is_empty())?,
                    value,
                    &mut found,
                );
                Some((self.context.names.key(path, options), found.pop()??))
            })
    }

    /// Adds the replies of a file of answers, unread. A value that is all of its file may be a list of them.
    pub fn replies(&mut self, value: &'a str, is_alone: bool) {
        let (options, mut values) = (self.context.options, vec![value]);
        if is_alone {
            let own = members(value).map_or(Vec::new(), |(members, _)| members);
            let is_id = |key| {
                options
                    .id
                    .as_ref()
                    .is_some_and(|id| path::after(&unquoted(key), id).is_some())
            };
            let lists = own
                .iter()
                .map(|&(_, value)| value)
                .chain([value])
                .filter(|value| !chat::is_chat(value));
            let symbols = options.terms.symbols.unwrap_or(Symbols::numbers(9));
            let lists = lists
                .filter_map(elements)
                .filter(|list| !are_parts_of_a_grid(list, symbols));
            if !own.iter().any(|(key, _)| is_id(key)) {
                values = lists.max_by_key(Vec::len).unwrap_or(values);
            }
        }
        for value in values {
            let at = offset(self.text, value);
            self.found.entries.push(Entry {
                home: Home::Object(at..at + value.len()),
                ..Entry::failed(at, Cause::NoGrid)
            });
        }
    }
}

/// Adds what a text holds if it is one object of JSON. False if it is not.
#[inline]
pub(super) fn read_if_object(text: &str, context: &mut Context, found: &mut Found) -> bool {
    let own = text.trim_ascii();
    let object = own
        .starts_with('{')
        .then(|| members(own).ok())
        .flatten()
        .filter(|(_, rest)| rest.is_empty());
    let at = offset(text, own);
    object
        .map(|(members, _)| {
            Walk {
                text,
                context,
                found,
            }
            .object(&members, at..at + own.len(), false)
        })
        .is_some()
}

/// Keeps the members of the object in a span as columns, or any other value as a column with no name.
/// `bytes` is the original text, with any invalid UTF-8.
pub(super) fn keep(
    text: &str,
    bytes: &[u8],
    span: Span,
    columns: &mut Columns,
) -> serde_json::Result<()> {
    let original = |part: &str| &bytes[offset(text, part)..][..part.len()];
    if !text[span.clone()].trim_start().starts_with('{') {
        columns.push(b"", Value::Json(&bytes[span]));
        return Ok(());
    }
    for (key, value) in members(&text[span])?.0 {
        let name = unquoted(key);
        let name = if let Cow::Borrowed(name) = name {
            original(name)
        } else {
            name.as_bytes()
        };
        columns.push(name, Value::Json(original(value)));
    }
    Ok(())
}
