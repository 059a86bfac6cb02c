//! Walks through a text's lines, and finds its grids and statements.

mod between_finds;
mod line;
mod pending_rows;
mod rules;
mod sections;

use super::grids::Blocks;
use super::lexer::{self, BRACKET, BREAK, COMMA, DIGIT, LETTER, LOWER, TAB, UPPER};
use super::row::is_blank;
use super::titles::{gather_signs, splits_grid};
use super::{Before, Find, Item, Items, Line, Loose, Row, Search, Stated, Title, Word};
use super::{cells, html, label_maps, overlapping, runs, statements};
use crate::grid::Symbols;
use crate::read::lines::{after_ending, comment, end_of_line, next_line, offset};
use crate::read::{Cause, Context, Purpose, Remark, Span, Terms, foreign};
use rules::Pending;

/// What ninefold prints in place of a grid. Each is a record, so that a pipeline keeps its alignment.
const VERDICTS: [&str; 4] = ["unsolvable", "unreadable", "undecided", "unsupported"];

#[derive(Default)]
pub(crate) struct Finder<'a> {
    text: &'a str,
    /// The byte at which reading started.
    start: usize,
    /// The next byte to read, and the start of its line.
    at: usize,
    line_start: usize,
    /// All before this byte has been accounted for.
    taken: usize,
    before: Before,
    pub(super) finds: Vec<Find<'a>>,
    /// How many finds are known not to end a section.
    checked: usize,
    /// The lines that may be part of something that is not complete yet, and their words.
    held: Vec<Row>,
    words: Vec<Word>,
    pending: Option<Pending>,
    /// The largest group of cells since `taken` that is neither a square nor surely a puzzle.
    loose: Option<(Span, Box<Loose<'a>>)>,
    /// No f-puzzles JSON starts before this byte.
    plain_until: usize,
    /// Buffers that are reused for each line.
    items: Items<'a>,
    blocks: Blocks<'a>,
}

impl<'a> Finder<'a> {
    pub fn new(text: &'a str, before: Before) -> Self {
        Self {
            text,
            before,
            ..Self::default()
        }
    }

