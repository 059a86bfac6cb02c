//! A killer's cages, cut from its solution.

use crate::grid::random::Random;
use crate::grid::rules::{Number, kind_named};
use crate::grid::{Place, Puzzle, Rule};

type Cage = Vec<Place>;

/// Sizes to grow cages to, each as often as it is listed.
pub(super) const USUAL: &[usize] = &[2, 2, 2, 3, 3, 3, 4, 4, 5];
pub(super) const SMALL: &[usize] = &[2, 2, 2, 3];

/// How many more cuts are tried in search of one with no single-cell cage.
const TRIES: usize = 20;

#[derive(Clone)]
pub(super) struct Cages<'a> {
    solution: &'a Puzzle,
    sizes: &'static [usize],
    all: Vec<Cage>,
}

impl<'a> Cages<'a> {
    pub fn new(solution: &'a Puzzle, sizes: &'static [usize], random: &mut Random) -> Self {
        let mut cages = Self {
            solution,
            sizes,
            all: Vec::new(),
        };
        cages.cover(solution.shape.places().collect(), random);
        cages
    }

    /// Cuts the cages at and beside a place afresh.
    pub fn recut(&mut self, place: Place, random: &mut Random) {
        let near = Vec::from_iter(self.solution.shape.neighbours(place).chain([place]));
        let freed = self
            .all
            .extract_if(.., |cage| cage.iter().any(|cell| near.contains(cell)));
        let freed = freed.flatten().collect();
        self.cover(freed, random);
    }

    fn cover(&mut self, cells: Vec<Place>, random: &mut Random) {
        let singles = |cages: &[Cage]| cages.iter().filter(|cage| cage.len() == 1).count();
        let mut best = self.cut(cells.clone(), random);
        for _ in 0..TRIES {
            if singles(&best) > 0 {
                best = std::cmp::min_by_key(best, self.cut(cells.clone(), random), |cages| {
                    singles(cages)
                });
            }
        }
        self.all.extend(best);
    }

    fn cut(&self, free: Vec<Place>, random: &mut Random) -> Vec<Cage> {
        let (shape, mut free, mut cages) = (
            self.solution.shape,
            random.shuffled(free),
            Vec::<Cage>::new(),
        );
        let mut is_free = vec![false; shape.cells()];
        free.iter()
            .for_each(|&place| is_free[shape.index(place)] = true);
        let room = |place, is_free: &[bool]| {
            shape
                .neighbours(place)
                .filter(|&next| is_free[shape.index(next)])
                .count()
        };
        // Cages start at the cell with the fewest free neighbours, before it is left isolated.
        while let Some(&first) = free.iter().min_by_key(|&&place| room(place, &is_free)) {
            let (mut cage, size) = (
                Vec::new(),
                random
                    .pick(self.sizes)
                    .unwrap_or(2)
                    .min(shape.side() / 2 + 1),
            );
            let mut next = Some(first);
            while let Some(place) = next.filter(|_| cage.len() < size) {
                cage.push(place);
                is_free[shape.index(place)] = false;
                let around = cage.iter().flat_map(|&cell| shape.neighbours(cell));
                next =
                    random.pick(&Vec::from_iter(around.filter(|&cell| {
                        is_free[shape.index(cell)] && self.admits(&cage, cell)
                    })));
            }
            free.retain(|&place| is_free[shape.index(place)]);
            let can_take = |other: &&mut Cage| {
                shape.neighbours(first).any(|cell| other.contains(&cell))
                    && self.admits(other, first)
            };
            match cages
                .iter_mut()
                .filter(|_| cage.len() == 1)
                .filter(can_take)
                .min_by_key(|other| other.len())
            {
                Some(other) => other.push(first),
                None => cages.push(cage),
            }
        }
        cages
    }

    fn admits(&self, cage: &[Place], place: Place) -> bool {
        cage.iter()
            .all(|&cell| self.solution.given(cell) != self.solution.given(place))
    }

    /// The cages as rules, in reading order.
    pub fn rules(&self) -> Vec<Rule> {
        let mut cages = self.all.clone();
        cages.iter_mut().for_each(|cage| cage.sort());
        cages.sort();
        let rule = |cage: Cage| {
            let total = cage
                .iter()
                .filter_map(|&place| self.solution.given(place))
                .map(Number::from)
                .sum();
            Some(Rule::new(kind_named("cage")?, vec![total], vec![cage]))
        };
        cages.into_iter().filter_map(rule).collect()
    }
}
