//! Whether a source is text, JSON, a table or replies. That is decided once, from its start.

use std::sync::Arc;

use super::json::{Document, is_clue};
use super::lines::{after_ending, comment, lines_from, start_of_line};
use super::text::Before;
use super::{Arrival, Header, Options, Span, Uncut, Wanted, as_text, json, text};

/// How many lines are searched for a table's header, or sampled to see if each line is a reply.
const LINES: usize = 200;

/// The kind of a source, with all that a piece needs to know of what came before it.
#[derive(Clone, Debug)]
pub(super) enum Container {
    Text(Before),
    /// Every line is a reply, whatever it holds.
    Replies,
    JsonLines,
    Json(json::Part),
    Table(Arc<Header>),
}

/// Decides a source's container, and says where it starts: plain text may come before a table.
/// `None` if more bytes are needed, which is never so once the source has ended.
pub(super) fn decide(uncut: Uncut) -> Option<(Container, usize)> {
    let (bytes, arrival, options) = (uncut.text, uncut.arrival, uncut.options);
    let (is_whole, is_due) = (arrival == Arrival::Ended, arrival == Arrival::Silent);
    let complete = match is_whole {
        true => bytes,
        false => &bytes[..start_of_line(bytes, bytes.len())],
    };
    let is_used = |line: &Span| !complete[line.clone()].trim_ascii().is_empty();
    let lines = lines_from(complete, 0).filter(is_used).take(LINES);
    if matches!(bytes.trim_ascii_start(), [b'{' | b'[', ..]) {
        if complete.trim_ascii().is_empty() && !is_whole && !is_due && bytes.len() < 1 << 20 {
            return None;
        }
        let is_document = Document::is_at_start_of(bytes, is_whole);
        let line = |index| complete[lines.clone().nth(index).unwrap_or_default()].trim_ascii();
        if are_json_lines([0, 1].map(line), is_document) {
            return Some((Container::JsonLines, 0));
        } else if is_document == Some(true) && !is_clue(bytes.trim_ascii_start()) {
            return Some((Container::Json(json::Part::Documents), 0));
        } else if is_document.is_none() && !(is_due && bytes.trim_ascii_end().ends_with(b"]")) {
            return None;
        }
    }
    let mut is_past_header = false;
    for line in lines {
        let own = as_text(&complete[line.clone()]);
        if !is_remark(&own) {
            match Header::at(Uncut::new(complete, arrival, options), line.clone()) {
                Ok(Some(header)) => return Some((Container::Table(header.into()), line.start)),
                Err(_) if !is_due => return None,
                _ => {}
            }
        }
        is_past_header = has_cells_in(&own, options) || after_ending(complete, line.end) > 1 << 16;
        if is_past_header {
            break;
        }
    }
    let sample = Vec::from_iter(lines_from(complete, 0).take(LINES));
    let is_ample = is_whole || sample.len() == LINES;
    if options.wanted == Wanted::Replies {
        let end = sample.last().map_or(0, |last| last.end);
        if !is_ample && bytes.len() < 1 << 22 {
            return None;
        } else if !text::spans_lines(&as_text(&complete[..end]), options) {
            return Some((Container::Replies, 0));
        }
    }
    let is_waiting = is_due && !complete.is_empty();
    let is_long = bytes.len() > if is_waiting { 1 << 16 } else { 1 << 20 };
    (is_past_header || is_ample || is_long).then(|| (Container::Text(Before::default()), 0))
}

/// Whether the first line is a whole object. If it is damaged, an object on the second still shows JSON Lines.
fn are_json_lines([first, second]: [&[u8]; 2], is_document: Option<bool>) -> bool {
    let is_object = |line: &[u8]| matches!(line, [b'{', rest @ ..] if rest.trim_ascii_start().starts_with(b"\""));
    let is_whole = || first.ends_with(b"}") && Document::is_at_start_of(first, true) == Some(true);
    let is_record = is_object(first) && !is_clue(first) && first.len() < 1 << 20;
    is_record && (is_whole() || is_document == Some(false) && is_object(second))
}

/// Whether a line is a comment in words, and not a header that starts with `#`.
fn is_remark(line: &str) -> bool {
    comment(line).is_some_and(|rest| rest.contains(' ') && !rest.contains('\t'))
        && line.matches(", ").count() == line.matches(',').count()
}

/// Whether a line has a grid, a rule or what may be a row, so that no header can follow it.
fn has_cells_in(line: &str, options: &Options) -> bool {
    let cells = line.matches(|c: char| c.is_ascii_digit() || c == '.');
    let is_row =
        cells.count() >= 4 && !line.contains(char::is_lowercase) && !line.contains(['-', ':', '/']);
    is_row || text::has_entries(line, options)
}
