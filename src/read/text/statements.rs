//! Statements after an `@`. Each is either applied or makes its record unreadable.

use std::collections::HashSet;

use crate::grid::Place;
use crate::grid::rules::{self, Cells};
use crate::read::entry::Entry;
use crate::read::fault::{Cause, Fault};
use crate::read::lines::{Span, after_ending, comment, end_of_line, lines_from, offset};
use crate::read::notation::statement::{self, Statement, place_named, split_name};
use crate::read::signs::Variant;

/// All that has been stated of one grid.
#[derive(Default)]
pub(super) struct Stated {
    pub statement: Statement,
    pub span: Span,
    pub fault: Option<Box<Fault>>,
    /// Whether it is surely meant as a statement. If not it is prose, unless it stands next to a grid.
    pub is_meant: bool,
    /// Where each rule stands.
    places: Vec<usize>,
    /// The cells of the cages in earlier spans. A later cage that overlaps them suggests a second puzzle.
    caged: HashSet<Place>,
}

impl Stated {
    pub fn of(text: &str, span: Span) -> Box<Self> {
        let mut stated = Box::new(Self {
            span: span.clone(),
            ..Self::default()
        });
        stated.add(text, span);
        stated
    }

    /// The faulty statement for a rule that lacks its `@`.
    pub fn without_at_sign(text: &str, span: Span) -> Box<Self> {
        let fault = Some(Cause::NoAtSign.shown(text, span.start));
        Box::new(Self {
            span,
            fault,
            is_meant: true,
            ..Self::default()
        })
    }

    /// Adds the text of a span, which starts with an `@`.
    pub fn add(&mut self, text: &str, span: Span) {
        let (own, is_later) = (
            without_comments(&text[span.clone()]),
            span.start > self.span.start,
        );
        let cages = |statement: &Statement, from: usize| {
            let cages = statement.rules[from..]
                .iter()
                .filter(|rule| rule.kind.name == "cage");
            Vec::from_iter(cages.flat_map(|rule| rule.cells().iter().copied()))
        };
        let earlier = self.statement.rules.len();
        for annotation in own.split('@').skip(1) {
            let (at, (name, _)) = (
                span.start + offset(&own, annotation) - 1,
                split_name(annotation),
            );
            let (terms, count) = (self.statement.terms, self.statement.rules.len());
            let added = self.statement.add(annotation);
            self.places.resize(self.statement.rules.len(), at);
            self.is_meant |= is_meant(annotation);
            let is_resized =
                name.eq_ignore_ascii_case("size") && terms.side.is_some() && terms.has_rules;
            let overlaps = || {
                is_later
                    && cages(&self.statement, count)
                        .iter()
                        .any(|place| self.caged.contains(place))
            };
            let cause = match added {
                _ if self.fault.is_some() => continue,
                None => Cause::Stated(unknown_rule(annotation)),
                Some(Err(cause)) => Cause::Stated(cause),
                Some(Ok(())) if is_resized || overlaps() => Cause::TwoPuzzles,
                Some(Ok(())) => continue,
            };
            self.fault = Some(cause.shown(text, at));
        }
        self.caged.extend(cages(&self.statement, earlier));
        self.span.end = span.end;
    }

    pub fn apply(self, text: &str, entry: &mut Entry) {
        entry.lacks_regions &= self.statement.regions.is_none();
        let grid = match (self.fault, &mut entry.grid) {
            (Some(fault), _) => return entry.grid = Err(fault),
            (None, Ok(grid)) => grid,
            (None, Err(_)) => return,
        };
        match self.statement.apply(grid.puzzle().into_owned()) {
            Ok(puzzle) => grid.replace(puzzle),
            Err(misfit) => {
                let at = misfit
                    .rule
                    .map_or(self.span.start, |rule| self.places[rule]);
                entry.grid = Err(Cause::Stated(misfit.cause).shown(text, at));
            }
        }
    }
}

