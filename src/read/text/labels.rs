//! The labels of a grid's rows and columns, which count up in digits or letters.

use super::lexer::{BAR, Word};
use super::row::{Kind, Row, Rows};

/// The position that a label such as `4`, `D`, `R4` or `V4` stands for. Letters count from 100.
fn count_of(label: &str) -> Option<usize> {
    match label.as_bytes() {
        &[letter] if letter.is_ascii_alphabetic() => {
            Some(100 + usize::from(letter | 0x20) - usize::from(b'a'))
        }
        _ => label
            .trim_start_matches(|c: char| c.is_ascii_alphabetic())
            .trim_end_matches('.')
            .parse()
            .ok(),
    }
}

fn is_first(count: usize) -> bool {
    matches!(count, 0 | 1 | 100)
}

/// Whether `next` is the label after `count`. Players leave out the letter I.
fn follows(count: usize, next: usize) -> bool {
    next.checked_sub(1) == Some(count) || (count, next) == (107, 109)
}

/// Whether a row counts the columns, perhaps after a corner.
pub(super) fn is_ruler(rows: &Rows, row: &Row) -> bool {
    let counts_up = |labels: &mut dyn Iterator<Item = &str>| {
        let counts = labels
            .map(count_of)
            .collect::<Option<Vec<_>>>()
            .unwrap_or_default();
        counts.len() >= 4
            && is_first(counts[0])
            && counts.windows(2).all(|pair| follows(pair[0], pair[1]))
    };
    let words = rows.words_of(row).iter().map(|word| word.text(rows.text));
    counts_up(&mut words.clone())
        || counts_up(&mut words.clone().skip(1))
        || counts_up(&mut words.flat_map(|word| word.split_inclusive(|_| true)))
}

/// The rows, with a line of column labels or Markdown's header turned into a border. `None` if there is
/// neither. If `repeats`, later copies of that line become borders too.
pub(super) fn without_rulers(rows: &Rows, repeats: bool) -> Option<Vec<Row>> {
    let mut symbols = (0..rows.rows.len()).filter(|&index| rows.rows[index].has_symbols());
    let is_header = matches!(rows.rows, [first, second, ..] if first.class & second.class & BAR != 0
        && second.kind == Kind::Border && rows.text_of(second).contains('-'));
    let top = symbols
        .clone()
        .take(2)
        .find(|&index| is_ruler(rows, &rows.rows[index]));
    let top = if is_header { Some(0) } else { top }?;
    let ruler = rows.text_of(&rows.rows[top]);
    let mut plain = rows.rows.to_vec();
    plain[top] = Row::new(
        Kind::Border,
        plain[top].span.start..plain[top].span.start,
        0..0,
        0,
    );
    let mut last = top;
    for index in symbols.by_ref().filter(|&index| repeats && index > top) {
        if rows.text_of(&rows.rows[index]) == ruler && index > last + 4 {
            (plain[index], last) = (
                Row {
                    span: plain[index].span.start..plain[index].span.start,
                    ..plain[top].clone()
                },
                index,
            );
        }
    }
    Some(plain)
}

/// The rows without the label or the bullet that each starts with, and may end with. `None` if they have none.
pub(super) fn without_labels(rows: &Rows) -> Option<Vec<Row>> {
    let label = |row: &Row| {
        rows.words_of(row)
            .first()
            .map_or("", |word| word.text(rows.text))
    };
    let is_labelled = |row: &&Row| {
        row.has_symbols() && row.span.len() > 4
            || row.kind == Kind::Border
                && rows.words_of(row).len() > 1
                && label(row) == "-"
                && rows.text_of(row).contains(['.', '_', '*'])
    };
    let labels = rows.rows.iter().filter(is_labelled).map(label);
    let first = labels.clone().next().filter(|first| first.len() < 7)?;
    let are_bullets = matches!(first, "-" | "*" | "+")
        && labels.clone().all(|label| label == first)
        && rows.with_symbols().all(|row| {
            rows.words_of(row)[1..]
                .iter()
                .all(|word| word.text(rows.text) != first)
        });
    // The count starts again with each grid.
    let start = count_of(first).filter(|&count| is_first(count));
    let counts = labels.clone().map(count_of);
    let are_counted = start.is_some()
        && counts.clone().zip(counts.skip(1)).all(|(count, next)| {
            count
                .zip(next)
                .is_some_and(|(count, next)| follows(count, next))
                || next == start && count != start
        });
    if !(are_counted || are_bullets) || labels.count() < 4 {
        return None;
    }
    let last = |row: &Row| {
        rows.words_of(row)[1..]
            .last()
            .map(|word: &Word| word.text(rows.text))
    };
    let are_repeated = are_counted && rows.with_symbols().all(|row| last(row) == Some(label(row)));
    let unlabelled = |row: &Row| {
        let mut row = row.clone();
        if is_labelled(&&row) {
            let words = rows.words_of(&row);
            (row.span.start, row.has_label) = (words[0].end(), true);
            row.words.start += 1;
            if are_repeated {
                row.span.end = words[words.len() - 1].start();
                row.words.end -= 1;
            }
        }
        row
    };
    Some(rows.rows.iter().map(unlabelled).collect())
}
