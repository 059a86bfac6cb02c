//! What a puzzle's rules demand of its cells, a constraint at a time, each with where it comes from.

use std::cell::{OnceCell, RefCell};

use crate::grid::{Constraint, Number, Puzzle, Rule};
use crate::solve::general::{Filter, Reach};
use crate::solve::{Deadline, general};
use crate::techniques::prelude::*;

pub struct Demands<S> {
    pub rules: Vec<Rule>,
    /// Those that the rules state come first, and then the sums that those imply.
    pub all: Vec<Demand<S>>,
    /// For each cell, the indices of the demands on it.
    pub by_cell: Vec<Vec<usize>>,
}

pub struct Demand<S> {
    pub source: Source,
    pub form: Form,
    pub cells: Vec<Cell>,
    pub set: S,
    /// Most implied sums are never needed, so theirs is built on demand.
    pub filter: OnceCell<RefCell<Filter>>,
}

pub enum Source {
    Rule(usize),
    /// These houses, less the sums with these indices.
    Houses(Vec<Unit>, Vec<usize>),
}

pub enum Form {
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

impl<S: CellSet> Demands<S> {
    pub fn new(
        grid: impl Geometry<Cells = S>,
        puzzle: &Puzzle,
        stated: Vec<(usize, Constraint)>,
        ceiling: Rating,
        deadline: Deadline,
    ) -> Decided<Self> {
        let (mut all, mut sums, mut indices) = (Vec::new(), Vec::new(), Vec::new());
        let number = |place: Place| puzzle.shape.index(place) as u16;
        for (rule, constraint) in stated {
            let (source, places) = (Source::Rule(rule), constraint.places());
            let form = match &constraint {
                Constraint::Sum(terms, total) => {
                    let terms = terms.iter().map(|&(place, weight)| (number(place), weight));
                    let terms = general::merged(terms.collect());
                    indices.push(all.len());
                    all.push(Demand::of_sum(source, &terms, *total));
                    sums.push((terms, *total));
                    continue;
                }
                Constraint::Rising(line, by) if line.len() == places.len() => Form::Rising(*by),
                Constraint::OneOf(_, sets) => Form::Sets(sets.clone()),
                Constraint::Cases(_, cases) => Form::Cases(cases.clone()),
                Constraint::Within(..) | Constraint::Pair(..) => Form::Simple,
                _ => Form::Other,
            };
            let demand = Demand::new(source, form, places.into_iter().map(number));
            demand.compile(grid, constraint, deadline)?;
            all.push(demand);
        }
        // Innies are sought in runs of rows, of columns and of boxes, so other houses come last.
        let mut houses = Vec::from_iter(units(grid.houses()));
        houses.sort_by_key(|&unit| matches!(grid.kind(unit), UnitKind::Diagonal | UnitKind::Extra));
        let sets = Vec::from_iter(houses.iter().map(|&house| grid.set(house)));
        let has_runs = ceiling >= InniesOrOuties.level();
        let reach = [Reach::ONE_HOUSE, Reach::FAR][usize::from(has_runs)];
        reach.sums(&sums, &sets, &mut |sum, run, parts| {
            let parts = parts.iter().map(|&part| indices[part]).collect();
            let source = Source::Houses(houses[run].into(), parts);
            all.push(Demand::of_sum(source, &sum.0, sum.1));
        });
        let mut by_cell = vec![Vec::new(); grid.cell_count()];
        for (index, demand) in all.iter().enumerate() {
            for cell in &demand.cells {
                by_cell[cell.index()].push(index);
            }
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
        let form = Form::Sum(terms.iter().map(|term| term.1).collect(), total);
        Self::new(source, form, terms.iter().map(|term| term.0))
    }

    pub fn compile(
        &self,
        grid: impl Geometry<Cells = S>,
        constraint: Constraint,
        deadline: Deadline,
    ) -> Decided<()> {
        let places = Vec::from_iter(self.cells.iter().map(|&cell| grid.place(cell)));
        let are_peers = |a: usize, b: usize| grid.peers(self.cells[a]).contains(self.cells[b]);
        let filter = general::filter(vec![constraint], &places, grid.side(), &are_peers, deadline)?;
        _ = self.filter.set(filter.into());
        Ok(())
    }

    pub fn is_implied(&self) -> bool {
        matches!(self.source, Source::Houses(..))
    }

    pub fn is_sum(&self) -> bool {
        matches!(self.form, Form::Sum(..))
    }

    /// Of the `values` of all its cells, those of this one.
    pub fn in_cell(&self, values: &[Values], cell: Cell) -> Option<Values> {
        Some(values[self.cells.iter().position(|&own| own == cell)?])
    }
}
