//! The regions of a grid: its boxes, or the pieces of a jigsaw in their place.

use std::sync::Arc;

use super::shape::{House, HouseName, Place, Shape};

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Regions {
    shape: Shape,
    /// Each cell's region, numbered as they are met in reading order. Empty if the regions are boxes.
    pieces: Arc<[Option<u8>]>,
}

impl Regions {
    pub fn boxes(shape: Shape) -> Self {
        Self {
            shape,
            pieces: Arc::default(),
        }
    }

    /// Cells with the same label form a region, and unlabelled cells are in none. Regions that coincide with
    /// boxes are stored as boxes.
    pub fn of_labels<T: PartialEq + std::fmt::Display>(
        labels: &[Option<T>],
    ) -> Result<Self, String> {
        let side = labels.len().isqrt();
        let shape = Shape::of_any_side(side).filter(|shape| shape.cells() == labels.len());
        let shape = shape.ok_or_else(|| {
            format!(
                "found {} labels, expected one for each cell of the grid, all on this line",
                labels.len()
            )
        })?;
        let mut met: Vec<&T> = Vec::new();
        for label in labels.iter().flatten() {
            if !met.contains(&label) {
                let size = labels
                    .iter()
                    .flatten()
                    .filter(|&other| other == label)
                    .count();
                if size != side {
                    return Err(format!(
                        "found {size} cells in region {label}, expected {side}"
                    ));
                }
                met.push(label);
            }
        }
        let number = |label: &Option<T>| {
            Some(
                met.iter()
                    .position(|&known| Some(known) == label.as_ref())? as u8,
            )
        };
        let jigsaw = Self {
            shape,
            pieces: labels.iter().map(number).collect(),
        };
        let is_same = |boxes: &Self| {
            shape
                .places()
                .all(|place| boxes.of(place) == jigsaw.of(place))
        };
        Ok(Shape::all_of_side(side)
            .chain([shape])
            .map(Self::boxes)
            .find(is_same)
            .unwrap_or(jigsaw))
    }

    pub fn shape(&self) -> Shape {
        self.shape
    }

    pub fn are_boxes(&self) -> bool {
        self.pieces.is_empty() && self.shape.has_boxes()
    }

    /// The number of the region that a place is in.
    pub fn of(&self, place: Place) -> Option<usize> {
        match self.pieces.get(self.shape.index(place)) {
            Some(piece) => piece.map(usize::from),
            None => Some(self.shape.box_of(place)),
        }
    }

    /// The places of each region, in reading order.
    pub fn all(&self) -> Vec<Vec<Place>> {
        let side = self.shape.side();
        let mut regions = Vec::from_iter((0..side).map(|_| Vec::with_capacity(side)));
        for place in self.shape.places() {
            self.of(place)
                .into_iter()
                .for_each(|region| regions[region].push(place));
        }
        regions.retain(|region| !region.is_empty());
        regions
    }

    /// The rows, then the columns, then the regions.
    pub fn houses(&self) -> Vec<House> {
        let side = self.shape.side() as u8;
        let lines = |place: fn(u8, u8) -> Place| {
            Vec::from_iter((0..side).map(|line| (0..side).map(|step| place(line, step)).collect()))
        };
        let kinds = [
            ("row", lines(|row, column| Place { row, column })),
            ("column", lines(|column, row| Place { row, column })),
            (if self.are_boxes() { "box" } else { "region" }, self.all()),
        ];
        let houses = kinds.into_iter().flat_map(|(kind, houses)| {
            (0..).zip(houses).map(move |(index, places)| House {
                name: HouseName { kind, index },
                places,
            })
        });
        houses.collect()
    }
}
