//! Whether a puzzle is proper; if not, why, and what would mend it.

use serde_json::{Value, json};

use super::count::solutions_text;
use super::{Verdict, names, repairs};
use crate::analyze::Repair;
use crate::analyze::clash_text;
use crate::analyze::{self, Defect, Spare};
use crate::grid::check::Clash;
use crate::grid::english::list;
use crate::grid::{Grid, Place, Puzzle, Rule};
use crate::solve::Solvers;
use crate::solve::Undecided;
use crate::write::notation;
use crate::write::text::Text;
use crate::write::text_grid::Canvas;
use crate::write::{Column, Field, Report};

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
    let emptied = puzzle
        .shape
        .places()
        .zip(puzzle.cells())
        .find(|(_, values)| values.is_empty());
    let cause = puzzle
        .clashes()
        .first()
        .map(|clash| clash_text(clash, puzzle.symbols))
        .or(emptied.map(|(place, _)| format!("{place} has no candidate")));
    cause.map_or("no solution".into(), |cause| {
        format!("no solution: {cause}")
    })
}

fn differing([first, second]: &[Puzzle; 2]) -> Vec<Place> {
    first
        .shape
        .places()
        .filter(|&place| first.given(place) != second.given(place))
        .collect()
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
    pub fn explain(&mut self, solvers: Solvers) -> Result<(), Undecided> {
        if self.defect.is_none() {
            self.defect = analyze::defect(&self.grid.puzzle(), solvers)?;
        }
        self.repairs = self
            .grid
            .board()
            .map(|board| analyze::repairs(solvers.engine, board))
            .unwrap_or_default();
        Ok(())
    }

    fn reason(&self, defect: &Defect) -> String {
        match defect {
            Defect::Clashes(clashes) => Vec::from_iter(
                clashes
                    .iter()
                    .map(|clash| clash_text(clash, self.grid.symbols())),
            )
            .join("; "),
            Defect::Totals(found, expected) => format!(
                "the cages' totals make {found}, but the grid's digits make {expected}, so they are {} too {}",
                (found - expected).abs(),
                if found > expected { "high" } else { "low" }
            ),
            Defect::Conflict(places, rules) => {
                let clues = (!places.is_empty()).then(|| {
                    format!(
                        "the {}{} at {}",
                        self.clue(),
                        if places.len() == 1 { "" } else { "s" },
                        list(places)
                    )
                });
                let parts = Vec::from_iter(
                    clues
                        .into_iter()
                        .chain(rules.iter().map(|rule| format!("the rule {rule}"))),
                );
                match (&places[..], &rules[..]) {
                    ([], []) => "no grid has these regions".into(),
                    ([place], [])
                        if self
                            .grid
                            .puzzle()
                            .cells()
                            .iter()
                            .any(|values| values.is_empty()) =>
                    {
                        format!("{place} has no candidate")
                    }
                    ([], [_]) | ([_], []) => format!("{} cannot hold", parts[0]),
                    _ => format!("{} cannot hold together", list(parts)),
                }
            }
            Defect::Ambiguity {
                count,
                limit_reached,
                examples,
            } => format!(
                "{}; two of them differ at {}",
                solutions_text(*count, *limit_reached),
                list(differing(examples))
            ),
        }
    }

    fn clue(&self) -> &'static str {
        if self.grid.general().is_some_and(Puzzle::has_marks) {
            "candidate"
        } else {
            "clue"
        }
    }

    fn spare_name(&self, spare: &Spare) -> String {
        match *spare {
            Spare::Given(place) => place.to_string(),
            Spare::Rule(ref rule) => rule.to_string(),
            Spare::Exclusion(place, value) => format!("{place}≠{}", self.grid.symbols().of(value)),
        }
    }

    fn removable_text(&self, removable: &[Spare]) -> String {
        match removable {
            [] => "minimal".into(),
            _ => format!(
                "not minimal: can lose any one of {}",
                list(removable.iter().map(|spare| self.spare_name(spare)))
            ),
        }
    }

    fn advice(&self) -> Option<&'static str> {
        let is_unmended =
            self.repairs.is_empty() && matches!(self.defect, Some(Defect::Ambiguity { .. }));
        is_unmended.then_some("'ninefold minimize' can add the clues that it lacks")
    }

    fn draw_defect(&self, canvas: &mut Canvas, defect: &Defect) {
        let puzzle = self.grid.puzzle();
        match defect {
            Defect::Clashes(clashes) => {
                canvas.puzzle(
                    self.grid,
                    &Vec::from_iter(clashes.iter().flat_map(|clash| clash.places)),
                );
                canvas.say("unsolvable: the marked clues clash.");
                clashes
                    .iter()
                    .for_each(|clash| canvas.item("  - ", &clash_text(clash, puzzle.symbols)));
            }
            Defect::Totals(..) => {
                canvas.puzzle(self.grid, &[]);
                canvas.say(&format!("unsolvable: {}.", self.reason(defect)));
            }
            Defect::Conflict(places, _) if puzzle.has_marks() || puzzle.is_variant() => {
                if puzzle.has_marks() {
                    canvas.candidates(&puzzle, places)
                } else {
                    canvas.puzzle(self.grid, places)
                }
                canvas.say(&format!("unsolvable: {}.", self.reason(defect)));
            }
            Defect::Conflict(places, _) => {
                canvas.puzzle(self.grid, places);
                canvas.say(&format!(
                    "unsolvable: the {} marked clues cannot hold together, though any {} can.",
                    places.len(),
                    places.len() - 1
                ));
            }
            Defect::Ambiguity {
                count,
                limit_reached,
                examples,
            } => {
                examples
                    .iter()
                    .for_each(|example| canvas.marked(example, &puzzle, &differing(examples)));
                let solutions = solutions_text(*count, *limit_reached);
                canvas.say(&format!(
                    "multiple: it has {solutions}. These two differ in the marked cells."
                ));
            }
        }
    }
}

