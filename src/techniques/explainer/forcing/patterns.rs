//! The patterns that a chain may use. All rest on one argument: if the remaining candidates of one or
//! two houses lie within as many cover houses, the other candidates of the cover houses are false.

use std::array::from_fn;
use std::sync::Arc;

use crate::techniques::explainer::prelude::*;

/// Houses are numbered kind by kind, 81 of each.
type Kind = usize;
const CELL: Kind = 0;
const ROW: Kind = 1;
const COLUMN: Kind = 2;
const BOX: Kind = 3;

struct Patterns<'a> {
    graph: &'a Graph,
    view: &'a View,
    found: Eliminations,
}

/// The eliminations of the first kind of pattern that has any.
pub fn eliminations(graph: &Graph, view: &View) -> Eliminations {
    let found = Vec::new();
    let mut patterns = Patterns { graph, view, found };
    for find in [
        Patterns::intersections,
        Patterns::hidden_pairs,
        Patterns::naked_pairs,
        Patterns::x_wings,
    ] {
        if patterns.found.is_empty() {
            find(&mut patterns);
        }
    }
    // Houses are searched in reading order; sort so that the result does not depend on that order.
    let key = |id, needs: IdSet| (id, needs.len(), Vec::from_iter(needs.iter()));
    let mut found = patterns.found;
    found.sort_by_cached_key(|(id, lemma)| key(*id, lemma.needs));
    found
}

impl Patterns<'_> {
    fn intersections(&mut self) {
        const ACROSS: [Nine; 3] = [0o7, 0o70, 0o700];
        const DOWN: [Nine; 3] = [0o111, 0o222, 0o444];
        for (technique, kind, cover, thirds) in [
            (Pointing, BOX, ROW, ACROSS),
            (Pointing, BOX, COLUMN, DOWN),
            (Claiming, ROW, BOX, ACROSS),
            (Claiming, COLUMN, BOX, ACROSS),
        ] {
            for base in 81 * kind..81 * (kind + 1) {
                let places = self.view.houses[base];
                let [a, b, c] = thirds.map(|third| u8::from(places & third != 0));
                if (a + b + c == 1) & !is_one(places) {
                    self.add(technique, &[base], &[self.crossing(base, places, cover)]);
                }
            }
        }
    }

    fn hidden_pairs(&mut self) {
        for unit in 9..36 {
            self.pairs(HiddenPair, from_fn(|digit| 9 * unit + digit), CELL);
        }
    }

    fn naked_pairs(&mut self) {
        for unit in 0..27 {
            let cells = from_fn(|place| Standard.cells(Unit(unit))[place].index());
            self.pairs(NakedPair, cells, ROW + usize::from(unit / 9));
        }
    }

    fn x_wings(&mut self) {
        for (kind, cover) in [(ROW, COLUMN), (COLUMN, ROW)] {
            for digit in 0..9 {
                self.pairs(XWing, from_fn(|line| 81 * kind + 9 * line + digit), cover);
            }
        }
    }

    /// Adds a pattern for any two of these houses that are left with the same two places.
    #[inline(always)]
    fn pairs(&mut self, technique: Technique, houses: [HouseId; 9], cover: Kind) {
        let left = houses.map(|house| self.view.houses[house]);
        let twos = mask_where(&left, |places| is_one(places & places.wrapping_sub(1)));
        for first in members(twos) {
            let (base, places) = (houses[first], left[first]);
            let later = mask_where(&left, |other| other == places) >> first >> 1;
            for second in members(later) {
                let covers =
                    [places, places & (places - 1)].map(|at| self.crossing(base, at, cover));
                self.add(technique, &[base, houses[first + 1 + second]], &covers);
            }
        }
    }

    /// The house of this `kind` that crosses `house` at the first of `places`.
    fn crossing(&self, house: HouseId, places: Nine, kind: Kind) -> HouseId {
        let [cell, square, a, b] = self.graph.houses[self.graph.first_at(house, places)];
        [cell, a.min(b), a.max(b), square][kind]
    }

    fn add(&mut self, technique: Technique, bases: &[HouseId], covers: &[HouseId]) {
        let (graph, view) = (self.graph, self.view);
        let count = |houses: &[_]| -> usize { houses.iter().map(|&own| view.count(own)).sum() };
        if count(covers) == count(bases) {
            return;
        }
        let [base, cover] = [bases, covers]
            .map(|houses| IdSet::from_iter(houses.iter().flat_map(|&house| graph.members(house))));
        let cells = |ids: IdSet| Cells::from_iter(ids.iter().map(|id| graph.candidates[id].cell));
        let needs = base - cover;
        let digits = needs.iter().map(|id| graph.candidates[id].digit).collect();
        let gone = Region::new(cells(needs), digits);
        let because = Because::Pattern(technique, cells(base - view.known[0]), gone);
        let lemma = Arc::new(Lemma {
            needs,
            identity: 0,
            size: 0,
            argument: Argument::Pattern(because),
        });
        for victim in (cover - base - view.known[0]).iter() {
            self.found.push((victim, Arc::clone(&lemma)));
        }
    }
}
