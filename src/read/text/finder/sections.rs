//! The finds, a section at a time, as entries.

use std::ops::Range;

use super::Finder;
use crate::read::Context;
use crate::read::text::Find;
use crate::read::text::section::Section;
use crate::read::text::titles::gather_signs;

impl Finder<'_> {
    /// Adds the entries of some finds, the last of which then stands before the next section.
    fn add_section(&mut self, finds: Range<usize>, context: &mut Context) {
        let (finds, last_side) = (&mut self.finds[finds], self.before.side());
        self.before = finds.last().map(Find::as_before).unwrap_or_default();
        let section = Section {
            text: self.text,
            finds,
            last_side,
            last: None,
        };
        section.add_to(context);
    }

    /// Reads up to the end of a section, and adds its entries. False once it has added the last.
    pub(in crate::read) fn read_on(&mut self, context: &mut Context) -> bool {
        while self.advance(context) {
            let (wanted, mut start) = (context.options.wanted, 0);
            for next in self.checked + 1..self.finds.len() {
                if self.finds[next - 1].is_parted_from(&self.finds[next], wanted) {
                    self.add_section(start..next, context);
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
        last.unwrap_or(&mut context.signs).append(&mut signs);
        self.add_section(0..self.finds.len(), context);
        false
    }

    /// Prepares for the fast path. If the next line is an untitled puzzle that starts a section, adds
    /// the entries before it and returns its start.
    pub(in crate::read) fn flush_before(
        &mut self,
        is_puzzle: impl FnOnce(usize) -> bool,
        context: &mut Context,
    ) -> Option<usize> {
        let at = self.at;
        let is_idle = self.held.is_empty() && self.pending.is_none() && self.loose.is_none();
        let is_parted = match &self.finds[..] {
            [] => at == 0,
            [only] => only.is_complete(context.options.wanted) && only.end == Some(at),
            _ => false,
        };
        (is_idle && at == self.line_start && is_parted && is_puzzle(at)).then(|| {
            self.add_section(0..self.finds.len(), context);
            self.finds.clear();
            at
        })
    }
}
