//! The regions of a grid: its boxes, or the pieces of a jigsaw in their place.

use std::fmt::Display;
use std::sync::Arc;

use super::{House, HouseName, Place, Shape};

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Regions {
    shape: Shape,
    /// Each cell's region, numbered as they are met in reading order. Empty if the regions are boxes.
    pieces: Arc<[Option<u8>]>,
}

impl Regions {
    pub fn boxes(shape: Shape) -> Self {
        let pieces = Arc::default();
        Self { shape, pieces }
    }

    /// Cells with the same label form a region, and unlabelled cells are in none. Regions that coincide with
    /// boxes are stored as boxes.
    pub fn of_labels<T: PartialEq + Display>(labels: &[Option<T>]) -> Result<Self, String> {
        let (count, side) = (labels.len(), labels.len().isqrt());
        let shape = Shape::of_any_side(side).filter(|shape| shape.cells() == count);
        let expected = "expected one for each cell of the grid, all on this line";
        let shape = shape.ok_or_else(|| format!("found {count} labels, {expected}"))?;
        let mut met: Vec<&T> = Vec::new();
        for label in labels.iter().flatten() {
            if !met.contains(&label) {
                let members = labels.iter().flatten().filter(|&other| other == label);
                let size = members.count();
                if size != side {
                    let found = format!("found {size} cells in region {label}");
                    return Err(format!("{found}, expected {side}"));
                }
                met.push(label);
            }
        }
        let number = |label: &T| Some(met.iter().position(|&known| known == label)? as u8);
        let pieces = labels.iter().map(|label| number(label.as_ref()?)).collect();
        let jigsaw = Self { shape, pieces };
        let is_same = |boxes: &Self| shape.places().all(|at| boxes.of(at) == jigsaw.of(at));
        let mut boxes = Shape::all_of_side(side).chain([shape]).map(Self::boxes);
        Ok(boxes.find(is_same).unwrap_or(jigsaw))
    }

    pub fn shape(&self) -> Shape {
        self.shape
    }

    pub fn are_boxes(&self) -> bool {
        self.pieces.is_empty() && self.shape.has_boxes()
    }

    /// The number of the region that a place is in.
    pub fn of(&self, place: Place) -> Option<usize> {
        match self.pieces.is_empty() {
            true => Some(self.shape.box_of(place)),
            false => self.pieces[self.shape.index(place)].map(usize::from),
        }
    }

    /// Whether the edge of a region runs between two places.
    pub fn are_apart(&self, a: Place, b: Place) -> bool {
        let in_grid =
            |&corner: &Place| self.shape.box_within(corner, a) != self.shape.box_within(corner, b);
        self.of(a) != self.of(b) || self.are_boxes() && self.shape.grids().iter().any(in_grid)
    }

    /// The places of each region of one grid, in reading order.
    pub fn of_one_grid(&self) -> Vec<Vec<Place>> {
        let side = self.shape.side();
        let mut regions = Vec::from_iter((0..side).map(|_| Vec::with_capacity(side)));
        let mut own = self.clone();
        own.shape = self.shape.one_grid();
        for place in own.shape.places() {
            if let Some(region) = own.of(place) {
                regions[region].push(place);
            }
        }
        regions.retain(|region| !region.is_empty());
        regions
    }

    /// The rows, then the columns, then the regions; each grid by grid, and a house that grids share only once.
    pub fn houses(&self) -> Vec<House> {
        let side = self.shape.side() as u8;
        let lines = |place: fn(u8, u8) -> Place| {
            Vec::from_iter((0..side).map(|line| (0..side).map(|step| place(line, step)).collect()))
        };
        let region = if self.are_boxes() { "box" } else { "region" };
        let kinds = [
            ("row", lines(|row, column| Place { row, column })),
            ("column", lines(|column, row| Place { row, column })),
            (region, self.of_one_grid()),
        ];
        let mut houses = Vec::<House>::with_capacity(3 * self.shape.side());
        for (kind, of_one_grid) in kinds {
            for (index, places) in self.shape.in_each_grid(of_one_grid).into_iter().enumerate() {
                let start = self.shape.has_several_grids().then(|| places[0]);
                let is_same = |house: &House| house.name.start == start && house.name.kind == kind;
                if start.is_none() || !houses.iter().any(is_same) {
                    let name = HouseName { kind, index, start };
                    houses.push(House { name, places });
                }
            }
        }
        houses
    }
}
