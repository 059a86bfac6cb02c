//! Other programs' own formats, a file each.

pub(super) mod fpuzzles;
pub(super) mod hodoku;
mod jigsaw;
mod jsudoku;
pub(super) mod sites;
mod solo;

use crate::puzzle::{Grid, Puzzle};

/// A puzzle, or why there is none.
pub(super) type Imported = Result<Grid, String>;

/// The first stretch of a text that is in a format with no spaces, and what it comes to.
pub(super) fn find(text: &str) -> Option<(&str, Imported)> {
    if text.len() + 9 < jigsaw::LENGTH
        && memchr::memchr3(b':', b'N', b'#', text.as_bytes()).is_none()
    {
        return None;
    }
    let words = text.split([' ', '\t', '"', '\'', '`', '(', ')', '<', '>']);
    let found = words.filter(|word| word.len() >= 5).find_map(|word| {
        let rest = &text[word.as_ptr().addr() - text.as_ptr().addr()..];
        let in_fields = || {
            word.split([',', ';']).find_map(|field| {
                Some((field, jsudoku::read(field).or_else(|| jigsaw::read(field))?))
            })
        };
        let plain = |(word, read): (_, Result<Puzzle, String>)| (word, read.map(Grid::from));
        sites::refusal(word)
            .map(|cause| (word, Err(cause)))
            .or_else(|| fpuzzles::in_link(word, rest))
            .or_else(|| {
                in_fields()
                    .or_else(|| Some((word, solo::read(word)?)))
                    .map(plain)
            })
    });
    found.or_else(|| Some((text, Err(jigsaw::damage(text)?))))
}
