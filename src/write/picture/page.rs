//! A page of a book, which is laid out alike in `html` and `pdf`. Lengths are in millimetres.

use super::figure::Picture;

/// What is printed on, which fits both kinds of paper.
pub(super) const WIDTH: f32 = 184.0;
pub(super) const HEIGHT: f32 = 250.0;
pub(super) const HEADING: f32 = 11.0;
pub(super) const CAPTION: f32 = 7.0;
/// The room between two drawings.
pub(super) const GAP: f32 = 6.0;
pub(super) const ANSWERS_PER_PAGE: u8 = 6;

#[derive(Clone, Copy, PartialEq, clap::ValueEnum)]
pub(crate) enum Paper {
    A4,
    Letter,
}

pub(super) struct Page {
    pub number: u64,
    pub heading: String,
    /// How many figures it has room for.
    pub room: u8,
    /// Each with its caption.
    pub figures: Vec<(String, Picture)>,
}

impl Page {
    pub fn across(&self) -> u8 {
        if self.room <= 2 { 1 } else { 2 }
    }

    /// The width and height of a figure.
    pub fn slot(&self) -> [f32; 2] {
        let (across, down) = (self.across(), self.room / self.across());
        let height = (HEIGHT - HEADING - CAPTION) / f32::from(down);
        [WIDTH / f32::from(across), height.floor()]
    }
}
