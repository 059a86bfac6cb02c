//! What a kind of rule is given: some numbers, and some groups of cells.

use std::ops::RangeInclusive;

use derive_more::Display;

use super::Number;
use crate::grid::{Place, Shape, Values};

/// No sum that can hold is larger.
const LARGEST: Number = 99_999;
/// The most cells that are read as one number.
const LONGEST_PILL: usize = 4;

/// It displays as what a rule of this form expects.
#[derive(Clone, Copy, Debug, Display, PartialEq, Eq)]
pub(crate) enum Numbers {
    #[display("no number")]
    None,
    #[display("one number")]
    One,
    #[display("one number, up to 99")]
    Small,
    #[display("at most one number")]
    Optional,
    #[display("one to four of the grid's digits, with spaces between")]
    Digits,
    #[display("pairs of the grid's digits, such as 1-3")]
    Pairs,
    /// A group is held as a number with a bit for each value.
    #[display("the grid's digits that it allows, such as 5 or 135")]
    Group,
    #[display("no groups, or several that share no digit, such as 123 456 789")]
    Groups,
    #[display("a regular expression, and no number")]
    Pattern,
}

/// Likewise.
#[derive(Clone, Copy, Debug, Display, PartialEq, Eq)]
pub(crate) enum Cells {
    #[display("no cells")]
    None,
    #[display("cells, each once")]
    Set,
    /// The first cell may come again at the end, to close a loop.
    #[display("cells, each once")]
    Loop,
    #[display("two cells")]
    Two,
    #[display("a line of two cells or more, each once")]
    Path,
    #[display("a line of two cells or more")]
    Line,
    #[display("a whole row or column from the clue's end, such as r3c9-r3c1")]
    Across,
    #[display("a diagonal from edge to edge, such as r1c3-r3c1")]
    Diagonal,
    #[display("groups of cells with / between them")]
    Groups,
    #[display("two groups of as many cells, with / between them")]
    Twins,
    #[display("up to four cells, then / and a line")]
    Pill,
    #[display("no cells of its own, but other rules")]
    Branches,
}

impl Numbers {
    pub fn are_groups(self) -> bool {
        matches!(self, Self::Group | Self::Groups)
    }

    /// The error says what numbers were expected.
    pub fn check(self, numbers: &[Number], shape: Shape) -> Result<(), String> {
        let count = numbers.len();
        let are_in = |range: RangeInclusive<Number>| numbers.iter().all(|own| range.contains(own));
        let are_values = are_in(1..=shape.side() as Number);
        let all = Values::up_to(shape.side()).0 as Number;
        let take = |left: Number, &own: &Number| (own != 0 && own & !left == 0).then(|| left - own);
        let are_groups = || numbers.iter().try_fold(all, take).is_some();
        let fits = match self {
            Self::Group => count == 1 && are_groups(),
            Self::Groups => count != 1 && are_groups(),
            _ if !are_in(0..=LARGEST) => return Err(format!("a number from 0 to {LARGEST}")),
            Self::None | Self::Pattern => count == 0,
            Self::Small => matches!(numbers, [..100]),
            Self::One => count == 1,
            Self::Optional => count <= 1,
            Self::Digits => are_values && (1..=4).contains(&count),
            Self::Pairs => are_values && count > 0 && count.is_multiple_of(2),
        };
        if fits { Ok(()) } else { Err(self.to_string()) }
    }
}

impl Cells {
    /// The error says what cells were expected.
    pub(super) fn check(self, groups: &[Vec<Place>], shape: Shape) -> Result<(), String> {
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
        let is_straight = || crossing().map(|step| step.contains(&0));
        let fits = match self {
            Self::None | Self::Branches => groups.is_empty(),
            _ if groups.iter().any(|group| group.len() > shape.cells() + 1) => {
                return Err("no more cells than the grid has".into());
            }
            _ if groups.iter().any(Vec::is_empty) => false,
            Self::Set => is_set(only),
            Self::Loop => is_set(without_closing_cell(only)),
            Self::Two => matches!(only, [a, b] if a != b),
            Self::Path => only.len() >= 2 && is_set(only),
            Self::Line => only.len() >= 2,
            Self::Across => is_straight() == Some(true) && only.len() == shape.side(),
            Self::Diagonal => is_straight() == Some(false) || is_corner(),
            Self::Groups => groups.len() >= 2,
            Self::Twins => matches!(groups, [a, b] if a.len() == b.len()),
            Self::Pill => matches!(groups, [pill, _] if pill.len() <= LONGEST_PILL),
        };
        if fits { Ok(()) } else { Err(self.to_string()) }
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
