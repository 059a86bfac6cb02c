//! Lines to records: which layout each line belongs to.

use super::fault::{Line, Trouble};
use super::grids::{Gap, Grids};
use super::list::Lists;
use super::names::Options;
use super::record::{Bare, LineNumber, Reading, Record};
use super::row::Row;
use super::sections::{Label, Sections};
use super::symbol::{Symbol, is_cell};
use super::table::Table;
use super::tokens::OPENERS;
use super::wrapped::Wrapped;
use super::{line_record, one_line};
use crate::board::{Board, Cell};

/// The most lines that one quoted field of a table may span.
const LONGEST_FIELD: usize = 1000;

#[derive(Default)]
pub(super) struct Reader {
    options: Options,
    number: LineNumber,
    table: Option<Table>,
    /// The lines of a table's row, while one of its quotes is open.
    unfinished: Vec<String>,
    lists: Lists,
    /// What led up to the list that is open.
    list_label: Label,
    grids: Grids,
    wrapped: Wrapped,
    sections: Sections,
    /// Whether any line so far had a record in it or in its making.
    has_content: bool,
    /// Whether any record took more than its own line to read.
    pub has_structure: bool,
}

impl Reader {
    pub fn new(options: Options) -> Self {
        Self {
            options,
            ..Self::default()
        }
    }

    pub fn next_line_number(&self) -> LineNumber {
        self.number + 1
    }

    /// Reads one line, given without its ending, and adds any records that it completes.
    #[inline]
    pub fn line(&mut self, line: &[u8], records: &mut Vec<Record>) -> Result<(), Trouble> {
        self.number += 1;
        if self
            .plain(line)
            .is_some_and(|bare| Record::push_bare(records, self.number, bare))
        {
            self.has_content = true;
            return Ok(());
        }
        let text = String::from_utf8_lossy(line);
        let result = self.join_quoted(text.trim_matches(['\u{feff}', '\u{1a}']));
        self.has_content |= !self.sections.done.is_empty();
        records.extend(self.sections.done.drain(..));
        result
    }

    /// Adds the records that the end of the text completes.
    pub fn end(&mut self, records: &mut Vec<Record>) -> Result<(), Trouble> {
        let result = self.give_up_quote(self.number + 1);
        self.lists.end(self.number, &self.options);
        self.grids.end();
        self.collect();
        self.sections.end();
        records.extend(self.sections.done.drain(..));
        result
    }

