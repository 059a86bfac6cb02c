//! A step as it is handed out: in words, and with its cells named, whatever the kind of grid.

use std::fmt;

use super::cell_set::{self, CellSet};
use super::deduction::Deduction;
use super::geometry::Geometry;
use super::highlights::{Highlight, highlights};
use super::inference;
use super::path::Ladder;
use super::rating::Rating;
use super::technique::Technique;
use super::words::{self, Teller};
use crate::grid::board::{Candidate, Cell, Digit, DigitSet};
use crate::grid::{Place, Shape, Value, Values};

/// A value in a cell of a [`Puzzle`](crate::Puzzle): its row, its column and the value, each counted from 1.
pub type Entry = (usize, usize, u8);

/// One deduction. It displays as a sentence that a player can check.
///
/// The steps of a [`Board`](crate::Board) place and remove [`Candidate`]s, and those of a [`Puzzle`](crate::Puzzle) [`Entry`]s.
#[derive(Clone, Debug, PartialEq)]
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

/// The position before a step, with what the step uses and removes marked.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Diagram {
    /// Each cell's digit or its pencil marks, and whether it is filled.
    pub cells: Vec<(Values, bool)>,
    pub marked: Vec<(Place, Value, Highlight)>,
    /// What each kind of highlight means here.
    pub meanings: [&'static str; 4],
}

/// How much of each step is wanted.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Detail {
    /// A single may be only its brief form.
    Lines,
    Sentences,
    /// With a diagram for each step that is no single.
    Diagrams,
}

impl Step<Entry> {
    pub(super) fn tell<G: Geometry>(
        step: &Deduction<G::Cells>,
        teller: &Teller<G>,
        ladder: Ladder,
        detail: Detail,
    ) -> Self {
        let (position, grid) = (teller.position, teller.position.grid);
        let entry = |&inference::Candidate { cell, digit }: &_| {
            let Place { row, column } = grid.place(cell);
            (usize::from(row) + 1, usize::from(column) + 1, digit)
        };
        let diagram = || Diagram {
            cells: (0..grid.cell_count() as u16)
                .map(cell_set::Cell)
                .map(|cell| (position.values(cell), position.digit(cell).is_some()))
                .collect(),
            marked: highlights(step, position)
                .into_iter()
                .map(|(own, highlight)| (grid.place(own.cell), own.digit, highlight))
                .collect(),
            meanings: Highlight::ALL.map(|highlight| highlight.meaning(step)),
        };
        let (brief, eureka) = (teller.brief(step), teller.eureka(step));
        let is_in_full = brief.is_none() || detail != Detail::Lines;
        let mut paragraphs = if is_in_full {
            teller.paragraphs(step)
        } else {
            Vec::new()
        };
        paragraphs.extend(eureka.iter().map(|notation| format!("Eureka: {notation}")));
        Self {
            placement: step.placement.as_ref().map(entry),
            eliminations: step.eliminations.iter().map(entry).collect(),
            told: Told {
                technique: step.technique,
                rating: if G::IS_STANDARD {
                    step.rating
                } else {
                    Rating::default()
                },
                height: ladder.height(step),
                cells: step.cells.iter().map(|cell| grid.place(cell)).collect(),
                digits: step.digits,
                paragraphs,
                gap: words::gap(step),
                eureka,
                place: if is_in_full {
                    teller.place(step)
                } else {
                    String::new()
                },
                diagram: (detail == Detail::Diagrams).then(|| diagram().into()),
                brief,
            },
        }
    }

    /// The row and the column of each cell that justifies it, in reading order.
    pub fn cells(&self) -> impl Iterator<Item = (usize, usize)> {
        self.told
            .cells
            .iter()
            .map(|place| (usize::from(place.row) + 1, usize::from(place.column) + 1))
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
        self.told.rating > Rating::default()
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

impl<C> fmt::Display for Step<C> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.told.paragraphs.join(self.told.gap))
    }
}
