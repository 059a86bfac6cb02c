//! From one of ISS's items to our rules.

use std::collections::BTreeSet;

use super::arguments::{self, across, cell, cells, decoded, diagonal, number, sextets, unexpected};
use crate::grid::rules::{Cells, Kind, Numbers, Pattern};
use crate::grid::{Number, Place, Rule, Shape, Values, rules};
use crate::read::foreign::imported::lacking;
use crate::read::{Cause, quoted};

/// Items that are our rule of the same name. Its form says what their arguments are.
const SAME: &str = "AntiKing AntiKnight Arrow Between BlackDot Cage CountingCircles DoubleArrow Entropic Lockout \
    Lunchbox Modular NumberedRoom Palindrome Renban Skyscraper Sum SumLine Thermo V Whisper WhiteDot Windoku X XSum Zipper";

/// Likewise, under another name.
const RENAMED: [(&str, &str); 7] = [
    ("AllDifferent", "distinct"),
    ("AntiConsecutive", "non-consecutive"),
    ("DisjointSets", "disjoint-groups"),
    ("GlobalEntropy", "every-2x2"),
    ("GreaterThan", "less-than"),
    ("RegionSumLine", "region-sum"),
    ("StrictXV", "all-xv"),
];

/// The rules that make one of ISS's constraints. Within `.Or`, each constraint is a branch.
pub(super) type Constraint = Vec<Rule>;

fn kind_of(name: &str) -> Option<&'static Kind> {
    let same = SAME.split(' ').find(|&own| own == name);
    let renamed = RENAMED.iter().find(|own| own.0 == name);
    rules::kind_named(same.or(renamed.map(|own| own.1))?)
}

/// The constraints of an item. Most items are one.
pub(super) fn of_item(name: &str, list: &[&str], shape: Shape) -> Result<Vec<Constraint>, Cause> {
    let (mut rules, kind) = (Vec::new(), kind_of(name));
    match (name, list, kind) {
        ("", ..) => return list.iter().map(|clue| given(clue, shape)).collect(),
        ("Pair" | "PairX" | "Binary" | "BinaryX", [table, lines @ ..], _) => {
            return pairs(name, table, lines, shape);
        }
        ("Regex", [pattern, lines @ ..], _) if shape.side() <= 9 => {
            let pattern = Pattern::new(&decoded(pattern)?)?;
            for line in arguments::lines(lines, shape)? {
                let mut rule = Rule::on("regex", &[], line);
                rule.pattern = Some(pattern.clone());
                rules.push(rule);
            }
        }
        // A row or a column may have a clue at either end.
        (_, [line, clues @ ..], Some(kind)) if kind.form.1 == Cells::Across && clues.len() <= 2 => {
            let mut line = across(line, shape)?;
            for clue in clues {
                if !clue.is_empty() {
                    rules.push(Rule::on(kind.name, &[number(clue)?], line.clone()));
                }
                line.reverse();
            }
        }
        (.., Some(kind)) => return Ok(vec![of_kind(name, kind, list, shape)?]),
        (.., None) => return Ok(vec![of_other(name, list, shape)?]),
    }
    Ok(rules.into_iter().map(|rule| vec![rule]).collect())
}

fn unknown(name: &str) -> Cause {
    lacking(&format!("ISS's rule {}", quoted(name)))
}

