//! Rectangles as players know them. Four empty cells in two boxes cannot come down to two digits, since
//! those could be swapped; and that is so even if some of those candidates have been ruled out.

use crate::grid::Place;
use crate::grid::{Value, Values};
use crate::techniques::cell_set::{Cell, CellSet};
use crate::techniques::deduction::{Deduction, Escape, Finds, Reason};
use crate::techniques::geometry::{Geometry, Unit};
use crate::techniques::guards::Pattern;
use crate::techniques::inference::{Because, Candidate, Chain, Group, House};
use crate::techniques::position::Position;
use crate::techniques::rating::Rating;
use crate::techniques::technique::Technique::{self, *};
struct Rectangle<'a, G: Geometry> {
    position: &'a Position<G>,
    /// In order around the rectangle.
    corners: [Cell; 4],
    digits: Values,
}

pub(super) fn find<G: Geometry>(
    position: &Position<G>,
    technique: Technique,
    finds: &mut Finds<G::Cells>,
) {
    let (grid, mut seen) = (position.grid, Vec::new());
    // Every kind has a corner with just the two digits.
    for corner in position
        .with_marks(2)
        .iter()
        .filter(|_| grid.demands().is_none())
    {
        let (own, digits) = (grid.place(corner), position.marks(corner));
        let open = position.places_of_any(digits);
        let partners = |is_in_line: fn(Place, Place) -> bool| {
            (open & grid.peers(corner))
                .iter()
                .filter(move |&cell| is_in_line(own, grid.place(cell)))
        };
        let across = Vec::from_iter(partners(|a, b| a.row == b.row));
        let pairs = partners(|a, b| a.column == b.column)
            .flat_map(|down| across.iter().map(move |&across| (across, down)));
        for (across, down) in pairs {
            let opposite = Place {
                row: grid.place(down).row,
                ..grid.place(across)
            };
            let Some(opposite) = grid.cell_at(opposite).filter(|&cell| open.contains(cell)) else {
                continue;
            };
            let rectangle = Rectangle {
                position,
                corners: [corner, across, opposite, down],
                digits,
            };
            let is_new =
                technique == HiddenRectangle || !seen.contains(&(rectangle.cells(), digits));
            if is_new && rectangle.is_threatened() && rectangle.is_swappable() {
                seen.push((rectangle.cells(), digits));
                match technique {
                    HiddenRectangle => rectangle.hidden(finds),
                    UniqueRectangle6 => rectangle.type_6(finds),
                    _ => rectangle.by_guards(technique, finds),
                }
            }
        }
    }
}

