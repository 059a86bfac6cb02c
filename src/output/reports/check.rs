//! Whether a puzzle is proper; if not, why, and what would mend it.

use serde_json::{Value, json};

use super::count::solutions_text;
use super::{Verdict, names};
use crate::board::rules::{self, Clash};
use crate::board::{Board, Cell, CellSet};
use crate::diagnose::{Diagnosis, Flaw, Repair, Slip};
use crate::logic::words::list;
use crate::output::drawing::Canvas;
use crate::output::text::{Text, counted};
use crate::output::{Column, Field, Report};

pub(crate) const WHY_COLUMNS: [Column; 7] = [
    Column::Reason,
    Column::Clashes,
    Column::Conflict,
    Column::Count,
    Column::LimitReached,
    Column::Examples,
    Column::Repairs,
];

/// How many repairs are put into words; `json` and `csv` have them all.
const REPAIRS_SHOWN: usize = 5;

pub(crate) struct Checked<'a> {
    pub puzzle: &'a Board,
    pub verdict: Verdict,
    pub diagnosis: Option<Diagnosis>,
    /// The clues that could each be removed, if that was asked of a proper puzzle.
    pub removable: Option<CellSet>,
}

pub(crate) fn clash_text(clash: &Clash) -> String {
    format!(
        "{} appears twice in {} ({})",
        clash.digit,
        clash.unit,
        list(clash.cells)
    )
}

pub(crate) fn unsolvable_text(puzzle: &Board) -> String {
    rules::clashes(puzzle)
        .next()
        .map_or("no solution".into(), |clash| {
            format!("no solution: {}", clash_text(&clash))
        })
}

fn differing([first, second]: &[Board; 2]) -> CellSet {
    Cell::all()
        .filter(|&cell| first.get(cell) != second.get(cell))
        .collect()
}

fn reason(flaw: &Flaw) -> String {
    match flaw {
        Flaw::Clashes(clashes) => clashes
            .iter()
            .map(clash_text)
            .collect::<Vec<_>>()
            .join("; "),
        Flaw::Conflict(clues) => format!(
            "the clues at {} cannot hold together",
            list(clues.filled().iter())
        ),
        Flaw::Ambiguity {
            count,
            limit_reached,
            examples,
        } => {
            format!(
                "{}; two of them differ at {}",
                solutions_text(*count, *limit_reached),
                list(differing(examples).iter())
            )
        }
    }
}

fn slip_name(slip: Slip) -> &'static str {
    match slip {
        Slip::WrongDigit => "wrong-digit",
        Slip::Misplaced => "misplaced",
        Slip::Swapped => "swapped",
        Slip::Missing => "missing",
        Slip::Extra => "extra",
    }
}

impl Checked<'_> {
    fn repair_text(&self, repair: &Repair) -> String {
        let (cell, other) = (repair.cells[0], repair.cells[repair.cells.len() - 1]);
        let [old, new] = [self.puzzle, &repair.puzzle].map(|board| board.numbers()[cell.index()]);
        match repair.slip {
            Slip::WrongDigit => format!("change {cell} from {old} to {new}"),
            Slip::Misplaced => format!("move the {old} from {cell} to {other}"),
            Slip::Swapped => format!("swap the {old} at {cell} with the {new} at {other}"),
            Slip::Missing => format!("add a {new} at {cell}"),
            Slip::Extra => format!("remove the {old} at {cell}"),
        }
    }

    fn repair_texts(&self, repairs: &[Repair]) -> Vec<String> {
        let shown = repairs
            .iter()
            .take(REPAIRS_SHOWN)
            .map(|repair| self.repair_text(repair));
        let more = repairs.len().saturating_sub(REPAIRS_SHOWN);
        shown
            .chain((more > 0).then(|| format!("and {more} more (--format json lists them all)")))
            .collect()
    }

    fn draw_flaw(&self, canvas: &mut Canvas, flaw: &Flaw) {
        match flaw {
            Flaw::Clashes(clashes) => {
                canvas.marked(
                    self.puzzle,
                    self.puzzle,
                    clashes.iter().flat_map(|clash| clash.cells).collect(),
                );
                canvas.say("unsolvable: the marked clues clash.");
                clashes
                    .iter()
                    .for_each(|clash| canvas.item("  - ", &clash_text(clash)));
            }
            Flaw::Conflict(clues) => {
                canvas.marked(self.puzzle, self.puzzle, clues.filled());
                let count = clues.filled().len();
                canvas.say(&format!(
                    "unsolvable: the {count} marked clues cannot hold together, though any {} can.",
                    count - 1
                ));
            }
            Flaw::Ambiguity {
                count,
                limit_reached,
                examples,
            } => {
                examples
                    .iter()
                    .for_each(|example| canvas.marked(example, self.puzzle, differing(examples)));
                let solutions = solutions_text(*count, *limit_reached);
                canvas.say(&format!(
                    "multiple: it has {solutions}. These two differ in the marked cells."
                ));
            }
        }
    }
}

