//! What is stated after an `@`: above a grid, or after the cells on its one line.

use super::context::{Context, Found, Frame};
use crate::input::damage;
use crate::input::decode::symbol::is_cell;
use crate::input::decode::trim;
use crate::input::fault::{Cause, Fault, Refusal};
use crate::input::mentions::{has_annotation, lacks_sign, nearest_name};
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
    /// Nothing, or a title.
    #[default]
    Start,
    /// A grid, and then a gap.
    Gap,
    Grid,
}

/// The line in hand, which has annotations from byte `at` on.
#[derive(Clone, Debug, PartialEq)]
struct Fresh {
    number: LineNumber,
    text: String,
    at: usize,
    /// Whether a title has parted it from those before.
    is_titled: bool,
}

#[derive(Clone, Copy, Debug, Default, PartialEq)]
enum Between {
    /// Part of a puzzle.
    #[default]
    Nothing,
    Gap,
    Prose,
}

#[derive(Clone, Debug, Default, PartialEq)]
pub(super) struct Annotations {
    /// It is about the next grid.
    pending: Option<Stated>,
    /// It must not go to a grid that its line has only ended.
    fresh: Option<Fresh>,
    /// Whether a grid has come since any title.
    follows_grid: bool,
    /// What the line before was, and the line in hand.
    recent: [Between; 2],
}

impl Annotations {
    pub fn is_idle(&self) -> bool {
        self.pending.is_none()
    }

    /// Whether it holds anything from before this line.
    pub fn began_before(&self, line: LineNumber) -> bool {
        self.pending
            .as_ref()
            .is_some_and(|pending| pending.line < line)
    }

    pub fn terms(&self) -> Terms {
        self.pending
            .as_ref()
            .map(|pending| pending.statement.terms)
            .unwrap_or_default()
    }

    pub fn note_plain_lines(&mut self) {
        (self.follows_grid, self.recent) = (true, Default::default());
    }

