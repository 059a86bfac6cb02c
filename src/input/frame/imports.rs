//! Puzzles in other programs' formats, wherever they stand on a line.

use super::annotations::Postscript;
use super::context::{Context, Frame};
use super::lines::runs_in;
use crate::input::fault::{Cause, Fault, Refusal};
use crate::input::foreign::{self, sites};
use crate::input::roles::{Company, Part};
use crate::input::text::Line;

#[derive(Clone, Debug, Default, PartialEq)]
pub(super) struct Imports {
    /// The fault of the last short link, unless it turns out to be the source of a grid.
    link: Option<Box<Fault>>,
    /// Whether the text has had grids in other layouts, so that its short links are only their sources.
    pub cites_links: bool,
}

impl Imports {
    pub fn is_idle(&self) -> bool {
        self.link.is_none()
    }

    fn give_up_link(&mut self, cx: &mut Context) {
        self.link
            .take()
            .into_iter()
            .for_each(|fault| cx.add(Part::damaged(fault)));
    }
}

impl Frame for Imports {
    fn take(&mut self, line: Line, cx: &mut Context) -> Result<bool, Refusal> {
        // The strings of JSON come here one by one, with their names.
        if cx.is_sentence
            || cx.is_words && !line.text.contains(['/', ':'])
            || ["{", "[\"", "[{"]
                .iter()
                .any(|start| line.text.trim_start().starts_with(start))
        {
            return Ok(false);
        }
        let (mut parts, mut rest) = (Vec::new(), line.text);
        while let Some((text, imported)) = foreign::find(rest) {
            let at = line.offset(text);
            parts.extend(runs_in(line, &line.text[line.offset(rest)..at], false, cx));
            parts.push(Part::new(
                line.number,
                imported.map_err(|cause| line.fault(at, Cause::Rules(cause))),
            ));
            rest = &line.text[at + text.len()..];
        }
        if parts.is_empty() {
            let Some(cause) = sites::short_link(line.text)
                .filter(|_| !self.cites_links && runs_in(line, line.text, false, cx).is_empty())
            else {
                return Ok(false);
            };
            self.give_up_link(cx);
            self.link = Some(line.fault(0, Cause::ShortLink(cause)));
            return Ok(true);
        }
        match Postscript::find(line, line.text) {
            Some(postscript) if foreign::find(postscript.rules).is_none() => {
                postscript.move_above(cx);
                return Ok(true);
            }
            Some(postscript) => parts = vec![postscript.out_of_place()],
            None => parts.extend(runs_in(line, rest, false, cx)),
        }
        cx.assign(&mut parts, 0, Company::Line);
        self.give_up_link(cx);
        parts.into_iter().for_each(|part| cx.add(part));
        Ok(true)
    }

    fn end(&mut self, cx: &mut Context) {
        if cx.is_finished {
            self.give_up_link(cx);
        }
        (self.link, self.cites_links) = (None, true);
    }

    fn prose(&mut self, _: Line, _: &mut Context) {}
}
