//! A position as chains see it: numbered candidates, each in four houses.

use std::sync::OnceLock;

use super::prelude::*;
use crate::grid::Bits;

/// A candidate's number in a graph.
pub type Id = usize;

/// It has room for every candidate, since pencil marks can make a puzzle proper with no clue at all.
pub type IdSet = Bits<Id, u64, { 729usize.div_ceil(64) }>;

/// A set of up to nine things or places, a bit for each.
pub type Nine = u16;

/// A house's number: 81 cells, then nine digits for each unit.
pub type HouseId = usize;

pub const HOUSES: usize = 81 + 9 * 27;

/// A candidate's rivals: up to eight in its cell, and one in each peer.
pub type Rivals = IdList<28>;

/// How ties between chains are broken, which affects their sizes.
#[derive(Clone, Copy, PartialEq)]
pub enum Order {
    /// Cells with many candidates tend to come first, and rivals go by number. Released ratings rely on this.
    Plain,
    /// As in Sudoku Explainer, any cell may come first and rivals go house by house. Nested chains are
    /// long enough for that to matter.
    Explainer,
}

pub struct Graph {
    pub candidates: Vec<Candidate>,
    pub all: IdSet,
    /// Each candidate's houses: its cell, its box, then its two lines.
    pub houses: Vec<[HouseId; 4]>,
    /// Each candidate's place in each of its houses, as a bit: its digit in a cell, or its cell in a unit.
    pub places: Vec<[Nine; 4]>,
    /// Each house's candidates, in rising order.
    members: Vec<IdList<9>>,
    /// The candidate at each place of each house.
    seats: Vec<[u16; 16]>,
    order: Order,
    rivals: [OnceLock<Vec<IdSet>>; 2],
    lists: [OnceLock<Vec<Rivals>>; 2],
}

impl Graph {
    /// Numbers the candidates in reading order.
    pub fn new(position: &Position) -> Self {
        Self::of(position.candidates()).seated()
    }

    fn of(candidates: Vec<Candidate>) -> Self {
        let mut members = vec![IdList::EMPTY; HOUSES];
        let houses_of = |(id, &Candidate { cell, digit }): (Id, &Candidate)| {
            let house = |kind: usize| 81 + 9 * Standard.seats(cell)[kind].0.index() + slot(digit);
            let [row, column, square] = [0, 1, 2].map(house);
            let houses = [cell.index(), square, row, column];
            houses.iter().for_each(|&house| members[house].push(id));
            houses
        };
        let houses = candidates.iter().enumerate().map(houses_of).collect();
        Self {
            all: (0..candidates.len()).collect(),
            candidates,
            houses,
            places: Vec::new(),
            members,
            seats: Vec::new(),
            order: Order::Plain,
            rivals: Default::default(),
            lists: Default::default(),
        }
    }

    /// Numbers the candidates in an order that relabelling, transposing or permuting the puzzle does
    /// not change, so that a search which depends on the order gives equivalent puzzles one result.
    pub fn canonical(position: &Position, order: Order) -> Self {
        let plain = Self::of(position.candidates());
        let colours = plain.distinct_colours();
        let mut ids = Vec::from_iter(0..colours.len());
        ids.sort_by_cached_key(|&id| {
            let in_cell = plain.members(plain.houses[id][0]);
            let cell = in_cell.map(|other| colours[other]).min();
            match order {
                Order::Plain => (cell, colours[id]),
                Order::Explainer => (cell.map(mix), colours[id]),
            }
        });
        let mut graph = Self::of(ids.iter().map(|&id| plain.candidates[id]).collect());
        graph.order = order;
        for houses in &mut graph.houses {
            houses[2..].sort_by_key(|&house| graph.members[house]);
        }
        graph.seated()
    }

    fn seated(mut self) -> Self {
        self.seats = vec![[0; 16]; HOUSES];
        self.places.reserve(self.candidates.len());
        for (id, &Candidate { cell, digit }) in self.candidates.iter().enumerate() {
            let seat = |kind: usize| Standard.seats(cell)[kind].1.trailing_zeros() as usize;
            let places = [slot(digit), seat(0), seat(1), seat(2)];
            self.places.push(self.houses[id].map(|house| {
                let place = places[house / 81];
                self.seats[house][place] = id as u16;
                1 << place
            }));
        }
        self
    }

