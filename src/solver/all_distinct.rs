//! Domain consistency within one unit, by Régin's matching argument.

use crate::board::{Digit, DigitSet};

/// The candidates of a unit's nine cells.
pub(super) type Domains = [DigitSet; 9];

/// For each digit, the position of the cell that is matched with it.
type Matching = [Option<usize>; 9];

/// Keeps the candidates that are part of some way to fill the unit; `None` if there is no way.
///
/// Take one way. A cell can change from its digit to another exactly when the cell that has that
/// other can change too, and so on, until some cell takes up the digit that the first let go.
pub(super) fn supported(mut domains: Domains) -> Option<Domains> {
    let mut matching: Matching = [None; 9];
    for cell in 0..9 {
        let mut untried = DigitSet::ALL;
        augment(&domains, &mut matching, cell, &mut untried).then_some(())?;
    }
    let owner = matching.map(Option::unwrap_or_default);

    // The digits at which a chain of changes can end, for each digit that starts one (Warshall).
    let mut reach = owner.map(|cell| domains[cell]);
    for via in Digit::all() {
        let onward = reach[via.index()];
        for from in &mut reach {
            *from = *from
                | if from.contains(via) {
                    onward
                } else {
                    DigitSet::EMPTY
                };
        }
    }
    for own in Digit::all() {
        let domain = &mut domains[owner[own.index()]];
        *domain = domain
            .iter()
            .filter(|other| reach[other.index()].contains(own))
            .collect();
    }
    Some(domains)
}

/// Finds `cell` a digit, moving other cells on to other digits if it must.
fn augment(
    domains: &Domains,
    matching: &mut Matching,
    cell: usize,
    untried: &mut DigitSet,
) -> bool {
    while let Some(digit) = (domains[cell] & *untried).least() {
        *untried = *untried - digit.into();
        if matching[digit.index()].is_none_or(|rival| augment(domains, matching, rival, untried)) {
            matching[digit.index()] = Some(cell);
            return true;
        }
    }
    false
}
