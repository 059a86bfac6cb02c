//! Where the walls of a puzzle's regions and cages run.

use crate::grid::rules::Number;
use crate::grid::shape::Step;
use crate::grid::{Place, Puzzle, Rule};

pub(super) struct WallLayout<'a> {
    puzzle: &'a Puzzle,
    /// The cage that is drawn around each cell.
    cages: Vec<Option<&'a Rule>>,
}

/// The borders that separate two cells.
#[derive(Clone, Copy, Default)]
pub(super) struct Wall {
    pub of_region: bool,
    pub of_cage: bool,
}

impl<'a> WallLayout<'a> {
    /// A cage that overlaps an earlier one is left out.
    pub fn new(puzzle: &'a Puzzle) -> Self {
        let mut cages = vec![None; puzzle.shape.cells()];
        for cage in puzzle
            .rules()
            .iter()
            .filter(|rule| rule.kind.name == "cage")
        {
            let cells = cage.cells().iter().map(|&place| puzzle.shape.index(place));
            if cells.clone().all(|cell| cages[cell].is_none()) {
                cells.for_each(|cell| cages[cell] = Some(cage));
            }
        }
        Self { puzzle, cages }
    }

    /// Whether it has only boxes, which need no room for walls between other cells.
    pub fn has_only_boxes(&self) -> bool {
        self.puzzle.regions().are_boxes() && self.cages.iter().all(Option::is_none)
    }

    /// Whether it is one grid of boxes.
    pub fn is_plain(&self) -> bool {
        self.has_only_boxes() && !self.puzzle.shape.has_several_grids()
    }

    pub fn cage(&self, place: Place) -> Option<&'a Rule> {
        self.cages[self.puzzle.shape.index(place)]
    }

    /// The total of the cage whose first cell this is.
    pub fn total(&self, place: Place) -> Option<Number> {
        self.cage(place)
            .filter(|cage| cage.cells().iter().min() == Some(&place))?
            .number()
    }

    /// The wall between a cell and its neighbour, or the outside.
    pub fn wall(&self, place: Place, step: Step) -> Wall {
        let (regions, next) = (self.puzzle.regions(), self.puzzle.shape.step(place, step));
        Wall {
            of_region: next.is_none_or(|next| regions.are_apart(place, next)),
            of_cage: next.is_none_or(|next| self.cage(next) != self.cage(place)),
        }
    }
}
