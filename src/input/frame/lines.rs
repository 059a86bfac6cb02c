//! Puzzles that stand on one line.

use super::context::{Context, Frame};
use crate::input::decode::symbol::{self, Symbol, is_cell};
use crate::input::decode::{groups, run};
use crate::input::fault::{Cause, Fault, Refusal};
use crate::input::record::{Reading, Remark, Topic};
use crate::input::roles::{Company, Name, Part};
use crate::input::text::Line;
use crate::input::{damage, foreign};
use crate::puzzle::Shape;

/// What ninefold prints in place of a grid.
const FAILURE_WORDS: [&str; 3] = ["unsolvable", "unreadable", "multiple"];

#[derive(Clone, Debug, Default, PartialEq)]
pub(in crate::input) struct Lines {
    /// Whether the last line but gaps held a puzzle.
    pub follows_puzzle: bool,
    /// The last line, if it is a damaged puzzle should the next be one.
    suspect: Option<Box<Fault>>,
}

impl Lines {
    pub fn is_idle(&self) -> bool {
        self.suspect.is_none()
    }
}

impl Frame for Lines {
    fn take(&mut self, line: Line, cx: &mut Context) -> Result<bool, Refusal> {
        if cx.is_sentence && !line.text.contains('\t') {
            return Ok(false);
        }
        let foreign = foreign::read(line).map(|grid| vec![Part::new(line.number, grid)]);
        let mut parts = foreign.unwrap_or_else(|| runs_in(line, line.text, cx));
        if parts.iter().all(|part| part.grid.is_err())
            && let Some(reading) = grouped(line, cx.options.shape)
                .or_else(|| failure_word(line).filter(|_| parts.is_empty()))
        {
            parts = vec![Part::new(line.number, reading)];
        }
        if parts.is_empty() && self.follows_puzzle {
            parts.extend(lookalike(line, cx.options.shape).map(Part::damaged));
        }
        cx.assign(&mut parts, 0, Company::Line);
        match &mut parts[..] {
            [] => return Ok(false),
            [only] if only.is_full() && only.answer.is_none() => {
                if let Some(cause) = lost_puzzle(line, only.numbers()) {
                    only.grid = Err(line.fault(0, cause));
                }
            }
            _ => {}
        }
        self.follows_puzzle = true;
        self.suspect
            .take()
            .map(Part::damaged)
            .into_iter()
            .chain(parts)
            .for_each(|part| cx.add(part));
        Ok(true)
    }

    fn end(&mut self, _: &mut Context) {
        *self = Self::default();
    }

    /// A puzzle in a comment has been put aside on purpose, unless it has lost its line break.
    fn gap(&mut self, line: Line, cx: &mut Context) {
        let Some(comment) = line.comment() else {
            return;
        };
        let cells = cx.options.shape.cells();
        let last_word = comment
            .rsplit(char::is_whitespace)
            .next()
            .unwrap_or_default();
        if let Some((word, puzzle)) =
            last_word.split_at_checked(last_word.len().saturating_sub(cells))
            && word.len() > 2
            && word.ends_with(char::is_alphanumeric)
            && word.chars().filter(|&c| is_cell(c)).count() < damage::CELLS
            && run::find(line, puzzle, cx.options.shape)
                .iter()
                .any(|(_, grid)| grid.is_ok())
        {
            cx.add(Part::damaged(
                line.fault(line.offset(puzzle), Cause::JoinedToComment),
            ));
        } else if comment.len() >= cells
            && run::find(line, comment, cx.options.shape)
                .iter()
                .any(|(_, grid)| grid.is_ok())
        {
            cx.remarks.push(Remark {
                line: line.number,
                topic: Topic::Comment,
            });
        }
    }

    fn prose(&mut self, line: Line, cx: &mut Context) {
        *self = Self {
            follows_puzzle: false,
            suspect: Some(line)
                .filter(|_| !cx.is_sentence)
                .and_then(|line| lookalike(line, cx.options.shape)),
        };
    }
}

