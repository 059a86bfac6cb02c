//! Whether brackets that are open at the end of a line go on.

use super::Brackets;
use super::level::Level;
use crate::input::damage;
use crate::input::decode::symbol::{CLOSERS, OPENERS, is_bar, is_cell, is_separator, words};
use crate::input::frame::context::Context;
use crate::input::text::Line;

impl Brackets {
    /// Whether the brackets that a line has left open are code, which goes on, and not prose.
    pub(super) fn looks_unfinished(&self, line: Line) -> bool {
        let (levels, text) = (&self.nest.levels, line.text.trim_end());
        let has_rows = levels.iter().any(|level| level.rows.count > 0);
        let is_object =
            |level: &Level| level.has_quoted_keys() || level.closer == b'}' && level.key.is_some();
        let has_word_keys = levels
            .iter()
            .any(|level| level.key.is_some() && !is_object(level));
        // Prose leaves a parenthesis open now and then, but seldom any other bracket.
        let is_list = levels.iter().any(|level| level.closer != b')');
        let goes_on = is_list && text.ends_with('[')
            || is_list && text.ends_with(',') && !has_word_keys
            || levels
                .iter()
                .any(|level| is_object(level) || level.has_grid_parts());
        let lead = text.split(OPENERS).next().unwrap_or_default();
        let is_in_row = lead.chars().all(|c| is_cell(c) || is_separator(c))
            && (words(lead).nth(1).is_some() || text.contains(|c| is_bar(c) && !c.is_ascii()));
        !is_in_row
            && (has_rows
                || text.ends_with('{')
                || goes_on && !levels.iter().any(|level| level.has_prose))
    }

    /// Whether a line shows that the open brackets will never be closed.
    pub(super) fn is_left_by(&self, line: Line, cx: &Context) -> bool {
        let (levels, text) = (&self.nest.levels, line.text);
        let Some(top) = levels.last() else {
            return false;
        };
        let is_due = top
            .key
            .as_ref()
            .is_some_and(|key| !key.has_value && key.is_quoted);
        let has_room =
            |level: &Level| level.has_grid_parts() && level.rows.count != cx.options.shape.side();
        let is_other_layout = !is_due
            && !text.contains(|c| {
                OPENERS.contains(&c) || CLOSERS.contains(&c) || matches!(c, '"' | '\'')
            })
            && (!text.contains(',') || words(text).any(|word| word.len() >= damage::SOILED_LENGTH))
            && !levels.iter().any(has_room)
            && (text.trim().len() >= cx.options.shape.side()
                && (top.closer != b'}' || !text.contains([':', '=']))
                || levels.len() == 1 && top.key.is_none() && top.cells.count == 0);
        let is_statement = || {
            let name_end = text
                .find(|c: char| !c.is_alphanumeric() && c != '_')
                .filter(|&end| end > 0);
            name_end.is_some_and(|end| text[end..].trim_start().starts_with('='))
                && (top.rows.count > 0 || top.closer == b']')
        };
        let is_next_list = top.key.is_none()
            && top.cells.count >= damage::CELLS_ALONE - 1
            && text.starts_with(OPENERS);
        // In JSON Lines, an object that was cut short must not swallow the next.
        is_other_layout
            || is_statement()
            || is_next_list
            || self.is_cut_short && text.starts_with('{')
    }
}
