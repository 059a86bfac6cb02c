//! What one pair of brackets holds so far.

use crate::input::decode::clues::{Axis, Listing};
use crate::input::decode::sized::list::Arrangement;
use crate::input::fault::Fault;
use crate::input::roles::Name;
use crate::input::text::LineNumber;

/// Cells in order, which lie on a stack that all levels share; and the first thing wrong with them.
#[derive(Clone, Debug, Default, PartialEq)]
pub(super) struct Cells {
    pub start: usize,
    pub count: usize,
    pub strays: usize,
    pub fault: Option<Box<Fault>>,
}

#[derive(Clone, Debug, Default, PartialEq)]
pub(super) struct Rows {
    pub cells: Cells,
    pub count: usize,
    /// How many of them have the right width.
    pub sound: usize,
}

#[derive(Clone, Debug, PartialEq)]
pub(super) struct Key {
    pub name: Name,
    pub is_quoted: bool,
    pub has_value: bool,
}

#[derive(Clone, Debug, Default, PartialEq)]
pub(super) struct Level {
    /// The bracket that closes it.
    pub closer: u8,
    pub line: LineNumber,
    /// The one in force.
    pub key: Option<Key>,
    /// Where its parts start on their stack.
    pub first_part: usize,
    /// Values that stand directly in it.
    pub cells: Cells,
    pub rows: Rows,
    /// Its values and those of its rows, for a grid of another size; and where they start on their stack.
    pub arrangement: Arrangement,
    pub first_sign: usize,
    /// The triples in it.
    pub listing: Option<Box<Listing>>,
    /// Its own numbers, under keys such as `row`.
    pub axes: Vec<(Axis, u8)>,
    /// A row and a column that wait for their digit, as in `(4, 7): 5`.
    pub cell: Option<[u8; 2]>,
    /// Whether it stands under the name of an answer, however far out.
    pub is_in_answer: bool,
    /// Whether a quote or a bracket has slipped, so that its names may be on the wrong values.
    pub is_broken: bool,
    /// Once some puzzles have had to leave early, the rest cannot be matched with answers.
    pub is_spilt: bool,
    /// Whether two words have stood side by side, as in a sentence.
    pub has_prose: bool,
    /// Its text, if it is an object that is closing, and that is wanted.
    pub text: Option<Box<str>>,
    /// A key of its own, or further in, that has rules under it.
    pub rules: Option<Name>,
}

impl Level {
    pub fn has_quoted_keys(&self) -> bool {
        self.key.as_ref().is_some_and(|key| key.is_quoted)
    }

    pub fn has_grid_parts(&self) -> bool {
        self.rows.count > 0
            || self.cells.count - self.cells.strays >= crate::input::damage::CELLS_IN_ROW
            || self
                .listing
                .as_ref()
                .is_some_and(|listing| listing.has_clues())
    }

    pub fn listing(&mut self) -> &mut Listing {
        self.listing.get_or_insert_default()
    }

    pub fn holds_answers(&self) -> bool {
        self.is_in_answer
            || self
                .key
                .as_ref()
                .is_some_and(|key| key.name.role.rank().is_some())
    }
}