fn removable_text(cells: CellSet) -> String {
    match cells.len() {
        0 => "minimal".into(),
        _ => format!("not minimal: can lose any one of {}", list(cells.iter())),
    }
}

impl Report for Checked<'_> {
    fn line(&self, out: &mut Text) {
        self.verdict.line(out);
        if let Some(cells) = self.removable {
            write!(out, "\t{}", removable_text(cells));
        }
        match &self.diagnosis {
            Some(Diagnosis { flaw, repairs }) if repairs.is_empty() => {
                write!(out, "\t{}\tno repair", reason(flaw))
            }
            Some(Diagnosis { flaw, repairs }) => {
                write!(
                    out,
                    "\t{}\trepairs: {}",
                    reason(flaw),
                    self.repair_texts(repairs).join("; ")
                );
            }
            None => {}
        }
    }

    fn draw(&self, canvas: &mut Canvas) {
        let Some(Diagnosis { flaw, repairs }) = &self.diagnosis else {
            canvas.marked(self.puzzle, self.puzzle, self.removable.unwrap_or_default());
            canvas.say("unique: it has exactly one solution.");
            return self
                .removable
                .into_iter()
                .for_each(|cells| canvas.say(&removable_text(cells)));
        };
        self.draw_flaw(canvas, flaw);
        if repairs.is_empty() {
            return canvas
                .say("No repair: undoing one slip is not enough to leave exactly one solution.");
        }
        canvas.say(&format!(
            "{} would leave exactly one solution; likeliest first:",
            counted(repairs.len() as u64, "repair")
        ));
        self.repair_texts(repairs)
            .iter()
            .for_each(|text| canvas.item("  - ", text));
    }

    fn field(&self, column: Column) -> Field<'_> {
        let clash_json = |clash: &Clash| json!({"digit": clash.digit.get(), "unit": clash.unit.to_string(), "cells": names(clash.cells)});
        let repair_json = |repair: &Repair| json!({"slip": slip_name(repair.slip), "cells": names(&repair.cells), "text": self.repair_text(repair), "puzzle": repair.puzzle.to_string()});
        match (
            column,
            self.diagnosis.as_ref().map(|diagnosis| &diagnosis.flaw),
        ) {
            (Column::Removable, _) => self.removable.map(|cells| names(cells.iter())).into(),
            (Column::Reason, Some(flaw)) => reason(flaw).into(),
            (Column::Clashes, Some(Flaw::Clashes(clashes))) => {
                clashes.iter().map(clash_json).collect::<Value>().into()
            }
            (Column::Conflict, Some(Flaw::Conflict(clues))) => names(clues.filled().iter()).into(),
            (Column::Count, Some(Flaw::Ambiguity { count, .. })) => Field::Number(*count),
            (Column::LimitReached, Some(Flaw::Ambiguity { limit_reached, .. })) => {
                json!(limit_reached).into()
            }
            (Column::Examples, Some(Flaw::Ambiguity { examples, .. })) => names(examples).into(),
            (Column::Repairs, _) => self
                .diagnosis
                .iter()
                .flat_map(|d| &d.repairs)
                .map(repair_json)
                .collect::<Value>()
                .into(),
            (Column::Verdict, _) => self.verdict.into(),
            _ => Field::Null,
        }
    }
}
