//! A record's replies, from its own fields or from a file of answers.

use anyhow::{Result, bail};

use super::Case;
use crate::read::reply::field::Samples;
use crate::read::{Cause, Reading, Terms, reply};

pub struct Replies<'a> {
    /// A grid for each sample. If the puzzle has no reply at all, there is none.
    pub grids: Vec<Reading>,
    /// Whether the samples came as a list, and so have numbers.
    pub are_listed: bool,
    /// The name of the field that they came from.
    pub name: Option<&'a str>,
}

impl<'a> Case<'a> {
    /// Its replies, or else its puzzle as its own answer. Fails if it is in doubt which field they are in.
    pub fn replies(&self) -> Result<Replies<'a>> {
        let (record, chunk, block) = (self.record(), self.chunk, self.block);
        let read = |samples: &Samples, name: Option<&'a str>| {
            let cause = || name.map_or(Cause::NoGrid, |name| Cause::Missing(name.into()));
            let missing = || Err(cause().on_line(record.line));
            let terms = Terms::of(self.grid);
            let grid = |text: &String| reply::grid(text, terms, 0).unwrap_or_else(missing);
            Replies {
                grids: samples.texts.iter().map(grid).collect(),
                are_listed: samples.are_listed,
                name,
            }
        };
        match chunk.samples.get(self.place()) {
            Some(Ok(Some(samples))) => return Ok(read(samples, None)),
            Some(Err(error)) => bail!("{error}"),
            _ => {}
        }
        if let Some(field) = block.reply_field.as_deref()
            && !record.columns.is_empty()
        {
            let field = field.as_ref().map_err(Cause::clone)?;
            if let Some(samples) = field.samples(self.fields(), self.grid)? {
                return Ok(read(&samples, field.path.as_deref()));
            }
        }
        if let Some(Err(fault)) = &record.answer
            && let Cause::Replies(_) = fault.cause
        {
            bail!(fault.cause.clone());
        }
        let names = &chunk.parsed.answer_names;
        let named = names.binary_search_by_key(&self.place(), |(place, _)| *place);
        Ok(Replies {
            grids: vec![record.answer.clone().unwrap_or(Ok(self.grid.clone()))],
            are_listed: false,
            name: named.ok().map(|index| &*names[index].1),
        })
    }
}
