//! One type for a standard board or a puzzle of any other kind.

use std::borrow::Cow;

use super::board::rules;
use super::check::Violation;
use super::{Board, Puzzle, Shape, Symbols, Value};

#[derive(Clone, Debug, PartialEq, Hash, derive_more::From)]
pub(crate) enum Grid {
    #[from]
    Standard(Board),
    General(Box<Puzzle>, Marks),
}

/// What becomes of a puzzle's pencil marks when it is written.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) enum Marks {
    /// The marks are a player's notes, so only the givens are written.
    Dropped,
    /// The marks are the puzzle itself, as in a Sukaku.
    Kept,
}

impl From<Puzzle> for Grid {
    fn from(puzzle: Puzzle) -> Self {
        match puzzle.as_standard() {
            Some((board, _)) if puzzle == board.into() => Self::Standard(board),
            _ => Self::General(puzzle.into(), Marks::Dropped),
        }
    }
}

impl Grid {
    pub fn board(&self) -> Option<&Board> {
        match self {
            Self::Standard(board) => Some(board),
            Self::General(..) => None,
        }
    }

    pub fn general(&self) -> Option<&Puzzle> {
        match self {
            Self::Standard(_) => None,
            Self::General(puzzle, _) => Some(puzzle),
        }
    }

    pub fn puzzle(&self) -> Cow<'_, Puzzle> {
        match self {
            Self::Standard(board) => Cow::Owned((*board).into()),
            Self::General(puzzle, ..) => Cow::Borrowed(puzzle),
        }
    }

    /// The puzzle as it is written: without pencil marks, unless they are `Marks::Kept`.
    pub fn as_written(&self) -> Puzzle {
        match self {
            Self::General(puzzle, Marks::Kept) => (**puzzle).clone(),
            _ => self.puzzle().without_marks(),
        }
    }

    /// Its cells in reading order, with 0 for a blank.
    pub fn numbers(&self) -> &[Value] {
        match self {
            Self::Standard(board) => board.numbers(),
            Self::General(puzzle, ..) => puzzle.givens(),
        }
    }

    pub fn shape(&self) -> Shape {
        self.general().map_or(Shape::STANDARD, |own| own.shape)
    }

    pub fn symbols(&self) -> Symbols {
        self.general()
            .map_or(Symbols::numbers(9), |puzzle| puzzle.symbols)
    }

    pub fn clues(&self) -> usize {
        self.numbers().iter().filter(|&&number| number != 0).count()
    }

    pub fn is_variant(&self) -> bool {
        self.general().is_some_and(Puzzle::is_variant)
    }

    /// Whether it is standard Sudoku, but for any pencil marks and its symbols.
    pub fn has_standard_rules(&self) -> bool {
        self.shape() == Shape::STANDARD && !self.is_variant()
    }

    /// Replaces the puzzle, without changing whether pencil marks are written.
    pub fn replace(&mut self, puzzle: Puzzle) {
        match self {
            Self::Standard(_) => *self = puzzle.into(),
            Self::General(own, ..) => **own = puzzle,
        }
    }

    pub fn is_full(&self) -> bool {
        self.board().is_some_and(Board::is_full) || self.general().is_some_and(Puzzle::is_full)
    }

    /// Confirms that `answer` solves it.
    pub fn judge(&self, answer: &Self) -> Result<(), Violation> {
        if let (Self::Standard(puzzle), Self::Standard(answer)) = (self, answer)
            && rules::solves(puzzle, answer)
        {
            return Ok(());
        }
        self.puzzle().judge(&answer.puzzle())
    }

    /// Whether more than so many pairs of its clues clash.
    pub fn clashes_past(&self, most: usize) -> bool {
        match self {
            Self::Standard(board) => rules::clashes(board).nth(most).is_some(),
            Self::General(puzzle, ..) => puzzle.clashes().len() > most,
        }
    }
}
