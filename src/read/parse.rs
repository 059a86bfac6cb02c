//! Parses one piece of a source into records.

use std::ops::Range;

use super::container::Container;
use super::json::{Part, Walk};
use super::lines::{LineCounter, after_ending, comment, lines_from};
use super::table::{Table, headless};
use super::text::{Before, Finder, plain_board};
use super::{
    Cause, Context, Entry, Fault, Header, Home, KeptMarks, LineNumber, Name, Options, Parsed,
    Piece, Rank, Raw, Reading, Record, Span, Statement, Wanted, as_text, foreign, json, offset,
    pair,
};
use crate::grid::{Board, Cell, Grid, Marks};
use crate::solve::general::marks_restrict;

/// Adds the records of a piece, whose text is `bytes`.
pub(crate) fn parse(bytes: &[u8], piece: &Piece, options: &Options, parsed: &mut Parsed) {
    let (mut lines, count) = (LineCounter::new(bytes, 0, piece.line), parsed.records.len());
    // Bare lines come first, since checking them for UTF-8 would take as long as reading them.
    if matches!(piece.container, Container::Text(_)) && options.allows_shortcut() {
        add_bare_lines(&mut lines, 0, 0, &mut parsed.records);
    }
    let (start, bytes) = (lines.at, &bytes[lines.at..]);
    let text = as_text(if piece.header().is_some() { &[] } else { bytes });
    let mut parser = Parser {
        bytes,
        start,
        text: &text,
        lines: LineCounter::new(bytes, 0, lines.line),
        is_by_line: matches!(piece.container, Container::JsonLines | Container::Replies),
        options,
        context: Context::new(options),
        parsed,
    };
    match &piece.container {
        Container::Table(header) => parser.table(header),
        Container::Text(before) => parser.text(*before),
        Container::Json(part) => parser.json(part),
        Container::JsonLines => parser.each_line(Parser::json_line),
        Container::Replies => parser.each_line(Parser::reply_line),
    }
    let (context, mut lines) = (parser.context, parser.lines);
    for (at, remark) in context.remarks {
        parsed.remarks.push((lines.line_of(at), remark));
    }
    if parsed.records.len() == count {
        let unused = context.unused.map(|(_, fault)| fault);
        parsed.near_miss = unused.or_else(|| scattered_digits(&text));
        if let Some(fault) = &mut parsed.near_miss {
            fault.line = lines.line_of(fault.at);
        }
    }
}

/// The fault of a text that has no puzzle, if it has enough lone digits for one.
fn scattered_digits(text: &str) -> Option<Box<Fault>> {
    let words = text.split(|c: char| !c.is_ascii_alphanumeric());
    let mut digits = words.filter(|word| matches!(word.as_bytes(), [b'1'..=b'9']));
    digits.clone().nth(Board::FEWEST_CLUES)?;
    Some(Cause::Scattered.at(offset(text, digits.next()?)))
}

/// The puzzle that fills the line at byte `at`, and the start of the next line.
#[inline(always)]
fn bare_line(bytes: &[u8], at: usize) -> Option<(Board, usize)> {
    let next = match *bytes.get(at + Cell::COUNT..)? {
        [b'\r', b'\n', ..] => at + Cell::COUNT + 2,
        [b'\n' | b'\r', ..] => at + Cell::COUNT + 1,
        _ => return None,
    };
    Some((plain_board(&bytes[at..at + Cell::COUNT])?, next))
}

/// The shortcut, for lines of exactly 81 cells from byte `at` on. It leaves `lines` at the last such line,
/// since what follows may belong to it. Their text starts at byte `start` of its piece.
fn add_bare_lines(lines: &mut LineCounter, mut at: usize, start: usize, records: &mut Vec<Record>) {
    let (bytes, mut line, mut last) = (lines.text, lines.line_of(at), None);
    while let Some((board, next)) = bare_line(bytes, at) {
        records.push(Record {
            line,
            puzzle: Ok(board.into()),
            answer: None,
            has_solution: false,
            text: place(start, at..next),
            columns: 0..0,
        });
        (last, at, line) = (Some(at), next, line + 1);
    }
    if let Some(last) = last {
        records.pop();
        (lines.at, lines.line) = (last, line - 1);
    }
}

fn place(start: usize, span: Span) -> Range<u32> {
    (start + span.start) as u32..(start + span.end) as u32
}

struct Parser<'a, 'p> {
    bytes: &'a [u8],
    /// Where `bytes` starts in the piece.
    start: usize,
    /// `bytes` as UTF-8. Empty for a table, which converts a row at a time.
    text: &'a str,
    lines: LineCounter<'a>,
    /// Whether all that is found is on the line that `lines` is at, which saves counting.
    is_by_line: bool,
    options: &'a Options,
    context: Context<'a>,
    parsed: &'p mut Parsed,
}

