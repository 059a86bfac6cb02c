//! The law of leftovers. Some lines and as many regions hold the same digits, so the cells that are only in
//! the lines hold the same digits as those that are only in the regions.

use std::cmp::Reverse;

use crate::techniques::prelude::*;

/// A player would not compare more cells than this.
const MOST_CELLS: usize = 8;

pub fn find<G: Geometry>(position: &Position<G>, finds: &mut Finds<G>) {
    let (grid, crossings) = (position.grid, position.grid.crossings().iter());
    for [lines, regions] in crossings.filter(|[_, cover]| grid.is_box(Unit(cover.start))) {
        let runs_from = |first| (first + 1..=lines.end).map(move |end| first..end);
        for run in lines.clone().flat_map(runs_from) {
            // The rest of the lines give the same leftovers.
            if 2 * run.len() > grid.side() && (run.start == lines.start || run.end == lines.end) {
                continue;
            }
            let lines = Vec::from_iter(units(run));
            let area = grid.set_of(&lines);
            let mut regions = Vec::from_iter(units(regions.clone()));
            regions.sort_by_cached_key(|&region| Reverse((grid.set(region) & area).len()));
            regions.truncate(lines.len());
            regions.sort_by_key(|region| region.0);
            compare(position, [&lines, &regions], finds);
        }
    }
}

/// What the innies must lose, or hold, to have the digits of the outies; and the reverse.
fn compare<G: Geometry>(position: &Position<G>, areas: [&[Unit]; 2], finds: &mut Finds<G>) {
    let [in_lines, in_regions] = areas.map(|area| position.grid.set_of(area));
    let (innies, outies) = (in_lines - in_regions, in_regions - in_lines);
    if innies.len() > MOST_CELLS {
        return;
    }
    let step = |digits, is_lacking| {
        let areas = areas.map(Vec::from);
        let reason = Reason::Leftovers { areas, is_lacking };
        Deduction::new(Leftovers, innies | outies, digits, reason)
    };
    let placed = |cells: G::Cells, digit| {
        let digits = cells.iter().filter_map(|cell| position.digit(cell));
        digits.filter(|&own| own == digit).count()
    };
    for (own, other) in [(innies, outies), (outies, innies)] {
        let room = |digit| placed(other, digit) + (position.places(digit) & other).len();
        let digits = position.marks_in(own).iter();
        let is_lacking = |&digit: &_| placed(own, digit) >= room(digit);
        let lacking = Values::from_iter(digits.clone().filter(is_lacking));
        if !lacking.is_empty() {
            finds.keep(step(lacking, true).removing(position.pencilled(own, lacking)));
        }
        for digit in digits.filter(|&digit| placed(other, digit) > placed(own, digit)) {
            let (places, step) = (position.places(digit) & own, step(Values::of(digit), false));
            finds.keep(step.confined_to(places, position));
        }
    }
}
