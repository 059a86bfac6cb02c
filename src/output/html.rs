//! The `html` format: one self-contained page to print.
//!
//! Figures have fixed sizes, chosen so that the same number fit on A4 and on Letter.

use super::report::{Figure, Subject};
use super::text::Text;
use crate::board::{Board, Unit};

pub(super) const FOOT: &str = "</section>\n</body>\n</html>\n";
/// What comes before the answers to generated puzzles.
pub(crate) const ANSWERS: &str = "</section>\n<section class=\"answers\">\n";

/// The area that both papers leave inside their margins, in millimetres.
const PAGE: (u32, u32) = (184, 246);
const CAPTION_HEIGHT: u32 = 16;

pub(super) fn head(out: &mut Text, per_page: u8) {
    out.push("<!DOCTYPE html>\n<html lang=\"en\">\n<head>\n<meta charset=\"utf-8\">\n<title>Sudoku</title>\n<style>\n");
    out.push(include_str!("sheet.css"));
    sizes(out, "section", per_page);
    sizes(out, "section.answers", 6);
    out.push("</style>\n</head>\n<body>\n<section>\n");
}

fn sizes(out: &mut Text, selector: &str, per_page: u8) {
    let across = if per_page <= 2 { 1 } else { 2 };
    let (width, height) = (PAGE.0 / across, PAGE.1 / (u32::from(per_page) / across));
    let side = (width - 8).min(height - CAPTION_HEIGHT);
    writeln!(
        out,
        "{selector} {{ --width: {width}mm; --height: {height}mm; --side: {side}mm; }}"
    );
}

pub(super) fn figure(out: &mut Text, subject: &Subject, figure: &Figure) {
    out.push("<figure>\n");
    if let Some(puzzle) = subject.puzzle {
        table(out, figure.solution.as_ref().unwrap_or(puzzle), puzzle);
    }
    let title = match subject.origin {
        Some(origin) => origin.to_string(),
        None if figure.solution.is_some() => format!("Answer {}", subject.index + 1),
        None => format!("Puzzle {}", subject.index + 1),
    };
    let remark = figure
        .remark
        .as_ref()
        .map(|remark| format!(" · {remark}"))
        .unwrap_or_default();
    writeln!(
        out,
        "<figcaption>{}</figcaption>\n</figure>",
        escaped(&(title + &remark))
    );
}

fn table(out: &mut Text, board: &Board, puzzle: &Board) {
    out.push("<table>\n");
    for row in Unit::rows() {
        out.push("<tr>");
        for &cell in row.cells() {
            match (puzzle.get(cell), board.get(cell)) {
                (Some(clue), _) => write!(out, "<td>{clue}</td>"),
                (None, Some(digit)) => write!(out, "<td class=\"filled\">{digit}</td>"),
                (None, None) => out.push("<td></td>"),
            }
        }
        out.push("</tr>\n");
    }
    out.push("</table>\n");
}

fn escaped(text: &str) -> String {
    text.replace('&', "&amp;")
        .replace('<', "&lt;")
        .replace('>', "&gt;")
        .replace('"', "&quot;")
}
