//! From a puzzle to f-puzzles' JSON, and a link that holds it.

use serde_json::{Value, json};

use crate::grid::english::list;
use crate::grid::rules::{Cells, Constraint, Numbers};
use crate::grid::{Grid, Place, Puzzle, Rule, Shape, shape::Step};
use crate::read::foreign::fpuzzles::drawings::picture;
use crate::read::foreign::fpuzzles::keys::{DIRECTIONS, Holder, KEYS, NEGATIVES};
use crate::read::foreign::{Extras, payload::LONGEST_PAYLOAD};

/// The error says what the format cannot hold.
type Written<T> = Result<T, String>;

/// A link that f-puzzles and SudokuPad open.
pub(crate) fn link(grid: &Grid, solution: Option<&Grid>, extras: &Extras) -> Written<String> {
    let payload = lz_str::compress_to_base64(&json(grid, solution, extras)?.to_string());
    let payload = payload.trim_end_matches('=');
    if payload.len() > LONGEST_PAYLOAD {
        return Err(format!(
            "a link has no room for this puzzle; the limit is {LONGEST_PAYLOAD} characters"
        ));
    }
    Ok(format!("https://www.f-puzzles.com/?load={payload}"))
}

fn json(grid: &Grid, solution: Option<&Grid>, extras: &Extras) -> Written<Value> {
    let puzzle = &grid.as_written();
    if puzzle.shape.has_several_grids() {
        return Err("f-puzzles has no grids that overlap".into());
    }
    let mut json = json!({"size": puzzle.side(), "grid": rows(puzzle)?});
    let mut note = |place: Place, key: &str, note: Value| {
        json["grid"][usize::from(place.row)][usize::from(place.column)][key] = note;
    };
    // Pencil marks that are no part of the puzzle are a player's.
    if grid.puzzle().has_marks() && !puzzle.has_marks() {
        let cells = puzzle.shape.places().zip(grid.puzzle().cells());
        for (place, values) in cells.filter(|(_, values)| values.has_several()) {
            note(place, "centerPencilMarks", values.iter().collect());
        }
    }
    for (place, key, value) in &extras.notes {
        note(*place, key, value.clone());
    }
    for rule in puzzle.rules() {
        add_rule(&mut json, rule, puzzle)
            .ok_or_else(|| format!("f-puzzles has no rule like @{rule}"))?;
    }
    let ruleset = [extras.words.clone(), ruleset(puzzle)].join("\n");
    let texts = [&extras.title, &extras.author, ruleset.trim()];
    for (key, text) in ["title", "author", "ruleset"].into_iter().zip(texts) {
        if !text.is_empty() {
            json[key] = text.into();
        }
    }
    if let Some(solution) = solution {
        json["solution"] = solution.numbers().into();
    }
    Ok(json)
}

/// A sentence for each sort of rule. Lines and clues outside the grid look alike on the site, so it says where those start.
fn ruleset(puzzle: &Puzzle) -> String {
    let mut sentences = Vec::<(String, Vec<Place>)>::new();
    for rule in puzzle.rules() {
        let sentence = format!("{}: {}", rule.kind.name, rule.words(puzzle.side()));
        let is_plain = matches!(rule.kind.form.1, Cells::Two)
            || ["cage", "quadruple", "odd", "even"].contains(&rule.kind.name);
        let start = rule.anchor().filter(|_| !is_plain);
        match sentences.iter_mut().find(|own| own.0 == sentence) {
            Some((_, starts)) => starts.extend(start),
            None => sentences.push((sentence, Vec::from_iter(start))),
        }
    }
    let lines = sentences.iter().map(|(sentence, starts)| match starts[..] {
        [] => format!("{sentence}."),
        _ => format!("{sentence} (at {}).", list(starts)),
    });
    Vec::from_iter(lines).join("\n")
}

fn rows(puzzle: &Puzzle) -> Written<Value> {
    let usual = Shape::of_any_side(puzzle.side()).unwrap_or(puzzle.shape);
    let mut cells = Vec::new();
    for (place, values) in puzzle.shape.places().zip(puzzle.cells()) {
        if values.is_empty() {
            let lack = format!("f-puzzles cannot say that {place} has no candidate");
            return Err(lack);
        }
        let mut cell = match values.single() {
            Some(value) => json!({"value": value, "given": true}),
            None if values == puzzle.values() => json!({}),
            None => json!({"givenPencilMarks": Value::from_iter(values.iter())}),
        };
        if puzzle.regions().of(place) != Some(usual.box_of(place)) {
            cell["region"] = puzzle.regions().of(place).into();
        }
        cells.push(cell);
    }
    Ok(cells.chunks(puzzle.side()).collect())
}

