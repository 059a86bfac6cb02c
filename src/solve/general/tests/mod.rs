//! The general solver against the standard engine and brute force, and its search against its learning.

pub(crate) mod rules;

use super::{Solutions, candidates, in_order};
use crate::common::sizes::Sized;
use crate::common::{Random, SOLUTION, traps};
use crate::grid::{Puzzle, Shape, Symbols, Value, Values};
use crate::solve::Deadline;
use crate::solve::engine::tests::engines;
use crate::{Board, Propagation};

/// Patiences that make the solver always search, always learn, and hand over often.
const PATIENCES: [u64; 3] = [u64::MAX, 0, 2];

fn of_sized(sized: &Sized) -> Puzzle {
    let shape = Shape::new(sized.box_height, sized.box_width).unwrap();
    Puzzle::of_givens(
        shape,
        Symbols::numbers(shape.side()),
        sized.cells.iter().map(|&value| value as Value).collect(),
    )
}

/// Every solution found with this `patience`, checked and sorted.
fn all(puzzle: &Puzzle, patience: u64) -> Vec<Vec<Value>> {
    let checked = |solution: Result<Puzzle, _>| {
        let solution = solution.unwrap();
        assert_eq!(puzzle.judge(&solution), Ok(()), "{puzzle}");
        solution.givens().to_vec()
    };
    let mut found =
        Vec::from_iter(Solutions::with_patience(puzzle, Deadline::NEVER, patience).map(checked));
    found.sort();
    found
}

/// Removes about `percent` per cent of each blank's values.
fn marked(puzzle: &Puzzle, percent: usize, random: &mut Random) -> Puzzle {
    let mut thinned = |values: Values| {
        values
            .iter()
            .filter(|_| !values.has_several() || random.below(100) >= percent)
            .collect()
    };
    puzzle.with_cells(&Vec::from_iter(
        puzzle.cells().into_iter().map(&mut thinned),
    ))
}

#[test]
fn small_grids_have_the_solutions_that_brute_force_finds() {
    let (mut random, mut counts) = (Random::new(30), [0; 3]);
    for round in 0..600 {
        let (height, width, percent) = [(2, 2, 10), (2, 3, 30), (3, 2, 35)][round % 3];
        let mut sized = Sized::full(height, width, &mut random).thinned(percent, &mut random);
        sized.cells[1 + round % 7] = random.below(sized.side() + 1) * (round % 2);
        let puzzle = marked(&of_sized(&sized), round % 4 * 5, &mut random);
        let is_allowed = |solution: &Vec<Value>| {
            solution
                .iter()
                .zip(puzzle.cells())
                .all(|(&value, values)| values.contains(value))
        };
        let solutions = sized
            .solutions()
            .into_iter()
            .map(|cells| of_sized(&Sized { cells, ..sized }).givens().to_vec());
        let expected = Vec::from_iter(solutions.filter(is_allowed));
        for patience in PATIENCES {
            assert_eq!(all(&puzzle, patience), expected, "{puzzle} {patience}");
        }
        assert!(
            in_order(&puzzle, Deadline::NEVER)
                .map(|found| found.unwrap().givens().to_vec())
                .eq(expected.clone())
        );
        counts[expected.len().min(2)] += 1;
    }
    assert!(counts.iter().all(|&count| count > 20), "{counts:?}");
}

#[test]
fn standard_puzzles_get_what_the_engine_and_the_core_give() {
    let mut random = Random::new(31);
    let thinned = (0..300).map(|round| {
        let full = random.disguise(SOLUTION);
        let slip = |(i, c)| {
            if i == 40 && round % 3 == 0 {
                '5'
            } else if random.below(81) < 30 {
                c
            } else {
                '.'
            }
        };
        String::from_iter(full.char_indices().map(slip))
    });
    for text in Vec::from_iter(thinned)
        .iter()
        .map(String::as_str)
        .chain(traps().map(|trap| trap[0]))
    {
        let board: Board = text.parse().unwrap();
        let puzzle = Puzzle::from(board);
        assert_eq!(
            Solutions::new(&puzzle, Deadline::NEVER).count_to(200),
            Ok(crate::count(&board, 200)),
            "{text}"
        );
        assert_eq!(
            in_order(&puzzle, Deadline::NEVER).next(),
            crate::solve(&board).map(|smallest| Ok(smallest.into()))
        );
        for level in [
            Propagation::Naked,
            Propagation::Hidden,
            Propagation::AllDistinct,
        ] {
            assert_eq!(
                candidates(&puzzle, Some(level)),
                level.candidates(&board).map(Puzzle::from)
            );
        }
    }
}

#[test]
fn pencil_marks_count_the_same_in_the_engine() {
    let (mut random, mut counts) = (Random::new(32), [0; 3]);
    for round in 0..200 {
        let solution = Puzzle::from(random.disguise(SOLUTION).parse::<Board>().unwrap()).cells();
        let loose = marked(&Board::EMPTY.into(), 50 + round % 20, &mut random);
        let keeps = |(index, (loose, own))| {
            if index == round {
                loose - own
            } else {
                loose | own
            }
        };
        let puzzle = loose.with_cells(&Vec::from_iter(
            loose
                .cells()
                .into_iter()
                .zip(solution)
                .enumerate()
                .map(keeps),
        ));
        let count = Solutions::new(&puzzle, Deadline::NEVER)
            .count_to(50)
            .unwrap();
        for engine in engines() {
            assert_eq!(
                engine
                    .count_marked(
                        &puzzle.as_standard().unwrap().1,
                        50,
                        i64::MAX,
                        Deadline::NEVER
                    )
                    .unwrap()
                    .0,
                count,
                "{puzzle}"
            );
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
        let puzzle = marked(
            &of_sized(&Sized::full(height, width, &mut random).thinned(48, &mut random)),
            round % 2,
            &mut random,
        );
        if Solutions::new(&puzzle, Deadline::NEVER)
            .count_to(300)
            .unwrap()
            < 300
        {
            let [searched, learned, mixed] = PATIENCES.map(|patience| all(&puzzle, patience));
            assert!(
                searched == learned && searched == mixed && searched.is_sorted_by(|a, b| a < b),
                "{puzzle}"
            );
            total += searched.len();
        }
    }
    assert!(total > 1000);
}

#[test]
fn sums_that_are_too_great_together_are_refuted_in_few_steps() {
    let diagonals = [
        "r1c9-r9c1",
        "r1c8-r8c1",
        "r9c2-r2c9",
        "r9c3-r3c9",
        "r1c3-r7c9",
        "r1c1-r9c9",
        "r2c1-r9c8",
        "r3c1-r9c7",
    ];
    let rules = diagonals
        .map(|cells| format!("@little-killer 49 {cells}"))
        .join(" ");
    let puzzle: Puzzle = format!("@size 9 {rules}").parse().unwrap();
    assert_eq!(
        Solutions::new(&puzzle, Deadline::after_steps(200_000)).count_to(1),
        Ok(0)
    );
}
