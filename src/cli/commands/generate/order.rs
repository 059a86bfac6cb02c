//! What to generate, as it is asked for and once it is checked.

use std::ops::{Range, RangeInclusive};

use anyhow::{Context, Result, bail, ensure};

use crate::cli::args::SymmetryArg;
use crate::cli::choices::Choice;
use crate::cli::ranges;
use crate::engine::Engine;
use crate::english::list;
use crate::generate::{self, Design, EFFORT, can_have_clues};
use crate::puzzle::rules::kind_named;
use crate::puzzle::{Grid, Rule, Shape};
use crate::{Band, Board, Difficulty, Rating, Recipe};

const RULES: [&str; 6] = [
    "diagonal",
    "windoku",
    "anti-knight",
    "anti-king",
    "jigsaw",
    "killer",
];

#[derive(clap::Args)]
pub(super) struct OrderArgs {
    /// easy, medium, hard, expert or extreme; -n of each
    #[arg(
        long,
        value_name = "BANDS",
        value_delimiter = ',',
        conflicts_with = "rating"
    )]
    #[arg(hide_possible_values = true, value_parser = Band::parser())]
    difficulty: Vec<Band>,
    /// A rating or a range of them, such as 3.0-4.4
    #[arg(long, value_name = "RANGE", value_parser = ranges::ratings, allow_hyphen_values = true)]
    rating: Option<RangeInclusive<Rating>>,
    /// Such as 36 or 30-40 [default: none to spare]
    #[arg(long, value_name = "RANGE", value_parser = ranges::clues, allow_hyphen_values = true)]
    clues: Option<RangeInclusive<usize>>,
    #[command(flatten)]
    symmetry: SymmetryArg,
    /// Rows and columns, from 4 to 16 [default: 9]
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u8).range(4..=16))]
    size: Option<u8>,
    /// Such as killer, jigsaw or diagonal, or several
    #[arg(long_help = format!("Any of {}", list(RULES)))]
    #[arg(long, value_name = "NAMES", value_delimiter = ',', hide_possible_values = true, value_parser = RULES)]
    rules: Vec<String>,
}

/// One kind of puzzle.
pub(super) enum Order {
    Standard(Recipe),
    General(Design),
}

pub(super) struct Made {
    pub grid: Grid,
    pub solution: Grid,
    pub difficulty: Option<Difficulty>,
}

impl OrderArgs {
    /// Refuses what cannot be met.
    pub fn orders(&self, seed: u64) -> Result<Vec<Order>> {
        let (side, symmetry) = (self.size.unwrap_or(9).into(), self.symmetry.symmetry);
        let bands = &self.difficulty;
        ensure!(
            (0..bands.len()).all(|at| !bands[..at].contains(&bands[at])),
            "a band that is named twice would get the same puzzles twice"
        );
        if side != 9 || !self.rules.is_empty() {
            return Ok(vec![Order::General(self.design(seed, side)?)]);
        }
        self.check_clues(Board::FEWEST_CLUES, side)?;
        let order = |ratings| {
            let recipe = Recipe {
                seed,
                symmetry,
                ratings,
                clues: self.clues.clone(),
            };
            recipe.check()?;
            Ok(Order::Standard(recipe))
        };
        match bands[..] {
            [] => Ok(vec![order(self.rating.clone())?]),
            _ => bands
                .iter()
                .map(|band| order(Some(band.ratings())))
                .collect(),
        }
    }

    fn design(&self, seed: u64, side: usize) -> Result<Design> {
        ensure!(
            self.rating.is_none() && self.difficulty.iter().all(|&band| band == Band::Easy),
            "only standard 9×9 Sudoku has ratings; for other sizes and rules there is --difficulty easy, which means that no guess is needed"
        );
        let has = |name: &&str| self.rules.iter().any(|rule| rule == name);
        let shape = Shape::of_any_side(side).context("no grid has this size")?;
        ensure!(
            shape.has_boxes() || has(&"jigsaw"),
            "a {side}×{side} grid has no boxes; add --rules jigsaw"
        );
        ensure!(
            shape.has_boxes() || !has(&"windoku"),
            "a {side}×{side} grid has no boxes, and so no windows"
        );
        let kinds = RULES.into_iter().filter(has).filter_map(kind_named);
        let design = Design {
            seed,
            shape,
            rules: kinds
                .map(|kind| Rule::new(kind, Vec::new(), Vec::new()))
                .collect(),
            is_jigsaw: has(&"jigsaw"),
            is_killer: has(&"killer"),
            is_easy: !self.difficulty.is_empty(),
            symmetry: self.symmetry.symmetry,
            clues: self.clues.clone(),
        };
        self.check_clues(design.fewest_clues(), side)?;
        ensure!(
            !design.has_no_grid(),
            "no {side}×{side} grid keeps to {}",
            list(&design.rules)
        );
        Ok(design)
    }

    fn check_clues(&self, fewest: usize, side: usize) -> Result<()> {
        let Some(wanted) = &self.clues else {
            return Ok(());
        };
        let is_met = |symmetry| can_have_clues(wanted, fewest, side, symmetry);
        if !is_met(Default::default()) {
            bail!(
                "such a puzzle needs at least {fewest} clues to have one solution, and has at most {}",
                side * side - 1
            );
        }
        ensure!(
            is_met(self.symmetry.symmetry),
            "with this symmetry the clues come in groups, which cannot make that number; try one more or fewer"
        );
        Ok(())
    }
}

impl Order {
    pub fn is_rated(&self) -> bool {
        matches!(self, Self::Standard(recipe) if recipe.ratings.is_some())
    }

    pub fn always_hits(&self) -> bool {
        matches!(self, Self::Standard(recipe) if recipe.ratings.is_none() && recipe.clues.is_none())
    }

    pub fn remark(&self) -> Option<&'static str> {
        matches!(self, Self::General(design) if design.is_easy).then_some("easy")
    }

    /// How many attempts in a row may miss.
    pub fn effort(&self) -> u64 {
        match self {
            Self::Standard(_) => EFFORT,
            Self::General(design) => design.effort(),
        }
    }

    /// The attempts, as a thread takes them.
    pub fn batches(&self) -> Box<dyn Iterator<Item = Range<u64>> + Send> {
        match self {
            Self::Standard(_) => Box::new(generate::batches()),
            Self::General(_) => Box::new((0..).map(|attempt| attempt..attempt + 1)),
        }
    }

    pub fn attempt(&self, engine: Engine, attempts: Range<u64>) -> Vec<Option<Made>> {
        match self {
            Self::Standard(recipe) => {
                let made = recipe.attempt(engine, attempts).into_iter();
                made.map(|made| {
                    made.map(|made| Made {
                        grid: made.puzzle.into(),
                        solution: made.solution.into(),
                        difficulty: made.difficulty,
                    })
                })
                .collect()
            }
            Self::General(design) => {
                let made = attempts.map(|attempt| design.attempt(engine, attempt));
                made.map(|made| {
                    made.map(|(puzzle, solution)| Made {
                        grid: puzzle.into(),
                        solution: solution.into(),
                        difficulty: None,
                    })
                })
                .collect()
            }
        }
    }
}