/// The text with spaces for what follows `#` or `//` on each line.
fn without_comments(text: &str) -> String {
    let bare = |line: &str| {
        let start = [line.find('#'), line.find("//")]
            .into_iter()
            .flatten()
            .min()
            .unwrap_or(line.len());
        line[..start].to_owned() + &" ".repeat(line.len() - start)
    };
    text.split_inclusive(['\n', '\r']).map(bare).collect()
}

fn parts(text: &str) -> impl Iterator<Item = &str> + Clone {
    text.split(|c: char| c.is_whitespace() || matches!(c, ',' | '-' | '/' | ':'))
        .filter(|part| !part.is_empty())
}

/// Whether a word is a cell's name, or one with a slip in it.
fn is_like_cell(word: &str) -> bool {
    word.len() <= 8
        && word
            .as_bytes()
            .windows(2)
            .any(|pair| matches!(pair, [b'r' | b'c', b'1'..=b'9']))
        && word.matches(char::is_alphabetic).count() <= 3
        && !word.contains('.')
        || place_named(word).is_some()
}

pub(crate) fn has_cell(text: &str) -> bool {
    parts(text).any(is_like_cell)
}

/// Whether what follows an `@` is a whole rule or term.
pub(super) fn is_complete(annotation: &str) -> bool {
    let mut statement = Statement::default();
    let has_cells =
        |rule: &rules::Rule| rule.groups.is_empty() == (rule.kind.form.1 == Cells::None);
    statement.add(&without_comments(annotation)) == Some(Ok(()))
        && statement.rules.iter().all(has_cells)
}

/// Whether what follows an `@` is meant as a statement, even a faulty one, unlike a decorator or a person's name.
pub(crate) fn is_meant(annotation: &str) -> bool {
    let (name, rest) = split_name(annotation);
    let is_bare =
        parts(rest).all(|part| !part.contains(char::is_lowercase)) && !rest.starts_with(['=', '(']);
    let is_like = |own: &str| {
        strsim::osa_distance(&name.to_lowercase(), own) <= 1 + usize::from(own.len() > 8)
    };
    parts(rest).any(|part| place_named(part).is_some())
        || is_complete(annotation) && !["or", "end"].contains(&name)
        || is_bare
            && (5..30).contains(&name.len())
            && (statement::names().any(is_like) || Variant::all_in(name).next().is_some())
}

/// Whether a text is a rule whose `@` is lost or mistyped.
#[inline]
pub(super) fn lacks_at_sign(text: &str) -> bool {
    let text = text.trim();
    let (name, rest) = split_name(text);
    if rest.is_empty()
        && name.len() > 7
        && let Some(kind) = name.get(1..).and_then(rules::kind_named)
    {
        return kind.form.1 == Cells::None;
    }
    if rest.is_empty()
        || name.len() > 20
        || !rest.contains(|c: char| c.is_ascii_digit() || c == '-')
    {
        return false;
    }
    let ends_in_cell = parts(rest).last().and_then(place_named).is_some();
    let is_its_name = |own: &str| {
        name.len().abs_diff(own.len()) <= 1
            && name.len() >= own.len()
            && name.as_bytes()[name.len() - own.len()..].eq_ignore_ascii_case(own.as_bytes())
            && is_complete(&format!("{own} {rest}"))
    };
    match ends_in_cell {
        true => statement::names()
            .filter(|own| own.len() > 2 || name.ends_with(own))
            .any(is_its_name),
        false => ["box", "symbols", "regions"].into_iter().any(is_its_name),
    }
}

