//! Forcing chains that may use the rules: suppose that a candidate is true, and follow singles and demands,
//! breadth first, to a contradiction. Nishio follows only that digit. Chains with patterns also use pointing and claiming.

use std::collections::VecDeque;

use super::demands::Demand;
use super::{FEW_INNIES, MOST_INNIES};
use crate::grid::{Value, Values};
use crate::techniques::cell_set::{Cell, CellSet};
use crate::techniques::deduction::{Deduction, Finds, Reason};
use crate::techniques::geometry::{Geometry, Unit, is_one};
use crate::techniques::inference::{Because, Candidate, House, Inference, Region};
use crate::techniques::position::{Position, slot};
use crate::techniques::technique::Technique::{self, *};

/// How many of the shortest contradictions are trimmed to what they need, which costs more than finding them.
const TRIMMED: usize = 24;

#[derive(Clone, Copy)]
struct Fact<S> {
    candidate: Candidate,
    holds: bool,
    because: Because<S>,
    /// How many facts came before it, and how many of those were known when it was found.
    number: usize,
    known: usize,
}

enum Task {
    ExcludeRivals(Candidate),
    Meet(usize),
    Confine(Unit, Value),
}

struct Contradiction;

/// All that follows from one assumption.
struct Supposition<'a, G: Geometry> {
    technique: Technique,
    demands: &'a [Demand<G::Cells>],
    now: Position<G>,
    /// For each cell, the digits that have been found true there.
    truths: Vec<Values>,
    facts: Vec<Fact<G::Cells>>,
    /// The tasks that are taken first, and those that wait until there is no other.
    tasks: [VecDeque<Task>; 2],
    /// For each demand, whether it must not be queued: it is already, or is too long to use.
    is_held: Vec<bool>,
}

pub(super) fn find<G: Geometry>(
    position: &Position<G>,
    technique: Technique,
    finds: &mut Finds<G::Cells>,
) {
    let demands = position
        .grid
        .demands()
        .filter(|_| technique != Nishio)
        .map_or(&[][..], |demands| &demands.all);
    let longest = if technique == DynamicForcingChainsPlus {
        MOST_INNIES
    } else {
        FEW_INNIES
    };
    let is_too_long =
        |demand: &Demand<_>| demand.is_implied() && (position.empty() & demand.set).len() > longest;
    let (is_held, mut refuted) = (Vec::from_iter(demands.iter().map(is_too_long)), Vec::new());
    let mut most_facts = usize::MAX;
    // What follows from a candidate that leads to no contradiction leads to none itself.
    let mut harmless = vec![Values::NONE; position.grid.cell_count()];
    for candidate in position.pencilled(position.empty(), position.all_digits()) {
        if harmless[candidate.cell.index()].contains(candidate.digit)
            || position.grid.is_out_of_time()
        {
            continue;
        }
        let mut supposition = Supposition {
            technique,
            demands,
            now: position.clone(),
            truths: vec![Values::NONE; position.grid.cell_count()],
            facts: Vec::new(),
            tasks: Default::default(),
            is_held: is_held.clone(),
        };
        if supposition.follow(candidate, most_facts).is_err() {
            // Only a short chain will be told, and a far longer search seldom gives one.
            if !finds.is_silent && !finds.wants_all() {
                most_facts = most_facts.min(2 * supposition.facts.len());
            }
            refuted.push(needed(position, demands, &supposition.facts, false));
        } else if supposition.facts.len() < most_facts {
            harmless
                .iter_mut()
                .zip(supposition.truths)
                .for_each(|(own, truths)| *own |= truths);
        }
    }
    if !finds.is_silent {
        refuted.sort_by_cached_key(|facts| told_length(facts));
        refuted.truncate(if finds.wants_all() {
            usize::MAX
        } else {
            TRIMMED
        });
        refuted
            .iter_mut()
            .for_each(|facts| *facts = needed(position, demands, facts, true));
        let shortest = refuted
            .iter()
            .map(|facts| told_length(facts))
            .min()
            .unwrap_or(0);
        refuted.retain(|facts| finds.wants_all() || told_length(facts) <= shortest + 1);
    }
    for facts in refuted {
        let uses_rules = facts
            .iter()
            .any(|fact| matches!(fact.because, Because::Rule(..) | Because::Broken(..)));
        let technique = if uses_rules && technique == DynamicForcingChains {
            RuleChain
        } else {
            technique
        };
        let chain = facts.iter().map(
            |&Fact {
                 candidate,
                 holds,
                 because,
                 ..
             }| Inference {
                group: candidate.into(),
                holds,
                because,
            },
        );
        finds.keep(
            Deduction::of_chains(technique, technique.base(), Reason::Absurd(chain.collect()))
                .removing(vec![facts[0].candidate]),
        );
    }
}

