//! The options that say what to generate.

use std::fs::File;
use std::io::{self, BufRead, BufReader, Read};
use std::ops::RangeInclusive;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, bail, ensure};

use crate::cli::args::{SymmetryArg, values};
use crate::cli::messages::path_name;
use crate::grid::english::list;
use crate::grid::rules::kind_named;
use crate::grid::{Overlap, Rule, Shape};
use crate::read;
use crate::{Band, Rating, Recipe};

const SIDES: RangeInclusive<u8> = 4..=16;
/// A pattern takes far fewer bytes, but may be the first puzzle of a long file.
const MOST_READ: u64 = 1 << 20;
const RULES: &str = "diagonal windoku anti-knight anti-king jigsaw killer samurai";

#[derive(clap::Args)]
pub(super) struct RecipeArgs {
    /// easy, medium, hard, expert or extreme; -n of each
    #[arg(long, value_name = "BANDS", value_delimiter = ',', ignore_case = true)]
    #[arg(conflicts_with = "rating", hide_possible_values = true)]
    pub difficulty: Vec<Band>,
    /// A rating or a range of them, such as 3.0-4.4
    #[arg(long, value_name = "RANGE", value_parser = values::ratings, allow_hyphen_values = true)]
    rating: Option<RangeInclusive<Rating>>,
    /// Such as 36 or 30-40 [default: none to spare]
    #[arg(long, value_name = "RANGE", value_parser = values::clues, allow_hyphen_values = true)]
    clues: Option<RangeInclusive<usize>>,
    #[command(flatten)]
    symmetry: SymmetryArg,
    /// Rows and columns, from 4 to 16 [default: 9]
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u8).range(4..=16))]
    size: Option<u8>,
    /// Such as killer, jigsaw or diagonal, or several
    #[arg(long_help = format!("Any of {}", list(RULES.split(' '))))]
    #[arg(long, value_name = "NAMES", value_delimiter = ',', hide_possible_values = true, value_parser = Vec::from_iter(RULES.split(' ')))]
    rules: Vec<String>,
    /// Put clues where FILE has x, # or a puzzle's clues
    #[arg(long, value_name = "FILE", conflicts_with_all = ["clues", "symmetry"])]
    pattern: Option<PathBuf>,
}

impl RecipeArgs {
    /// One recipe for each band, or just one if no band is named. Fails if the options cannot be met.
    pub fn check(&self, seed: u64) -> Result<Vec<Recipe>> {
        let (bands, recipe) = (&self.difficulty, self.recipe(seed)?);
        if (0..bands.len()).any(|at| bands[..at].contains(&bands[at])) {
            bail!("a band that is named twice would get the same puzzles twice");
        } else if self.rating.is_some() && !recipe.is_standard() {
            bail!("only standard 9×9 Sudoku has ratings; for other kinds there is --difficulty");
        }
        let (hardest, grid) = (recipe.hardest_band(), recipe.shape.size_in_words());
        let are_possible = bands.iter().all(|&band| band <= hardest);
        ensure!(are_possible, "no such {grid} is harder than {hardest}");
        let of_band = |band: &Band| recipe.clone().with_ratings(band.ratings());
        let recipes = match bands[..] {
            [] => vec![recipe],
            _ => bands.iter().map(of_band).collect(),
        };
        for recipe in &recipes {
            recipe.check()?;
            if let Some(lines) = recipe.swappable_lines() {
                bail!("the pattern has no clue in {lines}, which could be swapped in any solution");
            }
            if !recipe.is_standard() && recipe.has_no_grid() {
                bail!("no {grid} keeps to {}", list(&recipe.rules));
            }
        }
        Ok(recipes)
    }

    fn recipe(&self, seed: u64) -> Result<Recipe> {
        let marks = self.pattern.as_deref().map(read_pattern).transpose()?;
        let drawn = marks.as_ref().map(Vec::len);
        let is_drawn = |&side: &u8| drawn == Some(usize::from(side).pow(2));
        let side = self.size.or(SIDES.into_iter().find(is_drawn));
        let side = side.unwrap_or(9).into();
        let has = |name: &&str| self.rules.iter().any(|rule| rule == name);
        let shape = Shape::of_any_side(side).context("no grid has this size")?;
        if !shape.has_boxes() && !has(&"jigsaw") {
            bail!("a {side}×{side} grid has no boxes; add --rules jigsaw");
        } else if !shape.has_boxes() && has(&"windoku") {
            bail!("a {side}×{side} grid has no boxes, and so no windows");
        } else if has(&"samurai") && (![4, 9].contains(&side) || has(&"jigsaw")) {
            bail!("a Samurai is made of 4×4 or 9×9 grids, with boxes");
        }
        let shape = match shape.overlapping(Overlap::Samurai) {
            Ok(samurai) if has(&"samurai") => samurai,
            _ => shape,
        };
        let (grid, cells) = (shape.size_in_words(), shape.cells());
        if let Some(found) = drawn.filter(|&found| found != cells) {
            bail!(
                "the pattern has {found} cells, and a {grid} has {cells}; draw each as `x` or `.`"
            );
        }
        let marked = |marks: Vec<bool>| shape.places().filter(move |&at| marks[shape.index(at)]);
        let pattern = marks.map(marked).map(Vec::from_iter);
        let count = pattern.as_ref().map(|clues| clues.len()..=clues.len());
        let kinds = RULES.split(' ').filter(has).filter_map(kind_named);
        Ok(Recipe {
            seed,
            symmetry: self.symmetry.symmetry,
            ratings: self.rating.clone(),
            clues: count.or(self.clues.clone()),
            pattern,
            shape,
            rules: kinds.map(Rule::bare).collect(),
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
