//! Whether a grid keeps a puzzle's rules. This check shares no logic with any solver, so it can judge them all.

use super::{House, HouseName, Place, Puzzle, Shape, Value, Values, rules};

/// One value standing twice in a house.
#[derive(Clone, Copy, Debug, PartialEq, Eq, derive_more::Constructor)]
pub(crate) struct Clash {
    pub value: Value,
    pub house: HouseName,
    pub places: [Place; 2],
}

/// Why a grid does not solve a puzzle.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) enum Violation {
    /// The answer has this shape, whose size is not the puzzle's.
    OtherSize(Shape),
    /// The puzzle's clue or pencil marks allow only these values at the place, and the answer has this one.
    NotAllowed(Place, Values, Value),
    Repeated(Clash),
    Empty(Vec<Place>),
    Broken(rules::Rule),
}

impl Puzzle {
    /// Every clash among the givens: in rows, then columns, then boxes.
    pub(crate) fn clashes(&self) -> Vec<Clash> {
        self.clashes_in(self)
    }

    fn clashes_in(&self, grid: &Self) -> Vec<Clash> {
        let mut clashes = Vec::new();
        for House { name, places } in self.houses() {
            let clues = places.iter().filter_map(|&at| Some((at, grid.given(at)?)));
            let (mut rest, values) = (clues.clone(), clues.map(|(_, value)| value));
            let has_repeats = values.clone().collect::<Values>().len() < values.count();
            while has_repeats && let Some((first, value)) = rest.next() {
                let twins = rest.clone().filter(|&(_, other)| other == value);
                clashes.extend(twins.map(|(second, _)| Clash::new(value, name, [first, second])));
            }
        }
        clashes
    }

    /// Confirms that the givens of `answer` solve this puzzle.
    pub(crate) fn judge(&self, answer: &Self) -> Result<(), Violation> {
        if answer.side() != self.side() || answer.shape.grids() != self.shape.grids() {
            return Err(Violation::OtherSize(answer.shape));
        }
        let cells = self.cells();
        for (place, found) in answer.clues() {
            let allowed = cells[self.shape.index(place)];
            if !allowed.contains(found) {
                return Err(Violation::NotAllowed(place, allowed, found));
            }
        }
        if let Some(&clash) = self.clashes_in(answer).first() {
            return Err(Violation::Repeated(clash));
        }
        let is_blank = |&place: &Place| answer.given(place).is_none();
        let empty = Vec::from_iter(self.shape.places().filter(is_blank));
        if !empty.is_empty() {
            return Err(Violation::Empty(empty));
        }
        let is_broken =
            |own: &_| rules::is_broken(own, self.rules(), self.regions(), answer.givens());
        let broken = self.rules().iter().find(|own| is_broken(own));
        broken.map_or(Ok(()), |rule| Err(Violation::Broken(rule.clone())))
    }
}
