//! Irregular regions, made from regular ones by trading cells across their borders.

use crate::grid::{Place, Puzzle, Random, Regions, Shape};

/// Trades that are tried for each cell.
const TRIES: usize = 4;

pub(super) struct Jigsaw {
    shape: Shape,
    /// Each cell's region.
    labels: Vec<Option<usize>>,
}

impl Jigsaw {
    /// Starts from the boxes. A prime side has none, so a path that winds through the bands is cut into regions.
    pub fn new(shape: Shape) -> Self {
        let (side, mut path) = (shape.side(), Vec::from_iter(shape.places()));
        let along = |line: u8, turns: usize| if turns % 2 == 1 { !line } else { line };
        path.sort_by_key(|&place| {
            let Place { row, column } = place;
            let band = usize::from(row) * side.isqrt() / side;
            match shape.has_boxes() {
                true => (shape.box_of(place), 0, 0),
                false => (band, along(column, band), along(row, column.into())),
            }
        });
        let mut labels = vec![None; shape.cells()];
        for (step, place) in path.into_iter().enumerate() {
            labels[shape.index(place)] = Some(step / side);
        }
        Self { shape, labels }
    }

    pub fn regions(&self) -> Option<Regions> {
        Regions::of_labels(&self.labels).ok()
    }

    /// With a `grid`, only cells of equal value are traded, so that it stays a solution.
    pub fn scramble(&mut self, grid: Option<&Puzzle>, random: &mut Random) {
        let shape = self.shape;
        for _ in 0..TRIES * shape.cells() {
            let a = shape.place(random.below(shape.cells()));
            let own = self.label(a);
            let around = |place| shape.neighbours(place).map(|next| self.label(next));
            let across = Vec::from_iter(around(a).filter(|&label| label != own));
            let Some(other) = random.pick(&across) else {
                continue;
            };
            let is_alike = |&b: &Place| grid.is_none_or(|grid| grid.given(a) == grid.given(b));
            let borders = |&b: &Place| around(b).any(|label| label == own);
            let partners = Vec::from_iter(self.members(other).filter(is_alike).filter(borders));
            let Some(b) = random.pick(&partners) else {
                continue;
            };
            let before = [self.shape_penalty(own), self.shape_penalty(other)];
            self.labels.swap(shape.index(a), shape.index(b));
            let is_duller =
                self.shape_penalty(own) > before[0] || self.shape_penalty(other) > before[1];
            if is_duller || !self.is_compact(a) || !self.is_compact(b) {
                self.labels.swap(shape.index(a), shape.index(b));
            }
        }
    }

    /// Whether at most one region in eight is a rectangle or sprawls.
    pub fn is_irregular(&self) -> bool {
        let dull = (0..self.shape.side()).filter(|&label| self.shape_penalty(Some(label)) > 0);
        dull.count() <= self.shape.side() / 8
    }

    /// Above 0 for a rectangle, and for a region that sprawls over more than two thirds of the grid.
    fn shape_penalty(&self, label: Option<usize>) -> usize {
        let span = |line: fn(Place) -> u8| {
            let lines = self.members(label).map(|place| 1u32 << line(place));
            lines.fold(0, |all, line| all | line).count_ones() as usize
        };
        let (rows, columns) = (span(|place| place.row), span(|place| place.column));
        let side = self.shape.side();
        usize::from(rows * columns == side)
            + rows.max(columns).saturating_sub((2 * side).div_ceil(3))
    }

    fn label(&self, place: Place) -> Option<usize> {
        self.labels[self.shape.index(place)]
    }

    fn members(&self, label: Option<usize>) -> impl Iterator<Item = Place> {
        let places = self.shape.places();
        places.filter(move |&place| self.label(place) == label)
    }

    /// Whether a cell's region is in one piece, and not mostly thin arms.
    fn is_compact(&self, start: Place) -> bool {
        let (mut reached, mut joins, mut next) = (vec![start], 0, 0);
        let is_member = |&other: &Place| self.label(other) == self.label(start);
        while let Some(&place) = reached.get(next) {
            for neighbour in self.shape.neighbours(place).filter(is_member) {
                joins += usize::from(neighbour > place);
                reached.extend(Some(neighbour).filter(|neighbour| !reached.contains(neighbour)));
            }
            next += 1;
        }
        // Each join beyond those of a tree closes a square of four cells.
        let side = self.shape.side();
        reached.len() == side && joins + 1 - side >= side.saturating_sub(6).div_ceil(3)
    }
}
