use std::collections::HashMap;

use super::orders::ORDERS;
use super::{canonical, shuffles};
use crate::common::{Random, SOLUTION};
use crate::grid::board::Board;
use crate::{Recipe, count, generate, rate};

/// Tries every rearrangement, and leaves one as soon as a cell is too great.
fn by_brute_force(board: &Board) -> Board {
    let lines = Vec::from_iter((0..1296).map(|number: usize| -> [usize; 9] {
        let order = |place: usize| ORDERS[number / 6usize.pow(place as u32) % 6];
        std::array::from_fn(|line| usize::from(3 * order(3)[line / 3] + order(line / 3)[line % 3]))
    }));
    let mut least = [9; 81];
    for (down, across) in [(9, 1), (1, 9)] {
        for (rows, columns) in lines
            .iter()
            .flat_map(|rows| lines.iter().map(move |columns| (rows, columns)))
        {
            let (mut labels, mut next, mut is_less) = ([0; 10], 1, false);
            for (cell, least) in least.iter_mut().enumerate() {
                let digit = usize::from(
                    board.numbers()[down * rows[cell / 9] + across * columns[cell % 9]],
                );
                if digit > 0 && labels[digit] == 0 {
                    (labels[digit], next) = (next, next + 1);
                }
                if !is_less && labels[digit] > *least {
                    break;
                }
                is_less |= labels[digit] < *least;
                *least = labels[digit];
            }
        }
    }
    Board::from_numbers(least)
}

/// Sparse or full, lawful or not, and often with much symmetry.
fn any_grid(random: &mut Random) -> Board {
    let (kind, digits, share) = (
        random.below(5),
        1 + random.below(9),
        random.pick(&[3, 20, 35, 70, 97, 100]),
    );
    let solved = crate::solve(&Board::from_numbers(std::array::from_fn(|cell| {
        if cell % 28 == 0 {
            random.below(10) as u8
        } else {
            0
        }
    })))
    .unwrap();
    Board::from_numbers(std::array::from_fn(|cell| {
        let digit = match kind {
            0 => random.below(digits),
            1 => cell % 9 % digits,
            2 => (3 * (cell / 9) + cell / 27 + cell) % 9,
            3 => usize::from(SOLUTION.as_bytes()[cell] - b'1'),
            _ => usize::from(solved.numbers()[cell] - 1),
        };
        if random.below(100) < share {
            1 + digit as u8
        } else {
            0
        }
    }))
}

#[test]
fn the_canonical_form_is_the_least_of_all() {
    let mut random = Random::new(20);
    for _ in 0..40 {
        let grid = any_grid(&mut random);
        assert_eq!(canonical(&grid), by_brute_force(&grid), "{grid}");
    }
}

#[test]
fn a_shuffle_keeps_the_canonical_form() {
    let mut random = Random::new(21);
    for shuffle in shuffles(1).take(2000) {
        let grid = any_grid(&mut random);
        let form = canonical(&grid);
        assert_eq!(
            (canonical(&shuffle.apply(&grid)), canonical(&form)),
            (form, form),
            "{grid}"
        );
    }
}

#[test]
fn a_shuffle_keeps_the_count_and_the_rating() {
    for (made, shuffle) in generate(&Recipe::default())
        .map(Result::unwrap)
        .zip(shuffles(2))
        .take(100)
    {
        let (first, _) = made.puzzle.clues().next().unwrap();
        let loose = made.puzzle.with(first, None);
        assert_eq!(count(&shuffle.apply(&loose), 10_000), count(&loose, 10_000));
        assert_eq!(
            rate(&shuffle.apply(&made.puzzle)).unwrap(),
            rate(&made.puzzle).unwrap()
        );
    }
}

#[test]
fn every_equivalent_is_as_likely_as_any_other() {
    // Two clues in one line of a box can stand in 162 pairs of cells, and one can have 9 labels.
    let (grid, mut tally) = (format!("{:.<81}", "11").parse().unwrap(), HashMap::new());
    shuffles(3)
        .take(1458 * 200)
        .for_each(|shuffle| *tally.entry(shuffle.apply(&grid)).or_insert(0.0) += 1.0);
    let chi_squared: f64 = tally
        .values()
        .map(|seen: &f64| (seen - 200.0).powi(2) / 200.0)
        .sum();
    assert_eq!(tally.len(), 1458);
    assert!(chi_squared < 1700.0, "{chi_squared}");
}
