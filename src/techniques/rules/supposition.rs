//! Forcing chains that may use the rules: suppose that a candidate is true, and follow singles and demands,
//! breadth first, to a contradiction. Nishio follows only that digit. Chains with patterns also use pointing and claiming.

use std::collections::VecDeque;
use std::iter::zip;

use super::demands::Demand;
use super::{FEW_INNIES, MOST_INNIES, OpenDemand};
use crate::techniques::prelude::*;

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

type Followed = Result<(), Contradiction>;
type Facts<G> = Vec<Fact<<G as Geometry>::Cells>>;

/// All that follows from one assumption.
struct Supposition<'a, G: Geometry> {
    technique: Technique,
    demands: &'a [Demand<G::Cells>],
    now: Position<G>,
    /// For each cell, the digits that have been found true there.
    truths: Vec<Values>,
    facts: Facts<G>,
    /// The tasks that are taken first, and those that wait until there is no other.
    tasks: [VecDeque<Task>; 2],
    /// For each demand, whether it must not be queued: it is already, or is too long to use.
    is_held: Vec<bool>,
}

pub fn find<G: Geometry>(position: &Position<G>, technique: Technique, finds: &mut Finds<G>) {
    // Only a short chain will be told, and a far longer search seldom gives one.
    let wants_short = !finds.is_silent && !finds.wants_all();
    let mut refuted = refutations(position, technique, wants_short);
    if !finds.is_silent {
        refuted.sort_by_cached_key(|facts| told_length(facts));
        refuted.truncate(if wants_short { TRIMMED } else { usize::MAX });
        for facts in &mut refuted {
            *facts = needed(position, facts, true);
        }
    }
    if wants_short && let Some(shortest) = refuted.iter().map(|facts| told_length(facts)).min() {
        refuted.retain(|facts| told_length(facts) <= shortest + 1);
    }
    for facts in refuted {
        let technique = match technique {
            DynamicForcingChains if facts.iter().any(|fact| fact.demand().is_some()) => RuleChain,
            _ => technique,
        };
        let link = |fact: &Fact<_>| Inference::new(fact.candidate.into(), fact.holds, fact.because);
        let reason = Reason::Absurd(facts.iter().map(link).collect());
        // Length counts only on the scale of standard Sudoku.
        let step = Deduction::of_chains(technique, 0, reason);
        finds.keep(step.removing(vec![facts[0].candidate]));
    }
}

/// For each candidate that leads to a contradiction, the facts that do.
fn refutations<G: Geometry>(
    position: &Position<G>,
    technique: Technique,
    wants_short: bool,
) -> Vec<Facts<G>> {
    let grid = position.grid;
    let demands = grid.demands().filter(|_| technique != Nishio);
    let demands = demands.map_or(&[][..], |demands| &demands.all);
    let longest = match technique {
        DynamicForcingChainsPlus => MOST_INNIES,
        _ => FEW_INNIES,
    };
    let open = position.empty();
    let is_long = |own: &Demand<_>| own.is_implied() && (open & own.set).len() > longest;
    let is_held = Vec::from_iter(demands.iter().map(is_long));
    let (mut refuted, mut most_facts) = (Vec::new(), usize::MAX);
    // What follows from a candidate that leads to no contradiction leads to none itself.
    let mut harmless = vec![Values::NONE; grid.cell_count()];
    for candidate in position.candidates() {
        if harmless[candidate.cell.index()].contains(candidate.digit) || grid.is_out_of_time() {
            continue;
        }
        let mut supposition = Supposition {
            technique,
            demands,
            now: position.clone(),
            truths: vec![Values::NONE; grid.cell_count()],
            facts: Vec::new(),
            tasks: Default::default(),
            is_held: is_held.clone(),
        };
        if supposition.follow(candidate, most_facts).is_err() {
            if wants_short {
                most_facts = most_facts.min(2 * supposition.facts.len());
            }
            refuted.push(needed(position, &supposition.facts, false));
        } else if supposition.facts.len() < most_facts {
            zip(&mut harmless, supposition.truths).for_each(|(own, truths)| *own |= truths);
        }
    }
    refuted
}

/// What a true candidate excludes is not a link of its own, and what one reason gives at once is one link.
fn told_length<S: CellSet>(facts: &[Fact<S>]) -> usize {
    let is_told = |link: &&[Fact<S>]| !matches!(link[0].because, Because::Excluded(_));
    let links = facts.chunk_by(|a, b| a.known == b.known);
    links.filter(is_told).count()
}

impl<S: CellSet> Fact<S> {
    /// The index of the demand that gives it, if one does.
    fn demand(&self) -> Option<usize> {
        match self.because {
            Because::Rule(index, _) | Because::Broken(index, _) => Some(index),
            _ => None,
        }
    }
}

