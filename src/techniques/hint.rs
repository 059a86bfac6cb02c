//! Hints: the next digit, with only the steps needed to reach it.

use super::prelude::*;
use super::rules;

/// The steps up to the next placement, without any that it does not need.
pub fn hint<G: Geometry>(start: &Position<G>, solution: &[Value], ladder: Ladder) -> Steps<G> {
    let mut steps = Vec::new();
    for step in ladder.steps(start.clone(), solution, None, &[]) {
        steps.push(step);
        if steps.last().is_some_and(|step| step.placement.is_some()) {
            break;
        }
    }
    let mut is_kept = vec![true; steps.len()];
    for index in (0..steps.len().saturating_sub(1)).rev() {
        is_kept[index] = false;
        is_kept[index] = kept(start, &steps, &is_kept).is_none();
    }
    // A loop may have more to remove, now that other steps have gone.
    let mut position = start.clone();
    let retell = |step: Deduction<G>| {
        let step = step.with_all_eliminations(&position);
        position.apply(&step);
        step
    };
    let kept = kept(start, &steps, &is_kept).unwrap_or(steps);
    kept.into_iter().map(retell).collect()
}

/// The steps that are kept, if they stand without the others. A rule's step may then achieve less.
fn kept<G: Geometry>(start: &Position<G>, steps: &Steps<G>, is_kept: &[bool]) -> Option<Steps<G>> {
    let (mut position, mut spared, mut kept) = (start.clone(), Vec::new(), Vec::new());
    for (step, &is_kept) in steps.iter().zip(is_kept) {
        let is_obstacle = |&victim: &Candidate| needs_absent(start.grid, step, victim);
        let now = match step.reason {
            _ if !is_kept => None,
            _ if !spared.iter().any(is_obstacle) => Some(step.clone()),
            Reason::Rule(_) => rules::again(&position, step),
            _ => return None,
        };
        now.iter().for_each(|step| position.apply(step));
        let victims = step.eliminations.iter();
        spared.extend(victims.filter(|&&victim| position.has(victim)));
        kept.extend(now);
    }
    kept.last()?.placement.map(|_| kept)
}

/// Whether the step would fail, or be explained wrongly, if this candidate were still there.
fn needs_absent<G: Geometry>(grid: G, step: &Deduction<G>, candidate: Candidate) -> bool {
    let cell = candidate.cell;
    let is_in = |region: Region<G::Cells>| region.contains(candidate);
    let is_among = |units: &[Unit], digits| is_in(Region::new(grid.set_of(units), digits));
    let mut links = step.reason.chains().iter().flatten();
    match &step.reason {
        Reason::Trial => true,
        Reason::Single(house) => is_in(house.region(grid)),
        Reason::Confined { base, then, .. } => {
            let placed = step.placement.iter().map(|placed| placed.digit).collect();
            is_among(base, step.digits) || is_among(then.as_slice(), placed)
        }
        Reason::Finned { base, .. } => is_among(base, step.digits),
        Reason::Colours { pairs, .. } => pairs.iter().any(|pair| is_among(&[pair.0], step.digits)),
        Reason::Deadly { escape, .. } => match *escape {
            _ if step.technique == Bug || step.cells.contains(cell) => true,
            Escape::Locked(unit, locked) => is_among(&[unit], Values::of(locked)),
            Escape::HiddenSet(unit, _, digits) => is_among(&[unit], digits),
            Escape::NakedSet(_, cells, _) => cells.contains(cell),
            Escape::OneCell | Escape::OneDigit => false,
        },
        Reason::Cases(Some(house), _) if is_in(house.region(grid)) => true,
        reason if reason.chains().is_empty() => step.cells.contains(cell),
        _ => links.any(|link| match link.because {
            Because::Pattern(..) | Because::Proved(_) => true,
            because => because.region(grid).is_some_and(is_in),
        }),
    }
}
