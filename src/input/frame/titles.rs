//! Lines that name what follows: a section such as `[Puzzle]`, or any line of prose.

use super::context::{Context, Found, Frame};
use crate::input::decode::symbol::{Symbol, is_cell};
use crate::input::fault::Refusal;
use crate::input::roles::Name;
use crate::input::text::Line;

#[derive(Clone, Debug, Default, PartialEq)]
pub(super) struct Titles;

impl Frame for Titles {
    fn take(&mut self, line: Line, cx: &mut Context) -> Result<bool, Refusal> {
        let section = section_name(line.text.trim()).map(|name| Found::Section(cx.name(name)));
        Ok(section.map(|section| cx.found.push(section)).is_some())
    }

    fn prose(&mut self, line: Line, cx: &mut Context) {
        cx.found
            .push(Found::Title(Name::of_title(line.text, cx.options)));
    }
}

/// The `Puzzle` of `[Puzzle]`.
fn section_name(text: &str) -> Option<&str> {
    let name = text
        .strip_prefix('[')?
        .strip_suffix(']')
        .filter(|name| name.len() <= 30)?;
    let is_word = |word: &str| {
        word.len() > 1 && !Symbol::of_word(word).is_cell() && !word.chars().all(is_cell)
    };
    let is_name = name.chars().all(|c| c.is_alphanumeric() || c == ' ')
        && name.starts_with(char::is_alphabetic);
    (is_name && name.split(' ').next().is_some_and(is_word)).then_some(name)
}
