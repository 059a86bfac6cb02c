//! Cutting a document of JSON that is too long to hold. A value is read whole if it is short, and else
//! entered, so that its elements or members are read one by one.

use serde::de::IgnoredAny;
use serde_json::Deserializer;
use serde_json::value::RawValue;

use super::complaint;
use crate::read::fault::NESTING_LIMIT;
use crate::read::lines::count_lines;
use crate::read::{Arrival, Cutting, LineNumber, Refusal, Span, Uncut};

/// The longest list that is read whole, if it is the document itself. Any one grid is shorter.
const LONGEST_LIST: usize = 1 << 17;
/// The longest of any other list or object, within which puzzles can be matched with answers and rules.
const LONGEST_VALUE: usize = 16 << 20;

/// What the values of a piece are.
#[derive(Clone, Debug, Default, PartialEq)]
pub(crate) enum Part {
    #[default]
    Documents,
    /// Elements of a list, which is under this key.
    Elements(String),
    /// Keys and values in turn.
    Members,
}

/// The lists and objects that have been entered.
#[derive(Default)]
pub(crate) struct Document {
    entered: Vec<Part>,
}

fn past_separators(text: &[u8], at: usize) -> usize {
    let is_separator = |&&byte: &&u8| byte <= b' ' || byte == b',' || byte == b':';
    at + text[at..].iter().take_while(is_separator).count()
}

/// The JSON values of a piece, in order.
pub(crate) fn values(text: &str) -> impl Iterator<Item = &str> {
    let mut at = 0;
    std::iter::from_fn(move || {
        at = past_separators(text.as_bytes(), at);
        let mut rest = Deserializer::from_str(&text[at..]).into_iter::<&RawValue>();
        let value = rest.next()?.ok()?.get();
        at += value.len();
        Some(value)
    })
}

/// The end of the value that starts at byte `at`, or `None` if the text ends first.
fn end_of_value(text: &[u8], at: usize, is_whole: bool) -> serde_json::Result<Option<usize>> {
    let mut values = Deserializer::from_slice(&text[at..]).into_iter::<IgnoredAny>();
    let (value, end) = (values.next(), at + values.byte_offset());
    match value {
        Some(Err(error)) if is_whole || !error.is_eof() => Err(error),
        // A number may have more digits to come.
        Some(Ok(_)) if is_whole || end < text.len() || !text[end - 1].is_ascii_digit() => {
            Ok(Some(end))
        }
        _ => Ok(None),
    }
}

impl Document {
    pub fn is_closed(&self) -> bool {
        self.entered.is_empty()
    }

    /// Whether a text starts as a document that is more than one row of a grid. `None` if that is still in doubt.
    pub fn is_at_start_of(text: &[u8], is_whole: bool) -> Option<bool> {
        let at = past_separators(text, 0);
        let sample = &text[..text.len().min(LONGEST_LIST)];
        let is_all = is_whole && text.len() == sample.len();
        let end = match end_of_value(sample, at.min(sample.len()), is_all) {
            Ok(Some(end)) => end,
            Ok(None) => return (text.len() >= LONGEST_LIST).then_some(true),
            Err(_) => return Some(false),
        };
        let has_objects = text[at..end].contains(&b'{');
        match text[end..].trim_ascii_start().first() {
            // A plain list may be the first row of a grid.
            None if text[at] == b'[' && !has_objects && !is_whole => None,
            // Ctrl-Z ends a file from DOS.
            None | Some(0x1a) => Some(true),
            Some(next) => Some(has_objects && b"{[".contains(next)),
        }
    }

    /// The span of about `size` bytes of whole values, and what they are. The span is empty if a list
    /// or an object is entered or left. The text starts on this `line`.
    pub fn cut(&mut self, uncut: Uncut, size: usize, line: LineNumber) -> Cutting<(Span, Part)> {
        let (text, is_whole) = (uncut.text, uncut.arrival == Arrival::Ended);
        let part = self.entered.last().cloned().unwrap_or_default();
        let line_of = |at: usize| line + count_lines(&text[..at]);
        let refusal = |at: usize, reason: &str| Err(Refusal::Json(line_of(at), reason.into()));
        let syntax_error = |at: usize, error: serde_json::Error| {
            let line = line_of(at) + error.line().max(1) as LineNumber - 1;
            Err(Refusal::Json(line, complaint(&error)))
        };
        let is_outermost = self.is_closed();
        let closer = if part == Part::Members { b'}' } else { b']' };
        let mut end = 0;
        while end < size {
            let start = past_separators(text, end);
            let mut value = start;
            match text.get(start) {
                None if is_whole && is_outermost => return Ok(Some((0..text.len(), part))),
                None if is_whole && end == 0 => {
                    return refusal(start, "it ends before its last bracket");
                }
                None => break,
                Some(&byte) if byte == closer && !is_outermost => {
                    if end > 0 {
                        break;
                    }
                    self.entered.pop();
                    return Ok(Some((start + 1..start + 1, part)));
                }
                Some(_) if part == Part::Members => match end_of_value(text, start, is_whole) {
                    Ok(Some(key)) => value = past_separators(text, key),
                    Err(error) if end == 0 => return syntax_error(start, error),
                    _ => break,
                },
                Some(_) => {}
            }
            let opener = text.get(value).copied();
            let longest = match opener {
                Some(b'[') if is_outermost => LONGEST_LIST,
                Some(b'[' | b'{') => LONGEST_VALUE,
                _ => usize::MAX,
            };
            let sample = &text[..text.len().min(value.saturating_add(longest))];
            match end_of_value(sample, value, is_whole && sample.len() == text.len()) {
                Ok(Some(after)) => end = after,
                _ if end > 0 => break,
                Err(error) => return syntax_error(value, error),
                Ok(None) if sample.len() - value < longest && !is_whole => break,
                Ok(None) if self.entered.len() >= NESTING_LIMIT => {
                    return Err(Refusal::Nesting(line_of(value)));
                }
                Ok(None) if opener.is_none() => return refusal(value, "it ends after a key"),
                Ok(None) => {
                    let key = text[start..value].trim_ascii_end().strip_suffix(b":");
                    let key = key.and_then(|key| serde_json::from_slice(key).ok());
                    self.entered.push(match (opener, &part) {
                        (Some(b'['), Part::Elements(_)) => part.clone(),
                        (Some(b'['), _) => Part::Elements(key.unwrap_or_default()),
                        _ => Part::Members,
                    });
                    return Ok(Some((value + 1..value + 1, part)));
                }
            }
        }
        let is_last = is_whole && is_outermost && past_separators(text, end) == text.len();
        Ok((end > 0).then_some((0..if is_last { text.len() } else { end }, part)))
    }
}
