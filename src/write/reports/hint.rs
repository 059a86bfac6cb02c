//! The next move, in as much detail as the player wants.

use super::explain::{candidates_json, draw_steps, steps_json};
use super::{Verdict, names, places};
use crate::grid::board::{Board, CellSet};
use crate::grid::english::{counted, list};
use crate::techniques::words;
use crate::techniques::{Ladder, Position, Step};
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
    pub puzzle: &'a Board,
    pub position: Position,
    /// Cells with a wrong digit, or with marks that leave out the right one. If any, there are no steps.
    pub mistakes: CellSet,
    /// The steps up to the next placement; none if the grid is full.
    pub steps: Vec<Step>,
    pub level: Level,
    pub ladder: Ladder,
    /// How many of the steps to show, if the player has said.
    pub most: Option<usize>,
}

/// If a hint has more steps than this, only the first is shown by default.
const FEW: usize = 3;

impl Hint<'_> {
    fn told(&self) -> &[Step] {
        let count = self.steps.len();
        &self.steps[..self
            .most
            .unwrap_or(if count > FEW { 1 } else { count })
            .min(count)]
    }

    fn remainder(&self) -> Option<String> {
        let left = (self.steps.len() - self.told().len()) as u64;
        let verb = if left == 1 { "remains" } else { "remain" };
        (left > 0 && self.level > Level::Where).then(|| {
            format!(
                "{} {verb} to the next digit; --steps all gives them all.",
                counted(left, "more step")
            )
        })
    }

    fn text(&self) -> String {
        let (entered, clues) = (self.position.board().filled(), self.puzzle.filled());
        let mistake = |cells: CellSet, what: &str| {
            (!cells.is_empty()).then(|| format!("{what} {}.", list(cells.iter())))
        };
        let mistakes = [
            mistake(
                self.mistakes & clues,
                "This grid does not keep the puzzle's clues; see",
            ),
            mistake((self.mistakes & entered) - clues, "Wrong digit at"),
            mistake(
                self.mistakes - entered - clues,
                "The right digit is missing from the pencil marks at",
            ),
        ];
        let sentences: Vec<String> = match (self.steps.first(), self.level) {
            (None, _) if self.mistakes.is_empty() => {
                vec!["Nothing is left to do: the grid is solved.".into()]
            }
            (None, _) => mistakes.into_iter().flatten().collect(),
            (Some(first), Level::Where) => vec![format!("Look at {}.", words::place(first))],
            (Some(first), Level::Technique) => {
                let later = self.told()[1..]
                    .iter()
                    .map(|step| format!("Then {}: {}.", words::place(step), step.technique()));
                [format!(
                    "Look at {}: {}.",
                    words::place(first),
                    first.technique()
                )]
                .into_iter()
                .chain(later)
                .collect()
            }
            (Some(_), Level::Move) => self.told().iter().map(Step::to_string).collect(),
        };
        Vec::from_iter(sentences.into_iter().chain(self.remainder())).join(" ")
    }
}

impl Report for Hint<'_> {
    fn line(&self, out: &mut Text) {
        out.push(&self.text());
    }

    fn draw(&self, canvas: &mut Canvas) {
        if self.level == Level::Move && self.steps.iter().any(|step| !step.is_single()) {
            draw_steps(canvas, self.position, self.told());
            return self
                .remainder()
                .iter()
                .for_each(|remainder| canvas.say(remainder));
        }
        let told = self
            .steps
            .iter()
            .filter(|_| self.level == Level::Move)
            .flat_map(Step::placements);
        let marked = self.mistakes | told.map(|placement| placement.cell).collect();
        canvas.marked(
            &(*self.position.board()).into(),
            &(*self.puzzle).into(),
            &places(marked.iter()),
        );
        canvas.say(&self.text());
    }

    fn field(&self, column: Column) -> Field<'_> {
        match (column, self.level) {
            (Column::Text, _) => self.text().into(),
            (Column::Mistakes, _) => names(self.mistakes.iter()).into(),
            (Column::Technique, Level::Technique | Level::Move) => self
                .ladder
                .hardest(&self.steps)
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
