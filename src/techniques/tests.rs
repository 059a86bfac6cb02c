//! Each technique on a position of its own.

use std::collections::HashSet;

use super::{Detail, Entry, Rating, Start, Step, Technique, instances};
use crate::common::Random;
use crate::grid::{Grid, Puzzle, Values};
use crate::solve::general::tests::rules::each_puzzle;

/// Each line has a board, the candidates removed from it, and the text of a step in that position.
const POSITIONS: &str = include_str!("positions.tsv");

fn position(board: &Puzzle, removed: &str) -> Grid {
    let mut cells = board.cells();
    for candidate in removed.split_whitespace() {
        let [row, column, digit] = [1, 3, 5].map(|at| candidate.as_bytes()[at] - b'0');
        let cell = &mut cells[usize::from(9 * (row - 1) + column - 1)];
        *cell = *cell - Values::of(digit);
    }
    board.with_cells(&cells).into()
}

#[test]
fn each_technique_finds_its_step_and_only_sound_ones() {
    for technique in
        Technique::on_ladders().take_while(|&technique| technique != Technique::LastOfSum)
    {
        let titles =
            [" (", ":", ","].map(|end| format!("\t{}{end}", technique.name().to_lowercase()));
        let line = POSITIONS
            .lines()
            .find(|line| {
                titles
                    .iter()
                    .any(|title| line.to_lowercase().contains(title))
            })
            .unwrap_or_else(|| panic!("{}", technique.name()));
        let [board, removed, text] = line.split('\t').collect::<Vec<_>>()[..] else {
            panic!("{line}")
        };
        let board = board.parse().unwrap();
        let grid = &position(&board, removed);
        let start = Start {
            needs_marks: false,
            ..Start::of(grid)
        };
        let steps = start.instances(&[technique], Detail::Sentences).unwrap();
        assert!(
            steps.iter().any(|step| step.to_string() == text),
            "{text}\nis not among {:#?}",
            steps.iter().map(Step::to_string).collect::<Vec<_>>()
        );

        let solution = board.solve().unwrap();
        let is_true = |&(row, column, digit): &Entry| solution.get(row, column) == Some(digit);
        for step in steps {
            assert!(
                step.placements().iter().all(is_true) && !step.eliminations().iter().any(is_true),
                "{step}"
            );
        }
    }
}

#[test]
fn a_chain_gains_a_tenth_at_each_threshold() {
    let added = |nodes| Rating::default().for_chain(nodes).tenths();
    let last_of_each_tenth = [6, 8, 10, 14, 18, 26, 34, 50, 66, 98, 130, 194, 258];
    for (nodes, tenths) in last_of_each_tenth.into_iter().zip(0..) {
        assert_eq!((added(nodes), added(nodes + 1)), (tenths, tenths + 1));
    }
}

#[test]
fn no_step_removes_a_true_digit_or_places_a_false_one() {
    let (mut random, mut met) = (Random::new(27), HashSet::new());
    each_puzzle(24, |puzzle, mut solutions, _| {
        let (mut puzzle, Some(solution)) = (puzzle.clone(), solutions.pop()) else {
            return;
        };
        while let Some(other) = solutions.last() {
            let cell = random.pick(&Vec::from_iter(
                (0..other.len()).filter(|&cell| other[cell] != solution[cell]),
            ));
            puzzle.allow(puzzle.shape.place(cell), Values::of(solution[cell]));
            solutions.retain(|other| other[cell] == solution[cell]);
        }
        let is_true = |&(row, column, value): &Entry| {
            solution[puzzle.shape.index(puzzle.shape.at(row, column).unwrap())] == value
        };
        let (steps, start) = (puzzle.explain().unwrap().steps, Grid::from(puzzle.clone()));
        assert_eq!(
            steps.iter().flat_map(Step::placements).count(),
            solution.len() - puzzle.clues().count()
        );
        let every = Vec::from_iter(instances::names().flat_map(|name| instances::named(&name)));
        let wanted = [0; 6].map(|_| random.pick(&every));
        let instances = Start::of(&start)
            .instances(&wanted, Detail::Diagrams)
            .unwrap();
        for step in steps
            .into_iter()
            .chain(puzzle.hint().unwrap())
            .chain(instances)
        {
            assert!(
                step.placements().iter().all(is_true) && !step.eliminations().iter().any(is_true),
                "{puzzle}\n{step}"
            );
            met.insert(step.technique());
        }
    });
    assert!(met.len() > 45, "{met:?}");
}
