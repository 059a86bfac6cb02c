//! Chains whose ends are rivals. Of the two groups at each link, exactly one is then true.

use super::deduction::{Deduction, Reason};
use super::geometry::Geometry;
use super::inference::{Because, Candidate, Chain, Group};
use super::position::Position;
use super::technique::Technique;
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
                let locked = Group {
                    cells: set.cells & position.places(digit),
                    digit,
                };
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
    step: Deduction<G::Cells>,
) -> Deduction<G::Cells> {
    let is_cycle = matches!(
        step.technique,
        Technique::XCycle | Technique::YCycle | Technique::Cycle
    );
    let chain = match &step.reason {
        Reason::Either(chains) if is_cycle => &chains[0],
        Reason::Loop(chain) => chain,
        _ => return step,
    };
    Deduction {
        eliminations: victims(position, chain),
        reason: Reason::Loop(chain.clone()),
        ..step
    }
}
