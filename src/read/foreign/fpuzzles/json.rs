//! From f-puzzles' JSON to a puzzle. An unknown key is an error, since it may be a rule.

use super::drawings::{DRAWINGS, may_hide_rule};
use super::entries::{read_key, under, unknown};
use super::keys::{CELL_NOTES, NOTES};
use crate::grid::{Number, Place, Puzzle, Regions, Rule, Shape, Symbols, Values, rules};
use crate::read::Statement;
use crate::read::foreign::Extras;
use crate::read::foreign::imported::Imported;
use crate::read::foreign::values::{
    digit, each, is_among, is_unused, list, number, text, unexpected,
};
use serde_json::Value;

/// The values that a cell may hold, and the label of its region.
type Cell = (Values, Option<Number>);

/// What has been read so far, beside the cells' values.
#[derive(Default)]
struct Reader {
    statement: Statement,
    extras: Extras,
    /// The first key whose drawings or colours may stand for a rule.
    drawn: Option<&'static str>,
}

pub(crate) fn read(json: &Value) -> Result<Imported, String> {
    let side = number(&json["size"]).ok().flatten().unwrap_or(0);
    let (Some(object), Some(shape)) = (json.as_object(), Shape::of_any_side(side as usize)) else {
        return Err("found no 'size' from 4 to 25 in f-puzzles data".into());
    };
    let mut reader = Reader::default();
    let grid = reader.grid(&json["grid"], shape)?;
    for (key, value) in object.iter().filter(|(_, value)| !is_unused(value)) {
        if let Some(key) = DRAWINGS.into_iter().find(|drawn| drawn == key) {
            let drawings = list(value).map_err(|cause| under(key, &cause))?;
            if drawings.iter().any(|own| may_hide_rule(key, own, json)) {
                reader.drawn.get_or_insert(key);
            }
        } else if !is_among(key, NOTES) {
            for rule in read_key(key, value, shape)? {
                rule.check_form(shape).map_err(|cause| under(key, &cause))?;
                reader.statement.push(rule)?;
            }
        }
    }
    let puzzle = reader.statement.apply(grid).map_err(|own| own.cause)?;

    let (metadata, mut extras) = (&json["metadata"], reader.extras);
    let texts = [&json["ruleset"], &metadata["rules"]].map(text);
    let lines = texts.iter().flat_map(|text| text.lines());
    let lines = Vec::from_iter(lines.filter(|line| !is_ours(line, &puzzle)));
    extras.words = lines.join("\n").trim().into();
    let note = |key| text(json.get(key).unwrap_or(&metadata[key]));
    (extras.title, extras.author) = (note("title"), note("author"));
    let drawings = reader.drawn.map(|key| format!("drawings under '{key}'"));
    let words = (!extras.words.is_empty()).then(|| "words under 'ruleset'".into());
    let solution = solution(&json["solution"], shape).or(solution(&metadata["solution"], shape));
    Ok(Imported::new(puzzle, solution, drawings.or(words), extras))
}

/// Whether a line starts as one of the sentences that ninefold writes, which only repeat the keys.
fn is_ours(line: &str, puzzle: &Puzzle) -> bool {
    line.split_once(": ").is_some_and(|(name, words)| {
        let usual = rules::kind_named(name).map(Rule::bare);
        let is_alike = |rule: &Rule| rule.words(puzzle.side()).get(..15) == words.get(..15);
        let mut rules = puzzle.rules().iter().chain(&usual);
        rules.any(|rule| rule.kind.name == name && is_alike(rule))
    })
}

/// The setter's solution, if it is whole: a list, or digits in a string.
fn solution(value: &Value, shape: Shape) -> Option<Puzzle> {
    let digits = if let Some(text) = value.as_str() {
        let has_commas = text.contains(',');
        let read = |cell: &str| cell.trim_matches([',', ' ']).parse::<Number>().ok();
        let cells = text.split_inclusive(|c| c == ',' || !has_commas).map(read);
        cells.map(|cell| digit(&cell.into(), shape)).collect()
    } else {
        each(value, |cell| digit(cell, shape))
    };
    let digits = digits.ok().filter(|all| all.len() == shape.cells())?;
    let symbols = Symbols::numbers(shape.side());
    Some(Puzzle::of_givens(shape, symbols, digits))
}

impl Reader {
    fn grid(&mut self, grid: &Value, shape: Shape) -> Result<Puzzle, String> {
        let side = shape.side();
        let has_all = |value: &Value, test: &dyn Fn(&Value) -> bool| {
            list(value).is_ok_and(|all| all.len() == side && all.iter().all(test))
        };
        if !has_all(grid, &|row| has_all(row, &Value::is_object)) {
            let cause = format!("found something else than {side} rows of {side} objects");
            return Err(under("grid", &cause));
        }
        let (mut cells, mut labels) = (Vec::new(), Vec::new());
        for place in shape.places() {
            let cell = &grid[usize::from(place.row)][usize::from(place.column)];
            let read = self.cell(cell, place, shape);
            let (values, label) = read.map_err(|cause| format!("at {place}, {cause}"))?;
            cells.push(values);
            labels.push(label);
        }
        self.statement.set_regions(Regions::of_labels(&labels)?)?;
        Ok(Puzzle::empty(shape).with_cells(&cells))
    }

    fn cell(&mut self, cell: &Value, place: Place, shape: Shape) -> Result<Cell, String> {
        let mut values = Values::up_to(shape.side());
        let mut label = Some(shape.box_of(place) as Number);
        let digit = |value: &Value| digit(value, shape);
        for (key, value) in cell.as_object().into_iter().flatten() {
            match key.as_str() {
                "region" => label = number(value)?,
                _ if is_unused(value) => {}
                // Without `given`, the value is a player's entry and no clue.
                "value" if cell["given"] == true => values &= Values::of(digit(value)?),
                "givenPencilMarks" => values &= Values::from_iter(each(value, digit)?),
                "parity" => match &*text(value).to_ascii_lowercase() {
                    "odd" => self.statement.push(Rule::on("odd", &[], vec![place]))?,
                    "even" => self.statement.push(Rule::on("even", &[], vec![place]))?,
                    _ => return Err(unexpected(value, "Odd or Even")),
                },
                "c" | "cArray" => self.drawn = Some("c"),
                "centerPencilMarks" | "cornerPencilMarks" => {
                    self.extras.notes.push((place, key.into(), value.clone()))
                }
                key if is_among(key, CELL_NOTES) => {}
                key => return Err(unknown(key)),
            }
        }
        Ok((values, label))
    }
}
