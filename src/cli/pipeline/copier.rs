//! Gives each chunk, in its turn, its records as they stood.

use std::sync::Arc;

use super::chunk::Chunk;
use super::keeper::{self, Model};
use crate::input::{Backlog, Options};

/// How far one record's columns settle those of the results.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Reach {
    Run,
    Source,
}

pub(super) struct Copier {
    backlog: Backlog,
    /// `None` unless columns are kept.
    reach: Option<Reach>,
    model: Option<Arc<Model>>,
}

impl Copier {
    pub fn new(reach: Option<Reach>) -> Self {
        Self {
            backlog: Backlog::default(),
            reach,
            model: None,
        }
    }

    pub fn keeps_columns(&self) -> bool {
        self.reach.is_some()
    }

    pub fn copy(&mut self, chunk: &mut Chunk, options: &Options) {
        chunk.originals.clear();
        let mut start = 0;
        for block in &mut chunk.blocks {
            if block.lines_before.is_none() {
                self.backlog = Backlog::default();
                self.model.take_if(|_| self.reach == Some(Reach::Source));
            }
            self.backlog.add(&chunk.text[block.text.clone()]);
            let places = start..start + block.length;
            chunk.records[places.clone()]
                .iter()
                .for_each(|record| self.backlog.copy(record, options, &mut chunk.originals));
            if self.keeps_columns() && self.model.is_none() && block.length > 0 {
                let mut records =
                    places.map(|place| (&chunk.records[place], chunk.originals.get(place)));
                let first =
                    records.find(|&(record, original)| keeper::is_telling(record, original));
                self.model = Some(
                    first
                        .map_or_else(Vec::new, |(record, original)| {
                            keeper::names_in(record, original)
                        })
                        .into(),
                );
            }
            block.model = self.model.clone();
            start += block.length;
        }
    }
}
