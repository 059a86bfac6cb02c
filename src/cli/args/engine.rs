//! The choice of engine.

use anyhow::{Context, Result};
use clap::builder::{PossibleValuesParser, TypedValueParser};
use clap::{Args, ValueEnum};

use crate::solve::engine::{Engine, Instructions};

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

impl EngineName {
    fn vector_parser() -> impl TypedValueParser<Value = Self> {
        let names = Self::value_variants().iter();
        let vectors = names.filter(|&&name| name != Self::Classic);
        PossibleValuesParser::new(vectors.filter_map(Self::to_possible_value))
            .try_map(|name| Self::from_str(&name, false))
    }
}

#[derive(Args)]
pub struct EngineArg {
    /// The vector instructions to use; the results are the same [default: auto]
    #[arg(long, value_parser = EngineName::vector_parser(), hide_short_help = true)]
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
