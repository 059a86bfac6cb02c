//! The options that commands share.

mod output;
pub mod values;

use std::ffi::OsString;
use std::hash::{BuildHasher, RandomState};
use std::io::{self, IsTerminal};
use std::path::PathBuf;
use std::time::Duration;

use anyhow::{Context, Result, bail};
use clap::{Arg, Args, ValueEnum, ValueHint};

use super::config::Config;
use super::tell;
use crate::grid::{Rule, Shape, Symbols, Symmetry};
use crate::read::{self, Terms};
use crate::solve::engine::{Engine, Instructions};
use crate::techniques::Ladder;
use crate::write::Format;
pub(super) use output::{LINKS, OutputArgs, SHEETS, TEXTS};

/// Moves an option that `-h` leaves out to the end of `--help`.
pub fn everyday_first(option: Arg) -> Arg {
    let delay = 100 * usize::from(option.is_hide_short_help_set());
    let place = option.get_display_order() + delay;
    option.display_order(place)
}

// What every command that reads records takes, after its own options.
#[derive(Args)]
#[command(mut_args = everyday_first)]
pub(super) struct RecordArgs<const FORMATS: usize> {
    /// Files, directories, puzzles, or - for stdin [default: stdin]
    #[arg(value_name = "INPUT", value_hint = ValueHint::AnyPath)]
    pub inputs: Vec<OsString>,

    #[command(flatten)]
    output: OutputArgs<FORMATS>,

    /// Put file:line before each result
    #[arg(short = 'H', long)]
    with_source: bool,

    /// Give up on a puzzle after this long
    #[arg(long, value_name = "SECONDS", value_parser = values::seconds)]
    timeout: Option<Duration>,

    /// The column or key that holds the puzzle, where its name does not tell
    #[arg(long, value_name = "NAME", hide_short_help = true)]
    column: Option<String>,

    /// Rules for every puzzle, such as diagonal,anti-knight
    #[arg(long, value_name = "NAMES", value_delimiter = ',', value_parser = values::whole_grid_rule, hide_short_help = true)]
    rules: Vec<Rule>,

    /// Write a result file for each input file, mirroring the input tree
    #[arg(long, value_name = "DIR", conflicts_with = "output", value_hint = ValueHint::DirPath, hide_short_help = true)]
    out_dir: Option<PathBuf>,

    /// In csv and json, write the input's own columns or keys first
    #[arg(long, hide_short_help = true)]
    keep_columns: bool,

    /// In csv and json, write only these, of the input's and the command's, such as id,puzzle,clues
    #[arg(long, value_name = "NAMES", value_delimiter = ',')]
    #[arg(hide_short_help = true)]
    fields: Vec<String>,

    /// Read N×N cells as a puzzle, even where they may be something else
    #[arg(long, value_name = "N", value_parser = Terms::side, hide_short_help = true)]
    size: Option<usize>,

    /// The rows and columns of a box, for puzzles of that size [default: as drawn, or as in 2x3]
    #[arg(long = "box", value_name = "RxC", hide_short_help = true)]
    shape: Option<Shape>,

    /// The symbols, such as 1-9A-G, 0-F or A-P, for puzzles of that size
    #[arg(long, value_name = "RANGE", hide_short_help = true)]
    symbols: Option<Symbols>,

    /// Judge a puzzle by the rules that were read, even if it shows a sign of others
    #[arg(long, hide_short_help = true)]
    ignore_unread: bool,

    #[command(flatten)]
    pub engine: EngineArg,
}

impl<const FORMATS: usize> RecordArgs<FORMATS> {
    pub fn check(&self) -> Result<Config> {
        let terms = Terms {
            side: self.size,
            shape: self.shape,
            symbols: self.symbols,
            ..Terms::default()
        };
        let output = self.output.check(self.out_dir.is_some())?;
        let keeps_columns = self.keep_columns || !self.fields.is_empty();
        if terms.sides().min() != terms.sides().max() {
            bail!("--size, --box and --symbols are for grids of different sizes");
        } else if keeps_columns && !matches!(output.format, Some(Format::Csv | Format::Json)) {
            bail!("--keep-columns and --fields go with --format csv or json");
        }
        Ok(Config {
            inputs: self.inputs.clone(),
            reading: read::Options {
                column: self.column.clone(),
                rules: self.rules.clone().into(),
                terms,
                ..read::Options::default()
            },
            ignores_unread: self.ignore_unread,
            engine: self.engine.check()?,
            timeout: self.timeout,
            output,
            out_dir: self.out_dir.clone(),
            with_source: self.with_source,
            fields: keeps_columns.then(|| self.fields.clone()),
        })
    }
}

#[derive(Args)]
pub(super) struct SeedArg {
    /// Make the run repeatable [default: a random seed]
    #[arg(long, value_name = "N")]
    seed: Option<u64>,
}

impl SeedArg {
    /// The given seed, or a random one, which is shown on a terminal and is short enough to type again.
    pub fn seed(&self) -> u64 {
        self.seed.unwrap_or_else(|| {
            let seed = RandomState::new().hash_one(0) >> 24;
            if io::stderr().is_terminal() {
                tell(&format!("seed {seed}"));
            }
            seed
        })
    }
}

#[derive(Args)]
pub(super) struct SymmetryArg {
    /// none, rotate180, rotate90, mirror or diagonal
    #[arg(long, value_name = "KIND", default_value = "none")]
    #[arg(hide_possible_values = true, hide_default_value = true)]
    pub symmetry: Symmetry,
}

#[derive(Args)]
pub(super) struct LadderArg {
    /// players, or explainer
    #[arg(long, value_name = "NAME", default_value = "players")]
    #[arg(hide_possible_values = true)]
    pub ladder: Ladder,
}

#[derive(Args)]
pub(super) struct DepthArgs {
    /// Stop before nested chains: a lower bound at once
    #[arg(long, overrides_with = "deep")]
    pub quick: bool,
    /// Go as deep as the puzzle needs [default]
    #[arg(long, hide_short_help = true)]
    pub deep: bool,
}

#[derive(Clone, Copy, PartialEq, Eq, ValueEnum)]
pub enum EngineName {
    /// The fastest that this CPU has
    Auto,
    /// 512 puzzles at once, with AVX-512
    Avx512,
    /// 256 puzzles at once, with AVX2
    Avx2,
    /// 128 puzzles at once, on any CPU
    Portable,
    /// One at a time, by plain backtracking; does not look for a second solution
    Classic,
}

#[derive(Args)]
pub struct EngineArg {
    /// The vector instructions to use; the results are the same [default: auto]
    #[arg(long, value_parser = values::one_of(&EngineName::value_variants()[..4]), hide_short_help = true)]
    pub engine: Option<EngineName>,
}

impl EngineArg {
    pub fn check(&self) -> Result<Engine> {
        let (instructions, name) = match self.engine.unwrap_or(EngineName::Auto) {
            EngineName::Auto | EngineName::Classic => return Ok(Engine::fastest()),
            EngineName::Avx512 => (Instructions::Avx512, "AVX-512"),
            EngineName::Avx2 => (Instructions::Avx2, "AVX2"),
            EngineName::Portable => (Instructions::Portable, "the portable engine"),
        };
        Engine::new(instructions)
            .with_context(|| format!("this CPU does not have {name}; use --engine auto"))
    }
}
