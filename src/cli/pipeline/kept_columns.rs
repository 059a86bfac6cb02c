//! Brings the input's own columns to the results, for `--keep-columns` and `--fields`.

use std::sync::Arc;

use anyhow::{Result, anyhow, ensure};

use super::Block;
use crate::cli::messages::{Kind, Notes};
use crate::read::{Cause, Columns, Parsed, Raw, Record};
use crate::write::{Column, Name, Row, Selection, Subject, printable};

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
pub enum Puzzles {
    AsRead,
    /// New puzzles, made from those that were read.
    New,
    /// Shuffled puzzles. The grids in the input's columns are shuffled with them.
    Shuffled,
}

/// The names of the first record's columns, which decide the columns of the results.
pub(super) type Model = [Name];

/// The input's own columns for the current record of a block.
pub(super) struct Kept<'a> {
    request: &'a Request,
    block: &'a Block,
    columns: &'a Columns,
    values: Vec<Raw<'a>>,
    /// The column names for which `selection` was made, or `None` before the block's first record.
    names: Option<Vec<Name>>,
    selection: Selection,
    /// The first of the record's columns that has no place in the results.
    left_out: Option<Name>,
}

fn listed(names: impl IntoIterator<Item = impl AsRef<[u8]>>) -> String {
    let shown = |name: &[u8]| printable(&String::from_utf8_lossy(name));
    match &Vec::from_iter(names.into_iter().map(|name| shown(name.as_ref())))[..] {
        [] => "none".into(),
        names => names.join(","),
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
    let fields = first.map(|record| columns.of(&record.columns).iter());
    let names = fields.into_iter().flatten().map(|(name, _)| name.into());
    names.collect()
}

impl Request {
    /// JSON holds only UTF-8, so there a record is refused if a column that is wanted has other bytes.
    pub fn refuse_unwritable(&self, parsed: &mut Parsed) {
        let is_lost = |&(name, value): &(&[u8], Raw)| {
            let is_named = |field: &String| field.trim().as_bytes() == name.trim_ascii();
            !(is_utf8(name) && is_utf8(value.bytes()))
                && (self.fields.is_empty() || self.fields.iter().any(is_named))
        };
        for record in parsed.records.iter_mut().filter(|_| !self.has_header) {
            if record.puzzle.is_ok()
                && let Some((name, _)) = parsed.columns.of(&record.columns).iter().find(is_lost)
            {
                record.puzzle = Err(Cause::NotUtf8(listed([name])).on_line(record.line));
            }
        }
    }

    /// The results that `--fields` may name.
    fn offered(&self) -> Vec<Column> {
        [&self.own[..], &[Column::Clues]].concat()
    }

    fn selection(&self, model: &Model, names: &[Name]) -> Result<Selection> {
        if self.fields.is_empty() {
            let header = if self.has_header { model } else { names };
            return Ok(Selection::with_kept(header, names, &self.own, model));
        }
        let choice = Selection::with_kept(model, names, &self.offered(), &[]);
        choice.only(&self.fields).map_err(|unknown| {
            let names = listed(choice.names());
            anyhow!("--fields: there is no '{unknown}'; choose from {names}")
        })
    }

    /// A warning for each of `--fields` that names an input column but may have meant the command's result.
    fn name_clashes(&self, model: &Model) -> Vec<String> {
        let choice = Selection::with_kept(model, model, &self.offered(), &[]);
        let clash = |column: Column| {
            let may_differ = match column {
                Column::Puzzle => self.puzzles == Puzzles::New,
                Column::Solution => self.puzzles != Puzzles::Shuffled,
                _ => true,
            };
            let ours = choice.name_of(column)?;
            let is_like =
                |field: &&String| field.ends_with(&column.to_string()) && ours.ends_with(*field);
            let theirs = self.fields.iter().find(is_like)?;
            (may_differ && !self.fields.contains(&ours)).then(|| {
                format!("'{theirs}' is the input's own column, unchanged; the result is '{ours}'")
            })
        };
        self.offered().into_iter().filter_map(clash).collect()
    }
}

impl<'a> Kept<'a> {
    pub fn new(request: &'a Request, block: &'a Block, columns: &'a Columns) -> Self {
        Self {
            request,
            block,
            columns,
            values: Vec::new(),
            names: None,
            selection: Selection::default(),
            left_out: None,
        }
    }

    pub fn row(&self) -> Row<'_> {
        Row::new(&self.selection, &self.values)
    }

    /// Loads a record's columns. Fails if its source does not fit the header.
    pub fn take(&mut self, record: &Record, subject: &Subject, notes: &mut Notes) -> Result<()> {
        let (request, origin) = (self.request, subject.origin.unwrap_or_default());
        let model = self.block.model.as_deref().unwrap_or_default();
        let starts_source = self.block.offset == 0 && self.names.is_none();
        let columns = self.columns.of(&record.columns).iter();
        self.values.clear();
        self.values.extend(columns.clone().map(|(_, value)| {
            // A value that JSON cannot hold becomes null; its record is already marked unreadable.
            let fits = record.puzzle.is_ok() || request.has_header || is_utf8(value.bytes());
            if fits { value } else { Raw::Json(b"null") }
        }));
        let names = columns.map(|(name, _)| name);
        if !matches!(&self.names, Some(known) if names.clone().eq(known)) {
            let names = self.names.insert(names.clone().map(Name::from).collect());
            self.selection = request.selection(model, names)?;
            let left_out = self.selection.first_left_out(names.len());
            let left_out = left_out.filter(|_| request.fields.is_empty());
            self.left_out = left_out.map(|index| names[index].clone());
        }
        if starts_source && request.has_header && is_telling(record) {
            ensure!(
                self.left_out.is_none() && !self.selection.lacks_any(),
                "its columns ({}) differ from the earlier ones ({}), and csv has only one header; use --fields or --format json",
                listed(names),
                listed(model)
            );
        }
        if let Some(name) = &self.left_out {
            let why = "since the first record had no such column; --format json keeps it";
            let loss = || format!("'{}' is left out, {why}", listed([name]));
            notes.add(Kind::LOST_COLUMNS, origin, loss);
        }
        if subject.is_first {
            for clash in request.name_clashes(model) {
                notes.add(Kind::REMARK, origin, || clash);
            }
        }
        Ok(())
    }
}
