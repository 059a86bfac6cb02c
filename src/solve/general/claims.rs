//! Locked candidates: if a group must hold a value, any cell that sees all its places there cannot hold it.

use super::{Cell, Cells, Domains, Propagated};
use crate::grid::{BitSet, Values};

/// The outside cells that see several cells of a group, listed by a mask of the cells that they do not see.
#[derive(Clone, Debug, Default)]
pub(super) struct Claims(Vec<(u32, Vec<Cell>)>);

impl Claims {
    /// `peer_sets` has the peers of every cell.
    pub fn new<const W: usize>(cells: &[Cell], peer_sets: &[Cells<W>]) -> Self {
        let (mut once, mut twice, mut claims) = (Cells::NONE, Cells::NONE, Self::default());
        for &cell in cells {
            let peers = peer_sets[usize::from(cell)];
            (once, twice) = (once | peers, twice | once & peers);
        }
        for other in (twice - Cells::of(cells)).iter() {
            let sees = |cell| peer_sets[usize::from(other)].contains(cell);
            let with_cell = |bits: u32, &cell: &Cell| bits << 1 | u32::from(!sees(cell));
            let unseen = cells.iter().rfold(0, with_cell);
            match claims.0.iter_mut().find(|claim| claim.0 == unseen) {
                Some((_, others)) => others.push(other),
                None => claims.0.push((unseen, vec![other])),
            }
        }
        claims
    }

    /// Removes each `required` value from the cells that see all its places. `values` are the group's candidates.
    #[inline(always)]
    pub fn propagate(&self, values: &[u32], required: u32, domains: &mut Domains) -> Propagated {
        for (unseen, others) in self.0.iter().take_while(|_| required != 0) {
            let elsewhere = (0..values.len()).fold(0, |all, index| {
                all | values[index] & (unseen >> index & 1).wrapping_neg()
            });
            if required & !elsewhere != 0 {
                domains.remove(others, Values(required & !elsewhere))?;
            }
        }
        Ok(())
    }

    /// `propagate` for a house, which requires every value.
    pub fn propagate_house(&self, house: &[Cell], domains: &mut Domains) -> Propagated {
        let (mut values, mut open) = ([0; 32], 0);
        for (values, &cell) in values.iter_mut().zip(house) {
            let own = domains.get(cell);
            *values = own.0;
            open |= if own.has_several() { own.0 } else { 0 };
        }
        match house.len() {
            9 => self.propagate(&values[..9], open, domains),
            length => self.propagate(&values[..length], open, domains),
        }
    }
}
