//! Our own drawing of a puzzle with cages or regions. Those are listed above it, so only its cells
//! are read, from every second line.

use super::context::{Context, Frame};
use crate::input::fault::Refusal;
use crate::input::roles::Part;
use crate::input::text::{Line, LineNumber};
use crate::notation::{self, Setting};
use crate::puzzle::{Puzzle, Shape};

#[derive(Clone, Debug, Default, PartialEq)]
pub(super) struct Walls {
    held: Vec<(LineNumber, String)>,
    /// Whether the next frame is one that it has given back.
    has_declined: bool,
}

impl Walls {
    fn puzzle(&self, cx: &Context) -> Option<Puzzle> {
        let is_wall = |c: char| matches!(c, ' ' | '[' | ']' | '\u{2500}'..='\u{257f}');
        let rows = self.held.iter().skip(1).step_by(2);
        let rows =
            Vec::from_iter(rows.map(|(_, text)| {
                Vec::from_iter(text.split(is_wall).filter(|word| !word.is_empty()))
            }));
        let is_square =
            self.held.len() == 2 * rows.len() + 1 && rows.iter().all(|row| row.len() == rows.len());
        is_square.then(|| {
            notation::read_words(
                &rows.concat(),
                Setting {
                    is_due: true,
                    ..cx.setting()
                },
            )
            .ok()
        })?
    }
}

impl Frame for Walls {
    fn take(&mut self, line: Line, cx: &mut Context) -> Result<bool, Refusal> {
        let starts_with = |corner| line.text.trim_start().starts_with(corner);
        if !self.is_inside()
            && (!cx.terms.has_rules || !starts_with('┏') || std::mem::take(&mut self.has_declined))
        {
            return Ok(false);
        }
        self.held.push((line.number, line.text.into()));
        if starts_with('┗')
            && !line.text.contains('@')
            && let Some(puzzle) = self.puzzle(cx)
        {
            cx.has_structure = true;
            cx.add(Part::new(self.held[1].0, Ok(puzzle.into())));
            self.held.clear();
        } else if starts_with('┗') || line.is_gap() || self.held.len() > 2 * Shape::SIDES.end() {
            self.end(cx);
        }
        Ok(true)
    }

    fn is_inside(&self) -> bool {
        !self.held.is_empty()
    }

    fn end(&mut self, cx: &mut Context) {
        self.has_declined |= self.is_inside();
        cx.unread.append(&mut self.held);
    }
}
