//! Pencil marks with a step's candidates marked, the rows and columns named, and a key.

use anstyle::{AnsiColor, Style};

use super::frame::Frame;
use super::text_grid::{CLUE, Canvas, Paint};
use crate::grid::english::join;
use crate::grid::{Place, Puzzle, Value};
use crate::techniques::{Diagram, Highlight};

/// What stands before and after a candidate, for each [`Highlight`]. The signs suffice without colour.
const SIGNS: [(&str, &str, Style); 4] = [
    ("[", "]", AnsiColor::Green.on_default().bold()),
    ("(", ")", AnsiColor::Cyan.on_default().bold()),
    ("{", "}", AnsiColor::Yellow.on_default().bold()),
    ("×", "", AnsiColor::Red.on_default().bold()),
];

/// If all the pencil marks would be too wide, an open cell with no part in the step is drawn as a dot.
pub(super) fn draw(canvas: &mut Canvas, puzzle: &Puzzle, diagram: &Diagram) {
    let (out, paint, [rows, columns]) = (&mut *canvas.out, canvas.paint, puzzle.shape.extent());
    let text = |place, paint, is_brief: bool| {
        let has_part = diagram.marked.iter().any(|mark| mark.0 == place);
        match diagram.cells[puzzle.shape.index(place)] {
            (_, false) if is_brief && !has_part => ".".into(),
            _ => cell_text(place, paint, puzzle, diagram),
        }
    };
    let length = |place, is_brief| text(place, Paint::Plain, is_brief).chars().count();
    let names = Vec::from_iter((1..=columns).map(|column| format!("c{column}")));
    let widths = |is_brief| {
        let mut widths = Vec::from_iter(names.iter().map(String::len));
        for place in puzzle.shape.places() {
            let width = &mut widths[usize::from(place.column)];
            *width = length(place, is_brief).max(*width);
        }
        widths
    };
    let is_brief = widths(false).iter().sum::<usize>() + columns + 4 > canvas.width;
    let widths = widths(is_brief);
    let mut frame = Frame::new(puzzle);
    (frame.margin, frame.gap) = (format!("r{rows}").len(), 1);
    let padded = |(name, &width)| format!(" {name:width$}");
    let names = String::from_iter(names.iter().zip(&widths).map(padded));
    writeln!(out, "{}{}", " ".repeat(frame.margin), names.trim_end());
    frame.draw(out, &widths, |out, place| {
        let padding = widths[usize::from(place.column)] - length(place, is_brief);
        write!(out, "{}{:padding$}", text(place, paint, is_brief), "");
    });
    for (index, (signs, meaning)) in SIGNS.into_iter().zip(diagram.meanings).enumerate() {
        if diagram.marked.iter().any(|mark| mark.2 as usize == index) {
            write!(out, "   {} {meaning}", signed("n", signs, paint));
        }
    }
    out.push("\n");
}

fn signed(text: &str, (before, after, style): (&str, &str, Style), paint: Paint) -> String {
    let style = paint.apply(style);
    format!("{style}{before}{text}{after}{style:#}")
}

/// Neighbouring candidates share their signs, unless they are removed.
fn cell_text(place: Place, paint: Paint, puzzle: &Puzzle, diagram: &Diagram) -> String {
    let highlight = |digit: Value| {
        let mut marks = diagram.marked.iter();
        Some(marks.find(|mark| (mark.0, mark.1) == (place, digit))?.2)
    };
    let (values, is_filled) = diagram.cells[puzzle.shape.index(place)];
    let plain = ("", "", if is_filled { CLUE } else { Style::new() });
    let digits = Vec::from_iter(values.iter());
    let share_signs = |&a: &Value, &b: &Value| {
        highlight(a) == highlight(b) && highlight(a) != Some(Highlight::Removed)
    };
    let runs = digits.chunk_by(share_signs).map(|run| {
        let signs = highlight(run[0]).map_or(plain, |highlight| SIGNS[highlight as usize]);
        let group = puzzle.symbols.group(run.iter().copied().collect());
        signed(&group, signs, paint)
    });
    join(runs, if puzzle.symbols.are_wide() { "/" } else { "" })
}
