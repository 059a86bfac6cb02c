//! Draws each rule in the style that players know.

use super::pen::{CELL, Colour, Ink, Label, Mark, PLAIN, Pen, Point, Stroke, points, width_of};
use crate::grid::english::join;
use crate::grid::rules::Cells;
use crate::grid::{Constraint, Place, Puzzle, Rule, Shape, Step};

const GREY: Colour = "#c8c8c8";
const WHITE: Colour = "#fff";
const BLACK: Colour = "#000";
const NONE: Stroke = Stroke("none", 0.0);
const FINE: Stroke = Stroke(BLACK, 2.0);
const THIN: Stroke = Stroke(BLACK, 3.0);
const DIAGONAL: Stroke = Stroke("#6bb8ee", 3.0);
const SHAFT: Stroke = Stroke("#888", 4.0);
const SIDES: [Step; 4] = [[-1, 0], [0, 1], [1, 0], [0, -1]];

/// How much of a rule its drawing shows.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Shown {
    All,
    /// The named mark shows where the rule holds, but its meaning needs a note.
    Where(&'static str),
    Nothing,
}

/// The layers of a drawing that rules are drawn on, from the bottom up. The grid's lines go below the last.
#[derive(Default)]
pub(super) struct Layers {
    pub shades: Pen,
    pub lines: Pen,
    pub marks: Pen,
    /// Where the clues outside the grid stand.
    pub outside: Vec<Point>,
    /// The cells of the cages drawn so far, listed once for each cage that they are in.
    caged: Vec<Place>,
    clones: usize,
}

impl Layers {
    pub fn draw(&mut self, rule: &Rule, puzzle: &Puzzle) -> Shown {
        let (cells, name, form) = (rule.cells(), rule.kind.name, rule.kind.form);
        let number = &rule.number().map_or(String::new(), |own| own.to_string());
        let (path, is_path) = (&points(cells), is_path(cells));
        let touches_all = |&a: &Place| cells.iter().all(|&b| a == b || touch(a, b));
        match (name, form.1) {
            ("cage", _) if is_connected(cells) => self.cage(cells, number, puzzle),
            (_, Cells::None) => self.whole_grid(rule, puzzle),
            (_, Cells::Across | Cells::Diagonal) => self.outside(name, path, number, puzzle),
            ("white-dot" | "black-dot" | "x" | "v" | "less-than", _) if is_path => {
                self.between(name, path, number)
            }
            ("quadruple", _) if cells.len() == 4 && cells.iter().all(touches_all) => {
                self.quadruple(rule)
            }
            ("pill-arrow", _) => self.pill_arrow(&rule.groups[0], &rule.groups[1]),
            ("clone", _) => self.clones(&rule.groups[0], &rule.groups[1]),
            ("renban", _) => self.joined(rule.cells_once(), "#d9a3f0", "Purple line"),
            ("nabner", _) => self.joined(rule.cells_once(), "#f2d04b", "Yellow line"),
            (_, Cells::Line) if is_path && (number.is_empty() || !form.0.are_groups()) => {
                self.line(name, path, number)
            }
            (_, Cells::Set | Cells::Loop) => self.in_cells(rule, puzzle),
            _ => Shown::Nothing,
        }
    }

    /// Shades a square in each cell that reaches so far from its centre.
    fn shade(&mut self, cells: &[Place], reach: f32, colour: Colour) {
        let corner = Point(reach, reach);
        for centre in points(cells) {
            self.shades.square(centre, corner, colour, NONE);
        }
    }

    /// Draws a cage. Where it overlaps an earlier cage, its outline is drawn further in.
    fn cage(&mut self, cells: &[Place], total: &str, puzzle: &Puzzle) -> Shown {
        let cages_at = |place| self.caged.iter().filter(|&other| other == place).count();
        let depth = cells.iter().map(cages_at).max().unwrap_or(0);
        let Some(first) = cells.iter().copied().min().filter(|_| depth < 2) else {
            return Shown::Nothing;
        };
        self.caged.extend(cells);
        let outline = outline(cells, 41.0 - 8.0 * depth as f32, puzzle);
        let colour = [BLACK, "#b22"][depth];
        let dashes = Mark::Dashes(outline, Stroke(colour, 1.6));
        self.lines.0.push(dashes);
        // The inner of two overlapping cages has its total in the top right corner.
        let (half, side) = (width_of(total, 23.0) / 2.0, [-1.0, 1.0][depth]);
        let at = Point::from(first) + Point(side * (44.0 - half), -34.0);
        if !total.is_empty() {
            let corners = [-11.0, 11.0].map(|down| Point(half + 1.5, down));
            self.marks.rectangle(at, corners, WHITE, NONE);
            let total = Label::new(at, 23.0, total);
            self.marks.labels([total], Ink::Plain(colour));
        }
        Shown::All
    }

