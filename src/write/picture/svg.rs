//! A drawing as SVG.

use super::figure::Picture;
use super::pen::{DASH, Ink, Label, Mark, PLAIN, Point, Stroke};

pub(super) const FONT: &str = r#"font-family="Helvetica, Arial, sans-serif" text-anchor="middle""#;

/// The picture as an `svg` element with these further attributes.
pub(super) fn element(Picture { view, code, .. }: &Picture, attributes: &str) -> String {
    let view = view.map(|length| length.to_string()).join(" ");
    let style = r#"preserveAspectRatio="xMidYMin" stroke-linecap="round" stroke-linejoin="round""#;
    format!(r#"<svg {attributes} viewBox="{view}" {style} {FONT}>{code}</svg>"#)
}

/// Markup, all on one line.
pub(super) fn code(marks: &[Mark]) -> String {
    let paint = |fill, &Stroke(colour, width)| {
        format!(r#"fill="{fill}" stroke="{colour}" stroke-width="{width}""#)
    };
    let points = |line: &[Point]| {
        Vec::from_iter(line.iter().map(|Point(x, y)| format!("{x:.0} {y:.0}"))).join(" ")
    };
    let path = |lines: &[Vec<Point>], stroke| {
        let moves = String::from_iter(lines.iter().map(|line| format!("M{}", points(line))));
        format!(r#"path {} d="{moves}""#, paint("none", stroke))
    };
    let text = |Label {
                    foot: Point(x, y),
                    size,
                    text,
                }: &Label| {
        format!(
            r#"<text x="{x:.0}" y="{y:.0}" font-size="{size:.0}">{}</text>"#,
            escaped(text)
        )
    };
    let [dash, gap] = DASH;
    String::from_iter(marks.iter().map(|mark| match mark {
        Mark::Lines(lines, stroke) => format!("<{}/>", path(lines, stroke)),
        Mark::Dashes(lines, stroke) => format!(
            r#"<{} stroke-dasharray="{dash} {gap}" stroke-linecap="butt"/>"#,
            path(lines, stroke)
        ),
        Mark::Circle(Point(x, y), radius, fill, stroke) => format!(
            r#"<circle cx="{x:.0}" cy="{y:.0}" r="{radius}" {}/>"#,
            paint(fill, stroke)
        ),
        Mark::Polygon(corners, fill, stroke) => format!(
            r#"<polygon points="{}" {}/>"#,
            points(corners),
            paint(fill, stroke)
        ),
        Mark::Labels(labels, ink) => {
            let texts = String::from_iter(labels.iter().map(text));
            match *ink {
                ink if ink == PLAIN => texts,
                Ink::Plain(colour) => format!(r#"<g fill="{colour}">{texts}</g>"#),
                Ink::Bold => format!(r#"<g font-weight="bold">{texts}</g>"#),
            }
        }
    }))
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
