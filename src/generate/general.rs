//! Puzzles of other sizes and rules. Every search here has a limit of steps, so that none takes
//! long and a seed still gives the same puzzles everywhere.

use super::cages::{Cages, SMALL, USUAL};
use super::clues::floor;
use super::jigsaw::Jigsaw;
use super::recipe::{Generated, Recipe};
use super::thin::{orbits, thin};
use crate::analyze::is_spare;
use crate::grid::random::Random;
use crate::grid::{Place, Puzzle, Regions, Rule, Values};
use crate::solve::Engine;
use crate::solve::Solvers;
use crate::solve::general::{self, Solutions};
use crate::solve::propagate::Propagation;
use crate::solve::{Deadline, Undecided};

const REFUTE_LIMIT: Deadline = Deadline::after_steps(30_000);
const FILL_LIMIT: Deadline = Deadline::after_steps(5_000);
/// How many grids are filled while a jigsaw is scrambled. One grid lets the regions change only a little.
const GRIDS: usize = 8;

impl Recipe {
    /// Whether a short search proves that no grid keeps the recipe's rules.
    pub(crate) fn has_no_grid(&self) -> bool {
        // A jigsaw's regions are yet to be chosen.
        let none = Regions::of_labels(&vec![None::<u8>; self.shape.cells()])
            .ok()
            .filter(|_| self.is_jigsaw);
        self.fill(none, REFUTE_LIMIT, &mut Random::new(0, 0)) == Ok(None)
    }

    /// A puzzle and its solution, or `None` if the attempt misses the targets.
    pub(super) fn attempt_general(
        &self,
        engine: Engine,
        attempt: u64,
    ) -> Option<Generated<Puzzle>> {
        let random = &mut Random::new(self.seed, attempt);
        let mut grid = if self.is_jigsaw {
            self.jigsaw(random)?
        } else {
            self.fill(None, FILL_LIMIT, random).ok()??
        };
        let floor = floor(self.clues.as_ref(), self.shape.cells(), random);
        let mut needs_clues = true;
        if self.is_killer {
            let (cages, open) = self.cages(&grid, random);
            (grid, needs_clues) = (grid.clone().with_more_rules(cages), floor > 0 || open > 0);
        }
        let solvers = Solvers {
            engine,
            deadline: self.uniqueness_limit(),
        };
        let can_go = |puzzle: &Puzzle, place| match self.needs_only_singles() {
            _ if !needs_clues => true,
            true => {
                let mut thinner = puzzle.clone();
                thinner.allow(place, puzzle.values());
                left_by_singles(&thinner).is_empty()
            }
            false => is_spare(puzzle, place, solvers) == Ok(true),
        };
        let puzzle = thin(
            grid.clone(),
            &random.shuffled(orbits(self.symmetry, self.shape)),
            floor,
            can_go,
        );
        let is_wanted = self
            .clues
            .as_ref()
            .is_none_or(|wanted| wanted.contains(&puzzle.clues().count()));
        (is_wanted && !puzzle.is_full()).then_some(Generated {
            puzzle,
            solution: grid,
            difficulty: None,
        })
    }

    /// The step limit for proving a clue redundant; past it, the clue stays. Up to 9×9 it is seldom reached. In
    /// larger grids it is low, or the last few clues would take all the time.
    fn uniqueness_limit(&self) -> Deadline {
        Deadline::after_steps(if self.shape.side() <= 9 { 20_000 } else { 500 })
    }

    fn fill(
        &self,
        regions: Option<Regions>,
        deadline: Deadline,
        random: &mut Random,
    ) -> Result<Option<Puzzle>, Undecided> {
        let regions = regions.unwrap_or(Regions::boxes(self.shape));
        let mut start = Puzzle::empty(self.shape)
            .with_regions(regions)
            .with_more_rules(self.rules.clone());
        // These rules still hold if the values are relabelled, so any first row will do.
        for (place, value) in self
            .shape
            .places()
            .zip(random.shuffled(Vec::from_iter(start.values().iter())))
        {
            start.allow(place, Values::of(value));
        }
        Solutions::new(&start, deadline)
            .at_random(random)
            .next()
            .transpose()
    }

    fn jigsaw(&self, random: &mut Random) -> Option<Puzzle> {
        let (mut jigsaw, mut grid) = (Jigsaw::new(self.shape), None);
        for _ in 0..GRIDS {
            // Until there is a grid the regions change freely, since some rules allow none with boxes.
            grid = self
                .fill(jigsaw.regions(), FILL_LIMIT, random)
                .ok()
                .flatten()
                .or(grid);
            jigsaw.scramble(grid.as_ref(), random);
        }
        Some(
            grid.filter(|_| jigsaw.is_irregular())?
                .with_regions(jigsaw.regions()?),
        )
    }

    /// Cuts cages, and recuts them where cells stay open. Returns the cages and how many cells are still open.
    fn cages(&self, grid: &Puzzle, random: &mut Random) -> (Vec<Rule>, usize) {
        let blank = grid.with_cells(&vec![grid.values(); self.shape.cells()]);
        let open_cells =
            |cages: &Cages| self.open_cells(&blank.clone().with_more_rules(cages.rules()), grid);
        let sizes = if self.needs_only_singles() || self.shape.side() > 9 {
            SMALL
        } else {
            USUAL
        };
        let mut cages = Cages::new(grid, sizes, random);
        let mut open = open_cells(&cages);
        for _ in 0..2 * self.shape.cells() {
            let Some(place) = random.pick(&open) else {
                break;
            };
            let mut other = cages.clone();
            other.recut(place, random);
            let left = open_cells(&other);
            if left.len() <= open.len() || !self.needs_only_singles() {
                (cages, open) = (other, left);
            }
        }
        (cages.rules(), open.len())
    }

    /// Some cells that might differ from `grid` in a solution; none if `grid` is the only solution.
    fn open_cells(&self, puzzle: &Puzzle, grid: &Puzzle) -> Vec<Place> {
        if self.needs_only_singles() {
            return left_by_singles(puzzle);
        }
        let mut solutions = Solutions::new(puzzle, self.uniqueness_limit());
        match solutions.find(|found| {
            !found
                .as_ref()
                .is_ok_and(|found| found.givens() == grid.givens())
        }) {
            Some(Ok(other)) => self
                .shape
                .places()
                .filter(|&place| other.given(place) != grid.given(place))
                .collect(),
            Some(Err(Undecided)) => left_by_singles(puzzle),
            None => Vec::new(),
        }
    }
}

fn left_by_singles(puzzle: &Puzzle) -> Vec<Place> {
    let left = general::candidates(puzzle, Some(Propagation::Hidden));
    puzzle
        .shape
        .places()
        .filter(|&place| left.as_ref().is_none_or(|left| left.given(place).is_none()))
        .collect()
}
