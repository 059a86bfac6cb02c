//! What a puzzle's rules demand of its cells, a constraint at a time, each with where it comes from.

use std::cell::{OnceCell, RefCell};

use crate::grid::Values;
use crate::grid::board::matching;
use crate::grid::rules::{Constraint, Number};
use crate::grid::{Place, Puzzle, Rule};
use crate::solve::general::{self, Filter};
use crate::solve::{Deadline, Undecided};
use crate::techniques::cell_set::{Cell, CellSet};
use crate::techniques::geometry::{Geometry, Unit, UnitKind, units};
use crate::techniques::position::Position;
use crate::techniques::{Rating, Technique};

pub(in crate::techniques) struct Demands<S> {
    pub rules: Vec<Rule>,
    /// Those that the rules state come first, and then the sums that those imply.
    pub all: Vec<Demand<S>>,
    /// For each cell, the indices of the demands on it.
    pub by_cell: Vec<Vec<usize>>,
}

pub(in crate::techniques) struct Demand<S> {
    pub source: Source,
    pub form: Form,
    pub cells: Vec<Cell>,
    pub set: S,
    /// Most implied sums are never needed, so theirs is built on demand.
    filter: OnceCell<RefCell<Filter>>,
}

pub(in crate::techniques) enum Source {
    Rule(usize),
    /// These houses, less the sums with these indices.
    Houses(Vec<Unit>, Vec<usize>),
}

pub(in crate::techniques) enum Form {
    /// Each cell exceeds the one before it by at least this much.
    Rising(Number),
    /// A weight for each cell, and the total.
    Sum(Vec<Number>, Number),
    /// The cells hold one of these sets.
    Sets(Vec<Values>),
    /// The ways for a house to make a total: the digits that do, and what each cell may then hold.
    Cases(Vec<(Values, Vec<Values>)>),
    /// A limit on one cell, or on two.
    Simple,
    Other,
}

/// What is left of a sum: its open cells with their weights, of which some are positive, and what they must make.
pub(in crate::techniques) struct Equation {
    pub terms: Vec<(Cell, Number)>,
    pub total: Number,
}

impl<S: CellSet> Demands<S> {
    pub fn new(
        grid: impl Geometry<Cells = S>,
        puzzle: &Puzzle,
        stated: Vec<(usize, Constraint)>,
        ceiling: Rating,
        deadline: Deadline,
    ) -> Result<Self, Undecided> {
        let (mut all, mut sums) = (Vec::new(), Vec::new());
        let number = |place: Place| puzzle.shape.index(place) as u16;
        for (rule, constraint) in stated {
            let (source, places) = (Source::Rule(rule), constraint.places());
            let form = match &constraint {
                Constraint::Sum(terms, total) => {
                    let terms = general::merged(
                        terms
                            .iter()
                            .map(|&(place, weight)| (number(place), weight))
                            .collect(),
                    );
                    all.push(Demand::of_sum(source, &terms, *total));
                    sums.push((all.len() - 1, (terms, *total)));
                    continue;
                }
                Constraint::Rising(line, by) if line.len() == places.len() => Form::Rising(*by),
                Constraint::OneOf(_, sets) => Form::Sets(sets.clone()),
                Constraint::Cases(_, cases) => Form::Cases(cases.clone()),
                Constraint::Within(..) | Constraint::Pair(..) => Form::Simple,
                _ => Form::Other,
            };
            let demand = Demand::new(source, form, places.into_iter().map(number));
            _ = demand
                .filter
                .set(demand.compiled(grid, constraint, deadline)?);
            all.push(demand);
        }
        // Innies are sought in runs of rows, of columns and of boxes, so other houses come last.
        let mut houses = Vec::from_iter(units(grid.houses()));
        houses
            .sort_by_key(|&house| matches!(grid.kind(house), UnitKind::Diagonal | UnitKind::Extra));
        let cells = Vec::from_iter(
            houses
                .iter()
                .map(|&house| grid.cells(house).iter().map(|cell| cell.0).collect()),
        );
        let (indices, sums): (Vec<_>, Vec<_>) = sums.into_iter().unzip();
        general::innies_and_outies(
            &sums,
            &cells,
            grid.side(),
            ceiling >= Technique::InniesOrOuties.level(),
            &mut |(terms, total), own_houses, own_sums| {
                let source = Source::Houses(
                    houses[own_houses].into(),
                    own_sums.iter().map(|&sum| indices[sum]).collect(),
                );
                all.push(Demand::of_sum(source, &terms, total));
            },
        );
        let mut by_cell = vec![Vec::new(); grid.cell_count()];
        for (index, demand) in all.iter().enumerate() {
            demand
                .cells
                .iter()
                .for_each(|cell| by_cell[cell.index()].push(index));
        }
        Ok(Self {
            rules: puzzle.rules().into(),
            all,
            by_cell,
        })
    }
}

