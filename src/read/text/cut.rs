//! Where a text may be cut: after a section, as the finder itself sees them.

use super::finder::Finder;
use super::found_item::{Before, Find};
use super::overlapping;
use crate::read::entry::Context;
use crate::read::lines::{after_ending, as_text, end_of_line, lines_from};
use crate::read::options::Options;
use crate::read::split::Arrival;

/// How many bytes at the end are tried first, so that little is read twice.
const WINDOW: usize = 2048;
/// While a source only pauses, no more than this is read to find a cut.
const WINDOW_AT_PAUSE: usize = 1 << 16;

/// A place near the end of some whole lines to cut them, and what stands before it. The lines must
/// follow a cut, or start their source.
pub(crate) fn cut(
    bytes: &[u8],
    before: Before,
    arrival: Arrival,
    options: &Options,
) -> Option<(usize, Before)> {
    let is_waiting = matches!(arrival, Arrival::Paused | Arrival::Silent);
    let windows = std::iter::successors(Some(WINDOW), |&window| {
        (window < bytes.len()).then_some(8 * window)
    });
    windows
        .take_while(|&window| !is_waiting || window <= 2 * WINDOW_AT_PAUSE)
        .find_map(|window| {
            let start = bytes
                .len()
                .checked_sub(window)
                .map_or(0, |start| after_ending(bytes, end_of_line(bytes, start)));
            (!overlapping::is_stated_near_end(&bytes[..start])).then_some(())?;
            let (text, context) = (as_text(&bytes[start..]), &mut Context::new(options));
            let mut finder = Finder::new(&text, before);
            while finder.advance(context) {}
            // The first find of a window may be only a part of something.
            let is_sure =
                |&(index, find): &(usize, &Find)| start == 0 || index > 0 && find.is_anchored;
            let at = |find: &Find| Some((start + find.end?, find.as_before()));
            let parted = finder
                .finds
                .windows(2)
                .enumerate()
                .rev()
                .filter(|(_, pair)| pair[0].is_parted_from(&pair[1], options.wanted));
            let between = parted
                .map(|(index, pair)| (index, &pair[0]))
                .find(is_sure)
                .and_then(|(_, find)| at(find));
            if !is_waiting {
                return between;
            }
            let whole = finder.finds.len();
            finder.close(context);
            let last = finder
                .finds
                .iter()
                .enumerate()
                .next_back()
                .filter(|_| !finder.is_waiting());
            let last = last.filter(|last| {
                is_sure(last) && is_closed(&text, last.1, last.0 < whole, arrival, options)
            });
            last.map(|(_, find)| (start + find.end.unwrap_or(text.len()), find.as_before()))
                .or(between)
        })
}

/// Whether the last find of a source that has paused should be answered now. Only `Silent` cuts a grid off from a map below it.
fn is_closed(
    text: &str,
    find: &Find,
    was_whole: bool,
    arrival: Arrival,
    options: &Options,
) -> bool {
    let rest = &text[after_ending(text.as_bytes(), end_of_line(text.as_bytes(), find.span.end))..];
    let has_clues = find.entry().is_none_or(|entry| {
        entry.numbers().iter().any(|&number| number != 0) || entry.numbers().is_empty()
    });
    let mut own = lines_from(&text.as_bytes()[..find.span.end], find.span.start);
    match &find.line {
        _ if find.title.name.role.rank().is_some() || find.title.is_section => false,
        Some(_) if was_whole && rest.is_empty() => find.is_complete(options.wanted),
        _ if arrival != Arrival::Silent => false,
        Some(_) if find.entry().is_some() && has_clues => {
            find.is_complete(options.wanted) || find.end.is_none()
        }
        _ if rest.is_empty() => false,
        // A band or two is not yet a damaged grid, since the rest may still arrive.
        _ if find.item.is_loose() => {
            find.is_damage()
                && own.nth(7).is_some()
                && text.trim_end_matches([' ', '\r']).ends_with("\n\n")
        }
        _ => find.is_complete(options.wanted) || find.end.is_none() && find.entry().is_some(),
    }
}

/// Whether a text has a grid that takes several lines, or a line that is a list of several.
pub(crate) fn spans_lines(text: &str, options: &Options) -> bool {
    let (mut finder, context) = (
        Finder::new(text, Before::default()),
        &mut Context::new(options),
    );
    while finder.advance(context) {}
    finder.finish(context);
    let is_list = text.trim_start().starts_with('[')
        && finder
            .finds
            .windows(2)
            .any(|pair| pair[0].line == pair[1].line);
    is_list
        || finder
            .finds
            .iter()
            .any(|find| find.line.is_none() && find.side().is_some())
}