fn push(json: &mut Value, key: &str, entry: Value) {
    match &mut json[key] {
        Value::Array(entries) => entries.push(entry),
        nothing => *nothing = json!([entry]),
    }
}

/// `R4C7`, or the name of the place one step from it.
fn cell_name(Place { row, column }: Place, [down, right]: Step) -> String {
    format!("R{}C{}", row as i8 + 1 + down, column as i8 + 1 + right)
}

fn names(places: &[Place]) -> Value {
    Value::from_iter(places.iter().map(|&place| cell_name(place, [0, 0])))
}

fn add_rule(json: &mut Value, rule: &Rule, puzzle: &Puzzle) -> Option<()> {
    let name = rule.kind.name;
    if let Some(&(word, _)) = NEGATIVES.iter().find(|negative| negative.1 == name) {
        push(json, "negative", word.into());
    } else if name == "diagonal" {
        (json["diagonal+"], json["diagonal-"]) = (true.into(), true.into());
    } else if let Some(&(key, _, holder)) = KEYS.iter().find(|known| known.1 == name) {
        // f-puzzles takes 0 to mean no number, except in a sandwich.
        (rule.number() != Some(0) || name == "sandwich").then_some(())?;
        // Of its lines, only a whisper has a number.
        (rule.numbers.is_empty() || holder != Holder::Lines || name == "whisper").then_some(())?;
        if holder == Holder::Switch {
            json[key] = true.into();
        }
        for entry in entries(rule, holder, puzzle.shape) {
            if let Some((key, drawing)) = picture(key, &entry) {
                push(json, key, drawing);
            }
            push(json, key, entry);
        }
    } else {
        // A rule that only makes cells differ is written as extra regions.
        for (_, constraint) in puzzle.clone().with_rules([rule.clone()]).constraints() {
            let Constraint::Distinct(places) = constraint else {
                return None;
            };
            push(json, "extraregion", json!({"cells": names(&places)}));
        }
    }
    Some(())
}

fn entries(rule: &Rule, holder: Holder, shape: Shape) -> Vec<Value> {
    let (name, cells) = (rule.kind.name, rule.cells());
    let of_cell = |&place| json!({"cell": cell_name(place, [0, 0])});
    let mut entry = match (holder, &rule.groups[..]) {
        (Holder::Switch, _) => return Vec::new(),
        (Holder::Cell, _) => return cells.iter().map(of_cell).collect(),
        (Holder::Letter, _) => json!({"cells": names(cells), "value": name.to_uppercase()}),
        (Holder::Lines, _) => json!({"lines": [names(cells)]}),
        (Holder::Arrow, [pill, line]) => {
            let Place { row, column } = line[0];
            let distance = |own: &&Place| own.row.abs_diff(row) + own.column.abs_diff(column);
            let start = pill.iter().min_by_key(distance);
            let line = Vec::from_iter(start.into_iter().chain(line).copied());
            json!({"lines": [names(&line)], "cells": names(pill)})
        }
        (Holder::Arrow, _) => json!({"lines": [names(cells)], "cells": names(&cells[..1])}),
        (Holder::Clone, [_, twin]) => json!({"cells": names(cells), "cloneCells": names(twin)}),
        (Holder::Outside, _) => outside(rule, shape),
        (Holder::Cells | Holder::Clone, _) => json!({"cells": names(cells)}),
    };
    match (rule.kind.form.0, rule.number()) {
        (Numbers::Digits, _) => entry["values"] = rule.numbers.clone().into(),
        (_, Some(number)) => entry["value"] = number.to_string().into(),
        _ => {}
    }
    vec![entry]
}

/// A clue stands one step before its first cell.
fn outside(rule: &Rule, shape: Shape) -> Value {
    let cells = rule.cells();
    let clue = |[down, right]: Step| cell_name(cells[0], [-down, -right]);
    if rule.kind.form.1 == Cells::Across {
        return json!({"cell": cells[0].toward(cells[1]).map(clue)});
    }
    let leads_along = |&(_, step): &(&str, _)| shape.ray(cells[0], step).eq(cells.iter().copied());
    let before = |&(_, [down, right]): &(_, Step)| shape.step(cells[0], [-down, -right]);
    let directions = DIRECTIONS.into_iter().filter(leads_along);
    let (direction, step) = directions.min_by_key(before).unwrap_or_default();
    json!({"cell": clue(step), "cells": names(cells), "direction": direction})
}
