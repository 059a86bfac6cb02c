//! What a stretch of text turns out to be, and what a search for that needs to know.

use super::cells::{Cells, Square};
use super::loose_cells::Loose;
use super::titles::Title;
use crate::grid::Grid;
use crate::read::entry::{Context, Entry};
use crate::read::fault::Fault;
use crate::read::lines::Span;
use crate::read::notation::statement::Statement;
use crate::read::notation::{Setting, Terms};

/// A search for items: on a line in `runs`, in rows in `grids`, and in what is left in `other_lines`.
pub(super) struct Search<'a, 'c, 'o> {
    pub text: &'a str,
    /// No title starts before this byte.
    pub taken: usize,
    pub terms: Terms,
    pub context: &'c mut Context<'o>,
}

impl Search<'_, '_, '_> {
    /// The setting of cells that start at byte `at`.
    #[inline]
    pub fn setting(&mut self, at: usize) -> Setting {
        let title = Title::in_span(self.text, self.taken.min(at)..at, self.context);
        Setting {
            terms: self.terms.or(self.context.options.terms),
            is_in_prose: title.is_prose() || !title.is_there && self.context.is_in_prose,
            ..Setting::default()
        }
    }
}

#[derive(Default)]
pub(super) enum Item<'a> {
    /// What is left once an item has been used.
    #[default]
    Taken,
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

    /// Whether it is loose cells that may well be no puzzle at all.
    pub fn is_unsure(&self) -> bool {
        matches!(self, Self::Loose(loose) if !loose.is_sure())
    }

    /// Its grid, if that is sound.
    #[inline]
    pub fn grid(&self) -> Option<&Grid> {
        match self {
            Self::Grid(entry) => entry.grid.as_ref().ok(),
            _ => None,
        }
    }
}

impl<'a> From<Loose<'a>> for Item<'a> {
    fn from(loose: Loose<'a>) -> Self {
        Self::Loose(Box::new(loose))
    }
}
