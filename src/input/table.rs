//! Tables with a header line and a puzzle in each row.

use std::cell::RefCell;

use super::fault::{Cause, Line};
use super::names::{self, Kinship, Options, Role};
use super::reader::grid_in;
use super::record::{Bare, Reading, Record};

pub(super) struct Table {
    delimiter: u8,
    splitter: Box<Splitter>,
    names: Vec<String>,
    roles: Vec<Role>,
    /// Settled by the first row that holds a grid; until then the header may be only prose.
    columns: Option<Columns>,
    /// Lines with no grid that are damaged rows, if this turns out to be a table.
    pub doubtful: Vec<Record>,
}

#[derive(Clone, Copy)]
struct Columns {
    puzzle: usize,
    answer: Option<usize>,
}

/// Building a CSV parser takes far longer than running it, so each table keeps one.
struct Splitter(RefCell<csv_core::Reader>);

impl Splitter {
    fn new(delimiter: u8) -> Self {
        Self(
            csv_core::ReaderBuilder::new()
                .delimiter(delimiter)
                .build()
                .into(),
        )
    }

    /// The fields of one record, or `None` while a quote is open.
    fn split(&self, text: &str) -> Option<Vec<String>> {
        let mut csv = self.0.borrow_mut();
        csv.reset();
        let input = format!("{text}\n");
        let (mut rest, mut field, mut fields) =
            (input.as_bytes(), vec![0; input.len()], Vec::new());
        while !rest.is_empty() {
            let (csv_core::ReadFieldResult::Field { .. }, read, written) =
                csv.read_field(rest, &mut field)
            else {
                return text.is_empty().then(Vec::new);
            };
            fields.push(String::from_utf8_lossy(&field[..written]).trim().to_owned());
            rest = &rest[read..];
        }
        Some(fields)
    }
}

impl Table {
    /// The table that this line would head: it has two or more fields with letters in them.
    pub fn headed_by(text: &str, options: &Options) -> Option<Self> {
        let count = |delimiter: &u8| text.bytes().filter(|byte| byte == delimiter).count();
        let delimiter = b"|\t;,"
            .iter()
            .copied()
            .max_by_key(count)
            .filter(|d| (1..1000).contains(&count(d)))?;
        let splitter = Box::new(Splitter::new(delimiter));
        let names = splitter.split(text)?;
        let roles: Vec<Role> = names.iter().map(|name| options.role(name)).collect();
        let is_header = names
            .iter()
            .filter(|name| name.contains(char::is_alphabetic))
            .count()
            >= 2
            || names.len() < 9 && roles.contains(&Role::Puzzle);
        is_header.then_some(Self {
            delimiter,
            splitter,
            names,
            roles,
            columns: None,
            doubtful: Vec::new(),
        })
    }

    pub fn is_settled(&self) -> bool {
        self.columns.is_some()
    }

    pub fn names_puzzle(&self) -> bool {
        self.roles.contains(&Role::Puzzle)
    }

    pub fn leaves_quote_open(&self, text: &str) -> bool {
        (self.is_settled() || self.names_puzzle())
            && text.contains('"')
            && self.splitter.split(text).is_none()
    }

