//! Finds the records in JSON. An object is a record, or holds other objects that are.

use super::{Members, chat, complaint, elements, members, object, path, unquoted};
use crate::grid::Symbols;
use crate::read::fault::NESTING_LIMIT;
use crate::read::field::{self, Turn};
use crate::read::foreign::{self, fpuzzles, sudokumaker};
use crate::read::lines::{offset, span_in};
use crate::read::reply::samples::are_parts_of_a_grid;
use crate::read::{Cause, Context, Entry, Home, Name, Role, Span, Wanted, pair, text};

/// Reads the values of one text.
pub(in crate::read) struct Walk<'a, 'o> {
    text: &'a str,
    context: &'a mut Context<'o>,
}

impl<'a, 'o> Walk<'a, 'o> {
    pub fn new(text: &'a str, context: &'a mut Context<'o>) -> Self {
        Self { text, context }
    }

    /// Adds what the text holds if it is one object. False if it is not.
    pub fn whole_object(&mut self) -> bool {
        let own = self.text.trim_ascii();
        let Some(Ok((members, ""))) = own.starts_with('{').then(|| object(own)) else {
            return false;
        };
        self.object(&members, span_in(self.text, own), false);
        true
    }

    /// Adds the records on a line of JSON Lines. A line that cannot be read is an unreadable record.
    pub fn line(&mut self, line: Span) {
        let (text, start) = (self.text, self.context.start());
        let mut rest = text[line.clone()].trim_matches(|c: char| c <= ' ' || c == '\u{feff}');
        while !rest.is_empty() {
            let (at, count) = (offset(text, rest), self.count());
            if rest.starts_with('@') && count > start.0 {
                let name = Name::of("rules", self.context.options);
                field::read(&name, rest, at, 0, self.context);
                return pair::by_name(start, true, self.context);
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
                field::read(&Name::default(), rest, at, 0, self.context);
            }
            if self.count() == count {
                let column = (at + error.column().saturating_sub(1)).min(line.end);
                let column = (at..=column).rfind(|&at| text.is_char_boundary(at));
                let fault = Cause::Json(complaint(&error)).shown(text, column.unwrap_or(at));
                self.context.entries.push(Entry::new(at, Err(fault)));
            }
            return;
        }
    }

    /// The name that a key gives its value. A puzzle may itself be the key to its solution.
    pub fn key(&mut self, key: &str) -> Name {
        let name = self.context.names.key(&unquoted(key), self.context.options);
        if key.len() > 17 && name.role == Role::Other {
            self.value(&Name::default(), key, 0);
        }
        name
    }

    /// Adds what a named value holds. `fewest` is as for [`field::read`].
    pub fn value(&mut self, name: &Name, value: &str, fewest: usize) {
        let (at, start) = (offset(self.text, value), self.count());
        let is_of_rules = matches!(name.role, Role::Variant(_) | Role::Rules);
        if !value.starts_with(['{', '[']) {
            field::read(name, &unquoted(value), at, fewest, self.context);
        } else if self.context.depth >= NESTING_LIMIT {
            let reason = format!("it is nested deeper than the limit of {NESTING_LIMIT}");
            self.context.fail(at, Cause::Json(reason));
        } else if is_of_rules && (fewest > 0 || !value.contains("\"puzzle")) {
            field::read(name, value, at, fewest, self.context);
        } else {
            self.context.depth += 1;
            if value.starts_with('[') {
                self.list(name, value, fewest);
            } else if let Ok((members, _)) = object(value) {
                self.object(&members, span_in(self.text, value), false);
            }
            self.context.depth -= 1;
            field::name_entries(name, &mut self.context.entries[start..]);
        }
    }

