//! A table's header, and the record in each row under it.

use super::fields::{self, Fields};
use crate::board::Board;
use crate::input::fault::Cause;
use crate::input::frame::context::Context;
use crate::input::mentions::Mention;
use crate::input::record::Form;
use crate::input::roles::{self, Claim, Company, Name, Part, Role};
use crate::input::text::{Line, LineNumber};

/// The likeliest is last.
pub(super) const DELIMITERS: [u8; 4] = *b"|\t;,";
const MOST_COLUMNS: usize = 1000;
/// How many rows with no grid may come before the first that shows it to be a table.
const MOST_DOUBTFUL: usize = 100;

#[derive(Clone, Debug, PartialEq)]
pub(in crate::input) struct Header {
    line: LineNumber,
    pub(super) delimiter: u8,
    names: Vec<Name>,
    mentions_rules: bool,
    /// Settled by the first row that holds a grid; until then the header may be only prose.
    columns: Option<Columns>,
    /// Lines with no grid that are damaged rows, if this turns out to be a table.
    pub(super) doubtful: Vec<Part>,
}

#[derive(Clone, Copy, Debug, PartialEq)]
struct Columns {
    puzzle: usize,
    answer: Option<usize>,
}

impl Header {
    /// The header that this line would be: it has two or more fields with letters in them.
    pub(super) fn of(Line { number, text }: Line, cx: &mut Context) -> Option<Self> {
        let delimiters = DELIMITERS
            .into_iter()
            .filter(|&delimiter| text.as_bytes().contains(&delimiter));
        let splits = delimiters
            .filter_map(|delimiter| Some((delimiter, fields::split(text, delimiter, cx)?)));
        let (delimiter, fields) = splits
            .max_by_key(|(_, fields)| fields.len())
            .filter(|(_, fields)| (2..=MOST_COLUMNS).contains(&fields.len()))?;
        let names = Vec::from_iter(fields.iter().map(|field| Name::of(field, cx.options)));
        let header = Self {
            line: number,
            delimiter,
            mentions_rules: names.iter().any(|name| name.mention != Mention::None),
            names,
            columns: None,
            doubtful: Vec::new(),
        };
        let worded = fields
            .iter()
            .filter(|field| field.contains(char::is_alphabetic))
            .count();
        (worded >= 2 || fields.len() < cx.options.shape.side() && header.names_puzzle())
            .then_some(header)
    }

    /// That of a row of so many lines.
    #[inline]
    pub fn form(&self, lines: usize) -> Form {
        Form::Row {
            header: self.line,
            delimiter: self.delimiter,
            lines: lines as u16,
        }
    }

    pub(super) fn is_settled(&self) -> bool {
        self.columns.is_some()
    }

    pub(super) fn names_puzzle(&self) -> bool {
        self.names.iter().any(|name| name.role == Role::Puzzle)
    }

