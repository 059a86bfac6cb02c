//! Killers as a line for each cage: its total, and the row and the column of each cell.

use std::ops::Range;

use super::cells::pieces;
use super::item::{Areas, Item};
use super::loose_cells::Loose;
use super::numbers::numbers_in;
use super::row::{Kind, Rows};
use super::runs::side_of;
use crate::grid::Shape;
use crate::grid::rules::Number;
use crate::read::fault::Cause;
use crate::read::notation::statement::Statement;

/// A total, and cells as they are numbered in the text.
struct Cage {
    total: usize,
    cells: Vec<[usize; 2]>,
}

/// A line's numbers as a cage, if they can be one when written in this way.
type Notation = fn(&[usize]) -> Option<Cage>;

const NOTATIONS: [Notation; 3] = [
    |numbers| {
        numbers
            .split_first()
            .and_then(|(&total, cells)| Cage::of(total, cells))
    },
    |numbers| {
        numbers
            .split_last()
            .and_then(|(&total, cells)| Cage::of(total, cells))
    },
    // Two digits a cell, as in `15 11 12`.
    |numbers| {
        Cage::of(
            *numbers.first()?,
            &Vec::from_iter(numbers[1..].iter().flat_map(|cell| [cell / 10, cell % 10])),
        )
    },
];

impl Cage {
    fn of(total: usize, numbers: &[usize]) -> Option<Self> {
        const SIDE: usize = *Shape::SIDES.end() + 1;
        let (cells, []) = numbers.as_chunks::<2>() else {
            return None;
        };
        let is_like = (1..SIDE).contains(&cells.len())
            && numbers.iter().all(|&number| number < SIDE)
            && (cells.len() * (cells.len() + 1) / 2..SIDE * cells.len()).contains(&total)
            && pieces(SIDE, cells.iter().map(|[row, column]| SIDE * row + column)) == 1;
        is_like.then(|| Self {
            total,
            cells: cells.into(),
        })
    }
}

/// The runs of lines that are cages, each with the rows that it takes.
pub(super) fn find<'a>(rows: Rows<'a, '_>) -> Vec<(Range<usize>, Item<'a>)> {
    let numbers = |index: usize| {
        Vec::from_iter(
            numbers_in(rows.text_of(&rows.rows[index]), 0)
                .take(60)
                .map(|number| number.value),
        )
    };
    let (mut found, mut start) = (Vec::new(), 0);
    while start < rows.rows.len() {
        let run = |notation: &Notation| {
            let lines =
                (start..rows.rows.len()).take_while(|&index| rows.rows[index].kind != Kind::Gap);
            Vec::from_iter(lines.map_while(|index| notation(&numbers(index))))
        };
        let mut runs = NOTATIONS.each_ref().map(run);
        runs.sort_by_key(|cages| std::cmp::Reverse(cages.len()));
        let covering = runs
            .iter()
            .find_map(|cages| Some((cages.len(), covering(cages)?)));
        let length = covering
            .as_ref()
            .map_or(runs[0].len(), |(length, _)| *length);
        let taken = start..start + length;
        // A list of clues also reads as one-cell cages, so only larger cages count as evidence.
        let large = runs[0].iter().filter(|cage| cage.cells.len() > 1).count();
        if let Some((_, areas)) = covering.filter(|_| large >= 3) {
            found.push((taken, Item::Areas(Box::new(areas))));
        } else if large >= 5 && 2 * large >= length {
            let cause = Cause::Stated("found cages that do not cover a grid, each cell once; write each as @cage 15 r1c1 r1c2".into());
            found.push((
                taken,
                Loose::List {
                    fault: cause.shown(rows.text, rows.rows[start].span.start),
                    count: length,
                    is_sure: runs[0].iter().filter(|cage| cage.cells.len() > 2).count() >= 3,
                }
                .into(),
            ));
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
        statement
            .state(
                "cage",
                Some(cage.total as Number),
                cage.cells.iter().filter_map(place).collect(),
            )
            .ok()?;
    }
    Some(Areas {
        side: shape.side(),
        are_cages: true,
        statement: Ok(statement),
    })
}
