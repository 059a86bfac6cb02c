//! Why a puzzle does not have exactly one solution.

use crate::grid::check::Clash;
use crate::grid::{Number, Place, Puzzle, Rule};
use crate::solve::{Count, Decided, Propagation, Solvers, general};

/// Where the counting of an ambiguous puzzle's solutions stops.
const COUNT_LIMIT: u64 = 1000;

#[derive(Clone)]
pub(crate) enum Defect {
    Clashes(Vec<Clash>),
    /// The givens or pencil marks at these places contradict these rules, and each place and rule is needed.
    Conflict(Vec<Place>, Vec<Rule>),
    /// Cages cover the grid, and their totals make the first number where its digits make the second.
    Totals(Number, Number),
    /// The cages' totals make the grid's, but the first places are in several cages and the second in none.
    Cover(Vec<Place>, Vec<Place>),
    /// How many solutions it has, and two of them.
    Ambiguity(Count, Box<[Puzzle; 2]>),
}

/// The puzzle's defect, or `None` if it has exactly one solution.
pub(crate) fn defect(puzzle: &Puzzle, solvers: Solvers) -> Decided<Option<Defect>> {
    let clashes = puzzle.clashes();
    if !clashes.is_empty() {
        return Ok(Some(Defect::Clashes(clashes)));
    }
    let (found, limit) = (solvers.count(puzzle, COUNT_LIMIT)?, COUNT_LIMIT);
    if found == 0 {
        let defect = wrong_cages(puzzle).map_or_else(|| conflict(puzzle, solvers), Ok)?;
        return Ok(Some(defect));
    } else if found == 1 {
        return Ok(None);
    }
    let examples: Result<Vec<Puzzle>, _> = solvers.solutions(puzzle).take(2).collect();
    let ambiguity = |examples| Defect::Ambiguity(Count { found, limit }, examples);
    Ok(examples?.try_into().ok().map(ambiguity))
}

/// The slip in a killer whose cages are meant to cover the grid once, if they have just the wrong cells or totals.
fn wrong_cages(puzzle: &Puzzle) -> Option<Defect> {
    let (mut cages, mut found) = (vec![0; puzzle.shape.cells()], 0);
    for cage in puzzle.rules().iter().filter(|own| own.kind.name == "cage") {
        let Some(total) = cage.number() else { continue };
        found += total;
        for &place in cage.cells() {
            cages[puzzle.shape.index(place)] += 1;
        }
    }
    let with = |test: fn(u32) -> bool| {
        let places = puzzle.shape.places();
        Vec::from_iter(places.filter(|&place| test(cages[puzzle.shape.index(place)])))
    };
    let (shared, bare) = (with(|cages| cages > 1), with(|cages| cages == 0));
    let expected = (puzzle.shape.cells() * (puzzle.side() + 1) / 2) as Number;
    match (found == expected, shared.is_empty() && bare.is_empty()) {
        (false, true) => Some(Defect::Totals(found, expected)),
        (true, false) => Some(Defect::Cover(shared, bare)),
        _ => None,
    }
}

fn conflict(unsolvable: &Puzzle, solvers: Solvers) -> Decided<Defect> {
    let by_propagation = |puzzle: &Puzzle| {
        solvers.deadline.check()?;
        let propagation = Some(Propagation::AllDistinct);
        Ok(general::candidates_by(puzzle, propagation, solvers.deadline)?.is_none())
    };
    let by_search = |puzzle: &Puzzle| Ok(solvers.any_solution(puzzle)?.is_none());
    // A large grid with half its clues is the hardest kind to search, so it is thinned by propagation first, if
    // that alone refutes it. A plain 9×9 is always quick to search.
    let is_plain = unsolvable.as_standard().is_some() && !unsolvable.has_marks();
    let mut puzzle = unsolvable.clone();
    if !is_plain && by_propagation(&puzzle)? {
        puzzle = thinned(puzzle, by_propagation)?;
    }
    let fewest = thinned(puzzle, by_search)?;
    let rules = fewest.rules().iter().filter(|rule| rule.is_in_force);
    let rules = rules.cloned().collect();
    Ok(Defect::Conflict(restricted(&fewest), rules))
}

/// Lifts each rule and frees each cell in turn, unless the rest is then no longer refuted. What was
/// needed stays needed as others go, so one pass is enough.
fn thinned(mut puzzle: Puzzle, is_refuted: impl Fn(&Puzzle) -> Decided<bool>) -> Decided<Puzzle> {
    for index in 0..puzzle.rules().len() {
        // Taking a dot away would let a negative rule ban what the puzzle allows.
        let mut rules = puzzle.rules().to_vec();
        let was_in_force = std::mem::take(&mut rules[index].is_in_force);
        let fewer = puzzle.clone().with_rules(rules);
        if was_in_force && is_refuted(&fewer)? {
            puzzle = fewer;
        }
    }
    for place in restricted(&puzzle) {
        let mut fewer = puzzle.clone();
        fewer.allow(place, puzzle.values());
        if is_refuted(&fewer)? {
            puzzle = fewer;
        }
    }
    Ok(puzzle)
}

fn restricted(puzzle: &Puzzle) -> Vec<Place> {
    let cells = puzzle.shape.places().zip(puzzle.cells());
    let restricted = cells.filter(|&(_, values)| values != puzzle.values());
    restricted.map(|(place, _)| place).collect()
}
