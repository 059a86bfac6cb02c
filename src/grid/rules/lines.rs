//! Rules along a line.

use super::constraint::{Constraints, Number};
use super::form::{Cells, Numbers};
use super::rule::{Filled, Kind, RuleInPuzzle};
use crate::grid::shape::Place;
use crate::grid::values::Values;

pub(super) const KINDS: &[Kind] = &[
    Kind {
        name: "thermo",
        form: (Numbers::None, Cells::Line),
        words: "its digits rise from the first cell",
        holds: |grid| grid.each_step(|a, b| a < b),
        state: |rule, model| {
            model.rising(rule.cells(), 1);
            model.distinct(rule.cells().iter().copied());
        },
    },
    Kind {
        name: "slow-thermo",
        form: (Numbers::None, Cells::Line),
        words: "its digits never fall from the first cell",
        holds: |grid| grid.digits().is_sorted(),
        state: |rule, model| model.rising(rule.cells(), 0),
    },
    Kind {
        name: "arrow",
        form: (Numbers::None, Cells::Line),
        words: "its first digit is the total of the others",
        holds: |grid| grid.digits()[0] == grid.total(&grid.cells()[1..]),
        state: |rule, model| model.equal_sums([&rule.cells()[..1], &rule.cells()[1..]]),
    },
    Kind {
        name: "pill-arrow",
        form: (Numbers::None, Cells::Pill),
        words: "its first digits, read as a number, are the total of its line",
        holds: |grid| {
            grid.digits()
                .iter()
                .fold(0, |number, digit| 10 * number + digit)
                == grid.total(&grid.groups[1])
        },
        state: |rule, model| {
            let pill = rule
                .cells()
                .iter()
                .rev()
                .copied()
                .zip([-1, -10, -100, -1000]);
            model.weighted(
                pill.chain(rule.groups[1].iter().map(|&place| (place, 1))),
                0,
            );
        },
    },
    Kind {
        name: "double-arrow",
        form: (Numbers::None, Cells::Line),
        words: "its ends have the same total as the rest",
        holds: |grid| {
            let (ends, inner) = ends_and_inner(grid);
            grid.total(&ends) == grid.total(inner)
        },
        state: |rule, model| {
            let (ends, inner) = ends_and_inner(rule);
            model.equal_sums([&ends, inner]);
        },
    },
    Kind {
        name: "palindrome",
        form: (Numbers::None, Cells::Line),
        words: "it reads the same from both ends",
        holds: |grid| grid.digits().iter().eq(grid.digits().iter().rev()),
        state: |rule, model| model.pairs(mirrored(rule), |a, b| a == b),
    },
    Kind {
        name: "between",
        form: (Numbers::None, Cells::Line),
        words: "its inner digits lie between its ends",
        holds: |grid| inner_digits(grid, |digit, low, high| low < digit && digit < high),
        state: |rule, model| state_inner(rule, model, |a, [x, y]| (a - x) * (a - y) < 0),
    },
    Kind {
        name: "lockout",
        form: (Numbers::None, Cells::Line),
        words: "its ends differ by {half, rounded down} or more, and its inner digits lie outside them",
        holds: |grid| {
            let digits = grid.digits();
            (digits[0] - digits[digits.len() - 1]).abs() >= grid.side() / 2
                && inner_digits(grid, |digit, low, high| digit < low || high < digit)
        },
        state: |rule, model| {
            let gap = rule.side() / 2;
            model.pairs([ends_and_inner(rule).0], |a, b| {
                a + gap <= b || b + gap <= a
            });
            state_inner(rule, model, |a, [x, y]| (a - x) * (a - y) > 0);
        },
    },
    Kind {
        name: "renban",
        form: (Numbers::None, Cells::Loop),
        words: "its digits are a run, in any order",
        holds: |grid| {
            sorted_digits(grid)
                .windows(2)
                .all(|pair| pair[0] + 1 == pair[1])
        },
        state: |rule, model| {
            let cells = rule.cells_once();
            let (length, side) = (cells.len(), rule.shape().side());
            model.distinct(cells.iter().copied());
            model.one_of(
                cells,
                (length..=side).map(|top| Values::up_to(top) - Values::up_to(top - length)),
            );
        },
    },
    Kind {
        name: "nabner",
        form: (Numbers::None, Cells::Loop),
        words: "any two of its digits differ by 2 or more",
        holds: |grid| {
            sorted_digits(grid)
                .windows(2)
                .all(|pair| pair[0] + 2 <= pair[1])
        },
        state: |rule, model| {
            let cells = rule.cells_once();
            model.distinct(cells.iter().copied());
            if cells.len() <= rule.shape().side() {
                model.among(cells, |a, b| (a - b).abs() > 1);
            }
        },
    },
    Kind {
        name: "whisper",
        form: (Numbers::Optional, Cells::Line),
        words: "neighbours on it differ by [its number, or else by |{half, rounded up}] or more",
        holds: |grid| {
            grid.each_step(|a, b| (a - b).abs() >= grid.number().unwrap_or((grid.side() + 1) / 2))
        },
        state: |rule, model| {
            let gap = rule.number().unwrap_or(rule.side() - rule.side() / 2);
            model.along(rule.cells(), 1, |a, b| a + gap <= b || b + gap <= a);
        },
    },
    Kind {
        name: "region-sum",
        form: (Numbers::None, Cells::Line),
        words: "each stretch of it within one region has the same total",
        holds: |grid| {
            stretches(grid)
                .windows(2)
                .all(|pair| grid.total(&pair[0]) == grid.total(&pair[1]))
        },
        state: |rule, model| model.equal_sums(stretches(rule).iter().map(Vec::as_slice)),
    },
    Kind {
        name: "entropic",
        form: (Numbers::None, Cells::Line),
        words: "any three digits in a row are one low, one middle and one high",
        holds: |grid| cycles(grid, third),
        state: |rule, model| state_cycles(rule, model, third),
    },
    Kind {
        name: "modular",
        form: (Numbers::None, Cells::Line),
        words: "any three digits in a row leave different remainders by 3",
        holds: |grid| cycles(grid, |digit, _| digit % 3),
        state: |rule, model| state_cycles(rule, model, |a, _| a % 3),
    },
    Kind {
        name: "zipper",
        form: (Numbers::None, Cells::Line),
        words: "digits equally far from its middle have one total, which is any middle digit",
        holds: |grid| {
            let digits = grid.digits();
            let last = digits.len() - 1;
            (0..=last).all(|index| {
                digits[index]
                    + if 2 * index == last {
                        0
                    } else {
                        digits[last - index]
                    }
                    == digits[0] + digits[last]
            })
        },
        state: |rule, model| {
            let (pairs, cells) = (Vec::from_iter(mirrored(rule)), rule.cells());
            let middle = Some(&cells[pairs.len()..cells.len() - pairs.len()])
                .filter(|middle| !middle.is_empty());
            model.equal_sums(pairs.iter().map(|pair| &pair[..]).chain(middle));
        },
    },
];

