//! Whether a drawing has colour.

use anstyle::Style;

pub(super) const CLUE: Style = Style::new().bold();

/// How the clues of a solved grid are set apart.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Paint {
    Colour,
    /// For a terminal without colour.
    Brackets,
    Plain,
}

impl Paint {
    pub(super) fn apply(self, style: Style) -> Style {
        if self == Self::Colour {
            style
        } else {
            Style::new()
        }
    }
}
