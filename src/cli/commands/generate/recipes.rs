//! The options that say what to generate.

use std::fs::File;
use std::io::{self, BufRead, BufReader, Read};
use std::ops::RangeInclusive;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, bail, ensure};

use crate::cli::args::SymmetryArg;
use crate::cli::choices::Choice;
use crate::cli::messages::wording::path_name;
use crate::cli::ranges;
use crate::grid::english::list;
use crate::grid::rules::kind_named;
use crate::grid::{Overlap, Rule, Shape};
use crate::read;
use crate::{Band, Rating, Recipe};

const SIDES: RangeInclusive<u8> = 4..=16;
/// A pattern takes far fewer bytes, but may be the first puzzle of a long file.
const MOST_READ: u64 = 1 << 20;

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
    /// Put clues where FILE has x, # or a puzzle's clues
    #[arg(long, value_name = "FILE", conflicts_with_all = ["clues", "symmetry"])]
    pattern: Option<PathBuf>,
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
            recipe.is_standard() || self.rating.is_none(),
            "only standard 9×9 Sudoku has ratings; for other sizes and rules there is --difficulty"
        );
        let hardest = recipe.hardest_band();
        ensure!(
            bands.iter().all(|&band| band <= hardest),
            "no such {} is harder than {hardest}",
            recipe.shape.size_in_words()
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
            if let Some(lines) = recipe.swappable_lines() {
                bail!("the pattern has no clue in {lines}, which could be swapped in any solution");
            }

            ensure!(
                recipe.is_standard() || !recipe.has_no_grid(),
                "no {} keeps to {}",
                recipe.shape.size_in_words(),
                list(&recipe.rules)
            );
        }
        Ok(recipes)
    }

    pub fn has_bands(&self) -> bool {
        !self.difficulty.is_empty()
    }

    fn recipe(&self, seed: u64) -> Result<Recipe> {
        let marks = self.pattern.as_deref().map(read_pattern).transpose()?;
        let drawn = marks.as_ref().and_then(|marks| {
            SIDES
                .into_iter()
                .find(|&side| usize::from(side).pow(2) == marks.len())
        });
        let side = self.size.or(drawn).unwrap_or(9).into();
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
        if let Some(found) = marks
            .as_ref()
            .map(Vec::len)
            .filter(|&found| found != shape.cells())
        {
            bail!(
                "the pattern has {found} cells, and a {} has {}; draw each as `x` or `.`",
                shape.size_in_words(),
                shape.cells()
            );
        }
        let pattern = marks
            .map(|marks| Vec::from_iter(shape.places().filter(|&place| marks[shape.index(place)])));
        let count = pattern
            .as_ref()
            .map(|pattern| pattern.len()..=pattern.len());
        let kinds = RULES.into_iter().filter(has).filter_map(kind_named);
        Ok(Recipe {
            seed,
            symmetry: self.symmetry.symmetry,
            ratings: self.rating.clone(),
            clues: count.or(self.clues.clone()),
            pattern,
            shape,
            rules: kinds
                .map(|kind| Rule::new(kind, Vec::new(), Vec::new()))
                .collect(),
            is_jigsaw: has(&"jigsaw"),
            is_killer: has(&"killer"),
        })
    }
}

fn read_pattern(path: &Path) -> Result<Vec<bool>> {
    let mut text = Vec::new();
    let mut fill =
        |source: &mut dyn BufRead| read::decoded(source).take(MOST_READ).read_to_end(&mut text);
    let filled = match path.as_os_str() == "-" {
        true => fill(&mut io::stdin().lock()),
        false => File::open(path).and_then(|file| fill(&mut BufReader::new(file))),
    };
    filled.with_context(|| format!("cannot read {}", path_name(path)))?;
    Ok(read::pattern(&String::from_utf8_lossy(&text)))
}
