//! From f-puzzles' JSON to a puzzle. An unknown key is an error, since it may be a rule.

use serde_json::Value;

use super::drawings::{DRAWINGS, is_note, may_hide_rule};
use super::keys::{CELL_NOTES, DIRECTIONS, FIELDS, Holder, KEYS, NEGATIVES, NOTES};
use crate::grid::rules::{self, Cells, Kind, Number, Numbers};
use crate::grid::{Place, Puzzle, Regions, Rule, Shape, Values};
use crate::read::foreign::imported::{Extras, Imported};
use crate::read::foreign::values::{is_unused, list, number, text, unexpected};
use crate::read::notation::statement::{Statement, place_named};

pub(crate) fn read(json: &Value) -> Result<Imported, String> {
    let shape = number(&json["size"])
        .ok()
        .flatten()
        .and_then(|side| Shape::of_any_side(side.try_into().ok()?));
    let (object, shape) = json
        .as_object()
        .zip(shape)
        .ok_or("found no 'size' from 4 to 25 in f-puzzles data")?;
    let mut statement = Statement::default();
    let mut notes = Vec::new();
    let (puzzle, mut drawing) = read_grid(&json["grid"], shape, &mut statement, &mut notes)?;
    for (key, value) in object
        .iter()
        .filter(|(key, value)| !is_unused(value) && !NOTES.contains(&key.as_str()))
    {
        if let Some(key) = DRAWINGS.into_iter().find(|drawn| drawn == key) {
            let drawings = list(value).map_err(|cause| under(key, &cause))?;
            drawing = drawing.or(drawings
                .iter()
                .any(|drawing| may_hide_rule(key, drawing, object))
                .then_some(key));
            continue;
        }
        for rule in read_key(key, value, shape)? {
            rule.check_form(shape).map_err(|cause| under(key, &cause))?;
            statement.push(rule)?;
        }
    }
    let puzzle = statement.apply(puzzle).map_err(|misfit| misfit.cause)?;
    // Rule sentences that ninefold wrote only repeat the keys. They are recognised by their start.
    let is_ours = |line: &&str| {
        line.split_once(": ").is_some_and(|(name, words)| {
            let mut own = puzzle
                .rules()
                .iter()
                .filter(|rule| rule.kind.name == name)
                .map(|rule| rule.words(shape.side()));
            let usual = rules::kind_named(name)
                .filter(|kind| kind.name == name)
                .map(|kind| Rule::new(kind, Vec::new(), Vec::new()));
            let is_alike = |own: String| words.get(..15) == own.get(..15);
            own.any(is_alike) || usual.is_some_and(|rule| is_alike(rule.words(shape.side())))
        })
    };
    let texts = [&json["ruleset"], &json["metadata"]["rules"]]
        .into_iter()
        .filter_map(Value::as_str);
    let words = Vec::from_iter(texts.flat_map(str::lines).filter(|line| !is_ours(line)))
        .join("\n")
        .trim()
        .to_owned();
    let [title, author] =
        ["title", "author"].map(|key| text(json.get(key).unwrap_or(&json["metadata"][key])));
    Ok(Imported {
        solution: [&json["solution"], &json["metadata"]["solution"]]
            .into_iter()
            .find_map(|value| solution(value, shape))
            .map(|digits| Puzzle::of_givens(shape, puzzle.symbols, digits)),
        puzzle,
        unread: drawing
            .map(|key| format!("drawings under '{key}'"))
            .or((!words.is_empty()).then(|| "words under 'ruleset'".into())),
        extras: Extras {
            title,
            author,
            words,
            notes,
        },
    })
}

/// The setter's solution, if it is whole: a list, or digits in a string.
fn solution(value: &Value, shape: Shape) -> Option<Vec<u8>> {
    let numbers: Vec<Number> = match value {
        Value::String(text) => text
            .split_inclusive(|c| c == ',' || !text.contains(','))
            .map(|cell| cell.trim_matches([',', ' ']).parse().ok())
            .collect::<Option<_>>()?,
        _ => list(value)
            .ok()?
            .iter()
            .map(|cell| number(cell).ok()?)
            .collect::<Option<_>>()?,
    };
    let is_whole = numbers.len() == shape.cells()
        && numbers
            .iter()
            .all(|number| (1..=shape.side() as Number).contains(number));
    is_whole.then(|| numbers.into_iter().map(|number| number as u8).collect())
}

