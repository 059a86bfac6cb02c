//! Rules that are marked in cells, around them or between them.

use super::constraint::{Constraints, Memory, Number};
use super::form::{Cells, Numbers};
use super::rule::{Filled, Kind, RuleInPuzzle};
use crate::grid::shape::Place;
use crate::grid::values::Value;

pub(super) const KINDS: &[Kind] = &[
    Kind {
        name: "cage",
        form: (Numbers::Optional, Cells::Set),
        words: "its digits differ, and make its total if it has one",
        holds: |grid| {
            grid.differ(grid.cells())
                && grid
                    .number()
                    .is_none_or(|total| grid.total(grid.cells()) == total)
        },
        state: |rule, model| {
            model.distinct(rule.cells().iter().copied());
            rule.number()
                .into_iter()
                .for_each(|total| model.sum(rule.cells(), total));
        },
    },
    Kind {
        name: "white-dot",
        form: (Numbers::Optional, Cells::Two),
        words: "its digits differ by [its number, or else by |1]",
        holds: |grid| grid.each_step(|a, b| (a - b).abs() == grid.number().unwrap_or(1)),
        state: |rule, model| {
            let by = rule.number().unwrap_or(1);
            model.along(rule.cells(), 1, |a, b| a + by == b || b + by == a);
        },
    },
    Kind {
        name: "black-dot",
        form: (Numbers::Optional, Cells::Two),
        words: "one digit is [its number, or else |2] times the other",
        holds: |grid| grid.each_step(|a, b| a.max(b) == a.min(b) * grid.number().unwrap_or(2)),
        state: |rule, model| {
            let times = rule.number().unwrap_or(2);
            model.along(rule.cells(), 1, |a, b| a * times == b || b * times == a);
        },
    },
    Kind {
        name: "x",
        form: (Numbers::None, Cells::Two),
        words: "its digits total 10",
        holds: |grid| grid.total(grid.cells()) == 10,
        state: |rule, model| model.sum(rule.cells(), 10),
    },
    Kind {
        name: "v",
        form: (Numbers::None, Cells::Two),
        words: "its digits total 5",
        holds: |grid| grid.total(grid.cells()) == 5,
        state: |rule, model| model.sum(rule.cells(), 5),
    },
    Kind {
        name: "odd",
        form: (Numbers::None, Cells::Set),
        words: "its digits are odd",
        holds: |grid| grid.digits().iter().all(|digit| digit % 2 == 1),
        state: |rule, model| model.each(rule.cells(), |a| a & 1 == 1),
    },
    Kind {
        name: "even",
        form: (Numbers::None, Cells::Set),
        words: "its digits are even",
        holds: |grid| grid.digits().iter().all(|digit| digit % 2 == 0),
        state: |rule, model| model.each(rule.cells(), |a| a & 1 == 0),
    },
    Kind {
        name: "maximum",
        form: (Numbers::None, Cells::Set),
        words: "it is larger than each neighbour that is no maximum",
        holds: |grid| grid.each_pair(surroundings(grid), |own, other| own > other),
        state: |rule, model| model.pairs(surroundings(rule), |a, b| b < a),
    },
    Kind {
        name: "minimum",
        form: (Numbers::None, Cells::Set),
        words: "it is smaller than each neighbour that is no minimum",
        holds: |grid| grid.each_pair(surroundings(grid), |own, other| own < other),
        state: |rule, model| model.pairs(surroundings(rule), |a, b| b > a),
    },
    Kind {
        name: "quadruple",
        form: (Numbers::Digits, Cells::Set),
        words: "its cells hold each of its digits, as often as listed",
        holds: |grid| {
            let count =
                |among: &[Number], digit| among.iter().filter(|&other| other == digit).count();
            grid.numbers
                .iter()
                .all(|digit| count(&grid.digits(), digit) >= count(&grid.numbers, digit))
        },
        state: |rule, model| {
            // The automaton remembers a bit for each listed digit that it has met.
            let (digits, all) = (rule.numbers.clone(), (1 << rule.numbers.len()) - 1);
            let next = move |[met, _]: [Number; 2], _, a| {
                let due =
                    (0..digits.len()).find(|&index| digits[index] == a && met >> index & 1 == 0);
                Some([due.map_or(met, |index| met | 1 << index), 0])
            };
            model.automaton(rule.cells(), next, move |[met, _]| met == all);
        },
    },
    Kind {
        name: "clone",
        form: (Numbers::None, Cells::Twins),
        words: "its two groups are equal, cell by cell",
        holds: |grid| {
            (0..grid.cells().len())
                .all(|index| grid.at(grid.groups[0][index]) == grid.at(grid.groups[1][index]))
        },
        state: |rule, model| {
            model.pairs(
                rule.groups[0]
                    .iter()
                    .zip(&rule.groups[1])
                    .map(|(&a, &b)| [a, b]),
                |a, b| a == b,
            )
        },
    },
    Kind {
        name: "counting-circles",
        form: (Numbers::None, Cells::Set),
        words: "a digit in one of its circles says how many of them hold that digit",
        holds: |grid| {
            let digits = grid.digits();
            digits
                .iter()
                .all(|&own| digits.iter().filter(|&&other| other == own).count() == own as usize)
        },
        state: state_circles,
    },
    Kind {
        name: "row-index",
        form: (Numbers::None, Cells::Set),
        words: "its digit says in which row its column has its own row's number",
        holds: |grid| indexes(grid, column_of),
        state: |rule, model| state_indexes(rule, model, column_of),
    },
    Kind {
        name: "column-index",
        form: (Numbers::None, Cells::Set),
        words: "its digit says in which column its row has its own column's number",
        holds: |grid| indexes(grid, row_of),
        state: |rule, model| state_indexes(rule, model, row_of),
    },
    Kind {
        name: "box-index",
        form: (Numbers::None, Cells::Set),
        words: "its digit says in which cell its region has its own cell's number",
        holds: |grid| indexes(grid, region_of),
        state: |rule, model| state_indexes(rule, model, region_of),
    },
];

