//! What lies between two finds: a damaged record, a sign of a rule, or prose.

use super::Finder;
use crate::grid::Symbols;
use crate::read::text::leftovers::{FEWEST, too_many};
use crate::read::text::{Find, Item, Loose, leftovers};
use crate::read::{Cause, Context, Span};

impl Finder<'_> {
    /// Checks the unused text up to byte `end`. If it resembles the grid before it or the `next`, it
    /// becomes a damaged record or a sign of a rule.
    pub(super) fn check_leftovers(
        &mut self,
        end: usize,
        next: Option<&mut Find>,
        context: &mut Context,
    ) {
        self.forget_small_squares(next.as_deref());
        let (text, span, loose) = (self.text, self.untaken(end), self.loose.take());
        if span.len() < FEWEST && loose.is_none() {
            return;
        }
        let last = self.finds.last().filter(|last| !last.item.is_loose());
        let beside = || next.as_deref().into_iter().chain(last);
        let holds = |line: &Span| line.start <= span.start + 2 && end <= line.end;
        let shares_line = beside().any(|find| find.line.as_ref().is_some_and(holds));
        let above = last.map_or(self.before, Find::as_before).symbols;
        let below = next.as_deref().filter(|next| !next.item.is_loose());
        let below = below.and_then(|next| next.as_before().symbols);
        let near = || above.into_iter().chain(below);

        let find = |symbols, fewest| leftovers::find(text, span.clone(), symbols, fewest);
        let stated_side = self.terms().sides().next();
        let leftover = near().find_map(|own| find(own, too_many(own.side(), shares_line)));
        // When rules are waiting for a grid, any leftover cells are that grid, damaged.
        let stated = || find(Symbols::numbers(stated_side.unwrap_or(9)), FEWEST);
        let leftover = leftover.or_else(|| self.is_waiting().then(stated)?);
        let is_cages = |find: &Find| matches!(&find.item, Item::Areas(areas) if areas.are_cages);
        let is_stated = (self.is_waiting() || beside().any(is_cages)) && leftover.is_some();
        let is_damaged = |&side: &usize| loose.as_ref().is_some_and(|own| own.1.is_damaged(side));
        let side = near().map(Symbols::side).find(is_damaged);
        let side = side.or(leftover.filter(|all| !all.is_table).map(|all| all.side));
        if side.is_some() || is_stated {
            let is_most = |loose: &Loose| leftover.is_none_or(|all| 2 * loose.size > all.cells);
            let (own, item) = match (loose.filter(|(_, loose)| is_most(loose)), leftover) {
                (Some((own, loose)), _) => (own, loose.into_sure()),
                (None, Some(all)) => {
                    let cause = Cause::Leftover(all.cells, all.side);
                    (all.at..end, Loose::list(0, cause, &text[all.at..], true))
                }
                (None, None) => return,
            };
            let neighbour = beside().next().filter(|_| shares_line);
            let line = neighbour.and_then(|find| find.line.clone());
            let own = own.start.clamp(span.start, end)..own.end.clamp(span.start, end);
            self.add(Find::new(item, own, line), context);
        } else if let Some(table) = leftover {
            if let Some(next) = next {
                next.signs.push(leftovers::table_sign(table.at));
            }
            if let Some(last) = self.finds.last_mut() {
                last.signs.push(leftovers::table_sign(table.at));
                last.end = None;
            }
        } else if let Some((_, loose)) = loose {
            context.pass_over(loose.size, || loose.into_fault(text, None));
        }
    }

    /// Drops small doubtful squares, which may be parts of a damaged grid as large as the last or the `next`.
    fn forget_small_squares(&mut self, next: Option<&Find>) {
        let is_doubtful = |find: &&Find| find.item.is_unsure() && find.stated.is_none();
        let doubtful = self.finds.iter().rev().take(10).take_while(is_doubtful);
        let first = self.finds.len() - doubtful.count();
        let Some(own) = self.finds[first..].iter().filter_map(Find::side).max() else {
            return;
        };
        let last = self.finds[..first].last();
        let above = last.map_or(self.before, Find::as_before).side();
        let below = next.filter(|own| !own.item.is_loose()).and_then(Find::side);
        let is_small = own + 1 < above.max(below.unwrap_or(0));
        if is_small && self.pending.is_none() && last.is_none_or(|last| !last.item.is_loose()) {
            self.taken = last.map_or(self.start, |last| last.span.end);
            self.finds.truncate(first);
            self.checked = self.checked.min(first.saturating_sub(1));
        }
    }
}
