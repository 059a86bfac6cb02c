//! Rules about groups of digits, such as the low, the middle and the high.

use super::{Cells, Constraints, Filled, Kind, Memory, Number, Numbers, RuleInPuzzle};
use crate::grid::{Place, Value, Values};

pub(super) const KINDS: &[Kind] = &[
    Kind {
        name: "entropic",
        form: (Numbers::Groups, Cells::Line),
        words: "[its digits take turns among its groups, or else |any three digits in a row are one low, one middle and one high]",
        holds: |grid| takes_turns(grid, &own_or_thirds(grid)),
        state: |rule, model| state_turns(rule, model, &own_or_thirds(rule)),
    },
    Kind {
        name: "modular",
        form: (Numbers::Optional, Cells::Line),
        words: "[its digits take turns among the remainders by its number, or else |any three digits in a row leave different remainders by 3]",
        holds: |grid| takes_turns(grid, &remainders(grid)),
        state: |rule, model| state_turns(rule, model, &remainders(rule)),
    },
    Kind {
        name: "every-2x2",
        form: (Numbers::Groups, Cells::None),
        words: "every 2×2 holds [a digit from each of its groups, or else |a low digit, a middle and a high]",
        holds: |grid| {
            let groups = own_or_thirds(grid);
            squares(grid).iter().all(|square| {
                let held = Values::from_iter(square.map(|place| grid.at(place) as Value));
                groups.iter().all(|group| group.intersects(held))
            })
        },
        state: |rule, model| {
            let groups = own_or_thirds(rule);
            for square in squares(rule) {
                // The automaton remembers a bit for each group that it has met.
                let (groups, all) = (groups.clone(), (1 << groups.len()) - 1);
                let next = move |[met, _]: Memory, _, a| {
                    Some([group_of(a, &groups).map_or(met, |own| met | 1 << own), 0])
                };
                model.automaton(&square, next, move |[met, _]| met == all);
            }
        },
    },
];

/// The rule's own groups, or else thirds that are as even as can be, the outer two equal.
fn own_or_thirds(rule: &RuleInPuzzle) -> Vec<Values> {
    let (side, outer) = (rule.shape().side(), (rule.shape().side() + 1) / 3);
    let [low, not_high, all] = [outer, side - outer, side].map(Values::up_to);
    match rule.numbers.is_empty() {
        true => vec![low, not_high - low, all - not_high],
        false => rule.digit_groups().collect(),
    }
}

/// Every modulus past the side has the effect of the first.
fn remainders(rule: &RuleInPuzzle) -> Vec<Values> {
    let side = rule.side() as Value;
    let modulus = rule.number().unwrap_or(3).clamp(1, rule.side() + 1) as Value;
    let leaving = |rest| (1..=side).filter(|digit| digit % modulus == rest).collect();
    (0..modulus).map(leaving).collect()
}

fn group_of(digit: Number, groups: &[Values]) -> Option<usize> {
    groups.iter().position(|own| own.contains(digit as Value))
}

fn squares(rule: &RuleInPuzzle) -> Vec<[Place; 4]> {
    let square = |first| {
        let at = |step| rule.shape().step(first, step);
        Some([first, at([0, 1])?, at([1, 0])?, at([1, 1])?])
    };
    rule.shape().places().filter_map(square).collect()
}

/// The line's cells in order. A loop goes on past its start, so that no run of this length is missed.
fn all_the_way_round(rule: &RuleInPuzzle, run: usize) -> Vec<Place> {
    let cells = rule.cells_once();
    let more = if rule.is_loop() { run - 1 } else { 0 };
    Vec::from_iter(cells.iter().copied().cycle().take(cells.len() + more))
}

fn takes_turns(grid: &Filled, groups: &[Values]) -> bool {
    let cells = all_the_way_round(grid, groups.len()).into_iter();
    let own = Vec::from_iter(cells.map(|place| group_of(grid.at(place), groups)));
    let just_before = |at: usize| &own[at.saturating_sub(groups.len() - 1)..at];
    (0..own.len()).all(|at| own[at].is_some() && !just_before(at).contains(&own[at]))
}

fn state_turns(rule: &RuleInPuzzle, model: &mut Constraints, groups: &[Values]) {
    if groups.iter().map(|group| group.len()).sum::<usize>() < rule.shape().side() {
        model.each(rule.cells_once(), |a| group_of(a, groups).is_some());
    }
    for distance in 1..=groups.len() {
        model.along(&all_the_way_round(rule, groups.len()), distance, |a, b| {
            (group_of(a, groups) == group_of(b, groups)) == (distance == groups.len())
        });
    }
}
