//! A whole solution, step by step.

use serde_json::{Value, json};

use super::{names, rate};
use crate::grid::board::Board;
use crate::techniques::{Candidate, Explanation, Ladder, Position, Step, words};
use crate::write::text::Text;
use crate::write::text_grid::Canvas;
use crate::write::{Column, Field, Report, step_grid};

pub(crate) struct Explained<'a> {
    pub puzzle: &'a Board,
    pub start: Position,
    pub explanation: Explanation,
    pub ladder: Ladder,
}

pub(super) fn candidates_json(candidates: &[Candidate]) -> Value {
    candidates
        .iter()
        .map(|c| json!({"cell": c.cell.to_string(), "digit": c.digit.get()}))
        .collect()
}

pub(super) fn steps_json(steps: &[Step]) -> Value {
    let step_json = |step: &Step| {
        json!({
            "technique": step.technique().name(),
            "rating": step.is_rated().then(|| rate::number(step.rating())),
            "text": step.to_string(),
            "cells": names(step.cells()),
            "placements": candidates_json(step.placements()),
            "eliminations": candidates_json(step.eliminations()),
            "eureka": words::eureka(step),
        })
    };
    steps.iter().map(step_json).collect()
}

/// Writes the steps, each after the pencil marks that it needs.
pub(super) fn draw_steps(canvas: &mut Canvas, mut position: Position, steps: &[Step]) {
    for (index, group) in groups(steps).enumerate() {
        let bullet = format!("{:>2}. ", index + 1);
        match group {
            [step] if !step.is_single() => draw_step(canvas, &position, step, &bullet),
            _ => canvas.item(&bullet, &words::of_group(group)),
        }
        group.iter().for_each(|step| position.apply(step));
    }
}

pub(super) fn draw_step(canvas: &mut Canvas, position: &Position, step: &Step, bullet: &str) {
    step_grid::draw(canvas.out, canvas.paint, position, step);
    let blank = " ".repeat(bullet.len());
    for (index, line) in words::paragraphs(step).join("\n").lines().enumerate() {
        let indent = &line[..line.len() - line.trim_start().len()];
        canvas.item(
            &[if index == 0 { bullet } else { &blank }, indent].concat(),
            line,
        );
    }
}

/// Each step by itself, but runs of singles together.
fn groups(steps: &[Step]) -> impl Iterator<Item = &[Step]> {
    steps.chunk_by(|a, b| a.is_single() && b.is_single())
}

impl Explained<'_> {
    fn verdict(&self) -> String {
        let Explanation {
            steps, difficulty, ..
        } = &self.explanation;
        match self.ladder.hardest(steps).filter(|&hardest| {
            self.ladder == Ladder::Players && Some(hardest) != difficulty.technique
        }) {
            Some(hardest) => format!(
                "Rated {difficulty} ({}); hardest technique here: {hardest}.",
                difficulty.rating.band()
            ),
            None => rate::sentence(*difficulty),
        }
    }
}

impl Report for Explained<'_> {
    fn line(&self, out: &mut Text) {
        groups(&self.explanation.steps)
            .for_each(|group| writeln!(out, "{}", words::of_group(group)));
        write!(out, "Solved. {}", self.verdict());
    }

    fn draw(&self, canvas: &mut Canvas) {
        let puzzle = &(*self.puzzle).into();
        canvas.marked(puzzle, puzzle, &[]);
        draw_steps(canvas, self.start, &self.explanation.steps);
        canvas.solution(&self.explanation.solution.into(), puzzle);
        canvas.say(&self.verdict());
    }

    fn field(&self, column: Column) -> Field<'_> {
        match column {
            Column::Steps => steps_json(&self.explanation.steps).into(),
            Column::Solution => self.explanation.solution.into(),
            _ => rate::field(self.explanation.difficulty, column),
        }
    }
}
