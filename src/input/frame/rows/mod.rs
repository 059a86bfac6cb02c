//! Grids that are written a row to a line.

mod bands;
mod long_run;
mod style;
mod wrapped;

use super::context::{Context, Found, Frame};
use crate::input::decode::row::Row;
use crate::input::decode::symbol::is_cell;
use crate::input::fault::Refusal;
use crate::input::roles::{Name, Part};
use crate::input::text::{Line, LineNumber};
use bands::{Bands, Gap};
pub(super) use wrapped::Wrapped;

#[derive(Clone, Debug, Default, PartialEq)]
pub(in crate::input) struct Rows {
    bands: Bands,
    wrapped: Wrapped,
    /// The last line of prose, if it ends in what may be a first row.
    lead: Option<(LineNumber, String)>,
}

impl Rows {
    pub fn is_idle(&self) -> bool {
        self.bands.is_idle()
    }

    pub fn is_in_grid(&self) -> bool {
        self.bands.is_in_grid()
    }

    pub fn is_light(&self) -> bool {
        self.bands.is_light()
    }

    fn parse(line: Line, cx: &mut Context) -> Option<Row> {
        let shape = cx.options.shape;
        cx.model_row
            .as_ref()
            .and_then(|model| model.like(line, shape))
            .or_else(|| {
                let row = Row::parse(line, shape)?;
                if cx.options.takes_shortcuts && row.like(line, shape).is_some() {
                    cx.model_row = Some(row.clone());
                }
                Some(row)
            })
    }

    fn pass_on(&mut self, cx: &mut Context) {
        if !self.bands.done.is_empty() {
            cx.has_structure |= self.bands.done.iter().any(|(_, grid)| grid.is_ok());
            cx.found
                .push(Found::Grids(std::mem::take(&mut self.bands.done)));
        }
    }
}

impl Frame for Rows {
    fn take(&mut self, line: Line, cx: &mut Context) -> Result<bool, Refusal> {
        if cx.is_words {
            self.wrapped = Wrapped::default();
            return Ok(false);
        }
        let (shape, row) = (cx.options.shape, Self::parse(line, cx));
        // A remark may follow a grid's last row.
        if line
            .text
            .contains(|c: char| c.is_alphabetic() && !is_cell(c))
            && let Some(form) = self.bands.form_of_last_row_due()
            && row.as_ref().is_none_or(|row| row.form != form)
            && let Some(last) = Row::before_words(line, form, shape)
        {
            self.bands.row(last)?;
            self.end(cx);
            cx.found.push(Found::Title(Name::default()));
            return Ok(true);
        }
        if !row.as_ref().is_some_and(|row| row.is_sound)
            && line.text.contains(char::is_alphanumeric)
            && let Some(fault) = self.wrapped.line(line, row.is_none(), shape)
        {
            self.end(cx);
            cx.add(Part::damaged(fault));
            return Ok(true);
        }
        let Some(row) = row else { return Ok(false) };
        if let Some((number, text)) = self
            .lead
            .take()
            .filter(|(number, _)| number + 1 == line.number)
        {
            self.bands.lead = Row::after_words(
                Line {
                    number,
                    text: &text,
                },
                row.form,
                shape,
            );
        }
        self.bands.row(row)?;
        self.pass_on(cx);
        Ok(true)
    }

    fn end(&mut self, cx: &mut Context) {
        self.bands.end();
        self.pass_on(cx);
    }

    fn gap(&mut self, line: Line, cx: &mut Context) {
        self.bands.gap(if line.is_gap() {
            Gap::BLANK_LINE
        } else {
            Gap::RULE
        });
        self.pass_on(cx);
    }

    fn prose(&mut self, line: Line, cx: &mut Context) {
        self.end(cx);
        let after_letters = line
            .text
            .bytes()
            .rev()
            .take_while(|&byte| !byte.is_ascii_alphabetic() || matches!(byte, b'x' | b'X'));
        self.lead = (after_letters.count() >= cx.options.shape.side())
            .then(|| (line.number, line.text.to_owned()));
    }
}
