//! Hints: the next digit, with only the steps needed to reach it.

use super::path::Ladder;
use super::position::Position;
use super::step::{Reason, Step};
use super::technique::Technique;
use super::{ladder, loops};
use crate::grid::board::Board;
use crate::grid::board::{Candidates, Cell, CellSet};

/// The cells in which the position has lost the solution's digit.
pub(crate) fn mistakes(board: &Board, marks: Option<&Candidates>, solution: &Board) -> CellSet {
    let is_lost = |&(cell, digit): &(Cell, _)| {
        board.get(cell).unwrap_or(digit) != digit
            || marks.is_some_and(|marks| !marks[cell].contains(digit))
    };
    solution
        .clues()
        .filter(is_lost)
        .map(|(cell, _)| cell)
        .collect()
}

/// The steps up to the next placement, without any that it does not need.
pub(crate) fn hint(start: &Position, solution: &Board, ladder: Ladder) -> Vec<Step> {
    let mut steps = Vec::new();
    for step in ladder.steps(*start, solution, None, &[]) {
        steps.push(step);
        if steps.last().is_some_and(|step| step.placement.is_some()) {
            break;
        }
    }
    match ladder {
        Ladder::Players => needed_steps(start, steps),
        Ladder::Explainer => needed_eliminations(start, steps),
    }
}

fn needed_steps(start: &Position, mut steps: Vec<Step>) -> Vec<Step> {
    for index in (0..steps.len().saturating_sub(1)).rev() {
        let is_needed = |&victim| {
            steps[index + 1..]
                .iter()
                .any(|later| later.relies_on_absence_of(victim))
        };
        if !steps[index].eliminations.iter().any(is_needed) {
            steps.remove(index);
        }
    }
    // A loop may have more to remove, now that other steps have gone.
    let mut position = *start;
    let retell = |step| {
        let step = loops::with_all_eliminations(&position, step);
        position.apply(&step);
        step
    };
    steps.into_iter().map(retell).collect()
}

fn needed_eliminations(start: &Position, mut steps: Vec<Step>) -> Vec<Step> {
    // Last first, so that each elimination is judged only by the steps that are kept after it.
    for index in (0..steps.len().saturating_sub(1)).rev() {
        let victims = steps[index].eliminations.clone();
        // A loop's eliminations are kept or dropped all together.
        let portion = if is_loop(&steps[index]) {
            victims.len().max(1)
        } else {
            1
        };
        for spared in victims.chunks(portion) {
            let mut fewer = steps[..=index].to_vec();
            fewer[index]
                .eliminations
                .retain(|victim| !spared.contains(victim));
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

fn is_loop(step: &Step) -> bool {
    matches!(step.reason, Reason::Loop(_))
}

/// Steps with the same conclusions as `steps`, and no harder, if they can all be found from this position.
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
                .map(|step| loops::with_all_eliminations(&position, step))
                .filter(achieves)
                .min_by_key(Step::length)?,
        };
        let step = if is_loop(&step) {
            step
        } else {
            step.removing(wanted.eliminations.clone())
        };
        position.apply(&step);
        Some(step)
    };
    steps.iter().map(again).collect()
}
