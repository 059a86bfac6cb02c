//! Rules whose clues stand outside the grid.

use super::{Cells, Constraints, Kind, Memory, Number, Numbers, RuleInPuzzle};
use crate::grid::{Value, Values};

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
        holds: |grid| filling(&grid.digits()) == Some(grid.numbers[0]),
        state: |rule, model| state_sandwich(rule, model, &[[1, rule.side()]]),
    },
    Kind {
        name: "x-sum",
        form: (Numbers::One, Cells::Across),
        words: "as many digits as the first one says make its total",
        holds: |grid| grid.total(&grid.cells()[..grid.digits()[0] as usize]) == grid.numbers[0],
        state: |rule, model| {
            let (total, side) = (rule.numbers[0], rule.shape().side());
            if model.cases(rule.cells(), total, |first| x_sums(first, side)) {
                return;
            }
            // The automaton remembers how many cells are left to add, and what they must make.
            let next = move |memory: Memory, index, a| {
                let left = if index == 0 { [a, total] } else { memory };
                match left {
                    [0, rest] => (rest == 0).then_some([0, 0]),
                    [cells, rest] => (a <= rest).then_some([cells - 1, rest - a]),
                }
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
            let is_seen = |&at: &usize| digits[..at].iter().all(|&earlier| earlier < digits[at]);
            (0..digits.len()).filter(is_seen).count() == grid.numbers[0] as usize
        },
        state: |rule, model| {
            let goal = [rule.side(), rule.numbers[0]];
            // The digits read so far all differ, so the highest is at least their count.
            let next = |[highest, seen]: Memory, index, a| {
                let after = [highest.max(a), seen + Number::from(a > highest)];
                (a != highest && after[0] as usize > index).then_some(after)
            };
            model.automaton(rule.cells(), next, move |memory| memory == goal);
        },
    },
    Kind {
        name: "numbered-room",
        form: (Numbers::One, Cells::Across),
        words: "its first digit says which of its cells holds its number",
        holds: |grid| grid.digits()[grid.digits()[0] as usize - 1] == grid.numbers[0],
        state: |rule, model| {
            let (first, own) = (rule.cells()[0], rule.numbers[0]);
            for (position, &place) in (1..).zip(rule.cells()) {
                model.pairs(&[[first, place]], |a, b| (a == position) == (b == own));
            }
        },
    },
];

/// The total of the digits between the lowest and the highest.
pub(super) fn filling(digits: &[Number]) -> Option<Number> {
    let crusts = [digits.iter().min()?, digits.iter().max()?];
    let inside = digits.split(|digit| crusts.contains(&digit)).nth(1)?;
    Some(inside.iter().sum())
}

/// The lowest and the highest of some distinct digits are one of the `crusts`, with the rule's total between them.
pub(super) fn state_sandwich(rule: &RuleInPuzzle, model: &mut Constraints, crusts: &[[Number; 2]]) {
    let (cells, total) = (rule.cells(), rule.numbers[0]);
    let cases = |filling| {
        let between = |&crusts| sandwiches(filling, crusts, cells.len());
        crusts.iter().flat_map(between).collect()
    };
    if model.cases(cells, total, cases) {
        return;
    }
    model.either(crusts, |&[low, high], model| {
        let next = move |[met, sum]: Memory, _, a| match (met, a == low || a == high) {
            _ if a < low || a > high => None,
            (0, true) => Some([1, 0]),
            (1, true) => (sum == total).then_some([2, 0]),
            (_, true) => None,
            (1, false) => (sum + a <= total).then_some([1, sum + a]),
            (_, false) => Some([met, 0]),
        };
        model.automaton(cells, next, |[met, _]| met == 2);
    });
}

/// The cases of a line of this length in which just `filling` lies between the lowest and the highest value.
fn sandwiches(filling: Values, [low, high]: [Number; 2], length: usize) -> Vec<Vec<Values>> {
    let crusts = Values::of(low as Value) | Values::of(high as Value);
    let inner = Values::up_to(high as usize) - Values::up_to(low as usize) - crusts;
    let (rest, outside) = (inner - filling, length.wrapping_sub(2 + filling.len()));
    if !(filling - inner).is_empty() || outside > rest.len() {
        return Vec::new();
    }
    let middle = [vec![crusts], vec![filling; filling.len()], vec![crusts]].concat();
    let rest = vec![rest; outside];
    let line = |before| [&rest[..before], &middle, &rest[before..]].concat();
    (0..=outside).map(line).collect()
}

/// The case of a line that starts with the values `first`, if their count is one of them.
fn x_sums(first: Values, side: usize) -> Vec<Vec<Values>> {
    let count = Values::of(first.len() as Value);
    if !first.intersects(count) {
        return Vec::new();
    }
    let mut line = vec![count];
    line.resize(first.len(), first - count);
    line.resize(side, Values::up_to(side) - first);
    vec![line]
}
