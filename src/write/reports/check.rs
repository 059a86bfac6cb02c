//! Whether a puzzle is proper; if not, why, and what would mend it.

use serde_json::{Value, json};

use super::count::solutions_text;
use super::{Verdict, count, names, repairs};
use crate::analyze::{self, Defect, Repair, Spare, clash_text};
use crate::grid::check::Clash;
use crate::grid::english::{join, list};
use crate::grid::{Grid, Place, Puzzle, Rule};
use crate::solve::{Decided, Solvers};
use crate::write::notation::solution_text;
use crate::write::{Canvas, Column, Field, Report, Text};

pub(crate) const WHY_COLUMNS: [Column; 7] = [
    Column::Reason,
    Column::Clashes,
    Column::Conflict,
    Column::Count,
    Column::LimitReached,
    Column::Examples,
    Column::Repairs,
];

pub(crate) struct Checked<'a> {
    pub grid: &'a Grid,
    pub verdict: Verdict,
    pub defect: Option<Defect>,
    /// Repairs are sought only for a defect in standard Sudoku.
    pub repairs: Vec<Repair>,
    /// Whatever a proper puzzle could lose singly and stay proper; `None` unless that was asked.
    pub removable: Option<Vec<Spare>>,
}

pub(crate) fn unsolvable_text(puzzle: &Puzzle) -> String {
    match (puzzle.clashes().first(), emptied(puzzle)) {
        (Some(clash), _) => format!("no solution: {}", clash_text(clash, puzzle.symbols)),
        (None, Some(place)) => format!("no solution: {place} has no candidate"),
        (None, None) => "no solution".into(),
    }
}

/// The first cell that has no candidate.
fn emptied(puzzle: &Puzzle) -> Option<Place> {
    let index = puzzle.cells().iter().position(|values| values.is_empty())?;
    Some(puzzle.shape.place(index))
}

fn differing([first, second]: &[Puzzle; 2]) -> Vec<Place> {
    let differs = |&place: &Place| first.given(place) != second.given(place);
    first.shape.places().filter(differs).collect()
}

impl<'a> Checked<'a> {
    pub fn new(grid: &'a Grid, verdict: Verdict) -> Self {
        Self {
            grid,
            verdict,
            defect: None,
            repairs: Vec::new(),
            removable: None,
        }
    }

    /// Finds why the puzzle is not proper and, for a standard puzzle, what would mend it.
    pub fn explain(&mut self, solvers: Solvers) -> Decided<()> {
        if self.defect.is_none() {
            self.defect = analyze::defect(&self.grid.puzzle(), solvers)?;
        }
        if let Some(board) = self.grid.board() {
            self.repairs = analyze::repairs(solvers.engine, board);
        }
        Ok(())
    }

    fn reason(&self, defect: &Defect) -> String {
        let text = |clash| clash_text(clash, self.grid.symbols());
        match defect {
            Defect::Clashes(clashes) => join(clashes.iter().map(text), "; "),
            Defect::Totals(found, expected) => format!(
                "the cages' totals make {found}, but the grid's digits make {expected}, so they are {} too {}",
                (found - expected).abs(),
                if found > expected { "high" } else { "low" }
            ),
            Defect::Cover(shared, bare) => {
                let faults = [("several cages have", shared), ("no cage has", bare)];
                let faults = faults.iter().filter(|(_, places)| !places.is_empty());
                let faults =
                    list(faults.map(|(fault, places)| format!("{fault} {}", list(*places))));
                format!("the cages' totals make the grid's, but {faults}")
            }
            Defect::Conflict(places, rules) => self.conflict_text(places, rules),
            Defect::Ambiguity(count, examples) => {
                let (solutions, places) = (solutions_text(*count), list(differing(examples)));
                format!("{solutions}; two of them differ at {places}")
            }
        }
    }

    fn conflict_text(&self, places: &[Place], rules: &[Rule]) -> String {
        let puzzle = self.grid.puzzle();
        let has_marks = self.grid.general().is_some_and(Puzzle::has_marks);
        let noun = if has_marks { "candidate" } else { "clue" };
        let plural = if places.len() == 1 { "" } else { "s" };
        let clues = (!places.is_empty()).then(|| format!("the {noun}{plural} at {}", list(places)));
        let named = rules.iter().map(|rule| format!("the rule {rule}"));
        let parts = list(clues.into_iter().chain(named));
        match (places, rules) {
            ([], []) => "no grid has these regions".into(),
            ([place], []) if emptied(&puzzle).is_some() => format!("{place} has no candidate"),
            ([], [_]) | ([_], []) => format!("{parts} cannot hold"),
            _ => format!("{parts} cannot hold together"),
        }
    }

