//! The shapes that a drawing is made of. Lengths are in hundredths of a cell.

use derive_more::{Add, Mul, Sub};

use crate::grid::{Place, Step};

pub(super) const CELL: f32 = 100.0;

#[derive(Clone, Copy, PartialEq, Add, Sub, Mul)]
pub(super) struct Point(pub f32, pub f32);

impl Point {
    /// The same direction, with this length.
    pub fn scaled_to(self, length: f32) -> Self {
        self * (length / (self.0 * self.0 + self.1 * self.1).sqrt().max(1.0))
    }

    /// A quarter turn clockwise.
    pub fn turned(self) -> Self {
        Self(-self.1, self.0)
    }

    pub fn amid(places: &[Place]) -> Self {
        let sum = points(places).into_iter().reduce(|a, b| a + b);
        sum.unwrap_or(Self(0.0, 0.0)) * (1.0 / places.len() as f32)
    }
}

pub(super) fn points(places: &[Place]) -> Vec<Point> {
    places.iter().map(|&place| place.into()).collect()
}

/// The centre of the cell.
impl From<Place> for Point {
    fn from(place: Place) -> Self {
        Self(f32::from(place.column) + 0.5, f32::from(place.row) + 0.5) * CELL
    }
}

impl From<Step> for Point {
    fn from([down, right]: Step) -> Self {
        Self(right.into(), down.into())
    }
}

/// `#rgb`, `#rrggbb` or `none`.
pub(super) type Colour = &'static str;

/// A line's colour and width.
#[derive(Clone, Copy)]
pub(super) struct Stroke(pub Colour, pub f32);

/// The lengths of a dash and of the gap after it.
pub(super) const DASH: [f32; 2] = [7.0, 5.5];

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Ink {
    Plain(Colour),
    Bold,
}

pub(super) const PLAIN: Ink = Ink::Plain("#000");

/// Text that is centred above a point.
pub(super) struct Label {
    pub foot: Point,
    pub size: f32,
    pub text: String,
}

impl Label {
    /// Centred on a point.
    pub fn new(Point(x, y): Point, size: f32, text: &str) -> Self {
        let (foot, text) = (Point(x, y + 0.35 * size), text.into());
        Self { foot, size, text }
    }

    /// Shrunk if it would be wider than `room`.
    pub fn within(at: Point, size: f32, room: f32, text: &str) -> Self {
        Self::new(at, size.min(room / width_of(text, 1.0)), text)
    }
}

pub(super) enum Mark {
    /// Lines through points, with their filling.
    Lines(Vec<Vec<Point>>, Colour, Stroke),
    Dashes(Vec<Vec<Point>>, Stroke),
    /// Its centre, radius, filling and outline.
    Circle(Point, f32, Colour, Stroke),
    Labels(Vec<Label>, Ink),
}

/// The marks of a drawing, from the bottom up.
#[derive(Default)]
pub(super) struct Pen(pub Vec<Mark>);

impl Pen {
    pub fn lines(&mut self, lines: impl IntoIterator<Item: Into<Vec<Point>>>, stroke: Stroke) {
        let lines = lines.into_iter().map(Into::into).collect();
        self.0.push(Mark::Lines(lines, "none", stroke));
    }

    pub fn circle(&mut self, centre: Point, radius: f32, fill: Colour, stroke: Stroke) {
        self.0.push(Mark::Circle(centre, radius, fill, stroke));
    }

    /// Draws a square. `corner` is the vector from its centre to one of its corners.
    pub fn square(&mut self, centre: Point, corner: Point, fill: Colour, stroke: Stroke) {
        self.rectangle(centre, [corner, corner.turned()], fill, stroke);
    }

    /// Likewise, with the vectors to two neighbouring corners.
    pub fn rectangle(&mut self, centre: Point, [a, b]: [Point; 2], fill: Colour, stroke: Stroke) {
        let outline = vec![centre + a, centre + b, centre - a, centre - b, centre + a];
        self.0.push(Mark::Lines(vec![outline], fill, stroke));
    }

    /// Draws an arrowhead. `along` is the vector from midway between its barbs to its `tip`.
    pub fn chevron(&mut self, tip: Point, along: Point, stroke: Stroke) {
        let (base, barb) = (tip - along, along.turned());
        self.lines([[base + barb, tip, base - barb]], stroke);
    }

    pub fn labels(&mut self, labels: impl IntoIterator<Item = Label>, ink: Ink) {
        self.0.push(Mark::Labels(labels.into_iter().collect(), ink));
    }

    /// Writes text that is shrunk if it would be wider than `room`.
    pub fn fit(&mut self, at: Point, size: f32, room: f32, text: &str, ink: Ink) {
        self.labels([Label::within(at, size, room, text)], ink);
    }

    pub fn text(&mut self, at: Point, size: f32, text: &str) {
        self.labels([Label::new(at, size, text)], PLAIN);
    }
}

/// Estimates the width of text: right for digits, and generous for words.
pub(super) fn width_of(text: &str, size: f32) -> f32 {
    0.56 * size * unicode_width::UnicodeWidthStr::width(text) as f32
}
