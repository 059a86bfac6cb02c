//! From the constraints that rules state to a network.

use super::automaton::Automaton;
use super::cage::Cage;
use super::cases::Cases;
use super::filter::Either;
use super::implied::{Equation, Reach};
use super::pair::{Arc, Supports};
use super::{Cell, Cells, Claims, Filter, Network, Propagator, Sum, Term, cage, implied, pair};
use crate::grid::rules::Table;
use crate::grid::{BitSet, Constraint, Number, Place, Puzzle, Shape, Value, Values};
use crate::solve::{Deadline, Decided};

const MOST_WORDS: usize = Shape::MOST_CELLS / 64;

#[derive(Default)]
struct Builder<const W: usize> {
    side: usize,
    cells: Vec<Values>,
    /// For each cell, its peers.
    peer_sets: Vec<Cells<W>>,
    houses: Vec<Vec<Cell>>,
    house_sets: Vec<Cells<W>>,
    tables: Vec<Table>,
    arcs: Vec<Vec<Arc>>,
    others: Vec<Propagator>,
    effort: Effort,
}

/// How much is worked out beforehand, to save guesses.
#[derive(Clone, Copy, Default, PartialEq)]
pub(super) enum Effort {
    #[default]
    None,
    /// Only the work that pays even on an easy puzzle.
    Quick,
    Full,
}

pub(super) fn network(puzzle: &Puzzle, effort: Effort, deadline: Deadline) -> Decided<Network> {
    match puzzle.shape.cells() {
        ..=128 => build::<2>(puzzle, effort, deadline),
        _ => build::<MOST_WORDS>(puzzle, effort, deadline),
    }
}

fn build<const W: usize>(puzzle: &Puzzle, effort: Effort, deadline: Deadline) -> Decided<Network> {
    let mut builder = Builder::<W>::new(puzzle.side(), puzzle.cells(), effort);
    let cell = |place: Place| puzzle.shape.index(place) as Cell;
    for house in puzzle.houses() {
        builder.distinct(house.places.into_iter().map(cell).collect());
    }
    let mut constraints = puzzle.constraints().map(|(_, constraint)| constraint);
    builder.build(&mut constraints, &cell, deadline)
}

/// Some constraints alone. `places` has each of their cells once, and `are_peers` takes two indices into it.
pub(crate) fn filter(
    constraints: Vec<Constraint>,
    places: &[Place],
    side: usize,
    are_peers: &dyn Fn(usize, usize) -> bool,
    deadline: Deadline,
) -> Decided<Filter> {
    let cells = vec![Values::up_to(side); places.len()];
    let mut builder = Builder::<MOST_WORDS>::new(side, cells, Effort::None);
    for (own, peers) in builder.peer_sets.iter_mut().enumerate() {
        let is_peer = |&other: &Cell| are_peers(own, other.into());
        *peers = (0..places.len() as Cell).filter(is_peer).collect();
    }
    let cell = |place| places.iter().take_while(|&&other| other != place).count() as Cell;
    let network = builder.build(&mut constraints.into_iter(), &cell, deadline)?;
    let domains = network.at(network.cells.clone());
    Ok(Filter { network, domains })
}

/// Merges the terms for each cell, and drops those of weight 0.
pub(crate) fn merged(mut terms: Vec<Term>) -> Vec<Term> {
    terms.sort_unstable();
    terms.dedup_by(|later, earlier| {
        earlier.1 += if later.0 == earlier.0 { later.1 } else { 0 };
        later.0 == earlier.0
    });
    terms.retain(|term| term.1 != 0);
    terms
}

impl<const W: usize> Builder<W> {
    fn new(side: usize, cells: Vec<Values>, effort: Effort) -> Self {
        Self {
            side,
            peer_sets: vec![Cells::NONE; cells.len()],
            arcs: vec![Vec::new(); cells.len()],
            cells,
            effort,
            ..Self::default()
        }
    }