impl<G: Geometry> Rectangle<'_, G> {
    fn cells(&self) -> G::Cells {
        G::Cells::of(&self.corners)
    }

    /// Whether each house that it meets has just one of its sides.
    fn is_swappable(&self) -> bool {
        let (grid, cells) = (self.position.grid, self.cells());
        (0..4).all(|at| {
            let sides =
                [1, 3].map(|turn| G::Cells::of(&[self.corners[at], self.corners[(at + turn) % 4]]));
            grid.houses_of(self.corners[at])
                .all(|house| sides.contains(&(grid.set(house) & cells)))
        })
    }

    fn orders(&self) -> impl Iterator<Item = [Value; 2]> {
        let (a, b) = (self.digits.least(), self.digits.greatest());
        [[a, b], [b, a]].into_iter()
    }

    /// For each of the two ways to alternate the digits, whether the corners have the candidates for it.
    fn ways(&self) -> impl Iterator<Item = bool> {
        self.orders().map(|digits| {
            (0..4).all(|at| {
                self.position
                    .marks(self.corners[at])
                    .contains(digits[at % 2])
            })
        })
    }

    fn is_complete(&self) -> bool {
        self.ways().all(|is_open| is_open)
    }

    /// Missing candidates are not allowed if the puzzle needs its marks: their absence may be what
    /// makes it unique.
    fn is_threatened(&self) -> bool {
        self.is_complete() || !self.position.needs_marks && self.ways().any(|is_open| is_open)
    }

    /// Types 1 to 5.
    fn by_guards(&self, technique: Technique, finds: &mut Finds<G::Cells>) {
        let (position, cells, digits) = (self.position, self.cells(), self.digits);
        let guards = position.pencilled(cells, position.all_digits() - digits);
        let guarded: G::Cells = guards.iter().map(|guard| guard.cell).collect();
        let own = match position.grid.units_holding(guarded).next() {
            None => UniqueRectangle5,
            Some(_) if self.is_complete() => UniqueRectangle,
            Some(_) => IncompleteRectangle,
        };
        let rate = |escape| match escape {
            _ if own != UniqueRectangle => Rating::default(),
            // Sudoku Explainer would report a set this large as a hidden one.
            Escape::NakedSet(unit, _, set)
                if 2 * set.len() > (position.empty() & position.grid.set(unit)).len() =>
            {
                Rating::default()
            }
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

    fn is(&self, corner: usize, digit: Value) -> Group<G::Cells> {
        Candidate {
            cell: self.corners[corner % 4],
            digit,
        }
        .into()
    }

    /// The links by which a true group puts `digit` in the corner `to`, as it cannot be in `from`.
    fn forces(
        &self,
        cause: Group<G::Cells>,
        [from, to]: [usize; 2],
        digit: Value,
    ) -> Option<Chain<G::Cells>> {
        let (from, to) = (self.is(from, digit), self.is(to, digit));
        let is_paired =
            |&unit: &Unit| self.position.places_in(unit, digit) - from.cells == to.cells;
        let grid = self.position.grid;
        let unit = grid
            .units_holding(from.cells | to.cells)
            .filter(|&unit| !grid.is_box(unit))
            .find(is_paired)?;
        Some(vec![
            from.is_false(Because::Excluded(cause)),
            to.is_true(Because::LastIn(House::Unit(unit, digit))),
        ])
    }

    /// The links by which a true group leaves a corner with two candidates the second of `digits`.
    fn leaves(
        &self,
        cause: Group<G::Cells>,
        corner: usize,
        [lost, left]: [Value; 2],
    ) -> Chain<G::Cells> {
        let because = Because::LastIn(House::Cell(self.corners[corner % 4]));
        vec![
            self.is(corner, lost).is_false(Because::Excluded(cause)),
            self.is(corner, left).is_true(because),
        ]
    }

    fn conclude(
        &self,
        technique: Technique,
        chains: Option<Vec<Chain<G::Cells>>>,
        finds: &mut Finds<G::Cells>,
    ) {
        let Some(chains) = chains else { return };
        let victims = chains
            .iter()
            .flat_map(|chain| {
                self.position
                    .pencilled(chain[0].group.cells, Values::of(chain[0].group.digit))
            })
            .collect();
        finds.keep(
            Deduction::new(
                technique,
                self.cells(),
                self.digits,
                Reason::Swappable(chains),
            )
            .removing(victims),
        );
    }

    /// If one digit is confined to the rectangle in the opposite corner's lines, that corner loses the
    /// other digit.
    fn hidden(&self, finds: &mut Finds<G::Cells>) {
        for [a, b] in self
            .orders()
            .filter(|&[a, _]| self.position.marks(self.corners[2]).contains(a))
        {
            let chain = || {
                let start = self.is(2, b);
                let (across, down) = (
                    self.forces(start, [2, 1], a)?,
                    self.forces(start, [2, 3], a)?,
                );
                Some(vec![
                    [
                        &[start.is_true(Because::Assumed)],
                        &across[..],
                        &down[1..],
                        &self.leaves(self.is(1, a), 0, [a, b]),
                    ]
                    .concat(),
                ])
            };
            self.conclude(HiddenRectangle, chain(), finds);
        }
    }

    /// Two opposite corners have just the two digits, and one of the digits forms an X-Wing on the four corners.
    fn type_6(&self, finds: &mut Finds<G::Cells>) {
        for [a, b] in self
            .orders()
            .filter(|_| self.position.marks(self.corners[2]) == self.digits)
        {
            let chain = |corner: usize| {
                let start = self.is(corner, a);
                let pairs = [self.leaves(start, 0, [a, b]), self.leaves(start, 2, [a, b])];
                let far = [0, 2]
                    .into_iter()
                    .find_map(|from| self.forces(start, [from, corner + 2], a))?;
                Some(
                    [
                        &[start.is_true(Because::Assumed)],
                        &pairs.concat()[..],
                        &far[1..],
                    ]
                    .concat(),
                )
            };
            self.conclude(
                UniqueRectangle6,
                [1, 3].into_iter().map(chain).collect(),
                finds,
            );
        }
    }
}
