//! What is stated after an `@`: above a grid, or after the cells on its one line.

use super::context::{Context, Found, Frame};
use crate::input::fault::{Cause, Fault, Refusal};
use crate::input::record::Reading;
use crate::input::roles::Part;
use crate::input::text::{Line, LineNumber};
use crate::notation::Terms;

/// All that has been stated of one grid.
#[derive(Clone, Debug, PartialEq)]
struct Statement {
    line: LineNumber,
    terms: Terms,
    fault: Option<Box<Fault>>,
}

#[derive(Clone, Debug, Default, PartialEq)]
pub(super) struct Annotations {
    /// It is about the next grid.
    pending: Option<Statement>,
    /// That of the line in hand, which must not go to a grid that the line has only ended.
    fresh: Option<Statement>,
}

impl Annotations {
    pub fn is_idle(&self) -> bool {
        self.pending.is_none()
    }

    pub fn terms(&self) -> Terms {
        self.pending
            .as_ref()
            .map(|pending| pending.terms)
            .unwrap_or_default()
    }

    /// Holds the first grid among what a line has brought to light to what was stated before it.
    #[inline]
    pub fn apply(&mut self, found: &mut [Found]) {
        if self.pending.is_some()
            && let Some((_, grid)) = found.iter_mut().find_map(Found::first_grid)
            && let Some(statement) = self.pending.take()
        {
            statement.apply(grid);
        }
        if let Some(fresh) = self.fresh.take() {
            self.pending = Some(match self.pending.take() {
                Some(earlier) => Statement {
                    terms: fresh.terms.or(earlier.terms),
                    fault: earlier.fault.or(fresh.fault),
                    ..earlier
                },
                None => fresh,
            });
        }
    }

    /// At the end of the text.
    pub fn finish(&mut self, cx: &mut Context) {
        if let Some(Statement { line, fault, .. }) = self.pending.take() {
            cx.add(Part::damaged(
                fault.unwrap_or_else(|| Cause::NoGridBelow.on(line)),
            ));
        }
    }
}

impl Statement {
    /// Adds the annotations in `text`, a slice of the line from an `@` on. False if the first is none.
    fn read(&mut self, line: Line, text: &str) -> bool {
        for (index, annotation) in text.split('@').skip(1).enumerate() {
            let (name, rest) = annotation
                .split_once(char::is_whitespace)
                .unwrap_or((annotation, ""));
            // Source code assigns to names like these.
            let stated = self
                .terms
                .state(name, rest.trim())
                .filter(|_| !rest.trim_start().starts_with('='));
            if stated.is_none() && index == 0 {
                return false;
            }
            if let Err(cause) = stated.unwrap_or(Err("expected @size, @box or @symbols")) {
                self.fault.get_or_insert_with(|| {
                    line.fault(line.offset(annotation) - 1, Cause::Annotation(cause.into()))
                });
            }
        }
        true
    }

    fn apply(self, grid: &mut Reading) {
        let Ok(cells) = grid.as_ref().map(|grid| grid.numbers().len()) else {
            return self.fault.into_iter().for_each(|fault| *grid = Err(fault));
        };
        let misfit = self.terms.sides().find(|side| side * side != cells);
        if let Some(fault) = self
            .fault
            .or(misfit.map(|side| Cause::Cells(cells, side * side).on(self.line)))
        {
            *grid = Err(fault);
        }
    }
}

impl Frame for Annotations {
    fn take(&mut self, line: Line, cx: &mut Context) -> Result<bool, Refusal> {
        let starts_word = |&at: &usize| at == 0 || line.text[..at].ends_with([' ', '\t']);
        let Some((cells, text)) = memchr::memchr_iter(b'@', line.text.as_bytes())
            .find(starts_word)
            .map(|at| line.text.split_at(at))
        else {
            return Ok(false);
        };
        let mut statement = Statement {
            line: line.number,
            terms: Terms::default(),
            fault: None,
        };
        let is_alone = cells.trim().is_empty();
        if !statement.read(line, text) || !is_alone && !cx.holds_grid(cells, statement.terms) {
            return Ok(false);
        }
        self.fresh = Some(statement);
        cx.unread
            .extend((!is_alone).then(|| (line.number, cells.into())));
        Ok(true)
    }
}
