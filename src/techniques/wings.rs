//! XY-Wing and XYZ-Wing. A pivot sees two wings, XZ and YZ: if it is X or Y, a wing is Z. So one of the
//! three cells is Z, and a cell that sees all their Z candidates is not.

use super::position::Position;
use super::step::{Finds, Reason, Step};
use super::technique::Technique;
use crate::grid::board::CellSet;

pub(super) fn find(position: &Position, technique: Technique, finds: &mut Finds) {
    let pairs = position.with_marks(2);
    let pivots = if technique == Technique::XyWing {
        pairs
    } else {
        position.with_marks(3)
    };
    for pivot in pivots.iter() {
        let own = position.marks(pivot);
        let wings = pairs & CellSet::peers_of(pivot) & position.places_of_any(own);
        for (first, second) in wings
            .iter()
            .flat_map(|a| wings.after(a).iter().map(move |b| (a, b)))
        {
            let (xz, yz) = (position.marks(first), position.marks(second));
            let Some(z) = (xz & yz).single() else {
                continue;
            };
            if own | z.into() == xz | yz {
                let cells = CellSet::of(&[pivot, first, second]);
                let victims =
                    position.pencilled((cells & position.places(z)).common_peers(), z.into());
                finds.add(
                    Step::new(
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
