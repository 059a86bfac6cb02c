//! What f-puzzles only draws. The site itself knows few rules; the others are shown as drawings.

use serde_json::{Value, json};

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
    let (key, mut drawing) = if let Some(lines) = entry.get("lines") {
        let line = json!({"lines": lines, "outlineC": colour, "width": 0.2});
        ("line", line)
    } else if let Some(cells) = entry.get("cells") {
        let cage = json!({"cells": cells, "outlineC": colour, "fontC": colour});
        ("cage", cage)
    } else {
        let (cell, value) = (&entry["cell"], &entry["value"]);
        let text = json!({"cells": [cell], "value": value, "fontC": colour, "size": 0.7});
        ("text", text)
    };
    drawing["fromConstraint"] = label.into();
    Some((key, drawing))
}

/// Whether a drawing is neither the picture of a key that the puzzle has, nor a note to the site.
pub(crate) fn may_hide_rule(key: &str, drawing: &Value, puzzle: &Value) -> bool {
    let has = |key: &str| puzzle[key].as_array().is_some_and(|all| !all.is_empty());
    let label = drawing["fromConstraint"].as_str().unwrap_or_default();
    let label = label.to_lowercase().replace(' ', "");
    let is_flagged = drawing["isNewConstraint"] == true || drawing["fromRangskSolver"] == true;
    let is_lockout = drawing["isLLConstraint"] == true;
    let shows = |key| label.ends_with(key) || is_flagged || key == "lockout" && is_lockout;
    let is_picture = PICTURED.iter().any(|&(key, ..)| shows(key) && has(key));
    !(is_picture || key == "cage" && is_note(&drawing["value"]))
}

/// Whether a cage's value makes it a note to the site, such as a lamp in the fog or `title: …`.
pub(crate) fn is_note(value: &Value) -> bool {
    let value = value.as_str().unwrap_or_default();
    let is_named = |(name, _): (&str, &str)| name.chars().all(char::is_alphabetic);
    ["FOW", "FOGLIGHT"].contains(&value) || value.split_once(':').is_some_and(is_named)
}
