//! A position as chains see it: numbered candidates, each in four houses.

use std::ops::{BitAnd, BitOrAssign};
use std::sync::OnceLock;

use super::{Nine, Position};
use crate::grid::board::ones;
use crate::grid::{Value, Values};
use crate::techniques::cell_set::Cell;
use crate::techniques::geometry::Geometry;
use crate::techniques::geometry::Unit;
use crate::techniques::inference::{Candidate, House};
use crate::techniques::position::slot;
use crate::techniques::standard::Standard;

/// A candidate's number in a graph.
pub(super) type Id = usize;
/// A house's number: 81 cells, then nine digits for each unit.
pub(super) type HouseId = usize;

pub(super) const HOUSES: usize = 81 + 9 * 27;
/// Room for every candidate, since pencil marks can make a puzzle proper with no clue at all.
const WORDS: usize = 729usize.div_ceil(64);

#[derive(Clone, Copy, Default, PartialEq)]
pub(super) struct IdSet([u64; WORDS]);

impl IdSet {
    pub fn insert(&mut self, id: Id) {
        self.0[id / 64] |= 1 << (id % 64);
    }

    pub fn contains(&self, id: Id) -> bool {
        self.0[id / 64] >> (id % 64) & 1 == 1
    }

    pub fn remove(&mut self, id: Id) {
        self.0[id / 64] &= !(1 << (id % 64));
    }

    pub fn len(&self) -> usize {
        self.0.iter().map(|word| word.count_ones() as usize).sum()
    }

    pub fn is_empty(&self) -> bool {
        self.0.iter().fold(0, |all, word| all | word) == 0
    }

    pub fn without(mut self, other: &Self) -> Self {
        self.0
            .iter_mut()
            .zip(other.0)
            .for_each(|(word, other)| *word &= !other);
        self
    }

    pub fn iter(self) -> impl Iterator<Item = Id> {
        ones(self.0)
    }
}

impl FromIterator<Id> for IdSet {
    fn from_iter<I: IntoIterator<Item = Id>>(ids: I) -> Self {
        let mut set = Self::default();
        ids.into_iter().for_each(|id| set.insert(id));
        set
    }
}

impl BitOrAssign<&Self> for IdSet {
    fn bitor_assign(&mut self, other: &Self) {
        self.0
            .iter_mut()
            .zip(other.0)
            .for_each(|(word, other)| *word |= other);
    }
}

impl BitAnd for IdSet {
    type Output = Self;

    fn bitand(self, other: Self) -> Self {
        Self(std::array::from_fn(|i| self.0[i] & other.0[i]))
    }
}

/// A candidate's rivals, in order.
#[derive(Clone, Copy, Default)]
pub(super) struct Rivals {
    ids: [u16; 28],
    count: usize,
}

impl Rivals {
    pub fn ids(&self) -> impl Iterator<Item = Id> {
        self.ids[..self.count].iter().map(|&id| id.into())
    }

    fn push(&mut self, id: Id) {
        self.ids[self.count] = id as u16;
        self.count += 1;
    }
}

/// How ties between chains are broken, which affects their sizes.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Order {
    /// Cells with many candidates tend to come first, and rivals go by number. Released ratings rely on this.
    Plain,
    /// As in Sudoku Explainer, any cell may come first and rivals go house by house. Nested chains are
    /// long enough for that to matter.
    Explainer,
}

pub(super) struct Graph {
    pub candidates: Vec<Candidate>,
    pub all: IdSet,
    /// Each candidate's houses: its cell, its box, then its two lines.
    pub houses: Vec<[HouseId; 4]>,
    /// Each candidate's place in each of its houses, as a bit: its digit in a cell, or its cell in a unit.
    pub places: Vec<[Nine; 4]>,
    /// By house: its candidates in rising order, and how many they are.
    members: Vec<([u16; 9], usize)>,
    /// The candidate at each place of each house.
    seats: Vec<[u16; 16]>,
    order: Order,
    rivals: [OnceLock<Vec<IdSet>>; 2],
    lists: [OnceLock<Vec<Rivals>>; 2],
}

impl Graph {
    /// Numbers the candidates in reading order.
    pub fn new(position: &Position) -> Self {
        Self::of(position.pencilled(position.empty(), Values::up_to(9))).seated()
    }

