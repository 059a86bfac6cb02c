//! The `html` format: one self-contained page to print.
//!
//! Figures have fixed sizes, chosen so that the same number fit on A4 and on Letter.

use super::report::{Figure, Subject};
use super::text::Text;
use crate::puzzle::{Grid, Marks, Place, Puzzle};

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
        table(out, puzzle, figure.solution.as_ref());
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

fn table(out: &mut Text, grid: &Grid, solution: Option<&Puzzle>) {
    let puzzle = grid.puzzle();
    let (shape, cells) = (puzzle.shape, puzzle.cells());
    let has_marks = matches!(grid, Grid::General(_, Marks::Kept)) && puzzle.has_marks();
    let is_usual = puzzle.as_standard().is_some();
    match is_usual {
        true => out.push("<table>\n"),
        false => writeln!(
            out,
            "<table class=\"walled\" style=\"--cells: {}\">",
            shape.side()
        ),
    }
    for place in shape.places() {
        let (class, text) = match (
            puzzle.given(place),
            solution.and_then(|solution| solution.given(place)),
        ) {
            (Some(clue), _) => (None, puzzle.symbols.of(clue)),
            (None, Some(value)) => (Some("filled"), puzzle.symbols.of(value)),
            _ if has_marks => (
                Some("marks"),
                puzzle.symbols.group(cells[shape.index(place)]),
            ),
            _ => (None, String::new()),
        };
        let is_parted = |next: Place| !is_usual && shape.box_of(next) != shape.box_of(place);
        let walls = [
            (
                "right",
                Place {
                    column: place.column + 1,
                    ..place
                },
            ),
            (
                "bottom",
                Place {
                    row: place.row + 1,
                    ..place
                },
            ),
        ];
        let classes = Vec::from_iter(
            class.into_iter().chain(
                walls
                    .into_iter()
                    .filter(|wall| is_parted(wall.1))
                    .map(|wall| wall.0),
            ),
        );
        out.push(if place.column == 0 { "<tr>" } else { "" });
        match classes[..] {
            [] => write!(out, "<td>{text}</td>"),
            _ => write!(out, "<td class=\"{}\">{text}</td>", classes.join(" ")),
        }
        out.push(if usize::from(place.column) + 1 == shape.side() {
            "</tr>\n"
        } else {
            ""
        });
    }
    out.push("</table>\n");
}

fn escaped(text: &str) -> String {
    text.replace('&', "&amp;")
        .replace('<', "&lt;")
        .replace('>', "&gt;")
        .replace('"', "&quot;")
}
