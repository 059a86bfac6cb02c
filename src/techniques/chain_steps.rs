//! What follows from an alternating chain: an open one, or a loop, whose ends are rivals.

use std::collections::BTreeSet;

use super::prelude::*;

impl<G: Geometry> Deduction<G> {
    /// The step that follows from one of each chain's two ends being true.
    pub fn of_ends(technique: Technique, chains: Vec<Chain<G>>, position: &Position<G>) -> Self {
        let ((first, last), nodes) = (ends(&chains[0]), chains[0].len());
        if let Some(end) = first.single().filter(|_| first == last) {
            return Self::of_chains(technique, nodes, Reason::Either(chains)).placing(end);
        }
        let rivals = |(first, last)| position.rivals_of_both(first, last);
        let victims = BTreeSet::from_iter(chains.iter().map(|own| ends(own)).flat_map(rivals));
        let step = Self::of_chains(technique, nodes + 2, Reason::Either(chains));
        step.removing(Vec::from_iter(victims))
    }

    pub fn of_loop(technique: Technique, chain: Chain<G>, position: &Position<G>) -> Self {
        Self::of_chains(technique, chain.len(), Reason::Loop(chain)).with_all_eliminations(position)
    }

    /// Gives a loop all its eliminations, since rating finds them one weak link at a time. Other steps are unchanged.
    pub fn with_all_eliminations(mut self, position: &Position<G>) -> Self {
        if let (Reason::Either(chains), XCycle | YCycle | Cycle) = (&self.reason, self.technique) {
            self.reason = Reason::Loop(chains[0].clone());
        }
        if let Reason::Loop(chain) = &self.reason {
            self.eliminations = loop_victims(position, chain);
        }
        self
    }
}

/// At each link of a loop exactly one end is true. That removes the rivals of both ends of a weak link, and those
/// of each digit that an almost locked set in the loop must then hold.
fn loop_victims<G: Geometry>(position: &Position<G>, chain: &Links<G>) -> Vec<Candidate> {
    let mut victims = Vec::new();
    for (pair, next) in chain.chunks(2).zip(chain.iter().step_by(2).cycle().skip(1)) {
        let (from, to) = (pair[0].group, pair[1].group);
        victims.extend(position.rivals_of_both(to, next.group));
        if let Because::Needed(set) = pair[1].because {
            for digit in (set.digits - Values::of(from.digit) - Values::of(to.digit)).iter() {
                let locked = position.group(set.cells, digit);
                victims.extend(position.rivals_of_both(locked, locked));
            }
        }
    }
    victims.sort();
    victims.dedup();
    victims
}
