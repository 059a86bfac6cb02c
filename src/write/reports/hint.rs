//! The next move, in as much detail as the player wants.

use std::cmp::Reverse;

use super::explain::{candidates_json, draw_step, hardest, steps_json};
use super::{Verdict, names};
use crate::grid::english::list;
use crate::grid::{Place, Puzzle};
use crate::techniques::{Entry, Step};
use crate::write::text::Text;
use crate::write::text_grid::Canvas;
use crate::write::{Column, Field, Report};

pub(crate) const COLUMNS: [Column; 6] = [
    Column::Verdict,
    Column::Text,
    Column::Mistakes,
    Column::Technique,
    Column::Placements,
    Column::Steps,
];

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Level {
    /// Where to look
    Where,
    /// And the technique
    Technique,
    /// The move
    Move,
}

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

impl Hint<'_> {
    /// The hardest steps, in order, each with its number.
    fn told(&self) -> Vec<(usize, &Step<Entry>)> {
        let mut told = Vec::from_iter((1..).zip(&self.steps));
        told.sort_by_key(|(_, step)| Reverse(step.told.height));
        told.truncate(self.most.unwrap_or(if told.len() > FEW { 1 } else { FEW }));
        told.sort_by_key(|(number, _)| *number);
        told
    }

    fn remainder(&self) -> Option<String> {
        let (told, count) = (self.told(), self.steps.len());
        let numbers = list(told.iter().map(|(number, _)| number));
        let subject = if told.len() == 1 {
            "That is step"
        } else {
            "Those are steps"
        };
        (told.len() < count && self.level > Level::Where)
            .then(|| format!("{subject} {numbers} of {count} to the next digit, the hardest; --steps all gives them all."))
    }

    fn text(&self) -> String {
        let mistake = |is_clue: bool, is_entered: bool, what: &str| {
            let is_so = |&&place: &&Place| {
                self.puzzle.given(place).is_some() == is_clue
                    && self.so_far.given(place).is_some() == is_entered
            };
            let cells = list(self.mistakes.iter().filter(is_so));
            (!cells.is_empty()).then(|| format!("{what} {cells}."))
        };
        let mistakes = [
            mistake(
                true,
                true,
                "This grid does not keep the puzzle's clues; see",
            ),
            mistake(false, true, "Wrong digit at"),
            mistake(
                false,
                false,
                "The right digit is missing from the pencil marks at",
            ),
        ];
        let told = self.told().into_iter().map(|(_, step)| step);
        let sentences: Vec<String> = match self.level {
            _ if !self.mistakes.is_empty() => mistakes.into_iter().flatten().collect(),
            _ if self.steps.is_empty() => vec!["Nothing is left to do: the grid is solved.".into()],
            Level::Where => told
                .take(1)
                .map(|first| format!("Look at {}.", first.told.place))
                .collect(),
            Level::Technique => {
                let leads = ["Look at"].into_iter().chain(std::iter::repeat("Then"));
                told.zip(leads)
                    .map(|(step, lead)| {
                        format!("{lead} {}: {}.", step.told.place, step.technique())
                    })
                    .collect()
            }
            Level::Move => told.map(Step::to_string).collect(),
        };
        Vec::from_iter(sentences.into_iter().chain(self.remainder())).join(" ")
    }
}

impl Report for Hint<'_> {
    fn line(&self, out: &mut Text) {
        out.push(&self.text());
    }

    fn draw(&self, canvas: &mut Canvas) {
        if self.level == Level::Move && self.steps.iter().any(|step| step.told.brief.is_none()) {
            self.told()
                .into_iter()
                .for_each(|(number, step)| draw_step(canvas, self.puzzle, step, number));
            return self
                .remainder()
                .iter()
                .for_each(|remainder| canvas.say(remainder));
        }
        let placed = self
            .steps
            .iter()
            .filter(|_| self.level == Level::Move)
            .flat_map(Step::placements);
        let placed = placed.filter_map(|&(row, column, _)| self.puzzle.shape.at(row, column));
        canvas.marked(
            self.so_far,
            self.puzzle,
            &Vec::from_iter(placed.chain(self.mistakes.iter().copied())),
        );
        canvas.say(&self.text());
    }

    fn field(&self, column: Column) -> Field<'_> {
        match (column, self.level) {
            (Column::Text, _) => self.text().into(),
            (Column::Mistakes, _) => names(self.mistakes.iter()).into(),
            (Column::Technique, Level::Technique | Level::Move) => hardest(&self.steps)
                .map(|technique| technique.name())
                .into(),
            (Column::Placements, Level::Move) => {
                candidates_json(self.steps.last().map_or(&[], Step::placements)).into()
            }
            (Column::Steps, Level::Move) => steps_json(&self.steps).into(),
            (Column::Verdict, _) => Verdict::Unique.into(),
            _ => Field::Null,
        }
    }
}
