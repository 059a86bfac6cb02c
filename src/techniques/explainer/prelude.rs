//! The techniques' vocabulary, for standard Sudoku and with candidates by number.

pub use super::graph::{Graph, HOUSES, HouseId, Id, IdSet, Nine, Order, Rivals, mix};
pub use super::proof::{Argument, Claim, Eliminations, Ground, Lemma, Link, Proof, Way};
pub use super::view::{Known, Node, View};
pub use crate::techniques::geometry::standard::{Cells, Standard};
use crate::techniques::prelude as general;
pub(super) use general::*;

pub type Position = general::Position<Standard>;
pub type Deduction = general::Deduction<Standard>;
pub type Finds = general::Finds<Standard>;
pub type Because = general::Because<Cells>;
