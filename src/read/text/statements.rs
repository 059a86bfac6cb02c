//! Statements after an `@`. Each is either applied or makes its record unreadable.

use std::collections::HashSet;

use crate::grid::rules::Cells;
use crate::grid::{Place, Rule, rules};
use crate::read::lines::{comment, end_of_line, lines_in, next_line, span_in};
use crate::read::notation::statement::{self, Misfit, place_named, split_name};
use crate::read::{Cause, Entry, Fault, Span, Statement, Variant, offset};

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
        let mut stated = Box::<Self>::default();
        stated.span = span.clone();
        stated.add(text, span);
        stated
    }

    /// Records that no grid is there to take it, unless it has a fault already.
    pub fn mark_gridless(&mut self, text: &str) {
        let fault = || Cause::NoGridBelow.shown(text, self.span.start);
        self.fault.get_or_insert_with(fault);
    }

    /// The faulty statement for a rule that lacks its `@`.
    pub fn without_at_sign(text: &str, span: Span) -> Box<Self> {
        let mut stated = Box::<Self>::default();
        stated.fault = Some(Cause::NoAtSign.shown(text, span.start));
        (stated.span, stated.is_meant) = (span, true);
        stated
    }

    /// Adds the text of a span, which starts with an `@`.
    pub fn add(&mut self, text: &str, span: Span) {
        let (own, earlier) = (without_comments(&text[span.clone()]), self.places.len());
        let caged = |rules: &[Rule]| {
            let cages = rules.iter().filter(|rule| rule.kind.name == "cage");
            Vec::from_iter(cages.flat_map(|rule| rule.cells().iter().copied()))
        };
        for annotation in own.split('@').skip(1) {
            let at = span.start + offset(&own, annotation) - 1;
            let (terms, count) = (self.statement.terms, self.statement.rules.len());
            let added = self.statement.add(annotation);
            self.places.resize(self.statement.rules.len(), at);
            self.is_meant |= is_meant(annotation);
            let is_size = split_name(annotation).0.eq_ignore_ascii_case("size");
            let is_resized = is_size && terms.side.is_some() && terms.has_rules;
            let is_caged = |place: &Place| self.caged.contains(place);
            let is_later = span.start > self.span.start;
            let overlaps =
                || is_later && caged(&self.statement.rules[count..]).iter().any(is_caged);
            let cause = match added {
                _ if self.fault.is_some() => continue,
                None => Cause::Stated(unknown_rule(annotation)),
                Some(Err(cause)) => Cause::Stated(cause),
                Some(Ok(())) if is_resized || overlaps() => Cause::TwoPuzzles,
                Some(Ok(())) => continue,
            };
            self.fault = Some(cause.shown(text, at));
        }
        self.caged.extend(caged(&self.statement.rules[earlier..]));
        self.span.end = span.end;
    }

    pub fn apply(self, text: &str, entry: &mut Entry) {
        let place = |misfit: &Misfit| misfit.rule.map_or(self.span.start, |at| self.places[at]);
        let fault = |misfit: Misfit| Cause::Stated(misfit.to_string()).shown(text, place(&misfit));
        match self.fault {
            Some(fault) => entry.grid = Err(fault),
            None => entry.apply(self.statement, fault),
        }
    }
}

