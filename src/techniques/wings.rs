//! XY-Wing and XYZ-Wing. A pivot sees two wings, XZ and YZ: if it is X or Y, a wing is Z. So one of the
//! three cells is Z, and a cell that sees all their Z candidates is not.

use super::cell_set::CellSet;
use super::deduction::{Deduction, Finds, Reason};
use super::geometry::Geometry;
use super::position::Position;
use super::technique::Technique;
use crate::grid::Values;
pub(super) fn find<G: Geometry>(
    position: &Position<G>,
    technique: Technique,
    finds: &mut Finds<G::Cells>,
) {
    let pairs = position.with_marks(2);
    let pivots = if technique == Technique::XyWing {
        pairs
    } else {
        position.with_marks(3)
    };
    for pivot in pivots.iter() {
        let own = position.marks(pivot);
        let wings = pairs & position.grid.peers(pivot) & position.places_of_any(own);
        for (first, second) in wings
            .iter()
            .flat_map(|a| wings.after(a).iter().map(move |b| (a, b)))
        {
            let (xz, yz) = (position.marks(first), position.marks(second));
            let Some(z) = (xz & yz).single() else {
                continue;
            };
            if own | Values::of(z) == xz | yz {
                let cells = G::Cells::of(&[pivot, first, second]);
                let victims = position.pencilled(
                    position.grid.common_peers(cells & position.places(z)),
                    Values::of(z),
                );
                finds.add(
                    Deduction::new(
                        technique,
                        cells,
                        xz | yz,
                        Reason::Wing(
                            [pivot, first, second].map(|cell| (cell, position.marks(cell))),
                        ),
                    )
                    .removing(victims),
                );
            }
        }
    }
}
