//! Each technique on a position of its own.

use std::collections::HashSet;

use super::{Detail, Entry, Rating, Start, Step, Technique, instances};
use crate::common::Random;
use crate::grid::{Grid, Puzzle, Values};
use crate::solve::general::tests::rules::each_puzzle;

/// Each line has a board, the candidates removed from it, and the text of a step in that position.
const POSITIONS: &str = include_str!("positions.tsv");

fn is_sound(step: &Step<Entry>, is_true: impl Fn(&Entry) -> bool) -> bool {
    step.placements().iter().all(&is_true) && !step.eliminations().iter().any(is_true)
}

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
    for technique in Technique::on_ladders().take_while(|&own| own != Technique::LastOfSum) {
        let name = technique.name().to_lowercase();
        let titles = [" (", ":", ","].map(|end| format!("\t{name}{end}"));
        let is_own = |line: &&str| titles.iter().any(|own| line.to_lowercase().contains(own));
        let line = POSITIONS.lines().find(is_own).expect(&name);
        let [board, removed, text] = line.split('\t').collect::<Vec<_>>()[..] else {
            panic!("{line}")
        };
        let board = board.parse().unwrap();
        let grid = &position(&board, removed);
        let mut start = Start::of(grid);
        start.needs_marks = false;
        let steps = start.instances(&[technique], Detail::Sentences).unwrap();
        let texts = Vec::from_iter(steps.iter().map(Step::to_string));
        assert!(texts.contains(&text.into()), "{text}\nis not in {texts:#?}");

        let solution = board.solve().unwrap();
        let is_true = |&(row, column, digit): &Entry| solution.get(row, column) == Some(digit);
        for step in steps {
            assert!(is_sound(&step, is_true), "{step}");
        }
    }
}

#[test]
fn a_chain_gains_a_tenth_at_each_threshold() {
    let added = |nodes| Rating::ZERO.for_chain(nodes).tenths();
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
            let differing = (0..other.len()).filter(|&cell| other[cell] != solution[cell]);
            let cell = random.pick(&Vec::from_iter(differing));
            puzzle.allow(puzzle.shape.place(cell), Values::of(solution[cell]));
            solutions.retain(|other| other[cell] == solution[cell]);
        }
        let is_true = |&(row, column, value): &Entry| {
            solution[puzzle.shape.index(puzzle.shape.at(row, column).unwrap())] == value
        };
        let (mut steps, grid) = (puzzle.explain().unwrap().steps, Grid::from(puzzle.clone()));
        let placed = steps.iter().flat_map(Step::placements).count();
        assert_eq!(placed, solution.len() - puzzle.clues().count());
        let every = Vec::from_iter(instances::names().flat_map(|name| instances::named(&name)));
        let wanted = [0; 6].map(|_| random.pick(&every));
        let instances = Start::of(&grid).instances(&wanted, Detail::Diagrams);
        steps.extend([puzzle.hint().unwrap(), instances.unwrap()].concat());
        for step in steps {
            assert!(is_sound(&step, is_true), "{puzzle}\n{step}");
            met.insert(step.technique());
        }
    });
    assert!(met.len() > 45, "{met:?}");
}
