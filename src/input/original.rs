//! Records as they stood, byte for byte.

use std::ops::Range;
use std::sync::Arc;

/// A table's header.
pub(crate) struct Heading {
    /// With its line ending, and with the rule under it in Markdown.
    pub text: Vec<u8>,
    pub(super) delimiter: u8,
}

#[derive(Clone, Copy)]
pub(crate) enum Original<'a> {
    /// With its ending, if it had one.
    Line(&'a [u8]),
    Row(&'a [u8], &'a Arc<Heading>),
    Object(&'a [u8]),
    /// It is spread over lines, or shares one.
    Other,
}

enum Place {
    Line(Range<usize>),
    /// With the index of its heading.
    Row(Range<usize>, usize),
    Object(Range<usize>),
    Other,
}

/// Those of a run of records.
#[derive(Default)]
pub(crate) struct Originals {
    text: Vec<u8>,
    headings: Vec<Arc<Heading>>,
    places: Vec<Place>,
}

impl Originals {
    pub fn clear(&mut self) {
        self.text.clear();
        self.headings.clear();
        self.places.clear();
    }

    #[inline]
    pub(super) fn push(&mut self, original: Original) {
        let mut keep = |text: &[u8]| {
            self.text.extend_from_slice(text);
            self.text.len() - text.len()..self.text.len()
        };
        self.places.push(match original {
            Original::Line(text) => Place::Line(keep(text)),
            Original::Row(text, heading) => {
                if !self
                    .headings
                    .last()
                    .is_some_and(|last| Arc::ptr_eq(last, heading))
                {
                    self.headings.push(Arc::clone(heading));
                }
                Place::Row(keep(text), self.headings.len() - 1)
            }
            Original::Object(text) => Place::Object(keep(text)),
            Original::Other => Place::Other,
        });
    }

    #[inline]
    pub fn get(&self, index: usize) -> Original<'_> {
        let text = |range: &Range<usize>| &self.text[range.clone()];
        match self.places.get(index) {
            Some(Place::Line(range)) => Original::Line(text(range)),
            Some(Place::Row(range, heading)) => {
                Original::Row(text(range), &self.headings[*heading])
            }
            Some(Place::Object(range)) => Original::Object(text(range)),
            Some(Place::Other) | None => Original::Other,
        }
    }
}