    fn build(
        mut self,
        constraints: &mut dyn Iterator<Item = Constraint>,
        cell: &dyn Fn(Place) -> Cell,
        deadline: Deadline,
    ) -> Decided<Network> {
        let cells = |places: &[Place]| Vec::from_iter(places.iter().copied().map(cell));
        let (mut later, mut equations) = (Vec::new(), Vec::new());
        for constraint in constraints {
            match constraint {
                Constraint::Within(place, values) => self.cells[usize::from(cell(place))] &= values,
                Constraint::Distinct(places) => self.distinct(cells(&places)),
                Constraint::Pair(places, table) => self.pair(places.map(cell), &table),
                Constraint::Rising(places, by) => {
                    let mut table = Table::default();
                    for (first, seconds) in (0..).zip(&mut table).skip(1) {
                        *seconds = self.values(|second| Number::from(second) >= first + by);
                    }
                    for pair in cells(&places).windows(2) {
                        self.pair([pair[0], pair[1]], &table);
                    }
                }
                Constraint::Sum(terms, total) => {
                    let terms = terms.iter().map(|&(place, weight)| (cell(place), weight));
                    equations.push((merged(terms.collect()), total));
                }
                other => {
                    deadline.check()?;
                    later.push(other);
                }
            }
        }
        // The remaining constraints depend on which cells are peers, so they come last.
        for constraint in later {
            deadline.check()?;
            let propagator = match constraint {
                Constraint::OneOf(places, _) if places.len() > self.side => {
                    self.refute();
                    continue;
                }
                Constraint::OneOf(places, sets) => self.cage(cells(&places), sets),
                Constraint::Cases(places, all) => {
                    Propagator::Cases(Cases::new(cells(&places), all))
                }
                Constraint::Automaton(places, next) => {
                    Propagator::Automaton(Automaton::new(cells(&places), &next, &self.cells))
                }
                _ => {
                    let scope = constraint.places();
                    let Constraint::Either(branches) = constraint else {
                        continue;
                    };
                    let cells = cells(&scope);
                    let are_peers = |a: usize, b: usize| self.are_peers(cells[a], cells[b]);
                    let filter = |own| filter(own, &scope, self.side, &are_peers, deadline);
                    let filters: Decided<Vec<_>> = branches.into_iter().map(filter).collect();
                    let branches = filters?.into();
                    Propagator::Either(Either { cells, branches })
                }
            };
            self.others.push(propagator);
        }
        let implied = self.implied_by(&equations);
        // Beside implied sums, the claims of houses cost more than they save.
        let with_claims = self.effort == Effort::Full && implied.is_empty();
        for equation in equations {
            deadline.check()?;
            self.sum(equation);
        }
        let stated = self.others.len();
        implied.into_iter().for_each(|equation| self.sum(equation));
        for house in self.houses.iter().filter(|_| with_claims) {
            let claims = Claims::new(house, &self.peer_sets);
            self.others.push(Propagator::Claims(house.clone(), claims));
        }
        Ok(self.finish(stated))
    }

    fn implied_by(&self, stated: &[Equation]) -> Vec<Equation> {
        let (mut all, houses) = (Vec::new(), &self.house_sets);
        let reach = match self.effort {
            Effort::None => return all,
            Effort::Quick => Reach::NEAR,
            Effort::Full => Reach::FAR,
        };
        reach.sums(stated, houses, &mut |sum, _, _| all.push(sum));
        if self.effort == Effort::Full {
            let joined = implied::joined(stated, &self.cells, houses, &self.peer_sets);
            all.extend(joined);
        }
        all
    }

    fn values(&self, test: impl Fn(Value) -> bool) -> Values {
        Values::from_iter((1..=self.side as Value).filter(|&value| test(value)))
    }

    fn refute(&mut self) {
        self.cells[0] = Values::NONE;
    }

