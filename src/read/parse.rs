//! Parses one piece of a source into records.

use std::ops::Range;

use super::columns::{Columns, Value};
use super::container::Container;
use super::entry::{Context, Entry, Found, Home};
use super::fault::Cause;
use super::field_name::{Name, Purpose, Rank, Role};
use super::json::{self, Part, Walk};
use super::lines::{LineCounter, Span, after_ending, as_text, comment, lines_from, offset};
use super::options::{KeptMarks, Options, Wanted};
use super::record::{Parsed, Reading, Record};
use super::signs::Sign;
use super::split::Piece;
use super::text::{Before, Finder, plain_board};
use super::{foreign, pair, table};
use crate::grid::board::{Board, Cell};
use crate::grid::{Grid, Marks};
use crate::read::notation::statement::Statement;
use crate::solve::general::marks_restrict;

/// Adds the records of a piece, whose text is `bytes`.
pub(crate) fn parse(bytes: &[u8], piece: &Piece, options: &Options, parsed: &mut Parsed) {
    let Parsed {
        records,
        columns,
        signs,
        answer_names,
        extras,
        remarks,
        near_miss,
    } = parsed;
    let (context, found, count) = (
        &mut Context::new(options),
        &mut Found::default(),
        records.len(),
    );
    let lines = LineCounter {
        text: bytes,
        at: 0,
        line: piece.line,
    };
    let mut out = Output {
        bytes,
        start: 0,
        text: "",
        lines,
        options,
        records,
        signs,
        answer_names,
        extras,
    };
    // Checking bare lines for UTF-8 would take as long as reading them.
    let start = if matches!(piece.container, Container::Text(_)) {
        out.bare_lines(0)
    } else {
        0
    };
    let (bytes, is_table) = (&bytes[start..], piece.header().is_some());
    let text = as_text(if is_table { &[] } else { bytes });
    let mut out = Output {
        bytes,
        start,
        text: &text,
        lines: LineCounter {
            text: bytes,
            at: 0,
            ..out.lines
        },
        ..out
    };
    match &piece.container {
        Container::Table(header) => {
            table::read(header, bytes, context, columns, |found, columns| {
                out.take(found, columns)
            })
        }
        Container::Text(before) => out.text(*before, context, found, columns),
        Container::Json(part) => out.json(part, context, found, columns),
        Container::JsonLines => out.each_line(true, context, found, columns),
        Container::Replies => out.each_line(false, context, found, columns),
    }
    remarks.extend(
        context
            .remarks
            .drain(..)
            .map(|(at, remark)| (out.lines.line_of(at), remark)),
    );
    if out.records.len() == count {
        let is_digit = |word: &&str| matches!(word.as_bytes(), [b'1'..=b'9']);
        let mut digits = text
            .split(|c: char| !c.is_ascii_alphanumeric())
            .filter(is_digit);
        let scattered = || {
            digits
                .clone()
                .nth(Board::FEWEST_CLUES)
                .and(digits.next())
                .map(|first| Cause::Scattered.at(offset(&text, first)))
        };
        *near_miss = context
            .unused
            .take()
            .map(|(_, fault)| fault)
            .or_else(scattered);
        near_miss
            .iter_mut()
            .for_each(|fault| fault.line = out.lines.line_of(fault.at));
    }
}

/// Where entries become records.
struct Output<'a> {
    bytes: &'a [u8],
    /// Where `bytes` starts in the piece.
    start: usize,
    /// `bytes` as UTF-8.
    text: &'a str,
    lines: LineCounter<'a>,
    options: &'a Options,
    records: &'a mut Vec<Record>,
    signs: &'a mut Vec<(usize, Sign)>,
    answer_names: &'a mut Vec<(usize, String)>,
    extras: &'a mut Vec<(usize, Box<foreign::Extras>)>,
}

