//! A record's own columns or keys, just as they were written.

use std::ops::Range;
use std::sync::Arc;

use serde::Deserializer;
use serde::de::{MapAccess, Visitor};
use serde_json::value::RawValue;

use super::original::{Heading, Original};
use super::text::split_line;

pub(crate) enum Value<'a> {
    Text(&'a [u8]),
    Json(&'a [u8]),
}

/// Texts in one buffer, which serves record after record.
#[derive(Default)]
struct Texts {
    bytes: Vec<u8>,
    ranges: Vec<Range<usize>>,
}

#[derive(Default)]
pub(crate) struct Columns {
    names: Texts,
    values: Texts,
    is_json: bool,
    /// The one that gave the names, if they are all its own.
    heading: Option<Arc<Heading>>,
    csv: Option<(u8, csv_core::Reader)>,
}

impl Texts {
    fn clear(&mut self) {
        self.bytes.clear();
        self.ranges.clear();
    }

    fn push(&mut self, text: &[u8]) {
        self.ranges
            .push(self.bytes.len()..self.bytes.len() + text.len());
        self.bytes.extend_from_slice(text);
    }

    fn iter(&self) -> impl Iterator<Item = &[u8]> + Clone {
        self.ranges.iter().map(|range| &self.bytes[range.clone()])
    }

    /// Becomes the fields of a row. Markdown's outer bars and its padding are no part of them.
    fn split(&mut self, row: &[u8], delimiter: u8, csv: &mut Option<(u8, csv_core::Reader)>) {
        self.clear();
        let row = row.strip_suffix(b"\n").unwrap_or(row);
        let row = row.strip_suffix(b"\r").unwrap_or(row);
        if delimiter == b'|'
            && let [b'|', inner @ ..] = row.trim_ascii()
        {
            let fields = inner
                .strip_suffix(b"|")
                .unwrap_or(inner)
                .split(|&byte| byte == b'|');
            return fields.for_each(|field| self.push(field.trim_ascii()));
        }
        self.bytes.extend_from_slice(row);
        let mut start = 0;
        let mut end_field = |end, gap| {
            self.ranges
                .push(std::mem::replace(&mut start, end + gap)..end)
        };
        if memchr::memchr(b'"', row).is_none() {
            return memchr::memchr_iter(delimiter, row)
                .chain([row.len()])
                .for_each(|end| end_field(end, 1));
        }
        csv.take_if(|(own, _)| *own != delimiter);
        let (_, csv) = csv.get_or_insert_with(|| {
            (
                delimiter,
                csv_core::ReaderBuilder::new().delimiter(delimiter).build(),
            )
        });
        csv.reset();
        let (mut rest, mut written, mut ends) = (row, 0, [0; 32]);
        loop {
            let (result, read, wrote, count) =
                csv.read_record(rest, &mut self.bytes[written..], &mut ends);
            ends[..count].iter().for_each(|&end| end_field(end, 0));
            (rest, written) = (&rest[read..], written + wrote);
            if !matches!(
                result,
                csv_core::ReadRecordResult::InputEmpty | csv_core::ReadRecordResult::OutputEndsFull
            ) {
                return;
            }
        }
    }
}

impl Columns {
    pub fn names(&self) -> impl Iterator<Item = &[u8]> + Clone {
        self.names.iter()
    }

    #[inline]
    pub fn value(&self, index: usize) -> Option<Value<'_>> {
        let text = &self.values.bytes[self.values.ranges.get(index)?.clone()];
        Some(if self.is_json {
            Value::Json(text)
        } else {
            Value::Text(text)
        })
    }

    /// Becomes those of a record whose grid has so many cells; or none, if its object is not JSON.
    pub fn read(&mut self, original: Original, cells: usize) -> serde_json::Result<()> {
        let known = self.heading.take();
        self.is_json = false;
        if let Original::Row(text, heading) = original {
            self.heading = known
                .filter(|known| Arc::ptr_eq(known, heading))
                .or_else(|| {
                    let line =
                        split_line(&heading.text).map_or(&heading.text[..], |(line, _)| line);
                    self.names.split(line, heading.delimiter, &mut self.csv);
                    Some(Arc::clone(heading))
                });
            self.values.split(text, heading.delimiter, &mut self.csv);
        } else {
            self.names.clear();
            self.values.clear();
        }
        match original {
            Original::Line(text) if !text.trim_ascii_start().starts_with(b"{") => {
                self.read_line(text, cells)
            }
            Original::Line(text) | Original::Object(text) => return self.read_object(text),
            Original::Row(..) | Original::Other => {}
        }
        self.number_the_nameless();
        Ok(())
    }

    /// A line with no header has columns if its cells are one of several fields.
    fn read_line(&mut self, text: &[u8], cells: usize) {
        match b",;\t".iter().find(|delimiter| text.contains(delimiter)) {
            Some(&delimiter) => self.values.split(text, delimiter, &mut self.csv),
            None => text
                .split(u8::is_ascii_whitespace)
                .filter(|word| !word.is_empty())
                .for_each(|word| self.values.push(word)),
        }
        let has_rules = text.windows(2).any(|pair| pair == b" @");
        if self.values.ranges.len() < 2
            || has_rules
            || self
                .values
                .iter()
                .all(|field| field.trim_ascii().len() != cells)
        {
            self.values.clear();
        }
    }

    fn read_object(&mut self, text: &[u8]) -> serde_json::Result<()> {
        self.is_json = true;
        let mut json = serde_json::Deserializer::from_slice(
            text.trim_ascii_end().strip_suffix(b",").unwrap_or(text),
        );
        let read = json.deserialize_map(&mut *self).and_then(|()| json.end());
        read.inspect_err(|_| self.names.clear())
    }

    fn number_the_nameless(&mut self) {
        let named = self.names.ranges.len();
        while self.heading.is_some()
            && self.values.ranges.len() > named
            && self
                .values
                .ranges
                .pop_if(|last| last.start == last.end)
                .is_some()
        {}
        for index in named..self.values.ranges.len() {
            self.names.push(format!("column{}", index + 1).as_bytes());
            self.heading = None;
        }
    }
}

impl<'de> Visitor<'de> for &mut Columns {
    type Value = ();

    fn expecting(&self, f: &mut std::fmt::Formatter) -> std::fmt::Result {
        f.write_str("an object")
    }

    fn visit_map<A: MapAccess<'de>>(self, mut map: A) -> Result<(), A::Error> {
        while let Some((key, value)) = map.next_entry::<String, &RawValue>()? {
            self.names.push(key.as_bytes());
            self.values.push(value.get().as_bytes());
        }
        Ok(())
    }
}
