//! Fish with fins: a few more places in one box. Either a fin is true or the fish is, so what the fish
//! would remove goes if it sees every fin. A *sashimi* fish has a line with one place but for its fins.

use crate::grid::board::{CellSet, Digit, Unit};
use crate::techniques::position::mask_where;
use crate::techniques::position::{Nine, Position};
use crate::techniques::step::{Finds, Reason, Step};
use crate::techniques::subsets::members;
use crate::techniques::technique::Technique::{self, *};

/// The subsets of `from` that have `size` members.
fn choices(from: Nine, size: u32) -> impl Iterator<Item = Nine> {
    std::iter::successors(Some(from), move |&set| (set > 0).then(|| (set - 1) & from))
        .filter(move |set| set.count_ones() == size)
}

pub(super) fn find(position: &Position, finned: Technique, finds: &mut Finds) {
    let (size, sashimi) = match finned {
        FinnedXWing => (2, SashimiXWing),
        FinnedSwordfish => (3, SashimiSwordfish),
        _ => (4, SashimiJellyfish),
    };
    let views = [
        (Unit::rows(), Unit::columns()),
        (Unit::columns(), Unit::rows()),
    ];
    for (digit, (lines, crossing)) in Digit::all().flat_map(|digit| views.map(|view| (digit, view)))
    {
        let places_of =
            lines.map(|line| mask_where(line.cells(), |cell| position.marks(cell).contains(digit)));
        for base in choices(
            mask_where(&places_of, |places| places.count_ones() >= 2),
            size,
        ) {
            let (cells, all) = (
                position.places(digit) & members(&lines, base).collect(),
                members(&places_of, base).fold(0, |all, places| all | places),
            );
            // One of the three lines through the fins' box is a victim's cover line, so fins lie in at most two.
            for cover in choices(all, size).take_while(|_| all.count_ones() <= size + 2) {
                let covered: CellSet = members(&crossing, cover).collect();
                let (fins, fewest) = (
                    cells - covered,
                    members(&places_of, base)
                        .map(|places| (places & cover).count_ones())
                        .min(),
                );
                let victims =
                    position.pencilled((covered & fins.common_peers()) - cells, digit.into());
                if !fins.is_empty() && !victims.is_empty() && fewest > Some(0) {
                    let reason = Reason::Finned {
                        base: members(&lines, base).collect(),
                        cover: members(&crossing, cover).collect(),
                        fins,
                    };
                    finds.keep(
                        Step::new(
                            if fewest == Some(1) { sashimi } else { finned },
                            cells,
                            digit.into(),
                            reason,
                        )
                        .removing(victims),
                    );
                }
            }
        }
    }
}
