//! Cells that hold every value once.

use std::iter::zip;

use super::{Cell, DeadEnd, Domains, Propagated};
use crate::grid::Values;
use crate::grid::board::matching;

/// A value with one place goes there.
pub(super) fn hidden_singles(house: &[Cell], domains: &mut Domains) -> Propagated {
    // The usual length is worth unrolling.
    match <&[Cell; 9]>::try_from(house) {
        Ok(nine) => place_hidden(nine, domains),
        Err(_) => place_hidden(house, domains),
    }
}

#[inline(always)]
fn place_hidden(house: &[Cell], domains: &mut Domains) -> Propagated {
    let [mut once, mut twice, mut placed] = [Values::NONE; 3];
    for &cell in house {
        let values = domains.get(cell);
        twice |= once & values;
        once |= values;
        placed |= Values(if values.has_several() { 0 } else { values.0 });
    }
    if once != Values::up_to(house.len()) {
        return Err(DeadEnd);
    }
    let hidden = once - twice - placed;
    if !hidden.is_empty() {
        for &cell in house {
            match domains.get(cell) & hidden {
                Values::NONE => {}
                own if own.has_several() => return Err(DeadEnd),
                own => domains.shrink(cell, own)?,
            }
        }
    }
    Ok(())
}

/// Keeps what is part of some way to give the cells different values.
pub(super) fn matched(cells: &[Cell], domains: &mut Domains) -> Propagated {
    let is_open = |&cell: &Cell| domains.get(cell).has_several();
    let open = Vec::from_iter(cells.iter().copied().filter(is_open));
    let mut left = Vec::from_iter(open.iter().map(|&cell| domains.get(cell).0));
    matching::keep_supported(&mut left).ok_or(DeadEnd)?;
    zip(open, left).try_for_each(|(cell, left)| domains.keep(cell, Values(left)))
}