    fn whole_grid(&mut self, rule: &Rule, puzzle: &Puzzle) -> Shown {
        let is_window = rule.kind.name == "windoku";
        if !is_window && !rule.kind.name.starts_with("diagonal") {
            return Shown::Nothing;
        }
        for (_, constraint) in puzzle.clone().with_rules([rule.clone()]).constraints() {
            match constraint {
                Constraint::Distinct(cells) if is_window => self.shade(&cells, 50.0, "#e2e2e2"),
                Constraint::Distinct(cells) => {
                    let path = points(&cells);
                    let half = (path[1] - path[0]) * 0.5;
                    let ends = [path[0] - half, path[path.len() - 1] + half];
                    self.lines.lines([ends], DIAGONAL);
                }
                _ => {}
            }
        }
        match is_window {
            true => Shown::Where("Shaded windows"),
            false => Shown::All,
        }
    }

    fn outside(&mut self, name: &str, path: &[Point], number: &str, puzzle: &Puzzle) -> Shown {
        // A diagonal of one cell cuts a corner.
        let inward = path[0] - Point(0.5, 0.5) * (CELL * puzzle.side() as f32);
        let across_corner = Point(inward.0.signum(), -inward.1.signum()) * CELL;
        let step = path.get(1).map_or(across_corner, |&next| next - path[0]);
        let mut at = path[0] - step;
        while self.outside.contains(&at) {
            at = at - step;
        }
        self.outside.push(at);
        let key = match name {
            "little-killer" => {
                let tip = at + step * 0.44;
                self.marks.lines([[at + step * 0.25, tip]], FINE);
                self.marks.chevron(tip, step * 0.06, FINE);
                "Number with an arrow"
            }
            "x-sum" => {
                self.marks.circle(at, 36.0, "none", FINE);
                "Number in a circle"
            }
            "skyscraper" => {
                self.marks.square(at, Point(30.0, 30.0), "none", FINE);
                "Number in a square"
            }
            "numbered-room" => {
                self.marks.square(at, Point(44.0, 0.0), "none", FINE);
                "Number in a diamond"
            }
            _ => "Number beside a row or column",
        };
        self.marks.fit(at, 42.0, 56.0, number, PLAIN);
        Shown::Where(key)
    }

    fn between(&mut self, name: &str, path: &[Point], number: &str) -> Shown {
        let (pen, radius) = (&mut self.marks, if number.is_empty() { 11.0 } else { 16.0 });
        for pair in path.windows(2) {
            let at = (pair[0] + pair[1]) * 0.5;
            let back = (pair[0] - pair[1]).scaled_to(12.0);
            match name {
                "white-dot" => pen.circle(at, radius, WHITE, FINE),
                "black-dot" => pen.circle(at, radius, BLACK, FINE),
                _ => pen.circle(at, 14.0, WHITE, NONE),
            }
            match name {
                "x" | "v" => pen.text(at, 30.0, &name.to_uppercase()),
                "less-than" => pen.chevron(at + back * 0.5, back, THIN),
                _ if number.is_empty() => {}
                "black-dot" => pen.fit(at, 23.0, 26.0, number, Ink::Plain(WHITE)),
                _ => pen.fit(at, 23.0, 26.0, number, PLAIN),
            }
        }
        Shown::All
    }

    fn quadruple(&mut self, rule: &Rule) -> Shown {
        let (at, rows) = (Point::amid(rule.cells()), rule.numbers.chunks(2));
        self.marks.circle(at, 27.0, WHITE, FINE);
        for (row, digits) in rows.clone().enumerate() {
            let text = join(digits, " ");
            let down = Point(0.0, 20.0 * row as f32 - 10.0 * (rows.len() - 1) as f32);
            self.marks.fit(at + down, 21.0, 44.0, &text, PLAIN);
        }
        Shown::All
    }

    fn shaft(&mut self, path: &[Point]) {
        self.lines.lines([path], SHAFT);
        if let [.., before, tip] = *path {
            let along = (tip - before).scaled_to(14.0);
            self.lines.lines([[tip, tip + along * 2.0]], SHAFT);
            self.lines.chevron(tip + along * 2.0, along, SHAFT);
        }
    }

