//! The labels of a grid's rows and columns, which count up in digits or letters.

use super::lexer::{BAR, characters, texts};
use super::{Kind, Row, Rows};

/// The position that a label such as `4`, `D`, `R4` or `V4` stands for. Letters count from 100.
fn count_of(label: &str) -> Option<usize> {
    let number = label.trim_start_matches(|c: char| c.is_ascii_alphabetic());
    match label.as_bytes() {
        &[letter] if number.is_empty() => Some(100 + usize::from((letter | 0x20) - b'a')),
        _ => number.trim_end_matches('.').parse().ok(),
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
        let counts: Option<Vec<_>> = labels.map(count_of).collect();
        let is_run = |own: Vec<usize>| is_first(own[0]) && own.is_sorted_by(|&a, &b| follows(a, b));
        counts.filter(|own| own.len() >= 4).is_some_and(is_run)
    };
    let words = texts(rows.text, rows.words_of(row));
    counts_up(&mut words.clone())
        || counts_up(&mut words.clone().skip(1))
        || counts_up(&mut words.flat_map(characters))
}

/// The rows, with a line of column labels or Markdown's header turned into a border. `None` if there is
/// neither. If `repeats`, later copies of that line become borders too.
pub(super) fn without_rulers(rows: &Rows, repeats: bool) -> Option<Vec<Row>> {
    let symbols = || (0..rows.len()).filter(|&index| rows[index].has_symbols());
    let is_header = matches!(rows.rows, [first, second, ..] if first.class & second.class & BAR != 0
        && second.kind == Kind::Border && rows.text_of(second).contains('-'));
    let top = match is_header {
        true => 0,
        false => symbols().take(2).find(|&at| is_ruler(rows, &rows[at]))?,
    };
    let (ruler, mut plain, mut last) = (rows.text_of(&rows[top]), rows.to_vec(), top);
    let mut erase = |index: usize| {
        plain[index] = Row::gap(rows[index].span.start..rows[index].span.start);
        plain[index].kind = Kind::Border;
    };
    erase(top);
    for index in symbols() {
        if repeats && index > last + 4 && rows.text_of(&rows[index]) == ruler {
            erase(index);
            last = index;
        }
    }
    Some(plain)
}

/// The rows without the label or the bullet that each starts with, and may end with. `None` if they have none.
pub(super) fn without_labels(rows: &Rows) -> Option<Vec<Row>> {
    let words = |row: &Row| texts(rows.text, rows.words_of(row));
    let label = |row: &Row| words(row).next().unwrap_or_default();
    let is_labelled = |row: &Row| {
        let is_bulleted = row.kind == Kind::Border && row.words.len() > 1 && label(row) == "-";
        row.has_symbols() && row.span.len() > 4
            || is_bulleted && rows.text_of(row).contains(['.', '_', '*'])
    };
    let labels = Vec::from_iter(rows.iter().filter(|row| is_labelled(row)).map(label));
    let first = *labels.first().filter(|first| first.len() < 7)?;
    let has_first_again = |row: &Row| words(row).skip(1).any(|word| word == first);
    let are_bullets = matches!(first, "-" | "*" | "+")
        && labels.iter().all(|label| *label == first)
        && !rows.with_symbols().any(has_first_again);
    // The count starts again with each grid.
    let start = count_of(first).filter(|&count| is_first(count));
    let goes_on = |&count: &Option<usize>, &next: &Option<usize>| {
        count.zip(next).is_some_and(|(a, b)| follows(a, b)) || next == start && count != start
    };
    let counts = labels.iter().copied().map(count_of);
    let are_counted = start.is_some() && counts.is_sorted_by(goes_on);
    if !(are_counted || are_bullets) || labels.len() < 4 {
        return None;
    }
    let ends_with_label = |row: &Row| words(row).skip(1).last() == Some(label(row));
    let are_repeated = are_counted && rows.with_symbols().all(ends_with_label);
    let mut plain = rows.to_vec();
    for row in plain.iter_mut().filter(|row| is_labelled(row)) {
        let words = rows.words_of(row);
        (row.span.start, row.has_label) = (words[0].end(), true);
        row.words.start += 1;
        if are_repeated {
            row.span.end = words[words.len() - 1].start();
            row.words.end -= 1;
        }
    }
    Some(plain)
}
