//! Shapes as SVG. Lengths are in hundredths of a cell.

use std::fmt::Write;
use std::ops::{Add, Mul, Sub};

use crate::grid::Place;
use crate::grid::shape::Step;

pub(super) const CELL: f32 = 100.0;
pub(super) const FONT: &str = r#"font-family="Helvetica, Arial, sans-serif" text-anchor="middle""#;

#[derive(Clone, Copy, PartialEq)]
pub(super) struct Point(pub f32, pub f32);

impl Point {
    /// The same direction, with this length.
    pub fn scaled_to(self, length: f32) -> Self {
        self * (length / self.length().max(1.0))
    }

    pub fn length(self) -> f32 {
        (self.0 * self.0 + self.1 * self.1).sqrt()
    }

    /// A quarter turn clockwise.
    pub fn turned(self) -> Self {
        Self(-self.1, self.0)
    }

    pub fn amid(places: &[Place]) -> Self {
        places
            .iter()
            .fold(Self(0.0, 0.0), |sum, &place| sum + place.into())
            * (1.0 / places.len() as f32)
    }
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

impl Add for Point {
    type Output = Self;

    fn add(self, other: Self) -> Self {
        Self(self.0 + other.0, self.1 + other.1)
    }
}

impl Sub for Point {
    type Output = Self;

    fn sub(self, other: Self) -> Self {
        self + other * -1.0
    }
}

impl Mul<f32> for Point {
    type Output = Self;

    fn mul(self, factor: f32) -> Self {
        Self(self.0 * factor, self.1 * factor)
    }
}

pub(super) type Colour = &'static str;

/// A line's colour and width.
#[derive(Clone, Copy)]
pub(super) struct Stroke(pub Colour, pub f32);

/// Markup, all on one line.
#[derive(Default)]
pub(super) struct Pen(pub String);

impl Pen {
    pub fn write_fmt(&mut self, arguments: std::fmt::Arguments) {
        let _ = self.0.write_fmt(arguments);
    }

    pub fn lines<L: AsRef<[Point]>>(
        &mut self,
        lines: impl IntoIterator<Item = L>,
        Stroke(colour, width): Stroke,
    ) {
        write!(
            self,
            r#"<path fill="none" stroke="{colour}" stroke-width="{width}" d=""#
        );
        for line in lines {
            for (index, Point(x, y)) in line.as_ref().iter().enumerate() {
                write!(self, "{}{x:.0} {y:.0}", if index == 0 { 'M' } else { ' ' });
            }
        }
        write!(self, r#""/>"#);
    }

    pub fn dashes(&mut self, lines: Vec<[Point; 2]>, stroke: Stroke) {
        write!(
            self,
            r#"<g stroke-dasharray="7 5.5" stroke-linecap="butt">"#
        );
        self.lines(lines, stroke);
        write!(self, "</g>");
    }

    pub fn circle(
        &mut self,
        Point(x, y): Point,
        radius: f32,
        fill: Colour,
        Stroke(colour, width): Stroke,
    ) {
        write!(
            self,
            r#"<circle cx="{x:.0}" cy="{y:.0}" r="{radius}" fill="{fill}" stroke="{colour}" stroke-width="{width}"/>"#
        );
    }

    /// Draws a square. `corner` is the vector from its centre to one of its corners.
    pub fn square(
        &mut self,
        centre: Point,
        corner: Point,
        fill: Colour,
        Stroke(colour, width): Stroke,
    ) {
        let corners = [
            corner,
            corner.turned(),
            corner * -1.0,
            corner.turned() * -1.0,
        ]
        .map(|corner| centre + corner);
        let points = corners
            .map(|Point(x, y)| format!("{x:.0},{y:.0}"))
            .join(" ");
        write!(
            self,
            r#"<polygon points="{points}" fill="{fill}" stroke="{colour}" stroke-width="{width}"/>"#
        );
    }

    /// Draws an arrowhead. `along` is the vector from midway between its barbs to its `tip`.
    pub fn chevron(&mut self, tip: Point, along: Point, stroke: Stroke) {
        self.lines(
            [[
                tip - along + along.turned(),
                tip,
                tip - along - along.turned(),
            ]],
            stroke,
        );
    }

    /// Draws text centred on a point.
    pub fn text(&mut self, Point(x, y): Point, size: f32, text: &str) {
        write!(
            self,
            r#"<text x="{x:.0}" y="{:.0}" font-size="{size:.0}">{}</text>"#,
            y + 0.35 * size,
            escaped(text)
        );
    }

    /// Draws centred text, shrunk if it would be wider than `room`.
    pub fn text_within(&mut self, at: Point, size: f32, room: f32, text: &str) {
        self.text(at, size.min(room / width_of(text, 1.0)), text);
    }
}

/// Estimates the width of text: right for digits, and generous for words.
pub(super) fn width_of(text: &str, size: f32) -> f32 {
    0.56 * size * unicode_width::UnicodeWidthStr::width(text) as f32
}

pub(super) fn escaped(text: &str) -> String {
    let text = text
        .replace('&', "&amp;")
        .replace('<', "&lt;")
        .replace('>', "&gt;")
        .replace('"', "&quot;");
    // XML cannot represent these two characters.
    text.replace(['\u{fffe}', '\u{ffff}'], "\u{fffd}")
}
