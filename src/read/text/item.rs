//! What a stretch of text turns out to be.

use super::cells::{Cells, Square};
use super::loose_cells::Loose;
use crate::read::entry::Entry;
use crate::read::fault::Fault;
use crate::read::lines::Span;
use crate::read::notation::statement::Statement;

pub(super) enum Item<'a> {
    Grid(Entry),
    /// Labels, of regions or of cages, whose totals are still to be sought.
    Map(Cells<'a>),
    Areas(Box<Areas>),
    Loose(Box<Loose<'a>>),
}

/// The regions or the cages of a whole grid, which may stand before or after it.
pub(super) struct Areas {
    pub side: usize,
    pub are_cages: bool,
    pub statement: Result<Statement, Box<Fault>>,
}

/// Items in order, each with its span.
pub(super) type Items<'a> = Vec<(Span, Item<'a>)>;

impl<'a> Item<'a> {
    #[inline]
    pub fn of_square(square: Square<'a>, at: usize) -> Self {
        match square {
            Square::Grid(grid) => Self::Grid(Entry::new(at, Ok(grid))),
            Square::Map(labels) => Self::Map(labels),
            Square::Doubtful(cells) => Loose::Square(cells).into(),
        }
    }

    pub fn damaged(fault: Box<Fault>, at: usize) -> Self {
        Self::Grid(Entry::new(at, Err(fault)))
    }

    pub fn is_loose(&self) -> bool {
        matches!(self, Self::Loose(_))
    }
}

impl<'a> From<Loose<'a>> for Item<'a> {
    fn from(loose: Loose<'a>) -> Self {
        Self::Loose(Box::new(loose))
    }
}