fn sorted_digits(grid: &Filled) -> Vec<Number> {
    let mut digits = Vec::from_iter(grid.cells_once().iter().map(|&place| grid.at(place)));
    digits.sort_unstable();
    digits
}

/// The line's cells in order. A loop repeats its second cell too, so that no run of three is missed.
fn all_the_way_round(scene: &RuleInPuzzle) -> Vec<Place> {
    let second = scene.cells().get(1).filter(|_| scene.is_loop());
    scene.cells().iter().chain(second).copied().collect()
}

fn ends_and_inner<'a>(scene: &'a RuleInPuzzle) -> ([Place; 2], &'a [Place]) {
    let (cells, last) = (scene.cells(), scene.cells().len() - 1);
    ([cells[0], cells[last]], &cells[1..last])
}

/// The first cell with the last, and so on toward the middle.
fn mirrored(scene: &RuleInPuzzle) -> impl Iterator<Item = [Place; 2]> {
    let cells = scene.cells();
    (0..cells.len() / 2).map(|index| [cells[index], cells[cells.len() - 1 - index]])
}

/// Whether each inner digit passes a test against the lower end and the higher.
fn inner_digits(grid: &Filled, test: fn(Number, Number, Number) -> bool) -> bool {
    let (ends, inner) = ends_and_inner(grid);
    let [a, b] = ends.map(|place| grid.at(place));
    inner
        .iter()
        .all(|&place| test(grid.at(place), a.min(b), a.max(b)))
}

/// An automaton reads the ends first, and remembers them in order of size.
fn state_inner(
    rule: &RuleInPuzzle,
    model: &mut Constraints,
    test: fn(Number, [Number; 2]) -> bool,
) {
    let (ends, inner) = ends_and_inner(rule);
    let next = move |ends: [Number; 2], index, a: Number| match index {
        0 => Some([a, a]),
        1 => Some([a.min(ends[0]), a.max(ends[0])]),
        _ => test(a, ends).then_some(ends),
    };
    model.automaton(&[&ends, inner].concat(), next, |_| true);
}

/// The line, cut wherever it changes region. Cells in no region are left out, and a loop's ends are joined.
fn stretches(scene: &RuleInPuzzle) -> Vec<Vec<Place>> {
    let mut cells = scene.cells_once().to_vec();
    cells.retain(|&place| scene.regions.of(place).is_some());
    let are_together = |&a: &Place, &b: &Place| scene.regions.of(a) == scene.regions.of(b);
    if scene.is_loop() {
        let at_end = cells
            .iter()
            .rev()
            .take_while(|cell| are_together(cell, &cells[0]))
            .count();
        cells.rotate_right(at_end);
    }
    cells
        .chunk_by(are_together)
        .map(<[Place]>::to_vec)
        .collect()
}

/// Which of three classes a digit is in, given the side.
type Class = fn(Number, Number) -> Number;

/// Whether a digit is low (0), middle (1) or high (2). The thirds are as even as can be, the outer two equal.
fn third(digit: Number, side: Number) -> Number {
    let outer = (side + 1) / 3;
    Number::from(digit > outer) + Number::from(digit > side - outer)
}

fn cycles(grid: &Filled, class: Class) -> bool {
    let classes = Vec::from_iter(
        all_the_way_round(grid)
            .into_iter()
            .map(|place| class(grid.at(place), grid.side())),
    );
    (0..classes.len())
        .all(|index| !classes[index.saturating_sub(2)..index].contains(&classes[index]))
}

fn state_cycles(rule: &RuleInPuzzle, model: &mut Constraints, class: Class) {
    for distance in 1..=3 {
        model.along(&all_the_way_round(rule), distance, |a, b| {
            (class(a, rule.side()) == class(b, rule.side())) == (distance == 3)
        });
    }
}
