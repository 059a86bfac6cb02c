//! Puzzles that are all on one line.

use super::{Finder, setting};
use crate::read::entry::Context;
use crate::read::foreign;
use crate::read::lines::{Span, after_ending, end_of_line};
use crate::read::notation::Terms;
use crate::read::text::found_item::Find;
use crate::read::text::item::Item;
use crate::read::text::lexer::{self, BREAK, DIGIT, LOWER, Line, ODD, UPPER, Word, X};
use crate::read::text::loose_cells::Loose;
use crate::read::text::statements::{self, Stated};
use crate::read::text::titles::gather_signs;
use crate::read::text::{cells, overlapping, runs};

/// How many cells a Samurai has.
const SAMURAI: usize = 369;

impl Finder<'_> {
    /// Lists the items on a line. False if there are none.
    #[inline]
    pub(super) fn in_one_line(&mut self, line: &Line, terms: Terms, context: &mut Context) -> bool {
        let (text, taken, mut words) = (self.text, self.taken, &self.words[line.words.clone()]);
        let is_long = |word: &Word| {
            word.len() > 150
                || word.len() >= 20 && word.class & UPPER != 0 && word.class & LOWER != 0
        };
        let may_be_foreign = line.class & (BREAK | ODD) != 0
            && line.class & (LOWER | X | ODD) != 0
            && line.class & (DIGIT | LOWER) != 0
            || text[line.span.clone()].starts_with(':')
            || words.iter().any(is_long);
        let mut imports = Vec::new();
        if may_be_foreign {
            imports = foreign::find(text, line.span.clone(), context.options);
        }
        // An answer on its puzzle's line has that puzzle's board.
        let beside = self
            .finds
            .last()
            .filter(|last| last.span.end > self.line_start);
        let beside = beside.and_then(|last| {
            last.entry()?
                .grid
                .as_ref()
                .ok()
                .filter(|grid| grid.shape().has_several_grids())
        });
        let is_stated =
            terms.overlap.is_some() || context.options.terms.overlap.is_some() || beside.is_some();
        if imports.is_empty() && (is_stated || line.span.len() >= SAMURAI) {
            let terms = beside.map_or(terms.or(context.options.terms), Terms::of);
            imports.extend(
                overlapping::Search::new(text, terms)
                    .into_iter()
                    .flat_map(|search| search.in_line(line.span.clone())),
            );
        }
        let setting = &mut |at| setting(text, taken, at, terms, context);
        let mut search = runs::Search {
            text,
            setting,
            items: &mut self.items,
        };
        for (span, entry) in imports {
            search.among(
                words
                    .split_off(..words.partition_point(|word| word.end() <= span.start))
                    .unwrap_or_default(),
            );
            words = &words[words.partition_point(|word| word.start() < span.end)..];
            search.items.push((span, Item::Grid(entry)));
        }
        search.among(words);
        self.items.extend(
            self.items
                .is_empty()
                .then(|| runs::with_odd_blanks(text, line.span.clone()))
                .flatten(),
        );
        !self.items.is_empty()
    }

    /// Whether the line's items are too large, or too unlike a row, for the line to be a row of a larger grid.
    #[inline]
    pub(super) fn are_items_whole(&self, line: &Line) -> bool {
        let words = &self.words[line.words.clone()];
        let is_whole = |(span, item): &(Span, Item)| match item {
            Item::Grid(entry) if entry.grid.as_ref().is_ok_and(|grid| grid.is_variant()) => true,
            Item::Grid(entry) => match entry.numbers() {
                numbers if numbers.len() == 81 => {
                    !(cells::is_sukaku_row(numbers)
                        && line.class & LOWER == 0
                        && span.len() + 3 > line.span.len())
                }
                numbers if numbers.len() <= 25 && !numbers.is_empty() => {
                    cells::repeats(numbers, 25) > 0
                }
                _ => true,
            },
            Item::Loose(_) if runs::are_threes(words) => false,
            Item::Loose(loose) => {
                let groups = self.text[span.clone()]
                    .split_whitespace()
                    .filter(|group| group.contains(char::is_alphanumeric));
                loose.cells() >= 30 && !(4..=27).contains(&groups.take(28).count())
            }
            Item::Map(labels) => labels.len() > 25,
            Item::Areas(_) => true,
        };
        let is_marks = |word: &Word| {
            word.class & lexer::BLANK == 0
                && word
                    .text(self.text)
                    .as_bytes()
                    .is_sorted_by(|a, b| b'0' < *a && a < b)
        };
        self.items.iter().any(is_whole)
            && !((4..=25).contains(&words.len()) && words.iter().all(is_marks))
    }

    /// Makes finds of the items on a line, with the statement that follows them.
    #[inline]
    pub(super) fn push_line(
        &mut self,
        line: &Line,
        mut stated: Option<Box<Stated>>,
        context: &mut Context,
    ) {
        let mut items = std::mem::take(&mut self.items);
        self.close(context);
        let text = self.text;
        // Pushing a find may withdraw earlier ones, so the line's own are known by their places.
        let first_own = |finds: &[Find]| {
            finds
                .iter()
                .rposition(|find| find.span.start < line.span.start)
                .map_or(0, |earlier| earlier + 1)
        };
        let end = stated
            .as_ref()
            .map_or(line.span.end, |stated| stated.span.end);
        let whole = self.line_start..if stated.is_some() {
            end_of_line(text.as_bytes(), end)
        } else {
            end
        };
        for (span, item) in items.drain(..) {
            self.push(span, item, Some(whole.clone()), context);
        }
        self.items = items;
        if first_own(&self.finds) == self.finds.len() && stated.is_none() {
            return;
        }
        if stated.is_some() && first_own(&self.finds) == self.finds.len() {
            self.loose = self
                .loose
                .take()
                .map(|(span, loose)| (span, Loose::damage(*loose, text, None).into()));
            self.loose.take().into_iter().for_each(|(span, loose)| {
                self.push(span, Item::Loose(loose), Some(whole.clone()), context)
            });
        }
        self.check_leftovers(line.span.end, None, context);
        let tail = self.taken.min(line.span.end)..line.span.end;
        if line.class & LOWER != 0
            && (statements::lacks_at_sign(&text[tail.clone()])
                || stated.is_some() && statements::has_cell(&text[tail.clone()]))
        {
            stated = Some(Stated::without_at_sign(text, tail.start..end));
        }
        let first = first_own(&self.finds);
        let finds = &mut self.finds[first..];
        // Rules after an answer are still its puzzle's.
        let is_puzzle = |find: &Find| find.entry().is_some_and(|entry| !entry.is_full());
        let owner = stated.as_ref().and_then(|_| {
            finds
                .iter()
                .rposition(is_puzzle)
                .filter(|_| !finds[finds.len() - 1].item.is_loose())
        });
        if let Some((stated, find)) =
            stated.zip(finds.get_mut(owner.unwrap_or(finds.len().saturating_sub(1))))
        {
            find.state(stated, text);
        }
        if let Some(last) = finds.last_mut() {
            gather_signs(text, tail, &mut last.signs);
            last.end = Some(after_ending(text.as_bytes(), whole.end));
            last.is_anchored = true;
        }
        self.taken = self.taken.max(end);
    }
}
