//! A killer's cages, cut from its solution.

use std::cmp::Reverse;

use crate::grid::{Number, Place, Puzzle, Random, Rule};
use crate::techniques::Band;

type Cage = Vec<Place>;

/// How many more cuts are tried in search of one with no single-cell cage.
const TRIES: usize = 20;
/// How many of them an easy puzzle tries anyway, for cages that have only one combination.
const EASY_TRIES: usize = 3;

#[derive(Clone)]
pub(super) struct Cages<'a> {
    solution: &'a Puzzle,
    /// Sizes to grow cages to, each as often as it is listed.
    sizes: &'static [usize],
    is_easy: bool,
    all: Vec<Cage>,
}

impl<'a> Cages<'a> {
    pub fn new(solution: &'a Puzzle, band: Option<Band>, random: &mut Random) -> Self {
        let sizes: &[usize] = match band {
            _ if solution.side() > 9 => &[2, 2, 2, 3],
            Some(Band::Easy) => &[2, 2, 2, 2, 2, 3],
            Some(Band::Medium) => &[2, 2, 2, 3, 3, 4],
            None => &[2, 2, 2, 3, 3, 3, 4, 4, 5],
            Some(_) => &[2, 3, 3, 4, 4, 5, 5, 6],
        };
        let mut cages = Self {
            solution,
            sizes,
            is_easy: band == Some(Band::Easy),
            all: Vec::new(),
        };
        cages.cover(solution.shape.places().collect(), random);
        cages
    }

    /// Cuts the cages at and beside a place afresh. In an easy puzzle, if that `has_failed` to help, the place
    /// becomes a cage by itself, which cannot fail.
    pub fn recut(&mut self, place: Place, has_failed: bool, random: &mut Random) {
        let is_given = self.is_easy && has_failed;
        let beside = self.solution.shape.neighbours(place).filter(|_| !is_given);
        let near = Vec::from_iter(beside.chain([place]));
        let is_near = |cage: &mut Cage| cage.iter().any(|cell| near.contains(cell));
        let mut freed = Vec::from_iter(self.all.extract_if(.., is_near).flatten());
        freed.retain(|&cell| !is_given || cell != place);
        self.all.extend(is_given.then(|| vec![place]));
        self.cover(freed, random);
    }

    fn cover(&mut self, cells: Vec<Place>, random: &mut Random) {
        let singles = |cages: &[Cage]| cages.iter().filter(|cage| cage.len() == 1).count();
        let is_helpful = |cage: &&Cage| self.is_easy && self.has_one_combination(cage);
        let helpful = |cages: &[Cage]| cages.iter().filter(is_helpful).count();
        let flaws = |cages: &Vec<Cage>| (singles(cages), Reverse(helpful(cages)));
        let mut best = self.cut(cells.clone(), random);
        for tried in 0..TRIES {
            if singles(&best) > 0 || self.is_easy && tried < EASY_TRIES {
                best = std::cmp::min_by_key(best, self.cut(cells.clone(), random), flaws);
            }
        }
        self.all.extend(best);
    }

    fn cut(&self, free: Vec<Place>, random: &mut Random) -> Vec<Cage> {
        let shape = self.solution.shape;
        let mut free = random.shuffled(free);
        let mut is_free = vec![false; shape.cells()];
        for &place in &free {
            is_free[shape.index(place)] = true;
        }
        let room = |place, is_free: &[bool]| {
            let around = shape.neighbours(place);
            around.filter(|&next| is_free[shape.index(next)]).count()
        };
        let mut cages = Vec::<Cage>::new();
        // Cages start at the cell with the fewest free neighbours, before it is left isolated.
        while let Some(&first) = free.iter().min_by_key(|&&place| room(place, &is_free)) {
            let size = random.pick(self.sizes).unwrap_or(2);
            let size = size.min(shape.side() / 2 + 1);
            let (mut cage, mut next) = (Vec::new(), Some(first));
            while let Some(place) = next.filter(|_| cage.len() < size) {
                cage.push(place);
                is_free[shape.index(place)] = false;
                let around = cage.iter().flat_map(|&cell| shape.neighbours(cell));
                let fits = |&cell: &Place| is_free[shape.index(cell)] && self.admits(&cage, cell);
                next = random.pick(&Vec::from_iter(around.filter(fits)));
            }
            free.retain(|&place| is_free[shape.index(place)]);
            // A cell that is left alone joins the smallest cage that can take it.
            let hosts = cages.iter_mut().filter(|other| {
                cage.len() == 1
                    && shape.neighbours(first).any(|cell| other.contains(&cell))
                    && self.admits(other, first)
            });
            match hosts.min_by_key(|other| other.len()) {
                Some(other) => other.push(first),
                None => cages.push(cage),
            }
        }
        cages
    }

    fn has_one_combination(&self, cage: &[Place]) -> bool {
        let (count, side) = (cage.len() as Number, self.solution.side() as Number);
        let above_least = self.total(cage) - count * (count + 1) / 2;
        above_least <= 1 || above_least + 1 >= count * (side - count)
    }

    fn admits(&self, cage: &[Place], place: Place) -> bool {
        let value = self.solution.given(place);
        cage.iter().all(|&cell| self.solution.given(cell) != value)
    }

    /// The cages as rules, in reading order.
    pub fn rules(&self) -> Vec<Rule> {
        let mut cages = self.all.clone();
        cages.iter_mut().for_each(|cage| cage.sort());
        cages.sort();
        let rule = |cage: Cage| Rule::named("cage", vec![self.total(&cage)], vec![cage]);
        cages.into_iter().map(rule).collect()
    }

    fn total(&self, cage: &[Place]) -> Number {
        let values = cage.iter().filter_map(|&place| self.solution.given(place));
        values.map(Number::from).sum()
    }
}
