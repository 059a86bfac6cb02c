//! The steps that rules give. Each runs the solver's propagation for one [demand](demands) alone, so a new rule
//! needs no new technique. Which technique a step is depends on the kind of demand, and on how much of it is open.

pub(super) mod demands;
mod leftovers;
pub(super) mod rising;
mod supposition;

pub(super) use demands::Demands;
use demands::{Demand, Form, Source};

use super::cell_set::{Cell, CellSet};
use super::deduction::{Deduction, Finds, Reason};
use super::geometry::Geometry;
use super::inference::Candidate;
use super::position::Position;
use super::technique::Technique::{self, *};
use crate::grid::Values;

/// The most open cells of an implied sum that a player can be asked to add up; and of an easy one.
const MOST_INNIES: usize = 5;
const FEW_INNIES: usize = 3;

pub(super) fn find<G: Geometry>(
    position: &Position<G>,
    technique: Technique,
    finds: &mut Finds<G::Cells>,
) {
    let demands = position
        .grid
        .demands()
        .into_iter()
        .flat_map(|demands| demands.all.iter().enumerate());
    let open = demands.filter(|(_, demand)| demand.set.intersects(position.empty()));
    match technique {
        Leftovers => leftovers::find(position, finds),
        Nishio | DynamicForcingChains | DynamicForcingChainsPlus => {
            supposition::find(position, technique, finds)
        }
        RequiredDigit => {
            open.for_each(|(index, demand)| required_digits(position, index, demand, finds))
        }
        LastOfSum | OnlyCombination | DirectRule | InnieOrOutie | Combinations
        | RuleOnCandidates | InniesOrOuties | InniesAndOuties => {
            open.for_each(|(index, demand)| steps(position, index, demand, technique, finds));
        }
        _ => {}
    }
}

/// The technique that uses an implied sum in this position, if it is short enough.
fn innies_technique<G: Geometry>(
    position: &Position<G>,
    demand: &Demand<G::Cells>,
) -> Option<Technique> {
    let is_one_sided = || {
        demand
            .equation(position)
            .is_some_and(|open| open.terms.iter().all(|term| term.1 > 0))
    };
    match (&demand.source, (demand.set & position.empty()).len()) {
        (Source::Houses(houses, _), 1) if houses.len() == 1 => Some(InnieOrOutie),
        (_, ..=FEW_INNIES) if is_one_sided() => Some(InniesOrOuties),
        (_, ..=MOST_INNIES) => Some(InniesAndOuties),
        _ => None,
    }
}

/// What a demand leaves of its cells' values, if that is a use of this technique.
fn left_by<G: Geometry>(
    position: &Position<G>,
    demand: &Demand<G::Cells>,
    technique: Technique,
) -> Option<Vec<Values>> {
    let is_last =
        matches!(demand.form, Form::Sum(..)) && (demand.set & position.empty()).single().is_some();
    let may_apply = match technique {
        InnieOrOutie | InniesOrOuties | InniesAndOuties => {
            demand.is_implied() && innies_technique(position, demand) == Some(technique)
        }
        _ if demand.is_implied() || is_last != (technique == LastOfSum) => false,
        OnlyCombination | Combinations => matches!(demand.form, Form::Sum(..) | Form::Sets(_)),
        DirectRule => matches!(demand.form, Form::Simple | Form::Rising(_) | Form::Sum(..)),
        _ => true,
    };
    may_apply.then_some(())?;
    // A direct step needs no pencil marks.
    let known = |&cell: &Cell| match position.digit(cell) {
        None if technique == DirectRule => position.all_digits(),
        _ => position.values(cell),
    };
    let mut left = match demand.form {
        Form::Rising(by) => {
            rising::within_bounds(&Vec::from_iter(demand.cells.iter().map(known)), by)
        }
        _ => demand.narrowed(position.grid, demand.cells.iter().map(known))?,
    };
    left.iter_mut()
        .zip(demand.values(position))
        .for_each(|(left, own)| *left &= own);
    if is_last || demand.values(position).eq(left.iter().copied()) {
        return is_last.then_some(left);
    }
    let combinations = || {
        demand
            .combinations(position, |cell| position.marks(cell))
            .map(|sets| sets.len())
    };
    let applies = match technique {
        OnlyCombination => combinations() == Some(1),
        Combinations => combinations() > Some(1),
        DirectRule | RuleOnCandidates => combinations().is_none(),
        _ => true,
    };
    applies.then_some(left)
}

