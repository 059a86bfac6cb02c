//! Each technique on a position of its own.

use super::{Candidate, Position, Rating, Step, Technique, instances};
use crate::grid::board::{Board, Cell, Digit};

/// Each line has a board, the candidates removed from it, and the text of a step in that position.
const POSITIONS: &str = include_str!("positions.tsv");

fn position(board: &Board, removed: &str) -> Position {
    let mut position = Position::new(board, None);
    for candidate in removed.split_whitespace() {
        let [row, column, digit] = [1, 3, 5].map(|at| candidate.as_bytes()[at] - b'0');
        position.remove(Candidate {
            cell: Cell::new(row, column).unwrap(),
            digit: Digit::new(digit).unwrap(),
        });
    }
    position
}

#[test]
fn each_technique_finds_its_step_and_only_sound_ones() {
    for technique in Technique::on_ladders() {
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
        let steps = instances::of(&position(&board, removed), &[technique]);
        assert!(
            steps.iter().any(|step| step.to_string() == text),
            "{text}\nis not among {:#?}",
            steps.iter().map(Step::to_string).collect::<Vec<_>>()
        );

        let solution = crate::solve(&board).unwrap();
        let is_true = |candidate: &Candidate| solution.get(candidate.cell) == Some(candidate.digit);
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