    /// The names of what the puzzle could lose, if that was asked.
    fn spares(&self) -> Option<Vec<String>> {
        let name = |spare: &Spare| match *spare {
            Spare::Given(place) => place.to_string(),
            Spare::Rule(ref rule) => rule.to_string(),
            Spare::Exclusion(place, value) => format!("{place}≠{}", self.grid.symbols().of(value)),
        };
        Some(self.removable.as_ref()?.iter().map(name).collect())
    }

    fn minimality(&self) -> Option<String> {
        Some(match &self.spares()?[..] {
            [] => "minimal".into(),
            spares => format!("not minimal: can lose any one of {}", list(spares)),
        })
    }

    fn advice(&self) -> Option<&'static str> {
        let is_unmended =
            self.repairs.is_empty() && matches!(self.defect, Some(Defect::Ambiguity(..)));
        is_unmended.then_some("'ninefold minimize' can add the clues that it lacks")
    }

    fn draw_defect(&self, canvas: &mut Canvas, defect: &Defect) {
        let puzzle = self.grid.puzzle();
        match defect {
            Defect::Clashes(clashes) => {
                let places = Vec::from_iter(clashes.iter().flat_map(|clash| clash.places));
                canvas.puzzle(self.grid, &places);
                canvas.say("unsolvable: the marked clues clash.");
                for clash in clashes {
                    canvas.item("  - ", &clash_text(clash, puzzle.symbols));
                }
            }
            Defect::Totals(..) | Defect::Cover(..) => {
                canvas.puzzle(self.grid, &[]);
                canvas.say(&format!("unsolvable: {}.", self.reason(defect)));
            }
            Defect::Conflict(places, _) if puzzle.has_marks() || puzzle.is_variant() => {
                match puzzle.has_marks() {
                    true => canvas.candidates(&puzzle, places),
                    false => canvas.puzzle(self.grid, places),
                }
                canvas.say(&format!("unsolvable: {}.", self.reason(defect)));
            }
            Defect::Conflict(places, _) => {
                let (all, fewer) = (places.len(), places.len() - 1);
                canvas.puzzle(self.grid, places);
                canvas.say(&format!(
"unsolvable: the {all} marked clues cannot hold together, though any {fewer} can."
));
            }
            Defect::Ambiguity(count, examples) => {
                for example in examples.iter() {
                    canvas.marked(example, &puzzle, &differing(examples));
                }
                let solutions = solutions_text(*count);
                let key = "These two differ in the marked cells.";
                canvas.say(&format!("multiple: it has {solutions}. {key}"));
            }
        }
    }
}

impl Report for Checked<'_> {
    fn line(&self, out: &mut Text) {
        self.verdict.line(out);
        if let Some(minimality) = self.minimality() {
            write!(out, "\t{minimality}");
        }
        let Some(defect) = &self.defect else { return };
        write!(out, "\t{}", self.reason(defect));
        if let Some(board) = self.grid.board() {
            repairs::line(out, board, &self.repairs);
        }
        if let Some(advice) = self.advice() {
            write!(out, "; {advice}");
        }
    }

    fn draw(&self, canvas: &mut Canvas) {
        if let Some(defect) = &self.defect {
            self.draw_defect(canvas, defect);
            if let Some(board) = self.grid.board() {
                repairs::draw(canvas, board, &self.repairs);
            }
            return canvas.say_any(self.advice().map(|advice| format!("{advice}.")));
        }
        let place = |spare: &Spare| match *spare {
            Spare::Given(place) | Spare::Exclusion(place, _) => Some(place),
            Spare::Rule(_) => None,
        };
        let places = Vec::from_iter(self.removable.iter().flatten().filter_map(place));
        canvas.puzzle(self.grid, &places);
        canvas.say("unique: it has exactly one solution.");
        canvas.say_any(self.minimality());
    }

    fn field(&self, column: Column) -> Field<'_> {
        let clash_json = |clash: &Clash| {
            let (unit, cells) = (clash.house.to_string(), names(clash.places));
            json!({"digit": clash.value, "unit": unit, "cells": cells})
        };
        let repairs = |board| repairs::json(board, &self.repairs);
        match (column, &self.defect) {
            (Column::Verdict, _) => self.verdict.word().into(),
            (Column::Removable, _) => self.spares().map(names).into(),
            (Column::Repairs, _) => self.grid.board().map(repairs).into(),
            (Column::Reason, Some(defect)) => self.reason(defect).into(),
            (Column::Clashes, Some(Defect::Clashes(clashes))) => {
                Value::from_iter(clashes.iter().map(clash_json)).into()
            }
            (Column::Conflict, Some(Defect::Conflict(places, rules))) => {
                let places = places.iter().map(Place::to_string);
                names(places.chain(rules.iter().map(Rule::to_string))).into()
            }
            (Column::Examples, Some(Defect::Ambiguity(_, examples))) => {
                names(examples.iter().map(solution_text)).into()
            }
            (_, Some(Defect::Ambiguity(count, _))) => count::field(*count, column),
            _ => Field::Null,
        }
    }
}
