//! A line of a table, cut into its fields.

use std::borrow::Cow;

use crate::input::frame::context::Context;

pub(super) type Fields<'a> = Vec<Cow<'a, str>>;

/// The fields of one record, or `None` while a quote is open.
pub(super) fn split<'a>(text: &'a str, delimiter: u8, cx: &mut Context) -> Option<Fields<'a>> {
    if !text.contains('"') {
        return Some(
            text.split(char::from(delimiter))
                .map(|field| field.trim().into())
                .collect(),
        );
    }
    cx.csv.take_if(|(own, _)| *own != delimiter);
    let build = || {
        (
            delimiter,
            csv_core::ReaderBuilder::new()
                .delimiter(delimiter)
                .build()
                .into(),
        )
    };
    let (_, csv) = cx.csv.get_or_insert_with(build);
    csv.reset();
    let input = format!("{text}\n");
    let (mut rest, mut field, mut fields) = (input.as_bytes(), vec![0; input.len()], Vec::new());
    while !rest.is_empty() {
        let (csv_core::ReadFieldResult::Field { .. }, read, written) =
            csv.read_field(rest, &mut field)
        else {
            return None;
        };
        fields.push(
            String::from_utf8_lossy(&field[..written])
                .trim()
                .to_owned()
                .into(),
        );
        rest = &rest[read..];
    }
    Some(fields)
}

/// Whether a line ends the record in which an earlier line left a quote open.
pub(super) fn closes_quote(text: &str, delimiter: u8, cx: &mut Context) -> bool {
    text.contains('"') && split(&format!("\"{text}"), delimiter, cx).is_some()
}
