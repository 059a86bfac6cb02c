//! What a kind of rule is given: some numbers, and some groups of cells.

use std::ops::RangeInclusive;

use super::constraint::Number;
use crate::grid::shape::{Place, Shape};
use crate::grid::values::Values;

/// No sum that can hold is larger.
const LARGEST: Number = 99_999;
/// The most cells that are read as one number.
const LONGEST_PILL: usize = 4;

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Numbers {
    None,
    One,
    /// One, of at most two digits.
    Small,
    Optional,
    /// One to four of the grid's values.
    Digits,
    /// Values, two by two.
    Pairs,
    /// A set of values, as a number with a bit for each.
    Group,
    /// None, or several such sets that share no value.
    Groups,
    /// A regular expression, in place of any number.
    Pattern,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Cells {
    None,
    /// In any order, each once.
    Set,
    /// Like `Set`, but the first cell may come again at the end, to close a loop.
    Loop,
    Two,
    /// In order, each once.
    Path,
    /// In order. It may cross itself, or close a loop.
    Line,
    /// A whole row or column, from the end at which its clue stands.
    Across,
    /// From edge to edge.
    Diagonal,
    Groups,
    /// Two groups of one length.
    Twins,
    /// The digits of a number, and a line.
    Pill,
    /// No cells of its own, but other rules.
    Branches,
}

impl Numbers {
    pub fn are_groups(self) -> bool {
        matches!(self, Self::Group | Self::Groups)
    }

    /// The error says what numbers were expected.
    pub fn check(self, numbers: &[Number], shape: Shape) -> Result<(), &'static str> {
        let count = numbers.len();
        let are_in = |range: RangeInclusive<Number>| numbers.iter().all(|own| range.contains(own));
        let are_values = are_in(1..=shape.side() as Number);
        let all = Values::up_to(shape.side()).0 as Number;
        let take = |left: Number, &own: &Number| (own != 0 && own & !left == 0).then(|| left - own);
        let are_groups = || numbers.iter().try_fold(all, take).is_some();
        let (fits, expected) = match self {
            Self::Group => (
                count == 1 && are_groups(),
                "the grid's digits that it allows, such as 5 or 135",
            ),
            Self::Groups => (
                count != 1 && are_groups(),
                "no groups, or several that share no digit, such as 123 456 789",
            ),
            _ if !are_in(0..=LARGEST) => (false, "a number from 0 to 99999"),
            Self::None | Self::Pattern => (count == 0, "no number"),
            Self::Small => (matches!(numbers, [..100]), "one number, up to 99"),
            Self::One => (count == 1, "one number"),
            Self::Optional => (count <= 1, "at most one number"),
            Self::Digits => (
                are_values && (1..=4).contains(&count),
                "one to four of the grid's digits, with spaces between",
            ),
            Self::Pairs => (
                are_values && count > 0 && count.is_multiple_of(2),
                "pairs of the grid's digits, such as 1-3",
            ),
        };
        fits.then_some(()).ok_or(expected)
    }
}

impl Cells {
    /// The error says what cells were expected.
    pub(super) fn check(self, groups: &[Vec<Place>], shape: Shape) -> Result<(), &'static str> {
        let only = if let [only] = groups { &only[..] } else { &[] };
        let is_outside = |place, step| shape.step(place, step).is_none();
        // The step of a straight line that leaves the grid at both ends.
        let crossing = || {
            let step @ [down, right] = only.first()?.toward(*only.get(1)?)?;
            let is_ray = shape.ray(only[0], step).eq(only.iter().copied());
            (is_ray && is_outside(only[0], [-down, -right])).then_some(step)
        };
        let is_alone = |own, way| is_outside(own, [1, way]) && is_outside(own, [-1, -way]);
        let is_corner = || matches!(*only, [place] if is_alone(place, 1) || is_alone(place, -1));
        let (fits, expected) = match self {
            Self::None | Self::Branches => (groups.is_empty(), "no cells"),
            _ if groups.iter().any(|group| group.len() > shape.cells() + 1) => {
                (false, "no more cells than the grid has")
            }
            Self::Set => (is_set(only), "cells, each once"),
            Self::Loop => (is_set(without_closing_cell(only)), "cells, each once"),
            Self::Two => (matches!(only, [a, b] if a != b), "two cells"),
            Self::Path => (
                only.len() >= 2 && is_set(only),
                "a line of two cells or more, each once",
            ),
            Self::Line => (only.len() >= 2, "a line of two cells or more"),
            Self::Across => (
                crossing().is_some_and(|step| step.contains(&0)) && only.len() == shape.side(),
                "a whole row or column from the clue's end, such as r3c9-r3c1",
            ),
            Self::Diagonal => (
                crossing().is_some_and(|step| !step.contains(&0)) || is_corner(),
                "a diagonal from edge to edge, such as r1c3-r3c1",
            ),
            Self::Groups => (groups.len() >= 2, "groups of cells with / between them"),
            Self::Twins => (
                matches!(groups, [a, b] if a.len() == b.len()),
                "two groups of as many cells, with / between them",
            ),
            Self::Pill => (
                matches!(groups, [pill, _] if pill.len() <= LONGEST_PILL),
                "up to four cells, then / and a line",
            ),
        };
        let has_gap = groups.iter().any(Vec::is_empty);
        (fits && !has_gap).then_some(()).ok_or(expected)
    }
}

/// Whether there are places, and none is repeated.
fn is_set(places: &[Place]) -> bool {
    !places.is_empty() && (0..places.len()).all(|index| !places[..index].contains(&places[index]))
}

pub(super) fn without_closing_cell(line: &[Place]) -> &[Place] {
    match line {
        [first, _, _, .., last] if first == last => &line[..line.len() - 1],
        _ => line,
    }
}