fn under(key: &str, cause: &str) -> String {
    format!("under the key '{key}', {cause}")
}

fn unknown(key: &str) -> String {
    format!("found the unknown key '{key:.40}', which may be a rule")
}

fn place(value: &Value) -> Result<Place, String> {
    value
        .as_str()
        .and_then(place_named)
        .ok_or_else(|| unexpected(value, "a cell such as R4C7"))
}

fn places(value: &Value) -> Result<Vec<Place>, String> {
    list(value)?.iter().map(place).collect()
}

fn kind(name: &str) -> Result<&'static Kind, String> {
    rules::kind_named(name).ok_or_else(|| unknown(name))
}

/// Reads the cells. Also returns the key `c` if any cell is coloured.
fn read_grid(
    grid: &Value,
    shape: Shape,
    statement: &mut Statement,
    notes: &mut Vec<(Place, String, Value)>,
) -> Result<(Puzzle, Option<&'static str>), String> {
    let side = shape.side();
    let is_row = |row: &Value| {
        row.as_array()
            .is_some_and(|cells| cells.len() == side && cells.iter().all(Value::is_object))
    };
    if !grid
        .as_array()
        .is_some_and(|rows| rows.len() == side && rows.iter().all(is_row))
    {
        return Err(under(
            "grid",
            &format!("found something else than {side} rows of {side} objects"),
        ));
    }
    let digit = |value: &Value| {
        let digit = number(value)?.filter(|digit| (1..=side as Number).contains(digit));
        digit
            .map(|digit| digit as u8)
            .ok_or_else(|| unexpected(value, "one of the grid's digits"))
    };
    let (mut cells, mut labels, mut drawing) = (Vec::new(), Vec::new(), None);
    for place in shape.places() {
        let cell = &grid[usize::from(place.row)][usize::from(place.column)];
        let (mut values, mut label) = (Values::up_to(side), Some(shape.box_of(place) as Number));
        let mut read = |key: &str, value: &Value| {
            match key {
                "region" => label = number(value)?,
                _ if is_unused(value) => {}
                // Without `given`, the value is a player's entry and no clue.
                "value" if cell["given"] == true => values &= Values::of(digit(value)?),
                "value" | "given" => {}
                "givenPencilMarks" => {
                    values &= list(value)?.iter().map(digit).collect::<Result<_, _>>()?
                }
                "parity" => {
                    let parity = ["odd", "even"].into_iter().find(|name| {
                        value
                            .as_str()
                            .is_some_and(|text| text.eq_ignore_ascii_case(name))
                    });
                    statement.state(
                        parity.ok_or_else(|| unexpected(value, "Odd or Even"))?,
                        None,
                        vec![place],
                    )?;
                }
                "c" | "cArray" => drawing = Some("c"),
                "centerPencilMarks" | "cornerPencilMarks" => {
                    notes.push((place, key.into(), value.clone()))
                }
                _ if CELL_NOTES.contains(&key) => {}
                _ => return Err(unknown(key)),
            }
            Ok(())
        };
        for (key, value) in cell.as_object().into_iter().flatten() {
            read(key, value).map_err(|cause| format!("at {place}, {cause}"))?;
        }
        cells.push(values);
        labels.push(label);
    }
    statement.set_regions(Regions::of_labels(&labels)?)?;
    Ok((Puzzle::empty(shape).with_cells(&cells), drawing))
}

fn read_key(key: &str, value: &Value, shape: Shape) -> Result<Vec<Rule>, String> {
    let switch = |name| Ok(Rule::new(kind(name)?, Vec::new(), Vec::new()));
    let negative = |word: &Value| {
        let known = NEGATIVES.iter().find(|negative| *word == negative.0);
        switch(
            known
                .ok_or_else(|| unexpected(word, "ratio, xv or difference"))?
                .1,
        )
    };
    let rules = match KEYS.iter().find(|known| known.0 == key) {
        None if key == "negative" => {
            list(value).and_then(|words| words.iter().map(negative).collect())
        }
        None => return Err(unknown(key)),
        Some(&(_, name, Holder::Switch)) if *value == true => switch(name).map(|rule| vec![rule]),
        Some((.., Holder::Switch)) => Err(unexpected(value, "true or false")),
        Some(&(_, name, holder)) => list(value).and_then(|entries| {
            let read = entries
                .iter()
                .map(|entry| read_entry(entry, kind(name)?, holder, shape));
            Ok(read.collect::<Result<Vec<_>, _>>()?.concat())
        }),
    };
    rules.map_err(|cause| under(key, &cause))
}

