//! A set of puzzles, stretched until start-up is negligible.

use std::collections::HashSet;
use std::fs;
use std::hash::BuildHasher;
use std::path::Path;
use std::time::Instant;

use anyhow::{Context, Result, ensure};
use ninefold::{Band, Board, Recipe};

use crate::common::{Random, solves};
use crate::contender::Contender;
use crate::statistics::{Times, median};

/// How long ninefold should take on a stretched set, in seconds.
pub const SHORTEST_RUN: f64 = 0.25;
/// A solver that would take longer than this gets only as many of the puzzles as fit.
const LONGEST_RUN: f64 = 2.0;

pub struct Set {
    pub name: String,
    puzzles: Vec<String>,
}

impl Set {
    pub fn read(path: &Path) -> Result<Self> {
        let name = path
            .file_stem()
            .unwrap_or_default()
            .to_string_lossy()
            .into_owned();
        let text = fs::read_to_string(path).with_context(|| path.display().to_string())?;
        let puzzles = text
            .lines()
            .map(|line| Ok(line.parse::<Board>()?.to_string()))
            .collect::<Result<Vec<_>>>()?;
        ensure!(!puzzles.is_empty(), "{name} is empty");
        Ok(Self { name, puzzles })
    }

    pub fn made() -> Vec<Self> {
        let make = |band: Band| {
            let mut recipe = Recipe::default();
            recipe.ratings = Some(band.ratings());
            let puzzles = ninefold::generate(&recipe)
                .map(Result::unwrap)
                .take(200)
                .map(|made| made.puzzle.to_string());
            Self {
                name: band.to_string(),
                puzzles: puzzles.collect(),
            }
        };
        [Band::Easy, Band::Hard, Band::Extreme].map(make).into()
    }

    /// Disguised copies of the puzzles, drawn at random but the same every time.
    pub fn stretched(&self) -> impl Iterator<Item = String> {
        let mut random = Random::new(0);
        std::iter::repeat_with(move || {
            let puzzle = &self.puzzles[random.below(self.puzzles.len())];
            random.disguise(puzzle)
        })
    }

    /// The microseconds that the library takes for a puzzle when it is given one at a time.
    pub fn one_at_a_time(&self, runs: usize) -> f64 {
        let boards: Vec<Board> = self
            .stretched()
            .take(2000)
            .flat_map(|puzzle| puzzle.parse())
            .collect();
        let run = |_| {
            let started = Instant::now();
            let solved = boards.iter().filter_map(ninefold::solve).count();
            1e6 * started.elapsed().as_secs_f64() / solved as f64
        };
        median((0..runs).map(run))
    }

    pub fn write(&self, count: usize, path: &Path) -> Result<()> {
        Ok(fs::write(
            path,
            self.stretched()
                .take(count)
                .map(|puzzle| puzzle + "\n")
                .collect::<String>(),
        )?)
    }

    /// About how many puzzles a contender solves in `seconds`.
    fn fitting(&self, contender: &Contender, seconds: f64, scratch: &Path) -> Result<usize> {
        let (input, output) = (scratch.join("sample"), scratch.join("output"));
        let mut count = 16;
        loop {
            self.write(count, &input)?;
            let time = contender.time(&input, Some(&output))?;
            // The sample would grow without end for a solver that does nothing.
            check(&fs::read_to_string(&input)?, &fs::read_to_string(&output)?)
                .with_context(|| format!("{} on {}", contender.name, self.name))?;
            if time > 0.05 {
                return Ok((count as f64 * seconds / time).ceil() as usize);
            }
            count *= 4;
        }
    }

    /// Times the contenders in turn, `runs` times round, on a set sized for the `pacer`. If the timed
    /// runs `discard` their output, one more round is run to check it.
    pub fn race(
        &self,
        contenders: &[Contender],
        pacer: &Contender,
        runs: usize,
        discard: bool,
        scratch: &Path,
    ) -> Result<Times> {
        let full = self.fitting(pacer, SHORTEST_RUN, scratch)?;
        let mut entries = Vec::new();
        for contender in contenders {
            let count = self.fitting(contender, LONGEST_RUN, scratch)?.min(full);
            let input = scratch.join(format!("{}-{count}", self.name));
            if !input.exists() {
                self.write(count, &input)?;
            }
            entries.push((contender, count, input));
        }
        let (output, mut times) = (scratch.join("output"), vec![Vec::new(); contenders.len()]);
        let mut verified = HashSet::new();
        for run in 0..runs + usize::from(discard) {
            for ((contender, count, input), times) in entries.iter().zip(&mut times) {
                // Every contender starts alike: its input cached, and memory for its output freshly
                // used. A virtual machine returns idle memory to its host, and is slow to get it back.
                let puzzles = fs::read_to_string(input)?;
                let is_checked = !discard || run == runs;
                if is_checked {
                    fs::write(&output, &puzzles)?;
                }
                let seconds = contender.time(input, is_checked.then_some(&output))?;
                if run < runs {
                    times.push(1e6 * seconds / *count as f64);
                }
                if is_checked {
                    let answers = fs::read_to_string(&output)?;
                    fs::remove_file(&output)?;
                    if verified.insert(verified.hasher().hash_one((input, &answers))) {
                        check(&puzzles, &answers)
                            .with_context(|| format!("{} on {}", contender.name, self.name))?;
                    }
                }
            }
        }
        Ok(times)
    }
}

/// Fails unless the output holds a solution for each puzzle, in order, whatever else it holds.
pub fn check(puzzles: &str, output: &str) -> Result<()> {
    let mut grids = output
        .split(|c: char| !c.is_ascii_digit())
        .filter(|digits| digits.len() == 81);
    for puzzle in puzzles.lines() {
        ensure!(
            grids.next().is_some_and(|grid| solves(puzzle, grid)),
            "no right answer to {puzzle}"
        );
    }
    Ok(())
}
