//! Finds the records in JSON. An object is a record, or holds other objects that are.

use super::{Members, chat, complaint, elements, members, object, path, unquoted};
use crate::grid::Symbols;
use crate::read::entry::{Context, Entry, Found, Home};
use crate::read::fault::{Cause, NESTING_LIMIT};
use crate::read::field::{self, Turn};
use crate::read::field_name::{Name, Role};
use crate::read::foreign::{self, fpuzzles, sudokumaker};
use crate::read::lines::{Span, offset};
use crate::read::options::Wanted;
use crate::read::pair::{self, Start};
use crate::read::reply::samples::are_parts_of_a_grid;
use crate::read::text;

/// Reads the values of one text.
pub(in crate::read) struct Walk<'a, 'c, 'o> {
    text: &'a str,
    context: &'c mut Context<'o>,
    found: &'c mut Found,
}

impl<'a, 'c, 'o> Walk<'a, 'c, 'o> {
    pub fn new(text: &'a str, context: &'c mut Context<'o>, found: &'c mut Found) -> Self {
        Self {
            text,
            context,
            found,
        }
    }

    /// Adds what the text holds if it is one object. False if it is not.
    #[inline]
    pub fn whole_object(&mut self) -> bool {
        let own = self.text.trim_ascii();
        let Some(Ok((members, ""))) = own.starts_with('{').then(|| object(own)) else {
            return false;
        };
        self.object(&members, self.span_of(own), false);
        true
    }

    /// Adds the records on a line of JSON Lines. A line that cannot be read is an unreadable record.
    #[inline]
    pub fn line(&mut self, line: Span) {
        let (text, start) = (self.text, Start::of(self.found));
        let mut rest = text[line.clone()].trim_matches(|c: char| c <= ' ' || c == '\u{feff}');
        while !rest.is_empty() {
            let (at, count) = (offset(text, rest), self.count());
            if rest.starts_with('@') && count > start.0 {
                self.field(&Name::of("rules", self.context.options), rest, at, 0);
                return pair::by_name(self.found, start, true, self.context);
            }
            let error = match object(rest) {
                Ok((members, after)) => {
                    self.object(&members, at..offset(text, after), true);
                    rest = after.trim_start_matches([' ', '\t', ',']);
                    continue;
                }
                Err(error) => error,
            };
            // A line that looks nothing like JSON may be a plain puzzle.
            if !rest.starts_with('@') && !rest.contains(['{', '}', '"']) {
                self.field(&Name::default(), rest, at, 0);
            }
            if self.count() == count {
                let column = (at + error.column().saturating_sub(1)).min(line.end);
                let column = (at..=column).rfind(|&at| text.is_char_boundary(at));
                let fault = Cause::Json(complaint(&error)).shown(text, column.unwrap_or(at));
                self.found.entries.push(Entry::new(at, Err(fault)));
            }
            return;
        }
    }

    /// The name that a key gives its value. A puzzle may itself be the key to its solution.
    pub fn key(&mut self, key: &'a str) -> Name {
        let name = self.context.names.key(&unquoted(key), self.context.options);
        if key.len() > 17 && name.role == Role::Other {
            self.value(&Name::default(), key, 0);
        }
        name
    }

    /// Adds what a named value holds. `fewest` is as for [`field::read`].
    #[inline]
    pub fn value(&mut self, name: &Name, value: &'a str, fewest: usize) {
        let (at, start) = (offset(self.text, value), self.count());
        let is_of_rules = matches!(name.role, Role::Variant(_) | Role::Rules);
        if !value.starts_with(['{', '[']) {
            self.field(name, &unquoted(value), at, fewest);
        } else if self.context.depth >= NESTING_LIMIT {
            let reason = format!("it is nested deeper than the limit of {NESTING_LIMIT}");
            self.found.fail(at, Cause::Json(reason));
        } else if is_of_rules && (fewest > 0 || !value.contains("\"puzzle")) {
            self.field(name, value, at, fewest);
        } else {
            self.context.depth += 1;
            if value.starts_with('[') {
                self.list(name, value, fewest);
            } else if let Ok((members, _)) = object(value) {
                self.object(&members, self.span_of(value), false);
            }
            self.context.depth -= 1;
            field::name_entries(name, &mut self.found.entries[start..]);
        }
    }

