//! From the constraints that rules state to a network.

use super::automaton::Automaton;
use super::cage::{self, Cage};
use super::cases::Cases;
use super::cells::{Cell, Cells, FEW_WORDS, MOST_WORDS};
use super::claims::Claims;
use super::either::Either;
use super::filter::Filter;
use super::implied::{self, Equation};
use super::lists::Lists;
use super::network::{Network, Propagator};
use super::pair::{self, Arc, Supports};
use super::sum::{Sum, Term};
use crate::grid::rules::{Constraint, Number, Table};
use crate::grid::{Place, Puzzle, Value, Values};
use crate::solve::{Deadline, Undecided};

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
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Effort {
    None,
    /// Only the work that pays even on an easy puzzle.
    Quick,
    Full,
}

pub(super) fn network(
    puzzle: &Puzzle,
    effort: Effort,
    deadline: Deadline,
) -> Result<Network, Undecided> {
    match puzzle.shape.cells().div_ceil(64) {
        ..=FEW_WORDS => build::<FEW_WORDS>(puzzle, effort, deadline),
        _ => build::<MOST_WORDS>(puzzle, effort, deadline),
    }
}

fn build<const W: usize>(
    puzzle: &Puzzle,
    effort: Effort,
    deadline: Deadline,
) -> Result<Network, Undecided> {
    let (shape, mut builder) = (
        puzzle.shape,
        Builder::<W>::new(puzzle.side(), puzzle.cells(), effort),
    );
    let cell = |place: Place| shape.index(place) as Cell;
    for house in puzzle.houses() {
        builder.distinct(house.places.into_iter().map(cell).collect());
    }
    builder.build(
        &mut puzzle.constraints().map(|(_, constraint)| constraint),
        &cell,
        deadline,
    )
}

