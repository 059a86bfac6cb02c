//! Building blocks for a setter's own rules.

use super::form::{Cells, Numbers};
use super::rule::Kind;
use super::{constraints, first_broken};
use crate::grid::values::Value;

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
        name: "weighted-sum",
        form: (Numbers::One, Cells::Line),
        words: "its digits make its total, each counted as often as its cell is listed",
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
    Kind {
        name: "digit",
        form: (Numbers::Group, Cells::Set),
        words: "each of its cells holds one of its digits",
        holds: |grid| {
            grid.digits()
                .iter()
                .all(|digit| grid.numbers[0] >> digit & 1 == 1)
        },
        state: |rule, model| {
            model.each(rule.cells(), |a| {
                rule.digit_groups().any(|own| own.contains(a as Value))
            })
        },
    },
    Kind {
        name: "regex",
        form: (Numbers::Pattern, Cells::Line),
        words: "its digits match its pattern",
        holds: |grid| {
            grid.pattern
                .iter()
                .all(|pattern| pattern.matches(&grid.digits()))
        },
        state: |rule, model| {
            for (pattern, same) in rule
                .pattern
                .iter()
                .map(|pattern| (pattern.clone(), pattern.clone()))
            {
                model.automaton(
                    rule.cells(),
                    move |memory, index, a| pattern.next(memory, index, a),
                    move |memory| same.accepts(memory),
                );
            }
        },
    },
    Kind {
        name: "either",
        form: (Numbers::None, Cells::Branches),
        words: "all the rules of at least one branch hold",
        holds: |grid| {
            grid.branches
                .iter()
                .any(|branch| first_broken(branch, grid.regions, grid.values).is_none())
        },
        state: |rule, model| {
            model.either(&rule.branches, |branch, model| {
                model
                    .all
                    .extend(constraints(branch, rule.regions).map(|own| own.1))
            })
        },
    },
];
