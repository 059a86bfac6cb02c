//! Whether an argument that names no file is a puzzle, or a path with a typo.

use super::cells::is_cell;
use super::{count_if, has_entries};
use crate::read::Options;
use crate::read::foreign::sites::short_link;

pub(crate) fn looks_like_puzzle(text: &str) -> bool {
    text.len() >= 16 && text.chars().all(is_cell)
        || text.starts_with('@') && !text.contains(['.', '/'])
        || has_entries(text, &Options::default())
        || short_link(text).is_some()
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
