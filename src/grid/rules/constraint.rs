//! The few kinds of constraint in which every rule is stated to a solver.

use crate::grid::{Place, Shape, Value, Values};

/// A value or a total, in the signed type that rules calculate with.
pub(crate) type Number = i32;

/// For each value of one cell, the values that another cell may then hold.
pub(crate) type Table = [Values; 1 + *Shape::SIDES.end()];

/// What an automaton remembers of the cells that it has read. It starts with zeros.
pub(crate) type Memory = [Number; 2];

/// An automaton's memory after it reads a number in the cell with this index, or `None` if it rejects that.
pub(crate) type Transition = Box<dyn Fn(Memory, usize, Number) -> Option<Memory>>;

/// The largest side for which every set of values is tried.
const LARGEST_BY_CASES: usize = 12;

pub(crate) enum Constraint {
    Within(Place, Values),
    Distinct(Vec<Place>),
    Pair([Place; 2], Table),
    /// Each cell exceeds the one before it by at least this much.
    Rising(Vec<Place>, Number),
    /// The cells' values, each times its weight, add up to the total.
    Sum(Vec<(Place, Number)>, Number),
    Automaton(Vec<Place>, Transition),
    /// Cells that are also stated to be distinct fit one of these cases, each of which has the values that make a total, and what every cell may hold.
    Cases(Vec<Place>, Vec<(Values, Vec<Values>)>),
    /// Cells that are also stated to be distinct hold one of these sets.
    OneOf(Vec<Place>, Vec<Values>),
    /// All the constraints of at least one branch hold.
    Either(Vec<Vec<Constraint>>),
}

impl Constraint {
    /// The cells that it is on, each once.
    pub fn places(&self) -> Vec<Place> {
        let all = match self {
            Self::Within(place, _) => vec![*place],
            Self::Either(branches) => branches.iter().flatten().flat_map(Self::places).collect(),
            Self::Pair(places, _) => places.to_vec(),
            Self::Sum(terms, _) => terms.iter().map(|term| term.0).collect(),
            Self::Distinct(places)
            | Self::Rising(places, _)
            | Self::Automaton(places, _)
            | Self::Cases(places, ..)
            | Self::OneOf(places, _) => places.clone(),
        };
        let mut once = Vec::with_capacity(all.len());
        for place in all {
            once.extend((!once.contains(&place)).then_some(place));
        }
        once
    }
}

/// The constraints so far, and the ways to add one.
pub(crate) struct Constraints {
    side: usize,
    pub all: Vec<Constraint>,
}

impl Constraints {
    pub fn new(side: usize) -> Self {
        let all = Vec::new();
        Self { side, all }
    }

    fn values(&self, test: impl Fn(Number) -> bool) -> Values {
        let all = 1..=self.side as Value;
        all.filter(|&value| test(value.into())).collect()
    }

    pub fn each(&mut self, places: &[Place], test: impl Fn(Number) -> bool) {
        let values = self.values(test);
        let within = |&place| Constraint::Within(place, values);
        self.all.extend(places.iter().map(within));
    }

    pub fn distinct(&mut self, places: &[Place]) {
        self.all.push(Constraint::Distinct(places.into()));
    }

    pub fn each_distinct(&mut self, groups: Vec<impl Into<Vec<Place>>>) {
        let groups = groups.into_iter().map(Into::into);
        self.all.extend(groups.map(Constraint::Distinct));
    }

    /// At least one of the branches holds, which `state` gives for the `choices`. There must be a choice.
    pub fn either<T>(&mut self, choices: &[T], state: impl Fn(&T, &mut Self)) {
        let mut branches = Vec::from_iter(choices.iter().map(|choice| {
            let mut branch = Self::new(self.side);
            state(choice, &mut branch);
            branch.all.retain(|own| !own.places().is_empty());
            branch.all
        }));
        match &mut branches[..] {
            [only] => self.all.append(only),
            several if several.iter().any(Vec::is_empty) => {}
            _ => self.all.push(Constraint::Either(branches)),
        }
    }