    fn distinct(&mut self, cells: Vec<Cell>) {
        let all = Cells::of(&cells);
        if cells.len() > self.side || all.len() < cells.len() {
            return self.refute();
        }
        for &cell in &cells {
            let peers = &mut self.peer_sets[usize::from(cell)];
            *peers = (*peers | all) - Cells::of(&[cell]);
        }
        if cells.len() == self.side && !self.house_sets.contains(&all) {
            self.houses.push(cells);
            self.house_sets.push(all);
        }
    }

    fn are_peers(&self, a: Cell, b: Cell) -> bool {
        self.peer_sets[usize::from(a)].contains(b)
    }

    fn pair(&mut self, [a, b]: [Cell; 2], table: &Table) {
        let equal = self.values(|value| table[usize::from(value)].contains(value));
        if a == b {
            return self.cells[usize::from(a)] &= equal;
        }
        let mut table = *table;
        if self.are_peers(a, b) {
            for (value, others) in (0..).zip(&mut table) {
                *others = *others - Values::of(value);
            }
        } else if equal.is_empty() {
            self.distinct(vec![a, b]);
        }
        // Each table has its transposition after it.
        let known = self.tables.iter().rposition(|known| *known == table);
        let index = known.unwrap_or_else(|| {
            self.tables.extend([table, pair::transposed(&table)]);
            self.tables.len() - 2
        });
        self.arcs[usize::from(a)].push((b, index));
        self.arcs[usize::from(b)].push((a, index ^ 1));
    }

    fn sum(&mut self, (terms, total): Equation) {
        // The value that makes `rest` when it has this weight.
        let all = Values::up_to(self.side);
        let making = |rest: Number, weight: Number| match rest / weight {
            value @ 1..=25 if rest % weight == 0 => Values::of(value as Value) & all,
            _ => Values::NONE,
        };
        match terms[..] {
            [] if total == 0 => {}
            [] => self.refute(),
            [(cell, weight)] => self.cells[usize::from(cell)] &= making(total, weight),
            [(a, first), (b, second)] if first != second || !self.are_peers(a, b) => {
                let mut table = Table::default();
                for value in 1..=self.side as Number {
                    table[value as usize] = making(total - first * value, second);
                }
                self.pair([a, b], &table);
            }
            [(_, weight), ..] => {
                let sees = |cell, others: &[Term]| {
                    others.iter().all(|other| self.are_peers(other.0, cell))
                };
                let fits = |index: usize| {
                    terms[index].1 == weight && sees(terms[index].0, &terms[..index])
                };
                let count = terms.len();
                let is_cage = count <= self.side && total % weight == 0 && (0..count).all(fits);
                let sets = is_cage.then(|| cage::sets_with_sum(count, total / weight, self.side));
                self.others.push(match sets.flatten() {
                    Some(sets) => self.cage(terms.iter().map(|term| term.0).collect(), sets),
                    None => Propagator::Sum(Sum::new(terms, total, &self.peer_sets)),
                });
            }
        }
    }

    fn cage(&self, cells: Vec<Cell>, sets: Vec<Values>) -> Propagator {
        let claims = match self.effort {
            Effort::Full => Claims::new(&cells, &self.peer_sets),
            _ => Claims::default(),
        };
        Propagator::Cage(Cage::new(cells, sets, claims))
    }

    /// The first `stated` propagators in `others` come from the rules, and the rest are implied.
    fn finish(mut self, stated: usize) -> Network {
        let arcs = (0..).zip(self.arcs).filter(|(_, arcs)| !arcs.is_empty());
        let mut propagators = Vec::from_iter(arcs.map(|(cell, arcs)| Propagator::Arcs(cell, arcs)));
        propagators.extend(self.houses.into_iter().map(Propagator::House));
        let (is_clausal, stated) = (stated == 0, propagators.len() + stated);
        propagators.append(&mut self.others);
        let supports = |table| Supports::new(table, self.side);
        Network {
            cells: self.cells,
            peers: self.peer_sets.into_iter().map(Cells::iter).collect(),
            supports: self.tables.iter().map(supports).collect(),
            propagators,
            is_clausal,
            stated,
        }
    }
}
