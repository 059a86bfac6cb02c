//! What is stated of a puzzle after an `@`: its terms, its regions and its rules.

use super::{Terms, rule_text};
use crate::grid::rules::{Cells, DEEPEST};
use crate::grid::{Place, Puzzle, Regions, Rule, Shape, rules};

/// The words that may follow an `@` and name no rule.
const TERMS: [&str; 8] = [
    "size", "box", "symbols", "regions", "samurai", "grids", "or", "end",
];
/// The labels that regions are written with. Any labels are accepted when reading.
const LABELS: &[u8] = b"123456789ABCDEFGHIJKLMNOP";

#[derive(Clone, Debug, Default, PartialEq)]
pub(crate) struct Statement {
    pub terms: Terms,
    pub regions: Option<Regions>,
    pub rules: Vec<Rule>,
    /// How many cells and numbers its rules name.
    named: usize,
    /// The branches so far of each `@either` that has not ended.
    open: Vec<Vec<Vec<Rule>>>,
    /// Whether an `@or` or an `@end` had no `@either`. A part of a statement may, so only the whole is refused.
    has_stray: bool,
}

/// Why a statement does not go with a grid.
#[derive(Debug, thiserror::Error)]
#[error("{cause}")]
pub(crate) struct Misfit {
    /// The index of the rule at fault, if one is.
    pub rule: Option<usize>,
    pub cause: String,
}

/// All the words that may follow an `@`.
pub(crate) fn names() -> impl Iterator<Item = &'static str> {
    rules::kinds().map(|kind| kind.name).chain(TERMS)
}

/// Whether a word may follow an `@`.
pub(crate) fn is_name(word: &str) -> bool {
    rules::kind_named(word).is_some() || is_term(word)
}

fn is_term(word: &str) -> bool {
    TERMS.iter().any(|term| word.eq_ignore_ascii_case(term))
}

/// The name that an annotation starts with, and the rest.
pub(crate) fn split_name(annotation: &str) -> (&str, &str) {
    let annotation = annotation.trim_start();
    let ends_name = |c: char| c.is_whitespace() || matches!(c, ':' | ',' | ';' | '"');
    let (name, rest) = annotation.split_once(ends_name).unwrap_or((annotation, ""));
    (name, rest.trim().trim_end_matches([',', ';', '"']))
}

impl Statement {
    /// Adds the text after an `@`. `None` if its first word names no rule or term.
    pub fn add(&mut self, annotation: &str) -> Option<Result<(), String>> {
        let (name, rest) = split_name(annotation);
        let is = |word: &&str| name.eq_ignore_ascii_case(word);
        if let Some(word) = ["either", "or", "end"].into_iter().find(is) {
            let taken = self.branch(word, rest);
            return Some(taken.map_err(|what| format!("found {what}")));
        }
        let added = if !self.open.is_empty() && is_term(name) {
            let expected = "expected it before @either or after @end";
            Err(format!("found @{name} in a branch, {expected}"))
        } else if let Some(stated) = self.terms.state(name, rest) {
            stated.map_err(String::from)
        } else if is(&"regions") {
            read_regions(rest).and_then(|regions| self.set_regions(regions))
        } else {
            rule_text::read(rules::kind_named(name)?, rest).and_then(|rule| self.push(rule))
        };
        Some(added)
    }

    /// Takes `either`, `or` or `end`, and the text after it. The error says what was found.
    fn branch(&mut self, word: &str, rest: &str) -> Result<(), String> {
        match (word, self.open.len()) {
            _ if !rest.is_empty() => {
                let expected = "expected each rule to start with @";
                return Err(format!("'{rest:.20}' after @{word}, {expected}"));
            }
            ("either", DEEPEST..) => {
                return Err(format!("@either nested deeper than the limit of {DEEPEST}"));
            }
            ("either", _) => self.open.push(vec![Vec::new()]),
            (_, 0) => self.has_stray = true,
            _ if self.current().is_empty() => {
                return Err(format!("@{word} after an empty branch, expected a rule"));
            }
            ("or", depth) => self.open[depth - 1].push(Vec::new()),
            _ => {
                let rule = self.open.pop().map(Rule::either);
                self.current().extend(rule);
            }
        }
        Ok(())
    }

    /// The list that the next rule joins.
    fn current(&mut self) -> &mut Vec<Rule> {
        let branch = self.open.last_mut().and_then(|own| own.last_mut());
        branch.unwrap_or(&mut self.rules)
    }

    pub fn set_regions(&mut self, regions: Regions) -> Result<(), String> {
        (self.terms.shape, self.terms.has_rules) = (Some(regions.shape()), true);
        let twice = |_| Err("found @regions twice, expected once for a grid".into());
        self.regions.replace(regions).map_or(Ok(()), twice)
    }

