//! Simple colouring. Where a digit has two places in a unit, they get different colours; and so on
//! from those. The digit is then in every cell of one colour, and in none of the other.

use crate::grid::Values;
use crate::techniques::cell_set::CellSet;
use crate::techniques::deduction::{Deduction, Finds, Reason};
use crate::techniques::geometry::{Geometry, units};
use crate::techniques::position::Position;
use crate::techniques::technique::Technique;
pub(super) fn find<G: Geometry>(
    position: &Position<G>,
    technique: Technique,
    finds: &mut Finds<G::Cells>,
) {
    for digit in position.all_digits().iter() {
        let mut unused = Vec::from_iter(
            units(position.grid.houses())
                .map(|unit| (unit, position.places_in(unit, digit)))
                .filter(|(_, pair)| pair.len() == 2),
        );
        while let Some(start) = unused.first().and_then(|(_, pair)| pair.first()) {
            let (mut halves, mut pairs) = ([start.into(), G::Cells::EMPTY], Vec::new());
            while let Some(at) = unused
                .iter()
                .position(|(_, pair)| pair.intersects(halves[0] | halves[1]))
            {
                let (unit, pair) = unused.remove(at);
                let (new, colour) = (
                    pair - halves[0] - halves[1],
                    usize::from(pair.intersects(halves[0])),
                );
                halves[colour] = halves[colour] | new;
                pairs.extend(new.first().map(|_| (unit, pair)));
            }
            let (cells, seen) = (
                halves[0] | halves[1],
                halves.map(|half| {
                    half.iter()
                        .map(|cell| position.grid.peers(cell))
                        .collect::<G::Cells>()
                }),
            );
            // A colour that sees itself is false. If neither does, whatever sees both colours is false.
            let clashing = (0..2).find(|&colour| seen[colour].intersects(halves[colour]));
            let victims = position.pencilled(
                clashing.map_or((seen[0] & seen[1]) - cells, |colour| halves[colour]),
                Values::of(digit),
            );
            halves.swap(1, clashing.unwrap_or(1));
            if pairs.len() > 1 {
                finds.keep(
                    Deduction::new(
                        technique,
                        cells,
                        Values::of(digit),
                        Reason::Colours { pairs, halves },
                    )
                    .removing(victims),
                );
            }
        }
    }
}
