//! Puzzles of other sizes and rules. Every search here has a limit of steps, so that none takes
//! long and a seed still gives the same puzzles everywhere.

use super::Recipe;
use super::cages::Cages;
use super::jigsaw::Jigsaw;
use super::recipe::{Attempt, rate};
use super::thin::{orbits, thin};
use crate::analyze::is_spare;
use crate::grid::{Grid, Place, Puzzle, Random, Regions, Values};
use crate::solve::general::Solutions;
use crate::solve::{Deadline, Decided, Engine, Propagation, Solvers, Undecided, general};
use crate::techniques::{Band, NO_CEILING, Player, Rating, Start};

const REFUTE_LIMIT: Deadline = Deadline::after_steps(30_000);
const FILL_LIMIT: Deadline = Deadline::after_steps(5_000);
/// How many grids are filled while a jigsaw is scrambled. One grid lets the regions change only a little.
const GRIDS: usize = 8;

impl Recipe {
    /// Whether a short search proves that no grid keeps the recipe's rules.
    pub(crate) fn has_no_grid(&self) -> bool {
        // A jigsaw's regions are yet to be chosen.
        let none = Regions::of_labels(&vec![None::<u8>; self.shape.cells()]);
        let regions = none.ok().filter(|_| self.is_jigsaw);
        self.fill(regions, REFUTE_LIMIT, &mut Random::new(0, 0)) == Ok(None)
    }

    /// A clue goes if the techniques of the band can find it again. They then reach all that they reached before.
    pub(super) fn attempt_general(&self, engine: Engine, attempt: u64) -> Attempt {
        let random = &mut self.random(attempt);
        let (grid, needs_clues) = self.full_grid(random)?;
        let floor = self.floor(random);
        let order = random.shuffled(orbits(self.symmetry, self.shape));
        let deadline = self.uniqueness_limit();
        let solvers = Solvers { engine, deadline };
        let is_proved = self.proving_ceiling().is_some();
        let thinned = |is_found: &dyn Fn(&[u8], Place) -> bool| {
            let can_go = |puzzle: &Puzzle, place| {
                let mut clues = puzzle.givens().to_vec();
                clues[self.shape.index(place)] = 0;
                let is_sound = || is_proved || is_spare(puzzle, place, solvers) == Ok(true);
                !needs_clues && floor == 0 || is_sound() && is_found(&clues, place)
            };
            Grid::from(thin(grid.clone(), &order, floor, can_go))
        };
        let Some(ceiling) = self.ceiling().filter(|&ceiling| ceiling != NO_CEILING) else {
            return self.judge(thinned(&|_, _| true), grid.into(), rate);
        };
        let steered = |player: &dyn Player| {
            let puzzle =
                thinned(&|clues, at| player.left_open(clues, ceiling, Some(at)).is_empty());
            let rate = |puzzle: &Grid, ceiling| player.rate(puzzle.numbers(), ceiling);
            self.judge(puzzle, grid.clone().into(), rate)
        };
        let start = Grid::from(grid.clone());
        Start::of(&start).with_player(ceiling, steered).ok()?
    }

    /// A random solution with its regions and cages, and whether those alone leave doubt.
    pub(super) fn full_grid(&self, random: &mut Random) -> Option<(Puzzle, bool)> {
        let grid = match self.is_jigsaw {
            true => self.jigsaw(random)?,
            false => self.fill(None, FILL_LIMIT, random).ok()??,
        };
        match self.is_killer {
            true => Some(self.caged(&grid, random)),
            false => Some((grid, true)),
        }
    }

    /// The ceiling, if it is below the techniques that assume one solution, so that solving proves there to be one.
    fn proving_ceiling(&self) -> Option<Rating> {
        self.ceiling().filter(|rating| rating.band() <= Band::Hard)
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
    ) -> Decided<Option<Puzzle>> {
        let regions = regions.unwrap_or(Regions::boxes(self.shape));
        let empty = Puzzle::empty(self.shape).with_regions(regions);
        let mut start = empty.with_more_rules(self.rules.clone());
        // These rules still hold if the values are relabelled, so any first row will do.
        let row = random.shuffled(Vec::from_iter(start.values().iter()));
        for (place, value) in self.shape.places().zip(row) {
            start.allow(place, Values::of(value));
        }
        let mut solutions = Solutions::new(&start, deadline).at_random(random);
        solutions.next().transpose()
    }

    fn jigsaw(&self, random: &mut Random) -> Option<Puzzle> {
        let (mut jigsaw, mut grid) = (Jigsaw::new(self.shape), None);
        for _ in 0..GRIDS {
            // Until there is a grid the regions change freely, since some rules allow none with boxes.
            if let Ok(Some(filled)) = self.fill(jigsaw.regions(), FILL_LIMIT, random) {
                grid = Some(filled);
            }
            jigsaw.scramble(grid.as_ref(), random);
        }
        let regions = jigsaw.regions().filter(|_| jigsaw.is_irregular())?;
        Some(grid?.with_regions(regions))
    }

    /// Cuts cages, and recuts them where cells stay open. Returns the grid with them, and whether any still do.
    fn caged(&self, grid: &Puzzle, random: &mut Random) -> (Puzzle, bool) {
        let caged = |cages: &Cages| grid.clone().with_more_rules(cages.rules());
        let mut cages = Cages::new(grid, self.ceiling().map(Rating::band), random);
        let mut open = self.open_cells(caged(&cages));
        let mut has_failed = false;
        for _ in 0..2 * self.shape.cells() {
            let Some(place) = random.pick(&open) else {
                break;
            };
            let mut other = cages.clone();
            other.recut(place, has_failed, random);
            let left = self.open_cells(caged(&other));
            has_failed = left.len() >= open.len();
            if left.len() <= open.len() || self.proving_ceiling().is_none() {
                (cages, open) = (other, left);
            }
        }
        (caged(&cages), !open.is_empty())
    }

    /// Some cells that the rules of a full grid leave in doubt without any clue.
    fn open_cells(&self, grid: Puzzle) -> Vec<Place> {
        let puzzle = &grid.with_cells(&vec![grid.values(); self.shape.cells()]);
        if let Some(ceiling) = self.proving_ceiling() {
            let left_open = |player: &dyn Player| player.left_open(puzzle.givens(), ceiling, None);
            let open = Start::of(&grid.into()).with_player(ceiling, left_open);
            return open.unwrap_or_default();
        }
        let is_own = |found: &Puzzle| found.givens() == grid.givens();
        let mut solutions = Solutions::new(puzzle, self.uniqueness_limit());
        let mut open = Vec::from_iter(self.shape.places());
        match solutions.find(|found| !found.as_ref().is_ok_and(is_own)) {
            Some(Ok(other)) => open.retain(|&place| other.given(place) != grid.given(place)),
            Some(Err(Undecided)) => {
                let left = general::candidates(puzzle, Some(Propagation::Hidden));
                open.retain(|&place| left.as_ref().is_none_or(|left| left.given(place).is_none()));
            }
            None => open.clear(),
        }
        open
    }
}
