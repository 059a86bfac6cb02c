//! Simple colouring. Where a digit has two places in a unit, they get different colours; and so on
//! from those. The digit is then in every cell of one colour, and in none of the other.

use crate::techniques::prelude::*;

pub fn find<G: Geometry>(position: &Position<G>, _: Technique, finds: &mut Finds<G>) {
    let grid = position.grid;
    let seen_from = |cells: G::Cells| cells.iter().map(|cell| grid.peers(cell)).collect();
    for digit in position.all_digits().iter() {
        let places = units(grid.houses()).map(|unit| (unit, position.places_in(unit, digit)));
        let mut unused = Vec::from_iter(places.filter(|(_, pair)| pair.len() == 2));
        while let Some(start) = unused.first().and_then(|(_, pair)| pair.first()) {
            let mut halves = [start.into(), G::Cells::NONE];
            let pairs = colour(&mut halves, &mut unused);
            let seen: [G::Cells; 2] = halves.map(seen_from);
            let (cells, digits) = (halves[0] | halves[1], Values::of(digit));
            // A colour that sees itself is false. If neither does, whatever sees both colours is false.
            let clashing = (0..2).find(|&colour| seen[colour].intersects(halves[colour]));
            let victims = clashing.map_or((seen[0] & seen[1]) - cells, |colour| halves[colour]);
            halves.swap(1, clashing.unwrap_or(1));
            if pairs.len() > 1 {
                let reason = Reason::Colours { pairs, halves };
                let step = Deduction::new(SimpleColouring, cells, digits, reason);
                finds.keep(step.removing(position.pencilled(victims, digits)));
            }
        }
    }
}

/// Takes every pair that is joined to the coloured cells, and returns those that coloured a new one.
fn colour<S: CellSet>(halves: &mut [S; 2], unused: &mut Vec<(Unit, S)>) -> Vec<(Unit, S)> {
    let (mut used, mut coloured) = (Vec::new(), halves[0]);
    while let Some(at) = unused.iter().position(|own| own.1.intersects(coloured)) {
        let (unit, pair) = unused.remove(at);
        let (new, other) = (pair - coloured, usize::from(pair.intersects(halves[0])));
        halves[other] = halves[other] | new;
        coloured = coloured | new;
        used.extend(new.first().map(|_| (unit, pair)));
    }
    used
}
