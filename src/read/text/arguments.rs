//! Whether an argument that names no file is a puzzle, or a path with a typo.

use super::cells::is_cell;
use super::read;
use super::slices::count_if;
use crate::read::entry::{Context, Found};
use crate::read::field_name::Purpose;
use crate::read::options::Options;

pub(crate) fn looks_like_puzzle(text: &str) -> bool {
    let (options, mut found) = (Options::default(), Found::default());
    read(text, Purpose::Any, &mut Context::new(&options), &mut found);
    let is_rule = text.starts_with('@') && !text.contains(['.', '/']);
    text.len() >= 16 && text.chars().all(is_cell)
        || is_rule
        || !found.entries.is_empty()
        || crate::read::foreign::sites::short_link(text).is_some()
}

/// Whether an argument is one row of a grid, sound or damaged.
pub(crate) fn is_row(text: &str) -> bool {
    let cells = text.chars().filter(|&c| !" ,|".contains(c));
    let others = count_if(cells.clone(), |c| !is_cell(c) && !c.is_ascii_uppercase());
    let count = match text.split([' ', ',']).count() {
        1 => cells.count(),
        words => words.min(cells.count()),
    };
    // Arguments of sixteen cells may be rows or 4×4 puzzles; reading them settles which.
    (3..=27).contains(&count) && others <= 1 && !text.contains('@')
}
