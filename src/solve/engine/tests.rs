//! Every back end against the scalar search, and against the rule checker.

use std::io::Write;

use super::vector::{Job, Plane};
use super::{Engine, Instructions, Outcome};
use crate::grid::BitSet;
use crate::grid::board::{Board, Cell, Digit, rules};
use crate::{Recipe, Strategy, generate};

/// A job that gives the number of lanes.
struct Lanes;

impl Job for Lanes {
    type Output = usize;

    fn run<P: Plane>(self) -> usize {
        P::LANES
    }
}

pub(crate) fn engines() -> Vec<Engine> {
    use Instructions::{Avx2, Avx512, Portable, Words};
    let all = [Avx512, Avx2, Portable, Words];
    for lacking in all.into_iter().filter(|&own| Engine::new(own).is_none()) {
        // Not `eprintln!`, which the test harness would hide.
        let notice = format!("note: this CPU lacks {lacking:?}, so that back end is not tested\n");
        std::io::stderr().write_all(notice.as_bytes()).unwrap();
    }
    all.into_iter().filter_map(Engine::new).collect()
}

/// The scalar search's outcome, with its solutions confirmed by the rule checker.
fn expected(puzzle: &Board) -> Outcome {
    let solutions: Vec<Board> = Strategy::default().solutions(puzzle).collect();
    assert!(solutions.iter().all(|own| rules::solves(puzzle, own)));
    match solutions.iter().min() {
        None => Outcome::Unsolvable,
        Some(&only) if solutions.len() == 1 => Outcome::Unique(only),
        Some(&smallest) => Outcome::Multiple(smallest),
    }
}

fn proper(count: usize) -> Vec<Board> {
    let made = generate(&Recipe::default()).take(count);
    made.map(|made| made.unwrap().puzzle).collect()
}

/// A clashing, an unsolvable, an ambiguous and a full grid.
fn oddities() -> [Board; 4] {
    let puzzle = proper(1)[0];
    let (clue, digit) = puzzle.clues().next().unwrap();
    let with_one_more = |cell| Digit::all().map(move |digit| puzzle.with(cell, Some(digit)));
    let is_lawful = |board: &Board| rules::clashes(board).next().is_none();
    let mut lawful = Cell::all().flat_map(with_one_more).filter(is_lawful);
    let unsolvable = lawful.find(|board| expected(board) == Outcome::Unsolvable);
    let clashing = puzzle.with(clue.peers()[19], Some(digit));
    let full = expected(&puzzle).solution().unwrap();
    [clashing, unsolvable.unwrap(), puzzle.with(clue, None), full]
}

#[test]
fn batches_of_every_length_agree_with_the_core() {
    for engine in engines() {
        let mut puzzles = proper(2 * engine.run(Lanes) + 8);
        for (slot, odd) in puzzles.iter_mut().step_by(5).zip(oddities().iter().cycle()) {
            *slot = *odd;
        }
        let outcomes: Vec<Outcome> = puzzles.iter().map(expected).collect();
        for length in 0..=puzzles.len() {
            let found = engine.solve(&puzzles[..length]);
            assert_eq!(found, outcomes[..length], "{engine:?}, {length} puzzles");
        }
    }
}

#[test]
fn an_odd_grid_in_any_lane_leaves_the_others_alone() {
    for engine in engines() {
        let puzzles = proper(engine.run(Lanes));
        let outcomes: Vec<Outcome> = puzzles.iter().map(expected).collect();
        for (odd, outcome) in oddities().map(|odd| (odd, expected(&odd))) {
            for lane in 0..puzzles.len() {
                let (mut puzzles, mut outcomes) = (puzzles.clone(), outcomes.clone());
                (puzzles[lane], outcomes[lane]) = (odd, outcome);
                let found = engine.solve(&puzzles);
                assert_eq!(found, outcomes, "{engine:?}, {odd} in lane {lane}");
            }
        }
    }
}

#[test]
fn counts_are_exact_alone_and_together() {
    let loosen = |puzzle: &Board| puzzle.without(puzzle.filled().iter().take(2).collect());
    let puzzles: Vec<Board> = proper(40).iter().map(loosen).collect();
    let count = |puzzle| Strategy::default().solutions(puzzle).count() as u64;
    let counts: Vec<u64> = puzzles.iter().map(count).collect();
    for engine in engines() {
        assert_eq!(engine.count(&puzzles, u64::MAX), counts);
        for (puzzle, &count) in puzzles.iter().zip(&counts) {
            assert_eq!(engine.count([puzzle], u64::MAX), [count]);
            assert_eq!(engine.count([puzzle], count - 1), [count - 1]);
            assert_eq!(engine.count([puzzle], 100), [count.min(100)]);
            assert_eq!(engine.solve([puzzle]), [expected(puzzle)]);
        }
    }
}

#[test]
fn two_equal_digits_in_any_pair_of_peers_are_unsolvable() {
    let with_pair = |a, b| Board::EMPTY.with(a, Digit::new(7)).with(b, Digit::new(7));
    let pairs = Cell::all().flat_map(|cell| cell.peers().map(|peer| with_pair(cell, peer)));
    let puzzles: Vec<Board> = pairs.collect();
    for engine in engines() {
        for (puzzle, in_batch) in puzzles.iter().zip(engine.solve(&puzzles)) {
            assert_eq!(in_batch, Outcome::Unsolvable);
            assert_eq!(engine.solve([puzzle]), [Outcome::Unsolvable]);
        }
    }
}
