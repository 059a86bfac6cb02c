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

impl<'a> Finder<'a> {
    /// Makes a section of some finds, the last of which then stands before the next section.
    #[inline]
    fn section(&mut self, finds: Range<usize>, purpose: Purpose) -> Section<'a, '_> {
        let (finds, last_side) = (&mut self.finds[finds], self.before.side());
        self.before = finds.last().map(Find::as_before).unwrap_or_default();
        Section {
            text: self.text,
            finds,
            purpose,
            last_side,
            last: None,
        }
    }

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
                    self.section(start..next, purpose).add_to(found, context);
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
        let section = self.section(0..self.finds.len(), purpose);
        section.add_to(found, context);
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
            let section = self.section(0..self.finds.len(), Purpose::Any);
            section.add_to(found, context);
            self.finds.clear();
            at
        })
    }
}