/// An item that is one of our kinds, whose arguments are any number and then cells.
fn of_kind(name: &str, kind: &Kind, list: &[&str], shape: Shape) -> Result<Constraint, Cause> {
    let is_closed = list.len() > 3 && list.get(usize::from(name == "SumLine")) == list.last();
    let (numbers, cells) = match (name, list) {
        ("RegionSumLine" | "SumLine", _) if is_closed => {
            return Err(lacking(&format!("a {name} that ends on its first cell")));
        }
        ("Sum", [total, ..]) if total.contains('=') => return Err(lacking("a Sum with weights")),
        _ if kind.form.1 == Cells::Two || name == "GreaterThan" => {
            let rules = between_neighbours(kind, &cells(list, shape)?, shape);
            let rules = Some(rules).filter(|rules| !rules.is_empty());
            return rules.ok_or_else(|| unexpected(name, "cells that are neighbours"));
        }
        _ if matches!(kind.form.0, Numbers::None | Numbers::Groups) => (None, cells(list, shape)?),
        ("Whisper", [first, ..]) if cell(first, shape).is_ok() => (Some(5), cells(list, shape)?),
        ("SumLine", [total, line @ .., "LOOP"]) if line.len() > 2 => {
            let closed = [line, &line[..1]].concat();
            (Some(number(total)?), cells(&closed, shape)?)
        }
        ("Cage" | "Sum", [total, rest @ ..]) => return total_of(kind, total, cells(rest, shape)?),
        (_, [first, rest @ ..]) if kind.form.1 != Cells::Across => {
            (Some(number(first)?), cells(rest, shape)?)
        }
        _ => return Err(unknown(name)),
    };
    let usual = match name {
        "Whisper" => Some(shape.side().div_ceil(2) as Number),
        "Lockout" => Some(shape.side() as Number / 2),
        "Modular" => Some(3),
        _ => None,
    };
    let own = numbers.filter(|_| numbers != usual);
    Ok(vec![Rule::on(kind.name, own.as_slice(), cells)])
}

/// A cage or a sum, in which a cell counts as often as it is listed. A cage with the total 0 has none.
fn total_of(kind: &Kind, total: &str, cells: Vec<Place>) -> Result<Constraint, Cause> {
    let is_cage = kind.name == "cage";
    let once = Vec::from_iter(BTreeSet::from_iter(cells.clone()));
    let has_repeats = once.len() < cells.len();
    let total = match total {
        "" if is_cage && !has_repeats => None,
        _ => Some(number(total)?).filter(|&total| total != 0 || !is_cage),
    };
    if !has_repeats {
        return Ok(vec![Rule::on(kind.name, total.as_slice(), cells)]);
    }
    let sum = total.map(|total| Rule::on("weighted-sum", &[total], cells));
    let distinct = is_cage.then(|| Rule::on("distinct", &[], once));
    Ok(sum.into_iter().chain(distinct).collect())
}

/// A rule for each two of the cells that are neighbours, from the later to the earlier.
fn between_neighbours(kind: &Kind, cells: &[Place], shape: Shape) -> Vec<Rule> {
    let mut rules = Vec::new();
    for (index, &later) in cells.iter().enumerate() {
        let is_next = |&&own: &&Place| shape.neighbours(later).any(|next| next == own);
        let rule = |&earlier| Rule::on(kind.name, &[], vec![later, earlier]);
        rules.extend(cells[..index].iter().filter(is_next).map(rule));
    }
    rules
}

