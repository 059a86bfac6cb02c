//! Short chains of almost locked sets: cells of a unit that have one digit more than they need, so
//! that if they lose one they must use all the others.

use crate::techniques::prelude::*;

struct Set<G: Geometry> {
    region: Region<G::Cells>,
    /// For each digit, the cells that have it as a candidate and see all its places in the set.
    seen: G::Table<G::Cells, 9>,
}

pub fn xz<G: Geometry>(position: &Position<G>, _: Technique, finds: &mut Finds<G>) {
    let sets = sets(position, finds);
    for (at, b) in sets.iter().enumerate() {
        for a in &sets[..at] {
            let mut joints = restricted(position, a, b).iter();
            let Some(x) = joints.next() else { continue };
            if let Some(z) = joints.next() {
                let chain = chain(position, &[a, b], &[z, x, z]);
                finds.keep(Deduction::of_loop(AlsXz, chain, position));
            } else if let Some(chains) = open_chains(position, &[a, b], &[x]) {
                finds.keep(Deduction::of_ends(AlsXz, chains, position));
            }
        }
    }
}

pub fn xy_wing<G: Geometry>(position: &Position<G>, _: Technique, finds: &mut Finds<G>) {
    let sets = sets(position, finds);
    for pivot in &sets {
        let mut wings = Vec::new();
        for wing in &sets {
            wings.extend(restricted(position, pivot, wing).iter().map(|x| (wing, x)));
        }
        for (at, &(b, y)) in wings.iter().enumerate() {
            for &(a, x) in &wings[..at] {
                let differ = x != y && !a.region.cells.is_within(b.region.cells);
                if differ && let Some(chains) = open_chains(position, &[a, pivot, b], &[x, y]) {
                    finds.keep(Deduction::of_ends(AlsXyWing, chains, position));
                }
            }
        }
    }
}

fn sets<G: Geometry>(position: &Position<G>, finds: &Finds<G>) -> Vec<Set<G>> {
    // Larger sets are the complements of hidden ones, and too hard to see for a hint.
    let most = if finds.wants_all() { 8 } else { 5 };
    let set = |region: Region<G::Cells>| {
        let mut seen = G::table(G::Cells::NONE, position.grid.side());
        for digit in region.digits.iter() {
            let places = position.places(digit);
            seen[slot(digit)] = position.grid.common_peers(region.cells & places) & places;
        }
        Set { region, seen }
    };
    Vec::from_iter(position.almost_locked(most).into_iter().map(set))
}

/// The digits that only one of two sets can have.
fn restricted<G: Geometry>(position: &Position<G>, a: &Set<G>, b: &Set<G>) -> Values {
    let places = |digit| b.region.cells & position.places(digit);
    let sees_all = |&digit: &_| places(digit).is_within(a.seen[slot(digit)]);
    let common = a.region.digits & b.region.digits;
    common.iter().filter(sees_all).collect()
}

/// The chain through these sets, each of which links one of `digits` to the next.
fn chain<G: Geometry>(position: &Position<G>, sets: &[&Set<G>], digits: &[Value]) -> Chain<G> {
    let link = |at: usize| position.link_in(sets[at].region, [digits[at], digits[at + 1]]);
    linked((0..sets.len()).map(link))
}

/// Each digit common to the first and last sets, apart from the `joints`, must be in one of the two.
/// Gives a chain for each of which that removes any.
fn open_chains<G: Geometry>(
    position: &Position<G>,
    sets: &[&Set<G>],
    joints: &[Value],
) -> Option<Vec<Chain<G>>> {
    let (first, last) = (sets[0], sets[sets.len() - 1]);
    let common = (first.region.digits & last.region.digits) - joints.iter().copied().collect();
    let has_victim = |&end: &Value| first.seen[slot(end)].intersects(last.seen[slot(end)]);
    let chain = |end| chain(position, sets, &[&[end], joints, &[end]].concat());
    let chains = Vec::from_iter(common.iter().filter(has_victim).map(chain));
    (!chains.is_empty()).then_some(chains)
}
