//! Finds lists, one-line grids and loose cells among the held lines that made no grid of rows.

use super::cells::{clues_in, is_sukaku_row};
use super::grids::Blocks;
use super::lexer::{BRACKET, OPENERS};
use super::{Item, Items, Kind, Loose, Row, Rows, Search, cages, clues, count_if, lexer};

impl<'a> Search<'a, '_, '_> {
    /// Adds all that the rows hold. Each pass takes what it knows, and leaves the rows between to the next.
    pub fn sift(&mut self, rows: Rows<'a, '_>, pass: usize, items: &mut Items<'a>) {
        let found = match pass {
            _ if rows.is_empty() => return,
            0 => cages::find(rows),
            1 => clues::find(rows, self.terms.or(self.context.options.terms)),
            2 => self.lines(rows),
            3 => self.wrapped_lists(rows),
            4 => self.squares(rows),
            _ => return items.extend(Loose::rows(&rows)),
        };
        let mut next = 0;
        for (span, item) in found {
            let above = next + rows[next..].partition_point(|row| row.span.end <= span.start);
            self.sift(rows.part(next..above), pass + 1, items);
            next = above + rows[above..].partition_point(|row| row.span.start < span.end);
            items.push((span, item));
        }
        self.sift(rows.part(next..rows.len()), pass + 1, items);
    }

    /// Grids on one line that could have been rows of a larger one.
    fn lines(&mut self, rows: Rows<'a, '_>) -> Items<'a> {
        let (count, mut items) = (rows.with_symbols().count(), Vec::new());
        let may_be_grid = |row: &&Row| !row.is_gap() && row.span.len() >= 12;
        for row in rows.iter().filter(may_be_grid) {
            self.in_words(&lexer::words_in(self.text, row.span.clone()), &mut items);
        }
        let is_puzzle = |(_, item): &(_, Item)| match item {
            Item::Grid(entry) => clues_in(entry.numbers()) > 0,
            item => !item.is_unsure(),
        };
        // If most rows are not one-line grids, the few that seem to be are chance.
        if count >= 2 && 2 * count_if(&items, is_puzzle) < count {
            items.retain(|(_, item)| count < 4 && item.is_loose() && !item.is_unsure());
        }
        let grids = items.iter().filter_map(|(_, item)| item.grid());
        let is_sukaku = |numbers: &[u8]| numbers.len() == 81 && is_sukaku_row(numbers);
        if count_if(grids, |grid| is_sukaku(grid.numbers())) >= 2 {
            items.clear();
        }
        items
    }

    /// Lists in brackets, whose lines may end anywhere.
    fn wrapped_lists(&mut self, rows: Rows<'a, '_>) -> Items<'a> {
        let (text, mut items) = (self.text, Vec::new());
        let is_listed = rows.iter().any(|row| row.class & BRACKET != 0)
            || text[..rows.span().start].trim_end().ends_with(OPENERS);
        if is_listed && rows.len() > 1 {
            self.in_words(&lexer::words_in(text, rows.span()), &mut items);
        }
        let is_tall = rows.len() > 2 * 25;
        items.retain(|(span, item)| {
            let is_padding = |c: char| c.is_whitespace() || c == '"' || c == '\'';
            let lead = text[..span.start].trim_end_matches(is_padding);
            lead.ends_with(OPENERS) && (!item.is_loose() || is_tall && !item.is_unsure())
        });
        items
    }

    /// Finds doubtful squares, and grids with gaps between their bands but none between each other.
    fn squares(&mut self, rows: Rows<'a, '_>) -> Items<'a> {
        let (mut items, mut blocks, mut start) = (Vec::new(), Blocks::default(), 0);
        blocks.takes_doubtful = true;
        let mut take = |blocks: &mut Blocks<'a>, rows: Rows| {
            for block in blocks.found.drain(..) {
                items.push((rows.part(block.rows).span(), block.item));
            }
        };
        for (end, row) in (1..).zip(rows.iter()) {
            let ends_stretch = row.is_plain() && !rows.get(end).is_some_and(Row::is_plain);
            if ends_stretch || row.kind == Kind::Wordy {
                let own = rows.part(start..end);
                self.grids_ending(own, &mut blocks);
                start = if blocks.found.is_empty() { start } else { end };
                take(&mut blocks, own);
            }
        }
        if start == 0 {
            self.grids_in(rows, &mut blocks);
            take(&mut blocks, rows);
        }
        items
    }
}
