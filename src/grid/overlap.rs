//! Where the grids of a puzzle lie, if it has several that overlap.

use derive_more::Display;

use super::Place;
use super::english::join;

const MOST_GRIDS: usize = 15;

/// The top left corners of the grids, in reading order.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Corners {
    places: [Place; MOST_GRIDS],
    pub(super) count: u8,
}

/// How grids of any size are to lie. It displays as it is typed, without the `@`.
#[derive(Clone, Copy, Debug, Display, PartialEq, Eq)]
pub(crate) enum Overlap {
    /// One grid in the middle, and four that each share one of its corner boxes.
    #[display("samurai")]
    Samurai,
    #[display("grids {}", join(_0.all(), " "))]
    At(Corners),
}

impl Corners {
    pub const ONE: Self = Self {
        places: [Place { row: 0, column: 0 }; MOST_GRIDS],
        count: 1,
    };

    pub fn new(mut places: Vec<Place>) -> Result<Self, &'static str> {
        places.sort_unstable();
        if !(2..=MOST_GRIDS).contains(&places.len()) || !places.is_sorted_by(|a, b| a < b) {
            return Err(
                "expected the top left corners of 2 to 15 grids, each once, such as r1c1 r7c7",
            );
        }
        if places[0].row > 0 || places.iter().all(|place| place.column > 0) {
            return Err("expected a grid that starts in row 1, and one that starts in column 1");
        }
        let mut corners = Self::ONE;
        corners.count = places.len() as u8;
        corners.places[..places.len()].copy_from_slice(&places);
        Ok(corners)
    }

    pub fn all(&self) -> &[Place] {
        &self.places[..self.count.into()]
    }
}
