//! Rules about the whole grid.

use super::constraint::Number;
use super::form::{Cells, Numbers};
use super::rule::{Kind, RuleInPuzzle};
use crate::grid::shape::{Place, Step};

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
        holds: |grid| grid.each_pair(grid.apart(&KNIGHT), |a, b| a != b),
        state: |rule, model| model.each_distinct(rule.apart(&KNIGHT)),
    },
    Kind {
        name: "anti-king",
        form: (Numbers::None, Cells::None),
        words: "equal digits never touch, even at a corner",
        holds: |grid| grid.each_pair(grid.apart(&CORNERS), |a, b| a != b),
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
        holds: |grid| grid.each_pair(unmarked(grid, &DOTS), |a, b| (a - b).abs() != 1),
        state: |rule, model| model.pairs(unmarked(rule, &DOTS), |a, b| a + 1 != b && b + 1 != a),
    },
    Kind {
        name: "all-white-dots",
        form: (Numbers::None, Cells::None),
        words: "neighbours with no dot do not differ as a white dot's do",
        holds: |grid| {
            shown(grid, "white-dot", 1)
                .iter()
                .all(|&by| grid.each_pair(unmarked(grid, &DOTS), |a, b| (a - b).abs() != by))
        },
        state: |rule, model| {
            let banned = shown(rule, "white-dot", 1);
            model.pairs(unmarked(rule, &DOTS), |a, b| {
                !banned.contains(&(a.max(b) - a.min(b)))
            });
        },
    },
    Kind {
        name: "all-black-dots",
        form: (Numbers::None, Cells::None),
        words: "neighbours with no dot are not in a black dot's ratio",
        holds: |grid| {
            shown(grid, "black-dot", 2).iter().all(|&times| {
                grid.each_pair(unmarked(grid, &DOTS), |a, b| {
                    a != times * b && b != times * a
                })
            })
        },
        state: |rule, model| {
            let banned = shown(rule, "black-dot", 2);
            model.pairs(unmarked(rule, &DOTS), |a, b| {
                a.max(b) % a.min(b) != 0 || !banned.contains(&(a.max(b) / a.min(b)))
            });
        },
    },
    Kind {
        name: "all-xv",
        form: (Numbers::None, Cells::None),
        words: "neighbours with no X or V total neither 10 nor 5",
        holds: |grid| {
            grid.each_pair(unmarked(grid, &["x", "v"]), |a, b| {
                a + b != 5 && a + b != 10
            })
        },
        state: |rule, model| {
            model.pairs(unmarked(rule, &["x", "v"]), |a, b| {
                ![5, 10].contains(&(a + b))
            })
        },
    },
];

const KNIGHT: [Step; 4] = [[1, -2], [1, 2], [2, -1], [2, 1]];
const CORNERS: [Step; 2] = [[1, -1], [1, 1]];
/// A dot of either colour exempts its pair from both bans, since a 1 and a 2 may have either dot.
const DOTS: [&str; 2] = ["white-dot", "black-dot"];

fn falling(scene: &RuleInPuzzle) -> Vec<Vec<Place>> {
    let line = (0..scene.side() as u8).map(|row| Place { row, column: row });
    scene.shape().in_each_grid(vec![line.collect()])
}

fn rising(scene: &RuleInPuzzle) -> Vec<Vec<Place>> {
    let line = (0..scene.side() as u8)
        .rev()
        .zip(0..)
        .map(|(row, column)| Place { row, column });
    scene.shape().in_each_grid(vec![line.collect()])
}

/// The first cell of each region, the second of each, and so on.
fn same_places(scene: &RuleInPuzzle) -> Vec<Vec<Place>> {
    let regions = scene.regions.of_one_grid();
    let groups =
        (0..scene.shape().side()).map(|index| regions.iter().map(|region| region[index]).collect());
    scene.shape().in_each_grid(groups.collect())
}

/// Windoku's windows: shaped like a box, and one cell from the edges and from each other.
fn windows(scene: &RuleInPuzzle) -> Vec<Vec<Place>> {
    let shape = scene.shape().one_grid();
    let spans = |length: usize| {
        (1..shape.side() - length)
            .step_by(length + 1)
            .map(move |start| start as u8..(start + length) as u8)
    };
    let windows = spans(shape.box_height())
        .flat_map(|rows| spans(shape.box_width()).map(move |columns| (rows.clone(), columns)));
    let windows = windows.map(|(rows, columns)| {
        shape
            .places()
            .filter(|place| rows.contains(&place.row) && columns.contains(&place.column))
            .collect()
    });
    scene.shape().in_each_grid(windows.collect())
}

/// The neighbours that have none of these marks between them.
fn unmarked(scene: &RuleInPuzzle, marks: &[&str]) -> Vec<[Place; 2]> {
    let mut pairs = scene.apart(&[[0, 1], [1, 0]]);
    scene.all(marks).for_each(|mark| {
        pairs.retain(|pair| !pair.iter().all(|place| mark.cells().contains(place)))
    });
    pairs
}

/// The numbers on the dots of one colour, or the usual one if there is no such dot.
fn shown(scene: &RuleInPuzzle, colour: &str, usual: Number) -> Vec<Number> {
    let mut numbers = Vec::from_iter(
        scene
            .all(&[colour])
            .map(|dot| dot.number().unwrap_or(usual)),
    );
    numbers.extend(numbers.is_empty().then_some(usual));
    numbers.sort_unstable();
    numbers.dedup();
    numbers
}
