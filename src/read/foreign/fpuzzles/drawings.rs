//! What f-puzzles only draws. The site itself knows few rules; the others are shown as drawings.

use serde_json::{Map, Value, json};

pub(crate) const DRAWINGS: [&str; 5] = ["line", "circle", "rectangle", "text", "cage"];

/// The keys that scripts have added, with the label and the colour of their drawings.
const PICTURED: [(&str, &str, &str); 15] = [
    ("slowthermometer", "Slow Thermometer", "#7090E0"),
    ("lockout", "Lockout", "#A0B8F0"),
    ("renban", "Renban", "#E870E8"),
    ("nabner", "Nabner", "#C8C880"),
    ("whispers", "Whispers", "#60E060"),
    ("regionsumline", "Region Sum Line", "#30C0F8"),
    ("entropicline", "Entropic Line", "#F8C8A0"),
    ("modularline", "Modular Line", "#30B0B0"),
    ("zipperline", "Zipper Line", "#C8B0E8"),
    ("doublearrow", "Double Arrow", "#C05088"),
    ("rowindexer", "Row Indexer", "#78C078"),
    ("columnindexer", "Column Indexer", "#C07878"),
    ("boxindexer", "Box Indexer", "#7878C0"),
    ("xsum", "X Sum", "#000000"),
    ("skyscraper", "Skyscraper", "#000000"),
];

/// The key and the drawing that show an entry, if the sites do not draw it themselves.
pub(crate) fn picture(key: &str, entry: &Value) -> Option<(&'static str, Value)> {
    let &(_, label, colour) = PICTURED.iter().find(|pictured| pictured.0 == key)?;
    Some(match (entry.get("lines"), entry.get("cells")) {
        (Some(lines), _) => (
            "line",
            json!({"lines": lines, "outlineC": colour, "width": 0.2, "fromConstraint": label}),
        ),
        (_, Some(cells)) => (
            "cage",
            json!({"cells": cells, "outlineC": colour, "fontC": colour, "fromConstraint": label}),
        ),
        _ => (
            "text",
            json!({"cells": [entry["cell"]], "value": entry["value"], "fontC": colour, "size": 0.7, "fromConstraint": label}),
        ),
    })
}

/// Whether a drawing is neither the picture of a key that the puzzle has, nor a note to the site.
pub(crate) fn may_hide_rule(key: &str, drawing: &Value, puzzle: &Map<String, Value>) -> bool {
    let has = |key: &str| {
        puzzle
            .get(key)
            .and_then(Value::as_array)
            .is_some_and(|entries| !entries.is_empty())
    };
    let label = drawing["fromConstraint"]
        .as_str()
        .unwrap_or_default()
        .to_lowercase()
        .replace(' ', "");
    let is_flagged = drawing["isNewConstraint"] == true || drawing["fromRangskSolver"] == true;
    let is_picture = PICTURED.iter().any(|&(key, ..)| {
        (label.ends_with(key)
            || is_flagged
            || key == "lockout" && drawing["isLLConstraint"] == true)
            && has(key)
    });
    !(is_picture || key == "cage" && is_note(&drawing["value"]))
}

/// Whether a cage's value makes it a note to the site, such as a lamp in the fog or `title: …`.
pub(crate) fn is_note(value: &Value) -> bool {
    let value = value.as_str().unwrap_or_default();
    ["FOW", "FOGLIGHT"].contains(&value)
        || value
            .split_once(':')
            .is_some_and(|(name, _)| name.chars().all(char::is_alphabetic))
}