    /// The candidate in the first of these places of a house.
    pub fn first_at(&self, house: HouseId, places: Nine) -> Id {
        self.seats[house][places.trailing_zeros() as usize % 16].into()
    }

    /// Colour refinement: each candidate's colour is hashed with those of its houses, until all differ.
    /// Candidates that stay alike are symmetric, so it does not matter which is singled out.
    fn distinct_colours(&self) -> Vec<u64> {
        let mut colours = vec![0u64; self.candidates.len()];
        let mut classes = 0;
        loop {
            let add = |sum: u64, id: Id| sum.wrapping_add(mix(colours[id]));
            let sums = Vec::from_iter((0..HOUSES).map(|house| self.members(house).fold(0, add)));
            for (colour, houses) in colours.iter_mut().zip(&self.houses) {
                let [cell, square, a, b] = houses.map(|house| mix(sums[house]));
                for part in [cell, square, a.wrapping_add(b)] {
                    *colour = mix(*colour ^ part);
                }
            }
            let mut sorted = colours.clone();
            sorted.sort_unstable();
            let Some(&[tied, _]) = sorted.windows(2).find(|pair| pair[0] == pair[1]) else {
                return colours;
            };
            sorted.dedup();
            if sorted.len() == std::mem::replace(&mut classes, sorted.len())
                && let Some(first) = colours.iter_mut().find(|colour| **colour == tied)
            {
                *first = !tied;
            }
        }
    }

    pub fn members(&self, house: HouseId) -> impl ExactSizeIterator<Item = Id> + Clone {
        self.members[house].iter()
    }

    /// Each candidate's rivals, which cannot be true together with it. With `one_digit`, only those of its digit.
    pub fn rivals(&self, one_digit: bool) -> &[IdSet] {
        self.rivals[usize::from(one_digit)].get_or_init(|| {
            let (mut all, houses) = match one_digit {
                true => (vec![IdSet::NONE; self.candidates.len()], 81..HOUSES),
                false => (self.rivals(true).to_vec(), 0..81),
            };
            for house in houses.filter(|&house| self.members(house).len() > 1) {
                let set = IdSet::from_iter(self.members(house));
                self.members(house).for_each(|id| all[id] |= &set);
            }
            all.iter_mut().zip(0..).for_each(|(set, id)| set.remove(id));
            all
        })
    }

    /// One candidate's rivals, in the graph's order.
    pub fn rivals_in_order(&self, id: Id, one_digit: bool) -> Rivals {
        let (mut rivals, mut left) = (Rivals::EMPTY, self.rivals(one_digit)[id]);
        if self.order == Order::Plain {
            left.iter().for_each(|rival| rivals.push(rival));
            return rivals;
        }
        for rival in self.houses[id].iter().flat_map(|&own| self.members(own)) {
            if left.contains(rival) {
                left.remove(rival);
                rivals.push(rival);
            }
        }
        rivals
    }

    pub fn rival_lists(&self, one_digit: bool) -> &[Rivals] {
        let list = |id| self.rivals_in_order(id, one_digit);
        let lists = || (0..self.candidates.len()).map(list).collect();
        self.lists[usize::from(one_digit)].get_or_init(lists)
    }
}

/// A hash that must never vary with platform or version, since ratings depend on it.
pub fn mix(value: u64) -> u64 {
    let folded = (value ^ value >> 29).wrapping_add(1);
    folded.wrapping_mul(0x9e37_79b9_7f4a_7c15).rotate_left(32)
}

pub fn house(id: HouseId) -> House {
    match id.checked_sub(81) {
        None => House::Cell(Cell(id as u16)),
        Some(index) => House::Unit(Unit(index as u16 / 9), 1 + (index % 9) as Value),
    }
}

/// Up to `N` candidates in order, and how many they are.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub struct IdList<const N: usize>([u16; N], usize);

impl<const N: usize> IdList<N> {
    pub const EMPTY: Self = Self([0; N], 0);

    pub fn push(&mut self, id: Id) {
        self.0[self.1] = id as u16;
        self.1 += 1;
    }

    pub fn iter(&self) -> impl ExactSizeIterator<Item = Id> + Clone {
        self.0[..self.1].iter().map(|&id| id.into())
    }
}
