//! A rule as it is typed: its name, then any pattern or numbers, then its groups of cells.

use std::fmt;

use super::statement::place_named;
use crate::grid::rules::{Cells, Kind, Numbers, Pattern};
use crate::grid::{Number, Place, Rule, Shape, Values};

/// The most cells and numbers that the rules of a puzzle may name in all.
const MOST_NAMED: usize = 20_000;
const CELLS: &str = "a cell such as r4c7, or a straight run such as r1c1-r1c3";
const GROUP: &str = "digits such as 147, 1-3 or 1+12";

pub(super) fn check_limit(named: usize) -> Result<(), String> {
    (named <= MOST_NAMED).then_some(()).ok_or_else(|| {
        format!("found rules that name more cells and numbers than the limit of {MOST_NAMED}")
    })
}

/// Reads what follows a rule's name.
pub(super) fn read(kind: &'static Kind, mut text: &str) -> Result<Rule, String> {
    let mut rule = Rule::bare(kind);
    if kind.form.0 == Numbers::Pattern {
        let (pattern, cells) = text.split_once(char::is_whitespace).unwrap_or((text, ""));
        (rule.pattern, text) = (Some(Pattern::new(pattern)?), cells);
    }
    let mut named = 0;
    for part in text.split('/') {
        let mut places = Vec::new();
        let words = part.split(|c: char| c.is_whitespace() || matches!(c, ',' | ':'));
        for word in words.filter(|word| !word.is_empty()) {
            check_limit(named + places.len())?;
            let expected = |what| format!("found '{word:.20}', expected {what}");
            let is_before_cells = places.is_empty() && rule.groups.is_empty();
            if !is_before_cells || !word.starts_with(|c: char| c.is_ascii_digit()) {
                places.extend(read_places(word).ok_or_else(|| expected(CELLS))?);
            } else if kind.form.0.are_groups() {
                let group = read_group(word).ok_or_else(|| expected(GROUP))?;
                rule.numbers.push(group.0 as Number);
            } else {
                for part in word.split('-') {
                    let number = part.parse().map_err(|_| expected("a whole number"))?;
                    rule.numbers.push(number);
                }
            }
        }
        named += places.len();
        if !places.is_empty() || text.contains('/') {
            rule.groups.push(places);
        }
    }
    Ok(rule)
}

/// Digits with nothing between, or numbers and ranges with `+` between.
fn read_group(word: &str) -> Option<Values> {
    let (mut group, values) = (Values::NONE, 1..=*Shape::SIDES.end());
    let value = |number: &str| number.parse().ok().filter(|own| values.contains(own));
    for part in word.split_inclusive(|c| c == '+' || !word.contains(['+', '-'])) {
        let part = part.trim_end_matches('+');
        let (low, high) = part.split_once('-').unwrap_or((part, part));
        let range = Values::up_to(value(high)?) - Values::up_to(value(low)? - 1);
        group |= (!range.is_empty()).then_some(range)?;
    }
    Some(group)
}

/// One cell, or a path of straight runs such as `r1c1-r1c3-r3c3`.
fn read_places(word: &str) -> Option<Vec<Place>> {
    let mut corners = word.split('-').map(place_named);
    let mut place = corners.next()??;
    let mut places = vec![place];
    for corner in corners.take(MOST_NAMED) {
        let [down, right] = place.toward(corner?)?;
        while Some(place) != corner {
            place.row = place.row.wrapping_add_signed(down);
            place.column = place.column.wrapping_add_signed(right);
            places.push(place);
        }
    }
    Some(places)
}

/// Writes the rule as it is typed, without the `@`.
impl fmt::Display for Rule {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let (numbers, cells) = self.kind.form;
        f.write_str(self.kind.name)?;
        for (index, branch) in self.branches.iter().enumerate() {
            branch.iter().try_for_each(|rule| write!(f, " @{rule}"))?;
            let is_last = index + 1 == self.branches.len();
            f.write_str(if is_last { " @end" } else { " @or" })?;
        }
        if let Some(pattern) = &self.pattern {
            write!(f, " {}", pattern.text)?;
        }
        for ((index, number), group) in self.numbers.iter().enumerate().zip(self.digit_groups()) {
            match numbers {
                Numbers::Pairs if index % 2 == 1 => write!(f, "-{number}")?,
                Numbers::Group | Numbers::Groups => write!(f, " {group}")?,
                _ => write!(f, " {number}")?,
            }
        }
        if let (Cells::Across | Cells::Diagonal, [first, .., last]) = (cells, self.cells()) {
            return write!(f, " {first}-{last}");
        }
        for (index, group) in self.groups.iter().enumerate() {
            f.write_str(if index > 0 { " /" } else { "" })?;
            group.iter().try_for_each(|place| write!(f, " {place}"))?;
        }
        Ok(())
    }
}
