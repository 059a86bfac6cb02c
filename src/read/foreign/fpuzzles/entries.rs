//! From the entries under one of f-puzzles' keys to rules.

use super::drawings::is_note;
use super::keys::{DIRECTIONS, FIELDS, Holder, KEYS, Key, NEGATIVES};
use crate::grid::rules::Numbers;
use crate::grid::{Place, Rule, Shape};
use crate::read::foreign::imported::seen_from;
use crate::read::foreign::values::{each, is_among, is_unused, number, numbers, unexpected};
use crate::read::notation::statement::{place_named, row_and_column};
use serde_json::Value;

pub(super) fn under(key: &str, cause: &str) -> String {
    format!("under the key '{key}', {cause}")
}

pub(super) fn unknown(key: &str) -> String {
    format!("found the unknown key '{key:.40}', which may be a rule")
}

fn place(value: &Value) -> Result<Place, String> {
    let place = value.as_str().and_then(place_named);
    place.ok_or_else(|| unexpected(value, "a cell such as R4C7"))
}

pub(super) fn read_key(key: &str, value: &Value, shape: Shape) -> Result<Vec<Rule>, String> {
    let switch = |name| Rule::on(name, &[], Vec::new());
    let negative = |word: &Value| match NEGATIVES.iter().find(|own| *word == own.0) {
        Some(&(_, name)) => Ok(switch(name)),
        None => Err(unexpected(word, "ratio, xv or difference")),
    };
    let rules = match KEYS.iter().find(|known| known.0 == key) {
        None if key == "negative" => each(value, negative),
        None => return Err(unknown(key)),
        Some(&(_, name, Holder::Switch)) if *value == true => Ok(vec![switch(name)]),
        Some((.., Holder::Switch)) => Err(unexpected(value, "true or false")),
        Some(key) => each(value, |entry| read_entry(entry, key, shape)).map(|all| all.concat()),
    };
    rules.map_err(|cause| under(key, &cause))
}

/// The rules of one entry. As on the site, an entry with an empty number or empty cells states none.
fn read_entry(entry: &Value, &(_, name, holder): &Key, shape: Shape) -> Result<Vec<Rule>, String> {
    let Value::Object(fields) = entry else {
        return Err(unexpected(entry, "an object"));
    };
    if let Some(field) = fields.keys().find(|own| !is_among(own, FIELDS)) {
        return Err(unknown(field));
    }
    let (value, form) = (&entry["value"], Rule::on(name, &[], Vec::new()).kind.form.0);
    if name == "cage" && is_note(value) || holder == Holder::Letter && is_unused(value) {
        return Ok(Vec::new());
    }
    let numbers = match form {
        _ if holder == Holder::Letter => Vec::new(),
        Numbers::Digits => numbers(&entry["values"])?,
        _ => Vec::from_iter(number(value)?.filter(|&number| number != 0 || name == "sandwich")),
    };
    if numbers.is_empty() && matches!(form, Numbers::One | Numbers::Digits) {
        return Ok(Vec::new());
    }
    let field = match holder {
        Holder::Lines | Holder::Arrow => "lines",
        Holder::Cell | Holder::Outside => "cell",
        _ => "cells",
    };
    let Some(held) = fields.get(field) else {
        return Err(format!("found an entry with no '{field}'"));
    };
    let places = |value: &Value| each(value, place);
    let lines = || each(held, places).map(|lines| lines.into_iter().filter(|line| line.len() > 1));
    let rule = |name, groups| Rule::named(name, numbers.clone(), groups);
    Ok(match holder {
        Holder::Cell => vec![rule(name, vec![vec![place(held)?]])],
        Holder::Lines => lines()?.map(|line| rule(name, vec![line])).collect(),
        Holder::Arrow => {
            let bulb = places(&entry["cells"])?;
            let arrow = |line: Vec<Place>| match bulb.len() {
                1 => rule(name, vec![[&bulb, &line[1..]].concat()]),
                _ => rule("pill-arrow", vec![bulb.clone(), line[1..].into()]),
            };
            lines()?.map(arrow).collect()
        }
        Holder::Clone => {
            let twins = vec![places(held)?, places(&entry["cloneCells"])?];
            vec![rule(name, twins)]
        }
        Holder::Outside => {
            let lack = || unexpected(held, "a place beside the grid, and a direction into it");
            let line = outside(entry, name == "little-killer", shape).ok_or_else(lack)?;
            vec![rule(name, vec![line])]
        }
        Holder::Letter => match value.as_str() {
            Some("x" | "X") => vec![rule("x", vec![places(held)?])],
            Some("v" | "V") => vec![rule("v", vec![places(held)?])],
            _ => return Err(unexpected(value, "X or V")),
        },
        Holder::Cells | Holder::Switch => match places(held)? {
            cells if cells.is_empty() => Vec::new(),
            cells => vec![rule(name, vec![cells])],
        },
    })
}

/// The cells that a clue outside the grid looks along.
fn outside(entry: &Value, is_diagonal: bool, shape: Shape) -> Option<Vec<Place>> {
    let clue = <[u8; 2]>::from(row_and_column(entry["cell"].as_str()?)?).map(usize::from);
    let inward = clue.map(|line| i8::from(line == 0) - i8::from(line == shape.side() + 1));
    let step = match is_diagonal {
        true => DIRECTIONS.iter().find(|own| entry["direction"] == own.0)?.1,
        false => (inward != [0, 0]).then_some(inward)?,
    };
    seen_from(clue, step, shape)
}
