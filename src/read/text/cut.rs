//! Where a text may be cut: after a section, as the finder itself sees them.

use super::cells::clues_in;
use super::{Before, Find, Finder, overlapping};
use crate::grid::Grid;
use crate::read::lines::{after_ending, end_of_line, lines_in, next_line};
use crate::read::{Arrival, Context, Options, Uncut, Wanted, as_text};

/// How many bytes at the end are tried first, so that little is read twice.
const WINDOW: usize = 2048;
/// While a source only pauses, no more than this is read to find a cut.
const WINDOW_AT_PAUSE: usize = 1 << 16;

/// A place near the end of some whole lines to cut them, and what stands before it. The lines must
/// follow a cut, or start their source.
pub(crate) fn cut(uncut: Uncut, before: Before) -> Option<(usize, Before)> {
    let (bytes, arrival, options) = (uncut.text, uncut.arrival, uncut.options);
    let is_waiting = matches!(arrival, Arrival::Paused | Arrival::Silent);
    let in_window = |window: usize| {
        let start = bytes.len().checked_sub(window);
        let start = start.map_or(0, |start| after_ending(bytes, end_of_line(bytes, start)));
        (!overlapping::is_stated_near_end(&bytes[..start])).then_some(())?;
        let (text, context) = (as_text(&bytes[start..]), &mut Context::new(options));
        let mut finder = Finder::new(&text, before);
        while finder.advance(context) {}
        // The first find of a window may be only a part of something.
        let is_sure = |index: usize, find: &Find| start == 0 || index > 0 && find.is_anchored;
        let after = |find: &Find| (start + find.end.unwrap_or(text.len()), find.as_before());
        let is_cut = |(index, pair): &(usize, &[Find])| {
            pair[0].is_parted_from(&pair[1], options.wanted) && is_sure(*index, &pair[0])
        };
        let between = finder.finds.windows(2).enumerate().rfind(is_cut);
        let (between, whole) = (between.map(|(_, pair)| after(&pair[0])), finder.finds.len());
        if is_waiting {
            finder.close(context);
            if let Some((last, earlier)) = finder.finds.split_last()
                && !finder.is_waiting()
                && is_sure(earlier.len(), last)
                && is_closed(&text, last, earlier.len() < whole, arrival, options.wanted)
            {
                return Some(after(last));
            }
        }
        between
    };
    let wider = |&window: &usize| (window < bytes.len()).then_some(8 * window);
    std::iter::successors(Some(WINDOW), wider)
        .take_while(|&window| !is_waiting || window <= 2 * WINDOW_AT_PAUSE)
        .find_map(in_window)
}

/// Whether the last find of a source that has paused should be answered now. Only `Silent` cuts a grid off from a map below it.
fn is_closed(text: &str, find: &Find, was_whole: bool, arrival: Arrival, wanted: Wanted) -> bool {
    let is_at_end = next_line(text, find.span.end) == text.len();
    let is_empty = |grid: &Grid| clues_in(grid.numbers()) == 0;
    let is_whole = find.is_complete(wanted) || find.end.is_none() && find.entry().is_some();
    match &find.line {
        _ if find.title.may_name_answer() => false,
        Some(_) if was_whole && is_at_end => find.is_complete(wanted),
        _ if arrival != Arrival::Silent => false,
        Some(_) if find.entry().is_some() && !find.item.grid().is_some_and(is_empty) => is_whole,
        _ if is_at_end || find.item.is_unsure() => false,
        // A band or two is not yet a damaged grid, since the rest may still arrive.
        _ if find.item.is_loose() => {
            let has_gap = text.trim_end_matches([' ', '\r']).ends_with("\n\n");
            has_gap && lines_in(text, find.span.clone()).nth(7).is_some()
        }
        _ => is_whole,
    }
}

/// Whether a text has a grid that takes several lines, or a line that is a list of several.
pub(crate) fn spans_lines(text: &str, options: &Options) -> bool {
    let mut finder = Finder::new(text, Before::default());
    let context = &mut Context::new(options);
    while finder.advance(context) {}
    finder.finish(context);
    let mut pairs = finder.finds.windows(2);
    let is_in_rows = |find: &Find| find.line.is_none() && find.side().is_some();
    text.trim_start().starts_with('[') && pairs.any(|pair| pair[0].line == pair[1].line)
        || finder.finds.iter().any(is_in_rows)
}
