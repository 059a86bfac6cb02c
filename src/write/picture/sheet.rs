//! The `svg` format: one picture, or several in rows.

use super::figure::Picture;
use super::svg::{FONT, element, escaped};
use crate::write::Text;

/// A picture's width, in pixels.
const PICTURE: f32 = 450.0;
const GAP: f32 = 16.0;
const LINE: f32 = 30.0;
const MOST_ACROSS: u64 = 4;
const NAMESPACE: &str = r#"xmlns="http://www.w3.org/2000/svg""#;
const BACKGROUND: &str = r##"<rect width="100%" height="100%" fill="#fff"/>"##;

pub(super) struct Sheet {
    across: u64,
    top: f32,
    /// The height of one picture.
    height: f32,
    is_alone: bool,
    placed: u64,
}

impl Sheet {
    /// Starts a sheet for `count` pictures, of which the tallest has this `aspect`.
    pub fn open(out: &mut Text, title: Option<&str>, count: u64, aspect: f32) -> Self {
        let title = title.map(escaped);
        let across = (count.saturating_sub(1).isqrt() + 1).min(MOST_ACROSS);
        let top = GAP + if title.is_some() { 1.5 * LINE } else { 0.0 };
        let sheet = Self {
            across,
            top,
            height: PICTURE * aspect,
            is_alone: count == 1,
            placed: 0,
        };
        let (width, height) = sheet.corner(across, count.div_ceil(across));
        let size = format!(r#"width="{width:.0}" height="{height:.0}""#);
        let view = format!(r#"viewBox="0 0 {width:.0} {height:.0}""#);
        let name = title.as_deref().unwrap_or("Sudoku");
        writeln!(out, "<svg {NAMESPACE} {size} {view} {FONT}>");
        writeln!(out, "<title>{name}</title>\n{BACKGROUND}");
        if let Some(title) = title {
            let (y, font) = (GAP + LINE, r#"font-size="24" font-weight="bold""#);
            writeln!(out, r#"<text x="50%" y="{y}" {font}>{title}</text>"#);
        }
        sheet
    }

    fn corner(&self, column: u64, row: u64) -> (f32, f32) {
        let left = GAP + column as f32 * (PICTURE + GAP);
        (left, self.top + row as f32 * (self.height + LINE + GAP))
    }

    pub fn add(&mut self, out: &mut Text, picture: &Picture, number: u64) {
        let (x, y) = self.corner(self.placed % self.across, self.placed / self.across);
        let caption = match self.is_alone {
            true => escaped(&picture.remark),
            false => escaped(&picture.caption(number)),
        };
        let foot = format!(r#"x="{:.0}" y="{:.0}""#, x + PICTURE / 2.0, y + 0.6 * LINE);
        writeln!(out, r#"<text {foot} font-size="16">{caption}</text>"#);
        let top = y + if caption.is_empty() { LINE / 2.0 } else { LINE };
        let height = self.height;
        let place = format!(r#"x="{x:.0}" y="{top:.0}" width="{PICTURE}" height="{height:.0}""#);
        writeln!(out, "{}", element(picture, &place));
        self.placed += 1;
    }
}
