//! XY-Wing and XYZ-Wing. A pivot sees two wings, XZ and YZ: if it is X or Y, a wing is Z. So one of the
//! three cells is Z, and a cell that sees all their Z candidates is not.

use super::prelude::*;

pub fn find<G: Geometry>(position: &Position<G>, technique: Technique, finds: &mut Finds<G>) {
    let pairs = position.with_marks(2);
    let pivots = match technique {
        XyWing => pairs,
        _ => position.with_marks(3),
    };
    for pivot in pivots.iter() {
        let own = position.marks(pivot);
        let wings = pairs & position.grid.peers(pivot) & position.places_of_any(own);
        for first in wings.iter() {
            for second in wings.after(first).iter() {
                let (xz, yz) = (position.marks(first), position.marks(second));
                if let Some(z) = (xz & yz).single()
                    && own | Values::of(z) == xz | yz
                {
                    let cells = G::Cells::of(&[pivot, first, second]);
                    let victims = position.grid.common_peers(cells & position.places(z));
                    let reason = Reason::Wing([(pivot, own), (first, xz), (second, yz)]);
                    let step = Deduction::new(technique, cells, xz | yz, reason);
                    finds.add(step.removing(position.pencilled(victims, Values::of(z))));
                }
            }
        }
    }
}
