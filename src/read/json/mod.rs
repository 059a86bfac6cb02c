//! JSON, taken apart without copying: a key or a value is the text that spells it.

pub(super) mod chat;
mod document;
pub(super) mod path;
mod walk;

use std::borrow::Cow;
use std::fmt;

use serde::de::{Deserializer, MapAccess, Visitor};
use serde_json::value::RawValue;

pub(super) use document::{Document, Part, values};
pub(super) use walk::Walk;

use super::{Columns, Raw, Span, as_text, offset, text};

/// An object's keys and values, each as it is written.
type Members<'a> = Vec<(&'a str, &'a str)>;

struct MembersVisitor;

impl<'de> Visitor<'de> for MembersVisitor {
    type Value = Members<'de>;

    fn expecting(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str("an object")
    }

    fn visit_map<A: MapAccess<'de>>(self, mut map: A) -> Result<Self::Value, A::Error> {
        let mut members = Vec::with_capacity(8);
        while let Some((key, value)) = map.next_entry::<&RawValue, &RawValue>()? {
            members.push((key.get(), value.get()));
        }
        Ok(members)
    }
}

/// The members of the object that a text starts with, and the text after it.
fn object(text: &str) -> serde_json::Result<(Members<'_>, &str)> {
    let members = serde_json::Deserializer::from_str(text).deserialize_map(MembersVisitor)?;
    let end_of = |(_, value): &(_, &str)| offset(text, value) + value.len();
    let rest = &text[members.last().map_or(0, end_of)..];
    Ok((members, rest.split_once('}').map_or("", |(_, rest)| rest)))
}

/// The members of a value, or none if it is no object.
pub(super) fn members(value: &str) -> Members<'_> {
    object(value).unwrap_or_default().0
}

/// The elements of a text that is a list.
pub(super) fn elements(text: &str) -> Option<Vec<&str>> {
    text.strip_prefix('[')?;
    let list: Vec<&RawValue> = serde_json::from_str(text).ok()?;
    Some(list.into_iter().map(RawValue::get).collect())
}

/// The text of a string, or any other value as it is written. A string with a lone surrogate keeps its escapes.
pub(super) fn unquoted(value: &str) -> Cow<'_, str> {
    let rest = value.strip_prefix('"');
    match rest.and_then(|rest| rest.strip_suffix('"')) {
        Some(inner) if memchr::memchr(b'\\', inner.as_bytes()).is_some() => {
            serde_json::from_str(value).map_or(inner.into(), Cow::Owned)
        }
        inner => inner.unwrap_or(value).into(),
    }
}

/// The error's text without its position, which counts from the piece and not from the source.
pub(super) fn complaint(error: &serde_json::Error) -> String {
    let text = error.to_string();
    text.split(" at line ").next().unwrap_or_default().into()
}

/// Whether a text starts with an object that is one clue of a list.
pub(super) fn is_clue(object: &[u8]) -> bool {
    let start = as_text(&object[..object.len().min(60)]);
    let own = start.split('}').next().unwrap_or_default();
    let parts = own.split('"').filter_map(text::Part::named);
    own.starts_with('{') && own.len() < 50 && parts.count() >= 2
}

/// Keeps the members of the object in a span as columns, or any other value as a column with no name.
/// `bytes` is the original text, with any invalid UTF-8.
pub fn keep(text: &str, bytes: &[u8], span: Span, columns: &mut Columns) -> serde_json::Result<()> {
    let original = |part: &str| &bytes[offset(text, part)..][..part.len()];
    if !text[span.clone()].trim_start().starts_with('{') {
        columns.push(b"", Raw::Json(&bytes[span]));
        return Ok(());
    }
    for (key, value) in object(&text[span])?.0 {
        let value = Raw::Json(original(value));
        match unquoted(key) {
            Cow::Borrowed(name) => columns.push(original(name), value),
            Cow::Owned(name) => columns.push(name.as_bytes(), value),
        }
    }
    Ok(())
}
