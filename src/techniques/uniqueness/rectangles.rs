//! Rectangles as players know them. Four empty cells in two boxes cannot come down to two digits, since
//! those could be swapped; and that is so even if some of those candidates have been ruled out.

use super::Pattern;
use crate::techniques::prelude::*;

struct Rectangle<'a, G: Geometry> {
    position: &'a Position<G>,
    /// In order around the rectangle, from one that has just the two digits. Every kind has such a corner.
    corners: [Cell; 4],
}

pub fn find<G: Geometry>(position: &Position<G>, technique: Technique, finds: &mut Finds<G>) {
    let (mut seen, starts) = (Vec::new(), position.with_marks(2).iter());
    for corners in starts.flat_map(|start| rectangles(position, start)) {
        let rectangle = Rectangle { position, corners };
        let key = rectangle.region();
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
fn rectangles<G: Geometry>(position: &Position<G>, corner: Cell) -> Vec<[Cell; 4]> {
    let (grid, mut found) = (position.grid, Vec::new());
    let (own, digits) = (grid.place(corner), position.marks(corner));
    let open = position.places_of_any(digits);
    let placed = |cell| (cell, grid.place(cell));
    let peers = |cell| (open & grid.peers(cell)).iter().map(placed);
    for (down, Place { row, .. }) in peers(corner).filter(|peer| peer.1.column == own.column) {
        for (across, Place { column, .. }) in peers(corner).filter(|peer| peer.1.row == own.row) {
            let opposite = peers(down).find(|peer| peer.1 == Place { row, column });
            found.extend(opposite.map(|(opposite, _)| [corner, across, opposite, down]));
        }
    }
    found
}

impl<G: Geometry> Rectangle<'_, G> {
    fn region(&self) -> Region<G::Cells> {
        Region::new(G::Cells::of(&self.corners), self.marks(0))
    }

    fn marks(&self, corner: usize) -> Values {
        self.position.marks(self.corners[corner])
    }

    /// Whether each house that it meets has just one of its sides.
    fn is_swappable(&self) -> bool {
        let (grid, cells) = (self.position.grid, self.region().cells);
        self.corners.iter().zip(0..).all(|(&corner, at)| {
            let sides = [1, 3].map(|turn| G::Cells::of(&[corner, self.corners[(at + turn) % 4]]));
            let mut houses = grid.houses_of(corner);
            houses.all(|house| sides.contains(&(grid.set(house) & cells)))
        })
    }

    fn orders(&self) -> [[Value; 2]; 2] {
        let (a, b) = (self.marks(0).least(), self.marks(0).greatest());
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
    fn by_guards(&self, technique: Technique, finds: &mut Finds<G>) {
        let mut pattern = Pattern::new(self.position, technique, self.region());
        pattern.as_players_do = true;
        let own = match self.position.grid.units_holding(pattern.guarded()).next() {
            None => UniqueRectangle5,
            Some(_) if self.ways() == 2 => UniqueRectangle,
            Some(_) => IncompleteRectangle,
        };
        if own == technique {
            pattern.conclude(finds);
        }
    }

    /// If `a` is confined to the rectangle in the opposite corner's lines, that corner loses `b`.
    fn hidden(&self, [a, b]: [Value; 2]) -> Option<Deduction<G>> {
        self.marks(2).contains(a).then_some(())?;
        let start = self.is(2, b);
        let mut chain = vec![start.is_true(Because::Assumed)];
        chain.push(self.is(2, a).is_false(Because::Excluded(start)));
        chain.extend([self.forced([2, 1], a)?, self.forced([2, 3], a)?]);
        chain.extend(self.leaves(self.is(1, a), 0, b));
        Some(self.step(HiddenRectangle, vec![chain]))
    }

    /// Two opposite corners have just the two digits, and `a` forms an X-Wing on the four corners.
    fn type_6(&self, [a, b]: [Value; 2]) -> Option<Deduction<G>> {
        (self.marks(2) == self.marks(0)).then_some(())?;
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
    fn leaves(&self, cause: Group<G::Cells>, corner: usize, other: Value) -> Chain<G> {
        let (lost, left) = (self.is(corner, cause.digit), self.is(corner, other));
        let last = Because::LastIn(House::Cell(self.corners[corner]));
        vec![lost.is_false(Because::Excluded(cause)), left.is_true(last)]
    }

    /// The step that removes what each chain assumes.
    fn step(&self, technique: Technique, chains: Vec<Chain<G>>) -> Deduction<G> {
        let assumed = chains.iter().flat_map(|chain| chain[0].group.candidates());
        let victims = assumed.filter(|&own| self.position.has(own)).collect();
        let Region { cells, digits } = self.region();
        Deduction::new(technique, cells, digits, Reason::Swappable(chains)).removing(victims)
    }
}
