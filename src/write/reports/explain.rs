//! A whole solution, step by step.

use serde_json::{Value, json};

use super::solve::Solution;
use super::{names, rate};
use crate::grid::{Grid, Puzzle};
use crate::techniques::{Detail, Difficulty, Entry, Ladder, Step, Technique};
use crate::write::text::Text;
use crate::write::text_grid::Canvas;
use crate::write::{Column, Field, Format, Report, step_grid};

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

pub(super) fn candidates_json(candidates: &[Entry]) -> Value {
    candidates
        .iter()
        .map(|(row, column, digit)| json!({"cell": format!("r{row}c{column}"), "digit": digit}))
        .collect()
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
    steps
        .iter()
        .max_by_key(|step| step.told.height)
        .map(Step::technique)
}

/// Writes a step after the pencil marks that it needs.
pub(super) fn draw_step(canvas: &mut Canvas, puzzle: &Puzzle, step: &Step<Entry>, number: usize) {
    if let Some(diagram) = &step.told.diagram {
        step_grid::draw(canvas.out, canvas.paint, puzzle, diagram);
    }
    let bullet = format!("{number:>2}. ");
    let blank = " ".repeat(bullet.len());
    for (index, line) in step.told.paragraphs.join("\n").lines().enumerate() {
        let indent = &line[..line.len() - line.trim_start().len()];
        canvas.item(
            &[if index == 0 { &bullet } else { &blank }, indent].concat(),
            line,
        );
    }
}

/// A step, or a run of singles folded into one sentence.
fn of_group(steps: &[Step<Entry>]) -> String {
    match steps {
        [step] => step.to_string(),
        _ => format!(
            "Singles: {}.",
            Vec::from_iter(steps.iter().filter_map(|step| step.told.brief.as_deref())).join(", ")
        ),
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
        match hardest(&self.steps).filter(|&hardest| {
            self.ladder == Ladder::Players && Some(hardest) != difficulty.technique
        }) {
            Some(hardest) => format!(
                "{}; hardest technique here: {hardest}.",
                rate::grade(difficulty)
            ),
            None => rate::sentence(difficulty),
        }
    }
}

impl Report for Explained<'_> {
    fn line(&self, out: &mut Text) {
        self.groups()
            .for_each(|group| writeln!(out, "{}", of_group(group)));
        write!(out, "Solved. {}", self.verdict());
    }

    fn draw(&self, canvas: &mut Canvas) {
        let puzzle = &self.puzzle.puzzle().without_marks();
        canvas.marked(puzzle, puzzle, &[]);
        for (number, group) in (1..).zip(self.groups()) {
            match group {
                [step] => draw_step(canvas, puzzle, step, number),
                _ => canvas.item(&format!("{number:>2}. "), &of_group(group)),
            }
        }
        canvas.solution(&self.solution.puzzle(), puzzle);
        canvas.say(&self.verdict());
    }

    fn field(&self, column: Column) -> Field<'_> {
        match column {
            Column::Steps => steps_json(&self.steps).into(),
            Column::Solution => Solution::from(self.solution).into(),
            _ => rate::field(self.difficulty, column),
        }
    }
}