/// An item whose arguments are a case of their own.
fn of_other(name: &str, list: &[&str], shape: Shape) -> Result<Constraint, Cause> {
    let cells = |names| cells(names, shape);
    let across = |name| across(name, shape);
    let everywhere = |name| Rule::on(name, &[], Vec::new());
    let rule = match (name, list) {
        ("Sandwich", [total, line]) => Rule::on("sandwich", &[number(total)?], across(line)?),
        ("LittleKiller", [total, first]) => {
            Rule::on("little-killer", &[number(total)?], diagonal(first, shape)?)
        }
        ("Diagonal", ["1"]) => everywhere("diagonal-up"),
        ("Diagonal", ["-1"]) => everywhere("diagonal-down"),
        ("StrictKropki", []) => {
            return Ok(["non-consecutive", "all-black-dots"].map(everywhere).into());
        }
        ("GlobalMod", []) => {
            let group = |first| Values::from_iter((first..=shape.side() as u8).step_by(3));
            let groups = [1, 2, 3].map(|first| group(first).0 as Number);
            Rule::on("every-2x2", &groups, Vec::new())
        }
        ("Indexing", ["R", rest @ ..]) => Rule::on("row-index", &[], cells(rest)?),
        ("Indexing", ["C", rest @ ..]) => Rule::on("column-index", &[], cells(rest)?),
        ("PillArrow", [size @ ("2" | "3"), rest @ ..]) if rest.len() > number(size)? as usize => {
            let mut pill = cells(rest)?;
            let shaft = pill.split_off(number(size)? as usize);
            pill.sort_unstable();
            Rule::named("pill-arrow", Vec::new(), vec![pill, shaft])
        }
        ("Quad", [corner, digits @ ..]) => {
            let corner = cell(corner, shape)?;
            let moved = |[row, column]: [u8; 2]| Place { row, column }.moved_by(corner);
            let square = [[0, 0], [0, 1], [1, 0], [1, 1]].map(moved).into();
            let digits: Result<Vec<_>, _> = digits.iter().copied().map(number).collect();
            Rule::on("quadruple", &digits?, square)
        }
        ("EqualSum", _) => {
            let groups = list.split(|own| *own == "-").map(cells);
            Rule::named("equal-sums", Vec::new(), groups.collect::<Result<_, _>>()?)
        }
        ("SameValues", [sets, rest @ ..])
            if rest.len() > 1 && number(sets)? as usize == rest.len() =>
        {
            let equal = Vec::from_iter((1..=shape.side() as Number).flat_map(|digit| [digit; 2]));
            Rule::on("pairs", &equal, cells(rest)?)
        }
        _ => return Err(unknown(name)),
    };
    Ok(vec![rule])
}

/// A cell with the digits that it may hold, such as `R4C7_2_4`.
fn given(clue: &str, shape: Shape) -> Result<Constraint, Cause> {
    let mut parts = clue.split('_');
    let cell = cell(parts.next().unwrap_or_default(), shape)?;
    let is_digit = |&digit: &u8| (1..=shape.side()).contains(&digit.into());
    let digits = parts.map(|part| part.parse().ok().filter(is_digit));
    let digits: Option<Values> = digits.collect();
    let digits = digits.ok_or_else(|| unexpected(clue, "the grid's digits"))?;
    Ok(vec![Rule::on("digit", &[digits.0 as Number], vec![cell])])
}

/// The table has a bit for each two digits. With an `X`, it holds between all of a line's cells.
fn pairs(name: &str, table: &str, lines: &[&str], shape: Shape) -> Result<Vec<Constraint>, Cause> {
    let (side, is_between_all) = (shape.side(), name.ends_with('X'));
    let bits = sextets(table, if name.starts_with("Pair") { "-_" } else { "_-" })?;
    let is_set = |bit: &usize| bits.get(bit / 6).unwrap_or(&0) >> (bit % 6) & 1 == 1;
    let pair = |bit: usize| [bit / side, bit % side].map(|digit| digit as Number + 1);
    let pairs = Vec::from_iter((0..side * side).filter(is_set).map(pair));
    let are_apart = |&[a, b]: &[Number; 2]| (a - b).abs() > 1;
    let is_nabner = pairs.len() == (side - 1) * (side - 2) && pairs.iter().all(are_apart);

    let mut lines = arguments::lines(lines, shape)?;
    if is_between_all && lines.iter().any(|line| line.len() > side) {
        return Err(lacking(&format!("a {name} on more than {side} cells")));
    }
    lines.retain(|line| line.len() > 1);
    let along = |path| Rule::on("pairs", pairs.as_flattened(), path);
    let of_line = |line: Vec<Place>| {
        // Such a table is symmetric, so one path may go from each cell to every later one and back.
        let to_and_fro = |at: usize| {
            let later = line[at + 1..].iter();
            later.flat_map(|&other| [line[at], other]).collect()
        };
        match (is_between_all, is_nabner) {
            (true, true) => vec![Rule::on("nabner", &[], line)],
            (true, false) => (0..line.len() - 1).map(to_and_fro).map(along).collect(),
            (false, _) => vec![along(line)],
        }
    };
    Ok(lines.into_iter().map(of_line).collect())
}
