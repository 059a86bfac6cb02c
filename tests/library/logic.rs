use ninefold::{Band, Board, Digit, DigitSet, Outcome, Step, Technique, explain, rate};

use crate::common::{BEYOND_THE_LADDER, Random, solves};
use crate::proper;

fn assert_sound_and_complete(puzzle: &Board) -> Vec<Step> {
    let (explanation, solution) = (
        explain(puzzle).unwrap(),
        ninefold::classic::solve(puzzle).unwrap(),
    );
    let mut board = *puzzle;
    for step in &explanation.steps {
        assert!(
            step.eliminations()
                .iter()
                .all(|c| solution.get(c.cell) != Some(c.digit)),
            "{step} in {puzzle}"
        );
        for placement in step.placements() {
            assert_eq!(board.get(placement.cell), None, "{step} in {puzzle}");
            board.set(placement.cell, Some(placement.digit));
        }
    }
    assert!(solves(&puzzle.to_string(), &board.to_string()), "{puzzle}");
    assert_eq!(explanation.difficulty, rate(puzzle).unwrap().difficulty);
    explanation.steps
}

#[test]
fn explanations_are_sound_and_reach_the_solution() {
    for made in proper(3, 1000) {
        assert_sound_and_complete(&made.puzzle);
    }
}

#[test]
fn beyond_the_ladder_there_are_nested_chains_and_no_trial() {
    let puzzle = BEYOND_THE_LADDER.parse().unwrap();
    let steps = assert_sound_and_complete(&puzzle);
    assert!(
        steps
            .iter()
            .all(|step| step.technique() != Technique::Trial)
    );
    assert_eq!(rate(&puzzle).unwrap().to_string(), "ED=10.7/10.7/9.7");
}

#[test]
fn equivalent_puzzles_get_the_same_rating() {
    let mut random = Random::new(2);
    for made in proper(4, 1000) {
        let disguised = random.disguise(&made.puzzle.to_string()).parse().unwrap();
        assert_eq!(
            rate(&made.puzzle),
            rate(&disguised),
            "{} and {disguised}",
            made.puzzle
        );
    }
}

#[test]
fn only_a_proper_puzzle_is_rated() {
    assert!(matches!(rate(&Board::EMPTY), Err(Outcome::Multiple(_))));
    assert_eq!(
        explain(&format!("{:.<81}", "11").parse().unwrap()),
        Err(Outcome::Unsolvable)
    );
    assert_eq!(
        rate(&ninefold::solve(&Board::EMPTY).unwrap())
            .unwrap()
            .difficulty
            .to_string(),
        "0.0"
    );
}

#[test]
fn the_library_runs_on_a_small_stack() {
    let work = || {
        let hard: Board = BEYOND_THE_LADDER.parse().unwrap();
        assert!(
            ninefold::solve_many(&[hard; 40])
                .iter()
                .all(|outcome| outcome.solution() == ninefold::solve(&hard))
        );
        assert!(rate(&hard).is_ok() && explain(&hard).is_ok() && ninefold::hint(&hard).is_ok());
        assert!(ninefold::diagnose(&Board::EMPTY).is_some() && proper(1, 20).count() == 20);
        assert_eq!(ninefold::canonical(&Board::EMPTY), Board::EMPTY);
        assert_eq!(ninefold::Puzzle::new(4, 4).unwrap().count(2), 2);
    };
    std::thread::Builder::new()
        .stack_size(128 << 10)
        .spawn(work)
        .unwrap()
        .join()
        .unwrap();
}

#[test]
fn names_and_sets_of_digits_are_padded_as_asked() {
    let digits = DigitSet::from_iter([1, 4].into_iter().filter_map(Digit::new));
    let row = format!("{:<6}|{:>10}|{digits:3}|", Band::Easy, Technique::Pointing);
    assert_eq!(row, "easy  |  pointing|14 |");
}