    /// The short cut for bulk files: a bare puzzle, one with a bare answer, or a plain table row.
    #[inline]
    fn plain<'a>(&self, line: &'a [u8]) -> Option<Bare<'a>> {
        if self.lists.is_open()
            || !self.grids.is_idle()
            || !self.sections.is_idle()
            || !self.unfinished.is_empty()
        {
            return None;
        }
        match (&self.table, line.split_at_checked(Cell::COUNT)?) {
            (_, (puzzle, [])) => Some((puzzle, None)),
            (Some(table), _) if !matches!(line[0], b'#' | b'%' | b'/' | b' ') => {
                table.plain_row(line, &self.options)
            }
            (None, (puzzle, [b',' | b';' | b'\t' | b' ' | b':', answer @ ..])) => {
                Some((puzzle, Some(answer)))
            }
            _ => None,
        }
    }

    /// Makes one line of a table's row whose quoted field spans several.
    fn join_quoted(&mut self, text: &str) -> Result<(), Trouble> {
        let Some(table) = &self.table else {
            return self.classify(Line {
                number: self.number,
                text,
            });
        };
        if !self.unfinished.is_empty()
            && (self.unfinished.len() == LONGEST_FIELD || table.is_whole_row(text, &self.options))
        {
            self.give_up_quote(self.number)?;
            return self.join_quoted(text);
        }
        if self.unfinished.is_empty() && (is_comment(text) || !table.leaves_quote_open(text)) {
            return self.classify(Line {
                number: self.number,
                text,
            });
        }
        self.unfinished.push(text.to_owned());
        if self.unfinished.len() > 1 && text.matches('"').count() % 2 == 1 {
            let lines = std::mem::take(&mut self.unfinished);
            return self.classify(Line {
                number: self.number + 1 - lines.len() as u64,
                text: &lines.join("\n"),
            });
        }
        Ok(())
    }

    /// Reads by themselves the lines, just before `next`, that an unclosed quote held back.
    fn give_up_quote(&mut self, next: LineNumber) -> Result<(), Trouble> {
        let lines = std::mem::take(&mut self.unfinished);
        let numbers = next - lines.len() as u64..;
        lines
            .iter()
            .zip(numbers)
            .try_for_each(|(text, number)| self.classify(Line { number, text }))
    }

    fn classify(&mut self, line: Line) -> Result<(), Trouble> {
        let text = line.text.trim();
        if text.contains('\0')
            && !self.has_content
            && self.grids.is_idle()
            && one_line::runs(line).is_empty()
        {
            return Err(Trouble::Binary);
        }
        // Eight tabs are a spreadsheet's empty row.
        if text.is_empty() && line.text.matches('\t').count() < 8 || is_comment(text) {
            self.grids.gap(Gap::BLANK_LINE);
        } else if self.lists.is_open() && self.lists.line(line, &self.options)? {
            self.has_structure = true;
        } else if let Some(record) = self.table_row(line) {
            self.has_structure = true;
            self.push(record, Label::default());
        } else if let Some(name) = section_name(text) {
            self.end_grid();
            self.sections.open(self.options.role(name));
        } else if !self.starts_list(line)? {
            match line_record::read(line, &self.options) {
                Some((record, label)) => self.push(record, label),
                None => self.row_or_prose(line)?,
            }
        }
        self.collect();
        Ok(())
    }

    fn table_row(&mut self, line: Line) -> Option<Record> {
        let table = self
            .table
            .as_mut()
            .filter(|_| line.text.contains(char::is_alphanumeric))?;
        let is_spreadsheet = !table.is_settled()
            && Row::parse(line)
                .is_some_and(|row| row.is_sound() && row.count(|s| !s.is_cell()) == 0);
        let record = (!is_spreadsheet)
            .then(|| table.row(line, &self.options))
            .flatten();
        if record.is_some() {
            self.sections.done.extend(table.doubtful.drain(..));
        } else if !table.is_settled() && (is_spreadsheet || !table.doubt(line)) {
            self.table = None;
        }
        record
    }

    fn starts_list(&mut self, line: Line) -> Result<bool, Trouble> {
        let Some(start) = line.text.find(OPENERS) else {
            return Ok(false);
        };
        let lead = Line {
            text: &line.text[..start],
            ..line
        };
        if !one_line::runs(lead).is_empty() || !self.lists.line(line, &self.options)? {
            return Ok(false);
        }
        self.list_label = Label::of(lead.text, &self.options);
        self.grids.end();
        Ok(true)
    }

    fn row_or_prose(&mut self, line: Line) -> Result<(), Trouble> {
        let row = Row::parse(line);
        let has_text = line.text.contains(char::is_alphanumeric);
        if has_text
            && !row.as_ref().is_some_and(Row::is_sound)
            && let Some(record) = self.wrapped.line(line, row.is_none())
        {
            self.push(record, Label::default());
            return Ok(());
        }
        if let Some(row) = row {
            return self.grids.row(row);
        }
        if !has_text {
            self.grids.gap(Gap::RULE);
            return Ok(());
        }
        self.end_grid();
        self.sections.announce(Label::of(line.text, &self.options));
        let settled = self.table.as_ref().is_some_and(Table::is_settled);
        let header =
            Table::headed_by(line.text, &self.options).filter(|new| !settled || new.names_puzzle());
        if header.is_some() {
            self.sections.announce(Label::default());
            self.table = header;
        }
        Ok(())
    }

    fn push(&mut self, record: Record, label: Label) {
        self.end_grid();
        self.sections.push(record, label, &self.options);
    }

    fn end_grid(&mut self) {
        self.grids.end();
        self.collect();
    }

    /// Passes on what the layouts that span lines have completed.
    fn collect(&mut self) {
        self.has_structure |= self.grids.done.iter().any(|record| record.puzzle.is_ok());
        for record in self.grids.done.drain(..) {
            self.sections.push(record, Label::default(), &self.options);
        }
        for record in self.lists.done.drain(..) {
            self.sections.push(record, self.list_label, &self.options);
        }
    }
}

fn is_comment(text: &str) -> bool {
    ["#", "%", "//"]
        .iter()
        .any(|opener| text.trim_start().starts_with(opener))
}

/// The `Puzzle` of `[Puzzle]`.
fn section_name(text: &str) -> Option<&str> {
    let name = text.strip_prefix('[')?.strip_suffix(']')?;
    let is_name = name.chars().all(|c| c.is_alphanumeric() || c == ' ') && name.len() <= 30;
    let is_word = |word: &str| {
        word.len() > 1 && !Symbol::of_word(word).is_cell() && !word.chars().all(is_cell)
    };
    (is_name
        && name.starts_with(char::is_alphabetic)
        && name.split(' ').next().is_some_and(is_word))
    .then_some(name)
}

/// The first grid in the text of a field or a string, in any layout.
pub(super) fn grid_in(text: &str, around: &Options) -> Option<Reading> {
    if let Some(board) = Board::from_ascii(text.as_bytes()) {
        return Some(Ok(board.into()));
    }
    // A list in a string is read, and the strings in that list, but nothing deeper.
    if text.len() < 5 || !text.contains(|c: char| c.is_ascii_digit()) || around.depth == 2 {
        return None;
    }
    let options = Options {
        depth: around.depth + 1,
        ..Options::default()
    };
    let (mut reader, mut records) = (Reader::new(options), Vec::new());
    let read = text
        .lines()
        .try_for_each(|line| reader.line(line.as_bytes(), &mut records));
    let read = read.and_then(|()| reader.end(&mut records));
    read.ok()
        .and(records.into_iter().next())
        .map(|record| record.puzzle)
}
