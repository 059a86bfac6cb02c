use std::array::from_fn;
use std::collections::HashMap;

use super::small::Small;
use super::{canonical, shuffles};
use crate::common::{Random, SOLUTION};
use crate::generate::Recipe;
use crate::grid::{BitSet, Board};
use crate::{count, generate, rate};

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
    let (mut random, brute_force) = (Random::new(20), Small::new(3, 3));
    for _ in 0..40 {
        let grid = any_grid(&mut random);
        let least = brute_force.minlex(&grid.into()).unwrap();
        assert_eq!(canonical(&grid).numbers(), least.givens(), "{grid}");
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
