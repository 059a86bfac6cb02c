//! Rectangles as players know them. Four empty cells in two boxes cannot come down to two digits, since
//! those could be swapped; and that is so even if some of those candidates have been ruled out.

use crate::grid::{Place, Value, Values};
use crate::techniques::cell_set::{Cell, CellSet};
use crate::techniques::deduction::{Deduction, Escape, Finds, Reason};
use crate::techniques::geometry::Geometry;
use crate::techniques::guards::Pattern;
use crate::techniques::inference::{Because, Candidate, Chain, Group, House, Inference};
use crate::techniques::position::Position;
use crate::techniques::rating::Rating;
use crate::techniques::technique::Technique::{self, *};

struct Rectangle<'a, G: Geometry> {
    position: &'a Position<G>,
    /// In order around the rectangle, from one that has just the two digits. Every kind has such a corner.
    corners: [Cell; 4],
    digits: Values,
}

pub(super) fn find<G: Geometry>(
    position: &Position<G>,
    technique: Technique,
    finds: &mut Finds<G::Cells>,
) {
    if position.grid.demands().is_some() {
        return;
    }
    let mut seen = Vec::new();
    let corners = position.with_marks(2).iter();
    for rectangle in corners.flat_map(|corner| rectangles(position, corner)) {
        let key = (rectangle.cells(), rectangle.digits);
        let is_new = technique == HiddenRectangle || !seen.contains(&key);
        if is_new && rectangle.is_threatened() && rectangle.is_swappable() {
            seen.push(key);
            let steps = match technique {
                HiddenRectangle => rectangle.orders().map(|order| rectangle.hidden(order)),
                UniqueRectangle6 => rectangle.orders().map(|order| rectangle.type_6(order)),
                _ => {
                    rectangle.by_guards(technique, finds);
                    continue;
                }
            };
            for step in steps.into_iter().flatten() {
                finds.keep(step);
            }
        }
    }
}

/// The rectangles from a cell with two candidates, whose corners each have either of those.
fn rectangles<G: Geometry>(position: &Position<G>, corner: Cell) -> Vec<Rectangle<'_, G>> {
    let (grid, digits, mut found) = (position.grid, position.marks(corner), Vec::new());
    let (own, open) = (grid.place(corner), position.places_of_any(digits));
    let peers = (open & grid.peers(corner)).iter();
    let peers = peers.map(|cell| (cell, grid.place(cell)));
    for (down, Place { row, .. }) in peers.clone().filter(|peer| peer.1.column == own.column) {
        for (across, Place { column, .. }) in peers.clone().filter(|peer| peer.1.row == own.row) {
            let opposite = grid.cell_at(Place { row, column });
            if let Some(opposite) = opposite.filter(|&cell| open.contains(cell)) {
                let corners = [corner, across, opposite, down];
                found.push(Rectangle {
                    position,
                    corners,
                    digits,
                });
            }
        }
    }
    found
}

