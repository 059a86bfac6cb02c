//! Rules about the whole grid.

use std::collections::BTreeSet;

use super::{Cells, Kind, Number, Numbers, Rule, RuleInPuzzle};
use crate::grid::{Place, Step};

pub(super) const KINDS: &[Kind] = &[
    Kind {
        name: "diagonal",
        form: (Numbers::None, Cells::None),
        words: "no digit repeats on either long diagonal",
        holds: |grid| grid.each_differs(falling(grid)) && grid.each_differs(rising(grid)),
        state: |rule, model| model.each_distinct([falling(rule), rising(rule)].concat()),
    },
    Kind {
        name: "diagonal-down",
        form: (Numbers::None, Cells::None),
        words: "no digit repeats from top left to bottom right",
        holds: |grid| grid.each_differs(falling(grid)),
        state: |rule, model| model.each_distinct(falling(rule)),
    },
    Kind {
        name: "diagonal-up",
        form: (Numbers::None, Cells::None),
        words: "no digit repeats from bottom left to top right",
        holds: |grid| grid.each_differs(rising(grid)),
        state: |rule, model| model.each_distinct(rising(rule)),
    },
    Kind {
        name: "anti-knight",
        form: (Numbers::None, Cells::None),
        words: "equal digits are never a knight's move apart",
        holds: |grid| grid.each_pair(&grid.apart(&KNIGHT), |a, b| a != b),
        state: |rule, model| model.each_distinct(rule.apart(&KNIGHT)),
    },
    Kind {
        name: "anti-king",
        form: (Numbers::None, Cells::None),
        words: "equal digits never touch, even at a corner",
        holds: |grid| grid.each_pair(&grid.apart(&CORNERS), |a, b| a != b),
        state: |rule, model| model.each_distinct(rule.apart(&CORNERS)),
    },
    Kind {
        name: "disjoint-groups",
        form: (Numbers::None, Cells::None),
        words: "no digit has the same place in two regions",
        holds: |grid| grid.each_differs(same_places(grid)),
        state: |rule, model| model.each_distinct(same_places(rule)),
    },
    Kind {
        name: "windoku",
        form: (Numbers::None, Cells::None),
        words: "no digit repeats in a window",
        holds: |grid| grid.each_differs(windows(grid)),
        state: |rule, model| model.each_distinct(windows(rule)),
    },
    Kind {
        name: "non-consecutive",
        form: (Numbers::None, Cells::None),
        words: "neighbours with no dot do not differ by 1",
        holds: |grid| grid.each_pair(&unmarked(grid, &DOTS), |a, b| (a - b).abs() != 1),
        state: |rule, model| model.pairs(&unmarked(rule, &DOTS), |a, b| a + 1 != b && b + 1 != a),
    },
    Kind {
        name: "all-white-dots",
        form: (Numbers::None, Cells::None),
        words: "neighbours with no dot do not differ as a white dot's do",
        holds: |grid| {
            let (pairs, banned) = (unmarked(grid, &DOTS), shown(grid, "white-dot", 1));
            grid.each_pair(&pairs, |a, b| banned.iter().all(|&by| (a - b).abs() != by))
        },
        state: |rule, model| {
            let (pairs, banned) = (unmarked(rule, &DOTS), shown(rule, "white-dot", 1));
            model.pairs(&pairs, |a, b| !banned.contains(&(a.max(b) - a.min(b))));
        },
    },
    Kind {
        name: "all-black-dots",
        form: (Numbers::None, Cells::None),
        words: "neighbours with no dot are not in a black dot's ratio",
        holds: |grid| {
            let (pairs, banned) = (unmarked(grid, &DOTS), shown(grid, "black-dot", 2));
            let lacks = |times| grid.each_pair(&pairs, |a, b| a != times * b && b != times * a);
            banned.into_iter().all(lacks)
        },
        state: |rule, model| {
            let (pairs, banned) = (unmarked(rule, &DOTS), shown(rule, "black-dot", 2));
            let is_banned = |high, low| high % low == 0 && banned.contains(&(high / low));
            model.pairs(&pairs, |a, b| !is_banned(a.max(b), a.min(b)));
        },
    },
    Kind {
        name: "all-xv",
        form: (Numbers::None, Cells::None),
        words: "neighbours with no X or V total neither 10 nor 5",
        holds: |grid| grid.each_pair(&unmarked(grid, &XV), |a, b| a + b != 5 && a + b != 10),
        state: |rule, model| model.pairs(&unmarked(rule, &XV), |a, b| !matches!(a + b, 5 | 10)),
    },
];

const KNIGHT: [Step; 4] = [[1, -2], [1, 2], [2, -1], [2, 1]];
const CORNERS: [Step; 2] = [[1, -1], [1, 1]];
/// A dot of either colour exempts its pair from both bans, since a 1 and a 2 may have either dot.
const DOTS: [&str; 2] = ["white-dot", "black-dot"];
const XV: [&str; 2] = ["x", "v"];

fn falling(rule: &RuleInPuzzle) -> Vec<Vec<Place>> {
    let line = (0..rule.side() as u8).map(|row| Place { row, column: row });
    rule.shape().in_each_grid(vec![line.collect()])
}

fn rising(rule: &RuleInPuzzle) -> Vec<Vec<Place>> {
    let rows = (0..rule.side() as u8).rev();
    let line = rows.zip(0..).map(|(row, column)| Place { row, column });
    rule.shape().in_each_grid(vec![line.collect()])
}

/// The first cell of each region, the second of each, and so on.
fn same_places(rule: &RuleInPuzzle) -> Vec<Vec<Place>> {
    let (shape, regions) = (rule.shape(), rule.regions.of_one_grid());
    let group = |index: usize| regions.iter().map(|region| region[index]).collect();
    shape.in_each_grid((0..shape.side()).map(group).collect())
}

/// Windoku's windows: shaped like a box, and one cell from the edges and from each other.
fn windows(rule: &RuleInPuzzle) -> Vec<Vec<Place>> {
    let (shape, mut windows) = (rule.shape().one_grid(), Vec::new());
    let starts = |length| (1..(shape.side() - length) as u8).step_by(length + 1);
    let first_box = Vec::from_iter(shape.places().filter(|&place| shape.box_of(place) == 0));
    for row in starts(shape.box_height()) {
        for corner in starts(shape.box_width()).map(|column| Place { row, column }) {
            windows.push(first_box.iter().map(|own| own.moved_by(corner)).collect());
        }
    }
    rule.shape().in_each_grid(windows)
}

/// The neighbours that have none of these marks between them.
fn unmarked(rule: &RuleInPuzzle, marks: &[&str]) -> Vec<[Place; 2]> {
    let mut pairs = rule.apart(&[[0, 1], [1, 0]]);
    for mark in rule.all(marks) {
        pairs.retain(|pair| !pair.iter().all(|place| mark.cells().contains(place)));
    }
    pairs
}

/// The numbers on the dots of one colour, or the usual one if there is no such dot.
fn shown(rule: &RuleInPuzzle, colour: &str, usual: Number) -> BTreeSet<Number> {
    let number = |dot: &Rule| dot.number().unwrap_or(usual);
    let mut numbers = BTreeSet::from_iter(rule.all(&[colour]).map(number));
    numbers.extend(numbers.is_empty().then_some(usual));
    numbers
}
