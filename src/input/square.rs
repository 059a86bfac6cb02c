//! Rows that belong together, read as one grid.

use super::fault::{Cause, Fault};
use super::record::{Grid, Reading};
use super::row::Row;
use super::symbol::{self, Symbol};
use crate::board::rules;

/// The grid in nine rows, less any columns of labels and empty margins.
pub(super) fn read(rows: &[Row]) -> Reading {
    let Ok(rows) = <&[Row; 9]>::try_from(rows) else {
        return Err(wrong_size(rows));
    };
    let width = common_width(rows)?;
    refuse_short_row(rows)?;
    let is_margin = |column: usize| {
        rows.iter()
            .all(|row| row.places[column].symbol == Symbol::EMPTY)
            || is_labels(rows, column)
    };
    let firsts = (0..=width - 9).filter(|first| (0..*first).chain(first + 9..width).all(is_margin));
    let mut readings: Vec<Reading> = firsts.map(|first| from_column(rows, first)).collect();
    readings.dedup();
    let lawful = |grid: &Grid| rules::clashes(&grid.board).next().is_none();
    if width == 9 && is_labels(rows, 0) && !readings.iter().flatten().any(lawful) {
        return Err(rows[0].fault(9, Cause::Width(8)));
    }
    if readings.len() > 1 {
        // Columns taken one off put labels among the clues, or clues in the wrong boxes.
        readings.retain(|reading| reading.as_ref().is_ok_and(lawful));
        if readings.len() != 1 {
            return Err(rows[0].fault(0, Cause::Margins));
        }
    }
    readings.pop().unwrap_or_else(|| Err(wrong_width(&rows[0])))
}

/// The width that all the rows share. One that writes out every cell may have a delimiter to spare.
fn common_width(rows: &[Row; 9]) -> Result<usize, Box<Fault>> {
    let mut widths = rows.each_ref().map(|row| row.places.len());
    widths.sort_unstable();
    let fits = |row: &Row, width: usize| {
        let spare = row
            .symbols()
            .skip(width)
            .all(|symbol| symbol == Symbol::EMPTY);
        let spelt_out = row
            .symbols()
            .take(width)
            .all(|symbol| symbol != Symbol::EMPTY);
        row.places.len() == width || row.places.len() > width && spare && spelt_out
    };
    if widths[0] >= 9 && rows.iter().all(|row| fits(row, widths[0])) {
        return Ok(widths[0]);
    }
    let usual = widths[4].max(9);
    let odd = rows
        .iter()
        .find(|row| row.places.len() != usual)
        .unwrap_or(&rows[0]);
    let cells = (odd.places.len() + 9).saturating_sub(usual);
    Err(odd.fault(usual, Cause::Width(cells)))
}

/// With no frame around it, a row that has lost a cell looks like one with an empty place. It is
/// taken so only in a grid whose blanks are all left empty.
fn refuse_short_row(rows: &[Row; 9]) -> Result<(), Box<Fault>> {
    let empties = |row: &Row| row.count(|symbol| symbol == Symbol::EMPTY);
    let leaves_blanks_empty = rows.iter().flat_map(Row::blanks).all(|blank| blank == b' ')
        && rows.iter().filter(|row| empties(row) > 0).count() > 1;
    match rows.iter().find(|row| row.is_unframed && empties(row) > 0) {
        Some(row) if !leaves_blanks_empty => Err(row.fault(9, Cause::Width(9 - empties(row)))),
        _ => Ok(()),
    }
}

/// Whether a column counts the rows, up or down, in digits or letters.
fn is_labels(rows: &[Row; 9], column: usize) -> bool {
    let labels: Option<Vec<u8>> = rows.iter().map(|row| row.label(column)).collect();
    // Some notations skip the letter I, as too like a 1.
    let follows = |a: u8, b: u8| a + 1 == b || a.eq_ignore_ascii_case(&b'h') && a + 2 == b;
    labels.is_some_and(|labels| {
        labels.is_sorted_by(|&a, &b| follows(a, b)) || labels.is_sorted_by(|&a, &b| follows(b, a))
    })
}

fn from_column(rows: &[Row; 9], first: usize) -> Reading {
    let symbols = std::array::from_fn(|i| rows[i / 9].places[first + i % 9].symbol);
    symbol::spell(&symbols).map_err(|i| rows[i / 9].stray_fault(first + i % 9))
}

fn wrong_width(row: &Row) -> Box<Fault> {
    row.fault(9, Cause::Width(row.places.len()))
}

fn wrong_size(rows: &[Row]) -> Box<Fault> {
    let stray = |row: &Row| {
        let place = row.symbols().position(|symbol| !symbol.is_cell())?;
        (row.places.len() == 9).then(|| row.stray_fault(place))
    };
    match rows {
        [row] => row.fault(usize::MAX, Cause::length(row.places.len())),
        _ if rows.iter().all(|row| row.places.len() == rows.len()) => {
            rows[0].fault(0, Cause::Square(rows.len()))
        }
        _ if !rows[0].is_sound() && rows[0].places.len() != 9 => wrong_width(&rows[0]),
        _ => (rows.iter().find_map(stray))
            .unwrap_or_else(|| rows[0].fault(0, Cause::Rows(rows.len()))),
    }
}