/// The text with spaces for what follows `#` or `//` on each line.
fn without_comments(text: &str) -> String {
    let bare = |line: &str| {
        let start = |mark| line.find(mark).unwrap_or(line.len());
        let start = start("#").min(start("//"));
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
    let is_coordinate = |pair: &[u8]| matches!(pair, [b'r' | b'c', b'1'..=b'9']);
    let is_short = word.len() <= 8 && word.matches(char::is_alphabetic).count() <= 3;
    is_short && !word.contains('.') && word.as_bytes().windows(2).any(is_coordinate)
        || place_named(word).is_some()
}

pub(crate) fn has_cell(text: &str) -> bool {
    parts(text).any(is_like_cell)
}

/// Whether what follows an `@` is a whole rule or term.
fn is_complete(annotation: &str) -> bool {
    let mut statement = Statement::default();
    let has_cells = |rule: &Rule| rule.groups.is_empty() == (rule.kind.form.1 == Cells::None);
    statement.add(&without_comments(annotation)) == Some(Ok(()))
        && statement.rules.iter().all(has_cells)
}

/// Whether what follows an `@` is meant as a statement, even a faulty one, unlike a decorator or a person's name.
pub(crate) fn is_meant(annotation: &str) -> bool {
    let (name, rest) = split_name(annotation);
    let is_bare = !rest.contains(char::is_lowercase) && !rest.starts_with(['=', '(']);
    let distance = |own: &str| strsim::osa_distance(&name.to_lowercase(), own);
    let is_like = |own: &str| distance(own) <= 1 + usize::from(own.len() > 8);
    let is_known = || statement::names().any(is_like) || Variant::all_in(name).next().is_some();
    parts(rest).any(|part| place_named(part).is_some())
        || is_complete(annotation) && !["or", "end"].contains(&name)
        || is_bare && (5..30).contains(&name.len()) && is_known()
}

/// Whether a text is a rule whose `@` is lost or mistyped.
pub(super) fn lacks_at_sign(text: &str) -> bool {
    let (name, rest) = split_name(text.trim());
    if rest.is_empty() {
        let takes_no_cells =
            |own| rules::kind_named(own).is_some_and(|kind| kind.form.1 == Cells::None);
        return name.len() > 7 && name.get(1..).is_some_and(takes_no_cells);
    }
    if name.len() > 20 || !rest.contains(|c: char| c.is_ascii_digit() || c == '-') {
        return false;
    }
    let is_its_name = |own: &str| {
        let is_own = |name: &str| name.eq_ignore_ascii_case(own);
        (is_own(name) || name.get(1..).is_some_and(is_own)) && is_complete(&format!("{own} {rest}"))
    };
    match parts(rest).last().and_then(place_named) {
        Some(_) => {
            statement::names().any(|own| (own.len() > 2 || name.ends_with(own)) && is_its_name(own))
        }
        None => ["box", "symbols", "regions"].into_iter().any(is_its_name),
    }
}

/// The end of the statement that starts at byte `at`. It includes lines that continue its cells and,
/// unless it `follows_cells` on its line, lines that start with an `@`.
pub(super) fn extent(text: &str, at: usize, follows_cells: bool) -> usize {
    if (follows_cells || text[..at].ends_with(['"', '\'', '`']))
        && let Some(end) = before_fields(text, at)
    {
        return end;
    }
    let (mut end, mut takes_statements) = (end_of_line(text.as_bytes(), at), !follows_cells);
    loop {
        let following = || lines_in(text, next_line(text, end)..text.len());
        let is_statement = |line: &&str| takes_statements && line.trim_start().starts_with('@');
        let is_filled = |line: &&str| !line.trim().is_empty() && comment(line).is_none();
        let next = following().take(3).find(is_filled);
        let completing = || {
            let last = at + text[at..end].rfind('@').unwrap_or(0) + 1;
            let own = &text[last..end];
            (statement::is_name(split_name(own).0) && !is_complete(own)).then_some(())?;
            let completes = |line: &&str| is_complete(&text[last..span_in(text, head(line)).end]);
            following().take(2 * 25 + 1).find(completes)
        };
        let more = following().next().filter(is_statement);
        let more = more.or(next.filter(|line| continues_cells(line)));
        let Some(line) = more.or_else(completing) else {
            return end;
        };
        (end, takes_statements) = (span_in(text, line).end, true);
    }
}

/// A line up to its first statement.
fn head(line: &str) -> &str {
    line.split_once('@').map_or(line, |(head, _)| head)
}

/// Whether a line starts with more of a rule's cells. A mistyped one counts, and is refused later. Clues and
/// sentences do not.
fn continues_cells(line: &str) -> bool {
    let head = without_comments(head(line));
    let is_digit = |value: &str| value.trim_start().starts_with(char::is_numeric);
    let is_word = |part: &str| part.len() > 1 && part.chars().all(char::is_alphabetic);
    has_cell(&head) && !head.split('=').skip(1).any(is_digit) && !parts(&head).any(is_word)
}

/// Where a statement on one line ends, if a quote or further fields follow it.
fn before_fields(text: &str, at: usize) -> Option<usize> {
    // Only a quote or a tag that was opened earlier on the line can close the statement.
    let (before, after) = text.as_bytes().split_at(at);
    let opener = before.iter().rfind(|byte| b"\n\r\"'`>".contains(byte));
    let closer = opener.map_or(b'\n', |&byte| if byte == b'>' { b'<' } else { byte });
    let length = memchr::memchr3(b'\n', b'\r', closer, after).unwrap_or(after.len());
    let is_quoted = !matches!(after.get(length), None | Some(b'\n' | b'\r'));
    let (line, quote) = (&text[at..at + length], is_quoted.then_some(at + length));
    let last = line.rfind('@').unwrap_or(0) + 1;
    if is_complete(&line[last..]) {
        return quote;
    }
    // Never cut off text that looks like a cell's name.
    let delimiters = line[last..].rmatch_indices(['\t', ',', ';', '|']).take(50);
    let ends = delimiters.map(|(end, _)| last + end);
    let mut ends = ends.take_while(|&end| !has_cell(&line[end..]));
    let end = ends.find(|&end| is_complete(&line[last..end]));
    end.map(|end| at + end).or(quote)
}

/// The name of the rule or term that is most like the start of an annotation.
pub(crate) fn nearest_name(annotation: &str) -> &'static str {
    // A name may have been typed as several words.
    let is_name = |word: &&str| word.len() > 1 && place_named(word).is_none();
    let words = annotation.split_whitespace().take(3).take_while(is_name);
    let typed = Vec::from_iter(words).join("-").to_lowercase();
    let typed = String::from_iter(typed.chars().take(30).take_while(|c| !c.is_numeric()));
    let typed = typed.trim_end_matches('-');
    let known = Variant::named(typed.replace('-', "").as_bytes()).and_then(Variant::rule);
    let similarity = |name: &&str| strsim::jaro_winkler(typed, name);
    let nearest = || statement::names().max_by(|a, b| similarity(a).total_cmp(&similarity(b)));
    known.or_else(nearest).unwrap_or_default()
}

/// The message for an annotation that names no rule or term.
pub(crate) fn unknown_rule(annotation: &str) -> String {
    let (name, nearest) = (split_name(annotation).0, nearest_name(annotation));
    format!("found '@{name:.30}', which is no rule; did you mean @{nearest}?")
}
