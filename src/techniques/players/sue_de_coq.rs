//! Sue de Coq. Cells where a box and a line cross take partners from the rest of each. If none of their
//! digits can stand twice among them, and there are as many digits as cells, every digit is used.

use crate::techniques::prelude::*;

pub fn find<G: Geometry>(position: &Position<G>, _: Technique, finds: &mut Finds<G>) {
    let grid = position.grid;
    // In a larger grid there are too many partners to try them all.
    let most = if grid.side() <= 9 { 9 } else { 5 };
    // A partner must use up more of the core's digits than it brings of its own, and leave some for the other.
    let partners = |core: Region<G::Cells>, unit| {
        let leaves_some = |digits: Values| !(core.digits - digits).is_empty();
        let rest = (grid.set(unit) - core.cells).iter();
        let rest = rest.filter(|&cell| leaves_some(position.marks(cell)));
        let mut sets = position.subsets(rest.collect(), most);
        sets.retain(|set| set.cells.len() > (set.digits - core.digits).len());
        sets.retain(|set| leaves_some(set.digits));
        sets
    };
    let crossings = |line| units(grid.boxes()).map(move |square| (line, square));
    for (line, square) in units(grid.lines()).flat_map(crossings) {
        let mut cores = position.subsets(grid.set(line) & grid.set(square), most);
        cores.retain(|core| core.cells.len() >= 2 && core.digits.len() >= core.cells.len() + 2);
        for core in cores {
            let (in_line, in_box) = (partners(core, line), partners(core, square));
            let pairs = |&a| in_box.iter().map(move |&b| (a, b));
            for (a, b) in in_line.iter().flat_map(pairs) {
                let cells = core.cells | a.cells | b.cells;
                let shared = core.digits - a.digits - b.digits;
                if a.cells.intersects(b.cells)
                    || (a.digits & b.digits).intersects(core.digits)
                    || cells.len() != a.digits.len() + b.digits.len() + shared.len()
                {
                    continue;
                }
                let mut victims = Vec::new();
                let units = [(line, a), (square, b)].map(|(unit, own)| {
                    let rest = grid.set(unit) - core.cells - own.cells;
                    victims.extend(position.pencilled(rest, own.digits | shared));
                    (unit, own.digits | shared)
                });
                victims.sort();
                victims.dedup();
                let (marks, digits) = (position.marks_of_each(cells), position.marks_in(cells));
                let reason = Reason::Counted { marks, units };
                finds.keep(Deduction::new(SueDeCoq, cells, digits, reason).removing(victims));
            }
        }
    }
}