    /// Holds the first grid among what a line has brought to light to what was stated before it.
    #[inline]
    pub fn apply(&mut self, found: &mut [Found]) {
        for (_, grid) in found.iter_mut().filter_map(Found::first_grid) {
            self.pending
                .take()
                .into_iter()
                .for_each(|stated| stated.apply(grid));
            self.follows_grid = true;
        }
        if let Some(Fresh {
            number,
            text,
            at,
            is_titled,
        }) = self.fresh.take()
        {
            let after = match self.recent[0] {
                _ if is_titled || !self.follows_grid => After::Start,
                Between::Nothing => After::Grid,
                _ => After::Gap,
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
        self.recent = [self.recent[1], Between::Nothing];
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
        if !line.text[at..].starts_with('@') {
            self.fault
                .get_or_insert_with(|| line.fault(at, Cause::NoSign));
        }
        for annotation in line.text[at..].split('@').skip(1) {
            let (name, _) = split_name(annotation);
            let is_resized = name.eq_ignore_ascii_case("size")
                && self.statement.terms.side.is_some()
                && self.statement.terms.has_rules;
            let unknown = || {
                Err(format!(
                    "found '@{name:.30}', which is no rule; did you mean @{}?",
                    nearest_name(annotation)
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
            let starts_another = is_resized || is_new && later.last().is_some_and(is_rival);
            if let Some(cause) = added.err().or(starts_another.then_some(Cause::TwoPuzzles)) {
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

/// Where the first `@` stands that starts a word.
fn first_sign(text: &str) -> Option<usize> {
    memchr::memchr_iter(b'@', text.as_bytes())
        .find(|&at| !text[..at].ends_with(|c: char| c.is_alphabetic() || c == '@'))
}

/// Parts the annotations after a grid from the fields that follow them.
fn before_fields(text: &str) -> (&str, &str) {
    let tab = text.find('\t').filter(|&tab| !text[tab..].contains('@'));
    text.split_at(tab.unwrap_or(text.len()))
}

/// Annotations after a grid whose own layout would pass them over.
#[derive(Clone, Copy)]
pub(super) struct Postscript<'a> {
    line: Line<'a>,
    pub lead: &'a str,
    pub rules: &'a str,
    fields: &'a str,
}

impl<'a> Postscript<'a> {
    /// The one in `tail`, a slice that ends the line.
    pub fn find(line: Line<'a>, tail: &'a str) -> Option<Self> {
        let tail = trim::without_comment(tail);
        let (rules, fields) = before_fields(&tail[first_sign(tail)?..]);
        let lead = &line.text[..line.offset(rules)];
        has_annotation(rules).then_some(Self {
            line,
            lead,
            rules,
            fields,
        })
    }

    /// Has the line read again, as if the rules stood above it.
    pub fn move_above(self, cx: &mut Context) {
        let texts = [self.rules.into(), [self.lead, self.fields].concat()];
        cx.unread.extend(texts.map(|text| (self.line.number, text)));
    }

    pub fn out_of_place(self) -> Part {
        Part::damaged(self.line.fault(self.lead.len(), Cause::NoGridBelow))
    }
}

impl Frame for Annotations {
    fn take(&mut self, line: Line, cx: &mut Context) -> Result<bool, Refusal> {
        if cx.is_sentence && self.is_idle() && memchr::memchr(b'@', line.text.as_bytes()).is_none()
        {
            return Ok(false);
        }
        let line = Line {
            text: trim::without_comment(line.text),
            ..line
        };
        let follows_rule = self.terms().has_rules && self.recent[0] == Between::Nothing;
        let Some(at) = first_sign(line.text) else {
            // A sentence about a rule may be folded anywhere.
            let is_rule = self.recent[0] != Between::Prose && lacks_sign(line.text, follows_rule);
            self.fresh = is_rule.then(|| Fresh {
                number: line.number,
                text: line.text.into(),
                at: 0,
                is_titled: false,
            });
            return Ok(is_rule);
        };
        let (lead, text) = line.text.split_at(at);
        // A label or a bullet may lead up to them.
        let is_alone = lead.trim().is_empty()
            || lead.len() < 12
                && lead.trim_end().ends_with([':', '-', '*'])
                && !lead.contains(['.', '/']);

        let is_meant = is_alone && follows_rule || has_annotation(text);
        if !is_meant {
            return Ok(false);
        }
        let (own, after) = if is_alone {
            (text, "")
        } else {
            before_fields(text)
        };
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
            // A row or a frame of a grid that takes several lines.
            let is_row = !lead.contains(char::is_lowercase)
                && (lead.chars().filter(|&c| is_cell(c)).count() >= damage::CELLS_IN_ROW
                    || stated.fault.is_none()
                        && !lead.contains(|c: char| c.is_alphabetic() || c == '\''));
            if !cx.holds_grid(lead, stated.statement.terms.or(cx.terms)) {
                if is_row {
                    cx.add(Part::damaged(line.fault(at, Cause::NoGridBelow)));
                }
                return Ok(is_row);
            }
            cx.unread.push((line.number, format!("{lead}{after}")));
        }
        let is_next = self
            .pending
            .as_ref()
            .is_some_and(|pending| pending.is_titled);
        if is_next {
            self.finish(cx);
        }
        self.fresh = Some(Fresh {
            number: line.number,
            text: with_own.into(),
            at,
            is_titled: is_next,
        });
        Ok(true)
    }

    fn gap(&mut self, line: Line, cx: &mut Context) {
        self.recent[1] = if line.is_gap() {
            Between::Gap
        } else {
            Between::Nothing
        };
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
        self.recent[1] = Between::Prose;
        let matters = self.follows_grid || self.pending.is_some();
        let is_title =
            matters && !cx.is_sentence && Name::of_title(line.text, cx.options).announces_grid;
        self.follows_grid &= !is_title;
        if let Some(pending) = &mut self.pending {
            pending.earlier = pending.lines.len();
            pending.is_titled |= is_title
                && pending.statement.terms.has_rules
                && line.text.contains(char::is_numeric);
        }
    }
}
