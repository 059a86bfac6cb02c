//! A graph as it stands under some assumptions.

use super::prelude::*;

/// The statement that a candidate is true, or that it is false.
#[derive(Clone, Copy, PartialEq)]
pub struct Node {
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

    pub fn opposite(mut self) -> Self {
        self.holds = !self.holds;
        self
    }

    pub fn index(self) -> usize {
        2 * self.id + usize::from(self.holds)
    }
}

/// The candidates that are false, and those that are true.
pub type Known = [IdSet; 2];

#[derive(Clone, Copy)]
pub struct View {
    pub known: Known,
    /// The places that are left in each house.
    pub houses: [Nine; HOUSES],
}

impl View {
    /// The view with nothing assumed.
    pub fn new(graph: &Graph) -> Self {
        let (known, mut houses) = ([IdSet::NONE; 2], [0; HOUSES]);
        let places = graph.places.as_flattened();
        for (&house, place) in graph.houses.as_flattened().iter().zip(places) {
            houses[house] |= place;
        }
        Self { known, houses }
    }

    pub fn count(&self, house: HouseId) -> usize {
        count(self.houses[house].into())
    }

    pub fn knows(&self, node: Node) -> bool {
        self.known[usize::from(node.holds)].contains(node.id)
    }

    /// The candidates that are neither true nor false.
    pub fn open(&self, graph: &Graph) -> IdSet {
        graph.all - self.known[0] - self.known[1]
    }

    pub fn members(&self, graph: &Graph, house: HouseId) -> impl Iterator<Item = Id> + Clone {
        let is_left = |&id: &Id| !self.knows(Node::off(id));
        graph.members(house).filter(is_left)
    }

    /// One of a candidate's four houses, and the other places that are left in it.
    pub fn others(&self, graph: &Graph, id: Id, index: usize) -> (HouseId, Nine) {
        let house = graph.houses[id][index];
        (house, self.houses[house] & !graph.places[id][index])
    }
}
