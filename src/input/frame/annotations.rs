//! What is stated after an `@`: above a grid, or after the cells on its one line.

use super::context::{Context, Found, Frame};
use crate::input::damage;
use crate::input::decode::symbol::is_cell;
use crate::input::fault::{Cause, Fault, Refusal};
use crate::input::mentions::{is_annotation, nearest_name};
use crate::input::record::Reading;
use crate::input::roles::{Name, Part};
use crate::input::text::{Line, LineNumber};
use crate::notation::Terms;
use crate::notation::statement::{Statement, split_name};
use crate::puzzle::Rule;

/// All that has been stated of one grid.
#[derive(Clone, Debug, Default, PartialEq)]
struct Stated {
    statement: Statement,
    /// Where it starts, and where each rule stands.
    line: LineNumber,
    lines: Vec<LineNumber>,
    fault: Option<Box<Fault>>,
    /// What it follows.
    after: After,
    /// How many of its rules came before the last gap in it.
    earlier: usize,
    /// Whether the title of a grid has come since.
    is_titled: bool,
}

#[derive(Clone, Copy, Debug, Default, PartialEq)]
enum After {
    /// Nothing, a title, or a grid with its own rules and then a gap.
    #[default]
    Start,
    /// A grid with no rules, and then a gap.
    Gap,
    Grid,
}

#[derive(Clone, Debug, Default, PartialEq)]
pub(super) struct Annotations {
    /// It is about the next grid.
    pending: Option<Stated>,
    /// Those of the line in hand, which must not go to a grid that the line has only ended; and
    /// where in it they start.
    fresh: Option<(LineNumber, String, usize)>,
    /// Whether the last grid, since any title, has rules.
    last_is_variant: Option<bool>,
    /// Whether the line before was a gap or prose; and the line in hand.
    are_apart: [bool; 2],
}

impl Annotations {
    pub fn is_idle(&self) -> bool {
        self.pending.is_none()
    }

    pub fn terms(&self) -> Terms {
        self.pending
            .as_ref()
            .map(|pending| pending.statement.terms)
            .unwrap_or_default()
    }

    pub fn note_plain_lines(&mut self) {
        (self.last_is_variant, self.are_apart) = (Some(false), [false; 2]);
    }

    /// Holds the first grid among what a line has brought to light to what was stated before it.
    #[inline]
    pub fn apply(&mut self, found: &mut [Found]) {
        for (_, grid) in found.iter_mut().filter_map(Found::first_grid) {
            self.pending
                .take()
                .into_iter()
                .for_each(|stated| stated.apply(grid));
            self.last_is_variant = Some(grid.as_ref().is_ok_and(|grid| grid.is_variant()));
        }
        if let Some((number, text, at)) = self.fresh.take() {
            let after = match (self.last_is_variant, self.are_apart[0]) {
                (None, _) | (Some(true), true) => After::Start,
                (Some(false), true) => After::Gap,
                (Some(_), false) => After::Grid,
            };
            let pending = self.pending.get_or_insert_with(|| Stated {
                line: number,
                after,
                ..Stated::default()
            });
            pending.read(
                Line {
                    number,
                    text: &text,
                },
                at,
            );
        }
        self.are_apart = [self.are_apart[1], false];
    }

    /// Rules with no grid below them are a puzzle with no givens, unless they may have been meant
    /// for the grid above.
    pub fn finish(&mut self, cx: &mut Context) {
        let Some(stated) = self.pending.take() else {
            return;
        };
        let (line, mut grid) = (
            stated.line,
            Ok(stated.statement.empty_grid(cx.options.terms).into()),
        );
        if stated.fault.is_none()
            && (stated.after != After::Start || !stated.statement.terms.has_rules)
        {
            grid = Err(Cause::NoGridBelow.on(line));
        }
        stated.apply(&mut grid);
        cx.add(Part::new(line, grid));
    }
}

impl Stated {
    /// Adds the annotations from byte `at` of a line on.
    fn read(&mut self, line: Line, at: usize) {
        for annotation in line.text[at..].split('@').skip(1) {
            let (name, _) = split_name(annotation);
            let unknown = || {
                Err(format!(
                    "found '@{name:.30}', which is no rule; did you mean @{}?",
                    nearest_name(name)
                ))
            };
            let added = self
                .statement
                .add(annotation)
                .unwrap_or_else(unknown)
                .map_err(Cause::Rules);
            let (earlier, later) = self.statement.rules.split_at(self.earlier);
            let is_rival = |rule: &Rule| earlier.iter().any(|earlier| are_rivals(earlier, rule));
            let is_new = self.lines.len() < self.statement.rules.len();
            if let Some(cause) = added
                .err()
                .or((is_new && later.last().is_some_and(is_rival)).then_some(Cause::TwoPuzzles))
            {
                self.fault
                    .get_or_insert_with(|| line.fault(line.offset(annotation) - 1, cause));
            }
            self.lines.resize(self.statement.rules.len(), line.number);
        }
    }

