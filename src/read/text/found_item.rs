//! An item of a text with what stands around it, and where one record surely ends and the next begins.

use super::{Item, Stated, Title};
use crate::grid::{Grid, Symbols};
use crate::read::{Entry, Role, Sign, Span, Wanted};

#[derive(Default)]
pub(super) struct Find<'a> {
    pub item: Item<'a>,
    pub span: Span,
    /// Its line, if it is all on one.
    pub line: Option<Span>,
    pub title: Title,
    pub signs: Vec<Sign>,
    pub stated: Option<Box<Stated>>,
    /// The start of the next line, unless what follows was read together with it.
    pub end: Option<usize>,
    /// Whether the find would be the same if reading had started at any earlier point.
    pub is_anchored: bool,
}

/// The grid just before a section. A section needs nothing else from earlier ones.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(crate) struct Before {
    /// The symbols of that grid; `None` at the start of a text.
    pub(super) symbols: Option<Symbols>,
    pub(super) is_in_rows: bool,
}

impl Before {
    /// The side of that grid, or 0 if there is none.
    pub(super) fn side(self) -> usize {
        self.symbols.map_or(0, Symbols::side)
    }
}

impl<'a> Find<'a> {
    pub fn new(item: Item<'a>, span: Span, line: Option<Span>) -> Self {
        Self {
            item,
            span,
            line,
            ..Self::default()
        }
    }

    pub fn entry(&self) -> Option<&Entry> {
        match &self.item {
            Item::Grid(entry) => Some(entry),
            _ => None,
        }
    }

    pub fn shares_line(&self, other: &Self) -> bool {
        self.line.is_some() && self.line == other.line
    }

    /// Whether a statement follows its cells.
    pub fn has_rules_after(&self) -> bool {
        matches!(&self.stated, Some(own) if own.span.start > self.span.start)
    }

    /// Attaches a statement that follows the find.
    pub fn state(&mut self, more: Box<Stated>, text: &str) {
        self.span.end = self.span.end.max(more.span.end);
        if self.end.is_some_and(|end| end < more.span.end) {
            (self.end, self.line) = (None, None);
        }
        match (&mut self.stated, more.fault.is_some()) {
            (Some(own), false) => own.add(text, more.span),
            _ => self.stated = Some(more),
        }
    }

    /// The side of its grid, or of the square that its cells make.
    pub fn side(&self) -> Option<usize> {
        let cells = match &self.item {
            Item::Grid(entry) => entry.numbers().len(),
            Item::Loose(loose) if loose.is_square() => loose.size,
            _ => 0,
        };
        Some(if cells == 81 { 9 } else { cells.isqrt() }).filter(|&side| side > 0)
    }

    pub fn as_before(&self) -> Before {
        let symbols = match (&self.item, self.item.grid().and_then(Grid::general)) {
            (_, Some(puzzle)) => puzzle.symbols,
            (Item::Areas(areas), _) => Symbols::numbers(areas.shape.side()),
            _ => Symbols::numbers(self.side().unwrap_or(9)),
        };
        Before {
            symbols: Some(symbols),
            is_in_rows: self.line.is_none(),
        }
    }

    /// Whether it is a record, and no answer is due to follow it.
    pub fn is_complete(&self, wanted: Wanted) -> bool {
        let awaits_answer = wanted != Wanted::Puzzles && self.title.names_puzzle();
        self.is_record() && self.end.is_some() && !awaits_answer && !self.title.is_section
    }

    fn is_record(&self) -> bool {
        match &self.item {
            Item::Grid(_) => true,
            Item::Loose(loose) => self.line.is_some() && !loose.is_square(),
            _ => false,
        }
    }

    /// Whether this find and the next have no bearing on each other.
    pub fn is_parted_from(&self, next: &Self, wanted: Wanted) -> bool {
        self.is_complete(wanted)
            && next.is_record()
            && !(next.title.may_name_answer() || next.is_titled_solution_of(self.entry()))
            && next.signs.iter().all(|sign| !sign.lasts)
    }

    /// Whether its content shows it to be the answer to a puzzle above it, under a title that does not say so.
    pub fn is_titled_solution_of(&self, above: Option<&Entry>) -> bool {
        let is_untold = self.title.is_there && self.title.name.role == Role::Other;
        let pair = self.entry().zip(above).filter(|_| is_untold);
        pair.is_some_and(|(own, above)| own.is_full() && !above.is_full() && own.resembles(above))
    }
}
