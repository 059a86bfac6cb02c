//! Objects that are f-puzzles' JSON, which is read whole and strictly. Only its grid shows that an
//! object is one, so the text of those that are open is kept.

use super::level::Level;
use super::nest::Spot;
use crate::notation::fpuzzles::{LONGEST_JSON, is_rule_key};

#[derive(Clone, Debug, Default, PartialEq)]
pub(super) struct Documents {
    /// The lines before the one in hand, since the first object that is open.
    text: String,
    open: Vec<Object>,
}

#[derive(Clone, Debug, PartialEq)]
struct Object {
    /// How many brackets are around it.
    depth: usize,
    /// Where it starts in the text, were the line in hand added to that; unless it is too long.
    start: Option<usize>,
    has_own_key: bool,
    has_grid: bool,
}

impl Documents {
    /// Notes an object that is about to be opened within these levels.
    pub fn open(&mut self, levels: &[Level], spot: Spot) {
        self.open.retain(|object| object.depth < levels.len());
        if let (
            [
                ..,
                Level { key: Some(key), .. },
                Level { closer: b']', .. },
                Level { closer: b']', .. },
            ],
            Some(outer),
        ) = (levels, self.open.last_mut())
        {
            outer.has_grid |= key.name.text() == "grid";
        }
        self.open.push(Object {
            depth: levels.len(),
            start: Some(self.text.len() + spot.at),
            has_own_key: false,
            has_grid: false,
        });
    }

    pub fn note_key(&mut self, key: &str) {
        self.open.last_mut().into_iter().for_each(|object| {
            object.has_own_key |= key == "size" || object.has_grid && is_rule_key(key)
        });
    }

    /// The text of the innermost object, which closes here, if it is f-puzzles'.
    pub fn close(&mut self, depth: usize, spot: Spot) -> Option<String> {
        self.open.retain(|object| object.depth <= depth);
        let object = self
            .open
            .pop_if(|object| object.depth == depth)
            .filter(|object| object.has_grid && object.has_own_key)?;
        let line = &spot.line.text[..=spot.at];
        Some(match object.start {
            Some(start) if start >= self.text.len() => line.get(start - self.text.len()..)?.into(),
            Some(start) => format!("{}{line}", self.text.get(start..)?),
            None => String::new(),
        })
    }

    /// Whether an object that is f-puzzles' is open.
    pub fn is_inside(&self) -> bool {
        self.open
            .iter()
            .any(|object| object.has_grid && object.has_own_key)
    }

    /// Takes what has been read of a line, after which so many brackets are open.
    pub fn pass(&mut self, text: &str, depth: usize) {
        self.open.retain(|object| object.depth < depth);
        if self.text.len() + text.len() > LONGEST_JSON {
            self.open.iter_mut().for_each(|object| object.start = None);
        }
        match self.open.iter().any(|object| object.start.is_some()) {
            true => self.text.extend([text, "\n"]),
            false => self.text.clear(),
        }
    }
}