    #[inline]
    fn list(&mut self, name: &Name, list: &'a str, fewest: usize) {
        let (at, start) = (offset(self.text, list), self.count());
        let has_objects = memchr::memchr(b'{', list.as_bytes()).is_some();
        let is_of_clue = |(key, value): &&(&str, &str)| {
            text::Part::named(&unquoted(key)).is_some() && value.len() <= 4
        };
        let is_of_cells = match has_objects {
            true => members(&list[1..]).iter().filter(is_of_clue).count() >= 2,
            false => memchr::memchr2(b'\\', b'@', list.as_bytes()).is_none(),
        };
        if is_of_cells {
            self.cells(name, list, at);
        }
        if self.count() == start && (has_objects || list.contains('"')) {
            for element in elements(list).unwrap_or_default() {
                self.value(name, element, fewest);
            }
        }
        if self.count() == start && !has_objects && list.len() > 2 && name.misses_grid(list) {
            self.found.entries.push(Entry::missing(at, name));
        }
    }

    /// A list of cells or of clues looks the same in JSON as elsewhere, so the text reader takes it.
    #[inline]
    fn cells(&mut self, name: &Name, list: &str, at: usize) {
        let (context, found) = (&mut *self.context, &mut *self.found);
        let (start, earlier) = (found.entries.len(), context.unused.take());
        let read = |context: &mut Context, found: &mut Found| {
            text::read(list, name.purpose(), context, found)
        };
        context.within(found, |own| at + own, read);
        // Under a name such as `puzzle`, cells that make no grid are a damaged puzzle.
        let is_damaged = name.role.is_of_grid() && found.entries.len() == start;
        if let Some((_, fault)) = context.unused.take_if(|_| is_damaged) {
            found.entries.push(Entry::new(at, Err(fault)));
        }
        let unused = context.unused.take().into_iter().chain(earlier);
        context.unused = unused.max_by_key(|(cells, _)| *cells);
        if let [only] = &mut found.entries[start..] {
            only.at = at;
        }
    }

    /// Adds an object's puzzles. If it `may_be_row`, it has only one, unless it holds a list of them.
    #[inline]
    fn object(&mut self, members: &Members<'a>, span: Span, may_be_row: bool) {
        let (start, is_foreign) = (Start::of(self.found), is_foreign(members));
        if is_foreign {
            let entry = foreign::json_entry(&self.text[span.clone()], span.start);
            self.found.entries.push(entry);
        }
        let has_reply = !is_foreign && self.members(members);
        let is_row = may_be_row && members.len() < 16;
        pair::by_name(self.found, start, is_row, self.context);
        if let [first, rest @ ..] = &mut self.found.entries[start.0..]
            && (has_reply || rest.is_empty())
        {
            if !rest.is_empty() {
                first.fail(Cause::PuzzlesForReply(rest.len() + 1));
            }
            first.home = Home::Object(span);
            self.found.entries.truncate(start.0 + 1);
        }
    }

