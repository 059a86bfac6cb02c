use std::array::from_fn;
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
        from_fn(|line| usize::from(3 * order(3)[line / 3] + order(line / 3)[line % 3]))
    }));
    let mut least = [9; 81];
    for (down, across) in [(9, 1), (1, 9)] {
        for pair in 0..1296 * 1296 {
            let (rows, columns) = (&lines[pair / 1296], &lines[pair % 1296]);
            let (mut labels, mut next, mut is_less) = ([0; 10], 1, false);
            for (cell, least) in least.iter_mut().enumerate() {
                let source = down * rows[cell / 9] + across * columns[cell % 9];
                let digit = usize::from(board.numbers()[source]);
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
    let (kind, digits) = (random.below(5), 1 + random.below(9));
    let share = random.pick(&[3, 20, 35, 70, 97, 100]);
    let mut start = [0; 81];
    for cell in [0, 28, 56] {
        start[cell] = random.below(10) as u8;
    }
    let solved = crate::solve(&Board::from_numbers(start)).unwrap();
    Board::from_numbers(from_fn(|cell| {
        let digit = match kind {
            0 => random.below(digits),
            1 => cell % 9 % digits,
            2 => (3 * (cell / 9) + cell / 27 + cell) % 9,
            3 => usize::from(SOLUTION.as_bytes()[cell] - b'1'),
            _ => usize::from(solved.numbers()[cell] - 1),
        };
        (1 + digit as u8) * u8::from(random.below(100) < share)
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
        assert_eq!(canonical(&shuffle.apply(&grid)), form, "{grid}");
        assert_eq!(canonical(&form), form, "{grid}");
    }
}

#[test]
fn a_shuffle_keeps_the_count_and_the_rating() {
    for (made, shuffle) in generate(&Recipe::default()).zip(shuffles(2)).take(100) {
        let puzzle = made.unwrap().puzzle;
        let loose = puzzle.with(puzzle.filled().first().unwrap(), None);
        assert_eq!(count(&shuffle.apply(&loose), 10_000), count(&loose, 10_000));
        let shuffled = shuffle.apply(&puzzle);
        assert_eq!(rate(&shuffled).unwrap(), rate(&puzzle).unwrap());
    }
}

#[test]
fn every_equivalent_is_as_likely_as_any_other() {
    // Two clues in one line of a box can stand in 162 pairs of cells, and one can have 9 labels.
    let (grid, mut tally) = (format!("{:.<81}", "11").parse().unwrap(), HashMap::new());
    for shuffle in shuffles(3).take(1458 * 200) {
        *tally.entry(shuffle.apply(&grid)).or_insert(0.0) += 1.0;
    }
    let deviation = |seen: &f64| (seen - 200.0).powi(2) / 200.0;
    let chi_squared: f64 = tally.values().map(deviation).sum();
    assert_eq!(tally.len(), 1458);
    assert!(chi_squared < 1700.0, "{chi_squared}");
}
