//! A kind of rule, one rule of that kind, and what it can see of its puzzle.

use std::hash::{Hash, Hasher};
use std::ops::Deref;

use super::constraint::{Constraints, Number};
use super::form::{Cells, Numbers, without_closing_cell};
use super::pattern::Pattern;
use crate::grid::english::list;
use crate::grid::regions::Regions;
use crate::grid::shape::{Place, Shape, Step};
use crate::grid::values::{Value, Values};

/// How deeply one rule's branches may hold others'.
pub(crate) const DEEPEST: usize = 8;

#[derive(Debug)]
pub(crate) struct Kind {
    pub name: &'static str,
    pub form: (Numbers, Cells),
    /// What the rule asks, as a clause. Braces hold what depends on the grid's side. In `[its number, or else |1]`,
    /// the first part is for a rule that has its own number or groups, and what follows the bar for one that has not.
    pub(super) words: &'static str,
    /// The plain check. It shares no logic with `state`, so that it can judge the solver.
    pub(super) holds: fn(&Filled) -> bool,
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
        let name = self.name.replace("thermo", "thermometer");
        match self.form.1 {
            Cells::None => format!("{name} rule"),
            Cells::Branches => "either/or".into(),
            _ if ["line", "circles", "room", "weighted-sum"]
                .iter()
                .any(|end| name.ends_with(end)) =>
            {
                name.replace('-', " ")
            }
            Cells::Line | Cells::Loop if !name.ends_with("meter") && !name.ends_with("arrow") => {
                format!("{name} line")
            }
            _ if name.len() == 1 => name.to_uppercase(),
            _ if name.ends_with("dot") || name.ends_with("killer") || name.ends_with("arrow") => {
                name.replace('-', " ")
            }
            Cells::Set if self.form.0 == Numbers::None => format!("{name} mark"),
            _ => name,
        }
    }
}

impl PartialEq for Kind {
    fn eq(&self, other: &Self) -> bool {
        self.name == other.name
    }
}

impl Eq for Kind {}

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
    pub fn new(kind: &'static Kind, numbers: Vec<Number>, groups: Vec<Vec<Place>>) -> Self {
        Self {
            kind,
            numbers,
            groups,
            pattern: None,
            branches: Vec::new(),
            is_in_force: true,
        }
    }

    /// A rule of a kind that the program itself names.
    pub fn named(name: &'static str, numbers: Vec<Number>, groups: Vec<Vec<Place>>) -> Self {
        Self::new(
            super::kind_named(name).expect("a kind of rule"),
            numbers,
            groups,
        )
    }

    /// The rule that all of at least one branch holds.
    pub fn either(branches: Vec<Vec<Self>>) -> Self {
        Self {
            branches,
            ..Self::named("either", Vec::new(), Vec::new())
        }
    }

    /// Its numbers, if they stand for sets of values.
    pub fn digit_groups(&self) -> impl Iterator<Item = Values> {
        self.numbers.iter().map(|&bits| Values(bits as u32))
    }

    /// How many cells and numbers it names. A pattern's cells count for more, the larger its automaton.
    pub fn weight(&self) -> usize {
        let cells = self.groups.iter().map(Vec::len).sum::<usize>();
        let of_pattern = self
            .pattern
            .iter()
            .map(|pattern| (cells + 16) * pattern.states() / 64);
        let of_branches = self.branches.iter().flatten().map(Self::weight);
        (self.numbers.len() + cells + of_pattern.chain(of_branches).sum::<usize>()).max(1)
    }

    /// The cells of the rule's first group.
    pub fn cells(&self) -> &[Place] {
        self.groups.first().map_or(&[], Vec::as_slice)
    }

    /// What it asks, as a clause.
    pub fn words(&self, side: usize) -> String {
        let words = self.kind.words_with_choice(side);
        let [before, own, usual, after] = Vec::from_iter(words.split(['[', '|', ']']))[..] else {
            return self.pattern.iter().fold(words, |words, pattern| {
                words.replace("its pattern", pattern.text())
            });
        };
        let (own, groups) = (own.split(", or else").next().unwrap_or(own), || {
            list(self.digit_groups())
        });
        let middle = match self.number() {
            Some(_) if self.kind.form.0.are_groups() => own.replace("its groups", &groups()),
            Some(number) => own.replace("its number", &number.to_string()),
            None => usual.into(),
        };
        format!("{before}{middle}{after}")
    }

    /// Where it is drawn or stated: a cage at its total, and a line at its start.
    pub fn anchor(&self) -> Option<Place> {
        let cells = self.cells().iter().copied();
        match self.kind.form.1 {
            Cells::Set => cells.min(),
            Cells::Branches => self.branches.iter().flatten().find_map(Self::anchor),
            _ => self.cells().first().copied(),
        }
    }

    /// `the 17 cage at r1c1`
    pub fn name(&self) -> String {
        let is_total =
            matches!(self.kind.form.0, Numbers::One | Numbers::Small) || self.kind.name == "cage";
        let numbers = self
            .numbers
            .iter()
            .filter(|_| is_total || self.kind.form.0 == Numbers::Digits);
        let place = match (self.anchor(), self.cells()) {
            (None, _) => String::new(),
            (_, [first, .., last])
                if matches!(self.kind.form.1, Cells::Across | Cells::Diagonal) =>
            {
                format!(" from {first} to {last}")
            }
            (_, [first, second]) if self.kind.form.1 == Cells::Two => {
                format!(" between {first} and {second}")
            }
            (Some(anchor), _) => format!(" at {anchor}"),
        };
        format!(
            "the {}{}{place}",
            String::from_iter(numbers.map(|number| format!("{number} "))),
            self.kind.noun()
        )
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
        if let Some(place) = self
            .groups
            .iter()
            .flatten()
            .find(|&&place| !shape.has(place))
        {
            let last = shape.places().last().unwrap_or(*place);
            return Err(format!(
                "found {place}, which is off a {}; expected {} to {last}",
                shape.size_in_words(),
                shape.place(0)
            ));
        }
        self.branches
            .iter()
            .flatten()
            .try_for_each(|rule| rule.check_form(shape))?;
        let (numbers, cells) = self.kind.form;
        let checked = numbers
            .check(&self.numbers, shape)
            .and_then(|()| cells.check(&self.groups, shape));
        checked.map_err(|expected| format!("@{} takes {expected}", self.kind.name))
    }
}

