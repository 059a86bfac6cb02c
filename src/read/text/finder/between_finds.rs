//! What lies between two finds: a damaged record, a sign of a rule, or prose.

use super::Finder;
use crate::grid::Symbols;
use crate::read::entry::Context;
use crate::read::fault::Cause;
use crate::read::signs::Sign;
use crate::read::text::found_item::Find;
use crate::read::text::item::Item;
use crate::read::text::leftovers;
use crate::read::text::loose_cells::Loose;

impl Finder<'_> {
    /// Checks the unused text up to byte `end`. If it resembles the grid before it or the `next`, it
    /// becomes a damaged record or a sign of a rule.
    #[inline]
    pub(super) fn check_leftovers(
        &mut self,
        end: usize,
        mut next: Option<&mut Find>,
        context: &mut Context,
    ) {
        self.forget_small_squares(next.as_deref());
        let (text, span, loose) = (self.text, self.taken.min(end)..end, self.loose.take());
        if span.len() < 10 && loose.is_none() {
            return;
        }
        let is_grid = |find: &&Find| !find.item.is_loose();
        let last = self.finds.last().filter(is_grid);
        let sides = [
            last.map_or(self.before, Find::as_before),
            next.as_deref()
                .filter(is_grid)
                .map(Find::as_before)
                .unwrap_or_default(),
        ];
        let is_within = |find: Option<&Find>| {
            find.is_some_and(|find| {
                find.line
                    .as_ref()
                    .is_some_and(|line| line.start <= span.start + 2 && span.end <= line.end)
            })
        };
        let shares_line = is_within(last) || is_within(next.as_deref());
        let near = || sides.iter().filter_map(|own| own.symbols);
        let mut leftovers = near().filter_map(|symbols| {
            Some((
                symbols.side(),
                leftovers::find(
                    text,
                    span.clone(),
                    symbols,
                    leftovers::too_many(symbols.side(), shares_line),
                )?,
            ))
        });
        // When rules are waiting for a grid, any leftover cells are that grid, damaged.
        let stated = || {
            let side = self
                .is_waiting()
                .then(|| self.terms().sides().next().unwrap_or(9))?;
            let found = leftovers::find(
                text,
                span.clone(),
                Symbols::numbers(side),
                leftovers::FEWEST,
            );
            Some((side, found?))
        };
        let leftover = leftovers.next().or_else(stated);
        let damaged = loose.as_ref().and_then(|(_, loose)| {
            near()
                .map(|symbols| symbols.side())
                .find(|&side| loose.is_damaged(side))
        });
        let is_by_list = last
            .into_iter()
            .chain(next.as_deref())
            .any(|find| matches!(&find.item, Item::Areas(areas) if areas.are_cages));
        let is_stated = (self.is_waiting() || is_by_list) && leftover.is_some();
        let side = damaged.or(leftover
            .as_ref()
            .filter(|(_, own)| !own.is_table)
            .map(|(side, _)| *side));
        let side = side.or(self.terms().sides().next().filter(|_| is_stated));
        if side.is_some() || is_stated {
            let is_most = |loose: &Loose| {
                leftover
                    .as_ref()
                    .is_none_or(|(_, all)| 2 * loose.size() > all.cells)
            };
            let (own, loose) = match (loose.filter(|(_, loose)| is_most(loose)), leftover) {
                (Some((own, loose)), _) => (own, loose.damage(text, side)),
                (None, Some((side, all))) => {
                    let fault = Cause::Leftover(all.cells, side).shown(text, all.at);
                    (
                        all.at..end,
                        Loose::Damage {
                            fault,
                            is_nearly_full: false,
                        },
                    )
                }
                (None, None) => return,
            };
            let line = next
                .as_deref()
                .or(last)
                .and_then(|find| find.line.clone())
                .filter(|_| shares_line);
            let own = own.start.clamp(span.start, end)..own.end.clamp(span.start, end);
            self.add(Find::new(loose.into(), own, line), context);
        } else if let Some((_, table)) = leftover {
            let sign = Sign::new("a table of about the grid's size", table.at);
            next.iter_mut()
                .for_each(|next| next.signs.push(sign.clone()));
            self.finds.last_mut().into_iter().for_each(|last| {
                last.signs.push(sign.clone());
                last.end = None;
            });
        } else if let Some((_, loose)) = loose {
            context.pass_over(loose.size(), || loose.into_fault(text, None));
        }
    }

    /// Drops small doubtful squares, which may be parts of a damaged grid as large as the last or the `next`.
    #[inline]
    fn forget_small_squares(&mut self, next: Option<&Find>) {
        let is_doubtful =
            |find: &&Find| find.item.is_loose() && !find.is_damage() && find.stated.is_none();
        let first = self.finds.len()
            - self
                .finds
                .iter()
                .rev()
                .take(10)
                .take_while(is_doubtful)
                .count();
        let Some(own) = self.finds[first..].iter().filter_map(Find::side).max() else {
            return;
        };
        let last = self.finds[..first].last();
        let before = last.map_or(self.before, Find::as_before);
        let side = before.side().max(
            next.filter(|next| !next.item.is_loose())
                .and_then(Find::side)
                .unwrap_or(0),
        );
        if own + 1 < side && self.pending.is_none() && last.is_none_or(|last| !last.item.is_loose())
        {
            self.taken = last.map_or(self.start, |last| last.span.end);
            self.finds.truncate(first);
            self.checked = self.checked.min(first.saturating_sub(1));
        }
    }
}
