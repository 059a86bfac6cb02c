//! Clues listed on lines of their own: `4 7 5`, `4,7,5`, `given(4,7,5).`, `r4c7=5`.

use super::context::{Context, Frame};
use crate::input::damage;
use crate::input::decode::clues::{Axis, Listing, Triple};
use crate::input::decode::symbol::{CLOSERS, DELIMITERS, OPENERS};
use crate::input::decode::trim::without_comment;
use crate::input::fault::{Cause, Refusal};
use crate::input::roles::{Name, Part, Role};
use crate::input::text::{Line, LineNumber};
use crate::puzzle::Shape;

/// No line that is one clue, or a damaged one, is as long as this.
const LONGEST: usize = 80;

/// A line of clues.
struct Scanned<'a> {
    triples: Vec<Triple>,
    /// What stands before its first number, and between that and the second.
    lead: &'a str,
    joint: &'a str,
}

#[derive(Clone, Debug, Default, PartialEq)]
pub(super) struct Clues {
    /// The clues before the last gap.
    list: Listing,
    /// Those since, which continue the list or start the next.
    stretch: Listing,
    /// What stands before the list's first number, and between that and the second.
    lead: String,
    joint: String,
    /// Its latest line.
    sample: String,
    /// What a header calls the three numbers.
    header: Option<[Axis; 3]>,
    /// The last two short lines that were no clues, the later first; and where that was.
    before: [String; 2],
    before_line: LineNumber,
    /// Whether only gaps have come since.
    is_before_near: bool,
}

impl Clues {
    pub fn is_idle(&self) -> bool {
        self.list.entries() + self.stretch.entries() == 0
    }

    /// Adds the clues since the last gap to the list, or starts another with them.
    fn close_stretch(&mut self, cx: &mut Context) {
        let stretch = std::mem::take(&mut self.stretch);
        if self.list.is_complete_before(&stretch) {
            self.close_list(cx);
        }
        self.list.append(stretch);
    }

    fn close_list(&mut self, cx: &mut Context) {
        let line = self.list.line;
        if let Some(grid) = std::mem::take(&mut self.list).read(cx.options.shape, cx.setting()) {
            cx.has_structure = true;
            cx.add(Part {
                name: Name::of_title(&self.lead, cx.options),
                ..Part::new(line, grid)
            });
        }
    }

    /// Starts a list, with any line just before it that belongs to it.
    fn begin(&mut self, line: Line, first: &Scanned) {
        first.lead.clone_into(&mut self.lead);
        first.joint.clone_into(&mut self.joint);

        // Open brackets may have taken the second half of a line that is broken in two.
        if !self.is_before_near && self.before_line + 2 < line.number {
            return;
        }
        let [last, earlier] = &self.before;
        let before = Line {
            number: self.before_line,
            text: last,
        };
        if let Some(scanned) = scan(last, true).filter(|scanned| scanned.triples.len() > 1) {
            scanned
                .triples
                .into_iter()
                .for_each(|triple| self.stretch.push(triple, before.number));
            return;
        }
        let is_broken =
            |between| outline(&format!("{earlier}{between}{last}")) == outline(line.text);
        let is_damaged = |text: &str| self.is_damaged_clue(text) && !is_size(text);
        let is_damaged_header = |text: &str| {
            text.contains(&self.joint)
                && words(text).any(|word| word.len() > 2 && Axis::named(word).is_some())
                && words(text).count() <= 4
        };
        if is_damaged(last)
            || is_damaged(earlier) && last.len() < line.text.len()
            || is_broken("")
            || is_broken(" ")
        {
            self.stretch.spoil(|| before.fault(0, Cause::NoClue));
        } else if self.header.is_none()
            && self.lead.is_empty()
            && (is_damaged_header(last) || is_damaged_header(earlier))
        {
            self.stretch.spoil(|| before.fault(0, Cause::UnknownOrder));
        }
    }

    /// Whether a line is one slip away from a clue, or is a piece of one, or two run together.
    fn is_damaged_clue(&self, text: &str) -> bool {
        // Two numbers may have run together around a slip.
        let longest = if self.list.is_large() || self.stretch.is_large() {
            5
        } else {
            3
        };
        if text.len() > 2 * LONGEST || numbers(text).any(|number| number.len() > longest) {
            return false;
        }
        let (outline, sample) = (outline(text), &outline(&self.sample));
        let is_piece = outline != "0"
            && !outline.is_empty()
            && (sample.starts_with(&outline) || sample.ends_with(&outline));
        let has_clue = outline.starts_with(sample) || outline.ends_with(sample);
        let is_bracketed = self.lead.contains(OPENERS)
            && outline.contains(self.lead.trim())
            && outline.matches(self.joint.trim()).count() > 1;
        is_piece
            || has_clue && numbers(text).count() <= 7
            || is_bracketed
            || strsim::levenshtein(&outline, sample) <= 1 + usize::from(sample.len() > 5)
    }

