//! The arguments of ISS's items: numbers, cells, lines and base64.

use crate::grid::{Number, Place, Shape};
use crate::read::{Cause, quoted};

pub(super) fn unexpected(argument: &str, expected: &str) -> Cause {
    let found = quoted(argument);
    format!("found '{found}' in a string of ISS's, expected {expected}").into()
}

pub(super) fn number(text: &str) -> Result<Number, Cause> {
    text.parse().map_err(|_| unexpected(text, "a whole number"))
}

pub(super) fn cell(name: &str, shape: Shape) -> Result<Place, Cause> {
    let line = |byte: u8| char::from(byte).to_digit(36).unwrap_or(0) as usize;
    let place = match *name.as_bytes() {
        [b'R' | b'r', row, b'C' | b'c', column] => shape.at(line(row), line(column)),
        _ => None,
    };
    place.ok_or_else(|| unexpected(name, "one of the grid's cells, such as R4C7"))
}

pub(super) fn cells(names: &[&str], shape: Shape) -> Result<Vec<Place>, Cause> {
    if names.len() > shape.cells() {
        return Err(unexpected(names[0], "no more cells than the grid has"));
    }
    names.iter().map(|name| cell(name, shape)).collect()
}

/// Several lines, each after an empty argument or a name.
pub(super) fn lines(arguments: &[&str], shape: Shape) -> Result<Vec<Vec<Place>>, Cause> {
    let lines = arguments.split(|own| own.is_empty() || own.starts_with('_'));
    let lines = lines.filter(|line| !line.is_empty());
    lines.map(|line| cells(line, shape)).collect()
}

/// A row such as `R2` or a column such as `C5`, from its start.
pub(super) fn across(name: &str, shape: Shape) -> Result<Vec<Place>, Cause> {
    let line = |letter| name.strip_prefix(letter)?.parse().ok();
    let row = line('R').and_then(|row| Some(shape.ray(shape.at(row, 1)?, [0, 1])));
    let column = line('C').and_then(|column| Some(shape.ray(shape.at(1, column)?, [1, 0])));
    let line = row.or(column).map(Vec::from_iter);
    line.ok_or_else(|| unexpected(name, "a row or a column, such as C5"))
}

/// A little killer's diagonal, which its first cell decides: the arrows go round the grid.
pub(super) fn diagonal(first: &str, shape: Shape) -> Result<Vec<Place>, Cause> {
    let first = cell(first, shape)?;
    let step = match (first.row, usize::from(first.column)) {
        (_, 0) => [1, 1],
        (0, _) => [1, -1],
        (_, column) if column + 1 == shape.side() => [-1, -1],
        _ => [-1, 1],
    };
    Ok(shape.ray(first, step).collect())
}

/// The groups of six bits that base64 spells, with `last` as its last two characters.
pub(super) fn sextets(text: &str, last: &str) -> Result<Vec<usize>, Cause> {
    let alphabet = String::from_iter(('A'..='Z').chain('a'..='z').chain('0'..='9')) + last;
    let sextet = |c| alphabet.find(c).ok_or_else(|| unexpected(text, "base64"));
    text.trim_end_matches('=').chars().map(sextet).collect()
}

/// The text that base64 spells, without its whitespace.
pub(super) fn decoded(text: &str) -> Result<String, Cause> {
    let bits_of = |sextet| (0..6).rev().map(move |bit| (sextet >> bit) as u8 & 1);
    let bits = Vec::from_iter(sextets(text, "-_")?.into_iter().flat_map(bits_of));
    let letter = |bits: &[u8]| char::from(bits.iter().fold(0, |byte, bit| 2 * byte + bit));
    let letters = bits.chunks_exact(8).map(letter);
    Ok(letters.filter(|c| !c.is_whitespace()).collect())
}
