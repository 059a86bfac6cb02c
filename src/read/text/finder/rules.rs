//! Which grid a statement belongs to: the cells before it on its line, or the grid below it.

use super::Finder;
use crate::read::entry::{Context, Entry};
use crate::read::fault::Cause;
use crate::read::field_name::Role;
use crate::read::lines::{Span, after_ending, end_of_line, lines_from};
use crate::read::notation::Terms;
use crate::read::signs::Sign;
use crate::read::text::found_item::Find;
use crate::read::text::item::Item;
use crate::read::text::lexer::{LOWER, Line};
use crate::read::text::row::{Kind, Row};
use crate::read::text::statements::{self, Stated};
use crate::read::text::titles::{Title, gather_signs};

/// Rules that wait for the grid below them.
pub(super) struct Pending {
    stated: Box<Stated>,
    title: Title,
    signs: Vec<Sign>,
}

impl Finder<'_> {
    pub(super) fn terms(&self) -> Terms {
        self.pending
            .as_ref()
            .map_or_else(Terms::default, |pending| pending.stated.statement.terms)
    }

    /// Whether rules are waiting for their grid.
    pub fn is_waiting(&self) -> bool {
        self.pending
            .as_ref()
            .is_some_and(|pending| pending.stated.is_meant)
    }

    /// Reads the statement that follows the words of a line, and gives the byte at which it ends.
    pub(super) fn statement(&mut self, line: &Line, context: &mut Context) -> usize {
        let (text, at) = (self.text, line.span.end);
        let lead = text[line.span.clone()].trim();
        let follows_find = self
            .finds
            .last()
            .is_some_and(|last| last.span.end > self.line_start);
        // A label, a bullet or a quote may come before the statement.
        let is_alone = !follows_find
            && (lead.is_empty()
                || lead.len() < 12
                    && lead.ends_with([':', '-', '*', '\'', '"', '`', '>', '['])
                    && !lead.contains(['.', '/']));
        let mut stated = Stated::of(text, at..statements::extent(text, at, !is_alone));
        let end = stated.span.end;
        if statements::lacks_at_sign(lead) {
            stated = Stated::without_at_sign(text, line.span.start..end);
        } else if !is_alone
            && self.in_one_line(line, stated.statement.terms.or(self.terms()), context)
            && self.items.iter().any(|(span, item)| match item {
                Item::Loose(loose) => {
                    (stated.is_meant || loose.is_square()) && 2 * span.len() > lead.len()
                }
                _ => true,
            })
        {
            self.push_line(line, Some(stated), context);
            return end;
        } else if follows_find
            && line.words.is_empty()
            && let Some(last) = self.finds.last_mut()
        {
            last.state(stated, text);
            self.taken = end;
            return end;
        } else if !is_alone {
            self.items.clear();
            let row = Row::of(text, line, &self.words).filter(|row| {
                !row.has_prose && row.kind != Kind::Numbers && line.class & LOWER == 0
                    || !self.held.is_empty()
            });
            // In a sentence, only a rule with its cells is more than a mention.
            stated.is_meant = row.is_some() && stated.is_meant
                || text[at..end].contains("r1c") && stated.fault.is_none();
            stated
                .fault
                .get_or_insert_with(|| Cause::NoGridBelow.shown(text, at));
            row.into_iter().for_each(|row| self.hold(row, context));
        }
        self.state(stated, is_alone, context);
        end
    }

    /// Whether nothing but the start of the line in hand follows the last find.
    pub(super) fn touches_last(&self) -> bool {
        let end = self
            .finds
            .last()
            .map_or((self.before.side() > 0).then_some(0), |last| {
                Some(last.end.unwrap_or(last.span.end))
            });
        end.is_some_and(|end| {
            end >= self.line_start
                || self.text[end..self.line_start].len() <= 2
                    && self.finds.last().is_some_and(|last| last.end.is_none())
        })
    }

    /// Whether at most a title stands in a span.
    fn is_near(&self, span: Span) -> bool {
        let lines = lines_from(&self.text.as_bytes()[..span.end], span.start.min(span.end));
        lines
            .filter(|line| {
                crate::read::field_name::words(&self.text[line.clone()]).any(|word| word.len() > 2)
            })
            .nth(1)
            .is_none()
    }

    /// Takes a statement that has no cells before it on its line, or only a row's.
    pub(super) fn state(&mut self, mut stated: Box<Stated>, is_alone: bool, context: &mut Context) {
        self.close(context);
        let (text, span) = (self.text, stated.span.clone());
        if stated.is_meant || is_alone {
            self.check_leftovers(span.start, None, context);
        }
        let below = lines_from(
            text.as_bytes(),
            after_ending(text.as_bytes(), end_of_line(text.as_bytes(), span.end)),
        )
        .next();
        let is_cut_off = below.is_none_or(|line| text[line].trim().is_empty());
        if self.pending.is_none() && self.touches_last() && (is_cut_off || !is_alone) {
            // A statement may continue the rules after a puzzle's cells, but may not start below a grid.
            let goes_on = self.finds.last().is_some_and(|last| {
                last.stated
                    .as_ref()
                    .is_some_and(|own| own.span.start > last.span.start)
            });
            if !goes_on {
                stated
                    .fault
                    .get_or_insert_with(|| Cause::NoGridBelow.shown(text, span.start));
            }
            return self.attach_to_last(stated, context);
        }
        let lead = self.taken.min(span.start)..span.start;
        let title = Title::in_span(text, lead.clone(), context);
        let is_next = matches!(title.name.role, Role::Puzzle | Role::Grid)
            && text[lead.clone()].contains(char::is_numeric);
        if self.pending.as_ref().is_some_and(|pending| {
            is_next && pending.stated.statement.terms.has_rules
                || !pending.stated.is_meant && !self.is_near(lead.clone())
        }) {
            self.end_pending(context);
        }
        match &mut self.pending {
            Some(_) if !stated.is_meant && !is_alone => return,
            Some(pending) if stated.fault.is_none() => pending.stated.add(text, span.clone()),
            Some(pending) => {
                pending.stated.fault = pending.stated.fault.take().or(stated.fault);
                pending.stated.is_meant |= stated.is_meant;
            }
            None => {
                self.pending = Some(Pending {
                    stated,
                    title,
                    signs: Vec::new(),
                })
            }
        }
        if let Some(pending) = &mut self.pending {
            // An `@` word that is no statement may still name a rule.
            gather_signs(
                text,
                lead.start..if pending.stated.is_meant {
                    span.start
                } else {
                    span.end
                },
                &mut pending.signs,
            );
        }
        self.taken = span.end;
    }

    /// Gives a statement to the find above it, or makes it a damaged record if there is no such find.
    fn attach_to_last(&mut self, stated: Box<Stated>, context: &mut Context) {
        let span = stated.span.clone();
        match self.finds.last_mut().filter(|last| !last.item.is_loose()) {
            Some(last) => last.state(stated, self.text),
            None if !stated.is_meant && self.before.side() == 0 => {}
            None => {
                let fault = stated
                    .fault
                    .unwrap_or_else(|| Cause::NoGridBelow.shown(self.text, span.start));
                self.push(
                    span.clone(),
                    Item::damaged(fault, span.start),
                    None,
                    context,
                );
            }
        }
        self.taken = self.taken.max(span.end);
    }

    /// Rules with no grid below them are a puzzle with no givens, unless they may be meant for a grid above.
    pub(super) fn end_pending(&mut self, context: &mut Context) {
        let Some(Pending {
            mut stated,
            title,
            signs,
        }) = self.pending.take()
        else {
            return;
        };
        let (span, last) = (
            stated.span.clone(),
            self.finds.iter().rfind(|find| !find.item.is_loose()),
        );
        let above = last
            .map(|last| last.span.end)
            .or((self.before.side() > 0).then_some(0));
        let is_titled = matches!(title.name.role, Role::Puzzle | Role::Grid);
        if !stated.is_meant && !above.is_some_and(|end| self.is_near(end..span.start)) {
            return;
        }
        if !stated.statement.terms.has_rules || above.is_some() && !is_titled {
            stated
                .fault
                .get_or_insert_with(|| Cause::NoGridBelow.shown(self.text, span.start));
        }
        if above.is_some() && !is_titled {
            return self.attach_to_last(stated, context);
        }
        let grid = stated.statement.empty_grid(context.options.terms).into();
        let item = Item::Grid(Entry::new(span.start, Ok(grid)));
        self.finds.push(Find {
            title,
            signs,
            stated: Some(stated),
            ..Find::new(item, span, None)
        });
    }

    /// Gives a find the rules above it, if it is their grid, sound or damaged.
    pub(super) fn give_pending(&mut self, find: &mut Find, lead: Span) {
        let is_grid = !matches!(&find.item, Item::Areas(areas) if !areas.are_cages);
        let Some(Pending {
            stated,
            title,
            signs,
        }) = self.pending.take_if(|_| is_grid)
        else {
            return;
        };
        find.signs.extend(signs);
        if stated.is_meant || self.is_near(lead) {
            find.stated = Some(stated);
            if !find.title.is_there {
                find.title = title;
            }
        }
    }
}