    fn remember(&mut self, line: Line) {
        if line.text.len() < LONGEST {
            self.before.swap(0, 1);
            line.text.clone_into(&mut self.before[0]);
            if self.before_line + 1 != line.number {
                self.before[1].clear();
            }
            self.before_line = line.number;
        }
    }
}

impl Frame for Clues {
    fn take(&mut self, line: Line, cx: &mut Context) -> Result<bool, Refusal> {
        if cx.is_sentence
            && self.is_idle()
            && !line
                .text
                .bytes()
                .take(damage::CLUE_LEAD)
                .any(|byte| byte.is_ascii_digit())
        {
            return Ok(false);
        }
        let side = cx.options.shape.side();
        let is_row = |scanned: &Scanned| {
            3 * scanned.triples.len() == side && !line.text.contains(char::is_alphabetic)
        };
        let scanned = scan(line.text, self.header.is_some())
            .filter(|scanned| !self.is_idle() || !is_row(scanned));
        let Some(scanned) = scanned else {
            if !self.is_idle() && self.is_damaged_clue(line.text) {
                self.stretch.spoil(|| line.fault(0, Cause::NoClue));
                return Ok(true);
            }
            self.remember(line);
            return Ok(false);
        };
        if self.stretch.entries() == 0 && scanned.joint.trim() != self.joint.trim() {
            self.close_list(cx);
        }
        line.text.clone_into(&mut self.sample);
        if self.is_idle() {
            self.begin(line, &scanned);
        }
        for mut triple in scanned.triples {
            for (part, axis) in triple.iter_mut().zip(self.header.into_iter().flatten()) {
                part.0.get_or_insert(axis);
            }
            self.stretch.push(triple, line.number);
        }
        self.is_before_near = false;
        Ok(true)
    }

    fn end(&mut self, cx: &mut Context) {
        if !self.is_idle() {
            self.close_stretch(cx);
            self.close_list(cx);
            self.header = None;
        }
        // The rule under a header may have been taken for a row.
        self.header
            .take_if(|_| self.before[0].contains(char::is_alphanumeric));
        self.is_before_near = false;
    }

    fn gap(&mut self, line: Line, cx: &mut Context) {
        if self.stretch.entries() > 0 {
            self.close_stretch(cx);
        }
        self.header = line.comment().and_then(header).or(self.header);
    }

    /// Only a title that names a puzzle or an answer ends a list; other prose is a gap in it.
    fn prose(&mut self, line: Line, cx: &mut Context) {
        if !self.is_idle() {
            self.close_stretch(cx);
            if self.list.entries() == 1 || Name::of_title(line.text, cx.options).role != Role::Other
            {
                self.close_list(cx);
            }
        }
        self.header = Some(line.text)
            .filter(|text| {
                text.len() < LONGEST
                    && (!cx.is_sentence || text.to_ascii_lowercase().contains("col"))
            })
            .and_then(header)
            .or(self.header.filter(|_| !self.is_idle()));
        self.is_before_near = self.before_line == line.number;
    }
}

/// A line with `0` for each number and one space for many.
fn outline(text: &str) -> String {
    let mut signs: Vec<char> = without_comment(text)
        .trim()
        .chars()
        .map(|c| if c.is_ascii_digit() { '0' } else { c })
        .collect();
    signs.dedup_by(|a, b| a == b && matches!(a, '0' | ' '));
    signs.into_iter().collect()
}

fn is_size(text: &str) -> bool {
    matches!(
        numbers(text).collect::<Vec<_>>()[..],
        ["9", "9"] | ["3", "3"] | ["9", "9", "81"]
    )
}

fn numbers(text: &str) -> impl Iterator<Item = &str> {
    text.split(|c: char| !c.is_ascii_digit())
        .filter(|number| !number.is_empty())
}

fn words(text: &str) -> impl DoubleEndedIterator<Item = &str> {
    text.split(|c: char| !c.is_alphabetic())
        .filter(|word| !word.is_empty())
}

/// The order in a line that names the three numbers, such as `column, row, value`. Of just three
/// words, two are enough.
fn header(text: &str) -> Option<[Axis; 3]> {
    let is_alone = words(text).nth(3).is_none();
    let named = words(text)
        .filter(|word| is_alone || word.len() > 2)
        .map(Axis::named);
    let mut named = named.filter(|axis| is_alone || axis.is_some());
    let order = [named.next()?, named.next()?, named.next()?];
    let mut unnamed = [Axis::Row, Axis::Column, Axis::Digit]
        .into_iter()
        .filter(|&axis| !order.contains(&Some(axis)));
    let [a, b, c] = order.map(|axis| axis.or_else(|| unnamed.next()));
    (order.iter().flatten().count() >= 2 && a != b && b != c && a != c && named.next().is_none())
        .then_some([a?, b?, c?])
}