/// What a true candidate excludes is not a link of its own, and what one reason gives at once is one link.
fn told_length<S: CellSet>(facts: &[Fact<S>]) -> usize {
    let links = facts.chunk_by(|a, b| a.known == b.known);
    links
        .filter(|link| !matches!(link[0].because, Because::Excluded(_)))
        .count()
}

impl<G: Geometry> Supposition<'_, G> {
    fn follow(&mut self, assumption: Candidate, most_facts: usize) -> Result<(), Contradiction> {
        self.learn(assumption, true, Because::Assumed, 0)?;
        while self.facts.len() < most_facts
            && let Some(task) = self.tasks.iter_mut().find_map(VecDeque::pop_front)
        {
            match task {
                Task::ExcludeRivals(candidate) => self.exclude_rivals(candidate)?,
                Task::Meet(index) => self.meet(index)?,
                Task::Confine(house, digit) => self.confine(house, digit)?,
            }
        }
        Ok(())
    }

    fn learn(
        &mut self,
        candidate: Candidate,
        holds: bool,
        because: Because<G::Cells>,
        known: usize,
    ) -> Result<(), Contradiction> {
        let (Candidate { cell, digit }, grid) = (candidate, self.now.grid);
        let is_known = [
            !self.now.has(candidate),
            self.truths[cell.index()].contains(digit),
        ];
        if is_known[usize::from(holds)] {
            return Ok(());
        }
        self.facts.push(Fact {
            candidate,
            holds,
            because,
            number: self.facts.len(),
            known,
        });
        if is_known[usize::from(!holds)] {
            return Err(Contradiction);
        } else if holds {
            self.truths[cell.index()] |= Values::of(digit);
            self.tasks[0].push_back(Task::ExcludeRivals(candidate));
            return Ok(());
        }
        self.now.remove(candidate);
        if let Some(last) = self
            .now
            .marks(cell)
            .single()
            .filter(|_| self.technique != Nishio)
        {
            self.learn(
                Candidate { cell, digit: last },
                true,
                Because::LastIn(House::Cell(cell)),
                self.facts.len(),
            )?;
        }
        for house in grid.houses_of(cell) {
            let places = self.now.places_by_digit(house)[slot(digit)];
            if is_one(places) {
                let cell = grid.cells(house)[places.trailing_zeros() as usize];
                self.learn(
                    Candidate { cell, digit },
                    true,
                    Because::LastIn(House::Unit(house, digit)),
                    self.facts.len(),
                )?;
            } else if self.technique == DynamicForcingChainsPlus {
                self.tasks[1].push_back(Task::Confine(house, digit));
            }
        }
        let demands = grid.demands().filter(|_| !self.demands.is_empty());
        for &index in demands
            .into_iter()
            .flat_map(|demands| &demands.by_cell[cell.index()])
        {
            if !std::mem::replace(&mut self.is_held[index], true) {
                self.tasks[0].push_back(Task::Meet(index));
            }
        }
        Ok(())
    }

    fn exclude_rivals(&mut self, candidate: Candidate) -> Result<(), Contradiction> {
        let (Candidate { cell, digit }, known) = (candidate, self.facts.len());
        let others = if self.technique == Nishio {
            Values::NONE
        } else {
            self.now.marks(cell) - Values::of(digit)
        };
        let peers = (self.now.places(digit) & self.now.grid.peers(cell)).iter();
        let mut rivals = others
            .iter()
            .map(|digit| Candidate { cell, digit })
            .chain(peers.map(|cell| Candidate { cell, digit }));
        rivals.try_for_each(|rival| {
            self.learn(rival, false, Because::Excluded(candidate.into()), known)
        })
    }

    fn meet(&mut self, index: usize) -> Result<(), Contradiction> {
        let (demand, known) = (&self.demands[index], self.facts.len());
        let Some(left) = demand.narrowed(self.now.grid, demand.values(&self.now)) else {
            self.facts.push(Fact {
                holds: false,
                because: Because::Broken(index, demand.set),
                number: known,
                known,
                ..self.facts[0]
            });
            return Err(Contradiction);
        };
        for (&cell, left) in demand.cells.iter().zip(left) {
            let (lost, because) = (
                self.now.marks(cell) - left,
                Because::Rule(index, demand.set),
            );
            match left.single() {
                Some(digit) if !lost.is_empty() => {
                    self.learn(Candidate { cell, digit }, true, because, known)?
                }
                _ => lost.iter().try_for_each(|digit| {
                    self.learn(Candidate { cell, digit }, false, because, known)
                })?,
            }
        }
        self.is_held[index] = false;
        Ok(())
    }

    fn confine(&mut self, house: Unit, digit: Value) -> Result<(), Contradiction> {
        let (grid, places, known) = (
            self.now.grid,
            self.now.places_in(house, digit),
            self.facts.len(),
        );
        let gone = Region {
            cells: grid.set(house) - places,
            digits: Values::of(digit),
        };
        let because = Because::Pattern(
            if grid.is_box(house) {
                Pointing
            } else {
                Claiming
            },
            places,
            gone,
        );
        let mut victims = (grid.common_peers(places) & self.now.places(digit)).iter();
        victims.try_for_each(|cell| self.learn(Candidate { cell, digit }, false, because, known))
    }
}

