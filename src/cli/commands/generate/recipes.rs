//! The options that say what to generate.

use std::ops::RangeInclusive;

use anyhow::{Context, Result, ensure};

use crate::cli::args::SymmetryArg;
use crate::cli::choices::Choice;
use crate::cli::ranges;
use crate::grid::english::list;
use crate::grid::rules::kind_named;
use crate::grid::{Overlap, Rule, Shape};
use crate::{Band, Rating, Recipe};

const RULES: [&str; 7] = [
    "diagonal",
    "windoku",
    "anti-knight",
    "anti-king",
    "jigsaw",
    "killer",
    "samurai",
];

#[derive(clap::Args)]
pub(super) struct RecipeArgs {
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

impl RecipeArgs {
    /// One recipe for each band, or just one if no band is named. Fails if the options cannot be met.
    pub fn check(&self, seed: u64) -> Result<Vec<Recipe>> {
        let (bands, recipe) = (&self.difficulty, self.recipe(seed)?);
        ensure!(
            (0..bands.len()).all(|at| !bands[..at].contains(&bands[at])),
            "a band that is named twice would get the same puzzles twice"
        );
        ensure!(
            recipe.is_standard()
                || self.rating.is_none() && bands.iter().all(|&band| band == Band::Easy),
            "only standard 9×9 Sudoku has ratings; for other sizes and rules there is --difficulty easy, which means that no guess is needed"
        );
        let recipes = match bands[..] {
            [] => vec![recipe],
            _ => Vec::from_iter(
                bands
                    .iter()
                    .map(|band| recipe.clone().with_ratings(band.ratings())),
            ),
        };
        for recipe in &recipes {
            recipe.check()?;
            ensure!(
                recipe.is_standard() || !recipe.has_no_grid(),
                "no {} keeps to {}",
                recipe.shape.size_in_words(),
                list(&recipe.rules)
            );
        }
        Ok(recipes)
    }

    fn recipe(&self, seed: u64) -> Result<Recipe> {
        let side = self.size.unwrap_or(9).into();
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
        ensure!(
            !has(&"samurai") || [4, 9].contains(&side) && !has(&"jigsaw"),
            "a Samurai is made of 4×4 or 9×9 grids, with boxes"
        );
        let shape = shape
            .overlapping(Overlap::Samurai)
            .ok()
            .filter(|_| has(&"samurai"))
            .unwrap_or(shape);
        let kinds = RULES.into_iter().filter(has).filter_map(kind_named);
        Ok(Recipe {
            seed,
            symmetry: self.symmetry.symmetry,
            ratings: self.rating.clone(),
            clues: self.clues.clone(),
            shape,
            rules: kinds
                .map(|kind| Rule::new(kind, Vec::new(), Vec::new()))
                .collect(),
            is_jigsaw: has(&"jigsaw"),
            is_killer: has(&"killer"),
        })
    }
}
