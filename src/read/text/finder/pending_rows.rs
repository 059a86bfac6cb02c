//! Lines that are held until it is known whether they are the rows of a grid.

use super::{Finder, setting};
use crate::read::entry::Context;
use crate::read::lines::{Span, after_ending, end_of_line, offset, start_of_line};
use crate::read::signs::Sign;
use crate::read::text::grids::{self, Block};
use crate::read::text::item::Item;
use crate::read::text::lexer::{self, DIGIT, ODD};
use crate::read::text::other_lines::OtherLines;
use crate::read::text::row::{Kind, Row, Rows};

impl Finder<'_> {
    /// Holds a line. A line that ends a stretch of rows may complete a grid.
    #[inline]
    pub(super) fn hold(&mut self, row: Row, context: &mut Context) {
        let kind = row.kind;
        // The top of one frame may touch the bottom of another.
        let is_drawn =
            |row: &Row| row.kind == Kind::Border && row.class & (ODD | lexer::ACROSS) != 0;
        if is_drawn(&row) && self.held.last().is_some_and(is_drawn) {
            // A border with no rows above it is redundant before another border.
            if matches!(
                self.held[..],
                [_] | [
                    ..,
                    Row {
                        kind: Kind::Gap,
                        ..
                    },
                    _
                ]
            ) {
                self.held.pop();
            }
            self.hold(
                Row::new(Kind::Gap, row.span.start..row.span.start, 0..0, 0),
                context,
            );
        }
        if !matches!(kind, Kind::Cells | Kind::Border)
            && self
                .held
                .last()
                .is_some_and(|last| matches!(last.kind, Kind::Cells | Kind::Border))
        {
            self.take_grids(context);
        }
        if row.span.start >= self.taken && !(kind == Kind::Gap && self.held.is_empty()) {
            self.held.push(row);
        }
        if kind == Kind::Wordy {
            self.take_grids(context);
        }
    }

    /// Makes finds of the grids that end with the last line that is held, and of all that is held before them.
    #[inline]
    fn take_grids(&mut self, context: &mut Context) {
        let (text, taken, terms) = (self.text, self.taken, self.terms());
        let rows = Rows {
            text,
            words: &self.words,
            rows: &self.held,
        };
        let setting = &mut |at| setting(text, taken, at, terms, context);
        grids::Search {
            setting,
            takes_doubtful: false,
            picked: &mut self.picked,
        }
        .ending(rows, &mut self.blocks);
        if self.blocks.is_empty() {
            return;
        }
        let (mut blocks, mut next) = (std::mem::take(&mut self.blocks), 0);
        let (end, mut is_anchored) = (rows.span().end, true);
        for Block {
            rows: own,
            square,
            has_walls,
        } in blocks.drain(..)
        {
            self.sift(next..own.start, context);
            let span = self.held[own.start].span.start..self.held[own.end - 1].span.end;
            is_anchored &= self.held[own.clone()]
                .iter()
                .all(|row| matches!(row.kind, Kind::Cells | Kind::Border));
            let item = Item::of_square(square, self.start_of_list(span.start));
            // Words before the first row and after the last are no part of the grid.
            let cells = |row: &Row| match row.has_prose {
                true => lexer::span_of(&self.words[row.words.clone()]),
                false => row.span.clone(),
            };
            let cells = cells(&self.held[own.start]).start..cells(&self.held[own.end - 1]).end;
            self.push(cells, item, None, context);
            if has_walls
                && let Some(find) = self.finds.last_mut().filter(|find| find.stated.is_none())
            {
                find.signs
                    .push(Sign::new("bars too uneven for boxes", span.start));
            }
            next = own.end;
        }
        self.blocks = blocks;
        let count = self.finds.len();
        self.sift(next..self.held.len(), context);
        if self.finds.len() == count
            && self.loose.is_none()
            && let Some(last) = self.finds.last_mut()
        {
            // Words after the last row may be the title of the next grid.
            let end = end.max(last.span.end);
            let has_tail = text[last.span.end..end].contains(char::is_lowercase);
            (last.end, last.is_anchored) = (
                (!has_tail)
                    .then(|| after_ending(text.as_bytes(), end_of_line(text.as_bytes(), end))),
                is_anchored,
            );
            self.taken = self.taken.max(if has_tail { 0 } else { end });
        }
        self.held.clear();
    }

    /// A list starts at its bracket, which may end the line before its first row.
    #[inline]
    fn start_of_list(&self, at: usize) -> usize {
        let lead = self.text[self.taken.min(at)..at].trim_ascii_end();
        if lead.ends_with('[') {
            offset(self.text, lead) + lead.len() - 1
        } else {
            at
        }
    }

    #[inline]
    fn sift(&mut self, rows: Span, context: &mut Context) {
        let (text, taken, terms, held) = (self.text, self.taken, self.terms(), &self.held[rows]);
        let rows = Rows {
            text,
            words: &self.words,
            rows: &held[held.partition_point(|row| row.span.start < taken)..],
        };
        let is_title = |row: &Row| {
            row.kind == Kind::Gap
                || row.kind == Kind::Border && row.class & lexer::BLANK == 0
                || row.class & ODD != 0 && row.kind == Kind::Border
        };
        let weight = |row: &Row| {
            (row.span.len() + 1)
                * if row.kind == Kind::Cells && row.class & !DIGIT != 0 {
                    2
                } else {
                    1
                }
        };
        if rows
            .rows
            .iter()
            .filter(|row| !is_title(row))
            .map(weight)
            .sum::<usize>()
            < 16
        {
            return;
        }
        let mut items = Vec::new();
        OtherLines {
            setting: &mut |at| setting(text, taken, at, terms, context),
        }
        .sift(rows, 0, &mut items);
        for (span, item) in items {
            let bytes = text.as_bytes();
            let line = start_of_line(bytes, span.start)..end_of_line(bytes, span.start);
            if span.start >= self.taken {
                self.push(
                    span.clone(),
                    item,
                    Some(line).filter(|line| line.end >= span.end),
                    context,
                );
            }
        }
    }

    /// Makes finds of all that is held, since nothing more can belong to it.
    #[inline]
    pub fn close(&mut self, context: &mut Context) {
        if self
            .held
            .last()
            .is_some_and(|last| matches!(last.kind, Kind::Cells | Kind::Border))
        {
            self.take_grids(context);
        }
        if !self.held.is_empty() {
            self.sift(0..self.held.len(), context);
            self.held.clear();
        }
    }
}
