//! A puzzle as a picture: its grid, its digits, its rules, and a note of what those do not show.

use super::pen::{CELL, Ink, Label, Mark, PLAIN, Pen, Point, Stroke, width_of};
use super::rule_styles::{Layers, Shown};
use crate::grid::english::{capitalised, join};
use crate::grid::{Grid, Marks, Place, Puzzle, Rule, Value, rules};

/// Room for the thick line around the grid.
const MARGIN: f32 = 8.0;

/// The left, top, width and height of a drawing.
pub(super) type View = [f32; 4];

pub(super) fn draw(grid: &Grid, solution: Option<&Grid>) -> (View, Vec<Mark>) {
    let (puzzle, mut layers) = (grid.puzzle(), Layers::default());
    // Rules are drawn kind by kind, so that what lies on top does not depend on the order they were stated in.
    let in_order =
        rules::kinds().flat_map(|kind| puzzle.rules().iter().filter(move |rule| rule.kind == kind));
    let shown = Vec::from_iter(in_order.map(|rule| (rule, layers.draw(rule, &puzzle))));
    let mut pen = layers.shades;
    pen.0.extend(layers.lines.0);
    lattice(&mut pen, &puzzle);
    pen.0.extend(layers.marks.0);
    let digit = |(place, value): (Place, Value)| {
        Label::within(place.into(), 60.0, 60.0, &puzzle.symbols.of(value))
    };
    pen.labels(puzzle.clues().map(digit), Ink::Bold);
    match solution.map(Grid::puzzle) {
        Some(solution) => {
            let is_found = |&(place, _): &_| puzzle.given(place).is_none();
            let found = solution.clues().filter(is_found);
            pen.labels(found.map(digit), Ink::Plain("#246"));
        }
        None if matches!(grid, Grid::General(_, Marks::Kept)) && puzzle.has_marks() => {
            pencil_marks(&mut pen, &puzzle)
        }
        None => {}
    }

    let [down, across] = puzzle.shape.extent().map(|cells| CELL * cells as f32);
    let beyond = |&Point(x, y): &Point| (-x).max(-y).max(x - across).max(y - down);
    let room = |at| beyond(at).max(0.0) + CELL / 2.0;
    let margin = layers.outside.iter().map(room).fold(MARGIN, f32::max);
    let width = across + 2.0 * margin;
    let (size, mut height) = (width / 36.0, down + 2.0 * margin);
    let lines = wrapped(&note(&shown, puzzle.side()), size, width);
    for line in &lines {
        pen.text(Point(across / 2.0, height - margin + size), size, line);
        height += 1.4 * size;
    }
    height += if lines.is_empty() { 0.0 } else { size / 2.0 };
    ([-margin, -margin, width, height], pen.0)
}

fn lattice(pen: &mut Pen, puzzle: &Puzzle) {
    let (shape, side) = (puzzle.shape, CELL * puzzle.side() as f32);
    let (right, down) = (Point(side, 0.0), Point(0.0, side));
    let (mut thin, mut thick) = (Vec::new(), Vec::new());
    for &first in shape.grids() {
        let corner = Point::from(first) - Point(0.5, 0.5) * CELL;
        for at in (1..puzzle.side()).map(|line| CELL * line as f32) {
            let (top, left) = (corner + Point(at, 0.0), corner + Point(0.0, at));
            thin.extend([[top, top + down], [left, left + right]]);
        }
        let far = corner + right + down;
        thick.push(vec![corner, corner + right, far, corner + down, corner]);
    }
    for step in [[1, 0], [0, 1]] {
        let half = Point::from(step) * (CELL / 2.0);
        for place in shape.places() {
            let next = shape.step(place, step);
            if next.is_some_and(|next| puzzle.regions().are_apart(place, next)) {
                let middle = Point::from(place) + half;
                thick.push(vec![middle + half.turned(), middle - half.turned()]);
            }
        }
    }
    pen.lines(thin, Stroke("#666", 1.5));
    pen.lines(thick, Stroke("#000", 3.0 + (puzzle.side() / 3) as f32));
}

/// Each value has its own spot in a cell.
fn pencil_marks(pen: &mut Pen, puzzle: &Puzzle) {
    let across = (puzzle.side() - 1).isqrt() + 1;
    let pitch = 84.0 / across as f32;
    let offset = |index: usize| pitch * (index as f32 - (across - 1) as f32 / 2.0);
    let cells = puzzle.shape.places().zip(puzzle.cells());
    for (place, values) in cells.filter(|(_, values)| values.has_several()) {
        let mark = |value: Value| {
            let spot = usize::from(value - 1);
            let at = Point::from(place) + Point(offset(spot % across), offset(spot / across));
            Label::within(at, 0.9 * pitch, 0.9 * pitch, &puzzle.symbols.of(value))
        };
        pen.labels(values.iter().map(mark), PLAIN);
    }
}

/// The note under the grid: for each kind of rule, what its mark means, and any rules that are not drawn.
fn note(shown: &[(&Rule, Shown)], side: usize) -> String {
    let of_kind = |own: &[(&Rule, Shown)]| {
        let key = own.iter().find_map(|(_, shown)| match shown {
            Shown::Where(key) => Some(key.to_string()),
            _ => None,
        });
        let undrawn = own.iter().filter(|(_, shown)| *shown == Shown::Nothing);
        let undrawn = undrawn.map(|(rule, _)| rule.to_string());
        let names = join(key.into_iter().chain(undrawn), "; ");
        let mut words = own[0].0.words(side);
        if own.iter().any(|(rule, _)| rule.words(side) != words) {
            words = own[0].0.kind.words(side);
        }
        (!names.is_empty()).then(|| format!("{}: {words}.", capitalised(&names)))
    };
    let kinds = shown.chunk_by(|a, b| a.0.kind == b.0.kind);
    join(kinds.filter_map(of_kind), " ")
}

fn wrapped(text: &str, size: f32, width: f32) -> Vec<String> {
    let mut lines = Vec::<String>::new();
    for word in text.split_whitespace() {
        match lines.last_mut() {
            Some(line) if width_of(&format!("{line} {word}"), size) < width => {
                *line += &format!(" {word}")
            }
            _ => lines.push(word.into()),
        }
    }
    lines
}
