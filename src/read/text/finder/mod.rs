//! Walks through a text's lines, and finds its grids and statements.

mod between_finds;
mod line;
mod pending_rows;
mod rules;
mod sections;

use rules::Pending;
pub(in crate::read) use sections::read;

use super::found_item::{Before, Find};
use super::grids::Block;
use super::item::{Item, Items};
use super::lexer::{self, BRACKET, BREAK, COMMA, DIGIT, LETTER, LOWER, Line, TAB, UPPER, Word};
use super::loose_cells::Loose;
use super::row::{Kind, Row};
use super::statements::{self, Stated};
use super::titles::{Title, gather_signs};
use super::{cells, html, label_maps, overlapping, runs};
use crate::read::entry::Context;
use crate::read::fault::Cause;
use crate::read::foreign;
use crate::read::lines::{Span, after_ending, comment, end_of_line, offset};
use crate::read::notation::{Setting, Terms};
use crate::read::record::Remark;

/// What ninefold prints in place of a grid. Each is a record, so that a pipeline keeps its alignment.
const VERDICTS: [&str; 4] = ["unsolvable", "unreadable", "undecided", "unsupported"];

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
    blocks: Vec<Block<'a>>,
    picked: Vec<usize>,
}

/// The setting of cells that start at byte `at`.
#[inline]
fn setting(text: &str, taken: usize, at: usize, terms: Terms, context: &mut Context) -> Setting {
    let title = Title::in_span(text, taken.min(at)..at, context);
    Setting {
        terms: terms.or(context.options.terms),
        is_in_prose: title.is_prose() || !title.is_there && context.is_in_prose,
        ..Setting::default()
    }
}

impl<'a> Finder<'a> {
    pub fn new(text: &'a str, before: Before) -> Self {
        Self {
            text,
            start: 0,
            at: 0,
            line_start: 0,
            taken: 0,
            before,
            finds: Vec::new(),
            checked: 0,
            held: Vec::new(),
            words: Vec::new(),
            pending: None,
            loose: None,
            plain_until: 0,
            items: Vec::new(),
            blocks: Vec::new(),
            picked: Vec::new(),
        }
    }

    /// The start of the next line, if nothing before it is waiting but the finds.
    #[inline]
    fn idle_at(&self) -> Option<usize> {
        (self.held.is_empty()
            && self.pending.is_none()
            && self.loose.is_none()
            && self.at == self.line_start)
            .then_some(self.at)
    }

    /// Resumes at the start of a later line, after a 9×9 on one line. Nothing may be held, pending or found.
    pub(in crate::read) fn skip_to(&mut self, at: usize) {
        (self.start, self.at, self.line_start, self.taken) = (at, at, at, at);
        self.before = Before::line();
    }

    /// Reads a line, or up to the end of a statement in it. False at the end of the text.
    #[inline]
    pub(super) fn advance(&mut self, context: &mut Context) -> bool {
        let (text, start) = (self.text, self.at);
        if start >= text.len() {
            return false;
        }
        let first = text.as_bytes()[start];
        let end = match matches!(first, b'#' | b'%' | b'/' | b' ' | b'\t')
            .then(|| self.comment(context))
            .flatten()
        {
            Some(end) => end,
            None => {
                let line = lexer::line(text, start, &mut self.words);
                self.line(&line, context)
            }
        };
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
        let lead = text[start..]
            .bytes()
            .take_while(|byte| matches!(byte, b' ' | b'\t'))
            .count();
        text[start + lead..]
            .starts_with(['#', '%', '/'])
            .then_some(())?;
        let span = start..end_of_line(text.as_bytes(), start);
        let remark = comment(&text[span.clone()])?;
        if remark
            .split(' ')
            .any(|word| cells::plain_board(word.as_bytes()).is_some())
        {
            context.remark(start, Remark::Comment);
        }
        if start == self.line_start {
            self.hold(Row::new(Kind::Gap, span.clone(), 0..0, 0), context);
        } else if let Some(last) = self.finds.last_mut() {
            gather_signs(text, span.clone(), &mut last.signs);
        }
        Some(span.end)
    }

    /// Reads one line, and returns the byte at which it stopped.
    #[inline]
    fn line(&mut self, line: &Line, context: &mut Context) -> usize {
        let (text, span) = (self.text, line.span.clone());
        let own = &text[span.clone()];
        if line.class & (BRACKET | BREAK) != 0
            && let Some(end) = self.markup(line, context)
        {
            return end;
        }
        if text.as_bytes().get(span.end) == Some(&b'@') {
            return self.statement(line, context);
        }
        if span.start == self.line_start
            && let Some(end) = self.in_several_lines(line, context)
        {
            return end;
        }
        let fewest = if line.class & (DIGIT | LETTER) == 0 {
            16
        } else {
            runs::SHORTEST
        };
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
        let is_blank = line.words.is_empty()
            && own.trim().trim_matches('=').is_empty()
            && own.matches('\t').count() < 3;
        match if is_blank {
            Some(Row::new(Kind::Gap, span.clone(), 0..0, 0))
        } else {
            Row::of(text, line, &self.words)
        } {
            _ if span.start > self.line_start => self.take_tail(span.clone()),
            Some(row) => self.hold(row, context),
            None => self.close(context),
        }
        span.end
    }

