//! A whole solution, step by step.

use serde_json::{Value, json};

use super::solve::solution_field;
use super::{names, rate};
use crate::grid::english::join;
use crate::grid::{Grid, Puzzle};
use crate::techniques::{Detail, Difficulty, Entry, Ladder, Step, Technique};
use crate::write::{Canvas, Column, Field, Format, Report, Text, step_grid};

#[derive(derive_more::Constructor)]
pub(crate) struct Explained<'a> {
    pub puzzle: &'a Grid,
    pub solution: &'a Grid,
    pub steps: Vec<Step<Entry>>,
    pub difficulty: Difficulty,
    pub ladder: Ladder,
}

/// How much of each step a format shows.
pub(crate) fn detail(format: Format) -> Detail {
    match format {
        Format::Line => Detail::Lines,
        Format::Grid => Detail::Diagrams,
        _ => Detail::Sentences,
    }
}

pub(super) fn candidates_json<'a>(candidates: impl IntoIterator<Item = &'a Entry>) -> Value {
    let object =
        |(row, column, digit): &Entry| json!({"cell": format!("r{row}c{column}"), "digit": digit});
    candidates.into_iter().map(object).collect()
}

pub(super) fn steps_json(steps: &[Step<Entry>]) -> Value {
    let step_json = |step: &Step<Entry>| {
        json!({
            "technique": step.technique().name(),
            "rating": step.is_rated().then(|| rate::number(step.rating())),
            "text": step.to_string(),
            "cells": names(&step.told.cells),
            "placements": candidates_json(step.placements()),
            "eliminations": candidates_json(step.eliminations()),
            "eureka": step.told.eureka,
        })
    };
    steps.iter().map(step_json).collect()
}

pub(super) fn hardest(steps: &[Step<Entry>]) -> Option<Technique> {
    let hardest = steps.iter().max_by_key(|step| step.told.height);
    hardest.map(Step::technique)
}

/// Writes a step after the pencil marks that it needs.
pub(super) fn draw_step(canvas: &mut Canvas, puzzle: &Puzzle, step: &Step<Entry>, number: usize) {
    if let Some(diagram) = &step.told.diagram {
        step_grid::draw(canvas, puzzle, diagram);
    }
    let bullet = format!("{number:>2}. ");
    let blank = " ".repeat(bullet.len());
    for (index, line) in step.told.paragraphs.join("\n").lines().enumerate() {
        let indent = &line[..line.len() - line.trim_start().len()];
        let lead = if index == 0 { &bullet } else { &blank };
        canvas.item(&format!("{lead}{indent}"), line);
    }
}

/// A step, or a run of singles folded into one sentence.
fn group_text(steps: &[Step<Entry>]) -> String {
    let singles = steps.iter().filter_map(|step| step.told.brief.as_deref());
    match steps {
        [step] => step.to_string(),
        _ => format!("Singles: {}.", join(singles, ", ")),
    }
}

impl Explained<'_> {
    /// Each step by itself, but runs of singles together.
    fn groups(&self) -> impl Iterator<Item = &[Step<Entry>]> {
        self.steps
            .chunk_by(|a, b| a.told.brief.is_some() && b.told.brief.is_some())
    }

    fn verdict(&self) -> String {
        let difficulty = self.difficulty;
        let grade = rate::grade(difficulty);
        match hardest(&self.steps) {
            Some(hardest)
                if self.ladder == Ladder::Players && Some(hardest) != difficulty.technique =>
            {
                format!("{grade}; hardest technique here: {hardest}.")
            }
            _ => rate::sentence(difficulty),
        }
    }
}

impl Report for Explained<'_> {
    fn line(&self, out: &mut Text) {
        for group in self.groups() {
            writeln!(out, "{}", group_text(group));
        }
        write!(out, "Solved. {}", self.verdict());
    }

    fn draw(&self, canvas: &mut Canvas) {
        let puzzle = &self.puzzle.puzzle().without_marks();
        canvas.marked(puzzle, puzzle, &[]);
        for (number, group) in (1..).zip(self.groups()) {
            match group {
                [step] => draw_step(canvas, puzzle, step, number),
                _ => canvas.item(&format!("{number:>2}. "), &group_text(group)),
            }
        }
        canvas.solution(&self.solution.puzzle(), puzzle);
        canvas.say(&self.verdict());
    }

    fn field(&self, column: Column) -> Field<'_> {
        match column {
            Column::Steps => steps_json(&self.steps).into(),
            Column::Solution => solution_field(self.solution),
            _ => rate::field(self.difficulty, column),
        }
    }
}
