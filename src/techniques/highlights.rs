//! The candidates that a drawing of a step should mark.

use super::deduction::{Deduction, Escape, Reason};
use super::geometry::Geometry;
use super::inference::{Because, Candidate};
use super::position::Position;
use super::technique::Technique;
use crate::grid::Values;
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Highlight {
    True,
    False,
    /// Part of the pattern; or true in one place of the argument and false in another.
    Pattern,
    Removed,
}

/// The candidates to mark for a step, each listed once.
pub(super) fn highlights<G: Geometry>(
    step: &Deduction<G::Cells>,
    position: &Position<G>,
) -> Vec<(Candidate, Highlight)> {
    let pencilled = |cells: G::Cells, digits, highlight| {
        position
            .pencilled(cells, digits)
            .into_iter()
            .map(move |candidate| (candidate, highlight))
    };
    let mut all = Vec::from_iter(
        step.eliminations
            .iter()
            .map(|&victim| (victim, Highlight::Removed)),
    );
    all.extend(step.placement.map(|placement| (placement, Highlight::True)));
    // Only cases have all their chains drawn: mirrored chains would make every candidate both true and false.
    let drawn = if matches!(step.reason, Reason::Cases(..)) {
        usize::MAX
    } else {
        1
    };
    let links = step.reason.chains().iter().take(drawn).flatten();
    let claims = Vec::from_iter(links.clone().flat_map(|link| {
        link.group
            .candidates()
            .map(|candidate| (candidate, link.holds))
    }));
    all.extend(claims.iter().map(|&(candidate, holds)| match holds {
        _ if claims.contains(&(candidate, !holds)) => (candidate, Highlight::Pattern),
        true => (candidate, Highlight::True),
        false => (candidate, Highlight::False),
    }));
    for link in links {
        if let Because::Needed(set) = link.because {
            all.extend(pencilled(set.cells, set.digits, Highlight::Pattern));
        }
    }
    match &step.reason {
        Reason::Finned { fins, .. } => all.extend(pencilled(*fins, step.digits, Highlight::True)),
        Reason::Colours { halves, .. } => all.extend(
            pencilled(halves[0], step.digits, Highlight::True).chain(pencilled(
                halves[1],
                step.digits,
                Highlight::False,
            )),
        ),
        Reason::Deadly { guards, escape } => {
            all.extend(guards.iter().map(|&guard| (guard, Highlight::True)));
            if let Escape::NakedSet(_, cells, digits) | Escape::HiddenSet(_, cells, digits) =
                *escape
            {
                all.extend(pencilled(cells, digits, Highlight::Pattern));
            }
        }
        _ => {}
    }
    let digits = match step.reason {
        Reason::Either(_) | Reason::Loop(_) | Reason::Absurd(_) | Reason::Cases(..) => Values::NONE,
        _ if step.technique == Technique::Bug => Values::NONE,
        _ => step.digits,
    };
    all.extend(pencilled(step.cells, digits, Highlight::Pattern));
    // Each candidate keeps its first highlight.
    all.sort_by_key(|&(candidate, _)| candidate);
    all.dedup_by_key(|&mut (candidate, _)| candidate);
    all
}

impl Highlight {
    pub const ALL: [Self; 4] = [Self::True, Self::False, Self::Pattern, Self::Removed];

    /// What the highlight means in this step.
    pub(super) fn meaning<S>(self, step: &Deduction<S>) -> &'static str {
        match (self, &step.reason) {
            (Self::Removed, _) => "removed",
            (Self::True, Reason::Finned { .. }) => "fin",
            (Self::True, Reason::Deadly { .. }) => "one of these is true",
            (Self::True, Reason::Colours { .. }) => "one colour",
            (Self::False, Reason::Colours { .. }) => "the other",
            (Self::True, _) => "true",
            (Self::False, _) => "false",
            (Self::Pattern, Reason::Absurd(_) | Reason::Cases(..)) => "both true and false",
            (Self::Pattern, _) => "in the pattern",
        }
    }
}
