//! The next digit, by no more steps than it needs.

use super::position::Position;
use super::step::Step;
use super::technique::Technique;
use super::{ladder, next_step};
use crate::board::{Board, Candidates, Cell, CellSet};

/// The cells in which the position has lost the solution's digit.
pub(crate) fn mistakes(board: &Board, marks: Option<&Candidates>, solution: &Board) -> CellSet {
    let is_lost = |&(cell, digit): &(Cell, _)| {
        board.get(cell).is_some_and(|entry| entry != digit)
            || marks.is_some_and(|marks| !marks[cell].contains(digit))
    };
    solution
        .clues()
        .filter(is_lost)
        .map(|(cell, _)| cell)
        .collect()
}

/// Steps that end in one placement, and of whose eliminations none can be spared.
pub(crate) fn hint(start: &Position, solution: &Board) -> Vec<Step> {
    let (mut position, mut steps) = (*start, Vec::<Step>::new());
    while steps.last().is_none_or(|step| step.placement.is_none())
        && let Some(step) = next_step(&position, solution)
    {
        position.apply(&step);
        steps.push(step);
    }
    // Last first, so that each elimination is judged only by the steps that are kept after it.
    for index in (0..steps.len().saturating_sub(1)).rev() {
        for victim in steps[index].eliminations.clone() {
            let mut fewer = steps[..=index].to_vec();
            fewer[index].eliminations.retain(|&other| other != victim);
            let mut position = *start;
            fewer.iter().for_each(|step| position.apply(step));
            if let Some(rest) = replay(position, &steps[index + 1..]) {
                steps = [fewer, rest].concat();
            }
        }
        if steps[index].eliminations.is_empty() {
            steps.remove(index);
        }
    }
    steps
}

/// Steps to the same ends as these, and no harder, if they can all be found from this position.
fn replay(mut position: Position, steps: &[Step]) -> Option<Vec<Step>> {
    let again = |wanted: &Step| {
        let achieves = |step: &Step| {
            step.placement == wanted.placement
                && wanted
                    .eliminations
                    .iter()
                    .all(|victim| step.eliminations.contains(victim))
        };
        let step = match wanted.technique {
            Technique::Trial => wanted.clone(),
            technique => ladder::steps_like(&position, technique, wanted.rating)
                .into_iter()
                .filter(achieves)
                .min_by_key(Step::length)?,
        };
        let step = step.removing(wanted.eliminations.clone());
        position.apply(&step);
        Some(step)
    };
    steps.iter().map(again).collect()
}
