//! The options that commands share.

use std::ffi::OsString;
use std::hash::{BuildHasher, RandomState};
use std::io::{self, IsTerminal};
use std::num::{NonZeroU64, NonZeroUsize};
use std::path::{Path, PathBuf};
use std::str::FromStr;
use std::time::Duration;

use anyhow::{Context, Result, ensure};
use clap::builder::{PossibleValuesParser, TypedValueParser};
use clap::{Args, ValueEnum, ValueHint};
use same_file::Handle;

use super::choices::Choice;
use super::destination::is_same;
use super::messages::tell;
use crate::board::Symmetry;
use crate::engine::{Engine, Instructions};
use crate::input;
use crate::logic::Ladder;
use crate::notation::Terms;
use crate::output::{Binding, Column, Format, Paint, Printer, Selection};
use crate::puzzle::rules::{self, Cells};
use crate::puzzle::{Rule, Shape, Symbols};

// What every command that reads records takes.
#[derive(Args)]
pub(super) struct RecordArgs<const FORMATS: usize> {
    /// Files, directories, puzzles, or - for stdin [default: stdin]
    #[arg(value_name = "INPUT", value_hint = ValueHint::AnyPath)]
    pub inputs: Vec<OsString>,

    /// Put file:line before each result
    #[arg(short = 'H', long)]
    pub with_source: bool,

    /// Write a result file for each input file, mirroring the input tree
    #[arg(long, value_name = "DIR", conflicts_with = "output", value_hint = ValueHint::DirPath, hide_short_help = true)]
    pub out_dir: Option<PathBuf>,

    /// In csv and json, write the input's own columns or keys first
    #[arg(long, hide_short_help = true)]
    pub keep_columns: bool,

    /// In csv and json, write only these, of the input's and the command's, such as id,puzzle,clues
    #[arg(
        long,
        value_name = "NAMES",
        value_delimiter = ',',
        hide_short_help = true
    )]
    pub fields: Vec<String>,

    /// The column or key that holds the puzzle, where its name does not tell
    #[arg(long, value_name = "NAME", hide_short_help = true)]
    pub column: Option<String>,

    /// Read N×N cells as a puzzle, even where they may be something else
    #[arg(long, value_name = "N", value_parser = Terms::side, hide_short_help = true)]
    size: Option<usize>,

    /// The rows and columns of a box, for puzzles of that size [default: as drawn, or as in 2x3]
    #[arg(long = "box", value_name = "RxC", hide_short_help = true)]
    shape: Option<Shape>,

    /// The symbols, such as 1-9A-G, 0-F or A-P, for puzzles of that size
    #[arg(long, value_name = "RANGE", hide_short_help = true)]
    symbols: Option<Symbols>,

    /// Rules for every puzzle, such as diagonal,anti-knight
    #[arg(long, value_name = "NAMES", value_delimiter = ',', value_parser = whole_grid_rule, hide_short_help = true)]
    pub rules: Vec<Rule>,

    #[command(flatten)]
    pub output: OutputArgs<FORMATS>,
}

impl<const FORMATS: usize> RecordArgs<FORMATS> {
    pub fn terms(&self) -> Result<Terms> {
        let terms = Terms {
            side: self.size,
            shape: self.shape,
            symbols: self.symbols,
            has_rules: false,
        };
        ensure!(
            terms.sides().min() == terms.sides().max(),
            "--size, --box and --symbols are for grids of different sizes"
        );
        Ok(terms)
    }
}

fn whole_grid_rule(text: &str) -> Result<Rule, String> {
    let name = text.trim().trim_start_matches('@');
    match rules::kind_named(name).or(rules::kind_named(input::nearest_name(name))) {
        Some(kind) if kind.form.1 != Cells::None => Err(format!(
            "@{} needs cells, so it goes above a grid; these are for rules such as diagonal",
            kind.name
        )),
        Some(kind) if rules::kind_named(name).is_some() => {
            Ok(Rule::new(kind, Vec::new(), Vec::new()))
        }
        nearest => Err(format!(
            "no rule has this name; did you mean {}?",
            nearest.map_or("diagonal", |kind| kind.name)
        )),
    }
}

