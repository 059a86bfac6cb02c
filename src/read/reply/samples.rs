//! The replies in a field's value: one text, the last of a chat, or a list of samples.

use crate::grid::Symbols;
use crate::read::json::{chat, elements, is_clue, unquoted};
use crate::read::notation::is_null;

/// The replies to one puzzle.
#[derive(Default)]
pub(crate) struct Samples {
    pub texts: Vec<String>,
    /// Whether they came as a list, however short.
    pub are_listed: bool,
}

impl Samples {
    /// Adds the replies in a value of JSON.
    pub(super) fn add(&mut self, value: &str, symbols: Symbols) {
        if let Some(messages) = chat::messages(value) {
            let last = messages.iter().rfind(|message| message.is_assistants);
            let text = last.map(chat::Message::text).unwrap_or_default();
            self.texts.push(text);
        } else if let Some(list) = elements(value).filter(|own| !are_parts_of_a_grid(own, symbols))
        {
            self.are_listed = true;
            list.iter().for_each(|element| self.add(element, symbols));
        } else {
            self.texts.push(unquoted(value).into());
        }
    }
}

/// Whether a list is one grid, by its cells, its rows or its clues, and not several replies.
pub(in crate::read) fn are_parts_of_a_grid(elements: &[&str], symbols: Symbols) -> bool {
    let side = symbols.side();
    let is_part = |element: &&str| {
        let words = element.split(|c: char| !c.is_alphanumeric());
        let mut cells = words.filter(|word| !is_null(word)).flat_map(str::bytes);
        let is_cell =
            |byte: u8| !byte.is_ascii_alphabetic() || symbols.value_of_letter(byte).is_some();
        is_clue(element.as_bytes())
            || cells.clone().nth(side * side / 2).is_none() && cells.all(is_cell)
    };
    let has_cell = |element: &&str| !is_null(element) && element.contains(char::is_alphanumeric);
    2 * elements.len() > side && elements.iter().all(is_part) && elements.iter().any(has_cell)
}
