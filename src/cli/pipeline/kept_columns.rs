//! Brings the input's own columns to the results, for `--keep-columns` and `--fields`.

use std::sync::Arc;

use anyhow::{Result, anyhow, ensure};

use crate::grid::equivalence::Shuffle;
use crate::read::notation::Terms;
use crate::read::{self, Cause, Columns, Parsed, Record, Value};
use crate::write::text::printable;
use crate::write::{Column, Field, Name, Row, Selection};

/// What the user has asked for.
pub(super) struct Request {
    /// The command's columns.
    pub own: Vec<Column>,
    /// The names given to `--fields`. If empty, every column is written.
    pub fields: Vec<String>,
    /// Whether all records must share one header, as in `csv`.
    pub has_header: bool,
    pub puzzles: Puzzles,
}

/// Which puzzles a command's results are about.
#[derive(Clone, Copy, PartialEq)]
pub(in crate::cli) enum Puzzles {
    AsRead,
    /// New puzzles, made from those that were read.
    New,
    /// Shuffled puzzles. The grids in the input's columns are shuffled with them.
    Shuffled,
}

/// The names of the first record's columns, which decide the columns of the results.
pub(super) type Model = [Name];

/// The input's own columns for the current record.
pub(super) struct Kept<'a> {
    columns: &'a Columns,
    values: Vec<Value<'a>>,
    /// The column names for which `selection` was made, or `None` if it must be made again.
    names: Option<Vec<Name>>,
    selection: Selection,
    /// The first of the record's columns that has no place in the results.
    left_out: Option<Name>,
}

fn listed(names: impl IntoIterator<Item = impl AsRef<[u8]>>) -> String {
    let names = Vec::from_iter(
        names
            .into_iter()
            .map(|name| printable(&String::from_utf8_lossy(name.as_ref()))),
    );
    if names.is_empty() {
        "none".into()
    } else {
        names.join(",")
    }
}

fn is_utf8(bytes: &[u8]) -> bool {
    bytes.is_ascii() || str::from_utf8(bytes).is_ok()
}

/// Whether a record shows what columns its source has. A damaged one may have lost them.
fn is_telling(record: &Record) -> bool {
    record.puzzle.is_ok() || !record.columns.is_empty()
}

/// The column names of a source, judged from its first records.
pub(super) fn model(records: &[Record], columns: &Columns) -> Arc<Model> {
    let first = records.iter().take(20).find(|record| is_telling(record));
    first
        .into_iter()
        .flat_map(|record| columns.of(&record.columns).iter())
        .map(|(name, _)| name.into())
        .collect()
}

impl Request {
    /// JSON holds only UTF-8, so there a record is refused if a column that is wanted has other bytes.
    pub fn refuse_unwritable(
        &self,
        Parsed {
            records, columns, ..
        }: &mut Parsed,
    ) {
        for record in records
            .iter_mut()
            .filter(|record| !self.has_header && record.puzzle.is_ok())
        {
            let is_wanted = |name: &[u8]| {
                self.fields.is_empty()
                    || self
                        .fields
                        .iter()
                        .any(|field| field.trim().as_bytes() == name.trim_ascii())
            };
            let is_lost = |&(name, value): &(&[u8], Value)| {
                !(is_utf8(name) && is_utf8(value.bytes())) && is_wanted(name)
            };
            if let Some((name, _)) = columns.of(&record.columns).iter().find(is_lost) {
                record.puzzle = Err(Cause::NotUtf8(listed([name])).on_line(record.line));
            }
        }
    }

    /// All that `--fields` may name, for a record with these columns.
    fn choice(&self, model: &Model, names: &[Name]) -> Selection {
        Selection::with_kept(
            model,
            names,
            &[&self.own[..], &[Column::Clues]].concat(),
            &[],
        )
    }

    fn selection(&self, model: &Model, names: &[Name]) -> Result<Selection> {
        if self.fields.is_empty() {
            return Ok(Selection::with_kept(
                if self.has_header { model } else { names },
                names,
                &self.own,
                model,
            ));
        }
        let choice = self.choice(model, names);
        choice.only(&self.fields).map_err(|unknown| {
            anyhow!(
                "--fields: there is no '{unknown}'; choose from {}",
                listed(choice.names())
            )
        })
    }

