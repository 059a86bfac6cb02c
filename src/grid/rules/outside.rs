//! Rules whose clues stand outside the grid.

use super::constraint::{Memory, Number};
use super::form::{Cells, Numbers};
use super::rule::Kind;
use crate::grid::values::{Value, Values};

pub(super) const KINDS: &[Kind] = &[
    Kind {
        name: "little-killer",
        form: (Numbers::One, Cells::Diagonal),
        words: "its diagonal makes its total",
        holds: |grid| grid.total(grid.cells()) == grid.numbers[0],
        state: |rule, model| model.sum(rule.cells(), rule.numbers[0]),
    },
    Kind {
        name: "sandwich",
        form: (Numbers::One, Cells::Across),
        words: "the digits between the lowest and the highest make its total",
        holds: |grid| {
            let digits = grid.digits();
            let filling = digits
                .split(|&digit| digit == 1 || digit == grid.side())
                .nth(1);
            filling.is_some_and(|filling| filling.iter().sum::<Number>() == grid.numbers[0])
        },
        state: |rule, model| {
            let (total, side) = (rule.numbers[0], rule.side());
            if model.cases(rule.cells(), total, |filling| {
                sandwiches(filling, side as usize)
            }) {
                return;
            }
            let next = move |[crusts, sum]: Memory, _, a| match (crusts, a == 1 || a == side) {
                (0, true) => Some([1, 0]),
                (1, true) => (sum == total).then_some([2, 0]),
                (_, true) => None,
                (1, false) => (sum + a <= total).then_some([1, sum + a]),
                (_, false) => Some([crusts, 0]),
            };
            model.automaton(rule.cells(), next, |[crusts, _]| crusts == 2);
        },
    },
    Kind {
        name: "x-sum",
        form: (Numbers::One, Cells::Across),
        words: "as many digits as the first one says make its total",
        holds: |grid| grid.total(&grid.cells()[..grid.digits()[0] as usize]) == grid.numbers[0],
        state: |rule, model| {
            let total = rule.numbers[0];
            if model.cases(rule.cells(), total, |first| {
                x_sums(first, rule.shape().side())
            }) {
                return;
            }
            let next = move |memory: Memory, index, a| match if index == 0 {
                [a, total]
            } else {
                memory
            } {
                [0, rest] => (rest == 0).then_some([0, 0]),
                [cells, rest] => (a <= rest).then_some([cells - 1, rest - a]),
            };
            model.automaton(rule.cells(), next, |left| left == [0, 0]);
        },
    },
    Kind {
        name: "skyscraper",
        form: (Numbers::One, Cells::Across),
        words: "so many of its digits are larger than all before them",
        holds: |grid| {
            let digits = grid.digits();
            let is_seen = |&index: &usize| {
                digits[..index]
                    .iter()
                    .all(|&earlier| earlier < digits[index])
            };
            (0..digits.len()).filter(is_seen).count() == grid.numbers[0] as usize
        },
        state: |rule, model| {
            let goal = [rule.side(), rule.numbers[0]];
            // The digits read so far all differ, so the highest is at least their count.
            let next = |[highest, seen]: Memory, index, a| {
                (a != highest && highest.max(a) as usize > index).then_some(if a > highest {
                    [a, seen + 1]
                } else {
                    [highest, seen]
                })
            };
            model.automaton(rule.cells(), next, move |memory| memory == goal);
        },
    },
];

/// The cases of a line in which just `filling` lies between the lowest and the highest value.
fn sandwiches(filling: Values, side: usize) -> Vec<Vec<Values>> {
    let crusts = Values::of(1) | Values::of(side as Value);
    let rest = Values::up_to(side) - crusts - filling;
    let line = |before| {
        [
            vec![rest; before],
            vec![crusts],
            vec![filling; filling.len()],
            vec![crusts],
            vec![rest; rest.len() - before],
        ]
        .concat()
    };
    (0..=rest.len())
        .filter(|_| !filling.intersects(crusts))
        .map(line)
        .collect()
}

/// The case of a line that starts with the values `first`, if their count is one of them.
fn x_sums(first: Values, side: usize) -> Vec<Vec<Values>> {
    let count = Values::of(first.len() as Value);
    let line = || {
        [
            vec![count],
            vec![first - count; first.len() - 1],
            vec![Values::up_to(side) - first; side - first.len()],
        ]
        .concat()
    };
    Vec::from_iter(first.intersects(count).then(line))
}
