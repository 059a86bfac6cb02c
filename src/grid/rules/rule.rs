//! A kind of rule, one rule of that kind, and what it can see of its puzzle.

use std::hash::{Hash, Hasher};

use derive_more::{Constructor, Deref};

use super::form::without_closing_cell;
use super::{Cells, Constraints, Number, Numbers, Pattern};
use crate::grid::english::list;
use crate::grid::{Place, Regions, Shape, Step, Value, Values};

/// How deeply one rule's branches may hold others'.
pub(crate) const DEEPEST: usize = 8;

/// The names that players use as they are, but with a space for any hyphen.
const NOUNS: &str = "white-dot black-dot counting-circles arrow pill-arrow double-arrow sum-line \
    little-killer numbered-room weighted-sum";

#[derive(Debug, derive_more::PartialEq, derive_more::Eq)]
pub(crate) struct Kind {
    pub name: &'static str,
    pub form: (Numbers, Cells),
    /// What the rule asks, as a clause. Braces hold what depends on the grid's side. In `[its number, or else |1]`,
    /// the first part is for a rule that has its own number or groups, and what follows the bar for one that has not.
    pub(super) words: &'static str,
    /// The plain check. It shares no logic with `state`, so that it can judge the solver.
    #[eq(skip)]
    pub(super) holds: fn(&Filled) -> bool,
    #[eq(skip)]
    pub(super) state: fn(&RuleInPuzzle, &mut Constraints),
}

impl Kind {
    /// What the rule asks in a grid with this side, as a clause.
    pub fn words(&self, side: usize) -> String {
        self.words_with_choice(side).replace(['[', '|', ']'], "")
    }

    fn words_with_choice(&self, side: usize) -> String {
        self.words
            .replace("{half, rounded down}", &(side / 2).to_string())
            .replace("{half, rounded up}", &side.div_ceil(2).to_string())
    }

    /// What a player calls one.
    pub fn noun(&self) -> String {
        match (self.name, self.form) {
            (name @ ("thermo" | "slow-thermo"), _) => format!("{name}meter"),
            (name @ ("x" | "v"), _) => name.to_uppercase(),
            (name, _) if NOUNS.split(' ').any(|noun| noun == name) => name.replace('-', " "),
            (name, (_, Cells::None)) => format!("{name} rule"),
            (name, (_, Cells::Branches)) => format!("{name}/or"),
            (name, (_, Cells::Line | Cells::Loop)) => format!("{name} line"),
            (name, (Numbers::None, Cells::Set)) => format!("{name} mark"),
            (name, _) => name.into(),
        }
    }
}

impl Hash for Kind {
    fn hash<H: Hasher>(&self, state: &mut H) {
        self.name.hash(state);
    }
}

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Rule {
    pub kind: &'static Kind,
    pub numbers: Vec<Number>,
    pub groups: Vec<Vec<Place>>,
    pub pattern: Option<Pattern>,
    pub branches: Vec<Vec<Rule>>,
    /// A rule that is not in force asks nothing, but other rules still see it: a dot still exempts its pair.
    pub is_in_force: bool,
}

impl Rule {
    /// With no numbers and no cells.
    pub fn bare(kind: &'static Kind) -> Self {
        Self {
            kind,
            numbers: Vec::new(),
            groups: Vec::new(),
            pattern: None,
            branches: Vec::new(),
            is_in_force: true,
        }
    }

    /// A rule of a kind that the program itself names.
    pub fn named(name: &'static str, numbers: Vec<Number>, groups: Vec<Vec<Place>>) -> Self {
        let mut rule = Self::bare(super::kind_named(name).expect("a kind of rule"));
        (rule.numbers, rule.groups) = (numbers, groups);
        rule
    }

    /// Such a rule on one group of cells, or on the whole grid if there are none.
    pub fn on(name: &'static str, numbers: &[Number], cells: Vec<Place>) -> Self {
        let groups = Vec::from_iter((!cells.is_empty()).then_some(cells));
        Self::named(name, numbers.into(), groups)
    }

