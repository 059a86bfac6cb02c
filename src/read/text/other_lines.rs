//! Finds lists, one-line grids and loose cells among the held lines that made no grid of rows.

use super::cells::is_sukaku_row;
use super::grids::{self, Block};
use super::item::{Item, Items};
use super::lexer::{self, BRACKET};
use super::loose_cells::Loose;
use super::row::{Kind, Rows};
use super::{cages, clues, runs};
use crate::read::lines::Span;
use crate::read::notation::Setting;

pub(super) struct OtherLines<'s> {
    /// The setting of cells that start at a byte.
    pub setting: &'s mut dyn FnMut(usize) -> Setting,
}

impl OtherLines<'_> {
    /// Adds all that the rows hold. Each pass takes what it knows, and leaves the rows between to the next.
    pub fn sift<'a>(&mut self, rows: Rows<'a, '_>, pass: usize, items: &mut Items<'a>) {
        let spanned = |found: Vec<(std::ops::Range<usize>, Item<'a>)>| {
            Vec::from_iter(
                found
                    .into_iter()
                    .map(|(own, item)| (rows.part(own).span(), item)),
            )
        };
        let found = match pass {
            _ if rows.rows.is_empty() => return,
            0 => spanned(cages::find(rows)),
            1 => spanned(clues::find(rows, (self.setting)(rows.span().start).terms)),
            2 => self.lines(rows),
            3 => self.wrapped_lists(rows),
            4 => self.squares(rows),
            _ => {
                return items
                    .extend(Loose::of_rows(&rows).map(|(span, loose)| (span, loose.into())));
            }
        };
        let mut next = 0;
        for (span, item) in found {
            let above = next + rows.rows[next..].partition_point(|row| row.span.end <= span.start);
            self.sift(rows.part(next..above), pass + 1, items);
            next = above + rows.rows[above..].partition_point(|row| row.span.start < span.end);
            items.push((span, item));
        }
        self.sift(rows.part(next..rows.rows.len()), pass + 1, items);
    }

    fn in_span<'a>(&mut self, text: &'a str, span: Span) -> Items<'a> {
        let mut items = Vec::new();
        runs::Search {
            text,
            setting: self.setting,
            items: &mut items,
        }
        .among(&lexer::words_in(text, span));
        items
    }

    /// Grids on one line that could have been rows of a larger one.
    fn lines<'a>(&mut self, rows: Rows<'a, '_>) -> Items<'a> {
        let long = rows
            .rows
            .iter()
            .filter(|row| row.kind != Kind::Gap && row.span.len() >= 12);
        let mut items =
            Vec::from_iter(long.flat_map(|row| self.in_span(rows.text, row.span.clone())));
        let count = rows.with_symbols().count();
        let is_grid = |item: &Item| !matches!(item, Item::Loose(loose) if !loose.is_sure());
        let has_clues = |item: &Item| !matches!(item, Item::Grid(entry) if entry.numbers().iter().all(|&number| number == 0));
        // If most rows are not one-line grids, the few that seem to be are chance.
        if count >= 2
            && 2 * items
                .iter()
                .filter(|(_, item)| is_grid(item) && has_clues(item))
                .count()
                < count
        {
            items.retain(
                |(_, item)| matches!(item, Item::Loose(loose) if count < 4 && loose.is_sure()),
            );
        }
        let is_sukaku = |(_, item): &&(_, Item)| matches!(item, Item::Grid(entry) if entry.numbers().len() == 81 && is_sukaku_row(entry.numbers()));
        if items.iter().filter(is_sukaku).nth(1).is_some() {
            items.clear();
        }
        items
    }

    /// Lists in brackets, whose lines may end anywhere.
    fn wrapped_lists<'a>(&mut self, rows: Rows<'a, '_>) -> Items<'a> {
        let is_listed = rows.rows.iter().any(|row| row.class & BRACKET != 0)
            || rows.text[..rows.span().start]
                .trim_end()
                .ends_with(['[', '(', '{']);
        let mut items = if is_listed && rows.rows.len() > 1 {
            self.in_span(rows.text, rows.span())
        } else {
            Vec::new()
        };
        items.retain(|(span, _)| {
            rows.text[..span.start]
                .trim_end_matches(|c: char| c.is_whitespace() || c == '"' || c == '\'')
                .ends_with(['[', '(', '{'])
        });
        let is_tall = rows.rows.len() > 2 * 25;
        items.retain(
            |(_, item)| !matches!(item, Item::Loose(loose) if !(is_tall && loose.is_sure())),
        );
        items
    }

    /// Finds doubtful squares, and grids with gaps between their bands but none between each other.
    fn squares<'a>(&mut self, rows: Rows<'a, '_>) -> Items<'a> {
        let mut search = grids::Search {
            setting: self.setting,
            takes_doubtful: true,
            picked: &mut Vec::new(),
        };
        let (mut items, mut blocks, mut start) = (Vec::new(), Vec::new(), 0);
        let mut take = |blocks: &mut Vec<Block<'a>>, rows: Rows| {
            let item = |block: Block<'a>| {
                (
                    rows.part(block.rows.clone()).span(),
                    Item::of_square(block.square, rows.rows[block.rows.start].span.start),
                )
            };
            items.extend(blocks.drain(..).map(item));
        };
        for end in 1..=rows.rows.len() {
            let goes_on = rows.rows[end - 1].kind != Kind::Wordy
                && rows
                    .rows
                    .get(end)
                    .is_some_and(|row| matches!(row.kind, Kind::Cells | Kind::Border));
            if !goes_on && !matches!(rows.rows[end - 1].kind, Kind::Gap | Kind::Numbers) {
                search.ending(rows.part(start..end), &mut blocks);
                let own = start;
                start = if blocks.is_empty() { start } else { end };
                take(&mut blocks, rows.part(own..end));
            }
        }
        if start == 0 {
            search.all(rows, &mut blocks);
            take(&mut blocks, rows);
        }
        items
    }
}
