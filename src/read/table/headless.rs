//! The columns of a line with no header, whose grid was found as in any text.

use super::Row;
use crate::read::{Columns, Span};

/// Keeps the fields of a line, if its grid's `cells` are one of several.
pub(in crate::read) fn keep_line(line: &[u8], cells: Span, columns: &mut Columns) {
    let (before, after) = (&line[..cells.start], &line[cells.end..]);
    let is_mark = |byte: &&u8| !matches!(byte, b' ' | b'"');
    let beside = [after.iter().find(is_mark), before.iter().rfind(is_mark)];
    let delimiter = beside.iter().flatten().find(|byte| b",;\t|".contains(byte));
    let row = delimiter
        .filter(|delimiter| !line[cells.clone()].contains(delimiter) || before.ends_with(b"\""))
        .map(|&&delimiter| Row::of_line(line, delimiter));
    let fields = match &row {
        Some(row) => row.fields().collect(),
        None => [words(before), vec![&line[cells]], words_then_remark(after)].concat(),
    };
    if fields.len() > 1 {
        for (index, field) in fields.into_iter().enumerate() {
            columns.push_nameless(index, field);
        }
    }
}

fn words(text: &[u8]) -> Vec<&[u8]> {
    let words = text.split(u8::is_ascii_whitespace);
    words.filter(|word| !word.is_empty()).collect()
}

/// The words of a text, except that a comment or a phrase is one field with all that follows it.
fn words_then_remark(text: &[u8]) -> Vec<&[u8]> {
    let mut fields = words(text);
    let is_letter = |byte: &u8| byte.is_ascii_alphabetic() || !byte.is_ascii();
    let is_word = |word: &&[u8]| word.len() > 1 && word[..2].iter().all(is_letter);
    let remark = (0..fields.len()).find(|&index| {
        matches!(fields[index], [b'#' | b'%', ..] | [b'/', b'/', ..])
            || is_word(&fields[index]) && fields[index + 1..].iter().any(is_word)
    });
    if let Some(index) = remark {
        let start = fields[index].as_ptr().addr() - text.as_ptr().addr();
        fields.splice(index.., [&text[start..]]);
    }
    fields
}
