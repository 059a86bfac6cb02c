//! The size of a grid, and of its boxes.

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Shape {
    box_height: u8,
    box_width: u8,
}

impl Shape {
    pub const STANDARD: Self = Self {
        box_height: 3,
        box_width: 3,
    };

    /// How many rows, columns and digits it has.
    pub const fn side(self) -> usize {
        self.box_height() * self.box_width()
    }

    pub const fn cells(self) -> usize {
        self.side() * self.side()
    }

    pub const fn box_height(self) -> usize {
        self.box_height as usize
    }

    pub const fn box_width(self) -> usize {
        self.box_width as usize
    }
}
