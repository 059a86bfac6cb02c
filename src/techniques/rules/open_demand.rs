//! A demand as it stands in a position: what is left of it, for the steps and for their words.

use std::iter::zip;

use super::demands::Demand;
use super::{Form, Source};
use crate::grid::board::matching;
use crate::grid::{Constraint, Number, Rule};
use crate::solve::{Deadline, general};
use crate::techniques::prelude::*;

#[derive(derive_more::Deref)]
pub(crate) struct OpenDemand<'a, G: Geometry> {
    pub position: &'a Position<G>,
    pub index: usize,
    #[deref(forward)]
    demand: &'a Demand<G::Cells>,
}

/// What is left of a sum: its open cells with their weights, of which some are positive, and what they must make.
pub struct Equation {
    pub terms: Vec<(Cell, Number)>,
    pub total: Number,
    /// -1 if the sum was turned round for that, and else 1.
    pub sign: Number,
}

impl<'a, G: Geometry> OpenDemand<'a, G> {
    pub fn new(position: &'a Position<G>, index: usize) -> Self {
        let demands = position.grid.demands().expect("an index of a demand");
        Self {
            position,
            index,
            demand: &demands.all[index],
        }
    }

    /// The rule that states it, unless it is implied.
    pub fn rule(&self) -> Option<&'a Rule> {
        match self.source {
            Source::Rule(rule) => Some(&self.position.grid.demands()?.rules[rule]),
            Source::Houses(..) => None,
        }
    }

    /// Its empty cells.
    pub fn open(&self) -> G::Cells {
        self.set & self.position.empty()
    }

    pub fn values(&self) -> impl Iterator<Item = Values> {
        self.cells.iter().map(|&cell| self.position.values(cell))
    }

    /// Its cells' values as a technique knows them. A direct step needs no pencil marks.
    pub fn known_to(&self, technique: Technique) -> impl Iterator<Item = Values> {
        let position = self.position;
        let known = move |&cell: &Cell| match position.digit(cell) {
            None if technique == DirectRule => position.all_digits(),
            _ => position.values(cell),
        };
        self.cells.iter().map(known)
    }

    /// What this demand alone leaves of its cells' `values`, or `None` if it cannot be met.
    pub fn narrowed(&self, values: impl Iterator<Item = Values>) -> Option<Vec<Values>> {
        if let (None, Form::Sum(weights, total)) = (self.filter.get(), &self.form) {
            let grid = self.position.grid;
            let places = self.cells.iter().map(|&cell| grid.place(cell));
            let sum = Constraint::Sum(places.zip(weights.clone()).collect(), *total);
            self.compile(grid, sum, Deadline::NEVER).ok()?;
        }
        let mut filter = self.filter.get()?.borrow_mut();
        filter.narrowed(values).map(Vec::from)
    }

    /// Whether it cannot be met by these `values` unless an open cell has the digit.
    pub fn requires(&self, digit: Value, values: impl Iterator<Item = Values>) -> bool {
        let without = zip(&self.cells, values).map(|(&cell, values)| {
            let placed = self.position.digit(cell);
            placed.map_or(values - Values::of(digit), Values::of)
        });
        self.narrowed(without).is_none()
    }

    pub fn equation(&self) -> Option<Equation> {
        let Form::Sum(weights, total) = &self.form else {
            return None;
        };
        let (mut terms, mut total) = (Vec::new(), *total);
        for (&cell, &weight) in zip(&self.cells, weights) {
            match self.position.digit(cell) {
                Some(digit) => total -= weight * Number::from(digit),
                None => terms.push((cell, weight)),
            }
        }
        let is_positive = total >= 0 && terms.iter().any(|term| term.1 > 0);
        let sign = if is_positive { 1 } else { -1 };
        terms.iter_mut().for_each(|term| term.1 *= sign);
        total *= sign;
        Some(Equation { terms, total, sign })
    }

    /// The sets of digits that its open cells can hold. `None` unless they all see each other, and the sets are few
    /// enough to list.
    pub fn combinations(&self) -> Option<Vec<Values>> {
        self.combinations_of(|cell| self.position.marks(cell))
    }

    /// The same, if the cells had these `marks`.
    pub fn combinations_of(&self, marks: impl Fn(Cell) -> Values) -> Option<Vec<Values>> {
        let (position, grid, open) = (self.position, self.position.grid, self.open());
        let mut sets = if let Form::Sets(sets) = &self.form {
            let placed = Values::from_iter(self.set.iter().filter_map(|cell| position.digit(cell)));
            let fitting = sets.iter().filter(|&&set| (placed - set).is_empty());
            fitting.map(|&set| set - placed).collect()
        } else {
            let Equation { terms, total, .. } = self.equation()?;
            let sees_all = |cell| open.is_within(grid.peers(cell) | cell.into());
            if !terms.iter().all(|term| term.1 == 1 && sees_all(term.0)) {
                return None;
            }
            general::sets_with_sum(terms.len(), total, grid.side())?
        };
        let all = union(open.iter().map(&marks));
        let can_fill = |set| matching::exists(open.iter().map(|cell| (marks(cell) & set).0));
        sets.retain(|&set| (set - all).is_empty() && can_fill(set));
        Some(sets)
    }
}