#[derive(Args)]
pub(super) struct TimeoutArg {
    /// Give up on a puzzle after this long
    #[arg(long, value_name = "SECONDS", value_parser = seconds)]
    pub timeout: Option<Duration>,
}

#[derive(Args)]
pub(super) struct SeedArg {
    /// Make the run repeatable [default: a random seed]
    #[arg(long, value_name = "N")]
    seed: Option<u64>,
}

impl SeedArg {
    /// One that is chosen here is shown on a terminal, and is short so that it is easy to type again.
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
    #[arg(long, value_name = "KIND", default_value = "none", value_parser = Symmetry::parser())]
    #[arg(hide_possible_values = true, hide_default_value = true)]
    pub symmetry: Symmetry,
}

#[derive(Args)]
pub(super) struct LadderArg {
    /// players, or explainer [default in csv and json]
    #[arg(long, value_name = "NAME", hide_possible_values = true, value_parser = Ladder::parser())]
    ladder: Option<Ladder>,
}

impl LadderArg {
    /// Programs rely on the steps that have ratings.
    pub fn ladder(&self, format: Option<Format>) -> Ladder {
        let is_for_programs = matches!(format, Some(Format::Csv | Format::Json));
        self.ladder.unwrap_or(if is_for_programs {
            Ladder::Explainer
        } else {
            Ladder::Players
        })
    }
}

fn seconds(text: &str) -> Result<Duration, &'static str> {
    let seconds = text
        .parse()
        .ok()
        .and_then(|seconds| Duration::try_from_secs_f64(seconds).ok());
    seconds
        .filter(|seconds| !seconds.is_zero())
        .ok_or("expected a number of seconds above 0, such as 10 or 0.5")
}

// What those of them take that need the engine and print no sheets.
#[derive(Args)]
pub(super) struct SolvingArgs {
    #[command(flatten)]
    pub records: RecordArgs<TEXTS>,
    #[command(flatten)]
    pub engine: EngineArg,
}

/// How many of the formats a command offers, in the order of their names.
pub(super) const TEXTS: usize = 4;
pub(super) const SHEETS: usize = 6;
pub(super) const LINKS: usize = 7;

fn format_names(count: usize) -> String {
    let names = Vec::from_iter(Format::NAMES[..count].iter().map(|choice| choice.0));
    format!("{} or {}", names[..count - 1].join(", "), names[count - 1])
}

#[derive(Args)]
pub(super) struct OutputArgs<const FORMATS: usize> {
    #[arg(short, long, value_parser = Format::parser_of_first(FORMATS), hide_possible_values = true, help = format_names(FORMATS))]
    #[arg(long_help = format_names(FORMATS) + " [default: grid on a terminal, else line]")]
    pub format: Option<Format>,

    /// Write to FILE, replacing it whole or not at all
    #[arg(short, long, value_name = "FILE")]
    output: Option<PathBuf>,

    /// Threads to use [default: all cores]
    #[arg(short, long, value_name = "N")]
    pub jobs: Option<NonZeroUsize>,

    /// A heading for html or svg
    #[arg(long, value_name = "TEXT", hide = FORMATS < SHEETS, hide_short_help = true)]
    title: Option<String>,

    /// Puzzles on a printed page of html [default: 4]
    #[arg(long, value_name = "N", hide = FORMATS < SHEETS, hide_short_help = true)]
    #[arg(value_parser = PossibleValuesParser::new(["1", "2", "4", "6"]).try_map(|n| n.parse::<u8>()))]
    pub per_page: Option<u8>,
}

/// More threads than any machine has cores would only cost memory.
const MOST_THREADS: usize = 1024;

