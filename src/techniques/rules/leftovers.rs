//! The law of leftovers. Some lines and as many regions hold the same digits, so the cells that are only in
//! the lines hold the same digits as those that are only in the regions.

use std::cmp::Reverse;

use crate::grid::{Value, Values};
use crate::techniques::cell_set::CellSet;
use crate::techniques::deduction::{Deduction, Finds, Reason};
use crate::techniques::geometry::{Geometry, Unit, units};
use crate::techniques::position::Position;
use crate::techniques::technique::Technique;
/// A player would not compare more cells than this.
const MOST_CELLS: usize = 8;

pub(super) fn find<G: Geometry>(position: &Position<G>, finds: &mut Finds<G::Cells>) {
    let grid = position.grid;
    for [lines, regions] in grid
        .crossings()
        .iter()
        .filter(|[_, cover]| grid.is_box(Unit(cover.start)))
    {
        for run in lines
            .clone()
            .flat_map(|first| (first + 1..=lines.end).map(move |end| first..end))
        {
            // The rest of the lines give the same leftovers.
            if 2 * run.len() > grid.side() && (run.start == lines.start || run.end == lines.end) {
                continue;
            }
            let (lines, mut regions) = (
                Vec::from_iter(units(run)),
                Vec::from_iter(units(regions.clone())),
            );
            let area = grid.set_of(&lines);
            regions.sort_by_cached_key(|&region| Reverse((grid.set(region) & area).len()));
            regions.truncate(lines.len());
            regions.sort_by_key(|region| region.0);
            let covered = grid.set_of(&regions);
            let (innies, outies) = (area - covered, covered - area);
            if innies.len() <= MOST_CELLS {
                let step = |digits, is_lacking| {
                    let reason = Reason::Leftovers {
                        lines: lines.clone(),
                        regions: regions.clone(),
                        is_lacking,
                    };
                    Deduction::new(Technique::Leftovers, innies | outies, digits, reason)
                };
                compare(position, [innies, outies], &step, finds);
                compare(position, [outies, innies], &step, finds);
            }
        }
    }
}

/// What `own` must lose, or hold, to have the digits of `other`.
fn compare<G: Geometry>(
    position: &Position<G>,
    [own, other]: [G::Cells; 2],
    step: &dyn Fn(Values, bool) -> Deduction<G::Cells>,
    finds: &mut Finds<G::Cells>,
) {
    let holding = |cells: G::Cells, digit| {
        cells
            .iter()
            .filter(|&cell| position.digit(cell) == Some(digit))
            .count()
    };
    let is_lacking = |&digit: &Value| {
        holding(own, digit) >= holding(other, digit) + (position.places(digit) & other).len()
    };
    let lacking = Values::from_iter(position.marks_in(own).iter().filter(is_lacking));
    if !lacking.is_empty() {
        finds.keep(step(lacking, true).removing(position.pencilled(own, lacking)));
    }
    for digit in position
        .marks_in(own)
        .iter()
        .filter(|&digit| holding(other, digit) > holding(own, digit))
    {
        let (places, step) = (position.places(digit) & own, step(Values::of(digit), false));
        finds.keep(match places.single() {
            Some(cell) => step.placing(cell, digit),
            None => step.removing(
                position.pencilled(position.grid.common_peers(places), Values::of(digit)),
            ),
        });
    }
}
