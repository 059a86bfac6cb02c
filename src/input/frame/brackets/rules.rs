//! Rules under the keys of an object, which are not read and must not be lost.

use super::level::{Key, Level};
use super::nest::{Nest, Spot};
use crate::input::fault::Cause;
use crate::input::frame::context::Context;
use crate::input::roles::{Part, Role};

impl Nest {
    /// Notes a word or a string, in case it is a rule.
    pub fn note_value(&mut self, text: &str) {
        let mut keyed = self.levels.iter_mut().rev().take(2);
        if let Some(level) = keyed
            .find(|level| level.key.is_some())
            .filter(|level| level.closer == b'}')
            && let Some(Key { name, .. }) = &level.key
            && name.role == Role::Other
            && name.mention.is_borne_out_by(text)
        {
            level.rules.get_or_insert(name.clone());
        }
    }

    /// Rules spoil the puzzles beside them, or else those further out.
    pub(super) fn close_rules(&mut self, closed: &mut Level, spot: Spot, cx: &Context) {
        let is_empty = spot.line.text[..spot.at].trim_end().ends_with(['[', '{']);
        let listed = self
            .levels
            .last()
            .filter(|outer| outer.closer == b'}' && !is_empty)
            .and_then(|outer| outer.key.as_ref());
        let mut outward = listed
            .map(|key| &key.name)
            .filter(|name| name.mention.is_borne_out_by_list())
            .cloned();
        if let Some(name) = closed.rules.take() {
            let mut parts = self.parts.split_off(closed.first_part);
            let is_whole = self.levels.iter().all(|outer| outer.key.is_none());
            if parts.iter().any(|part| part.name != name) {
                parts.retain(|part| part.name != name);
            } else if parts.is_empty() && is_whole && name.text().contains("cage") {
                parts.push(Part::damaged(Cause::NoGrid.on(closed.line)));
            }
            parts
                .iter_mut()
                .for_each(|part| part.lose_rules(&name, cx.options));
            outward = outward.or((parts.is_empty() && !is_whole).then_some(name));
            self.parts.extend(parts);
        }
        if let Some(outer) = self.levels.last_mut() {
            outer.rules = outer.rules.take().or(outward);
        }
    }
}