fn state_circles(rule: &RuleInPuzzle, model: &mut Constraints) {
    let cells = rule.cells();
    // An automaton counts a digit row by row, since a row has it at most once; another by columns, and one by regions.
    let houses = |place: &Place| {
        [
            Some(place.row.into()),
            Some(place.column.into()),
            rule.regions.of(*place),
        ]
    };
    let count = |model: &mut Constraints, digit: Number, may_be_absent: bool| {
        for order in (0..3).map(|kind| move |place: &Place| houses(place)[kind]) {
            let mut cells = cells.to_vec();
            cells.sort_by_key(order);
            let together = cells.windows(2).map(|pair| {
                order(&pair[0]) == order(&pair[1]) && rule.see_each_other(pair[0], pair[1])
            });
            let goes_on = Vec::from_iter(together.chain([false]));
            let next = move |[count, in_house]: Memory, index: usize, a| {
                let [count, in_house] = [count, in_house].map(|own| own + Number::from(a == digit));
                (count <= digit && in_house <= 1)
                    .then_some([count, if goes_on[index] { in_house } else { 0 }])
            };
            model.automaton(&cells, next, move |[count, _]| {
                count == digit || may_be_absent && count == 0
            });
        }
    };
    // The digits that are used add up to the number of circles.
    match model.sets_making(cells.len() as Number) {
        None => (1..=rule.side()).for_each(|digit| count(model, digit, true)),
        Some(sets) if sets.is_empty() => model.each(cells, |_| false),
        Some(sets) => model.either(sets, |set, model| {
            model.each(cells, |a| set.contains(a as Value));
            set.iter()
                .for_each(|digit| count(model, digit.into(), false));
        }),
    }
}

/// Each of the rule's cells, with each neighbour that is not marked in the same way.
fn surroundings(scene: &RuleInPuzzle) -> Vec<[Place; 2]> {
    let mut pairs = scene.apart(&[[0, 1], [1, 0], [0, -1], [-1, 0]]);
    pairs.retain(|[own, other]| {
        scene.cells().contains(own)
            && scene
                .all(&[scene.kind.name])
                .all(|rule| !rule.cells().contains(other))
    });
    pairs
}

/// Whether two places share the kind of house that an index rule refers to.
type Sharing = fn(&RuleInPuzzle, Place, Place) -> bool;

fn row_of(_: &RuleInPuzzle, a: Place, b: Place) -> bool {
    a.row == b.row
}

fn column_of(_: &RuleInPuzzle, a: Place, b: Place) -> bool {
    a.column == b.column
}

fn region_of(scene: &RuleInPuzzle, a: Place, b: Place) -> bool {
    let shape = scene.shape();
    let by_box =
        |&corner: &Place| Some(Some(shape.box_within(corner, a)?) == shape.box_within(corner, b));
    match scene.regions.are_boxes() {
        true => shape.grids().iter().find_map(by_box) == Some(true),
        false => scene.regions.of(a).is_some() && scene.regions.of(a) == scene.regions.of(b),
    }
}

/// The house that an index cell refers to, and the cell's own position in it, from 1.
fn house(scene: &RuleInPuzzle, place: Place, sharing: Sharing) -> (Vec<Place>, Number) {
    let shape = scene.shape();
    let first_grid = shape
        .grids()
        .iter()
        .find(|&&corner| shape.within(corner, place).is_some());
    let is_in_grid =
        |other| first_grid.is_some_and(|&corner| shape.within(corner, other).is_some());
    let house = Vec::from_iter(
        shape
            .places()
            .filter(|&other| is_in_grid(other) && sharing(scene, place, other)),
    );
    let own = house.partition_point(|&other| other <= place);
    (house, own as Number)
}

fn indexes(grid: &Filled, sharing: Sharing) -> bool {
    grid.cells().iter().all(|&place| {
        let (house, own) = house(grid, place, sharing);
        house
            .get(grid.at(place) as usize - 1)
            .is_none_or(|&target| grid.at(target) == own)
    })
}

/// The index cell holds n exactly when cell n holds the index cell's position, as a house has that value once.
fn state_indexes(rule: &RuleInPuzzle, model: &mut Constraints, sharing: Sharing) {
    for &place in rule.cells() {
        let (house, own) = house(rule, place, sharing);
        (1..).zip(house).for_each(|(number, target)| {
            model.pairs([[place, target]], |a, b| (a == number) == (b == own))
        });
    }
}
