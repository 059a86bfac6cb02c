//! A puzzle as constraints on cells, and their propagation.

use super::cells::{Cell, Cells};
use super::domains::{DeadEnd, Domains};
use super::house;
use super::lists::Lists;
use crate::puzzle::Puzzle;

#[derive(Clone, Debug)]
pub(super) struct Network {
    /// For each cell, those that must differ from it.
    pub peers: Lists<Cell>,
    pub houses: Vec<Vec<Cell>>,
}

impl Network {
    pub fn new(puzzle: &Puzzle) -> Self {
        let shape = puzzle.shape;
        let houses = Vec::from_iter(puzzle.houses().into_iter().map(|house| {
            Vec::from_iter(
                house
                    .places
                    .into_iter()
                    .map(|place| shape.index(place) as Cell),
            )
        }));
        let mut sights = vec![Cells::default(); shape.cells()];
        for house in &houses {
            let all = Cells::of(house);
            house
                .iter()
                .for_each(|&cell| sights[usize::from(cell)] = sights[usize::from(cell)] | all);
        }
        let mut peers = Lists::new();
        (0..)
            .zip(sights)
            .for_each(|(cell, sight)| peers.push(sight.iter().filter(|&peer| peer != cell)));
        Self { peers, houses }
    }

    /// The puzzle's cells before any propagation.
    pub fn start(&self, puzzle: &Puzzle) -> Result<Domains, DeadEnd> {
        let cells = puzzle.cells();
        if cells.iter().any(|values| values.is_empty()) {
            return Err(DeadEnd);
        }
        Ok(Domains::new(cells, self.houses.iter().map(Vec::as_slice)))
    }

    /// A cell with one value takes it from its peers.
    #[inline]
    pub fn naked_singles(&self, domains: &mut Domains) -> Result<(), DeadEnd> {
        while let Some(cell) = domains.fixed.pop() {
            domains.remove(&self.peers[cell.into()], domains.get(cell))?;
        }
        Ok(())
    }

    /// Reaches a fixed point, by the cheapest means first.
    pub fn propagate(&self, domains: &mut Domains) -> Result<(), DeadEnd> {
        loop {
            self.naked_singles(domains)?;
            let Some(stale) = domains.next_stale() else {
                return Ok(());
            };
            house::hidden_singles(&self.houses[stale], domains)?;
        }
    }

    /// Propagates, and finds all that follows within any one house, which costs too much to repeat
    /// at every guess.
    pub fn propagate_fully(&self, domains: &mut Domains) -> Result<(), DeadEnd> {
        let mut before = Vec::new();
        self.propagate(domains)?;
        while before != domains.cells {
            before.clone_from(&domains.cells);
            for house in &self.houses {
                house::matched(house, domains)?;
                self.propagate(domains)?;
            }
        }
        Ok(())
    }
}