    fn pill_arrow(&mut self, pill: &[Place], line: &[Place]) -> Shown {
        let start = pill.iter().find(|&&place| touch(place, line[0]));
        let is_plain = pill.is_sorted() && is_path(pill) && is_path(line);
        let Some(&start) = start.filter(|_| is_plain) else {
            return Shown::Nothing;
        };
        self.shaft(&points(&[&[start], line].concat()));
        let outline = points(&[&pill[..1], pill].concat());
        self.lines.lines([&outline[..]], Stroke(SHAFT.0, 82.0));
        self.lines.lines([&outline[..]], Stroke(WHITE, 74.0));
        Shown::All
    }

    fn clones(&mut self, first: &[Place], second: &[Place]) -> Shown {
        let shift = |index: usize| Point::from(second[index]) - first[index].into();
        let is_plain = (0..first.len().min(second.len())).all(|index| shift(index) == shift(0))
            && is_connected(first)
            && !first.iter().any(|place| second.contains(place));
        let Some(letter) = ('A'..='Z').nth(self.clones).filter(|_| is_plain) else {
            return Shown::Nothing;
        };
        self.clones += 1;
        for (group, letter) in [(first, letter), (second, letter.to_ascii_lowercase())] {
            self.shade(group, 50.0, "#d8ecd0");
            for centre in points(group) {
                let corner = centre + Point(35.0, 34.0);
                self.marks.text(corner, 20.0, &letter.to_string());
            }
        }
        Shown::Where("Cells with one letter")
    }

    /// A line through cells that may come in any order.
    fn joined(&mut self, cells: &[Place], colour: Colour, key: &'static str) -> Shown {
        let Some(joins) = joins(cells, touch).filter(|joins| !joins.is_empty()) else {
            return Shown::Nothing;
        };
        let joins = joins.iter().map(|join| points(join));
        self.lines.lines(joins, Stroke(colour, 20.0));
        Shown::Where(key)
    }

    fn line(&mut self, name: &str, path: &[Point], number: &str) -> Shown {
        let ends = [path[0], path[path.len() - 1]];
        let (stroke, key) = match name {
            "arrow" => {
                self.shaft(path);
                self.lines.circle(ends[0], 39.0, WHITE, SHAFT);
                return Shown::All;
            }
            "thermo" => (Stroke(GREY, 28.0), None),
            "slow-thermo" => (Stroke(GREY, 28.0), Some("Thermometer with a hollow bulb")),
            "double-arrow" => (SHAFT, Some("Thin line between circles")),
            "between" => (Stroke(GREY, 14.0), Some("Thick line between circles")),
            "lockout" => (Stroke("#a9bdf0", 12.0), Some("Line between diamonds")),
            "palindrome" => (Stroke(GREY, 20.0), Some("Grey line")),
            "whisper" => (Stroke("#8fe08f", 20.0), Some("Green line")),
            "region-sum" => (Stroke("#8ccbf5", 20.0), Some("Blue line")),
            "entropic" => (Stroke("#ffc9a3", 20.0), Some("Peach line")),
            "modular" => (Stroke("#63cfc3", 20.0), Some("Teal line")),
            "sum-line" => (Stroke("#d8b48c", 20.0), Some("Brown line")),
            "zipper" => (Stroke("#f5a9c6", 20.0), Some("Pink line with a knot")),
            _ => return Shown::Nothing,
        };
        let (pen, colour) = (&mut self.lines, stroke.0);
        pen.lines([path], stroke);
        let middle = (path[path.len() / 2] + path[(path.len() - 1) / 2]) * 0.5;
        match name {
            "thermo" => pen.circle(ends[0], 39.0, GREY, NONE),
            "slow-thermo" => pen.circle(ends[0], 35.0, WHITE, Stroke(GREY, 9.0)),
            "zipper" => pen.circle(middle, 22.0, colour, NONE),
            _ => {}
        }
        for end in ends {
            match name {
                "double-arrow" | "between" => pen.circle(end, 39.0, WHITE, SHAFT),
                "lockout" => pen.square(end, Point(44.0, 0.0), WHITE, Stroke(colour, 5.0)),
                _ => {}
            }
        }
        if !number.is_empty() {
            self.marks.text((path[0] + path[1]) * 0.5, 23.0, number);
        }
        key.map_or(Shown::All, Shown::Where)
    }