impl<S: CellSet> Demand<S> {
    fn new(source: Source, form: Form, cells: impl Iterator<Item = u16>) -> Self {
        let cells = Vec::from_iter(cells.map(Cell));
        Self {
            source,
            form,
            set: S::of(&cells),
            cells,
            filter: OnceCell::new(),
        }
    }

    fn of_sum(source: Source, terms: &[(u16, Number)], total: Number) -> Self {
        Self::new(
            source,
            Form::Sum(terms.iter().map(|term| term.1).collect(), total),
            terms.iter().map(|term| term.0),
        )
    }

    fn compiled(
        &self,
        grid: impl Geometry<Cells = S>,
        constraint: Constraint,
        deadline: Deadline,
    ) -> Result<RefCell<Filter>, Undecided> {
        let places = Vec::from_iter(self.cells.iter().map(|&cell| grid.place(cell)));
        let are_peers = |a: usize, b: usize| grid.peers(self.cells[a]).contains(self.cells[b]);
        Filter::new(vec![constraint], &places, grid.side(), &are_peers, deadline).map(RefCell::new)
    }

    pub fn is_implied(&self) -> bool {
        matches!(self.source, Source::Houses(..))
    }

    /// What this demand alone leaves of its cells' `values`, or `None` if it cannot be met.
    pub fn narrowed(
        &self,
        grid: impl Geometry<Cells = S>,
        values: impl Iterator<Item = Values>,
    ) -> Option<Vec<Values>> {
        if let (None, Form::Sum(weights, total)) = (self.filter.get(), &self.form) {
            let terms = self
                .cells
                .iter()
                .zip(weights)
                .map(|(&cell, &weight)| (grid.place(cell), weight));
            _ = self.filter.set(
                self.compiled(
                    grid,
                    Constraint::Sum(terms.collect(), *total),
                    Deadline::NEVER,
                )
                .ok()?,
            );
        }
        self.filter
            .get()?
            .borrow_mut()
            .narrowed(values)
            .map(Vec::from)
    }

    pub fn values<G: Geometry<Cells = S>>(
        &self,
        position: &Position<G>,
    ) -> impl Iterator<Item = Values> + Clone {
        self.cells.iter().map(|&cell| position.values(cell))
    }

    pub fn equation<G: Geometry<Cells = S>>(&self, position: &Position<G>) -> Option<Equation> {
        let Form::Sum(weights, total) = &self.form else {
            return None;
        };
        let (mut terms, mut total) = (Vec::new(), *total);
        for (&cell, &weight) in self.cells.iter().zip(weights) {
            match position.digit(cell) {
                Some(digit) => total -= weight * Number::from(digit),
                None => terms.push((cell, weight)),
            }
        }
        let sign = if total >= 0 && terms.iter().any(|term| term.1 > 0) {
            1
        } else {
            -1
        };
        terms.iter_mut().for_each(|term| term.1 *= sign);
        Some(Equation {
            terms,
            total: sign * total,
        })
    }

    /// The sets of digits that its open cells can hold if those have these `marks`. `None` unless they all see
    /// each other, and the sets are few enough to list.
    pub fn combinations<G: Geometry<Cells = S>>(
        &self,
        position: &Position<G>,
        marks: impl Fn(Cell) -> Values,
    ) -> Option<Vec<Values>> {
        let (grid, open) = (position.grid, self.set & position.empty());
        let mut sets = match (&self.form, self.equation(position)) {
            (Form::Sets(sets), _) => {
                let placed =
                    Values::from_iter(self.cells.iter().filter_map(|&cell| position.digit(cell)));
                sets.iter()
                    .filter(|&&set| (placed - set).is_empty())
                    .map(|&set| set - placed)
                    .collect()
            }
            (_, Some(Equation { terms, total }))
                if terms.iter().all(|&(cell, weight)| {
                    weight == 1 && open.is_within(grid.peers(cell) | cell.into())
                }) =>
            {
                general::sets_with_sum(terms.len(), total, grid.side())?
            }
            _ => return None,
        };
        let all = open
            .iter()
            .fold(Values::NONE, |all, cell| all | marks(cell));
        sets.retain(|&set| {
            (set - all).is_empty()
                && matching::exists(open.iter().map(|cell| (marks(cell) & set).0))
        });
        Some(sets)
    }
}
