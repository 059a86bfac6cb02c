//! Turning a draft into a minimal puzzle with one solution.

use std::collections::BTreeMap;

use super::thin::{Orbit, orbits, reveal, thin};
use crate::analyze::is_spare;
use crate::grid::{Place, Puzzle, Random, Symmetry, Values};
use crate::solve::general::Solutions;
use crate::solve::{Decided, Outcome, Solvers};

/// How many of a draft's solutions are compared, to choose a clue.
const SAMPLE: usize = 1000;

/// A minimal puzzle and its only solution, which is one of the draft's; or `None` if the draft has no solution.
pub(crate) fn minimize(
    draft: &Puzzle,
    symmetry: Symmetry,
    random: &mut Random,
    solvers: Solvers,
) -> Decided<Option<[Puzzle; 2]>> {
    let mut puzzle = draft.clone();
    let mut orbits = random.shuffled(orbits(symmetry, draft.shape));
    let solution = loop {
        match solvers.classify(&puzzle)? {
            Outcome::Unsolvable => return Ok(None),
            Outcome::Unique(solution) => break solution,
            Outcome::Multiple(_) => {}
        }
        let solutions = Solutions::new(&puzzle, solvers.deadline).at_random(random);
        let sample = solutions.take(SAMPLE).collect::<Result<Vec<_>, _>>()?;
        if let Some((orbit, solution)) = best_reveal(&orbits, &sample) {
            reveal(&mut puzzle, orbit, solution);
        }
    };
    let clues = |orbit: &Orbit| orbit.iter().filter_map(|&place| draft.given(place)).count();
    for orbit in orbits.iter().filter(|orbit| clues(orbit) > 0) {
        reveal(&mut puzzle, orbit, &solution);
    }
    // The setter's own clues are the last to go.
    orbits.sort_by_key(clues);
    let can_go = |puzzle: &Puzzle, place: Place| is_spare(puzzle, place, solvers) == Ok(true);
    let mut puzzle = thin(puzzle, &orbits, 0, can_go);
    solvers.deadline.check()?;
    // In a puzzle of pencil marks, each candidate that is missing is a clue.
    for place in orbits.concat() {
        let marks = |puzzle: &Puzzle| puzzle.cells()[puzzle.shape.index(place)];
        let missing = (puzzle.values() - marks(&puzzle)).iter();
        let missing = missing.filter(|_| puzzle.given(place).is_none());
        for value in random.shuffled(Vec::from_iter(missing.map(Values::of))) {
            if !solvers.is_solvable_with(&puzzle, place, value)? {
                puzzle.allow(place, marks(&puzzle) | value);
            }
        }
    }
    Ok(Some([puzzle, solution]))
}

/// The orbit to reveal, and the solution to take it from, that leave the fewest of the `sample`.
fn best_reveal<'a>(orbits: &'a [Orbit], sample: &'a [Puzzle]) -> Option<(&'a Orbit, &'a Puzzle)> {
    let choices = orbits.iter().flat_map(|orbit| {
        let mut alike = BTreeMap::new();
        for solution in sample {
            let values = Vec::from_iter(orbit.iter().map(|&place| solution.given(place)));
            alike.entry(values).or_insert((0, orbit, solution)).0 += 1;
        }
        alike.into_values()
    });
    let (_, orbit, solution) = choices.min_by_key(|choice| choice.0)?;
    Some((orbit, solution))
}
