//! The vocabulary that all the techniques share.

pub(super) use super::deduction::*;
pub(super) use super::geometry::{Cell, CellSet, Family, Geometry, Unit, UnitKind, units};
pub(super) use super::inference::*;
pub(super) use super::mask::*;
pub(super) use super::position::{Position, slot};
pub(super) use super::technique::Technique::{self, *};
pub(super) use super::{Decided, Difficulty, Effort, Ladder, NO_CEILING, Rating};
pub(super) use crate::grid::bit_set::count;
pub(super) use crate::grid::{BitSet, Place, Value, Values};
