//! Cutting a document of JSON that is too long to hold. A value is read whole if it is short, and else
//! entered, so that its elements or members are read one by one.

use serde::de::IgnoredAny;
use serde_json::value::RawValue;

use super::complaint;
use crate::read::fault::{NESTING_LIMIT, Refusal};
use crate::read::lines::{LineNumber, count_lines};

/// The longest list that is read whole, if it is the document itself. Any one grid is shorter.
const LONGEST_LIST: usize = 1 << 17;
/// The longest of any other list or object, within which puzzles can be matched with answers and rules.
const LONGEST_VALUE: usize = 16 << 20;

/// What the values of a piece are.
#[derive(Clone, Debug, Default)]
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
    at + text[at..]
        .iter()
        .take_while(|&&byte| byte <= b' ' || byte == b',' || byte == b':')
        .count()
}

/// The JSON values of a piece, in order.
pub(crate) fn values(text: &str) -> impl Iterator<Item = &str> {
    let mut at = 0;
    std::iter::from_fn(move || {
        at = past_separators(text.as_bytes(), at);
        let value = serde_json::Deserializer::from_str(&text[at..])
            .into_iter::<&RawValue>()
            .next()?
            .ok()?
            .get();
        at += value.len();
        Some(value)
    })
}

/// The end of the value that starts at byte `at`, or `None` if the text ends first.
fn end_of_value(text: &[u8], at: usize, is_whole: bool) -> serde_json::Result<Option<usize>> {
    let mut values = serde_json::Deserializer::from_slice(&text[at..]).into_iter::<IgnoredAny>();
    match values.next() {
        Some(Err(error)) if is_whole || !error.is_eof() => Err(error),
        // A number may have more digits to come.
        Some(Ok(_))
            if is_whole
                || at + values.byte_offset() < text.len()
                || !text[text.len() - 1].is_ascii_digit() =>
        {
            Ok(Some(at + values.byte_offset()))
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
        let (at, sample) = (
            past_separators(text, 0),
            &text[..text.len().min(LONGEST_LIST)],
        );
        match end_of_value(
            sample,
            at.min(sample.len()),
            is_whole && text.len() == sample.len(),
        ) {
            Ok(Some(end)) => {
                let (is_list, rest) = (text[at] == b'[', text[end..].trim_ascii_start());
                let has_objects = text[at..end].contains(&b'{');
                match rest.first() {
                    // A plain list may be the first row of a grid.
                    None if is_list && !has_objects && !is_whole => None,
                    next => {
                        Some(next.is_none_or(|next| {
                            *next == 0x1a || has_objects && b"{[".contains(next)
                        }))
                    }
                }
            }
            Ok(None) => (text.len() >= LONGEST_LIST).then_some(true),
            Err(_) => Some(false),
        }
    }

    /// The span of about `size` bytes of whole values, and what they are. The span is empty if a list
    /// or an object is entered or left. `None` if more text is needed. `text` starts on line `line`.
    pub fn cut(
        &mut self,
        text: &[u8],
        size: usize,
        is_whole: bool,
        line: LineNumber,
    ) -> Result<Option<(std::ops::Range<usize>, Part)>, Refusal> {
        let part = self.entered.last().cloned().unwrap_or_default();
        let line_of = |at: usize| line + count_lines(&text[..at]);
        let mut end = 0;
        while end < size {
            let start = past_separators(text, end);
            let refusal = |at: usize, error: serde_json::Error| {
                Refusal::Json(
                    line_of(at) + error.line().max(1) as LineNumber - 1,
                    complaint(&error),
                )
            };
            let closer = if matches!(part, Part::Members) {
                b'}'
            } else {
                b']'
            };
            let mut value = start;
            match text.get(start) {
                None if is_whole && self.entered.is_empty() => {
                    return Ok(Some((0..text.len(), part)));
                }
                None if is_whole && end == 0 => {
                    return Err(Refusal::Json(
                        line_of(start),
                        "it ends before its last bracket".into(),
                    ));
                }
                None => break,
                Some(&byte) if byte == closer && !self.entered.is_empty() => {
                    if end > 0 {
                        break;
                    }
                    self.entered.pop();
                    return Ok(Some((start + 1..start + 1, part)));
                }
                Some(_) if matches!(part, Part::Members) => {
                    match end_of_value(text, start, is_whole) {
                        Ok(Some(key)) => value = past_separators(text, key),
                        Err(error) if end == 0 => return Err(refusal(start, error)),
                        _ => break,
                    }
                }
                Some(_) => {}
            }
            let opener = text.get(value).copied();
            let longest = match opener {
                Some(b'[') if self.entered.is_empty() => LONGEST_LIST,
                Some(b'[' | b'{') => LONGEST_VALUE,
                _ => usize::MAX,
            };
            let sample = &text[..text.len().min(value.saturating_add(longest))];
            match end_of_value(sample, value, is_whole && sample.len() == text.len()) {
                Ok(Some(after)) => end = after,
                _ if end > 0 => break,
                Err(error) => return Err(refusal(value, error)),
                Ok(None) if sample.len() - value < longest && !is_whole => break,
                Ok(None) if self.entered.len() >= NESTING_LIMIT => {
                    return Err(Refusal::Nesting(line_of(value)));
                }
                Ok(None) if opener.is_none() => {
                    return Err(Refusal::Json(line_of(value), "it ends after a key".into()));
                }
                Ok(None) => {
                    let key = match part {
                        Part::Elements(ref key) => key.clone(),
                        _ => serde_json::from_slice(
                            text[start..value]
                                .trim_ascii_end()
                                .strip_suffix(b":")
                                .unwrap_or_default(),
                        )
                        .unwrap_or_default(),
                    };
                    self.entered.push(if opener == Some(b'[') {
                        Part::Elements(key)
                    } else {
                        Part::Members
                    });
                    return Ok(Some((value + 1..value + 1, part)));
                }
            }
        }
        let is_last =
            is_whole && self.entered.is_empty() && past_separators(text, end) == text.len();
        Ok((end > 0).then_some((0..if is_last { text.len() } else { end }, part)))
    }
}
