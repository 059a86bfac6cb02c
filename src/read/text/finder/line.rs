//! Puzzles that are all on one line.

use super::Finder;
use crate::read::lines::{after_ending, end_of_line};
use crate::read::text::lexer::{BREAK, DIGIT, LETTER, LOWER, ODD, X};
use crate::read::text::statements::{has_cell, lacks_at_sign};
use crate::read::text::titles::gather_signs;
use crate::read::text::{Find, Item, Line, Stated, Word, cells, overlapping, runs};
use crate::read::{Context, Entry, Span, Terms, foreign};

/// How many cells a Samurai has.
const SAMURAI: usize = 369;

impl Finder<'_> {
    /// Lists the items on a line. False if there are none.
    pub(super) fn in_one_line(&mut self, line: &Line, terms: Terms, context: &mut Context) -> bool {
        let imports = self.imports(line, terms, context);
        let mut search = self.search(terms, context);
        let mut words = &self.words[line.words.clone()];
        for (span, entry) in imports {
            let before = words.partition_point(|word| word.end() <= span.start);
            search.in_words(&words[..before], &mut self.items);
            words = &words[before.max(words.partition_point(|word| word.start() < span.end))..];
            self.items.push((span, Item::Grid(entry)));
        }
        search.in_words(words, &mut self.items);
        if self.items.is_empty() {
            let item = runs::with_odd_blanks(self.text, line.span.clone());
            self.items.extend(item);
        }
        !self.items.is_empty()
    }

    /// The foreign puzzles on a line, or else its boards of overlapping grids.
    fn imports(&mut self, line: &Line, terms: Terms, context: &Context) -> Vec<(Span, Entry)> {
        let (text, class) = (self.text, line.class);
        let is_code =
            |word: &Word| word.len() > 150 || word.len() >= 20 && word.class & LETTER == LETTER;
        let may_be_foreign = class & (BREAK | ODD) != 0
            && class & (LOWER | X | ODD) != 0
            && class & (DIGIT | LOWER) != 0
            || text[line.span.clone()].starts_with(':')
            || self.words[line.words.clone()].iter().any(is_code);
        if may_be_foreign {
            let imports = foreign::find(text, line.span.clone(), context.options);
            if !imports.is_empty() {
                return imports;
            }
        }
        // An answer on its puzzle's line has that puzzle's board.
        let beside = self.last_on_line().and_then(|last| last.item.grid());
        let beside = beside.filter(|grid| grid.shape().has_several_grids());
        let is_stated = terms.overlap.is_some() || context.options.terms.overlap.is_some();
        if !is_stated && beside.is_none() && line.span.len() < SAMURAI {
            return Vec::new();
        }
        let terms = beside.map_or(terms.or(context.options.terms), Terms::of);
        let search = overlapping::BoardSearch::new(text, terms);
        search.map_or_else(Vec::new, |search| search.in_line(line.span.clone()))
    }

    /// Whether the line's items are too large, or too unlike a row, for the line to be a row of a larger grid.
    pub(super) fn are_items_whole(&self, line: &Line) -> bool {
        let words = &self.words[line.words.clone()];
        let is_whole = |(span, item): &(Span, Item)| match item {
            _ if item.grid().is_some_and(|grid| grid.is_variant()) => true,
            Item::Grid(entry) => match entry.numbers().len() {
                81 if line.class & LOWER == 0 && span.len() + 3 > line.span.len() => {
                    !cells::is_sukaku_row(entry.numbers())
                }
                1..=25 => cells::repeats(entry.numbers(), 25) > 0,
                _ => true,
            },
            Item::Loose(_) if runs::are_threes(words) => false,
            Item::Loose(loose) => {
                let groups = self.text[span.clone()].split_whitespace();
                let groups = groups.filter(|group| group.contains(char::is_alphanumeric));
                loose.size >= 30 && !(4..=27).contains(&groups.take(28).count())
            }
            Item::Map(labels) => labels.len() > 25,
            Item::Areas(_) | Item::Taken => true,
        };
        let are_marks = || words.iter().all(|word| word.is_marks(self.text));
        self.items.iter().any(is_whole) && !((4..=25).contains(&words.len()) && are_marks())
    }

    /// Makes finds of the items on a line, with the statement that follows them.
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
            let is_earlier = |find: &Find| find.span.start < line.span.start;
            finds.iter().rposition(is_earlier).map_or(0, |at| at + 1)
        };
        let end = stated.as_ref().map_or(line.span.end, |own| own.span.end);
        let whole = self.line_start..end_of_line(text.as_bytes(), end);
        for (span, item) in items.drain(..) {
            self.push(span, item, Some(whole.clone()), context);
        }
        self.items = items;
        if first_own(&self.finds) == self.finds.len() {
            if stated.is_none() {
                return;
            }
            if let Some((span, loose)) = self.loose.take() {
                self.push(span, loose.into_sure(), Some(whole.clone()), context);
            }
        }
        self.check_leftovers(line.span.end, None, context);
        let tail = self.untaken(line.span.end);
        let is_rule = |own| lacks_at_sign(own) || stated.is_some() && has_cell(own);
        if line.class & LOWER != 0 && is_rule(&text[tail.clone()]) {
            stated = Some(Stated::without_at_sign(text, tail.start..end));
        }
        let first = first_own(&self.finds);
        if let Some((last, earlier)) = self.finds[first..].split_last_mut() {
            if let Some(stated) = stated {
                // Rules after an answer are still its puzzle's.
                let is_puzzle = |find: &Find| find.entry().is_some_and(|entry| !entry.is_full());
                let is_answer = !is_puzzle(last) && !last.item.is_loose();
                let owner = earlier.iter_mut().rfind(|own| is_answer && is_puzzle(own));
                owner.unwrap_or(last).state(stated, text);
            }
            gather_signs(text, tail, &mut last.signs);
            last.end = Some(after_ending(text.as_bytes(), whole.end));
            last.is_anchored = true;
        }
        self.taken = self.taken.max(end);
    }
}
