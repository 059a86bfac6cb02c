//! What a puzzle is: the 81-cell [`board`] and its peers; a puzzle of any size, with its marks and [`rules`]; and
//! [`equivalence`]. [`english`] and [`random`] are small tools that every other folder may use.

mod any_kind;
pub(crate) mod bit_set;
pub(crate) mod board;
pub(crate) mod check;
pub(crate) mod english;
pub(crate) mod equivalence;
mod overlap;
mod puzzle;
pub(crate) mod random;
mod regions;
pub(crate) mod rules;
pub(crate) mod shape;
mod symbols;
mod values;

pub(crate) use any_kind::{Grid, Marks};
pub(crate) use bit_set::{BitSet, Bits};
pub(crate) use board::{
    Board, Candidate, Candidates, Cell, CellSet, Digit, DigitSet, Symmetry, Unit,
};
pub(crate) use equivalence::{Minlex, Shuffle};
pub(crate) use overlap::{Corners, Overlap};
pub use puzzle::{Puzzle, PuzzleError};
pub(crate) use random::Random;
pub(crate) use regions::Regions;
pub(crate) use rules::{Constraint, Number, Rule};
pub(crate) use shape::{House, HouseName, Place, Shape, Step};
pub(crate) use symbols::{Alphabet, Symbols};
pub(crate) use values::{Value, Values};

/// An array of `$len` values. Unlike `array::from_fn` it works in constants, and it has no closure, which the engine
/// could not trust to be compiled with its vector instructions.
macro_rules! array {
    ($len:expr, |$index:ident| $value:expr) => {{
        let mut $index = 0;
        let mut array = [$value; $len];
        while $index + 1 < $len {
            $index += 1;
            array[$index] = $value;
        }
        array
    }};
}
pub(crate) use array;
