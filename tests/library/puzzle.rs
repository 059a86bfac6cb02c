//! The type for puzzles of any size.

use ninefold::{Board, Puzzle};

use crate::common::sizes::{ALPHABETS, PlainGrid};
use crate::common::{Random, SOLUTION};

#[test]
fn what_is_built_is_displayed_and_parsed_back() {
    let mut random = Random::new(40);
    for round in 0..300 {
        let (height, width) = random.pick(&[
            (2, 2),
            (2, 3),
            (3, 2),
            (3, 3),
            (2, 5),
            (4, 3),
            (4, 4),
            (5, 5),
        ]);
        let (mut puzzle, side) = (Puzzle::new(height, width).unwrap(), height * width);
        for _ in 0..random.below(2 * side) {
            let [row, column, value] = [0; 3].map(|_| 1 + random.below(side));
            puzzle.set(row, column, value as u8).unwrap();
            assert_eq!(puzzle.get(row, column), Some(value as u8));
            if round % 2 == 0 && random.below(3) == 0 {
                puzzle
                    .restrict(
                        row,
                        column,
                        (1..=side as u8).filter(|_| random.below(2) == 0),
                    )
                    .unwrap();
            }
        }
        assert_eq!(puzzle.to_string().parse().as_ref(), Ok(&puzzle), "{puzzle}");
    }
}

#[test]
fn a_solution_is_in_the_puzzles_own_symbols() {
    let mut random = Random::new(41);
    for alphabet in ALPHABETS {
        let full = PlainGrid::full(4, 4, &mut random);
        let puzzle: Puzzle = full
            .thinned(85, &mut random)
            .line(alphabet)
            .parse()
            .unwrap();
        assert_eq!((puzzle.side(), puzzle.count(9)), (16, 1));
        assert_eq!(puzzle.solve().unwrap().to_string(), full.line(alphabet));
    }
    let board: Board = SOLUTION.replace('5', ".").parse().unwrap();
    assert_eq!(Puzzle::from(board).solve().unwrap().to_string(), SOLUTION);
}

#[test]
fn what_does_not_fit_is_an_error() {
    assert!(
        [(1, 5), (5, 6), (0, 0), (usize::MAX, 2)]
            .iter()
            .all(|&(height, width)| Puzzle::new(height, width).is_err())
    );
    let mut puzzle = Puzzle::new(2, 2).unwrap();
    assert!(
        [(0, 1, 1), (1, 5, 1), (1, 1, 0), (1, 1, 200)]
            .iter()
            .all(|&(row, column, value)| puzzle.set(row, column, value).is_err())
    );
    assert_eq!((puzzle.get(9, 9), puzzle.count(0)), (None, 0));
    for text in [
        "",
        "123",
        "5...............",
        "................ @box 2x3",
        "................ @boxes 2x2",
    ] {
        assert!(text.parse::<Puzzle>().is_err(), "{text}");
    }
}

#[test]
fn a_grid_of_a_prime_side_reads_back_equal() {
    let puzzle: Puzzle = "1234523451345124512351234".parse().unwrap();
    assert_eq!(puzzle.to_string().parse(), Ok(puzzle));
}
