//! A puzzle as constraints on cells, and their propagation.

use super::automaton::Automaton;
use super::cage::Cage;
use super::cases::Cases;
use super::filter::Either;
use super::pair::{Arc, Supports};
use super::{Cell, Claims, Domains, Lists, Propagated, Sum, Usage, house};
use crate::grid::Values;

/// A dead end is worth this many changes.
const GAIN_OF_DEAD_END: u64 = 4;
/// The most cells that an implied propagator may look at for each change that it makes.
const MOST_CELLS_A_GAIN: u64 = 60;
/// Calls after which a propagator can be judged.
const FEWEST_CALLS: u64 = 200;

#[derive(Clone, Debug)]
pub(super) struct Network {
    /// What each cell may hold, whatever the others do.
    pub cells: Vec<Values>,
    /// For each cell, the cells that must differ from it.
    pub peers: Lists<Cell>,
    pub supports: Vec<Supports>,
    pub propagators: Vec<Propagator>,
    /// Whether the network has only peers, houses and arcs, so that clauses can express it.
    pub is_clausal: bool,
    /// How many of the propagators are not just implied by the others. They come first.
    pub stated: usize,
}

#[derive(Clone, Debug)]
pub(super) enum Propagator {
    Arcs(Cell, Vec<Arc>),
    House(Vec<Cell>),
    /// The locked candidates of a house.
    Claims(Vec<Cell>, Claims),
    Cage(Cage),
    Sum(Sum),
    Cases(Cases),
    Automaton(Automaton),
    Either(Either),
}

impl Propagator {
    pub fn is_house(&self) -> bool {
        matches!(self, Self::House(_))
    }

    /// The cells whose changes make the propagator run again.
    pub fn scope(&self) -> &[Cell] {
        match self {
            Self::Arcs(cell, _) => std::slice::from_ref(cell),
            Self::House(cells)
            | Self::Claims(cells, _)
            | Self::Cage(Cage { cells, .. })
            | Self::Sum(Sum { cells, .. })
            | Self::Cases(Cases { cells, .. })
            | Self::Either(Either { cells, .. })
            | Self::Automaton(Automaton { cells, .. }) => cells,
        }
    }
}

impl Network {
    pub fn has_empty_cell(&self) -> bool {
        self.cells.contains(&Values::NONE)
    }

    /// A position in which every propagator has yet to run.
    pub fn at(&self, cells: Vec<Values>) -> Domains {
        Domains::new(cells, self.propagators.iter().map(Propagator::scope))
    }

    pub fn houses(&self) -> impl Iterator<Item = &[Cell]> {
        let houses = self.propagators.iter().filter(|own| own.is_house());
        houses.map(Propagator::scope)
    }

    /// Reaches a fixed point, or near enough: with every cell fixed, every constraint has been checked.
    pub fn propagate(&self, domains: &mut Domains) -> Propagated {
        loop {
            // Naked singles come first, since every propagator assumes that they are done.
            while let Some(cell) = domains.fixed.pop() {
                domains.remove(&self.peers[cell.into()], domains.get(cell))?;
            }
            let Some(stale) = domains.next_stale() else {
                return Ok(());
            };
            let changes = domains.changes;
            let result = match &self.propagators[stale] {
                Propagator::Arcs(cell, arcs) => self.follow(*cell, arcs, domains),
                Propagator::House(cells) => house::hidden_singles(cells, domains),
                Propagator::Claims(house, claims) => claims.propagate_house(house, domains),
                Propagator::Cage(cage) => cage.propagate(domains),
                Propagator::Cases(cases) => cases.propagate(domains),
                Propagator::Sum(sum) => sum.propagate(domains),
                Propagator::Either(either) => either.propagate(domains),
                Propagator::Automaton(automaton) => automaton.propagate(domains),
            };
            let (usage, has_changed) = (&mut domains.usage[stale], domains.changes != changes);
            usage.calls += 1;
            usage.gains += u64::from(has_changed) + GAIN_OF_DEAD_END * u64::from(result.is_err());
            result?;
            // A propagator need not rerun for its own changes, unless it has fixed a cell and must check that.
            if has_changed && domains.fixed.is_empty() {
                domains.refresh();
            }
        }
    }

    /// Narrows the cell at the end of each arc to the values that `cell` supports.
    fn follow(&self, cell: Cell, arcs: &[Arc], domains: &mut Domains) -> Propagated {
        let values = domains.get(cell);
        for &(other, table) in arcs {
            domains.keep(other, self.supports[table].of(values))?;
        }
        Ok(())
    }

    /// Drops the implied propagators that have seldom been of use.
    pub fn prune(&mut self, usage: &[Usage]) {
        let mut usage = usage.iter().enumerate();
        self.propagators.retain(|propagator| {
            usage.next().is_none_or(|(index, &Usage { calls, gains })| {
                let cost = calls * propagator.scope().len() as u64;
                index < self.stated || calls < FEWEST_CALLS || gains * MOST_CELLS_A_GAIN >= cost
            })
        });
    }

    /// Propagates, and finds all that follows within any one house, which costs too much to repeat
    /// at every guess.
    pub fn propagate_fully(&self, domains: &mut Domains) -> Propagated {
        let mut before = Vec::new();
        self.propagate(domains)?;
        while before != domains.cells {
            before.clone_from(&domains.cells);
            for house in self.houses() {
                house::matched(house, domains)?;
                self.propagate(domains)?;
            }
        }
        Ok(())
    }
}