impl<G: Geometry> Supposition<'_, G> {
    fn follow(&mut self, assumption: Candidate, most_facts: usize) -> Followed {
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
    ) -> Followed {
        let (Candidate { cell, digit }, grid) = (candidate, self.now.grid);
        let is_true = self.truths[cell.index()].contains(digit);
        let is_known = [!self.now.has(candidate), is_true];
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
        let last = self.now.marks(cell).single();
        if let Some(digit) = last.filter(|_| self.technique != Nishio) {
            self.learn_single(Candidate { cell, digit }, House::Cell(cell))?;
        }
        for house in grid.houses_of(cell) {
            let places = self.now.places_by_digit(house)[slot(digit)];
            if is_one(places) {
                let cell = grid.cells(house)[places.trailing_zeros() as usize];
                self.learn_single(Candidate { cell, digit }, House::Unit(house, digit))?;
            } else if self.technique == DynamicForcingChainsPlus {
                self.tasks[1].push_back(Task::Confine(house, digit));
            }
        }
        if let Some(demands) = grid.demands().filter(|_| !self.demands.is_empty()) {
            for &index in &demands.by_cell[cell.index()] {
                if !std::mem::replace(&mut self.is_held[index], true) {
                    self.tasks[0].push_back(Task::Meet(index));
                }
            }
        }
        Ok(())
    }

    fn learn_single(&mut self, single: Candidate, house: House) -> Followed {
        self.learn(single, true, Because::LastIn(house), self.facts.len())
    }

    fn exclude_rivals(&mut self, candidate: Candidate) -> Followed {
        let (Candidate { cell, digit }, known) = (candidate, self.facts.len());
        let because = Because::Excluded(candidate.into());
        let mut peers = (self.now.places(digit) & self.now.grid.peers(cell)).iter();
        if self.technique != Nishio {
            for digit in (self.now.marks(cell) - Values::of(digit)).iter() {
                self.learn(Candidate { cell, digit }, false, because, known)?;
            }
        }
        peers.try_for_each(|cell| self.learn(Candidate { cell, digit }, false, because, known))
    }

    fn meet(&mut self, index: usize) -> Followed {
        let (demand, known) = (&self.demands[index], self.facts.len());
        let open = OpenDemand::new(&self.now, index);
        let Some(left) = open.narrowed(open.values()) else {
            // The assumption is true, so to learn that it is false is the contradiction.
            let broken = Because::Broken(index, demand.set);
            return self.learn(self.facts[0].candidate, false, broken, known);
        };
        let because = Because::Rule(index, demand.set);
        for (&cell, left) in zip(&demand.cells, left) {
            let lost = self.now.marks(cell) - left;
            let holds = left.single().is_some() && !lost.is_empty();
            for digit in if holds { left } else { lost }.iter() {
                self.learn(Candidate { cell, digit }, holds, because, known)?;
            }
        }
        self.is_held[index] = false;
        Ok(())
    }

    fn confine(&mut self, house: Unit, digit: Value) -> Followed {
        let (grid, known) = (self.now.grid, self.facts.len());
        let places = self.now.places_in(house, digit);
        let gone = Region::new(grid.set(house) - places, Values::of(digit));
        let is_box = grid.is_box(house);
        let technique = if is_box { Pointing } else { Claiming };
        let because = Because::Pattern(technique, places, gone);
        let mut victims = (grid.common_peers(places) & self.now.places(digit)).iter();
        victims.try_for_each(|cell| self.learn(Candidate { cell, digit }, false, because, known))
    }
}

/// The facts that the last one's contradiction rests on. If it `trims`, a demand is given only those that it needs.
fn needed<G: Geometry>(start: &Position<G>, facts: &Facts<G>, trims: bool) -> Facts<G> {
    let last = facts[facts.len() - 1].candidate;
    let mut is_needed = Vec::from_iter(facts.iter().map(|fact| fact.candidate == last));
    for (index, fact) in facts.iter().enumerate().rev() {
        if !is_needed[index] {
            continue;
        }
        let region = fact.because.region(start.grid);
        let is_ground = |&earlier: &usize| {
            let (holds, own) = (facts[earlier].holds, facts[earlier].candidate);
            let is_in = |region: Region<G::Cells>| region.contains(own);
            match fact.because {
                Because::Excluded(rival) => holds && rival == own.into(),
                _ => !holds && own != fact.candidate && region.is_some_and(is_in),
            }
        };
        let known = (0..index).filter(|&earlier| facts[earlier].number < fact.known);
        let mut grounds = Vec::from_iter(known.filter(is_ground));
        if trims && let Some(demand) = fact.demand() {
            for at in (0..grounds.len()).rev() {
                let ground = grounds.remove(at);
                let gone = Vec::from_iter(grounds.iter().map(|&ground| facts[ground].candidate));
                if is_needed[ground] || !follows(&OpenDemand::new(start, demand), fact, &gone) {
                    grounds.insert(at, ground);
                }
            }
        }
        grounds.iter().for_each(|&ground| is_needed[ground] = true);
    }
    let kept = (0..facts.len()).filter(|&index| is_needed[index]);
    kept.map(|index| facts[index]).collect()
}

/// Whether a demand gives a fact once these candidates are gone.
fn follows<G: Geometry>(demand: &OpenDemand<G>, fact: &Fact<G::Cells>, gone: &[Candidate]) -> bool {
    let values = demand.cells.iter().map(|&cell| {
        let lost = gone.iter().filter(|gone| gone.cell == cell);
        demand.position.values(cell) - lost.map(|gone| gone.digit).collect()
    });
    let Some(left) = demand.narrowed(values) else {
        return true;
    };
    let Candidate { cell, digit } = fact.candidate;
    match (demand.in_cell(&left, cell), fact.because) {
        (None, _) | (_, Because::Broken(..)) => false,
        (Some(left), _) if fact.holds => left.single() == Some(digit),
        (Some(left), _) => !left.contains(digit),
    }
}
