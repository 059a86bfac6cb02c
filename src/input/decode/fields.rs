//! A row cut into fields, in the layouts where a blank may be left empty.

use super::symbol::{DELIMITERS, Symbol, is_bar, words};
use crate::input::damage;
use crate::puzzle::Shape;

/// The one word of a field, or an empty slice at its start.
fn content(field: &str) -> Option<&str> {
    let mut words = words(field);
    let word = words.next().unwrap_or(&field[..0]);
    words.next().is_none().then_some(word)
}

fn has_blank(text: &str) -> bool {
    words(text).any(|word| Symbol::of_word(word).blank().is_some())
}

/// The fields of a row that has a delimiter or a bar after every cell, so that some may be empty.
/// `barred` is its text, split at the bars.
pub(super) fn delimited<'a>(
    text: &'a str,
    barred: &[&'a str],
    side: usize,
) -> Option<Vec<&'a str>> {
    let fields: Option<Vec<&str>> = if barred.len() < side {
        let count =
            |&delimiter: &char| text.bytes().filter(|&byte| byte == delimiter as u8).count();
        text.split(DELIMITERS.into_iter().max_by_key(count)?)
            .map(content)
            .collect()
    } else {
        // Outside the frame there is a label or nothing; inside a padded one, `||` is one bar.
        let (last, padded) = (barred.len() - 1, text.trim().contains(' '));
        let keep = |&(i, field): &(usize, &&str)| {
            if i == 0 || i == last {
                barred.len() == side || !field.trim().is_empty()
            } else {
                !(padded && field.is_empty() && last > side + 2)
            }
        };
        barred
            .iter()
            .enumerate()
            .filter(keep)
            .map(|(_, field)| content(field))
            .collect()
    };
    let fields = fields?;
    let filled = fields.iter().filter(|field| !field.is_empty()).count();
    let spelt_out = filled >= side && filled + 1 < fields.len() && has_blank(text);
    let enough = fields.len() >= side
        || fields.len() >= damage::CELLS_IN_ROW && fields.iter().all(|field| field.len() <= 1);
    (enough && !spelt_out).then_some(fields)
}

/// The fields of a row of equal boxes in a frame, with any labels outside it.
pub(super) fn framed<'a>(barred: &[&'a str], shape: Shape) -> Option<Vec<&'a str>> {
    let [left, boxes @ .., right] = barred else {
        return None;
    };
    let cells = by_position(boxes, shape)
        .filter(|_| boxes.iter().all(|part| part.len() == boxes[0].len()))?;
    Some(words(left).chain(cells).chain(words(right)).collect())
}

/// The fields of a row that has bars, single or double, only between its boxes.
pub(super) fn unframed<'a>(barred: &[&'a str], shape: Shape) -> Option<Vec<&'a str>> {
    let is_double = barred.len() == 2 * shape.box_height() - 1
        && barred.iter().skip(1).step_by(2).all(|part| part.is_empty());
    if is_double {
        by_position(&Vec::from_iter(barred.iter().copied().step_by(2)), shape)
    } else {
        by_position(barred, shape)
    }
}

pub(super) fn split_at_bars(text: &str) -> Vec<&str> {
    text.split(is_bar).collect()
}

/// Evenly spaced cells from each box, if that leaves no digit out. The second box gives the
/// spacing, since the outer ones may have lost the spaces at their ends.
fn by_position<'a>(boxes: &[&'a str], shape: Shape) -> Option<Vec<&'a str>> {
    let (width, across) = (boxes.get(1)?.len(), shape.box_width());
    let filled = boxes
        .iter()
        .flat_map(|part| part.bytes())
        .filter(|&byte| byte != b' ');
    if boxes.len() * across != shape.side()
        || width < across
        || !filled.clone().all(|byte| matches!(byte, b'1'..=b'9'))
    {
        return None;
    }
    let stride = (width + 1) / across;
    let slack = width - 1 - (across - 1) * stride;
    let cells = |first: usize| -> Vec<&str> {
        let cell = |index: usize| {
            let (part, end) = (
                boxes[index / across],
                if index < across {
                    boxes[0].len()
                } else {
                    width
                },
            );
            let at = (end + first + index % across * stride).checked_sub(width);
            at.and_then(|at| part.get(at..=at))
                .unwrap_or(&part[..0])
                .trim()
        };
        (0..shape.side()).map(cell).collect()
    };
    let has_all = |cells: &Vec<&str>| {
        cells.iter().map(|cell| cell.len()).sum::<usize>() == filled.clone().count()
    };
    [slack / 2, slack.div_ceil(2)]
        .into_iter()
        .map(cells)
        .find(has_all)
}