impl Report for Checked<'_> {
    fn line(&self, out: &mut Text) {
        self.verdict.line(out);
        if let Some(removable) = &self.removable {
            write!(out, "\t{}", self.removable_text(removable));
        }
        if let Some(defect) = &self.defect {
            write!(out, "\t{}", self.reason(defect));
            self.grid
                .board()
                .into_iter()
                .for_each(|board| repairs::line(out, board, &self.repairs));
            self.advice()
                .into_iter()
                .for_each(|advice| write!(out, "; {advice}"));
        }
    }

    fn draw(&self, canvas: &mut Canvas) {
        if let Some(defect) = &self.defect {
            self.draw_defect(canvas, defect);
            self.grid
                .board()
                .into_iter()
                .for_each(|board| repairs::draw(canvas, board, &self.repairs));
            return self
                .advice()
                .into_iter()
                .for_each(|advice| canvas.say(&format!("{advice}.")));
        }
        let place = |spare: &Spare| match *spare {
            Spare::Given(place) | Spare::Exclusion(place, _) => Some(place),
            Spare::Rule(_) => None,
        };
        canvas.puzzle(
            self.grid,
            &Vec::from_iter(self.removable.iter().flatten().filter_map(place)),
        );
        canvas.say("unique: it has exactly one solution.");
        self.removable
            .iter()
            .for_each(|removable| canvas.say(&self.removable_text(removable)));
    }

    fn field(&self, column: Column) -> Field<'_> {
        let clash_json = |clash: &Clash| json!({"digit": clash.value, "unit": clash.house.to_string(), "cells": names(clash.places)});
        match (column, &self.defect) {
            (Column::Removable, _) => self
                .removable
                .as_ref()
                .map(|removable| names(removable.iter().map(|spare| self.spare_name(spare))))
                .into(),
            (Column::Reason, Some(defect)) => self.reason(defect).into(),
            (Column::Clashes, Some(Defect::Clashes(clashes))) => {
                clashes.iter().map(clash_json).collect::<Value>().into()
            }
            (Column::Conflict, Some(Defect::Conflict(places, rules))) => names(
                places
                    .iter()
                    .map(Place::to_string)
                    .chain(rules.iter().map(Rule::to_string)),
            )
            .into(),
            (Column::Count, Some(Defect::Ambiguity { count, .. })) => Field::Number(*count),
            (Column::LimitReached, Some(Defect::Ambiguity { limit_reached, .. })) => {
                json!(limit_reached).into()
            }
            (Column::Examples, Some(Defect::Ambiguity { examples, .. })) => {
                names(examples.iter().map(notation::solution_text)).into()
            }
            (Column::Repairs, _) => self
                .grid
                .board()
                .map(|board| repairs::json(board, &self.repairs))
                .into(),
            (Column::Verdict, _) => self.verdict.into(),
            _ => Field::Null,
        }
    }
}