    /// A warning for each of `--fields` that names an input column but may have meant the command's result.
    pub fn name_clashes(&self, model: &Model) -> Vec<String> {
        let choice = self.choice(model, model);
        let columns = self
            .own
            .iter()
            .chain(&[Column::Clues])
            .filter(|&&column| match column {
                Column::Puzzle => self.puzzles == Puzzles::New,
                Column::Solution => self.puzzles != Puzzles::Shuffled,
                _ => true,
            });
        let clash = |&column: &Column| {
            let ours = choice
                .name_of(column)
                .filter(|ours| !self.fields.contains(ours))?;
            let theirs = self
                .fields
                .iter()
                .find(|field| field.ends_with(column.name()) && ours.ends_with(*field))?;
            Some(format!(
                "'{theirs}' is the input's own column, unchanged; the result is '{ours}'"
            ))
        };
        columns.filter_map(clash).collect()
    }
}

impl<'a> Kept<'a> {
    pub fn new(columns: &'a Columns) -> Self {
        Self {
            columns,
            values: Vec::new(),
            names: None,
            selection: Selection::default(),
            left_out: None,
        }
    }

    /// Drops the cached selection. Call this before taking a record that has a different model.
    pub fn forget(&mut self) {
        self.names = None;
    }

    /// Loads a record's columns, with a message if one is left out. Fails if its source does not fit the header.
    pub fn take(
        &mut self,
        request: &Request,
        model: &Model,
        record: &Record,
        starts_source: bool,
    ) -> Result<Option<String>> {
        let columns = self.columns.of(&record.columns).iter();
        let names = columns.clone().map(|(name, _)| name);
        // A value that JSON cannot hold becomes null; its record is already marked unreadable.
        let is_written =
            |value: &Value| record.puzzle.is_ok() || request.has_header || is_utf8(value.bytes());
        self.values.clear();
        self.values.extend(columns.clone().map(|(_, value)| {
            Some(value)
                .filter(is_written)
                .unwrap_or(Value::Json(b"null"))
        }));
        if !self
            .names
            .as_ref()
            .is_some_and(|known| names.clone().eq(known))
        {
            let names = self.names.insert(names.map(Name::from).collect());
            self.selection = request.selection(model, names)?;
            let left_out = self
                .selection
                .first_left_out(names.len())
                .filter(|_| request.fields.is_empty());
            self.left_out = left_out.map(|index| names[index].clone());
        }
        if starts_source && request.has_header && is_telling(record) {
            ensure!(
                self.left_out.is_none() && !self.selection.lacks_any(),
                "its columns ({}) differ from the earlier ones ({}), and csv has only one header; use --fields or --format json",
                listed(columns.map(|(name, _)| name)),
                listed(model)
            );
        }
        Ok(self.left_out.as_ref().map(|name| format!("'{}' is left out, since the first record had no such column; --format json keeps it", listed([name]))))
    }
}

impl Row for Kept<'_> {
    fn selection(&self) -> &Selection {
        &self.selection
    }

    fn count(&self) -> usize {
        self.values.len()
    }

    fn kept(&self, index: usize) -> Field<'_> {
        match self.values.get(index) {
            Some(Value::Text(text)) => Field::Kept(text),
            Some(Value::Json(json)) => Field::KeptJson(json),
            None => Field::Null,
        }
    }
}

/// A record's columns, with the grids in them changed.
pub(super) struct Rewritten<'a> {
    row: &'a dyn Row,
    /// `None` for a column with no grid.
    texts: Vec<Option<Vec<u8>>>,
}

impl<'a> Rewritten<'a> {
    pub fn new(row: &'a dyn Row, terms: Terms, change: &Shuffle) -> Self {
        let text = |index| match row.kept(index) {
            Field::Kept(text) => read::rewritten(text, false, terms, change),
            Field::KeptJson(json) => read::rewritten(json, true, terms, change),
            _ => None,
        };
        Self {
            row,
            texts: (0..row.count()).map(text).collect(),
        }
    }
}

impl Row for Rewritten<'_> {
    fn selection(&self) -> &Selection {
        self.row.selection()
    }

    fn count(&self) -> usize {
        self.row.count()
    }

    fn kept(&self, index: usize) -> Field<'_> {
        match (self.row.kept(index), self.texts.get(index)) {
            (Field::Kept(_), Some(Some(text))) => Field::Kept(text),
            (Field::KeptJson(_), Some(Some(json))) => Field::KeptJson(json),
            (field, _) => field,
        }
    }
}