    fn in_cells(&mut self, rule: &Rule, puzzle: &Puzzle) -> Shown {
        let (cells, name) = (rule.cells(), rule.kind.name);
        let alike = || puzzle.rules().iter().filter(|its| its.kind == rule.kind);
        let key = match name {
            "odd" => "Grey circle",
            "even" => "Grey square",
            // A second set of circles could not be told from the first.
            "counting-circles" if alike().count() == 1 => "Thin circles",
            "row-index" => "Blue cell",
            "column-index" => "Red cell",
            "box-index" => "Yellow cell",
            "maximum" | "minimum" => {
                let is_alike = |place| alike().any(|other| other.cells().contains(&place));
                return self.extremes(rule, puzzle.shape, is_alike);
            }
            _ => return Shown::Nothing,
        };
        for &place in cells {
            let centre = place.into();
            match name {
                "odd" => self.lines.circle(centre, 39.0, GREY, NONE),
                "even" => self.lines.square(centre, Point(37.0, 37.0), GREY, NONE),
                "counting-circles" => self.marks.circle(centre, 42.0, "none", FINE),
                // Smaller for each kind, so that a cell can have all three.
                "row-index" => self.shade(&[place], 48.0, "#cfe3fa"),
                "column-index" => self.shade(&[place], 42.0, "#fad4d4"),
                _ => self.shade(&[place], 36.0, "#faf0b8"),
            }
        }
        Shown::Where(key)
    }

    /// Draws chevrons that point at the smaller of two neighbours.
    fn extremes(&mut self, rule: &Rule, shape: Shape, is_alike: impl Fn(Place) -> bool) -> Shown {
        let (reach, length) = match rule.kind.name {
            "maximum" => (45.0, 8.0),
            _ => (37.0, -8.0),
        };
        self.shade(rule.cells(), 50.0, "#ddd");
        for &place in rule.cells() {
            let (centre, neighbours) = (Point::from(place), shape.neighbours(place));
            for next in neighbours.filter(|&next| !is_alike(next)) {
                let out = (Point::from(next) - centre).scaled_to(1.0);
                self.marks.chevron(centre + out * reach, out * length, FINE);
            }
        }
        Shown::All
    }
}

/// The pieces of a line around the cells that keeps `reach` away from their centres.
fn outline(cells: &[Place], reach: f32, puzzle: &Puzzle) -> Vec<Vec<Point>> {
    let mut pieces = Vec::new();
    for &place in cells {
        let next = |step| puzzle.shape.step(place, step);
        let has = |step| next(step).is_some_and(|next| cells.contains(&next));
        for out in SIDES.into_iter().filter(|&out| !has(out)) {
            let end = |along: Step| {
                let length = match (has(along), has([out[0] + along[0], out[1] + along[1]])) {
                    (false, _) => reach,
                    (true, false) => CELL / 2.0,
                    (true, true) => CELL - reach,
                };
                Point::from(place) + Point::from(out) * reach + Point::from(along) * length
            };
            pieces.push(vec![end([out[1], -out[0]]), end([-out[1], out[0]])]);
        }
    }
    pieces
}

fn is_path(cells: &[Place]) -> bool {
    cells.windows(2).all(|pair| touch(pair[0], pair[1]))
}

/// Whether two cells touch at an edge or a corner.
fn touch(a: Place, b: Place) -> bool {
    a.row.abs_diff(b.row).max(a.column.abs_diff(b.column)) == 1
}

fn is_connected(cells: &[Place]) -> bool {
    let share_edge = |a: Place, b: Place| a.row.abs_diff(b.row) + a.column.abs_diff(b.column) == 1;
    joins(cells, share_edge).is_some()
}

/// Pairs that connect all the cells, in the given order where possible. `None` if they cannot be connected.
fn joins(cells: &[Place], can_join: fn(Place, Place) -> bool) -> Option<Vec<[Place; 2]>> {
    let (mut reached, mut rest, mut joins) = (cells[..1].to_vec(), cells[1..].to_vec(), Vec::new());
    while !rest.is_empty() {
        let partner = |place| reached.iter().rfind(|&&other| can_join(other, place));
        let (index, &from) = (0..rest.len()).find_map(|at| Some((at, partner(rest[at])?)))?;
        joins.push([from, rest[index]]);
        reached.push(rest.remove(index));
    }
    Some(joins)
}
