//! Every instance of a technique in a position.

use super::Verdict;
use super::explain::{candidates_json, draw_step, steps_json};
use crate::grid::Puzzle;
use crate::grid::english::counted;
use crate::techniques::{Entry, Step};
use crate::write::{Canvas, Column, Field, Report, Text};

#[derive(derive_more::Constructor)]
pub(crate) struct Instances<'a> {
    pub puzzle: &'a Puzzle,
    /// The technique's name, as the user typed it.
    pub name: &'a str,
    pub steps: Vec<Step<Entry>>,
    /// How many of the steps to show, if not all.
    pub most: Option<usize>,
}

impl Instances<'_> {
    fn shown(&self) -> &[Step<Entry>] {
        &self.steps[..self.most.unwrap_or(usize::MAX).min(self.steps.len())]
    }

    fn summary(&self) -> Option<String> {
        let name = self.name;
        match self.steps.len() - self.shown().len() {
            _ if self.steps.is_empty() => Some(format!(
                "This position has no {name} that achieves anything."
            )),
            0 => None,
            left => Some(format!("And {}.", counted(left as u64, "other"))),
        }
    }

    fn sentences(&self) -> Vec<String> {
        let steps = self.shown().iter().map(Step::to_string);
        steps.chain(self.summary()).collect()
    }
}

impl Report for Instances<'_> {
    fn line(&self, out: &mut Text) {
        out.push(&self.sentences().join("\n"));
    }

    fn draw(&self, canvas: &mut Canvas) {
        for (step, number) in self.shown().iter().zip(1..) {
            draw_step(canvas, self.puzzle, step, number);
        }
        canvas.say_any(self.summary());
    }

    fn field(&self, column: Column) -> Field<'_> {
        let mut steps = self.steps.iter();
        match column {
            Column::Verdict => Verdict::Unique.word().into(),
            Column::Text => self.sentences().join(" ").into(),
            Column::Mistakes => candidates_json(&[]).into(),
            Column::Technique => steps.next().map(|step| step.technique().name()).into(),
            Column::Placements => candidates_json(steps.flat_map(Step::placements)).into(),
            Column::Steps => steps_json(&self.steps).into(),
            _ => Field::Null,
        }
    }
}
