//! What is stated of a puzzle after an `@`: its terms, its regions and its rules.

use std::fmt;

use super::terms::Terms;
use crate::grid::rules::{self, Cells, DEEPEST, Kind, Number, Numbers, Pattern};
use crate::grid::{Place, Puzzle, Regions, Rule, Shape, Values};

/// The most cells and numbers that the rules of a puzzle may name in all.
const MOST_NAMED: usize = 20_000;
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
    rules::kind_named(word).is_some() || TERMS.iter().any(|term| word.eq_ignore_ascii_case(term))
}

/// The name that an annotation starts with, and the rest.
pub(crate) fn split_name(annotation: &str) -> (&str, &str) {
    let (name, rest) = annotation
        .trim_start()
        .split_once(|c: char| c.is_whitespace() || matches!(c, ':' | ',' | ';' | '"'))
        .unwrap_or((annotation.trim_start(), ""));
    (name, rest.trim().trim_end_matches([',', ';', '"']))
}

impl Statement {
    pub fn of_rules(rules: &[Rule]) -> Self {
        Self {
            rules: rules.into(),
            ..Self::default()
        }
    }

    /// Adds the text after an `@`. `None` if its first word names no rule or term.
    pub fn add(&mut self, annotation: &str) -> Option<Result<(), String>> {
        let (name, rest) = split_name(annotation);
        if let Some(word) = ["either", "or", "end"]
            .into_iter()
            .find(|word| name.eq_ignore_ascii_case(word))
        {
            return Some(match rest {
                "" => self.branch(word),
                _ => Err(format!(
                    "found '{rest:.20}' after @{word}, expected each rule to start with @"
                )),
            });
        }
        if !self.open.is_empty() && TERMS.iter().any(|term| name.eq_ignore_ascii_case(term)) {
            return Some(Err(format!(
                "found @{name} in a branch, expected it before @either or after @end"
            )));
        }
        if let Some(stated) = self.terms.state(name, rest) {
            return Some(stated.map_err(String::from));
        }
        if name.eq_ignore_ascii_case("regions") {
            let labels = rest
                .chars()
                .filter(|&c| !c.is_whitespace() && !matches!(c, '/' | ',' | '|'));
            let labels = Vec::from_iter(labels.map(|label| Some(label).filter(|_| label != '.')));
            return Some(Regions::of_labels(&labels).and_then(|regions| self.set_regions(regions)));
        }
        Some(read_rule(rules::kind_named(name)?, rest).and_then(|rule| self.push(rule)))
    }

