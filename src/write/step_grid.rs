//! Pencil marks with a step's candidates marked, the rows and columns named, and a key.

use anstyle::{AnsiColor, Style};

use super::paint::{CLUE, Paint};
use super::text::Text;
use super::wall_layout::WallLayout;
use super::walls;
use crate::grid::{Place, Puzzle, Value};
use crate::techniques::{Diagram, Highlight};

/// What stands before and after a candidate, for each [`Highlight`]. The signs suffice without colour.
const SIGNS: [(&str, &str, Style); 4] = [
    ("[", "]", AnsiColor::Green.on_default().bold()),
    ("(", ")", AnsiColor::Cyan.on_default().bold()),
    ("{", "}", AnsiColor::Yellow.on_default().bold()),
    ("×", "", AnsiColor::Red.on_default().bold()),
];

pub(super) fn draw(out: &mut Text, paint: Paint, puzzle: &Puzzle, diagram: &Diagram) {
    let (shape, layout) = (puzzle.shape, WallLayout::new(puzzle));
    let text = |place: Place, paint: Paint| {
        let own = |digit: Value| {
            diagram
                .marked
                .iter()
                .find(|mark| (mark.0, mark.1) == (place, digit))
                .map(|mark| mark.2)
        };
        let (values, is_filled) = diagram.cells[shape.index(place)];
        let digits = Vec::from_iter(values.iter());
        let runs = digits
            .chunk_by(|&a, &b| own(a) == own(b) && own(a) != Some(Highlight::Removed))
            .map(|run| {
                let plain = ("", "", if is_filled { CLUE } else { Style::new() });
                let (before, after, style) =
                    own(run[0]).map_or(plain, |highlight| SIGNS[highlight as usize]);
                let style = paint.apply(style);
                format!(
                    "{style}{before}{}{after}{style:#}",
                    puzzle.symbols.group(run.iter().copied().collect())
                )
            });
        Vec::from_iter(runs).join(if puzzle.symbols.are_wide() { "/" } else { "" })
    };
    let length = |place| text(place, Paint::Plain).chars().count();
    let [rows, columns] = shape.extent();
    let mut widths = Vec::from_iter((1..=columns).map(|column| format!("c{column}").len()));
    for place in shape.places() {
        widths[usize::from(place.column)] = widths[usize::from(place.column)].max(length(place));
    }
    let padded = |place: Place| {
        text(place, paint) + &" ".repeat(widths[usize::from(place.column)] - length(place))
    };
    let (mut frame, margin) = (Text::default(), format!("r{rows}").len());
    if layout.is_plain() {
        let stacks = |each: &dyn Fn(usize) -> String, joint: &str, wall: &str| {
            let stack =
                |first| Vec::from_iter((first..first + shape.box_width()).map(each)).join(joint);
            Vec::from_iter((0..columns).step_by(shape.box_width()).map(stack)).join(wall)
        };
        let rule = |wall| stacks(&|column| "─".repeat(widths[column]), "─", wall);
        writeln!(frame, "┌{}┐", rule("┬"));
        for row in 0..rows {
            if row > 0 && row.is_multiple_of(shape.box_height()) {
                writeln!(frame, "├{}┤", rule("┼"));
            }
            writeln!(
                frame,
                "│{}│",
                stacks(
                    &|column| padded(shape.place(row * columns + column)),
                    " ",
                    "│"
                )
            );
        }
        writeln!(frame, "└{}┘", rule("┴"));
    } else {
        walls::draw(&mut frame, &layout, shape, (&widths, " "), |out, place| {
            out.push(&padded(place))
        });
    }
    let names = Vec::from_iter(
        (1..)
            .zip(&widths)
            .map(|(column, &width)| format!("{:width$}", format!("c{column}"))),
    );
    writeln!(out, "{:margin$} {}", "", names.join(" ").trim_end());
    let mut row = 0;
    for (index, line) in String::from_utf8_lossy(&frame.0).lines().enumerate() {
        let has_cells = if layout.has_only_boxes() {
            !line.contains(['─', '━'])
        } else {
            index % 2 == 1
        };
        row += usize::from(has_cells);
        writeln!(
            out,
            "{:margin$}{line}",
            if has_cells {
                format!("r{row}")
            } else {
                String::new()
            }
        );
    }
    for highlight in Highlight::ALL
        .into_iter()
        .filter(|&highlight| diagram.marked.iter().any(|mark| mark.2 == highlight))
    {
        let (before, after, style) = SIGNS[highlight as usize];
        let style = paint.apply(style);
        write!(
            out,
            "   {style}{before}n{after}{style:#} {}",
            diagram.meanings[highlight as usize]
        );
    }
    out.push("\n");
}