    /// The puzzle, and the answer if it is wanted, of a row with nothing unusual about it.
    #[inline]
    pub fn plain_row<'a>(&self, line: &'a [u8], options: &Options) -> Option<Bare<'a>> {
        let columns = self.columns?;
        let (mut puzzle, mut answer, mut start, mut count) = (None, None, 0, 0);
        for end in memchr::memchr_iter(self.delimiter, line).chain([line.len()]) {
            let field = match &line[start..end] {
                [b'"', inner @ .., b'"'] => inner,
                [b'"', ..] => return None,
                field => field,
            };
            if count == columns.puzzle {
                puzzle = Some(field);
            } else if options.answers && Some(count) == columns.answer {
                answer = Some(field);
            }
            (start, count) = (end + 1, count + 1);
        }
        Some((puzzle.filter(|_| count == self.names.len())?, answer))
    }

    /// Whether the line is a whole row by itself, and so no part of a quoted field above it.
    pub fn is_whole_row(&self, text: &str, options: &Options) -> bool {
        let holds_grid = |field: &String| grid_in(field, options).is_some();
        self.splitter
            .split(text)
            .is_some_and(|f| f.len() == self.names.len() && f.iter().any(holds_grid))
    }

    /// Notes a line that has this table's fields but no grid. False if it is not like that.
    pub fn doubt(&mut self, line: Line) -> bool {
        let fits = self
            .splitter
            .split(line.text)
            .is_some_and(|fields| fields.len() == self.names.len());
        let is_doubtful = fits
            && self.doubtful.len() < 100
            && line.text.starts_with(|c: char| c.is_ascii_digit());
        self.doubtful.extend(
            is_doubtful.then(|| Record::new(line.number, Err(line.fault(0, Cause::NoGrid)))),
        );
        is_doubtful
    }

    /// The record in a line, unless the line is no row of this table.
    pub fn row(&mut self, line: Line, options: &Options) -> Option<Record> {
        let Some(fields) = self.splitter.split(line.text) else {
            let fault = line.fault(line.text.rfind('"').unwrap_or(0), Cause::OpenQuote);
            return self
                .leaves_quote_open(line.text)
                .then(|| Record::new(line.number, Err(fault)));
        };
        let is_header = fields
            .iter()
            .any(|field| options.role(field) == Role::Puzzle && self.names.contains(field));
        if fields.len() < 2 || is_header && !self.is_whole_row(line.text, options) {
            return None;
        }
        let fits = fields.len() == self.names.len();
        let faulty = |cause| Some(Record::new(line.number, Err(line.fault(0, cause))));
        let read = |column: usize| self.read(line, &fields, column, options);
        let columns = match self.columns {
            Some(columns) => columns,
            None if !fits && !self.names_puzzle()
                || line.text.trim_start().starts_with(['[', '{']) =>
            {
                return None;
            }
            None => match self.choose_columns(line, &fields, options)? {
                Ok(columns) => columns,
                Err(cause) => return faulty(cause),
            },
        };
        let holds_grid = fields.iter().any(|field| grid_in(field, options).is_some());
        let record = Record {
            line: line.number,
            puzzle: read(columns.puzzle),
            answer: columns.answer.map(read),
        };
        if !(holds_grid || fits && self.roles.iter().any(|&role| role != Role::Other)) {
            return None;
        }
        // With a field too many or too few, a full grid may be the answer out of its place.
        if !fits && (record.puzzle.is_err() || record.is_full()) {
            return faulty(Cause::Fields(fields.len(), self.names.len()));
        }
        if fits && record.puzzle.is_ok() && self.roles[columns.puzzle] != Role::Answer {
            self.columns = Some(columns);
        }
        Some(record)
    }

    fn read(&self, line: Line, fields: &[String], column: usize, options: &Options) -> Reading {
        let field = fields.get(column).map_or("", String::as_str);
        let at = line.text.find(field).unwrap_or(0);
        let missing = || Err(line.fault(at, Cause::Missing(self.names[column].clone())));
        grid_in(field, options)
            .unwrap_or_else(missing)
            .map_err(|mut fault| {
                fault.line = line.number;
                fault
            })
    }

    /// Which columns hold the puzzle and its answer, going by their names and by this row.
    fn choose_columns(
        &self,
        line: Line,
        fields: &[String],
        options: &Options,
    ) -> Option<Result<Columns, Cause>> {
        let grids: Vec<Option<Record>> = fields
            .iter()
            .map(|field| Some(Record::new(line.number, grid_in(field, options)?)))
            .collect();
        let named = |role| (0..self.names.len()).filter(move |&column| self.roles[column] == role);
        let has_grid = |column: &usize| grids.get(*column).is_some_and(Option::is_some);
        let others: Vec<usize> = named(Role::Other).filter(has_grid).collect();
        let answer = named(Role::Answer)
            .min_by_key(|c| (!names::is_submitted(&self.names[*c]), !has_grid(c)));
        // A column called "puzzle" may only number the puzzles.
        let is_number =
            |column: &usize| fields.get(*column).is_some_and(|field| names::is_id(field));
        let columns = |puzzle, other| {
            Some(Ok(Columns {
                puzzle,
                answer: answer.filter(|&a| a != puzzle).or(other),
            }))
        };
        if let Some(puzzle) =
            named(Role::Puzzle).find(|column| !is_number(column) || others.is_empty())
        {
            return columns(puzzle, others.first().copied());
        }
        match (&others[..], &options.column) {
            ([], _) if answer.is_some() && fields.iter().any(String::is_empty) => {
                Some(Err(Cause::NoGrid))
            }
            ([], _) if !answer.iter().any(has_grid) => None,
            (_, Some(column)) if !self.names_puzzle() => {
                Some(Err(Cause::NoSuchColumn(column.clone())))
            }
            ([], _) => columns(answer?, None),
            (&[only], _) => columns(only, None),
            (&[a, b, ..], _) => match names::kinship(grids[a].as_ref()?, grids[b].as_ref()?) {
                Kinship::PuzzleThenAnswer => columns(a, Some(b)),
                Kinship::AnswerThenPuzzle => columns(b, Some(a)),
                Kinship::Unrelated => Some(Err(Cause::Doubt(
                    self.names[a].clone(),
                    self.names[b].clone(),
                ))),
            },
        }
    }
}
