//! Grids of other sizes that are written a row to a line.
//!
//! Only all of its rows show that a square of small numbers is a puzzle. So lines are held with no
//! other layout knowing of them, and are given back if they turn out to be something else.

use std::ops::Range;

use super::context::{Context, Found, Frame};
use crate::input::damage;
use crate::input::decode::sized;
use crate::input::decode::sized::cut::{self, Cut};
use crate::input::decode::sized::sheet::{self, Finding, Strip};
use crate::input::decode::symbol::{OPENERS, is_bar};
use crate::input::decode::trim;
use crate::input::fault::Refusal;
use crate::input::roles::{Name, Part};
use crate::input::text::{Line, LineNumber};
use crate::notation::{Setting, Sign};

/// No row is longer than this many bytes, even with all the pencil marks of a 25×25.
const LONGEST: usize = 2000;
/// The grids in an unbroken run of more lines than this do not wait for its end.
const MOST_HELD: usize = 2000;

/// How many places a row has in each way of cutting it, or 0.
type Widths = [usize; Cut::ALL.len()];

#[derive(Clone, Debug, Default, PartialEq)]
struct Held {
    number: LineNumber,
    text: String,
    row: Range<usize>,
}

#[derive(Clone, Debug, Default, PartialEq)]
pub(super) struct Squares {
    held: Vec<Held>,
    /// Whether the first of them is the end of a line of words, which the other layouts have had.
    has_lead: bool,
    is_in_prose: bool,
    /// Those of the latest row.
    widths: Widths,
    /// The last line but gaps, if it was prose; without its text, if a sentence.
    before: Option<Held>,
    /// The last line that it has given back and is not to hold again.
    declined: LineNumber,
}

fn widths_of(text: &str) -> Widths {
    Cut::ALL.map(|cut| cut.apply(text).map_or(0, |places| places.len()))
}

fn agree(a: Widths, b: Widths) -> bool {
    a.iter().zip(b).any(|(&a, b)| a == b && a > 0)
}

/// Whether it is surely a row of standard Sudoku, and not eight cells and a label or a margin.
fn is_standard_row(text: &str) -> bool {
    let is_standard = |places: Vec<&str>| {
        let has_extra = matches!(places[..], ["1" | "", ..] | [.., ""]);
        let may_be_eight = has_extra && text.len() > 9 && !text.contains(|c| c == '9' || is_bar(c));
        places.len() == 9
            && !may_be_eight
            && places
                .iter()
                .map(|place| Sign::of_word(place))
                .all(|sign| !cut::is_beyond_nine(sign) && sign != Sign::Stray)
    };
    // Cuts that see empty places know better than those that see only words.
    let mut by_place = Cut::ALL
        .iter()
        .filter(|cut| !matches!(cut, Cut::Words | Cut::Chars))
        .filter_map(|cut| cut.apply(text))
        .peekable();
    match by_place.peek() {
        Some(_) => by_place.any(is_standard),
        None => [Cut::Words, Cut::Chars]
            .iter()
            .filter_map(|cut| cut.apply(text))
            .any(is_standard),
    }
}

impl Held {
    fn new(line: Line, row: &str) -> Self {
        let start = line.offset(row);
        Self {
            number: line.number,
            text: line.text.into(),
            row: start..start + row.len(),
        }
    }

    fn strip(&self) -> Strip<'_> {
        Strip {
            line: Line {
                number: self.number,
                text: &self.text,
            },
            text: &self.text[self.row.clone()],
        }
    }
}

impl Squares {
    pub fn is_light(&self) -> bool {
        self.held.len() < 100
    }

    pub fn forget_prose(&mut self) {
        self.before = None;
    }

    /// Whether a line could be a first row.
    pub fn may_begin(line: Line, setting: Setting) -> bool {
        let text = trim::around_row(line.text);
        let is_code = text.trim_start().starts_with(OPENERS) && !text.contains(is_bar);
        let has_word = || text.contains(' ') && damage::longest_wordless(text) < text.len();
        if line.text.len() > LONGEST || is_code || has_word() || is_standard_row(text) {
            return false;
        }
        let is_whole_grid = || {
            sized::line::whole(
                line,
                text,
                Setting {
                    is_in_prose: !text.contains(|c| matches!(c, '1'..='9')),
                    ..setting
                },
            )
            .is_some_and(|grid| grid.is_ok())
        };
        matches!(
            sheet::read(&[Strip { line, text }], false, setting),
            Finding::Unfinished(_)
        ) && !is_whole_grid()
    }

    fn begin(&mut self, line: Line, cx: &Context) {
        let row = trim::around_row(line.text);
        self.widths = widths_of(row);
        if let Some(before) = self.before.take() {
            let (title, is_next) = (before.strip().line, before.number + 1 == line.number);
            let is_damaged_row = is_next
                && title.text.len().abs_diff(line.text.len()) <= 1
                && title.text.matches(char::is_alphabetic).count() <= 1;
            self.is_in_prose = title.text.is_empty()
                || !is_damaged_row && !Name::of_title(title.text, cx.options).announces_grid;
            let lead = trim::after_words(title.text)
                .find(|&lead| is_next && agree(widths_of(lead), self.widths));
            self.held.extend(lead.map(|lead| Held::new(title, lead)));
            self.has_lead = lead.is_some();
        }
        self.held.push(Held::new(line, row));
    }

