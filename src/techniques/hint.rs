//! Hints: the next digit, with only the steps needed to reach it.

use super::deduction::{Deduction, Reason};
use super::geometry::Geometry;
use super::path::Ladder;
use super::position::Position;
use super::technique::Technique;
use super::{ladder, loops, rules};
use crate::grid::Value;
/// The steps up to the next placement, without any that it does not need.
pub(super) fn hint<G: Geometry>(
    start: &Position<G>,
    solution: &[Value],
    ladder: Ladder,
) -> Vec<Deduction<G::Cells>> {
    let mut steps = Vec::new();
    for step in ladder.steps(start.clone(), solution, None, &[]) {
        steps.push(step);
        if steps.last().is_some_and(|step| step.placement.is_some()) {
            break;
        }
    }
    match ladder {
        Ladder::Explainer if G::IS_STANDARD => needed_eliminations(start, steps),
        _ => needed_steps(start, steps),
    }
}

fn needed_steps<G: Geometry>(
    start: &Position<G>,
    steps: Vec<Deduction<G::Cells>>,
) -> Vec<Deduction<G::Cells>> {
    let mut is_kept = vec![true; steps.len()];
    for index in (0..steps.len().saturating_sub(1)).rev() {
        is_kept[index] = false;
        is_kept[index] = kept_steps(start, &steps, &is_kept).is_none();
    }
    // A loop may have more to remove, now that other steps have gone.
    let mut position = start.clone();
    let retell = |step| {
        let step = loops::with_all_eliminations(&position, step);
        position.apply(&step);
        step
    };
    kept_steps(start, &steps, &is_kept)
        .unwrap_or(steps)
        .into_iter()
        .map(retell)
        .collect()
}

/// The steps that are kept, if they stand without the others. A rule's step may then achieve less.
fn kept_steps<G: Geometry>(
    start: &Position<G>,
    steps: &[Deduction<G::Cells>],
    is_kept: &[bool],
) -> Option<Vec<Deduction<G::Cells>>> {
    let (mut position, mut spared, mut kept) = (start.clone(), Vec::new(), Vec::new());
    for (step, &is_kept) in steps.iter().zip(is_kept) {
        let is_shaken = || {
            spared
                .iter()
                .any(|&victim| step.relies_on_absence_of(victim, start.grid))
        };
        let now = match step.reason {
            _ if !is_kept => None,
            Reason::Rule(_) if is_shaken() => rules::again(&position, step),
            _ if is_shaken() => return None,
            _ => Some(step.clone()),
        };
        now.iter().for_each(|step| position.apply(step));
        spared.extend(
            step.eliminations
                .iter()
                .filter(|&&victim| position.has(victim)),
        );
        kept.extend(now);
    }
    kept.last()?.placement.map(|_| kept)
}

fn needed_eliminations<G: Geometry>(
    start: &Position<G>,
    mut steps: Vec<Deduction<G::Cells>>,
) -> Vec<Deduction<G::Cells>> {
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
            let mut position = start.clone();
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

fn is_loop<S>(step: &Deduction<S>) -> bool {
    matches!(step.reason, Reason::Loop(_))
}

/// Steps with the same conclusions as `steps`, and no harder, if they can all be found from this position.
fn replay<G: Geometry>(
    mut position: Position<G>,
    steps: &[Deduction<G::Cells>],
) -> Option<Vec<Deduction<G::Cells>>> {
    let again = |wanted: &Deduction<G::Cells>| {
        let achieves = |step: &Deduction<G::Cells>| {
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
                .min_by_key(Deduction::length)?,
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
