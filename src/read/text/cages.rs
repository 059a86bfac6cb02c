//! Killers as a line for each cage: its total, and the row and the column of each cell.

use super::cells::pieces;
use super::numbers::values_in;
use super::runs::side_of;
use super::{Areas, Item, Items, Loose, Rows, count_if};
use crate::grid::{Number, Rule, Shape};
use crate::read::{Cause, Statement};

/// A total, and cells as they are numbered in the text.
struct Cage {
    total: usize,
    cells: Vec<[usize; 2]>,
}

/// A line's numbers as a cage, if they can be one when written in this way.
type Notation = fn(&[usize]) -> Option<Cage>;

const NOTATIONS: [Notation; 3] = [
    |numbers| Cage::of(*numbers.first()?, &numbers[1..]),
    |numbers| Cage::of(*numbers.last()?, &numbers[..numbers.len() - 1]),
    // Two digits a cell, as in `15 11 12`.
    |numbers| {
        let digits = numbers.get(1..)?.iter().flat_map(|n| [n / 10, n % 10]);
        Cage::of(numbers[0], &Vec::from_iter(digits))
    },
];

impl Cage {
    fn of(total: usize, numbers: &[usize]) -> Option<Self> {
        const SIDE: usize = *Shape::SIDES.end() + 1;
        let (cells, rest) = numbers.as_chunks::<2>();
        let indices = cells.iter().map(|[row, column]| SIDE * row + column);
        let is_like = rest.is_empty()
            && (1..SIDE).contains(&cells.len())
            && numbers.iter().all(|&number| number < SIDE)
            && (cells.len() * (cells.len() + 1) / 2..SIDE * cells.len()).contains(&total)
            && pieces(SIDE, indices.collect()) == 1;
        let cells = is_like.then(|| cells.into())?;
        Some(Self { total, cells })
    }
}

/// The runs of lines that are cages.
pub(super) fn find<'a>(rows: Rows<'a, '_>) -> Items<'a> {
    const UNCOVERED: &str =
        "found cages that do not cover a grid, each cell once; write each as @cage 15 r1c1 r1c2";
    let (mut found, mut start) = (Vec::new(), 0);
    while start < rows.len() {
        let mut runs = NOTATIONS.map(|notation| {
            let lines = rows[start..].iter().take_while(|row| !row.is_gap());
            let numbers = lines.map(|row| Vec::from_iter(values_in(rows.text_of(row)).take(60)));
            Vec::from_iter(numbers.map_while(|numbers| notation(&numbers)))
        });
        runs.sort_by_key(|cages| std::cmp::Reverse(cages.len()));
        let whole = runs.iter().find_map(|run| Some((run, covering(run)?)));
        let length = whole.as_ref().map_or(&runs[0], |(run, _)| run).len();
        let span = rows.part(start..start + length).span();
        // A list of clues also reads as one-cell cages, so only larger cages count as evidence.
        let larger = |size| count_if(&runs[0], |cage| cage.cells.len() > size);
        if let Some((_, areas)) = whole.filter(|_| larger(1) >= 3) {
            found.push((span, Item::Areas(Box::new(areas))));
        } else if larger(1) >= 5 && 2 * larger(1) >= length {
            let (cause, own) = (Cause::Stated(UNCOVERED.into()), &rows.text[span.clone()]);
            found.push((span, Loose::list(3 * length, cause, own, larger(2) >= 3)));
        }
        start += length.max(1);
    }
    found
}

/// The cages as rules, if they cover a grid exactly once. That shows its size, and whether rows count
/// from 0 or 1.
fn covering(cages: &[Cage]) -> Option<Areas> {
    let mut cells = Vec::from_iter(cages.iter().flat_map(|cage| cage.cells.iter().copied()));
    let shape = Shape::of_any_side(side_of(cells.len())?)?;
    cells.sort_unstable();
    let base = cells[0][0].min(1);
    let place = |&[row, column]: &[usize; 2]| shape.at(row + 1 - base, column + 1 - base);
    if !cells.iter().map(place).eq(shape.places().map(Some)) {
        return None;
    }
    let mut statement = Statement::default();
    for cage in cages {
        let places = cage.cells.iter().filter_map(place).collect();
        let rule = Rule::on("cage", &[cage.total as Number], places);
        statement.push(rule).ok()?;
    }
    Some(Areas::new(shape, true, Ok(statement)))
}
