//! Rules along a line.

use super::outside::{filling, state_sandwich};
use super::{Cells, Constraints, Filled, Kind, Memory, Number, Numbers, RuleInPuzzle};
use crate::grid::{Place, Values};

pub(super) const KINDS: &[Kind] = &[
    Kind {
        name: "thermo",
        form: (Numbers::None, Cells::Line),
        words: "its digits rise from the first cell",
        holds: |grid| grid.each_step(|a, b| a < b),
        state: |rule, model| {
            model.rising(rule.cells(), 1);
            model.distinct(rule.cells());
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
            let pill = grid.digits().iter().fold(0, |high, low| 10 * high + low);
            pill == grid.total(&grid.groups[1])
        },
        state: |rule, model| {
            let pill = rule.cells().iter().rev().copied();
            let line = rule.groups[1].iter().map(|&place| (place, 1));
            model.weighted(pill.zip([-1, -10, -100, -1000]).chain(line), 0);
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
        state: |rule, model| model.pairs(&mirrored(rule), |a, b| a == b),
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
            let [first, last] = ends_and_inner(grid).0.map(|place| grid.at(place));
            (first - last).abs() >= grid.number().unwrap_or(grid.side() / 2)
                && inner_digits(grid, |digit, low, high| digit < low || high < digit)
        },
        state: |rule, model| {
            let gap = rule.number().unwrap_or(rule.side() / 2);
            let (ends, _) = ends_and_inner(rule);
            model.pairs(&[ends], |a, b| a + gap <= b || b + gap <= a);
            state_inner(rule, model, |a, [x, y]| (a - x) * (a - y) > 0);
        },
    },
    Kind {
        name: "renban",
        form: (Numbers::None, Cells::Loop),
        words: "its digits are a run, in any order",
        holds: |grid| sorted_digits(grid).is_sorted_by(|a, b| a + 1 == *b),
        state: |rule, model| {
            let cells = rule.cells_once();
            let run = |top| Values::up_to(top) - Values::up_to(top - cells.len());
            let runs = (cells.len()..=rule.shape().side()).map(run);
            model.distinct(cells);
            model.one_of(cells, runs.collect());
        },
    },
    Kind {
        name: "nabner",
        form: (Numbers::None, Cells::Loop),
        words: "any two of its digits differ by 2 or more",
        holds: |grid| sorted_digits(grid).is_sorted_by(|a, b| a + 2 <= *b),
        state: |rule, model| {
            let cells = rule.cells_once();
            model.distinct(cells);
            if cells.len() <= rule.shape().side() {
                model.among(cells, |a, b| (a - b).abs() > 1);
            }
            let is_spread = |set: Values| set.len() == cells.len() && set.0 & set.0 << 1 == 0;
            if let Some(sets) = model.sets(is_spread) {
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
        holds: |grid| grid.have_one_total(&stretches(grid)),
        state: |rule, model| model.equal_sums(stretches(rule).iter().map(Vec::as_slice)),
    },
    Kind {
        name: "zipper",
        form: (Numbers::None, Cells::Line),
        words: "digits equally far from its middle have one total, which is any middle digit",
        holds: |grid| {
            let (digits, last) = (grid.digits(), grid.cells().len() - 1);
            let opposite = |at| if 2 * at == last { 0 } else { digits[last - at] };
            (0..=last).all(|at| digits[at] + opposite(at) == digits[0] + digits[last])
        },
        state: |rule, model| {
            let (pairs, cells) = (mirrored(rule), rule.cells());
            let middle = (cells.len() % 2 == 1).then(|| &cells[pairs.len()..][..1]);
            model.equal_sums(pairs.iter().map(|pair| &pair[..]).chain(middle));
        },
    },
    Kind {
        name: "sum-line",
        form: (Numbers::Small, Cells::Line),
        words: "it can be cut into pieces that each make its total",
        holds: |grid| {
            let lines = from_each_cut(grid);
            lines.iter().any(|line| has_pieces(grid, line))
        },
        state: |rule, model| {
            let lines = from_each_cut(rule);
            model.either(&lines, |line, model| state_pieces(rule, line, model));
        },
    },
    Kind {
        name: "lunchbox",
        form: (Numbers::One, Cells::Path),
        words: "its digits differ, and those between the lowest and the highest make its total",
        holds: |grid| grid.differ(grid.cells()) && filling(&grid.digits()) == Some(grid.numbers[0]),
        state: |rule, model| {
            model.distinct(rule.cells());
            let crusts = (2..=rule.side()).flat_map(|high| (1..high).map(move |low| [low, high]));
            state_sandwich(rule, model, &Vec::from_iter(crusts));
        },
    },
];

fn sorted_digits(grid: &Filled) -> Vec<Number> {
    let mut digits = grid.digits_in(grid.cells_once());
    digits.sort_unstable();
    digits
}

fn ends_and_inner<'a>(rule: &'a RuleInPuzzle) -> ([Place; 2], &'a [Place]) {
    let (cells, last) = (rule.cells(), rule.cells().len() - 1);
    ([cells[0], cells[last]], &cells[1..last])
}

/// The first cell with the last, and so on toward the middle.
fn mirrored(rule: &RuleInPuzzle) -> Vec<[Place; 2]> {
    let (cells, last) = (rule.cells(), rule.cells().len() - 1);
    Vec::from_iter((0..cells.len() / 2).map(|index| [cells[index], cells[last - index]]))
}

/// Whether each inner digit passes a test against the lower end and the higher.
fn inner_digits(grid: &Filled, test: fn(Number, Number, Number) -> bool) -> bool {
    let (ends, inner) = ends_and_inner(grid);
    let [a, b] = ends.map(|place| grid.at(place));
    let passes = |&place| test(grid.at(place), a.min(b), a.max(b));
    inner.iter().all(passes)
}

/// An automaton reads the ends first, and remembers them in order of size.
fn state_inner(rule: &RuleInPuzzle, model: &mut Constraints, test: fn(Number, Memory) -> bool) {
    let (ends, inner) = ends_and_inner(rule);
    let next = move |ends: Memory, index, a: Number| match index {
        0 => Some([a, a]),
        1 => Some([a.min(ends[0]), a.max(ends[0])]),
        _ => test(a, ends).then_some(ends),
    };
    model.automaton(&[&ends, inner].concat(), next, |_| true);
}

/// The line, cut wherever it changes region. Cells in no region are left out, and a loop's ends are joined.
fn stretches(rule: &RuleInPuzzle) -> Vec<Vec<Place>> {
    let mut cells = rule.cells_once().to_vec();
    cells.retain(|&place| rule.regions.of(place).is_some());
    if rule.is_loop() {
        let is_with_first = |&&place: &&Place| rule.share_region(place, cells[0]);
        let at_end = cells.iter().rev().take_while(is_with_first).count();
        cells.rotate_right(at_end);
    }
    let stretches = cells.chunk_by(|&a, &b| rule.share_region(a, b));
    stretches.map(Vec::from).collect()
}

/// Whether a line can be cut into pieces that each make the rule's total.
fn has_pieces(grid: &Filled, line: &[Place]) -> bool {
    let sums = Vec::from_iter((0..=line.len()).map(|count| grid.total(&line[..count])));
    let (whole, total) = (grid.total(line), grid.numbers[0]);
    let has_cut = |piece| sums.contains(&(piece * total));
    total > 0 && whole % total == 0 && (0..whole / total).all(has_cut)
}

/// An automaton remembers the piece's sum so far, and its last digit if the next must differ from it.
fn state_pieces(rule: &RuleInPuzzle, line: &[Place], model: &mut Constraints) {
    let total = rule.numbers[0];
    let sees_next = |pair: &[Place]| rule.see_each_other(pair[0], pair[1]);
    let differs = Vec::from_iter(line.windows(2).map(sees_next).chain([false]));
    let next = move |[sum, last]: Memory, index: usize, a| {
        let is_kept = differs[index] && sum + a < total;
        (sum + a <= total && a != last).then(|| [(sum + a) % total, if is_kept { a } else { 0 }])
    };
    model.automaton(line, next, |[sum, _]| sum == 0);
}

/// The line's cells, from each cell at which a piece of a sum line may start. Only a loop has several.
fn from_each_cut(rule: &RuleInPuzzle) -> Vec<Vec<Place>> {
    let cells = rule.cells_once();
    let longest_piece = cells.len().min(rule.numbers[0].max(1) as usize);
    let starts = if rule.is_loop() { longest_piece } else { 1 };
    Vec::from_iter((0..starts).map(|start| [&cells[start..], &cells[..start]].concat()))
}
