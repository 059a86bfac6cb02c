//! The `svg` format: one picture, or several in rows.

use super::figure::Picture;
use super::svg::{FONT, element, escaped};
use crate::write::text::Text;

/// A picture's width, in pixels.
const PICTURE: f32 = 450.0;
const GAP: f32 = 16.0;
const LINE: f32 = 30.0;
const MOST_ACROSS: u64 = 4;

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
        let (width, height) = (
            sheet.corner(across, 0).0,
            sheet.corner(0, count.div_ceil(across)).1,
        );
        writeln!(
            out,
            r#"<svg xmlns="http://www.w3.org/2000/svg" width="{width:.0}" height="{height:.0}" viewBox="0 0 {width:.0} {height:.0}" {FONT}>"#
        );
        writeln!(
            out,
            r##"<title>{}</title>
<rect width="100%" height="100%" fill="#fff"/>"##,
            title.as_deref().unwrap_or("Sudoku")
        );
        if let Some(title) = title {
            writeln!(
                out,
                r#"<text x="50%" y="{}" font-size="24" font-weight="bold">{title}</text>"#,
                GAP + LINE
            );
        }
        sheet
    }

    fn corner(&self, column: u64, row: u64) -> (f32, f32) {
        (
            GAP + column as f32 * (PICTURE + GAP),
            self.top + row as f32 * (self.height + LINE + GAP),
        )
    }

    pub fn add(&mut self, out: &mut Text, picture: &Picture, number: u64) {
        let (x, y) = self.corner(self.placed % self.across, self.placed / self.across);
        let caption = if self.is_alone {
            escaped(&picture.remark)
        } else {
            escaped(&picture.caption(number))
        };
        writeln!(
            out,
            r#"<text x="{:.0}" y="{:.0}" font-size="16">{caption}</text>"#,
            x + PICTURE / 2.0,
            y + 0.6 * LINE
        );
        let top = y + if caption.is_empty() { LINE / 2.0 } else { LINE };
        let place = format!(
            r#"x="{x:.0}" y="{top:.0}" width="{PICTURE}" height="{:.0}""#,
            self.height
        );
        writeln!(out, "{}", element(picture, &place));
        self.placed += 1;
    }
}
