//! Domain consistency among cells that must differ, by Régin's matching argument.
//!
//! A domain is a set of bits, so that this serves grids of every size.

use crate::grid::bit_set::members;

const BITS: usize = u32::BITS as usize;

/// For each value, the cell that is matched with it.
type Owners = [Option<u8>; BITS];

/// Keeps the values that are part of some way to give each cell its own; `None` if there is no way.
///
/// Start from one matching of cells to values. A cell can take another value exactly when that value's owner can
/// move too, and so on, until some cell takes a free value or the one that the first gave up.
pub(crate) fn keep_supported(domains: &mut [u32]) -> Option<()> {
    let mut owners = [None; BITS];
    for cell in 0..domains.len() {
        augment(domains, &mut owners, cell, &mut { u32::MAX }).then_some(())?;
    }
    let owner = |value: usize| Some((value, usize::from(owners[value]?)));
    let owned = (0..BITS).filter_map(owner);
    let (mut reach, mut taken) = ([0; BITS], 0);
    for (value, cell) in owned.clone() {
        (reach[value], taken) = (domains[cell], taken | 1 << value);
    }
    // The values at which a chain of changes can end, for each value that starts one (Warshall).
    let length = BITS - u32::leading_zeros(taken) as usize;
    for via in members(taken) {
        let onward = reach[via];
        for from in &mut reach[..length] {
            *from |= if *from >> via & 1 == 1 { onward } else { 0 };
        }
    }
    for (own, cell) in owned {
        for other in members(domains[cell] & taken) {
            if reach[other] & (1 << own | !taken) == 0 {
                domains[cell] &= !(1 << other);
            }
        }
    }
    Some(())
}

/// Whether there is a way to give each cell a value of its own.
pub(crate) fn exists(cells: impl Iterator<Item = u32>) -> bool {
    let (mut domains, mut owners) = ([0; BITS], [None; BITS]);
    cells.enumerate().all(|(cell, domain)| {
        cell < BITS && {
            domains[cell] = domain;
            augment(&domains, &mut owners, cell, &mut { u32::MAX })
        }
    })
}

/// Finds `cell` a value, moving other cells on to other values if it must.
fn augment(domains: &[u32], owners: &mut Owners, cell: usize, untried: &mut u32) -> bool {
    while let Some(value) = members(domains[cell] & *untried).next() {
        *untried &= !(1 << value);
        if owners[value].is_none_or(|rival| augment(domains, owners, rival.into(), untried)) {
            owners[value] = Some(cell as u8);
            return true;
        }
    }
    false
}
