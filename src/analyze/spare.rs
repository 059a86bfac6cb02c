//! What a proper puzzle could do without.

use crate::grid::{BitSet, Board, CellSet, Place, Puzzle, Rule, Value, Values};
use crate::solve::{Decided, Engine, Outcome, Solvers};

#[derive(Clone, Debug, PartialEq)]
pub(crate) enum Spare {
    Given(Place),
    /// A value that a cell's pencil marks need not exclude. Only the first in each cell is reported.
    Exclusion(Place, Value),
    Rule(Rule),
}

/// Each given, exclusion or rule without which `solution` would still be the only one.
pub(crate) fn spare(puzzle: &Puzzle, solution: &Puzzle, solvers: Solvers) -> Decided<Vec<Spare>> {
    let mut spare = Vec::new();
    let cells = puzzle.shape.places().zip(puzzle.cells());
    for ((place, allowed), &value) in cells.zip(solution.givens()) {
        let excluded = puzzle.values() - allowed;
        if allowed == Values::of(value) {
            spare.extend(is_spare(puzzle, place, solvers)?.then_some(Spare::Given(place)));
            continue;
        }
        for value in excluded.iter() {
            if !solvers.is_solvable_with(puzzle, place, Values::of(value))? {
                spare.push(Spare::Exclusion(place, value));
                break;
            }
        }
    }
    for (index, rule) in puzzle.rules().iter().enumerate() {
        // Without a dot, a negative rule may also ban the solution.
        let others = [&puzzle.rules()[..index], &puzzle.rules()[index + 1..]].concat();
        let fewer = puzzle.clone().with_rules(others);
        if fewer.judge(solution).is_ok() && matches!(solvers.classify(&fewer)?, Outcome::Unique(_))
        {
            spare.push(Spare::Rule(rule.clone()));
        }
    }
    Ok(spare)
}

/// Whether the solution stays unique without the clue at `place`. A new one would have another value there.
pub(crate) fn is_spare(puzzle: &Puzzle, place: Place, solvers: Solvers) -> Decided<bool> {
    let own = puzzle.given(place).map_or(Values::NONE, Values::of);
    Ok(!solvers.is_solvable_with(puzzle, place, puzzle.values() - own)?)
}

/// The clues that [`is_spare`] would name in each of many standard puzzles, found side by side in the engine.
pub(crate) fn spare_clues(engine: Engine, puzzles: &[Board]) -> Vec<CellSet> {
    let mut one_fewer = Vec::new();
    for puzzle in puzzles {
        one_fewer.extend(puzzle.clues().map(|(cell, _)| puzzle.with(cell, None)));
    }
    let mut outcomes = engine.classify(&one_fewer).into_iter();
    let mut is_spare = || matches!(outcomes.next(), Some(Outcome::Unique(_)));
    let spare = |puzzle: &Board| puzzle.filled().iter().filter(|_| is_spare()).collect();
    puzzles.iter().map(spare).collect()
}