    fn apply(self, reading: &mut Reading) {
        let grid = match (self.fault, reading.as_mut()) {
            (Some(fault), _) => return *reading = Err(fault),
            (None, Ok(grid)) => grid,
            (None, Err(_)) => return,
        };
        match self.statement.clone().apply(grid.puzzle().into_owned()) {
            Ok(puzzle) => grid.replace(puzzle),
            Err(misfit) => {
                let (number, text) = misfit.rule.map_or((self.line, String::new()), |rule| {
                    (self.lines[rule], format!("@{}", self.statement.rules[rule]))
                });
                *reading = Err(Line {
                    number,
                    text: &text,
                }
                .fault(0, Cause::Rules(misfit.cause)));
            }
        }
    }
}

/// Whether one puzzle would hardly have both.
fn are_rivals(a: &Rule, b: &Rule) -> bool {
    a == b
        || a.kind == b.kind
            && a.kind.name == "cage"
            && a.cells().iter().any(|place| b.cells().contains(place))
}

impl Frame for Annotations {
    fn take(&mut self, line: Line, cx: &mut Context) -> Result<bool, Refusal> {
        let starts_word =
            |&at: &usize| !line.text[..at].ends_with(|c: char| c.is_alphabetic() || c == '@');
        let Some(at) = memchr::memchr_iter(b'@', line.text.as_bytes()).find(starts_word) else {
            return Ok(false);
        };
        let (lead, text) = line.text.split_at(at);
        // A label or a bullet may lead up to them.
        let is_alone = lead.trim().is_empty()
            || lead.len() < 12
                && lead.trim_end().ends_with([':', '-', '*'])
                && !lead.contains(['.', '/']);
        let is_among_rules = is_alone && self.terms().has_rules && !self.are_apart[0];
        if !is_among_rules
            && !text.match_indices('@').any(|(at, _)| {
                is_annotation(&text[at + 1..]) && (at == 0 || !text[..at].trim_end().contains(' '))
            })
        {
            return Ok(false);
        }
        let (own, after) = text.split_at(
            text.find('\t')
                .filter(|&tab| !is_alone && !text[tab..].contains('@'))
                .unwrap_or(text.len()),
        );
        let with_own = &line.text[..at + own.len()];
        if !is_alone {
            let mut stated = Stated::default();
            stated.read(
                Line {
                    text: with_own,
                    ..line
                },
                at,
            );
            let is_row = lead.chars().filter(|&c| is_cell(c)).count() >= damage::CELLS_IN_ROW
                && !lead.contains(char::is_lowercase);
            if !cx.holds_grid(lead, stated.statement.terms.or(cx.terms)) {
                if is_row {
                    cx.add(Part::damaged(line.fault(at, Cause::NoGridBelow)));
                }
                return Ok(is_row);
            }
            cx.unread.push((line.number, format!("{lead}{after}")));
        }
        if self
            .pending
            .as_ref()
            .is_some_and(|pending| pending.is_titled)
        {
            self.finish(cx);
            self.are_apart[0] = true;
        }
        self.fresh = Some((line.number, with_own.into(), at));
        Ok(true)
    }

    fn gap(&mut self, line: Line, cx: &mut Context) {
        self.are_apart[1] = line.is_gap();
        match &mut self.pending {
            // They touch the grid above, and not the one below.
            Some(Stated {
                after: After::Grid, ..
            }) if line.text.trim().is_empty() => self.finish(cx),
            Some(pending) if line.is_gap() => pending.earlier = pending.lines.len(),
            _ => {}
        }
    }

    fn prose(&mut self, line: Line, cx: &mut Context) {
        self.are_apart[1] = true;
        let matters = self.last_is_variant.is_some() || self.pending.is_some();
        let is_title =
            matters && !cx.is_sentence && Name::of_title(line.text, cx.options).announces_grid;
        self.last_is_variant.take_if(|_| is_title);
        if let Some(pending) = &mut self.pending {
            pending.earlier = pending.lines.len();
            pending.is_titled |= is_title
                && pending.statement.terms.has_rules
                && line.text.contains(char::is_numeric);
        }
    }
}
