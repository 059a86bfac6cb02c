//! Puzzles that stand on one line.

use super::context::{Context, Found, Frame};
use crate::input::decode::symbol::{self, Symbol, is_cell};
use crate::input::decode::{groups, run, sized};
use crate::input::fault::{Cause, Fault, Refusal};
use crate::input::options::Wanted;
use crate::input::record::{Reading, Remark, Topic};
use crate::input::roles::{Company, Name, Part};
use crate::input::text::Line;
use crate::input::{damage, foreign};
use crate::notation::{self, Doubt, Setting};
use crate::puzzle::{Grid, Shape};

/// What ninefold prints in place of a grid.
const FAILURE_WORDS: [&str; 5] = [
    "unsolvable",
    "unreadable",
    "multiple",
    "undecided",
    "unsupported",
];

/// What the last line but gaps was.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
enum Before {
    #[default]
    Nothing,
    /// A 9×9 puzzle, or a damaged one.
    Standard,
    OtherSize,
    NoPuzzle,
}

#[derive(Clone, Debug, Default, PartialEq)]
pub(in crate::input) struct Lines {
    before: Before,
    /// The last line, if it is a damaged puzzle should the next be one.
    suspect: Option<Box<Fault>>,
    /// The last line, if it has just the blanks of an empty grid of another size. Only what comes
    /// next shows whether it is one, or a rule, or the stump of a 9×9.
    blanks: Option<(Part, Box<Fault>)>,
}

impl Lines {
    pub fn is_idle(&self) -> bool {
        self.suspect.is_none() && self.blanks.is_none()
    }

    pub(super) fn note_plain_lines(&mut self, are_rows_of_table: bool) {
        self.before = if are_rows_of_table {
            Before::NoPuzzle
        } else {
            Before::Standard
        };
    }

    fn parts(&self, line: Line, cx: &Context) -> Vec<Part> {
        let new = |grid| Part::new(line.number, grid);
        if let Some(grid) = foreign::hodoku::read(line, cx.options) {
            return vec![new(grid)];
        }
        let may_be_empty = self.before != Before::NoPuzzle && !cx.is_in_grid;
        let parts = runs_in(line, line.text, may_be_empty, cx);
        if let [Part { grid: Ok(grid), .. }] = &parts[..]
            && let Some(cells) = broken_run(line.text).filter(|_| !grid.is_lawful())
        {
            return vec![Part::damaged(line.fault(0, Cause::Uneven(cells)))];
        }
        if !parts.iter().all(|part| part.grid.is_err()) {
            return parts;
        }
        let standard = grouped(line, cx.options.shape);
        let has_room = || {
            line.text.len() > damage::CELLS_ALONE
                && damage::longest_wordless(line.text) > damage::CELLS_ALONE
        };
        if !standard.as_ref().is_some_and(Result::is_ok) && has_room() {
            let is_in_prose = cx.is_in_grid
                || line.text.contains(char::is_alphabetic)
                || !may_be_empty && clues_in(line.text) < damage::CLUES_IN_RUN;
            let others = sized::line::apart(
                line,
                Setting {
                    is_in_prose,
                    ..cx.setting()
                },
            );
            if !others.is_empty() && (!cx.is_in_grid || others[0].is_ok()) {
                return others.into_iter().map(new).collect();
            }
        }
        if let Some(reading) = standard.or_else(|| failure_word(line).filter(|_| parts.is_empty()))
        {
            return vec![new(reading)];
        }
        if !parts.is_empty() {
            return parts;
        }
        let cause = sized::line::damaged(line).filter(|_| !cx.is_in_grid);
        let fault = cause.map(|cause| line.fault(0, cause));
        Vec::from_iter(
            fault
                .or_else(|| {
                    (self.before == Before::Standard).then(|| lookalike(line, cx.options.shape))?
                })
                .map(Part::damaged),
        )
    }

    /// Lets go of a line of blanks, now that it is known what comes after it.
    fn settle_blanks(&mut self, after: Before, cx: &mut Context) {
        match (self.blanks.take(), after) {
            (None, _) => {}
            (Some((_, fault)), Before::Standard) => cx.add(Part::damaged(fault)),
            (Some((part, _)), Before::NoPuzzle) => cx.remarks.push(Remark {
                line: part.line,
                topic: Topic::Rule(part.numbers().len().isqrt()),
            }),
            (Some((part, _)), _) => cx.add(part),
        }
    }
}

/// The cells in a line that has those of a grid and one separator, which may leave 81 on one side.
fn broken_run(text: &str) -> Option<usize> {
    let cells = [text.len(), text.len() - 1]
        .into_iter()
        .find_map(Shape::of_cells)?
        .cells();
    (cells > Shape::STANDARD.cells() && text.matches(symbol::is_separator).count() == 1)
        .then_some(cells)
}