pub(super) fn threads(jobs: Option<NonZeroUsize>) -> usize {
    let threads = jobs.or_else(|| std::thread::available_parallelism().ok());
    threads.map_or(1, NonZeroUsize::get).min(MOST_THREADS)
}

impl<const FORMATS: usize> OutputArgs<FORMATS> {
    /// `to_files` says that results go to files even without `-o`.
    pub fn printer(&self, columns: &[Column], to_files: bool) -> Result<Printer> {
        ensure!(
            self.per_page.is_none() || self.format == Some(Format::Html),
            "--per-page goes with --format html"
        );
        self.require_pictures(self.title.is_some(), "--title")?;
        let on_terminal = !to_files && self.file().is_none() && io::stdout().is_terminal();
        let paint = match on_terminal.then(|| anstream::AutoStream::choice(&io::stdout())) {
            Some(anstream::ColorChoice::Never) => Paint::Brackets,
            Some(_) => Paint::Colour,
            None => Paint::Plain,
        };
        let format = self.format.or((!on_terminal).then_some(Format::Line));
        Ok(Printer {
            format,
            columns: Some(Selection::of(columns)),
            with_source: false,
            in_paragraphs: false,
            paint,
            binding: self.has_pictures().then(|| Binding {
                title: self.title.clone(),
                per_page: (format == Some(Format::Html)).then(|| self.per_page.unwrap_or(4)),
            }),
        })
    }

    pub fn has_pictures(&self) -> bool {
        self.format.is_some_and(Format::is_picture)
    }

    pub fn require_pictures(&self, is_given: bool, option: &str) -> Result<()> {
        ensure!(
            !is_given || self.has_pictures(),
            "{option} goes with --format html or svg"
        );
        Ok(())
    }

    /// The file that results go to, unless that is standard output.
    pub fn file(&self) -> Option<&Path> {
        let is_stdout = |path: &Path| {
            path.as_os_str() == "-"
                || path.is_file() && is_same(Handle::from_path(path), Handle::stdout())
        };
        self.output.as_deref().filter(|path| !is_stdout(path))
    }
}

#[derive(Clone, Copy, PartialEq, Eq, ValueEnum)]
pub(super) enum EngineName {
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

impl EngineName {
    fn vector_parser() -> impl TypedValueParser<Value = Self> {
        let vectors = Self::value_variants()
            .iter()
            .filter(|&&name| name != Self::Classic);
        PossibleValuesParser::new(vectors.filter_map(Self::to_possible_value))
            .try_map(|name| Self::from_str(&name, false))
    }

    pub fn engine(self) -> Result<Engine> {
        let (instructions, name) = match self {
            Self::Auto | Self::Classic => return Ok(Engine::fastest()),
            Self::Avx512 => (Instructions::Avx512, "AVX-512"),
            Self::Avx2 => (Instructions::Avx2, "AVX2"),
            Self::Portable => (Instructions::Portable, "the portable engine"),
        };
        Engine::new(instructions)
            .with_context(|| format!("this CPU does not have {name}; use --engine auto"))
    }
}

#[derive(Args)]
pub(super) struct EngineArg {
    /// The vector instructions to use; the results are the same
    #[arg(long, default_value = "auto", value_parser = EngineName::vector_parser(), hide_short_help = true)]
    engine: EngineName,
}

impl EngineArg {
    pub fn engine(&self) -> Result<Engine> {
        self.engine.engine()
    }
}

/// A number of solutions at which to stop. `none` is one that no search will live to reach.
#[derive(Clone, Copy)]
pub(super) struct Limit(pub u64);

impl FromStr for Limit {
    type Err = &'static str;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        let limit = if text == "none" {
            Ok(NonZeroU64::MAX)
        } else {
            text.parse()
        };
        limit
            .map(|limit| Self(limit.get()))
            .map_err(|_| "expected a number from 1 up, or 'none'")
    }
}