/// The line as triples of small numbers, if nothing but names and punctuation stands between them.
/// Bars go with a header, since without one they frame a row.
fn scan(text: &str, has_header: bool) -> Option<Scanned<'_>> {
    let first = text
        .bytes()
        .take(LONGEST)
        .position(|byte| byte.is_ascii_digit())?;
    let text = Some(text)
        .filter(|_| is_lead(&text[..first], has_header))
        .map(without_comment)?;
    let (mut scanned, mut rest) = (
        Scanned {
            triples: Vec::new(),
            lead: text.get(..first)?,
            joint: "",
        },
        text,
    );
    let mut depth = 0;
    loop {
        let mut triple = Triple::default();
        for (index, part) in triple.iter_mut().enumerate() {
            let Some((glue, after)) = rest
                .find(|c: char| c.is_ascii_digit())
                .map(|at| rest.split_at(at))
            else {
                return (index == 0
                    && is_tail(rest, has_header)
                    && leaves_brackets(&mut depth, rest)
                    && depth == 0)
                    .then_some(scanned);
            };
            let has_left = leaves_brackets(&mut depth, glue);
            let fits = match (index, scanned.triples.len()) {
                (0, 0) => true,
                (0, _) => has_left && is_break(glue, scanned.joint),
                _ => is_joint(glue, has_header),
            };
            if (index, scanned.triples.len()) == (1, 0) {
                scanned.joint = glue;
            }
            let (digits, after) =
                after.split_at(after.bytes().take_while(u8::is_ascii_digit).count());
            let number = digits.parse().ok().filter(|&number: &u8| {
                fits && usize::from(number) <= *Shape::SIDES.end()
                    && !(digits.len() > 1 && digits.starts_with('0'))
            })?;
            *part = (words(glue).next_back().and_then(Axis::named), number);
            rest = after;
        }
        // A name before the first number alone is that of the fact.
        triple[0].0 = triple[1].0.and(triple[0].0);
        scanned.triples.push(triple);
    }
}

/// Follows the brackets in `text`, and says whether none was open at some point.
fn leaves_brackets(depth: &mut i32, text: &str) -> bool {
    text.chars().fold(*depth == 0, |has_left, c| {
        *depth += i32::from(OPENERS.contains(&c)) - i32::from(CLOSERS.contains(&c));
        has_left || *depth == 0
    })
}

fn is_lead(text: &str, has_header: bool) -> bool {
    let is_sign = |c: char| {
        c.is_alphabetic()
            || OPENERS.contains(&c)
            || matches!(c, ' ' | '"' | '\'' | ':' | '=' | '<' | '_')
            || has_header && c == '|'
    };
    let is_blank = |word: &str| word.eq_ignore_ascii_case("x") && !text.contains(['"', '=', ':']);
    text.chars().all(is_sign)
        && words(text).nth(2).is_none()
        && !words(text).any(is_blank)
        && !text.trim_start().starts_with('_')
}

/// Between the numbers of one clue: spaces, at most one delimiter, and the name of the next.
fn is_joint(text: &str, has_header: bool) -> bool {
    let is_sign = |c: char| {
        c.is_alphabetic()
            || OPENERS.contains(&c)
            || CLOSERS.contains(&c)
            || DELIMITERS.contains(&c)
            || matches!(c, ' ' | '"' | '\'' | ':' | '=' | '>')
            || has_header && c == '|'
    };
    let has_axis = text.contains(['"', '=', ':']) || !text.contains(['x', 'X']);
    text.replace("->", "").chars().all(is_sign)
        && text.matches(DELIMITERS).count() <= 1
        && words(text).all(|word| Axis::named(word).is_some())
        && has_axis
}

/// Between two clues on a line: something that does not stand between the numbers of one.
fn is_break(text: &str, joint: &str) -> bool {
    let is_telling = |c: char| {
        (c.is_alphabetic() || CLOSERS.contains(&c) || c == ';')
            && (!joint.contains(c) || CLOSERS.contains(&c))
            && !matches!(c, 'x' | 'X')
    };
    let start =
        text.trim_start_matches(|c: char| !c.is_alphabetic() && !OPENERS.contains(&c) && c != '<');
    text.contains(is_telling)
        && is_tail(
            text[..text.len() - start.len()].trim_end_matches([' ', ',', ';']),
            false,
        )
        && is_lead(start, false)
}

/// After a clue: closing brackets, and after those a full stop or a comma.
fn is_tail(text: &str, has_header: bool) -> bool {
    let (text, closes) = (text.trim_matches(' '), |c: char| {
        CLOSERS.contains(&c) || matches!(c, '"' | '\'' | '/' | '>' | ' ') || has_header && c == '|'
    });
    let rest = text.trim_start_matches(closes);
    rest.is_empty() || rest.len() < text.len() && matches!(rest, "." | "," | ";")
}