/// The runs of cells in `text`, a slice of the line, each named by the words before it.
pub(super) fn runs_in(line: Line, text: &str, cx: &Context) -> Vec<Part> {
    let part = |(lead, grid)| Part {
        name: Name::of_title(lead, cx.options),
        ..Part::new(line.number, grid)
    };
    run::find(line, text, cx.options.shape)
        .into_iter()
        .map(part)
        .collect()
}

/// Cells in groups, perhaps after a name or a source.
fn grouped(line: Line, shape: Shape) -> Option<Reading> {
    let whole = groups::read(line, line.text, shape);
    if whole.as_ref().is_some_and(Result::is_ok) {
        return whole;
    }
    let after_name = line
        .text
        .rsplit_once(['\t', ':', '='])
        .and_then(|(_, rest)| groups::read(line, rest, shape));
    after_name.or(whole)
}

/// Our own lines may have a source before the word, or details after it.
fn failure_word(line: Line) -> Option<Reading> {
    let word = line
        .text
        .trim()
        .split('\t')
        .take(2)
        .find(|field| FAILURE_WORDS.contains(field))?;
    Some(Err(
        line.fault(line.offset(word), Cause::FailureWord(word.into()))
    ))
}

/// The fault in a line that has a puzzle's length and shape, whatever its characters: one long
/// word, or words of one length. A link or a path is only that.
fn lookalike(line: Line, shape: Shape) -> Option<Box<Fault>> {
    if line.text.len() < *damage::NEIGHBOUR_LENGTH.start() {
        return None;
    }
    let fits = |text: &str| {
        let signs = text.chars().filter(|c| !c.is_whitespace());
        damage::NEIGHBOUR_LENGTH.contains(&signs.clone().count())
            && signs.filter(|c| c.is_alphanumeric()).count() >= damage::NEIGHBOUR_SIGNS
            && text.matches(['/', '\\']).count() < 2
    };
    let mut words = line.text.split([' ', '\t', ',', ';', '"', '\'']);
    let lengths = line
        .text
        .split_whitespace()
        .map(|word| word.chars().count());
    let first = lengths.clone().next();
    let is_even = lengths
        .filter(|&length| Some(length) != first)
        .nth(1)
        .is_none();
    let text = words.find(|word| word.len() >= *damage::NEIGHBOUR_LENGTH.start() && fits(word));
    let text = text.or(Some(line.text).filter(|text| is_even && fits(text)))?;
    // Scripts with no spaces between their words have many more than ten different signs.
    let mut signs: Vec<char> = text.chars().filter(|c| !c.is_ascii()).collect();
    signs.sort_unstable();
    signs.dedup();
    let stray = text
        .char_indices()
        .find(|&(_, c)| !is_cell(c) && !c.is_whitespace());
    (signs.len() <= 2 * shape.side()).then(|| match stray {
        Some((at, stray)) => line.fault(line.offset(text) + at, Cause::Stray(stray.into())),
        None => line.fault(line.offset(text), Cause::length(text.len(), shape.cells())),
    })
}

/// Signs that a full grid is the answer to a puzzle that is missing, or too short to be noticed.
fn lost_puzzle(line: Line, answer: &[u8]) -> Option<Cause> {
    let start = symbol::words(line.text).next()?;
    let fits = |(c, &digit): (char, &u8)| {
        Symbol::of_char(c).blank().is_some() || Symbol::of_char(c) == Symbol::Digit(digit)
    };
    let is_stump = (answer.len().isqrt()..damage::SOILED_LENGTH).contains(&start.len())
        && start.matches(|c| matches!(c, '1'..='9')).count() >= 2
        && start.chars().zip(answer).all(fits);
    if is_stump {
        Some(Cause::Cells(start.len(), answer.len()))
    } else {
        line.text.starts_with([',', ';']).then_some(Cause::NoGrid)
    }
}