/// The facts that the last one's contradiction rests on. If it `trims`, a demand is given only those that it needs.
fn needed<G: Geometry>(
    start: &Position<G>,
    demands: &[Demand<G::Cells>],
    facts: &[Fact<G::Cells>],
    trims: bool,
) -> Vec<Fact<G::Cells>> {
    let last = facts[facts.len() - 1].candidate;
    let mut is_needed = Vec::from_iter(facts.iter().map(|fact| fact.candidate == last));
    for (index, fact) in facts.iter().enumerate().rev() {
        if !is_needed[index] {
            continue;
        }
        let region = fact.because.region(start.grid);
        let is_ground = |&earlier: &usize| match (fact.because, facts[earlier]) {
            (
                Because::Excluded(rival),
                Fact {
                    candidate, holds, ..
                },
            ) => holds && rival.digit == candidate.digit && rival.cells.contains(candidate.cell),
            (
                _,
                Fact {
                    candidate, holds, ..
                },
            ) => {
                !holds
                    && candidate != fact.candidate
                    && region.is_some_and(|own| {
                        own.digits.contains(candidate.digit) && own.cells.contains(candidate.cell)
                    })
            }
        };
        let mut grounds = Vec::from_iter(
            (0..index)
                .filter(|&earlier| facts[earlier].number < fact.known)
                .filter(is_ground),
        );
        if let (Because::Rule(demand, _) | Because::Broken(demand, _), true) = (fact.because, trims)
        {
            for at in (0..grounds.len()).rev() {
                let ground = grounds.remove(at);
                if is_needed[ground]
                    || !follows(
                        start,
                        &demands[demand],
                        fact,
                        grounds.iter().map(|&ground| facts[ground].candidate),
                    )
                {
                    grounds.insert(at, ground);
                }
            }
        }
        grounds
            .into_iter()
            .for_each(|ground| is_needed[ground] = true);
    }
    facts
        .iter()
        .zip(is_needed)
        .filter(|(_, is_needed)| *is_needed)
        .map(|(&fact, _)| fact)
        .collect()
}

/// Whether a demand gives a fact once these candidates are gone.
fn follows<G: Geometry>(
    start: &Position<G>,
    demand: &Demand<G::Cells>,
    fact: &Fact<G::Cells>,
    gone: impl Iterator<Item = Candidate> + Clone,
) -> bool {
    let values = |&cell: &Cell| {
        start.values(cell)
            - gone
                .clone()
                .filter(|gone| gone.cell == cell)
                .map(|gone| gone.digit)
                .collect()
    };
    let Some(left) = demand.narrowed(start.grid, demand.cells.iter().map(values)) else {
        return true;
    };
    let Candidate { cell, digit } = fact.candidate;
    let own = demand
        .cells
        .iter()
        .zip(left)
        .find(|&(&other, _)| other == cell);
    own.is_some_and(|(_, left)| match fact.because {
        Because::Broken(..) => false,
        _ if fact.holds => left.single() == Some(digit),
        _ => !left.contains(digit),
    })
}
