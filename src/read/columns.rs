//! Records' own columns or keys, just as they were written.

use std::ops::Range;

#[derive(Clone, Copy)]
pub(crate) enum Value<'a> {
    Text(&'a [u8]),
    Json(&'a [u8]),
}

impl<'a> Value<'a> {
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

    pub(super) fn push(&mut self, name: &[u8], value: Value) {
        let start = self.bytes.len();
        self.bytes.extend_from_slice(name);
        self.bytes.extend_from_slice(value.bytes());
        let places = [start, start + name.len(), self.bytes.len()];
        self.columns
            .push(Column(places, matches!(value, Value::Json(_))));
    }

    /// Adds a column that has no header, and names it by its position.
    pub(super) fn push_nameless(&mut self, index: usize, text: &[u8]) {
        self.push(format!("column{}", index + 1).as_bytes(), Value::Text(text));
    }

    /// The names and values of one record's columns.
    pub fn of(&self, record: &Range<u32>) -> impl Iterator<Item = (&[u8], Value<'_>)> + Clone {
        let columns = self.columns[record.start as usize..record.end as usize].iter();
        columns.map(|&Column([name, value, end], is_json)| {
            let kind = if is_json { Value::Json } else { Value::Text };
            (&self.bytes[name..value], kind(&self.bytes[value..end]))
        })
    }
}