    /// The fields of the puzzle and of any answer, in a row with nothing unusual about it.
    #[inline]
    pub fn plain_row<'a>(&self, line: &'a [u8]) -> Option<(&'a [u8], Option<&'a [u8]>)> {
        let columns = self.columns.filter(|_| !self.mentions_rules)?;
        let (mut puzzle, mut answer, mut start, mut count) = (None, None, 0, 0);
        for end in memchr::memchr_iter(self.delimiter, line).chain([line.len()]) {
            let field = match &line[start..end] {
                [b'"', inner @ .., b'"'] if memchr::memchr(b'"', inner).is_none() => inner,
                [b'"', ..] => return None,
                field => field,
            };
            if count == columns.puzzle {
                puzzle = Some(field);
            } else if Some(count) == columns.answer {
                answer = Some(field);
            }
            (start, count) = (end + 1, count + 1);
        }
        Some((puzzle.filter(|_| count == self.names.len())?, answer))
    }

    fn fitting_fields<'a>(&self, line: Line<'a>, cx: &mut Context) -> Option<Fields<'a>> {
        fields::split(line.text, self.delimiter, cx)
            .filter(|fields| fields.len() == self.names.len())
    }

    pub(super) fn fits(&self, line: Line, cx: &mut Context) -> bool {
        self.fitting_fields(line, cx).is_some()
    }

    /// Whether the line is a whole row by itself, and so no comment or part of a quoted field.
    pub(super) fn is_whole_row(&self, line: Line, cx: &mut Context) -> bool {
        self.fitting_fields(line, cx)
            .is_some_and(|fields| !self.grids(line, &fields, cx).is_empty())
    }

    /// Notes a line that has this table's fields but no grid. False if it is not like that.
    pub(super) fn doubt(&mut self, line: Line, cx: &mut Context) -> bool {
        let is_doubtful = (self.names_puzzle()
            || line.text.starts_with(|c: char| c.is_ascii_digit()))
            && self.doubtful.len() < MOST_DOUBTFUL
            && self.fits(line, cx);
        if is_doubtful {
            self.doubtful.push(Part {
                form: self.form(1),
                ..Part::damaged(line.fault(0, Cause::NoGrid))
            });
        }
        is_doubtful
    }

    /// The record in a line, unless the line is no row of this table.
    pub(super) fn row(&mut self, line: Line, cx: &mut Context) -> Option<Part> {
        let mut puzzle = self.record(line, cx)?;
        puzzle.form = self.form(line.text.split('\n').count());
        let fields = self
            .mentions_rules
            .then(|| fields::split(line.text, self.delimiter, cx))
            .flatten()
            .unwrap_or_default();
        let mut columns = self
            .names
            .iter()
            .zip(&fields)
            .filter(|(name, _)| name.mention != Mention::None);
        if let Some((name, _)) = columns.find(|(name, field)| name.mention.is_borne_out_by(field)) {
            puzzle.lose_rules(name, cx.options);
        }
        Some(puzzle)
    }

    fn record(&mut self, line: Line, cx: &mut Context) -> Option<Part> {
        let faulty = |at, cause| Some(Part::damaged(line.fault(at, cause)));
        let Some(fields) = fields::split(line.text, self.delimiter, cx) else {
            return faulty(line.text.rfind('"')?, Cause::OpenQuote)
                .filter(|_| self.is_settled() || self.names_puzzle());
        };
        let fits = fields.len() == self.names.len();
        let is_json = || line.text.trim_start().starts_with(['[', '{']);
        // One grid alone is a row, if it may have lost the answer beside it or be that answer.
        let is_half = || {
            self.names[0].role == Role::Puzzle
                && self.names[1].role.rank().is_some()
                && Board::from_ascii(fields[0].as_bytes()).is_some()
        };
        if fields.len() < 2 && !is_half()
            || !self.is_settled() && (!fits && !self.names_puzzle() || is_json())
        {
            return None;
        }
        let settled = self.columns.map(|columns| Part {
            answer: columns
                .answer
                .filter(|_| cx.options.wants_answers())
                .map(|column| Box::new(self.part(line, &fields, column, cx))),
            ..self.part(line, &fields, columns.puzzle, cx)
        });
        if fits && settled.as_ref().is_some_and(|puzzle| puzzle.grid.is_ok()) {
            return settled.map(unnamed);
        }
        let grids = self.grids(line, &fields, cx);
        let repeats_header = self.names.iter().any(|name| {
            name.role == Role::Puzzle && fields.iter().any(|field| field == name.text())
        });
        if grids.is_empty()
            && (repeats_header || !fits || self.names.iter().all(|name| name.role == Role::Other))
        {
            return None;
        }
        let puzzle = settled.or_else(|| self.settle(line, &fields, grids.clone(), cx))?;
        // With a field too many or too few, a full grid may be the answer out of its place, and
        // any other grid the puzzle of a row that has lost its line break.
        let is_hidden = |grid: &Part| {
            grid.column >= self.names.len() - 1
                && grid.column != puzzle.column
                && !(grid.resembles(puzzle.numbers()) && grid.could_answer(&puzzle)
                    || grid.column < self.names.len() && grid.is_full())
        };
        let is_cut = puzzle.answer.is_some()
            && fields
                .iter()
                .skip(self.names.len())
                .any(|field| !field.is_empty());
        if !fits
            && (puzzle.grid.is_err() || puzzle.is_full() || is_cut || grids.iter().any(is_hidden))
        {
            return faulty(0, Cause::Fields(fields.len(), self.names.len()));
        }
        Some(unnamed(puzzle))
    }

    /// Finds the puzzle and its answer by their names and by this row, and keeps to their columns.
    fn settle(
        &mut self,
        line: Line,
        fields: &Fields,
        mut parts: Vec<Part>,
        cx: &mut Context,
    ) -> Option<Part> {
        // A number under `puzzle` is all that is left of one, if only an answer stands beside it.
        let has_only_answers =
            !parts.is_empty() && parts.iter().all(|part| part.name.role != Role::Other);
        for (column, name) in self.names.iter().enumerate() {
            let field = fields.get(column).map_or("", |field| field);
            let is_due = name.misses_grid(field) || name.role == Role::Puzzle && has_only_answers;
            if is_due && !parts.iter().any(|part| part.column == column) {
                // An empty field says nothing against its column.
                let claim = if field.is_empty() && name.role == Role::Puzzle {
                    Claim::Cells
                } else {
                    Claim::Name
                };
                parts.push(Part {
                    claim,
                    ..self.part(line, fields, column, cx)
                });
            }
        }
        parts.sort_by_key(|part| part.column);
        let has_answer_column = self.names.iter().any(|name| name.role.rank().is_some());
        cx.assign(&mut parts, 0, Company::Row);
        let is_only_answer = parts
            .first()
            .is_none_or(|part| part.name.role.rank().is_some() && part.is_full());
        if is_only_answer
            && has_answer_column
            && fields
                .iter()
                .zip(&self.names)
                .any(|(field, name)| field.is_empty() && !name.text().is_empty())
        {
            return Some(Part::damaged(line.fault(0, Cause::NoGrid)));
        }
        let mut puzzle = parts.into_iter().next()?;
        roles::require_columns(&mut puzzle, cx.options);
        if fields.len() == self.names.len() && puzzle.grid.is_ok() && !is_only_answer {
            let answer = puzzle.answer.as_ref().map(|answer| answer.column);
            self.columns = Some(Columns {
                puzzle: puzzle.column,
                answer,
            });
        }
        puzzle.answer.take_if(|_| !cx.options.wants_answers());
        Some(puzzle)
    }

    /// The fields that hold a grid, sound or damaged.
    fn grids(&self, line: Line, fields: &Fields, cx: &Context) -> Vec<Part> {
        (0..fields.len())
            .filter_map(|column| self.grid(line, fields, column, cx))
            .collect()
    }

    fn grid(&self, line: Line, fields: &Fields, column: usize, cx: &Context) -> Option<Part> {
        let (field, name) = (
            fields.get(column)?,
            self.names.get(column).cloned().unwrap_or_default(),
        );
        let text = field
            .strip_prefix('#')
            .filter(|_| column == 0)
            .unwrap_or(field);
        let grid = cx.grid_in(text, line.number, &name, name.role.rank().is_some())?;
        Some(Part {
            name,
            column,
            ..Part::new(line.number, grid)
        })
    }

    /// A field that must hold a grid.
    fn part(&self, line: Line, fields: &Fields, column: usize, cx: &Context) -> Part {
        self.grid(line, fields, column, cx).unwrap_or_else(|| {
            let at = fields
                .get(column)
                .and_then(|field| line.text.find(&**field))
                .unwrap_or(0);
            let name = self.names[column].clone();
            let fault = line.fault(at, Cause::Missing(name.text().into()));
            Part {
                name,
                column,
                ..Part::damaged(fault)
            }
        })
    }
}

/// A row has its own answer, so its columns' names say nothing of the rows around it.
fn unnamed(mut puzzle: Part) -> Part {
    puzzle
        .answer
        .iter_mut()
        .for_each(|answer| answer.name = Name::default());
    Part {
        name: Name::default(),
        ..puzzle
    }
}
