use ninefold::{
    Board, Branching, Cell, Order, Outcome, ParseBoardError, Propagation, Selection, Strategy,
    classic,
};

use crate::common::{solves, traps};
use crate::{proper, with};

const LEVELS: [Propagation; 3] = [
    Propagation::Naked,
    Propagation::Hidden,
    Propagation::AllDistinct,
];

fn strategies() -> Vec<Strategy> {
    let mut all = Vec::new();
    for propagation in LEVELS {
        for selection in [
            Selection::FirstFail,
            Selection::Leftmost,
            Selection::Min,
            Selection::Max,
        ] {
            for order in [Order::Up, Order::Down] {
                for branching in [Branching::Enum, Branching::Step, Branching::Bisect] {
                    let mut strategy = Strategy::default();
                    (strategy.propagation, strategy.selection) = (propagation, selection);
                    (strategy.order, strategy.branching) = (order, branching);
                    all.push(strategy);
                }
            }
        }
    }
    all
}

/// Puzzles with a few solutions each.
fn ambiguous(count: usize) -> impl Iterator<Item = Board> {
    proper(1, count).map(|made| with(made.puzzle, made.puzzle.clues().next().unwrap().0, None))
}

#[test]
fn every_strategy_finds_the_same_solutions() {
    // Some strategies take hours on a sparse grid, so these are half full.
    let half_full = proper(1, 100).map(|made| {
        Cell::all()
            .filter(|cell| (cell.row() + cell.column()) % 2 == 0 || cell.row() < 3)
            .fold(made.solution, |board, cell| with(board, cell, None))
    });
    let puzzles: Vec<Board> = half_full
        .filter(|puzzle| (3..200).contains(&ninefold::count(puzzle, 200)))
        .take(6)
        .collect();
    assert_eq!(puzzles.len(), 6);
    for puzzle in puzzles {
        let smallest_first: Vec<Board> = ninefold::solutions(&puzzle).collect();
        assert!(smallest_first.len() > 1 && smallest_first.is_sorted_by(|a, b| a < b));
        assert!(
            smallest_first
                .iter()
                .all(|grid| solves(&puzzle.to_string(), &grid.to_string()))
        );
        for strategy in strategies() {
            let mut found: Vec<Board> = strategy.solutions(&puzzle).collect();
            found.sort();
            assert_eq!(found, smallest_first, "{strategy:?} on {puzzle}");
        }
    }
}

#[test]
fn the_default_strategy_meets_the_same_solution_as_the_recursion() {
    for puzzle in ambiguous(200).chain([Board::EMPTY]) {
        let first = classic::solve(&puzzle);
        assert!(solves(&puzzle.to_string(), &first.unwrap().to_string()));
        assert_eq!(Strategy::default().solutions(&puzzle).next(), first);
    }
}

#[test]
fn stronger_propagation_leaves_a_subset_and_keeps_every_solution() {
    let mut strictly_stronger = [false; 2];
    for puzzle in ambiguous(100) {
        let left = LEVELS.map(|level| level.candidates(&puzzle).unwrap());
        for (pair, differs) in left.windows(2).zip(&mut strictly_stronger) {
            assert!(
                Cell::all().all(|cell| (pair[1][cell] - pair[0][cell]).is_empty()),
                "{puzzle}"
            );
            *differs |= pair[0] != pair[1];
        }
        for solution in Strategy::default().solutions(&puzzle) {
            assert!(
                solution
                    .clues()
                    .all(|(cell, digit)| left[2][cell].contains(digit)),
                "{puzzle}"
            );
        }
    }
    assert_eq!(strictly_stronger, [true; 2]);
}

#[test]
fn all_distinct_sees_a_naked_pair_that_singles_miss() {
    let puzzle: Board = format!("{:.<81}", "...456789..3").parse().unwrap();
    let corner = Cell::new(2, 1).unwrap();
    assert_eq!(
        Propagation::Hidden.candidates(&puzzle),
        None,
        "row 1 has no place for a 3"
    );
    let puzzle: Board = format!("{:.<81}", "..3456789").parse().unwrap();
    assert_eq!(
        Propagation::Hidden.candidates(&puzzle).unwrap()[corner].to_string(),
        "12456789"
    );
    assert_eq!(
        Propagation::AllDistinct.candidates(&puzzle).unwrap()[corner].to_string(),
        "456789"
    );
}

#[test]
fn sparse_traps_are_solved_listed_and_counted() {
    for [puzzle, count, smallest] in traps() {
        let (puzzle, smallest): (Board, Option<Board>) =
            (puzzle.parse().unwrap(), smallest.parse().ok());
        assert_eq!(ninefold::solve(&puzzle), smallest);
        assert_eq!(ninefold::solutions(&puzzle).next(), smallest);
        assert_eq!(
            ninefold::count(&puzzle, 1000).to_string(),
            count.trim_end_matches('+')
        );
        assert_eq!(
            ninefold::solve_many(&[puzzle])[0] == Outcome::Unsolvable,
            count == "0"
        );
    }
}

#[test]
fn parsing_says_what_is_wrong() {
    assert_eq!("0".repeat(81).parse(), Ok(Board::EMPTY));
    assert_eq!(
        "1".repeat(80).parse::<Board>(),
        Err(ParseBoardError::Length(80))
    );
    assert_eq!(
        format!("{:.<81}", "1é").parse::<Board>(),
        Err(ParseBoardError::Character('é'))
    );
    assert_eq!(
        format!("{:.<81}", "1:").parse::<Board>(),
        Err(ParseBoardError::Character(':'))
    );
}
