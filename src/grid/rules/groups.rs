//! Rules about groups of digits, such as the low, the middle and the high.

use super::constraint::{Constraints, Memory, Number};
use super::form::{Cells, Numbers};
use super::rule::{Filled, Kind, RuleInPuzzle};
use crate::grid::shape::Place;
use crate::grid::values::{Value, Values};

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
            let is_in = |square: &[Place; 4], group: &Values| {
                square
                    .iter()
                    .any(|&place| group.contains(grid.at(place) as Value))
            };
            let groups = own_or_thirds(grid);
            squares(grid).all(|square| groups.iter().all(|group| is_in(&square, group)))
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
fn own_or_thirds(scene: &RuleInPuzzle) -> Vec<Values> {
    let (side, outer) = (scene.shape().side(), (scene.shape().side() + 1) / 3);
    let [low, not_high, all] = [outer, side - outer, side].map(Values::up_to);
    match scene.numbers.is_empty() {
        true => vec![low, not_high - low, all - not_high],
        false => scene.digit_groups().collect(),
    }
}

/// Every modulus past the side has the effect of the first.
fn remainders(scene: &RuleInPuzzle) -> Vec<Values> {
    let (side, modulus) = (
        scene.side() as Value,
        scene.number().unwrap_or(3).clamp(1, scene.side() + 1) as Value,
    );
    Vec::from_iter(
        (0..modulus).map(|rest| (1..=side).filter(|digit| digit % modulus == rest).collect()),
    )
}

fn group_of(digit: Number, groups: &[Values]) -> Option<usize> {
    groups
        .iter()
        .position(|group| group.contains(digit as Value))
}

fn squares(scene: &RuleInPuzzle) -> impl Iterator<Item = [Place; 4]> + use<> {
    let shape = scene.shape();
    shape.places().filter_map(move |first| {
        Some([
            first,
            shape.step(first, [0, 1])?,
            shape.step(first, [1, 0])?,
            shape.step(first, [1, 1])?,
        ])
    })
}

/// The line's cells in order. A loop goes on past its start, so that no run of this length is missed.
fn all_the_way_round(scene: &RuleInPuzzle, run: usize) -> Vec<Place> {
    let cells = scene.cells_once();
    let more = if scene.is_loop() { run - 1 } else { 0 };
    cells
        .iter()
        .copied()
        .cycle()
        .take(cells.len() + more)
        .collect()
}

fn takes_turns(grid: &Filled, groups: &[Values]) -> bool {
    let cells = all_the_way_round(grid, groups.len()).into_iter();
    let own = Vec::from_iter(cells.map(|place| group_of(grid.at(place), groups)));
    (0..own.len()).all(|index| {
        own[index].is_some()
            && !own[index.saturating_sub(groups.len() - 1)..index].contains(&own[index])
    })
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
