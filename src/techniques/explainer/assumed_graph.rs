//! A graph as it stands under some assumptions.

use super::Nine;
use super::graph::{Graph, HOUSES, HouseId, Id, IdSet};
use crate::techniques::geometry::count;

/// The statement that a candidate is true, or that it is false.
#[derive(Clone, Copy, PartialEq)]
pub(super) struct Node {
    pub id: Id,
    pub holds: bool,
}

impl Node {
    pub fn on(id: Id) -> Self {
        Self { id, holds: true }
    }

    pub fn off(id: Id) -> Self {
        Self { id, holds: false }
    }

    pub fn opposite(self) -> Self {
        Self {
            holds: !self.holds,
            ..self
        }
    }

    pub fn index(self) -> usize {
        2 * self.id + usize::from(self.holds)
    }
}

#[derive(Clone, Copy)]
pub(super) struct View {
    /// The candidates that are false, and those that are true.
    pub known: [IdSet; 2],
    /// The places that are left in each house.
    pub houses: [Nine; HOUSES],
}

impl View {
    /// The view with nothing assumed.
    pub fn new(graph: &Graph) -> Self {
        let mut houses = [0; HOUSES];
        for (&house, place) in graph
            .houses
            .as_flattened()
            .iter()
            .zip(graph.places.as_flattened())
        {
            houses[house] |= place;
        }
        Self {
            known: Default::default(),
            houses,
        }
    }

    pub fn count(&self, house: HouseId) -> u32 {
        count(self.houses[house].into()) as u32
    }

    pub fn knows(&self, node: Node) -> bool {
        self.known[usize::from(node.holds)].contains(node.id)
    }

    /// The candidates that are neither true nor false.
    pub fn open(&self, graph: &Graph) -> IdSet {
        graph.all.without(&self.known[0]).without(&self.known[1])
    }

    pub fn members(&self, graph: &Graph, house: HouseId) -> impl Iterator<Item = Id> + Clone {
        graph
            .members(house)
            .filter(|&id| !self.known[0].contains(id))
    }
}