    pub fn push(&mut self, rule: Rule) -> Result<(), String> {
        self.named += rule.weight();
        rule_text::check_limit(self.named)?;
        self.terms.has_rules = true;
        self.current().push(rule);
        Ok(())
    }

    /// The empty grid that the statement applies to if no cells are written.
    pub fn empty_grid(&self, terms: Terms) -> Puzzle {
        let terms = self.terms.or(terms);
        let grid = terms.grid().unwrap_or(Shape::STANDARD);
        let board = terms.overlap.and_then(|_| terms.overlapping());
        let mut puzzle = Puzzle::empty(board.unwrap_or(grid));
        let symbols = terms.symbols.filter(|own| own.side() == grid.side());
        puzzle.symbols = symbols.unwrap_or(puzzle.symbols);
        puzzle
    }

    /// The puzzle with these regions, and these rules after its own.
    pub fn apply(self, mut puzzle: Puzzle) -> Result<Puzzle, Misfit> {
        let misfit = |rule| move |cause| Misfit { rule, cause };
        self.check_shape(puzzle.shape).map_err(misfit(None))?;
        for (index, rule) in self.rules.iter().enumerate() {
            rule.check_form(puzzle.shape).map_err(misfit(Some(index)))?;
            let symbols = puzzle.symbols;
            let counts_digits = rule.kind.form.1 != Cells::None || !rule.numbers.is_empty();
            if counts_digits && symbols.is_from_zero() {
                let cause = format!("found the symbols {symbols}, but rules count digits from 1");
                return Err(misfit(Some(index))(cause));
            }
        }
        if let Some(regions) = self.regions {
            puzzle = puzzle.with_regions(regions);
        }
        Ok(puzzle.with_more_rules(self.rules))
    }

    /// Confirms that the statement is whole, and is about a board of this shape.
    fn check_shape(&self, shape: Shape) -> Result<(), String> {
        if self.has_stray || !self.open.is_empty() {
            let expected = "@either, its branches with @or between, and @end";
            return Err(format!("found a part of a choice, expected {expected}"));
        }
        if self.regions.is_some() && (shape.has_several_grids() || self.terms.overlap.is_some()) {
            return Err("found @regions, but grids that overlap have boxes".into());
        }
        let expected = |cells| Err(format!("found {} cells, expected {cells}", shape.cells()));
        if let Some(overlap) = self.terms.overlap {
            let board = self.terms.grid().unwrap_or(shape).overlapping(overlap)?;
            if board != shape {
                return expected(format!("the {} of @{overlap}", board.cells()));
            }
        }
        let other = self.terms.sides().find(|&side| side != shape.side());
        other.map_or(Ok(()), |side| expected((side * side).to_string()))
    }
}

/// Parses a cell's name such as `r4c7`, in either case. The cell may lie outside the grid.
pub(crate) fn place_named(word: &str) -> Option<Place> {
    let (row, column) = row_and_column(word)?;
    let index = |number: u8| (1..100).contains(&number).then(|| number - 1);
    let (row, column) = (index(row)?, index(column)?);
    Some(Place { row, column })
}

/// The two numbers in a name such as `r4c7`.
pub(crate) fn row_and_column(word: &str) -> Option<(u8, u8)> {
    let (row, column) = word.strip_prefix(['r', 'R'])?.split_once(['c', 'C'])?;
    Some((row.parse().ok()?, column.parse().ok()?))
}

/// A label for each cell, or a dot for one in no region.
fn read_regions(text: &str) -> Result<Regions, String> {
    let is_label = |&c: &char| !c.is_whitespace() && !matches!(c, '/' | ',' | '|');
    let labels = text.chars().filter(is_label);
    Regions::of_labels(&Vec::from_iter(labels.map(|c| (c != '.').then_some(c))))
}

/// A puzzle's regions and rules, each written with its `@`.
pub(crate) fn annotations(puzzle: &Puzzle) -> impl Iterator<Item = String> {
    let regions = puzzle.regions();
    let labels = (!regions.are_boxes()).then(|| {
        let label = |place| regions.of(place).map_or('.', |own| LABELS[own].into());
        let labels = Vec::from_iter(puzzle.shape.places().map(label));
        let rows = Vec::from_iter(labels.chunks(puzzle.side()).map(String::from_iter));
        format!("@regions {}", rows.join(" "))
    });
    let rules = puzzle.rules().iter().map(|rule| format!("@{rule}"));
    labels.into_iter().chain(rules)
}