impl<'a> Parser<'a, '_> {
    fn table(&mut self, header: &Header) {
        let mut table = Table::new(header, self.bytes, self.options);
        while table.read_on(&mut self.context, &mut self.parsed.columns) {
            self.take();
        }
    }

    fn text(&mut self, before: Before) {
        let (bytes, allows_shortcut) = (self.bytes, self.options.allows_shortcut());
        let (mut finder, count) = (Finder::new(self.text, before), self.parsed.records.len());
        if self.start > 0 {
            finder.skip_to(0);
        }
        let next_bare = |at| Some(bare_line(bytes, at)?.1);
        let are_bare = |at| allows_shortcut && next_bare(at).and_then(next_bare).is_some();
        while finder.read_on(&mut self.context) {
            let rest = finder.flush_before(are_bare, &mut self.context);
            self.take();
            if let Some(at) = rest {
                add_bare_lines(&mut self.lines, at, self.start, &mut self.parsed.records);
                finder.skip_to(self.lines.at);
            }
        }
        // A text that is only a link to a puzzle on a server gets an error that says so.
        if self.parsed.records.len() == count
            && self.start == 0
            && self.context.entries.is_empty()
            && before == Before::default()
            && let Some(cause) = foreign::sites::short_link(self.text)
        {
            self.context.fail(0, Cause::Stated(cause));
        }
        self.take();
    }

    fn each_line(&mut self, read: impl Fn(&mut Self, Span)) {
        for Span { start, end } in lines_from(self.bytes, 0) {
            let next = after_ending(self.bytes, end);
            read(self, start..end);
            let is_one_record = self.context.entries.len() == 1;
            self.take();
            if is_one_record && let Some(record) = self.parsed.records.last_mut() {
                record.text = place(self.start, start..next);
            }
            self.lines.at = next;
            self.lines.line += LineNumber::from(next > end);
        }
    }

    fn reply_line(&mut self, line: Span) {
        let (columns, own) = (&mut self.parsed.columns, &self.text[line.clone()]);
        let mut entry = Entry::failed(line.start, Cause::NoGrid);
        entry.home = Home::Row(line, columns.len()..columns.len() + 1);
        columns.push(b"", Raw::Text(own.as_bytes()));
        self.context.entries.push(entry);
    }

    fn json_line(&mut self, line: Span) {
        let own = &self.text[line.clone()];
        if comment(own).is_some() || !own.contains(|c: char| c > ' ') {
            return;
        } else if self.options.wanted == Wanted::Replies {
            let is_alone = self.is_whole_source(own.trim());
            return self.walk().replies(own.trim(), is_alone);
        }
        self.walk().line(line.clone());
        self.require_columns();
        // A record that is passed over would not count against the score.
        if self.context.entries.is_empty() && self.options.wanted == Wanted::Scores {
            self.context.fail(line.start, Cause::NoGrid);
        }
    }

    fn json(&mut self, part: &Part) {
        let (options, mut values) = (self.options, json::values(self.text));
        let mut name = match part {
            Part::Elements(key) => Name::of(key, options),
            _ => Name::of("", options),
        };
        while let Some(mut value) = values.next() {
            if *part == Part::Members {
                name = self.walk().key(value);
                value = values.next().unwrap_or("null");
            }
            if options.wanted != Wanted::Replies {
                self.json_value(part, &name, value);
            } else if value.starts_with('[') || *part != Part::Members {
                let is_alone = *part == Part::Members || self.is_whole_source(value);
                self.walk().replies(value, is_alone);
            }
            self.take();
        }
    }

    fn json_value(&mut self, part: &Part, name: &Name, value: &str) {
        self.walk().value(name, value, 0);
        let (options, context) = (self.options, &mut self.context);
        // These answers are too far from their puzzles to be paired with them.
        if *part != Part::Documents && name.role.is_answer() && !options.wants_only_answers() {
            context.entries.truncate(options.wants_answers().into());
            for entry in &mut context.entries {
                entry.fail(Cause::FarAnswers);
            }
        }
        let has_rules = !context.signs.is_empty() || !context.rules.is_empty();
        if *part == Part::Members && context.entries.is_empty() && has_rules {
            let cause = Cause::FarRules(name.text().into());
            context.fail(offset(self.text, value), cause);
        }
        self.require_columns();
    }

    fn walk(&mut self) -> Walk<'_, 'a> {
        Walk::new(self.text, &mut self.context)
    }

    fn is_whole_source(&self, value: &str) -> bool {
        self.lines.line == 1 && value == self.text.trim()
    }

    fn require_columns(&mut self) {
        let entries = &mut self.context.entries;
        // A missing answer is a record only in a file of answers.
        if !self.options.wants_only_answers() {
            entries.retain(|entry| !(entry.is_missing() && entry.is_answer()));
        }
        for entry in entries {
            pair::require_columns(entry, self.options);
        }
    }

    /// Makes records of the entries that were found, and forgets the rest.
    fn take(&mut self) {
        let mut entries = std::mem::take(&mut self.context.entries);
        entries.drain(..).for_each(|entry| self.add_record(entry));
        self.context.entries = entries;
        self.context.rules.clear();
        self.context.signs.clear();
    }

    fn add_record(&mut self, mut entry: Entry) {
        let (options, index) = (self.options, self.parsed.records.len());
        let line = self.line_of(entry.at);
        if !options.rules.is_empty() {
            let (mut statement, at) = (Statement::default(), entry.at);
            statement.rules = options.rules.to_vec();
            entry.apply(statement, |misfit| Cause::from(misfit).at(at));
        }
        let (text, columns) = self.text_and_columns(&mut entry);
        if let Ok(grid @ Grid::General(..)) = &mut entry.grid {
            if entry.lacks_regions && !options.wants_only_answers() {
                entry.grid = Err(Cause::NoRegions(grid.shape().side()).at(entry.at));
            } else {
                settle_marks(grid, options.marks);
            }
        }
        let mut has_solution = false;
        if let Some(Entry { name, .. }) = entry.answer.as_deref() {
            has_solution = match name.role.rank() {
                Some(Rank::Solution) => true,
                Some(Rank::Answer) | None => !options.wants_answers(),
                Some(Rank::Chosen | Rank::Reply) => false,
            };
            if options.wanted == Wanted::Scores && columns.is_empty() && !name.text().is_empty() {
                self.parsed.answer_names.push((index, name.text().into()));
            }
        }
        if let Some(extras) = entry.extras {
            self.parsed.extras.push((index, extras));
        }
        let answer = entry.answer.map(|answer| self.located(answer.grid));
        let puzzle = self.located(entry.grid);
        for mut sign in entry.signs {
            sign.line = Some(self.line_of(sign.at));
            // A sign is dropped if the puzzle states its rule.
            let is_unread = |grid| sign.is_unread_in(grid);
            if puzzle.as_ref().map_or(sign.lasts, is_unread) {
                self.parsed.signs.push((index, sign));
            }
        }
        self.parsed.records.push(Record {
            line,
            puzzle,
            answer,
            has_solution,
            text: place(self.start, text),
            columns,
        });
    }

    /// The text of an entry's record, and the columns that are kept for it.
    fn text_and_columns(&mut self, entry: &mut Entry) -> (Span, Range<u32>) {
        let (text, bytes, kept) = (self.text, self.bytes, &mut self.parsed.columns);
        let first = kept.len();
        match std::mem::take(&mut entry.home) {
            Home::Row(text, own) => (text, own),
            Home::Line { line, cells } => {
                let (start, end) = (line.start, line.end);
                if self.options.keeps_columns && !text[start..end].trim_start().starts_with('{') {
                    // Damaged cells and folded rules may reach beyond the line.
                    let within = |at: usize| at.clamp(start, end) - start;
                    headless::keep_line(&bytes[line], within(cells.start)..within(cells.end), kept);
                } else if self.options.keeps_columns
                    && let Err(error) = json::keep(text, bytes, line, kept)
                    && entry.grid.is_ok()
                {
                    entry.fail(Cause::Keys(json::complaint(&error)));
                }
                (start..after_ending(bytes, end), first..kept.len())
            }
            Home::Object(span) if self.options.keeps_fields() => {
                let outcome = json::keep(text, bytes, span, kept);
                (0..0, first..outcome.map_or(first, |()| kept.len()))
            }
            Home::Object(_) | Home::None => (0..0, 0..0),
        }
    }

    fn line_of(&mut self, at: usize) -> LineNumber {
        match self.is_by_line {
            true => self.lines.line,
            false => self.lines.line_of(at),
        }
    }

    /// Gives a fault its line, in place of its byte.
    fn located(&mut self, mut reading: Reading) -> Reading {
        if let Err(fault) = &mut reading {
            fault.line = self.line_of(std::mem::take(&mut fault.at));
        }
        reading
    }
}

/// Drops a grid's pencil marks, or says that they are to be written with it.
fn settle_marks(grid: &mut Grid, kept: KeptMarks) {
    if kept == KeptMarks::None {
        *grid = grid.puzzle().without_marks().into();
    } else if let Grid::General(puzzle, marks @ Marks::Dropped) = grid
        && puzzle.has_marks()
        && (kept == KeptMarks::All || marks_restrict(puzzle))
    {
        *marks = Marks::Kept;
    }
}
