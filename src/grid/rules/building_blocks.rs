//! Building blocks for a setter's own rules.

use super::form::{Cells, Numbers};
use super::rule::Kind;

pub(super) const KINDS: &[Kind] = &[
    Kind {
        name: "distinct",
        form: (Numbers::None, Cells::Set),
        words: "its digits differ",
        holds: |grid| grid.differ(grid.cells()),
        state: |rule, model| model.distinct(rule.cells().iter().copied()),
    },
    Kind {
        name: "sum",
        form: (Numbers::One, Cells::Set),
        words: "its digits make its total, and may repeat",
        holds: |grid| grid.total(grid.cells()) == grid.numbers[0],
        state: |rule, model| model.sum(rule.cells(), rule.numbers[0]),
    },
    Kind {
        name: "equal-sums",
        form: (Numbers::None, Cells::Groups),
        words: "its groups have the same total",
        holds: |grid| {
            grid.groups
                .iter()
                .all(|group| grid.total(group) == grid.total(grid.cells()))
        },
        state: |rule, model| model.equal_sums(rule.groups.iter().map(Vec::as_slice)),
    },
    Kind {
        name: "less-than",
        form: (Numbers::None, Cells::Line),
        words: "each digit is less than the next",
        holds: |grid| grid.each_step(|a, b| a < b),
        state: |rule, model| model.rising(rule.cells(), 1),
    },
    Kind {
        name: "pairs",
        form: (Numbers::Pairs, Cells::Line),
        words: "each digit and the next are one of its pairs, in that order",
        holds: |grid| grid.each_step(|a, b| grid.numbers.chunks(2).any(|pair| pair == [a, b])),
        state: |rule, model| {
            model.along(rule.cells(), 1, |a, b| {
                rule.numbers.as_chunks().0.contains(&[a, b])
            })
        },
    },
];