/// A network of some constraints alone. Its cells are their `places`, of which some may be peers.
pub(super) fn local(
    constraints: Vec<Constraint>,
    places: &[Place],
    side: usize,
    are_peers: &dyn Fn(usize, usize) -> bool,
    deadline: Deadline,
) -> Result<Network, Undecided> {
    let mut builder =
        Builder::<MOST_WORDS>::new(side, vec![Values::up_to(side); places.len()], Effort::None);
    for (own, peers) in builder.peer_sets.iter_mut().enumerate() {
        *peers = (0..places.len())
            .filter(|&other| are_peers(own, other))
            .map(|other| other as Cell)
            .collect();
    }
    let cell = |place| places.iter().take_while(|&&other| other != place).count() as Cell;
    builder.build(&mut constraints.into_iter(), &cell, deadline)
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
            houses: Vec::new(),
            house_sets: Vec::new(),
            tables: Vec::new(),
            arcs: vec![Vec::new(); cells.len()],
            others: Vec::new(),
            cells,
            effort,
        }
    }

    fn build(
        mut self,
        constraints: &mut dyn Iterator<Item = Constraint>,
        cell: &dyn Fn(Place) -> Cell,
        deadline: Deadline,
    ) -> Result<Network, Undecided> {
        let cells = |places: &[Place]| Vec::from_iter(places.iter().copied().map(cell));
        let (mut later, mut equations) = (Vec::new(), Vec::new());
        for constraint in constraints {
            match constraint {
                Constraint::Within(place, values) => self.cells[usize::from(cell(place))] &= values,
                Constraint::Distinct(places) => self.distinct(cells(&places)),
                Constraint::Pair(places, table) => self.pair(places.map(cell), &table),
                Constraint::Rising(places, by) => {
                    let table = std::array::from_fn(|first| {
                        self.values(|second| {
                            first > 0 && Number::from(second) >= first as Number + by
                        })
                    });
                    cells(&places)
                        .windows(2)
                        .for_each(|pair| self.pair([pair[0], pair[1]], &table));
                }
                Constraint::Sum(terms, total) => {
                    equations.push((
                        merged(
                            terms
                                .into_iter()
                                .map(|(place, weight)| (cell(place), weight))
                                .collect(),
                        ),
                        total,
                    ));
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
            let scope = if matches!(constraint, Constraint::Either(_)) {
                constraint.places()
            } else {
                Vec::new()
            };
            match constraint {
                Constraint::Either(branches) => {
                    let cells = cells(&scope);
                    let are_peers = |a: usize, b: usize| self.are_peers(cells[a], cells[b]);
                    let filters = branches
                        .into_iter()
                        .map(|branch| Filter::new(branch, &scope, self.side, &are_peers, deadline));
                    let branches = filters.collect::<Result<Vec<_>, _>>()?.into();
                    self.others
                        .push(Propagator::Either(Either { cells, branches }));
                }
                Constraint::OneOf(places, sets) => self.cage(cells(&places), sets),
                Constraint::Cases(places, cases) => self
                    .others
                    .push(Propagator::Cases(Cases::new(cells(&places), cases))),
                Constraint::Automaton(places, next) => {
                    self.others.push(Propagator::Automaton(Automaton::new(
                        cells(&places),
                        &next,
                        &self.cells,
                    )));
                }
                _ => {}
            }
        }
        let mut implied = Vec::new();
        if self.effort != Effort::None {
            let reach = if self.effort == Effort::Quick {
                implied::NEAR
            } else {
                implied::FAR
            };
            implied::sums(
                &equations,
                &self.house_sets,
                self.side,
                reach,
                &mut |equation, _, _| implied.push(equation),
            );
        }
        if self.effort == Effort::Full {
            implied.extend(implied::joined(
                &equations,
                &self.cells,
                &self.house_sets,
                &self.peer_sets,
            ));
        }
        // Beside implied sums, the claims of houses cost more than they save.
        let with_claims = self.effort == Effort::Full && implied.is_empty();
        for equation in equations {
            deadline.check()?;
            self.sum(equation);
        }
        let stated = self.others.len();
        implied.into_iter().for_each(|equation| self.sum(equation));
        for house in self.houses.iter().filter(|_| with_claims) {
            self.others.push(Propagator::Claims(
                house.clone(),
                Claims::new(house, &self.peer_sets),
            ));
        }
        Ok(self.finish(stated))
    }

    fn values(&self, test: impl Fn(Value) -> bool) -> Values {
        (1..=self.side as Value)
            .filter(|&value| test(value))
            .collect()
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
            let sight = &mut self.peer_sets[usize::from(cell)];
            *sight = (*sight | all) - Cells::of(&[cell]);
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
            (0..)
                .zip(&mut table)
                .for_each(|(value, others)| *others = *others - Values::of(value));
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
        let making = |rest: Number, weight: Number| match rest / weight {
            value @ 1..=25 if rest % weight == 0 => {
                Values::of(value as Value) & Values::up_to(self.side)
            }
            _ => Values::NONE,
        };
        match terms[..] {
            [] if total == 0 => {}
            [] => self.refute(),
            [(cell, weight)] => self.cells[usize::from(cell)] &= making(total, weight),
            [(a, first), (b, second)] if first != second || !self.are_peers(a, b) => {
                let mut table = Table::default();
                (1..=self.side).for_each(|value| {
                    table[value] = making(total - first * value as Number, second)
                });
                self.pair([a, b], &table);
            }
            [(_, weight), ..] => {
                let is_cage = terms.len() <= self.side
                    && total % weight == 0
                    && terms.iter().enumerate().all(|(index, term)| {
                        term.1 == weight
                            && terms[..index]
                                .iter()
                                .all(|earlier| self.are_peers(earlier.0, term.0))
                    });
                match is_cage
                    .then(|| cage::sets_with_sum(terms.len(), total / weight, self.side))
                    .flatten()
                {
                    Some(sets) => self.cage(terms.iter().map(|term| term.0).collect(), sets),
                    None => {
                        self.others
                            .push(Propagator::Sum(Sum::new(terms, total, &self.peer_sets)))
                    }
                }
            }
        }
    }

    fn cage(&mut self, cells: Vec<Cell>, sets: Vec<Values>) {
        if cells.len() > self.side {
            return self.refute();
        }
        let claims = if self.effort == Effort::Full {
            Claims::new(&cells, &self.peer_sets)
        } else {
            Claims::default()
        };
        self.others
            .push(Propagator::Cage(Cage::new(cells, sets, claims)));
    }

    /// The first `stated` propagators in `others` come from the rules, and the rest are implied.
    fn finish(mut self, stated: usize) -> Network {
        let mut peers = Lists::new();
        self.peer_sets
            .iter()
            .for_each(|sight| peers.push(sight.iter()));
        let arcs = (0..)
            .zip(self.arcs)
            .filter(|(_, arcs)| !arcs.is_empty())
            .map(|(cell, arcs)| Propagator::Arcs(cell, arcs));
        let mut propagators =
            Vec::from_iter(arcs.chain(self.houses.into_iter().map(Propagator::House)));
        let (is_clausal, stated) = (stated == 0, propagators.len() + stated);
        propagators.append(&mut self.others);
        Network {
            cells: self.cells,
            peers,
            supports: self
                .tables
                .iter()
                .map(|table| Supports::new(table, self.side))
                .collect(),
            propagators,
            is_clausal,
            stated,
        }
    }
}