    /// Reads an object's members. True if it has a reply, which is left to be read with its puzzle's terms.
    #[inline]
    fn members(&mut self, members: &Members<'a>) -> bool {
        let (options, start, mut fewest) = (self.context.options, self.count(), 0);
        let (mut has_reply, mut is_scored) = (false, options.wanted == Wanted::Scores);
        for turn in Turn::ALL {
            for &(key, value) in members {
                let name = self.context.names.key(&unquoted(key), options);
                let (name, value) = self.chosen(&name, value).unwrap_or((name, value));
                if Turn::of(&name, value) != turn {
                    continue;
                } else if key.len() > 17 {
                    self.key(key);
                }
                let count = self.count();
                if is_scored && turn == Turn::Reply && self.found.has_puzzle() {
                    has_reply = true;
                } else if is_scored && chat::is_chat(value) {
                    if count == start {
                        self.prompt(&name, value, fewest);
                    }
                    has_reply = true;
                } else {
                    self.value(&name, value, fewest);
                }
                // A list of puzzles is paired with its answers here.
                let is_list = value.starts_with('[') && self.count() > count + 1;
                is_scored &= !(is_list && turn == Turn::Puzzle);
                // Once the record has its own puzzle, a nested `puzzle` key does not name another.
                for inner in &mut self.found.entries[count..] {
                    if fewest > 0 && inner.is_puzzle() {
                        inner.name = name.clone();
                    }
                }
            }
            let puzzle = self.found.entries.get(start).filter(|own| own.is_puzzle());
            fewest = puzzle.map_or(0, |puzzle| puzzle.numbers().len());
        }
        has_reply
    }

    /// Adds the last puzzle that a chat puts to the assistant, since examples may come before it.
    fn prompt(&mut self, name: &Name, chat: &'a str, fewest: usize) {
        let count = self.count();
        for message in chat::messages(chat).unwrap_or_default().iter().rev() {
            if self.count() == count && !message.is_assistants {
                self.value(name, message.content, fewest);
            }
        }
    }

    /// The part of a member that `--column` or `--answer-column` leads to by a path, under that name.
    #[inline]
    fn chosen(&mut self, name: &Name, value: &'a str) -> Option<(Name, &'a str)> {
        let options = self.context.options;
        let mut paths = options.column.iter().chain(&options.answer_column);
        paths.find_map(|path| {
            let rest = path::after(name.text(), path).filter(|rest| !rest.is_empty())?;
            let part = path::follow(rest, value).pop()??;
            Some((self.context.names.key(path, options), part))
        })
    }

    /// Adds the replies of a file of answers, unread. A value that is all of its file may be a list of them.
    pub fn replies(&mut self, value: &'a str, is_alone: bool) {
        let list = is_alone.then(|| self.list_of_replies(value)).flatten();
        for value in list.unwrap_or(vec![value]) {
            let mut entry = Entry::failed(offset(self.text, value), Cause::NoGrid);
            entry.home = Home::Object(self.span_of(value));
            self.found.entries.push(entry);
        }
    }

    /// The longest list of replies that a value is or has, unless an id shows that it is one record.
    fn list_of_replies(&self, value: &'a str) -> Option<Vec<&'a str>> {
        let (options, members) = (self.context.options, members(value));
        let mut keys = members.iter().map(|(key, _)| unquoted(key));
        if let Some(id) = &options.id
            && keys.any(|key| path::after(&key, id).is_some())
        {
            return None;
        }
        let symbols = options.terms.symbols.unwrap_or(Symbols::numbers(9));
        let values = members.iter().map(|&(_, value)| value).chain([value]);
        let list = |value| {
            elements(value)
                .filter(|list| !chat::is_chat(value) && !are_parts_of_a_grid(list, symbols))
        };
        values.filter_map(list).max_by_key(Vec::len)
    }

    #[inline]
    fn field(&mut self, name: &Name, text: &str, at: usize, fewest: usize) {
        field::read(name, text, at, fewest, self.context, self.found);
    }

    fn count(&self) -> usize {
        self.found.entries.len()
    }

    fn span_of(&self, value: &str) -> Span {
        offset(self.text, value)..offset(self.text, value) + value.len()
    }
}

/// Whether an object is f-puzzles' or SudokuMaker's.
#[inline]
fn is_foreign(members: &Members) -> bool {
    let has_size = members.iter().any(|&(key, _)| key == "\"size\"");
    members.iter().any(|&(key, value)| {
        (has_size || key == "\"grid\"") && fpuzzles::is_grid(value)
            || key == "\"puzzle\"" && sudokumaker::is_puzzle(value, members)
    })
}
