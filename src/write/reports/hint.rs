//! The next move, in as much detail as the player wants.

use std::cmp::Reverse;

use super::explain::{candidates_json, draw_step, hardest, steps_json};
use super::{Verdict, names};
use crate::grid::english::{join, list};
use crate::grid::{Place, Puzzle};
use crate::techniques::{Entry, Step, Technique};
use crate::write::{Canvas, Column, Field, Report, Text};

pub(crate) const COLUMNS: [Column; 6] = [
    Column::Verdict,
    Column::Text,
    Column::Mistakes,
    Column::Technique,
    Column::Placements,
    Column::Steps,
];

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, clap::ValueEnum)]
pub(crate) enum Level {
    #[value(name = "1")]
    Where,
    #[value(name = "2")]
    Technique,
    #[value(name = "3")]
    Move,
}

#[derive(derive_more::Constructor)]
pub(crate) struct Hint<'a> {
    pub puzzle: &'a Puzzle,
    /// The puzzle with the player's digits.
    pub so_far: &'a Puzzle,
    /// Cells with a wrong digit, or with marks that leave out the right one. If any, there are no steps.
    pub mistakes: Vec<Place>,
    /// The steps up to the next placement; none if the grid is full.
    pub steps: Vec<Step<Entry>>,
    pub level: Level,
    /// How many of the steps to show, if the player has said.
    pub most: Option<usize>,
}

/// If a hint has more steps than this, only the hardest is shown by default.
const FEW: usize = 3;
const CHANGED_CLUE: &str = "This grid does not keep the puzzle's clues; see";
const WRONG_DIGIT: &str = "Wrong digit at";
const MISSING_MARK: &str = "The right digit is missing from the pencil marks at";

impl Hint<'_> {
    /// The hardest steps, in order, each with its number.
    fn shown(&self) -> Vec<(usize, &Step<Entry>)> {
        let mut shown = Vec::from_iter((1..).zip(&self.steps));
        shown.sort_by_key(|(_, step)| Reverse(step.told.height));
        shown.truncate(self.most.unwrap_or(if shown.len() > FEW { 1 } else { FEW }));
        shown.sort_by_key(|(number, _)| *number);
        shown
    }

    fn remainder(&self) -> Option<String> {
        let (shown, count) = (self.shown(), self.steps.len());
        let numbers = list(shown.iter().map(|(number, _)| number));
        let subject = match shown.len() {
            1 => "That is step",
            _ => "Those are steps",
        };
        (shown.len() < count && self.level > Level::Where)
            .then(|| format!("{subject} {numbers} of {count} to the next digit, the hardest; --steps all gives them all."))
    }

    fn mistakes_text(&self) -> String {
        let lead = |place| match (self.puzzle.given(place), self.so_far.given(place)) {
            (Some(_), Some(_)) => Some(CHANGED_CLUE),
            (None, Some(_)) => Some(WRONG_DIGIT),
            (None, None) => Some(MISSING_MARK),
            (Some(_), None) => None,
        };
        let sentences = [CHANGED_CLUE, WRONG_DIGIT, MISSING_MARK].map(|own| {
            let cells = list(self.mistakes.iter().filter(|&&at| lead(at) == Some(own)));
            (!cells.is_empty()).then(|| format!("{own} {cells}."))
        });
        join(sentences.into_iter().flatten(), " ")
    }

    fn text(&self) -> String {
        if !self.mistakes.is_empty() {
            return self.mistakes_text();
        }
        if self.steps.is_empty() {
            return "Nothing is left to do: the grid is solved.".into();
        }
        let sentence = |(index, (_, step)): (usize, (_, &Step<Entry>))| {
            let (place, technique) = (&step.told.place, step.technique());
            match (self.level, index) {
                (Level::Where, 0) => Some(format!("Look at {place}.")),
                (Level::Where, _) => None,
                (Level::Technique, 0) => Some(format!("Look at {place}: {technique}.")),
                (Level::Technique, _) => Some(format!("Then {place}: {technique}.")),
                (Level::Move, _) => Some(step.to_string()),
            }
        };
        let sentences = self.shown().into_iter().enumerate().filter_map(sentence);
        join(sentences.chain(self.remainder()), " ")
    }
}

impl Report for Hint<'_> {
    fn line(&self, out: &mut Text) {
        out.push(&self.text());
    }

    fn draw(&self, canvas: &mut Canvas) {
        let mut marked = self.mistakes.clone();
        if self.level == Level::Move {
            if self.steps.iter().any(|step| step.told.brief.is_none()) {
                for (number, step) in self.shown() {
                    draw_step(canvas, self.puzzle, step, number);
                }
                return canvas.say_any(self.remainder());
            }
            let placed = self.steps.iter().flat_map(Step::placements);
            marked.extend(placed.filter_map(|&(row, column, _)| self.puzzle.shape.at(row, column)));
        }
        canvas.marked(self.so_far, self.puzzle, &marked);
        canvas.say(&self.text());
    }

    fn field(&self, column: Column) -> Field<'_> {
        match (column, self.level) {
            (Column::Text, _) => self.text().into(),
            (Column::Mistakes, _) => names(self.mistakes.iter()).into(),
            (Column::Technique, Level::Technique | Level::Move) => {
                hardest(&self.steps).map(Technique::name).into()
            }
            (Column::Placements, Level::Move) => {
                candidates_json(self.steps.last().into_iter().flat_map(Step::placements)).into()
            }
            (Column::Steps, Level::Move) => steps_json(&self.steps).into(),
            (Column::Verdict, _) => Verdict::Unique.word().into(),
            _ => Field::Null,
        }
    }
}
