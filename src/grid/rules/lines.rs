//! Rules along a line.

use super::constraint::{Constraints, Memory, Number};
use super::form::{Cells, Numbers};
use super::outside::{filling, state_sandwich};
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
        form: (Numbers::Optional, Cells::Line),
        words: "its ends differ by [its number, or else by |{half, rounded down}] or more, and its inner digits lie outside them",
        holds: |grid| {
            let digits = grid.digits();
            (digits[0] - digits[digits.len() - 1]).abs() >= grid.number().unwrap_or(grid.side() / 2)
                && inner_digits(grid, |digit, low, high| digit < low || high < digit)
        },
        state: |rule, model| {
            let gap = rule.number().unwrap_or(rule.side() / 2);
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
            if let Some(sets) =
                model.sets(|set| set.len() == cells.len() && set.0 & set.0 << 1 == 0)
            {
                model.one_of(cells, sets);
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
    Kind {
        name: "sum-line",
        form: (Numbers::Small, Cells::Line),
        words: "it can be cut into pieces that each make its total",
        holds: |grid| {
            let digits =
                |cells: Vec<Place>| Vec::from_iter(cells.into_iter().map(|place| grid.at(place)));
            from_each_cut(grid).any(|cells| fall_into(&digits(cells), grid.numbers[0]))
        },
        state: |rule, model| {
            model.either(from_each_cut(rule), |cells, model| {
                state_pieces(rule, &cells, model)
            })
        },
    },
    Kind {
        name: "lunchbox",
        form: (Numbers::One, Cells::Path),
        words: "its digits differ, and those between the lowest and the highest make its total",
        holds: |grid| grid.differ(grid.cells()) && filling(&grid.digits()) == Some(grid.numbers[0]),
        state: |rule, model| {
            model.distinct(rule.cells().iter().copied());
            let crusts = (2..=rule.side()).flat_map(|high| (1..high).map(move |low| [low, high]));
            state_sandwich(rule, model, &Vec::from_iter(crusts));
        },
    },
];

fn sorted_digits(grid: &Filled) -> Vec<Number> {
    let mut digits = Vec::from_iter(grid.cells_once().iter().map(|&place| grid.at(place)));
    digits.sort_unstable();
    digits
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

/// Whether digits can be cut into pieces that each make the total.
fn fall_into(digits: &[Number], total: Number) -> bool {
    let sums =
        Vec::from_iter((0..=digits.len()).map(|count| digits[..count].iter().sum::<Number>()));
    let whole = sums[digits.len()];
    total > 0
        && whole % total == 0
        && (0..whole / total).all(|piece| sums.contains(&(piece * total)))
}

/// An automaton remembers the piece's sum so far, and its last digit if the next must differ from it.
fn state_pieces(rule: &RuleInPuzzle, cells: &[Place], model: &mut Constraints) {
    let total = rule.numbers[0];
    let differs = Vec::from_iter(
        cells
            .windows(2)
            .map(|pair| rule.see_each_other(pair[0], pair[1]))
            .chain([false]),
    );
    let next = move |[sum, last]: Memory, index: usize, a| {
        (sum + a <= total && a != last).then(|| {
            [
                (sum + a) % total,
                if differs[index] && sum + a < total {
                    a
                } else {
                    0
                },
            ]
        })
    };
    model.automaton(cells, next, |[sum, _]| sum == 0);
}

/// The line's cells, from each cell at which a piece of a sum line may start. Only a loop has several.
fn from_each_cut(scene: &RuleInPuzzle) -> impl Iterator<Item = Vec<Place>> {
    let cells = scene.cells_once();
    let starts = if scene.is_loop() {
        cells.len().min(scene.numbers[0].max(1) as usize)
    } else {
        1
    };
    (0..starts).map(|start| [&cells[start..], &cells[..start]].concat())
}
