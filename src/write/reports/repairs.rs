//! Repairs: ways to make a standard puzzle proper by undoing one slip.

use serde_json::{Value, json};

use super::names;
use crate::analyze::{Repair, Slip};
use crate::grid::board::Board;
use crate::grid::english::counted;
use crate::write::text::Text;
use crate::write::text_grid::Canvas;

/// How many repairs are put into words; `json` and `csv` have them all.
const SHOWN: usize = 5;

fn slip_name(slip: Slip) -> &'static str {
    match slip {
        Slip::WrongDigit => "wrong-digit",
        Slip::Misplaced => "misplaced",
        Slip::Swapped => "swapped",
        Slip::Missing => "missing",
        Slip::Extra => "extra",
    }
}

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
    let shown = repairs
        .iter()
        .take(SHOWN)
        .map(|repair| text(puzzle, repair));
    let more = repairs.len().saturating_sub(SHOWN);
    shown
        .chain((more > 0).then(|| format!("and {more} more (--format json lists them all)")))
        .collect()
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
    canvas.say(&format!(
        "{} would leave exactly one solution; likeliest first:",
        counted(repairs.len() as u64, "repair")
    ));
    texts(puzzle, repairs)
        .iter()
        .for_each(|text| canvas.item("  - ", text));
}

pub(super) fn json(puzzle: &Board, repairs: &[Repair]) -> Value {
    let object = |repair: &Repair| json!({"slip": slip_name(repair.slip), "cells": names(&repair.cells), "text": text(puzzle, repair), "puzzle": repair.puzzle.to_string()});
    repairs.iter().map(object).collect()
}