impl Output<'_> {
    #[inline]
    fn place(&self, span: Span) -> Range<u32> {
        (self.start + span.start) as u32..(self.start + span.end) as u32
    }

    /// The puzzle that fills the line at byte `at`, and the start of the next line.
    #[inline(always)]
    fn bare_line(&self, at: usize) -> Option<(Board, usize)> {
        let next = match *self.bytes.get(at + Cell::COUNT..)? {
            [b'\r', b'\n', ..] => at + Cell::COUNT + 2,
            [b'\n' | b'\r', ..] => at + Cell::COUNT + 1,
            _ => return None,
        };
        Some((plain_board(&self.bytes[at..at + Cell::COUNT])?, next))
    }

    /// The fast path, for lines of exactly 81 cells from byte `at` on. It leaves the last such line,
    /// since what follows may belong to it, and returns that line's start.
    #[inline]
    fn bare_lines(&mut self, mut at: usize) -> usize {
        let is_standard = self.options.rules.is_empty() && !self.options.terms.has_lettered_nine();
        let (mut line, mut last) = (self.lines.line_of(at), None);
        while is_standard && let Some((board, next)) = self.bare_line(at) {
            self.records.push(Record {
                line,
                puzzle: Ok(board.into()),
                answer: None,
                has_solution: false,

                text: self.place(at..next),
                columns: 0..0,
            });
            (last, at, line) = (Some(at), next, line + 1);
        }
        if let Some(start) = last {
            self.records.pop();
            (at, line) = (start, line - 1);
        }
        (self.lines.at, self.lines.line) = (at, line);
        at
    }

    fn text(
        &mut self,
        before: Before,
        context: &mut Context,
        found: &mut Found,
        columns: &mut Columns,
    ) {
        let (mut finder, first) = (Finder::new(self.text, before), self.records.len());
        if self.start > 0 {
            finder.skip_to(0);
        }
        while finder.read_on(Purpose::Any, context, found) {
            let is_bare = |at| {
                self.bare_line(at)
                    .is_some_and(|(_, next)| self.bare_line(next).is_some())
                    && self.options.rules.is_empty()
                    && !self.options.terms.has_lettered_nine()
            };
            let rest = finder.flush_before(is_bare, context, found);
            self.take(found, columns);
            rest.into_iter()
                .for_each(|at| finder.skip_to(self.bare_lines(at)));
        }
        // A text that is only a link to a puzzle on a server gets an error that says so.
        if self.records.len() == first
            && self.start == 0
            && found.entries.is_empty()
            && before == Before::default()
        {
            found.entries.extend(
                foreign::sites::short_link(self.text)
                    .map(|cause| Entry::failed(0, Cause::Stated(cause))),
            );
        }
        self.take(found, columns);
    }

    fn each_line(
        &mut self,
        is_json: bool,
        context: &mut Context,
        found: &mut Found,
        columns: &mut Columns,
    ) {
        for line in lines_from(self.bytes, 0) {
            let own = &self.text[line.clone()];
            let mut walk = Walk {
                text: self.text,
                context,
                found,
            };
            if !is_json {
                let first = columns.len();
                columns.push(b"", Value::Text(own.as_bytes()));
                found.entries.push(Entry {
                    home: Home::Row(line.clone(), first..columns.len()),
                    ..Entry::failed(line.start, Cause::NoGrid)
                });
            } else if comment(own).is_some() || !own.contains(|c: char| c > ' ') {
            } else if self.options.wanted == Wanted::Replies {
                walk.replies(
                    own.trim(),
                    self.lines.line == 1 && own.trim() == self.text.trim(),
                );
            } else {
                walk.line(line.clone());
                self.require(found, context);
                // A record that is passed over would not count against the score.
                if found.entries.is_empty() && self.options.wanted == Wanted::Scores {
                    found.entries.push(Entry::failed(line.start, Cause::NoGrid));
                }
            }
            let (only, number) = (found.entries.len() == 1, self.lines.line);
            self.take_with(found, columns, |_, _| number);
            let own = self.place(line.start..after_ending(self.bytes, line.end));
            if let Some(record) = self.records.last_mut().filter(|_| only) {
                record.text = own;
            }
            (self.lines.at, self.lines.line) = (after_ending(self.bytes, line.end), number + 1);
        }
    }

    fn json(
        &mut self,
        part: &Part,
        context: &mut Context,
        found: &mut Found,
        columns: &mut Columns,
    ) {
        let (text, mut values) = (self.text, json::values(self.text));
        let mut name = Name::of(
            if let Part::Elements(key) = part {
                key
            } else {
                ""
            },
            self.options,
        );
        while let Some(mut value) = values.next() {
            let mut walk = Walk {
                text,
                context,
                found,
            };
            if let Part::Members = part {
                name = walk.key(value);
                value = values.next().unwrap_or("null");
            }
            if self.options.wanted == Wanted::Replies {
                let is_alone = self.lines.line == 1 && value == text.trim();
                if value.starts_with('[') || !matches!(part, Part::Members) {
                    walk.replies(value, is_alone || matches!(part, Part::Members));
                }
                self.take(found, columns);
                continue;
            }
            walk.value(&name, value, 0);
            // These answers are too far from their puzzles to be paired with them.
            if !matches!(part, Part::Documents)
                && name.role.rank().is_some()
                && !self.options.wants_only_answers()
            {
                found
                    .entries
                    .truncate(usize::from(self.options.wants_answers()));
                found
                    .entries
                    .iter_mut()
                    .for_each(|entry| entry.grid = Err(Cause::FarAnswers.at(entry.at)));
            }
            if matches!(part, Part::Members)
                && found.entries.is_empty()
                && !(found.signs.is_empty() && found.rules.is_empty())
            {
                found.entries.push(Entry::failed(
                    offset(text, value),
                    Cause::FarRules(name.text().into()),
                ));
            }
            self.require(found, context);
            self.take(found, columns);
        }
    }

    #[inline]
    fn require(&self, found: &mut Found, context: &Context) {
        // A missing answer is a record only in a file of answers.
        found.entries.retain(|entry| {
            !entry.is_missing()
                || entry.name.role.rank().is_none()
                || self.options.wants_only_answers()
        });
        found
            .entries
            .iter_mut()
            .for_each(|entry| pair::require_columns(entry, context));
    }

    #[inline]
    fn take(&mut self, found: &mut Found, columns: &mut Columns) {
        self.take_with(found, columns, |lines, at| lines.line_of(at));
    }

    /// Makes records of the entries, and forgets the rest.
    #[inline]
    fn take_with(
        &mut self,
        found: &mut Found,
        columns: &mut Columns,
        mut line_of: impl for<'l> FnMut(&mut LineCounter<'l>, usize) -> u64,
    ) {
        for mut entry in found.entries.drain(..) {
            let (line, first) = (line_of(&mut self.lines, entry.at), columns.len());
            if !self.options.rules.is_empty() {
                entry.apply(Statement::of_rules(&self.options.rules), entry.at);
            }
            let (text, columns) = match std::mem::take(&mut entry.home) {
                Home::Row(text, own) => (text, own),
                Home::Line { line, cells } => {
                    if self.options.keeps_columns
                        && !self.text[line.clone()].trim_start().starts_with('{')
                    {
                        // Damaged cells and folded rules may reach beyond the line.
                        let within = |at: usize| at.clamp(line.start, line.end) - line.start;
                        table::keep_line(
                            &self.bytes[line.clone()],
                            within(cells.start)..within(cells.end),
                            columns,
                        );
                    } else if self.options.keeps_columns
                        && let Err(error) = json::keep(self.text, self.bytes, line.clone(), columns)
                    {
                        entry.grid = entry
                            .grid
                            .and(Err(Cause::Keys(json::complaint(&error)).at(entry.at)));
                    }
                    (
                        line.start..after_ending(self.bytes, line.end),
                        first..columns.len(),
                    )
                }
                Home::Object(span) if self.options.keeps_fields() => {
                    let kept = json::keep(self.text, self.bytes, span, columns);
                    (0..0, first..kept.map_or(first, |()| columns.len()))
                }
                Home::Object(_) | Home::None => (0..0, 0..0),
            };
            match &mut entry.grid {
                Ok(Grid::General(puzzle, _))
                    if entry.lacks_regions && !self.options.wants_only_answers() =>
                {
                    entry.grid = Err(Cause::NoRegions(puzzle.side()).at(entry.at));
                }
                Ok(grid @ Grid::General(..)) if self.options.marks == KeptMarks::None => {
                    *grid = grid.puzzle().without_marks().into()
                }
                Ok(Grid::General(puzzle, marks @ Marks::Dropped))
                    if puzzle.has_marks()
                        && (self.options.marks == KeptMarks::All || marks_restrict(puzzle)) =>
                {
                    *marks = Marks::Kept
                }
                _ => {}
            }
            let mut located = |mut reading: Reading| {
                if let Err(fault) = &mut reading {
                    fault.line = line_of(&mut self.lines, std::mem::take(&mut fault.at));
                }
                reading
            };
            let lowest = if self.options.wants_answers() {
                Rank::Solution
            } else {
                Rank::Answer
            };
            let has_solution = entry
                .answer
                .as_ref()
                .is_some_and(|answer| match answer.name.role {
                    Role::Answer(rank) => rank >= lowest,
                    _ => !self.options.wants_answers(),
                });
            if let Some(answer) = entry
                .answer
                .as_ref()
                .filter(|_| self.options.wanted == Wanted::Scores)
                && columns.is_empty()
                && !answer.name.text().is_empty()
            {
                self.answer_names
                    .push((self.records.len(), answer.name.text().into()));
            }
            if let Some(extras) = entry.extras {
                self.extras.push((self.records.len(), extras));
            }
            let answer = entry.answer.map(|answer| located(answer.grid));
            let puzzle = located(entry.grid);
            for mut sign in entry.signs {
                sign.line = Some(line_of(&mut self.lines, sign.at));
                // A sign is dropped if the puzzle states its rule.
                if puzzle.as_ref().is_ok_and(|grid| sign.is_unread_in(grid))
                    || sign.lasts && puzzle.is_err()
                {
                    self.signs.push((self.records.len(), sign));
                }
            }
            self.records.push(Record {
                line,
                puzzle,
                answer,
                has_solution,
                text: self.place(text),
                columns,
            });
        }
        found.rules.clear();
        found.signs.clear();
    }
}
