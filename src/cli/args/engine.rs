//! The choice of engine.

use anyhow::{Context, Result};
use clap::{Args, ValueEnum};

use super::values::one_of;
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

#[derive(Args)]
pub struct EngineArg {
    /// The vector instructions to use; the results are the same [default: auto]
    #[arg(long, value_parser = one_of(&EngineName::value_variants()[..4]), hide_short_help = true)]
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
