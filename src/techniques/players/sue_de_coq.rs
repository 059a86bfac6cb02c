//! Sue de Coq. Cells where a box and a line cross take partners from the rest of each. If none of their
//! digits can stand twice among them, and there are as many digits as cells, every digit is used.

use super::links::subsets;
use crate::grid::Values;
use crate::techniques::cell_set::CellSet;
use crate::techniques::deduction::{Deduction, Finds, Reason};
use crate::techniques::geometry::{Geometry, Unit, units};
use crate::techniques::inference::Region;
use crate::techniques::position::Position;
use crate::techniques::technique::Technique;
pub(super) fn find<G: Geometry>(
    position: &Position<G>,
    technique: Technique,
    finds: &mut Finds<G::Cells>,
) {
    let grid = position.grid;
    // In a larger grid there are too many partners to try them all.
    let most = if grid.side() <= 9 { 9 } else { 5 };
    for (line, square) in
        units(grid.lines()).flat_map(|line| units(grid.boxes()).map(move |square| (line, square)))
    {
        let cores = subsets(position, grid.set(line) & grid.set(square), most).into_iter();
        for core in cores.filter(|core| core.cells.len() >= 2 && spare(*core) >= 2) {
            // A partner must use up more of the core's digits than it brings of its own, and leave some for the other.
            let leaves_some = |digits: Values| !(core.digits - digits).is_empty();
            let [in_line, in_box] = [line, square].map(|unit| {
                let cells = (grid.set(unit) - core.cells)
                    .iter()
                    .filter(|&cell| leaves_some(position.marks(cell)));
                let partners = subsets(position, cells.collect(), most).into_iter();
                Vec::from_iter(partners.filter(|partner| {
                    partner.cells.len() > (partner.digits - core.digits).len()
                        && leaves_some(partner.digits)
                }))
            });
            for (&a, &b) in in_line
                .iter()
                .flat_map(|a| in_box.iter().map(move |b| (a, b)))
            {
                let (cells, shared) = (
                    core.cells | a.cells | b.cells,
                    core.digits - a.digits - b.digits,
                );
                if a.cells.intersects(b.cells)
                    || (a.digits & b.digits).intersects(core.digits)
                    || cells.len() != a.digits.len() + b.digits.len() + shared.len()
                {
                    continue;
                }
                let victims = |unit: Unit, own: Region<G::Cells>| {
                    position.pencilled(grid.set(unit) - core.cells - own.cells, own.digits | shared)
                };
                let mut victims = [victims(line, a), victims(square, b)].concat();
                victims.sort();
                victims.dedup();
                let reason = Reason::Counted {
                    marks: position.marks_of_each(cells),
                    units: [(line, a.digits | shared), (square, b.digits | shared)],
                };
                finds.keep(
                    Deduction::new(technique, cells, position.marks_in(cells), reason)
                        .removing(victims),
                );
            }
        }
    }
}

fn spare(set: Region<impl CellSet>) -> usize {
    set.digits.len().saturating_sub(set.cells.len())
}
