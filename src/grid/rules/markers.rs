//! Rules that are marked in cells, around them or between them.

use super::{Cells, Constraints, Filled, Kind, Memory, Number, Numbers, RuleInPuzzle};
use crate::grid::{Place, Regions, Value};

pub(super) const KINDS: &[Kind] = &[
    Kind {
        name: "cage",
        form: (Numbers::Optional, Cells::Set),
        words: "its digits differ, and make its total if it has one",
        holds: |grid| {
            let total = grid.total(grid.cells());
            grid.differ(grid.cells()) && grid.number().is_none_or(|own| own == total)
        },
        state: |rule, model| {
            model.distinct(rule.cells());
            if let Some(total) = rule.number() {
                model.sum(rule.cells(), total);
            }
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
        holds: |grid| grid.each_pair(&surroundings(grid), |own, other| own > other),
        state: |rule, model| model.pairs(&surroundings(rule), |a, b| b < a),
    },
    Kind {
        name: "minimum",
        form: (Numbers::None, Cells::Set),
        words: "it is smaller than each neighbour that is no minimum",
        holds: |grid| grid.each_pair(&surroundings(grid), |own, other| own < other),
        state: |rule, model| model.pairs(&surroundings(rule), |a, b| b > a),
    },
    Kind {
        name: "quadruple",
        form: (Numbers::Digits, Cells::Set),
        words: "its cells hold each of its digits, as often as listed",
        holds: |grid| {
            let (held, listed) = (grid.digits(), &grid.numbers);
            let is_held = |&digit| count(&held, digit) >= count(listed, digit);
            listed.iter().all(is_held)
        },
        state: |rule, model| {
            // The automaton remembers a bit for each listed digit that it has met.
            let (digits, all) = (rule.numbers.clone(), (1 << rule.numbers.len()) - 1);
            let next = move |[met, _]: Memory, _, a| {
                let due = (0..digits.len()).find(|&at| digits[at] == a && met >> at & 1 == 0);
                Some([due.map_or(met, |at| met | 1 << at), 0])
            };
            model.automaton(rule.cells(), next, move |[met, _]| met == all);
        },
    },
    Kind {
        name: "clone",
        form: (Numbers::None, Cells::Twins),
        words: "its two groups are equal, cell by cell",
        holds: |grid| grid.digits() == grid.digits_in(&grid.groups[1]),
        state: |rule, model| {
            let pairs = rule.cells().iter().zip(&rule.groups[1]);
            model.pairs(&Vec::from_iter(pairs.map(|(&a, &b)| [a, b])), |a, b| a == b);
        },
    },
    Kind {
        name: "counting-circles",
        form: (Numbers::None, Cells::Set),
        words: "a digit in one of its circles says how many of them hold that digit",
        holds: |grid| {
            let digits = grid.digits();
            digits.iter().all(|&digit| count(&digits, digit) == digit)
        },
        state: state_circles,
    },
    Kind {
        name: "row-index",
        form: (Numbers::None, Cells::Set),
        words: "its digit says in which row its column has its own row's number",
        holds: |grid| indexes(grid, SHARE_COLUMN),
        state: |rule, model| state_indexes(rule, model, SHARE_COLUMN),
    },
    Kind {
        name: "column-index",
        form: (Numbers::None, Cells::Set),
        words: "its digit says in which column its row has its own column's number",
        holds: |grid| indexes(grid, SHARE_ROW),
        state: |rule, model| state_indexes(rule, model, SHARE_ROW),
    },
    Kind {
        name: "box-index",
        form: (Numbers::None, Cells::Set),
        words: "its digit says in which cell its region has its own cell's number",
        holds: |grid| indexes(grid, share_box),
        state: |rule, model| state_indexes(rule, model, share_box),
    },
];

fn count(digits: &[Number], digit: Number) -> Number {
    digits.iter().filter(|&&own| own == digit).count() as Number
}

/// The digits that are used add up to the number of circles.
fn state_circles(rule: &RuleInPuzzle, model: &mut Constraints) {
    let cells = rule.cells();
    match model.sets_making(cells.len() as Number) {
        None => (1..=rule.side()).for_each(|digit| state_count(rule, model, digit, true)),
        Some(sets) if sets.is_empty() => model.each(cells, |_| false),
        Some(sets) => model.either(&sets, |set, model| {
            model.each(cells, |a| set.contains(a as Value));
            for digit in set.iter() {
                state_count(rule, model, digit.into(), false);
            }
        }),
    }
}

/// An automaton counts a digit row by row, since a row has it at most once; another by columns, and one by regions.
fn state_count(rule: &RuleInPuzzle, model: &mut Constraints, digit: Number, may_lack: bool) {
    let row: fn(&Regions, Place) -> Option<usize> = |_, place| Some(place.row.into());
    for kind in [row, |_, place| Some(place.column.into()), Regions::of] {
        let house = |place| kind(rule.regions, place);
        let mut cells = rule.cells().to_vec();
        cells.sort_by_key(|&place| house(place));
        let are_together = |a, b| house(a) == house(b) && rule.see_each_other(a, b);
        let together = cells.windows(2).map(|pair| are_together(pair[0], pair[1]));
        let goes_on = Vec::from_iter(together.chain([false]));
        let next = move |counts: Memory, index: usize, a| {
            let [count, in_house] = counts.map(|own| own + Number::from(a == digit));
            let kept = if goes_on[index] { in_house } else { 0 };
            (count <= digit && in_house <= 1).then_some([count, kept])
        };
        let accepts = move |[count, _]: Memory| count == digit || may_lack && count == 0;
        model.automaton(&cells, next, accepts);
    }
}

/// Each of the rule's cells, with each neighbour that is not marked in the same way.
fn surroundings(rule: &RuleInPuzzle) -> Vec<[Place; 2]> {
    let kind = [rule.kind.name];
    let is_marked = |place: &Place| rule.all(&kind).any(|mark| mark.cells().contains(place));
    let mut pairs = rule.apart(&[[0, 1], [1, 0], [0, -1], [-1, 0]]);
    pairs.retain(|[own, other]| rule.cells().contains(own) && !is_marked(other));
    pairs
}

/// Whether two places share the kind of house that an index rule refers to.
type Sharing = fn(&RuleInPuzzle, Place, Place) -> bool;

const SHARE_ROW: Sharing = |_, a, b| a.row == b.row;
const SHARE_COLUMN: Sharing = |_, a, b| a.column == b.column;

fn share_box(rule: &RuleInPuzzle, a: Place, b: Place) -> bool {
    let shape = rule.shape();
    let in_grid = |&corner| Some(Some(shape.box_within(corner, a)?) == shape.box_within(corner, b));
    match rule.regions.are_boxes() {
        true => shape.grids().iter().find_map(in_grid) == Some(true),
        false => rule.share_region(a, b),
    }
}

/// The house that an index cell refers to, in the first grid that has the cell, and its own position there, from 1.
fn house(rule: &RuleInPuzzle, place: Place, sharing: Sharing) -> (Vec<Place>, Number) {
    let shape = rule.shape();
    let has = |corner, place| shape.within(corner, place).is_some();
    let grid = shape.grids().iter().find(|&&corner| has(corner, place));
    let mut house = Vec::from_iter(shape.places().filter(|&other| sharing(rule, place, other)));
    house.retain(|&other| grid.is_some_and(|&corner| has(corner, other)));
    let own = house.partition_point(|&other| other <= place);
    (house, own as Number)
}

fn indexes(grid: &Filled, sharing: Sharing) -> bool {
    grid.cells().iter().all(|&place| {
        let (house, own) = house(grid, place, sharing);
        let target = house.get(grid.at(place) as usize - 1);
        target.is_none_or(|&target| grid.at(target) == own)
    })
}

/// The index cell holds n exactly when cell n holds the index cell's position, as a house has that value once.
fn state_indexes(rule: &RuleInPuzzle, model: &mut Constraints, sharing: Sharing) {
    for &place in rule.cells() {
        let (house, own) = house(rule, place, sharing);
        for (number, target) in (1..).zip(house) {
            model.pairs(&[[place, target]], |a, b| (a == number) == (b == own));
        }
    }
}
