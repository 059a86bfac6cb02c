//! Rows that belong together, read as one grid.

use super::cells::{self, Flaw};
use super::row::{Cut, Row};
use super::symbol::Symbol;
use crate::input::fault::{Cause, Fault};
use crate::input::record::Reading;
use crate::puzzle::Grid;
use crate::puzzle::Shape;

/// The grid in the rows, less any columns of labels and empty margins.
pub(in crate::input) fn read(rows: &[Row], shape: Shape) -> Reading {
    grid(rows, shape)
        .map_err(|fault| cells::with_remains(fault, rows.iter().flat_map(Row::symbols)))
}

fn grid(rows: &[Row], shape: Shape) -> Reading {
    let side = shape.side();
    if rows.len() != side {
        return Err(wrong_size(rows, side));
    }
    let width = common_width(rows)?;
    refuse_short_row(rows)?;
    refuse_lost_fields(rows)?;
    if width == side {
        let reading = from_column(rows, 0, shape);
        let lacks_column = is_labels(rows, 0) && !reading.as_ref().is_ok_and(Grid::is_lawful);
        return if lacks_column {
            Err(rows[0].fault(side, Cause::Width(side - 1, side)))
        } else {
            reading
        };
    }
    let is_margin = |column: usize| {
        rows.iter()
            .all(|row| row.places[column].symbol == Symbol::EMPTY)
            || is_labels(rows, column)
    };
    let firsts =
        (0..=width - side).filter(|first| (0..*first).chain(first + side..width).all(is_margin));
    let mut readings: Vec<Reading> = firsts
        .map(|first| from_column(rows, first, shape))
        .collect();
    readings.dedup();
    if readings.len() > 1 {
        // Columns taken one off put labels among the clues, or clues in the wrong boxes.
        readings.retain(|reading| reading.as_ref().is_ok_and(Grid::is_lawful));
        if readings.len() != 1 {
            return Err(rows[0].fault(0, Cause::Margins));
        }
    }
    readings
        .pop()
        .unwrap_or_else(|| Err(wrong_width(&rows[0], side)))
}

/// The width that all the rows share. One that writes out every cell may have a delimiter to spare.
fn common_width(rows: &[Row]) -> Result<usize, Box<Fault>> {
    let (side, widths) = (rows.len(), rows.iter().map(|row| row.form.width));
    let least = widths.clone().min().unwrap_or(0);
    let is_empty = |symbol| symbol == Symbol::EMPTY;
    let fits = |row: &Row| {
        row.form.width == least
            || row.symbols().skip(least).all(is_empty) && !row.symbols().take(least).any(is_empty)
    };
    if least >= side && rows.iter().all(fits) {
        return Ok(least);
    }
    let mut widths: Vec<usize> = widths.collect();
    let usual = side.max(*widths.select_nth_unstable(side / 2).1);
    let odd = rows
        .iter()
        .find(|row| row.form.width != usual)
        .unwrap_or(&rows[0]);
    Err(odd.fault(
        usual,
        Cause::Width((odd.form.width + side).saturating_sub(usual), side),
    ))
}

/// With no frame around it, a row that has lost a cell looks like one with an empty place. It is
/// taken so only in a grid whose blanks are all left empty.
fn refuse_short_row(rows: &[Row]) -> Result<(), Box<Fault>> {
    let (side, empties) = (rows.len(), |row: &Row| {
        row.count(|symbol| symbol == Symbol::EMPTY)
    });
    let leaves_blanks_empty = || {
        rows.iter().flat_map(Row::blanks).all(|blank| blank == b' ')
            && rows.iter().filter(|row| empties(row) > 0).count() > 1
    };
    match rows
        .iter()
        .find(|row| row.cut == Cut::Unframed && empties(row) > 0)
    {
        Some(row) if !leaves_blanks_empty() => {
            Err(row.fault(side, Cause::Width(side - empties(row), side)))
        }
        _ => Ok(()),
    }
}

/// Among rows whose blanks are empty fields, one that has lost fields may still seem to be full.
fn refuse_lost_fields(rows: &[Row]) -> Result<(), Box<Fault>> {
    let has_empty_fields =
        |row: &Row| row.symbols().any(|symbol| symbol == Symbol::EMPTY) && row.cut == Cut::Fields;
    let odd = rows
        .iter()
        .any(has_empty_fields)
        .then(|| rows.iter().find(|row| row.cut != Cut::Fields));
    odd.flatten()
        .map_or(Ok(()), |row| Err(row.fault(0, Cause::LostFields)))
}

/// Whether a column counts the rows, up or down, in digits or letters.
fn is_labels(rows: &[Row], column: usize) -> bool {
    // Some notations skip the letter I, as too like a 1.
    let follows = |a: Option<u8>, b: Option<u8>| {
        a.zip(b)
            .is_some_and(|(a, b)| a + 1 == b || a.eq_ignore_ascii_case(&b'h') && a + 2 == b)
    };
    let labels = rows.iter().map(|row| row.label(column));
    labels.clone().is_sorted_by(|&a, &b| follows(a, b))
        || labels.is_sorted_by(|&a, &b| follows(b, a))
}

fn from_column(rows: &[Row], first: usize, shape: Shape) -> Reading {
    let (side, mut symbols) = (shape.side(), Vec::with_capacity(shape.cells()));
    rows.iter().for_each(|row| {
        symbols.extend(row.places[first..][..side].iter().map(|place| place.symbol))
    });
    cells::read(&symbols, shape, |flaw| match flaw {
        Flaw::Stray(index) => rows[index / side].stray_fault(first + index % side),
        Flaw::NoMarks(index) => {
            rows[index / side].fault(first + index % side, Cause::NoMarks(shape.place(index)))
        }
        Flaw::Miscounted(cause) => rows[0].fault(0, cause),
    })
}

fn wrong_width(row: &Row, side: usize) -> Box<Fault> {
    row.fault(side, Cause::Width(row.form.width, side))
}

fn wrong_size(rows: &[Row], side: usize) -> Box<Fault> {
    let stray = |row: &Row| {
        let place = row.symbols().position(|symbol| !symbol.is_cell())?;
        (row.form.width == side).then(|| row.stray_fault(place))
    };
    match rows {
        [row] => row.fault(usize::MAX, Cause::length(row.form.width, side * side)),
        _ if Shape::of_side(rows.len()).is_some()
            && rows.iter().all(|row| row.form.width == rows.len()) =>
        {
            rows[0].fault(0, Cause::Square(rows.len()))
        }
        _ if !rows[0].is_sound && rows[0].form.width != side => wrong_width(&rows[0], side),
        _ => (rows.iter().find_map(stray))
            .unwrap_or_else(|| rows[0].fault(0, Cause::Rows(rows.len(), side))),
    }
}
