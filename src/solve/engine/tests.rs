//! Every back end against the scalar search, and against the rule checker.

use super::vector::{Job, Plane};
use super::{Engine, Instructions, Outcome};
use crate::grid::board::{Board, Cell, Digit, answer, rules};
use crate::{Recipe, Strategy, generate};

fn lanes(engine: Engine) -> usize {
    struct Lanes;

    impl Job for Lanes {
        type Output = usize;

        fn run<P: Plane>(self) -> usize {
            P::LANES
        }
    }
    engine.0.run(Lanes)
}

pub(crate) fn engines() -> Vec<Engine> {
    let all = [
        Instructions::Avx512,
        Instructions::Avx2,
        Instructions::Portable,
        Instructions::Words,
    ];
    let present = |instructions| {
        Engine::new(instructions).or_else(|| {
            // Not `eprintln!`, which the test harness would hide.
            let notice =
                format!("note: this CPU lacks {instructions:?}, so that back end is not tested\n");
            std::io::Write::write_all(&mut std::io::stderr(), notice.as_bytes()).unwrap();
            None
        })
    };
    all.into_iter().filter_map(present).collect()
}

/// The scalar search's outcome, with its solutions confirmed by the rule checker.
fn expected(puzzle: &Board) -> Outcome {
    let solutions: Vec<Board> = Strategy::default().solutions(puzzle).collect();
    solutions
        .iter()
        .for_each(|solution| assert!(answer::solves(puzzle, solution)));
    match solutions.iter().min() {
        None => Outcome::Unsolvable,
        Some(&only) if solutions.len() == 1 => Outcome::Unique(only),
        Some(&smallest) => Outcome::Multiple(smallest),
    }
}

fn proper(count: usize) -> Vec<Board> {
    generate(&Recipe::default())
        .map(Result::unwrap)
        .take(count)
        .map(|made| made.puzzle)
        .collect()
}

/// A clashing, an unsolvable, an ambiguous and a full grid.
fn oddities() -> [Board; 4] {
    let made = generate(&Recipe::default())
        .map(Result::unwrap)
        .next()
        .unwrap();
    let (clue, digit) = made.puzzle.clues().next().unwrap();
    let with_one_more = Cell::all()
        .flat_map(|cell| Digit::all().map(move |digit| made.puzzle.with(cell, Some(digit))));
    let mut lawful = with_one_more.filter(|board| rules::clashes(board).next().is_none());
    let unsolvable = lawful
        .find(|board| expected(board) == Outcome::Unsolvable)
        .unwrap();
    [
        made.puzzle.with(clue.peers()[19], Some(digit)),
        unsolvable,
        made.puzzle.with(clue, None),
        made.solution,
    ]
}

#[test]
fn batches_of_every_length_agree_with_the_core() {
    for engine in engines() {
        let mut puzzles = proper(2 * lanes(engine) + 8);
        puzzles
            .iter_mut()
            .step_by(5)
            .zip(oddities().into_iter().cycle())
            .for_each(|(slot, odd)| *slot = odd);
        let outcomes: Vec<Outcome> = puzzles.iter().map(expected).collect();
        for length in 0..=puzzles.len() {
            assert_eq!(
                engine.solve(&puzzles[..length]),
                outcomes[..length],
                "{engine:?}, {length} puzzles"
            );
        }
    }
}

#[test]
fn an_odd_grid_in_any_lane_leaves_the_others_alone() {
    for engine in engines() {
        let puzzles = proper(lanes(engine));
        let outcomes: Vec<Outcome> = puzzles.iter().map(expected).collect();
        for (odd, outcome) in oddities().map(|odd| (odd, expected(&odd))) {
            for lane in 0..puzzles.len() {
                let (mut puzzles, mut outcomes) = (puzzles.clone(), outcomes.clone());
                (puzzles[lane], outcomes[lane]) = (odd, outcome);
                assert_eq!(
                    engine.solve(&puzzles),
                    outcomes,
                    "{engine:?}, {odd} in lane {lane}"
                );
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
            assert_eq!(engine.count_by_parts(puzzle, u64::MAX), count);
        }
    }
}

#[test]
fn two_equal_digits_in_any_pair_of_peers_are_unsolvable() {
    let digit = Digit::new(7);
    let pairs = Cell::all().flat_map(|cell| {
        cell.peers()
            .map(|peer| Board::EMPTY.with(cell, digit).with(peer, digit))
    });
    let puzzles: Vec<Board> = pairs.collect();
    for engine in engines() {
        assert!(
            puzzles
                .iter()
                .all(|puzzle| engine.solve([puzzle]) == [Outcome::Unsolvable])
        );
        assert!(
            engine
                .solve(&puzzles)
                .iter()
                .all(|&outcome| outcome == Outcome::Unsolvable)
        );
    }
}
