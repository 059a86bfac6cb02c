//! Draws each rule in the style that players know.

use super::pen::{CELL, Colour, Ink, Label, Mark, PLAIN, Pen, Point, Stroke, width_of};
use crate::grid::rules::{Cells, Constraint};
use crate::grid::shape::Step;
use crate::grid::{Place, Puzzle, Rule};

const GREY: Colour = "#c8c8c8";
const WHITE: Colour = "#fff";
const BLACK: Colour = "#000";
const NONE: Stroke = Stroke("none", 0.0);
const FINE: Stroke = Stroke(BLACK, 2.0);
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
        let (cells, name) = (rule.cells(), rule.kind.name);
        let number = rule
            .number()
            .map(|number| number.to_string())
            .unwrap_or_default();
        let path = Vec::from_iter(cells.iter().map(|&place| Point::from(place)));
        let is_path = cells.windows(2).all(|pair| touch(pair[0], pair[1]));
        match (name, rule.kind.form.1) {
            ("cage", _) if is_connected(cells) => self.cage(cells, &number, puzzle),
            (_, Cells::None) => self.whole_grid(rule, puzzle),
            (_, Cells::Across | Cells::Diagonal) => self.outside(name, &path, &number, puzzle),
            ("white-dot" | "black-dot" | "x" | "v" | "less-than", _) if is_path => {
                self.between(name, &path, &number)
            }
            ("quadruple", _)
                if cells.len() == 4
                    && cells
                        .iter()
                        .all(|&a| cells.iter().all(|&b| a == b || touch(a, b))) =>
            {
                self.quadruple(rule)
            }
            ("pill-arrow", _) => self.pill_arrow(&rule.groups[0], &rule.groups[1]),
            ("clone", _) => self.clones(&rule.groups[0], &rule.groups[1]),
            ("renban", _) => self.joined(rule.cells_once(), "#d9a3f0", "Purple line"),
            ("nabner", _) => self.joined(rule.cells_once(), "#f2d04b", "Yellow line"),
            (_, Cells::Line)
                if is_path && (number.is_empty() || !rule.kind.form.0.are_groups()) =>
            {
                self.line(name, &path, &number)
            }
            (_, Cells::Set | Cells::Loop) => self.in_cells(rule, puzzle),
            _ => Shown::Nothing,
        }
    }

    fn shade(&mut self, cells: &[Place], colour: Colour) {
        cells.iter().for_each(|&place| {
            self.shades
                .square(place.into(), Point(0.5, 0.5) * CELL, colour, NONE)
        });
    }

    /// Draws a cage. Where it overlaps an earlier cage, its outline is drawn further in.
    fn cage(&mut self, cells: &[Place], total: &str, puzzle: &Puzzle) -> Shown {
        let depth = cells
            .iter()
            .map(|place| self.caged.iter().filter(|&other| other == place).count())
            .max()
            .unwrap_or(0);
        let Some(first) = cells.iter().copied().min().filter(|_| depth < 2) else {
            return Shown::Nothing;
        };
        self.caged.extend(cells);
        let (reach, mut outline) = (41.0 - 8.0 * depth as f32, Vec::new());
        for &place in cells {
            let has = |step: Step| {
                puzzle
                    .shape
                    .step(place, step)
                    .is_some_and(|next| cells.contains(&next))
            };
            for out in SIDES.into_iter().filter(|&out| !has(out)) {
                let ends = [[out[1], -out[0]], [-out[1], out[0]]].map(|along| {
                    let length = match (has(along), has([out[0] + along[0], out[1] + along[1]])) {
                        (false, _) => reach,
                        (true, false) => CELL / 2.0,
                        (true, true) => CELL - reach,
                    };
                    Point::from(place) + Point::from(out) * reach + Point::from(along) * length
                });
                outline.push(ends.to_vec());
            }
        }
        let colour = [BLACK, "#b22"][depth];
        self.lines
            .0
            .push(Mark::Dashes(outline, Stroke(colour, 1.6)));
        // The inner of two overlapping cages has its total in the top right corner.
        let (half, side) = (width_of(total, 23.0) / 2.0, [-1.0, 1.0][depth]);
        let at = Point::from(first) + Point(side * (44.0 - half), -34.0);
        if !total.is_empty() {
            let corners = [(-1.0, -1.0), (1.0, -1.0), (1.0, 1.0), (-1.0, 1.0)];
            let patch = corners.map(|(x, y)| at + Point(x * (half + 1.5), y * 11.0));
            self.marks.0.push(Mark::Polygon(patch, WHITE, NONE));
            self.marks
                .labels([Label::new(at, 23.0, total)], Ink::Plain(colour));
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
                Constraint::Distinct(cells) if is_window => self.shade(&cells, "#e2e2e2"),
                Constraint::Distinct(cells) => {
                    let [first, second, last] =
                        [0, 1, cells.len() - 1].map(|index| Point::from(cells[index]));
                    let half = (second - first) * 0.5;
                    self.lines
                        .lines([[first - half, last + half]], Stroke("#6bb8ee", 3.0));
                }
                _ => {}
            }
        }
        if is_window {
            Shown::Where("Shaded windows")
        } else {
            Shown::All
        }
    }

    fn outside(&mut self, name: &str, path: &[Point], number: &str, puzzle: &Puzzle) -> Shown {
        // A diagonal of one cell cuts a corner.
        let inward = path[0] - Point(0.5, 0.5) * (CELL * puzzle.side() as f32);
        let step = path.get(1).map_or(
            Point(inward.0.signum(), -inward.1.signum()) * CELL,
            |&second| second - path[0],
        );
        let mut at = path[0] - step;
        while self.outside.contains(&at) {
            at = at - step;
        }
        self.outside.push(at);
        let key = match name {
            "little-killer" => {
                self.marks
                    .lines([[at + step * 0.25, at + step * 0.44]], FINE);
                self.marks.chevron(at + step * 0.44, step * 0.06, FINE);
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
        self.marks
            .labels([Label::within(at, 42.0, 56.0, number)], PLAIN);
        Shown::Where(key)
    }

    fn between(&mut self, name: &str, path: &[Point], number: &str) -> Shown {
        for pair in path.windows(2) {
            let (at, radius) = (
                (pair[0] + pair[1]) * 0.5,
                if number.is_empty() { 11.0 } else { 16.0 },
            );
            match name {
                "white-dot" => self.marks.circle(at, radius, WHITE, FINE),
                "black-dot" => self.marks.circle(at, radius, BLACK, FINE),
                _ => self.marks.circle(at, 14.0, WHITE, NONE),
            }
            match name {
                "x" | "v" => self.marks.text(at, 30.0, &name.to_uppercase()),
                "less-than" => {
                    let back = (pair[0] - pair[1]).scaled_to(12.0);
                    self.marks
                        .chevron(at + back * 0.5, back, Stroke(BLACK, 3.0));
                }
                _ if number.is_empty() => {}
                _ => {
                    let ink = Ink::Plain(if name == "black-dot" { WHITE } else { BLACK });
                    self.marks
                        .labels([Label::within(at, 23.0, 26.0, number)], ink);
                }
            }
        }
        Shown::All
    }

    fn quadruple(&mut self, rule: &Rule) -> Shown {
        let (at, rows) = (Point::amid(rule.cells()), rule.numbers.chunks(2));
        self.marks.circle(at, 27.0, WHITE, FINE);
        for (row, digits) in rows.clone().enumerate() {
            let text = Vec::from_iter(digits.iter().map(|digit| digit.to_string())).join(" ");
            let down = 20.0 * row as f32 - 10.0 * (rows.len() - 1) as f32;
            self.marks.labels(
                [Label::within(at + Point(0.0, down), 21.0, 44.0, &text)],
                PLAIN,
            );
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
        let is_plain = pill.is_sorted()
            && [pill, line]
                .iter()
                .all(|cells| cells.windows(2).all(|pair| touch(pair[0], pair[1])));
        let Some(start) = start.filter(|_| is_plain) else {
            return Shown::Nothing;
        };
        self.shaft(&Vec::from_iter(
            [start]
                .into_iter()
                .chain(line)
                .map(|&place| Point::from(place)),
        ));
        let outline = Vec::from_iter(
            pill[..1]
                .iter()
                .chain(pill)
                .map(|&place| Point::from(place)),
        );
        self.lines.lines([&outline[..]], Stroke(SHAFT.0, 82.0));
        self.lines.lines([&outline[..]], Stroke(WHITE, 74.0));
        Shown::All
    }

    fn clones(&mut self, first: &[Place], second: &[Place]) -> Shown {
        let shifts = Vec::from_iter(
            first
                .iter()
                .zip(second)
                .map(|(&a, &b)| Point::from(b) - a.into()),
        );
        let is_plain = shifts.iter().all(|&shift| shift == shifts[0])
            && is_connected(first)
            && !first.iter().any(|place| second.contains(place));
        let Some(letter) = ('A'..='Z').nth(self.clones).filter(|_| is_plain) else {
            return Shown::Nothing;
        };
        self.clones += 1;
        for (group, letter) in [(first, letter), (second, letter.to_ascii_lowercase())] {
            self.shade(group, "#d8ecd0");
            group.iter().for_each(|&place| {
                self.marks.text(
                    Point::from(place) + Point(35.0, 34.0),
                    20.0,
                    &letter.to_string(),
                )
            });
        }
        Shown::Where("Cells with one letter")
    }

    /// A line through cells that may come in any order.
    fn joined(&mut self, cells: &[Place], colour: Colour, key: &'static str) -> Shown {
        let Some(joins) = joins(cells, touch).filter(|joins| !joins.is_empty()) else {
            return Shown::Nothing;
        };
        self.lines.lines(
            joins.into_iter().map(|join| join.map(Point::from)),
            Stroke(colour, 20.0),
        );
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
        self.lines.lines([path], stroke);
        match name {
            "thermo" => self.lines.circle(ends[0], 39.0, GREY, NONE),
            "slow-thermo" => self.lines.circle(ends[0], 35.0, WHITE, Stroke(GREY, 9.0)),
            "double-arrow" | "between" => ends
                .iter()
                .for_each(|&end| self.lines.circle(end, 39.0, WHITE, SHAFT)),
            "lockout" => ends.iter().for_each(|&end| {
                self.lines
                    .square(end, Point(44.0, 0.0), WHITE, Stroke(stroke.0, 5.0))
            }),
            "zipper" => self.lines.circle(
                (path[path.len() / 2] + path[(path.len() - 1) / 2]) * 0.5,
                22.0,
                stroke.0,
                NONE,
            ),
            _ => {}
        }
        if !number.is_empty() {
            self.marks.text((path[0] + path[1]) * 0.5, 23.0, number);
        }
        key.map_or(Shown::All, Shown::Where)
    }

    fn in_cells(&mut self, rule: &Rule, puzzle: &Puzzle) -> Shown {
        let (cells, name) = (rule.cells(), rule.kind.name);
        let (colour, key) = match name {
            "odd" => {
                cells
                    .iter()
                    .for_each(|&place| self.lines.circle(place.into(), 39.0, GREY, NONE));
                return Shown::Where("Grey circle");
            }
            "even" => {
                cells.iter().for_each(|&place| {
                    self.lines
                        .square(place.into(), Point(37.0, 37.0), GREY, NONE)
                });
                return Shown::Where("Grey square");
            }
            // A second set of circles could not be told from the first.
            "counting-circles"
                if puzzle
                    .rules()
                    .iter()
                    .filter(|other| other.kind == rule.kind)
                    .count()
                    == 1 =>
            {
                cells
                    .iter()
                    .for_each(|&place| self.marks.circle(place.into(), 42.0, "none", FINE));
                return Shown::Where("Thin circles");
            }
            "maximum" | "minimum" => {
                self.shade(cells, "#ddd");
                self.chevrons(rule, puzzle);
                return Shown::All;
            }
            "row-index" => ("#cfe3fa", "Blue cell"),
            "column-index" => ("#fad4d4", "Red cell"),
            "box-index" => ("#faf0b8", "Yellow cell"),
            _ => return Shown::Nothing,
        };
        // Smaller for each kind, so that a cell can have all three.
        let half = match name {
            "row-index" => 48.0,
            "column-index" => 42.0,
            _ => 36.0,
        };
        cells.iter().for_each(|&place| {
            self.shades
                .square(place.into(), Point(half, half), colour, NONE)
        });
        Shown::Where(key)
    }

    /// Draws chevrons that point at the smaller of two neighbours.
    fn chevrons(&mut self, rule: &Rule, puzzle: &Puzzle) {
        let is_alike = |place| {
            puzzle
                .rules()
                .iter()
                .any(|other| other.kind == rule.kind && other.cells().contains(&place))
        };
        for &place in rule.cells() {
            for next in puzzle
                .shape
                .neighbours(place)
                .filter(|&next| !is_alike(next))
            {
                let out = (Point::from(next) - place.into()).scaled_to(1.0);
                let (reach, length) = if rule.kind.name == "maximum" {
                    (45.0, 8.0)
                } else {
                    (37.0, -8.0)
                };
                self.marks
                    .chevron(Point::from(place) + out * reach, out * length, FINE);
            }
        }
    }
}

/// Whether two cells touch at an edge or a corner.
fn touch(a: Place, b: Place) -> bool {
    a.row.abs_diff(b.row).max(a.column.abs_diff(b.column)) == 1
}

fn is_connected(cells: &[Place]) -> bool {
    joins(cells, |a, b| {
        a.row.abs_diff(b.row) + a.column.abs_diff(b.column) == 1
    })
    .is_some()
}

/// Pairs that connect all the cells, in the given order where possible. `None` if they cannot be connected.
fn joins(cells: &[Place], can_join: fn(Place, Place) -> bool) -> Option<Vec<[Place; 2]>> {
    let (mut reached, mut rest, mut joins) = (cells[..1].to_vec(), cells[1..].to_vec(), Vec::new());
    while !rest.is_empty() {
        let partner = |(index, &place)| {
            Some((
                index,
                *reached.iter().rfind(|&&other| can_join(other, place))?,
            ))
        };
        let (index, from) = rest.iter().enumerate().find_map(partner)?;
        joins.push([from, rest[index]]);
        reached.push(rest.remove(index));
    }
    Some(joins)
}