    fn list(&mut self, name: &Name, list: &str, fewest: usize) {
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
            self.context.entries.push(Entry::missing(at, name));
        }
    }

    /// A list of cells or of clues looks the same in JSON as elsewhere, so the text reader takes it.
    fn cells(&mut self, name: &Name, list: &str, at: usize) {
        let (start, context) = (self.count(), &mut *self.context);
        let (earlier, purpose) = (context.unused.take(), name.purpose());
        context.within(|own| at + own, |inner| text::read(list, purpose, inner));
        // Under a name such as `puzzle`, cells that make no grid are a damaged puzzle.
        let is_damaged = name.role.is_of_grid() && context.entries.len() == start;
        if let Some((_, fault)) = context.unused.take_if(|_| is_damaged) {
            context.entries.push(Entry::new(at, Err(fault)));
        }
        let unused = context.unused.take().into_iter().chain(earlier);
        context.unused = unused.max_by_key(|(cells, _)| *cells);
        if let [only] = &mut context.entries[start..] {
            only.at = at;
        }
    }

    /// Adds an object's puzzles. If it `may_be_row`, it has only one, unless it holds a list of them.
    fn object(&mut self, members: &Members, span: Span, may_be_row: bool) {
        let (start, is_foreign) = (self.context.start(), is_foreign(members));
        if is_foreign {
            let entry = foreign::json_entry(&self.text[span.clone()], span.start);
            self.context.entries.push(entry);
        }
        let has_reply = !is_foreign && self.members(members);
        let is_row = may_be_row && members.len() < 16;
        pair::by_name(start, is_row, self.context);
        if let [first, rest @ ..] = &mut self.context.entries[start.0..]
            && (has_reply || rest.is_empty())
        {
            if !rest.is_empty() {
                first.fail(Cause::PuzzlesForReply(rest.len() + 1));
            }
            first.home = Home::Object(span);
            self.context.entries.truncate(start.0 + 1);
        }
    }

    /// Reads an object's members. True if it has a reply, which is left to be read with its puzzle's terms.
    fn members(&mut self, members: &Members) -> bool {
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
                if is_scored && turn == Turn::Reply && self.context.has_puzzle() {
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
                for inner in &mut self.context.entries[count..] {
                    if fewest > 0 && inner.is_puzzle() {
                        inner.name = name.clone();
                    }
                }
            }
            let first = self.context.entries.get(start);
            let puzzle = first.filter(|own| own.is_puzzle());
            fewest = puzzle.map_or(0, |puzzle| puzzle.numbers().len());
        }
        has_reply
    }

    /// Adds the last puzzle that a chat puts to the assistant, since examples may come before it.
    fn prompt(&mut self, name: &Name, chat: &str, fewest: usize) {
        let count = self.count();
        for message in chat::messages(chat).unwrap_or_default().iter().rev() {
            if self.count() == count && !message.is_assistants {
                self.value(name, message.content, fewest);
            }
        }
    }

    /// The part of a member that `--column` or `--answer-column` leads to by a path, under that name.
    fn chosen<'v>(&mut self, name: &Name, value: &'v str) -> Option<(Name, &'v str)> {
        let options = self.context.options;
        let mut paths = options.column.iter().chain(&options.answer_column);
        paths.find_map(|path| {
            let rest = path::after(name.text(), path).filter(|rest| !rest.is_empty())?;
            let part = path::follow(rest, value).pop()??;
            Some((self.context.names.key(path, options), part))
        })
    }

    /// Adds the replies of a file of answers, unread. A value that is all of its file may be a list of them.
    pub fn replies(&mut self, value: &str, is_alone: bool) {
        let list = is_alone.then(|| self.list_of_replies(value)).flatten();
        for value in list.unwrap_or(vec![value]) {
            let mut entry = Entry::failed(offset(self.text, value), Cause::NoGrid);
            entry.home = Home::Object(span_in(self.text, value));
            self.context.entries.push(entry);
        }
    }

    /// The longest list of replies that a value is or has, unless an id shows that it is one record.
    fn list_of_replies<'v>(&self, value: &'v str) -> Option<Vec<&'v str>> {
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

    fn count(&self) -> usize {
        self.context.entries.len()
    }
}

/// Whether an object is f-puzzles' or SudokuMaker's.
fn is_foreign(members: &Members) -> bool {
    let has_size = members.iter().any(|&(key, _)| key == "\"size\"");
    members.iter().any(|&(key, value)| {
        (has_size || key == "\"grid\"") && fpuzzles::is_grid(value)
            || key == "\"puzzle\"" && sudokumaker::is_puzzle(value, members)
    })
}
