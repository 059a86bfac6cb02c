//! What no puzzle can be, so that a recipe is refused at once.

use super::Recipe;
use crate::grid::{Board, Place, Symmetry};
use crate::techniques::{Band, Rating, Technique};

/// Why a [`Recipe`] gives no more puzzles.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum GenerateError {
    /// No puzzle that the recipe could make has a rating in its range.
    #[error(
        "no minimal puzzle has such a rating: the scale goes 1.2, 1.5, 1.7, 2.0, 2.3, 2.5, 2.6, then by 0.2 to 4.4, then by 0.1 to 10.9, with a few gaps"
    )]
    NoSuchRating,
    /// No puzzle of this kind has so few clues, or so many.
    #[error(
        "such a puzzle needs at least {fewest} clues to have one solution, and has at most {most}"
    )]
    NoSuchClues {
        /// The fewest clues that such a puzzle can have.
        fewest: usize,
        /// The most clues that such a puzzle can have.
        most: usize,
    },
    /// No pattern with the recipe's symmetry has that number of clues.
    #[error(
        "with this symmetry the clues come in groups, which cannot make that number; try one more or fewer"
    )]
    NoSuchPattern,
    /// Many attempts in a row have missed. There may be such puzzles all the same.
    #[error("gave up after many attempts in a row missed what was asked for")]
    TooRare,
}

impl Recipe {
    /// Fails if no puzzle can have the ratings or the number of clues asked for.
    pub(crate) fn check(&self) -> Result<(), GenerateError> {
        let (fewest, most) = (self.fewest_clues(), self.shape.cells() - 1);
        let has_clues = |symmetry: Symmetry| {
            let is_possible = |clues| symmetry.allows(clues, self.shape.extent()[1]);
            self.clues.as_ref().is_none_or(|wanted| {
                (fewest..=most).any(|clues| wanted.contains(&clues) && is_possible(clues))
            })
        };
        let may_rate = |rating| {
            Technique::is_possible_rating(rating)
                || self.clues.is_some() && rating == Technique::LastCell.base()
        };
        let mut ratings = (0..=u8::MAX).map(Rating::from_tenths);
        match &self.ratings {
            _ if !has_clues(Symmetry::None) => Err(GenerateError::NoSuchClues { fewest, most }),
            _ if !has_clues(self.symmetry) => Err(GenerateError::NoSuchPattern),
            Some(wanted) if !ratings.any(|rating| wanted.contains(&rating) && may_rate(rating)) => {
                Err(GenerateError::NoSuchRating)
            }
            _ => Ok(()),
        }
    }

    /// A lower bound on the clues. Plain 4×4, 6×6 and 9×9 have proven minima. Others but killers need `side - 1`,
    /// or two values that no clue has could be swapped.
    fn fewest_clues(&self) -> usize {
        match (self.shape.side(), self.is_plain()) {
            _ if self.is_killer => 0,
            (4, true) => 4,
            (6, true) => 8,
            (9, true) => Board::FEWEST_CLUES,
            (side, _) => side - 1,
        }
    }

    /// No puzzle of this kind is harder. The 4×4s with boxes are few enough to have been rated one and all.
    pub(crate) fn hardest_band(&self) -> Band {
        let has_few = self.shape.cells() == 16 && !self.is_jigsaw && !self.is_killer;
        if has_few { Band::Easy } else { Band::Extreme }
    }

    /// Two rows or columns, by name, that have no clue of the pattern and could be swapped in any solution.
    pub(crate) fn swappable_lines(&self) -> Option<String> {
        let pattern = self.pattern.as_ref().filter(|_| self.is_plain())?;
        let swappable = |name: &str, thickness: usize, line_of: fn(&Place) -> u8| {
            let mut blank = Vec::from_iter(0..self.shape.side());
            blank.retain(|&line| pattern.iter().all(|at| usize::from(line_of(at)) != line));
            let in_one_band = |pair: &&[usize]| pair[0] / thickness == pair[1] / thickness;
            let pair = blank.windows(2).find(in_one_band)?;
            Some(format!("{name} {} and {}", pair[0] + 1, pair[1] + 1))
        };
        swappable("rows", self.shape.box_height(), |place| place.row)
            .or_else(|| swappable("columns", self.shape.box_width(), |place| place.column))
    }
}

#[test]
fn every_proper_4x4_with_boxes_is_easy() {
    use crate::grid::{Puzzle, Rule};
    use crate::techniques::{NO_CEILING, Player, Start};

    let names = ["diagonal", "windoku", "anti-knight"];
    for choice in 0..1 << names.len() {
        let chosen = (0..names.len()).filter(|index| choice >> index & 1 == 1);
        let rules = chosen.map(|index| Rule::named(names[index], Vec::new(), Vec::new()));
        let empty = Puzzle::new(2, 2).unwrap().with_more_rules(rules.collect());
        let grids = Vec::from_iter(empty.solutions().map(|grid| grid.givens().to_vec()));
        let check = |player: &dyn Player| {
            for grid in grids.iter().filter(|grid| grid.starts_with(&[1, 2, 3, 4])) {
                let differing = |other: &Vec<u8>| {
                    let bit = |cell: usize| u16::from(other[cell] != grid[cell]) << cell;
                    (0..16).map(bit).sum::<u16>()
                };
                let others = Vec::from_iter(grids.iter().map(differing).filter(|&cells| cells > 0));
                // No minimal 4×4 has more than six clues, and a further clue makes none harder.
                for shown in (0..=u16::MAX).filter(|shown| shown.count_ones() <= 6) {
                    if others.iter().all(|cells| cells & shown != 0) {
                        let clue = |cell: usize| grid[cell] * u8::from(shown >> cell & 1 == 1);
                        let clues = Vec::from_iter((0..16).map(clue));
                        let open = player.left_open(&clues, *Band::Easy.ratings().end(), None);
                        assert_eq!(open, [], "{choice}: {clues:?}");
                    }
                }
            }
        };
        let start = empty.clone().into();
        Start::of(&start).with_player(NO_CEILING, check).unwrap();
    }
}
