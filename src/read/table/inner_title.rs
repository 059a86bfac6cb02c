//! A title after a grid's first row, with an empty row under it. That empty row could pass for the grid's first.

use crate::read::field;
use crate::read::field_name::Name;
use crate::read::lines::{end_of_line, offset};
use crate::read::options::Options;

/// Whether the grid at byte `at` starts with a row of empty fields, under a title, under a row that is in no grid.
#[inline]
pub(in crate::read) fn is_above(text: &str, at: usize, options: &Options) -> bool {
    let Some(&delimiter @ (b',' | b';' | b'\t')) = text.as_bytes().get(at) else {
        return false;
    };
    let delimiter = char::from(delimiter);
    let first = text[at..end_of_line(text.as_bytes(), at)].split(delimiter);
    let is_blank = |field: &str| field.trim().is_empty();
    if !first.clone().all(is_blank) {
        return false;
    }
    let width = first.count();
    let is_row = |line: &&str| {
        let mut fields = line.split(delimiter);
        fields.clone().count() == width && fields.all(|field| field.trim().len() <= 2)
    };
    let is_title = |line: &&str| !is_row(line) && line.contains(char::is_alphabetic);
    let lines = text[..at].rsplit(['\n', '\r']);
    let lines = lines.filter(|line| !line.is_empty());
    let mut lines = lines.skip_while(|line| line.split(delimiter).all(is_blank));
    if !lines.next().is_some_and(|line| is_title(&line)) {
        return false;
    }
    let rows = Vec::from_iter(lines.skip_while(is_title).take_while(is_row));
    let (Some(top), Some(bottom)) = (rows.last(), rows.first()) else {
        return false;
    };
    let above = &text[offset(text, top)..offset(text, bottom) + bottom.len()];
    let mut rows_in_grids = 0;
    for entry in field::entries(&Name::default(), above, options) {
        let Ok(grid) = &entry.grid else { return false };
        let rows = grid.numbers().chunks(grid.shape().side());
        rows_in_grids += rows.filter(|row| row.iter().any(|&clue| clue != 0)).count();
    }
    // A row with no blank may be labels, or part of an answer.
    let is_of_puzzle =
        |row: &&&str| row.contains(char::is_alphanumeric) && row.split(delimiter).any(is_blank);
    rows.iter().filter(is_of_puzzle).count() > rows_in_grids
}