/// The end of the statement that starts at byte `at`. It includes lines that continue its cells and,
/// unless it `follows_cells` on its line, lines that start with an `@`.
pub(super) fn extent(text: &str, at: usize, follows_cells: bool) -> usize {
    let (bytes, mut takes_statements) = (text.as_bytes(), !follows_cells);
    if (follows_cells || text[..at].ends_with(['"', '\'', '`']))
        && let Some(end) = before_fields(text, at)
    {
        return end;
    }
    let mut end = end_of_line(bytes, at);
    loop {
        let mut following = lines_from(bytes, after_ending(bytes, end));
        let head = |line: &Span| {
            line.start..line.start + text[line.clone()].find('@').unwrap_or(line.len())
        };
        let has_cells = |line: &Span| {
            let head = without_comments(&text[head(line)]);
            // A mistyped cell name also continues the statement, and is refused later. Clues and
            // sentences do not.
            let is_clue = head
                .split('=')
                .skip(1)
                .any(|value| value.trim_start().starts_with(char::is_numeric));
            let is_word = |part: &str| part.len() > 1 && part.chars().all(char::is_alphabetic);
            has_cell(&head) && !is_clue && !parts(&head).any(is_word)
        };
        let next = following.clone().take(3).find(|line| {
            !text[line.clone()].trim().is_empty() && comment(&text[line.clone()]).is_none()
        });
        let starts_statement =
            |line: &Span| takes_statements && text[line.clone()].trim_start().starts_with('@');
        let last = || text[at..end].rfind('@').map_or(at, |sign| at + sign) + 1;
        let more = (following.clone().next().filter(starts_statement))
            .or(next.filter(has_cells))
            .or_else(|| {
                let last = last();
                let is_open = statement::is_name(split_name(&text[last..end]).0)
                    && !is_complete(&text[last..end]);
                is_open.then(|| {
                    following
                        .by_ref()
                        .take(2 * 25 + 1)
                        .find(|line| is_complete(&text[last..head(line).end]))
                })?
            });
        let Some(line) = more else { return end };
        (end, takes_statements) = (line.end, true);
    }
}

/// Where a statement on one line ends, if a quote or further fields follow it.
fn before_fields(text: &str, at: usize) -> Option<usize> {
    // Only a quote or a tag that was opened earlier on the line can close the statement.
    let opener = text[..at]
        .bytes()
        .rev()
        .find(|byte| b"\n\r\"'`>".contains(byte))
        .map(|byte| if byte == b'>' { b'<' } else { byte });
    let length = memchr::memchr3(
        b'\n',
        b'\r',
        opener.unwrap_or(b'\n'),
        &text.as_bytes()[at..],
    )
    .unwrap_or(text.len() - at);
    let (line, is_quoted) = (
        &text[at..at + length],
        !matches!(text.as_bytes().get(at + length), None | Some(b'\n' | b'\r')),
    );
    let last = line.rfind('@').unwrap_or(0) + 1;
    if is_complete(&line[last..]) {
        return is_quoted.then_some(at + length);
    }
    // Never cut off text that looks like a cell's name.
    let mut ends = line[last..]
        .rmatch_indices(['\t', ',', ';', '|'])
        .take(50)
        .map(|(end, _)| last + end)
        .take_while(|&end| !has_cell(&line[end..]));
    let end = ends.find(|&end| is_complete(&line[last..end]));
    end.map(|end| at + end).or(is_quoted.then_some(at + length))
}

/// The name of the rule or term that is most like the start of an annotation.
pub(crate) fn nearest_name(annotation: &str) -> &'static str {
    // A name may have been typed as several words.
    let words = annotation
        .split_whitespace()
        .take(3)
        .take_while(|word| word.len() > 1 && place_named(word).is_none());
    let typed = Vec::from_iter(words).join("-").to_lowercase();
    let typed = String::from_iter(typed.chars().take(30).take_while(|c| !c.is_numeric()));
    let typed = typed.trim_end_matches('-');
    let known = Variant::named(typed.replace('-', "").as_bytes()).and_then(Variant::rule);
    let similarity = |name: &&str| strsim::jaro_winkler(typed, name);
    known
        .or_else(|| statement::names().max_by(|a, b| similarity(a).total_cmp(&similarity(b))))
        .unwrap_or_default()
}

/// The message for an annotation that names no rule or term.
pub(crate) fn unknown_rule(annotation: &str) -> String {
    let (name, _) = split_name(annotation);
    format!(
        "found '@{name:.30}', which is no rule; did you mean @{}?",
        nearest_name(annotation)
    )
}
