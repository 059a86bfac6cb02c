//! Which columns `csv` and `json` have, of the input's and the command's, and under what names.

use std::collections::HashMap;

use super::Column;

/// The name of an input column, in whatever encoding it had.
pub(crate) type Name = Vec<u8>;

/// Goes in front of one of our own column names if the input has the same name.
const PREFIX: &[u8] = b"ninefold_";

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Content {
    Own(Column),
    /// The record's column with this index.
    Kept(usize),
    /// An input column that this record lacks.
    Absent,
}

#[derive(Clone)]
pub(super) struct Slot {
    pub name: Name,
    /// The name as JSON, with its colon.
    pub key: String,
    pub content: Content,
}

#[derive(Clone, Default)]
pub(crate) struct Selection(pub(super) Vec<Slot>);

impl Slot {
    fn new(name: Name, content: Content) -> Self {
        let key = super::json::quoted(&name) + ":";
        Self { name, key, content }
    }

    fn text(&self) -> String {
        String::from_utf8_lossy(self.name.trim_ascii()).into()
    }
}

impl Selection {
    /// The input columns named `kept`, for a record that has the columns `present`; then our `own`
    /// columns, renamed if they clash with `kept` or `taken`.
    pub fn with_kept(kept: &[Name], present: &[Name], own: &[Column], taken: &[Name]) -> Self {
        let mut unused = HashMap::<&[u8], Vec<usize>>::new();
        for (index, name) in present.iter().enumerate().rev() {
            unused.entry(name.trim_ascii()).or_default().push(index);
        }
        let theirs = kept.iter().map(|name| {
            let found = unused.get_mut(name.trim_ascii()).and_then(Vec::pop);
            Slot::new(name.clone(), found.map_or(Content::Absent, Content::Kept))
        });
        let is_taken = |name: &[u8]| kept.iter().chain(taken).any(|its| its.trim_ascii() == name);
        let ours = own.iter().map(|&column| {
            let mut name = Name::from(column.to_string());
            while is_taken(&name) {
                name = [PREFIX, &name].concat();
            }
            Slot::new(name, Content::Own(column))
        });
        Self(theirs.chain(ours).collect())
    }

    /// Only the named columns, in this order. The error is the first name that the selection lacks.
    pub fn only<'a>(&self, names: &'a [String]) -> Result<Self, &'a str> {
        let named = |name: &'a String| {
            let slot = self.0.iter().find(|slot| slot.text() == name.trim());
            slot.cloned().ok_or(name.as_str())
        };
        names.iter().map(named).collect::<Result<_, _>>().map(Self)
    }

    pub fn names(&self) -> impl Iterator<Item = String> {
        self.0.iter().map(Slot::text)
    }

    pub fn name_of(&self, column: Column) -> Option<String> {
        let is_own = |slot: &&Slot| slot.content == Content::Own(column);
        self.0.iter().find(is_own).map(Slot::text)
    }

    pub fn lacks_any(&self) -> bool {
        self.0.iter().any(|slot| slot.content == Content::Absent)
    }

    /// The first of a record's `count` columns that the selection leaves out.
    pub fn first_left_out(&self, count: usize) -> Option<usize> {
        let mut is_kept = vec![false; count];
        for slot in &self.0 {
            if let Content::Kept(index) = slot.content {
                is_kept[index] = true;
            }
        }
        is_kept.iter().position(|&is_kept| !is_kept)
    }
}
