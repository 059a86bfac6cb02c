//! Records' own columns or keys, just as they were written.

use std::ops::Range;

use serde::de::IgnoredAny;

use super::json::path;
use super::{as_text, json};

/// A column's value as it was written.
#[derive(Clone, Copy)]
pub(crate) enum Raw<'a> {
    Text(&'a [u8]),
    Json(&'a [u8]),
}

impl<'a> Raw<'a> {
    /// As JSON, if it is a table's field that holds a list or an object.
    pub(super) fn as_json(self) -> Self {
        let is_json = |text| serde_json::from_slice::<IgnoredAny>(text).is_ok();
        match self {
            Self::Text(text @ [b'[' | b'{', ..]) if is_json(text) => Self::Json(text),
            value => value,
        }
    }

    /// With this text in place of its own, if there is one.
    pub fn replaced(self, other: &'a Option<Vec<u8>>) -> Self {
        match (self, other) {
            (Self::Text(_), Some(text)) => Self::Text(text),
            (Self::Json(_), Some(json)) => Self::Json(json),
            (own, None) => own,
        }
    }

    pub fn bytes(self) -> &'a [u8] {
        let (Self::Text(bytes) | Self::Json(bytes)) = self;
        bytes
    }
}

/// Where a column's name starts, where its value starts and ends, and whether that is JSON.
struct Column([usize; 3], bool);

/// The columns of many records, in one buffer.
#[derive(Default)]
pub(crate) struct Columns {
    bytes: Vec<u8>,
    columns: Vec<Column>,
}

impl Columns {
    pub fn clear(&mut self) {
        self.bytes.clear();
        self.columns.clear();
    }

    pub(super) fn len(&self) -> u32 {
        self.columns.len() as u32
    }

    pub(super) fn push(&mut self, name: &[u8], value: Raw) {
        let start = self.bytes.len();
        self.bytes.extend_from_slice(name);
        self.bytes.extend_from_slice(value.bytes());
        let places = [start, start + name.len(), self.bytes.len()];
        let is_json = matches!(value, Raw::Json(_));
        self.columns.push(Column(places, is_json));
    }

    /// Adds a column that has no header, and names it by its position.
    pub(super) fn push_nameless(&mut self, index: usize, text: &[u8]) {
        self.push(format!("column{}", index + 1).as_bytes(), Raw::Text(text));
    }

    /// One record's columns.
    pub fn of(&self, record: &Range<u32>) -> Fields<'_> {
        Fields {
            bytes: &self.bytes,
            columns: &self.columns[record.start as usize..record.end as usize],
        }
    }
}

#[derive(Clone, Copy)]
pub(crate) struct Fields<'a> {
    bytes: &'a [u8],
    columns: &'a [Column],
}

impl<'a> Fields<'a> {
    /// Each name with its value.
    pub fn iter(self) -> impl Iterator<Item = (&'a [u8], Raw<'a>)> + Clone {
        let columns = self.columns.iter();
        columns.map(move |&Column([name, value, end], is_json)| {
            let kind = if is_json { Raw::Json } else { Raw::Text };
            (&self.bytes[name..value], kind(&self.bytes[value..end]))
        })
    }

    /// About how many bytes they took in their source.
    pub(super) fn size(self) -> usize {
        let size = |Column([start, _, end], _): &Column| end - start + 8;
        self.columns.iter().map(size).sum()
    }

    /// Calls `take` with each value that a path leads to, or with `None` at a dead end.
    pub(super) fn follow(self, path: &str, mut take: impl FnMut(Option<Raw>)) {
        let step = |(name, value)| Some((path::after(as_text(name).trim(), path)?, value));
        let steps = self.iter().filter_map(step);
        match steps.min_by_key(|(rest, _)| rest.len()) {
            None => take(None),
            Some(("", value)) => take(Some(value.as_json())),
            Some((rest, value)) => {
                for json in path::follow(rest, &as_text(value.bytes())) {
                    take(json.map(|json| Raw::Json(json.as_bytes())));
                }
            }
        }
    }

    pub fn has(self, path: &str) -> bool {
        self.text(path).is_some()
    }

    /// The text of the first value that a path leads to.
    pub fn text(self, path: &str) -> Option<String> {
        self.json(path).map(|json| json::unquoted(&json).into())
    }

    /// The first value that a path leads to, as JSON.
    pub fn json(self, path: &str) -> Option<String> {
        let mut first = None;
        self.follow(path, |value| {
            first = first.take().or(value.map(|value| match value {
                Raw::Text(text) => serde_json::Value::from(as_text(text).trim()).to_string(),
                Raw::Json(json) => as_text(json).into(),
            }));
        });
        first
    }
}