    /// Takes an HTML table or f-puzzles' JSON that starts on the line, and gives the byte at which it ends.
    fn markup(&mut self, line: &Line, context: &mut Context) -> Option<usize> {
        let (text, own) = (self.text, &self.text[line.span.clone()]);
        let is_table = |&at: &usize| {
            own.get(at..at + 6)
                .is_some_and(|tag| tag.eq_ignore_ascii_case("<table"))
        };
        let table = memchr::memchr_iter(b'<', own.as_bytes())
            .find(is_table)
            .map(|at| line.span.start + at);
        let (span, entries) = match table.and_then(|at| Some((at, html::table(&text[at..])?))) {
            Some((at, (rows, length))) => {
                (at..at + length, sections::entries_in(&rows, at, context))
            }
            None => {
                let at = line.span.start
                    + own
                        .find('{')
                        .filter(|&at| line.span.start + at >= self.plain_until)?;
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
    #[inline]
    fn in_several_lines(&mut self, line: &Line, context: &mut Context) -> Option<usize> {
        let (text, start, own) = (self.text, line.span.start, &self.text[line.span.clone()]);
        let is_stated = context.options.terms.overlap.is_some()
            || self.pending.is_some() && self.terms().overlap.is_some();
        // A Samurai's first row has 18 cells, and a gap of three.
        let has_fields = || {
            line.class & (COMMA | TAB) != 0
                && own.len() < 128
                && matches!(own.matches([',', ';', '\t']).count(), 17 | 20 | 21)
        };
        let may_be_iss = matches!(
            own.trim_ascii_start().as_bytes(),
            [b'.', b'~' | b'A'..=b'Z', ..]
        );
        let (span, entry) = match may_be_iss
            .then(|| foreign::iss::in_lines(text, start))
            .flatten()
        {
            Some(found) => found,
            _ if is_stated
                || line.class & LETTER == 0 && (matches!(line.filled, 18 | 21) || has_fields()) =>
            {
                overlapping::Search::new(text, self.terms().or(context.options.terms))?
                    .in_lines(start)?
            }
            _ => return None,
        };
        self.close(context);
        // What looks damaged may be the end of one board and the start of the next.
        let is_anchored = entry.grid.is_ok();
        self.push(span.clone(), Item::Grid(entry), None, context);
        if let Some(last) = self.finds.last_mut().filter(|_| line.class & LETTER == 0) {
            (last.end, last.is_anchored) =
                (Some(after_ending(text.as_bytes(), span.end)), is_anchored);
        }
        Some(span.end)
    }

    /// Takes a verdict where a grid should be, or a rule that lacks its `@`. False if the line is neither.
    #[inline]
    fn is_out_of_place(&mut self, line: &Line, context: &mut Context) -> bool {
        let (text, own) = (self.text, &self.text[line.span.clone()]);
        let word = own.rsplit('\t').next().unwrap_or_default().trim();
        if VERDICTS.contains(&word) {
            self.close(context);
            // Under a grid in rows, a verdict is only a caption.
            let is_caption = self.touches_last()
                && self
                    .finds
                    .last()
                    .map_or(self.before.is_in_rows, |last| last.line.is_none());
            let (at, fault) = (offset(text, word), Cause::Verdict(word.into()));
            self.items.extend(
                (!is_caption).then(|| (at..line.span.end, Item::damaged(fault.at(at), at))),
            );
            self.push_line(line, None, context);
            return true;
        }
        // Wrapped prose about a rule may start a line with the rule's name.
        let follows_prose = || {
            let above = text[self.taken.min(line.span.start)..line.span.start]
                .lines()
                .next_back();
            above.is_some_and(|above| above.len() > 50 && comment(above).is_none())
        };
        let is_rule =
            line.class & (DIGIT | UPPER) != 0 && statements::lacks_at_sign(own) && !follows_prose();
        if is_rule {
            self.state(
                Stated::without_at_sign(text, line.span.clone()),
                true,
                context,
            );
        }
        is_rule
    }

    /// What follows a statement or a table on its line belongs to the last find.
    fn take_tail(&mut self, span: Span) {
        if let Some(last) = self
            .finds
            .last_mut()
            .filter(|last| last.span.end > self.line_start)
        {
            gather_signs(self.text, span.clone(), &mut last.signs);
            self.taken = span.end;
        }
    }

    #[inline]
    fn push(&mut self, span: Span, item: Item<'a>, line: Option<Span>, context: &mut Context) {
        let item = match item {
            Item::Loose(loose) if !loose.may_be_grid() && !loose.is_sure() => {
                return self.loose = self
                    .loose
                    .take()
                    .filter(|(_, own)| own.size() > loose.size())
                    .or(Some((span, loose)));
            }
            item => item,
        };
        let text = self.text;
        let mut find = Find::new(item, span, line);
        if let Item::Map(labels) = &find.item {
            let (areas, end) = label_maps::read(text, labels, find.span.end);
            (find.item, find.span.end) = (Item::Areas(areas.into()), end);
        }
        self.check_leftovers(find.span.start, Some(&mut find), context);
        self.add(find, context);
    }

    #[inline]
    fn add(&mut self, mut find: Find<'a>, context: &mut Context) {
        let (text, lead) = (self.text, self.taken.min(find.span.start)..find.span.start);
        find.title = Title::in_span(text, lead.clone(), context);
        if self.pending.is_some() {
            self.give_pending(&mut find, lead.clone());
        }
        gather_signs(text, lead, &mut find.signs);
        if let Some(earlier) = self
            .finds
            .last_mut()
            .filter(|earlier| earlier.line.is_some() && earlier.line == find.line)
        {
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
