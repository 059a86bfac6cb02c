//! Repairs: ways to make a standard puzzle proper by undoing one slip.

use serde_json::{Value, json};

use super::names;
use crate::analyze::{Repair, Slip};
use crate::grid::Board;
use crate::grid::english::counted;
use crate::write::{Canvas, Text};

/// How many repairs are put into words; `json` and `csv` have them all.
const SHOWN: usize = 5;

fn text(puzzle: &Board, repair: &Repair) -> String {
    let (cell, other) = (repair.cells[0], repair.cells[repair.cells.len() - 1]);
    let [old, new] = [puzzle, &repair.puzzle].map(|board| board.numbers()[cell.index()]);
    match repair.slip {
        Slip::WrongDigit => format!("change {cell} from {old} to {new}"),
        Slip::Misplaced => format!("move the {old} from {cell} to {other}"),
        Slip::Swapped => format!("swap the {old} at {cell} with the {new} at {other}"),
        Slip::Missing => format!("add a {new} at {cell}"),
        Slip::Extra => format!("remove the {old} at {cell}"),
    }
}

fn texts(puzzle: &Board, repairs: &[Repair]) -> Vec<String> {
    let shown = repairs.iter().take(SHOWN);
    let shown = shown.map(|repair| text(puzzle, repair));
    let more = repairs.len().saturating_sub(SHOWN);
    let rest = (more > 0).then(|| format!("and {more} more (--format json lists them all)"));
    shown.chain(rest).collect()
}

pub(super) fn line(out: &mut Text, puzzle: &Board, repairs: &[Repair]) {
    match repairs {
        [] => out.push("\tno repair"),
        _ => write!(out, "\trepairs: {}", texts(puzzle, repairs).join("; ")),
    }
}

pub(super) fn draw(canvas: &mut Canvas, puzzle: &Board, repairs: &[Repair]) {
    if repairs.is_empty() {
        return canvas
            .say("No repair: undoing one slip is not enough to leave exactly one solution.");
    }
    let count = counted(repairs.len() as u64, "repair");
    let heading = format!("{count} would leave exactly one solution; likeliest first:");
    canvas.say(&heading);
    for text in texts(puzzle, repairs) {
        canvas.item("  - ", &text);
    }
}

pub(super) fn json(puzzle: &Board, repairs: &[Repair]) -> Value {
    let object = |repair: &Repair| {
        let (slip, cells) = (repair.slip.to_string(), names(&repair.cells));
        let (text, mended) = (text(puzzle, repair), repair.puzzle.to_string());
        json!({"slip": slip, "cells": cells, "text": text, "puzzle": mended})
    };
    repairs.iter().map(object).collect()
}
