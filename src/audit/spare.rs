//! What a proper puzzle could do without.

use crate::deadline::Undecided;
use crate::dispatch::{Settled, Solvers};
use crate::puzzle::{Place, Puzzle, Rule, Value, Values};

#[derive(Clone, Debug, PartialEq)]
pub(crate) enum Spare {
    Given(Place),
    /// That a cell's pencil marks lack this value; the first such, if there are several.
    Exclusion(Place, Value),
    Rule(Rule),
}

/// Each thing without which the puzzle would still have only its `solution`.
pub(crate) fn spare(
    puzzle: &Puzzle,
    solution: &Puzzle,
    solvers: Solvers,
) -> Result<Vec<Spare>, Undecided> {
    // Any new solution has, in the cell that was freed, a value that it could not have before.
    let lets_in = |place, values| solvers.lets_in(puzzle, place, values);
    let mut spare = Vec::new();
    for ((place, allowed), &value) in puzzle
        .shape
        .places()
        .zip(puzzle.cells())
        .zip(solution.givens())
    {
        let excluded = puzzle.values() - allowed;
        if allowed == Values::of(value) {
            spare.extend((!lets_in(place, excluded)?).then_some(Spare::Given(place)));
            continue;
        }
        for value in excluded.iter() {
            if !lets_in(place, Values::of(value))? {
                spare.push(Spare::Exclusion(place, value));
                break;
            }
        }
    }
    for (index, rule) in puzzle.rules().iter().enumerate() {
        // Without a dot, a negative rule may also ban the solution.
        let fewer = puzzle
            .clone()
            .with_rules([&puzzle.rules()[..index], &puzzle.rules()[index + 1..]].concat());
        if fewer.judge(solution).is_ok() && matches!(solvers.classify(&fewer)?, Settled::Unique(_))
        {
            spare.push(Spare::Rule(rule.clone()));
        }
    }
    Ok(spare)
}