/// The rules of one entry. As on the site, an entry with an empty number or empty cells states none.
fn read_entry(
    entry: &Value,
    mut own: &'static Kind,
    holder: Holder,
    shape: Shape,
) -> Result<Vec<Rule>, String> {
    let fields = entry
        .as_object()
        .ok_or_else(|| unexpected(entry, "an object"))?;
    if let Some(field) = fields
        .keys()
        .find(|field| !FIELDS.contains(&field.as_str()))
    {
        return Err(unknown(field));
    }
    let (value, cells) = (&entry["value"], || places(&entry["cells"]));
    if own.name == "cage" && is_note(value) {
        return Ok(Vec::new());
    }
    let numbers = match own.form.0 {
        _ if holder == Holder::Letter => Vec::new(),
        Numbers::Digits => list(&entry["values"])?
            .iter()
            .filter_map(|value| number(value).transpose())
            .collect::<Result<_, _>>()?,
        _ => Vec::from_iter(number(value)?.filter(|&number| number != 0 || own.name == "sandwich")),
    };
    if numbers.is_empty() && matches!(own.form.0, Numbers::One | Numbers::Digits)
        || holder == Holder::Letter && is_unused(value)
    {
        return Ok(Vec::new());
    }
    let field = match holder {
        Holder::Lines | Holder::Arrow => "lines",
        Holder::Cell | Holder::Outside => "cell",
        _ => "cells",
    };
    let held = fields
        .get(field)
        .ok_or_else(|| format!("found an entry with no '{field}'"))?;
    let lines = || {
        let lines: Vec<Vec<Place>> = list(held)?.iter().map(places).collect::<Result<_, _>>()?;
        Ok::<_, String>(lines.into_iter().filter(|line| line.len() > 1))
    };
    let groups = match holder {
        Holder::Cell => vec![vec![vec![place(held)?]]],
        Holder::Lines => lines()?.map(|line| vec![line]).collect(),
        Holder::Arrow => {
            let bulb = cells()?;
            own = if bulb.len() == 1 {
                own
            } else {
                kind("pill-arrow")?
            };
            let groups = lines()?.map(|line| vec![bulb.clone(), line[1..].to_vec()]);
            groups
                .map(|groups| {
                    if bulb.len() == 1 {
                        vec![groups.concat()]
                    } else {
                        groups
                    }
                })
                .collect()
        }
        Holder::Clone => vec![vec![cells()?, places(&entry["cloneCells"])?]],
        Holder::Outside => vec![vec![seen_from(entry, own, shape).ok_or_else(|| {
            unexpected(held, "a place beside the grid, and a direction into it")
        })?]],
        Holder::Letter => {
            let letter = value
                .as_str()
                .filter(|letter| ["x", "v", "X", "V"].contains(letter));
            own = kind(letter.ok_or_else(|| unexpected(value, "X or V"))?)?;
            vec![vec![cells()?]]
        }
        Holder::Cells | Holder::Switch => {
            Vec::from_iter(Some(vec![cells()?]).filter(|_| !is_unused(held)))
        }
    };
    Ok(groups
        .into_iter()
        .map(|groups| Rule::new(own, numbers.clone(), groups))
        .collect())
}

/// The cells that a clue outside the grid looks along.
fn seen_from(entry: &Value, kind: &Kind, shape: Shape) -> Option<Vec<Place>> {
    let (row, column) = entry["cell"]
        .as_str()?
        .strip_prefix(['R', 'r'])?
        .split_once(['C', 'c'])?;
    let (row, column) = (
        usize::from(row.parse::<u8>().ok()?),
        usize::from(column.parse::<u8>().ok()?),
    );
    let inward = |line: usize| i8::from(line == 0) - i8::from(line == shape.side() + 1);
    let step @ [down, right] = match kind.form.1 {
        Cells::Diagonal => {
            DIRECTIONS
                .iter()
                .find(|direction| entry["direction"] == direction.0)?
                .1
        }
        _ => Some([inward(row), inward(column)]).filter(|&step| step != [0, 0])?,
    };
    let first = shape.at(
        row.checked_add_signed(down.into())?,
        column.checked_add_signed(right.into())?,
    )?;
    Some(shape.ray(first, step).collect())
}
