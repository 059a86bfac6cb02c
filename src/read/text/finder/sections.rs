//! The finds, a section at a time, as entries.

use std::ops::Range;

use super::Finder;
use crate::read::entry::{Context, Found};
use crate::read::field_name::Purpose;
use crate::read::text::found_item::{Before, Find};
use crate::read::text::section::Section;
use crate::read::text::titles::gather_signs;

/// Adds all that a text holds.
pub(in crate::read) fn read(
    text: &str,
    purpose: Purpose,
    context: &mut Context,
    found: &mut Found,
) {
    let mut finder = Finder::new(text, Before::default());
    let outer = std::mem::replace(&mut context.is_in_prose, purpose == Purpose::Other);
    while finder.read_on(purpose, context, found) {}
    context.is_in_prose = outer;
}

impl Finder<'_> {
    /// Reads up to the end of a section, and adds its entries. False once it has added the last.
    #[inline]
    pub(in crate::read) fn read_on(
        &mut self,
        purpose: Purpose,
        context: &mut Context,
        found: &mut Found,
    ) -> bool {
        while self.advance(context) {
            let (wanted, mut start) = (context.options.wanted, 0);
            for next in self.checked + 1..self.finds.len() {
                if self.finds[next - 1].is_parted_from(&self.finds[next], wanted) {
                    self.emit(start..next, purpose, context, found);
                    start = next;
                }
            }
            self.finds.drain(..start);
            self.checked = self.finds.len().saturating_sub(1);
            if start > 0 {
                return true;
            }
        }
        self.finish(context);
        let mut signs = Vec::new();
        gather_signs(self.text, self.untaken(self.text.len()), &mut signs);
        signs.iter_mut().for_each(|sign| sign.lasts = false);
        // Prose at the end is about the last grid, or about the record that the text is a field of.
        let last = self.finds.last_mut().map(|last| &mut last.signs);
        last.unwrap_or(&mut found.signs).append(&mut signs);
        self.emit(0..self.finds.len(), purpose, context, found);
        false
    }

    /// Prepares for the fast path. If the next line is an untitled puzzle that starts a section, adds
    /// the entries before it and returns its start.
    #[inline]
    pub fn flush_before(
        &mut self,
        is_puzzle: impl FnOnce(usize) -> bool,
        context: &mut Context,
        found: &mut Found,
    ) -> Option<usize> {
        let at = self.at;
        let is_idle = self.held.is_empty() && self.pending.is_none() && self.loose.is_none();
        let is_parted = match &self.finds[..] {
            [] => at == 0,
            [only] => only.is_complete(context.options.wanted) && only.end == Some(at),
            _ => false,
        };
        (is_idle && at == self.line_start && is_parted && is_puzzle(at)).then(|| {
            self.emit(0..self.finds.len(), Purpose::Any, context, found);
            self.finds.clear();
            at
        })
    }

    #[inline]
    fn emit(
        &mut self,
        own: Range<usize>,
        purpose: Purpose,
        context: &mut Context,
        found: &mut Found,
    ) {
        let (finds, side) = (&mut self.finds[own], self.before.side());
        self.before = finds.last().map(Find::as_before).unwrap_or_default();
        Section::new(self.text, finds, side, purpose).add_entries(context, found);
    }
}