fn clues_in(text: &str) -> usize {
    text.bytes()
        .filter(|byte| byte.is_ascii_alphanumeric() && *byte != b'0')
        .count()
}

impl Frame for Lines {
    fn take(&mut self, line: Line, cx: &mut Context) -> Result<bool, Refusal> {
        if cx.is_words && failure_word(line).is_none() {
            return Ok(false);
        }
        let mut parts = self.parts(line, cx);
        cx.assign(&mut parts, 0, Company::Line);
        let Some(first) = parts.first() else {
            return Ok(false);
        };
        let other = first
            .grid
            .as_ref()
            .ok()
            .and_then(Grid::general)
            .filter(|puzzle| puzzle.side() != 9);
        let kind = if other.is_some() {
            Before::OtherSize
        } else {
            Before::Standard
        };
        self.settle_blanks(
            if first.grid.is_ok() {
                kind
            } else {
                Before::Nothing
            },
            cx,
        );
        let before = std::mem::replace(&mut self.before, kind);
        cx.found.extend(
            self.suspect
                .take()
                .map(|fault| Found::Puzzle(Part::damaged(fault))),
        );
        if let Some(puzzle) = other.filter(|puzzle| {
            !cx.terms.has_rules && cx.terms.sides().all(|side| side != puzzle.side())
        }) {
            if first.is_blank()
                && clues_in(line.text) < puzzle.shape.cells()
                && parts.len() == 1
                && first.answer.is_none()
            {
                let fault = line.fault(0, Cause::Doubtful(Doubt::CutOff(puzzle.side())));
                self.blanks = parts.pop().zip(Some(fault));
                if before == Before::Standard {
                    self.settle_blanks(before, cx);
                    self.before = before;
                }
            } else if before == Before::Standard && notation::could_be_cut_off(puzzle) {
                cx.remarks.push(Remark {
                    line: line.number,
                    topic: Topic::Smaller(puzzle.side()),
                });
            }
        }
        if let [only] = &mut parts[..]
            && only.is_full()
            && only.answer.is_none()
            && kind == Before::Standard
            && let Some(cause) = lost_puzzle(line, only.numbers())
        {
            only.grid = Err(line.fault(0, cause));
        }
        parts.into_iter().for_each(|part| cx.add(part));
        Ok(true)
    }

    fn end(&mut self, cx: &mut Context) {
        self.settle_blanks(
            if cx.is_finished {
                Before::Nothing
            } else {
                Before::NoPuzzle
            },
            cx,
        );
        (self.before, self.suspect) = (Before::NoPuzzle, None);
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
        self.end(cx);
        self.suspect = Some(line)
            .filter(|_| !cx.is_words)
            .and_then(|line| lookalike(line, cx.options.shape));
    }
}

/// The runs of cells in `text`, a slice of the line, each named by the words before it.
pub(super) fn runs_in(line: Line, text: &str, may_be_empty: bool, cx: &Context) -> Vec<Part> {
    let mut due = 0;
    let mut of_other_size = |run: &str| {
        // Beside a 9×9, or with hardly a clue, small numbers are more likely to be an id.
        let is_alone = run.len() == text.trim_matches(symbol::is_separator).len();
        let is_in_prose = match clues_in(run) {
            0 => !(is_alone && may_be_empty),
            clues => {
                !is_alone
                    && (clues < damage::CLUES_IN_RUN
                        || text.len() > run.len() + Shape::STANDARD.cells())
            }
        };
        let setting = Setting {
            is_in_prose,
            ..cx.setting()
        };
        // An answer is one however wrong it is.
        let is_due =
            run.len() == due || cx.options.wanted == Wanted::Answers && clues_in(run) == run.len();
        let as_answer =
            || sized::line::run(line, run, Setting { is_due, ..setting }).filter(Result::is_ok);
        let reading = is_due
            .then(as_answer)
            .flatten()
            .or_else(|| sized::line::run(line, run, setting))?;
        due = if reading.is_ok() { run.len() } else { due };
        (reading.is_ok() || !is_in_prose).then_some(reading)
    };
    let part = |(lead, grid)| Part {
        name: Name::of_title(lead, cx.options),
        ..Part::new(line.number, grid)
    };
    let other = |run: &str| {
        (run.len() >= damage::CELLS_ALONE && run.len().isqrt().pow(2) == run.len())
            .then(|| of_other_size(run))?
    };
    run::find_with(line, text, cx.options.shape, other)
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
        && start.chars().zip(answer).all(fits)
        // Or else it is the grid's own first group.
        && line.text.matches(char::is_numeric).count() > answer.len();
    if is_stump {
        Some(Cause::Cells(start.len(), answer.len()))
    } else {
        line.text.starts_with([',', ';']).then_some(Cause::NoGrid)
    }
}
