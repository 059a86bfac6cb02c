//! Building blocks for a setter's own rules.

use super::{Cells, Kind, Numbers, constraints, is_broken};

pub(super) const KINDS: &[Kind] = &[
    Kind {
        name: "distinct",
        form: (Numbers::None, Cells::Set),
        words: "its digits differ",
        holds: |grid| grid.differ(grid.cells()),
        state: |rule, model| model.distinct(rule.cells()),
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
        holds: |grid| grid.have_one_total(&grid.groups),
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
            let (pairs, _) = rule.numbers.as_chunks();
            model.along(rule.cells(), 1, |a, b| pairs.contains(&[a, b]));
        },
    },
    Kind {
        name: "digit",
        form: (Numbers::Group, Cells::Set),
        words: "each of its cells holds one of its digits",
        holds: |grid| grid.digits().iter().all(|a| grid.numbers[0] >> a & 1 == 1),
        state: |rule, model| model.each(rule.cells(), |a| rule.numbers[0] & 1 << a != 0),
    },
    Kind {
        name: "regex",
        form: (Numbers::Pattern, Cells::Line),
        words: "its digits match its pattern",
        holds: |grid| grid.pattern.iter().all(|own| own.matches(&grid.digits())),
        state: |rule, model| {
            if let Some(pattern) = &rule.pattern {
                pattern.state(rule.cells(), model);
            }
        },
    },
    Kind {
        name: "either",
        form: (Numbers::None, Cells::Branches),
        words: "all the rules of at least one branch hold",
        holds: |grid| {
            let holds = |own, all| !is_broken(own, all, grid.regions, grid.values);
            (grid.branches.iter()).any(|all| all.iter().all(|own| holds(own, all)))
        },
        state: |rule, model| {
            model.either(&rule.branches, |branch, model| {
                let own = constraints(branch, rule.regions);
                model.all.extend(own.map(|(_, constraint)| constraint));
            })
        },
    },
];
