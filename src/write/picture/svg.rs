//! A drawing as SVG.

use super::figure::Picture;
use super::pen::{DASH, Ink, Label, Mark, PLAIN, Point, Stroke};
use crate::grid::english::join;

pub(super) const FONT: &str = r#"font-family="Helvetica, Arial, sans-serif" text-anchor="middle""#;

/// The picture as an `svg` element with these further attributes.
pub(super) fn element(Picture { view, code, .. }: &Picture, attributes: &str) -> String {
    let view = join(view, " ");
    let style = r#"preserveAspectRatio="xMidYMin" stroke-linecap="round" stroke-linejoin="round""#;
    format!(r#"<svg {attributes} viewBox="{view}" {style} {FONT}>{code}</svg>"#)
}

/// Markup, all on one line.
pub(super) fn code(marks: &[Mark]) -> String {
    marks.iter().map(markup).collect()
}

fn markup(mark: &Mark) -> String {
    let paint = |fill, &Stroke(colour, width)| {
        format!(r#"fill="{fill}" stroke="{colour}" stroke-width="{width}""#)
    };
    let point = |Point(x, y): &Point| format!("{x:.0} {y:.0}");
    let points = |line: &[Point]| join(line.iter().map(point), " ");
    let path = |lines: &[Vec<Point>], fill, stroke| {
        let moves = join(lines.iter().map(|line| format!("M{}", points(line))), "");
        format!(r#"path {} d="{moves}""#, paint(fill, stroke))
    };
    match mark {
        Mark::Lines(lines, fill, stroke) => format!("<{}/>", path(lines, *fill, stroke)),
        Mark::Dashes(lines, stroke) => {
            let (path, [dash, gap]) = (path(lines, "none", stroke), DASH);
            format!(r#"<{path} stroke-dasharray="{dash} {gap}" stroke-linecap="butt"/>"#)
        }
        Mark::Circle(Point(x, y), radius, fill, stroke) => {
            let paint = paint(*fill, stroke);
            format!(r#"<circle cx="{x:.0}" cy="{y:.0}" r="{radius}" {paint}/>"#)
        }
        Mark::Labels(labels, ink) => {
            let texts = labels.iter().map(text).collect();
            match *ink {
                ink if ink == PLAIN => texts,
                Ink::Plain(colour) => format!(r#"<g fill="{colour}">{texts}</g>"#),
                Ink::Bold => format!(r#"<g font-weight="bold">{texts}</g>"#),
            }
        }
    }
}

fn text(Label { foot, size, text }: &Label) -> String {
    let (Point(x, y), text) = (foot, escaped(text));
    format!(r#"<text x="{x:.0}" y="{y:.0}" font-size="{size:.0}">{text}</text>"#)
}

pub(super) fn escaped(text: &str) -> String {
    let text = text.replace('&', "&amp;").replace('"', "&quot;");
    let text = text.replace('<', "&lt;").replace('>', "&gt;");
    // XML cannot represent these two characters.
    text.replace(['\u{fffe}', '\u{ffff}'], "\u{fffd}")
}