    fn search<'c, 'o>(&self, terms: Terms, context: &'c mut Context<'o>) -> Search<'a, 'c, 'o> {
        Search {
            text: self.text,
            taken: self.taken,
            terms,
            context,
        }
    }

    /// What has not been accounted for before byte `end`.
    fn untaken(&self, end: usize) -> Span {
        self.taken.min(end)..end
    }

    /// The last find, if it reaches the line in hand.
    fn last_on_line(&mut self) -> Option<&mut Find<'a>> {
        let last = self.finds.last_mut();
        last.filter(|last| last.span.end > self.line_start)
    }

    /// Resumes at the start of a later line, after a 9×9 on one line. Nothing may be held, pending or found.
    pub(in crate::read) fn skip_to(&mut self, at: usize) {
        (self.start, self.at, self.line_start, self.taken) = (at, at, at, at);
        (self.before.symbols, self.before.is_in_rows) = (Some(Symbols::numbers(9)), false);
    }

    /// Reads a line, or up to the end of a statement in it. False at the end of the text.
    pub(super) fn advance(&mut self, context: &mut Context) -> bool {
        let (text, start) = (self.text, self.at);
        if start >= text.len() {
            return false;
        }
        let end = self.comment(context).unwrap_or_else(|| {
            let line = lexer::line(text, start, &mut self.words);
            self.line(&line, context)
        });
        self.at = end.max(self.taken);
        if matches!(text.as_bytes().get(self.at), None | Some(b'\n' | b'\r')) {
            self.at = after_ending(text.as_bytes(), self.at);
            self.line_start = self.at;
        }
        if self.held.is_empty() {
            self.words.clear();
        }
        true
    }

    /// If the rest of the line is a comment, where it ends.
    fn comment(&mut self, context: &mut Context) -> Option<usize> {
        let (text, start) = (self.text, self.at);
        let mut bytes = text.as_bytes()[start..].iter();
        let first = bytes.find(|byte| !matches!(byte, b' ' | b'\t'))?;
        matches!(first, b'#' | b'%' | b'/').then_some(())?;
        let end = end_of_line(text.as_bytes(), start);
        let mut words = comment(&text[start..end])?.split(' ');
        if words.any(|word| cells::plain_board(word.as_bytes()).is_some()) {
            context.remark(start, Remark::Comment);
        }
        if start == self.line_start {
            self.hold(Row::gap(start..end), context);
        } else if let Some(last) = self.finds.last_mut() {
            gather_signs(text, start..end, &mut last.signs);
        }
        Some(end)
    }

    /// Reads one line, and returns the byte at which it stopped.
    fn line(&mut self, line: &Line, context: &mut Context) -> usize {
        let (text, span, own) = (self.text, line.span.clone(), &self.text[line.span.clone()]);
        let may_be_markup = line.class & (BRACKET | BREAK) != 0;
        if may_be_markup && let Some(end) = self.markup(line, context) {
            return end;
        }
        if text.as_bytes().get(span.end) == Some(&b'@') {
            return self.statement(line, context);
        }
        let is_at_start = span.start == self.line_start;
        if is_at_start && let Some(end) = self.in_several_lines(line, context) {
            return end;
        }
        let has_symbols = line.class & (DIGIT | LETTER) != 0;
        let fewest = if has_symbols { runs::SHORTEST } else { 16 };
        let is_long = line.filled >= fewest || line.class & BREAK != 0;
        if is_long && self.in_one_line(line, self.terms(), context) {
            if self.are_items_whole(line) {
                self.push_line(line, None, context);
                return span.end;
            }
            self.items.clear();
        }
        if line.class & LOWER != 0 && self.is_out_of_place(line, context) {
            return span.end;
        }
        let is_underline = || own.contains('=') && own.trim().trim_matches('=').is_empty();
        if !is_at_start {
            // What follows a statement or a table on its line belongs to the last find.
            if let Some(last) = self.last_on_line() {
                gather_signs(text, span.clone(), &mut last.signs);
                self.taken = span.end;
            }
        } else if line.words.is_empty() && (is_blank(own) || is_underline()) {
            self.hold(Row::gap(span), context);
        } else if let Some(row) = Row::of(text, line, &self.words) {
            self.hold(row, context);
        } else {
            self.close(context);
        }
        line.span.end
    }

    /// Takes an HTML table or f-puzzles' JSON that starts on the line, and gives the byte at which it ends.
    fn markup(&mut self, line: &Line, context: &mut Context) -> Option<usize> {
        let (text, start, own) = (self.text, line.span.start, &self.text[line.span.clone()]);
        let table = html::table_start(own).map(|at| start + at);
        let (span, entries) = match table.and_then(|at| Some((at, html::table(&text[at..])?))) {
            Some((at, (rows, length))) => {
                let count = context.entries.len();
                context.within(|_| at, |inner| super::read(&rows, Purpose::Any, inner));
                (at..at + length, context.entries.split_off(count))
            }
            None => {
                let at = Some(start + own.find('{')?).filter(|&at| at >= self.plain_until)?;
                let (end, entry) = foreign::fpuzzles::in_text(text, at);
                self.plain_until = end;
                (at..end, vec![entry?])
            }
        };
        self.close(context);
        for entry in entries {
            self.push(span.clone(), Item::Grid(entry), None, context);
        }
        self.taken = self.taken.max(span.end);
        Some(span.end)
    }

    /// Takes overlapping grids or ISS's items that start on the line and go on below, and gives the byte at which they end.
    fn in_several_lines(&mut self, line: &Line, context: &mut Context) -> Option<usize> {
        let (text, start, own) = (self.text, line.span.start, &self.text[line.span.clone()]);
        let terms = self.terms().or(context.options.terms);
        // A Samurai's first row has 18 cells, and a gap of three.
        let has_fields = || matches!(own.matches(lexer::DELIMITERS).count(), 17 | 20 | 21);
        let may_be_samurai = line.class & LETTER == 0
            && (matches!(line.filled, 18 | 21)
                || line.class & (COMMA | TAB) != 0 && own.len() < 128 && has_fields());
        let bytes = own.trim_ascii_start().as_bytes();
        let may_be_iss = matches!(bytes, [b'.', b'~' | b'A'..=b'Z', ..]);
        let iss = may_be_iss.then(|| foreign::iss::in_lines(text, start));
        let (span, entry) = iss.flatten().or_else(|| {
            (terms.overlap.is_some() || may_be_samurai).then_some(())?;
            overlapping::BoardSearch::new(text, terms)?.in_lines(start)
        })?;
        self.close(context);
        // What looks damaged may be the end of one board and the start of the next.
        let is_anchored = entry.grid.is_ok();
        self.push(span.clone(), Item::Grid(entry), None, context);
        if let Some(last) = self.finds.last_mut().filter(|_| line.class & LETTER == 0) {
            last.end = Some(next_line(text, span.end));
            last.is_anchored = is_anchored;
        }
        Some(span.end)
    }

    /// Takes a verdict where a grid should be, or a rule that lacks its `@`. False if the line is neither.
    fn is_out_of_place(&mut self, line: &Line, context: &mut Context) -> bool {
        let (text, own) = (self.text, &self.text[line.span.clone()]);
        let word = own.rsplit('\t').next().unwrap_or_default().trim();
        if VERDICTS.contains(&word) {
            self.close(context);
            // Under a grid in rows, a verdict is only a caption.
            let is_in_rows = self.finds.last().map(|last| last.line.is_none());
            if !(self.touches_last() && is_in_rows.unwrap_or(self.before.is_in_rows)) {
                let at = offset(text, word);
                let item = Item::of(at, Err(Cause::Verdict(word.into()).at(at)));
                self.items.push((at..line.span.end, item));
            }
            self.push_line(line, None, context);
            return true;
        }
        // Wrapped prose about a rule may start a line with the rule's name.
        let follows_prose = || {
            let above = text[self.untaken(line.span.start)].lines().next_back();
            above.is_some_and(|above| above.len() > 50 && comment(above).is_none())
        };
        if line.class & (DIGIT | UPPER) == 0 || !statements::lacks_at_sign(own) || follows_prose() {
            return false;
        }
        let stated = Stated::without_at_sign(text, line.span.clone());
        self.state(stated, true, context);
        true
    }

    fn push(&mut self, span: Span, item: Item<'a>, line: Option<Span>, context: &mut Context) {
        let item = match item {
            Item::Loose(loose) if !loose.may_be_grid() && !loose.is_sure => {
                self.loose.take_if(|(_, own)| own.size <= loose.size);
                self.loose.get_or_insert((span, loose));
                return;
            }
            item => item,
        };
        let mut find = Find::new(item, span, line);
        if let Item::Map(labels) = &find.item {
            find.item = Item::Areas(label_maps::read(self.text, labels, &mut find.span).into());
        } else if let Item::Grid(entry) = &mut find.item
            && splits_grid(self.text, self.untaken(find.span.start))
        {
            entry.fail(Cause::InnerTitle);
        }
        self.check_leftovers(find.span.start, Some(&mut find), context);
        self.add(find, context);
    }

    fn add(&mut self, mut find: Find<'a>, context: &mut Context) {
        let (text, lead) = (self.text, self.untaken(find.span.start));
        find.title = Title::in_span(text, lead.clone(), context);
        self.give_pending(&mut find, lead.clone());
        gather_signs(text, lead, &mut find.signs);
        if let Some(earlier) = self.finds.last_mut().filter(|own| own.shares_line(&find)) {
            earlier.end = None;
        }
        self.taken = find.span.end;
        self.finds.push(find);
    }

    /// Makes finds of all that is left at the end of the text, where no grid can follow any rules.
    pub(super) fn finish(&mut self, context: &mut Context) {
        self.close(context);
        self.check_leftovers(self.text.len(), None, context);
        self.end_pending(context);
    }
}
