//! Fish with fins: a few more places in one box. Either a fin is true or the fish is, so what the fish
//! would remove goes if it sees every fin. A *sashimi* fish has a line with one place but for its fins.

use crate::techniques::prelude::*;
use crate::techniques::subsets::{crossed, houses_of};

/// Visits the subsets of `from` that have `size` members, each joined to those `chosen`, the greatest first.
fn each_choice(mut from: Mask, size: usize, chosen: Mask, visit: &mut dyn FnMut(Mask)) {
    if size == 0 {
        return visit(chosen);
    }
    while count(from) >= size {
        let last = 1 << from.ilog2();
        from ^= last;
        each_choice(from, size - 1, chosen | last, visit);
    }
}

pub fn find<G: Geometry>(position: &Position<G>, finned: Technique, finds: &mut Finds<G>) {
    let (size, sashimi) = match finned {
        FinnedXWing => (2, SashimiXWing),
        FinnedSwordfish => (3, SashimiSwordfish),
        _ => (4, SashimiJellyfish),
    };
    let grid = position.grid;
    // One of the lines through the fins' box is a victim's cover line, so in a 9×9 fins lie in at most two.
    let widest = size + 2;
    for digit in position.all_digits().iter() {
        let digits = Values::of(digit);
        for crossing in grid.crossings() {
            let places_of = &crossed(position, crossing, digit)[..grid.side()];
            let lines = mask_where(places_of, |places| (2..=widest).contains(&count(places)));
            each_choice(lines, size, 0, &mut |lines| {
                let all = members(lines).fold(0, |all, line| all | places_of[line]);
                if count(all) > widest {
                    return;
                }
                let base = houses_of(&crossing[0], lines);
                let cells = position.places(digit) & grid.set_of(&base);
                each_choice(all, size, 0, &mut |across| {
                    let counts = members(lines).map(|line| count(places_of[line] & across));
                    let technique = match counts.min() {
                        None | Some(0) => return,
                        Some(1) => sashimi,
                        _ => finned,
                    };
                    let cover = houses_of(&crossing[1], across);
                    let fins = cells - grid.set_of(&cover);
                    let victims = (grid.set_of(&cover) & grid.common_peers(fins)) - cells;
                    let victims = position.pencilled(victims, digits);
                    if !victims.is_empty() {
                        let base = base.clone();
                        let reason = Reason::Finned { base, cover, fins };
                        let step = Deduction::new(technique, cells, digits, reason);
                        finds.keep(step.removing(victims));
                    }
                });
            });
        }
    }
}