    fn of(candidates: Vec<Candidate>) -> Self {
        let mut members = vec![([0; 9], 0); HOUSES];
        let houses_of = |(id, Candidate { cell, digit }): (Id, &Candidate)| {
            let [row, column, square] =
                [0, 1, 2].map(|kind| 81 + 9 * Standard.seats(*cell)[kind].0.index() + slot(*digit));
            let houses = [cell.index(), square, row, column];
            for house in houses {
                let (ids, count) = &mut members[house];
                ids[*count] = id as u16;
                *count += 1;
            }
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
        let plain = Self::of(position.pencilled(position.empty(), Values::up_to(9)));
        let colours = plain.distinct_colours();
        let mut ids: Vec<Id> = (0..colours.len()).collect();
        ids.sort_by_cached_key(|&id| {
            let cell = plain
                .members(plain.houses[id][0])
                .map(|other| colours[other])
                .min();
            (
                if order == Order::Plain {
                    cell
                } else {
                    cell.map(mix)
                },
                colours[id],
            )
        });
        let mut graph = Self {
            order,
            ..Self::of(ids.iter().map(|&id| plain.candidates[id]).collect())
        };
        for houses in &mut graph.houses {
            houses[2..].sort_by_key(|&house| graph.members[house]);
        }
        graph.seated()
    }

    fn seated(mut self) -> Self {
        self.seats = vec![[0; 16]; HOUSES];
        self.places.reserve(self.candidates.len());
        for (id, (Candidate { cell, digit }, houses)) in
            self.candidates.iter().zip(&self.houses).enumerate()
        {
            let [in_row, in_column, in_box] =
                [0, 1, 2].map(|kind| Standard.seats(*cell)[kind].1.trailing_zeros() as usize);
            self.places.push(houses.map(|house| {
                let place = [slot(*digit), in_row, in_column, in_box][house / 81];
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
            let sum = |house| {
                self.members(house)
                    .fold(0u64, |sum, id| sum.wrapping_add(mix(colours[id])))
            };
            let sums: Vec<u64> = (0..HOUSES).map(sum).collect();
            for (colour, houses) in colours.iter_mut().zip(&self.houses) {
                let [cell, square, a, b] = houses.map(|house| mix(sums[house]));
                *colour = [cell, square, a.wrapping_add(b)]
                    .into_iter()
                    .fold(*colour, |hash, part| mix(hash ^ part));
            }
            let mut sorted = colours.clone();
            sorted.sort_unstable();
            let Some(&[tied, _]) = sorted.windows(2).find(|pair| pair[0] == pair[1]) else {
                return colours;
            };
            sorted.dedup();
            if sorted.len() == std::mem::replace(&mut classes, sorted.len()) {
                colours
                    .iter_mut()
                    .filter(|colour| **colour == tied)
                    .take(1)
                    .for_each(|colour| *colour = !*colour);
            }
        }
    }

    pub fn ids(&self) -> std::ops::Range<Id> {
        0..self.candidates.len()
    }

    pub fn members(&self, house: HouseId) -> impl ExactSizeIterator<Item = Id> + Clone {
        let (ids, count) = &self.members[house];
        ids[..*count].iter().map(|&id| id.into())
    }

    /// Each candidate's rivals, which cannot be true together with it. With `one_digit`, only those of its digit.
    pub fn rivals(&self, one_digit: bool) -> &[IdSet] {
        self.rivals[usize::from(one_digit)].get_or_init(|| {
            let (mut all, houses) = if one_digit {
                (vec![IdSet::default(); self.candidates.len()], 81..HOUSES)
            } else {
                (self.rivals(true).to_vec(), 0..81)
            };
            for members in houses
                .map(|house| self.members(house))
                .filter(|members| members.len() > 1)
            {
                let set = IdSet::from_iter(members.clone());
                members.for_each(|id| all[id] |= &set);
            }
            all.iter_mut().zip(0..).for_each(|(set, id)| set.remove(id));
            all
        })
    }

    /// One candidate's rivals, in the graph's order.
    pub fn rivals_in_order(&self, id: Id, one_digit: bool) -> Rivals {
        let (mut rivals, mut left) = (Rivals::default(), self.rivals(one_digit)[id]);
        if self.order == Order::Plain {
            left.iter().for_each(|rival| rivals.push(rival));
            return rivals;
        }
        for rival in self.houses[id]
            .iter()
            .flat_map(|&house| self.members(house))
        {
            if left.contains(rival) {
                left.remove(rival);
                rivals.push(rival);
            }
        }
        rivals
    }

    pub fn rival_lists(&self, one_digit: bool) -> &[Rivals] {
        self.lists[usize::from(one_digit)].get_or_init(|| {
            self.ids()
                .map(|id| self.rivals_in_order(id, one_digit))
                .collect()
        })
    }
}

/// A hash that must never vary with platform or version, since ratings depend on it.
pub(super) fn mix(value: u64) -> u64 {
    (value ^ value >> 29)
        .wrapping_add(1)
        .wrapping_mul(0x9e37_79b9_7f4a_7c15)
        .rotate_left(32)
}

pub(super) fn house(id: HouseId) -> House {
    match id.checked_sub(81) {
        None => House::Cell(Cell(id as u16)),
        Some(index) => House::Unit(Unit(index as u16 / 9), 1 + (index % 9) as Value),
    }
}
