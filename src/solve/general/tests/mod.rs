//! The general solver against the standard engine and brute force, and its search against its learning.

pub(crate) mod rules;

use std::iter::zip;

use super::{Solutions, candidates, in_order};
use crate::Propagation::{AllDistinct, Hidden, Naked};
use crate::common::sizes::PlainGrid;
use crate::common::{Random, SOLUTION, traps};
use crate::grid::{Board, Puzzle, Shape, Symbols, Value, Values};
use crate::solve::engine::tests::engines;
use crate::solve::{Deadline, Goal};

/// Patiences that make the solver always search, always learn, and hand over often.
const PATIENCES: [u64; 3] = [u64::MAX, 0, 2];

fn of_plain(plain: &PlainGrid) -> Puzzle {
    let shape = Shape::new(plain.box_height, plain.box_width).unwrap();
    Puzzle::of_givens(shape, Symbols::numbers(shape.side()), values(&plain.cells))
}

fn values(cells: &[usize]) -> Vec<Value> {
    cells.iter().map(|&value| value as Value).collect()
}

fn count(puzzle: &Puzzle, limit: u64) -> u64 {
    let solutions = Solutions::new(puzzle, Deadline::NEVER);
    solutions.count_to(limit).unwrap()
}

/// Every solution found with this `patience`, checked and sorted.
fn all(puzzle: &Puzzle, patience: u64) -> Vec<Vec<Value>> {
    let mut found = Vec::new();
    for solution in Solutions::with_patience(puzzle, Deadline::NEVER, patience) {
        let solution = solution.unwrap();
        assert_eq!(puzzle.judge(&solution), Ok(()), "{puzzle}");
        found.push(solution.givens().to_vec());
    }
    found.sort();
    found
}

/// Removes about `percent` per cent of each blank's values.
fn marked(puzzle: &Puzzle, percent: usize, random: &mut Random) -> Puzzle {
    let mut cells = puzzle.cells();
    for values in cells.iter_mut().filter(|values| values.has_several()) {
        *values = Values::from_iter(values.iter().filter(|_| random.below(100) >= percent));
    }
    puzzle.with_cells(&cells)
}

#[test]
fn small_grids_have_the_solutions_that_brute_force_finds() {
    let (mut random, mut counts) = (Random::new(30), [0; 3]);
    for round in 0..600 {
        let (height, width, percent) = [(2, 2, 10), (2, 3, 30), (3, 2, 35)][round % 3];
        let mut plain = PlainGrid::full(height, width, &mut random).thinned(percent, &mut random);
        plain.cells[1 + round % 7] = random.below(plain.side() + 1) * (round % 2);
        let puzzle = marked(&of_plain(&plain), round % 4 * 5, &mut random);
        let mut expected = Vec::from_iter(plain.solutions().iter().map(|cells| values(cells)));
        expected
            .retain(|found| zip(puzzle.cells(), found).all(|(own, &value)| own.contains(value)));
        for patience in PATIENCES {
            assert_eq!(all(&puzzle, patience), expected, "{puzzle} {patience}");
        }
        let listed =
            in_order(&puzzle, Deadline::NEVER).map(|found| found.unwrap().givens().to_vec());
        assert_eq!(Vec::from_iter(listed), expected);
        counts[expected.len().min(2)] += 1;
    }
    assert!(counts.iter().all(|&count| count > 20), "{counts:?}");
}

#[test]
fn standard_puzzles_get_what_the_engine_and_the_core_give() {
    let mut random = Random::new(31);
    let thinned = (0..300).map(|round| {
        let full = random.disguise(SOLUTION);
        let cell = |(index, digit)| match index {
            40 if round % 3 == 0 => '5',
            _ if random.below(81) < 30 => digit,
            _ => '.',
        };
        String::from_iter(full.char_indices().map(cell))
    });
    for text in thinned.chain(traps().map(|trap| trap[0].into())) {
        let board: Board = text.parse().unwrap();
        let puzzle = Puzzle::from(board);
        assert_eq!(count(&puzzle, 200), crate::count(&board, 200), "{text}");
        let smallest = crate::solve(&board).map(|smallest| Ok(smallest.into()));
        assert_eq!(in_order(&puzzle, Deadline::NEVER).next(), smallest);
        for level in [Naked, Hidden, AllDistinct] {
            let expected = level.candidates(&board).map(Puzzle::from);
            assert_eq!(candidates(&puzzle, Some(level)), expected);
        }
    }
}

#[test]
fn pencil_marks_count_the_same_in_the_engine() {
    let (mut random, mut counts) = (Random::new(32), [0; 3]);
    for round in 0..200 {
        let solution = Puzzle::from(random.disguise(SOLUTION).parse::<Board>().unwrap()).cells();
        let loose = marked(&Board::EMPTY.into(), 50 + round % 20, &mut random);
        let mut cells = loose.cells();
        for (index, (cell, own)) in zip(&mut cells, solution).enumerate() {
            *cell = if index == round {
                *cell - own
            } else {
                *cell | own
            };
        }
        let puzzle = loose.with_cells(&cells);
        let (count, (_, marks)) = (count(&puzzle, 50), puzzle.as_standard().unwrap());
        for engine in engines() {
            let counted = engine.search_marked(&marks, Goal::Count(50), 1 << 30, Deadline::NEVER);
            assert_eq!(counted.unwrap().0, count, "{puzzle}");
        }
        counts[count.min(2) as usize] += 1;
    }
    assert!(counts.iter().all(|&count| count > 20), "{counts:?}");
}

#[test]
fn search_and_learning_agree_on_larger_grids() {
    let (mut random, mut total) = (Random::new(33), 0);
    for round in 0..120 {
        let (height, width) = [(2, 5), (3, 4), (4, 4)][round % 3];
        let plain = PlainGrid::full(height, width, &mut random).thinned(48, &mut random);
        let puzzle = marked(&of_plain(&plain), round % 2, &mut random);
        if count(&puzzle, 300) < 300 {
            let [searched, learned, mixed] = PATIENCES.map(|patience| all(&puzzle, patience));
            assert!(searched == learned && searched == mixed, "{puzzle}");
            assert!(searched.is_sorted_by(|a, b| a < b), "{puzzle}");
            total += searched.len();
        }
    }
    assert!(total > 1000);
}

#[test]
fn sums_that_are_too_great_together_are_refuted_in_few_steps() {
    let rising = ["r1c9-r9c1", "r1c8-r8c1", "r9c2-r2c9", "r9c3-r3c9"];
    let falling = ["r1c3-r7c9", "r1c1-r9c9", "r2c1-r9c8", "r3c1-r9c7"];
    let rules = [rising, falling].concat().join(" @little-killer 49 ");
    let text = format!("@size 9 @little-killer 49 {rules}");
    let puzzle: Puzzle = text.parse().unwrap();
    let solutions = Solutions::new(&puzzle, Deadline::after_steps(200_000));
    assert_eq!(solutions.count_to(1), Ok(0));
}
