//! Irregular regions, made from regular ones by trading cells across their borders.

use crate::grid::random::Random;
use crate::grid::{Place, Puzzle, Regions, Shape};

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
        path.sort_by_key(|&place| {
            let along = |line: u8, turns: usize| {
                if turns.is_multiple_of(2) {
                    line
                } else {
                    u8::MAX - line
                }
            };
            let band = usize::from(place.row) * side.isqrt() / side;
            match shape.has_boxes() {
                true => (shape.box_of(place), 0, 0),
                false => (
                    band,
                    along(place.column, band),
                    along(place.row, place.column.into()),
                ),
            }
        });
        let mut labels = vec![None; shape.cells()];
        (0..)
            .zip(path)
            .for_each(|(step, place)| labels[shape.index(place)] = Some(step / side));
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
            let across = Vec::from_iter(
                shape
                    .neighbours(a)
                    .map(|next| self.label(next))
                    .filter(|&label| label != self.label(a)),
            );
            let Some(other) = random.pick(&across) else {
                continue;
            };
            let is_alike = |&b: &Place| grid.is_none_or(|grid| grid.given(a) == grid.given(b));
            let borders = |&b: &Place| {
                shape
                    .neighbours(b)
                    .any(|next| self.label(next) == self.label(a))
            };
            let partners = Vec::from_iter(self.members(other).filter(is_alike).filter(borders));
            let Some(b) = random.pick(&partners) else {
                continue;
            };
            let regions = [self.label(a), other];
            let before = regions.map(|label| self.shape_penalty(label));
            self.labels.swap(shape.index(a), shape.index(b));
            let is_duller = regions
                .iter()
                .zip(before)
                .any(|(&label, before)| self.shape_penalty(label) > before);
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
            self.members(label)
                .fold(0u32, |lines, place| lines | 1 << line(place))
                .count_ones() as usize
        };
        let (rows, columns, side) = (
            span(|place| place.row),
            span(|place| place.column),
            self.shape.side(),
        );
        usize::from(rows * columns == side)
            + rows.max(columns).saturating_sub((2 * side).div_ceil(3))
    }

    fn label(&self, place: Place) -> Option<usize> {
        self.labels[self.shape.index(place)]
    }

    fn members(&self, label: Option<usize>) -> impl Iterator<Item = Place> {
        self.shape
            .places()
            .filter(move |&place| self.label(place) == label)
    }

    /// Whether a cell's region is in one piece, and not mostly thin arms.
    fn is_compact(&self, start: Place) -> bool {
        let (mut reached, mut joins, mut next) = (vec![start], 0, 0);
        while let Some(&place) = reached.get(next) {
            for neighbour in self
                .shape
                .neighbours(place)
                .filter(|&other| self.label(other) == self.label(start))
            {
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
