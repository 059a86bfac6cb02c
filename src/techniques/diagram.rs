//! What a drawing of a step shows.

use std::collections::BTreeMap;

use super::prelude::*;

/// The position before a step, with what the step uses and removes marked.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Diagram {
    /// Each cell's digit or its pencil marks, and whether it is filled.
    pub cells: Vec<(Values, bool)>,
    pub marked: Vec<(Place, Value, Highlight)>,
    /// What each kind of highlight means here.
    pub meanings: [&'static str; 4],
}

impl Diagram {
    pub(super) fn new<G: Geometry>(step: &Deduction<G>, position: &Position<G>) -> Self {
        let grid = position.grid;
        let content = |cell| (position.values(cell), position.digit(cell).is_some());
        let mark = |(Candidate { cell, digit }, highlight)| (grid.place(cell), digit, highlight);
        Self {
            cells: grid.all_cells().map(content).collect(),
            marked: highlights(step, position).into_iter().map(mark).collect(),
            meanings: meanings(&step.reason),
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Highlight {
    True,
    False,
    /// Part of the pattern; or true in one place of the argument and false in another.
    Pattern,
    Removed,
}

type Highlights = BTreeMap<Candidate, Highlight>;

/// The candidates to mark for a step. Each keeps the first highlight that it is given.
fn highlights<G: Geometry>(step: &Deduction<G>, position: &Position<G>) -> Highlights {
    use Highlight::*;
    let mut all = BTreeMap::new();
    let mut mark = |candidates: &[Candidate], highlight| {
        for &candidate in candidates {
            all.entry(candidate).or_insert(highlight);
        }
    };
    mark(&step.eliminations, Removed);
    mark(step.placement.as_slice(), True);
    let chains = step.reason.chains();
    // Only cases have all their chains drawn: mirrored chains would make every candidate both true and false.
    let are_cases = matches!(step.reason, Reason::Cases(..));
    let drawn = if are_cases { chains.len() } else { 1 };
    let links = || chains.iter().take(drawn).flatten();
    let [denied, claimed] = [false, true].map(|holds| {
        let links = links().filter(|link| link.holds == holds);
        Vec::from_iter(links.flat_map(|link| link.group.candidates()))
    });
    for &own in &claimed {
        mark(&[own], if denied.contains(&own) { Pattern } else { True });
    }
    mark(&denied, False);
    for link in links() {
        if let Because::Needed(set) = link.because {
            mark(&position.pencilled(set.cells, set.digits), Pattern);
        }
    }
    let digits_in = |cells| position.pencilled(cells, step.digits);
    match step.reason {
        Reason::Finned { fins, .. } => mark(&digits_in(fins), True),
        Reason::Colours { halves, .. } => {
            mark(&digits_in(halves[0]), True);
            mark(&digits_in(halves[1]), False);
        }
        Reason::Deadly { ref guards, escape } => {
            mark(guards, True);
            if let Escape::NakedSet(_, cells, set) | Escape::HiddenSet(_, cells, set) = escape {
                mark(&position.pencilled(cells, set), Pattern);
            }
        }
        _ => {}
    }
    match step.reason {
        Reason::Either(_) | Reason::Loop(_) | Reason::Absurd(_) | Reason::Cases(..) => {}
        _ if step.technique == Bug => {}
        _ => mark(&digits_in(step.cells), Pattern),
    }
    all
}

/// What each highlight means in a step with this reason.
fn meanings<G: Geometry>(reason: &Reason<G>) -> [&'static str; 4] {
    let [on, off] = match reason {
        Reason::Finned { .. } => ["fin", "false"],
        Reason::Deadly { .. } => ["one of these is true", "false"],
        Reason::Colours { .. } => ["one colour", "the other"],
        _ => ["true", "false"],
    };
    match reason {
        Reason::Absurd(_) | Reason::Cases(..) => [on, off, "both true and false", "removed"],
        _ => [on, off, "in the pattern", "removed"],
    }
}
