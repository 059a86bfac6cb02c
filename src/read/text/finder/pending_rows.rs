//! Lines that are held until it is known whether they are the rows of a grid.

use std::ops::Range;

use super::Finder;
use crate::read::lines::{end_of_line, next_line, span_in, start_of_line};
use crate::read::text::lexer::{ACROSS, BLANK, DIGIT, ODD, span_of};
use crate::read::text::{Item, Kind, Row, Rows};
use crate::read::{Context, Sign};

impl<'a> Finder<'a> {
    fn rows(&self) -> Rows<'a, '_> {
        Rows {
            text: self.text,
            words: &self.words,
            rows: &self.held,
        }
    }

    /// Holds a line. A line that ends a stretch of rows may complete a grid.
    pub(super) fn hold(&mut self, row: Row, context: &mut Context) {
        let kind = row.kind;
        // The top of one frame may touch the bottom of another.
        let is_drawn = |row: &Row| row.kind == Kind::Border && row.class & (ODD | ACROSS) != 0;
        if is_drawn(&row) && self.held.last().is_some_and(is_drawn) {
            // A border with no rows above it is redundant before another border.
            if self.held.iter().nth_back(1).is_none_or(Row::is_gap) {
                self.held.pop();
            }
            self.hold(Row::gap(row.span.start..row.span.start), context);
        }
        if !row.is_plain() && self.held.last().is_some_and(Row::is_plain) {
            self.take_grids(context);
        }
        if row.span.start >= self.taken && !(row.is_gap() && self.held.is_empty()) {
            self.held.push(row);
        }
        if kind == Kind::Wordy {
            self.take_grids(context);
        }
    }

    /// Makes finds of the grids that end with the last line that is held, and of all that is held before them.
    fn take_grids(&mut self, context: &mut Context) {
        let (text, mut blocks) = (self.text, std::mem::take(&mut self.blocks));
        let mut search = self.search(self.terms(), context);
        search.grids_ending(self.rows(), &mut blocks);
        let (mut next, mut is_anchored) = (0, true);
        for mut block in blocks.found.drain(..) {
            self.sift(next..block.rows.start, context);
            next = block.rows.end;
            let rows = self.rows().part(block.rows);
            let start = rows[0].span.start;
            is_anchored &= rows.iter().all(Row::is_plain);
            // Words before the first row and after the last are no part of the grid.
            let cells = |row: &Row| match row.has_prose {
                true => span_of(rows.words_of(row)),
                false => row.span.clone(),
            };
            let span = cells(&rows[0]).start..cells(&rows[rows.len() - 1]).end;
            // A list starts at its bracket, which may end the line before its first row.
            let lead = text[self.untaken(start)].trim_ascii_end().strip_suffix('[');
            if let (Some(lead), Item::Grid(entry)) = (lead, &mut block.item) {
                entry.at = span_in(text, lead).end;
            }
            self.push(span, block.item, None, context);
            let last = self.finds.last_mut().filter(|find| find.stated.is_none());
            if let Some(last) = last.filter(|_| block.has_walls) {
                let sign = Sign::new("bars too uneven for boxes", start);
                last.signs.push(sign);
            }
        }
        self.blocks = blocks;
        if next == 0 {
            return;
        }
        let (count, end) = (self.finds.len(), self.rows().span().end);
        self.sift(next..self.held.len(), context);
        let is_last = self.finds.len() == count && self.loose.is_none();
        if let Some(last) = self.finds.last_mut().filter(|_| is_last) {
            // Words after the last row may be the title of the next grid.
            let end = end.max(last.span.end);
            let has_tail = text[last.span.end..end].contains(char::is_lowercase);
            last.end = (!has_tail).then(|| next_line(text, end));
            last.is_anchored = is_anchored;
            self.taken = self.taken.max(if has_tail { 0 } else { end });
        }
        self.held.clear();
    }

    /// Makes finds of whatever some held lines have, given that they are no grid of rows.
    fn sift(&mut self, held: Range<usize>, context: &mut Context) {
        let held = &self.held[held];
        let untaken = held.partition_point(|row| row.span.start < self.taken);
        let rows = self.rows().with(&held[untaken..]);
        // The most cells that a line can have. Those between separators may be empty.
        let room = |row: &Row| match row.kind {
            Kind::Gap => 0,
            Kind::Border if row.class & (BLANK | ODD) != BLANK => 0,
            Kind::Cells if row.class & !DIGIT != 0 => 2 * (row.span.len() + 1),
            _ => row.span.len() + 1,
        };
        if rows.iter().map(room).sum::<usize>() < 16 {
            return;
        }
        let (bytes, mut items) = (self.text.as_bytes(), Vec::new());
        self.search(self.terms(), context).sift(rows, 0, &mut items);
        for (span, item) in items {
            if span.start >= self.taken {
                let line = start_of_line(bytes, span.start)..end_of_line(bytes, span.start);
                let line = (line.end >= span.end).then_some(line);
                self.push(span, item, line, context);
            }
        }
    }

    /// Makes finds of all that is held, since nothing more can belong to it.
    pub fn close(&mut self, context: &mut Context) {
        if self.held.last().is_some_and(Row::is_plain) {
            self.take_grids(context);
        }
        if !self.held.is_empty() {
            self.sift(0..self.held.len(), context);
            self.held.clear();
        }
    }
}
