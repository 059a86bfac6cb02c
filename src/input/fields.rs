//! A row cut into fields, in the layouts where a blank may be left empty.

use super::symbol::{DELIMITERS, Symbol, is_bar, words};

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
pub(super) fn delimited(text: &str) -> Option<Vec<&str>> {
    let mut fields: Vec<&str> = text.split(is_bar).collect();
    if fields.len() < 9 {
        let delimiter = DELIMITERS
            .into_iter()
            .max_by_key(|&delimiter| text.matches(delimiter).count())?;
        fields = text.split(delimiter).collect();
    } else if fields.len() >= 10 {
        // Outside the frame there is a label or nothing; inside a padded one, `||` is one bar.
        let (last, padded) = (fields.len() - 1, text.trim().contains(' '));
        let keep = |&(i, field): &(usize, &str)| {
            if i == 0 || i == last {
                !field.trim().is_empty()
            } else {
                !(padded && field.is_empty() && last > 11)
            }
        };
        fields = fields
            .into_iter()
            .enumerate()
            .filter(keep)
            .map(|(_, field)| field)
            .collect();
    }
    let fields: Vec<&str> = fields.into_iter().map(content).collect::<Option<_>>()?;
    let spelt_out =
        words(text).count() >= 9 && has_blank(text) && words(text).count() + 1 < fields.len();
    let enough =
        fields.len() >= 9 || fields.len() >= 4 && fields.iter().all(|field| field.len() <= 1);
    (enough && !spelt_out).then_some(fields)
}

/// The fields of a row of three equal boxes in a frame, with any labels outside it.
pub(super) fn framed(text: &str) -> Option<Vec<&str>> {
    let [left, a, b, c, right] = text.split(is_bar).collect::<Vec<_>>().try_into().ok()?;
    let cells = by_position([a, b, c]).filter(|_| a.len() == b.len() && b.len() == c.len())?;
    Some(words(left).chain(cells).chain(words(right)).collect())
}

/// The fields of a row that has bars only between its boxes.
pub(super) fn unframed(text: &str) -> Option<Vec<&str>> {
    match text.split(is_bar).collect::<Vec<_>>()[..] {
        [a, b, c] | [a, "", b, "", c] => by_position([a, b, c]),
        _ => None,
    }
}

/// Three evenly spaced cells from each box, if that leaves no digit out. The middle box gives the
/// spacing, since the others may have lost the spaces at their outer ends.
fn by_position(boxes: [&str; 3]) -> Option<Vec<&str>> {
    let width = boxes[1].len();
    let characters = boxes.iter().flat_map(|part| part.chars());
    let filled = characters.filter(|&c| c != ' ');
    if width < 3 || !filled.clone().all(|c| matches!(c, '1'..='9')) {
        return None;
    }
    let stride = (width + 1) / 3;
    let slack = width - 1 - 2 * stride;
    let cells = |first: usize| -> Vec<&str> {
        let cell = |index: usize| {
            let (part, end) = (
                boxes[index / 3],
                if index < 3 { boxes[0].len() } else { width },
            );
            let at = (end + first + index % 3 * stride).checked_sub(width);
            at.and_then(|at| part.get(at..=at))
                .unwrap_or(&part[..0])
                .trim()
        };
        (0..9).map(cell).collect()
    };
    [slack / 2, slack.div_ceil(2)]
        .into_iter()
        .map(cells)
        .find(|cells| cells.concat().len() == filled.clone().count())
}
