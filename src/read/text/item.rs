//! What a stretch of text turns out to be, and what a search for that needs to know.

use super::{Cells, Loose, Title};
use crate::grid::{Grid, Shape};
use crate::read::{Context, Entry, Fault, Purpose, Reading, Setting, Span, Statement, Terms};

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
    pub fn setting(&mut self, at: usize) -> Setting {
        let title = Title::in_span(self.text, self.taken.min(at)..at, self.context);
        let is_other_field = self.context.purpose == Purpose::Other;
        Setting {
            terms: self.terms.or(self.context.options.terms),
            is_in_prose: title.is_prose() || !title.is_there && is_other_field,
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
    /// Labels that neighbours share, of regions or of cages whose totals are still to be sought.
    Map(Cells<'a>),
    Areas(Box<Areas>),
    Loose(Box<Loose<'a>>),
}

/// The regions or the cages of a whole grid, which may stand before or after it.
#[derive(derive_more::Constructor)]
pub(super) struct Areas {
    pub shape: Shape,
    pub are_cages: bool,
    pub statement: Result<Statement, Box<Fault>>,
}

/// Items in order, each with its span.
pub(super) type Items<'a> = Vec<(Span, Item<'a>)>;

impl Item<'_> {
    /// A grid, sound or damaged, that starts at byte `at`.
    pub fn of(at: usize, grid: Reading) -> Self {
        Self::Grid(Entry::new(at, grid))
    }

    pub fn is_loose(&self) -> bool {
        matches!(self, Self::Loose(_))
    }

    /// Whether it is loose cells that may well be no puzzle at all.
    pub fn is_unsure(&self) -> bool {
        matches!(self, Self::Loose(loose) if !loose.is_sure)
    }

    /// Its grid, if that is sound.
    pub fn grid(&self) -> Option<&Grid> {
        match self {
            Self::Grid(entry) => entry.grid.as_ref().ok(),
            _ => None,
        }
    }
}