    /// The rule that all of at least one branch holds.
    pub fn either(branches: Vec<Vec<Self>>) -> Self {
        let bare = Self::on("either", &[], Vec::new());
        Self { branches, ..bare }
    }

    /// Its numbers, if they stand for sets of values.
    pub fn digit_groups(&self) -> impl Iterator<Item = Values> {
        self.numbers.iter().map(|&bits| Values(bits as u32))
    }

    /// How many cells and numbers it names. A pattern's cells count for more, the larger its automaton.
    pub fn weight(&self) -> usize {
        let cells: usize = self.groups.iter().map(Vec::len).sum();
        let states = self.pattern.as_ref().map_or(0, Pattern::states);
        let in_branches: usize = self.branches.iter().flatten().map(Self::weight).sum();
        (self.numbers.len() + cells + (cells + 16) * states / 64 + in_branches).max(1)
    }

    /// The cells of the rule's first group.
    pub fn cells(&self) -> &[Place] {
        self.groups.first().map_or(&[], Vec::as_slice)
    }

    /// What it asks, as a clause.
    pub fn words(&self, side: usize) -> String {
        let words = self.kind.words_with_choice(side);
        if let Some(pattern) = &self.pattern {
            return words.replace("its pattern", &pattern.text);
        }
        let [before, own, usual, after] = Vec::from_iter(words.split(['[', '|', ']']))[..] else {
            return words;
        };
        let own = own.split(", or else").next().unwrap_or(own);
        let groups = || list(self.digit_groups());
        let middle = match self.number() {
            Some(_) if self.kind.form.0.are_groups() => own.replace("its groups", &groups()),
            Some(number) => own.replace("its number", &number.to_string()),
            None => usual.into(),
        };
        format!("{before}{middle}{after}")
    }

    /// Where it is drawn or stated: a cage at its total, and a line at its start.
    pub fn anchor(&self) -> Option<Place> {
        match self.kind.form.1 {
            Cells::Set => self.cells().iter().copied().min(),
            Cells::Branches => self.branches.iter().flatten().find_map(Self::anchor),
            _ => self.cells().first().copied(),
        }
    }

    /// `the 17 cage at r1c1`
    pub fn name(&self) -> String {
        let (mut name, (numbers, cells)) = (String::from("the "), self.kind.form);
        let is_total = matches!(numbers, Numbers::One | Numbers::Small) || self.kind.name == "cage";
        if is_total || numbers == Numbers::Digits {
            name.extend(self.numbers.iter().map(|number| format!("{number} ")));
        }
        name += &self.kind.noun();
        match (cells, self.cells(), self.anchor()) {
            (Cells::Across | Cells::Diagonal, [a, .., b], _) => format!("{name} from {a} to {b}"),
            (Cells::Two, [a, b], _) => format!("{name} between {a} and {b}"),
            (.., Some(anchor)) => format!("{name} at {anchor}"),
            (.., None) => name,
        }
    }

    /// Whether it is a line that ends on its first cell.
    pub(super) fn is_loop(&self) -> bool {
        self.cells_once().len() < self.cells().len()
    }

    /// Its cells, less the last if that only closes a loop.
    pub fn cells_once(&self) -> &[Place] {
        without_closing_cell(self.cells())
    }

    pub fn number(&self) -> Option<Number> {
        self.numbers.first().copied()
    }

