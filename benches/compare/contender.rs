//! A solver, as a command to time.

use std::fs::File;
use std::path::Path;
use std::process::{Command, Stdio};
use std::str::FromStr;
use std::time::Instant;

use anyhow::{Context, Result, ensure};

pub const NINEFOLD: &str = env!("CARGO_BIN_EXE_ninefold");

#[derive(Clone)]
pub struct Contender {
    pub name: String,
    words: Vec<String>,
    /// Whether it may exit 1, for a puzzle with no solution.
    pub may_deny: bool,
}

impl FromStr for Contender {
    type Err = &'static str;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        let (name, command) = text
            .split_once('=')
            .filter(|(_, command)| !command.trim().is_empty())
            .ok_or("expected NAME=COMMAND")?;
        Ok(Self::new(name, command.split_whitespace()))
    }
}

impl Contender {
    pub fn new<'a>(name: &str, words: impl IntoIterator<Item = &'a str>) -> Self {
        Self {
            name: name.into(),
            words: words.into_iter().map(String::from).collect(),
            may_deny: false,
        }
    }

    pub fn ninefold(name: &str, options: &str) -> Self {
        Self::new(
            name,
            [NINEFOLD, "solve", "{}"]
                .into_iter()
                .chain(options.split_whitespace()),
        )
    }

    /// ninefold on one thread, on two, and with each engine that this CPU can run.
    pub fn ours() -> Vec<Self> {
        let runs = |engine: &&str| {
            Command::new(NINEFOLD)
                .args(["--engine", engine, &"0".repeat(81)])
                .output()
                .is_ok_and(|run| run.status.success())
        };
        let engines = ["avx512", "avx2", "portable", "classic"]
            .into_iter()
            .filter(runs);
        let engines = engines.map(|engine| {
            Self::ninefold(
                &format!("ninefold, {engine}"),
                &format!("-j 1 --engine {engine}"),
            )
        });
        [
            Self::ninefold("ninefold", "-j 1"),
            Self::ninefold("ninefold, 2 threads", "-j 2"),
        ]
        .into_iter()
        .chain(engines)
        .collect()
    }

    /// The seconds that it takes from `input` to the file `output`, or to nowhere.
    pub fn time(&self, input: &Path, output: Option<&Path>) -> Result<f64> {
        let mut command = Command::new(&self.words[0]);
        command.args(self.words[1..].iter().map(|word| {
            if word == "{}" {
                input.as_os_str()
            } else {
                word.as_ref()
            }
        }));
        if !self.words.iter().any(|word| word == "{}") {
            command.stdin(File::open(input)?);
        }
        command.stdout(Stdio::null()).stderr(Stdio::null());
        if let Some(output) = output {
            // A new file each time: overwriting an old one makes some file systems flush it.
            std::fs::remove_file(output).ok();
            command.stdout(File::create(output)?);
        }
        let started = Instant::now();
        let status = command
            .status()
            .with_context(|| format!("cannot run {}", self.name))?;
        ensure!(
            status.success() || self.may_deny && status.code() == Some(1),
            "{} failed: {status}",
            self.name
        );
        Ok(started.elapsed().as_secs_f64())
    }
}
