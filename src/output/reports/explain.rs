//! A whole solution, step by step.

use serde_json::{Value, json};

use super::{names, places, rate};
use crate::board::Board;
use crate::logic::{Candidate, Explanation, Position, Step, words};
use crate::output::drawing::Canvas;
use crate::output::text::Text;
use crate::output::{Column, Field, Report};

pub(crate) struct Explained<'a> {
    pub puzzle: &'a Board,
    pub start: Position,
    pub explanation: Explanation,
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
            "rating": rate::number(step.rating()),
            "text": step.to_string(),
            "cells": names(step.cells()),
            "placements": candidates_json(step.placements()),
            "eliminations": candidates_json(step.eliminations()),
        })
    };
    steps.iter().map(step_json).collect()
}

/// Tells the steps, each after the pencil marks that it needs.
pub(super) fn draw_steps(canvas: &mut Canvas, mut position: Position, steps: &[Step]) {
    for (index, group) in groups(steps).enumerate() {
        if !group[0].is_single() {
            canvas.candidates(&(*position.candidates()).into(), &places(group[0].cells()));
        }
        canvas.item(&format!("{:>2}. ", index + 1), &words::of_group(group));
        group.iter().for_each(|step| position.apply(step));
    }
}

/// Each step by itself, but runs of singles together.
fn groups(steps: &[Step]) -> impl Iterator<Item = &[Step]> {
    steps.chunk_by(|a, b| a.is_single() && b.is_single())
}

impl Report for Explained<'_> {
    fn line(&self, out: &mut Text) {
        groups(&self.explanation.steps)
            .for_each(|group| writeln!(out, "{}", words::of_group(group)));
        write!(
            out,
            "Solved. {}",
            rate::sentence(self.explanation.difficulty)
        );
    }

    fn draw(&self, canvas: &mut Canvas) {
        let puzzle = &(*self.puzzle).into();
        canvas.marked(puzzle, puzzle, &[]);
        draw_steps(canvas, self.start, &self.explanation.steps);
        canvas.solution(&self.explanation.solution.into(), puzzle);
        canvas.say(&rate::sentence(self.explanation.difficulty));
    }

    fn field(&self, column: Column) -> Field<'_> {
        match column {
            Column::Steps => steps_json(&self.explanation.steps).into(),
            Column::Solution => self.explanation.solution.into(),
            _ => rate::field(self.explanation.difficulty, column),
        }
    }
}
