//! Whether a source is text, JSON, a table or replies. That is decided once, from its start.

use std::sync::Arc;

use super::binary::Binary;
use super::entry::{Context, Found};
use super::field_name::Purpose;
use super::json::{self, Document};
use super::lines::{after_ending, as_text, comment, lines_from};
use super::options::{Options, Wanted};
use super::table::Header;
use super::text::{self, Before};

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

/// A source's container. The first `preamble` bytes are plain text, and its records start at byte `records`.
pub(super) struct Start {
    pub container: Container,
    pub preamble: usize,
    pub records: usize,
}

/// Decides a source's container. `None` if more bytes are needed, which is never so if it `is_whole`.
pub(super) fn decide(
    bytes: &[u8],
    is_whole: bool,
    is_due: bool,
    options: &Options,
) -> Result<Option<Start>, Binary> {
    Binary::of(bytes).map_or(Ok(()), Err)?;
    let plain = |container| {
        Ok(Some(Start {
            container,
            preamble: 0,
            records: 0,
        }))
    };
    let complete = &bytes[..if is_whole {
        bytes.len()
    } else {
        super::lines::start_of_line(bytes, bytes.len())
    }];
    let mut lines = lines_from(complete, 0)
        .filter(|line| !complete[line.clone()].trim_ascii().is_empty())
        .take(LINES);
    if matches!(bytes.trim_ascii_start(), [b'{' | b'[', ..]) {
        let mut first = lines.clone().map(|line| complete[line].trim_ascii());
        let is_object = |line: &[u8]| matches!(line, [b'{', rest @ ..] if rest.trim_ascii_start().starts_with(b"\""));
        if complete.trim_ascii().is_empty() && !is_whole && !is_due && bytes.len() < 1 << 20 {
            return Ok(None);
        }
        match (
            first
                .next()
                .filter(|line| is_object(line) && !is_clue(line)),
            Document::is_at_start_of(bytes, is_whole),
        ) {
            // If the first line is damaged, an object on the second still shows JSON Lines.
            (Some(line), is_json)
                if line.len() < 1 << 20
                    && (line.ends_with(b"}")
                        && Document::is_at_start_of(line, true) == Some(true)
                        || is_json == Some(false) && first.next().is_some_and(is_object)) =>
            {
                return plain(Container::JsonLines);
            }
            (_, Some(true)) if !is_clue(bytes.trim_ascii_start()) => {
                return plain(Container::Json(json::Part::Documents));
            }
            (_, None) if !is_due || bytes.trim_ascii_end().last() != Some(&b']') => {
                return Ok(None);
            }
            _ => {}
        }
    }
    let mut has_cells = false;
    for line in lines.by_ref() {
        let own = as_text(&complete[line.clone()]);
        let is_remark = comment(&own).is_some_and(|rest| {
            rest.contains(' ')
                && !rest.contains('\t')
                && own.matches(", ").count() == own.matches(',').count()
        });
        match if is_remark {
            Ok(None)
        } else {
            Header::at(complete, line.clone(), is_whole, options)
        } {
            Ok(Some((header, records))) => {
                return Ok(Some(Start {
                    container: Container::Table(header.into()),
                    preamble: line.start,
                    records,
                }));
            }
            Err(()) if !is_due => return Ok(None),
            _ => has_cells = has_cells_in(&own, options),
        }
        if has_cells || after_ending(complete, line.end) > 1 << 16 {
            has_cells = true;
            break;
        }
    }
    let lines = lines_from(complete, 0).take(LINES);
    let is_settled = is_whole || is_due && !complete.is_empty();
    match options.wanted {
        Wanted::Replies if !is_whole && lines.clone().count() < LINES && bytes.len() < 1 << 22 => {
            Ok(None)
        }
        Wanted::Replies
            if !text::spans_lines(
                &as_text(&complete[..lines.clone().last().map_or(0, |last| last.end)]),
                options,
            ) =>
        {
            plain(Container::Replies)
        }
        _ if has_cells
            || lines.count() == LINES
            || is_whole
            || is_settled && bytes.len() > 1 << 16
            || bytes.len() > 1 << 20 =>
        {
            plain(Container::Text(Before::default()))
        }
        _ => Ok(None),
    }
}

/// Whether an object is one clue of a list.
pub(super) fn is_clue(object: &[u8]) -> bool {
    let own = as_text(&object[..object.len().min(60)]);
    own.starts_with('{')
        && own.split('}').next().is_some_and(|own| {
            own.len() < 50 && own.split('"').filter_map(text::Part::named).count() >= 2
        })
}

/// Whether a line has a grid, a rule or what may be a row, so that no header can follow it.
fn has_cells_in(line: &str, options: &Options) -> bool {
    let mut found = Found::default();
    text::read(line, Purpose::Any, &mut Context::new(options), &mut found);
    let is_row = line.len() >= 4
        && !line.contains(char::is_lowercase)
        && line
            .matches(|c: char| c.is_ascii_digit() || c == '.')
            .count()
            >= 4
        && !line.contains(['-', ':', '/']);
    is_row || !found.entries.is_empty()
}