impl<G: Geometry> Rectangle<'_, G> {
    fn cells(&self) -> G::Cells {
        G::Cells::of(&self.corners)
    }

    fn marks(&self, corner: usize) -> Values {
        self.position.marks(self.corners[corner])
    }

    /// Whether each house that it meets has just one of its sides.
    fn is_swappable(&self) -> bool {
        let (grid, cells) = (self.position.grid, self.cells());
        self.corners.iter().zip(0..).all(|(&corner, at)| {
            let sides = [1, 3].map(|turn| G::Cells::of(&[corner, self.corners[(at + turn) % 4]]));
            let mut houses = grid.houses_of(corner);
            houses.all(|house| sides.contains(&(grid.set(house) & cells)))
        })
    }

    fn orders(&self) -> [[Value; 2]; 2] {
        let (a, b) = (self.digits.least(), self.digits.greatest());
        [[a, b], [b, a]]
    }

    /// In how many of the two ways the corners have the candidates to alternate the digits.
    fn ways(&self) -> usize {
        let fits = |order: &[Value; 2]| (0..4).all(|at| self.marks(at).contains(order[at % 2]));
        self.orders().into_iter().filter(fits).count()
    }

    /// Missing candidates are not allowed if the puzzle needs its marks: their absence may be what
    /// makes it unique.
    fn is_threatened(&self) -> bool {
        self.ways() >= if self.position.needs_marks { 2 } else { 1 }
    }

    /// Types 1 to 5.
    fn by_guards(&self, technique: Technique, finds: &mut Finds<G::Cells>) {
        let (position, cells, digits) = (self.position, self.cells(), self.digits);
        let guards = position.pencilled(cells, position.all_digits() - digits);
        let guarded: G::Cells = guards.iter().map(|guard| guard.cell).collect();
        let own = match position.grid.units_holding(guarded).next() {
            None => UniqueRectangle5,
            Some(_) if self.ways() == 2 => UniqueRectangle,
            Some(_) => IncompleteRectangle,
        };
        let open_in = |unit| (position.empty() & position.grid.set(unit)).len();
        let rate = |escape| match escape {
            _ if own != UniqueRectangle => Rating::default(),
            // Sudoku Explainer would report a set this large as a hidden one.
            Escape::NakedSet(unit, _, set) if 2 * set.len() > open_in(unit) => Rating::default(),
            Escape::NakedSet(_, _, set) => own.base().plus(set.len() - 1),
            _ => own.base(),
        };
        if own == technique {
            Pattern {
                position,
                technique,
                cells,
                digits,
                guards,
                as_players_do: true,
            }
            .conclude(rate, |step| finds.keep(step));
        }
    }

    /// If `a` is confined to the rectangle in the opposite corner's lines, that corner loses `b`.
    fn hidden(&self, [a, b]: [Value; 2]) -> Option<Deduction<G::Cells>> {
        self.marks(2).contains(a).then_some(())?;
        let start = self.is(2, b);
        let mut chain = vec![start.is_true(Because::Assumed)];
        chain.push(self.is(2, a).is_false(Because::Excluded(start)));
        chain.extend([self.forced([2, 1], a)?, self.forced([2, 3], a)?]);
        chain.extend(self.leaves(self.is(1, a), 0, b));
        Some(self.step(HiddenRectangle, vec![chain]))
    }

    /// Two opposite corners have just the two digits, and `a` forms an X-Wing on the four corners.
    fn type_6(&self, [a, b]: [Value; 2]) -> Option<Deduction<G::Cells>> {
        (self.marks(2) == self.digits).then_some(())?;
        let chain = |corner: usize, far: usize| {
            let start = self.is(corner, a);
            let mut chain = vec![start.is_true(Because::Assumed)];
            chain.extend([self.leaves(start, 0, b), self.leaves(start, 2, b)].concat());
            chain.push(self.forced([0, far], a).or(self.forced([2, far], a))?);
            Some(chain)
        };
        Some(self.step(UniqueRectangle6, vec![chain(1, 3)?, chain(3, 1)?]))
    }

    fn is(&self, corner: usize, digit: Value) -> Group<G::Cells> {
        let cell = self.corners[corner];
        Candidate { cell, digit }.into()
    }

    /// The link by which a line has `digit` in the corner `to`, as it is not in `from`.
    fn forced(&self, [from, to]: [usize; 2], digit: Value) -> Option<Inference<G::Cells>> {
        let (grid, from, to) = (self.position.grid, self.is(from, digit), self.is(to, digit));
        let is_paired = |unit| self.position.places_in(unit, digit) - from.cells == to.cells;
        let mut units = grid.units_holding(from.cells | to.cells);
        let line = units.find(|&unit| !grid.is_box(unit) && is_paired(unit))?;
        Some(to.is_true(Because::LastIn(House::Unit(line, digit))))
    }

    /// The links by which a true group takes its digit from a corner with two, and leaves the other.
    fn leaves(&self, cause: Group<G::Cells>, corner: usize, other: Value) -> Chain<G::Cells> {
        let (lost, left) = (self.is(corner, cause.digit), self.is(corner, other));
        let last = Because::LastIn(House::Cell(self.corners[corner]));
        vec![lost.is_false(Because::Excluded(cause)), left.is_true(last)]
    }

    /// The step that removes what each chain assumes.
    fn step(&self, technique: Technique, chains: Vec<Chain<G::Cells>>) -> Deduction<G::Cells> {
        let mut victims = Vec::new();
        for Group { cells, digit } in chains.iter().map(|chain| chain[0].group) {
            victims.extend(self.position.pencilled(cells, Values::of(digit)));
        }
        let reason = Reason::Swappable(chains);
        Deduction::new(technique, self.cells(), self.digits, reason).removing(victims)
    }
}
