//! Every instance of a technique in a position.

use super::Verdict;
use super::explain::{candidates_json, draw_step, steps_json};
use crate::grid::Puzzle;
use crate::grid::english::counted;
use crate::techniques::{Entry, Step, Technique};
use crate::write::text::Text;
use crate::write::text_grid::Canvas;
use crate::write::{Column, Field, Report};

pub(crate) struct Instances<'a> {
    pub puzzle: &'a Puzzle,
    /// The technique's name, as the user typed it.
    pub name: &'a str,
    pub steps: Vec<Step<Entry>>,
    /// How many of the steps to show.
    pub most: usize,
}

impl Instances<'_> {
    fn told(&self) -> &[Step<Entry>] {
        &self.steps[..self.most.min(self.steps.len())]
    }

    fn summary(&self) -> Option<String> {
        match self.steps.len() - self.told().len() {
            _ if self.steps.is_empty() => Some(format!(
                "This position has no {} that achieves anything.",
                self.name
            )),
            0 => None,
            left => Some(format!("And {}.", counted(left as u64, "other"))),
        }
    }

    fn sentences(&self) -> Vec<String> {
        self.told()
            .iter()
            .map(Step::to_string)
            .chain(self.summary())
            .collect()
    }
}

impl Report for Instances<'_> {
    fn line(&self, out: &mut Text) {
        out.push(&self.sentences().join("\n"));
    }

    fn draw(&self, canvas: &mut Canvas) {
        for (step, number) in self.told().iter().zip(1..) {
            draw_step(canvas, self.puzzle, step, number);
        }
        self.summary()
            .iter()
            .for_each(|summary| canvas.say(summary));
    }

    fn field(&self, column: Column) -> Field<'_> {
        match column {
            Column::Verdict => Verdict::Unique.into(),
            Column::Text => self.sentences().join(" ").into(),
            Column::Mistakes => candidates_json(&[]).into(),
            Column::Technique => self
                .steps
                .first()
                .map(Step::technique)
                .map(Technique::name)
                .into(),
            Column::Placements => candidates_json(&Vec::from_iter(
                self.steps.iter().flat_map(Step::placements).copied(),
            ))
            .into(),
            Column::Steps => steps_json(&self.steps).into(),
            _ => Field::Null,
        }
    }
}
