//! Brings the input's own columns to the results, for `--keep-columns` and `--fields`.

use anyhow::{Result, anyhow, ensure};

use crate::input::{Columns, Original, Record, Value};
use crate::output::text::printable;
use crate::output::{Column, Field, Name, Row, Selection};

/// What the user has asked for.
pub(super) struct Request {
    /// The command's columns.
    pub own: Vec<Column>,
    /// Only these, if there are any.
    pub fields: Vec<String>,
    /// Whether all records must share one header, as in `csv`.
    pub has_header: bool,
    /// Whether the command's `puzzle` is another than the input's.
    pub changes_puzzles: bool,
}

/// The names of the first record's columns, which settle those of the results.
pub(super) type Model = [Name];

/// The record in hand.
#[derive(Default)]
pub(super) struct Keeper {
    columns: Columns,
    /// Those for which the selection was made, if it has been.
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

fn read(columns: &mut Columns, record: &Record, original: Original) -> serde_json::Result<()> {
    columns.read(
        original,
        record
            .puzzle
            .as_ref()
            .map_or(0, |grid| grid.numbers().len()),
    )
}

/// Whether a record shows what columns its source has. A damaged one may have lost them.
pub(super) fn is_telling(record: &Record, original: Original) -> bool {
    record.puzzle.is_ok() || matches!(original, Original::Row(..))
}

pub(super) fn names_in(record: &Record, original: Original) -> Vec<Name> {
    let mut columns = Columns::default();
    read(&mut columns, record, original).map_or_else(
        |_| Vec::new(),
        |()| columns.names().map(Name::from).collect(),
    )
}

impl Request {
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

    /// A word on each of the fields that is the input's, and may have been meant as ours.
    pub fn doubts(&self, model: &Model) -> Vec<String> {
        let choice = self.choice(model, model);
        let columns = self
            .own
            .iter()
            .chain(&[Column::Clues])
            .filter(|&&column| column != Column::Puzzle || self.changes_puzzles);
        let doubt = |&column: &Column| {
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
        columns.filter_map(doubt).collect()
    }
}

impl Keeper {
    /// Is to be called before a record under another model.
    pub fn forget(&mut self) {
        self.names = None;
    }

    /// Takes a record, and says what of it is lost. It is an error if its whole source does not fit.
    pub fn take(
        &mut self,
        request: &Request,
        model: &Model,
        (record, original): (&Record, Original),
        starts_source: bool,
    ) -> Result<Option<String>> {
        let read = read(&mut self.columns, record, original);
        let names = self.columns.names();
        if !self
            .names
            .as_ref()
            .is_some_and(|known| names.clone().eq(known))
        {
            let names = self.names.insert(names.map(Name::from).collect());
            self.selection = request.selection(model, names)?;
            let left_out = (0..names.len())
                .find(|&index| request.fields.is_empty() && !self.selection.keeps(index));
            self.left_out = left_out.map(|index| names[index].clone());
        }
        if let Err(error) = read {
            return Ok(record.puzzle.is_ok().then(|| {
                format!("the keys are left out, since this object is not JSON: {error}")
            }));
        }
        if starts_source && request.has_header && is_telling(record, original) {
            ensure!(
                self.left_out.is_none() && !self.selection.lacks_any(),
                "its columns ({}) differ from the earlier ones ({}), and csv has only one header; use --fields or --format json",
                listed(self.columns.names()),
                listed(model)
            );
        }
        Ok(self.left_out.as_ref().map(|name| format!("'{}' is left out, since the first record had no such column; --format json keeps it", listed([name]))))
    }
}

impl Row for Keeper {
    fn selection(&self) -> &Selection {
        &self.selection
    }

    fn kept(&self, index: usize) -> Field<'_> {
        match self.columns.value(index) {
            Some(Value::Text(text)) => Field::Kept(text),
            Some(Value::Json(json)) => Field::KeptJson(json),
            None => Field::Null,
        }
    }
}
