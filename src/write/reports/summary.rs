//! The figures of a run of `verify`, in a row for each group of puzzles.

use std::iter::zip;

use serde_json::{Value, json};
use unicode_width::UnicodeWidthStr;

use crate::analyze::score::Score;
use crate::grid::english::join;
use crate::read::Raw;
use crate::write::{Format, Printer, Text, csv, printable};

/// Each figure with its name.
pub(crate) fn figures(judged: &str, score: &Score) -> [(&'static str, Value); 9] {
    let pass_at = (1..).map(|k: usize| k.to_string()).zip(score.pass_at());
    [
        ("judged", json!((!judged.is_empty()).then_some(judged))),
        ("puzzles", json!(score.puzzles())),
        ("answers", json!(score.answers)),
        ("correct", json!(score.correct)),
        ("wrong", json!(score.answers - score.correct)),
        ("malformed", json!(score.malformed)),
        ("accuracy", json!(score.accuracy())),
        ("cell_accuracy", json!(score.cell_accuracy())),
        ("pass_at", Value::from_iter(pass_at)),
    ]
}

pub(crate) fn table(printer: &Printer, names: &[String], rows: &[Vec<Value>]) -> Text {
    let mut out = Text::default();
    let mut lines = vec![Vec::from_iter(names.iter().map(|name| printable(name)))];
    lines.extend(rows.iter().map(|row| row.iter().map(for_people).collect()));
    match printer.format_at(0) {
        Format::Csv => {
            csv::row(&mut out, names.iter().map(|own| Raw::Text(own.as_bytes())));
            for row in rows {
                let texts = Vec::from_iter(row.iter().map(Value::to_string));
                csv::row(&mut out, texts.iter().map(|own| Raw::Json(own.as_bytes())));
            }
        }
        Format::Json => {
            for row in rows {
                writeln!(out, "{}", Value::from_iter(names.iter().zip(row.clone())));
            }
        }
        Format::Line => {
            for line in &lines[1..] {
                let pair = |(name, text)| format!("{name}={text}");
                writeln!(out, "{}", join(zip(&lines[0], line).map(pair), "\t"));
            }
        }
        _ => {
            let width = |column: usize| lines.iter().map(|line| line[column].width()).max();
            let widths = Vec::from_iter((0..names.len()).filter_map(width));
            let pad =
                |(text, width): (&String, &usize)| text.clone() + &" ".repeat(width - text.width());
            for line in &lines {
                let line = join(zip(line, &widths).map(pad), "  ");
                writeln!(out, "{}", line.trim_end());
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
            Some(share @ 0.0..1.0) if number.is_f64() => format!("{:.4}", share.min(0.9999)),
            Some(1.0) if number.is_f64() => "1.0000".into(),
            _ => number.to_string(),
        },
        Value::Object(shares) => {
            let is_shown = |k: usize| k.is_power_of_two() || k == shares.len();
            let shown = zip(1.., shares).filter(|&(k, _)| is_shown(k));
            let pair = |k, share| format!("{}:{}", printable(k), for_people(share));
            join(shown.map(|(_, (k, share))| pair(k, share)), " ")
        }
        other => printable(&other.to_string()),
    }
}
