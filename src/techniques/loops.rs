//! Chains whose ends are rivals. Of the two groups at each link, exactly one is then true.

use super::Technique::{Cycle, XCycle, YCycle};
use super::inference::{Chain, Group};
use super::{Because, Candidate, Deduction, Geometry, Position, Reason};
use crate::grid::Values;

/// A loop's eliminations: the rivals of both ends of a weak link, and the rivals of each digit that an
/// almost locked set in the loop must then hold.
pub(super) fn victims<G: Geometry>(
    position: &Position<G>,
    chain: &Chain<G::Cells>,
) -> Vec<Candidate> {
    let mut victims = Vec::new();
    for (pair, next) in chain.chunks(2).zip(chain.iter().step_by(2).cycle().skip(1)) {
        let (from, to) = (pair[0].group, pair[1].group);
        victims.extend(position.rivals_of_both(to, next.group));
        if let Because::Needed(set) = pair[1].because {
            for digit in (set.digits - Values::of(from.digit) - Values::of(to.digit)).iter() {
                let cells = set.cells & position.places(digit);
                let locked = Group { cells, digit };
                victims.extend(position.rivals_of_both(locked, locked));
            }
        }
    }
    victims.sort();
    victims.dedup();
    victims
}

/// Gives a loop all its eliminations, since rating finds them one weak link at a time. Other steps are unchanged.
pub(super) fn with_all_eliminations<G: Geometry>(
    position: &Position<G>,
    mut step: Deduction<G::Cells>,
) -> Deduction<G::Cells> {
    if let (Reason::Either(chains), XCycle | YCycle | Cycle) = (&step.reason, step.technique) {
        step.reason = Reason::Loop(chains[0].clone());
    }
    if let Reason::Loop(chain) = &step.reason {
        step.eliminations = victims(position, chain);
    }
    step
}