    pub fn pairs(&mut self, pairs: &[[Place; 2]], test: impl Fn(Number, Number) -> bool) {
        let mut table = Table::default();
        for (first, allowed) in (1..).zip(&mut table[1..=self.side]) {
            *allowed = self.values(|second| test(first, second));
        }
        let pairs = pairs.iter().map(|&pair| Constraint::Pair(pair, table));
        self.all.extend(pairs);
    }

    /// Requires `test` of each place and the one `apart` places after it.
    pub fn along(&mut self, places: &[Place], apart: usize, test: impl Fn(Number, Number) -> bool) {
        let pairs = places.windows(apart + 1).map(|run| [run[0], run[apart]]);
        self.pairs(&Vec::from_iter(pairs), test);
    }

    pub fn rising(&mut self, places: &[Place], by: Number) {
        self.all.push(Constraint::Rising(places.into(), by));
    }

    /// Requires `test` of each place and every later one.
    pub fn among(&mut self, places: &[Place], test: impl Fn(Number, Number) -> bool) {
        let up_to = |later: usize| (0..later).map(move |earlier| [places[earlier], places[later]]);
        self.pairs(&Vec::from_iter((0..places.len()).flat_map(up_to)), test);
    }

    pub fn weighted(&mut self, terms: impl IntoIterator<Item = (Place, Number)>, total: Number) {
        self.all.push(Constraint::Sum(Vec::from_iter(terms), total));
    }

    pub fn sum(&mut self, places: &[Place], total: Number) {
        self.weighted(places.iter().map(|&place| (place, 1)), total);
    }

    /// Every group has the same total.
    pub fn equal_sums<'a>(&mut self, groups: impl IntoIterator<Item = &'a [Place]>) {
        // Each group is equated with the shortest, which narrows it most.
        let mut groups = Vec::from_iter(groups);
        groups.sort_by_key(|group| group.len());
        let times = |places: &'a [Place], weight| places.iter().map(move |&place| (place, weight));
        for group in groups.iter().skip(1) {
            self.weighted(times(group, 1).chain(times(groups[0], -1)), 0);
        }
    }

    /// An automaton reads the places in order, and ends with a memory that it `accepts`.
    pub fn automaton(
        &mut self,
        places: &[Place],
        next: impl Fn(Memory, usize, Number) -> Option<Memory> + 'static,
        accepts: impl Fn(Memory) -> bool + 'static,
    ) {
        let last = places.len() - 1;
        let transition = Box::new(move |memory, index, number| {
            next(memory, index, number).filter(|&memory| index < last || accepts(memory))
        });
        let automaton = Constraint::Automaton(places.into(), transition);
        self.all.push(automaton);
    }

    /// The sets of values that pass a test. `None` in a large grid, where there are too many to try.
    pub fn sets(&self, test: impl Fn(Values) -> bool) -> Option<Vec<Values>> {
        let all = (0..1 << self.side).map(|bits| Values(bits << 1));
        (self.side <= LARGEST_BY_CASES).then(|| all.filter(|&set| test(set)).collect())
    }

    pub fn sets_making(&self, total: Number) -> Option<Vec<Values>> {
        self.sets(|set| set.iter().map(Number::from).sum::<Number>() == total)
    }

    /// Requires distinct cells to fit one of the cases that `of_set` gives for the sets of values that make `total`.
    /// If those are too many, this adds nothing and returns false.
    pub fn cases(
        &mut self,
        places: &[Place],
        total: Number,
        of_set: impl Fn(Values) -> Vec<Vec<Values>>,
    ) -> bool {
        let Some(sets) = self.sets_making(total) else {
            return false;
        };
        let with_cases = |set| std::iter::repeat(set).zip(of_set(set));
        let cases = sets.into_iter().flat_map(with_cases).collect();
        self.all.push(Constraint::Cases(places.into(), cases));
        true
    }

    pub fn one_of(&mut self, places: &[Place], sets: Vec<Values>) {
        self.all.push(Constraint::OneOf(places.into(), sets));
    }
}