fn victims<G: Geometry>(
    position: &Position<G>,
    demand: &Demand<G::Cells>,
    left: &[Values],
) -> Vec<Candidate> {
    let in_cell = |(&cell, &left): (&Cell, &Values)| {
        (position.marks(cell) - left)
            .iter()
            .map(move |digit| Candidate { cell, digit })
    };
    demand.cells.iter().zip(left).flat_map(in_cell).collect()
}

fn steps<G: Geometry>(
    position: &Position<G>,
    index: usize,
    demand: &Demand<G::Cells>,
    technique: Technique,
    finds: &mut Finds<G::Cells>,
) {
    let Some(left) = left_by(position, demand, technique) else {
        return;
    };
    let open = demand.set & position.empty();
    let step = Deduction::new(
        technique,
        demand.set,
        position.marks_in(open),
        Reason::Rule(index),
    );
    let count = finds.steps.len();
    for (&cell, left) in demand.cells.iter().zip(&left) {
        if let Some(digit) = left
            .single()
            .filter(|_| position.marks(cell).has_several() || open.single() == Some(cell))
        {
            finds.keep(step.clone().placing(cell, digit));
        }
    }
    let mut victims = victims(position, demand, &left);
    if finds.is_silent {
        return finds.keep(step.removing(victims));
    }
    // A step has one argument: what no combination has, or what is too low, comes before the rest.
    let used = demand
        .combinations(position, |cell| position.marks(cell))
        .map(|sets| sets.into_iter().fold(Values::NONE, |all, set| all | set));
    let comes_first = |victim: &Candidate| match demand.form {
        Form::Rising(_) => demand
            .cells
            .iter()
            .zip(&left)
            .any(|(&cell, left)| cell == victim.cell && victim.digit < left.least()),
        _ => used.is_some_and(|used| !used.contains(victim.digit)),
    };
    if victims.iter().any(comes_first) {
        victims.retain(comes_first);
    }
    if finds.steps.len() == count {
        finds.keep(step.removing(victims));
    }
}

/// As much of a rule's step as holds in a position with more candidates.
pub(super) fn again<G: Geometry>(
    position: &Position<G>,
    step: &Deduction<G::Cells>,
) -> Option<Deduction<G::Cells>> {
    let Reason::Rule(index) = step.reason else {
        return None;
    };
    let demand = &position.grid.demands()?.all[index];
    let left = left_by(position, demand, step.technique)?;
    let mut victims = victims(position, demand, &left);
    victims.retain(|victim| step.eliminations.contains(victim));
    let is_placed = |placed: Candidate| {
        demand
            .cells
            .iter()
            .zip(&left)
            .any(|(&cell, left)| cell == placed.cell && !left.has_several())
    };
    step.placement
        .map_or(!victims.is_empty(), is_placed)
        .then(|| step.clone().removing(victims))
}

/// A digit without which a demand cannot be met stands in none of the cells that see all its places there.
fn required_digits<G: Geometry>(
    position: &Position<G>,
    index: usize,
    demand: &Demand<G::Cells>,
    finds: &mut Finds<G::Cells>,
) {
    if demand.is_implied() && innies_technique(position, demand) != Some(InniesOrOuties) {
        return;
    }
    for digit in position.marks_in(demand.set).iter() {
        let places = position.places(digit) & demand.set;
        let seen = position.grid.common_peers(places) & position.places(digit);
        let without = demand.cells.iter().map(|&cell| {
            position
                .digit(cell)
                .map_or(position.marks(cell) - Values::of(digit), Values::of)
        });
        if (!seen.is_empty() || places.single().is_some())
            && demand.narrowed(position.grid, without).is_none()
        {
            let step = Deduction::new(
                RequiredDigit,
                demand.set,
                Values::of(digit),
                Reason::Required(index),
            );
            finds.keep(match places.single() {
                Some(cell) => step.placing(cell, digit),
                None => step.removing(position.pencilled(seen, Values::of(digit))),
            });
        }
    }
}
