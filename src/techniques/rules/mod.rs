//! The steps that rules give. Each runs the solver's propagation for one [demand](demands) alone, so a new rule
//! needs no new technique. Which technique a step is depends on the kind of demand, and on how much of it is open.

mod demands;
mod leftovers;
mod open_demand;
pub mod rising;
mod supposition;

use std::iter::zip;

use super::prelude::*;
pub use demands::{Demands, Form, Source};
pub(super) use open_demand::{Equation, OpenDemand};

/// The most open cells of an implied sum that a player can be asked to add up; and of an easy one.
const MOST_INNIES: usize = 5;
const FEW_INNIES: usize = 3;

pub fn find<G: Geometry>(position: &Position<G>, technique: Technique, finds: &mut Finds<G>) {
    let count = position.grid.demands().map_or(0, |own| own.all.len());
    let demands = (0..count).map(|index| OpenDemand::new(position, index));
    let open = demands.filter(|demand| !demand.open().is_empty());
    match technique {
        Leftovers => leftovers::find(position, finds),
        Nishio | DynamicForcingChains | DynamicForcingChainsPlus => {
            supposition::find(position, technique, finds)
        }
        RequiredDigit => open.for_each(|demand| required_digits(&demand, finds)),
        LastOfSum | OnlyCombination | DirectRule | InnieOrOutie | Combinations
        | RuleOnCandidates | InniesOrOuties | InniesAndOuties => {
            open.for_each(|demand| steps(&demand, technique, finds));
        }
        _ => {}
    }
}

/// The technique that uses an implied sum, if it is short enough.
fn innies_technique<G: Geometry>(demand: &OpenDemand<G>) -> Option<Technique> {
    let is_one_sided = || Some(demand.equation()?.terms.iter().all(|term| term.1 > 0));
    match (&demand.source, demand.open().len()) {
        (Source::Rule(_), _) => None,
        (Source::Houses(houses, _), 1) if houses.len() == 1 => Some(InnieOrOutie),
        (_, ..=FEW_INNIES) if is_one_sided()? => Some(InniesOrOuties),
        (_, ..=MOST_INNIES) => Some(InniesAndOuties),
        _ => None,
    }
}

/// What a demand leaves of its cells' values, if that is a use of this technique.
fn left_by<G: Geometry>(demand: &OpenDemand<G>, technique: Technique) -> Option<Vec<Values>> {
    let is_last = demand.is_sum() && demand.open().single().is_some();
    let may_apply = match technique {
        InnieOrOutie | InniesOrOuties | InniesAndOuties => innies_technique(demand)? == technique,
        _ if demand.is_implied() || is_last != (technique == LastOfSum) => false,
        OnlyCombination | Combinations => matches!(demand.form, Form::Sum(..) | Form::Sets(_)),
        DirectRule => matches!(demand.form, Form::Simple | Form::Rising(_) | Form::Sum(..)),
        _ => true,
    };
    let known = may_apply.then(|| demand.known_to(technique))?;
    let mut left = match demand.form {
        Form::Rising(by) => rising::within_bounds(&Vec::from_iter(known), by),
        _ => demand.narrowed(known)?,
    };
    zip(&mut left, demand.values()).for_each(|(left, own)| *left &= own);
    let applies = match technique {
        _ if is_last => true,
        _ if demand.values().eq(left.iter().copied()) => false,
        OnlyCombination => demand.combinations()?.len() == 1,
        Combinations => demand.combinations()?.len() > 1,
        DirectRule | RuleOnCandidates => demand.combinations().is_none(),
        _ => true,
    };
    applies.then_some(left)
}

fn victims<G: Geometry>(demand: &OpenDemand<G>, left: &[Values]) -> Vec<Candidate> {
    let mut victims = Vec::new();
    for (&cell, &left) in zip(&demand.cells, left) {
        let lost = demand.position.marks(cell) - left;
        victims.extend(lost.iter().map(|digit| Candidate { cell, digit }));
    }
    victims
}

fn steps<G: Geometry>(demand: &OpenDemand<G>, technique: Technique, finds: &mut Finds<G>) {
    let Some(left) = left_by(demand, technique) else {
        return;
    };
    let (position, open, count) = (demand.position, demand.open(), finds.steps.len());
    let reason = Reason::Rule(demand.index);
    let step = Deduction::new(technique, demand.set, position.marks_in(open), reason);
    for (&cell, left) in zip(&demand.cells, &left) {
        let is_news = || position.marks(cell).has_several() || open.single() == Some(cell);
        if let Some(digit) = left.single().filter(|_| is_news()) {
            finds.keep(step.clone().placing(Candidate { cell, digit }));
        }
    }
    let mut victims = victims(demand, &left);
    if finds.is_silent {
        return finds.keep(step.removing(victims));
    } else if finds.steps.len() > count {
        return;
    }
    // A step has one argument: what no combination has, or what is too low, comes before the rest.
    let used = demand.combinations().map(union);
    let comes_first = |&Candidate { cell, digit }: &_| match demand.form {
        Form::Rising(_) => Some(digit) < demand.in_cell(&left, cell).map(Values::least),
        _ => used.is_some_and(|used| !used.contains(digit)),
    };
    if victims.iter().any(comes_first) {
        victims.retain(comes_first);
    }
    finds.keep(step.removing(victims));
}

/// As much of a rule's step as holds in a position with more candidates.
pub fn again<G: Geometry>(position: &Position<G>, step: &Deduction<G>) -> Option<Deduction<G>> {
    let Reason::Rule(index) = step.reason else {
        return None;
    };
    let demand = OpenDemand::new(position, index);
    let left = left_by(&demand, step.technique)?;
    let mut victims = victims(&demand, &left);
    victims.retain(|victim| step.eliminations.contains(victim));
    let holds = match step.placement {
        Some(placed) => !demand.in_cell(&left, placed.cell)?.has_several(),
        None => !victims.is_empty(),
    };
    holds.then(|| step.clone().removing(victims))
}

/// A digit without which a demand cannot be met stands in none of the cells that see all its places there.
fn required_digits<G: Geometry>(demand: &OpenDemand<G>, finds: &mut Finds<G>) {
    if demand.is_implied() && innies_technique(demand) != Some(InniesOrOuties) {
        return;
    }
    let position = demand.position;
    for digit in position.marks_in(demand.set).iter() {
        let places = position.places(digit) & demand.set;
        let seen = position.grid.common_peers(places) & position.places(digit);
        let would_tell = !seen.is_empty() || places.single().is_some();
        if would_tell && demand.requires(digit, demand.values()) {
            let reason = Reason::Required(demand.index);
            let step = Deduction::new(RequiredDigit, demand.set, Values::of(digit), reason);
            finds.keep(step.confined_to(places, position));
        }
    }
}

impl<G: Geometry> Deduction<G> {
    /// Concludes a step which shows that its digit is in one of these places.
    fn confined_to(self, places: G::Cells, position: &Position<G>) -> Self {
        let (digits, digit) = (self.digits, self.digits.least());
        match places.single() {
            Some(cell) => self.placing(Candidate { cell, digit }),
            None => self.removing(position.pencilled(position.grid.common_peers(places), digits)),
        }
    }
}