    fn judge(&self, cx: &Context) -> Finding {
        let strips = Vec::from_iter(self.held.iter().map(Held::strip));
        sheet::read(
            &strips,
            self.has_lead,
            Setting {
                is_in_prose: self.is_in_prose,
                ..cx.setting()
            },
        )
    }

    /// Takes a line while it holds others, or passes those on and gives the line back after them.
    fn go_on(&mut self, line: Line, cx: &mut Context) {
        let fits = |text: &str| line.text.len() <= LONGEST && agree(widths_of(text), self.widths);
        let whole = trim::around_row(line.text);
        let row = Some(whole)
            .filter(|_| line.comment().is_none())
            .into_iter()
            .chain(trim::before_words(line.text))
            .find(|text| fits(text));
        let is_filled = |text: &str| text.contains(|c: char| c.is_alphanumeric() || c == '.');
        let is_gap =
            line.is_gap() || !is_filled(whole) && (row.is_none() || whole.contains(['-', '=']));
        let may_be_standard = self.widths.contains(&9) && self.held.len() < 20;
        let is_full = self.held.len() >= MOST_HELD;
        let starts_empty = !is_filled(self.held[0].strip().text);
        if let Some(row) = row.filter(|row| {
            !is_gap && !may_be_standard && !is_full && (is_filled(row) || starts_empty)
        }) {
            return self.held.push(Held::new(line, row));
        }
        let is_other_text = row.is_none()
            && !is_gap
            && (cx.is_sentence
                || line.text.len() > 2 * self.held[0].text.len() + 8
                || !self.widths.iter().any(|width| (8..=10).contains(width))
                    && is_standard_row(whole));
        let is_crowded = self.held.len() >= MOST_HELD + 4 * 25;
        let finding = self.judge(cx);
        let goes_on = match finding {
            Finding::Unfinished(_) => !is_other_text,
            Finding::Nothing => false,
            // The run may be one of several grids, or have more damaged rows.
            Finding::Damaged(_) => {
                !is_other_text && !is_gap && (row.is_some() || self.held.len() < 4 * 25)
            }
            Finding::Grids(_) => !is_gap && !is_full && row.is_some_and(is_filled),
        };
        // Only the first grid of a run is unfinished, but an empty row may come in any.
        let is_mid_run = matches!(finding, Finding::Damaged(_))
            && row.is_some()
            && !line.is_gap()
            && !whole.contains(['+', '='])
            && self
                .held
                .iter()
                .any(|held| held.text.contains('-') && is_filled(&held.text));
        if (goes_on || is_mid_run) && !is_crowded {
            return self.held.push(Held::new(line, row.unwrap_or(whole)));
        }
        self.pass_on(finding, cx);
        cx.unread.push((line.number, line.text.into()));
    }

    fn pass_on(&mut self, finding: Finding, cx: &mut Context) {
        let held = std::mem::take(&mut self.held);
        self.widths = Widths::default();
        let (has_lead, _) = (
            std::mem::take(&mut self.has_lead),
            std::mem::take(&mut self.is_in_prose),
        );
        match finding {
            Finding::Grids(grids) => {
                cx.has_structure = true;
                cx.found.push(Found::Grids(grids));
            }
            Finding::Damaged(fault) | Finding::Unfinished(Some(fault)) => {
                cx.add(Part::damaged(fault))
            }
            Finding::Nothing | Finding::Unfinished(None) => {
                let lines = &held[usize::from(has_lead)..];
                // A first line that is unlike the second may be the title of a grid that starts there.
                let is_title = matches!(lines, [first, second, ..] if !agree(widths_of(first.strip().text), widths_of(second.strip().text)));
                self.declined = lines[if is_title { 0 } else { lines.len() - 1 }].number;
                cx.unread
                    .extend(lines.iter().map(|line| (line.number, line.text.clone())));
            }
        }
    }
}

impl Frame for Squares {
    fn take(&mut self, line: Line, cx: &mut Context) -> Result<bool, Refusal> {
        if self.is_inside() {
            self.go_on(line, cx);
            return Ok(true);
        }
        if line.number <= self.declined {
            return Ok(false);
        }
        self.declined = 0;
        let is_words = match cx.is_sentence {
            true => !damage::starts_evenly(line.text.as_bytes()) && !line.text.contains('│'),
            false => cx.is_words && line.text.contains(' '),
        };
        let begins = !is_words && !cx.is_in_grid && Self::may_begin(line, cx.setting());
        if begins {
            self.begin(line, cx);
        }
        Ok(begins)
    }

    fn is_inside(&self) -> bool {
        !self.held.is_empty()
    }

    fn is_tentative(&self) -> bool {
        true
    }

    fn end(&mut self, cx: &mut Context) {
        if self.is_inside() {
            self.pass_on(self.judge(cx), cx);
        }
    }

    fn prose(&mut self, line: Line, cx: &mut Context) {
        let before = self.before.get_or_insert_default();
        before.number = line.number;
        line.text[..if cx.is_sentence || line.text.len() > LONGEST {
            0
        } else {
            line.text.len()
        }]
            .clone_into(&mut before.text);
    }
}