    /// Confirms that the rule's numbers and cells have the form that its kind needs, on this grid.
    pub fn check_form(&self, shape: Shape) -> Result<(), String> {
        let mut places = self.groups.iter().flatten().copied();
        if let Some(place) = places.find(|&place| !shape.has(place)) {
            let (first, last) = (shape.place(0), shape.place(shape.cells() - 1));
            let size = shape.size_in_words();
            let cause = format!("found {place}, which is off a {size}; expected {first} to {last}");
            return Err(cause);
        }
        for rule in self.branches.iter().flatten() {
            rule.check_form(shape)?;
        }
        let (numbers, cells) = self.kind.form;
        let takes = |expected| format!("@{} takes {expected}", self.kind.name);
        numbers.check(&self.numbers, shape).map_err(takes)?;
        cells.check(&self.groups, shape).map_err(takes)
    }
}

/// A rule in its puzzle.
#[derive(Constructor, Deref)]
pub(super) struct RuleInPuzzle<'a> {
    #[deref(forward)]
    rule: &'a Rule,
    rules: &'a [Rule],
    pub regions: &'a Regions,
}

impl RuleInPuzzle<'_> {
    pub fn shape(&self) -> Shape {
        self.regions.shape()
    }

    /// The grid's side, which is also the largest value.
    pub fn side(&self) -> Number {
        self.shape().side() as Number
    }

    /// The puzzle's rules of these kinds.
    pub fn all(&self, names: &[&str]) -> impl Iterator<Item = &Rule> {
        let rules = self.rules.iter();
        rules.filter(move |rule| names.contains(&rule.kind.name))
    }

    pub fn share_region(&self, a: Place, b: Place) -> bool {
        self.regions.of(a).is_some() && self.regions.of(a) == self.regions.of(b)
    }

    /// Whether two places share a row, a column or a region. Among several grids, only a region is sure.
    pub fn see_each_other(&self, a: Place, b: Place) -> bool {
        let are_in_line = a.row == b.row || a.column == b.column;
        a != b && (are_in_line && !self.shape().has_several_grids() || self.share_region(a, b))
    }

    /// Every two places that are one of these steps apart.
    pub fn apart(&self, steps: &[Step]) -> Vec<[Place; 2]> {
        let shape = self.shape();
        let pair = move |place, step| Some([place, shape.step(place, step)?]);
        let from = |place| steps.iter().filter_map(move |&step| pair(place, step));
        shape.places().flat_map(from).collect()
    }
}

/// A rule, and a full grid to check against it.
#[derive(Deref)]
pub(super) struct Filled<'a> {
    #[deref]
    pub in_puzzle: RuleInPuzzle<'a>,
    pub values: &'a [Value],
}

impl Filled<'_> {
    pub fn at(&self, place: Place) -> Number {
        self.values[self.shape().index(place)].into()
    }

    pub fn digits_in(&self, places: &[Place]) -> Vec<Number> {
        places.iter().map(|&place| self.at(place)).collect()
    }

    /// The digits in the rule's cells, in order.
    pub fn digits(&self) -> Vec<Number> {
        self.digits_in(self.cells())
    }

    pub fn total(&self, places: &[Place]) -> Number {
        places.iter().map(|&place| self.at(place)).sum()
    }

    pub fn have_one_total(&self, groups: &[Vec<Place>]) -> bool {
        let mut totals = groups.iter().map(|group| self.total(group));
        totals.all(|total| total == self.total(&groups[0]))
    }

    pub fn differ(&self, places: &[Place]) -> bool {
        let mut met = 0u32;
        places.iter().for_each(|&place| met |= 1 << self.at(place));
        met.count_ones() as usize == places.len()
    }

    pub fn each_differs(&self, groups: Vec<Vec<Place>>) -> bool {
        groups.iter().all(|group| self.differ(group))
    }

    /// Whether each digit and the next pass a test.
    pub fn each_step(&self, test: impl Fn(Number, Number) -> bool) -> bool {
        self.digits().windows(2).all(|pair| test(pair[0], pair[1]))
    }

    pub fn each_pair(&self, pairs: &[[Place; 2]], test: impl Fn(Number, Number) -> bool) -> bool {
        pairs.iter().all(|&[a, b]| test(self.at(a), self.at(b)))
    }
}
