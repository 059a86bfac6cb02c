//! Which grid a statement belongs to: the cells before it on its line, or the grid below it.

use super::Finder;
use crate::read::field_name::words;
use crate::read::lines::{lines_in, next_line};
use crate::read::text::lexer::LOWER;
use crate::read::text::titles::gather_signs;
use crate::read::text::{Find, Item, Kind, Line, Row, Stated, Title, statements};
use crate::read::{Context, Sign, Span, Terms};

/// Rules that wait for the grid below them.
pub(super) struct Pending {
    stated: Box<Stated>,
    title: Title,
    signs: Vec<Sign>,
}

impl Finder<'_> {
    pub(super) fn terms(&self) -> Terms {
        let pending = self.pending.as_ref();
        pending.map_or_else(Terms::default, |own| own.stated.statement.terms)
    }

    /// Whether rules are waiting for their grid.
    pub fn is_waiting(&self) -> bool {
        self.pending.as_ref().is_some_and(|own| own.stated.is_meant)
    }

    /// Reads the statement that follows the words of a line, and gives the byte at which it ends.
    pub(super) fn statement(&mut self, line: &Line, context: &mut Context) -> usize {
        let (text, at) = (self.text, line.span.end);
        let lead = text[line.span.clone()].trim();
        // A label, a bullet or a quote may come before the statement.
        let is_label = lead.len() < 12
            && lead.ends_with([':', '-', '*', '\'', '"', '`', '>', '['])
            && !lead.contains(['.', '/']);
        let is_alone = self.last_on_line().is_none() && (lead.is_empty() || is_label);
        let end = statements::extent(text, at, !is_alone);
        let mut stated = Stated::of(text, at..end);
        if statements::lacks_at_sign(lead) {
            stated = Stated::without_at_sign(text, line.span.start..end);
        } else if !is_alone {
            self.in_one_line(line, stated.statement.terms.or(self.terms()), context);
            let is_its_grid = |(span, item): &(Span, Item)| match item {
                Item::Loose(loose) if !stated.is_meant && !loose.is_square() => false,
                item => !item.is_loose() || 2 * span.len() > lead.len(),
            };
            if self.items.iter().any(is_its_grid) {
                self.push_line(line, Some(stated), context);
                return end;
            }
            if let Some(last) = self.last_on_line().filter(|_| line.words.is_empty()) {
                last.state(stated, text);
                self.taken = end;
                return end;
            }
            self.items.clear();
            let is_bare = |row: &Row| !row.has_prose && row.kind != Kind::Numbers;
            let row = Row::of(text, line, &self.words);
            let row =
                row.filter(|row| is_bare(row) && row.class & LOWER == 0 || !self.held.is_empty());
            // In a sentence, only a rule with its cells is more than a mention.
            stated.is_meant &= row.is_some();
            stated.is_meant |= text[at..end].contains("r1c") && stated.fault.is_none();
            stated.mark_gridless(text);
            row.into_iter().for_each(|row| self.hold(row, context));
        }
        self.state(stated, is_alone, context);
        end
    }

    /// Whether nothing but the start of the line in hand follows the last find.
    pub(super) fn touches_last(&self) -> bool {
        match self.finds.last() {
            Some(last) => last.end.unwrap_or(last.span.end + "\r\n".len()) >= self.line_start,
            None => self.before.side() > 0 && self.line_start == 0,
        }
    }

    /// Whether at most a title stands in a span.
    fn is_near(&self, span: Span) -> bool {
        let has_words = |line: &&str| words(line).any(|word| word.len() > 2);
        lines_in(self.text, span).filter(has_words).nth(1).is_none()
    }

    /// Takes a statement that has no cells before it on its line, or only a row's.
    pub(super) fn state(&mut self, mut stated: Box<Stated>, is_alone: bool, context: &mut Context) {
        self.close(context);
        let (text, Span { start, end }) = (self.text, stated.span.clone());
        if stated.is_meant || is_alone {
            self.check_leftovers(start, None, context);
        }
        let below = lines_in(text, next_line(text, end)..text.len()).next();
        let is_cut_off = below.is_none_or(|line| line.trim().is_empty());
        if self.pending.is_none() && self.touches_last() && (is_cut_off || !is_alone) {
            // A statement may continue the rules after a puzzle's cells, but may not start below a grid.
            if !self.finds.last().is_some_and(Find::has_rules_after) {
                stated.mark_gridless(text);
            }
            return self.attach_to_last(stated, context);
        }
        let lead = self.untaken(start);
        let title = Title::in_span(text, lead.clone(), context);
        let is_next = title.names_puzzle() && text[lead.clone()].contains(char::is_numeric);
        if is_next && self.terms().has_rules
            || self.pending.is_some() && !self.is_waiting() && !self.is_near(lead.clone())
        {
            self.end_pending(context);
        }
        let pending = match &mut self.pending {
            Some(_) if !stated.is_meant && !is_alone => return,
            Some(pending) if stated.fault.is_none() => {
                pending.stated.add(text, start..end);
                pending
            }
            Some(pending) => {
                pending.stated.fault = pending.stated.fault.take().or(stated.fault);
                pending.stated.is_meant |= stated.is_meant;
                pending
            }
            none => none.insert(Pending {
                stated,
                title,
                signs: Vec::new(),
            }),
        };
        // An `@` word that is no statement may still name a rule.
        let prose_end = if pending.stated.is_meant { start } else { end };
        gather_signs(text, lead.start..prose_end, &mut pending.signs);
        self.taken = end;
    }

    /// Gives a statement to the find above it, or makes it a damaged record if there is no such find.
    fn attach_to_last(&mut self, mut stated: Box<Stated>, context: &mut Context) {
        let Span { start, end } = stated.span;
        if let Some(last) = self.finds.last_mut().filter(|last| !last.item.is_loose()) {
            last.state(stated, self.text);
        } else if stated.is_meant || self.before.side() > 0 {
            stated.mark_gridless(self.text);
            if let Some(fault) = stated.fault {
                self.push(start..end, Item::of(start, Err(fault)), None, context);
            }
        }
        self.taken = self.taken.max(end);
    }

    /// Rules with no grid below them are a puzzle with no givens, unless they may be meant for a grid above.
    pub(super) fn end_pending(&mut self, context: &mut Context) {
        let Some(pending) = self.pending.take() else {
            return;
        };
        let (span, mut stated) = (pending.stated.span.clone(), pending.stated);
        let last = self.finds.iter().rfind(|find| !find.item.is_loose());
        let above = last.map(|last| last.span.end);
        let above = above.or((self.before.side() > 0).then_some(0));
        if !stated.is_meant && !above.is_some_and(|end| self.is_near(end..span.start)) {
            return;
        }
        if above.is_some() && !pending.title.names_puzzle() {
            stated.mark_gridless(self.text);
            return self.attach_to_last(stated, context);
        }
        if !stated.statement.terms.has_rules {
            stated.mark_gridless(self.text);
        }
        let grid = stated.statement.empty_grid(context.options.terms).into();
        let mut find = Find::new(Item::of(span.start, Ok(grid)), span, None);
        (find.title, find.signs, find.stated) = (pending.title, pending.signs, Some(stated));
        self.finds.push(find);
    }

    /// Gives a find the rules above it, if it is their grid, sound or damaged.
    pub(super) fn give_pending(&mut self, find: &mut Find, lead: Span) {
        let is_grid = !matches!(&find.item, Item::Areas(areas) if !areas.are_cages);
        let Some(pending) = self.pending.take_if(|_| is_grid) else {
            return;
        };
        find.signs.extend(pending.signs);
        if pending.stated.is_meant || self.is_near(lead) {
            find.stated = Some(pending.stated);
            if !find.title.is_there {
                find.title = pending.title;
            }
        }
    }
}
