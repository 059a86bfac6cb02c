//! Symbols in reading order, as a grid.

use super::symbol::Symbol;
use crate::board::{Board, Candidates, Cell, DigitSet, Unit};
use crate::input::fault::{Cause, Fault};
use crate::input::record::Reading;
use crate::puzzle::Grid;
use crate::puzzle::{Puzzle, Shape};

/// Why symbols are no grid.
pub(in crate::input) enum Flaw {
    /// The one with this index spoils it.
    Stray(usize),
    /// The one with this index is a blank among pencil marks.
    NoMarks(usize),
    Miscounted(Cause),
}

/// The grid that the symbols spell, or else the fault that `locate` makes of their flaw.
pub(in crate::input) fn read(
    symbols: &[Symbol],
    shape: Shape,
    locate: impl FnOnce(Flaw) -> Box<Fault>,
) -> Reading {
    spell(symbols, shape).map_err(|flaw| with_remains(locate(flaw), symbols.iter().copied()))
}

pub(in crate::input) fn with_remains(
    mut fault: Box<Fault>,
    symbols: impl Iterator<Item = Symbol>,
) -> Box<Fault> {
    const MOST: usize = 1000;
    fault.remains = symbols.take(MOST).map(Symbol::number).collect();
    fault
}

pub(in crate::input) fn spell(symbols: &[Symbol], shape: Shape) -> Result<Grid, Flaw> {
    match symbols.len().checked_sub(shape.cells()) {
        Some(0) => spell_exactly(symbols),
        extra => extra
            .and_then(|extra| after_size(symbols.split_at(extra), shape))
            .ok_or(Flaw::Miscounted(Cause::length(
                symbols.len(),
                shape.cells(),
            ))),
    }
}

/// The grid after its size: its side or its box's, once or twice. A cell too many anywhere else
/// would move the clues before it, and so make some of them clash.
fn after_size((size, cells): (&[Symbol], &[Symbol]), shape: Shape) -> Option<Grid> {
    let [side, height, width] =
        [shape.side(), shape.box_height(), shape.box_width()].map(|n| Symbol::Digit(n as u8));
    let is_size = [&[side][..], &[side, side], &[height, width]].contains(&size)
        || size == [height] && height == width;
    spell_exactly(cells)
        .ok()
        .filter(|grid| is_size && grid.is_lawful())
}

fn spell_exactly(symbols: &[Symbol]) -> Result<Grid, Flaw> {
    if let Some(first_odd) = symbols.iter().position(|symbol| !symbol.is_cell()) {
        return marks(symbols, first_odd);
    }
    // Beside another blank, -1 is a signed number.
    if let Some(minus_one) = symbols
        .iter()
        .position(|&symbol| symbol == Symbol::MINUS_ONE)
        && symbols
            .iter()
            .any(|&symbol| !symbol.is_digit() && symbol != Symbol::MINUS_ONE)
    {
        return Err(Flaw::Stray(minus_one));
    }
    Ok(Board::from_numbers(std::array::from_fn(|index| symbols[index].number())).into())
}

/// Pencil marks have no blanks, and at least two open cells; any other group of digits is a typo.
fn marks(symbols: &[Symbol], first_odd: usize) -> Result<Grid, Flaw> {
    let mut marks = Candidates::ALL;
    for (cell, symbol) in Cell::all().zip(symbols) {
        let flaw = || match symbol.is_cell() {
            true if symbols
                .iter()
                .filter(|symbol| symbol.blank().is_some())
                .count()
                < symbols.iter().filter(|symbol| !symbol.is_cell()).count() =>
            {
                Flaw::NoMarks(cell.index())
            }
            true => Flaw::Stray(first_odd),
            false => Flaw::Stray(cell.index()),
        };
        marks.set(cell, symbol.candidates().ok_or_else(flaw)?);
    }
    // Loose marks are only numbers, unless each unit has a place for every digit.
    let covers = |unit: Unit| {
        unit.cells()
            .iter()
            .fold(DigitSet::EMPTY, |all, &cell| all | marks[cell])
            == DigitSet::ALL
    };
    match symbols
        .iter()
        .position(|symbol| matches!(symbol, Symbol::LooseMarks(_)))
    {
        _ if marks.open_cells().count() < 2 => Err(Flaw::Stray(first_odd)),
        Some(loose) if !Unit::all().all(covers) => Err(Flaw::Stray(loose)),
        _ => Ok(Puzzle::from(marks).into()),
    }
}
