//! A step as it is handed out: in words, and with its cells named, whatever the kind of grid.

use super::prelude::{Deduction, Reason};
use super::{Diagram, Difficulty, Geometry, Ladder, Rating, Technique, Teller, inference, words};
use crate::grid::{BitSet, Board, Candidate, Cell, Digit, DigitSet, Place, Shape, Values};

/// A whole solution, as a person could find it: of a [`Board`], or of a [`Puzzle`](crate::Puzzle).
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Explanation<S = Board, C = Candidate, D = Difficulty> {
    /// The steps, in order.
    pub steps: Vec<Step<C>>,
    /// The grid that they lead to.
    pub solution: S,
    /// How hard the puzzle is.
    pub difficulty: D,
}

/// A value in a cell of a [`Puzzle`](crate::Puzzle): its row, its column and the value, each counted from 1.
pub type Entry = (usize, usize, u8);

/// One deduction. It displays as a sentence that a player can check.
///
/// The steps of a [`Board`](crate::Board) place and remove [`Candidate`]s, and those of a [`Puzzle`](crate::Puzzle) [`Entry`]s.
#[derive(Clone, Debug, PartialEq, derive_more::Display)]
#[display("{}", told.paragraphs.join(told.gap))]
pub struct Step<C = Candidate> {
    placement: Option<C>,
    eliminations: Vec<C>,
    pub(crate) told: Told,
}

#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Told {
    technique: Technique,
    rating: Rating,
    /// A key that grows with how hard the step is.
    pub height: (usize, Rating),
    pub cells: Vec<Place>,
    digits: Values,
    pub paragraphs: Vec<String>,
    gap: &'static str,
    pub eureka: Option<String>,
    /// Where to look for it.
    pub place: String,
    /// How it is told in a run of singles, if it is one.
    pub brief: Option<String>,
    pub diagram: Option<Box<Diagram>>,
}

/// Steps that have been told.
pub(crate) type Story = Vec<Step<Entry>>;

/// How much of each step is wanted.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Detail {
    /// A single may be only its brief form.
    Lines,
    Sentences,
    /// With a diagram for each step that is no single.
    Diagrams,
}

impl<G: Geometry> Teller<'_, G> {
    /// Tells steps that are taken one after another.
    pub fn tell_in_turn(&self, steps: &[Deduction<G>], ladder: Ladder, detail: Detail) -> Story {
        let reason = |index: usize| steps.get(index).map(|step| &step.reason);
        let is_single = |index| matches!(reason(index), Some(Reason::Single(_)));
        let (mut before, mut told) = (self.position.clone(), Vec::new());
        for (index, step) in steps.iter().enumerate() {
            let is_in_run = is_single(index.wrapping_sub(1)) || is_single(index + 1);
            let detail = match detail {
                Detail::Diagrams if is_single(index) => Detail::Sentences,
                Detail::Lines if !is_in_run => Detail::Sentences,
                detail => detail,
            };
            let position = &before;
            told.push(Teller { position, ..*self }.tell(step, ladder, detail));
            before.apply(step);
        }
        told
    }

    pub fn tell(&self, step: &Deduction<G>, ladder: Ladder, detail: Detail) -> Step<Entry> {
        let (position, grid) = (self.position, self.position.grid);
        let mut told = Told {
            technique: step.technique,
            rating: step.scale_rating().unwrap_or(Rating::ZERO),
            height: ladder.height(step),
            cells: step.cells.iter().map(|cell| grid.place(cell)).collect(),
            digits: step.digits,
            paragraphs: Vec::new(),
            gap: words::gap(step),
            eureka: self.eureka(step),
            place: String::new(),
            brief: self.brief(step),
            diagram: (detail == Detail::Diagrams).then(|| Diagram::new(step, position).into()),
        };
        if told.brief.is_none() || detail != Detail::Lines {
            told.paragraphs = self.paragraphs(step);
            told.place = self.place(step);
        }
        if let Some(notation) = &told.eureka {
            told.paragraphs.push(format!("Eureka: {notation}"));
        }
        let entry = |candidate: &inference::Candidate| {
            let (row, column) = grid.place(candidate.cell).row_and_column();
            (row, column, candidate.digit)
        };
        Step {
            placement: step.placement.as_ref().map(entry),
            eliminations: step.eliminations.iter().map(entry).collect(),
            told,
        }
    }
}

impl Step<Entry> {
    /// The row and the column of each cell that justifies it, in reading order.
    pub fn cells(&self) -> impl Iterator<Item = (usize, usize)> {
        self.told.cells.iter().copied().map(Place::row_and_column)
    }

    /// The same step, which must be in a 9×9.
    pub(crate) fn on_board(self) -> Step {
        let candidate = |(row, column, digit): Entry| Candidate {
            cell: Cell::from_index(9 * (row - 1) + column - 1),
            digit: Digit::from_index(usize::from(digit) - 1),
        };
        Step {
            placement: self.placement.map(candidate),
            eliminations: self.eliminations.into_iter().map(candidate).collect(),
            told: self.told,
        }
    }
}

impl Step {
    /// The cells that justify it, in reading order.
    pub fn cells(&self) -> impl Iterator<Item = Cell> + use<> {
        let cells = self.told.cells.clone().into_iter();
        cells.map(|place| Cell::from_index(Shape::STANDARD.index(place)))
    }

    /// The digits that justify it.
    pub fn digits(&self) -> DigitSet {
        DigitSet::from_bits((self.told.digits.0 >> 1) as u16)
    }
}

impl<C> Step<C> {
    /// The way of reasoning.
    pub fn technique(&self) -> Technique {
        self.told.technique
    }

    /// How hard the step is, if it [is rated](Self::is_rated); otherwise 0.0.
    pub fn rating(&self) -> Rating {
        self.told.rating
    }

    /// Whether the step has a rating on Sudoku Explainer's scale, which is for standard Sudoku and lacks some techniques.
    pub fn is_rated(&self) -> bool {
        self.told.rating > Rating::ZERO
    }

    /// The digits that the step places. Each is also removed from the candidates of its cell's peers.
    pub fn placements(&self) -> &[C] {
        self.placement.as_slice()
    }

    /// The candidates that it rules out.
    pub fn eliminations(&self) -> &[C] {
        &self.eliminations
    }
}
