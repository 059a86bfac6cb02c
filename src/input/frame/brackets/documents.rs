//! The text of the objects that are open. One may turn out to be f-puzzles' JSON, which is read whole
//! and strictly, or to be a record whose keys are wanted.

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

impl Object {
    fn is_fpuzzles(&self) -> bool {
        self.has_grid && self.has_own_key
    }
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

    /// The text of the object that closes here, if one does. It is empty if it was too long to keep.
    pub fn text(&self, depth: usize, spot: Spot) -> Option<String> {
        let object = self.open.iter().rfind(|object| object.depth == depth)?;
        let line = &spot.line.text[..=spot.at];
        Some(match object.start {
            Some(start) if start >= self.text.len() => line.get(start - self.text.len()..)?.into(),
            Some(start) => format!("{}{line}", self.text.get(start..)?),
            None => String::new(),
        })
    }

    /// Closes it, and gives its text if it is f-puzzles'.
    pub fn close(&mut self, depth: usize, spot: Spot) -> Option<String> {
        let is_document = |object: &Object| object.depth == depth && object.is_fpuzzles();
        let text = self
            .open
            .iter()
            .any(is_document)
            .then(|| self.text(depth, spot));
        self.open.retain(|object| object.depth < depth);
        text?
    }

    /// Whether an object that is f-puzzles' is open.
    pub fn is_inside(&self) -> bool {
        self.open.iter().any(Object::is_fpuzzles)
    }

    /// Takes what has been read of a line, after which so many brackets are open.
    pub fn pass(&mut self, text: &str, depth: usize) {
        self.open.retain(|object| object.depth < depth);
        let end = self.text.len() + text.len();
        for object in &mut self.open {
            object.start.take_if(|start| end > *start + LONGEST_JSON);
        }
        let Some(first) = self.open.iter().find_map(|object| object.start) else {
            return self.text.clear();
        };
        self.text.extend([text, "\n"]);
        self.text.drain(..first);
        let starts = self
            .open
            .iter_mut()
            .filter_map(|object| object.start.as_mut());
        starts.for_each(|start| *start -= first);
    }
}
