//! The figures of a run of `verify`, in a row for each group of puzzles.

use serde_json::{Value, json};
use unicode_width::UnicodeWidthStr;

use crate::analyze::score::Score;
use crate::write::text::{Text, printable};
use crate::write::{Field, Format, Printer};

pub(crate) const FIELDS: [&str; 9] = [
    "judged",
    "puzzles",
    "answers",
    "correct",
    "wrong",
    "malformed",
    "accuracy",
    "cell_accuracy",
    "pass_at",
];

/// The value of each of the `FIELDS`.
pub(crate) fn figures(judged: Option<&str>, score: &Score) -> [Value; 9] {
    let pass_at = (1..).map(|k: usize| k.to_string()).zip(score.pass_at());
    [
        json!(judged),
        json!(score.puzzles),
        json!(score.answers),
        json!(score.correct),
        json!(score.answers - score.correct),
        json!(score.malformed),
        json!(score.accuracy()),
        json!(score.cell_accuracy()),
        Value::from_iter(pass_at),
    ]
}

pub(crate) fn table(printer: &Printer, names: &[String], rows: &[Vec<Value>]) -> Text {
    let mut out = Text::default();
    let mut lines = vec![Vec::from_iter(names.iter().map(|name| printable(name)))];
    lines.extend(rows.iter().map(|row| row.iter().map(for_people).collect()));
    match printer.format_at(0) {
        Format::Csv => {
            let header = names.iter().map(|name| Field::Kept(name.as_bytes()));
            crate::write::csv::row(&mut out, header);
            for row in rows {
                let texts = Vec::from_iter(row.iter().map(Value::to_string));
                crate::write::csv::row(
                    &mut out,
                    texts.iter().map(|json| Field::KeptJson(json.as_bytes())),
                );
            }
        }
        Format::Json => {
            for row in rows {
                writeln!(out, "{}", Value::from_iter(names.iter().zip(row.clone())));
            }
        }
        Format::Line => {
            for line in &lines[1..] {
                let pairs = lines[0]
                    .iter()
                    .zip(line)
                    .map(|(name, text)| format!("{name}={text}"));
                writeln!(out, "{}", Vec::from_iter(pairs).join("\t"));
            }
        }
        _ => {
            let width = |column: usize| {
                lines
                    .iter()
                    .map(|line| line[column].width())
                    .max()
                    .unwrap_or(0)
            };
            let widths = Vec::from_iter((0..names.len()).map(width));
            for line in &lines {
                let padded = line
                    .iter()
                    .zip(&widths)
                    .map(|(text, width)| text.clone() + &" ".repeat(width - text.width()));
                writeln!(out, "{}", Vec::from_iter(padded).join("  ").trim_end());
            }
        }
    }
    printer.make_safe(&mut out, 0);
    out
}

/// Shares have four places, and only 1 is shown as 1. Of the values of k, the powers of two and the last are shown.
fn for_people(value: &Value) -> String {
    match value {
        Value::Null => "-".into(),
        Value::String(text) => printable(text),
        Value::Number(number) => match number.as_f64() {
            Some(share @ 0.0..=1.0) if number.is_f64() => format!(
                "{:.4}",
                if share < 1.0 {
                    share.min(0.9999)
                } else {
                    share
                }
            ),
            _ => number.to_string(),
        },
        Value::Object(shares) => {
            let shown = (1usize..)
                .zip(shares)
                .filter(|(k, _)| k.is_power_of_two() || *k == shares.len());
            Vec::from_iter(
                shown.map(|(_, (k, share))| format!("{}:{}", printable(k), for_people(share))),
            )
            .join(" ")
        }
        other => printable(&other.to_string()),
    }
}