/// A rule in its puzzle.
pub(super) struct RuleInPuzzle<'a> {
    pub rule: &'a Rule,
    pub regions: &'a Regions,
    pub rules: &'a [Rule],
}

impl Deref for RuleInPuzzle<'_> {
    type Target = Rule;

    fn deref(&self) -> &Rule {
        self.rule
    }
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
        self.rules
            .iter()
            .filter(move |rule| names.contains(&rule.kind.name))
    }

    /// Whether two places share a row, a column or a region. Among several grids, only a region is sure.
    pub fn see_each_other(&self, a: Place, b: Place) -> bool {
        let are_in_line =
            (a.row == b.row || a.column == b.column) && !self.shape().has_several_grids();
        a != b
            && (are_in_line
                || self.regions.of(a).is_some() && self.regions.of(a) == self.regions.of(b))
    }

    /// Every two places that are one of these steps apart.
    pub fn apart(&self, steps: &[Step]) -> Vec<[Place; 2]> {
        let shape = self.shape();
        let from = |place| {
            steps
                .iter()
                .filter_map(move |&step| Some([place, shape.step(place, step)?]))
        };
        shape.places().flat_map(from).collect()
    }
}

/// A rule, and a full grid to check against it.
pub(super) struct Filled<'a> {
    pub scene: RuleInPuzzle<'a>,
    pub values: &'a [Value],
}

impl<'a> Deref for Filled<'a> {
    type Target = RuleInPuzzle<'a>;

    fn deref(&self) -> &RuleInPuzzle<'a> {
        &self.scene
    }
}

impl Filled<'_> {
    pub fn at(&self, place: Place) -> Number {
        self.values[self.shape().index(place)].into()
    }

    /// The digits in the rule's cells, in order.
    pub fn digits(&self) -> Vec<Number> {
        self.cells().iter().map(|&place| self.at(place)).collect()
    }

    pub fn total(&self, places: &[Place]) -> Number {
        places.iter().map(|&place| self.at(place)).sum()
    }

    pub fn differ(&self, places: &[Place]) -> bool {
        (0..places.len()).all(|index| {
            places[..index]
                .iter()
                .all(|&earlier| self.at(earlier) != self.at(places[index]))
        })
    }

    pub fn each_differs(&self, groups: Vec<Vec<Place>>) -> bool {
        groups.iter().all(|group| self.differ(group))
    }

    /// Whether each digit and the next pass a test.
    pub fn each_step(&self, test: impl Fn(Number, Number) -> bool) -> bool {
        self.digits().windows(2).all(|pair| test(pair[0], pair[1]))
    }

    pub fn each_pair(
        &self,
        pairs: impl IntoIterator<Item = [Place; 2]>,
        test: impl Fn(Number, Number) -> bool,
    ) -> bool {
        pairs.into_iter().all(|[a, b]| test(self.at(a), self.at(b)))
    }
}