    /// Takes `either`, `or` or `end`.
    fn branch(&mut self, word: &str) -> Result<(), String> {
        match (word, self.open.len()) {
            ("either", DEEPEST..) => {
                return Err(format!(
                    "found @either nested deeper than the limit of {DEEPEST}"
                ));
            }
            ("either", _) => self.open.push(vec![Vec::new()]),
            (_, 0) => self.has_stray = true,
            _ if self.current().is_empty() => {
                return Err(format!(
                    "found @{word} after an empty branch, expected a rule"
                ));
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
        self.open
            .last_mut()
            .and_then(|branches| branches.last_mut())
            .unwrap_or(&mut self.rules)
    }

    pub fn set_regions(&mut self, regions: Regions) -> Result<(), String> {
        (self.terms.shape, self.terms.has_rules) = (Some(regions.shape()), true);
        let earlier = self.regions.replace(regions);
        earlier.map_or(Ok(()), |_| {
            Err("found @regions twice, expected once for a grid".into())
        })
    }

    pub fn push(&mut self, rule: Rule) -> Result<(), String> {
        self.named += rule.weight();
        if self.named > MOST_NAMED {
            return Err(too_many());
        }
        self.terms.has_rules = true;
        self.current().push(rule);
        Ok(())
    }

    /// Adds a rule that has at most one number, and one group of cells.
    pub fn state(
        &mut self,
        name: &str,
        number: Option<Number>,
        places: Vec<Place>,
    ) -> Result<(), String> {
        let kind =
            rules::kind_named(name).ok_or_else(|| format!("found '{name}', which is no rule"))?;
        self.push(Rule::new(
            kind,
            Vec::from_iter(number),
            Vec::from_iter(Some(places).filter(|places| !places.is_empty())),
        ))
    }

    /// The empty grid that the statement applies to if no cells are written.
    pub fn empty_grid(&self, terms: Terms) -> Puzzle {
        let terms = self.terms.or(terms);
        let shape = terms
            .sides()
            .next()
            .and_then(|side| terms.shape_of(side))
            .unwrap_or(Shape::STANDARD);
        let mut puzzle = Puzzle::empty(
            terms
                .overlap
                .and_then(|_| terms.overlapping())
                .unwrap_or(shape),
        );
        puzzle.symbols = terms
            .symbols
            .filter(|symbols| symbols.side() == shape.side())
            .unwrap_or(puzzle.symbols);
        puzzle
    }

    /// The puzzle with these regions, and these rules after its own.
    pub fn apply(self, mut puzzle: Puzzle) -> Result<Puzzle, Misfit> {
        let misfit = |rule, cause| Misfit { rule, cause };
        if self.has_stray || !self.open.is_empty() {
            return Err(misfit(None, "found a part of a choice, expected @either, its branches with @or between, and @end".into()));
        }
        if self.regions.is_some()
            && (puzzle.shape.has_several_grids() || self.terms.overlap.is_some())
        {
            return Err(misfit(
                None,
                "found @regions, but grids that overlap have boxes".into(),
            ));
        }
        if let Some(overlap) = self.terms.overlap {
            let grid = self
                .terms
                .sides()
                .next()
                .and_then(|side| self.terms.shape_of(side));
            let board = grid
                .unwrap_or(puzzle.shape)
                .overlapping(overlap)
                .map_err(|cause| misfit(None, cause.into()))?;
            if board != puzzle.shape {
                return Err(misfit(
                    None,
                    format!(
                        "found {} cells, expected the {} of @{overlap}",
                        puzzle.shape.cells(),
                        board.cells()
                    ),
                ));
            }
        }
        if let Some(side) = self.terms.sides().find(|&side| side != puzzle.side()) {
            return Err(misfit(
                None,
                format!(
                    "found {} cells, expected {}",
                    puzzle.shape.cells(),
                    side * side
                ),
            ));
        }
        for (index, rule) in self.rules.iter().enumerate() {
            rule.check_form(puzzle.shape)
                .map_err(|cause| misfit(Some(index), cause))?;
            if puzzle.symbols.is_from_zero()
                && (rule.kind.form.1 != Cells::None || !rule.numbers.is_empty())
            {
                return Err(misfit(
                    Some(index),
                    format!(
                        "found the symbols {}, but rules count digits from 1",
                        puzzle.symbols
                    ),
                ));
            }
        }
        if let Some(regions) = self.regions {
            puzzle = puzzle.with_regions(regions);
        }
        Ok(puzzle.with_more_rules(self.rules))
    }
}

fn too_many() -> String {
    format!("found rules that name more cells and numbers than the limit of {MOST_NAMED}")
}

/// Parses a cell's name such as `r4c7`, in either case. The cell may lie outside the grid.
pub(crate) fn place_named(word: &str) -> Option<Place> {
    let (row, column) = word.strip_prefix(['r', 'R'])?.split_once(['c', 'C'])?;
    let index = |digits: &str| {
        digits
            .parse::<u8>()
            .ok()
            .filter(|number| (1..100).contains(number))
            .map(|number| number - 1)
    };
    Some(Place {
        row: index(row)?,
        column: index(column)?,
    })
}

fn read_rule(kind: &'static Kind, mut text: &str) -> Result<Rule, String> {
    let mut pattern = None;
    if kind.form.0 == Numbers::Pattern {
        let (own, cells) = text.split_once(char::is_whitespace).unwrap_or((text, ""));
        (pattern, text) = (Some(Pattern::new(own)?), cells);
    }
    let (mut numbers, mut groups) = (Vec::new(), Vec::new());
    let mut earlier = 0;
    for part in text.split('/') {
        let mut places = Vec::new();
        for word in part
            .split(|c: char| c.is_whitespace() || matches!(c, ',' | ':'))
            .filter(|word| !word.is_empty())
        {
            if earlier + places.len() > MOST_NAMED {
                return Err(too_many());
            }
            if word.starts_with(|c: char| c.is_ascii_digit())
                && places.is_empty()
                && groups.is_empty()
            {
                let (read, expected) = match kind.form.0.are_groups() {
                    true => (
                        read_group(word).map(|group| vec![group.0 as Number]),
                        "digits such as 147, 1-3 or 1+12",
                    ),
                    false => (
                        word.split('-').map(|part| part.parse().ok()).collect(),
                        "a whole number",
                    ),
                };
                numbers.extend(
                    read.ok_or_else(|| format!("found '{word:.20}', expected {expected}"))?,
                );
            } else {
                places.extend(read_places(word).ok_or_else(|| format!("found '{word:.20}', expected a cell such as r4c7, or a straight run such as r1c1-r1c3"))?);
            }
        }
        earlier += places.len();
        groups.push(places);
    }
    groups.retain(|group| !group.is_empty() || text.contains('/'));
    Ok(Rule {
        pattern,
        ..Rule::new(kind, numbers, groups)
    })
}

/// Digits with nothing between, or numbers and ranges with `+` between.
fn read_group(word: &str) -> Option<Values> {
    let parts = word.split_inclusive(|c| c == '+' || !word.contains(['+', '-']));
    let value = |number: &str| {
        number
            .parse()
            .ok()
            .filter(|value| (1..=*Shape::SIDES.end()).contains(value))
    };
    parts
        .map(|part| part.trim_end_matches('+'))
        .try_fold(Values::NONE, |group, part| {
            let (low, high) = part.split_once('-').unwrap_or((part, part));
            let range = Values::up_to(value(high)?) - Values::up_to(value(low)? - 1);
            (!range.is_empty()).then_some(group | range)
        })
}

/// One cell, or a path of straight runs such as `r1c1-r1c3-r3c3`.
fn read_places(word: &str) -> Option<Vec<Place>> {
    let mut corners = word.split('-').map(place_named);
    let mut places = vec![corners.next()??];
    for corner in corners.take(MOST_NAMED) {
        let (mut place, corner) = (places[places.len() - 1], corner?);
        let [down, right] = place.toward(corner)?;
        while place != corner {
            place = Place {
                row: place.row.wrapping_add_signed(down),
                column: place.column.wrapping_add_signed(right),
            };
            places.push(place);
        }
    }
    Some(places)
}

/// A puzzle's regions and rules, each written with its `@`.
pub(crate) fn annotations(puzzle: &Puzzle) -> impl Iterator<Item = String> {
    let regions = puzzle.regions();
    let labels = || {
        let label = |place| {
            regions
                .of(place)
                .map_or('.', |region| LABELS[region].into())
        };
        let labels = Vec::from_iter(puzzle.shape.places().map(label));
        format!(
            "@regions {}",
            Vec::from_iter(labels.chunks(puzzle.side()).map(String::from_iter)).join(" ")
        )
    };
    (!regions.are_boxes())
        .then(labels)
        .into_iter()
        .chain(puzzle.rules().iter().map(|rule| format!("@{rule}")))
}

/// Writes the rule as it is typed, without the `@`.
impl fmt::Display for Rule {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(self.kind.name)?;
        for (index, branch) in self.branches.iter().enumerate() {
            branch.iter().try_for_each(|rule| write!(f, " @{rule}"))?;
            f.write_str(if index + 1 < self.branches.len() {
                " @or"
            } else {
                " @end"
            })?;
        }
        self.pattern
            .iter()
            .try_for_each(|pattern| write!(f, " {}", pattern.text()))?;
        for ((index, number), group) in self.numbers.iter().enumerate().zip(self.digit_groups()) {
            match self.kind.form.0 {
                Numbers::Pairs if index % 2 == 1 => write!(f, "-{number}")?,
                form if form.are_groups() => write!(f, " {group}")?,
                _ => write!(f, " {number}")?,
            }
        }
        if let (Cells::Across | Cells::Diagonal, [first, .., last]) =
            (self.kind.form.1, self.cells())
        {
            return write!(f, " {first}-{last}");
        }
        for (index, group) in self.groups.iter().enumerate() {
            f.write_str(if index > 0 { " /" } else { "" })?;
            group.iter().try_for_each(|place| write!(f, " {place}"))?;
        }
        Ok(())
    }
}
