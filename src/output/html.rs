//! The `html` format: one self-contained page to print.
//!
//! Figures have fixed sizes, chosen so that the same number fit on A4 and on Letter.

use super::plan::Plan;
use super::report::{Figure, Subject};
use super::text::Text;
use crate::puzzle::rules::{self, Kind};
use crate::puzzle::{Grid, Marks, Place, Puzzle, Rule};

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
    let rules = subject
        .puzzle
        .and_then(Grid::general)
        .map(listed_rules)
        .unwrap_or_default();
    out.push(if rules.is_empty() {
        "<figure>\n"
    } else {
        "<figure class=\"ruled\">\n"
    });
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
        "<figcaption>{}{rules}</figcaption>\n</figure>",
        escaped(&(title + &remark))
    );
}

/// The rules that its table does not show, each kind with its words.
fn listed_rules(puzzle: &Puzzle) -> String {
    let plan = Plan::new(puzzle);
    let of_kind = |kind: &Kind| {
        let own = puzzle.rules().iter().filter(|&rule| rule.kind == kind);
        let listed = own.filter(|&rule| {
            rule.cells()
                .first()
                .is_none_or(|&first| plan.cage(first) != Some(rule))
        });
        let listed = Vec::from_iter(listed.map(Rule::to_string));
        (!listed.is_empty())
            .then(|| format!("<p>{}: {}.</p>", listed.join("; "), escaped(kind.words)))
    };
    rules::kinds().filter_map(of_kind).collect()
}

fn table(out: &mut Text, grid: &Grid, solution: Option<&Puzzle>) {
    let puzzle = grid.puzzle();
    let (shape, cells) = (puzzle.shape, puzzle.cells());
    let has_marks = matches!(grid, Grid::General(_, Marks::Kept, _)) && puzzle.has_marks();
    let (is_usual, plan) = (puzzle.as_standard().is_some(), Plan::new(&puzzle));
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
        let walls = [("right", [0, 1]), ("bottom", [1, 0])];
        let classes = Vec::from_iter(
            class.into_iter().chain(
                walls
                    .into_iter()
                    .filter(|wall| !is_usual && plan.wall(place, wall.1).of_region)
                    .map(|wall| wall.0),
            ),
        );
        out.push(if place.column == 0 { "<tr>" } else { "" });
        let text = cage(&plan, place) + &text;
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

/// The outline of a cell's cage, within the cell.
fn cage(plan: &Plan, place: Place) -> String {
    let sides = [("n", [-1, 0]), ("e", [0, 1]), ("s", [1, 0]), ("w", [0, -1])];
    let outline = |_| {
        let closed = sides
            .into_iter()
            .filter(|side| plan.wall(place, side.1).of_cage)
            .map(|side| side.0);
        let total = plan
            .total(place)
            .map(|total| total.to_string())
            .unwrap_or_default();
        format!(
            "<i class=\"{}\">{total}</i>",
            Vec::from_iter(closed).join(" ")
        )
    };
    plan.cage(place).map(outline).unwrap_or_default()
}

fn escaped(text: &str) -> String {
    text.replace('&', "&amp;")
        .replace('<', "&lt;")
        .replace('>', "&gt;")
        .replace('"', "&quot;")
}
